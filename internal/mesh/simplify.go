package mesh

import (
	"context"
	"math"
)

// A Simplifier removes points, each by sliding it along an edge onto a neighbour.
// It makes no vertex, so all levels share the surface's. A point is a position,
// with one vertex for each side of the seams through it.
//
// The order is nearly that of a priority queue, without one: a sweep picks a
// limit that the cheapest points are under, and visits those in the order of
// memory. A point's stored cost may be stale, so it is worked out again on the
// visit. Quadrics choose the edge, and then the move is measured: how far the
// point and its attributes are from the triangles that replace it. A large surface
// is swept in blocks at once (sweep.go).
type Simplifier struct {
	surface *Surface
	twins   twins
	unit    float32 // The surface's units in one of ours, in which it is about 1 across.

	sites     []site     // For each vertex.
	triangles []triangle // In the surface's order.
	points    []point
	corners   [][]uint32 // For each block: its points' lists.
	valences  []uint32   // For each point: the triangles that it has left.
	costs     []float32  // For each point: a squared distance, or stuck.
	marks     []uint32   // For each point: the last mark that a mover left there.
	movable   []uint32   // The points that are left and not locked.

	left int // Triangles.

	blocks   []*mover
	whole    *mover // May move any point.
	parallel func(n int, do func(i int))
}

type site struct {
	at    vec
	point uint32
}

// A triangle's corner is numbered 4 × the triangle + 0, 1 or 2.
type triangle struct {
	vertices [3]uint32 // Leaders of twins.
	// drift is the sum of the squared errors of the moves that shaped it, as the
	// bits of a float32, or gone.
	drift uint32
}

const gone = 1 << 31

type point struct {
	quadric
	vertex uint32 // One of its vertices.
	// Its corners are so many from start, in its block's. Those of gone triangles are dropped as they are read.
	start  int
	count  uint32
	room   uint8 // At least so many fit there.
	open   bool  // A border or a seam passes through it.
	locked bool
}

// The costs of a point that cannot move until a neighbour has, and of one that is gone.
const (
	stuck   = math.MaxFloat32 / 2
	removed = math.MaxFloat32
)

// The weights were tuned for the least measured distance and stored error over the
// levels of the corpus's models.
const (
	// sweepShare is the inverse of the share of the points that one sweep visits.
	sweepShare = 4
	// borderWeight is how much more a border's or a seam's line counts than a face's plane.
	borderWeight = 2
	// measuredWeight and driftWeight scale a move's measured error and the earlier
	// ones around it, to compare with a quadric's mean. All are squared.
	measuredWeight = 0.25
	driftWeight    = 0.125
	// lengthWeight makes short edges go first where the surface is flat.
	lengthWeight = 1e-7
	// errorMargin covers the places that are not measured, between the removed points.
	errorMargin = 1.3
)

// NewSimplifier prepares to simplify a surface, which must not change afterwards.
// Triangles with two corners at one position are dropped. A Simplifier is for one
// goroutine, and is of no use once a method has returned an error. It uses parallel to
// call do for each i below n, in any order or at once, which changes no result.
func NewSimplifier(ctx context.Context, surface *Surface, parallel func(n int, do func(i int))) (*Simplifier, error) {
	s := &Simplifier{surface: surface, parallel: parallel}
	for _, step := range []func(context.Context) error{s.place, s.connect, s.list, s.outline} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// place finds the points and scales them.
func (s *Simplifier) place(ctx context.Context) error {
	positions := Attribute{s.surface.Positions, 3}
	first, err := Weld(ctx, len(positions.Values)/3, positions)
	if err != nil {
		return err
	}
	if s.twins, err = findTwins(ctx, s.surface, first); err != nil {
		return err
	}
	// Scaling by a power of two loses nothing. Products of four lengths then stay in range.
	box := positions.Box()
	extent := min(max(box.Extent(), 0x1p-100), 0x1p100)
	_, exponent := math.Frexp(float64(extent))
	s.unit = float32(math.Ldexp(1, exponent))
	s.sites = make([]site, len(first))
	var count uint32
	low, scale := vec{box.Min[0], box.Min[1], box.Min[2]}, 1/s.unit
	for v, at := range vecs(positions.Values) {
		if w := first[v]; int(w) != v {
			s.sites[v] = s.sites[w]
		} else {
			s.sites[v] = site{at.sub(low).scale(scale), count}
			count++
		}
	}
	s.points, s.costs, s.marks = make([]point, count), make([]float32, count), make([]uint32, count)
	s.valences = make([]uint32, count)
	for v, site := range s.sites {
		if cancelled(ctx, v) {
			return ctx.Err()
		}
		p := &s.points[site.point]
		p.vertex = uint32(v)
		p.locked = p.locked || s.surface.Locked != nil && s.surface.Locked[v]
	}
	s.divide(newGauge(s.surface, s.sites, s.twins.flat, s.unit, extent/s.unit))
	return nil
}

// connect counts each point's triangles, sums their planes, and finds the open points.
func (s *Simplifier) connect(ctx context.Context) error {
	source, sites, points := triples(s.surface.Indices), s.sites, s.points
	s.triangles = make([]triangle, len(source))
	// The edges that leave a vertex cancel those that enter it, unless one is open.
	balance := make([]uint64, len(sites))
	hash := func(v uint32) uint64 {
		h := uint64(v+1) * golden
		return (h ^ h>>32) * golden
	}
	for i := range source {
		if cancelled(ctx, i) {
			return ctx.Err()
		}
		t := &s.triangles[i]
		va, vb, vc := source[i][0], source[i][1], source[i][2]
		if leader := s.twins.leader; leader != nil {
			va, vb, vc = leader[va], leader[vb], leader[vc]
		}
		a, b, c := &sites[va], &sites[vb], &sites[vc]
		if a.point == b.point || b.point == c.point || c.point == a.point {
			t.drift = gone
			continue
		}
		s.left++
		ha, hb, hc := hash(va), hash(vb), hash(vc)
		balance[va] += hb - hc
		balance[vb] += hc - ha
		balance[vc] += ha - hb
		t.vertices[0], t.vertices[1], t.vertices[2] = va, vb, vc
		normal := b.at.sub(a.at).cross(c.at.sub(a.at))
		weight := sqrt(sqrt(normal.dot(normal))) + 1e-12
		normal = normal.scale(1 / (weight * sqrt(weight)))
		square, mixed := plane(normal)
		for _, at := range [3]uint32{a.point, b.point, c.point} {
			points[at].add(square, mixed, weight)
			s.valences[at]++
		}
	}
	for v, sum := range balance {
		if sum != 0 {
			points[sites[v].point].open = true
		}
	}
	return nil
}

// list writes down each point's corners, and guesses its cost from its edges.
func (s *Simplifier) list(ctx context.Context) error {
	costs, sites, points := s.costs, s.sites, s.points
	s.movable = make([]uint32, 0, len(points))
	for _, block := range s.blocks {
		start := 0
		for i := block.first; i < block.end; i++ {
			p, valence := &points[i], s.valences[i]
			p.start, p.room, costs[i] = start, uint8(min(valence, maxValence)), stuck
			if start += int(valence); valence > 0 && !p.locked {
				s.movable = append(s.movable, i)
			}
		}
		s.corners = append(s.corners, make([]uint32, start, 2*start))
	}
	for i := range s.triangles {
		if cancelled(ctx, i) {
			return ctx.Err()
		}
		t := &s.triangles[i]
		for k := uint32(0); k < 3 && t.drift != gone; k++ {
			site := &sites[t.vertices[k]]
			p := &points[site.point]
			s.corners[site.point/blockPoints][p.start+int(p.count)] = uint32(i)<<2 | k
			p.count++
			costs[site.point] = lesser(costs[site.point], p.cost(sites[t.vertices[following(k)]].at.sub(site.at)))
		}
	}
	return nil
}

// outline gives each open edge a plane that stands upright on it, to keep its line.
func (s *Simplifier) outline(ctx context.Context) error {
	var from fan
	for i := range s.points {
		if cancelled(ctx, i) {
			return ctx.Err()
		}
		p := &s.points[i]
		if !p.open || !s.gather(&from, uint32(i)) {
			continue
		}
		origin := s.sites[p.vertex].at
		from.openEdges(func(end, third uint32) {
			edge := s.sites[end].at.sub(origin)
			if normal, ok := edge.cross(s.sites[third].at.sub(origin)).cross(edge).unit(); ok {
				weight := float32(borderWeight * sqrt(edge.dot(edge)))
				square, mixed := plane(normal.scale(sqrt(weight)))
				p.add(square, mixed, weight)
			}
		})
	}
	return nil
}

// lesser and greater compare numbers that are not negative, without a branch.
func lesser(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}

func greater(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

// Triangles returns how many are left.
func (s *Simplifier) Triangles() int { return s.left }

// Error estimates, in the surface's units, the farthest that the triangles left
// are from the surface or it from them. It is no less than how far they shift
// a texture, a colour, the shading, or a morphed or bent shape.
func (s *Simplifier) Error() float32 { return sqrt(s.whole.drift) * errorMargin * s.unit }

// Indices returns the triangles that are left.
func (s *Simplifier) Indices(ctx context.Context) ([]uint32, error) {
	indices := make([]uint32, 0, 3*s.left)
	source, normals := triples(s.surface.Indices), vecs(s.surface.Normals)
	for i := range s.triangles {
		if cancelled(ctx, i) {
			return nil, ctx.Err()
		}
		t := &s.triangles[i]
		if t.drift == gone {
			continue
		}
		a, b, c := t.vertices[0], t.vertices[1], t.vertices[2]
		switch w, was := &s.twins, &source[i]; {
		case w.leader == nil:
		case w.leader[was[0]] == a && w.leader[was[1]] == b && w.leader[was[2]] == c:
			a, b, c = was[0], was[1], was[2]
		default:
			normal := s.sites[b].at.sub(s.sites[a].at).cross(s.sites[c].at.sub(s.sites[a].at))
			a, b, c = w.facing(a, normals, normal), w.facing(b, normals, normal), w.facing(c, normals, normal)
		}
		indices = append(indices, a, b, c)
	}
	return indices, nil
}
