package compose_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// holds checks what the file would hold for a node.
func (b *bench) holds(id resource.NodeID, want string) {
	b.t.Helper()
	var got []byte
	if v := b.Document.Draft().Node(id); !v.IsZero() {
		got = resource.OpenNode(v).AppendCompact(nil)
	}
	if b.agrees(); string(got) != want {
		b.t.Errorf("%s holds %s, want %s", id, got, want)
	}
}

func TestOverridesAreOnlyDifferences(t *testing.T) {
	b := open(t, newProject(t), level)
	bulb := b.Node("a/hall/bulb")
	fixture.Check(t, b.set(bulb.ID, "intensity", "20"))
	b.holds(bulb.ID, `{"intensity":20}`)
	if !bulb.Overridden() || b.Node("a/hall/pole").Overridden() || bulb.Source() != guidOf(house) || b.Node("a/hall").Source() != guidOf(lamp) {
		t.Error("the wrong nodes are marked, or lead to the wrong scenes")
	}
	fixture.Check(t, b.set(bulb.ID, "intensity", "9")) // What the house gives it.
	if b.holds(bulb.ID, ""); b.Document.Dirty() {
		t.Error("it is unsaved, and nothing differs")
	}

	fixture.Check(t, b.RemoveComponent(b.nodes("a/door"), "follower"))
	b.holds("a/door", `{"hidden":true,"components":{"follower":null}}`)
	fixture.Check(t, b.Delete(b.nodes("a/hall")))
	b.holds("a/hall", `{"removed":true}`)
	fixture.Check(t, b.Revert(b.nodes("a")))
	b.holds("a/hall", "")
	b.holds("a/door", "{}")
	if !bulb.Present() || b.Node("a").Overridden() || b.Node("a").Pose.Translation != (space.Vec{5, 0, 0}) || b.Node("b").Parent != b.Node("a/door") {
		t.Errorf("after reverting, the scene is\n%s", b.bytes())
	}
}

func TestAnEditWritesWhatItChangesAndNoMore(t *testing.T) {
	b := open(t, newProject(t), level)
	pose := b.Node("b").Pose
	pose.Scale = space.Vec{0.1 + 0.2, 2.9999998, 1}
	fixture.Check(t, b.SetPose("Scale", b.nodes("b"), func(int) space.Pose { return pose }))
	b.holds("b", `{"name":"Bell","parent":"a/door","note":"a field that nothing knows","translation":[0.10,1e0,0],"scale":[0.3,3,1]}`)

	fixture.Check(t, b.Move(b.nodes("c"), b.Node("a"), nil))
	b.holds("c", `{"name":"Wall","scale":[1,3,1],"signals":{"ring":{"signal":"hit","to":{"$node":"a/hall/bulb"},"call":"hide"}},"order":10,"parent":"a","translation":[-5,0,0]}`)

	// A saved node leaves a mark that it was deleted, and one that never was saved leaves nothing.
	n, err := b.Add(b.Node("c"), "Nail", resource.Value{})
	fixture.Check(t, err)
	fixture.Check(t, b.Delete(b.nodes("c")))
	b.holds("c", `{"removed":true}`)
	b.holds(n.ID, "")
}

func TestANodeOutlivesAParentThatThePlacedSceneDeletes(t *testing.T) {
	p := newProject(t)
	b, inner := open(t, p, house), open(t, p, lamp)
	moth := b.Node("moth")
	fixture.Check(t, inner.Delete(inner.nodes("pole")))
	inner.save()
	b.Supply(b.prefab(lamp))
	if b.agrees(); !moth.Present() || !moth.Orphan() || moth.Parent != b.Node("hall") {
		t.Error("the node does not hang from the instance as an orphan")
	}
	inner.store.Undo()
	inner.save()
	b.Supply(b.prefab(lamp))
	if b.agrees(); moth.Orphan() || moth.Parent != b.Node("hall/bulb") {
		t.Error("the node has not gone back to its parent")
	}
}

func TestCopiesAreNumbered(t *testing.T) {
	b := open(t, newProject(t), level)
	first, err := b.Duplicate(b.nodes("c"))
	fixture.Check(t, err)
	more, err := b.Duplicate(append(b.nodes("c"), first...))
	fixture.Check(t, err)
	if got := first[0].Name + more[0].Name + more[1].Name; got != "Wall 2Wall 3Wall 4" || !slices.Equal(b.Selection(), more) {
		t.Errorf("the copies are called %s", got)
	}
}

func TestWhatCannotBeDoneIsRefusedAndChangesNothing(t *testing.T) {
	p := newProject(t)
	b := open(t, p, level)
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"below itself":            b.Move(b.nodes("a"), b.Node("b"), nil),
		"part of a placed scene":  b.Move(b.nodes("a/door"), b.Root(), nil),
		"root cannot be deleted":  b.Delete(b.nodes("c", "root")),
		"cannot be duplicated":    second(b.Duplicate(b.nodes("root"))),
		"cannot be empty":         b.Rename(b.Node("c"), " "),
		"want a number":           b.set("a/hall/bulb", "intensity", `"bright"`),
		"type is light already":   b.set("a/hall/bulb", "components.light.range", "1"),
		"are not set as values":   b.set("c", "parent", `"c"`),
		"does not place a scene":  b.MakeLocal(b.Node("c")),
		"a texture cannot be":     second(b.Place(b.Root(), "wood", resource.TypeTexture, guidOf(""), space.Vec{})),
		"placed inside itself":    second(b.Instantiate(b.Root(), "level", b.prefab(level), space.Vec{})),
		"transform is not finite": b.SetPose("", b.nodes("c"), func(int) space.Pose { return space.Pose{Scale: space.Vec{3e38}.Scale(9)} }),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || diag.List(err, "")[0].File != level {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	inner := open(t, p, lamp)
	if _, err := inner.Instantiate(inner.Root(), "level", inner.prefab(level), space.Vec{}); err == nil || inner.Document.Dirty() || b.Document.Dirty() {
		t.Errorf("placing a scene in one that it places gave %v", err)
	}
}

func TestTheTreeFollowsAPlacedSceneAndAMerge(t *testing.T) {
	p := newProject(t)
	b := open(t, p, level)
	fixture.Check(t, b.Rename(b.Node("c"), "Fence"))
	editortest.Set(t, p, house, "nodes.door.removed", "true")
	editortest.Set(t, p, lamp, "nodes.Shade.parent", "Pole")
	editortest.Set(t, p, level, "nodes.c.hidden", "true")
	b.state = editortest.State(t, p)
	if outdated := b.Outdated([]resource.GUID{guidOf(lamp)}); len(outdated) != 1 || outdated[0] != guidOf(house) {
		t.Fatalf("%v are outdated", outdated)
	}
	b.Select(b.nodes("a/door", "c")...)
	b.Supply(b.prefab(house))
	b.store.Refresh(b.state)
	b.store.Merge(b.Document)
	if b.agrees(); b.Node("a/door") != nil || !b.Node("b").Orphan() || len(b.Selection()) != 1 || b.Node("c").Name != "Fence" || !b.Node("c").Hidden {
		t.Errorf("the scene is\n%s", b.bytes())
	}
}

func TestARiggedModelKeepsItsIDsAndClipsWhenMadeLocal(t *testing.T) {
	b := open(t, newProject(t), level)
	clip, skin := compose.Ref(guidOf("walk")), compose.Ref(guidOf("skin"))
	model := compose.ReadPrefab(guidOf("fox"), b.Document.GUID(), func(resource.GUID) (*resource.Scene, error) {
		body := editortest.Value(t, `{"type": "mesh"}`).With("skin", skin)
		return &resource.Scene{Nodes: resource.Nodes{"hip": editortest.Value(t, `{"name": "Hip"}`), "body": body}, Animations: []resource.Ref{{GUID: guidOf("walk")}}}, nil
	})
	place := func() *compose.Node {
		n, err := b.Instantiate(b.Root(), "Fox", model, space.Vec{})
		fixture.Check(t, err)
		return n
	}
	fox := place()
	fixture.Check(t, b.AddComponent([]*compose.Node{fox}, "animator", resource.Value{}))
	fixture.Check(t, b.MakeLocal(fox))
	if clips := fox.Values().Get("components", "animator", "clips").Members; b.Node("hip").Parent != fox || len(clips) != 1 || !clips[0].Value.Equal(clip) {
		t.Errorf("the scene is\n%s", b.bytes())
	}
	if _, err := b.Duplicate([]*compose.Node{fox}); err == nil || b.MakeLocal(place()) == nil {
		t.Error("a second copy follows the joints of the first")
	}
}

func TestAnOpenScenesDocumentIsKept(t *testing.T) {
	b := open(t, newProject(t), level)
	for _, want := range []*document.Document{b.Document, nil} {
		if b.store.Trim(nil); b.store.Get(guidOf(level)) != want {
			t.Errorf("the store does not have %v", want)
		}
		b.Close()
	}
}

func TestScenesThatPlaceOneFollowWhatIsMadeLocalInIt(t *testing.T) {
	for _, c := range []struct {
		scene    string
		instance resource.NodeID
	}{{house, "hall"}, {porch, "root"}} {
		p := newProject(t)
		const town = "content/town.scene.gres"
		editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
			return s.New(t.Context(), p.Root, resource.TypeScene, "content/town")
		})
		outer := open(t, p, town)
		for _, path := range []string{level, porch} {
			_, err := outer.Instantiate(outer.Root(), "Part", outer.prefab(path), space.Vec{})
			fixture.Check(t, err)
		}
		for _, n := range slices.Collect(outer.Root().Tree()) {
			if n.Name == "Bulb" {
				fixture.Check(t, outer.set(n.ID, "intensity", "33"))
				_, err := outer.Add(n, "Fly", editortest.Value(t, `{"signals": {"on": {"to": {"$node": "`+string(n.ID)+`"}}}}`))
				fixture.Check(t, err)
			}
		}
		outer.save()
		want, files := portrait(outer.Root()), fixture.Snapshot(t, p.Root, ".gibbon")

		b := open(t, p, c.scene)
		placers, err := compose.ReadPlacers(b.state, b.Document.GUID(), nil, b.saved)
		fixture.Check(t, err)
		b.store.Allow = func(d *document.Document) error { return map[string]error{town: fs.ErrPermission}[d.Path] }
		if err := b.MakeLocal(b.Node(c.instance), placers...); err == nil || b.store.Dirty() != nil {
			t.Errorf("with the town locked it gave %v, and changed %d scenes", err, len(b.store.Dirty()))
		}
		b.store.Allow = nil
		fixture.Check(t, b.MakeLocal(b.Node(c.instance), placers...))
		b.save()
		if got := portrait(open(t, p, town).Root()); got != want {
			t.Errorf("with %s local, the town is\n%swant\n%s", c.instance, got, want)
		}
		b.store.Undo()
		b.save()
		if changed := files.Diff(fixture.Snapshot(t, p.Root, ".gibbon")); changed != nil {
			t.Errorf("one undo left %v changed", changed)
		}
	}
}

func TestAMergeKeepsWhatIChangedAndTheyDeleted(t *testing.T) {
	deleting := func(id resource.NodeID) func(*bench) {
		return func(b *bench) {
			fixture.Check(t, b.Delete(b.nodes(id)))
			b.save()
		}
	}
	hiding := func(id resource.NodeID) func(*bench) {
		return func(b *bench) { fixture.Check(t, b.SetHidden(b.nodes(id), true)) }
	}
	for name, c := range map[string]struct{ mine, theirs func(*bench) }{
		"a node":                   {hiding("c"), deleting("c")},
		"a part":                   {hiding("a/hall"), deleting("a/hall")},
		"a node below an instance": {hiding("b"), deleting("a")},
		"the parent of a new node": {func(b *bench) {
			_, err := b.Add(b.Node("c"), "Nail", resource.Value{})
			fixture.Check(t, err)
		}, deleting("c")},
		"moves that make a loop": {func(b *bench) { fixture.Check(t, b.Move(b.nodes("c"), b.Node("b"), nil)) }, func(b *bench) {
			fixture.Check(t, b.Move(b.nodes("a"), b.Node("c"), nil))
			b.save()
		}},
		"a node that git took out": {hiding("c"), func(b *bench) {
			h := *b.Document.Header()
			h.Properties = h.Properties.With("nodes", h.Properties.Get("nodes").With("c", resource.Value{}))
			text, err := h.Marshal()
			fixture.Check(t, err)
			fixture.Write(t, b.state.Abs(level), text)
		}},
	} {
		p := newProject(t)
		b := open(t, p, level)
		fixture.Check(t, b.Delete(b.nodes("d"))) // It would go with the house, and I have not changed it.
		c.mine(b)
		want := portrait(b.Root())
		c.theirs(open(t, p, level))
		b.store.Refresh(editortest.State(t, p))
		b.store.Merge(b.Document)
		now := b.Document.Header().Properties
		if b.agrees(); portrait(b.Root()) != want || !now.Equal(resource.Mergeable(now)) {
			t.Errorf("having merged %s, the scene is\n%swant\n%s%s", name, portrait(b.Root()), want, b.bytes())
		}
	}
}

func TestAnImportedNodeGoesWithTheInstanceThatItWasPutIn(t *testing.T) {
	b := open(t, newProject(t), yard)
	crate := b.Root().Children()[0]
	n, err := b.Instantiate(b.Root(), "Lamp", b.prefab(lamp), space.Vec{})
	fixture.Check(t, err)
	fixture.Check(t, b.Move([]*compose.Node{crate}, b.Node(n.ID+"/pole"), nil))
	fixture.Check(t, b.Delete([]*compose.Node{n}))
	if b.agrees(); crate.Present() {
		t.Errorf("the scene is\n%s", b.bytes())
	}
}
