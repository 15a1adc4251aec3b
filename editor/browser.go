package editor

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// browser is the content browser: the folder tree, and beside it one folder's
// assets or what a search finds below it.
type browser struct {
	*session
	root, crumbs, body     *ui.Widget
	backward, onward       *ui.Button
	filter, asGrid, asList *ui.Button
	search                 *ui.TextField
	tree                   *ui.Tree[string]
	list                   *ui.List
	count                  *ui.Label
	empty                  *notice

	folder *listing.Folder
	// trail holds the paths that back and forward go along, and at the current one.
	trail []string
	at    int
	types []string

	// The list shows folders, and then the items at the positions in found.
	searcher listing.Searcher
	folders  []*listing.Folder
	found    []depgraph.Node
	// picked holds the selected folders' paths. The session has the selected items.
	picked []string
	// look is the settings that the list was made for.
	look prefs.Settings
	// quiet is set while the selection is being shown, and not made.
	quiet bool
	// pressed is set while a button is down on the list. What it selects counts only once it
	// is let go, so that an asset can be dragged into the inspector of another.
	pressed, deferred bool
}

// dragged is what a drag from the browser carries.
type dragged struct {
	paths []string
	// item is the one under the pointer. A model's folder gives its scene, and any other nil.
	item *listing.Item
}

func newBrowser(s *session) *browser {
	b := &browser{session: s, folder: s.ws.Listing.Root, trail: []string{s.ws.Listing.Root.Path}, count: small("", ui.Shrink(0)), empty: newNotice()}
	b.body = ui.Column(ui.Grow(1))
	b.root = ui.Column(ui.Grow(1), b.newToolbar(), ui.Divider(), ui.NewSplit(flex.Row, 0.2, b.newTree(), b.body, ui.Grow(1)), s.takesFiles(),
		ui.On(ui.PointerDown, func(e *ui.Event) {
			if by := map[input.Button]int{input.ButtonBack: -1, input.ButtonForward: 1}[e.Button]; by != 0 && b.canGo(by) {
				b.travel(by)
			}
		}))
	b.makeList()
	b.enter(b.folder)
	s.configured.Listen(func(p prefs.Settings) {
		if p.View != b.look.View || p.ThumbnailSize != b.look.ThumbnailSize {
			b.makeList()
			b.query()
		}
	})
	s.ws.Listed.Listen(func(w *workspace.Workspace) {
		b.tree.Reload()
		b.enter(w.Listing.Folder(b.folder.Path))
	})
	s.ws.Marked.Listen(func(*workspace.Workspace) {
		if b.tree.List.Refresh(); strings.Contains(b.search.Text(), "is:") {
			b.query()
		}
		b.list.Refresh()
	})
	s.thumbnails.changed.Listen(func(*thumbnails) { b.list.Refresh() })
	s.selected.Listen(func([]*listing.Item) { b.showCount() })
	return b
}

func (b *browser) newToolbar() *ui.Widget {
	b.backward = ui.NewIconButton(ui.IconChevronLeft, "Back (Alt+Left)", func() { b.travel(-1) }, ui.Name("back"))
	b.onward = ui.NewIconButton(ui.IconChevronRight, "Forward (Alt+Right)", func() { b.travel(1) }, ui.Name("forward"))
	b.crumbs = ui.Row(ui.Grow(1), ui.MinWidth(60), ui.Clip())
	b.search = ui.NewTextField("", ui.Name("search"), ui.WithIcon(ui.IconSearch), ui.Width(220), ui.MinWidth(90), ui.Shrink(1),
		ui.Tip("Words of a name or a path, a guid, type:mesh, is:changed, is:failed, is:unsaved, is:shipped or is:unused"),
		ui.Shortcut("Escape", func() { b.setSearch("") }), ui.Shortcut("Down", b.focusFirst))
	b.search.OnChange = func(string) { b.restart() }
	b.search.OnSubmit = func(string) { b.focusFirst() }
	b.filter = ui.NewButton("All types", func() { showBelow(b.filter.Widget, b.typeMenu()) }, ui.WithIcon(ui.IconFilter), ui.Flat(), ui.Name("filter"))
	view := func(name string) func() {
		return func() { b.configure(true, func(p *prefs.Settings) { p.View = name }) }
	}
	b.asGrid = ui.NewIconButton(ui.IconGrid, "Thumbnails", view("grid"), ui.Name("as-grid"))
	b.asList = ui.NewIconButton(ui.IconList, "List", view("list"), ui.Name("as-list"))
	bar := toolbar()
	if !b.ws.ReadOnly() {
		var add *ui.Button
		add = ui.NewButton("New", func() { showBelow(add.Widget, b.items(menuNew)) }, ui.WithIcon(ui.IconPlus), ui.Name("new"))
		bar.Add(add, ui.NewButton("Import", b.askToImport, ui.WithIcon(ui.IconImport), ui.Name("import"), ui.Tip("Import files into this folder (Ctrl+I)")))
	}
	bar.Add(ui.Row(ui.Shrink(0), b.backward, b.onward), b.crumbs, b.count, b.filter, b.search, ui.Row(ui.Shrink(0), ui.Gap(2), b.asGrid, b.asList))
	return bar
}

func showBelow(w *ui.Widget, items []ui.MenuItem) {
	r := w.Rect()
	w.Surface().ShowMenu(items, ui.Point{X: r.X, Y: r.Y + r.H + 4})
}

func (b *browser) typeMenu() []ui.MenuItem {
	items := []ui.MenuItem{{Text: "All types", Checked: len(b.types) == 0, Do: func() { b.setTypes(nil) }}, {}}
	for _, typ := range b.ws.Listing.Types {
		glyph, _ := lookOf(typ)
		items = append(items, ui.MenuItem{Text: typeName(typ, true), Icon: glyph, Checked: slices.Contains(b.types, typ), Do: func() {
			if i := slices.Index(b.types, typ); i >= 0 {
				b.setTypes(slices.Delete(b.types, i, i+1))
			} else {
				b.setTypes(append(b.types, typ))
			}
		}})
	}
	if !b.ws.ReadOnly() {
		items = append(items, ui.MenuItem{})
		for _, mark := range [][2]string{{"Changed in git", "changed"}, {"Failed to import", "failed"}, {"Unsaved", "unsaved"}, {"Not shipped", "unused"}} {
			items = append(items, ui.MenuItem{Text: mark[0], Shortcut: "is:" + mark[1], Do: func() { b.setSearch("is:" + mark[1]) }})
		}
	}
	return items
}

func (b *browser) setTypes(types []string) {
	b.types = types
	switch b.filter.SetActive(len(types) > 0); len(types) {
	case 0:
		b.filter.SetText("All types")
	case 1:
		b.filter.SetText(typeName(types[0], true))
	default:
		b.filter.SetText(workspace.Count(len(types), "type"))
	}
	b.restart()
}

func (b *browser) setSearch(text string) {
	b.search.SetText(text)
	b.restart()
}

// find puts the caret in the search field.
func (b *browser) find() {
	b.dock.Show(panelContent)
	b.search.Focus()
	b.search.SelectAll()
}

func (b *browser) searchAll(text string) {
	b.dock.Show(panelContent)
	b.goTo(b.ws.Listing.Root.Path)
	b.setSearch(text)
}

func (b *browser) focusFirst() {
	if b.list.Focus(); len(b.folders)+len(b.found) > 0 {
		b.list.Select(0)
		b.heedList()
	}
}

// goTo shows a folder, and ends any search.
func (b *browser) goTo(path string) {
	f := b.ws.Listing.Folder(path)
	if f != b.folder {
		b.trail, b.at = append(b.trail[:b.at+1], f.Path), b.at+1
	}
	b.visit(f)
}

func (b *browser) canGo(by int) bool { return b.at+by >= 0 && b.at+by < len(b.trail) }

func (b *browser) travel(by int) {
	b.at += by
	b.visit(b.ws.Listing.Folder(b.trail[b.at]))
}

func (b *browser) visit(f *listing.Folder) {
	b.search.SetText("")
	b.picked = nil
	b.enter(f)
	b.list.ScrollTo(0)
}

// show scrolls to an item, in its folder unless it is among what is shown.
func (b *browser) show(item *listing.Item) {
	if b.dock.Show(panelContent); item.Folder != b.folder || !slices.Contains(b.found, item.Position) {
		if len(b.types) > 0 {
			b.setTypes(nil)
		}
		b.goTo(item.Folder.Path)
	}
	b.picked = nil
	b.showSelection()
	if i := slices.Index(b.found, item.Position); i >= 0 {
		b.list.ScrollTo(len(b.folders) + i)
	}
}

func (b *browser) enter(f *listing.Folder) {
	b.folder = f
	b.backward.SetEnabled(b.canGo(-1))
	b.onward.SetEnabled(b.canGo(1))
	b.search.SetPlaceholder("Search " + f.Name)
	b.crumbs.Clear()
	chain := f.Chain()
	for i, above := range chain {
		if above != f {
			b.tree.Expand(above.Path, true)
		}
		if i < len(chain)-4 {
			continue
		}
		crumb := ui.Row(ui.Name("crumb:"+above.Name), ui.Height(26), ui.Pad(0, 6), ui.Radius(5), ui.Shrink(1), ui.HoverBackground(ui.Hover),
			ui.OnClick(func() { b.goTo(above.Path) }), b.takesDrops(func() *listing.Folder { return above }))
		if b.crumbs.Add(crumb); above == f {
			crumb.Add(ui.NewLabel(above.Name, ui.Bold()))
		} else {
			crumb.Add(muted(above.Name))
			b.crumbs.Add(ui.NewIcon(ui.IconChevronRight, ui.Size(12, 12), ui.TextColor(ui.Faint)))
		}
	}
	if f.Parent == nil {
		b.tree.Expand(f.Path, true)
	}
	b.quiet = true
	b.tree.Select(f.Path)
	b.quiet = false
	b.query()
}

// restart searches, and shows the start of what that finds.
func (b *browser) restart() {
	b.query()
	b.list.ScrollTo(0)
}

func (b *browser) query() {
	q := listing.Query{Text: b.search.Text(), Folder: b.folder, Types: b.types, Marks: b.ws.Marks}
	if b.found, b.folders = b.searcher.Search(b.ws.Listing, q), nil; !q.Filters() {
		b.folders = b.folder.Children
	}
	b.quiet = true
	b.list.SetCount(len(b.folders) + len(b.found))
	b.showSelection()
	b.list.Refresh()
	b.showCount()
	switch {
	case len(b.folders)+len(b.found) > 0:
		b.empty.SetVisible(false)
	case q.Filters():
		b.empty.say(ui.IconSearch, "Nothing found in "+b.folder.Name, "Search looks in this folder and all below it.")
	case b.ws.ReadOnly():
		b.empty.say(glyphPackage, "The bundle is empty", "")
	default:
		b.empty.say(ui.IconImport, "This folder is empty", "Drop models, images, fonts, SVG or sounds here to import them.")
	}
}

func (b *browser) showCount() {
	text := workspace.Count(len(b.folders)+len(b.found), "item")
	if len(b.selection) > 1 {
		text = workspace.Digits(int64(len(b.selection))) + " selected"
	}
	b.count.SetText(text)
}

// showSelection has the list show which of its cells are selected.
func (b *browser) showSelection() {
	var cells []int
	for i, f := range b.folders {
		if slices.Contains(b.picked, f.Path) {
			cells = append(cells, i)
		}
	}
	if len(b.selection) > 0 {
		selected := make([]bool, len(b.ws.Listing.Items))
		for _, item := range b.selection {
			selected[item.Position] = true
		}
		for i, n := range b.found {
			if selected[n] {
				cells = append(cells, len(b.folders)+i)
			}
		}
	}
	b.quiet = true
	b.list.Select(cells...)
	b.quiet = false
}

// cell returns what the list has at a position: a folder or an item.
func (b *browser) cell(i int) (*listing.Folder, *listing.Item) {
	if i < len(b.folders) {
		return b.folders[i], nil
	}
	return nil, &b.ws.Listing.Items[b.found[i-len(b.folders)]]
}

// heedList makes what is selected in the list the selection. Folders alone leave the assets as they are.
func (b *browser) heedList() {
	if b.deferred = b.pressed; b.quiet || b.pressed {
		return
	}
	var items []*listing.Item
	b.picked = nil
	for _, i := range b.list.Selected() {
		if f, item := b.cell(i); f != nil {
			b.picked = append(b.picked, f.Path)
		} else if items = append(items, item); i == b.list.Current() {
			items[0], items[len(items)-1] = item, items[0]
		}
	}
	b.selectItems(items...)
}

// chosen returns the paths that an operation is for: the selected folders and items.
func (b *browser) chosen() []string {
	paths := slices.DeleteFunc(slices.Clone(b.picked), func(path string) bool { return b.ws.Listing.Folder(path).Path != path })
	for _, item := range b.selection {
		paths = append(paths, item.Path)
	}
	return paths
}

func (b *browser) makeList() {
	b.look = b.settings
	if side := float32(b.look.ThumbnailSize); b.look.View == "grid" {
		b.list = ui.NewGrid(side+2*tilePad, side+2*tilePad+tileCaption, func() (ui.Element, func(int)) { return b.newTile(side) }, ui.Pad(6))
	} else {
		b.list = ui.NewList(30, b.newRow, ui.Pad(4))
	}
	b.asGrid.SetActive(b.look.View == "grid")
	b.asList.SetActive(b.look.View != "grid")
	b.list.Multi, b.list.OnSelect = true, b.heedList
	b.list.OnActivate = func(i int) {
		if f, item := b.cell(i); f != nil {
			b.goTo(f.Path)
		} else if isCode(item) {
			b.openText(item)
		} else if edit := b.command("Edit scene"); edit.available() {
			edit.run()
		} else {
			b.dock.Show(panelPreview)
		}
	}
	b.list.OnMenu = func(i int) []ui.MenuItem {
		if i >= 0 {
			return b.items(menuAsset)
		}
		return append(b.items(menuNew), ui.MenuItem{}, ui.MenuItem{Text: "Import…", Icon: ui.IconImport, Do: b.askToImport, Disabled: b.ws.ReadOnly()})
	}
	b.list.Add(ui.Preview(ui.PointerDown, func(e *ui.Event) { b.pressed = e.Button == input.ButtonLeft }), ui.Preview(ui.PointerUp, func(*ui.Event) {
		if b.pressed = false; b.deferred {
			b.heedList()
		} else if len(b.selection) > 0 {
			b.inspecting.Emit(b.selection)
		}
	}))
	b.list.Add(ui.Name("assets"), ui.Grow(1), ui.Shortcut("Delete", func() { b.command("Delete…").try() }), ui.Shortcut("Backspace", func() {
		if b.folder.Parent != nil {
			b.goTo(b.folder.Parent.Path)
		}
	}))
	b.body.Clear()
	b.body.Add(b.list, b.empty)
}

func (b *browser) newTree() *ui.Tree[string] {
	b.tree = ui.NewTree(ui.TreeModel[string]{
		Roots: func() []string { return []string{b.ws.Listing.Root.Path} },
		Children: func(path string) (paths []string) {
			for _, f := range b.ws.Listing.Folder(path).Children {
				paths = append(paths, f.Path)
			}
			return paths
		},
		HasChildren: func(path string) bool { return len(b.ws.Listing.Folder(path).Children) > 0 },
	}, func() (ui.Element, func(string)) {
		var f *listing.Folder
		name, dot := ui.NewLabel("", ui.Grow(1)), ui.Row(ui.Size(6, 6), ui.Radius(3), ui.Shrink(0))
		row := ui.Row(ui.Grow(1), ui.Gap(6), ui.Pad(0, 8, 0, 0), ui.NewIcon(ui.IconFolder, ui.Size(15, 15), ui.TextColor(folderInk)), name, dot,
			b.takesDrops(func() *listing.Folder { return f }))
		return row, func(path string) {
			f = b.ws.Listing.Folder(path)
			letter, ink := lookOfGit(b.ws.Git.Paths[path])
			row.SetName("folder:" + path)
			name.SetText(f.Name)
			dot.SetVisible(letter != "")
			dot.SetBackground(ink)
		}
	}, ui.Name("folders"), ui.Pad(4))
	b.tree.OnSelect = func() {
		if paths := b.tree.Selected(); !b.quiet && len(paths) > 0 {
			b.goTo(paths[0])
		}
	}
	b.tree.OnMenu = func(path string) []ui.MenuItem {
		if b.goTo(path); b.folder.Parent == nil {
			return b.items(menuNew)
		}
		b.selectItems()
		b.picked = []string{path}
		return slices.Concat(b.items(menuNew), []ui.MenuItem{{}}, b.items(menuAsset)[:4], slices.DeleteFunc(b.items(menuAsset)[4:], func(item ui.MenuItem) bool { return item.Disabled || item.Text == "" }))
	}
	return b.tree
}

// takesDrops makes a widget the place to drop assets and files for a folder, where it has one.
func (b *browser) takesDrops(folder func() *listing.Folder) ui.Part {
	open := func() bool { return !b.ws.ReadOnly() && folder() != nil }
	return ui.Parts(ui.DropTarget(func(d dragged) bool { return open() && !slices.Contains(d.paths, folder().Path) }, func(d dragged, _ *ui.Event) { b.move(d.paths, folder().Path) }),
		ui.DropTarget(func(ui.Files) bool { return open() }, func(files ui.Files, _ *ui.Event) { b.importFiles(files, folder().Path) }))
}
