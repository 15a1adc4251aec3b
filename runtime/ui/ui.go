// Package ui is a tree of retained widgets, for games' menus and for tools. It
// turns input events into changes of the tree, and the tree into a [canvas.List].
// It opens no window and needs no GPU.
//
// A [UI] holds what all windows share, and each window has a [Surface] with a
// root [Widget]. Constructors take options and children in one list:
//
//	surface.Root.Add(Row(Pad(8), Gap(6), NewLabel("Name"), NewTextField("", Grow(1))))
//
// Lengths are in points, which a surface's scale turns into pixels. A surface
// that has not changed reports that it needs no drawing, [UI.Next] says when it
// next will, and drawing it again allocates nothing.
//
// All of it serves one goroutine, except [UI.Post].
package ui

import (
	"slices"
	"sync"
	"time"

	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

// A Point is a place or a distance in points, with y downward.
type Point = canvas.Point

// A Rect is a box in points.
type Rect = canvas.Rect

// A Clipboard holds text for cutting and pasting.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string) error
}

type ownClipboard struct{ text string }

func (c *ownClipboard) Clipboard() string { return c.text }

func (c *ownClipboard) SetClipboard(text string) error {
	c.text = text
	return nil
}

// Options connect a UI to the system. All may be left out.
type Options struct {
	// Clipboard defaults to one that only this UI sees.
	Clipboard Clipboard
	// Wake is called by [UI.Post], on any goroutine, to end the loop's sleep.
	Wake func()
	// Fallback gives a font for a character that no font of a widget has, or nil.
	Fallback func(r rune) *text.Font
	// Locate returns the surface that shows at a point of another, and the point
	// on it, or nil. It lets things be dragged between windows.
	Locate func(from *Surface, at Point) (*Surface, Point)
}

// A UI holds the theme, the glyphs, the clock and the drag that its surfaces share.
type UI struct {
	options  Options
	theme    Theme
	surfaces []*Surface
	texts    typesetter
	sprites  sprites
	drag     drag

	now    time.Duration
	timers []*Timer // by time

	posting sync.Mutex
	posted  []func()
}

// New returns a UI with the dark theme.
func New(o Options) *UI {
	if o.Clipboard == nil {
		o.Clipboard = new(ownClipboard)
	}
	return &UI{options: o, theme: Dark(), texts: typesetter{fallback: o.Fallback}}
}

// Clipboard returns the clipboard's text.
func (u *UI) Clipboard() string { return u.options.Clipboard.Clipboard() }

// SetClipboard puts text on the clipboard.
func (u *UI) SetClipboard(text string) error { return u.options.Clipboard.SetClipboard(text) }

// Theme returns the theme in use.
func (u *UI) Theme() Theme { return u.theme }

// SetTheme restyles every widget.
func (u *UI) SetTheme(t Theme) {
	u.theme = t
	u.FontsChanged()
}

// FontsChanged sets all text again, as is needed when the fallback has learned of more fonts.
func (u *UI) FontsChanged() {
	u.texts.forget()
	for _, s := range u.surfaces {
		s.Root.restyle()
		for _, p := range s.popups {
			p.restyle()
		}
		s.unplaced = true
	}
}

// Post has f called by the next [UI.Tick]. Any goroutine may call it.
func (u *UI) Post(f func()) {
	u.posting.Lock()
	u.posted = append(u.posted, f)
	u.posting.Unlock()
	if u.options.Wake != nil {
		u.options.Wake()
	}
}

// A Timer is a call that waits for its time.
type Timer struct {
	ui *UI
	at time.Duration
	do func()
}

// After has f called by the first [UI.Tick] that is d or more after the last.
func (u *UI) After(d time.Duration, f func()) *Timer {
	t := &Timer{u, u.now + max(d, 1), f}
	i := len(u.timers)
	for i > 0 && u.timers[i-1].at > t.at {
		i--
	}
	u.timers = slices.Insert(u.timers, i, t)
	return t
}

// Stop cancels the call, if t is not nil and has not run.
func (t *Timer) Stop() {
	if t != nil {
		t.ui.timers = without(t.ui.timers, t)
	}
}

func without[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

// Now returns the time of the last [UI.Tick].
func (u *UI) Now() time.Duration { return u.now }

// Tick sets the clock, which never runs backward, and makes the calls that are due.
func (u *UI) Tick(now time.Duration) {
	u.now = max(u.now, now)
	u.posting.Lock()
	posted := u.posted
	u.posted = nil
	u.posting.Unlock()
	for _, f := range posted {
		f()
	}
	for len(u.timers) > 0 && u.timers[0].at <= u.now {
		t := u.timers[0]
		t.Stop()
		t.do()
	}
}

// Next returns how long the loop may sleep if no input comes and nothing is
// posted. It returns false if that is for ever.
func (u *UI) Next() (wait time.Duration, ok bool) {
	due := never
	if len(u.timers) > 0 {
		due = u.timers[0].at
	}
	for _, s := range u.surfaces {
		if s.NeedsDrawing() {
			return 0, true
		}
		if !s.size.Empty() {
			due = min(due, s.drawAt)
		}
	}
	return max(due-u.now, 0), due != never
}

const never = time.Duration(1<<63 - 1)
