package cook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// WorkerOptions say how a machine fills a [Farm]'s orders.
type WorkerOptions struct {
	// Remote must name the team cache, unless the environment does. An order cannot.
	Remote remote.Options
	// Cookers are the stock ones unless set.
	Cookers []cooker.Cooker
	// Cores and Memory are what each order may use: by default all cores, and project.DefaultMemory.
	Cores  int
	Memory int64
}

// Worker fills orders. It needs no project and writes no file. Its methods are safe to call at once.
type Worker struct {
	options WorkerOptions
	kitchen kitchen
}

// ErrBadOrder is an order that no worker can fill.
var ErrBadOrder = errors.New("the order is damaged, or is for other cookers")

// NewWorker checks the options, and makes no request.
func NewWorker(options WorkerOptions) (*Worker, error) {
	c, err := remote.Open(options.Remote, "", 1)
	if err != nil {
		return nil, err
	}
	if c == nil {
		return nil, errNoTeamCache()
	}
	c.Close()
	return &Worker{options, kitchen{recipes: recipesOf(options.Cookers)}}, nil
}

// Versions sums up the worker's cookers and all that they stand on. Only a cook
// with the same has orders that it can fill.
func (w *Worker) Versions() resource.Hash { return w.kitchen.farmVersions() }

func (k *kitchen) farmVersions() resource.Hash {
	return resource.HashOf(fmt.Append(nil, orderFormat, remote.Layout, k.versions()))
}

// Filled is what became of an order.
type Filled struct {
	// Cooked counts the results that were stored.
	Cooked int `json:"cooked"`
	// Failures are those of cookers. The cook meets them again, and names the files.
	Failures []error `json:"-"`
}

// task is one action of an order.
type task struct {
	key    cache.Key
	recipe *recipe
	job    cooker.Job
	// size is that of all its payloads.
	size int64
}

// Fill cooks an order and stores its results. It fails where the team cache does.
func (w *Worker) Fill(ctx context.Context, order remote.Digest) (filled Filled, err error) {
	pool := work.NewPool(w.options.Cores)
	c, err := remote.Open(w.options.Remote, "", pool.Size())
	if err != nil {
		return filled, err
	}
	defer c.Close()
	done := c.Waiting()
	data, ok := c.GetBlob(ctx, order)
	if done(); !ok {
		return filled, cmp.Or(ctx.Err(), faultOf(c))
	}
	tasks, err := w.readOrder(data)
	if err != nil {
		return filled, err
	}
	gate, failures := newGate(pool, cmp.Or(w.options.Memory, project.DefaultMemory)), make([]error, len(tasks))
	var storing sync.WaitGroup
	var stored, lost atomic.Int64
	pool.Each(len(tasks), func(i int) {
		t := &tasks[i]
		need := t.recipe.need(t.job.Properties, t.size)
		gate.admit(i, need)
		scratch, kept := w.kitchen.buffers.arena(), w.kitchen.buffers.arena()
		var result cache.Result
		if failures[i] = ctx.Err(); failures[i] == nil {
			result, failures[i] = t.recipe.run(ctx, &t.job, pool, scratch, kept)
		}
		if scratch.release(); need >= largeJob {
			runtime.GC() // As in kitchen.execute.
		}
		if gate.leave(need); failures[i] != nil {
			return
		}
		storing.Go(func() {
			if c.Put(ctx, []cache.Key{t.key}, int64(len(result.Blob.Data)), func() []cache.Result { return []cache.Result{result} }) {
				kept.release()
				stored.Add(1)
			} else {
				lost.Add(1)
			}
		})
	})
	done = c.Waiting()
	storing.Wait()
	done()
	for _, err := range failures {
		if err != nil {
			filled.Failures = append(filled.Failures, err)
		}
	}
	if filled.Cooked = int(stored.Load()); lost.Load() > 0 || ctx.Err() != nil {
		return filled, cmp.Or(ctx.Err(), faultOf(c))
	}
	return filled, nil
}

func faultOf(c *remote.Cache) error {
	if d, ok := c.Fault(); ok {
		return d
	}
	return errors.New("a result is too large for the team cache")
}

// readOrder works each key out again, so that a result is stored only under the
// key of what was really cooked.
func (w *Worker) readOrder(data []byte) (tasks []task, err error) {
	r := wire.Reader(unsafe.String(unsafe.SliceData(data), len(data)))
	read := func(in *cooker.Input) (content vfs.Content, ok bool) {
		in.Type = r.Text()
		properties, hasPayload, size := []byte(r.Text()), r.Bool(), r.Int()
		if size < 0 || size > len(r) || size > 0 && !hasPayload {
			return content, false
		}
		in.Payload, r = data[len(data)-len(r):][:size:size], r[size:]
		if content.Properties = resource.HashOf(properties); hasPayload {
			content.Payload = resource.Payload{Size: int64(size), Hash: resource.HashOf(in.Payload)}
		}
		in.Properties, err = resource.ParseValue(properties)
		return content, err == nil
	}
	for r != "" {
		var t task
		var own cooker.Input
		r.Fixed(t.key[:])
		variant, quality, reads := resource.Variant(r.Uint()), r.Text(), r.Int()
		content, ok := read(&own)
		t.recipe, t.job = w.kitchen.recipe(own.Type), cooker.Job{Properties: own.Properties, Payload: own.Payload, Variant: variant}
		for ; ok && reads > 0; reads-- {
			var in cooker.Input
			var other vfs.Content
			r.Fixed(in.GUID[:])
			other, ok = read(&in)
			content, t.job.Inputs = including(content, in.GUID, in.Type, other), append(t.job.Inputs, in)
		}
		if t.job.Quality, err = cooker.ParseQuality(quality); !ok || err != nil || t.recipe.key(content, variant, t.job.Quality) != t.key {
			return nil, ErrBadOrder
		}
		t.size = content.Payload.Size
		tasks = append(tasks, t)
	}
	return tasks, nil
}
