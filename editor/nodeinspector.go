package editor

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// nodeSection makes a part of the inspector for the selected nodes. refresh is called
// after each change, for as long as they and their components stay. Both may be nil.
type nodeSection func(nodes []*compose.Node) (body ui.Element, refresh func())

// nodeInspector takes the inspector's place while nodes were selected last.
type nodeInspector struct {
	*composer
	root, body *ui.Widget
	icon       *ui.Icon
	name, kind *ui.Label
	// inspected and shape are what the body was made for.
	inspected []*compose.Node
	shape     string
	updates   []func()
}

// newInspectors returns the inspector's panel, which shows assets or nodes.
func (c *composer) newInspectors(assets *inspector) *ui.Widget {
	in := &nodeInspector{
		composer: c, icon: ui.NewIcon("", ui.Size(24, 24)), name: ui.NewLabel("", ui.Bold(), ui.TextSize(titleText), ui.Name("inspected-node")), kind: small(""),
		body: ui.Column(ui.Pad(0, 8, 14, 12)),
	}
	var more *ui.Button
	more = ui.NewIconButton(ui.IconMore, "More", func() { showBelow(more.Widget, c.items(menuScene)) })
	picture := ui.Row(ui.Size(44, 44), ui.Shrink(0), ui.Pad(10), ui.Background(ui.Field), ui.Radius(6), in.icon)
	in.root = ui.Column(ui.Grow(1), ui.Hidden(), c.keys(),
		ui.Row(ui.Shrink(0), ui.Gap(10), ui.Pad(10, 8, 6, 12), picture, ui.Column(ui.Grow(1), ui.Gap(2), in.name, in.kind), more),
		ui.NewScroll(ui.Grow(1), in.body))
	show := func(nodes bool) {
		if nodes != in.root.Visible() {
			c.commitTyping()
		}
		in.root.SetVisible(nodes)
		assets.root.SetVisible(!nodes)
		assets.refresh()
		in.refresh()
	}
	c.picked.Listen(func(*composer) { show(len(c.nodes()) > 0) })
	c.opened.Listen(func(*composer) { show(false) })
	c.inspecting.Listen(func([]*listing.Item) { show(false) })
	c.changed.Listen(func(compose.Change) { in.refresh() })
	c.ws.Listed.Listen(func(*workspace.Workspace) { in.refresh() })
	c.thumbnails.changed.Listen(func(*thumbnails) { in.refresh() })
	return ui.Column(ui.Grow(1), assets.root, in.root)
}

func (in *nodeInspector) refresh() {
	nodes := in.nodes()
	if !in.root.Visible() || len(nodes) == 0 {
		in.body.Clear()
		in.inspected, in.updates = nil, nil
		return
	}
	first := nodes[0]
	glyph, ink := lookOfNode(first)
	in.icon.SetGlyph(glyph)
	in.icon.SetColor(ink)
	in.name.SetText(describeNodes(nodes))
	in.kind.SetText(in.describe(nodes))
	var components []string
	if len(nodes) <= maxInspected {
		components = slices.DeleteFunc(first.Components(), func(name string) bool {
			return slices.ContainsFunc(nodes, func(n *compose.Node) bool { return !n.Has(name) })
		})
	}
	sheared := first.Placed().Properties.Get("matrix").Kind == resource.List
	if shape := fmt.Sprint(components, first.Type, first.Source(), first.Fault(), sheared); shape != in.shape || !slices.Equal(nodes, in.inspected) {
		in.shape, in.inspected = shape, nodes
		in.build(nodes, components, sheared)
		return
	}
	for _, update := range in.updates {
		update()
	}
}

func (in *nodeInspector) describe(nodes []*compose.Node) string {
	switch n := nodes[0]; {
	case len(nodes) > 1:
		return n.Title() + " and " + workspace.Count(len(nodes)-1, "other")
	case n.Parent == nil:
		return "The root of " + in.composer.name()
	case n.Owner != nil:
		return "Part of " + n.Owner.Title()
	case !n.Places.IsZero():
		return "Instance in " + in.composer.name()
	case n.Type != "":
		return componentTitle(n.Type) + " in " + in.composer.name()
	}
	return "Node in " + in.composer.name()
}

func (in *nodeInspector) build(nodes []*compose.Node, components []string, sheared bool) {
	in.body.Clear()
	if in.updates = nil; len(nodes) > maxInspected {
		in.body.Add(banner(diag.Note, "Too many to edit together", "Select at most "+workspace.Count(maxInspected, "node")+". The gizmo moves any number."))
		return
	}
	add := func(body ui.Element, update func()) {
		if body != nil {
			in.body.Add(body)
		}
		if update != nil {
			in.updates = append(in.updates, update)
		}
	}
	add(in.origin(nodes))
	own := in.newFormView(in.ownSource(nodes, sheared))
	add(own, own.refresh)
	for _, name := range components {
		add(in.componentHeading(nodes, name), nil)
		if editor := in.editors[name]; editor != nil {
			add(editor(nodes))
		} else if t := in.ws.Registry.Component(name); t == nil {
			add(small("This editor does not know the type. Its values are kept as they are.", ui.WrapText()), nil)
		} else {
			view := in.newFormView(in.source(nodes, name, resource.Fields(t)))
			add(view, view.refresh)
		}
	}
	for _, section := range in.sections {
		add(section(nodes))
	}
	add(ui.NewButton("Add component", in.askForComponent, ui.WithIcon(ui.IconPlus), ui.Margin(14, 0, 0, 0), ui.Name("add-component")), nil)
}

// origin says where a node that inherits comes from, and offers what can be done about that.
func (in *nodeInspector) origin(nodes []*compose.Node) (ui.Element, func()) {
	n := nodes[0]
	if len(nodes) > 1 || !n.Inherits() {
		return nil, nil
	}
	buttons := ui.Row(ui.Gap(6), ui.Wrap())
	button := func(title, text string) *ui.Button {
		b := ui.NewButton(text, in.command(title).try, ui.Name(title))
		buttons.Add(b)
		return b
	}
	what := "Imported. Edits lie above what its source says."
	if item := in.ws.Listing.Get(n.Source()); item != nil {
		what = "From " + item.Path
		button("Open scene", "Open scene")
	}
	if !n.Places.IsZero() && n.Fault() == nil {
		button("Make local", "Make local")
	}
	revert := button("Revert overrides", "Revert all")
	box := ui.Column(ui.Shrink(0), ui.Gap(8), ui.Pad(10), ui.Margin(4, 0, 6, 0), ui.Radius(6), ui.Background(ui.Field), small(what), buttons)
	if err := n.Fault(); err != nil {
		box = banner(diag.Error, "The scene that it places stands empty", explain(diag.List(err, "failed")[0]))
	}
	update := func() { revert.SetEnabled(n.Overridden()) }
	update()
	return box, update
}

func (in *nodeInspector) componentHeading(nodes []*compose.Node, name string) *ui.Widget {
	glyph, ink := lookOfComponent(name)
	scene := in.scene
	remove := ui.NewIconButton(ui.IconClose, "Remove this component", func() { in.log.Fail(scene.RemoveComponent(nodes, name)) }, ui.Name("remove-component:"+name))
	row := heading(componentTitle(name))
	row.Insert(0, ui.NewIcon(glyph, ui.Size(14, 14), ui.TextColor(ink)))
	return row.Add(ui.Gap(6), remove.Add(ui.Size(20, 20), ui.MinWidth(0), ui.MinHeight(0), ui.Pad(0)))
}

// source edits fields of some nodes: their own or, given its name, those of a component, or those at a path below either.
func (c *composer) source(nodes []*compose.Node, component string, fields []resource.Field, below ...string) formSource {
	scene, store := c.scene, c.ws.Documents
	path := func(n *compose.Node, keys ...string) []string {
		if keys = slices.Concat(below, keys); component == "" {
			return keys
		}
		return n.Keys(component, keys...)
	}
	folds := fmt.Sprint(component, below)
	if c.folds[folds] == nil {
		c.folds[folds] = map[string]bool{}
	}
	return formSource{
		fields: fields, open: c.folds[folds],
		subjects: func() []form.Subject {
			subjects := make([]form.Subject, len(nodes))
			for i, n := range nodes {
				subjects[i] = form.Subject{Effective: n.Values().Get(path(n)...), Own: n.Own().Get(path(n)...)}
			}
			return subjects
		},
		set: func(label string, keys []string, value func(int) resource.Value) error {
			return scene.SetAt(label, nodes, func(n *compose.Node) []string { return path(n, keys...) }, value)
		},
		overrides: func(keys []string) bool {
			return slices.ContainsFunc(nodes, func(n *compose.Node) bool {
				return n.IsOverride(path(n, keys...)[0]) && !n.Own().Get(path(n, keys...)...).IsZero()
			})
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

// ownFields is what the inspector shows of any node. The rotation is angles about X, Y and Z.
type ownFields struct {
	Name        string
	Hidden      bool
	Translation [3]float32 `gibbon:",group=Transform"`
	Rotation    [3]float32 `gibbon:",angle"`
	Scale       [3]float32 `gibbon:",default=1 1 1"`
	Matrix      resource.Value
}

func (in *nodeInspector) ownSource(nodes []*compose.Node, sheared bool) formSource {
	fields := resource.Fields(reflect.TypeFor[ownFields]())
	if !sheared {
		fields = fields[:len(fields)-1]
	}
	source, scene := in.source(nodes, "", fields), in.scene
	source.labels = map[string]string{"translation": "Position"}
	// Many angles give one rotation, so those that were typed are kept for as long as they hold.
	angles, subjects, set := make([]space.Vec, len(nodes)), source.subjects, source.set
	source.subjects = func() []form.Subject {
		list := subjects()
		for i, n := range nodes {
			if apart := space.FromEuler(angles[i]).Inverse().Mul(n.Pose.Rotation); (space.Vec{apart[0], apart[1], apart[2]}).Length() > 2e-6 {
				for axis, angle := range n.Pose.Rotation.Euler() {
					angles[i][axis] = gizmo.Snap(angle, 0.001*math.Pi/180)
				}
			}
			list[i].Effective = list[i].Effective.With("rotation", form.Numbers(float64(angles[i][0]), float64(angles[i][1]), float64(angles[i][2])))
			if n.Owner == nil && !n.IsOverride("name") { // It has no other name to go back to.
				list[i].Own = list[i].Own.With("name", resource.Value{})
			}
		}
		return list
	}
	source.set = func(label string, keys []string, value func(int) resource.Value) error {
		switch v := value(0); {
		case keys[0] == "name" && !v.IsZero() && len(nodes) == 1:
			return scene.Rename(nodes[0], v.Text)
		case keys[0] != "rotation" || v.IsZero():
			return set(label, keys, value)
		}
		return scene.SetPose(label, nodes, func(i int) space.Pose {
			pose, v := nodes[i].Pose, value(i)
			for axis := range angles[i] {
				angles[i][axis] = float32(form.NumberOf(v, axis))
			}
			pose.Rotation = space.FromEuler(angles[i])
			return pose
		})
	}
	return source
}
