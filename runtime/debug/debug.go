// Package debug lays panels over a running game: where its frames' time goes, its
// nodes and their properties, the wireframes of its colliders and navmeshes, and a
// camera that flies. `gibbon run` links it, and no player does.
//
// It costs nothing until one of its keys is pressed, and changes nothing in the
// game but whether it is paused. It serves the goroutine of its session.
package debug

import (
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// refresh is how often the figures and the tree are brought up to date.
const refresh = 250 * time.Millisecond

// Panels are the debug panels of one session.
type Panels struct {
	// Surface is nil until a key has been pressed.
	Surface *ui.Surface

	session *player.Session
	modes   []*mode
	// The modes, which the keys from F3 on switch.
	open, flying, colliders, navmesh, paused mode
	// stepping lifts the pause until the world's time has passed stepFrom.
	stepping bool
	stepFrom float64
	alt      bool

	sides  *ui.Widget
	bar    *ui.Widget
	hint   *ui.Label
	times  *Times
	nodes  *nodes
	camera camera
	// profiler is lent to a session that has none, while the panels are open.
	profiler *profile.Profiler

	now, due       time.Duration
	lines          canvas.List
	compositor     *canvas.Compositor
	under, widgets *canvas.Overlay
}

// A mode is something that a key and a button switch.
type mode struct {
	name, key string
	code      input.Key
	on        bool
	set       func(on bool)
	button    *ui.Button
}

// Add gives a session the panels, over all its other systems.
func Add(s *player.Session) *Panels {
	p := &Panels{session: s}
	p.open = mode{name: "Panels", key: "F3", code: input.KeyF3, set: p.show}
	p.flying = mode{name: "Free camera", key: "F4", code: input.KeyF4, set: func(bool) { p.camera.start(s) }}
	p.colliders = mode{name: "Colliders", key: "F5", code: input.KeyF5}
	p.navmesh = mode{name: "Navmesh", key: "F6", code: input.KeyF6}
	p.paused = mode{name: "Pause", key: "F7", code: input.KeyF7, set: s.World.SetPaused}
	p.modes = []*mode{&p.open, &p.flying, &p.colliders, &p.navmesh, &p.paused}
	s.Add(player.System{Name: "debug", Event: p.handle, Update: p.update, Draw: p.draw, Close: p.close})
	return p
}

// card is the look of what floats over the game.
func card() ui.Option {
	return ui.Parts(ui.Background(ui.Hex(0x15171c).Fade(0.93)), ui.Border(1, ui.Hex(0xffffff).Fade(0.1)), ui.Radius(8))
}

func heading(text string) *ui.Label {
	return ui.NewLabel(text, ui.Bold(), ui.TextSize(11), ui.TextColor(ui.Muted))
}

func (p *Panels) build() {
	p.Surface = ui.New(ui.Options{}).NewSurface()
	p.times, p.nodes = NewTimes(p.session), newNodes(p.session)
	p.hint = ui.NewLabel("Drag to look. WASD, Q and E move, Shift hurries, and the wheel sets the speed.", card(), ui.Pad(5, 10), ui.TextSize(12))
	p.bar = ui.Row(card(), ui.Pad(4), ui.Gap(2))
	button := func(name, key string, press func()) *ui.Button {
		b := ui.NewButton(name, press, ui.Flat(), ui.TextSize(12), ui.NewLabel(key, ui.TextSize(10), ui.Opacity(0.6)))
		p.bar.Add(b)
		return b
	}
	for _, m := range p.modes {
		m.button = button(m.name, m.key, func() { p.flip(m) })
	}
	button("Step", "F8", p.step)
	p.sides = ui.Row(ui.Grow(1), ui.MinHeight(0), ui.Passive(), ui.Hidden(), ui.AlignItems(flex.Start), ui.Justify(flex.SpaceBetween), p.times.card(), p.nodes.root)
	p.Surface.Root.Add(ui.Column(ui.Fill(), ui.Passive(), ui.Pad(10), ui.Gap(8), ui.Justify(flex.End), p.sides,
		ui.Row(ui.Passive(), ui.Shrink(0), ui.Justify(flex.Center), p.hint), ui.Row(ui.Passive(), ui.Shrink(0), ui.Justify(flex.Center), p.bar)))
}

func (p *Panels) flip(m *mode) {
	if p.Surface == nil {
		p.build()
	}
	if m.on = !m.on; m.set != nil {
		m.set(m.on)
	}
}

// step plays one frame, and pauses.
func (p *Panels) step() {
	if !p.paused.on {
		p.flip(&p.paused)
	}
	p.stepping, p.stepFrom = true, p.session.World.Time()
	p.session.World.SetPaused(false)
}

func (p *Panels) show(on bool) {
	s := p.session
	p.sides.SetVisible(on)
	p.nodes.highlight(on)
	switch p.due = 0; {
	case on && s.Profiler == nil:
		if p.profiler == nil {
			p.profiler = profile.New()
		}
		s.Profiler = p.profiler
	case !on && s.Profiler == p.profiler:
		s.Profiler = nil
	}
	world.Provide(s.World, s.Profiler)
	p.times.Restart()
}

func (p *Panels) active() bool {
	return slices.ContainsFunc(p.modes, func(m *mode) bool { return m.on })
}

// pointing reports whether the pointer is taken from a game that may have captured it.
func (p *Panels) pointing() bool { return p.flying.on || p.active() && (p.alt || p.paused.on) }

func (p *Panels) handle(e input.Event) (taken bool) {
	if e.Kind == input.KeyDown || e.Kind == input.KeyUp || e.Kind == input.Blur {
		p.alt = e.Mods&input.Alt != 0
	}
	if e.Kind == input.KeyDown && e.Mods&^input.Shift == 0 {
		if e.Key == input.KeyF8 {
			p.step()
			return true
		}
		for _, m := range p.modes {
			if e.Key == m.code && !e.Repeat {
				p.flip(m)
			}
			taken = taken || e.Key == m.code
		}
	}
	if taken || !p.active() {
		return taken
	}
	p.fit()
	mouse, captured := e.Kind >= input.MouseMove && e.Kind <= input.Wheel, p.session.Actions.RelativeMouse
	switch {
	case mouse && (!captured || p.pointing()) && !p.camera.dragging:
		taken = p.Surface.Handle(e)
	case e.Kind == input.MouseLeave:
		p.Surface.Handle(e)
	case e.Kind == input.KeyDown && e.Key >= input.KeyArrowRight && e.Key <= input.KeyArrowUp && p.open.on && p.nodes.root.Hovered():
		taken = p.Surface.Handle(e)
	}
	if p.flying.on {
		if e.Kind == input.KeyDown && e.Key == input.KeyEscape {
			p.flip(&p.flying)
			return true
		}
		taken = p.camera.handle(e, taken)
	}
	return taken || mouse && captured && p.pointing()
}

func (p *Panels) fit() {
	size := p.session.Size()
	p.Surface.Resize(size.Width, size.Height, p.session.Scale())
}

func (p *Panels) update(dt float32) {
	if p.Surface == nil {
		return
	}
	s := p.session
	if p.stepping = p.stepping && s.World.Time() == p.stepFrom; !p.stepping && p.paused.on {
		s.World.SetPaused(true)
	}
	s.FreePointer = p.pointing()
	p.fit()
	p.now += time.Duration(float64(dt) * float64(time.Second))
	p.Surface.UI().Tick(p.now)
	for _, m := range p.modes {
		m.button.SetActive(m.on)
	}
	if p.hint.SetVisible(p.flying.on); p.flying.on {
		p.camera.fly(dt)
	}
	if !p.open.on {
		return
	}
	if p.times.Gather(); p.now >= p.due {
		p.due = p.now + refresh
		p.times.Show()
		p.nodes.show()
	}
}

func (p *Panels) draw(shot *render.Snapshot) error {
	s := p.session
	if !p.active() || s.Renderer == nil {
		return nil
	}
	view := &shot.Views[0]
	if p.flying.on {
		p.camera.aim(&view.Camera)
	}
	if p.compositor == nil {
		p.compositor = canvas.NewCompositor(s.Renderer)
		p.under, p.widgets = p.compositor.NewOverlay(), p.compositor.NewOverlay()
	}
	if p.open.on && p.nodes.selected.Alive() {
		view.Outline = render.Outline{Color: outlineColor, Width: 1.5 * s.Scale()}
	}
	p.fit()
	p.drawLines(view.Camera)
	// The lines belong to the world, and so go under the game's own interface.
	shot.Overlays = append(slices.Insert(shot.Overlays, 0, render.Overlay(p.under)), p.widgets)
	if err := p.under.Set(&p.lines, view.Viewport); err != nil {
		return err
	}
	return p.widgets.Set(p.Surface.Draw(), view.Viewport)
}

func (p *Panels) close() {
	if p.compositor != nil {
		p.under.Destroy()
		p.widgets.Destroy()
		p.compositor.Destroy()
	}
}
