// Package thumbnail makes small pictures of assets in the background, and keeps
// them in the user's cache under a hash of all that they show.
//
// The newest request is served first, so what has scrolled into view does not
// wait for what has left it. A [Queue]'s methods are safe on any goroutine.
package thumbnail

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Side is the most pixels that a thumbnail is wide or high.
const Side = 192

// version is raised when the same assets give another picture.
const version = 3

// Request asks for an item's thumbnail.
type Request struct {
	Listing *listing.Listing
	Item    *listing.Item
	// Catalog holds the listing's cooked assets.
	Catalog vfs.Catalog
	// Have is the key of the picture that the caller has already, if any.
	Have cache.Key
}

// Result answers a request. Image is nil if the key is the one that the caller
// had, if the type has no picture, and after an error.
type Result struct {
	Request
	Key   cache.Key
	Image *image.NRGBA
	Err   error

	order int
}

// Painter draws a thumbnail, or returns nil for a type that has none. It is called on one goroutine.
type Painter func(ctx context.Context, r Request) (*image.NRGBA, error)

// Queue serves requests on two goroutines: one looks in the cache, so that what is
// there never waits for the other, which paints.
type Queue struct {
	cache *cache.Cache
	paint Painter
	done  func(Result)

	mu              sync.Mutex
	changed         sync.Cond
	lookups, misses []Result
	asked, busy     int
	// painting is the painter's request, while interrupt is set.
	painting  Request
	interrupt context.CancelFunc
	stop      context.CancelFunc
	workers   sync.WaitGroup
}

// Start starts a queue. done is called on its goroutines.
func Start(ctx context.Context, c *cache.Cache, paint Painter, done func(Result)) *Queue {
	q := &Queue{cache: c, paint: paint, done: done}
	q.changed.L = &q.mu
	ctx, q.stop = context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { q.edit(func() {}) })
	q.workers.Go(func() { q.serve(ctx, &q.lookups, q.lookUp) })
	q.workers.Go(func() { q.serve(ctx, &q.misses, q.make) })
	return q
}

func (q *Queue) edit(change func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change()
	q.changed.Broadcast()
}

// Ask adds requests, the most urgent last.
func (q *Queue) Ask(requests ...Request) {
	q.edit(func() {
		for _, r := range requests {
			q.asked++
			q.lookups = append(q.lookups, Result{Request: r, order: q.asked})
		}
	})
}

// Withdraw drops the waiting requests for which unwanted returns true.
func (q *Queue) Withdraw(unwanted func(Request) bool) {
	drop := func(r Result) bool { return unwanted(r.Request) }
	q.edit(func() { q.lookups, q.misses = slices.DeleteFunc(q.lookups, drop), slices.DeleteFunc(q.misses, drop) })
}

// Interrupt stops the painter if unwanted returns true for its request, which is then answered with an error.
func (q *Queue) Interrupt(unwanted func(Request) bool) {
	q.edit(func() {
		if q.interrupt != nil && unwanted(q.painting) {
			q.interrupt()
		}
	})
}

// Pending returns how many requests have not been answered.
func (q *Queue) Pending() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.lookups) + len(q.misses) + q.busy
}

// Unpainted returns how many requests wait for the painter.
func (q *Queue) Unpainted() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.misses)
}

// Close stops the queue and waits for its goroutines.
func (q *Queue) Close() {
	q.stop()
	q.workers.Wait()
}

// serve answers the requests of a list. Those for which do returns false are the painter's.
func (q *Queue) serve(ctx context.Context, list *[]Result, do func(context.Context, *Result) bool) {
	for {
		q.mu.Lock()
		for len(*list) == 0 && ctx.Err() == nil {
			q.changed.Wait()
		}
		if ctx.Err() != nil {
			q.mu.Unlock()
			return
		}
		r := (*list)[len(*list)-1]
		*list, q.busy = slices.Delete(*list, len(*list)-1, len(*list)), q.busy+1
		q.mu.Unlock()
		answered := do(ctx, &r)
		if answered && ctx.Err() == nil {
			q.done(r)
		}
		q.edit(func() {
			if q.busy--; !answered {
				at, _ := slices.BinarySearchFunc(q.misses, r.order, func(m Result, order int) int { return m.order - order })
				q.misses = slices.Insert(q.misses, at, r)
			}
		})
	}
}

func (q *Queue) lookUp(_ context.Context, r *Result) bool {
	if r.Key = keyOf(r.Request); r.Key == r.Have {
		return true
	}
	stored, ok := q.cache.Get(r.Key, func(size int) []byte { return make([]byte, size) })
	if !ok {
		return false
	}
	data, err := stored.Blob.Payload()
	if err != nil || len(data) < 2 || len(data) != 2+4*int(data[0])*int(data[1]) {
		return false
	}
	r.Image = &image.NRGBA{Pix: data[2:], Stride: 4 * int(data[0]), Rect: image.Rect(0, 0, int(data[0]), int(data[1]))}
	return true
}

func (q *Queue) make(ctx context.Context, r *Result) bool {
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	q.edit(func() { q.painting, q.interrupt = r.Request, interrupt })
	r.Err = task.Guard(func() (err error) {
		r.Image, err = q.paint(ctx, r.Request)
		return cmp.Or(ctx.Err(), err) // What was interrupted may show placeholders.
	})
	q.edit(func() { q.painting, q.interrupt = Request{}, nil })
	if r.Err != nil {
		r.Image = nil
	} else if m := r.Image; m != nil && isCurrent(r.Request) {
		data := append([]byte{byte(m.Rect.Dx()), byte(m.Rect.Dy())}, m.Pix...)
		_ = q.cache.Put(r.Key, cache.Result{Blob: gpkg.Compressor{}.Compress(data)}) // It is painted again next time.
	}
	return true
}

// shown returns an item and all that it needs, so that a new texture gives new
// pictures of the materials, meshes and scenes that use it.
func shown(r Request) (items []*listing.Item) {
	g := r.Listing.Graph()
	nodes := g.Below(r.Item.Position)
	for _, user := range g.Users.Edges(r.Item.Position) {
		if r.Item.Type == resource.TypeAnimation { // It is shown on a scene that uses it.
			nodes = append(nodes, g.Below(user)...)
		}
	}
	for _, n := range nodes {
		items = append(items, &r.Listing.Items[n])
	}
	return items
}

// isCurrent reports whether the files are still those that the key was made from.
// A live catalog gives a file that has changed since as it is now.
func isCurrent(r Request) bool {
	return r.Listing.State == nil || !slices.ContainsFunc(shown(r), func(item *listing.Item) bool {
		return !item.Entry.Module() && !r.Listing.State.Index.Current(item.Entry)
	})
}

// keyOf hashes what a picture shows. A bundle's assets change only with its file.
func keyOf(r Request) cache.Key {
	sum := sha256.New()
	fmt.Fprint(sum, "thumbnail ", version, r.Item.Type, r.Listing.Uses(r.Item)[0].Variant)
	file := ""
	for _, item := range shown(r) {
		if item.Entry != nil {
			_ = binary.Write(sum, binary.LittleEndian, item.Entry.Content()) // A hash takes any write.
			continue
		}
		a, _ := r.Catalog.Find(item.Ref) // The painter reports the error.
		if fmt.Fprint(sum, item.Ref); a.File != file {
			if info, err := os.Stat(a.File); err == nil {
				fmt.Fprint(sum, a.File, info.Size(), info.ModTime().UnixNano())
			}
		}
		file = a.File
	}
	return cache.Key(sum.Sum(nil))
}
