package vfs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Entry is what an [Index] knows of one resource file. What most commands do
// not need stays encoded until a method asks for it.
type Entry struct {
	Path string
	// GUID is zero where the header cannot be read; Problem says why.
	GUID resource.GUID
	Type string
	// Position is its place in Index.Entries.
	Position int32
	flags    flags

	file *scan.File
	// rest holds the parts of the record.
	rest wire.Reader
}

type flags uint8

const (
	flagOutside flags = 1 << iota
	flagMain
	flagOrphan
	flagEdited
	flagProblem
	flagDoubt
	flagRecord
)

const (
	partSource = iota
	partImport
	partEdges
	partName
	partContent
	partCooked
	partProblem
	partCount
)

func (e *Entry) part(n int) wire.Reader {
	r := e.rest
	for range n {
		r.Text()
	}
	return wire.Reader(r.Text())
}

// Stamp changes when the file does, and is zero where that cannot be told.
func (e *Entry) Stamp() uint64 { return uint64(e.file.Stamp) }

// Age grows with each Refresh that finds the file's path still there, and so
// tells an original from a later copy.
func (x *Index) Age(e *Entry) int { return x.tree.Generation - e.file.Born }

// Name returns the name that it has in its source, or else that of its file.
func (e *Entry) Name() string {
	return cmp.Or(string(e.part(partName)), resource.Stem(e.Path, e.Type))
}

// Source names the file that a resource was imported from.
type Source struct {
	// Path is a path in the project or, where Outside is set, a name. It is
	// empty for a resource that people made.
	Path    string
	Outside bool
}

// Source returns where it came from.
func (e *Entry) Source() Source { return Source{string(e.part(partSource)), e.flags&flagOutside != 0} }

// Main reports whether it stands for its source.
func (e *Entry) Main() bool { return e.flags&flagMain != 0 }

// Orphan reports whether its source no longer holds it.
func (e *Entry) Orphan() bool { return e.flags&flagOrphan != 0 }

// Edited reports whether people have set any of its properties.
func (e *Entry) Edited() bool { return e.flags&flagEdited != 0 }

// Doubtful reports whether it has a Problem that is only a warning.
func (e *Entry) Doubtful() bool { return e.flags&flagDoubt != 0 }

// Broken reports whether it has a Problem that is an error.
func (e *Entry) Broken() bool { return e.flags&flagProblem != 0 }

// Problem returns what is wrong with the header or its properties.
func (e *Entry) Problem() diag.Diagnostic {
	r := e.part(partProblem)
	return r.Diagnostic().In(e.Path)
}

// Cooked returns which cooked form a loose file holds, and zeros for any other.
func (e *Entry) Cooked() resource.Cooked {
	r := e.part(partCooked)
	return resource.Cooked{Variant: resource.Variant(r.Uint()), DataVersion: r.Int(), Start: r.Bool()}
}

// Edges yields the references that it makes.
func (e *Entry) Edges(yield func(resource.Edge) bool) {
	for r := e.part(partEdges); r != ""; {
		var edge resource.Edge
		r.Fixed(edge.GUID[:])
		edge.Variant, edge.Type, edge.Placed = resource.Variant(r.Uint()), r.Text(), r.Bool()
		if !yield(edge) {
			return
		}
	}
}

// Content is all of a resource that cooking it reads.
type Content struct {
	// Properties is the hash of the effective properties, with variants bound.
	Properties resource.Hash
	Payload    resource.Payload
}

// Content returns the hashes of its content.
func (e *Entry) Content() (c Content) {
	r := e.part(partContent)
	r.Fixed(c.Properties[:])
	c.Payload.Size = int64(r.Uint())
	r.Fixed(c.Payload.Hash[:])
	return c
}

// ContentOf returns a header's content, with the properties as a cooker gets
// them: bound, and in an order that does not depend on the file's.
func ContentOf(h *resource.Header, registry *resource.Registry) (Content, resource.Value, []resource.Edge, error) {
	bound, edges, err := registry.Bind(h.Type, h.Effective())
	bound = resource.Value{Kind: resource.Object}.Merge(bound).Sorted()
	c := Content{Properties: resource.HashOf(bound.AppendCompact(make([]byte, 0, 512)))}
	if h.Payload != nil {
		c.Payload = *h.Payload
	}
	return c, bound, edges, err
}

// Part returns its origin's digest of what was imported.
func (e *Entry) Part() string {
	r := e.part(partImport)
	return r.Text()
}

// HoldsRecord reports whether it has its source's resource.Record.
func (e *Entry) HoldsRecord() bool { return e.flags&flagRecord != 0 }

// Import returns the part of its origin that says whether it is up to date: the
// importer, the hashes, the images, the settings, and the parts without their traits.
func (e *Entry) Import() (o resource.Origin) {
	r := e.part(partImport)
	o.Part, o.Importer, o.Version = r.Text(), r.Text(), r.Int()
	if e.HoldsRecord() {
		r.Fixed(o.Hash[:])
	}
	for range r.Int() {
		o.Parts = append(o.Parts, r.Text())
	}
	if n := r.Int(); n > 0 {
		o.Files = make(map[string]resource.Hash, n)
		for range n {
			var h resource.Hash
			name := r.Text()
			r.Fixed(h[:])
			o.Files[name] = h
		}
	}
	if n := r.Int(); n > 0 {
		o.Images = make(map[string]resource.GUID, n)
		for range n {
			var g resource.GUID
			name := r.Text()
			r.Fixed(g[:])
			o.Images[name] = g
		}
	}
	for _, v := range []*resource.Value{&o.Rules, &o.Given} {
		if text := r.Text(); text != "" {
			*v, _ = resource.ParseValue([]byte(text)) // encodeImport wrote it.
		}
	}
	return o
}

func encodeImport(w *wire.Writer, o *resource.Origin) {
	w.Text(o.Part)
	w.Text(o.Importer)
	if w.Int(o.Version); !o.Hash.IsZero() {
		w.Fixed(o.Hash[:])
	}
	w.Int(len(o.Parts))
	for _, part := range o.Parts {
		digest, _, _ := strings.Cut(part, " ")
		w.Text(digest)
	}
	w.Int(len(o.Files))
	for _, name := range slices.Sorted(maps.Keys(o.Files)) {
		h := o.Files[name]
		w.Text(name)
		w.Fixed(h[:])
	}
	w.Int(len(o.Images))
	for _, name := range slices.Sorted(maps.Keys(o.Images)) {
		g := o.Images[name]
		w.Text(name)
		w.Fixed(g[:])
	}
	for _, v := range []resource.Value{o.Rules, o.Given} {
		if v.IsZero() {
			w.Text("")
		} else {
			w.Text(v.String())
		}
	}
}

// encodeEntry returns the record for a header, or for the error in reading one.
func encodeEntry(h *resource.Header, registry *resource.Registry, problem error) string {
	var parts [partCount]wire.Writer
	var f flags
	set := func(flag flags, on bool) {
		if on {
			f |= flag
		}
	}
	if h == nil {
		h = new(resource.Header)
	} else {
		content, _, edges, err := ContentOf(h, registry)
		problem = cmp.Or(problem, err)
		w := &parts[partContent]
		w.Fixed(content.Properties[:])
		if w.Uint(uint64(content.Payload.Size)); h.Payload != nil {
			w.Fixed(content.Payload.Hash[:])
		}
		for _, edge := range edges {
			w := &parts[partEdges]
			w.Fixed(edge.GUID[:])
			w.Uint(uint64(edge.Variant))
			w.Text(edge.Type)
			w.Bool(edge.Placed)
		}
	}
	if o := h.Origin; o != nil && o.Source != "" {
		parts[partSource], parts[partName] = wire.Writer(o.Source), wire.Writer(cmp.Or(o.Name, o.Key.Name))
		encodeImport(&parts[partImport], o)
		set(flagOutside, o.Outside)
		set(flagMain, o.Main)
		set(flagRecord, !o.Hash.IsZero())
		set(flagOrphan, o.Orphan)
	}
	if c := h.Cooked; c != nil {
		w := &parts[partCooked]
		w.Uint(uint64(c.Variant))
		w.Int(c.DataVersion)
		w.Bool(c.Start)
	}
	if set(flagProblem, problem != nil); problem == nil {
		problem = registry.Misspelt(h.Type, h.Properties)
		set(flagDoubt, problem != nil)
	}
	if problem != nil {
		parts[partProblem].Diagnostic(diag.List(problem, "resource.damaged")[0])
	}
	set(flagEdited, len(h.Properties.Members) > 0)
	w := make(wire.Writer, 0, 256)
	w.Fixed(h.GUID[:])
	w.Uint(uint64(f))
	w.Text(h.Type)
	for _, part := range parts {
		w.Text(string(part))
	}
	return string(w)
}

func decodeEntry(file *scan.File, position int) Entry {
	e := Entry{Path: file.Path, Position: int32(position), file: file, rest: wire.Reader(file.Record)}
	e.rest.Fixed(e.GUID[:])
	e.flags, e.Type = flags(e.rest.Uint()), e.rest.Text()
	return e
}
