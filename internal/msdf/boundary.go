package msdf

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A cut is a place where another line meets a line.
type cut struct {
	line  int32
	along float64 // orders the cuts of a line
	at    point
}

// A piece is a line or a part of one.
type piece struct {
	a, b point
	// smoothA and smoothB are set at ends where the outline went on without a corner.
	smoothA, smoothB bool
}

// A run is consecutive pieces that nothing touches but at its ends, so that it
// is boundary as a whole or not at all.
type run struct {
	start      point
	first, end int
	used       bool
}

// findCuts finds where lines cross, and where a line's end touches another line.
func (g *Generator) findCuts() {
	for band := range g.height + 2 {
		list := g.linesIn(band)
		for _, i := range list {
			l := &g.lines[i]
			if int(l.band) != band {
				continue
			}
			// A pair is tried once, in the first band that holds both.
			for _, j := range list {
				m := &g.lines[j]
				if m.box.Min.X <= l.box.Max.X && l.box.Min.X <= m.box.Max.X && m.box.Min.Y <= l.box.Max.Y && l.box.Min.Y <= m.box.Max.Y &&
					(int(m.band) != band || j < i) {
					g.meet(i, j)
				}
			}
			if g.work += len(list); g.spent() {
				return
			}
		}
	}
}

func (g *Generator) meet(i, j int32) {
	g.work += 16
	l, m := &g.lines[i], &g.lines[j]
	// Each vertex is the start of one line, which answers for it.
	if l.next != j {
		g.touch(i, j)
	}
	if m.next != i {
		g.touch(j, i)
	}
	u, v := l.b.Sub(l.a), m.b.Sub(m.a)
	s0, s1 := u.Cross(m.a.Sub(l.a)), u.Cross(m.b.Sub(l.a))
	t0, t1 := v.Cross(l.a.Sub(m.a)), v.Cross(l.b.Sub(m.a))
	if s0*s1 < 0 && t0*t1 < 0 && l.next != j && m.next != i {
		at := l.a.Lerp(l.b, t0/(t0-t1))
		g.cut(i, at)
		g.cut(j, at)
	}
}

// touch cuts line i where the start of line j lies on it.
func (g *Generator) touch(i, j int32) {
	l, p := &g.lines[i], g.lines[j].a
	if p.X < l.box.Min.X || p.X > l.box.Max.X || p.Y < l.box.Min.Y || p.Y > l.box.Max.Y {
		return
	}
	u := l.b.Sub(l.a)
	if near(p, l.a.Lerp(l.b, outline.Clamp(p.Sub(l.a).Dot(u)/u.Dot(u), 0, 1)), touching) {
		g.lines[j].broken = true
		g.cut(i, p)
	}
}

func (g *Generator) cut(i int32, at point) {
	switch l := &g.lines[i]; {
	case near(at, l.a, touching):
		l.broken = true
	case near(at, l.b, touching):
		g.lines[l.next].broken = true
	default:
		g.cuts = append(g.cuts, cut{i, at.Sub(l.a).Dot(l.b.Sub(l.a)), at})
	}
}

// keepBoundary makes the runs that have the fill on one side, turned so that it
// is their left: the side where the cross product is positive.
func (g *Generator) keepBoundary() {
	slices.SortFunc(g.cuts, func(a, b cut) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.along, b.along), cmp.Compare(a.at.X, b.at.X), cmp.Compare(a.at.Y, b.at.Y))
	})
	g.pieces, g.runs = g.pieces[:0], g.runs[:0]
	cuts, first := g.cuts, 0
	for i := 0; i < len(g.lines) && !g.spent(); i++ {
		l := &g.lines[i]
		p := piece{a: l.a, smoothA: l.smooth}
		for ; len(cuts) > 0 && int(cuts[0].line) == i; cuts = cuts[1:] {
			if p.b = cuts[0].at; !near(p.a, p.b, touching) {
				g.pieces = append(g.pieces, p)
				first, p = g.judge(first), piece{a: p.b}
			}
		}
		next := &g.lines[l.next]
		p.b, p.smoothB = l.b, next.smooth
		g.pieces = append(g.pieces, p)
		if next.broken || int(l.next) != i+1 {
			first = g.judge(first)
		}
	}
}

// judge keeps or drops the pieces from first on, and returns where the next run starts.
func (g *Generator) judge(first int) int {
	pieces := g.pieces[first:]
	var middle, along point
	for _, p := range pieces {
		if d := p.b.Sub(p.a); d.Dot(d) > along.Dot(along) {
			middle, along = p.a.Lerp(p.b, 0.5), d
		}
	}
	side := point{X: -along.Y, Y: along.X}.Unit().Mul(touching)
	left := g.filled(middle.Add(side))
	if left == g.filled(middle.Sub(side)) {
		for _, p := range pieces {
			g.heal(p, left)
		}
		g.pieces = g.pieces[:first]
		return first
	}
	if !left {
		slices.Reverse(pieces)
		for i, p := range pieces {
			pieces[i] = piece{p.b, p.a, p.smoothB, p.smoothA}
		}
	}
	g.runs = append(g.runs, run{start: pieces[0].a, first: first, end: len(g.pieces)})
	return len(g.pieces)
}

// heal gives the texels on a dropped piece the fill of its two sides. One whose
// centre fell in a hairline crack would otherwise become a hole a texel wide.
func (g *Generator) heal(p piece, filled bool) {
	e := newEdge(p)
	top, bottom := ordered(p.a.Y, p.b.Y)
	for y, end := centres(top-touching, bottom+touching, g.height); y < end; y++ {
		g.work += 8
		for x, end := e.columns(y, touching, g.width); x < end; x++ {
			g.inside[y*g.width+x] = filled
		}
	}
}

// linking is how far apart the end of one run and the start of the next may be,
// given that pieces in a sliver were dropped.
const linking = 6 * touching

// startingNear returns the runs whose start is within linking of p in x.
func (g *Generator) startingNear(p point) []run {
	runs := g.runs[sort.Search(len(g.runs), func(i int) bool { return g.runs[i].start.X >= p.X-linking }):]
	runs = runs[:sort.Search(len(runs), func(i int) bool { return runs[i].start.X > p.X+linking })]
	g.work += 2 * len(runs)
	return runs
}

// chain joins the runs into contours of edges and colours them. Where the
// boundary fails to close, only the choice of colours suffers.
func (g *Generator) chain() {
	slices.SortFunc(g.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.start.X, b.start.X), cmp.Compare(a.first, b.first)) })
	g.edges = g.edges[:0]
	var next colour
	for i := range g.runs {
		first := len(g.edges)
		for r := &g.runs[i]; r != nil && !r.used && !g.spent(); r = g.successor(&g.edges[len(g.edges)-1], &g.runs[i]) {
			g.use(r)
		}
		if len(g.edges) > first {
			next = colourContour(g.edges[first:], first, next)
		}
	}
}

// use adds the edges of r, and retires the runs that lie on top of it.
func (g *Generator) use(r *run) {
	r.used = true
	for _, p := range g.pieces[r.first:r.end] {
		g.edges = append(g.edges, newEdge(p))
	}
	if r.end-r.first > 1 {
		return // Where lines coincide, every vertex ends a run.
	}
	others := g.startingNear(r.start)
	for i := range others {
		if o := &others[i]; o.end-o.first == 1 && near(o.start, r.start, 2*touching) && near(g.pieces[o.first].b, g.pieces[r.first].b, 2*touching) {
			o.used = true
		}
	}
}

// successor returns the run that goes on from e, which may be the contour's
// first. Of several it takes the sharpest left turn, which keeps shapes that
// touch at a point apart.
func (g *Generator) successor(e *edge, first *run) (best *run) {
	bestScore := math.Inf(-1)
	runs := g.startingNear(e.b)
	for i := range runs {
		r := &runs[i]
		if r.used && r != first || !near(r.start, e.b, linking) {
			continue
		}
		direction := g.pieces[r.first].b.Sub(r.start).Unit()
		score := math.Copysign(1-e.direction.Dot(direction), e.direction.Cross(direction)) - float64(r.start.Sub(e.b).Len()*(4/touching))
		if score > bestScore {
			best, bestScore = r, score
		}
	}
	return best
}
