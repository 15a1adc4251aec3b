package editor

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/vfs"
)

const classKey = "$script"

// scripts is the project's classes as the node inspector shows them. They are compiled
// when first wanted, and then follow the files.
type scripts struct {
	*session
	api *scriptapi.API
	// classes is of the last version that compiled, and fault why the present one does not.
	classes []script.Class
	fault   error
	wanted  bool
	reading task.Latest
	// shown refreshes the form that shows them.
	shown func()
}

func newScripts(s *session) *scripts {
	x := &scripts{session: s, shown: func() {}}
	s.composer.editors[resource.NodeScript] = x.edit
	s.composer.sections = append(s.composer.sections, x.offer, x.signals)
	s.ws.Recooked.Listen(func(changed []resource.GUID) {
		if x.wanted && slices.Contains(changed, resource.ModuleGUID(resource.TypeScript)) {
			x.read()
		}
	})
	return x
}

func (x *scripts) want() {
	if !x.wanted {
		x.wanted, x.api = true, scriptapi.Reflect(x.ws.Registry)
		x.read()
	}
}

func (x *scripts) read() {
	catalog, registry, some := x.ws.Catalog, x.ws.Registry, slices.Contains(x.ws.Listing.Types, resource.TypeScript)
	task.Replace(x.ws.Tasks, &x.reading, "", func(ctx context.Context, _ *task.Task) ([]script.Class, error) {
		if !some {
			return nil, nil
		}
		return classesOf(ctx, vfs.Until(ctx, catalog), registry)
	}, func(classes []script.Class, err error) {
		if x.fault = err; err == nil {
			x.classes = append([]script.Class{}, classes...)
		}
		x.shown()
	})
}

func classNameOf(n *compose.Node) string {
	if !n.Has(resource.NodeScript) {
		return ""
	}
	return n.Values().Get(n.Keys(resource.NodeScript, classKey)...).Text
}

// classOf returns a node's class, or nil.
func (x *scripts) classOf(n *compose.Node) *script.Class {
	name := classNameOf(n)
	if i := slices.IndexFunc(x.classes, func(c script.Class) bool { return c.Name == name && !c.Resource }); i >= 0 {
		return &x.classes[i]
	}
	return nil
}

// is reports whether a handle of a class can hold a node.
func (x *scripts) is(n *compose.Node, class string) bool {
	if c := x.classOf(n); class == "" || class == scriptapi.Node || c != nil && slices.Contains(c.Is, class) {
		return true
	}
	engine := x.api.Class(class)
	return engine != nil && n.Has(engine.Registered)
}

// attach gives nodes a class, as one step. They keep the values of the fields that it has too.
func (x *scripts) attach(nodes []*compose.Node, class string, fields []resource.Field) {
	scene, store := x.composer.scene, x.ws.Documents
	if scene == nil || slices.ContainsFunc(nodes, func(n *compose.Node) bool { return scene.Node(n.ID) != n }) {
		return
	}
	store.BeginGesture()
	defer store.EndGesture()
	err := scene.AddComponent(nodes, resource.NodeScript, resource.Value{}.With(classKey, resource.Text(class)))
	set := func(n *compose.Node, v resource.Value, keys ...string) {
		if err == nil {
			err = scene.Set("Script", []*compose.Node{n}, n.Keys(resource.NodeScript, keys...), func(int) resource.Value { return v })
		}
	}
	for _, n := range nodes {
		for _, m := range n.Values().Get(n.Keys(resource.NodeScript, "fields")...).Members {
			if !slices.ContainsFunc(fields, func(f resource.Field) bool { return f.Name == m.Name }) {
				set(n, resource.Value{Kind: resource.Null}, "fields", m.Name)
			}
		}
		set(n, resource.Text(class), classKey)
	}
	if err != nil {
		store.CancelGesture()
		scene.Sync()
		x.log.Fail(err)
	}
}

// choose asks for a class for some nodes.
func (x *scripts) choose(nodes []*compose.Node) {
	x.want()
	x.showSearch(x.front(), "Search the scripts' classes", func(query string) []palette.Entry {
		entries := palette.Search([]palette.Provider{{Find: palette.Among(func() (entries []palette.Entry) {
			for _, c := range x.classes {
				if !c.Resource {
					entries = append(entries, palette.Entry{Title: c.Name, Detail: strings.Join(c.Is[1:], ", "), Glyph: string(ui.IconCode), Run: func() {
						x.attach(nodes, c.Name, resource.Fields(c.Stored))
					}})
				}
			}
			return entries
		})}}, query)
		return append(entries, palette.Entry{Title: "New script…", Glyph: string(ui.IconPlus), Run: func() { x.askForNew(nodes) }})
	})
}

// askForNew writes a class of the nodes' type, in the folder that the browser shows, and gives it to them.
func (x *scripts) askForNew(nodes []*compose.Node) {
	x.want()
	base, folder := scriptapi.Node, x.browser.folder.Path
	for _, c := range x.api.Classes {
		if c.Base == scriptapi.Node && c.Registered != resource.NodeScript && !slices.ContainsFunc(nodes, func(n *compose.Node) bool { return n.Type != c.Registered }) {
			base = c.Name
		}
	}
	name := strings.ToLower(strings.Join(strings.Fields(nodes[0].Title()), "-"))
	if x.api.Class(project.ClassName(name)) != nil || project.ClassName(name) == scriptapi.Node {
		name += "-script"
	}
	x.askForText("New script for a "+base+", in "+folder, "Create", name, func(name string) {
		x.ws.NewScript(folder, name, base, func(c *project.Changes, _ error) {
			if len(c.Added) > 0 {
				x.attach(nodes, c.Added[0].Name, nil)
			}
		})
	})
}

// offer is the inspector's section for nodes without a script.
func (x *scripts) offer(nodes []*compose.Node) (ui.Element, func()) {
	x.want()
	row := ui.Column(ui.Gap(3), heading("Script"), ui.Row(ui.Gap(6),
		ui.NewButton("New script…", func() { x.askForNew(nodes) }, ui.WithIcon(ui.IconCode), ui.Name("new-script"), ui.Grow(1)),
		ui.NewButton("Attach script…", func() { x.choose(nodes) }, ui.WithIcon(ui.IconLink), ui.Name("attach-script"), ui.Grow(1))))
	refresh := func() {
		row.SetVisible(!slices.ContainsFunc(nodes, func(n *compose.Node) bool { return n.Has(resource.NodeScript) }))
	}
	refresh()
	return row, refresh
}

// edit is the inspector's form for the component "script": its class, and the fields under the classes that declare them.
func (x *scripts) edit(nodes []*compose.Node) (ui.Element, func()) {
	x.want()
	file := func() *listing.Item {
		return x.ws.Listing.Get(resource.NameGUID(resource.TypeScript, classNameOf(nodes[0])))
	}
	class := ui.NewButton("", func() { x.choose(nodes) }, ui.WithIcon(ui.IconCode), ui.Name("script-class"), ui.Grow(1), ui.Tip("Choose another class"))
	open := ui.NewIconButton(ui.IconEdit, "Open it in your editor", func() { x.openText(file()) }, ui.Name("open-script"))
	open.Add(ui.Size(20, 20), ui.MinWidth(0), ui.MinHeight(0), ui.Pad(0))
	notes, fields := ui.Column(), ui.Column()
	// The form is made anew only for another shape, so that what is being typed stays.
	var view *formView
	var shape struct {
		class  *script.Class
		strays string
		note   string
	}
	unfolded := map[string]bool{}
	refresh := func() {
		name, c := classNameOf(nodes[0]), x.classOf(nodes[0])
		was := shape
		shape.class, shape.strays, shape.note = c, strings.Join(x.strays(nodes[0], c), " "), x.noteOn(name, c)
		if slices.ContainsFunc(nodes, func(n *compose.Node) bool { return classNameOf(n) != name }) {
			name, shape.class, shape.note = mixedText, nil, ""
		} else if name == "" {
			name = "Choose a class…"
		}
		class.SetText(name)
		if open.SetVisible(isCode(file())); shape == was {
			if view != nil {
				view.refresh()
			}
			return
		}
		if notes.Clear(); shape.note != "" {
			title, text, _ := strings.Cut(shape.note, "\n")
			notes.Add(banner(diag.Warning, title, text).Add(ui.Name("script-note"), ui.Margin(4, 0)))
		}
		if fields.Clear(); shape.class == nil {
			view = nil
			return
		}
		list := classFields(c)
		for _, stray := range strings.Fields(shape.strays) {
			list = append(list, resource.Field{Name: stray, Type: reflect.TypeFor[resource.Value](), Group: "No longer in the class"})
		}
		source := x.composer.source(nodes, resource.NodeScript, list, "fields")
		source.open, source.fits = unfolded, func(r *formRow, n *compose.Node) bool { return x.is(n, c.Targets[r.Keys[0]]) }
		view = x.newFormView(source)
		fields.Add(view)
	}
	x.shown = func() {
		if x.composer.scene != nil && x.composer.scene.Node(nodes[0].ID) == nodes[0] {
			refresh()
		}
	}
	refresh()
	return ui.Column(ui.Gap(3), ui.Row(ui.Gap(4), muted("Class", labelColumn()), class, open), notes, fields), refresh
}

// strays returns the fields that a node has values for, and its class has not. They fail the cook.
func (x *scripts) strays(n *compose.Node, c *script.Class) (names []string) {
	for _, m := range n.Values().Get(n.Keys(resource.NodeScript, "fields")...).Members {
		if c != nil && m.Value.Kind != resource.Null && !slices.ContainsFunc(resource.Fields(c.Stored), func(f resource.Field) bool { return f.Name == m.Name }) {
			names = append(names, m.Name)
		}
	}
	return names
}

// noteOn returns a title and a text, on two lines, about what is wrong with a class, or nothing.
func (x *scripts) noteOn(name string, c *script.Class) string {
	switch {
	case x.fault != nil:
		list := diag.List(x.fault, "failed")
		return "The scripts have " + workspace.Count(len(list), "error") + "\n" + oneLine(list[0])
	case c == nil && name != "" && x.classes != nil && x.ws.Listing.Get(resource.NameGUID(resource.TypeScript, name)) == nil:
		return "No script declares " + name + "\nChoose another class, or bring its file back."
	}
	return ""
}
