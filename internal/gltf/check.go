package gltf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// checker keeps the first fault of a document, placed at the element in hand.
type checker struct {
	*Document
	err error

	list, inner string
	i, j        int
}

func (c *checker) at(list string, i int) { c.list, c.i, c.inner = list, i, "" }

func (c *checker) in(inner string, j int) { c.inner, c.j = inner, j }

func (c *checker) fail(format string, args ...any) {
	if c.err != nil {
		return
	}
	d := diag.Errorf("gltf.invalid", format, args...)
	if c.list != "" {
		d.Place = fmt.Sprintf("%s[%d]", c.list, c.i)
	}
	if c.inner != "" {
		d.Place += fmt.Sprintf(".%s[%d]", c.inner, c.j)
	}
	c.err = d
}

// optional reports whether x names one of n elements, and fails if it is past them.
func (c *checker) optional(field string, x Index, n int) bool {
	if x.Int() >= n {
		c.fail("%.80s is %d, and the list that it points into has %d", field, x.Int(), n)
	}
	return x.Set() && x.Int() < n
}

func (c *checker) required(field string, x Index, n int) bool {
	if !x.Set() {
		c.fail("%s is missing", field)
	}
	return c.optional(field, x, n)
}

func (c *checker) attributes(a Attributes) {
	for _, x := range a {
		if !x.Set() || x.Int() >= len(c.Accessors) {
			for _, name := range slices.Sorted(maps.Keys(a)) {
				c.required(name, a[name], len(c.Accessors))
			}
			return
		}
	}
}

func (d *Document) check() error {
	c := checker{Document: d}
	c.optional("scene", d.Scene, len(d.Scenes))
	for _, step := range []func(){c.views, c.accessors, c.textures, c.meshes, c.nodes, c.forest, c.motion} {
		if step(); c.err != nil {
			break
		}
	}
	return c.err
}

func (c *checker) views() {
	inside := func(r Range) {
		if c.required("buffer", r.Buffer, len(c.Buffers)) {
			if size := c.Buffers[r.Buffer.Int()].ByteLength; r.ByteOffset+r.ByteLength > size {
				c.fail("it ends at byte %d, and its buffer has %d", r.ByteOffset+r.ByteLength, size)
			}
		}
		if r.ByteStride > 256 {
			c.fail("byteStride %d is too large", r.ByteStride)
		}
	}
	for i := range c.BufferViews {
		c.at("bufferViews", i)
		v := &c.BufferViews[i]
		inside(v.Range)
		if m := v.Compressed(); m != nil {
			if inside(m.Range); m.Count*m.ByteStride < v.ByteLength {
				c.fail("it has %d bytes, and its compressed form gives %d elements of %d", v.ByteLength, m.Count, m.ByteStride)
			}
		}
	}
}

func (c *checker) accessors() {
	fits := func(view Index, offset, count Int, size, padding int, strided bool) {
		if !c.required("bufferView", view, len(c.BufferViews)) {
			return
		}
		v, stride := &c.BufferViews[view.Int()], Int(size)
		if strided {
			stride = cmp.Or(v.ByteStride, stride)
		}
		if stride < Int(size) {
			c.fail("its elements take %d bytes, and the byteStride of bufferViews[%d] is %d", size, view.Int(), stride)
		}
		if end := offset + (count-1)*stride + Int(size-padding); count > 0 && end > v.ByteLength {
			c.fail("%d elements end at byte %d, and bufferViews[%d] has %d", count, end, view.Int(), v.ByteLength)
		}
	}
	for i := range c.Accessors {
		c.at("accessors", i)
		a := &c.Accessors[i]
		switch {
		case componentSize(a.ComponentType) == 0:
			c.fail("componentType %d is unknown", a.ComponentType)
		case a.Components() == 0:
			c.fail("type %.40q is unknown", a.Type)
		case a.BufferView.Set():
			fits(a.BufferView, a.ByteOffset, a.Count, a.Size(), a.padding(), true)
		}
		if s := a.Sparse; s != nil {
			if !unsigned(s.Indices.ComponentType) {
				c.fail("its sparse indices have componentType %d, which is no unsigned integer", s.Indices.ComponentType)
			}
			if s.Count > a.Count {
				c.fail("it has %d elements and %d sparse ones", a.Count, s.Count)
			}
			fits(s.Indices.BufferView, s.Indices.ByteOffset, s.Count, componentSize(s.Indices.ComponentType), 0, false)
			fits(s.Values.BufferView, s.Values.ByteOffset, s.Count, a.Size(), a.padding(), false)
		}
	}
}

func (c *checker) textures() {
	for i, image := range c.Images {
		c.at("images", i)
		if !c.optional("bufferView", image.BufferView, len(c.BufferViews)) && image.URI == "" {
			c.fail("it has neither a uri nor a bufferView")
		}
	}
	for i, s := range c.Samplers {
		if c.at("samplers", i); !s.read(new(resource.Slot)) {
			c.fail("a filter or a wrap mode is unknown")
		}
	}
	for i, t := range c.Textures {
		c.at("textures", i)
		c.optional("sampler", t.Sampler, len(c.Samplers))
		c.optional("source", max(t.Source, t.Extensions.WebP.Source, t.Extensions.Basis.Source), len(c.Images))
	}
	for i := range c.Materials {
		c.at("materials", i)
		m := &c.Materials[i]
		if _, known := alphaModes.Word(m.AlphaMode); !known {
			c.fail("alphaMode %.40q is unknown", m.AlphaMode)
		}
		m.Slots(func(slot string, use *TextureInfo) {
			if c.required(slot+" texture", use.Index, len(c.Textures)); use.UV() > 7 {
				c.fail("its %s texture uses TEXCOORD_%d, and the limit is TEXCOORD_7", slot, use.UV())
			}
		})
	}
}

func (c *checker) meshes() {
	for i := range c.Meshes {
		c.at("meshes", i)
		for j := range c.Meshes[i].Primitives {
			c.in("primitives", j)
			p := &c.Meshes[i].Primitives[j]
			if p.Mode != nil && *p.Mode > TriangleFan {
				c.fail("mode %d is unknown", *p.Mode)
			}
			c.attributes(p.Attributes)
			for _, target := range p.Targets {
				c.attributes(target)
			}
			if c.optional("indices", p.Indices, len(c.Accessors)) {
				if a := &c.Accessors[p.Indices.Int()]; a.Components() != 1 || !unsigned(a.ComponentType) {
					c.fail("its indices, accessors[%d], are not unsigned integers", p.Indices.Int())
				}
			}
			c.optional("material", p.Material, len(c.Materials))
			if draco := p.Extensions.Draco; draco != nil {
				c.required("the Draco bufferView", draco.BufferView, len(c.BufferViews))
			}
			for _, m := range p.Extensions.Variants.Mappings {
				c.required("a variant's material", m.Material, len(c.Materials))
				for _, v := range m.Variants {
					c.required("a variant", v, len(c.Extensions.Materials.Variants))
				}
			}
		}
	}
}

func (c *checker) nodes() {
	for i, camera := range c.Cameras {
		c.at("cameras", i)
		if (camera.Type != "perspective" || camera.Perspective == nil) && (camera.Type != "orthographic" || camera.Orthographic == nil) {
			c.fail("type %.40q is unknown or lacks its parameters", camera.Type)
		}
	}
	for i, light := range c.Extensions.Punctual.Lights {
		if c.at("extensions.KHR_lights_punctual.lights", i); light.Type != "directional" && light.Type != "point" && light.Type != "spot" {
			c.fail("type %.40q is unknown", light.Type)
		}
	}
	for i := range c.Nodes {
		c.at("nodes", i)
		n := &c.Nodes[i]
		c.optional("mesh", n.Mesh, len(c.Meshes))
		c.optional("skin", n.Skin, len(c.Skins))
		c.optional("camera", n.Camera, len(c.Cameras))
		c.optional("light", n.Extensions.Punctual.Light, len(c.Extensions.Punctual.Lights))
		c.attributes(n.Extensions.Instancing.Attributes)
		if m := n.Matrix; m != nil && (slices.Max(m[:]) > maxNumber || slices.Min(m[:]) < -maxNumber) {
			c.fail("its matrix has a number that is too large")
		}
	}
}

func (c *checker) forest() {
	parents := make([]Index, len(c.Nodes))
	for i := range c.Nodes {
		c.at("nodes", i)
		for _, child := range c.Nodes[i].Children {
			if !c.required("a child", child, len(c.Nodes)) {
				return
			}
			if other := parents[child.Int()]; other.Set() {
				c.fail("its child nodes[%d] is already a child of nodes[%d]", child.Int(), other.Int())
			}
			parents[child.Int()] = At(i)
		}
	}
	walk := make([]Index, len(c.Nodes))
	for start := range c.Nodes {
		n := At(start)
		for ; n.Set() && !walk[n.Int()].Set(); n = parents[n.Int()] {
			walk[n.Int()] = At(start)
		}
		if n.Set() && walk[n.Int()] == At(start) {
			c.at("nodes", n.Int())
			c.fail("it is its own ancestor")
		}
	}
	for i, scene := range c.Scenes {
		c.at("scenes", i)
		for _, root := range scene.Nodes {
			if c.required("a node", root, len(c.Nodes)) && parents[root.Int()].Set() {
				c.fail("its root nodes[%d] is a child of nodes[%d]", root.Int(), parents[root.Int()].Int())
			}
		}
	}
}

func (c *checker) motion() {
	for i, skin := range c.Skins {
		c.at("skins", i)
		for _, joint := range skin.Joints {
			c.required("a joint", joint, len(c.Nodes))
		}
		if x := skin.InverseBindMatrices; c.optional("inverseBindMatrices", x, len(c.Accessors)) {
			if a := &c.Accessors[x.Int()]; a.Type != "MAT4" || int(a.Count) < len(skin.Joints) {
				c.fail("it has %d joints, and accessors[%d] does not hold as many matrices", len(skin.Joints), x.Int())
			}
		}
	}
	for i, a := range c.Animations {
		c.at("animations", i)
		for j, curve := range a.Samplers {
			c.in("samplers", j)
			if c.required("input", curve.Input, len(c.Accessors)) && c.Accessors[curve.Input.Int()].Components() != 1 {
				c.fail("its times, accessors[%d], are not scalars", curve.Input.Int())
			}
			c.required("output", curve.Output, len(c.Accessors))
			if _, known := Interpolations.Word(curve.Interpolation); !known {
				c.fail("interpolation %.40q is unknown", curve.Interpolation)
			}
		}
		for j, channel := range a.Channels {
			c.in("channels", j)
			c.required("sampler", channel.Sampler, len(a.Samplers))
			c.optional("node", channel.Target.Node, len(c.Nodes))
		}
	}
}
