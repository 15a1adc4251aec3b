package navmesh

import "math"

// A kind says what lies across an edge.
type kind uint8

const (
	inner kind = iota
	// seam is a straight edge with another region across it, perhaps of another tile.
	seam
	wall
	brink
)

// A stop is a corner of a cell on an outline, with the edge that leaves it.
type stop struct {
	point
	kind kind
	keep bool
}

// An outline is the loops around a region, which lies on their left.
type outline struct {
	// stops holds loop after loop, each closed by a copy of its first stop. ends holds where each ends.
	stops []stop
	ends  []int
	// chords are the edges of the simplified loops, as pairs of stops.
	chords [][2]int
	// passed has a bit for each side of each place that has been traced.
	passed [pitch * pitch]uint8
}

// turn is positive where c lies to the left of the line from a to b.
func turn(a, b, c point) int64 {
	return int64(b.x-a.x)*int64(c.z-a.z) - int64(b.z-a.z)*int64(c.x-a.x)
}

func (p point) over(q point) bool { return p.x == q.x && p.z == q.z }

// cross reports whether two segments cross at a point inside both.
func cross(a, b, c, d point) bool {
	return turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0
}

func (o *outline) trace(r *region) {
	o.stops, o.ends = o.stops[:0], o.ends[:0]
	for _, run := range r.runs {
		clear(o.passed[run.place:][:run.length])
	}
	// Each loop has an edge with the region to its east.
	for _, run := range r.runs {
		if o.passed[run.place]&(1<<west) == 0 {
			o.traceLoop(r, run.place, west)
		}
	}
}

// traceLoop follows the loop that one side of a place is on. It keeps the stops that no simplifying may lose.
func (o *outline) traceLoop(r *region, place int32, side int) {
	starts := [4][2]int32{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}
	first := len(o.stops)
	for o.passed[place]&(1<<side) == 0 {
		o.passed[place] |= 1 << side
		f, ahead, back := r.at(place), (side+1)&3, (side+3)&3
		s := stop{point: point{place%pitch + starts[side][0], r.cornerHeight(f, back), place/pitch + starts[side][1]}, kind: seam}
		if beyond := &r.floors[f.links[side]]; beyond.walled {
			s.kind = wall
		} else if beyond.tight {
			s.kind = brink
		}
		// Where the region touches itself at a corner, both loops stop.
		s.keep = !r.has(place+strides[back]) && r.has(place+strides[back]+strides[side])
		o.stops = append(o.stops, s)
		switch next := place + strides[ahead]; {
		case !r.has(next):
			side = ahead
		case r.has(next + strides[side]):
			place, side = next+strides[side], back
		default:
			place = next
		}
	}
	loop, start := o.stops[first:], none
	for i := range loop {
		s, before, after := &loop[i], loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
		if s.keep = s.keep || s.kind != before.kind || s.kind == seam && turn(before.point, s.point, after.point) != 0; s.keep {
			start = i
		}
	}
	if start == none { // Its furthest stop in any direction is a corner.
		for i, s := range loop {
			if i == 0 || s.x+s.z < loop[start].x+loop[start].z {
				start = i
			}
		}
	}
	loop[start].keep = true
	o.stops = append(o.stops, loop[:start+1]...)
	o.stops = append(o.stops[:first], o.stops[first+start:]...)
	o.ends = append(o.ends, len(o.stops))
}

// How many cells a chord may stray into what is too tight, and into the region.
// The steps of a straight wall at any angle are within the two.
const mayGain, mayLose = 0.95, 1.5

// simplify is Douglas and Peucker's algorithm. As Saalfeld does, it then keeps more
// stops until the loops lie to one another as they did.
func (o *outline) simplify(detail int32) {
	o.findChords()
	for _, c := range o.chords {
		o.divide(c[0], c[1], detail, 1)
	}
	for tangled := true; tangled; {
		tangled = false
		o.findChords()
		for _, c := range o.chords {
			if o.tangled(c) {
				tangled = o.divide(c[0], c[1], detail, 0) || tangled
			}
		}
	}
}

func (o *outline) findChords() {
	o.chords = o.chords[:0]
	from := 0
	for _, end := range o.ends {
		for i := from + 1; i < end; i++ {
			if o.stops[i].keep {
				o.chords, from = append(o.chords, [2]int{from, i}), i
			}
		}
		from = end
	}
}

// divide keeps the stop between two that strays most, if by more than a share of what it may, and goes on with both halves.
func (o *outline) divide(from, to int, detail int32, allowed float64) bool {
	a, b := o.stops[from].point, o.stops[to].point
	length2 := int64(b.x-a.x)*int64(b.x-a.x) + int64(b.z-a.z)*int64(b.z-a.z)
	length := math.Sqrt(float64(length2))
	distance := func(p, q point) float64 { return math.Sqrt(float64((p.x-q.x)*(p.x-q.x) + (p.z-q.z)*(p.z-q.z))) }
	wide, high, widest, highest := none, none, allowed, 1.0
	for i := from + 1; i < to; i++ {
		p := o.stops[i].point
		along := int64(p.x-a.x)*int64(b.x-a.x) + int64(p.z-a.z)*int64(b.z-a.z)
		var aside, above float64
		switch left := float64(turn(a, b, p)); {
		case along <= 0:
			aside, above = distance(p, a)/mayGain, float64(p.y-a.y)
		case along >= length2:
			aside, above = distance(p, b)/mayGain, float64(p.y-b.y)
		default:
			aside, above = max(left/mayGain, -left/mayLose)/length, float64(int64(p.y-a.y)-int64(b.y-a.y)*along/length2)
		}
		if aside > widest {
			wide, widest = i, aside
		}
		if above = math.Abs(above) / float64(detail); above > highest {
			high, highest = i, above
		}
	}
	if wide == none {
		if wide = high; high == none {
			return false
		}
	}
	o.stops[wide].keep = true
	o.divide(from, wide, detail, 1)
	o.divide(wide, to, detail, 1)
	return true
}

// tangled reports whether a chord meets another, or has moved past another's end.
func (o *outline) tangled(c [2]int) bool {
	path := o.stops[c[0] : c[1]+1]
	a, b := path[0].point, path[len(path)-1].point
	const margin = 2
	left, right, near, far := min(a.x, b.x)-margin, max(a.x, b.x)+margin, min(a.z, b.z)-margin, max(a.z, b.z)+margin
	for _, other := range o.chords {
		p, q := o.stops[other[0]].point, o.stops[other[1]].point
		if other == c || max(p.x, q.x) < left || min(p.x, q.x) > right || max(p.z, q.z) < near || min(p.z, q.z) > far {
			continue
		}
		if p.over(b) && q.over(a) || p.over(a) && q.over(b) || cross(a, b, p, q) {
			return true
		}
		if p.over(a) || p.over(b) {
			continue
		}
		if turn(a, b, p) == 0 && (p.x-a.x)*(p.x-b.x)+(p.z-a.z)*(p.z-b.z) < 0 || encloses(path, p) {
			return true
		}
	}
	return false
}

// encloses reports whether p lies between a path and its chord.
func encloses(path []stop, p point) (inside bool) {
	a := path[len(path)-1].point
	for _, b := range path {
		if a.z > p.z != (b.z > p.z) && turn(a, b.point, p) > 0 == (b.z > a.z) {
			inside = !inside
		}
		a = b.point
	}
	return inside
}
