package editor

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

const mixedText = "Several values"

// newControl returns what edits a row, and adds to its updates.
func (r *formRow) newControl() ui.Element {
	var control ui.Element
	var update func()
	if r.view.special != nil {
		control, update = r.view.special(r)
	}
	switch {
	case control != nil:
	case r.Kind == form.Asset:
		control, update = r.assetControl(r.Wants(), r.Target, r.refer)
	case r.Kind == form.Node:
		control, update = r.nodeControl()
	case r.Kind == form.Color:
		control, update = r.colorControl()
	case !r.editable() || r.Kind == form.Struct:
		control, update = r.factControl()
	case r.Kind == form.Bool, r.Kind == form.Optional:
		control, update = r.switchControl()
	case r.Kind == form.Number:
		control, update = r.numberControl()
	case r.Kind == form.Vector:
		control, update = r.vectorControl()
	case r.Kind == form.Choice:
		control, update = r.choiceControl()
	case r.Kind == form.List, r.Kind == form.Map:
		control, update = r.listControl()
	case isBinding(r.Field.Type):
		control, update = r.bindingControl()
	default:
		control, update = r.textControl()
	}
	r.updates = append(r.updates, update)
	return control
}

// text returns the value as it is typed.
func (r *formRow) text() string {
	if v := r.Values[0]; v.Kind == resource.String && r.Kind != form.JSON || v.IsZero() {
		return v.Text
	}
	return string(r.Values[0].AppendCompact(nil))
}

func (r *formRow) factControl() (ui.Element, func()) {
	label := ui.NewLabel("")
	return label, func() {
		switch v := r.Values[0]; {
		case r.Kind == form.Struct:
			label.SetText("")
		case r.Kind == form.List, r.Kind == form.Map:
			label.SetText(r.countText())
		case r.Mixed(-1):
			label.SetText(mixedText)
		case r.Kind == form.Optional:
			label.SetText(map[bool]string{false: "Yes", true: "No"}[v.IsZero()])
		case r.Kind == form.Bool:
			label.SetText(map[string]string{"true": "Yes", "false": "No"}[v.Text])
		case r.Kind == form.Number && !strings.ContainsAny(v.Text, ".e"):
			label.SetText(workspace.Digits(int64(form.NumberOf(v, -1))))
		case r.Kind == form.Number:
			label.SetText(rounded(form.NumberOf(v, -1), 4))
		case r.Kind == form.Vector:
			var parts []string
			for n := range v.Members {
				parts = append(parts, rounded(form.NumberOf(v, n), 4))
			}
			label.SetText(strings.Join(parts, ",  "))
		default:
			label.SetText(clipped(strings.Trim(r.text(), "[]"), 200))
		}
	}
}

func (r *formRow) countText() string {
	items := func(v resource.Value) (count int) {
		for _, m := range v.Members {
			if r.Kind != form.Map || m.Value.Kind != resource.Null {
				count++
			}
		}
		return count
	}
	count := items(r.Values[0])
	if slices.ContainsFunc(r.Values, func(v resource.Value) bool { return items(v) != count }) {
		return mixedText
	}
	if count > form.MaxItems {
		return workspace.Count(count, "item") + ", of which " + workspace.Digits(form.MaxItems) + " are shown"
	}
	return workspace.Count(count, "item")
}

func (r *formRow) switchControl() (ui.Element, func()) {
	isOn := func(v resource.Value) bool { return v.Text == "true" || v.Kind == resource.Object }
	box := ui.NewCheckbox("", false, func(on bool) {
		switch {
		case r.Kind == form.Bool:
			r.put(r.Label, form.BoolValue(on))
		case on:
			r.put("Add "+r.Label, form.Blank(r.Field.Type))
		default:
			r.put("Remove "+r.Label, resource.Value{Kind: resource.Null})
		}
	}, ui.AlignSelf(flex.Start))
	return box, func() {
		on := isOn(r.Values[0])
		if box.SetValue(on); slices.ContainsFunc(r.Values, func(v resource.Value) bool { return isOn(v) != on }) {
			box.SetMixed()
		}
	}
}

// newNumber returns a field for the row's number or, where n is not negative, its nth.
func (r *formRow) newNumber(n int) (field *ui.Number, set func(float64, bool), update func()) {
	unit, t := 1.0, r.Field.Type
	if r.Field.Angle {
		unit = 180 / math.Pi
	}
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Array {
		t = t.Elem()
	}
	set = func(x float64, done bool) {
		r.change(r.Label, r.Keys, done, func(i int) resource.Value {
			if n < 0 {
				return form.NumberValue(x / unit)
			}
			return form.Spliced(r.Values[i], n, 1, form.NumberValue(x/unit))
		})
	}
	field = ui.NewNumber(0, set, ui.Grow(1))
	field.Integer, field.Step = t.Kind() < reflect.Float32, r.Field.Snap*unit
	if r.Field.Range != nil {
		field.Min, field.Max = r.Field.Range[0]*unit, r.Field.Range[1]*unit
	}
	if r.Field.Angle {
		field.Step = max(field.Step, 1)
		field.SetTip("Degrees")
	}
	return field, set, func() {
		if field.SetValue(form.NumberOf(r.Values[0], n) * unit); r.Mixed(n) {
			field.SetMixed()
		}
	}
}

func (r *formRow) numberControl() (ui.Element, func()) {
	field, set, update := r.newNumber(-1)
	field.SetName("number:" + r.ID())
	// A slider suits a range all of which is of use.
	span, usual := field.Max-field.Min, form.NumberOf(r.Field.Default, -1)
	if r.Field.Range == nil || span > 1000 || field.Integer && span > 16*max(field.Step, 1) || usual > 0 && usual < span/100 {
		return ui.Row(field), update
	}
	slider := ui.NewSlider(0, field.Min, field.Max, set, ui.Grow(1), ui.MinWidth(30), ui.Name("slider:"+r.ID()))
	if slider.Step = field.Step; field.Integer {
		slider.Step = max(slider.Step, 1)
	}
	field.Add(ui.Layout(func(s *flex.Style) { s.Grow, s.Shrink, s.Basis = 0, 0, flex.Units(58) }))
	return ui.Row(ui.Gap(8), slider, field), func() {
		update()
		slider.SetValue(field.Value())
	}
}

func (r *formRow) vectorControl() (ui.Element, func()) {
	row := ui.Row(ui.Gap(3))
	for n := range len(form.Blank(r.Field.Type).Members) {
		field, _, update := r.newNumber(n)
		field.Room = 5
		field.SetPrefix("XYZW"[n:n+1], []ui.Ink{ui.Danger, ui.Success, ui.Accent, ui.Muted}[n])
		row.Add(field.Add(ui.Pad(0, 6)))
		r.updates = append(r.updates, update)
	}
	return row, func() {}
}

// colorControl shows a linear colour as sRGB. A channel above one is kept unless it is changed.
func (r *formRow) colorControl() (ui.Element, func()) {
	channels := len(form.Blank(r.Field.Type).Members)
	shown := func() [4]float32 {
		c := [4]float32{3: 1}
		for n := range channels {
			c[n] = float32(min(max(form.NumberOf(r.Values[0], n), 0), 1))
		}
		return ui.EncodeSRGB(c)
	}
	field := ui.NewColorField(shown(), func(c [4]float32, done bool) {
		was, linear := shown(), make([]float64, channels)
		for n := range linear {
			if linear[n] = form.NumberOf(r.Values[0], n); c[n] != was[n] {
				linear[n] = math.Round(float64(ui.DecodeSRGB(c)[n])*1e5) / 1e5
			}
		}
		r.change(r.Label, r.Keys, done, func(int) resource.Value { return form.Numbers(linear...) })
	})
	field.SetEnabled(r.editable())
	return field, func() {
		if r.view.dragging { // The picker knows the hue of a grey, and the stored colour does not.
			return
		}
		if field.SetValue(shown()); r.Mixed(-1) {
			field.SetMixed()
		}
	}
}

func (r *formRow) choiceControl() (ui.Element, func()) {
	values := r.Field.OneOf
	if r.Field.Default.IsZero() {
		values = append([]string{""}, values...)
	}
	names := make([]string, len(values))
	for i, value := range values {
		if names[i] = map[string]string{"": "Automatic", "auto": "Automatic", "true": "On", "false": "Off", "ui": "UI", "macos": "macOS"}[value]; names[i] == "" {
			names[i] = form.Title(value)
		}
		names[i] = cmp.Or(r.view.labels[r.ID()+"="+value], names[i])
	}
	list := ui.NewDropdown(names, 0, func(i int) {
		if values[i] == "" {
			r.put(r.Label, resource.Value{Kind: resource.Null})
		} else {
			r.put(r.Label, resource.Text(values[i]))
		}
	})
	return list, func() {
		if list.SetSelected(slices.Index(values, r.Values[0].Text)); r.Mixed(-1) {
			list.SetSelected(-1)
		}
	}
}

func (r *formRow) textControl() (ui.Element, func()) {
	field := ui.NewTextField("")
	if r.Kind == form.JSON {
		field.Add(ui.Mono(), ui.TextSize(12))
	}
	field.OnCommit = func(text string) {
		v := resource.Text(text)
		switch {
		case text == "" && (r.Kind == form.JSON || !r.Item && r.Field.Default.IsZero()):
			v = resource.Value{Kind: resource.Null}
		case r.Kind == form.JSON:
			v = r.Field.Parse(text)
		}
		r.put(r.Label, v)
	}
	shown := "\x00"
	return field, func() {
		text := r.text()
		if field.SetPlaceholder(""); r.Mixed(-1) {
			text = ""
			field.SetPlaceholder(mixedText)
		}
		// What is being typed is not disturbed by a change elsewhere.
		if text != shown || !field.Focused() {
			shown = text
			field.SetText(text)
		}
	}
}

func (r *formRow) listControl() (ui.Element, func()) {
	count := muted("", ui.Grow(1))
	item := r.Field.Type.Elem()
	add := func() {
		r.view.open[r.ID()] = true
		if r.Kind == form.Map {
			r.view.s.askForText("Add to "+r.Label, "Add", "", func(name string) {
				if v := r.Values[0].Get(name); !v.IsZero() && v.Kind != resource.Null { // It would be emptied.
					return
				}
				r.change("Add "+name, append(slices.Clip(r.Keys), name), true, func(int) resource.Value { return form.Blank(item) })
			})
			return
		}
		if isBinding(item) {
			r.view.s.askForControl(r.Label, func(c resource.Control) { r.add(resource.Text(c.String())) })
			return
		}
		if item.Kind() == reflect.String { // An empty one is seldom valid.
			r.view.s.askForText("Add to "+r.Label, "Add", "", func(text string) { r.add(resource.Text(text)) })
			return
		}
		r.add(form.Blank(item))
	}
	return ui.Row(count, ui.NewIconButton(ui.IconPlus, "Add", add, ui.Name("add:"+r.ID()))), func() { count.SetText(r.countText()) }
}

// add appends an item to a list.
func (r *formRow) add(item resource.Value) {
	r.change("Add to "+r.Label, r.Keys, true, func(i int) resource.Value { return form.Spliced(r.Values[i], len(r.Values[i].Members), 0, item) })
}

// refer makes an asset's row refer to an item, or to none.
func (r *formRow) refer(item *listing.Item) {
	if item == nil {
		r.put(r.Label, r.Refer(resource.GUID{}, ""))
		return
	}
	if r.IsShader() && r.Edited && !r.Item { // Another shader's parameters must not stay.
		r.change(r.Label, r.Keys, false, func(int) resource.Value { return resource.Value{} })
	}
	r.put(r.Label, r.Refer(item.Ref.GUID, item.Entry.Name()))
}

// referenceBox is the frame of a control for an asset or a node, and its button that selects that.
func (r *formRow) referenceBox(picture, name ui.Part, reveal, pick, empty func(), drops ui.Option) (box *ui.Widget, locate *ui.Button) {
	locate = ui.NewIconButton(glyphLocate, "Select it", reveal, ui.Size(22, 22), ui.MinWidth(0), ui.MinHeight(0), ui.Pad(0))
	box = ui.Row(ui.Height(ui.ControlHeight+2), ui.Gap(6), ui.Pad(0, 3), ui.Radius(5), ui.Background(ui.Field), ui.Border(1, ui.Line), picture, name, locate)
	if r.editable() {
		box.Add(ui.HoverBackground(ui.Hover), ui.Focusable(), ui.OnClick(pick), ui.Shortcut("Enter", pick), ui.Shortcut("Delete", empty), drops)
	}
	return box, locate
}

// assetControl shows what a row refers to. A click picks another, as does dropping one from the browser.
func (r *formRow) assetControl(want string, target func() resource.GUID, refer func(*listing.Item)) (ui.Element, func()) {
	s := r.view.s
	picture, name := s.newThumb(22, 14), ui.NewLabel("", ui.Grow(1))
	box, locate := r.referenceBox(picture, name, func() { s.reveal(s.ws.Listing.Get(target())) }, func() { s.pickAsset(name.Surface(), want, refer) }, func() { refer(nil) },
		ui.DropTarget(func(d dragged) bool { return d.item != nil && project.Fits(d.item.Type, want) }, func(d dragged, _ *ui.Event) { refer(d.item) }))
	return box, func() {
		item := s.ws.Listing.Get(target())
		glyph, _ := lookOf(want)
		picture.showGlyph(glyph, ui.Faint)
		name.SetColor(ui.Faint)
		locate.SetVisible(item != nil && !r.Mixed(-1))
		switch box.SetTip(""); {
		case r.Mixed(-1):
			name.SetText(mixedText)
		case target().IsZero():
			name.SetText("None")
		case item == nil:
			name.SetText("Missing")
			name.SetColor(ui.Danger)
			box.SetTip(target().String())
		default:
			picture.showItem(item)
			name.SetText(item.Name)
			name.SetColor(nil)
			box.SetTip(item.Path)
		}
	}
}
