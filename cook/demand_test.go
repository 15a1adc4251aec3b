package cook_test

import (
	"context"
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func TestACookEndsWithItsAskerAndOthersStillGetTheAsset(t *testing.T) {
	p, err := project.Init(filepath.Join(t.TempDir(), "game"), project.Options{}, project.InitOptions{})
	fixture.Check(t, err)
	fixture.Write(t, p.Abs("source/a.png"), fixture.PNG(1))
	var runs atomic.Int32
	began, cookers := make(chan bool), cook.StockCookers()
	for i, c := range cookers {
		cookers[i].Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) {
			if runs.Add(1) == 1 {
				close(began)
				<-ctx.Done()
			}
			return c.Cook(ctx, job)
		}
	}
	live, err := cook.NewLive(t.Context(), p, cook.LiveOptions{Options: cook.Options{Cookers: cookers, Cache: cache.New(t.TempDir())}})
	fixture.Check(t, err)
	round, err := live.Refresh(t.Context())
	fixture.Check(t, err)
	load := func(c vfs.Catalog) chan error {
		ended := make(chan error, 1)
		go func() {
			_, err := vfs.Load(c, resource.Ref{GUID: round.State.Index.At("content/a.texture.gres").GUID})
			ended <- err
		}()
		return ended
	}
	ctx, leave := context.WithCancel(t.Context())
	first := load(vfs.Until(ctx, round.Catalog))
	<-began
	second := load(round.Catalog)
	leave()
	if left, stayed := <-first, <-second; !errors.Is(left, context.Canceled) || stayed != nil || runs.Load() != 2 {
		t.Errorf("the one who left got %v and the other %v, of %d cooks", left, stayed, runs.Load())
	}
}
