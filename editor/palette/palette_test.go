package palette_test

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/palette"
)

func TestProvidersAreRankedTogether(t *testing.T) {
	l := listing.OfProject(editortest.State(t, editortest.Project(t, editortest.Crates())))
	var opened *listing.Item
	providers := []palette.Provider{
		{Prefix: ">", Find: palette.Among(func() []palette.Entry {
			return []palette.Entry{{Title: "New material"}, {Title: "Show toolbar"}, {Title: "Bar chart"}, {Title: "Save all"}}
		})},
		{Find: palette.Assets(func() *listing.Listing { return l }, nil, func(item *listing.Item) { opened = item })},
	}
	for query, want := range map[string]string{
		"bar":      "Barrel, Barrel, Bar chart, Show toolbar",
		"> bar":    "Bar chart, Show toolbar",
		"nmat":     "New material",
		"all save": "Save all",
		"":         "New material, Show toolbar, Bar chart, Save all",
		"zzz":      "",
	} {
		var titles []string
		for _, e := range palette.Search(providers, query) {
			titles = append(titles, e.Title)
		}
		if got := strings.Join(titles, ", "); got != want {
			t.Errorf("%q gives %q, want %q", query, got, want)
		}
	}
	if palette.Search(providers, "WOOD")[0].Run(); opened != l.At("content/props/wood.texture.gres") {
		t.Errorf("it opened %v", opened)
	}
}
