package editor

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const (
	markerRadius = 11
	// maxMarkers is how many icons a view draws.
	maxMarkers = 400
	handleSide = 9
)

// The colours of X, Y and Z, of what the pointer is on, and of what sets marks off from the picture.
var (
	axisInks = [3]ui.Color{ui.Hex(0xf2555a), ui.Hex(0x7fd04f), ui.Hex(0x4d94ff)}
	hotInk   = ui.Hex(0xffe45c)
	shadeInk = ui.Hex(0x101114)
)

// overlay draws over a scene view, in the scene's space. It lasts for one painting.
type overlay struct {
	*ui.Painter
	*gizmo.Lens
	view *sceneView
	// hot names the handle that the pointer is on, or is dragging.
	hot string
	// middle is where the gizmo is, if it shows.
	middle *ui.Point
}

// handle is a point of an overlay that can be dragged.
type handle struct {
	name      string
	at, along space.Vec
	shown     ui.Point
	drag      func(to space.Vec) error
}

// Line draws a segment that nothing hides. Its width is in points.
func (o *overlay) Line(from, to space.Vec, width float32, ink ui.Color) {
	if a, b, seen := o.Segment(from, to); seen {
		o.Painter.Line(a, b, width, ink)
	}
}

// Handle offers a point to drag: along a direction or, for a zero one, across the view. drag hears
// each place that it is taken to, and all that it changes is one step of undo. An error takes that back.
// The name is the same in each painting, and no other handle's.
func (o *overlay) Handle(name string, at, along space.Vec, ink ui.Color, drag func(to space.Vec) error) {
	p, seen := o.Project(at)
	// The handles of something small or far away would lie on the gizmo's middle, and take its drags.
	if !seen || along != (space.Vec{}) && name != o.view.grabbed && o.middle != nil && gizmo.Apart(p, *o.middle) < 2*handleSide {
		return
	}
	o.view.handles = append(o.view.handles, handle{name, at, along.Unit(), p, drag})
	if name == o.hot {
		ink = hotInk
	}
	o.dot(p, handleSide, 2, ink)
}

// dot draws a square with round corners and a dark edge.
func (o *overlay) dot(at ui.Point, side, radius float32, ink ui.Color) {
	r := ui.Rect{X: at.X - side/2, Y: at.Y - side/2, W: side, H: side}
	o.RoundRect(r.Inset(-1), radius+1, shadeInk.Fade(0.6))
	o.RoundRect(r, radius, ink)
}

func (v *sceneView) handleAt(at ui.Point) (found *handle) {
	nearest := float32(handleSide)
	for i, h := range v.handles {
		if d := gizmo.Apart(h.shown, at); d <= nearest {
			found, nearest = &v.handles[i], d
		}
	}
	return found
}

func (v *sceneView) grabHandle(at ui.Point) bool {
	if v.handleAt(at) == nil {
		return false
	}
	// It moves as the axis, or the middle, of a gizmo would.
	h := *v.handleAt(at)
	g, part := gizmo.Gizmo{Origin: h.at, Axes: [3]space.Vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, gizmo.Middle
	if h.along != (space.Vec{}) {
		g.Axes[0], part = h.along, gizmo.X
	}
	drag := g.Begin(v.lens(), part, at)
	v.grabbed, v.editing = h.name, func(at ui.Point, snap bool) error {
		if drag.To(at, 0); snap {
			drag.To(at, v.settings.MoveStep)
		}
		return h.drag(drag.Apply(space.Pose{Translation: h.at}, space.Identity()).Translation)
	}
	return true
}

// hasMarker reports whether a node has a place that matters, and nothing to be seen there.
func hasMarker(n *compose.Node) bool {
	return !n.Has(resource.NodeMesh) && n.Parent != nil && n.Places.IsZero() &&
		slices.ContainsFunc([]string{resource.NodeLight, resource.NodeCamera, resource.NodeSound, resource.NodeSpline, resource.NodeTrigger}, n.Has)
}

func (v *sceneView) markersInView() iter.Seq2[*compose.Node, ui.Point] {
	return func(yield func(*compose.Node, ui.Point) bool) {
		lens, count := v.lens(), 0
		for _, n := range v.markers {
			at, visible := v.scenery.Stands(n)
			// One that the view stands in would be anywhere.
			if p, seen := lens.Project(at); visible && seen && lens.Unit(at) > lens.Unit(v.camera.Pivot)/50 {
				if count++; count > maxMarkers || !yield(n, p) {
					return
				}
			}
		}
	}
}

func (v *sceneView) paint(p *ui.Painter) {
	if v.scene == nil {
		return
	}
	p.ClipTo(p.Bounds())
	hover := v.hovered()
	o, g := &overlay{Painter: p, Lens: v.lens(), view: v, hot: hover.handle}, v.gizmo()
	if g != nil {
		if at, seen := o.Project(g.Origin); seen {
			o.middle = &at
		}
	}
	for n, at := range v.markersInView() {
		glyph, ink := lookOfNode(n)
		r := ui.Rect{X: at.X - markerRadius, Y: at.Y - markerRadius, W: 2 * markerRadius, H: 2 * markerRadius}
		p.RoundRect(r, markerRadius, shadeInk.Fade(0.7))
		if p.Icon(glyph, r.Inset(3.5), ink); n.Selected() {
			p.Outline(r, markerRadius, 1.5, selectionInk)
			o.frustum(n, ink)
		}
	}
	v.handles = v.handles[:0]
	for _, draw := range v.overlays {
		draw(o)
	}
	if g != nil && v.grabbed == "" {
		if v.drag != nil && v.mode != gizmo.Move { // It holds still while the nodes turn and grow.
			g = &v.drag.Gizmo
		}
		o.gizmo(g, hover)
	}
	switch {
	case v.drag != nil && v.far:
		o.note(v.drag.String(), v.at.Add(ui.Point{X: 16, Y: 14}))
	case v.selecting && v.far:
		p.Rect(v.marquee(), p.Color(ui.Accent).Fade(0.15))
		p.Outline(v.marquee(), 0, 1, ui.Accent)
	case v.landing != nil:
		p.Outline(p.Bounds(), 0, 2, ui.Accent)
		o.dot(*v.landing, 7, 4, p.Color(ui.Accent))
	case v.scene.Len() == 1:
		const hint = "Drag a model or a scene here from the content browser"
		o.note(hint, ui.Point{X: (o.Lens.Size.X-p.TextSize(hint, smallText).X)/2 - 8, Y: 14})
	}
	o.compass()
}

// frustum shows which way a node's camera looks, if it has one, and how wide.
func (o *overlay) frustum(n *compose.Node, ink ui.Color) {
	node := o.view.scenery.Node(n)
	camera := world.Get[stage.Camera](node)
	if camera == nil {
		return
	}
	at := node.World().Rigid()
	depth := 1.5 * gizmo.Length * o.Unit(at.Origin())
	height := depth * float32(math.Tan(float64(min(camera.FOV, 2.5))/2))
	near, far := space.Vec{}, space.Vec{height * cmp.Or(camera.Aspect, 16.0/9), height, -depth}
	if camera.Projection == "orthographic" {
		near = space.Vec{camera.HalfSize[0], camera.HalfSize[1], 0}
		far = near.Add(space.Vec{0, 0, -depth})
	}
	corner := func(of space.Vec, i int) space.Vec {
		return at.Point(space.Vec{of[0] * [...]float32{1, 1, -1, -1}[i%4], of[1] * [...]float32{1, -1, -1, 1}[i%4], of[2]})
	}
	for i := range 4 {
		o.Line(corner(near, i), corner(far, i), 1.25, ink)
		o.Line(corner(near, i), corner(near, i+1), 1.25, ink)
		o.Line(corner(far, i), corner(far, i+1), 1.25, ink)
	}
}

// note writes a few words on a dark ground.
func (o *overlay) note(text string, at ui.Point) {
	size := o.TextSize(text, smallText)
	o.RoundRect(ui.Rect{X: at.X, Y: at.Y, W: size.X + 16, H: size.Y + 8}, 5, shadeInk.Fade(0.75))
	o.Text(text, at.Add(ui.Point{X: 8, Y: 4}), smallText, ui.Hex(0xe4e6eb))
}

func (o *overlay) gizmo(g *gizmo.Gizmo, hover hover) {
	for _, s := range g.Shapes(o.Lens) {
		ink, points := axisInks[s.Part%3], s.Points
		switch {
		case hover.onGizmo && hover.part == s.Part:
			ink = hotInk
		case o.view.drag != nil:
			continue
		case s.Part == gizmo.Middle:
			ink = ui.Hex(0xeceef2)
		}
		last := points[len(points)-1]
		switch {
		case s.Part == gizmo.Middle && g.Mode == gizmo.Scale:
			o.dot(last, 11, 2, ink)
		case s.Part == gizmo.Middle:
			o.Outline(ui.Rect{X: last.X - gizmo.MiddleRadius, Y: last.Y - gizmo.MiddleRadius, W: 2 * gizmo.MiddleRadius, H: 2 * gizmo.MiddleRadius}, gizmo.MiddleRadius, 1.5, ink)
		case s.Part > gizmo.Z:
			o.stroke(append(points, points[0]), 1.5, ink)
		case g.Mode == gizmo.Move:
			o.stroke(points, 2.5, ink)
			o.arrowhead(points[0], last, ink)
		case g.Mode == gizmo.Scale:
			o.stroke(points, 2.5, ink)
			o.dot(last, 10, 2, ink)
		default:
			o.stroke(points, 2.5, ink)
		}
	}
}

func (o *overlay) stroke(points []ui.Point, width float32, ink ui.Color) {
	for i := 1; i < len(points); i++ {
		o.Painter.Line(points[i-1], points[i], width, ink)
	}
}

// arrowhead fills a triangle at the end of a line, with a fan of lines.
func (o *overlay) arrowhead(from, to ui.Point, ink ui.Color) {
	along := to.Sub(from).Mul(1 / max(gizmo.Apart(from, to), 1))
	tip, base, across := to.Add(along.Mul(4)), to.Sub(along.Mul(10)), ui.Point{X: -along.Y, Y: along.X}.Mul(4)
	for share := float32(-1); share <= 1; share += 0.25 {
		o.Painter.Line(base.Add(across.Mul(share)), tip, 1.6, ink)
	}
	o.Painter.Line(base.Add(across), base.Sub(across), 1.6, ink)
}

// compass shows in a corner which way the world's axes point.
func (o *overlay) compass() {
	const length = 22
	middle, view := ui.Point{X: 40, Y: o.Lens.Size.Y - 40}, o.Camera.Transform.Inverse()
	axes := []int{0, 1, 2}
	slices.SortFunc(axes, func(a, b int) int { return cmp.Compare(view.Axis(a)[2], view.Axis(b)[2]) })
	for _, i := range axes {
		name, tip := "XYZ"[i:i+1], middle.Add(ui.Point{X: view.Axis(i)[0], Y: -view.Axis(i)[1]}.Mul(length))
		o.Painter.Line(middle, tip, 1.5, axisInks[i])
		o.Painter.Line(tip, tip.Add(ui.Point{X: 0.01}), 14, axisInks[i])
		o.Text(name, tip.Sub(o.TextSize(name, 10).Mul(0.5)), 10, shadeInk)
	}
}
