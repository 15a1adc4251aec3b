package editor

import (
	"context"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const menuScene = "Scene"

func (c *composer) sceneCommands() []*command {
	open := func() bool { return c.scene != nil }
	some := func() bool { return len(c.nodes()) > 0 }
	one := func() bool { return len(c.nodes()) == 1 }
	branches := func() bool { return some() && !c.scene.Root().Selected() }
	fail := func(err error) { c.log.Fail(err) }
	return []*command{
		{menu: menuAsset, title: "Edit scene", icon: ui.IconScene, apart: true, run: func() { c.open(c.current().Ref.GUID) }, enabled: func() bool {
			return !c.ws.ReadOnly() && c.current() != nil && c.current().Type == resource.TypeScene && !c.current().Ref.IsZero()
		}},
		{menu: menuScene, title: "Add node…", icon: ui.IconPlus, shortcut: "Ctrl+Shift+A", enabled: open, run: func() { c.askForNode(c.scene.Root()) }},
		{menu: menuScene, title: "Add child…", enabled: one, run: func() { c.askForNode(c.nodes()[0]) }},
		{menu: menuScene, title: "Add component…", enabled: some, run: c.askForComponent},
		{menu: menuScene, title: "Rename node…", icon: ui.IconEdit, shortcut: "F2", local: true, enabled: one, apart: true, run: func() {
			scene, n := c.scene, c.nodes()[0]
			c.askForText("Rename "+n.Title(), "Rename", n.Name, func(name string) { fail(scene.Rename(n, name)) })
		}},
		{menu: menuScene, title: "Duplicate nodes", icon: ui.IconCopy, shortcut: "Ctrl+D", local: true, enabled: branches, run: func() {
			_, err := c.scene.Duplicate(c.nodes())
			fail(err)
		}},
		{menu: menuScene, title: "Delete nodes", icon: ui.IconTrash, shortcut: "Delete", local: true, enabled: branches, run: func() { fail(c.scene.Delete(c.nodes())) }},
		{menu: menuScene, title: "Hide or show", icon: ui.IconEye, shortcut: "H", local: true, enabled: some, run: func() { fail(c.scene.SetHidden(c.nodes(), !c.nodes()[0].Hidden)) }},
		{menu: menuScene, title: "Frame selection", icon: glyphFrame, shortcut: "F", local: true, enabled: open, run: c.frameSelection},
		{menu: menuScene, title: "Move to the view", icon: glyphCamera, enabled: one, run: func() { fail(c.moveToView(c.nodes()[0])) }},
		{menu: menuScene, title: "Open scene", icon: ui.IconScene, apart: true, run: c.openSource, enabled: func() bool {
			return one() && c.ws.Listing.Get(c.nodes()[0].Source()) != nil
		}},
		{menu: menuScene, title: "Make local", run: c.makeLocal, enabled: func() bool {
			return one() && !c.nodes()[0].Places.IsZero()
		}},
		{menu: menuScene, title: "Revert overrides", icon: ui.IconUndo, run: func() { fail(c.scene.Revert(c.nodes())) }, enabled: func() bool {
			return slices.ContainsFunc(c.nodes(), (*compose.Node).Overridden)
		}},
	}
}

// keys gives a panel the shortcuts that mean the selected nodes, where elsewhere they mean assets.
func (c *composer) keys() ui.Option {
	return ui.On(ui.KeyDown, func(e *ui.Event) {
		_, typing := e.Target.Surface().TextCaret()
		for _, command := range c.commands {
			if command.local && e.Is(command.shortcut) {
				if e.Accept(); !typing {
					command.try()
				}
			}
		}
	})
}

// makeLocal first reads the scenes that place the open one, whose overrides have to follow.
func (c *composer) makeLocal() {
	scene, n, guid, state, scenes := c.scene, c.nodes()[0], c.guid(), c.ws.Listing.State, c.ws.SceneReader()
	var unsaved []resource.GUID
	for _, d := range c.ws.Documents.Dirty() {
		unsaved = append(unsaved, d.GUID())
	}
	task.Start(c.ws.Tasks, "", func(context.Context, *task.Task) ([]compose.Placer, error) {
		return compose.ReadPlacers(state, guid, unsaved, scenes)
	}, func(placers []compose.Placer, err error) {
		if c.log.Fail(err); err == nil && c.scene == scene {
			c.log.Fail(scene.MakeLocal(n, placers...))
			c.ws.Documents.Refresh(c.ws.Listing.State) // Their files may have changed since they were read.
		}
	})
}

// moveToView puts a node where the scene is seen from, facing the same way.
func (c *composer) moveToView(n *compose.Node) error {
	camera := &c.views[0].camera
	pose := n.Parent.World().Inverse().Mul(space.Compose(camera.Eye(), camera.Rotation(), space.Vec{1, 1, 1})).Pose()
	pose.Scale = n.Pose.Scale
	return c.scene.SetPose("Move to the view", []*compose.Node{n}, func(int) space.Pose { return pose })
}

func (c *composer) frameSelection() {
	for _, v := range c.views {
		if v.picture.Focused() || v == c.views[0] && !c.views[1].picture.Focused() {
			v.show(c.nodes())
		}
	}
}

// chooseAmong asks for one of some entries, all of which show until something is typed.
func (c *composer) chooseAmong(hint string, entries []palette.Entry) {
	among := []palette.Provider{{Find: palette.Among(func() []palette.Entry { return entries })}}
	c.showSearch(c.front(), hint, func(query string) []palette.Entry {
		if query == "" {
			return entries
		}
		return palette.Search(among, query)
	})
}

func (c *composer) askForNode(parent *compose.Node) {
	scene, view := c.scene, c.views[0].camera
	var entries []palette.Entry
	// What shines or sees starts where it is of use, and anything else at its parent.
	offer := func(title, typ string, properties resource.Value, pose *space.Pose) {
		glyph, _ := lookOfComponent(typ)
		if typ != "" {
			properties = resource.Value{}.With("type", resource.Text(typ)).Merge(properties)
		}
		entries = append(entries, palette.Entry{Title: title, Glyph: string(glyph), Run: func() {
			c.ws.Documents.BeginGesture()
			defer c.ws.Documents.EndGesture()
			n, err := scene.Add(parent, title, properties)
			if err == nil && pose != nil && parent.Parent == nil {
				local := parent.World().Inverse().Mul(pose.Transform()).Pose()
				err = scene.SetPose("", []*compose.Node{n}, func(int) space.Pose { return local })
			}
			c.log.Fail(err)
		}})
	}
	above := func(height, pitch, yaw float32) *space.Pose {
		at := view.Pivot.Add(space.Vec{0, height, 0})
		return &space.Pose{Translation: tidy(at), Rotation: space.FromEuler(space.Vec{pitch, yaw, 0}), Scale: space.Vec{1, 1, 1}}
	}
	light := func(kind string, intensity float64) resource.Value {
		return resource.Value{}.With("light", resource.Text(kind)).With("intensity", form.NumberValue(intensity))
	}
	const degree = math.Pi / 180
	offer("Empty node", "", resource.Value{}, nil)
	offer("Camera", resource.NodeCamera, resource.Value{}, &space.Pose{Translation: tidy(view.Eye()), Rotation: view.Rotation(), Scale: space.Vec{1, 1, 1}})
	offer("Sun", resource.NodeLight, light("directional", 3), above(3, -50*degree, -30*degree))
	offer("Point light", resource.NodeLight, light("point", 10), above(2, 0, 0))
	offer("Spot light", resource.NodeLight, light("spot", 30), above(3, -90*degree, 0))
	for _, typ := range c.ws.Registry.NodeTypes() {
		if typ != resource.NodeCamera && typ != resource.NodeLight {
			offer(componentTitle(typ), typ, resource.Value{}, nil)
		}
	}
	c.chooseAmong("Add a node to "+parent.Title(), entries)
}

func (c *composer) askForComponent() {
	scene, nodes := c.scene, c.nodes()
	var entries []palette.Entry
	for _, name := range c.ws.Registry.Components() {
		if slices.ContainsFunc(nodes, func(n *compose.Node) bool { return !n.Has(name) }) {
			glyph, _ := lookOfComponent(name)
			entries = append(entries, palette.Entry{Title: componentTitle(name), Glyph: string(glyph), Run: func() {
				c.log.Fail(scene.AddComponent(nodes, name, resource.Value{}))
			}})
		}
	}
	c.chooseAmong("Add a component to "+describeNodes(nodes), entries)
}

func describeNodes(nodes []*compose.Node) string {
	if len(nodes) == 1 {
		return nodes[0].Title()
	}
	return workspace.Count(len(nodes), "node")
}
