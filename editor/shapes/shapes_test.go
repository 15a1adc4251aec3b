package shapes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/shapes"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const level = "content/main.scene.gres"

type bench struct {
	*testing.T
	*shapes.Set
	scene *compose.Scene
	store *document.Store
}

func open(t *testing.T, p *project.Project) bench {
	live, err := cook.NewLive(t.Context(), p, cook.LiveOptions{})
	fixture.Check(t, err)
	round, err := live.Read(t.Context())
	fixture.Check(t, err)
	e, err := round.State.Resolve("", level)
	fixture.Check(t, err)
	f, err := document.Read(round.State, e.GUID)
	fixture.Check(t, err)
	b := bench{T: t, store: document.NewStore(round.State.Registry)}
	b.scene = compose.Open(b.store, b.store.Open(f), round.State.Registry)
	b.Set = shapes.New(b.scene, round.Catalog, nil)
	b.scene.Changed, b.scene.Selected = b.Follow, b.Select
	t.Cleanup(b.Close)
	return b
}

func (b bench) add(parent *compose.Node, properties string) *compose.Node {
	b.Helper()
	n, err := b.scene.Add(parent, "node", editortest.Value(b, properties))
	fixture.Check(b, err)
	return n
}

func (b bench) handle(name string) (found shapes.Handle) {
	b.Helper()
	b.Update()
	b.Draw(shapes.Pen{Line: func(_, _ space.Vec, _ shapes.Role) {}, Handle: func(h shapes.Handle) {
		if h.Name == name {
			found = h
		}
	}})
	if found.Drag == nil {
		b.Fatalf("there is no handle %s", name)
	}
	return found
}

func TestHandlesGoWhereTheyAreDragged(t *testing.T) {
	b := open(t, editortest.Project(t, nil))
	// It turns X into -Z, and doubles that.
	above := b.add(b.scene.Root(), `{"translation": [10, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [2, 1, 1]}`)
	const path = `{"type": "spline", "points": [{"position": [0, 0, 0]}, {"position": [4, 0, 0]}], "markers": [{"name": "gate", "distance": 1}]}`
	for _, c := range []struct {
		node, handle string
		to           space.Vec
		keys         []string
		want         string
	}{
		{`{"type": "light"}`, "range", space.Vec{5, 0, 0}, []string{"range"}, "5"},
		{`{"type": "light", "light": "spot"}`, "range", space.Vec{4, 0, 0}, []string{"range"}, "6"},
		{`{"type": "light", "light": "spot", "range": 2}`, "outerCone", space.Vec{10 - 1.7320508, 0, -1}, []string{"outerCone"}, "0.524"},
		{`{"type": "light", "light": "directional"}`, "aim", space.Vec{10, -3, 0}, []string{"type"}, `"light"`},
		{`{"components": {"collider": {}}}`, "+x", space.Vec{10, 0, -5}, []string{"components", "collider"}, `{"center":[1,0,0],"size":[3,1,1]}`},
		{`{"type": "collider"}`, "-y", space.Vec{10, -2, 0}, []string{"center"}, `[0,-0.75,0]`},
		{`{"type": "collider", "shape": "sphere"}`, "radius", space.Vec{10, 0, 3}, []string{"radius"}, `1.5`},
		{`{"type": "collider", "shape": "capsule"}`, "height", space.Vec{10, 2, 0}, []string{"height"}, `4`},
		{`{"type": "character"}`, "height", space.Vec{10, 1, 0}, []string{"height"}, `1`},
		{path, "point 1", space.Vec{10, 1, -4}, []string{"points"}, `[{"position":[0,0,0]},{"position":[2,1,0]}]`},
		{path, "point 2", space.Vec{11, 0, -8}, []string{"points"}, `[{"position":[0,0,0]},{"position":[4,0,0]},{"position":[4,0,1]}]`},
		{path, "handle 1 -1", space.Vec{10, 1, -8}, []string{"points"}, `[{"position":[0,0,0]},{"position":[4,0,0],"handle":[0,-1,0]}]`},
		{path, "marker 0", space.Vec{10, 0, -6}, []string{"markers"}, `[{"name":"gate","distance":3}]`},
	} {
		n := b.add(above, c.node)
		before, h := n.Own(), b.handle(c.handle)
		b.store.BeginGesture()
		for _, to := range []space.Vec{h.At.Lerp(c.to, 0.5), c.to} {
			fixture.Check(t, h.Drag(to))
			b.Update()
		}
		b.store.EndGesture()
		if got, at := string(n.Values().Get(c.keys...).AppendCompact(nil)), b.handle(c.handle).At; got != c.want || at.Sub(c.to).Length() > 0.01 {
			t.Errorf("%s of %s: it is at %v, and the value is %s", c.handle, c.node, at, got)
		}
		b.store.Undo()
		if b.scene.Sync(); !n.Own().Equal(before) || b.handle(c.handle).At != h.At {
			t.Errorf("%s of %s: undoing left %s", c.handle, c.node, n.Own().AppendCompact(nil))
		}
	}
}

func TestOverlays(t *testing.T) {
	p := editortest.Project(t, editortest.Crates())
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return s.New(t.Context(), "", resource.TypeNavMesh, "ways")
	})
	editortest.Set(t, p, "content/ways.navmesh.gres", "level", level)
	editortest.Set(t, p, level, "nodes.root.components.navigation.mesh", "content/ways.navmesh.gres")
	editortest.Set(t, p, level, "nodes.floor.components.collider.size", "[8, 1, 8]")
	mesh, err := editortest.State(t, p).Resolve("", "content/props/yard/Crate.mesh.gres")
	fixture.Check(t, err)
	b := open(t, p)
	count := func() (colliders, edges int) {
		for b.Update(); b.Loading(); b.Update() {
			time.Sleep(time.Millisecond)
		}
		fixture.Check(t, b.Faults())
		physics.Lines(b.World(), func(world.Node, physics.Kind, space.Vec, space.Vec) { colliders++ })
		for range nav.Lines(b.World()) {
			edges++
		}
		return colliders, edges
	}
	if colliders, edges := count(); colliders+edges > 0 {
		t.Errorf("%d and %d lines show with nothing selected", colliders, edges)
	}
	b.Show(shapes.Overlays{Colliders: true, Navmesh: true})
	if colliders, edges := count(); colliders != 12 || edges < 4 {
		t.Errorf("the floor has %d edges, and its navmesh %d", colliders, edges)
	}
	b.Show(shapes.Overlays{})
	hull := b.add(b.scene.Root(), `{"type": "collider", "shape": "mesh"}`)
	b.add(hull, fmt.Sprintf(`{"type": "mesh", "mesh": {"$ref": %q}}`, mesh.GUID))
	b.add(hull, `{"type": "collider"}`)
	if colliders, _ := count(); colliders != 12 {
		t.Errorf("a box below another collider shows %d edges", colliders)
	}
	b.scene.Select(hull)
	if colliders, _ := count(); colliders < 12+3 {
		t.Errorf("the mesh below a collider gives %d edges", colliders)
	}
}
