package outline

import (
	"cmp"
	"errors"
	"image"
	"math"
	"math/bits"
	"slices"
)

// MaxLines is the most straight lines that one path may become when it is
// filled or stroked.
const MaxLines = 1 << 20

// ErrTooComplex reports a path that passes [MaxLines].
var ErrTooComplex = errors.New("the path needs more than a million lines")

// Tolerance is how far, in pixels, a [Filler] lets lines stray from a curve.
const Tolerance = 0.04

const (
	scanBits = 4 // each row of pixels is sampled on 16 scanlines
	scans    = 1 << scanBits
	xBits    = 8       // along a scanline, coverage is exact to 1/256 of a pixel
	xFixed   = 32      // fraction bits of edge.x
	farthest = 1 << 27 // pixels from the clip, so that sums of edge.x fit
)

// A Span is the pixels from X0 up to X1 of one row, which are equally covered.
type Span struct {
	X0, X1 int32
	// Cover runs from 1 to 255, which is all of the pixel.
	Cover uint8
}

// An edge is a line as the scanlines that cross it see it.
type edge struct {
	x, dx   int64
	end     int32 // the first scanline below it
	winding int32
}

// A Filler turns paths into coverage. It sorts the edges that cross each
// scanline and applies the fill rule there, so overlaps are exact, and it
// visits only the pixels that edges touch. The zero value is ready, and keeps
// its memory from path to path.
type Filler struct {
	// Work counts edges made and crossed, for callers that bound their time.
	Work int64

	width, height float64 // of the clip, in pixels and in scanlines
	top, bottom   int32   // the scanlines that edges cross

	edges   []edge
	next    []int32 // for each edge, 1 + the next that starts on its scanline
	first   []int32 // for each scanline, 1 + the first edge that starts on it
	active  []edge
	deltas  []int32  // for each pixel, its coverage less its left neighbour's
	touched []uint64 // a bit for each pixel whose delta, or whose right neighbour's, is set
	line    []Point
	spans   []Span
}

// Fill calls row, from top to bottom, for each row of clip that the edges of p
// mapped by m cross. The spans are in order, may be none, and are valid during
// the call. Fill stops when row returns false.
func (f *Filler) Fill(p *Path, m Matrix, rule FillRule, clip image.Rectangle, row func(y int, spans []Span) bool) error {
	if clip.Empty() {
		return nil
	}
	f.reset(clip.Dx(), clip.Dy())
	defer func() { clear(f.first[min(f.top, f.bottom):f.bottom]) }()
	if err := f.addPath(p, Translate(float64(-clip.Min.X), float64(-clip.Min.Y)).Mul(m)); err != nil {
		return err
	}
	mask := int32(-1)
	if rule == EvenOdd {
		mask = 1
	}
	for scan := f.top &^ (scans - 1); scan < f.bottom; scan += scans {
		f.scanRow(scan, mask, int64(clip.Dx())<<xBits)
		if !row(clip.Min.Y+int(scan>>scanBits), f.collect(int32(clip.Min.X), int32(clip.Dx()))) {
			break
		}
	}
	return nil
}

// Coverage returns how much of each pixel of clip is covered by p mapped by m.
func (f *Filler) Coverage(p *Path, m Matrix, rule FillRule, clip image.Rectangle) (*image.Alpha, error) {
	a := image.NewAlpha(clip)
	return a, f.Fill(p, m, rule, clip, func(y int, spans []Span) bool {
		for _, s := range spans {
			at := a.PixOffset(int(s.X0), y)
			for i := range int(s.X1 - s.X0) {
				a.Pix[at+i] = s.Cover
			}
		}
		return true
	})
}

// reset relies on first, deltas and touched being all zero between paths.
func (f *Filler) reset(width, height int) {
	f.width, f.height = float64(width), float64(height*scans)
	f.top, f.bottom = math.MaxInt32, 0
	f.edges, f.next, f.active = f.edges[:0], f.next[:0], f.active[:0]
	f.first = zeros(f.first, height*scans)
	f.deltas = zeros(f.deltas, width+2)
	f.touched = zeros(f.touched, width/64+1)
}

func zeros[T int32 | uint64](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

func (f *Filler) addPath(p *Path, m Matrix) error {
	var start, pen Point
	for s := range p.Segments() {
		hull := NoRect()
		for i := range s.Degree() + 1 {
			s.P[i] = m.Apply(s.P[i])
			hull = hull.Extend(s.P[i])
		}
		switch {
		case s.Verb == Move:
			f.addLine(pen, start)
			start = s.P[0]
		case s.Degree() == 1 || hull.Max.X < 0 || hull.Min.X > f.width || hull.Max.Y < 0 || hull.Min.Y*scans > f.height:
			// Outside the clip, a curve winds as its chord does.
			f.addLine(pen, s.End())
		default:
			f.line = s.Flatten(f.line[:0], Tolerance)
			for _, to := range f.line {
				f.addLine(pen, to)
				pen = to
			}
		}
		pen = s.End()
		if len(f.edges) > MaxLines {
			return ErrTooComplex
		}
	}
	f.addLine(pen, start)
	return nil
}

// Clamp limits x to [lo, hi], and takes NaN to lo.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x >= lo {
		return x
	}
	return lo
}

func (f *Filler) addLine(a, b Point) {
	f.Work++
	winding := int32(1)
	if a.Y > b.Y {
		a, b, winding = b, a, -1
	}
	// Scanline i samples y = (i + ½) / scans.
	ya, yb := float64(a.Y*scans)-0.5, float64(b.Y*scans)-0.5
	top, end := math.Ceil(Clamp(ya, 0, f.height)), math.Ceil(Clamp(yb, 0, f.height))
	if top >= end || a.X >= f.width && b.X >= f.width {
		return
	}
	slope := (b.X - a.X) / (yb - ya)
	x0 := Clamp(a.X+float64(slope*(top-ya)), -farthest, farthest)
	e := edge{x: int64(x0 * (1 << xFixed)), end: int32(end), winding: winding}
	if n := end - 1 - top; n > 0 {
		x1 := Clamp(a.X+float64(slope*(end-1-ya)), -farthest, farthest)
		e.dx = int64((x1 - x0) / n * (1 << xFixed))
	}
	e.x += 1 << (xFixed - xBits - 1) // so that shifting rounds
	scan := int32(top)
	f.edges, f.next = append(f.edges, e), append(f.next, f.first[scan])
	f.first[scan] = int32(len(f.edges))
	f.top, f.bottom = min(f.top, scan), max(f.bottom, e.end)
}

// scanRow adds the scanlines of one row of pixels to the deltas, taking at once
// each run of them in which no edge starts, ends or crosses another.
func (f *Filler) scanRow(top, mask int32, right int64) {
	for scan, bottom := top, top+scans; scan < bottom; {
		for e := f.first[scan]; e != 0; e = f.next[e-1] {
			f.active = append(f.active, f.edges[e-1])
		}
		f.sort()
		end := scan + 1
		for end < bottom && f.first[end] == 0 {
			end++
		}
		if end > scan+1 {
			end = f.orderedUntil(scan, end)
		}
		f.scan(scan, end, mask, right)
		scan = end
	}
}

// orderedUntil returns a scanline after scan, at most end, before which all the
// active edges go on and keep their order.
func (f *Filler) orderedUntil(scan, end int32) int32 {
	active := f.active
	for i := range active {
		end = min(end, active[i].end)
	}
	steps := int64(end - scan - 1)
	for i := 1; i < len(active) && steps > 0; i++ {
		a, b := &active[i-1], &active[i]
		if gap, closing := b.x-a.x, a.dx-b.dx; closing*steps > gap {
			steps = gap / closing
		}
	}
	return scan + 1 + int32(steps)
}

// sort orders the active edges by x. They are nearly in order already, so it
// inserts, and gives that up where it would take quadratic time.
func (f *Filler) sort() {
	active := f.active
	moves := 8*len(active) + 256
	for i := 1; i < len(active); i++ {
		if active[i-1].x <= active[i].x {
			continue
		}
		e, j := active[i], i
		for ; j > 0 && active[j-1].x > e.x; j-- {
			active[j] = active[j-1]
		}
		active[j] = e
		f.Work += int64(i-j) / 4
		if moves -= i - j; moves < 0 {
			// The order of equal edges does not change the coverage.
			slices.SortFunc(active, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
			f.Work += int64(2 * len(active) * bits.Len(uint(len(active))))
			return
		}
	}
}

// scan adds the scanlines from top up to end, and moves the edges on past them.
func (f *Filler) scan(top, end, mask int32, right int64) {
	active, deltas, touched := f.active, f.deltas, f.touched
	count := int64(end - top)
	f.Work += int64(len(active)+1) * (2 + count/4)
	at := func(x int64) int32 { return int32(min(max(x>>(xFixed-xBits), 0), right)) }
	var winding int32
	sign, kept := int32(1), 0
	for _, e := range active {
		was := winding&mask != 0
		winding += e.winding
		if was != (winding&mask != 0) {
			// An edge that stays within one pixel counts as its middle does.
			first, last := at(e.x), at(e.x+e.dx*(count-1))
			if cell := first >> xBits; cell == last>>xBits && (first == last || min(first, last) > 0 && int64(max(first, last)) < right) {
				part := (first + last) & (2<<xBits - 1) * int32(count) >> 1 * sign
				deltas[cell] += sign*int32(count)<<xBits - part
				deltas[cell+1] += part
				touched[cell>>6] |= 1 << (cell & 63)
			} else {
				for i := range count {
					x := at(e.x + e.dx*i)
					cell, part := x>>xBits, x&(1<<xBits-1)*sign
					deltas[cell] += sign<<xBits - part
					deltas[cell+1] += part
					touched[cell>>6] |= 1 << (cell & 63)
				}
			}
			sign = -sign
		}
		if e.end > end {
			e.x += e.dx * count
			active[kept] = e
			kept++
		}
	}
	f.active = active[:kept]
}

// collect turns the deltas into spans, and clears them.
func (f *Filler) collect(left, width int32) []Span {
	spans := f.spans[:0]
	var from, sum int32
	emit := func(to int32) {
		const shift = xBits + scanBits
		if cover := uint8(min(max((sum*255+1<<(shift-1))>>shift, 0), 255)); cover != 0 && from < to {
			spans = append(spans, Span{left + from, left + to, cover})
		}
		from = to
	}
	var carry uint64
	for i, word := range f.touched {
		f.touched[i] = 0
		word, carry = word|word<<1|carry, word>>63
		for ; word != 0; word &= word - 1 {
			x := int32(i*64 + bits.TrailingZeros64(word))
			if d := f.deltas[x]; d != 0 {
				emit(min(x, width))
				sum += d
				f.deltas[x] = 0
			}
		}
	}
	emit(width)
	f.spans = spans
	return spans
}
