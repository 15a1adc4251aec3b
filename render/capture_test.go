package render_test

import (
	"bytes"
	"flag"
	"image"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

var enlarge = flag.Int("enlarge", 1, "with -redraw, draw so many times larger, to look at")

// A studio is a renderer whose test fails on any validation message.
type studio struct {
	*testing.T
	*render.Renderer
}

func newStudio(t *testing.T) studio {
	rendertest.Use(t)
	r, err := render.New(nil)
	fixture.Check(t, err)
	t.Cleanup(func() { fixture.Check(t, r.Close()) })
	return studio{t, r}
}

func (s studio) set(scene func(*render.Renderer) *showcase.Set) *showcase.Set {
	set := scene(s.Renderer)
	s.Cleanup(set.Close)
	return set
}

// view adds a view through the set's camera.
func (s studio) view(set *showcase.Set, width, height int) *render.View {
	v, err := s.NewViewport(width, height)
	fixture.Check(s, err)
	s.Cleanup(v.Destroy)
	set.Views = append(set.Views, render.View{Viewport: v, Camera: set.Camera})
	return &set.Views[len(set.Views)-1]
}

// draw draws a frame, and returns the picture of its first view.
func (s studio) draw(set *showcase.Set) *image.RGBA {
	s.Helper()
	fixture.Check(s, set.Err)
	fixture.Check(s, s.Render(&set.Snapshot))
	picture, err := set.Views[0].Viewport.Capture()
	fixture.Check(s, err)
	return picture
}

func addGlass(set *showcase.Set) {
	pane, glass := showcase.Plain(1, 0.1, 0.1, 0, 0.3), showcase.Plain(1, 1, 1, 0, 0)
	pane.AlphaMode, pane.DoubleSided, pane.BaseColor[3] = "blend", true, 0.4
	box, ball := set.Mesh(showcase.Box()), set.Mesh(showcase.Rock(16, 0, 0))
	set.Add(box, set.Paint(pane), showcase.At(-1.3, 0.41, 2.3, 0.4))
	pane.BaseColor = [4]float32{0.1, 0.2, 1, 0.6}
	set.Add(box, set.Paint(pane), showcase.At(-0.9, 0.31, 1.5, 0.3))
	glass.Transmission = &resource.Transmission{Factor: 1}
	glass.Volume = &resource.Volume{Thickness: 1, AttenuationDistance: 0.5, AttenuationColor: [3]float32{0.6, 0.95, 0.7}}
	set.Add(ball, set.Paint(glass), showcase.At(0.2, 0.5, 2.2, 0.5))
	glass.Roughness, glass.Volume = 0.35, nil
	set.Add(ball, set.Paint(glass), showcase.At(1.3, 0.5, 2.2, 0.5))
	set.Look(space.Vec{0.3, 1.3, 5.2}, space.Vec{0, 0.5, 1.5})
}

func addArms(set *showcase.Set) {
	arm, paint := set.Mesh(showcase.Arm()), set.Paint(showcase.Plain(0.8, 0.35, 0.1, 0, 0.4))
	for i := range 4 {
		joints := showcase.Bend(0.5 * float32(i))
		set.Scene.Pose(set.Add(arm, paint, showcase.At(1.4*float32(i)-1.8, 0, 2.2, 0.8)), joints[:], []float32{float32(i) / 3})
	}
	set.Look(space.Vec{0.5, 2, 6.2}, space.Vec{0, 0.7, 2})
}

func TestCaptureSet(t *testing.T) {
	s := newStudio(t)
	width, height := 256**enlarge, 144**enlarge
	for _, c := range []struct {
		name    string
		arrange func(*showcase.Set)
	}{
		{"overview", func(*showcase.Set) {}},
		{"close-up", func(set *showcase.Set) { set.Look(space.Vec{0.3, 0.9, 2.4}, space.Vec{0.4, 0.4, 0.6}) }},
		{"grazing-sun", func(set *showcase.Set) { set.Lights[0].Direction = space.Vec{1, -0.12, 0.25} }},
		{"blending", addGlass},
		{"many-lights", func(set *showcase.Set) { set.Dusk(300, 5, 1.2) }},
		{"skinning", addArms},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := studio{t, s.Renderer}
			set := s.set(showcase.Yard)
			c.arrange(set)
			s.view(set, width, height)
			rendertest.Compare(t, c.name, s.draw(set))
		})
	}
	t.Run("two-viewports", func(t *testing.T) {
		s := studio{t, s.Renderer}
		set := s.set(showcase.Yard)
		set.Look(space.Vec{-4, 2, 3}, space.Vec{0, 0.4, 0})
		s.view(set, width/2, height)
		set.Look(space.Vec{5, 6, 5}, space.Vec{})
		set.Camera.FOV, set.Camera.HalfHeight, set.Camera.Far = 0, 3.5, 30
		second := s.view(set, width/2, height)
		rendertest.Compare(t, "two-viewports-perspective", s.draw(set))
		picture, err := second.Viewport.Capture()
		fixture.Check(t, err)
		rendertest.Compare(t, "two-viewports-orthographic", picture)
	})
	t.Run("thumbnail", func(t *testing.T) {
		s := studio{t, s.Renderer}
		set := s.set(showcase.New)
		set.Scene.Add(render.Object{
			Mesh: set.Mesh(showcase.Vase(32, 0)), Materials: []*render.Material{set.Paint(set.Tiled(128))}, Transform: showcase.At(0, 0, 0, 0.01), Selected: true,
		})
		set.Look(space.Vec{0.01, 0.012, 0.027}, space.Vec{})
		set.Camera.Near = 0.001
		v := s.view(set, height*2/3, height*2/3)
		v.Still, v.Outline = true, render.Outline{Color: space.Vec{1, 0.6, 0.1}, Width: 1.5 * float32(*enlarge)}
		first := s.draw(set)
		rendertest.Compare(t, "thumbnail", first)
		if !bytes.Equal(first.Pix, s.draw(set).Pix) {
			t.Error("a still depends on the frame before it")
		}
	})
}
