package editor

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
)

// gameInput is what goes to a game while its view has the keyboard.
type gameInput struct {
	// events are those for the next frame.
	events []input.Event
	// captor is the window whose pointer the game has captured, or nil.
	captor *desktop.Window
}

func (p *play) routesInput() ui.Option {
	refocused := func(kind input.Kind) func(*ui.Event) {
		return func(*ui.Event) {
			if p.game != nil {
				p.events = append(p.events, input.Event{Kind: kind}) // A blur lets go of all that is held.
				p.followGame()
				p.tell()
			}
		}
	}
	return ui.Parts(ui.Focusable(), ui.Raw(p.route), ui.On(ui.PointerDown, (*ui.Event).Accept),
		ui.On(ui.FocusIn, refocused(input.Focus)), ui.On(ui.FocusOut, refocused(input.Blur)))
}

// route gives the game an event, and reports whether the editor is to do without it.
// The editor keeps the keys of the Play menu, and the pointer outside the view.
func (p *play) route(e input.Event) (taken bool) {
	surface := p.view.Surface()
	if key := (ui.Event{Kind: ui.KeyDown, Key: e.Key, Mods: e.Mods}); e.Kind == input.KeyDown {
		if key.Is("Shift+Escape") {
			surface.Blur()
			return true
		}
		for _, c := range p.commands {
			if c.shortcut != "" && key.Is(c.shortcut) {
				return false
			}
		}
	}
	deaf := p.paused || !p.loaded
	switch e.Kind {
	case input.MouseMove, input.MouseDown, input.MouseUp, input.Wheel:
		over := surface.WidgetAt(ui.Point{X: e.X, Y: e.Y}.Mul(1/surface.Scale())) == p.view.Widget
		if taken = p.captor != nil; !taken && !over && !p.view.Captured() {
			if e.Kind == input.MouseDown {
				surface.Blur()
			}
			return false
		}
		corner := surface.Pixels(p.view.Rect()).Min
		e.X, e.Y = e.X-float32(corner.X), e.Y-float32(corner.Y)
		taken = taken && !p.view.Captured() // The editor must hear the end of the click that gave the game the pointer.
	case input.KeyDown, input.KeyUp, input.Text, input.Compose:
		taken = !deaf
	case input.PadAdded, input.PadRemoved, input.PadDown, input.PadUp, input.PadMove:
		taken = true
	case input.Focus, input.Blur, input.MouseLeave:
	default:
		return false
	}
	switch e.Kind {
	case input.KeyDown, input.Text, input.Compose, input.MouseDown, input.MouseMove, input.Wheel, input.PadDown:
		if deaf { // Only what lets go of something is kept for later.
			return taken
		}
	default:
	}
	p.events = append(p.events, e)
	return taken
}

// followGame captures the pointer and asks for text as the game does, while it plays and has the keyboard.
func (p *play) followGame() {
	var captor *desktop.Window
	var caret func() ui.Rect
	if g := p.game; g != nil && p.loaded && !p.paused && p.view.Focused() {
		if g.Captures() {
			captor = p.app.WindowOf(p.view.Surface())
		}
		if r, typing := g.TextCaret(); typing {
			at, scale := p.view.Rect(), g.Scale()
			caret = func() ui.Rect {
				return ui.Rect{X: at.X + float32(r.Min.X)/scale, Y: at.Y + float32(r.Min.Y)/scale, W: float32(r.Dx()) / scale, H: float32(r.Dy()) / scale}
			}
		}
	}
	if p.view.SetCaret(caret); captor == p.captor {
		return
	}
	for _, w := range p.app.Windows() {
		if w.System != nil && (w == captor || w == p.captor) {
			w.System.SetRelativeMouse(w == captor)
		}
	}
	p.captor = captor
	p.tell()
}
