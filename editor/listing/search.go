package listing

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/resource"
)

// maxWords is how many words of a search count: each has a bit in a set.
const maxWords = 32

// Fold returns text as search compares it: in lower case and without accents.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r < 0x370 { // Combining diacritics. The marks of other scripts are letters to their readers.
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// CompareNames orders folded names, with the numbers in them by value: wall2 before wall10.
func CompareNames(a, b string) int {
	digits := func(s string) (n int) {
		for n < len(s) && s[n]-'0' < 10 {
			n++
		}
		return n
	}
	for a != "" && b != "" {
		m, n := digits(a), digits(b)
		if m == 0 || n == 0 {
			if a[0] != b[0] {
				return cmp.Compare(a[0], b[0])
			}
			a, b = a[1:], b[1:]
			continue
		}
		x, y := strings.TrimLeft(a[:m], "0"), strings.TrimLeft(b[:n], "0")
		if c := cmp.Or(len(x)-len(y), strings.Compare(x, y)); c != 0 {
			return c
		}
		a, b = a[m:], b[n:]
	}
	return len(a) - len(b)
}

// term is folded text with the set of its bytes, which rules out most misses at once.
type term struct {
	text  string
	bytes uint64
}

func termOf(text string) term {
	t := term{text: Fold(text)}
	for i := range len(t.text) {
		b := t.text[i]
		if b >= 'a' {
			b -= 'a' // So that letters and digits have bits of their own.
		}
		t.bytes |= 1 << (b & 63)
	}
	return t
}

func (t term) has(word term) bool {
	return t.bytes&word.bytes == word.bytes && strings.Contains(t.text, word.text)
}

// Folders yields the folders whose paths hold every word of text, each before those in it.
func (l *Listing) Folders(text string) iter.Seq[*Folder] {
	words, _ := l.parse(Query{Text: text})
	return func(yield func(*Folder) bool) {
		for i, f := range l.folders {
			if !slices.ContainsFunc(words, func(word term) bool { return !l.paths[i].has(word) }) && !yield(f) {
				return
			}
		}
	}
}

// Query says what to look for.
type Query struct {
	// Text is words that must each be in an item's name or in its folder's path.
	// A guid finds its resource, "type:T" keeps a type, and "is:MARK" keeps
	// what Marks says has that mark.
	Text string
	// Folder is where to look; nil is everywhere.
	Folder *Folder
	// Types, unless empty, keeps only these.
	Types []string
	// Marks returns the test for a mark, or nil if there is no such mark.
	Marks func(mark string) func(*Item) bool
}

// Filters reports whether the query asks for more than a folder's own items.
func (q *Query) Filters() bool { return strings.TrimSpace(q.Text) != "" || len(q.Types) > 0 }

// Searcher runs queries, and reuses its memory. The zero Searcher is ready. It is for one goroutine.
type Searcher struct {
	found, later []depgraph.Node
	inPath       []uint32
	named        int
}

// Named returns how many items the last search found by their names alone.
func (s *Searcher) Named() int { return s.named }

// Search returns the positions of the items that q finds, valid until the next
// call. Without filters they are the folder's own; with any, they come from all
// below it, and those found by name alone come first.
func (s *Searcher) Search(l *Listing, q Query) []depgraph.Node {
	folder := q.Folder
	if folder == nil {
		folder = l.Root
	}
	s.found, s.later, s.named = s.found[:0], s.later[:0], 0
	end := folder.own
	if q.Filters() {
		end = folder.end
	}
	if guid, err := resource.ParseGUID(strings.TrimSpace(q.Text)); err == nil && l.Get(guid) != nil {
		return append(s.found, l.Get(guid).Position)
	}
	words, tests := l.parse(q)
	s.inPath = slices.Grow(s.inPath[:0], len(l.paths))[:len(l.paths)]
	for i, p := range l.paths {
		s.inPath[i] = 0
		for w, word := range words {
			if p.has(word) {
				s.inPath[i] |= 1 << w
			}
		}
	}
items:
	for i := folder.first; i < end; i++ {
		list := &s.found
		for w, word := range words {
			if l.names[i].has(word) {
				continue
			}
			if list = &s.later; s.inPath[l.folderOf[i]]&(1<<w) == 0 {
				continue items
			}
		}
		for _, test := range tests {
			if !test(&l.Items[l.order[i]]) {
				continue items
			}
		}
		*list = append(*list, l.order[i])
	}
	s.named, s.found = len(s.found), append(s.found, s.later...)
	return s.found
}

func (l *Listing) parse(q Query) (words []term, tests []func(*Item) bool) {
	var typed []string
	hasType := false
	for word := range strings.FieldsSeq(q.Text) {
		switch key, value, found := strings.Cut(Fold(word), ":"); {
		case found && key == "type":
			hasType = true
			typed = append(typed, slices.DeleteFunc(slices.Clone(l.Types), func(t string) bool { return !strings.HasPrefix(Fold(t), value) })...)
		case found && key == "is" && q.Marks != nil && q.Marks(value) != nil:
			tests = append(tests, q.Marks(value))
		case len(words) < maxWords:
			words = append(words, termOf(word))
		}
	}
	if hasType {
		tests = slices.Insert(tests, 0, ofTypes(typed))
	}
	if len(q.Types) > 0 {
		tests = slices.Insert(tests, 0, ofTypes(q.Types))
	}
	return words, tests
}

func ofTypes(types []string) func(*Item) bool {
	return func(item *Item) bool { return slices.Contains(types, item.Type) }
}
