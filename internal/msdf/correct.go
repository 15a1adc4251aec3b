package msdf

import (
	"image"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// tolerated is the error, as measured by stray, that is not worth correcting:
// a twentieth of a texel on the outline, and half a texel two texels from it.
const tolerated = 0.05

// A cell is the square between four texel centres, named by its first texel.
// Filtering within it reads only those four.
type cell struct {
	image.Point
	// texels holds distances in texels: top left, top right, bottom left, bottom right.
	texels [4][3]float64
}

// maxProbes is three pairs of channels on seven lines.
const maxProbes = 21

// doubtful reports, from its texels' kinds together, whether a cell can go wrong.
// For that its median must change channel, and not only by rising away from the
// outline, as it does along the middle of every stroke.
func doubtful(kinds uint8) bool {
	return kinds&allMixed == allMixed && kinds&(without|oddBelow) != 0 && kinds&(within|oddAbove) != 0
}

// correct visits each doubtful cell, and again those around a texel that changes.
func (g *Generator) correct() {
	for y := range g.height - 1 {
		upper, lower := g.kinds[y*g.width:][:g.width], g.kinds[(y+1)*g.width:][:g.width]
		for x := range g.width - 1 {
			if !doubtful(upper[x] | upper[x+1] | lower[x] | lower[x+1]) {
				continue
			}
			g.suspect = append(g.suspect[:0], image.Pt(x, y))
			for len(g.suspect) > 0 {
				at := g.suspect[len(g.suspect)-1]
				g.suspect = g.suspect[:len(g.suspect)-1]
				if c, ok := g.cellAt(at); ok {
					g.correctCell(&c)
				}
			}
		}
	}
}

// cellAt returns a cell, if there is one at p whose median changes channel.
func (g *Generator) cellAt(p image.Point) (c cell, ok bool) {
	if p.X < 0 || p.Y < 0 || p.X >= g.width-1 || p.Y >= g.height-1 {
		return c, false
	}
	if m := g.kinds[p.Y*g.width+p.X:]; (m[0]|m[1]|m[g.width]|m[g.width+1])&allMixed != allMixed {
		return c, false
	}
	c.Point = p
	scale := g.half / 127.5
	for i := range c.texels {
		for channel, v := range g.texel(c.corner(i)) {
			c.texels[i][channel] = float64((float64(v) - 127.5) * scale)
		}
	}
	return c, true
}

func (c *cell) corner(i int) image.Point { return image.Pt(c.X+i&1, c.Y+i>>1) }

func (g *Generator) texel(p image.Point) *[3]byte { return (*[3]byte)(g.pix[p.Y*g.stride+4*p.X:]) }

func (c *cell) median(i int) float64 { return median(c.texels[i][0], c.texels[i][1], c.texels[i][2]) }

// flattened returns the cell with one texel's channels all at their median.
func (c *cell) flattened(i int) cell {
	flat, m := *c, c.median(i)
	flat.texels[i] = [3]float64{m, m, m}
	return flat
}

func mix(a, b *[3]float64, t float64) [3]float64 {
	return [3]float64{lerp(a[0], b[0], t), lerp(a[1], b[1], t), lerp(a[2], b[2], t)}
}

// A probe is a point of a cell, from (0, 0) to (1, 1), and the median there.
type probe struct {
	point
	value float64
}

func (c *cell) at(p point) float64 {
	left, right := mix(&c.texels[0], &c.texels[2], p.Y), mix(&c.texels[1], &c.texels[3], p.Y)
	v := mix(&left, &right, p.X)
	return median(v[0], v[1], v[2])
}

// probes returns the points where two channels cross, on the cell's sides and on
// three lines through it. Between them the median is linear, so its extremes are there.
func (c *cell) probes(out *[maxProbes]probe) []probe {
	n := 0
	scan := func(a, b *[3]float64, from, along point) {
		for i, j := range [3]int{1, 2, 0} {
			if d0, d1 := a[i]-a[j], b[i]-b[j]; d0*d1 < 0 {
				// Where two channels are equal, they are the median.
				t := d0 / (d0 - d1)
				out[n] = probe{from.Add(along.Mul(t)), lerp(a[i], b[i], t)}
				n++
			}
		}
	}
	for _, y := range [5]float64{0, 0.25, 0.5, 0.75, 1} {
		left, right := mix(&c.texels[0], &c.texels[2], y), mix(&c.texels[1], &c.texels[3], y)
		scan(&left, &right, point{Y: y}, point{X: 1})
	}
	scan(&c.texels[0], &c.texels[2], point{}, point{Y: 1})
	scan(&c.texels[1], &c.texels[3], point{X: 1}, point{Y: 1})
	return out[:n]
}

// stray measures how wrong a distance is. Errors count less the farther they are
// from the outline, where only effects such as shadows see them.
func stray(got, want float64) float64 {
	return math.Abs(got/(1+math.Abs(got)) - want/(1+math.Abs(want)))
}

// maxCandidates is an edge of each colour for each texel of a cell.
const maxCandidates = 4 * colours

// candidates returns the edges that are nearest to the cell's texels.
func (g *Generator) candidates(c *cell, out *[maxCandidates]int32) []int32 {
	list := out[:0]
	for i := range c.texels {
		p := c.corner(i)
		keys := &g.nearest[p.Y*g.width+p.X]
		nearest := math.Sqrt(math.Float64frombits(^max(keys[0], keys[1], keys[2], 1<<63)))
		// Every point of the cell is within √½ of a texel.
		limit := ^math.Float64bits((nearest + math.Sqrt2) * (nearest + math.Sqrt2))
		for _, key := range keys {
			if key != 0 && key >= limit && !slices.Contains(list, edgeOf(key)) {
				list = append(list, edgeOf(key))
			}
		}
	}
	return list
}

// exact returns the distance that the median should be at a point of the cell.
func (g *Generator) exact(c *cell, candidates []int32, p point) float64 {
	p = p.Add(point{X: float64(c.X) + 0.5, Y: float64(c.Y) + 0.5})
	best := reading{square: math.MaxFloat64}
	for _, index := range candidates {
		r := g.read(index, p)
		for r.beyond >= 0 {
			next := g.read(r.beyond, p)
			if next.square >= r.square {
				break
			}
			r = next
		}
		if r.closer(best) {
			best = r
		}
	}
	return outline.Clamp(best.pseudo, -g.half, g.half)
}

// correctCell finds where the cell is most worse than a single channel would be,
// and flattens the texel that mends that at the least cost to the cells around it.
func (g *Generator) correctCell(c *cell) {
	m := [4]float64{c.median(0), c.median(1), c.median(2), c.median(3)}
	oneSided := m[0]*m[1] > 0 && m[0]*m[2] > 0 && m[0]*m[3] > 0
	var probes [maxProbes]probe
	var store [maxCandidates]int32
	var candidates []int32
	var worst probe
	var want float64
	excess := tolerated
	for _, p := range c.probes(&probes) {
		plain := lerp(lerp(m[0], m[1], p.X), lerp(m[2], m[3], p.X), p.Y)
		// A ridge that points away from the outline is the medial axis, and harmless.
		if oneSided && (p.value-plain)*plain >= 0 || stray(p.value, plain) <= excess {
			continue
		}
		if candidates == nil {
			candidates = g.candidates(c, &store)
		}
		exact := g.exact(c, candidates, p.point)
		if e := stray(p.value, exact) - stray(plain, exact); e > excess {
			worst, want, excess = p, exact, e
		}
	}
	if excess == tolerated {
		return
	}
	best, bestGain := -1, 0.0
	if worst.value*want < 0 && (excess > 4*tolerated || math.Abs(want) > 0.3) {
		bestGain = math.Inf(-1) // A speck or a hole must go, even if that takes several texels.
	}
	for i := range c.texels {
		if p := c.corner(i); g.kinds[p.Y*g.width+p.X]&allMixed != 0 {
			flat := c.flattened(i)
			if gain := stray(worst.value, want) - stray(flat.at(worst.point), want); gain > bestGain {
				if gain -= g.harm(p); gain > bestGain {
					best, bestGain = i, gain
				}
			}
		}
	}
	if best < 0 {
		return
	}
	p := c.corner(best)
	t := g.texel(p)
	v := median(t[0], t[1], t[2])
	*t = [3]byte{v, v, v}
	g.kinds[p.Y*g.width+p.X] &= within | without
	g.suspect = append(g.suspect, p, p.Sub(image.Pt(1, 0)), p.Sub(image.Pt(0, 1)), p.Sub(image.Pt(1, 1)))
}

// harm returns the most that flattening a texel adds to the error around it.
func (g *Generator) harm(texel image.Point) (harm float64) {
	var probes [maxProbes]probe
	var store [maxCandidates]int32
	for i := range 4 {
		c, ok := g.cellAt(texel.Sub(image.Pt(i&1, i>>1)))
		if !ok {
			continue
		}
		flat, candidates := c.flattened(i), g.candidates(&c, &store)
		for _, p := range c.probes(&probes) {
			if after := flat.at(p.point); stray(after, p.value) > harm {
				exact := g.exact(&c, candidates, p.point)
				harm = max(harm, stray(after, exact)-stray(p.value, exact))
			}
		}
	}
	return harm
}
