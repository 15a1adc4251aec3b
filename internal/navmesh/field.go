package navmesh

import (
	"context"
	"math"
)

const (
	none     = -1
	lowest   = math.MinInt32 / 2
	highest  = math.MaxInt32 / 2
	rounding = 0.5 + highest // Added before a conversion, so that it rounds to the nearest.
)

// A span is a stretch of a column in which an agent has no room.
type span struct {
	bottom, top int32
	// tread is the highest walkable surface in it, or lowest.
	tread int32
	// next is the span above, or zero.
	next int32
}

func (s *span) take(other span) {
	s.bottom, s.top, s.tread = min(s.bottom, other.bottom), max(s.top, other.top), max(s.tread, other.tread)
}

// A field is the columns of a tile and its border. What a column holds depends
// neither on the tile nor on the order of the faces, so tiles agree where they meet.
type field struct {
	*level
	// x0 and z0 are the first column's cell, and side the columns in a row.
	x0, z0, side int32
	// columns holds each one's lowest span.
	columns []int32
	spans   []span
	// filling holds the extent, in each column that is listed in filled, of the solid being measured.
	filling []span
	filled  []int32
	// row holds the least and greatest height of one face in each column of one row.
	row [][2]float64
}

func newField(l *level) field {
	side := TileCells + 2*l.border
	return field{level: l, side: side, columns: make([]int32, side*side), filling: make([]span, side*side), row: make([][2]float64, side)}
}

// measure fills the columns, unless ctx ends.
func (f *field) measure(ctx context.Context, t *tile) bool {
	f.x0, f.z0, f.spans = t.x-f.border, t.z-f.border, append(f.spans[:0], span{})
	clear(f.columns)
	for n, i := range t.faces {
		if n%256 == 0 && ctx.Err() != nil {
			return false
		}
		if f.draw(&f.faces[i]); f.endsSolid(t, n) {
			for _, column := range f.filled {
				f.insert(column, f.filling[column])
				f.filling[column] = span{}
			}
			f.filled = f.filled[:0]
		}
	}
	return true
}

// insert adds a span to a column, and merges those that an agent does not fit between.
func (f *field) insert(column int32, s span) {
	link := &f.columns[column]
	for *link != 0 && f.spans[*link].top+f.height <= s.bottom {
		link = &f.spans[*link].next
	}
	if *link == 0 || s.top+f.height <= f.spans[*link].bottom {
		s.next, *link = *link, int32(len(f.spans))
		f.spans = append(f.spans, s)
		return
	}
	merged := &f.spans[*link]
	for merged.take(s); merged.next != 0 && f.spans[merged.next].bottom < merged.top+f.height; {
		merged.take(f.spans[merged.next])
		merged.next = f.spans[merged.next].next
	}
}

func (f *field) add(face *face, x, z, bottom, top int32) {
	column, s := (z-f.z0)*f.side+x-f.x0, span{bottom: bottom, top: top, tread: lowest}
	if face.walkable {
		s.tread = top
	}
	switch held := &f.filling[column]; {
	case face.solid == 0:
		f.insert(column, s)
	case held.next == 0:
		s.next = none
		*held, f.filled = s, append(f.filled, column)
	default:
		held.take(s)
	}
}

// cells returns the cells that a range overlaps. One without length, on the line
// between two, is a wall's side: it goes to the cell behind it.
func cells(from, to int32, facesUp bool) (first, last int32) {
	if first, last = from>>8, (to-1)>>8; first <= last {
		return first, last
	}
	if facesUp {
		return last, last
	}
	return first, first
}

// draw adds a face to each column that it passes through.
func (f *field) draw(face *face) {
	a, b, c := f.points[face.corners[0]], f.points[face.corners[1]], f.points[face.corners[2]]
	x0, x1 := cells(min(a.x, b.x, c.x), max(a.x, b.x, c.x), int64(b.y-a.y)*int64(c.z-a.z) > int64(b.z-a.z)*int64(c.y-a.y))
	z0, z1 := cells(min(a.z, b.z, c.z), max(a.z, b.z, c.z), int64(b.x-a.x)*int64(c.y-a.y) > int64(b.y-a.y)*int64(c.x-a.x))
	bottom, top := min(a.y, b.y, c.y), max(a.y, b.y, c.y)
	var whole, half, cut [8]vector
	for i, p := range [...]point{a, b, c} {
		whole[i] = vector{float64(p.x) / sub, float64(p.y), float64(p.z) / sub}
	}
	for z := max(z0, f.z0); z <= min(z1, f.z0+f.side-1); z++ {
		strip, first, last := whole[:3], x0, x1
		if z0 != z1 {
			strip = clip(cut[:0], clip(half[:0], strip, float64(z), 1), float64(z+1), -1)
			left, right := strip[0][0], strip[0][0]
			for _, v := range strip[1:] {
				left, right = min(left, v[0]), max(right, v[0])
			}
			first = min(max(int32(math.Floor(left)), x0), x1)
			last = min(max(int32(math.Ceil(right))-1, first), x1)
		}
		from, to := max(first, f.x0), min(last, f.x0+f.side-1)
		if bottom == top || x0 == x1 && z0 == z1 {
			for x := from; x <= to; x++ {
				f.add(face, x, z, bottom, top)
			}
		} else if from <= to {
			for i, y := range f.heights(strip, first, last, from, to) {
				f.add(face, from+int32(i), z, int32(int64(y[0]+rounding)-highest), int32(int64(y[1]+rounding)-highest))
			}
		}
	}
}

// clip appends the part of a convex polygon that lies on one side of a z.
func clip(to, polygon []vector, z, side float64) []vector {
	p := polygon[len(polygon)-1]
	for _, q := range polygon {
		if p[2] < z && z < q[2] || q[2] < z && z < p[2] {
			share := (z - p[2]) / (q[2] - p[2])
			to = append(to, vector{p[0] + float64(share*(q[0]-p[0])), p[1] + float64(share*(q[1]-p[1])), z})
		}
		if (q[2]-z)*side >= 0 {
			to = append(to, q)
		}
		p = q
	}
	return to
}

// heights returns the range of a polygon in the columns from one to another, of
// the first to the last that it covers. A flat polygon's extremes are on its edges.
func (f *field) heights(strip []vector, first, last, from, to int32) [][2]float64 {
	row := f.row[:to-from+1]
	for i := range row {
		row[i] = [2]float64{highest, lowest}
	}
	touch := func(x int32, y float64) {
		if i := uint(x - from); i < uint(len(row)) {
			if y < row[i][0] {
				row[i][0] = y
			}
			if y > row[i][1] {
				row[i][1] = y
			}
		}
	}
	before := strip[len(strip)-1]
	for _, v := range strip {
		touch(min(max(int32(math.Floor(v[0])), first), last), v[1])
		p, q := before, v
		if before = v; p[0] > q[0] {
			p, q = q, p
		}
		if p[0] < q[0] {
			rise := (q[1] - p[1]) / (q[0] - p[0])
			for x, end := max(int32(math.Ceil(p[0])), from), min(int32(math.Floor(q[0])), to+1); x <= end; x++ {
				y := p[1] + float64(rise*(float64(x)-p[0]))
				touch(x-1, y)
				touch(x, y)
			}
		}
	}
	return row
}
