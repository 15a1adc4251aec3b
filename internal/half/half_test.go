package half

import (
	"math"
	"testing"
)

func TestEveryHalfHasItsDefinedValue(t *testing.T) {
	for h := range uint16(0x7c00) {
		want := math.Ldexp(float64(h&0x3ff), -24)
		if exponent := int(h >> 10); exponent > 0 {
			want = math.Ldexp(float64(h&0x3ff|0x400), exponent-25)
		}
		if got, negative := ToFloat32(h), ToFloat32(h|0x8000); float64(got) != want || negative != -got {
			t.Fatalf("%#04x is %g and %g, want ±%g", h, got, negative, want)
		}
	}
}

func TestRoundsToNearestEven(t *testing.T) {
	for h := range uint16(0x7bff) {
		low, high := ToFloat32(h), ToFloat32(h+1)
		tie := (low + high) / 2
		for _, c := range []struct {
			f    float32
			want uint16
		}{{low, h}, {-low, h | 0x8000}, {math.Nextafter32(tie, low), h}, {tie, h + h&1}, {math.Nextafter32(tie, high), h + 1}} {
			if got := FromFloat32(c.f); got != c.want {
				t.Fatalf("%g gives %#04x, want %#04x", c.f, got, c.want)
			}
		}
	}
}

func TestExtremes(t *testing.T) {
	inf := float32(math.Inf(1))
	for f, want := range map[float32]uint16{Max: 0x7bff, 65519: 0x7bff, 65520: 0x7c00, 1e30: 0x7c00, -inf: 0xfc00, 1e-30: 0} {
		if got := FromFloat32(f); got != want {
			t.Errorf("%g gives %#04x, want %#04x", f, got, want)
		}
	}
	if nan := ToFloat32(FromFloat32(float32(math.NaN()))); !math.IsNaN(float64(nan)) || ToFloat32(0x7c00) != inf {
		t.Error("NaN or infinity is lost")
	}
}
