package editor

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/nav"
)

func TestDraggingALightsRange(t *testing.T) {
	s, _ := armed(t, sitDown)
	lamp, view := s.selectNamed("lamp"), s.session.composer.views[0]
	i := slices.IndexFunc(view.handles, func(h handle) bool { return h.name == "range" })
	if i < 0 {
		t.Fatalf("the handles are %v", view.handles)
	}
	corner := view.picture.Rect().Min()
	to, _ := view.lens().Project(space.Vec{-2, 0, 0})
	s.Drag(corner.Add(view.handles[i].shown), corner.Add(to))
	if got := form.NumberOf(lamp.Own().Get("range"), -1); got < 1.98 || got > 2.02 || !lamp.Selected() {
		t.Errorf("the range is %v", got)
	}
	if s.click("undo"); s.session.unsaved() {
		t.Error("the drag was more than one step")
	}
}

func TestTheNavmeshFollowsASave(t *testing.T) {
	const ways = "content/ways.navmesh.gres"
	p := editortest.Project(t, nil)
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) { return s.New(t.Context(), "", "navmesh", "ways") })
	editortest.Set(t, p, ways, "level", mainScene)
	editortest.Set(t, p, mainScene, "nodes.root.components.navigation.mesh", ways)
	editortest.Set(t, p, mainScene, "nodes.floor.components.collider.size", "[6, 1, 6]")
	s := sitDown(t, p.Root)
	reaches := func(least float32) func() bool {
		return func() bool {
			s.session.shapes.frame()
			for line := range nav.Lines(s.session.shapes.set.World()) {
				if line.From[0] > least {
					return true
				}
			}
			return false
		}
	}
	s.click("navmesh")
	s.until("the navmesh", reaches(2))
	floor := s.selectNamed("floor")
	fixture.Check(t, s.session.composer.scene.Set("Size", []*compose.Node{floor}, floor.Keys("collider", "size"), func(int) resource.Value { return form.Numbers(12, 1, 6) }))
	s.saveAll()
	s.until("the wider navmesh", reaches(5))
}
