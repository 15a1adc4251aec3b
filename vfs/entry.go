package vfs

import (
	"cmp"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/scan"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Entry is what an [Index] knows of one resource file or text asset. What most commands do
// not need stays encoded until a method asks for it.
type Entry struct {
	Path string
	// GUID is zero where the header cannot be read; Problem says why.
	GUID resource.GUID
	Type string
	// Position is its place in Index.Entries.
	Position int32
	flags    flags

	file  *scan.File
	scope *scope
	// rest holds the parts of the record.
	rest wire.Reader
}

type flags uint16

const (
	flagOutside flags = 1 << iota
	flagMain
	flagOrphan
	flagEdited
	flagProblem
	flagDoubt
	flagRecord
	flagText
	flagPart
	flagModule
	flagNamed
)

const (
	partSource = iota
	partImport
	partEdges
	partName
	partContent
	partCooked
	partProblem
	// partDeclares holds a text file's declarations, or the digest of those that a resource names.
	partDeclares
	partCount
)

func (e *Entry) part(n int) wire.Reader {
	r := e.rest
	for range n {
		r.Text()
	}
	return wire.Reader(r.Text())
}

// replace changes one part of the entry, and not of the file's record.
func (e *Entry) replace(n int, with wire.Writer) {
	w := make(wire.Writer, 0, len(e.rest)+len(with))
	for i, r := 0, e.rest; i < partCount; i++ {
		if part := r.Text(); i == n {
			w.Text(string(with))
		} else {
			w.Text(part)
		}
	}
	e.rest = wire.Reader(w)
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

// Named reports whether it refers to something by a declared name.
func (e *Entry) Named() bool { return e.flags&flagNamed != 0 }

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
		edge.Name, edge.Line = r.Text(), r.Int()
		if !yield(edge) {
			return
		}
	}
}

// Content is all of a resource that cooking it reads.
type Content struct {
	// Properties is the hash of the effective properties, with variants bound. For a
	// text asset it covers what its mentions lead to.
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
// A merged record has no parts.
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
