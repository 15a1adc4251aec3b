package reference_test

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/bake"
	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render"
)

// A plate is a picture in linear radiance.
type plate struct {
	width, height int
	pixels        [][3]float64
}

// bringLit has the main scene show a model in the dark, with bounce light, and returns Cycles' picture of it.
func (g *game) bringLit(name string, settings ...string) plate {
	model := fixture.Must(filepath.Abs(filepath.Join("testdata", name+".glb")))
	sky := filepath.Join(filepath.Dir(model), "sky.hdr")
	g.bring(model, sky)
	g.set(mainScene, append([]string{
		"nodes.model.scene=" + model, "nodes.sky.type=sky", "nodes.sky.texture=" + sky, "nodes.sky.intensity=0", "nodes.bounce.type=indirect",
	}, settings...)...)
	exr := fixture.Must(imagefile.Decode(fixture.Read(g.t, filepath.Join("testdata", name+".exr")))).Image(0, 0, 0)
	p := plate{exr.Width, exr.Height, make([][3]float64, exr.Width*exr.Height)}
	for i := range 3 * len(p.pixels) {
		p.pixels[i/3][i%3] = float64(exr.F32[i/3*4+i%3])
	}
	return p
}

// expose draws the world as a plate like another, which must be lit by the given source.
func (g *game) expose(like plate, want render.IndirectSource) plate {
	fine := fixture.Must(g.draw(finer*like.width, finer*like.height, func(s *render.Snapshot, v *render.View) {
		plain(s, v)
		v.Without &^= render.Occlusion
		if got := g.renderer.Source(s.Indirect); got != want {
			g.t.Fatalf("it is lit by %s, want %s", got, want)
		}
	}).CaptureRadiance())
	fixture.Check(g.t, g.assets.Faults())
	p := plate{like.width, like.height, make([][3]float64, len(like.pixels))}
	for i, pixel := range fine {
		for c, x := range pixel {
			p.pixels[i/(finer*finer*p.width)*p.width+i%(finer*p.width)/finer][c] += float64(x) / (finer * finer)
		}
	}
	return p
}

// against returns the mean absolute error and the bias, in hundredths of the other's mean, over the pixels that count.
func (p plate) against(other plate, counts func(i int) bool) (off, bias float64) {
	var d difference
	for i := range p.pixels {
		if counts(i) {
			d.add(p.pixels[i], other.pixels[i])
		}
	}
	return 100 * d.absolute / d.sum, 100 * d.signed / d.sum
}

func sheetOf(plates ...plate) image.Image {
	const zoom = 6
	width := plates[0].width
	sheet := image.NewRGBA(image.Rect(0, 0, zoom*width*len(plates), zoom*plates[0].height))
	for i := range sheet.Rect.Dx() * sheet.Rect.Dy() {
		x, y := i%sheet.Rect.Dx(), i/sheet.Rect.Dx()
		sheet.Set(x, y, display(plates[x/zoom/width].pixels[y/zoom*width+x/zoom%width]))
	}
	return sheet
}

// The walls are matte, so their radiance is their irradiance times a colour that both renderers share.
// Pixels that show the lamp or full sunlight, which are bright and easy, are left out. Only a sweep bakes.
func TestACornellBoxMatchesCyclesLiveAndBaked(t *testing.T) {
	r := newRenderer(t)
	for _, name := range []string{"cornell-sun", "cornell"} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, r)
			cycles := g.bringLit(name)
			g.play()
			live := g.expose(cycles, render.LiveProbes)
			bounced := func(i int) bool { return cycles.pixels[i][0] < 0.6 }
			off, bias := live.against(cycles, bounced)
			if t.Logf("live against Cycles: the mean differs by %+.1f%%, and a pixel by %.1f%%", bias, off); !(math.Abs(bias) < 10) {
				t.Error("that mean is not within 10%")
			}
			if !testenv.Sweeping() {
				return
			}
			fixture.Must(bake.Run(t.Context(), g.Project, bake.Options{Renderer: r, Cook: cook.Options{Cache: cache.New(t.TempDir())}}))
			g.set(mainScene, "nodes.bounce.live=false")
			g.reload()
			baked := g.expose(cycles, render.BakedProbes)
			keep(t, name, sheetOf(cycles, live, baked))
			off, bias = baked.against(live, bounced)
			if t.Logf("baked against live: the mean differs by %+.1f%%, and a pixel by %.1f%%", bias, off); !(off < 3) {
				t.Error("that is not within 3%")
			}
		})
	}
}

func TestReflectionsMatchCyclesAtEachRoughness(t *testing.T) {
	g := newGame(t, newRenderer(t))
	cycles := g.bringLit("gloss", "nodes.bounce.spacing=4")
	g.play()
	got := g.expose(cycles, render.LiveProbes)
	keep(t, "gloss", sheetOf(cycles, got))
	for strip, roughness := range []float64{0.05, 0.15, 0.3, 0.45} {
		off, bias := got.against(cycles, func(i int) bool { return 4*(i%cycles.width)/cycles.width == strip })
		if t.Logf("near roughness %g: mean error %.1f%%, bias %+.1f%%", roughness, off, bias); !(off < 10) {
			t.Error("that is not under 10%")
		}
	}
}
