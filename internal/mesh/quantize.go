package mesh

import (
	"context"
	"math"
)

// Octahedral maps unit vectors to two snorm16 in a word each, x in the low half:
// Cigolle and others, "A Survey of Efficient Representations for Independent Unit
// Vectors", 2014. With a width of 4, the lowest bit says that the fourth is negative.
func Octahedral(ctx context.Context, a Attribute) ([]uint32, error) {
	const sign = 1 << 31
	words := make([]uint32, len(a.Values)/a.Width)
	for i := range words {
		if cancelled(ctx, i) {
			return nil, ctx.Err()
		}
		v := (*[3]float32)(a.Values[i*a.Width:])
		x, y := abs(v[0]), abs(v[1])
		scale := math.MaxInt16 / (x + y + abs(v[2]))
		qx, qy := int32(float32(x*scale)+0.5), int32(float32(y*scale)+0.5)
		if math.Float32bits(v[2]) > sign {
			qx, qy = math.MaxInt16-qy, math.MaxInt16-qx
		}
		if math.Float32bits(v[0]) > sign {
			qx = -qx
		}
		if math.Float32bits(v[1]) > sign {
			qy = -qy
		}
		word := uint32(uint16(qx)) | uint32(qy)<<16
		if a.Width == 4 {
			word = word&^1 | math.Float32bits(a.Values[i*4+3])>>31
		}
		words[i] = word
	}
	return words, nil
}

// Box is the range of each of up to four components.
type Box struct{ Min, Max [4]float32 }

// Box returns the range of an attribute of finite values, or zeros if it is empty.
func (a Attribute) Box() Box {
	var b Box
	for c := range min(a.Width, len(a.Values), len(b.Min)) {
		low, high := a.Values[c], a.Values[c]
		for i := c; i < len(a.Values); i += a.Width {
			if x := a.Values[i]; x < low {
				low = x
			} else if x > high {
				high = x
			}
		}
		b.Min[c], b.Max[c] = low, high
	}
	return b
}

// Union returns the box that holds both.
func (b Box) Union(other Box) Box {
	for c := range b.Min {
		b.Min[c], b.Max[c] = min(b.Min[c], other.Min[c]), max(b.Max[c], other.Max[c])
	}
	return b
}

// Extent returns the length of the longest side.
func (b Box) Extent() float32 {
	return max(b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2], b.Max[3]-b.Min[3])
}

// Grid is the values that a unorm can stand for: Offset + Scale × (0 to 1).
type Grid struct{ Offset, Scale [4]float32 }

// Grid returns the grid that just covers the box.
func (b Box) Grid() Grid {
	g := Grid{Offset: b.Min}
	for c := range g.Scale {
		g.Scale[c] = b.Max[c] - b.Min[c]
	}
	return g
}

// AlignedGrid returns a 16-bit grid over the box whose values are the multiples
// of a power of two. Round coordinates stay as they are, and meshes of like size
// round a shared vertex alike, so that the pieces of a kit still meet.
func (b Box) AlignedGrid() Grid {
	var g Grid
	for c := range g.Scale {
		low, high := float64(b.Min[c]), float64(b.Max[c])
		if g.Offset[c] = b.Min[c]; low == high {
			continue
		}
		_, exponent := math.Frexp((high - low) / (math.MaxUint16 - 1))
		step := math.Ldexp(1, exponent)
		g.Offset[c], g.Scale[c] = float32(math.Floor(low/step)*step), float32(step*math.MaxUint16)
	}
	return g
}

// Step returns the widest gap between the grid's values at 16 bits.
func (g Grid) Step() float32 {
	return max(g.Scale[0], g.Scale[1], g.Scale[2], g.Scale[3]) / math.MaxUint16
}

// Unorms returns the nearest grid values, stride numbers for each vertex. The
// grid must be finite and cover the attribute.
func Unorms[T uint8 | uint16](ctx context.Context, a Attribute, g Grid, stride int) ([]T, error) {
	vertices := len(a.Values) / a.Width
	out := make([]T, vertices*stride)
	for c := range a.Width {
		if g.Scale[c] == 0 {
			continue
		}
		offset, scale := float64(g.Offset[c]), float64(^T(0))/float64(g.Scale[c])
		for v := range vertices {
			if cancelled(ctx, v) {
				return nil, ctx.Err()
			}
			out[v*stride+c] = T(min(int32(float64((float64(a.Values[v*a.Width+c])-offset)*scale)+0.5), int32(^T(0))))
		}
	}
	return out, nil
}

// CountSmall returns how many triangles are less than size across in every
// component of the attribute, leaving out those that are one point in it.
func CountSmall(ctx context.Context, indices []uint32, a Attribute, size float32) (int, error) {
	count := 0
	for t, v := range triples(indices) {
		if cancelled(ctx, t) {
			return 0, ctx.Err()
		}
		var span uint32 // The bits of a float that is not negative, which order as it does.
		for c := 0; c < a.Width && span < math.Float32bits(size); c++ {
			x := a.Values[int(v[0])*a.Width+c]
			span = max(span, math.Float32bits(abs(a.Values[int(v[1])*a.Width+c]-x)), math.Float32bits(abs(a.Values[int(v[2])*a.Width+c]-x)))
		}
		if span > 0 && span < math.Float32bits(size) {
			count++
		}
	}
	return count, nil
}

// UnitWeights returns sets of finite skin weights, four to a vertex in each, as
// unorm16 that sum to exactly one over all of a vertex's sets. Negative weights
// count as zero, and a vertex without weight follows its first joint.
func UnitWeights(ctx context.Context, sets []Attribute) ([][]uint16, error) {
	out := make([][]uint16, len(sets))
	for s := range out {
		out[s] = make([]uint16, len(sets[s].Values))
	}
	for at := 0; len(sets) > 0 && at < len(sets[0].Values); at += 4 {
		if cancelled(ctx, at) {
			return nil, ctx.Err()
		}
		var total float64
		for _, set := range sets {
			for _, w := range set.Values[at : at+4] {
				if w > 0 {
					total += float64(w)
				}
			}
		}
		if total == 0 {
			out[0][at] = math.MaxUint16
			continue
		}
		// Rounding the running sum keeps each weight within one step, and the last sum is the total.
		var sum float64
		var given uint16
		scale := math.MaxUint16 / total
		for s, set := range sets {
			for i, w := range set.Values[at : at+4] {
				if w > 0 {
					sum += float64(w)
					due := uint16(float64(sum*scale) + 0.5)
					out[s][at+i], given = due-given, due
				}
			}
		}
	}
	return out, nil
}
