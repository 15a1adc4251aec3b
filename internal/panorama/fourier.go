package panorama

import (
	"math"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// transform is the discrete Fourier transform of one length, a power of two
// (Cooley and Tukey, 1965). It rounds each product, so no CPU fuses one.
type transform struct {
	// cos and sin are those of each step round half a turn, both ends included.
	cos, sin []float64
	swaps    [][2]int
}

func newTransform(n int) *transform {
	t := new(transform)
	for i := range n/2 + 1 {
		angle := float64(i) * (2 * math.Pi) / float64(n)
		t.cos, t.sin = append(t.cos, exact.Cos(angle)), append(t.sin, exact.Sin(angle))
	}
	for i := range n {
		if j := int(bits.Reverse32(uint32(i)) >> (33 - bits.Len(uint(n)))); i < j {
			t.swaps = append(t.swaps, [2]int{i, j})
		}
	}
	return t
}

func (t *transform) apply(re, im []float64) {
	n := len(re)
	im = im[:n]
	for _, s := range t.swaps {
		re[s[0]], re[s[1]], im[s[0]], im[s[1]] = re[s[1]], re[s[0]], im[s[1]], im[s[0]]
	}
	for half := 1; half < n; half *= 2 {
		for k := range half {
			c, s := t.cos[k*(n/2/half)], t.sin[k*(n/2/half)]
			for i := k; i+half < n; i += 2 * half {
				j := i + half
				r, m := float64(re[j]*c)+float64(im[j]*s), float64(im[j]*c)-float64(re[j]*s)
				re[j], im[j] = re[i]-r, im[i]-m
				re[i], im[i] = re[i]+r, im[i]+m
			}
		}
	}
}

// ofFlux transforms a row as two complex signals, which a real kernel keeps apart.
func (t *transform) ofFlux(row []flux) []flux {
	out, re, im := make([]flux, len(row)), make([]float64, len(row)), make([]float64, len(row))
	for c := 0; c < len(flux{}); c += 2 {
		for x := range row {
			re[x], im[x] = row[x][c], row[x][c+1]
		}
		t.apply(re, im)
		for x := range out {
			out[x][c], out[x][c+1] = re[x], im[x]
		}
	}
	return out
}
