package astc

// colour is red, green, blue and alpha.
type colour [4]int

// endpoints returns the two colours that an endpoint mode makes of its values,
// or false for a mode of high dynamic range.
func endpoints(mode int, v [8]int) (ends [2]colour, ok bool) {
	gray := func(l, a int) colour { return colour{l, l, l, a} }
	switch mode {
	case 0:
		ends = [2]colour{gray(v[0], 255), gray(v[1], 255)}
	case 1:
		l := v[0]>>2 | v[1]&0xc0
		ends = [2]colour{gray(l, 255), gray(l+v[1]&0x3f, 255)}
	case 4:
		ends = [2]colour{gray(v[0], v[2]), gray(v[1], v[3])}
	case 5:
		addOffsets(v[:4])
		ends = [2]colour{gray(v[0], v[2]), gray(v[1], v[3])}
	case 6, 10:
		if mode == 6 {
			v[4], v[5] = 255, 255
		}
		ends = [2]colour{{v[0] * v[3] >> 8, v[1] * v[3] >> 8, v[2] * v[3] >> 8, v[4]}, {v[0], v[1], v[2], v[5]}}
	case 8, 9, 12, 13:
		if mode&1 != 0 {
			addOffsets(v[:])
		}
		if mode < 12 {
			v[6], v[7] = 255, 255
		}
		ends = [2]colour{{v[0], v[2], v[4], v[6]}, {v[1], v[3], v[5], v[7]}}
		if v[1]+v[3]+v[5] < v[0]+v[2]+v[4] {
			ends = [2]colour{ends[1].towardsBlue(), ends[0].towardsBlue()}
		}
	default:
		return ends, false
	}
	for e := range ends {
		for c, x := range ends[e] {
			ends[e][c] = min(max(x, 0), 255)
		}
	}
	return ends, true
}

// addOffsets turns pairs of a base and a signed offset, which lends the base its
// top bit, into pairs of endpoints.
func addOffsets(v []int) {
	for ; len(v) > 0; v = v[2:] {
		v[0] = v[0]>>1 | v[1]&0x80
		v[1] = v[0] + int(int8(v[1]<<1)>>2)
	}
}

func (c colour) towardsBlue() colour {
	return colour{(c[0] + c[2]) >> 1, (c[1] + c[2]) >> 1, c[2], c[3]}
}
