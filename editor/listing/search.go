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
	"github.com/gibbon-engine/gibbon/project"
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

// ownBits is how many of a term's bits stand for just one byte: the letters and the digits.
const ownBits = 36

// term is folded text with the set of its bytes, which rules out most misses at once.
type term struct {
	text  string
	bytes uint64
}

func termOf(text string) term {
	t := term{text: Fold(text)}
	for i := range len(t.text) {
		switch b := t.text[i]; {
		case b-'a' < 26:
			t.bytes |= 1 << (b - 'a')
		case b-'0' < 10:
			t.bytes |= 1 << (26 + b - '0')
		default:
			t.bytes |= 1 << (ownBits + b%(64-ownBits))
		}
	}
	return t
}

func (t term) has(word term) bool {
	return t.bytes&word.bytes == word.bytes && (len(word.text) == 1 && word.bytes < 1<<ownBits || strings.Contains(t.text, word.text))
}

// Folders yields the folders whose paths hold every word of text, each before those in it.
func (l *Listing) Folders(text string) iter.Seq[*Folder] {
	words, _, _ := l.parse(Query{Text: text})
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

// Shortest returns at most count of what the last search of l found. Of those that it found
// by name they are the ones with the shortest names, which a query is most like.
func (s *Searcher) Shortest(l *Listing, count int) []depgraph.Node {
	best := make([]depgraph.Node, 0, count+1)
	for _, n := range s.found[:s.named] {
		if len(best) == count && l.lengths[n] >= l.lengths[best[count-1]] {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, int(l.lengths[n])+1, func(m depgraph.Node, length int) int { return int(l.lengths[m]) - length })
		best = slices.Insert(best, at, n)
		best = best[:min(len(best), count)]
	}
	return append(best, s.found[s.named:min(len(s.found), s.named+count-len(best))]...)
}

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
		s.found = append(s.found, l.Get(guid).Position)
		return s.found
	}
	words, types, tests := l.parse(q)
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
		list, key := &s.found, &l.keys[i]
		if !types[key.typ] {
			continue
		}
		for w, word := range words {
			if key.name.has(word) {
				continue
			}
			if list = &s.later; s.inPath[key.folder]&(1<<w) == 0 {
				continue items
			}
		}
		for _, test := range tests {
			if !test(&l.Items[key.item]) {
				continue items
			}
		}
		*list = append(*list, key.item)
	}
	s.named, s.found = len(s.found), append(s.found, s.later...)
	return s.found
}

// parse returns a query's words, which of the listing's types it keeps, and its tests for marks.
func (l *Listing) parse(q Query) (words []term, types []bool, tests []func(*Item) bool) {
	var prefixes []string
	for word := range strings.FieldsSeq(q.Text) {
		switch key, value, found := strings.Cut(Fold(word), ":"); {
		case found && key == "type":
			prefixes = append(prefixes, value)
		case found && key == "is" && q.Marks != nil && q.Marks(value) != nil:
			tests = append(tests, q.Marks(value))
		case len(words) < maxWords:
			words = append(words, termOf(word))
		}
	}
	for _, typ := range append([]string{""}, l.Types...) {
		typed := prefixes == nil || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(Fold(typ), p) })
		types = append(types, typed && (len(q.Types) == 0 || slices.Contains(q.Types, typ)))
	}
	return words, types, tests
}

// key is what search reads of an item. Keys and their names lie together in memory, in the order
// that they are shown, so that a search of 100,000 stays in the processor's cache.
type key struct {
	name term
	item depgraph.Node
	// folder is a position in Listing.folders, and typ one more than a position in Listing.Types.
	folder, typ int32
}

// prepareSearch makes the keys, each folder's own sorted as people expect.
func (l *Listing) prepareSearch() {
	l.keys, l.lengths, l.paths = make([]key, l.Root.end), make([]uint8, l.Root.end), make([]term, len(l.folders))
	var names strings.Builder
	for i := range l.keys {
		item := &l.Items[i]
		l.keys[i] = key{termOf(item.Name), item.Position, int32(item.Folder.position), int32(slices.Index(l.Types, item.Type) + 1)}
		l.lengths[i] = uint8(min(len(item.Name), 255))
	}
	for i, f := range l.folders {
		l.paths[i] = termOf(strings.TrimPrefix(f.Path, project.ContentDir) + "/")
		slices.SortFunc(f.Children, func(a, b *Folder) int { return CompareNames(Fold(a.Name), Fold(b.Name)) })
		slices.SortFunc(l.keys[f.first:f.own], func(a, b key) int { return cmp.Or(CompareNames(a.name.text, b.name.text), int(a.item-b.item)) })
	}
	for i := range l.keys {
		names.WriteString(l.keys[i].name.text)
	}
	rest := names.String()
	for i := range l.keys {
		name := &l.keys[i].name.text
		*name, rest = rest[:len(*name)], rest[len(*name):]
	}
}
