package panorama_test

import (
	"math"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/panorama"
)

func serial(n int, do func(int)) {
	for i := range n {
		do(i)
	}
}

func direction(u, v float64) [3]float64 {
	return [3]float64{math.Sin(v*math.Pi) * math.Cos(2*math.Pi*u), math.Cos(v * math.Pi), math.Sin(v*math.Pi) * math.Sin(2*math.Pi*u)}
}

// The reference is the definition: a sum over every texel, with half vectors.
func TestConvolutionEqualsThePlainSum(t *testing.T) {
	const width, height = 300, 150
	image := make([]float32, 4*width*height)
	for i := range width * height {
		copy(image[4*i:], []float32{1, float32(i/width) / height, 0.2, 1})
	}
	image[4*(40*width+297)+2] = 2e4 // A blue sun beside the seam.
	for steps, roughness := range map[int]float64{256: 0.25, 128: 0.375, 64: 1} {
		grid := panorama.Gather(image, width, height, 2*steps, serial).Halve()
		var worst float64
		grid.Convolve(roughness, serial, func(y int, row [][3]float32) {
			for x := 0; x < steps && y%(steps/16) == 0; x += steps / 8 {
				n := direction(float64(x)/float64(steps), float64(2*y)/float64(steps))
				var sum [4]float64
				for i := range width * height {
					v := (float64(i/width) + 0.5) / height
					l := direction((float64(i%width)+0.5)/width, v)
					nl := n[0]*l[0] + n[1]*l[1] + n[2]*l[2]
					nh := (1 + nl) / math.Hypot(n[0]+l[0], math.Hypot(n[1]+l[1], n[2]+l[2]))
					d := nh*nh*(roughness*roughness*roughness*roughness-1) + 1
					weight := nl / (d * d) * math.Sin(v*math.Pi)
					if tangent2 := 1/(nl*nl) - 1; roughness < 1 { // Smith's G1, over the cosine.
						weight /= nl * (1 + math.Sqrt(1+roughness*roughness*roughness*roughness*tangent2))
					}
					for c := 0; c < 4 && nl > 0; c++ {
						sum[c] += float64(image[4*i+c]) * weight
					}
				}
				for c, got := range row[x] {
					worst = max(worst, math.Abs(float64(got)-sum[c]/sum[3])/(sum[c]/sum[3]+1))
				}
			}
		})
		if t.Logf("roughness %v: off by at most %.2f%%", roughness, 100*worst); !(worst < 0.04) {
			t.Fail()
		}
	}
}
