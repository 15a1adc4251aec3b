package msdf

import "math"

// A texel's nearest edge of each colour is kept as one integer: the bits of the
// squared distance, whose lowest give way to the edge's index, all inverted. So
// the greatest is the nearest, and zero means none.
const indexMask = 1<<21 - 1

func edgeOf(key uint64) int32 { return int32(^key & indexMask) }

// spread lets each edge offer itself to the texels within its reach.
func (g *Generator) spread() {
	g.nearest = resize(g.nearest, g.width*g.height)
	clear(g.nearest)
	for i := 0; i < len(g.edges) && !g.spent(); i++ {
		e := &g.edges[i]
		// Within a smooth run, an edge is nearest only beside itself and in the
		// wedges up to its neighbours' sides; past a corner, in every direction.
		reachX, reachY := g.reach, g.reach
		if e.previous >= 0 && e.next >= 0 {
			d := g.edges[e.next].direction
			slack := 1 - e.direction.Dot(d)
			reachX *= clamp(max(math.Abs(e.direction.Y), math.Abs(d.Y))+slack, 0, 1)
			reachY *= clamp(max(math.Abs(e.direction.X), math.Abs(d.X))+slack, 0, 1)
			reachX, reachY = float64(reachX)+linking, float64(reachY)+linking
		}
		left, right := ordered(e.a.X, e.b.X)
		top, bottom := ordered(e.a.Y, e.b.Y)
		x0, x1 := centres(left-reachX, right+reachX, g.width)
		slanted := right-left > 4 && bottom-top > 4
		middle := e.a.Lerp(e.b, 0.5)
		for y, end := centres(top-reachY, bottom+reachY, g.height); y < end; y++ {
			if slanted {
				x0, x1 = e.columns(y, g.reach, g.width)
			}
			if x0 < x1 {
				g.work += x1 - x0
				offer(g.nearest[y*g.width+x0:y*g.width+x1], e, uint64(i), point{X: float64(x0) + 0.5, Y: float64(y) + 0.5}.Sub(middle))
			}
		}
	}
}

// offer visits a row of texels, the first of which lies at d from the edge's middle.
func offer(row [][colours]uint64, e *edge, index uint64, d point) {
	along, across := e.direction.Dot(d), e.direction.Cross(d)
	stepAlong, stepAcross, half, c := e.direction.X, e.direction.Y, float64(e.length/2), e.colour%colours
	for i := range row {
		past := math.Abs(along) - half
		past = float64((past + math.Abs(past)) * 0.5)
		key := ^(math.Float64bits(float64(past*past)+float64(across*across))&^indexMask | index)
		row[i][c] = max(row[i][c], key)
		along, across = along+stepAlong, across-stepAcross
	}
}

// The bits of Generator.mixed say which two channels of a texel differ.
const (
	redGreen = 1 << iota
	greenBlue
	blueRed
	allMixed = redGreen | greenBlue | blueRed
)

// write turns the nearest edges into values.
func (g *Generator) write() {
	g.mixed = resize(g.mixed, g.width*g.height)
	clear(g.mixed)
	limit := ^math.Float64bits(g.reach * g.reach)
	scale := 127.5 / g.half
	encode := func(d float64) uint8 { return uint8(int32(clamp(float64(d*scale)+128, 0, 255))) }
	for y := range g.height {
		for x := range g.width {
			at := y*g.width + x
			keys, inside, out := &g.nearest[at], g.inside[at], (*[4]byte)(g.pix[y*g.stride+4*x:])
			if max(keys[0], keys[1], keys[2], keys[3]) < limit {
				if *out = [4]byte{}; inside {
					*out = [4]byte{255, 255, 255, 255}
				}
				continue
			}
			p := point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			var readings [colours]reading
			best, found := -1, 0
			for c, key := range keys {
				if key >= limit {
					readings[c] = g.read(edgeOf(key), p)
					if found++; best < 0 || readings[c].closer(readings[best]) {
						best = c
					}
				}
			}
			distance := math.Sqrt(readings[best].square)
			if !inside {
				distance = -distance
			}
			a, m := encode(distance), encode(readings[best].pseudo)
			if m >= 128 != (a >= 128) {
				*out = [4]byte{a, a, a, a}
				continue
			}
			*out = [4]byte{m, m, m, a}
			if found == 1 || best == int(white) {
				continue
			}
			// The nearest edge has two channels. The third goes to the nearest of the rest.
			other := -1
			for c, key := range keys {
				if key >= limit && c != best && (other < 0 || readings[c].closer(readings[other])) {
					other = c
				}
			}
			if out[best] = encode(readings[other].pseudo); out[best] != m {
				g.mixed[at] = [3]uint8{redGreen | blueRed, redGreen | greenBlue, greenBlue | blueRed}[best]
			}
		}
	}
}
