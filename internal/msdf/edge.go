package msdf

import "math"

// A colour is the channels that an edge writes. Any two share at least one.
type colour uint8

const (
	cyan    colour = iota // all but red
	magenta               // all but green
	yellow                // all but blue
	white
	colours = 4
)

// kinkCos is the cosine of the turn, 60°, past which even a curve has a corner.
const kinkCos = 0.5

// An edge is a line of the boundary. The inside is on its left.
type edge struct {
	piece
	direction point
	length    float64
	// previous and next are the neighbours in the contour, or -1 at a corner.
	previous, next int32
	colour         colour
}

func newEdge(p piece) edge {
	d := p.b.Sub(p.a)
	length := d.Len()
	return edge{piece: p, direction: d.Mul(1 / length), length: length}
}

// colourContour finds the corners of a contour whose first edge has the index
// base, and changes colour at each. It starts with the colour c, and returns the
// one for the next contour to start with.
func colourContour(edges []edge, base int, c colour) colour {
	n := len(edges)
	corners, start := 0, 0
	for i := range edges {
		before := (i + n - 1) % n
		p, q := &edges[before], &edges[i]
		p.next, q.previous = int32(base+i), int32(base+before)
		least := cornerCos
		if p.smoothB && q.smoothA {
			least = kinkCos
		}
		if p.direction.Dot(q.direction) < least || !near(p.b, q.a, linking) {
			p.next, q.previous = -1, -1
			corners, start = corners+1, i
		}
	}
	first, seen := c, 0
	for k := range n {
		e := &edges[(start+k)%n]
		switch {
		case corners == 0:
			e.colour = white
		case corners == 1:
			// A teardrop needs two colours at its one corner, and white between them.
			e.colour = [3]colour{c, white, (c + 1) % 3}[(6*k+3)/(2*n)]
		default:
			if e.previous < 0 {
				if seen++; seen > 1 {
					c = (c + 1) % 3
				}
				if seen == corners && c == first {
					c = (c + 1) % 3
				}
			}
			e.colour = c
		}
	}
	return (c + 1) % 3
}

// columns returns the texels of row y that may be within reach of the edge.
func (e *edge) columns(y int, reach float64, width int) (first, end int) {
	lo, hi := ordered(e.a.X, e.b.X)
	lo, hi = lo-reach, hi+reach
	if dy := e.direction.Y; math.Abs(dy) > 1e-6 {
		x := e.a.X + (float64(y)+0.5-e.a.Y)*e.direction.X/dy
		slack := reach / math.Abs(dy)
		lo, hi = max(lo, x-slack), min(hi, x+slack)
	}
	return centres(lo, hi, width)
}

// A reading is how far a point is from an edge.
type reading struct {
	square float64 // of the true distance
	// pseudo is the signed distance, with the edge carried straight on past corners.
	pseudo float64
	// beyond is the neighbour in whose direction the point lies, or -1.
	beyond int32
}

// closer orders readings. The two edges of a corner are equally far from what
// lies beyond it, and the one that faces it more squarely has the right sign.
func (r reading) closer(s reading) bool {
	if math.Abs(r.square-s.square) > 1e-9 {
		return r.square < s.square
	}
	return math.Abs(r.pseudo) > math.Abs(s.pseudo)
}

func (g *Generator) read(index int32, p point) reading {
	e := &g.edges[index]
	d := p.Sub(e.a)
	along, across := e.direction.Dot(d), e.direction.Cross(d)
	beyond := e.previous
	switch {
	case along > e.length:
		d, beyond = p.Sub(e.b), e.next
	case along >= 0:
		return reading{across * across, across, -1}
	}
	square := d.Dot(d)
	if beyond < 0 {
		return reading{square, across, -1}
	}
	return reading{square, math.Copysign(math.Sqrt(square), across+g.edges[beyond].direction.Cross(d)), beyond}
}
