package compose_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/scenery"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// chance does operations at random, and checks what each promises.
type chance struct {
	*bench
	*rand.Rand
}

func pick[T any](c chance, among ...T) T { return among[c.IntN(len(among))] }

func (c chance) node() *compose.Node { return pick(c, slices.Collect(c.Root().Tree())...) }

func (c chance) some() []*compose.Node {
	c.Select(c.node())
	for c.IntN(3) == 0 {
		c.Toggle(c.node())
	}
	return c.Selection()
}

func (c chance) vec(least, most float32) (v space.Vec) {
	for i := range v {
		v[i] = least + c.Float32()*(most-least)
	}
	return v
}

func (c chance) pose(int) space.Pose {
	return space.Pose{Translation: c.vec(-5, 5), Rotation: space.FromEuler(c.vec(-3, 3)), Scale: c.vec(0.7, 1.4)}
}

func (c chance) component() string { return pick(c, "light", "camera", "follower", "sound") }

var operations = map[string]func(c chance) error{
	"add": func(c chance) error {
		_, err := c.Add(c.node(), "Thing", resource.Value{}.With("type", resource.Text(c.component())))
		return err
	},
	"place": func(c chance) error {
		at := c.vec(-9, 9)
		n, err := c.Place(c.node(), "Crate", resource.TypeMesh, c.guid("content/props/yard/Crate.mesh.gres"), at)
		if err == nil && n.World().Origin().Sub(at).Length() > 1e-3 {
			c.t.Fatalf("it was placed at %v, and is at %v", at, n.World().Origin())
		}
		return err
	},
	"instantiate": func(c chance) error {
		_, err := c.Instantiate(c.node(), "Part", c.prefab(pick(c, house, lamp, porch, yard, level)), c.vec(-9, 9))
		return err
	},
	"delete": func(c chance) error {
		nodes, left := c.some(), c.Len()
		for _, top := range compose.Tops(nodes) {
			left -= len(slices.Collect(top.Tree()))
		}
		err := c.Delete(nodes)
		if err == nil && (c.Len() != left || len(c.Selection()) > 0) {
			c.t.Fatalf("%d nodes are left and %d selected, want %d and none", c.Len(), len(c.Selection()), left)
		}
		return err
	},
	"reparent": func(c chance) error { return c.move(c.some(), c.node()) },
	"reorder": func(c chance) error {
		n := c.node()
		if n.Parent == nil {
			return nil
		}
		return c.move([]*compose.Node{n}, n.Parent)
	},
	"duplicate": func(c chance) error {
		tops := compose.Tops(c.some())
		if c.Len() > 80 {
			return nil
		}
		var want []string
		for _, top := range tops {
			want = append(want, portrait(top))
		}
		copies, err := c.Duplicate(tops)
		for i, n := range copies {
			if portrait(n) != want[i] || n.Parent != tops[i].Parent || n == tops[i] {
				c.t.Fatalf("the copy of %s is\n%swant\n%s", tops[i].ID, portrait(n), want[i])
			}
		}
		return err
	},
	"rename": func(c chance) error { return c.Rename(c.node(), pick(c, "Ünïcode \"name\"", "Thing", "Thing 2", "")) },
	"hide":   func(c chance) error { return c.SetHidden(c.some(), c.IntN(2) == 0) },
	"pose":   func(c chance) error { return c.SetPose("Move", c.some(), c.pose) },
	"drag": func(c chance) (err error) {
		nodes := c.some()
		c.store.BeginGesture()
		for range 3 {
			err = c.SetPose("Move", nodes, c.pose)
		}
		pick(c, c.store.EndGesture, c.store.EndGesture, c.store.CancelGesture)()
		return err
	},
	"set": func(c chance) error {
		v := pick(c, form.NumberValue(c.Float64()), form.NumberValue(5), resource.Value{}, resource.Value{Kind: resource.Null}, resource.Text("bad"))
		return c.SetAt("Set", c.some(), func(n *compose.Node) []string { return n.Keys("light", "intensity") }, func(int) resource.Value { return v })
	},
	"points": func(c chance) error { // As a spline's handles and the inspector's lists edit them.
		n := c.node()
		keys, v := n.Keys("spline", "points"), resource.Value{}.With("position", form.Numbers(c.Float64(), 0, 1))
		if points := n.Values().Get(keys...); len(points.Members) > 0 && c.IntN(2) == 0 {
			keys, v = append(keys, "0", "position"), v.Get("position")
		} else {
			v = form.Spliced(points, 0, c.IntN(min(len(points.Members), 1)+1), v)
		}
		return c.Set("Move a point", []*compose.Node{n}, keys, func(int) resource.Value { return v })
	},
	"paint": func(c chance) error {
		v := form.Spliced(resource.Value{}, 0, 0, resource.Value{}.With("to", compose.Ref(c.guid("content/props/yard/Barrel.material.gres"))))
		return c.SetAt("Apply", c.some(), func(n *compose.Node) []string { return n.Keys("mesh", "materials") }, func(int) resource.Value { return v })
	},
	"refer": func(c chance) error {
		to := resource.Value{}.With("$node", resource.Text(string(c.node().ID)))
		return c.Set("Connect", c.some(), []string{"signals", "on", "to"}, func(int) resource.Value { return to })
	},
	"take back": func(c chance) error {
		return c.Set("Revert", c.some(), []string{pick(c, "name", "translation", "signals", "components")}, func(int) resource.Value { return resource.Value{} })
	},
	"add component": func(c chance) error {
		nodes, name := c.some(), c.component()
		err := c.AddComponent(nodes, name, resource.Value{})
		if err == nil && slices.ContainsFunc(nodes, func(n *compose.Node) bool { return !n.Has(name) }) {
			c.t.Fatalf("a node has no %s", name)
		}
		return err
	},
	"remove component": func(c chance) error {
		nodes, name := c.some(), c.component()
		err := c.RemoveComponent(nodes, name)
		if err == nil && slices.ContainsFunc(nodes, func(n *compose.Node) bool { return n.Has(name) }) {
			c.t.Fatalf("a node still has its %s", name)
		}
		return err
	},
	"revert": func(c chance) error { return c.Revert(c.some()) },
	"make local": func(c chance) error {
		n, want := c.node(), portrait(c.Root())
		if n.Owner != nil {
			n = n.Owner
		}
		was, outer := c.bytes(), c.level()
		placers, err := compose.ReadPlacers(c.state, c.Document.GUID(), nil, c.drafted)
		fixture.Check(c.t, err)
		err = c.MakeLocal(n, placers...)
		if got := c.level(); got != outer {
			c.t.Fatalf("with %s local the level is\n%swant\n%s%s%s", n.ID, got, outer, was, c.bytes())
		}
		if got := portrait(c.Root()); got != want || len(c.Wanted()) > 0 {
			c.t.Fatalf("with %s local the scene is\n%swant\n%s%s%s", n.ID, got, want, was, c.bytes())
		}
		return err
	},
	"undo and redo": func(c chance) error {
		c.store.Undo()
		c.agrees()
		c.store.Redo()
		return nil
	},
}

// drafted reads a scene as it is being edited.
func (c chance) drafted(guid resource.GUID) (*resource.Scene, error) {
	d := c.store.Get(guid)
	if d == nil {
		return c.saved(guid)
	}
	scene := new(resource.Scene)
	return scene, resource.Decode(d.Header().Effective(), scene)
}

// level returns the portrait of the scene that places the house, with all unsaved changes.
func (c chance) level() string {
	f, err := document.Read(c.state, guidOf(level))
	fixture.Check(c.t, err)
	prefabs, err := compose.ReadPrefabs(guidOf(level), c.drafted)
	fixture.Check(c.t, err)
	s := compose.Open(c.store, c.store.Open(f), c.Registry, prefabs...)
	defer s.Close()
	return portrait(s.Root())
}

func (c chance) move(nodes []*compose.Node, parent *compose.Node) error {
	tops, before := compose.Tops(nodes), pick(c, append(slices.Clone(parent.Children()), nil)...)
	var want []*compose.Node
	for _, n := range append(slices.Clone(parent.Children()), nil) {
		if n == before {
			want = append(want, tops...)
		}
		if n != nil && !slices.Contains(tops, n) {
			want = append(want, n)
		}
	}
	stood := map[*compose.Node]space.Transform{}
	for n := range c.Root().Tree() {
		stood[n] = n.World()
	}
	if err := c.Move(nodes, parent, before); err != nil {
		return err
	}
	if !slices.Equal(parent.Children(), want) {
		c.t.Fatalf("the children of %s are out of order:\n%s", parent.ID, c.bytes())
	}
	for n, was := range stood {
		if !near(n.World(), was) {
			c.t.Fatalf("%s stood at %v, and now at %v", n.ID, was, n.World())
		}
	}
	return nil
}

// shown keeps a world in step with the scene, as the editor does, and returns a check that it has just the tree's nodes, where those are.
func (c chance) shown() (check func()) {
	drawn := scenery.New(c.Scene, nil, vfs.Overlay(), nil)
	c.t.Cleanup(drawn.Close)
	c.Changed = drawn.Follow
	return func() {
		for n := range c.Root().Tree() {
			if made := drawn.Node(n); !made.Alive() || !near(made.World(), n.World()) || made.Name() != n.Name || drawn.World().Len() != c.Len() {
				c.t.Fatalf("of %d nodes the world has %d, and %s at %v, want %v", c.Len(), drawn.World().Len(), n.ID, made.World(), n.World())
			}
		}
	}
}

func TestUndoingAllGivesTheSavedBytesAndRedoingAllTheEditedOnes(t *testing.T) {
	seeds := uint64(24)
	if os.Getenv("GIBBON_SWEEP") != "" {
		seeds = 1000
	}
	p, names, worked := newProject(t), slices.Sorted(maps.Keys(operations)), map[string]int{}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := chance{open(t, p, []string{level, yard, porch, house}[seed/2%4]), rand.New(rand.NewPCG(seed, 0))}
			saved := c.file()
			defer fixture.Write(t, p.Abs(c.Document.Path), []byte(saved))
			defer fixture.Write(t, p.Abs(level), fixture.Read(t, p.Abs(level)))
			c.agrees()
			shows := c.shown()
			for step := range 60 {
				name, was := pick(c, names...), c.bytes()
				t.Log(name)
				if err := operations[name](c); c.bytes() != was {
					fixture.Check(t, err) // What fails changes nothing.
					worked[name]++
				}
				if c.agrees(); step == 30 && seed%2 == 1 {
					c.save()
					c.state = open(t, p, level).state
				}
			}
			edited := c.bytes()
			for c.store.Undo() != nil {
				shows()
			}
			if c.agrees(); c.bytes() != saved || seed%2 == 0 && c.Document.Dirty() {
				t.Fatalf("with all undone it is\n%swant\n%s", c.bytes(), saved)
			}
			for c.store.Redo() != nil {
				shows()
			}
			if c.agrees(); c.bytes() != edited {
				t.Fatalf("with all redone it is\n%swant\n%s", c.bytes(), edited)
			}
			// A crash here would lose nothing.
			again := open(t, p, c.Document.Path)
			again.store.Restore(again.state, c.store.Unsaved()())
			if left := again.store.Unsaved()(); len(left) > 0 && !left[0].Nodes {
				t.Error("what was recovered is no patch, so each edit costs the whole scene")
			}
			if c.save(); c.file() != edited || again.bytes() != edited {
				t.Fatalf("saved it is\n%srecovered\n%swant\n%s", c.file(), again.bytes(), edited)
			}
		})
	}
	for _, name := range names {
		if worked[name] == 0 && name != "undo and redo" {
			t.Errorf("%s never changed anything", name)
		}
	}
}
