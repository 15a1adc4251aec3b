package render

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
)

func TestPickingAndTheOutline(t *testing.T) {
	s := newStage(t)
	v := s.Views[0].Viewport
	s.draw()
	if _, err := v.Pick(0, 0); err == nil {
		t.Error("a view without ids was picked from")
	}
	s.Views[0].Outline = Outline{Color: space.Vec{1, 0, 1}, Width: 1}
	pane, hole := unlit(0, 0, 0, 0.1), unlit(0, 0, 0, 0.1)
	pane.AlphaMode, hole.AlphaMode = "blend", "mask"
	s.add(s.quad, pane, nil, at(1.5, 0, 1))
	s.add(s.quad, hole, nil, at(0, 0, 2))
	s.Scene.Add(Object{Mesh: s.quad, Transform: scaled(space.Vec{}, 0.75, 0.5), ID: 1<<32 - 1, Selected: true})
	p := s.draw()
	for _, c := range []struct {
		x, y int
		want uint32
	}{{16, 16, 1<<32 - 1}, {26, 16, 1}, {1, 1, 0}, {-1, 16, 0}, {16, side, 0}} {
		if got, err := v.Pick(c.x, c.y); got != c.want || err != nil {
			t.Errorf("at (%d, %d) is %d, want %d: %v", c.x, c.y, got, c.want, err)
		}
	}
	for y, outlined := range map[int]bool{5: false, 7: true, 8: false, 23: false, 24: true} {
		if got := p.RGBAAt(12, y); (got.R > 200) != outlined {
			t.Errorf("row %d has %v", y, got)
		}
	}
}

func TestDebugViewsShowThePrepass(t *testing.T) {
	s := shadowed(t)
	m, with := matte(0.2, 0.4, 0.6), textures{}
	m.Metallic, m.MetallicRoughnessTexture = 1, s.texel(with, 0, 51, 204, 255)
	s.add(s.quad, m, with, at(0, 0, 1))
	for view, want := range map[Debug]color.RGBA{
		DebugBaseColor: {124, 170, 203, 255}, DebugNormal: {128, 128, 255, 255}, DebugRoughness: {51, 51, 51, 255}, DebugMetal: {204, 204, 204, 255},
		DebugOcclusion: {255, 255, 255, 255}, DebugCascades: {255, 102, 102, 255}, DebugLights: {26, 26, 26, 255},
	} {
		s.Views[0].Debug = view
		got := s.draw().at(0, 0)
		for i, x := range []uint8{got.R, got.G, got.B} {
			if y := []uint8{want.R, want.G, want.B}[i]; max(x, y)-min(x, y) > 1 {
				t.Errorf("the %v view shows %v, want %v", view, got, want)
			}
		}
	}
}

// A copier is an overlay that stretches one viewport's picture over another's.
type copier struct{ from, to *Viewport }

func (c *copier) AddPasses(f *Frame) error {
	pass := f.Graph.AddPass("copier", c)
	pass.Read(c.from.Picture(), graph.CopySource)
	pass.Overwrite(c.to.Picture(), graph.CopyDestination)
	return nil
}

func (c *copier) Record(f *gpu.Frame) error {
	f.Blit(c.from.Picture(), c.to.Picture())
	return nil
}

func TestOverlayShowsAnEarlierViewInAFlatOne(t *testing.T) {
	s := newStage(t)
	s.add(s.quad, unlit(0.5, 0, 0, 1), nil, at(0, 0, 0))
	s.draw()
	scenic, flat := s.Views[0].Viewport, s.viewport()
	s.Views[0] = View{Viewport: flat, Flat: true}
	s.draw().want("a flat view", 0, 0, 0)
	s.Overlays = []Overlay{&copier{scenic, flat}}
	s.draw().want("under the overlay", 0, 0, 0.5, 0, 0)
	var names []string
	times := s.Times()
	for _, p := range times.Passes {
		names = append(names, p.Name)
	}
	// The overlay replaces the whole picture, so nothing clears it.
	if !slices.Equal(names, []string{"upload", "copier"}) || times.Frame != s.FrameNumber()-2 || flat.depth != nil {
		t.Errorf("frame %d had the passes %v", times.Frame, names)
	}
}

func TestNoWaitDrawsAnObjectOnceItsPipelinesAreReady(t *testing.T) {
	s := shadowed(t)
	s.NoWait = true
	s.add(s.quad, matte(1, 1, 1), nil, roof(0))
	for s.draw(); s.Views[0].Viewport.Settling(); s.draw() {
		for _, pending := range s.stock.pipelines {
			_, err := pending.Wait()
			s.check(err)
		}
		runtime.Gosched()
	}
	p := s.capture(0)
	p.want("the floor", 0.5, 0, 0.5)
	p.want("the shadow", -0.5, 0, 0)
}

func TestPipelineCacheIsKeptAndSurvivesDamage(t *testing.T) {
	rendertest.Use(t)
	dir := filepath.Join(t.TempDir(), "new")
	run := func() (path string, data []byte) {
		t.Run("a run", func(t *testing.T) {
			s := newStage(t)
			s.check(s.UsePipelineCache(dir))
			s.add(s.quad, unlit(0.5, 0.5, 0.5, 1), nil, at(0, 0, 0))
			s.show().want("the picture", 0, 0, 0.5)
		})
		paths, err := filepath.Glob(filepath.Join(dir, "*"))
		if err != nil || len(paths) != 1 {
			t.Fatalf("the folder holds %v: %v", paths, err)
		}
		if data, err = os.ReadFile(paths[0]); err != nil {
			t.Fatal(err)
		}
		return paths[0], data
	}
	path, whole := run()
	if err := os.WriteFile(path, whole[:len(whole)-3], 0o666); err != nil {
		t.Fatal(err)
	}
	if _, again := run(); !bytes.Equal(again, whole) {
		t.Errorf("a cache of %d bytes, cut short, became %d", len(whole), len(again))
	}
}
