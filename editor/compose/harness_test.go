package compose_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// The scenes of the tests. The level places the house, which places the lamp; the
// porch is a lamp with more to it; and the yard is imported.
const (
	level = "content/level.scene.gres"
	house = "content/house.scene.gres"
	lamp  = "content/lamp.scene.gres"
	porch = "content/porch.scene.gres"
	yard  = "content/props/yard/yard.scene.gres"
)

func guidOf(path string) resource.GUID { return resource.GUID{}.Derive(path) }

func newProject(t testing.TB) *project.Project {
	p := editortest.Project(t, editortest.Crates())
	refs := strings.NewReplacer("LAMP", fmt.Sprintf(`{"$ref": "%s"}`, guidOf(lamp)), "HOUSE", fmt.Sprintf(`{"$ref": "%s"}`, guidOf(house)))
	for path, nodes := range map[string]string{
		lamp: `"bulb": {"name": "Bulb", "type": "light", "parent": "pole", "translation": [0, 2, 0], "intensity": 5},
			"pole": {"name": "Pole", "signals": {"on": {"signal": "pressed", "to": {"$node": "bulb"}, "call": "show"}}},
			"base": {"name": "Base"}, "root": {"name": "lamp", "scale": [2, 2, 2]}`,
		porch: `"root": {"name": "porch", "scene": LAMP}, "root/bulb": {"intensity": 7}, "step": {"name": "Step", "parent": "root/base"}`,
		house: `"door": {"name": "Door", "rotation": [0, 0.6, 0, 0.8], "components": {"follower": {"spline": {"$node": "hall/pole"}}}},
			"hall": {"name": "Hall", "scene": LAMP, "translation": [1, 0, 0]}, "hall/bulb": {"intensity": 9},
			"moth": {"name": "Moth", "parent": "hall/bulb"}, "root": {"name": "house"}`,
		level: `"a": {"name": "House", "scene": HOUSE, "translation": [5, 0, 0]}, "a/door": {"hidden": true},
			"b": {"name": "Bell", "parent": "a/door", "note": "a field that nothing knows", "translation": [0.10, 1e0, 0]},
			"c": {"name": "Wall", "scale": [1, 3, 1], "signals": {"ring": {"signal": "hit", "to": {"$node": "a/hall/bulb"}, "call": "hide"}}},
			"d": {"name": "Lost", "parent": "a/gone"}, "root": {"name": "level"}`,
	} {
		h := resource.Header{GUID: guidOf(path), Type: resource.TypeScene, Properties: resource.Mergeable(editortest.Value(t, `{"nodes": {`+refs.Replace(nodes)+`}}`))}
		text, err := h.Marshal()
		fixture.Check(t, err)
		fixture.Write(t, p.Abs(path), text)
	}
	return p
}

// bench is a scene that is open.
type bench struct {
	*compose.Scene
	t     testing.TB
	state *project.State
	store *document.Store
}

func open(t testing.TB, p *project.Project, path string) *bench {
	b := &bench{t: t, state: editortest.State(t, p), store: document.NewStore(p.Registry)}
	f, err := document.Read(b.state, b.guid(path))
	fixture.Check(t, err)
	prefabs, err := compose.ReadPrefabs(f.Header.GUID, b.saved)
	fixture.Check(t, err)
	b.Scene = compose.Open(b.store, b.store.Open(f), p.Registry, prefabs...)
	b.store.Changed = func([]*document.Document) { b.Sync() }
	ids := rand.New(rand.NewPCG(1, 2))
	b.NewID = func() resource.NodeID { return resource.NodeID(fmt.Sprintf("%012x", ids.Uint64()>>16)) }
	return b
}

func (b *bench) guid(path string) resource.GUID {
	e, err := b.state.Resolve(b.state.Root, path)
	fixture.Check(b.t, err)
	return e.GUID
}

func (b *bench) saved(guid resource.GUID) (*resource.Scene, error) {
	f, err := document.Read(b.state, guid)
	if err != nil {
		return nil, err
	}
	scene := new(resource.Scene)
	return scene, resource.Decode(f.Header.Effective(), scene)
}

func (b *bench) prefab(path string) *compose.Prefab {
	return compose.ReadPrefab(b.guid(path), b.Document.GUID(), b.saved)
}

func (b *bench) bytes() string {
	text, err := b.Document.Header().Marshal()
	fixture.Check(b.t, err)
	return string(text)
}

func (b *bench) file() string {
	text, err := os.ReadFile(b.state.Abs(b.Document.Path))
	fixture.Check(b.t, err)
	return string(text)
}

func (b *bench) save() {
	revisions := b.store.BeginSave(b.store.Dirty())
	session, err := b.state.Lock(b.t.Context())
	fixture.Check(b.t, err)
	errs := session.Save(b.t.Context(), revisions)
	for _, err := range append(errs, session.Close()) {
		fixture.Check(b.t, err)
	}
	b.store.EndSave(revisions, errs)
}

func (b *bench) nodes(ids ...resource.NodeID) (nodes []*compose.Node) {
	b.t.Helper()
	for _, id := range ids {
		if nodes = append(nodes, b.Node(id)); b.Node(id) == nil {
			b.t.Fatalf("there is no node %s", id)
		}
	}
	return nodes
}

func (b *bench) set(id resource.NodeID, path, json string) error {
	var v resource.Value
	if json != "" {
		v = editortest.Value(b.t, json)
	}
	return b.Set(path, b.nodes(id), strings.Split(path, "."), func(int) resource.Value { return v })
}

// agrees compares the tree with what the cook and the runtime make of the bytes that a save would write.
func (b *bench) agrees() {
	b.t.Helper()
	h := *b.Document.Header()
	_, _, err := b.Registry.Bind(h.Type, h.Effective())
	fixture.Check(b.t, err)
	want, _, err := resource.Expand(h.GUID, func(guid resource.GUID) (*resource.Scene, error) {
		if guid != h.GUID {
			return b.saved(guid)
		}
		scene := new(resource.Scene)
		return scene, resource.Decode(h.Effective(), scene)
	})
	fixture.Check(b.t, err)
	got := slices.Collect(b.Root().Tree())
	if len(got) != len(want) || b.Len() != len(want) {
		b.t.Fatalf("the tree has %d nodes and counts %d, and the file has %d:\n%s", len(got), b.Len(), len(want), b.bytes())
	}
	for i, w := range want {
		g := got[i].Placed()
		if g.ID != w.ID || g.Scope != w.Scope || !resource.OpenNode(g.Properties).Equal(resource.OpenNode(w.Properties)) || i > 0 && got[i].Parent != got[w.Parent] {
			b.t.Fatalf("node %d is %s %s, and the file has %s %s:\n%s", i, g.ID, g.Properties.AppendCompact(nil), w.ID, w.Properties.AppendCompact(nil), b.bytes())
		}
	}
}

// portrait describes a subtree by what it means, and not by its ids: nodes that it names are given by their position in it.
func portrait(top *compose.Node) string {
	nodes := slices.Collect(top.Tree())
	var text []byte
	for _, n := range nodes {
		v := n.Values().RemapNodes(func(id resource.NodeID) resource.NodeID {
			return resource.NodeID(fmt.Sprint(slices.IndexFunc(nodes, func(n *compose.Node) bool { return n.ID == id })))
		})
		v.Members = slices.DeleteFunc(slices.Clone(v.Members), func(m resource.Member) bool {
			return m.Name == "parent" || m.Name == "order" || m.Name == "scene" || m.Name == "name" && (n == top || m.Value.Text == "")
		})
		text = append(v.Sorted().AppendCompact(fmt.Appendf(text, "%d ", slices.Index(nodes, n.Parent))), '\n')
	}
	return string(text)
}

func near(a, b space.Transform) bool {
	for i := range 3 {
		for j := range 4 {
			if d, size := a[i][j]-b[i][j], max(1, a.Origin().Length(), a.Axis(0).Length(), a.Axis(1).Length(), a.Axis(2).Length()); max(d, -d) > 1e-3*size {
				return false
			}
		}
	}
	return true
}
