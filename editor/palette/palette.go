// Package palette is the search behind the command palette: providers offer
// entries for what has been typed, and the best come first. It knows no widget.
package palette

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/listing"
)

// Limit is how many entries a search gives.
const Limit = 50

// Entry is one thing that the palette can do.
type Entry struct {
	Title string
	// Detail tells entries of one title apart, and Hint is a shortcut.
	Detail, Hint string
	// Item is the asset that it stands for. Otherwise it is a folder, or has a glyph as SVG path data.
	Item   *listing.Item
	Folder bool
	Glyph  string
	// Score orders entries, the greatest first. See [Match].
	Score int
	Run   func()
}

// Provider offers entries.
type Provider struct {
	// Prefix, typed first, asks this provider alone.
	Prefix string
	// Find returns the entries for a query. It runs at each key, within the frame.
	Find func(query string) []Entry
}

// Search asks the providers. Entries of equal score keep their order.
func Search(providers []Provider, query string) (entries []Entry) {
	query = strings.TrimSpace(query)
	if i := slices.IndexFunc(providers, func(p Provider) bool { return p.Prefix != "" && strings.HasPrefix(query, p.Prefix) }); i >= 0 {
		providers, query = providers[i:i+1], strings.TrimSpace(query[len(providers[i].Prefix):])
	}
	for _, p := range providers {
		entries = append(entries, p.Find(query)...)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(b.Score, a.Score) })
	return entries[:min(len(entries), Limit)]
}

// Match scores a title for a query, and gives zero where it does not match. All of
// the title is best, then its start, the start of a word, any part, all the query's
// words, and last the starts of words, as "nm" is of "New material".
func Match(query, title string) int {
	query, title = listing.Fold(query), listing.Fold(title)
	shorter := 99 - min(len(title), 99)
	at := strings.Index(title, query)
	switch {
	case query == "":
		return 1
	case title == query:
		return 600
	case at == 0:
		return 500 + shorter
	case at > 0 && isBreak(rune(title[at-1])):
		return 400 + shorter
	case at > 0:
		return 300 + shorter
	case !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(title, word) }):
		return 200 + shorter
	case abbreviates(strings.ReplaceAll(query, " ", ""), strings.FieldsFunc(title, isBreak)):
		return 100 + shorter
	}
	return 0
}

func isBreak(r rune) bool { return strings.ContainsRune(" _-./:", r) }

// abbreviates reports whether query is made of the starts of words, in order.
func abbreviates(query string, words []string) bool {
	// reached[n] is set where the words so far can spell the first n bytes.
	reached := make([]bool, len(query)+1)
	reached[0] = true
	for _, word := range words {
		for n := len(query) - 1; n >= 0; n-- {
			for k := 0; reached[n] && k < len(word) && n+k < len(query) && word[k] == query[n+k]; k++ {
				reached[n+k+1] = true
			}
		}
	}
	return reached[len(query)]
}

// Among returns the Find of a provider whose entries are few enough to list.
func Among(list func() []Entry) func(string) []Entry {
	return func(query string) (found []Entry) {
		for _, e := range list() {
			if e.Score = Match(query, e.Title); e.Score > 0 {
				found = append(found, e)
			}
		}
		return found
	}
}

// Assets returns the Find of a provider of a listing's items. Given types, it
// keeps to them, and offers some before anything is typed.
func Assets(current func() *listing.Listing, types []string, open func(*listing.Item)) func(string) []Entry {
	var searcher listing.Searcher
	return func(query string) (entries []Entry) {
		l := current()
		if query == "" && types == nil {
			return nil
		}
		found := searcher.Search(l, listing.Query{Text: query, Types: types})
		if found = found[:min(len(found), Limit)]; query != "" {
			found = searcher.Shortest(l, Limit) // Scoring every one would not fit in a frame.
		}
		for _, n := range found {
			item := &l.Items[n]
			entries = append(entries, Entry{
				Title: item.Name, Detail: item.Folder.Path, Item: item,
				Score: max(Match(query, item.Name), 1), Run: func() { open(item) },
			})
		}
		return entries
	}
}
