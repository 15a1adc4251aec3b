package gltf

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// maxExtrasDepth leaves room, below resource.MaxDepth, for what extras are stored inside.
const maxExtrasDepth = 100

// report gathers an import's messages. Those with one cause become one
// diagnostic that lists their places.
type report struct {
	err    error
	groups []*group
	byText map[string]*group
}

type group struct {
	diag.Diagnostic
	places []string
	more   int
}

func (r *report) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *report) add(d diag.Diagnostic, format string, args ...any) {
	const listed = 8
	g := r.byText[d.Cause]
	if g == nil {
		if r.byText == nil {
			r.byText = map[string]*group{}
		}
		g = &group{Diagnostic: d}
		r.byText[d.Cause], r.groups = g, append(r.groups, g)
	}
	if len(g.places) < listed {
		g.places = append(g.places, fmt.Sprintf(format, args...))
	} else {
		g.more++
	}
}

// drop notes that something is left out, at a place.
func (r *report) drop(what, format string, args ...any) {
	r.add(diag.Notef("gltf.dropped", "left out: %s", what), format, args...)
}

// mend warns that a fault at a place was worked around.
func (r *report) mend(what, format string, args ...any) {
	r.add(diag.Warningf("gltf.mended", "%s", what), format, args...)
}

func (r *report) notes() []diag.Diagnostic {
	var notes []diag.Diagnostic
	for _, g := range r.groups {
		if g.Place = strings.Join(g.places, ", "); g.more > 0 {
			g.Place += fmt.Sprintf(" and %d more", g.more)
		}
		notes = append(notes, g.Diagnostic)
	}
	return notes
}

// extras returns the extras of the element i of a list.
func (r *report) extras(text jsontext.Value, list string, i int) resource.Value {
	if len(text) == 0 {
		return resource.Value{}
	}
	// The document's parser lets bad UTF-8 through, as it does in names.
	v, err := resource.ParseValue(bytes.ToValidUTF8(text, []byte("\ufffd")))
	if err == nil && depth(v) > maxExtrasDepth {
		err = fmt.Errorf("values are nested more than %d deep", maxExtrasDepth)
	}
	if err != nil {
		place := "extras"
		if list != "" {
			place = fmt.Sprintf("%s[%d].extras", list, i)
		}
		r.fail(invalid("%s", diag.List(err, "")[0].Cause).At("%s", place))
	}
	if v.Kind == resource.Null || v.Kind == resource.Object && len(v.Members) == 0 {
		return resource.Value{}
	}
	return v
}

func depth(v resource.Value) (deepest int) {
	for _, m := range v.Members {
		deepest = max(deepest, 1+depth(m.Value))
	}
	return deepest
}

// adopt returns extras with those of something that has no resource of its own
// as the member name, and whether there was room for them.
func adopt(extras resource.Value, name string, orphan resource.Value) (resource.Value, bool) {
	switch {
	case orphan.IsZero():
		return extras, true
	case extras.IsZero() || extras.Kind == resource.Object && extras.Get(name).IsZero():
		return extras.With(name, orphan), true
	}
	return extras, false
}

// noteUnread lists what no step has read.
func (m *model) noteUnread() {
	d := m.doc
	for _, name := range gltf.Unsupported(d.ExtensionsUsed) {
		m.add(diag.Notef("gltf.extension", "the optional extension %.80s is not supported, and is left out", name), "extensionsUsed")
	}
	extras := func(list string, n int, of func(i int) jsontext.Value) {
		for i := range n {
			if text := string(of(i)); text != "" && text != "{}" && text != "null" {
				m.drop("extras that no resource has a place for", "%s[%d]", list, i)
			}
		}
	}
	extras("accessors", len(d.Accessors), func(i int) jsontext.Value { return d.Accessors[i].Extras })
	extras("bufferViews", len(d.BufferViews), func(i int) jsontext.Value { return d.BufferViews[i].Extras })
	extras("buffers", len(d.Buffers), func(i int) jsontext.Value { return d.Buffers[i].Extras })
	extras("images", len(d.Images), func(i int) jsontext.Value { return d.Images[i].Extras })
	extras("samplers", len(d.Samplers), func(i int) jsontext.Value { return d.Samplers[i].Extras })
	extras("textures", len(d.Textures), func(i int) jsontext.Value { return d.Textures[i].Extras })
	extras("variants", len(m.variants), func(i int) jsontext.Value { return d.Extensions.Materials.Variants[i].Extras })
	for i, a := range d.Animations {
		extras(fmt.Sprintf("animations[%d].channels", i), len(a.Channels), func(j int) jsontext.Value { return a.Channels[j].Extras })
		extras(fmt.Sprintf("animations[%d].samplers", i), len(a.Samplers), func(j int) jsontext.Value { return a.Samplers[j].Extras })
	}
	cameras, lights := make([]bool, len(d.Cameras)+1), make([]bool, len(d.Extensions.Punctual.Lights)+1)
	for i := range d.Nodes {
		cameras[d.Nodes[i].Camera], lights[d.Nodes[i].Extensions.Punctual.Light] = true, true
		if !m.tree.shown[i] {
			m.drop("nodes that are in no scene", "nodes[%d]", i)
		}
	}
	for i, used := range cameras[1:] {
		if !used {
			m.drop("cameras and lights that no node holds", "cameras[%d]", i)
		}
	}
	for i, used := range lights[1:] {
		if !used {
			m.drop("cameras and lights that no node holds", "lights[%d]", i)
		}
	}
}
