package mesh

import (
	"context"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// Where levels of detail stop paying.
const (
	// minTriangles is the fewest worth halving. Below it the draw itself costs more.
	minTriangles = 128
	// maxKept is the most of the previous level's triangles that a level may have.
	maxKept = 0.75
	// maxError is the largest move, as a share of the primitive's size. A level
	// with more would be drawn only where the primitive is a few pixels across.
	maxError = 0.05
)

func (p *part) simplifiable() bool { return p.triangles() && len(p.indices) >= 3*minTriangles }

// levels returns the full primitive and up to count more, each with about half
// the triangles of the one before.
func (p *part) levels(ctx context.Context, job *cooker.Job, count int) ([]resource.LOD, error) {
	levels := []resource.LOD{p.level(p.indices, 0)}
	if count == 0 || !p.simplifiable() {
		return levels, nil
	}
	s, err := mesh.NewSimplifier(ctx, p.surface(), job.Parallel)
	if err != nil {
		return nil, err
	}
	// halve returns the next level's triangles, or nil where it does not pay.
	halve := func(before int) ([]uint32, error) {
		if count--; count < 0 || before < minTriangles {
			return nil, nil
		}
		err := s.Reduce(ctx, before/2, maxError*p.box.Extent())
		if left := s.Triangles(); err != nil || left == 0 || float64(left) > maxKept*float64(before) || notFinite(s.Error()) {
			return nil, err
		}
		return s.Indices(ctx)
	}
	next, err := halve(len(p.indices) / 3)
	for next != nil && err == nil {
		indices, distance := next, s.Error()
		err = together(job, len(indices)/3,
			func() (err error) {
				next, err = halve(len(indices) / 3)
				return err
			},
			func() error {
				ordered, err := mesh.OrderTriangles(ctx, indices, p.vertices)
				levels = append(levels, p.level(ordered, distance))
				return err
			})
	}
	return levels, err
}

// level never uses the 16-bit index 65535, which some APIs take to restart a strip.
func (p *part) level(indices []uint32, distance float32) resource.LOD {
	if p.vertices > math.MaxUint16 {
		return resource.LOD{Error: distance, Indices32: indices}
	}
	short := make([]uint16, len(indices))
	for i, v := range indices {
		short[i] = uint16(v)
	}
	return resource.LOD{Error: distance, Indices16: short}
}

func (p *part) surface() *mesh.Surface {
	s := &mesh.Surface{
		Indices: p.indices, Positions: p.positions.Values, Normals: p.normals.Values, Locked: p.locked,
		UVs: p.uvs, Colors: p.colors, Joints: p.joints, Weights: p.weights, Others: slices.Clone(p.custom),
	}
	for _, t := range p.targets {
		if len(t.positions.Values) > 0 {
			s.Morphs = append(s.Morphs, t.positions)
		}
	}
	if len(p.tangents.Values) > 0 {
		hands := make([]float32, p.vertices) // Where a texture is mirrored there is a seam.
		for v := range hands {
			hands[v] = p.tangents.Values[4*v+3]
		}
		s.Others = append(s.Others, attribute(hands, 1))
	}
	return s
}

// lockShared locks the vertices at which two primitives meet, so that no crack
// opens between them whichever level each is drawn at.
func lockShared(ctx context.Context, parts []*part) error {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.triangles() })
	if len(parts) < 2 || !slices.ContainsFunc(parts, (*part).simplifiable) {
		return nil
	}
	var lists [][]float32
	for _, p := range parts {
		lists = append(lists, p.positions.Values)
	}
	positions := slices.Concat(lists...)
	if len(positions)/3 > mesh.MaxVertices {
		return diag.Errorf("mesh.size", "the mesh has more than %d vertices", mesh.MaxVertices).Fix("split it into several")
	}
	first, err := mesh.Weld(ctx, len(positions)/3, attribute(positions, 3))
	if err != nil {
		return err
	}
	shared, start := make([]bool, len(first)), 0
	for _, p := range parts {
		p.locked = shared[start:][:p.vertices]
		for v, w := range first[start:][:p.vertices] {
			if int(w) < start {
				p.locked[v], shared[w] = true, true
			}
		}
		start += p.vertices
	}
	return nil
}
