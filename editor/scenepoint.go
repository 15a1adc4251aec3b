package editor

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/scenery"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// pointing is what the left button is doing in a scene view.
type pointing struct {
	// at is where the pointer is, and from where it was pressed.
	at, from ui.Point
	// editing, during a drag of a gizmo or a handle, changes the scene. drag is the gizmo's, and grabbed the handle's name.
	editing func(at ui.Point, snap bool) error
	drag    *gizmo.Drag
	grabbed string
	// selecting is set from a press on anything else, and far once the pointer has left the place of the press.
	selecting, far bool
	// landing is where an asset that is held over the view would go.
	landing *ui.Point
}

// points gives the view's picture its picking, its marquee, and the dragging of gizmos and handles.
func (v *sceneView) points() ui.Option {
	return ui.Parts(
		ui.On(ui.PointerDown, func(e *ui.Event) {
			if e.Button == input.ButtonLeft && !v.picture.Captured() {
				e.Accept()
				v.at, v.from, v.far = e.Local, e.Local, false
				if v.selecting = !v.grabHandle(e.Local) && !v.grabGizmo(e.Local); !v.selecting {
					v.ws.Documents.BeginGesture()
				}
			}
		}),
		ui.On(ui.PointerMove, func(e *ui.Event) {
			was := v.hovered()
			v.at, v.far = e.Local, v.far || gizmo.Apart(e.Local, v.from) > 3
			if v.editing != nil && v.far {
				if err := v.editing(e.Local, v.settings.Snap != (e.Mods&input.Shortcut() != 0)); err != nil {
					v.abandon()
					v.log.Fail(err)
				}
			}
			if v.picture.Captured() || was != v.hovered() {
				v.picture.Redraw()
			}
		}),
		ui.On(ui.PointerLeave, func(*ui.Event) {
			v.at = ui.Point{X: -1e6}
			v.picture.Redraw()
		}),
		ui.On(ui.PointerUp, func(e *ui.Event) {
			switch adding := e.Mods&(input.Shift|input.Shortcut()) != 0; {
			case e.Button != input.ButtonLeft && !e.Cancelled:
				return
			case e.Cancelled:
			case v.editing != nil:
				v.ws.Documents.EndGesture()
				v.editing = nil
			case v.selecting && v.far:
				v.selectWithin(v.marquee(), adding)
			case v.selecting:
				v.selectAt(e.Local, adding)
			}
			v.abandon()
		}),
		// An undo or a save in the middle of a drag would split it.
		ui.Preview(ui.KeyDown, func(e *ui.Event) {
			if v.editing != nil || v.selecting {
				if e.Accept(); e.Key == input.KeyEscape {
					v.abandon()
				}
			}
		}),
		ui.Shortcut("Escape", func() { v.scene.Select() }),
		ui.OnMenu(func() []ui.MenuItem { return v.items(menuScene) }))
}

// abandon ends what the button is doing, and takes back what it has done.
func (v *sceneView) abandon() {
	editing := v.editing != nil
	v.editing, v.drag, v.grabbed, v.selecting = nil, nil, "", false
	if v.picture.Redraw(); editing {
		v.ws.Documents.CancelGesture()
	}
}

// hover is what the pointer is on: a handle, by its name, or else perhaps a part of the gizmo.
type hover struct {
	handle  string
	part    gizmo.Part
	onGizmo bool
}

func (v *sceneView) hovered() (h hover) {
	switch {
	case v.drag != nil:
		return hover{part: v.drag.Part, onGizmo: true}
	case v.picture.Captured():
		return hover{handle: v.grabbed}
	case v.handleAt(v.at) != nil:
		return hover{handle: v.handleAt(v.at).name}
	}
	if g := v.gizmo(); g != nil {
		h.part, h.onGizmo = g.Hit(v.lens(), v.at)
	}
	return h
}

// gizmo returns that of the selection, or nil. It stands in their middle, and has the last one's axes.
func (v *sceneView) gizmo() *gizmo.Gizmo {
	nodes := v.nodes()
	if len(nodes) == 0 {
		return nil
	}
	g := &gizmo.Gizmo{Mode: v.mode, Axes: [3]space.Vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}
	box := space.EmptyBox()
	for _, n := range nodes {
		at, _ := v.scenery.Stands(n)
		box = box.With(at)
	}
	if g.Origin = box.Center(); v.settings.LocalAxes || v.mode == gizmo.Scale {
		n := nodes[len(nodes)-1]
		turned := n.Parent.World().Mul(space.Compose(space.Vec{}, n.Pose.Rotation, space.Vec{1, 1, 1})).Rigid()
		g.Axes = [3]space.Vec{turned.Axis(0), turned.Axis(1), turned.Axis(2)}
	}
	return g
}

func (v *sceneView) grabGizmo(at ui.Point) bool {
	g := v.gizmo()
	if g == nil {
		return false
	}
	part, hit := g.Hit(v.lens(), at)
	if !hit {
		return false
	}
	drag, nodes := g.Begin(v.lens(), part, at), compose.Tops(v.nodes())
	poses, parents := make([]space.Pose, len(nodes)), make([]space.Transform, len(nodes))
	for i, n := range nodes {
		poses[i], parents[i] = n.Pose, n.Parent.World()
	}
	label := [...]string{"Move", "Rotate", "Scale"}[g.Mode] + " " + describeNodes(nodes)
	v.drag, v.editing = drag, func(at ui.Point, snap bool) error {
		var step float32
		if snap {
			step = [...]float32{v.settings.MoveStep, v.settings.RotateStep * math.Pi / 180, v.settings.ScaleStep}[g.Mode]
		}
		drag.To(at, step)
		return v.scene.SetPose(label, nodes, func(i int) space.Pose { return drag.Apply(poses[i], parents[i]) })
	}
	return true
}

// nodeAt returns the node whose icon or mesh a point of the view shows, or nil.
func (v *sceneView) nodeAt(at ui.Point) (found *compose.Node) {
	nearest := float32(markerRadius)
	for n, p := range v.markersInView() {
		if d := gizmo.Apart(p, at); d <= nearest {
			found, nearest = n, d
		}
	}
	if found == nil {
		var err error
		found, _, err = v.scenery.Pick(v.viewport, v.lens(), at)
		v.log.Fail(err)
	}
	return found
}

// selectAt selects an instance as a whole first, and the part that was clicked once it or another part is selected.
func (v *sceneView) selectAt(at ui.Point, adding bool) {
	n := v.nodeAt(at)
	if n != nil && n.Owner != nil && n.Owner.Parent != nil &&
		!slices.ContainsFunc(v.nodes(), func(s *compose.Node) bool { return s.Owner == n.Owner || s == n.Owner && !adding }) {
		n = n.Owner
	}
	switch {
	case n != nil && adding:
		v.scene.Toggle(n)
	case !adding:
		v.scene.Select(n)
		v.picked.Emit(v.composer) // The inspector may have gone over to an asset.
	}
}

func (v *sceneView) marquee() ui.Rect {
	return ui.Rect{X: min(v.from.X, v.at.X), Y: min(v.from.Y, v.at.Y), W: max(v.from.X-v.at.X, v.at.X-v.from.X), H: max(v.from.Y-v.at.Y, v.at.Y-v.from.Y)}
}

// selectWithin selects the instances, and the other nodes that show, whose origins lie in a box of the view.
func (v *sceneView) selectWithin(box ui.Rect, adding bool) {
	var nodes []*compose.Node
	if adding {
		nodes = slices.Clone(v.nodes())
	}
	lens := v.lens()
	for n := range v.scene.Root().Tree() {
		if n.Parent == nil || n.Owner != nil && n.Owner.Parent != nil || n.Places.IsZero() && !n.Has(resource.NodeMesh) && !hasMarker(n) {
			continue
		}
		at, visible := v.scenery.Stands(n)
		if p, seen := lens.Project(at); visible && seen && box.Contains(p) {
			nodes = append(nodes, n)
		}
	}
	v.scene.Select(nodes...)
}

// takesAssets lets an asset be dropped where it is to stand, and a material on the mesh that is to wear it.
func (v *sceneView) takesAssets() ui.Option {
	local := func(e *ui.Event) ui.Point { return e.Pos.Sub(v.picture.Rect().Min()) }
	return ui.Parts(
		ui.DropZone(func(d dragged, e *ui.Event) bool {
			if v.landing = nil; v.placeable(d) || d.item != nil && d.item.Type == resource.TypeMaterial {
				v.landing = new(local(e))
			}
			return v.landing != nil
		}, func(d dragged, e *ui.Event) {
			v.picture.Focus()
			n, at, err := v.scenery.Pick(v.viewport, v.lens(), local(e))
			switch {
			case err != nil:
			case d.item.Type != resource.TypeMaterial:
				v.place(d.item, v.scene.Root(), v.landingAt(local(e), at, n != nil, v.settings.Snap != (e.Mods&input.Shortcut() != 0)))
			case n != nil:
				swaps := form.Spliced(resource.Value{}, 0, 0, resource.Value{}.With("to", compose.Ref(d.item.Ref.GUID)))
				err = v.scene.Set("Apply "+d.item.Name, []*compose.Node{n}, n.Keys(resource.NodeMesh, "materials"), func(int) resource.Value { return swaps })
				v.scene.Select(n)
			}
			v.log.Fail(err)
		}),
		ui.On(ui.DragLeave, func(*ui.Event) {
			v.landing = nil
			v.picture.Redraw()
		}))
}

// landingAt returns where an asset lands: on the mesh that was hit, or else on the grid, or else as far away as the pivot.
func (v *sceneView) landingAt(p ui.Point, at space.Vec, hit, snap bool) space.Vec {
	lens, across := v.lens(), scenery.GridAxis(v.camera.View())
	if !hit {
		var normal space.Vec
		normal[across] = 1
		if at, hit = lens.OnPlane(p, space.Vec{}, normal); !hit || at.Sub(v.camera.Pivot).Length() > 20*v.camera.Distance {
			at = lens.At(p, v.camera.Pivot.Sub(lens.Camera.Transform.Origin()).Length())
		}
	}
	for i := range at {
		if snap && i != across {
			at[i] = gizmo.Snap(at[i], v.settings.MoveStep)
		}
	}
	return tidy(at)
}

// tidy rounds a place that was only pointed at to millimetres.
func tidy(at space.Vec) space.Vec {
	return space.Vec{gizmo.Snap(at[0], 0.001), gizmo.Snap(at[1], 0.001), gizmo.Snap(at[2], 0.001)}
}
