package editor

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

const glyphSign ui.Glyph = "M12 4v10M7 9h10M7 19h10"

func isBinding(t reflect.Type) bool { return t == reflect.TypeFor[resource.Binding]() }

// bindingControl is a binding's text, with buttons that give it another control and turn it round.
func (r *formRow) bindingControl() (ui.Element, func()) {
	field, update := r.textControl()
	change := func(edit func(*resource.Binding)) {
		b := resource.Binding{Factor: 1}
		_ = b.UnmarshalText([]byte(r.Values[0].Text)) // What cannot be read is replaced.
		edit(&b)
		text, _ := b.MarshalText() // It never fails.
		r.put("Binding", resource.Text(string(text)))
	}
	listen := ui.NewIconButton(glyphGamepad, "Press another control", func() {
		r.view.s.askForControl(r.parent().Label, func(c resource.Control) { change(func(b *resource.Binding) { b.Control = c }) })
	}, ui.Name("listen:"+r.ID()))
	invert := ui.NewIconButton(glyphSign, "The opposite direction", func() { change(func(b *resource.Binding) { b.Factor = -b.Factor }) }, ui.Name("invert:"+r.ID()))
	return ui.Row(ui.Gap(2), field.Base().Add(ui.Grow(1), ui.Name("text:"+r.ID())), invert, listen), func() {
		update()
		invert.SetActive(strings.Contains(" "+r.Values[0].Text, " -"))
	}
}

// askForControl takes the next key or button, or one from the list of all controls.
func (s *session) askForControl(action string, chosen func(resource.Control)) {
	if s.app.System != nil {
		s.keep(s.app.System.EnableGamepads)
	}
	var popup *ui.Popup
	pad := ui.Column(ui.Name("listening"), ui.Height(110), ui.Radius(8), ui.Background(ui.Field), ui.Border(1, ui.Accent), ui.Justify(flex.Center), ui.AlignItems(flex.Center), ui.Gap(6),
		ui.Focusable(), ui.NewIcon(glyphGamepad, ui.Size(28, 28), ui.TextColor(ui.Accent)), muted("Press a key or a gamepad's button, push a stick, or click here."))
	pad.Add(ui.Raw(func(e input.Event) bool {
		c, pressed := e.Pressed()
		if mouse := e.Kind == input.MouseDown || e.Kind == input.Wheel; !pressed || mouse && !pad.Hovered() {
			return false
		}
		popup.Close()
		chosen(c)
		return true
	}))
	list := func() {
		var entries []palette.Entry
		for c := range resource.ControlCount {
			if c.String() != "" {
				entries = append(entries, palette.Entry{Title: c.String(), Glyph: string(glyphGamepad), Run: func() { chosen(c) }})
			}
		}
		s.showSearch(s.front(), "Search controls, such as mouse/x", func(query string) []palette.Entry {
			return slices.DeleteFunc(slices.Clone(entries), func(e palette.Entry) bool {
				return !strings.Contains(e.Title, strings.ToLower(strings.TrimSpace(query)))
			})
		})
	}
	popup = s.front().ShowDialog(ui.Dialog{Title: "A control for " + action, Body: pad, Width: 460, Choices: []ui.Choice{{Text: "Choose from a list…", Do: list}, {Text: "Cancel"}}})
	pad.Focus()
}
