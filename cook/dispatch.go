package cook

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Farm is other machines that cook. The cook writes an order, a batch of actions
// with all that they read, to the team cache; a [Worker] fills it, and writes the
// results there. Whatever does not come back is cooked locally.
type Farm struct {
	Dispatcher Dispatcher
	// Batch is the estimated work that small actions are gathered up to; zero is DefaultBatch.
	Batch time.Duration
}

// Dispatcher gets orders to workers. Its methods are called at once.
type Dispatcher interface {
	// Ready fails if no worker with these [Worker.Versions] can be expected to take an order.
	Ready(ctx context.Context, versions resource.Hash) error
	// Run returns once such a worker has filled an order.
	Run(ctx context.Context, versions resource.Hash, order remote.Digest) error
}

// DefaultBatch makes an order's overhead a few percent of its work.
const DefaultBatch = time.Second

const (
	orderFormat = "gibbon order 2"
	// An order closes at either of these, whatever its effort.
	orderActions, orderBytes = 256, 32 << 20
	// openOrders is how many are with the farm at once.
	openOrders = 512
)

// dispatch gathers errands into orders, and ends each once its order has.
func (s *errands) dispatch(errands <-chan *errand) {
	var open errgroup.Group
	open.SetLimit(openOrders)
	var batch []*errand
	var effort time.Duration
	var size int64
	send := func() {
		if order := batch; order != nil {
			open.Go(func() error {
				s.farmOut(order)
				return nil
			})
		}
		batch, effort, size = nil, 0, 0
	}
	for e := range errands {
		w, target := e.wants[0], cmp.Or(s.team.farm.Batch, DefaultBatch)
		payload := w.content().Payload.Size
		if effort+w.effort > target || size+payload > orderBytes || len(batch) == orderActions {
			send()
		}
		if batch, effort, size = append(batch, e), effort+w.effort, size+payload; effort >= target {
			send()
		}
	}
	send()
	_ = open.Wait() // None fails.
}

func (s *errands) farmOut(batch []*errand) {
	t := s.team
	sent, err := s.order(batch)
	var fetching sync.WaitGroup
	var lost sync.Once
	for _, e := range batch {
		fetching.Go(func() {
			if sent {
				done := t.remote.Waiting()
				e.held = s.bring(e)
				done()
				if e.farmed = e.held; !e.held {
					lost.Do(func() { s.farmFailed(errLost) })
				}
			}
			s.end(e)
		})
	}
	s.farmFailed(err)
	fetching.Wait()
}

var errLost = errors.New("a worker gave no result; its log says why")

func (s *errands) farmFailed(err error) {
	if err == nil || s.ctx.Err() != nil {
		return
	}
	d := diag.List(err, "farm.failed")[0]
	d.Severity, d.Cause = diag.Warning, "some actions were cooked here and not on the farm: "+d.Cause
	s.team.farmFault.CompareAndSwap(nil, &d)
}

// order has a batch cooked. A fault of the cache is no error here, since it keeps its own.
func (s *errands) order(batch []*errand) (filled bool, err error) {
	t, versions := s.team, s.farmVersions()
	if t.remote.Closed() {
		return false, nil
	}
	if err := t.farm.Dispatcher.Ready(s.ctx, versions); err != nil {
		return false, err
	}
	var size int64
	for _, e := range batch {
		size += e.wants[0].content().Payload.Size
	}
	done := t.remote.Waiting()
	order, ok := t.remote.PutBlob(s.ctx, size, func() [][]byte { return s.writeOrder(batch) })
	if done(); !ok {
		return false, nil
	}
	err = t.farm.Dispatcher.Run(s.ctx, versions, order)
	return err == nil, err
}

// writeOrder lays out each action's key, variant and quality, and then the type,
// properties and payload of its resource and of each that it reads, the last with their
// guids. No path is in it. What cannot be read is left out, and fails here later.
func (s *errands) writeOrder(batch []*errand) (parts [][]byte) {
	for _, e := range batch {
		a := e.wants[0].action
		reads := append([]read{readOf(a.entry)}, a.reads...)
		inputs, err := s.load(reads, func(size int) []byte { return make([]byte, size) })
		if err != nil {
			continue
		}
		var w wire.Writer
		w.Fixed(a.key[:])
		w.Uint(uint64(a.variant))
		w.Text(a.inputs.quality.String())
		w.Int(len(a.reads))
		for i, in := range inputs {
			if i > 0 {
				w.Fixed(in.GUID[:])
			}
			w.Text(in.Type)
			w.Text(string(in.Properties.AppendCompact(nil)))
			w.Bool(!reads[i].content().Payload.Hash.IsZero())
			w.Int(len(in.Payload))
			parts, w = append(parts, w, in.Payload), nil
		}
	}
	return parts
}
