package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/vfs"
)

// maxInspected is how many assets can be edited together.
const maxInspected = 1000

// inspector is the panel that shows and edits the properties of the selection.
type inspector struct {
	*session
	root, top, notes, body *ui.Widget
	scroll                 *ui.Scroll
	picture                *thumb
	name, kind             *ui.Label
	empty                  *notice

	documents []*document.Document
	form      *formView
	// open holds, by type, the rows that people have folded or unfolded.
	open    map[string]map[string]bool
	loading task.Latest
	// noted says what the notes are about, so that they are not made anew for nothing.
	noted string
}

func newInspector(s *session) *inspector {
	in := &inspector{
		session: s, picture: s.newThumb(44, 24), name: ui.NewLabel("", ui.Bold(), ui.TextSize(titleText), ui.Name("inspected")), kind: small(""),
		notes: ui.Column(ui.Gap(8)), body: ui.Column(), empty: newNotice(), open: map[string]map[string]bool{},
	}
	in.picture.Add(ui.Background(ui.Field), ui.Radius(6))
	var more *ui.Button
	more = ui.NewIconButton(ui.IconMore, "More", func() { showBelow(more.Widget, s.items(menuAsset)) })
	in.top = ui.Row(ui.Shrink(0), ui.Gap(10), ui.Pad(10, 8, 6, 12), in.picture, ui.Column(ui.Grow(1), ui.Gap(2), in.name, in.kind), more)
	in.scroll = ui.NewScroll(ui.Grow(1), ui.Column(ui.Pad(0, 8, 14, 12), in.notes, in.body))
	in.root = ui.Column(ui.Grow(1), in.top, in.scroll, in.empty)
	s.selected.Listen(func([]*listing.Item) { in.load() })
	s.ws.Listed.Listen(func(*workspace.Workspace) { in.refresh() })
	s.ws.Marked.Listen(func(*workspace.Workspace) { in.refresh() })
	s.ws.Edited.Listen(func([]*document.Document) { in.refresh() })
	s.thumbnails.changed.Listen(func(*thumbnails) { in.refresh() })
	in.load()
	return in
}

// inspected is what is read of the selection: files in a project, and layouts in a bundle.
type inspected struct {
	files   []document.File
	layouts []resource.Value
	size    int64
	// class is set where the type is one of the project's scripts' classes.
	class *script.Class
	// unknown is why there is none, where there should be.
	unknown error
}

func (in *inspector) load() {
	items, l, catalog := in.selection, in.ws.Listing, in.ws.Catalog
	in.loading.Cancel()
	if in.body.Clear(); !in.ws.ReadOnly() {
		in.ws.Documents.EndGesture() // The control that was being dragged is gone.
	}
	in.documents, in.form = nil, nil
	in.empty.SetVisible(false)
	switch in.refresh(); {
	case len(items) == 0:
		in.empty.say(glyphSliders, "Nothing to inspect", "Select nodes, or assets of one type.")
	case len(items) > maxInspected:
		in.empty.say(glyphSliders, "Too many to edit together", "Select at most "+workspace.Count(maxInspected, "asset")+".")
	case slices.ContainsFunc(items, func(item *listing.Item) bool { return item.Type != items[0].Type }):
		in.empty.say(glyphSliders, "Assets of several types", "Select assets of one type to edit them together.")
	case !slices.ContainsFunc(items, func(item *listing.Item) bool { return item.Ref.IsZero() }):
		task.Replace(in.ws.Tasks, &in.loading, "", func(ctx context.Context, _ *task.Task) (inspected, error) {
			return inspect(ctx, l, vfs.Until(ctx, catalog), items)
		}, in.show)
	}
}

func inspect(ctx context.Context, l *listing.Listing, catalog vfs.Catalog, items []*listing.Item) (got inspected, err error) {
	for _, item := range items {
		if item.Entry == nil {
			a, _ := vfs.Load(catalog, item.Ref) // The layout has its error.
			layout, err := listing.Layout(catalog, item.Ref)
			if got.layouts, got.size = append(got.layouts, layout), got.size+a.Size; err != nil {
				return got, err
			}
			continue
		}
		if got.size += item.Entry.Content().Payload.Size; item.Entry.Text() {
			continue
		}
		f, err := document.Read(l.State, item.Ref.GUID)
		if got.files = append(got.files, f); err != nil || ctx.Err() != nil {
			return got, errors.Join(err, ctx.Err())
		}
	}
	if typ := items[0].Type; l.State != nil && l.Get(resource.NameGUID(resource.TypeScript, typ)) != nil {
		var classes []script.Class
		classes, got.unknown = classesOf(ctx, catalog, l.State.Registry)
		if i := slices.IndexFunc(classes, func(c script.Class) bool { return c.Name == typ }); i >= 0 {
			got.class = &classes[i]
		}
	}
	return got, nil
}

// fieldsOf returns the fields of what was read. A type that nothing describes has
// those that the first has values for, as free-form data.
func (in *inspector) fieldsOf(got inspected, typ string) (fields []resource.Field) {
	switch {
	case got.class != nil:
		return classFields(got.class)
	case typ == resource.TypeFont && len(got.files) == 1:
		return form.WithAxes(in.ws.Registry.Fields(typ), got.files[0].Header.Effective())
	case slices.Contains(in.ws.Registry.Types(), typ) && got.files != nil:
		return in.ws.Registry.Fields(typ)
	case slices.Contains(in.ws.Registry.Types(), typ):
		return in.cookedFields(typ)
	}
	values := got.layouts
	if got.files != nil {
		values = []resource.Value{got.files[0].Header.Effective()}
	}
	for _, m := range values[0].Members {
		fields = append(fields, resource.Field{Name: m.Name, Type: reflect.TypeFor[resource.Value]()})
	}
	return fields
}

// cookedFields returns the fields of a type's cooked layout that say something to people.
func (s *session) cookedFields(typ string) []resource.Field {
	t := map[string]reflect.Type{
		resource.TypeTexture: reflect.TypeFor[resource.CookedTexture](), resource.TypeIcon: reflect.TypeFor[resource.CookedTexture](),
		resource.TypeFont: reflect.TypeFor[resource.CookedFont](), resource.TypeAudio: reflect.TypeFor[resource.CookedAudio](),
		resource.TypeMesh: reflect.TypeFor[struct {
			Bounds     resource.Bounds
			Primitives []struct {
				Material resource.Ref `gibbon:",asset=material"`
				Vertices int
			}
		}](),
	}[typ]
	if t == nil {
		return s.ws.Registry.Fields(typ)
	}
	return resource.Fields(t)
}

// arranged returns the fields that can be edited and then the facts, each under a
// heading. A scene's nodes are left out: there may be any number of them.
func arranged(fields []resource.Field, title string) []resource.Field {
	var edited, facts []resource.Field
	for _, f := range fields {
		switch {
		case f.Type == reflect.TypeFor[resource.Nodes](), f.ReadOnly && (f.Name == "streams" || f.Name == "opaque"): // The two only guide the cook's memory.
		case f.ReadOnly:
			f.Group = "Facts"
			facts = append(facts, f)
		default:
			f.Group = cmp.Or(f.Group, title)
			edited = append(edited, f)
		}
	}
	return append(edited, facts...)
}

func (in *inspector) show(got inspected, err error) {
	if err != nil {
		in.body.Add(banner(diag.Error, "It cannot be read", explain(diag.List(err, "failed")[0])))
		return
	}
	if got.unknown != nil {
		in.body.Add(banner(diag.Warning, "Its fields are not known while the scripts have errors", oneLine(diag.List(got.unknown, "failed")[0])))
	}
	item := in.current()
	var source formSource
	if in.ws.ReadOnly() {
		source.fields = arranged(in.fieldsOf(got, item.Type), "As cooked")
		source.subjects = func() (subjects []form.Subject) {
			for _, layout := range got.layouts {
				subjects = append(subjects, form.Subject{Effective: layout})
			}
			return subjects
		}
	} else if got.files != nil {
		for _, f := range got.files {
			in.documents = append(in.documents, in.ws.Documents.Open(f))
		}
		in.ws.Documents.Trim(in.documents)
		in.ws.Documents.Refresh(in.ws.Listing.State) // A file may have changed since it was read.
		title := map[bool]string{false: "Properties", true: "Import settings"}[got.files[0].Header.Payload != nil]
		source = in.documentSource(in.documents, arranged(in.fieldsOf(got, item.Type), title))
	}
	if in.open[item.Type] == nil {
		in.open[item.Type] = map[string]bool{}
	}
	if source.open = in.open[item.Type]; source.subjects != nil {
		in.form = in.newFormView(source)
		in.body.Add(in.form)
	}
	in.body.Add(in.origin(item, got.size))
	in.refresh()
}

// origin says where the selection came from, and how large it is.
func (in *inspector) origin(item *listing.Item, size int64) *ui.Widget {
	part := ui.Column(ui.Gap(3), heading("File"))
	if size > 0 {
		part.Add(fact("Size", resource.Size(size).String()))
	}
	if len(in.selection) > 1 {
		part.SetVisible(size > 0)
		return part
	}
	part.Add(fact("Guid", item.Ref.GUID.String(), ui.Mono(), ui.TextSize(11)))
	if in.hasSource() {
		again, settings := in.command("Import again"), in.command("Import settings…")
		buttons := ui.Row(ui.Gap(6), ui.Margin(6, 0, 0, 0), ui.NewButton(again.title, again.run, ui.WithIcon(again.icon)))
		if item.Type == resource.TypeScene || !item.Entry.Main() {
			buttons.Add(ui.NewButton(settings.title, settings.run))
		}
		part.Add(fact("Source", item.Entry.Source().Path), buttons)
	}
	return part
}

func (in *inspector) refresh() {
	if !in.root.Visible() { // Nodes are inspected.
		return
	}
	item := in.current()
	if in.top.SetVisible(item != nil); item != nil {
		in.picture.showItem(item)
		in.name.SetText(item.Name)
		in.kind.SetText(kindOf(item) + " in " + item.Folder.Path)
	}
	if len(in.selection) > 1 {
		in.name.SetText(workspace.Count(len(in.selection), "asset"))
		in.kind.SetText(item.Name + " and " + workspace.Count(len(in.selection)-1, "other"))
	}
	if in.note(item); in.form != nil {
		in.form.refresh()
	}
}

// note shows what stands between the selection and its files.
func (in *inspector) note(item *listing.Item) {
	var failure diag.Diagnostic
	var conflict *document.Document
	if item != nil {
		failure, _ = in.ws.Failure(item)
	}
	if i := slices.IndexFunc(in.documents, (*document.Document).Conflict); i >= 0 {
		conflict = in.documents[i]
	}
	noted := fmt.Sprintf("%v %p %v", failure, conflict, conflict != nil && conflict.Missing())
	if noted == in.noted {
		return
	}
	in.noted = noted
	in.notes.Clear()
	switch {
	case failure.Cause == "":
	case failure.File == item.Path:
		in.notes.Add(banner(diag.Error, "The file has an error", explain(failure)).Add(ui.Name("failure")))
	default:
		in.notes.Add(banner(diag.Error, "The import failed, so this is the last good version", failure.File+": "+explain(failure)).Add(ui.Name("failure")))
	}
	if conflict != nil {
		in.notes.Add(in.conflictBanner(conflict))
	}
}

func (s *session) conflictBanner(d *document.Document) *ui.Widget {
	discard := ui.NewButton("Discard mine", func() { s.ws.Documents.Discard(d) })
	if d.Missing() {
		return banner(diag.Warning, "The file is gone or damaged", "Your changes to "+d.Path+" can be saved once it is back.", discard)
	}
	return banner(diag.Warning, "Changed outside the editor", d.Path+" is not saved over. Merging lays your changes on top of what it holds now.",
		ui.NewButton("Merge", func() { s.ws.Documents.Merge(d) }, ui.Primary()), discard)
}
