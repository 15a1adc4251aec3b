package resource

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxIndices is the most indices, and the most vertices, that a primitive may
// have. It allows for 134 million triangles.
const MaxIndices = 3 << 27

// Corners returns how many indices make one triangle, line or point.
func (t Topology) Corners() int {
	switch t {
	case Points:
		return 1
	case Lines:
		return 2
	default:
		return 3
	}
}

// Validate checks that the arrays agree in length and that each index names a
// vertex. It does not look at the attributes' values.
func (p *Primitive) Validate() error {
	c := lengthCheck{vertices: len(p.Positions) / 3}
	c.required("positions", len(p.Positions), 3)
	c.optional("normals", len(p.Normals), 3)
	c.optional("tangents", len(p.Tangents), 4)
	for _, set := range p.UVs {
		c.required("texture coordinates", len(set), 2)
	}
	for _, set := range p.Colors {
		c.required("colours", len(set), 4)
	}
	for _, set := range p.Weights {
		c.required("weights", len(set), 4)
	}
	c.shared(p.Joints, len(p.Weights), p.Targets, p.Custom)
	if p.TangentUV < 0 {
		c.fail("there is no set %d of texture coordinates", p.TangentUV)
	}
	return cmp.Or(c.err, checkIndices(p.Indices, p.Topology, c.vertices))
}

// Validate checks that each stream has an encoding that suits it and a value
// for every vertex, and that each index names a vertex.
func (p *CookedPrimitive) Validate() error {
	if p.Vertices < 0 || p.Vertices > MaxIndices {
		return fmt.Errorf("%d vertices is not between 0 and %d", p.Vertices, MaxIndices)
	}
	c := lengthCheck{vertices: p.Vertices}
	c.stream("positions", p.Positions, 3, Float32, Unorm16)
	if len(p.Normals.Data) > 0 || p.Topology == Triangles {
		c.stream("normals", p.Normals, 3, Oct16)
	}
	if len(p.Tangents.Data) > 0 {
		c.stream("tangents", p.Tangents, 3, Oct16)
	}
	for _, s := range p.UVs {
		c.stream("texture coordinates", s, 2, Float32, Unorm16)
	}
	for _, s := range p.Colors {
		c.stream("colours", s, 4, Float32, Unorm16, Unorm8)
	}
	for _, s := range p.Weights {
		c.stream("weights", s, 4, Unorm16)
	}
	c.shared(p.Joints, len(p.Weights), p.Targets, p.Custom)
	if len(p.LODs) == 0 {
		c.fail("there is no level of detail")
	}
	for _, lod := range p.LODs {
		c.err = cmp.Or(c.err, lod.Check(p.Topology, p.Vertices))
	}
	return c.err
}

// lengthCheck keeps the first fault among the arrays of one primitive.
type lengthCheck struct {
	vertices int
	err      error
}

func (c *lengthCheck) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *lengthCheck) required(name string, length, width int) {
	if length != c.vertices*width {
		c.fail("the %s have length %d, and %d vertices need %d", name, length, c.vertices, c.vertices*width)
	}
}

func (c *lengthCheck) optional(name string, length, width int) {
	if length > 0 {
		c.required(name, length, width)
	}
}

func (c *lengthCheck) stream(name string, s Stream, components int, allowed ...Encoding) {
	if c.vertices > 0 && !slices.Contains(allowed, s.Encoding) {
		c.fail("%s cannot be stored as %q", name, s.Encoding)
	}
	c.required(name, len(s.Data), s.Encoding.Stride(components))
}

// shared checks the arrays that cooking leaves in the same form.
func (c *lengthCheck) shared(joints []Array[uint16], weightSets int, targets []Target, custom []Attribute) {
	if len(joints) != weightSets {
		c.fail("there are %d sets of joints and %d of weights", len(joints), weightSets)
	}
	for _, set := range joints {
		c.required("joints", len(set), 4)
	}
	for _, t := range targets {
		c.optional("positions of a morph target", len(t.Positions), 3)
		c.optional("normals of a morph target", len(t.Normals), 3)
		c.optional("tangents of a morph target", len(t.Tangents), 3)
	}
	for _, a := range custom {
		if a.Components < 1 {
			c.fail("the attribute %.40q has no components", a.Name)
		}
		c.required(fmt.Sprintf("values of %.40q", a.Name), len(a.Values), a.Components)
	}
}

func checkIndices[T uint16 | uint32](indices Array[T], topology Topology, vertices int) error {
	if max(len(indices), vertices) > MaxIndices {
		return fmt.Errorf("a primitive may have at most %d indices and as many vertices", MaxIndices)
	}
	if len(indices)%topology.Corners() != 0 {
		return fmt.Errorf("%d indices are not a whole number of %s", len(indices), topology)
	}
	for i, index := range indices {
		if int(index) >= vertices {
			return fmt.Errorf("index %d is %d, and there are %d vertices", i, index, vertices)
		}
	}
	return nil
}
