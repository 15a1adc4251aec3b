package ui

import (
	"cmp"
	"sync/atomic"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/runtime/text"
)

// A Typeface is a font, and others for the characters that it lacks.
type Typeface struct{ fonts []*text.Font }

// NewTypeface returns the typeface of fonts in order of preference. The built-in
// font and then the UI's fallback come after them.
func NewTypeface(first *text.Font, fallbacks ...*text.Font) *Typeface {
	return &Typeface{append([]*text.Font{first}, fallbacks...)}
}

type weight uint8

const (
	inherited weight = iota
	regular
	bold
	mono
	weights
)

// textStyle is what a widget says about text. Zero fields are inherited.
type textStyle struct {
	color, shadow Ink
	size          float32
	weight        weight
	face          *Typeface
}

// A font is a typeface at a size.
type font struct {
	face *Typeface
	size float32
}

func (f font) metrics() text.Metrics { return f.face.fonts[0].Metrics() }

// leading is the room above and below each line, in ems.
const leading = 0.1

func (f font) lineHeight() float32 { return (f.metrics().LineHeight + 2*leading) * f.size }

// baseline returns where line i stands, from the top of the first.
func (f font) baseline(i int) float32 {
	m := f.metrics()
	return (float32(i)+0.5)*f.lineHeight() + (m.Ascent-m.Descent)/2*f.size
}

// inherit finds w's font from its parent's.
func (w *Widget) inherit() {
	if w.surface == nil {
		return
	}
	u := w.surface.ui
	if w.parent != nil {
		w.font = w.parent.font
	} else {
		w.font = font{u.typeface(regular), u.theme.TextSize}
	}
	if w.text.weight != inherited {
		w.font.face = u.typeface(w.text.weight)
	}
	w.font = font{cmp.Or(w.text.face, w.font.face), cmp.Or(max(w.text.size, 0), w.font.size)}
	if w.node.Content != nil {
		w.node.Changed()
	}
}

func (w *Widget) restyle() {
	w.attach(w.surface)
	w.Relayout()
}

func (u *UI) typeface(w weight) *Typeface {
	if face := [weights]*Typeface{regular: u.theme.Regular, bold: u.theme.Bold, mono: u.theme.Mono}[w]; face != nil {
		return face
	}
	return u.texts.builtIn(w)
}

// A typesetter shapes text, and remembers what it shaped lately.
type typesetter struct {
	fallback func(rune) *text.Font
	faces    [weights]*Typeface
	// When recent is full it becomes old, whose entries come back as they are used.
	recent, old map[setting]*text.Layout
	glyphs      int // about how many are in recent
}

type setting struct {
	text  string
	font  font
	width float32
}

// maxGlyphs is well above what a screen shows, and takes some 8 MB. Each text counts as textCost more.
const maxGlyphs, textCost = 200_000, 8

// monoFile is set by [Mono], so that a program which never calls that, as the player does not, links 170 KB less.
var monoFile atomic.Pointer[[]byte]

// Mono chooses the theme's fixed-width typeface at and below the widget.
func Mono() Option {
	monoFile.Store(&gomono.TTF)
	return textOption(func(t *textStyle) { t.weight = mono })
}

func (t *typesetter) builtIn(w weight) *Typeface {
	if t.faces[w] == nil {
		f, err := text.Open(*[weights]*[]byte{regular: &goregular.TTF, bold: &gomedium.TTF, mono: monoFile.Load()}[w], 0)
		if err != nil {
			panic(err) // The files are part of the program.
		}
		t.faces[w] = NewTypeface(f)
	}
	return t.faces[w]
}

func (t *typesetter) forget() { t.recent, t.old = nil, nil }

// set returns text on lines no longer than width, or unbroken if that is not above zero.
func (t *typesetter) set(s string, f font, width float32) *text.Layout {
	key := setting{s, f, 0}
	if width > 0 {
		if whole := t.set(s, f, 0); whole.Width <= width {
			return whole
		}
		key.width = width
	}
	layout := t.recent[key]
	if layout != nil {
		return layout
	}
	if layout = t.old[key]; layout == nil {
		layout = t.shape(key)
	}
	if t.recent == nil || t.glyphs > maxGlyphs {
		t.recent, t.old, t.glyphs = map[setting]*text.Layout{}, t.recent, 0
	}
	t.recent[key], t.glyphs = layout, t.glyphs+len(key.text)+textCost
	return layout
}

func (t *typesetter) shape(s setting) *text.Layout {
	fonts := s.font.face.fonts
	layout, err := fonts[0].Shape(s.text, text.Style{Size: s.font.size, Width: s.width, Fallback: func(r rune) *text.Font {
		for _, group := range [...][]*text.Font{fonts[1:], t.builtIn(regular).fonts} {
			for _, f := range group {
				if f.Has(r) {
					return f
				}
			}
		}
		if t.fallback == nil {
			return nil
		}
		return t.fallback(r)
	}})
	if err != nil {
		// A damaged font shows nothing for the text that reaches the damage.
		return &text.Layout{Lines: []text.Line{{End: len(s.text)}}}
	}
	return &layout
}

// set shapes text in w's font. The widget must be on a surface.
func (w *Widget) set(s string, width float32) *text.Layout {
	return w.surface.ui.texts.set(s, w.font, width)
}
