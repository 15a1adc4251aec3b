package scenery

import (
	_ "embed"
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
)

//go:generate ../../.tools/conda/bin/glslang --quiet --target-env vulkan1.3 -g0 -o grid.comp.spv grid.comp

//go:embed grid.comp.spv
var gridCode []byte

// grid is the effect that draws the ground's grid or, for an orthographic camera, that of the plane which it faces.
type grid struct {
	pipeline *gpu.Pipeline
	camera   render.Camera
}

// Apply implements [render.Effect].
func (g *grid) Apply(f *render.Frame, from, depth, _, to *gpu.Image) {
	c, with := &g.camera, func(v space.Vec, w float32) [4]float32 { return [4]float32{v[0], v[1], v[2], w} }
	half, perspective, back := c.HalfHeight, float32(0), c.Transform.Axis(2)
	if c.FOV != 0 {
		half, perspective = float32(math.Tan(float64(c.FOV)/2)), 1
	}
	parameters := [][4]float32{
		with(c.Transform.Origin(), perspective), with(c.Transform.Axis(0).Scale(half*float32(to.Width)/float32(to.Height)), c.Near),
		with(c.Transform.Axis(1).Scale(half), c.Far), with(back.Scale(-1), float32(GridAxis(*c))),
	}
	f.Compute("grid", g.pipeline, gpu.Bytes(parameters), []*gpu.Image{from, depth}, []*gpu.Image{to})
}

// GridAxis returns the axis that a camera's grid lies across.
func GridAxis(c render.Camera) int {
	for i, part := range c.Transform.Axis(2) {
		if c.FOV == 0 && part*part > 0.5 {
			return i
		}
	}
	return 1
}
