package cook

import (
	"math/bits"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/internal/work"
)

// buffers recycles large slices between jobs, to spare them fresh pages.
type buffers struct {
	// classes has four sizes to each doubling. The collector may empty it.
	classes [4 * 64]sync.Pool
}

// smallBuffer is the size below which the allocator does as well.
const smallBuffer = 8 << 10

// class returns the least size that has a pool and holds size, and that pool.
func (b *buffers) class(size int) (int, *sync.Pool) {
	shift := bits.Len(uint(size-1)) - 3
	steps := (size-1)>>shift + 1
	return steps << shift, &b.classes[4*shift+steps-5]
}

// arena is buffers that are given back together. It is safe for concurrent use.
type arena struct {
	from *buffers
	mu   sync.Mutex
	held []*[]byte
}

func (b *buffers) arena() *arena { return &arena{from: b} }

func (a *arena) alloc(size int) []byte {
	if size < smallBuffer {
		return make([]byte, size)
	}
	capacity, pool := a.from.class(size)
	buf, ok := pool.Get().(*[]byte)
	if !ok {
		buf = new(pages.Make[byte](capacity))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.held = append(a.held, buf)
	return (*buf)[:size:size]
}

func (a *arena) release() {
	for _, buf := range a.held {
		_, pool := a.from.class(len(*buf))
		pool.Put(buf)
	}
	a.held = nil
}

// gate admits jobs against the memory budget. It admits them in order, because
// results leave in order: a job never waits for memory that a later one holds.
// One that is larger than the whole budget runs alone.
type gate struct {
	pool   *work.Pool
	budget int64

	mu      sync.Mutex
	changed sync.Cond
	next    int
	used    int64
}

func newGate(pool *work.Pool, budget int64) *gate {
	g := &gate{pool: pool, budget: budget}
	g.changed.L = &g.mu
	return g
}

// admit waits until job i may take bytes.
func (g *gate) admit(i int, bytes int64) {
	g.mu.Lock()
	for g.next != i { // An earlier job is reading its header, or is waiting itself.
		if g.used > 0 && g.used+bytes > g.budget {
			break
		}
		g.changed.Wait()
	}
	open := func() bool { return g.next == i && (g.used == 0 || g.used+bytes <= g.budget) }
	enter := func() {
		for !open() {
			g.changed.Wait()
		}
		g.next, g.used = i+1, g.used+bytes
		g.changed.Broadcast()
		g.mu.Unlock()
	}
	if open() {
		enter()
		return
	}
	g.mu.Unlock()
	g.pool.Wait(func() {
		g.mu.Lock()
		enter()
	})
}

// leave gives memory back.
func (g *gate) leave(bytes int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.used -= bytes
	g.changed.Broadcast()
}
