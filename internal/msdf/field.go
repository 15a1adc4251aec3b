package msdf

import (
	"encoding/binary"
	"math"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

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
		if !e.cornerA && !e.cornerB {
			d := g.edges[e.next].direction
			slack := 1 - e.direction.Dot(d)
			reachX *= outline.Clamp(max(math.Abs(e.direction.Y), math.Abs(d.Y))+slack, 0, 1)
			reachY *= outline.Clamp(max(math.Abs(e.direction.X), math.Abs(d.X))+slack, 0, 1)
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

// The bits of Generator.kinds say which two channels of a texel differ, on which
// side of the median the odd one is, and on which side of the outline the texel.
const (
	redGreen = 1 << iota
	greenBlue
	blueRed
	oddAbove
	oddBelow
	within
	without

	allMixed = redGreen | greenBlue | blueRed
)

// write turns the nearest edges into values, and lists the clashes.
func (g *Generator) write() {
	g.kinds, g.above, g.clashes = resize(g.kinds, g.width*g.height), resize(g.above, g.width), g.clashes[:0]
	for x := range g.above {
		g.above[x] = -1
	}
	limit, adjacent := ^math.Float64bits(g.reach*g.reach), ^math.Float64bits(1)
	for y := range g.height {
		nearest, inside, kinds := g.nearest[y*g.width:][:g.width], g.inside[y*g.width:][:g.width], g.kinds[y*g.width:][:g.width]
		row, above, left := g.pix[y*g.stride:][:4*g.width], g.above[:g.width], int32(-1)
		for x := range nearest {
			keys := &nearest[x]
			first, texel, kind, beside := max(keys[0], keys[1], keys[2]), uint32(0), uint8(without), int32(-1)
			if inside[x] {
				texel, kind = math.MaxUint32, within
			}
			if first >= limit {
				p := point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
				texel, kind = g.resolve(keys, limit, p, kind)
				if first >= adjacent {
					beside = edgeOf(first)
					if left >= 0 && left != beside {
						g.findClash(left, beside, point{X: p.X - 1, Y: p.Y}, p)
					}
					if above[x] >= 0 && above[x] != beside {
						g.findClash(above[x], beside, point{X: p.X, Y: p.Y - 1}, p)
					}
				}
			}
			binary.LittleEndian.PutUint32(row[4*x:], texel)
			kinds[x], above[x], left = kind, beside, beside
		}
	}
}

func (g *Generator) encode(distance float64) uint32 {
	return uint32(min(max(int32(float64(distance*g.scale)+128), 0), 255))
}

// resolve returns the channels, red lowest, and the kind of a texel that has an
// edge within reach. Its kind so far is only its side.
func (g *Generator) resolve(keys *[colours]uint64, limit uint64, p point, side uint8) (texel uint32, kind uint8) {
	const rgb = 0x010101
	first, third := max(keys[0], keys[1], keys[2]), min(keys[0], keys[1], keys[2])
	second := keys[0] ^ keys[1] ^ keys[2] ^ first ^ third
	best := g.read(edgeOf(first), p)
	other := best
	if second >= limit {
		// Keys are too coarse to order the two edges of a corner.
		if other = g.read(edgeOf(second), p); second-third <= 2*indexMask {
			if r := g.read(edgeOf(third), p); r.closer(other) {
				other, second = r, third
			}
		}
		if first-second <= 2*indexMask && other.closer(best) {
			best, other, first = other, best, second
		}
	}
	// The nearest edge has two channels, and the nearest of the rest the odd one.
	distance := math.Sqrt(best.square)
	if side == without {
		distance = -distance
	}
	alpha, middle, odd := g.encode(distance), g.encode(best.pseudo), g.encode(other.pseudo)
	if (alpha^middle)&128 != 0 {
		middle, odd = alpha, alpha
	}
	texel, kind = alpha<<24|middle*rgb, side
	if odd != middle {
		c := g.edges[edgeOf(first)].colour % colours
		texel ^= (odd ^ middle) << (8 * c)
		kind |= [colours]uint8{redGreen | blueRed, redGreen | greenBlue, greenBlue | blueRed}[c] | oddAbove
		if odd < middle {
			kind ^= oddAbove | oddBelow
		}
	}
	return texel, kind
}
