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

func encodeImport(w *wire.Writer, o *resource.Origin) {
	w.Text(o.Part)
	w.Text(o.Importer)
	if w.Int(o.Version); !o.Hash.IsZero() {
		w.Fixed(o.Hash[:])
	}
	parts := o.Parts
	if o.Merged() {
		parts = nil
	}
	w.Int(len(parts))
	for _, part := range parts {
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

// record is an entry that is being encoded.
type record struct {
	guid  resource.GUID
	typ   string
	flags flags
	parts [partCount]wire.Writer
}

func (r *record) set(flag flags, on bool) {
	if on {
		r.flags |= flag
	}
}

func (r *record) setContent(c Content) {
	w := &r.parts[partContent]
	w.Fixed(c.Properties[:])
	if w.Uint(uint64(c.Payload.Size)); !c.Payload.Hash.IsZero() {
		w.Fixed(c.Payload.Hash[:])
	}
}

func (r *record) addEdge(edge resource.Edge) {
	w := &r.parts[partEdges]
	w.Fixed(edge.GUID[:])
	w.Uint(uint64(edge.Variant))
	w.Text(edge.Type)
	w.Bool(edge.Placed)
	w.Text(edge.Name)
	w.Int(edge.Line)
}

func (r *record) setProblem(problem error, flag flags) {
	if r.set(flag, problem != nil); problem != nil {
		r.parts[partProblem].Diagnostic(diag.List(problem, "resource.damaged")[0])
	}
}

func (r *record) encode() string {
	w := make(wire.Writer, 0, 256)
	w.Fixed(r.guid[:])
	w.Uint(uint64(r.flags))
	w.Text(r.typ)
	for _, part := range r.parts {
		w.Text(string(part))
	}
	return string(w)
}

// encodeEntry returns the record for a header, or for the error in reading one.
func encodeEntry(h *resource.Header, s *scope, problem error) string {
	var r record
	if h == nil {
		h = new(resource.Header)
	} else {
		content, _, edges, err := ContentOf(h, s.registry)
		problem = cmp.Or(problem, err)
		r.setContent(content)
		for _, edge := range edges {
			r.addEdge(edge)
			r.set(flagNamed, edge.Name != "")
		}
		if r.flags&flagNamed != 0 {
			r.parts[partDeclares].Word(s.digest(slices.Values(edges)))
		}
	}
	if o := h.Origin; o != nil && o.Source != "" {
		r.parts[partSource], r.parts[partName] = wire.Writer(o.Source), wire.Writer(cmp.Or(o.Name, o.Key.Name))
		encodeImport(&r.parts[partImport], o)
		r.set(flagOutside, o.Outside)
		r.set(flagMain, o.Main)
		r.set(flagRecord, !o.Hash.IsZero())
		r.set(flagOrphan, o.Orphan)
	}
	if c := h.Cooked; c != nil {
		w := &r.parts[partCooked]
		w.Uint(uint64(c.Variant))
		w.Int(c.DataVersion)
		w.Bool(c.Start)
	}
	if r.setProblem(problem, flagProblem); problem == nil {
		r.setProblem(s.registry.Misspelt(h.Type, h.Properties), flagDoubt)
	}
	r.set(flagEdited, len(h.Properties.Members) > 0)
	r.guid, r.typ = h.GUID, h.Type
	return r.encode()
}

func decodeEntry(file *scan.File, position int, s *scope) Entry {
	e := Entry{Path: file.Path, Position: int32(position), file: file, scope: s, rest: wire.Reader(file.Record)}
	e.rest.Fixed(e.GUID[:])
	e.flags, e.Type = flags(e.rest.Uint()), e.rest.Text()
	return e
}
