package canvas_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/resource"
)

const width, height = 256, 128

var (
	white = canvas.Color{R: 255, G: 255, B: 255, A: 255}
	whole = canvas.Rect{W: width, H: height}
)

// An easel draws lists on black.
type easel struct {
	*testing.T
	canvas.List
	renderer *render.Renderer
	overlay  *canvas.Overlay
	snapshot render.Snapshot
}

func (e *easel) newViewport() *render.Viewport {
	v, err := e.renderer.NewViewport(width, height)
	fixture.Check(e, err)
	e.Cleanup(v.Destroy)
	return v
}

func (e *easel) render(into *render.Viewport) {
	e.snapshot.Views[0].Viewport = into
	fixture.Check(e, e.overlay.Set(&e.List, into))
	fixture.Check(e, e.renderer.Render(&e.snapshot))
}

func (e *easel) draw() *image.RGBA {
	v := e.newViewport()
	e.render(v)
	picture, err := v.Capture()
	fixture.Check(e, err)
	e.Reset(width, height)
	return picture
}

func (e *easel) expect(m *image.RGBA, x, y int, want [3]float64, tolerance float64) {
	e.Helper()
	c := m.RGBAAt(x, y)
	for i, got := range [...]uint8{c.R, c.G, c.B} {
		if math.Abs(float64(got)-want[i]) > tolerance {
			e.Fatalf("the pixel at %d,%d is %v, want %.1f", x, y, c, want)
		}
	}
}

func grey(x float64) [3]float64 { return [3]float64{x, x, x} }

// area returns how many pixels' worth of white a picture has.
func area(m *image.RGBA) (sum float64) {
	for i := 0; i < len(m.Pix); i += 4 {
		sum += float64(m.Pix[i]) / 255
	}
	return sum
}

func TestCompositor(t *testing.T) {
	rendertest.Use(t)
	r, err := render.New(nil)
	fixture.Check(t, err)
	compositor := canvas.NewCompositor(r)
	overlay := compositor.NewOverlay()
	defer func() {
		overlay.Destroy()
		compositor.Destroy()
		fixture.Check(t, r.Close())
	}()
	for name, test := range map[string]func(*easel){
		"colours": coloursAreExact, "shapes": shapesHaveTheirArea, "order": batchingKeepsTheOrder, "images": imagesShowByMipAndChannel,
		"textures": texturesAndViewportsShowTheirValues, "frame": aFrameKeepsItsCorners, "blur": backdropsAreGaussian, "allocation": aRepeatedFrameAllocatesNothing,
	} {
		t.Run(name, func(t *testing.T) {
			e := &easel{T: t, renderer: r, overlay: overlay, snapshot: render.Snapshot{Views: []render.View{{Flat: true}}, Overlays: []render.Overlay{overlay}}}
			e.Reset(width, height)
			test(e)
		})
	}
}

func coloursAreExact(e *easel) {
	for x := range width {
		c := canvas.Color{R: uint8(x), G: uint8(255 - x), B: uint8(x * 7), A: 255}
		e.Box(canvas.Rect{X: float32(x), W: 1, H: 10}, canvas.Box{Fill: c})
		e.Box(canvas.Rect{X: float32(x), Y: 10, W: 1, H: 10}, canvas.Box{Fill: white.Fade(float32(x) / 255)})
	}
	e.Box(canvas.Rect{Y: 20, W: width, H: 10}, canvas.Box{Fill: canvas.Color{A: 255}, Gradient: true, Across: true, To: white})
	m := e.draw()
	for x := range width {
		e.expect(m, x, 5, [3]float64{float64(x), float64(255 - x), float64(uint8(x * 7))}, 0)
		e.expect(m, x, 15, grey(float64(x)), 0)
		e.expect(m, x, 25, grey((float64(x)+0.5)*255/width), 0.51)
	}
}

func shapesHaveTheirArea(e *easel) {
	rounded := func(w, h, r float64) float64 { return w*h - (4-math.Pi)*r*r }
	check := func(name string, want float64) {
		if got := area(e.draw()); math.Abs(got-want) > 0.5+want/500 {
			e.Errorf("%s covers %.2f pixels, want %.2f", name, got, want)
		}
	}
	e.Box(canvas.Rect{X: 10.25, Y: 10.5, W: 20.5, H: 7}, canvas.Box{Fill: white})
	check("a box between pixels", 20.5*7)
	e.Box(canvas.Rect{X: 10, Y: 10, W: 60, H: 60}, canvas.Box{Fill: white, Radius: 1000})
	check("a disc", math.Pi*900)
	e.Box(whole.Inset(2), canvas.Box{Fill: white.Fade(0.2), Radius: 9})
	check("a large box, drawn in pieces", 0.2*rounded(252, 124, 9))
	e.Box(whole.Inset(2), canvas.Box{Border: white, BorderWidth: 3, Radius: 9})
	check("a border", rounded(252, 124, 9)-rounded(246, 118, 6))
	e.Line(canvas.Point{X: 20, Y: 115}, canvas.Point{X: 220, Y: 10}, 3, white)
	check("a line", 3*math.Hypot(200, 105)+math.Pi*2.25)
	e.Clip = canvas.Rect{X: 40, Y: 0, W: 100, H: 40}
	e.Box(canvas.Rect{X: 10, Y: 10, W: 60, H: 60}, canvas.Box{Fill: white, Radius: 30})
	check("a clipped disc", math.Pi*900/4)

	e.Shadow(whole.Inset(30), 0, 10, white)
	m := e.draw()
	for x, want := range map[int]float64{19: 0, 29: 118, 30: 137, 40: 255, 128: 255} {
		e.expect(m, x, 64, grey(want), 1)
	}
}

// Boxes of two kinds overlap at random, and must come out as if drawn one by one.
func batchingKeepsTheOrder(e *easel) {
	random, want := rand.New(rand.NewPCG(1, 2)), image.NewGray(image.Rect(0, 0, width, height))
	for i := range 250 {
		r := image.Rect(0, 0, 4+random.IntN(30), 4+random.IntN(30)).Add(image.Pt(random.IntN(width), random.IntN(height)))
		c := canvas.Color{R: uint8(i), G: uint8(i), B: uint8(i), A: 255}
		e.Box(canvas.Rect{X: float32(r.Min.X), Y: float32(r.Min.Y), W: float32(r.Dx()), H: float32(r.Dy())}, canvas.Box{Fill: c, Border: c, BorderWidth: float32(i % 2)})
		for k := range r.Dx() * r.Dy() {
			want.SetGray(r.Min.X+k%r.Dx(), r.Min.Y+k/r.Dx(), color.Gray{Y: c.R})
		}
	}
	if quads, draws := e.Size(); draws >= quads*2/3 {
		e.Errorf("%d quads take %d draws", quads, draws)
	}
	m := e.draw()
	for i, y := range want.Pix {
		e.expect(m, i%width, i/width, grey(float64(y)), 0)
	}
}

func imagesShowByMipAndChannel(e *easel) {
	m := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	copy(m.Pix, []byte{200, 100, 40, 0, 0, 100, 80, 255, 200, 100, 40, 0, 0, 100, 80, 255})
	pixels := canvas.NewPixels(m)
	for view, want := range map[canvas.View][2][3]float64{
		{}:                      {grey(0), {0, 100, 80}},
		{Channel: canvas.RGB}:   {{200, 100, 40}, {0, 100, 80}},
		{Channel: canvas.Blue}:  {grey(40), grey(80)},
		{Channel: canvas.Alpha}: {grey(0), grey(255)},
		{Checker: true}:         {grey(102), {0, 100, 80}},
		{Channel: canvas.RGB, OneMip: true, Mip: 1}: {{100, 100, 60}, {100, 100, 60}},
	} {
		view.Nearest = true
		e.Image(whole, pixels, view, 0, white)
		got := e.draw()
		e.expect(got, width/2-1, 12, want[0], 0)
		e.expect(got, width/2, 12, want[1], 0)
	}
}

func aFrameKeepsItsCorners(e *easel) {
	m := image.NewGray(image.Rect(0, 0, 3, 3))
	copy(m.Pix, []byte{10, 20, 30, 40, 50, 60, 70, 80, 90})
	e.Frame(whole, canvas.NewPixels(m), canvas.View{Nearest: true}, 1, 8, white)
	got := e.draw()
	for row, y := range []int{7, 8, height - 8} {
		for column, x := range []int{7, width - 9, width - 8} {
			e.expect(got, x, y, grey(float64(m.Pix[3*row+column])), 0)
		}
	}
}

func texturesAndViewportsShowTheirValues(e *easel) {
	layout, body := resource.Default[resource.CookedTexture](), []byte{}
	layout.Width = width
	for x := range width {
		body = append(body, byte(x), byte(x), byte(x), 255)
	}
	for _, layout.SRGB = range []bool{false, true} {
		texture, err := e.renderer.NewTexture(&layout, body)
		fixture.Check(e, err)
		e.Cleanup(texture.Destroy)
		inner := e.newViewport()
		e.Image(whole, canvas.Texture(texture), canvas.View{Nearest: true}, 0, white)
		e.Image(whole, canvas.Viewport(inner), canvas.View{}, 0, white) // itself, which is left out
		e.render(inner)
		e.Reset(width, height)
		e.Image(whole, canvas.Viewport(inner), canvas.View{}, 0, white)
		m := e.draw()
		for x := range width {
			e.expect(m, x, 60, grey(float64(x)), 0)
		}
	}
}

// Blurring an edge gives the normal distribution, and blurring twice adds the variances.
func backdropsAreGaussian(e *easel) {
	e.Box(canvas.Rect{X: 128, W: 128, H: height}, canvas.Box{Fill: white})
	e.Backdrop(canvas.Rect{Y: 8, W: width, H: 120}, 0, 12, 1)
	e.Backdrop(canvas.Rect{Y: 100, W: width, H: 28}, 0, 16, 1)
	e.Box(canvas.Rect{X: 100, Y: 60, W: 4, H: 4}, canvas.Box{Fill: white})
	m := e.draw()
	for x := range width {
		normal := func(deviation float64) [3]float64 {
			return grey(127.5 * math.Erfc((127.5-float64(x))/deviation/math.Sqrt2))
		}
		e.expect(m, x, 7, normal(0.01), 0)
		e.expect(m, x, 65, normal(12), 3)
		e.expect(m, x, 110, normal(20), 3)
	}
	e.expect(m, 101, 61, grey(255), 0)
}

func aRepeatedFrameAllocatesNothing(e *easel) {
	v, pixels := e.newViewport(), canvas.NewPixels(fixture.Image(1, 8, 8))
	frame := func() {
		e.Reset(width, height)
		e.Image(whole, pixels, canvas.View{}, 4, white)
		e.Backdrop(whole.Inset(40), 4, 8, 1)
		e.Box(whole.Inset(40), canvas.Box{Fill: white, Radius: 4})
		e.render(v)
	}
	for range 4 {
		frame()
	}
	if n := testing.AllocsPerRun(8, frame); n > 0 {
		e.Errorf("%v allocations", n)
	}
}
