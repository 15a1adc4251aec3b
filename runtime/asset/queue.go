package asset

import (
	"container/heap"
	"runtime"
	"sync"

	"github.com/gibbon-engine/gibbon/runtime/profile"
)

const (
	// backlog is how many bytes may wait for the frame thread before workers stop reading ahead.
	backlog = 64 << 20
	// overhead is what handing over any result counts for, beside its bytes.
	overhead = 16 << 10
	// minWorkers lets small assets pass while a catalog cooks large ones.
	minWorkers = 4
)

func maxWorkers() int { return max(runtime.GOMAXPROCS(0), minWorkers) }

// A task is work in two halves: run on a worker, then finish on the frame thread.
type task struct {
	run, finish func()
	// bytes is the size of the result, which run sets.
	bytes int64

	// The queue's lock guards these.
	priority Priority
	order    uint64
	index    int // in the heap, or -1
}

func (t *task) cost() int64 { return t.bytes + overhead }

// A queue runs tasks by priority, and then in order. It keeps goroutines only
// while it has work for them.
type queue struct {
	signal   chan struct{}
	wake     func()
	profiler *profile.Profiler
	group    sync.WaitGroup

	mu      sync.Mutex
	waiting taskHeap
	done    []*task
	held    int64 // the cost of done
	workers int
	order   uint64
	reloads []reload
}

func newQueue(wake func(), profiler *profile.Profiler) *queue {
	return &queue{signal: make(chan struct{}, 1), wake: wake, profiler: profiler}
}

func (q *queue) notify() {
	select {
	case q.signal <- struct{}{}:
	default:
	}
	if q.wake != nil {
		q.wake()
	}
}

func (q *queue) add(t *task, priority Priority) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.order++
	t.priority, t.order = priority, q.order
	heap.Push(&q.waiting, t)
	q.hire()
}

func (q *queue) hire() {
	if len(q.waiting) > 0 && q.held < backlog && q.workers < maxWorkers() {
		q.workers++
		q.group.Go(q.work)
	}
}

func (q *queue) work() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) > 0 && q.held < backlog {
		t := heap.Pop(&q.waiting).(*task)
		q.mu.Unlock()
		scope := q.profiler.Work("read asset")
		t.run()
		scope.End()
		q.mu.Lock()
		q.done, q.held = append(q.done, t), q.held+t.cost()
		if len(q.done) == 1 {
			q.mu.Unlock()
			q.notify()
			q.mu.Lock()
		}
	}
	q.workers--
}

// take returns a task that has run, or nil.
func (q *queue) take() *task {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.done) == 0 {
		return nil
	}
	t := q.done[0]
	q.done[0], q.done, q.held = nil, q.done[1:], q.held-t.cost()
	q.hire()
	return t
}

func (q *queue) raise(t *task, priority Priority) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.priority = priority; t.index >= 0 {
		heap.Fix(&q.waiting, t.index)
	}
}

// remove drops a task that no worker has begun. One that has begun still finishes.
func (q *queue) remove(t *task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.index >= 0 {
		heap.Remove(&q.waiting, t.index)
	}
}

func (q *queue) close() {
	q.group.Wait()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.done, q.held, q.reloads = nil, 0, nil
}

type taskHeap []*task

func (h taskHeap) Len() int { return len(h) }

func (h taskHeap) Less(i, j int) bool {
	return h[i].priority > h[j].priority || h[i].priority == h[j].priority && h[i].order < h[j].order
}

func (h taskHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *taskHeap) Push(x any) {
	t := x.(*task)
	t.index, *h = len(*h), append(*h, t)
}

func (h *taskHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	t.index, (*h)[last], *h = -1, nil, (*h)[:last]
	return t
}
