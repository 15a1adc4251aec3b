package editor

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/scenery"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// sceneView is a panel that shows the open scene through a camera of its own.
type sceneView struct {
	*composer
	root     *ui.Widget
	picture  *ui.Image
	side     *ui.Dropdown
	facts    *ui.Label
	progress *ui.Progress
	viewport *render.Viewport
	camera   gizmo.Camera
	// framed is set once the camera has been placed, by the scene's arrival or by hand.
	framed bool
	// markers holds the nodes that have an icon in the view.
	markers []*compose.Node
	// handles is what the overlays last offered.
	handles []handle
	pointing
	flight
}

// sides are the ways that a camera can face, after the perspective: a name, a yaw and a pitch.
var sides = []struct {
	name       string
	yaw, pitch float32
}{{"Top", 0, -math.Pi / 2}, {"Front", 0, 0}, {"Right", math.Pi / 2, 0}, {"Back", math.Pi, 0}, {"Left", -math.Pi / 2, 0}}

// newSceneView adds a view, whose camera starts at a side, or for zero in perspective.
func (c *composer) newSceneView(name string, side int) *sceneView {
	v := &sceneView{composer: c, camera: gizmo.Home(), facts: small("", ui.Grow(1), ui.TextAlign(flex.End), ui.TextColor(ui.Faint))}
	c.views = append(c.views, v)
	v.progress = ui.NewProgress(ui.Absolute(0, 0, ui.Auto, 0), ui.Height(2), ui.Hidden())
	v.picture = ui.NewImage(nil, ui.Grow(1), ui.Stretch(), ui.Clip(), ui.Name(name), ui.Focusable(), ui.Background(stageInk), c.keys(),
		v.points(), v.flies(), v.takesAssets(), ui.OnPaintOver(v.paint), ui.On(ui.Resized, func(*ui.Event) { c.redraw() }), v.progress)
	names := []string{"Perspective"}
	for _, s := range sides {
		names = append(names, s.name)
	}
	v.side = ui.NewDropdown(names, side, v.face, ui.Width(112), ui.Name("side"), ui.Tip("Where the camera looks from"))
	body := ui.Column(ui.Grow(1), ui.Hidden(), v.newToolbar(), v.picture)
	v.root = ui.Column(ui.Grow(1), body, c.noScene())
	c.opened.Listen(func(*composer) {
		if body.SetVisible(c.scene != nil); c.scene == nil {
			return
		}
		if v.camera, v.framed = c.cameras[c.guid()]; !v.framed || side != 0 {
			v.camera, v.framed = gizmo.Home(), false
			v.turnTo(side)
		}
		v.moved(v.framed)
		v.follow(compose.Change{Set: slices.Collect(c.scene.Root().Tree())})
	})
	c.changed.Listen(v.follow)
	c.ws.Listed.Listen(func(*workspace.Workspace) {
		if c.scene != nil { // It may have another name.
			v.follow(compose.Change{})
		}
	})
	return v
}

func (v *sceneView) newToolbar() *ui.Widget {
	var modes []*ui.Button
	tools := ui.Row(ui.Shrink(0), ui.Gap(2))
	for mode, tool := range []struct {
		glyph      ui.Glyph
		title, key string
	}{{glyphMove, "Move", "W"}, {ui.IconRefresh, "Rotate", "E"}, {glyphScale, "Scale", "R"}} {
		choose := func() {
			v.mode = gizmo.Mode(mode)
			v.configured.Emit(v.settings)
		}
		modes = append(modes, ui.NewIconButton(tool.glyph, tool.title+" ("+tool.key+")", choose, ui.Name("tool:"+tool.title)))
		tools.Add(modes[mode])
		v.picture.Add(v.unlessBusy(tool.key, choose))
	}
	flip := func(field func(*prefs.Settings) *bool) func() {
		return func() { v.configure(true, func(p *prefs.Settings) { *field(p) = !*field(p) }) }
	}
	flipAxes := flip(func(p *prefs.Settings) *bool { return &p.LocalAxes })
	axes := ui.NewButton("", flipAxes, ui.Flat(), ui.Width(58), ui.Pad(0, 4), ui.Name("axes"), ui.Tip("Move and rotate along the world's axes, or the node's own (X)"))
	snap := ui.NewIconButton(glyphMagnet, "Snap; Ctrl does the opposite during a drag. The steps are in the editor's settings.", flip(func(p *prefs.Settings) *bool { return &p.Snap }), ui.Name("snap"))
	grid := ui.NewIconButton(glyphGround, "Show the grid", flip(func(p *prefs.Settings) *bool { return &p.Grid }), ui.Name("grid"))
	frame := ui.NewIconButton(glyphFrame, "Show the selection, or all (F)\nAlt+drag orbits, the middle button pans, and the right looks and flies with W A S D Q E",
		func() { v.show(v.nodes()) }, ui.Name("frame"))
	v.picture.Add(v.unlessBusy("X", flipAxes))
	update := func(p prefs.Settings) {
		for mode, b := range modes {
			b.SetActive(v.mode == gizmo.Mode(mode))
		}
		axes.SetText(map[bool]string{false: "World", true: "Local"}[p.LocalAxes])
		snap.SetActive(p.Snap)
		grid.SetActive(p.Grid)
		v.redraw()
	}
	v.configured.Listen(update)
	update(v.settings)
	// Beside the game it is narrow, and takes two lines.
	return ui.Row(ui.Wrap(), ui.Shrink(0), ui.Pad(6, 8), ui.Gap(4), tools, ui.Divider(ui.Margin(3, 2)), axes, snap, v.facts.Add(ui.Margin(0, 6)),
		ui.Row(ui.Shrink(0), ui.Gap(4), v.side, grid, v.overlayButtons(), frame))
}

// unlessBusy is a shortcut that gives way to a drag and to flying.
func (v *sceneView) unlessBusy(keys string, f func()) ui.Option {
	return ui.Shortcut(keys, func() {
		if !v.picture.Captured() {
			f()
		}
	})
}

func (v *sceneView) follow(change compose.Change) {
	changed := map[*compose.Node]bool{}
	for _, n := range change.Set {
		changed[n] = true
	}
	v.markers = slices.DeleteFunc(v.markers, func(n *compose.Node) bool { return !n.Present() || changed[n] })
	for _, n := range change.Set {
		if hasMarker(n) {
			v.markers = append(v.markers, n)
		}
	}
	v.facts.SetText(v.name() + " · " + workspace.Count(v.scene.Len(), "node"))
}

func (v *sceneView) lens() *gizmo.Lens {
	r := v.picture.Rect()
	return gizmo.NewLens(v.camera.View(), ui.Point{X: max(r.W, 1), Y: max(r.H, 1)})
}

func (v *sceneView) turnTo(side int) {
	if side == 0 && v.camera.Orthographic {
		v.camera.Yaw, v.camera.Pitch = gizmo.Home().Yaw, gizmo.Home().Pitch
	} else if side > 0 {
		v.camera.Yaw, v.camera.Pitch = sides[side-1].yaw, sides[side-1].pitch
	}
	v.camera.Orthographic = side > 0
}

func (v *sceneView) face(side int) {
	v.turnTo(side)
	v.moved(true)
}

// moved follows a change of the camera.
func (v *sceneView) moved(framed bool) {
	side := 0
	for i, s := range sides {
		if v.camera.Orthographic && s.yaw == v.camera.Yaw && s.pitch == v.camera.Pitch {
			side = i + 1
		}
	}
	v.side.SetSelected(side)
	v.framed = framed
	v.redraw()
}

// show frames some nodes or, without any, the scene.
func (v *sceneView) show(nodes []*compose.Node) {
	box, size := v.scenery.Bounds(nodes...), v.lens().Size
	if len(nodes) == 0 {
		box = v.scenery.Overview()
	}
	v.camera.Frame(box, size.X/size.Y)
	v.moved(true)
}

// release lets go of what it has of the open scene.
func (v *sceneView) release() {
	v.abandon()
	v.picture.SetSource(nil)
	if v.viewport != nil {
		v.viewport.Destroy()
	}
	v.viewport, v.markers, v.handles = nil, nil, nil
}

// drawing is how the views' pictures are kept up to date.
type drawing struct {
	// stale is set while they are to be drawn again, and shown counts those that last were.
	stale bool
	shown int
	next  *ui.Timer
	// told holds the faults that the console has had.
	told string
}

// redraw has the views drawn at the next turn of the loop, and makes sure that there is one.
func (c *composer) redraw() {
	if !c.stale {
		c.app.Wake()
	}
	c.stale = true
	for _, v := range c.views {
		v.picture.Redraw()
	}
}

func (c *composer) showing() []*sceneView {
	return slices.DeleteFunc(slices.Clone(c.views), func(v *sceneView) bool {
		width, height := v.picture.PixelSize()
		return c.scene == nil || !v.picture.Shown() || width <= 0 || height <= 0
	})
}

func (c *composer) busy() bool {
	if len(c.showing()) == 0 {
		return false
	}
	_, loading := c.scenery.Loading()
	return loading || c.stale
}

// frame runs at each turn of the loop, and draws only if something has changed.
func (c *composer) frame() {
	if c.scene == nil {
		return
	}
	arrived, views := c.scenery.Update(), c.showing()
	if c.stale, c.shown = c.stale || arrived || len(views) != c.shown, len(views); len(views) == 0 {
		return
	}
	done, loading := c.scenery.Loading()
	// A capture has no frame to keep going, and so waits for the driver as it draws.
	compiling := !c.passive && !c.app.Renderer.Prepare()
	waiting := compiling
	for _, v := range views {
		if v.fly(); !v.framed && !loading {
			v.show(nil)
		}
		waiting = waiting || !v.framed
	}
	if c.stale && !waiting {
		err := c.draw(views)
		c.stale = err == nil && !c.passive && (c.scenery.Streaming() || slices.ContainsFunc(views, func(v *sceneView) bool { return v.viewport.Settling() }))
		if err == nil {
			err = c.scenery.Faults()
		}
		if err != nil && err.Error() != c.told {
			c.told = err.Error()
			c.log.Fail(err)
		}
		c.again() // The renderer may now want finer mips, which the next update asks for.
	} else if waiting {
		c.again()
	}
	if !loading {
		done = -1
	}
	for _, v := range views {
		v.progress.SetValue(float64(done))
		v.progress.SetVisible(waiting || loading || v.viewport != nil && v.viewport.Incomplete())
	}
}

func (c *composer) again() {
	c.next.Stop()
	c.next = c.ui.After(frameTime, func() {})
}

// selectionInk is the colour of the outline round what is selected.
var selectionInk = ui.Hex(0xffa733)

func (c *composer) draw(views []*sceneView) (err error) {
	var list []scenery.View
	for _, v := range views {
		width, height := v.picture.PixelSize()
		if v.viewport == nil {
			v.viewport, err = c.app.Renderer.NewViewport(width, height)
		} else {
			err = v.viewport.Resize(width, height)
		}
		if err != nil {
			return err
		}
		outline := render.Outline{Color: space.Vec{1, 0.655, 0.2}}
		if len(c.nodes()) > 0 {
			outline.Width = min(2*v.picture.Surface().Scale(), 4)
		}
		list = append(list, scenery.View{Viewport: v.viewport, Camera: v.camera.View(), Grid: c.settings.Grid, Outline: outline})
	}
	if err := c.scenery.Draw(c.passive, list...); err != nil {
		return err
	}
	for _, v := range views {
		v.picture.SetSource(canvas.Viewport(v.viewport))
		v.picture.Redraw()
	}
	return nil
}
