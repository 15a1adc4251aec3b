package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// A CheckedMesh is a cooked mesh that is known to be safe to draw, and has been measured.
type CheckedMesh struct {
	cooked *resource.CookedMesh
	shapes []shape
}

// A shape is the measures of a primitive.
type shape struct {
	box space.Box
	// reaches holds how far each morph target moves a vertex along each axis, at most.
	reaches []space.Vec
	// uvDensity is how many units of texture coordinates one of the mesh's holds, where that is low.
	uvDensity float32
}

// CheckMesh does the part of loading a mesh that reads all of it. Any goroutine may
// call it. The mesh may not be changed afterwards.
func CheckMesh(cooked *resource.CookedMesh) (*CheckedMesh, error) {
	c := &CheckedMesh{cooked: cooked}
	for i := range cooked.Primitives {
		p := &cooked.Primitives[i]
		// Shaders read by address, and nothing else would stop them at an array's end.
		if err := p.Validate(); err != nil {
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
		positions := p.Positions.Floats(3)
		s := shape{box: boxOf(positions), uvDensity: uvDensity(p, positions)}
		for _, t := range p.Targets {
			moves := boxOf(t.Positions).With(space.Vec{})
			s.reaches = append(s.reaches, space.Vec{max(-moves.Min[0], moves.Max[0]), max(-moves.Min[1], moves.Max[1]), max(-moves.Min[2], moves.Max[2])})
		}
		c.shapes = append(c.shapes, s)
	}
	return c, nil
}

func boxOf(points []float32) space.Box {
	box := space.EmptyBox()
	for ; len(points) >= 3; points = points[3:] {
		for i, x := range points[:3] {
			if x < box.Min[i] {
				box.Min[i] = x
			}
			if x > box.Max[i] {
				box.Max[i] = x
			}
		}
	}
	return box
}

// uvDensity measures some triangles in their least dense direction and set, and
// returns the density that nine tenths of them pass.
func uvDensity(p *resource.CookedPrimitive, positions []float32) float32 {
	const samples, least = 256, 1e-12
	level := slices.IndexFunc(p.LODs, func(l resource.LOD) bool { return l.Len() > 0 })
	if level < 0 || p.Topology != resource.Triangles {
		return least
	}
	lod, lowest := p.LODs[level], float32(math.MaxFloat32)
	index := func(i int) int {
		if len(lod.Indices16) > 0 {
			return int(lod.Indices16[i])
		}
		return int(lod.Indices32[i])
	}
	for _, set := range p.UVs {
		uvs := set.Floats(2)
		var densities []float32
		for t := 0; t < lod.Len(); t += 3 * (lod.Len()/3/samples + 1) {
			a, b, c := index(t), index(t+1), index(t+2)
			e, f := space.Vec(positions[3*b:]).Sub(space.Vec(positions[3*a:])), space.Vec(positions[3*c:]).Sub(space.Vec(positions[3*a:]))
			du, dv, eu, ev := uvs[2*b]-uvs[2*a], uvs[2*b+1]-uvs[2*a+1], uvs[2*c]-uvs[2*a], uvs[2*c+1]-uvs[2*a+1]
			// The steps through the mesh for a unit of u and of v, times the area in the texture.
			longest := max(e.Scale(ev).Sub(f.Scale(dv)).Length(), f.Scale(du).Sub(e.Scale(eu)).Length())
			if e.Cross(f).Length() > 0 {
				densities = append(densities, float32(math.Abs(float64(du*ev-dv*eu)))/max(longest, least))
			}
		}
		if slices.Sort(densities); len(densities) > 0 {
			lowest = min(lowest, densities[len(densities)/10])
		}
	}
	if !(lowest > least) || lowest == math.MaxFloat32 {
		return least // each pixel may be one texel of any mip
	}
	return lowest
}
