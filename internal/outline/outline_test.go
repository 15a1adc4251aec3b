package outline

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

func randomPath(r *rand.Rand, side float64, segments int) *Path {
	at := func() Point { return Point{(r.Float64()*1.4 - 0.2) * side, (r.Float64()*1.4 - 0.2) * side} }
	p := new(Path)
	p.MoveTo(at())
	for range segments {
		switch r.IntN(7) {
		case 0:
			p.MoveTo(at())
		case 1:
			p.Close()
		case 2:
			p.QuadTo(at(), at())
		case 3:
			p.CubicTo(at(), at(), at())
		case 4:
			p.LineTo(Point{p.Pen().X, at().Y})
		default:
			p.LineTo(at())
		}
	}
	return p
}

// lines returns p as many short lines, evaluated apart from Flatten.
func lines(p *Path, closeAll bool) (all [][2]Point) {
	var start, pen Point
	for s := range p.Segments() {
		if s.Verb == Move {
			if closeAll {
				all = append(all, [2]Point{pen, start})
			}
			start = s.P[0]
		}
		steps := [4]int{0, 1, 128, 128}[s.Degree()]
		for i := range steps {
			all = append(all, [2]Point{s.At(float64(i) / float64(steps)), s.At(float64(i+1) / float64(steps))})
		}
		pen = s.End()
	}
	if closeAll {
		all = append(all, [2]Point{pen, start})
	}
	return all
}

func cover(t *testing.T, p *Path, rule FillRule, clip image.Rectangle) *image.Alpha {
	t.Helper()
	a, err := new(Filler).Coverage(p, Identity(), rule, clip)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func area(a *image.Alpha) (sum float64) {
	for _, c := range a.Pix {
		sum += float64(c) / 255
	}
	return sum
}

func stroked(t *testing.T, p *Path, style Stroke) *Path {
	t.Helper()
	out := new(Path)
	if err := new(Stroker).Stroke(out, p, style, 0.005); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestFillAgreesWithCountingWindings(t *testing.T) {
	const side, samples = 12, 24
	r := rand.New(rand.NewPCG(1, 1))
	var f Filler // shared, to show that nothing is left over between paths
	for round := range 120 {
		p, rule := randomPath(r, side, 8), FillRule(round%2)
		got, err := f.Coverage(p, Translate(3, 5), rule, image.Rect(3, 5, 3+side, 5+side))
		if err != nil {
			t.Fatal(err)
		}
		edges := lines(p, true)
		var inside [side * side]int
		for sy := range side * samples {
			y := (float64(sy) + 0.5) / samples
			var winding [side * samples]int
			for _, e := range edges {
				if a, b := e[0], e[1]; (a.Y < y) != (b.Y < y) {
					x := a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y)
					for sx := max(int(math.Ceil(x*samples-0.5)), 0); sx < len(winding); sx++ {
						winding[sx] += int(math.Copysign(1, b.Y-a.Y))
					}
				}
			}
			for sx, w := range winding {
				if rule.Inside(w) {
					inside[sy/samples*side+sx/samples]++
				}
			}
		}
		for i, n := range inside {
			if want := 255 * n / (samples * samples); max(want-int(got.Pix[i]), int(got.Pix[i])-want) > 24 {
				t.Fatalf("round %d, pixel %d: coverage %d, want %d", round, i, got.Pix[i], want)
			}
		}
	}
}

func TestOverlapsAreNotCountedTwiceNorCancelled(t *testing.T) {
	left, right := Rect{Point{0, 0}, Point{0.5, 1}}, Rect{Point{1, 0}, Point{0.5, 1}}
	for _, c := range []struct {
		name string
		a, b Rect
		rule FillRule
		want uint8
	}{
		{"the same half twice", left, left, NonZero, 128},
		{"the same half twice, even-odd", left, left, EvenOdd, 0},
		{"two halves that wind oppositely", left, right, NonZero, 255},
	} {
		var p Path
		p.Rect(c.a)
		p.Rect(c.b)
		if got := cover(t, &p, c.rule, image.Rect(0, 0, 1, 1)).Pix[0]; got != c.want {
			t.Errorf("%s: coverage %d, want %d", c.name, got, c.want)
		}
	}
}

func TestEdgesInTheLastColumnsAreKept(t *testing.T) {
	for _, width := range []int{1, 63, 64, 65, 128} {
		var p Path
		p.Rect(Rect{Point{-5, 0}, Point{float64(width) - 0.5, 2}})
		if got, want := area(cover(t, &p, NonZero, image.Rect(0, 0, width, 2))), float64(2*width-1); math.Abs(got-want) > 0.01 {
			t.Errorf("width %d: area %g, want %g", width, got, want)
		}
	}
}

func TestRoundStrokeIsAllPointsWithinItsRadius(t *testing.T) {
	const side = 40
	r := rand.New(rand.NewPCG(2, 2))
	for round := range 100 {
		p, radius := randomPath(r, side, 3), 1+r.Float64()*12
		got := cover(t, stroked(t, p, Stroke{Width: 2 * radius, Cap: RoundCap, Join: RoundJoin}), NonZero, image.Rect(0, 0, side, side))
		spine := lines(p, false)
		for i, c := range got.Pix {
			at, nearest := Point{float64(i%side) + 0.5, float64(i/side) + 0.5}, math.Inf(1)
			for _, e := range spine {
				d := e[1].Sub(e[0])
				nearest = min(nearest, e[0].Lerp(e[1], Clamp(at.Sub(e[0]).Dot(d)/d.Dot(d), 0, 1)).Sub(at).Len())
			}
			if nearest < radius-0.75 && c != 255 || nearest > radius+0.75 && c != 0 {
				t.Fatalf("round %d: %v is %g from the path, the radius is %g, and its coverage is %d", round, at, nearest, radius, c)
			}
		}
	}
}

func TestStrokeAreas(t *testing.T) {
	var line, corner, square, circle, dot Path
	line.MoveTo(Point{10, 10})
	line.LineTo(Point{50, 10})
	corner.Append(&line, Identity())
	corner.LineTo(Point{50, 50})
	square.Rect(Rect{Point{10, 10}, Point{50, 50}})
	circle.MoveTo(Point{30, 32})
	circle.ArcTo(Point{2, 2}, 0, false, true, Point{34, 32})
	circle.ArcTo(Point{2, 2}, 0, false, true, Point{30, 32})
	circle.Close()
	dot.MoveTo(Point{20, 20})
	dot.Close()
	for _, c := range []struct {
		name  string
		path  *Path
		style Stroke
		want  float64
	}{
		{"butt", &line, Stroke{}, 320},
		{"square", &line, Stroke{Cap: SquareCap}, 384},
		{"round", &line, Stroke{Cap: RoundCap}, 320 + 16*math.Pi},
		{"miter", &corner, Stroke{MiterLimit: 1.42}, 640},
		{"miter past its limit", &corner, Stroke{MiterLimit: 1.41}, 632},
		{"round join", &corner, Stroke{Join: RoundJoin}, 624 + 4*math.Pi},
		{"closed", &square, Stroke{MiterLimit: 4}, 1280},
		{"wider than its circle", &circle, Stroke{}, 36 * math.Pi},
		{"dot", &dot, Stroke{Cap: SquareCap}, 64},
		{"dot without caps", &dot, Stroke{}, 0},
		{"dashes", &line, Stroke{Dashes: []float64{12, 3}}, 34 * 8},
		{"odd dashes, offset", &line, Stroke{Dashes: []float64{15}, DashOffset: -5}, 20 * 8},
		{"dots", &line, Stroke{Dashes: []float64{0, 15}, Cap: SquareCap}, 3 * 64},
		{"a dash round the start", &square, Stroke{MiterLimit: 4, Dashes: []float64{20, 140}, DashOffset: 10}, 160},
		{"one dash all round", &square, Stroke{MiterLimit: 4, Dashes: []float64{999, 1}}, 1280},
		{"negative dashes", &line, Stroke{Dashes: []float64{5, -1}}, 320},
	} {
		c.style.Width = 8
		if got := area(cover(t, stroked(t, c.path, c.style), NonZero, image.Rect(0, 0, 64, 64))); math.Abs(got-c.want) > 0.4 {
			t.Errorf("%s: area %.2f, want %.2f", c.name, got, c.want)
		}
	}
}

func TestArcsFollowTheirEllipse(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		radii, degrees := Point{1 + 20*r.Float64(), 1 + 20*r.Float64()}, 720*r.Float64()-360
		from, turn := 7*r.Float64(), (2*r.Float64()-1)*6.2
		m := Translate(5, -7).Mul(Rotate(degrees)).Mul(Scale(radii.X, radii.Y))
		on := func(angle float64) Point { return m.Apply(Point{math.Cos(angle), math.Sin(angle)}) }
		var p Path
		p.MoveTo(on(from))
		p.ArcTo(radii, degrees, math.Abs(turn) > math.Pi, turn > 0, on(from+turn))
		back, _ := m.Invert()
		turned := 0.0
		for line := range p.Flatten(0.01) {
			for i := range line[1:] {
				a, b := back.Apply(line[i]), back.Apply(line[i+1])
				if turned += math.Atan2(a.Cross(b), a.Dot(b)); math.Abs(b.Len()-1) > 5e-4 {
					t.Fatalf("an arc of %g strays to radius %g", turn, b.Len())
				}
			}
		}
		if math.Abs(turned-turn) > 1e-6 {
			t.Fatalf("the arc turns by %g, want %g", turned, turn)
		}
	}
}

func TestBoundsAreTight(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		p, want := randomPath(r, 10, 4), NoRect()
		for _, e := range lines(p, false) {
			want = want.Extend(e[0]).Extend(e[1])
		}
		if got := p.Bounds(); got != want && !(got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len() < 0.01) {
			t.Fatalf("bounds %v, want %v", got, want)
		}
	}
}

func TestEndlessDashesAreRefused(t *testing.T) {
	var p Path
	p.LineTo(Point{1e9, 0})
	for _, dashes := range [][]float64{{1e-9}, {0, 1e-30}, {1}} {
		if err := new(Stroker).Stroke(new(Path), &p, Stroke{Width: 1, Dashes: dashes}, 0.1); !errors.Is(err, ErrTooComplex) {
			t.Errorf("dashes %v: %v", dashes, err)
		}
	}
}

func TestWildCoordinatesStayInsideTheClip(t *testing.T) {
	wild := []float64{0, 1e-300, 3, 1e9, -1e9, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	r := rand.New(rand.NewPCG(5, 5))
	var f Filler
	for range 1000 {
		p := randomPath(r, 16, 3)
		p.Points[r.IntN(len(p.Points))] = Point{wild[r.IntN(len(wild))], wild[r.IntN(len(wild))]}
		if r.IntN(8) == 0 {
			out, style := new(Path), Stroke{Width: wild[r.IntN(len(wild))], Cap: RoundCap, Join: RoundJoin}
			if new(Stroker).Stroke(out, p, style, 0.1) == nil {
				p = out
			}
		}
		err := f.Fill(p, Identity(), NonZero, image.Rect(0, 0, 16, 16), func(y int, spans []Span) bool {
			for _, s := range spans {
				if y < 0 || y >= 16 || s.X0 < 0 || s.X0 >= s.X1 || s.X1 > 16 {
					t.Fatalf("row %d has the span %v", y, s)
				}
			}
			return true
		})
		if err != nil && !errors.Is(err, ErrTooComplex) {
			t.Fatal(err)
		}
	}
}
