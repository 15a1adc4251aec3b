package editor

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/render/space"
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
