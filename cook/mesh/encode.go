package mesh

import (
	"context"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// When 16 bits would show.
const (
	// maxPositionStep is a quarter of a millimetre, which a mesh under 16 m gets.
	maxPositionStep = 0x1p-12
	// maxUVSpan keeps the error to a sixteenth of a texel of a 4K texture.
	maxUVSpan = 2
	// Whatever the units, at most one triangle in smallShare may be under smallSteps across.
	smallSteps = 16
	smallShare = 100
)

// format is what all the primitives of a mesh share.
type format struct {
	quantize bool
	// positions is one grid, so that primitives meet without cracks, or nil for floats.
	positions *mesh.Grid
}

func positionGrid(ctx context.Context, parts []*part, box mesh.Box, quantize bool) (*mesh.Grid, error) {
	grid := box.AlignedGrid()
	if !quantize || grid.Step() > maxPositionStep {
		return nil, nil
	}
	small, all := 0, 0
	for _, p := range parts {
		n, of, err := p.countSmall(ctx, p.positions, grid)
		if err != nil {
			return nil, err
		}
		small, all = small+n, all+of
	}
	if small*smallShare > all {
		return nil, nil
	}
	return &grid, nil
}

// countSmall returns how many of how many triangles the grid would visibly distort.
func (p *part) countSmall(ctx context.Context, a mesh.Attribute, grid mesh.Grid) (small, all int, err error) {
	if !p.triangles() {
		return 0, 0, nil
	}
	small, err = mesh.CountSmall(ctx, p.indices, a, smallSteps*grid.Step())
	return small, len(p.indices) / 3, err
}

// encode returns all of the cooked primitive but its material and its indices.
func (p *part) encode(ctx context.Context, f format) (resource.CookedPrimitive, error) {
	e := encoder{ctx: ctx}
	out := resource.CookedPrimitive{
		Topology: p.source.Topology, Vertices: p.vertices, Extras: p.source.Extras,
		Positions: floats(p.positions), Normals: e.directions(p.normals), Tangents: e.directions(p.tangents),
	}
	if f.positions != nil {
		out.Positions = e.unorm16(p.positions, *f.positions, 4)
	}
	for _, a := range p.uvs {
		out.UVs = append(out.UVs, e.uvs(p, a, f.quantize))
	}
	for _, a := range p.colors {
		out.Colors = append(out.Colors, e.colors(a, f.quantize))
	}
	weights, err := mesh.UnitWeights(ctx, p.weights)
	e.keep(err)
	for set, values := range weights {
		joints := make([]uint16, len(values))
		for i, joint := range p.joints[set].Values {
			if values[i] > 0 { // Exporters leave anything in the other slots.
				joints[i] = uint16(joint)
			}
		}
		out.Joints, out.Weights = append(out.Joints, joints), append(out.Weights, stream(resource.Unorm16, unitGrid(), values))
	}
	for i, t := range p.targets {
		out.Targets = append(out.Targets, resource.Target{
			Name: p.source.Targets[i].Name, Positions: t.positions.Values, Normals: t.normals.Values, Tangents: t.tangents.Values,
		})
	}
	for i, a := range p.custom {
		out.Custom = append(out.Custom, resource.Attribute{Name: p.source.Custom[i].Name, Components: a.Width, Values: a.Values})
	}
	return out, e.err
}

// encoder makes streams, and keeps the first error.
type encoder struct {
	ctx context.Context
	err error
}

func (e *encoder) keep(err error) {
	if e.err == nil {
		e.err = err
	}
}

func unitGrid() mesh.Grid { return mesh.Grid{Scale: [4]float32{1, 1, 1, 1}} }

func stream[T resource.Element](encoding resource.Encoding, grid mesh.Grid, values []T) resource.Stream {
	return resource.Stream{Encoding: encoding, Offset: grid.Offset, Scale: grid.Scale, Data: resource.Array[T](values).Bytes()}
}

func floats(a mesh.Attribute) resource.Stream { return stream(resource.Float32, unitGrid(), a.Values) }

func (e *encoder) directions(a mesh.Attribute) resource.Stream {
	if len(a.Values) == 0 {
		return floats(a)
	}
	words, err := mesh.Octahedral(e.ctx, a)
	e.keep(err)
	return stream(resource.Oct16, unitGrid(), words)
}

func (e *encoder) unorm16(a mesh.Attribute, grid mesh.Grid, stride int) resource.Stream {
	values, err := mesh.Unorms[uint16](e.ctx, a, grid, stride)
	e.keep(err)
	return stream(resource.Unorm16, grid, values)
}

func (e *encoder) uvs(p *part, a mesh.Attribute, quantize bool) resource.Stream {
	box := a.Box()
	if !quantize || box.Extent() > maxUVSpan {
		return floats(a)
	}
	small, all, err := p.countSmall(e.ctx, a, box.Grid())
	if e.keep(err); small*smallShare > all {
		return floats(a)
	}
	return e.unorm16(a, box.Grid(), 2)
}

// colors uses 8 bits only for colours that came in 8, since linear darks need more.
func (e *encoder) colors(a mesh.Attribute, quantize bool) resource.Stream {
	if !quantize || slices.ContainsFunc(a.Values, func(x float32) bool { return x < 0 || x > 1 }) {
		return floats(a)
	}
	between := func(x float32) bool {
		steps := float64(float64(x) * math.MaxUint8)
		return math.Abs(steps-float64(int(steps+0.5))) > 1e-3
	}
	if slices.ContainsFunc(a.Values, between) {
		return e.unorm16(a, unitGrid(), 4)
	}
	values, err := mesh.Unorms[uint8](e.ctx, a, unitGrid(), 4)
	e.keep(err)
	return stream(resource.Unorm8, unitGrid(), values)
}
