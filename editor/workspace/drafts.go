package workspace

import (
	"bytes"
	"context"
	"maps"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// drafted is a catalog with unsaved changes laid over it. It never changes.
type drafted struct {
	vfs.Catalog
	ctx     context.Context
	state   *project.State
	options cook.Options
	drafts  map[resource.GUID]*document.Draft
}

// Find gives any variant of a draft, so vfs.Load never falls back on the saved ones.
func (c *drafted) Find(ref resource.Ref) (vfs.Asset, error) {
	d, e := c.drafts[ref.GUID], c.state.Index.Get(ref.GUID)
	if d == nil || e == nil {
		return c.Catalog.Find(ref)
	}
	data, err := cook.Draft(c.ctx, c.state.Project, c.options, e, d.Header(), ref.Variant)
	name := gpkg.Name{Ref: ref, Type: e.Type, Path: e.Path}
	return vfs.Asset{Name: name, Size: int64(len(data)), File: e.Path, ReaderAt: bytes.NewReader(data)}, err
}

// Until is for [vfs.Until].
func (c *drafted) Until(ctx context.Context) vfs.Catalog {
	return &drafted{vfs.Until(ctx, c.Catalog), ctx, c.state, c.options, c.drafts}
}

// SceneReader returns a function, for a task, that reads scenes as they are now being edited.
func (w *Workspace) SceneReader() func(resource.GUID) (*resource.Scene, error) {
	state, drafts := w.Listing.State, w.drafts
	return func(guid resource.GUID) (*resource.Scene, error) {
		f, err := document.Read(state, guid)
		if err != nil {
			return nil, err
		}
		if f.Header.Type != resource.TypeScene {
			return nil, diag.Errorf("resource.type", "it is a %s, and not a scene", f.Header.Type).In(f.Path)
		}
		if d := drafts[guid]; d != nil {
			f.Header = d.Header()
		}
		scene := new(resource.Scene)
		return scene, diag.In(f.Path, "resource.field", resource.Decode(f.Header.Effective(), scene))
	}
}

func (w *Workspace) layDrafts() {
	w.Catalog = &drafted{w.Saved, w.ctx, w.Listing.State, w.Cook, w.drafts}
}

func (w *Workspace) documentsChanged(documents []*document.Document) {
	drafts := map[resource.GUID]*document.Draft{}
	maps.Copy(drafts, w.drafts)
	var changed []resource.GUID
	marks := false
	for _, d := range documents {
		was := drafts[d.GUID()]
		if delete(drafts, d.GUID()); d.Dirty() && !d.GUID().IsZero() {
			drafts[d.GUID()] = d.Draft()
		}
		if now := drafts[d.GUID()]; now != was {
			changed, marks = append(changed, d.GUID()), marks || now == nil || was == nil
		}
	}
	w.drafts = drafts
	w.layDrafts()
	w.record()
	w.Edited.Emit(documents)
	if changed != nil {
		w.Recooked.Emit(changed)
	}
	if marks {
		w.Marked.Emit(w)
	}
}

func (w *Workspace) record() {
	if w.journal != nil {
		w.journal.Record(w.Documents.Unsaved())
	}
}
