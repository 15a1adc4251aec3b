package editor

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/scenery"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
)

// composer is the scene that is open, which the hierarchy, the scene views and the inspector of nodes share.
type composer struct {
	*session
	// scene and scenery are nil while none is open.
	scene   *compose.Scene
	scenery *scenery.Scenery
	// opened tells of another scene or of none, changed of what an edit or an undo did, and picked of another selection.
	opened, picked workspace.Signal[*composer]
	changed        workspace.Signal[compose.Change]

	// editors holds, by component, what the inspector shows in place of its fields, and sections what it shows below them.
	editors  map[string]nodeSection
	sections []nodeSection
	// overlays draw over each scene view whenever it is painted.
	overlays []func(*overlay)

	views []*sceneView
	mode  gizmo.Mode
	// trail holds the scenes that Open scene came from, and cameras where each was last seen from.
	trail   []resource.GUID
	cameras map[resource.GUID]gizmo.Camera
	// folds holds, by component, the rows that people have folded or unfolded.
	folds            map[string]map[string]bool
	opening, reading task.Latest
	// unread holds the placed scenes that are being read.
	unread []resource.GUID
	// last is the latest change.
	last compose.Change
	drawing
}

// draggedNodes is what a drag from the hierarchy carries.
type draggedNodes struct{ nodes []*compose.Node }

func newComposer(s *session) *composer {
	c := &composer{session: s, editors: map[string]nodeSection{}, cameras: map[resource.GUID]gizmo.Camera{}, folds: map[string]map[string]bool{}}
	// A scene whose file is gone stays open for as long as it has unsaved changes.
	follow := func() {
		switch {
		case c.scene == nil:
		case s.ws.Listing.Get(c.guid()) == nil && !c.scene.Document.Dirty():
			c.close()
		default:
			c.scene.Registry = s.ws.Registry
			c.scene.Sync()
		}
	}
	s.ws.Edited.Listen(func([]*document.Document) { follow() })
	s.ws.Listed.Listen(func(*workspace.Workspace) { follow() })
	s.ws.Recooked.Listen(func(changed []resource.GUID) {
		if c.scene != nil && !slices.Equal(changed, []resource.GUID{c.guid()}) {
			c.scenery.Reload(s.ws.Catalog, changed)
			c.readPlaced(c.scene.Outdated(changed))
		}
	})
	return c
}

func (c *composer) newPanels() []dock.Panel {
	return []dock.Panel{
		{ID: panelHierarchy, Title: "Hierarchy", Icon: glyphTree, Content: newHierarchy(c).root, Beside: panelContent},
		{ID: panelScene, Title: "Scene", Icon: ui.IconScene, Content: c.newSceneView("scene-view", 0).root, Beside: panelPreview},
		{ID: panelSecondView, Title: "Second view", Icon: glyphSplit, Content: c.newSceneView("second-view", 1).root, Beside: panelContent},
	}
}

// guid returns the open scene's, or zero.
func (c *composer) guid() resource.GUID {
	if c.scene == nil {
		return resource.GUID{}
	}
	return c.scene.Document.GUID()
}

// nodes returns the selected ones.
func (c *composer) nodes() []*compose.Node {
	if c.scene == nil {
		return nil
	}
	return c.scene.Selection()
}

// open makes a scene the one that is edited, and brings its panels to the front.
func (c *composer) open(guid resource.GUID) {
	if guid != c.guid() {
		c.trail = nil
	}
	c.load(guid, c.showPanels)
}

func (c *composer) showPanels() {
	c.dock.Show(panelHierarchy)
	c.dock.Show(panelScene)
}

// load reads a scene and all that it places, opens it and calls then. The last one keeps its unsaved changes and its history.
func (c *composer) load(guid resource.GUID, then func()) {
	if c.opening.Cancel(); guid == c.guid() {
		then()
		return
	}
	type read struct {
		file    document.File
		prefabs []*compose.Prefab
	}
	state, scenes := c.ws.Listing.State, c.ws.SceneReader()
	task.Replace(c.ws.Tasks, &c.opening, "", func(context.Context, *task.Task) (r read, err error) {
		if r.prefabs, err = compose.ReadPrefabs(guid, scenes); err == nil {
			r.file, err = document.Read(state, guid)
		}
		return r, err
	}, func(r read, err error) {
		if c.log.Fail(err); err != nil {
			return
		}
		c.commitTyping()
		c.release()
		d := c.ws.Documents.Open(r.file)
		c.ws.Documents.Refresh(c.ws.Listing.State) // The file may have changed since it was read.
		c.scene = compose.Open(c.ws.Documents, d, c.ws.Registry, r.prefabs...)
		c.scenery = scenery.New(c.scene, c.app.Renderer, c.ws.Catalog, c.app.Wake)
		c.scene.Changed, c.scene.Selected = c.follow, c.followSelection
		c.complain(r.prefabs)
		then()
		c.opened.Emit(c)
		c.readPlaced(c.scene.Wanted())
	})
}

func (c *composer) follow(change compose.Change) {
	c.last = change
	c.scenery.Follow(change)
	c.changed.Emit(change)
	if c.redraw(); slices.ContainsFunc(change.Set, (*compose.Node).Unread) {
		c.readPlaced(c.scene.Wanted())
	}
}

// showLast selects what an undo or a redo brought back or else changed, unless some of that is selected.
func (c *composer) showLast() {
	nodes := c.last.New
	if nodes == nil && c.last.Gone == nil {
		nodes = c.last.Set
	}
	if nodes != nil && !slices.ContainsFunc(c.last.Set, (*compose.Node).Selected) {
		c.scene.Select(compose.Tops(nodes)...)
	}
	c.last = compose.Change{}
}

func (c *composer) followSelection() {
	c.scenery.Outline()
	c.picked.Emit(c)
	c.redraw()
}

// readPlaced reads scenes that the open one places, for the first time or anew.
func (c *composer) readPlaced(guids []resource.GUID) {
	if len(guids) == 0 {
		return
	}
	for _, guid := range guids {
		if !slices.Contains(c.unread, guid) {
			c.unread = append(c.unread, guid)
		}
	}
	guids, into, scenes := slices.Clone(c.unread), c.guid(), c.ws.SceneReader()
	task.Replace(c.ws.Tasks, &c.reading, "", func(ctx context.Context, _ *task.Task) (prefabs []*compose.Prefab, err error) {
		for i := 0; i < len(guids) && ctx.Err() == nil; i++ {
			prefabs = append(prefabs, compose.ReadPrefab(guids[i], into, scenes))
		}
		return prefabs, ctx.Err()
	}, func(prefabs []*compose.Prefab, err error) {
		if c.unread = nil; err == nil {
			c.complain(prefabs)
			c.scene.Supply(prefabs...)
		}
	})
}

func (c *composer) complain(prefabs []*compose.Prefab) {
	for _, p := range prefabs {
		for _, d := range diag.List(p.Err, "failed") {
			c.log.Add(diag.Warningf("scene.placed", "a scene that it places stands empty: %s", oneLine(d)).In(c.scene.Document.Path))
		}
	}
}

// release lets go of the open scene, if there is one.
func (c *composer) release() {
	c.reading.Cancel()
	c.next.Stop()
	if c.unread = nil; c.scene == nil {
		return
	}
	if c.views[0].framed {
		c.cameras[c.guid()] = c.views[0].camera
	}
	for _, v := range c.views {
		v.release()
	}
	c.scenery.Close()
	c.scene.Changed, c.scene.Selected = nil, nil
	c.scene.Close()
	c.scene, c.scenery, c.last = nil, nil, compose.Change{}
}

func (c *composer) close() {
	c.release()
	c.opened.Emit(c)
}

// openSource opens the scene that the selection places or comes from. goBack returns.
func (c *composer) openSource() {
	from := c.guid()
	c.load(c.nodes()[0].Source(), func() {
		c.trail = append(c.trail, from)
		c.showPanels()
	})
}

func (c *composer) goBack() {
	if last := len(c.trail) - 1; last >= 0 {
		guid := c.trail[last]
		c.trail = c.trail[:last]
		c.load(guid, c.showPanels)
	}
}

// name returns what the open scene is called.
func (c *composer) name() string {
	if item := c.ws.Listing.Get(c.guid()); item != nil {
		return item.Name
	}
	return cmp.Or(c.scene.Root().Name, "Scene")
}

// place puts an asset into the scene, below a node and at a point, and selects it.
func (c *composer) place(item *listing.Item, parent *compose.Node, at [3]float32) {
	scene := c.scene
	if item.Type != resource.TypeScene {
		c.did(scene.Place(parent, item.Name, item.Type, item.Ref.GUID, at))
		return
	}
	into, scenes := c.guid(), c.ws.SceneReader()
	task.Start(c.ws.Tasks, "", func(context.Context, *task.Task) (*compose.Prefab, error) {
		return compose.ReadPrefab(item.Ref.GUID, into, scenes), nil
	}, func(p *compose.Prefab, err error) {
		if c.log.Fail(err); err == nil && c.scene == scene {
			c.did(scene.Instantiate(parent, item.Name, p, at))
		}
	})
}

// did takes the result of an operation that made a node.
func (c *composer) did(_ *compose.Node, err error) { c.log.Fail(err) }

// placeable reports whether what is dragged from the browser can go into the scene.
func (c *composer) placeable(d dragged) bool {
	return c.scene != nil && d.item != nil && !d.item.Ref.IsZero() && compose.Placeable(d.item.Type) && d.item.Ref.GUID != c.guid()
}

// noScene returns what a panel of the composer says while no scene is open.
func (c *composer) noScene() ui.Element {
	n := newNotice()
	n.say(ui.IconScene, "No scene is open", "Double-click one in the content browser.")
	c.opened.Listen(func(*composer) { n.SetVisible(c.scene == nil) })
	return n
}
