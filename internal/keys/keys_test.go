package keys

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
)

func TestSampleFollowsTheSpecification(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 8)
	half := float32(math.Sqrt(0.5))
	jump := Curve{Weights, Linear, []float32{1, 2, 2, 4}, []float32{0, 1, 5, 9}}
	// x² between 1 and 3, whose slopes are 2 and 6.
	square := Curve{Weights, Cubic, []float32{1, 3}, []float32{99, 1, 2, 6, 9, 99}}
	for name, c := range map[string]struct {
		Curve
		time float32
		want []float32
	}{
		"before":         {jump, 0, []float32{0}},
		"between":        {jump, 1.25, []float32{0.25}},
		"at a jump":      {jump, 2, []float32{5}},
		"after":          {jump, 7, []float32{9}},
		"not a time":     {jump, float32(math.NaN()), []float32{0}},
		"step":           {Curve{Weights, Step, jump.Times, jump.Values}, 3.9, []float32{5}},
		"cubic":          {square, 1.5, []float32{2.25}},
		"after a cubic":  {square, 3, []float32{9}},
		"spherical":      {Curve{Rotation, Linear, []float32{0, 4}, []float32{0, 0, 0, 1, 1, 0, 0, 0}}, 1, []float32{float32(sin), 0, 0, float32(cos)}},
		"the short way":  {Curve{Rotation, Linear, []float32{0, 2}, []float32{0, 0, 0, 1, -half, 0, 0, -half}}, 1, []float32{float32(sin), 0, 0, float32(cos)}},
		"no rotation":    {Curve{Rotation, Step, []float32{0}, []float32{0, 0, 0, 0}}, 1, []float32{0, 0, 0, 1}},
		"cubic rotation": {Curve{Rotation, Cubic, []float32{0, 2}, slices.Concat(make([]float32, 7), []float32{1}, make([]float32, 8), []float32{1}, make([]float32, 7))}, 1, []float32{half, 0, 0, half}},
	} {
		got := make([]float32, c.Width())
		c.Sample(c.time, got)
		if !slices.EqualFunc(got, c.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func ramp(n int) Curve {
	c := Curve{Kind: Weights, Interpolation: Linear}
	for i := range n {
		c.Times, c.Values = append(c.Times, float32(i)), append(c.Values, float32(min(i, n/3)))
	}
	return c
}

func TestALongStraightRunReducesToItsEnds(t *testing.T) {
	c := ramp(900_000) // A search that is quadratic would take an hour.
	got, err := c.Reduce(t.Context(), 1e-4)
	if want := []float32{0, 300_000, 899_999}; err != nil || !slices.Equal(got.Times, want) {
		t.Errorf("got %v and %v, want %v", got.Times, err, want)
	}
}

func TestZeroToleranceKeepsEveryKey(t *testing.T) {
	c := ramp(30)
	if got, err := c.Reduce(t.Context(), 0); err != nil || len(got.Times) != 30 {
		t.Errorf("got %d keys and %v", len(got.Times), err)
	}
}

func TestCancelledReductionFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := ramp(100_000)
	if _, err := c.Reduce(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
