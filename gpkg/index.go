package gpkg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"math/bits"
	"sort"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
)

// A search reads records without verifying them, and then verifies where it
// landed. A hit is true if its record is sound. A miss is true if the sound
// records on either side enclose the key. Anything else means damage, and the
// search starts again over the sound records alone, so that one bad record
// hides no other.

// at returns the record at a position in the order of refs, verified.
func (b *Bundle) at(i int) (Entry, bool) {
	raw := b.records[i*recordSize:][:recordSize]
	r := parseRecord(raw)
	size := uint64(r.pathSize) + uint64(r.typeSize)
	if r.nameOffset > b.namesSize || size > b.namesSize-r.nameOffset {
		return Entry{}, false
	}
	names := b.names[r.nameOffset:][:size]
	if recordSum(raw, i, names) != le.Uint64(raw[recordSize-8:]) || r.offset > b.indexOffset || r.stored > b.indexOffset-r.offset {
		return Entry{}, false
	}
	text := string(names)
	e := Entry{
		Name:    Name{Ref: r.ref, Path: text[:r.pathSize], Type: text[r.pathSize:]},
		Removed: r.flags&flagRemoved != 0,
		blob:    Blob{Digest: r.digest, Size: int64(r.size), Chunks: int(r.chunks)},
		bundle:  b, rank: int(r.rank), offset: r.offset,
	}
	if b.data == nil { // A writer is checking its index.
		return e, true
	}
	e.blob.Data = b.data[r.offset:][:r.stored:r.stored]
	return e, e.blob.sound()
}

// atRank returns the record at a position in the order of paths, verified.
func (b *Bundle) atRank(rank int) (Entry, bool) {
	i := uint64(le.Uint32(b.ranks[rank*rankSize:]))
	if i >= b.count {
		return Entry{}, false
	}
	e, ok := b.at(int(i))
	return e, ok && e.rank == rank
}

// seekRef returns the first position whose ref is not below ref. Guids are
// spread evenly, so it starts where the guid's value says and gallops from there.
func (b *Bundle) seekRef(ref resource.Ref) int {
	key := binary.BigEndian.Uint64(ref.GUID[:])
	below := func(i int) bool {
		raw := b.records[i*recordSize:]
		if k := binary.BigEndian.Uint64(raw); k != key {
			return k < key
		}
		return parseRef(raw).Compare(ref) < 0
	}
	n := int(b.count)
	if n == 0 {
		return 0
	}
	guess := 0
	for k, round := uint64(0), 0; round < 3; round++ {
		if key >= k {
			step, _ := bits.Mul64(key-k, b.count)
			guess = min(guess+int(step), n-1)
		} else {
			step, _ := bits.Mul64(k-key, b.count)
			guess = max(guess-int(step), 0)
		}
		k = binary.BigEndian.Uint64(b.records[guess*recordSize:])
	}
	low, high := guess, guess
	for step := 1; low > 0 && !below(low-1); step *= 2 {
		low, high = max(low-step, 0), low-1
	}
	for step := 1; high < n && below(high); step *= 2 {
		low, high = high+1, min(high+step, n)
	}
	return low + sort.Search(high-low, func(i int) bool { return !below(low + i) })
}

// seekPath returns the first rank whose path is not below path.
func (b *Bundle) seekPath(path string) int {
	return sort.Search(int(b.count), func(rank int) bool {
		raw := b.records[min(uint64(le.Uint32(b.ranks[rank*rankSize:])), b.count-1)*recordSize:]
		names := b.names[min(le.Uint64(raw[64:]), b.namesSize):]
		return string(names[:min(int(le.Uint16(raw[72:])), len(names))]) >= path
	})
}

func (b *Bundle) badRecord() error {
	return b.damaged("", "an entry of its index does not match its checksum")
}

// span yields the entries for which compare gives 0, where a search says that
// they begin at start. It yields an error for a damaged record that may be one.
func (b *Bundle) span(start int, at func(int) (Entry, bool), compare func(*Entry) int) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if start > 0 {
			if e, ok := at(start - 1); !ok || compare(&e) >= 0 {
				start = 0
			}
		}
		doubt := false
		for i := start; i < int(b.count); i++ {
			e, ok := at(i)
			if !ok {
				doubt = true
				continue
			}
			order := compare(&e)
			if order > 0 {
				break
			}
			if doubt = doubt && order == 0; order == 0 && !yield(e, nil) {
				return
			}
		}
		if doubt {
			yield(Entry{}, b.badRecord())
		}
	}
}

func first(entries iter.Seq2[Entry, error]) (Entry, error) {
	for e, err := range entries {
		return e, err
	}
	return Entry{}, fs.ErrNotExist
}

// own returns this bundle's record for ref, which may be a removal.
func (b *Bundle) own(ref resource.Ref) (Entry, error) {
	start := b.seekRef(ref)
	if start < int(b.count) {
		if e, ok := b.at(start); ok && e.Ref == ref {
			return e, nil
		}
	}
	return first(b.span(start, b.at, func(e *Entry) int { return e.Ref.Compare(ref) }))
}

// Find returns the entry for exactly this guid and variant, or fs.ErrNotExist.
func (b *Bundle) Find(ref resource.Ref) (Entry, error) {
	e, err := b.own(ref)
	switch {
	case e.Removed:
		return Entry{}, fs.ErrNotExist
	case b.base != nil && errors.Is(err, fs.ErrNotExist):
		return b.base.Find(ref)
	}
	return e, err
}

// FindPath returns the entry at a path, or fs.ErrNotExist.
func (b *Bundle) FindPath(path string) (Entry, error) {
	if start := b.seekPath(path); start < int(b.count) {
		if e, ok := b.atRank(start); ok && e.Path == path && !e.Removed {
			return e, nil
		}
	}
	return first(b.view(func(b *Bundle) iter.Seq2[Entry, error] {
		return b.span(b.seekPath(path), b.atRank, func(e *Entry) int { return strings.Compare(e.Path, path) })
	}))
}

// Variants yields the entries of a guid.
func (b *Bundle) Variants(guid resource.GUID) iter.Seq2[Entry, error] {
	return b.view(func(b *Bundle) iter.Seq2[Entry, error] {
		return b.span(b.seekRef(resource.Ref{GUID: guid}), b.at, func(e *Entry) int { return e.Ref.GUID.Compare(guid) })
	})
}

// Entries yields the entries whose paths begin with prefix: in order of path,
// a patch's own before its base's.
func (b *Bundle) Entries(prefix string) iter.Seq2[Entry, error] {
	return b.view(func(b *Bundle) iter.Seq2[Entry, error] { return b.withPrefix(prefix) })
}

// Own yields what this file holds, removals included, and nothing of its base.
func (b *Bundle) Own() iter.Seq2[Entry, error] { return b.withPrefix("") }

func (b *Bundle) withPrefix(prefix string) iter.Seq2[Entry, error] {
	return b.span(b.seekPath(prefix), b.atRank, func(e *Entry) int {
		return strings.Compare(e.Path[:min(len(prefix), len(e.Path))], prefix)
	})
}

// view yields what pick finds in b and its bases, less what a patch replaces or removes.
func (b *Bundle) view(pick func(*Bundle) iter.Seq2[Entry, error]) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for e, err := range pick(b) {
			if !e.Removed && !yield(e, err) {
				return
			}
		}
		if b.base == nil {
			return
		}
		for e, err := range b.base.view(pick) {
			if err == nil {
				if _, err = b.own(e.Ref); err == nil {
					continue
				} else if errors.Is(err, fs.ErrNotExist) {
					err = nil
				}
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// checkOrder verifies what searches rely on: that refs and paths both ascend.
func (b *Bundle) checkOrder() error {
	if b.count > math.MaxUint32 {
		return fmt.Errorf("%s: a bundle holds at most %d entries", b.name, uint32(math.MaxUint32))
	}
	var before Entry
	for i := range int(b.count) {
		e, ok := b.atRank(i)
		switch {
		case !ok:
			return b.badRecord()
		case i > 0 && parseRef(b.records[(i-1)*recordSize:]).Compare(parseRef(b.records[i*recordSize:])) >= 0:
			return b.damaged("", "the asset %s is listed twice or out of order", parseRef(b.records[i*recordSize:]))
		case !e.Removed && (before.Path >= e.Path || !fs.ValidPath(e.Path)):
			return b.damaged(e.Path, "the path is invalid, listed twice or out of order")
		}
		before = e
	}
	return nil
}
