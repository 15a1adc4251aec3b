package cook

import (
	"context"
	"crypto/sha256"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Gauge finds something out about cooked assets.
type Gauge struct {
	// Version joins the key under which a reading is cached. It names the gauge, and changes with its readings.
	Version string
	// Read is given an asset, and the cooker and the job that gave it. Like a cooker, it
	// is a pure function, and it may take the memory of one run of that cooker.
	Read func(ctx context.Context, cooked []byte, by cooker.Cooker, job *cooker.Job) ([]byte, error)
}

// Measure returns a gauge's reading of each asset, and takes several at once. It heeds the options that [Mount] does.
func Measure(ctx context.Context, state *project.State, options Options, gauge Gauge, refs []resource.Ref) ([][]byte, error) {
	group, ctx := errgroup.WithContext(ctx)
	c, err := newCounter(ctx, state.Project, options)
	if err != nil {
		return nil, err
	}
	m, readings := newOnDemand(c, state), make([][]byte, len(refs))
	group.SetLimit(c.pool.Size())
	for i, ref := range refs {
		group.Go(func() error {
			e, err := m.entry(ref.GUID)
			if err != nil {
				return err
			}
			reading, err := c.serve(ctx, c.measuring(gauge, c.action(state.Index, e, ref.Variant)))
			if err == nil {
				readings[i], err = io.ReadAll(reading)
			}
			return err
		})
	}
	return readings, group.Wait()
}

// measuring returns the action that reads a gauge on the result of another.
func (c *counter) measuring(gauge Gauge, a action) *action {
	m := a
	m.key, m.recipe = sha256.Sum256(append(a.key[:], gauge.Version...)), &recipe{Cooker: a.recipe.Cooker}
	m.recipe.Effort = func(int64, cooker.Quality, func() resource.Value) time.Duration { return 0 } // No team cache has it.
	m.recipe.Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) {
		o := c.obtainAt(ctx, &a, c.borrow(&a), func(int64) {})
		defer o.release()
		if o.err != nil {
			return nil, o.err
		}
		cooked, err := o.Blob.Payload()
		if err != nil {
			return nil, err
		}
		return gauge.Read(ctx, cooked, a.recipe.Cooker, job)
	}
	return &m
}
