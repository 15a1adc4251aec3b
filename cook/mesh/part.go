package mesh

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// part is a primitive on its way through the cook. An attribute is empty, or has
// a value for each vertex. Attributes may share the payload's memory, so they are
// replaced and never written to.
type part struct {
	source   *resource.Primitive
	indices  []uint32
	vertices int

	shape
	uvs, colors, joints, weights, custom []mesh.Attribute
	targets                              []shape // Displacements.

	box    mesh.Box
	locked []bool // The vertices that another primitive meets, or nil.
}

type shape struct{ positions, normals, tangents mesh.Attribute }

func attribute(values []float32, width int) mesh.Attribute {
	return mesh.Attribute{Values: slices.Clip(values), Width: width}
}

func attributes(sets []resource.Array[float32], width int) (all []mesh.Attribute) {
	for _, values := range sets {
		all = append(all, attribute(values, width))
	}
	return all
}

func newPart(source *resource.Primitive) *part {
	p := &part{
		source: source, indices: source.Indices, vertices: len(source.Positions) / 3,
		shape: shape{attribute(source.Positions, 3), attribute(source.Normals, 3), attribute(source.Tangents, 4)},
		uvs:   attributes(source.UVs, 2), colors: attributes(source.Colors, 4), weights: attributes(source.Weights, 4),
	}
	if len(p.indices) == 0 {
		p.indices = make([]uint32, p.vertices-p.vertices%source.Topology.Corners())
		for i := range p.indices {
			p.indices[i] = uint32(i)
		}
	}
	for _, joints := range source.Joints {
		values := make([]float32, len(joints))
		for i, joint := range joints {
			values[i] = float32(joint)
		}
		p.joints = append(p.joints, attribute(values, 4))
	}
	for _, a := range source.Custom {
		p.custom = append(p.custom, attribute(a.Values, a.Components))
	}
	for _, t := range source.Targets {
		p.targets = append(p.targets, shape{attribute(t.Positions, 3), attribute(t.Normals, 3), attribute(t.Tangents, 3)})
	}
	// As glTF says, tangents mean nothing without normals, nor a displacement without its base.
	if len(p.normals.Values) == 0 {
		p.tangents.Values = nil
	}
	for i := range p.targets {
		if len(p.normals.Values) == 0 {
			p.targets[i].normals.Values = nil
		}
		if len(p.tangents.Values) == 0 {
			p.targets[i].tangents.Values = nil
		}
	}
	return p
}

// columns returns the attributes that are not empty.
func (p *part) columns() []*mesh.Attribute {
	all := []*mesh.Attribute{&p.positions, &p.normals, &p.tangents}
	for _, sets := range [][]mesh.Attribute{p.uvs, p.colors, p.joints, p.weights, p.custom} {
		for i := range sets {
			all = append(all, &sets[i])
		}
	}
	for i := range p.targets {
		t := &p.targets[i]
		all = append(all, &t.positions, &t.normals, &t.tangents)
	}
	return slices.DeleteFunc(all, func(a *mesh.Attribute) bool { return len(a.Values) == 0 })
}

// fault describes the first number that is not finite, among those that cannot
// be repaired, or is empty.
func (p *part) fault() string {
	var morphs []mesh.Attribute
	for _, t := range p.targets {
		morphs = append(morphs, t.positions, t.normals, t.tangents)
	}
	names := []string{"position", "texture coordinate", "colour", "skin weight", "morph displacement"}
	for kind, sets := range [][]mesh.Attribute{{p.positions}, p.uvs, p.colors, p.weights, morphs} {
		for _, a := range sets {
			if i := slices.IndexFunc(a.Values, notFinite); i >= 0 {
				return fmt.Sprintf("vertex %d has a %s of %v", i/a.Width, names[kind], a.Values[i])
			}
		}
	}
	return ""
}

func notFinite(x float32) bool { return math.Float32bits(x)<<1 >= 0xff<<24 }

func (p *part) triangles() bool { return p.source.Topology == resource.Triangles }

// prepare does all that does not depend on the other primitives.
func (p *part) prepare(ctx context.Context) error {
	steps := []func(context.Context) error{p.weld, p.makeNormals, p.makeTangents, p.order}
	if len(p.indices) == 0 {
		steps = []func(context.Context) error{p.compact}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	p.box = p.positions.Box()
	return nil
}

func (p *part) weld(ctx context.Context) error {
	var all []mesh.Attribute
	for _, column := range p.columns() {
		all = append(all, *column)
	}
	first, err := mesh.Weld(ctx, p.vertices, all...)
	if err != nil {
		return err
	}
	if p.indices, err = mesh.Remap(ctx, p.indices, first); err != nil {
		return err
	}
	distinct := 0
	for v, w := range first {
		if v == int(w) {
			distinct++
		}
	}
	if min(distinct, len(p.indices)) > p.vertices*3/4 {
		return nil // Too few are spare to slow the next steps.
	}
	return p.compact(ctx)
}

// order leaves lines and points in the order that they came in.
func (p *part) order(ctx context.Context) (err error) {
	if p.triangles() {
		if p.indices, err = mesh.OrderTriangles(ctx, p.indices, p.vertices); err != nil {
			return err
		}
	}
	return p.compact(ctx)
}

// compact keeps the vertices that are used, in order of use.
func (p *part) compact(ctx context.Context) error {
	order, err := mesh.OrderVertices(ctx, p.indices, p.vertices)
	if err != nil {
		return err
	}
	for _, column := range p.columns() {
		if column.Values, err = column.Gather(ctx, nil, order); err != nil {
			return err
		}
	}
	p.vertices = len(order)
	return nil
}
