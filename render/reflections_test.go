package render_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A hall is a metal floor under a dim sky, with things that glow in their own colours. All light on the floor is reflected.
type hall struct {
	studio
	*showcase.Set
	view  *render.View
	block render.Handle
}

func box(x, y, z, width, height, depth float32) space.Transform {
	return space.Compose(space.Vec{x, y, z}, [4]float32{3: 1}, space.Vec{width, height, depth})
}

func (s studio) hall(roughness float32, width, height int) *hall {
	set := s.set(showcase.New)
	set.Lights, set.Indirect = nil, render.Indirect{Reflections: 1}
	set.Look(space.Vec{0, 2.5, 6}, space.Vec{0, 0, 1})
	set.Camera.ToneMap = render.Linear
	h, cube := &hall{studio: s, Set: set}, set.Mesh(showcase.Box())
	set.Add(cube, set.Paint(showcase.Plain(0.9, 0.9, 0.9, 1, roughness)), box(0, -1, 0, 20, 1, 20))
	glowing := func(r, g, b float32, at space.Transform) render.Handle {
		m := showcase.Plain(r, g, b, 0, 1)
		m.Unlit = true
		return set.Add(cube, set.Paint(m), at)
	}
	glowing(0.02, 0.02, 0.02, box(0, 1.5, -3, 6, 1.5, 0.1))
	for i := range 5 {
		glowing(0.3, 1+float32(i%2), 3-2*float32(i%2), box(1.6*float32(i-2), 1.4, -2.7, 0.2, 1.2, 0.1))
	}
	h.block = glowing(3, 0.3, 0.1, box(0, 0.9, 0.5, 0.4, 0.4, 0.4))
	h.view = s.view(set, width, height)
	h.view.Without = render.Antialiasing | render.Occlusion
	return h
}

// pose puts the camera and the block where they are so many frames before the end, if they move.
func (h *hall) pose(before int, camera, block bool) {
	x := func(moves bool, speed float32) float32 {
		if moves {
			return -speed * float32(before)
		}
		return 0
	}
	h.Look(space.Vec{x(camera, 0.05), 2.5, 6}, space.Vec{0, 0, 1})
	if h.view.Camera.Transform = h.Camera.Transform; block {
		h.Scene.Move(h.block, box(x(block, 0.05), 0.9, 0.5, 0.4, 0.4, 0.4))
	}
}

func (h *hall) radiance() [][3]float32 {
	fixture.Check(h, h.Err)
	fixture.Check(h, h.Render(&h.Snapshot))
	pixels, err := h.view.Viewport.CaptureRadiance()
	fixture.Check(h, err)
	return pixels
}

// truth returns the mean of many rays without the denoiser, and the last of them.
func (h *hall) truth(rays int) (mean, one [][3]float32) {
	h.view.Without |= render.Denoising
	for range rays {
		if one = h.radiance(); mean == nil {
			mean = make([][3]float32, len(one))
		}
		for i := range 3 * len(one) {
			mean[i/3][i%3] += one[i/3][i%3] / float32(rays)
		}
	}
	h.view.Without &^= render.Denoising
	return mean, one
}

// floor reports which pixels show metal.
func (h *hall) floor() (metal []bool) {
	h.view.Debug = render.DebugMetal
	for pixel := range slices.Chunk(h.draw(h.Set).Pix, 4) {
		metal = append(metal, pixel[0] > 128)
	}
	h.view.Debug = 0
	return metal
}

// play returns the last of some frames, before which the history is a single ray.
func (h *hall) play(frames int, camera, block bool) (last [][3]float32) {
	h.pose(frames, camera, block)
	h.truth(1)
	for before := frames - 1; before >= 0; before-- {
		h.pose(before, camera, block)
		last = h.radiance()
	}
	return last
}

// score returns the mean absolute error and the bias over some pixels, in hundredths of the truth's mean.
func score(got, want [][3]float32, counted []bool) (off, bias float64) {
	var sum float64
	for i := range 3 * len(want) {
		if counted[i/3] {
			d := float64(got[i/3][i%3] - want[i/3][i%3])
			off, bias, sum = off+math.Abs(d), bias+d, sum+float64(want[i/3][i%3])
		}
	}
	return 100 * off / sum, 100 * bias / sum
}

// With GIBBON_SWEEP this prints the errors that docs/performance.md gives.
func TestTheDenoiserApproachesManyRays(t *testing.T) {
	s, roughnesses, width, rays, frames := newStudio(t), []float32{0.3}, 64, 64, 12
	if testenv.Sweeping() {
		roughnesses, width, rays, frames = []float32{0.05, 0.1, 0.2, 0.3, 0.45, 0.6}, 192, 1024, 32
	}
	for _, roughness := range roughnesses {
		h := s.hall(roughness, width, width*9/16)
		floor := h.floor()
		want, one := h.truth(rays)
		raw, _ := score(one, want, floor)
		row := fmt.Sprintf("| %g | %.1f |", roughness, raw)
		for _, c := range []struct {
			frames        int
			camera, block bool
		}{{1, false, false}, {frames, false, false}, {frames, true, false}, {frames, false, true}} {
			off, bias := score(h.play(c.frames, c.camera, c.block), want, floor)
			if row += fmt.Sprintf(" %.1f (%+.1f) |", off, bias); !(off < max(raw/2, 3)) || math.Abs(bias) > 5 {
				t.Errorf("at roughness %g, %+v is off by %.1f%% with a bias of %.1f%%, and one ray by %.1f%%", roughness, c, off, bias, raw)
			}
		}
		t.Log(row)
	}
}

// A ball alone reflects just the sky and the sun, which it does without rays too. Rays
// take the place of that sky and add no sun, in whichever way they are traced.
func TestReflectionsCountNothingTwice(t *testing.T) {
	for _, tracing := range []string{"queries", "pipeline"} {
		t.Setenv("GIBBON_TRACING", tracing)
		s := newStudio(t)
		h := &hall{studio: s, Set: s.set(showcase.New)}
		h.Add(h.Mesh(showcase.Rock(16, 0, 1)), h.Paint(showcase.Plain(0.9, 0.9, 0.9, 1, 0.3)), showcase.At(0, 0, 0, 1))
		h.Look(space.Vec{0, 1, 3}, space.Vec{})
		h.view = s.view(h.Set, 32, 32)
		h.view.Without = render.Antialiasing | render.Occlusion | render.Shadows
		ball, want := h.floor(), h.radiance()
		h.Indirect.Reflections = 1
		if off, bias := score(h.radiance(), want, ball); !(off > 0) || math.Abs(bias) > 2 {
			t.Errorf("by %s, rays change a pixel by %.1f%% and the mean by %.1f%%", tracing, off, bias)
		}
	}
}

func TestAReflectionLeavesWithItsObject(t *testing.T) {
	h := newStudio(t).hall(0.3, 64, 36)
	floor := h.floor()
	with := h.play(6, false, false)
	h.Scene.Remove(h.block)
	h.radiance()
	soon := h.radiance()
	want, _ := h.truth(16)
	_, before := score(with, want, floor)
	if _, after := score(soon, want, floor); !(before > 3 && after < before/4) {
		t.Errorf("the block brightened the floor by %.1f%%, and two frames after it went by %.1f%%", before, after)
	}
}

func TestGeometryMovesOverAMirror(t *testing.T) {
	h := newStudio(t).hall(0.08, 160**enlarge, 90**enlarge)
	h.view.Without, h.view.Camera.ToneMap = 0, render.AgX
	for before := 11; before > 0; before-- {
		h.pose(3*before, false, true)
		fixture.Check(t, h.Render(&h.Snapshot))
	}
	h.pose(0, false, true)
	rendertest.Compare(t, "mirror", h.draw(h.Set))
}

// A lamp lights a wall past a screen. The wall is seen only in the floor, and the floor's bounce comes only from the wall.
func TestALampsShadowReachesMirrorsAndProbes(t *testing.T) {
	s := newStudio(t)
	for name, indirect := range map[string]render.Indirect{"mirror": {Reflections: 1}, "bounce": {Live: true, Spacing: 2}} {
		set := s.set(showcase.New)
		set.Sky, set.Indirect = render.Sky{}, indirect
		set.Lights = []render.Light{{Kind: render.Spot, Position: space.Vec{0, 2, 2}, Direction: space.Vec{0, 0, -1}, Intensity: space.Vec{50, 50, 50}, InnerCone: 0.3, OuterCone: 0.4}}
		cube, floor := set.Mesh(showcase.Box()), showcase.Plain(0.9, 0.9, 0.9, 1, 0)
		if indirect.Live {
			floor = chalk(0.9)
		}
		set.Add(cube, set.Paint(floor), box(0, -0.1, 0, 2, 0.1, 2))
		set.Add(cube, set.Paint(chalk(0.9)), box(0, 2, -2, 2, 2, 0.1))
		set.Add(cube, set.Paint(chalk(0)), box(0, 2, 1.5, 0.4, 0.4, 0.01))
		view := s.look(set, space.Vec{0, 1, 1}, space.Vec{})
		view.Camera.FOV, view.Still = 0.3, true
		shaded := meanOf(s.radiance(set), 1)
		set.Lights[0].NoShadow = true
		if lit := meanOf(s.radiance(set), 1); lit < 0.01 || shaded > lit/100 {
			t.Errorf("the %s has %.4f with the lamp's shadow, and %.4f without", name, shaded, lit)
		}
	}
}
