// Package animation cooks animations: it drops the keys that each track can do
// without, within the animation's tolerance. Every track stays, with its node,
// its interpolation and its first and last key.
//
// The cooker keeps no state, and may run many jobs at once.
package animation

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/keys"
	"github.com/gibbon-engine/gibbon/resource"
)

// batchValues is about how many numbers are worth a task of their own.
const batchValues = 4096

// Cooker returns the cooker of animations.
func Cooker() cooker.Cooker {
	return cooker.Cooker{Type: resource.TypeAnimation, Version: 1, Memory: memory, Effort: cooker.PerByte(20), Cook: cook}
}

// memory allows for the payload, the kept keys as they grow, and the result. A
// clip of very short tracks is nearly all layout, which takes more room parsed.
func memory(_ resource.Value, payloadSize int64) int64 {
	return 1<<16 + 5*payloadSize + 16*min(payloadSize, 1<<20)
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	var properties resource.Animation
	if err := resource.Decode(job.Properties, &properties); err != nil {
		return nil, err
	}
	cooked := resource.CookedAnimation{Duration: properties.Duration, Loop: properties.Loop, Extras: properties.Extras}
	if _, err := resource.Unpack(job.Payload, &cooked.Clip); err != nil {
		return nil, err
	}
	tracks := cooked.Tracks
	batches := min(len(tracks), len(job.Payload)/(4*batchValues)+1)
	job.Parallel(batches, func(batch int) {
		for i := batch; i < len(tracks); i += batches {
			t := &tracks[i]
			curve := keys.Curve{Kind: keys.Kind(t.Property), Interpolation: keys.Interpolation(t.Interpolation), Times: t.Times, Values: t.Values}
			reduced, err := curve.Reduce(ctx, float64(properties.Tolerance))
			if err != nil {
				return
			}
			t.Times, t.Values = reduced.Times, reduced.Values
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return resource.Pack(&cooked)
}
