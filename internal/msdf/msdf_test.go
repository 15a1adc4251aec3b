package msdf_test

import (
	"bytes"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/internal/msdf/msdftest"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

const (
	side  = 32
	reach = 6
)

func pt(x, y float64) outline.Point { return outline.Point{X: x, Y: y} }

func polygons(contours ...[]float64) *outline.Path {
	p := new(outline.Path)
	for _, c := range contours {
		p.MoveTo(pt(c[0], c[1]))
		for i := 2; i < len(c); i += 2 {
			p.LineTo(pt(c[i], c[i+1]))
		}
		p.Close()
	}
	return p
}

func box(x0, y0, x1, y1 float64) []float64 { return []float64{x0, y0, x1, y0, x1, y1, x0, y1} }

func circle(p *outline.Path, x, y, r float64) *outline.Path {
	p.MoveTo(pt(x-r, y))
	p.ArcTo(pt(r, r), 0, false, true, pt(x+r, y))
	p.ArcTo(pt(r, r), 0, false, true, pt(x-r, y))
	return p
}

func plain(p *outline.Path) msdf.Shape { return msdf.Shape{Path: p, Matrix: outline.Identity()} }

func generate(tb testing.TB, shapes ...msdf.Shape) *image.NRGBA {
	tb.Helper()
	field := image.NewNRGBA(image.Rect(0, 0, side, side))
	if err := new(msdf.Generator).Generate(field, reach, shapes...); err != nil {
		tb.Fatal(err)
	}
	return field
}

func turned(degrees float64) outline.Matrix {
	return outline.Translate(side/2, side/2).Mul(outline.Rotate(degrees)).Mul(outline.Translate(-side/2, -side/2))
}

func TestCornersStaySharpAndAlphaIsTheTrueDistance(t *testing.T) {
	const lo, hi, step = 8.3, 23.6, float64(reach) / 255
	field := generate(t, plain(polygons(box(lo, lo, hi, hi))))
	for y := 0.5; y < side; y += 0.25 {
		for x := 0.5; x < side; x += 0.25 {
			dx, dy := min(x-lo, hi-x), min(y-lo, hi-y)
			sharp, round := msdf.Sample(field, reach, x, y)
			if want := min(dx, dy); math.Abs(want) < 0.5 && math.Abs(sharp-want) > step {
				t.Fatalf("the median at %v, %v is %v, want %v", x, y, sharp, want)
			}
			want := min(dx, dy, reach/2)
			if want < 0 {
				want = -min(math.Hypot(min(dx, 0), min(dy, 0)), reach/2)
			}
			if math.Mod(x, 1) == 0.5 && math.Mod(y, 1) == 0.5 && math.Abs(round-want) > step {
				t.Fatalf("alpha at %v, %v is %v, want %v", x, y, round, want)
			}
		}
	}
}

func TestCurvesGiveTheTrueDistance(t *testing.T) {
	for _, r := range []float64{1.5, 4, 12} {
		field := generate(t, plain(circle(new(outline.Path), 16.2, 15.7, r)))
		for i := range side * side {
			x, y := float64(i%side)+0.5, float64(i/side)+0.5
			want := max(min(r-math.Hypot(x-16.2, y-15.7), reach/2), -reach/2)
			if sharp, round := msdf.Sample(field, reach, x, y); math.Abs(round-want) > 0.035 || sharp != round {
				t.Fatalf("radius %v at %v, %v: got %v and %v, want %v", r, x, y, sharp, round, want)
			}
		}
	}
}

// Edges inside the fill must leave no trace, so each way to draw a shape gives
// the distances of its plain outline.
func TestOverlappingContoursPunchNoHoles(t *testing.T) {
	whole := polygons(box(6, 9, 26, 22))
	for name, p := range map[string]*outline.Path{
		"overlapping":        polygons(box(6, 9, 18, 22), box(12, 9, 26, 22)),
		"abutting":           polygons(box(6, 9, 15.5, 22), box(15.5, 9, 26, 22)),
		"abutting, reversed": polygons(box(6, 9, 15.5, 22), box(26, 9, 15.5, 22)),
		"a hairline crack":   polygons(box(6, 9, 15.496, 22), box(15.504, 9, 26, 22)),
		"twice":              polygons(box(6, 9, 26, 22), box(6, 9, 26, 22)),
		"nested":             circle(polygons(box(6, 9, 26, 22)), 12, 15, 5),
		"T-junctions":        polygons(box(6, 9, 26, 14), box(6, 14, 13, 22), box(13, 14, 26, 22)),
		"a spike":            polygons([]float64{6, 9, 16, 9, 16, 3, 16, 9, 26, 9, 26, 22, 6, 22}),
		"an inner loop":      polygons([]float64{6, 9, 26, 9, 26, 22, 12, 22, 12, 14, 20, 14, 20, 22, 6, 22}),
	} {
		for degrees := 0.0; degrees < 360; degrees += 7.5 {
			shape := msdf.Shape{Path: p, Matrix: turned(degrees)}
			got, want := generate(t, shape), generate(t, msdf.Shape{Path: whole, Matrix: shape.Matrix})
			for i := 3; i < len(got.Pix); i += 4 {
				if d := int(got.Pix[i]) - int(want.Pix[i]); d < -2 || d > 2 {
					t.Fatalf("%s at %v°: texel %d, %d has %d, want %d", name, degrees, i/4%side, i/4/side, got.Pix[i], want.Pix[i])
				}
			}
			if r := msdftest.Compare(t, got, reach, shape); r.Different > 0 {
				t.Errorf("%s at %v°: %+v", name, degrees, r)
			}
		}
	}
}

func TestFillRulesAndUnions(t *testing.T) {
	star := polygons([]float64{16, 3, 24, 28, 3, 12.5, 29, 12.5, 8, 28})
	evenOdd := msdf.Shape{Path: star, Matrix: outline.Identity(), Rule: outline.EvenOdd}
	for name, c := range map[string]struct {
		shapes []msdf.Shape
		middle bool
	}{
		"non-zero": {[]msdf.Shape{plain(star)}, true},
		"even-odd": {[]msdf.Shape{evenOdd}, false},
		"union":    {[]msdf.Shape{evenOdd, plain(polygons(box(22, 10, 10, 24)))}, true},
		"nothing":  {nil, false},
	} {
		field := generate(t, c.shapes...)
		if d, _ := msdf.Sample(field, reach, 16, 17); d > 0 != c.middle || math.Abs(d) < 2.9 {
			t.Errorf("%s: the middle has the distance %v", name, d)
		}
		if r := msdftest.Compare(t, field, reach, c.shapes...); r.Wrong > 0 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestStrokesAndGapsThinnerThanATexelMostlySurvive(t *testing.T) {
	ring := circle(circle(new(outline.Path), 16.1, 15.8, 10), 16.1, 15.8, 9.4)
	for name, s := range map[string]msdf.Shape{
		"a ring": {Path: ring, Matrix: outline.Identity(), Rule: outline.EvenOdd},
		"a bar":  {Path: polygons(box(4, 15.7, 28, 16.3)), Matrix: turned(3)},
		"a gap":  {Path: polygons(box(4, 8, 28, 15.7), box(4, 16.3, 28, 24)), Matrix: turned(3)},
	} {
		// One channel loses over a quarter of their 230 or more pixels. Three lose a few where colours change.
		if r := msdftest.Compare(t, generate(t, s), reach, s); r.Different > 16 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

// scribble draws a shape from bytes. Coarse points make lines coincide often.
func scribble(data []byte) msdf.Shape {
	s := plain(new(outline.Path))
	if len(data) == 0 {
		return s
	}
	s.Rule = outline.FillRule(data[0] & 1)
	grid := byte(0xff) << (data[0] >> 1 & 7 % 6)
	for data = data[1:]; len(data) >= 7; data = data[7:] {
		at := func(i int) outline.Point { return pt(float64(data[i]&grid)/7-2, float64(data[i+1]&grid)/7-2) }
		switch data[0] % 8 {
		case 0:
			s.Path.MoveTo(at(1))
		case 1:
			s.Path.QuadTo(at(1), at(3))
		case 2:
			s.Path.CubicTo(at(1), at(3), at(5))
		default:
			s.Path.LineTo(at(1))
		}
	}
	return s
}

// checkCentres checks what holds for any outline, however fine: the centre of a
// texel that is wholly inside or outside is on that side in every channel's median.
func checkCentres(t *testing.T, s msdf.Shape, field *image.NRGBA) {
	t.Helper()
	cover, err := new(outline.Filler).Coverage(s.Path, s.Matrix, s.Rule, field.Rect)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cover.Pix {
		sharp, round := msdf.Sample(field, reach, float64(i%side)+0.5, float64(i/side)+0.5)
		if (c == 0 || c == 255) && math.Abs(round) > 0.1 && round > 0 != (c == 255) || sharp > 0 != (round > 0) {
			t.Fatalf("texel %d, %d is covered %d and has the distances %v and %v", i%side, i/side, c, sharp, round)
		}
	}
}

func TestRandomOutlinesAgreeWithTheirFill(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	var reused msdf.Generator
	var total msdftest.Result
	for i := range 600 {
		data := make([]byte, 1+7*(3+i%8))
		_, _ = random.Read(data)
		s := scribble(data)
		field := generate(t, s)
		checkCentres(t, s, field)
		total.Add(msdftest.Compare(t, field, reach, s))

		again := image.NewNRGBA(field.Rect)
		_, _ = random.Read(again.Pix)
		if err := reused.Generate(again, reach, s); err != nil || !bytes.Equal(again.Pix, field.Pix) {
			t.Fatalf("outline %d depends on what came before it: %v", i, err)
		}
	}
	t.Logf("%+v", total)
	if (total.Wrong+total.Narrow)*100000 > total.Filled {
		t.Errorf("more than one pixel in 100,000 is wrong: %+v", total)
	}
}

func TestRefusals(t *testing.T) {
	var g msdf.Generator
	field := image.NewNRGBA(image.Rect(0, 0, side, side))
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e9} {
		if g.Generate(field, reach, plain(polygons(box(0, 0, x, 5)))) == nil {
			t.Errorf("the coordinate %v is accepted", x)
		}
	}
	if g.Generate(field, 1) == nil || g.Generate(image.NewNRGBA(image.Rect(0, 0, msdf.MaxSide+1, 1)), reach) == nil {
		t.Error("a range or a size past the limit is accepted")
	}
	random := rand.New(rand.NewPCG(1, 2))
	tangle := new(outline.Path)
	for range 20000 {
		tangle.LineTo(pt(side*random.Float64(), side*random.Float64()))
	}
	if err := g.Generate(field, reach, plain(tangle)); !errors.Is(err, msdf.ErrTooComplex) {
		t.Errorf("a tangle of 20,000 lines gives %v", err)
	}
}

func FuzzGenerate(f *testing.F) {
	f.Add([]byte("\x00\x03abcdef\x02\xf0\x10zz\x10\xf0\x01\x80\x80\xff\xff.."))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := scribble(data[:min(len(data), 300)])
		checkCentres(t, s, generate(t, s))
	})
}
