package listing_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/vfs"
)

func names(l *listing.Listing, nodes []depgraph.Node) string {
	var list []string
	for _, n := range nodes {
		list = append(list, l.Items[n].Name+"."+l.Items[n].Type)
	}
	return strings.Join(list, " ")
}

func TestSearch(t *testing.T) {
	files := editortest.Crates()
	files["source/Café yard.png"] = fixture.PNG(2)
	for _, name := range []string{"Wall10", "wall9", "Wall008b", "arch"} {
		files["source/walls/"+name+".png"] = fixture.PNG(len(name))
	}
	p := editortest.Project(t, files)
	fixture.Check(t, os.Mkdir(p.Abs("content/empty"), 0o777))
	l := listing.OfProject(editortest.State(t, p))
	marks := func(mark string) func(*listing.Item) bool {
		if mark != "short" {
			return nil
		}
		return func(item *listing.Item) bool { return len(item.Name) == 4 }
	}
	var s listing.Searcher
	for _, c := range []struct{ folder, text, types, want string }{
		{"content/props", "", "", "wood.texture"},
		{"content/walls", "", "", "arch.texture Wall008b.texture wall9.texture Wall10.texture"},
		{"content", "wall", "", "Wall008b.texture wall9.texture Wall10.texture arch.texture"},
		{"content/empty", "", "", ""},
		{"content/empty", "wood", "", ""},
		{"content/props/gone", "", "", "wood.texture"},
		{"content", "CAFE", "", "Café yard.texture"},
		{"content", "cafe\u0301", "", "Café yard.texture"},
		{"content", "yard crate", "", "Crate.material Crate.mesh"},
		{"content", "yard", "texture mesh", "Café yard.texture Barrel.mesh Crate.mesh"},
		{"content/props", "type:tex", "", "wood.texture"},
		{"content", "type:nothing", "", ""},
		{"content/props", "is:short type:texture", "", "wood.texture"},
		{"content", "is:odd", "", ""},
		{"content", "content", "", ""},
		{"content/empty", l.At("content/props/wood.texture.gres").Ref.GUID.String(), "", "wood.texture"},
	} {
		q := listing.Query{Text: c.text, Folder: l.Folder(c.folder), Types: strings.Fields(c.types), Marks: marks}
		if got := names(l, s.Search(l, q)); got != c.want {
			t.Errorf("%q %q in %s: got %q, want %q", c.text, c.types, c.folder, got, c.want)
		}
	}
	if children := l.Root.Children; len(children) != 3 || children[0].Name != "empty" || children[1].Count() != 6 {
		t.Errorf("the root's folders are %v", children)
	}
}

func TestABundleHasItsProjectsReferences(t *testing.T) {
	p := editortest.Project(t, editortest.Crates())
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return nil, s.SetProject(t.Context(), "", []project.Assignment{{Key: "start", Value: "source/props/yard.gltf"}})
	})
	_, err := cook.Cook(t.Context(), p, cook.Options{})
	fixture.Check(t, err)
	mount, err := vfs.Open(p.Abs(project.BuildDir))
	fixture.Check(t, err)
	defer mount.Close()
	bundle, err := listing.OfCatalog(mount, p.Registry)
	fixture.Check(t, err)
	for _, l := range []*listing.Listing{listing.OfProject(editortest.State(t, p)), bundle} {
		g := l.Graph()
		wood := slices.IndexFunc(l.Items, func(item listing.Item) bool { return item.Name == "wood" })
		if got := names(l, g.Shipped.Chain(depgraph.Node(wood))); got != "yard.scene Crate.mesh Crate.material wood.texture" || len(g.Below(g.Start)) != 6 {
			t.Errorf("the chain is %q, and the start scene needs %s", got, names(l, g.Below(g.Start)))
		}
	}
}
