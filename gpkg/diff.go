package gpkg

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// ChangeKind says how an asset differs between two builds.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Changed ChangeKind = "changed"
	Moved   ChangeKind = "moved"
	Removed ChangeKind = "removed"
)

// Change is one asset that differs between two builds.
type Change struct {
	Name
	Kind ChangeKind
	// Download is the bytes that it takes in a patch, its index entry included.
	Download int64
}

// Diff lists, by path, what differs between two stacks of bundles as [Chain] returns them.
func Diff(from, to []*Bundle) ([]Change, error) {
	before, err := served(from)
	if err != nil {
		return nil, err
	}
	after, err := served(to)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for ref, old := range before {
		if _, ok := after[ref]; !ok {
			changes = append(changes, Change{old.Name, Removed, recordSize + rankSize})
		}
	}
	for ref, e := range after {
		old, had := before[ref]
		c := Change{Name: e.Name, Kind: Changed}
		switch {
		case !had:
			c.Kind = Added
		case old.blob.Digest == e.blob.Digest && old.Name == e.Name:
			continue
		case old.blob.Digest == e.blob.Digest:
			c.Kind = Moved
		}
		blob := e.blob
		if had || blob.needsBase() {
			payload, err := e.Read()
			if err == nil && blob.needsBase() {
				blob = Compressor{}.Compress(payload)
			}
			if err == nil && had {
				blob, err = old.Patch(payload, blob)
			}
			if err != nil {
				return nil, err
			}
		}
		c.Download = int64(len(blob.Data) + recordSize + rankSize + len(e.Path) + len(e.Type))
		changes = append(changes, c)
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Ref.Compare(b.Ref)) })
	return changes, nil
}

// served returns the entry that a stack gives for each ref.
func served(stack []*Bundle) (map[resource.Ref]Entry, error) {
	entries := map[resource.Ref]Entry{}
	for _, b := range stack {
		for e, err := range b.Entries("") {
			if err != nil {
				return nil, err
			}
			entries[e.Ref] = e
		}
	}
	return entries, nil
}
