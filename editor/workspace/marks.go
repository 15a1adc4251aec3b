package workspace

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/resource"
)

// failures holds the errors of imports that have not succeeded since.
type failures struct {
	// files is by the path of a source or a resource, and comes anew with each round.
	files map[string]diag.Diagnostic
	// outside is by guid, for sources outside the project, which no round tries.
	outside map[resource.GUID]diag.Diagnostic
}

func (f *failures) ofRound(list []diag.Diagnostic) {
	f.files = map[string]diag.Diagnostic{}
	for _, d := range list {
		if _, taken := f.files[d.File]; d.Severity == diag.Error && d.File != "" && !taken {
			f.files[d.File] = d
		}
	}
}

// Failure returns why an item is not what its source says, or cannot be read at all.
// An item whose import failed is still its last good version.
func (w *Workspace) Failure(item *listing.Item) (diag.Diagnostic, bool) {
	if item.Entry == nil || len(w.failures.files)+len(w.failures.outside) == 0 {
		return diag.Diagnostic{}, false
	}
	if d, ok := w.failures.files[item.Path]; ok {
		return d, true
	}
	if source := item.Entry.Source(); !source.Outside {
		d, ok := w.failures.files[source.Path]
		return d, ok
	}
	d, ok := w.failures.outside[item.Ref.GUID]
	return d, ok
}

// Unsaved reports whether an item has unsaved changes.
func (w *Workspace) Unsaved(item *listing.Item) bool { return w.drafts[item.Ref.GUID] != nil }

// Marks returns the test for a word after "is:" in a search, or nil.
func (w *Workspace) Marks(mark string) func(*listing.Item) bool {
	switch g := w.Graph; mark {
	case "failed":
		return func(item *listing.Item) bool {
			_, failed := w.Failure(item)
			return failed
		}
	case "unsaved":
		return w.Unsaved
	case "changed":
		return func(item *listing.Item) bool { return w.Git.Paths[item.Path] != git.Clean }
	case "shipped", "unused":
		return func(item *listing.Item) bool { return g != nil && g.Shipped.Has(item.Position) == (mark == "shipped") }
	}
	return nil
}
