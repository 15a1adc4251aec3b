// Package asset loads cooked assets from a catalog, by typed and counted handles.
//
// [Load] returns at once. Workers read and decode in order of priority, and
// [Library.Update] hands their results to the renderer and to the handles, a
// bounded amount in each frame. Each asset is loaded once, however many hold
// it, and is unloaded by the first Update after the last has let go. A missing or
// damaged asset gives a placeholder and one log line. One that fails to reload
// keeps its last good version.
//
// Meshes and the textures of materials arrive with their coarsest levels. Update
// then reads the finer ones that the renderer asks for, within a budget.
//
// What handles give changes only inside Update, Wait and Settle, and a value
// that was replaced stays usable until the next of those calls.
//
// A Library and its handles serve the goroutine of their renderer, the frame
// thread. Only [Library.Reload] may be called from others.
package asset

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The defaults of [Options].
const (
	DefaultBudget = 1 << 30
	DefaultUpload = 4 << 20
)

// Options configure a library. The zero Options load for a run that draws nothing.
type Options struct {
	// Renderer may be nil. Of meshes and textures only the layouts are then read.
	Renderer *render.Renderer
	// Log gets a line for each asset that fails. It may be nil.
	Log *slog.Logger
	// Profiler gets a scope for each read on a worker. It may be nil.
	Profiler *profile.Profiler
	// Budget is the bytes that meshes and textures may take on the GPU. Their
	// coarsest levels are loaded even past it.
	Budget int64
	// Upload is the bytes that one Update hands over.
	Upload int64
	// Wake is called, on any goroutine, when Update has something new to do. A
	// program that sleeps between frames needs it.
	Wake func()
	// Repeatable has [Handle.Wait] wait for all that is loading. Which other assets
	// have arrived after it then does not depend on the workers' speed.
	Repeatable bool
}

// A Library holds the loaded assets of one catalog.
type Library struct {
	options Options
	catalog vfs.Catalog
	queue   *queue

	entries  map[key]*entry
	unused   []*entry // whose count has been zero since the last sweep
	retired  []func()
	stale    bool // an asset that others may need has a new version
	vanished []*entry
	faults   map[key][]diag.Diagnostic
	version  uint64
	progress Progress
	streamer
}

// New returns an empty library.
func New(catalog vfs.Catalog, options Options) *Library {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	options.Budget, options.Upload = cmp.Or(options.Budget, DefaultBudget), cmp.Or(options.Upload, DefaultUpload)
	return &Library{
		options: options, catalog: catalog, queue: newQueue(options.Wake, options.Profiler),
		entries: map[key]*entry{}, faults: map[key][]diag.Diagnostic{},
	}
}

// Close waits for the workers and unloads everything, held or not. It closes
// neither catalog nor renderer.
func (l *Library) Close() {
	for _, e := range l.entries {
		if e.refs > 0 && !e.gone {
			l.unload(e)
		}
	}
	l.sweep()
	l.queue.close()
	l.bury()
}

// Catalog returns what the library reads from, which [Library.Reload] may replace.
func (l *Library) Catalog() vfs.Catalog { return l.catalog }

// Renderer returns the renderer, or nil.
func (l *Library) Renderer() *render.Renderer { return l.options.Renderer }

// Version changes whenever the version of any handle does.
func (l *Library) Version() uint64 { return l.version }

// Len returns how many assets are loaded or loading.
func (l *Library) Len() int { return len(l.entries) }

// Progress counts the loads since the library was last idle. Total grows as
// assets turn out to need others.
type Progress struct{ Done, Total int }

// Idle reports whether nothing is loading.
func (p Progress) Idle() bool { return p.Done == p.Total }

// Fraction returns the part that is done, from 0 to 1.
func (p Progress) Fraction() float32 {
	if p.Idle() {
		return 1
	}
	return float32(p.Done) / float32(p.Total)
}

// Progress says how far loading has come. Streaming does not count.
func (l *Library) Progress() Progress { return l.progress }

// Update hands over what the workers have finished, up to [Options.Upload], unloads
// what nobody holds, and streams. Call it once a frame, before handles are read. With
// nothing to do it allocates nothing.
func (l *Library) Update() {
	l.bury()
	l.step(l.options.Upload)
	l.stream()
}

// Wait updates, without a limit on uploads, until nothing is loading. Its only
// error is ctx's: what failed is in [Library.Faults].
func (l *Library) Wait(ctx context.Context) error {
	return l.wait(ctx, func() bool { return l.progress.Idle() })
}

func (l *Library) wait(ctx context.Context, done func() bool) error {
	for l.bury(); ctx.Err() == nil; {
		if l.step(math.MaxInt64); done() {
			return nil
		}
		select {
		case <-l.queue.signal:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (l *Library) step(budget int64) {
	l.sweep()
	l.reportVanished()
	l.applyReloads()
	for budget > 0 {
		t := l.queue.take()
		if t == nil {
			break
		}
		budget -= t.cost()
		t.finish()
	}
	if budget <= 0 {
		l.queue.notify()
	}
	l.relink()
}

// Retire calls destroy at the start of the next Update, when no snapshot made
// from older versions can still be drawn. It is for a [Kind]'s Link.
func (l *Library) Retire(destroy func()) { l.retired = append(l.retired, destroy) }

func (l *Library) bury() {
	for _, destroy := range l.retired {
		destroy()
	}
	l.retired = nil
}

// Faults returns the error of each asset that failed and has not loaded since,
// whether or not it is still held, or nil.
func (l *Library) Faults() error {
	return diag.Failures(diag.Sorted(slices.Concat(slices.Collect(maps.Values(l.faults))...)))
}

// Fault returns err as diagnostics that name an asset and its file.
func (l *Library) Fault(ref resource.Ref, err error) error {
	a, missing := vfs.Load(l.catalog, ref)
	if missing != nil {
		return err
	}
	return a.Fault(err)
}

// report records an asset's error, and logs it unless it was the last logged for it.
func (l *Library) report(k key, err error, outcome string) {
	list := diag.List(err, "asset.damaged")
	if !slices.EqualFunc(list, l.faults[k], func(a, b diag.Diagnostic) bool { return a.Error() == b.Error() }) {
		l.options.Log.Error(diag.Printable(list[0].Error())+"; "+outcome, "code", string(list[0].Code))
	}
	l.faults[k] = list
}
