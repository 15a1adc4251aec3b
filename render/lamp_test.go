package render

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
)

// lamplit returns a stage whose floor is lit from (-2, 0, 2). A roof at (x, y, 1) shades it around (2x + 2, 2y).
func lamplit(t *testing.T) *stage {
	s := shadowed(t)
	s.Lights = []Light{{Kind: Point, Position: space.Vec{-2, 0, 2}, Direction: space.Vec{1, 0, -1}, Intensity: one.Scale(30), Range: 6, InnerCone: 0.7, OuterCone: 0.8}}
	return s
}

func lampRoof(y float32) space.Transform { return scaled(space.Vec{-1.25, y, 1}, 0.1, 0.1) }

// shades draws with shadows and without, and returns the share of each pixel's light that they take.
func (s *stage) shades() []float64 {
	s.Helper()
	s.Views[0].Without |= Shadows
	shades := s.radiance()
	s.Views[0].Without &^= Shadows
	for i, with := range s.radiance() {
		shades[i] = (shades[i] - with) / max(shades[i], 1e-3)
	}
	return shades
}

func TestWhatShadesALamp(t *testing.T) {
	s := lamplit(t)
	want := func(what string, shade float64) {
		t.Helper()
		shades := s.shades()
		if under, beside := shades[side/2*side+side/4], shades[side/2*side+side/2]; math.Abs(under-shade) > 0.01 || beside != 0 {
			t.Errorf("%s takes %.2f of the light under it and %.2f beside it, and not %v and 0", what, under, beside, shade)
		}
	}
	hole, pane := matte(1, 1, 1), matte(1, 1, 1)
	hole.AlphaMode, hole.BaseColor[3], pane.AlphaMode, pane.BaseColor[3] = "mask", 0.4, "blend", 0.4
	s.add(s.quad, hole, nil, lampRoof(0))
	want("a hole", 0)
	h := s.Scene.Add(Object{Mesh: s.quad, Transform: lampRoof(0), NoShadow: true})
	want("a roof without a shadow", 0)
	s.Scene.Set(h, Object{Mesh: s.quad, Transform: lampRoof(0)})
	want("a roof", 1)
	s.Lights[0].Kind = Spot
	want("a roof under a spot", 1)
	s.add(s.quad, pane, nil, at(0, 0, 0.01))
	want("a roof over a blended surface", 1)
	s.Lights[0].NoShadow = true
	want("a roof under a lamp without shadows", 0)

	s.Lights[0].NoShadow = false
	s.Scene.Remove(h)
	around := func(radius float32) space.Transform {
		return space.Compose(s.Lights[0].Position, space.NoTurn(), one.Scale(radius))
	}
	bulb := s.add(s.ball(), unlit(1, 1, 1, 1), nil, around(0.09))
	want("the lamp's bulb", 0)
	if s.Scene.Move(bulb, around(0.2)); slices.Min(s.shades()) < 0.99 {
		t.Error("light gets out of a closed shade")
	}
}

func TestOnlyALightThatCastsIsTheSun(t *testing.T) {
	s := shadowed(t)
	s.add(s.quad, matte(1, 1, 1), nil, roof(0))
	s.Lights[0].NoShadow = true
	s.draw().want("under a sun without shadows", -0.5, 0, 0.5)
	s.Lights = append(s.Lights, Light{Direction: s.Lights[0].Direction, Intensity: s.Lights[0].Intensity.Scale(0.2)})
	p := s.draw()
	p.want("in the shadow of the weaker sun", -0.5, 0, 0.5)
	p.want("beside it", -0.2, 0, 0.6)
}

// The lamps are near enough for each face of the cube, and the seams between them, to be in view.
func TestLampsLeaveNoAcneAndNoLeak(t *testing.T) {
	s := lamplit(t)
	s.check(s.Views[0].Viewport.Resize(4*side, 4*side))
	s.Lights[0].Range = 0
	for _, scale := range []float32{1, 300} {
		s.Scene.Destroy()
		s.add(s.quad, matte(0.5, 0.5, 0.5), nil, scaled(space.Vec{}, scale, scale))
		s.Views[0].Camera = Camera{Transform: at(0, 0, 5*scale), HalfHeight: scale, Near: scale, Far: 10 * scale, Exposure: 1}
		s.Lights[0].Intensity = one.Scale(30 * scale * scale)
		for _, from := range []space.Vec{{0.1, 0.2, 0.3}, {-0.3, 0, 0.12}, {-9, 5, 0.4}, {0, 0, 20}} {
			for _, kind := range []LightKind{Point, Spot} {
				s.Lights[0].Kind, s.Lights[0].Position, s.Lights[0].Direction = kind, from.Scale(scale), from.Scale(-1)
				if worst := slices.Max(s.shades()); worst > 0.01 {
					t.Errorf("at a scale of %v, a floor takes %.2f of its own light from %v", scale, worst, s.Lights[0])
				}
			}
		}
	}

	// A wall without thickness stands on the floor along x = 0, and keeps the light from all beyond two pixels.
	s.Scene.Destroy()
	s.Views[0].Camera = Camera{Transform: at(0, 0, 5), HalfHeight: 1, Near: 1, Far: 10, Exposure: 1}
	s.add(s.quad, matte(0.5, 0.5, 0.5), nil, at(0, 0, 0), space.Compose(space.Vec{0, 0, 2}, space.Turn(space.Vec{0, 1, 0}, math.Pi/2), one.Scale(2)))
	for _, from := range []space.Vec{{-0.15, 0, 0.5}, {-1, 0.3, 0.12}, {-1, -1, 1}} {
		s.Lights[0] = Light{Kind: Point, Position: from, Intensity: one.Scale(30)}
		for i, shade := range s.shades() {
			if column := i%(4*side) - 2*side; column >= 2 && shade < 0.99 || column < -2 && shade > 0.01 {
				t.Fatalf("with the lamp at %v, the wall takes %.2f of the light %d pixels from it", from, shade, column)
			}
		}
	}
}

func TestCachedLampMapsEqualFreshOnes(t *testing.T) {
	s := lamplit(t)
	s.Lights[0].ID = 7
	s.Lights = append(s.Lights, Light{Kind: Spot, Position: space.Vec{-2, 0.5, 2}, Direction: space.Vec{1, 0, -1}, Intensity: one.Scale(9), OuterCone: 0.8, ID: 8})
	s.Views = append(s.Views, s.Views[0])
	s.Views[1].Viewport, s.Views[1].Without = s.viewport(), s.Views[0].Without|ShadowCache
	both, doomed := s.Views, s.mesh(quad())
	near, far := s.add(s.quad, matte(1, 1, 1), nil, lampRoof(0)), s.add(s.quad, matte(1, 1, 1), nil, at(500, 0, 0), at(-500, 0, 0))
	ghost := s.Scene.Add(Object{Mesh: s.quad, Transform: lampRoof(0.2), NoShadow: true})
	s.draw()
	for _, step := range []struct {
		name   string
		change func()
		faces  int
	}{
		{"a move", func() { s.Scene.Move(near, lampRoof(0.3)) }, 2}, // one of the cube's, and the spot's
		{"moves out of reach, on either side", func() {
			s.Scene.Move(far, at(-501, 0, 0))
			s.add(s.quad, matte(1, 1, 1), nil, at(501, 0, 0))
		}, 0},
		{"a move of what casts nothing", func() { s.Scene.Move(ghost, lampRoof(-0.2)) }, 0},
		{"its starting to cast", func() { s.Scene.Set(ghost, Object{Mesh: doomed, Transform: lampRoof(-0.2)}) }, 2},
		{"its ceasing to", func() { s.Scene.Set(ghost, Object{Mesh: doomed, Transform: lampRoof(-0.2), NoShadow: true}) }, 2},
		{"a step of the camera", func() { s.Views[0].Camera.Transform = at(0.1, 0, 4) }, 0},
		{"a flicker", func() { s.Lights[0].Intensity[0], s.Lights[1].Intensity = 40, one.Scale(5) }, 0},
		{"another order of the lamps", func() { slices.Reverse(s.Lights) }, 0},
		{"a turn of the spot", func() { s.Lights[0].Direction[1] = -0.2 }, 1},
		{"a move of the point", func() { s.Lights[1].Position[1] = 0.2 }, 6},
		{"a new object", func() { s.add(doomed, matte(1, 1, 1), nil, lampRoof(-0.2)) }, 2},
		{"a destroyed mesh", doomed.Destroy, 7},
		{"a frame that the viewport missed", func() {
			s.Scene.Move(near, lampRoof(-0.3))
			s.check(s.Render(&Snapshot{Scene: s.Scene, Views: both[1:]}))
		}, 7},
		{"a removal", func() { s.Scene.Remove(near) }, 2},
	} {
		s.Views = both[:1]
		step.change()
		if n := s.passes("lamp shadow"); n != step.faces {
			t.Errorf("%s draws %d faces, and not %d", step.name, n, step.faces)
		}
		changed := s.capture(0)
		if n := s.passes("lamp shadow"); n != 0 {
			t.Errorf("the still frame after %s draws %d faces", step.name, n)
		}
		s.Views, both[1].Camera = both, both[0].Camera
		if cached, fresh := s.draw(), s.capture(1); !bytes.Equal(cached.Pix, fresh.Pix) || !bytes.Equal(changed.Pix, fresh.Pix) {
			t.Errorf("after %s, the cached shadows differ from fresh ones", step.name)
		}
	}
}

func TestManyLampsTakeTurns(t *testing.T) {
	s := lamplit(t)
	s.Scene.Destroy()
	s.add(s.quad, matte(0.5, 0.5, 0.5), nil, scaled(space.Vec{}, 99, 1))
	s.Lights = nil
	for i := range 2 * mostLampMaps {
		x := float32(i)
		s.add(s.quad, matte(1, 1, 1), nil, scaled(space.Vec{x, 0.3, 0.5}, 0.1, 0.1))
		s.Lights = append(s.Lights, Light{Kind: Spot, Position: space.Vec{x, 0.6, 1}, Direction: space.Vec{0, 0, -1}, Intensity: one, Range: 2, OuterCone: 1})
	}
	view := &s.Views[0]
	fades := func() (of [2 * mostLampMaps]int) {
		for _, m := range view.Viewport.lamps.maps {
			of[m.lamp] += m.fade
		}
		return of
	}
	// settle draws until nothing is left to do, and holds the result to a new viewport's.
	settle := func(after string) {
		t.Helper()
		for frame := 0; frame == 0 || view.Viewport.Settling(); frame++ {
			before := fades()
			if n := s.passes("lamp shadow"); n > faceBudget || frame > 4*fadeFrames {
				t.Fatalf("frame %d after %s draws %d faces", frame, after, n)
			}
			for lamp, fade := range fades() {
				if max(fade-before[lamp], before[lamp]-fade) > 1 {
					t.Fatalf("after %s, the shadows of lamp %d jump from %d to %d", after, lamp, before[lamp], fade)
				}
			}
		}
		settled, kept := s.capture(0), view.Viewport
		view.Viewport = s.viewport()
		if fresh := s.draw(); !bytes.Equal(settled.Pix, fresh.Pix) {
			t.Errorf("after %s, the picture settles on other shadows than a first frame has", after)
		}
		view.Viewport = kept
	}
	view.Camera.Transform = at(20.4, 0, 5)
	s.draw()
	first := fades()
	view.Camera.Transform = at(20.6, 0, 5)
	if n := s.passes("lamp shadow"); n != 0 || fades() != first || first[20] != fadeFrames || first[50] != 0 {
		t.Errorf("a small step draws %d faces, and takes the lamps' shadows from %v to %v", n, first, fades())
	}
	view.Camera.Transform = at(55, 0, 5)
	settle("a cut")
	for i := range s.Lights {
		s.Lights[i].Position[1] = -0.3
	}
	settle("all lamps moved")

	view.Camera.Transform, view.Still = at(5, 0, 5), true
	still := s.draw()
	if view.Viewport = s.viewport(); !bytes.Equal(still.Pix, s.draw().Pix) {
		t.Error("a still depends on the frames before it")
	}
}
