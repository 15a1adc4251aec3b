package mix

import "math"

// The resampler is a Kaiser-windowed sinc, after Julius O. Smith's "Digital Audio
// Resampling". To play faster it is stretched, which keeps out what would alias.
const (
	taps, phases = 24, 1024
	cutoff, beta = 0.92, 7.5
	maxStretch   = 8
	// reach is how many frames on either side can count toward one.
	reach = taps / 2 * maxStretch

	// unit is one frame, in the fixed point of positions.
	unit = 1 << 32
)

type kernel struct {
	// rows has, for each share of a frame, the weights of the frames from taps/2-1 before it.
	rows [phases + 1][taps]float32
	// curve is the same function by distance, with zeros past its end.
	curve     [(taps/2 + 4) * phases]float32
	stretched [2 * reach]float32
}

func newKernel() *kernel {
	bessel := func(x float64) float64 {
		sum := 1.0
		for k, term := 1.0, 1.0; term > 1e-9; k++ {
			term *= x * x / (4 * k * k)
			sum += term
		}
		return sum
	}
	k, top := new(kernel), bessel(beta)
	k.curve[0] = cutoff
	for i := 1; i < taps/2*phases; i++ {
		x := float64(i) / phases
		k.curve[i] = float32(math.Sin(math.Pi*cutoff*x) / (math.Pi * x) * bessel(beta*math.Sqrt(1-x*x/(taps*taps/4))) / top)
	}
	for phase := range k.rows {
		for tap := range taps {
			d := (tap-taps/2+1)*phases - phase
			k.rows[phase][tap] = k.curve[max(d, -d)]
		}
	}
	return k
}

// resample fills a block of each channel from a position in its window, which must have
// reach frames before the first position and after the last.
func (k *kernel) resample(out *[2][block]float32, window [][]float32, at, step int64) {
	if step == unit && at%unit == 0 {
		for c, from := range window {
			copy(out[c][:], from[at/unit:])
		}
		return
	}
	stretch := min(float64(step)/unit, maxStretch)
	half, stride := int(math.Ceil(stretch*taps/4))*2, int64(phases<<16/stretch)
	for i := range block {
		frame, share := int(at>>32), at&(unit-1)
		weights, scale := k.rows[(share+unit/phases/2)/(unit/phases)][:], float32(1)
		if step > unit {
			weights, scale = k.stretched[:2*half], float32(1/stretch)
			before, after := share*stride>>32, (unit-share)*stride>>32
			for tap := range half {
				weights[half-1-tap], weights[half+tap] = k.at(before), k.at(after)
				before, after = before+stride, after+stride
			}
		}
		for c, from := range window {
			out[c][i] = scale * dot(weights, from[frame+1-len(weights)/2:])
		}
		at += step
	}
}

// at returns the curve at an index that has 16 bits after the point.
func (k *kernel) at(index int64) float32 {
	a, b := k.curve[index>>16], k.curve[index>>16+1]
	return a + (b-a)*float32(index&0xffff)*(1.0/(1<<16))
}

// dot takes weights in fours.
func dot(weights, x []float32) float32 {
	var a, b, c, d float32
	x = x[:len(weights)]
	for i := 3; i < len(weights); i += 4 {
		a += weights[i-3] * x[i-3]
		b += weights[i-2] * x[i-2]
		c += weights[i-1] * x[i-1]
		d += weights[i] * x[i]
	}
	return a + b + (c + d)
}
