// Package document holds the resources that are being edited: their unsaved
// changes, one history of undo and redo over them all, and the journal by which
// unsaved work outlives a crash.
//
// A document is what people wrote in one file, the layer above what was imported,
// so a re-import never conflicts with it. Values never change in place: a step
// of the history holds each document's value before and after, and undoing every
// step gives back the very bytes that were read.
//
// A [Store] and its documents belong to one goroutine.
package document

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// TypeSettings is the type of the document that is gibbon.json. Its guid is zero.
const TypeSettings = "project"

// Document is one resource, or the project's settings, as it is being edited.
type Document struct {
	// Path is where its file is, or last was.
	Path string

	draft *Draft
	// saved is base as a state, and written what a save that is under way makes it.
	saved, written state
	// base is what the edits started from, and disk what the file holds now.
	base, disk resource.Value
	stamp      uint64
	// dirty caches whether the properties differ from base.
	dirty, missing, saving bool
	holds                  int
}

// File is a document's file as it was read. Reading one is safe on any goroutine.
type File struct {
	Path   string
	Header *resource.Header
	stamp  uint64
}

// Read reads the resource with a guid, or the settings for a zero guid.
func Read(state *project.State, guid resource.GUID) (File, error) {
	if guid.IsZero() {
		return File{Path: project.SettingsName, Header: &resource.Header{Type: TypeSettings, Properties: state.SettingsValue()}}, nil
	}
	e, err := state.Resolve("", guid.String())
	if err != nil {
		return File{}, err
	}
	h, err := state.Header(e)
	return File{e.Path, h, e.Stamp()}, err
}

// GUID returns the resource's guid.
func (d *Document) GUID() resource.GUID { return d.draft.file.GUID }

// Type returns the resource's type.
func (d *Document) Type() string { return d.draft.file.Type }

// Draft returns the document as it is now. An edit makes a new one.
func (d *Document) Draft() *Draft { return d.draft }

// Header returns the header as it would be saved. It never changes, so it may go
// to another goroutine; an edit makes a new one.
func (d *Document) Header() *resource.Header { return d.draft.Header() }

// Brief is Header without a scene's nodes, and so costs nothing for them.
func (d *Document) Brief() *resource.Header {
	if d.Type() != resource.TypeScene {
		return d.Header()
	}
	h := *d.draft.file
	h.Properties = d.draft.state.value.With(nodesKey, resource.Value{})
	return &h
}

// HasSaved reports whether the file that the edits started from has an entry for a scene's node.
func (d *Document) HasSaved(id resource.NodeID) bool { return !d.saved.node(string(id)).IsZero() }

// Hold keeps [Store.Trim] from closing it, until the result is called.
func (d *Document) Hold() (release func()) {
	d.holds++
	return func() { d.holds-- }
}

// Dirty reports whether it has unsaved changes.
func (d *Document) Dirty() bool { return d.dirty }

// Conflict reports whether its file was changed by other hands, or deleted, under unsaved changes.
// Undoing those changes does not end that, since the document then still differs from its file.
func (d *Document) Conflict() bool { return d.dirty && d.missing || !d.base.Equal(d.disk) }

// Missing reports whether its file is gone or cannot be read.
func (d *Document) Missing() bool { return d.missing }

func (d *Document) set(s state) { d.draft, d.dirty = newDraft(d.draft.file, s), !s.equal(d.saved) }

// startFrom makes properties what the edits started from.
func (d *Document) startFrom(properties resource.Value) {
	d.base, d.saved = properties, stateOf(properties)
}

// bare returns a header without its properties.
func bare(h resource.Header) *resource.Header {
	h.Properties = resource.Value{}
	return &h
}

// revised returns its properties with one value set, having checked them against its type.
func (d *Document) revised(registry *resource.Registry, keys []string, v resource.Value) (resource.Value, error) {
	h := *d.Header()
	// Null is there to hide what was imported. Where nothing was, and no list needs a filler, it is noise.
	if v.Kind == resource.Null && h.Imported.Merge(h.Settings).Get(keys...).IsZero() && !h.Properties.Get(keys...).IsZero() {
		v = resource.Value{}
	}
	var err error
	if h.Properties, err = project.Revised(d.Header(), keys, v); err != nil {
		return resource.Value{}, diag.In(d.Path, "resource.field", err)
	}
	// A value that is taken out and put back would go last, and the file would differ for nothing.
	if len(h.Properties.Members) == len(d.base.Members) && h.Type != resource.TypeScene && h.Properties.Sorted().Equal(d.base.Sorted()) {
		h.Properties = d.base
	}
	if h.Type == TypeSettings {
		err = project.CheckSettingsValue(h.Properties)
	} else {
		_, _, err = registry.Bind(h.Type, h.Effective())
	}
	return h.Properties, diag.In(d.Path, "resource.field", err)
}
