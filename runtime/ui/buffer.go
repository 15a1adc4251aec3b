package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// A buffer is text with a selection and a history. Offsets are in bytes.
type buffer struct {
	draft
	undo, redo []draft
	typing     bool // the last change can take in the next
}

type draft struct {
	text          string
	anchor, caret int
}

const maxUndo = 200

func (d *draft) selection() (start, end int) { return min(d.anchor, d.caret), max(d.anchor, d.caret) }

func (d *draft) selected() string {
	start, end := d.selection()
	return d.text[start:end]
}

// moveTo puts the caret at an offset, and the anchor too unless the selection extends.
func (b *buffer) moveTo(offset int, extend bool) {
	offset = min(max(offset, 0), len(b.text))
	for offset > 0 && offset < len(b.text) && !utf8.RuneStart(b.text[offset]) {
		offset--
	}
	if b.caret, b.typing = offset, false; !extend {
		b.anchor = offset
	}
}

// replace puts text where the selection is. Typing a word is one step to undo.
func (b *buffer) replace(text string, typed bool) {
	start, end := b.selection()
	if start == end && text == "" {
		return
	}
	if !typed || !b.typing || text == " " {
		b.undo = append(b.undo[max(len(b.undo)-maxUndo, 0):], b.draft)
	}
	b.draft = draft{b.text[:start] + text + b.text[end:], start + len(text), start + len(text)}
	b.redo, b.typing = nil, typed
}

// travel takes a draft from one history, and puts the present one on the other.
func (b *buffer) travel(from, to *[]draft) {
	if n := len(*from); n > 0 {
		*to = append(*to, b.draft)
		b.draft, *from, b.typing = (*from)[n-1], (*from)[:n-1], false
	}
}

// character returns the next boundary between characters as the reader sees them, in a direction.
func (d *draft) character(offset, by int) int {
	from := strings.LastIndexByte(d.text[:max(offset-1, 0)], '\n') + 1
	line := d.text[from:]
	if n := strings.IndexByte(d.text[offset:], '\n'); n >= 0 {
		line = d.text[from : offset+n+1]
	}
	var s segmenter.Segmenter
	s.Init([]rune(line))
	for graphemes := s.GraphemeIterator(); graphemes.Next(); {
		end := from + len(string(graphemes.Grapheme().Text))
		if by < 0 && end >= offset {
			break
		}
		if from = end; end > offset {
			break
		}
	}
	return from
}

func inWord(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) || r == '_' }

// skip moves an offset in a direction over the runes that are in a word, or that are not.
func (d *draft) skip(offset, by int, word bool) int {
	same := func(r rune) bool { return inWord(r) == word }
	if by < 0 {
		return len(strings.TrimRightFunc(d.text[:offset], same))
	}
	return len(d.text) - len(strings.TrimLeftFunc(d.text[offset:], same))
}

// word returns the far end of the next word in a direction.
func (d *draft) word(offset, by int) int { return d.skip(d.skip(offset, by, false), by, true) }
