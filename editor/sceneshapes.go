package editor

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/shapes"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/debug"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const (
	glyphColliders ui.Glyph = "M6.5 8.5a5.5 5.5 0 0 1 11 0v7a5.5 5.5 0 0 1-11 0zM6.5 8.5c3 2 8 2 11 0M6.5 15c3 2 8 2 11 0"
	glyphNavmesh   ui.Glyph = "M3 17L7 5l14 3-3 11zM7 5l11 14M3 17l9.5-5L21 8"
)

// sceneShapes draws the shapes of lights, colliders, splines and navmeshes over the scene views, with their handles.
type sceneShapes struct {
	*composer
	// set is nil while no scene is open.
	set *shapes.Set
	// failed holds the faults that the console has had.
	failed string
}

func newSceneShapes(c *composer) *sceneShapes {
	x := &sceneShapes{composer: c}
	c.opened.Listen(func(*composer) {
		if x.close(); c.scene != nil {
			x.set = shapes.New(c.scene, c.ws.Catalog, c.app.Wake)
		}
	})
	c.changed.Listen(func(change compose.Change) {
		if x.set != nil {
			x.set.Follow(change)
		}
	})
	c.picked.Listen(func(*composer) {
		if x.set != nil {
			x.set.Select()
		}
	})
	c.ws.Recooked.Listen(func(changed []resource.GUID) {
		// The open scene comes from its tree, and each reload starts again what is being read.
		if x.set != nil && (len(changed) != 1 || changed[0] != c.guid()) {
			x.set.Reload(c.ws.Catalog, changed)
		}
	})
	c.overlays = append(c.overlays, x.paint)
	return x
}

// overlayButtons returns the switches for a scene view's toolbar.
func (s *session) overlayButtons() *ui.Widget {
	row := ui.Row(ui.Shrink(0), ui.Gap(4))
	add := func(glyph ui.Glyph, name, tip string, field func(*prefs.Settings) *bool) {
		b := ui.NewIconButton(glyph, tip, func() { s.configure(true, func(p *prefs.Settings) { *field(p) = !*field(p) }) }, ui.Name(name))
		s.configured.Listen(func(p prefs.Settings) { b.SetActive(*field(&p)) })
		b.SetActive(*field(&s.settings))
		row.Add(b)
	}
	add(glyphColliders, "colliders", "Show all colliders", func(p *prefs.Settings) *bool { return &p.Colliders })
	add(glyphNavmesh, "navmesh", "Show the navmesh, which is baked from what is saved", func(p *prefs.Settings) *bool { return &p.Navmesh })
	return row
}

func (x *sceneShapes) close() {
	if x.set != nil {
		x.set.Close()
		x.set = nil
	}
}

func (x *sceneShapes) busy() bool { return x.set != nil && x.set.Loading() }

// frame runs at each turn of the loop, and before each painting.
func (x *sceneShapes) frame() {
	if x.set == nil {
		return
	}
	if x.set.Show(shapes.Overlays{Colliders: x.settings.Colliders, Navmesh: x.settings.Navmesh}); !x.set.Update() {
		return
	}
	for _, v := range x.views {
		v.picture.Redraw()
	}
	if err := x.set.Faults(); err != nil && err.Error() != x.failed {
		x.failed = err.Error()
		x.ui.Post(func() { x.log.Fail(err) })
	}
}

func (x *sceneShapes) paint(o *overlay) {
	if x.frame(); x.set == nil {
		return
	}
	pen := o.Wire(o.Camera)
	debug.DrawNavmesh(&pen, x.set.World(), o.Scale())
	debug.DrawColliders(&pen, x.set.World(), o.Scale())
	inks := [...]ui.Color{
		shapes.Light: ui.Hex(0xffd97a), shapes.Guide: ui.Hex(0xeceef2), shapes.Collider: ui.Hex(0x3ddc84),
		shapes.Path: ui.Hex(0x4fd1e8), shapes.Marker: ui.Hex(0xff7ad9), shapes.Extend: ui.Hex(0x4fd1e8).Fade(0.45),
	}
	seen := map[string]int{}
	x.set.Draw(shapes.Pen{
		Line: func(from, to space.Vec, role shapes.Role) {
			switch role {
			case shapes.Guide:
				o.Line(from, to, 1, inks[role].Fade(0.5))
			case shapes.Path:
				o.Line(from, to, 2.5, inks[role])
			default:
				o.Line(from, to, 1.25, inks[role])
			}
		},
		Handle: func(h shapes.Handle) {
			name := h.Name
			if seen[h.Name]++; seen[h.Name] > 1 { // Several nodes are selected.
				name = fmt.Sprint(name, " ", seen[h.Name])
			}
			if h.Role == shapes.Extend && o.hot == name {
				h.Label = "Drag to add a point"
			}
			at, shown := o.Project(h.At)
			// From afar it would lie on the gizmo's middle, and resize what was to be moved.
			if origin, _ := o.Project(h.Origin); h.Role != shapes.Path && o.hot != name && gizmo.Apart(at, origin) < gizmo.MiddleRadius+handleSide {
				return
			}
			if shown && h.Label != "" {
				o.note(clipped(h.Label, 40), at.Add(ui.Point{X: 9, Y: -28}))
			}
			o.Handle(name, h.At, h.Along, inks[h.Role], h.Drag)
		},
	})
}
