package editor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// formSource is what a form shows and edits.
type formSource struct {
	fields   []resource.Field
	subjects func() []form.Subject
	// set gives each subject, by its position, a value at a path. It is nil where nothing can be edited.
	set func(label string, keys []string, value func(i int) resource.Value) error
	// gesture, where set, hears that a drag begins or ends.
	gesture func(begins bool)
	// open holds the rows that people have unfolded or folded, by id. It may outlive the form.
	open map[string]bool
	// help holds a line about some of the rows, and labels other names for some, by id, and for choices, by id=value.
	help, labels map[string]string
	// overrides, where set, reports whether the value at a path is set over one that is inherited.
	overrides func(keys []string) bool
	// fits, where set, says which nodes a row may refer to.
	fits func(*formRow, *compose.Node) bool
	// special, where set, may give a row another control than its kind's.
	special func(*formRow) (control ui.Element, update func())
}

// documentSource edits documents through their store.
func (s *session) documentSource(documents []*document.Document, fields []resource.Field) formSource {
	store := s.ws.Documents
	return formSource{
		fields: fields,
		subjects: func() (subjects []form.Subject) {
			for _, d := range documents {
				subjects = append(subjects, form.Subject{Effective: d.Brief().Effective(), Own: d.Brief().Properties})
			}
			return subjects
		},
		set: func(label string, keys []string, value func(int) resource.Value) error {
			return store.Set(label, documents, keys, value)
		},
		gesture: func(begins bool) {
			if begins {
				store.BeginGesture()
			} else {
				store.EndGesture()
			}
		},
	}
}

// formView is the rows of a form as widgets. They are kept for as long as the rows keep their shape.
type formView struct {
	*ui.Widget
	formSource
	s        *session
	rows     []*formRow
	dragging bool
}

// formRow is one row's widgets. Its Row is replaced at each refresh.
type formRow struct {
	form.Row
	view    *formView
	widget  *ui.Widget
	problem *ui.Label
	updates []func()
}

func (s *session) newFormView(source formSource) *formView {
	v := &formView{Widget: ui.Column(ui.Gap(3)), formSource: source, s: s}
	if v.open == nil {
		v.open = map[string]bool{}
	}
	v.refresh()
	return v
}

// isOpen unfolds all but a slot's sampling, and long lists.
func (v *formView) isOpen(r *form.Row) bool {
	if open, chosen := v.open[r.ID()]; chosen {
		return open
	}
	long := (r.Kind == form.List || r.Kind == form.Map) && len(r.Values[0].Members) > 8
	return !long && !r.IsSlot()
}

func (v *formView) refresh() {
	rows := form.Form{Fields: v.fields, Open: v.isOpen, Registry: v.s.ws.Registry}.Rows(v.subjects())
	kept := make(map[string]*formRow, len(v.rows))
	shape := func(r *form.Row) string { return fmt.Sprint(r.Keys, r.Kind, r.Field.Type) }
	for _, r := range v.rows {
		kept[shape(&r.Row)] = r
	}
	v.rows = v.rows[:0]
	for i := range rows {
		r := kept[shape(&rows[i])]
		if delete(kept, shape(&rows[i])); r == nil {
			r = v.newRow(rows[i])
		}
		r.Row, v.rows = rows[i], append(v.rows, r)
	}
	for _, gone := range kept {
		gone.widget.Remove()
	}
	for i, r := range v.rows {
		if children := v.Children(); i >= len(children) || children[i] != r.widget {
			v.Insert(i, r.widget)
		}
		r.update()
	}
}

func (r *formRow) update() {
	for _, update := range r.updates {
		update()
	}
}

func (r *formRow) editable() bool { return r.view.set != nil && !r.Field.ReadOnly }

// heading is the name of a part of a form or a panel.
func heading(text string) *ui.Widget {
	return ui.Row(ui.Height(24), ui.Shrink(0), ui.Margin(9, 0, 0, 0), ui.Gap(8), ui.NewLabel(text, ui.Bold(), ui.TextSize(12)), ui.Column(ui.Grow(1), ui.Height(1), ui.Background(ui.Line)))
}

func (v *formView) newRow(row form.Row) *formRow {
	r := &formRow{Row: row, view: v, problem: small("", ui.TextColor(ui.Danger), ui.WrapText(), ui.Hidden(), ui.Name("problem"))}
	if row.Kind == form.Heading {
		r.widget = heading(row.Label)
		return r
	}
	height := float32(ui.ControlHeight)
	if !r.editable() && r.Kind != form.Asset && r.Kind != form.Node && r.Kind != form.Color {
		height = factHeight
	}
	fold := ui.NewIcon("", ui.Size(12, 12), ui.TextColor(ui.Muted))
	label := muted(cmp.Or(v.labels[row.ID()], row.Label), ui.Tip(row.Label+"\n"+row.ID()))
	name := ui.Row(ui.Name("label:"+row.ID()), ui.MinHeight(height), ui.AlignSelf(flex.Start), ui.Gap(2), ui.Pad(0, 0, 0, float32(12*row.Depth)), label, fold,
		labelColumn(),
		ui.OnClick(func() {
			if r.Parts {
				v.open[r.ID()] = !v.isOpen(&r.Row)
				v.refresh()
			}
		}))
	mark := ui.Column(ui.Absolute(4, ui.Auto, 4, -8), ui.Width(2), ui.Radius(1), ui.Background(ui.Accent), ui.Name("override:"+row.ID()))
	name.Add(mark)
	revert := ui.NewIconButton(ui.IconUndo, "Take this edit back", func() { r.put("Revert "+r.Label, resource.Value{}) }, ui.Name("revert:"+row.ID()))
	if row.Item {
		revert = ui.NewIconButton(ui.IconClose, "Remove", r.remove, ui.Name("remove:"+row.ID()))
	}
	revert.Add(ui.Size(20, 20), ui.MinWidth(0), ui.MinHeight(0), ui.Pad(0))
	r.updates = append(r.updates, func() {
		if fold.SetGlyph(""); r.Parts {
			fold.SetGlyph(map[bool]ui.Glyph{false: ui.IconChevronRight, true: ui.IconChevronDown}[v.isOpen(&r.Row)])
		}
		label.SetText(cmp.Or(v.labels[row.ID()], r.Label))
		label.SetColor(map[bool]ui.Ink{false: ui.Muted, true: ui.Text}[r.Edited])
		if mark.SetVisible(v.overrides != nil && v.overrides(r.Keys)); mark.Visible() {
			label.SetColor(ui.Accent)
		}
		revert.SetVisible(r.editable() && (r.Edited || r.Item))
	})
	control := r.newControl().Base()
	control.SetName("field:" + row.ID())
	column := ui.Column(ui.Grow(1), ui.Gap(3), ui.Justify(flex.Center), ui.MinHeight(height), control, r.problem)
	if help := v.help[row.ID()]; help != "" {
		column.Add(small(help, ui.WrapText(), ui.TextColor(ui.Faint), ui.Margin(0, 0, 6, 0)))
	}
	r.widget = ui.Row(ui.Shrink(0), ui.Gap(4), ui.AlignItems(flex.Start), name, column, ui.Row(ui.Size(20, height), ui.Shrink(0), revert))
	return r
}

// put gives every subject one value.
func (r *formRow) put(label string, v resource.Value) {
	r.change(label, r.Keys, true, func(int) resource.Value { return v })
}

// change sets a value for each subject. Changes that are not done are one step with those up to the first that is.
func (r *formRow) change(label string, keys []string, done bool, value func(int) resource.Value) {
	v := r.view
	// A part of a list that is only a default has nothing stored to be a part of, so the list is set whole.
	for _, list := range v.rows {
		if n := len(list.Keys); list.Kind == form.List && !list.Field.Default.IsZero() && n < len(keys) && slices.Equal(list.Keys, keys[:n]) {
			inner, part := keys[n:], value
			keys, value = list.Keys, func(i int) resource.Value { return form.Changed(list.Values[i], inner, part(i)) }
		}
	}
	if !done && !v.dragging && v.gesture != nil {
		v.dragging = true
		v.gesture(true)
	}
	err := v.set(label, keys, value)
	if done && v.dragging {
		v.dragging = false
		v.gesture(false)
	}
	for _, other := range v.rows {
		other.problem.SetVisible(other == r && err != nil)
	}
	if err != nil {
		r.problem.SetText(sentence(diag.List(err, "")[0].Cause))
	}
	v.refresh()
}

// parent returns the list or the map that an item's row is in.
func (r *formRow) parent() *formRow {
	rows := r.view.rows
	return rows[slices.IndexFunc(rows, func(p *formRow) bool { return slices.Equal(p.Keys, r.Keys[:len(r.Keys)-1]) })]
}

func (r *formRow) remove() {
	p, name := r.parent(), r.Keys[len(r.Keys)-1]
	if p.Kind == form.Map {
		r.put("Remove "+name, resource.Value{Kind: resource.Null}) // Null also hides one that is inherited.
		return
	}
	at := int(form.NumberOf(resource.Value{Text: name}, -1))
	p.change("Remove from "+p.Label, p.Keys, true, func(i int) resource.Value { return form.Spliced(p.Values[i], at, 1) })
}
