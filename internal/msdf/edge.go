package msdf

import "math"

// An edge is a line of the boundary. The inside is on its left.
type edge struct {
	piece
	direction point
	length    float64
	// previous and next are the neighbours in the contour. The colour changes at corners.
	previous, next   int32
	cornerA, cornerB bool
	colour           colour
	// settled is set once the colour serves to keep the edge apart from another.
	settled bool
}

func newEdge(p piece) edge {
	d := p.b.Sub(p.a)
	length := d.Len()
	return edge{piece: p, direction: d.Mul(1 / length), length: length}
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
	beyond, corner := e.previous, e.cornerA
	switch {
	case along > e.length:
		d, beyond, corner = p.Sub(e.b), e.next, e.cornerB
	case along >= 0:
		return reading{across * across, across, -1}
	}
	square := d.Dot(d)
	if corner {
		return reading{square, across, -1}
	}
	return reading{square, math.Copysign(math.Sqrt(square), across+g.edges[beyond].direction.Cross(d)), beyond}
}
