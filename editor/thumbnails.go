package editor

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/studio"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

const (
	// keptThumbnails is how many stay in memory besides those that show.
	keptThumbnails = 512
	// sweepDelay is how long after asking for thumbnails we look which are still wanted.
	sweepDelay = 120 * time.Millisecond
	// watchDelay is how often we look again while some are being made.
	watchDelay = time.Second
)

// thumbnails holds the pictures that widgets show, and asks for those that they lack.
type thumbnails struct {
	s       *session
	queue   *thumbnail.Queue
	painter *studio.Painter
	held    map[resource.Ref]*heldThumbnail
	// changed tells widgets to ask again for what they show. searching is the list of an open search.
	changed   workspace.Signal[*thumbnails]
	searching *ui.List

	// asked holds this turn's requests, and sweeps counts the sweeps.
	asked             []thumbnail.Request
	sweeps            int
	sweeping, arrived bool
	watching, closed  bool
}

type heldThumbnail struct {
	source canvas.Source
	key    cache.Key
	// listing is the one that it has been asked for in, and used the last sweep before it was shown.
	listing *listing.Listing
	used    int
}

func newThumbnails(s *session) (t *thumbnails, err error) {
	store := s.Cook.Cache
	if store == nil {
		if store, err = cook.UserCache(); err != nil {
			return nil, err
		}
	}
	t = &thumbnails{s: s, painter: &studio.Painter{Pipelines: filepath.Join(store.Dir, "pipelines")}, held: map[resource.Ref]*heldThumbnail{}}
	paint := s.paint
	if paint == nil {
		paint = t.painter.Paint
	}
	t.queue = thumbnail.Start(context.Background(), store, paint, func(r thumbnail.Result) {
		var source canvas.Source
		if r.Image != nil {
			source = canvas.NewPixels(r.Image)
		}
		s.ui.Post(func() { t.take(r, source) })
	})
	return t, nil
}

// get returns an item's picture, which may be out of date, or nil while it has none.
func (t *thumbnails) get(item *listing.Item) canvas.Source {
	w := t.s.ws
	if !studio.Paints(item.Type) {
		return nil
	}
	h := t.held[item.Ref]
	if h == nil {
		h = new(heldThumbnail)
		t.held[item.Ref] = h
	}
	if h.used = t.sweeps; h.listing != w.Listing {
		if item = w.Listing.Find(item); item != nil {
			if h.listing = w.Listing; t.asked == nil {
				t.s.ui.Post(t.flush)
			}
			t.asked = append(t.asked, thumbnail.Request{Listing: w.Listing, Item: item, Catalog: w.Saved, Have: h.key})
		}
	}
	return h.source
}

// flush hands the requests over so that the first is served first.
func (t *thumbnails) flush() {
	slices.Reverse(t.asked)
	t.queue.Ask(t.asked...)
	if t.asked = nil; !t.sweeping {
		t.sweeping = true
		t.s.ui.After(sweepDelay, t.sweep)
	}
}

// sweep has all that shows ask again, and then drops the rest. Lists ask only when they are next laid out.
func (t *thumbnails) sweep() {
	if !t.closed {
		t.sweeping, t.sweeps = true, t.sweeps+1
		t.announce()
		t.s.ui.After(sweepDelay, t.dropHidden)
	}
}

// dropHidden withdraws the requests for what no longer shows, and frees pictures that have long not.
func (t *thumbnails) dropHidden() {
	if t.sweeping = false; t.closed {
		return
	}
	hidden := func(r thumbnail.Request) bool {
		h := t.held[r.Item.Ref]
		if h != nil && h.used < t.sweeps {
			h.listing = nil
		}
		return h == nil || h.listing == nil
	}
	t.queue.Withdraw(func(r thumbnail.Request) bool { return hidden(r) || t.held[r.Item.Ref].listing != r.Listing })
	// One that still shows is finished even for an older listing, since the next will need the same cooking.
	t.queue.Interrupt(hidden)
	if t.queue.Pending() > 0 && !t.watching { // What shows may change without a new request.
		t.watching = true
		t.s.ui.After(watchDelay, func() {
			if t.watching = false; !t.sweeping && t.queue.Pending() > 0 {
				t.sweep()
			}
		})
	}
	for age := 64; len(t.held) > keptThumbnails && age > 0; age /= 2 {
		for ref, h := range t.held {
			if t.sweeps-h.used >= age {
				delete(t.held, ref)
			}
		}
	}
}

func (t *thumbnails) announce() {
	if t.changed.Emit(t); t.searching != nil {
		t.searching.Refresh()
	}
}

func (t *thumbnails) take(r thumbnail.Result, source canvas.Source) {
	h := t.held[r.Item.Ref]
	if t.closed {
		return
	}
	// A failure is the preview's to explain. The last good picture stays.
	if h != nil && h.key != r.Key && r.Err == nil {
		h.key, h.source = r.Key, source
	}
	if !t.arrived {
		t.arrived = true
		t.s.ui.Post(func() {
			t.arrived = false
			t.announce()
		})
	}
}

func (t *thumbnails) busy() bool { return t.asked != nil || t.arrived || t.queue.Pending() > 0 }

func (t *thumbnails) close() error {
	t.closed = true
	t.queue.Close()
	return t.painter.Close()
}

// thumb shows an asset's picture or, until there is one, the glyph of its type.
type thumb struct {
	*ui.Widget
	from  *thumbnails
	icon  *ui.Icon
	image *ui.Image
}

// newThumb returns a thumb of a side, or of no size of its own for zero.
func (s *session) newThumb(side, glyph float32) *thumb {
	t := &thumb{from: s.thumbnails, icon: ui.NewIcon(ui.IconFile, ui.Size(glyph, glyph)), image: ui.NewImage(nil, ui.Fill(), ui.Radius(4), ui.Hidden())}
	// One takes the other's place at any time, which would end a press that began on it.
	t.Widget = ui.Row(ui.Shrink(0), ui.Justify(flex.Center), t.icon.Add(ui.Passive()), t.image.Add(ui.Passive()))
	if side > 0 {
		t.Add(ui.Size(side, side))
	}
	return t
}

func (t *thumb) showGlyph(glyph ui.Glyph, ink ui.Ink) {
	t.icon.SetGlyph(glyph)
	t.icon.SetColor(ink)
	t.icon.SetVisible(true)
	t.image.SetVisible(false)
}

func (t *thumb) showItem(item *listing.Item) {
	source := t.from.get(item)
	showType(t.icon, item.Type)
	t.icon.SetVisible(source == nil)
	t.image.SetVisible(source != nil)
	t.image.SetSource(source)
}
