package editor

import (
	"slices"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// The menus. The commands of menuNew and menuAsset also serve the content browser.
const (
	menuFile  = "File"
	menuEdit  = "Edit"
	menuNew   = "New"
	menuAsset = "Asset"
	menuView  = "View"
)

// command is one thing that people can do, from a menu, the palette or a shortcut.
type command struct {
	menu, title string
	icon        ui.Glyph
	shortcut    string
	// enabled is nil for a command that always is.
	enabled func() bool
	run     func()
	// apart draws a line above it in its menu.
	apart bool
	// local keeps its shortcut to the panels that show nodes.
	local bool
}

func (c *command) available() bool { return c.enabled == nil || c.enabled() }

func (c *command) try() {
	if c.available() {
		c.run()
	}
}

// commonCommands returns those that need no project.
func (e *editor) commonCommands() []*command {
	free := func() bool { return e.launcher == nil || e.launcher.choices.Enabled() }
	return []*command{
		{menu: menuFile, title: "New project…", icon: ui.IconPlus, enabled: free, run: e.askForNewProject},
		{menu: menuFile, title: "Open project…", icon: ui.IconFolder, shortcut: "Ctrl+O", enabled: free, run: func() { e.askToOpen(window.OpenFolder) }},
		{menu: menuFile, title: "Open bundle…", icon: glyphPackage, enabled: free, run: func() { e.askToOpen(window.OpenFile) }},
		{menu: menuFile, title: "Quit", shortcut: "Ctrl+Q", run: e.quit},
	}
}

func (s *session) allCommands() []*command {
	writable := func() bool { return !s.ws.ReadOnly() }
	chosen := func() bool { return writable() && len(s.browser.chosen()) > 0 }
	canUndo := func() bool { return writable() && s.nextStep(true) != "" }
	canRedo := func() bool { return writable() && s.nextStep(false) != "" }
	guarded := func(run func()) func() {
		return func() { s.locks.unlessHeld(s.browser.chosen(), "Go on", run) }
	}
	importing := func(run func()) func() { // An import writes all of a source's parts, whichever is selected.
		return func() {
			var sources []string
			for _, item := range s.selection {
				sources = append(sources, item.Entry.Source().Path)
			}
			s.locks.unlessHeld(slices.Concat(s.browser.chosen(), slices.DeleteFunc(sources, func(name string) bool { return name == "" })), "Go on", run)
		}
	}
	common := s.commonCommands()
	list := []*command{
		common[0], common[1], common[2],
		{menu: menuFile, title: "Save all", icon: ui.IconSave, shortcut: "Ctrl+S", enabled: writable, run: func() { s.save(func() {}) }, apart: true},
		{menu: menuFile, title: "Import…", icon: ui.IconImport, shortcut: "Ctrl+I", enabled: writable, run: s.askToImport},
		{menu: menuFile, title: "Refresh", icon: ui.IconRefresh, shortcut: "F5", enabled: writable, run: s.ws.Refresh},
		{menu: menuFile, title: "Check project", icon: ui.IconCheck, enabled: writable, run: func() {
			s.dock.Show(panelConsole)
			s.ws.Check()
		}},
		{menu: menuFile, title: "Bake light", icon: glyphProbes, enabled: writable, run: func() {
			s.dock.Show(panelConsole)
			s.askToSave("Save your changes before baking?", false, func() { s.ws.Bake(ignore) })
		}},
		{menu: menuFile, title: "Export game", icon: ui.IconExport, shortcut: "Ctrl+E", enabled: writable, run: func() { s.exporter.start() }},
		{menu: menuFile, title: "Close project", run: func() { s.leave(func() {}) }, apart: true},
		common[3],

		{menu: menuEdit, title: "Undo", icon: ui.IconUndo, shortcut: "Ctrl+Z", enabled: canUndo, run: func() { s.showEdited(s.ws.Documents.Undo()) }},
		{menu: menuEdit, title: "Redo", icon: ui.IconRedo, shortcut: "Ctrl+Shift+Z", enabled: canRedo, run: s.redo},
		{shortcut: "Ctrl+Y", enabled: canRedo, run: s.redo},
		{menu: menuEdit, title: "Discard all unsaved changes", enabled: s.unsaved, run: func() { s.ws.Documents.Discard(s.ws.Documents.Dirty()...) }},
		{menu: menuEdit, title: "Find asset", icon: ui.IconSearch, shortcut: "Ctrl+F", run: s.browser.find, apart: true},
		{menu: menuEdit, title: "Command palette", shortcut: "Ctrl+K", run: s.showPalette},

		{menu: menuNew, title: "New folder…", icon: ui.IconFolder, enabled: writable, run: s.askForFolder},

		{menu: menuAsset, title: "Rename…", icon: ui.IconEdit, shortcut: "F2", enabled: func() bool { return chosen() && len(s.browser.chosen()) == 1 }, run: guarded(s.askToRename)},
		{menu: menuAsset, title: "Duplicate", icon: ui.IconCopy, shortcut: "Ctrl+D", enabled: chosen, run: func() { s.ws.Duplicate(s.browser.chosen(), s.revealAdded) }},
		{menu: menuAsset, title: "Move to…", enabled: chosen, run: guarded(s.askToMove)},
		{menu: menuAsset, title: "Delete…", icon: ui.IconTrash, enabled: chosen, run: guarded(s.askToDelete)},
		{menu: menuAsset, title: "Import again", icon: ui.IconRefresh, enabled: s.hasSource, run: importing(func() { s.ws.Reimport(s.selection, ignore) }), apart: true},
		{menu: menuAsset, title: "Import settings…", enabled: s.hasSource, run: importing(s.askForImportSettings)},
		{menu: menuAsset, title: "Use as start scene", icon: ui.IconPlay, run: s.useAsStart, enabled: func() bool {
			return writable() && s.current() != nil && s.current().Type == resource.TypeScene
		}},
		{menu: menuAsset, title: "Show in its folder", icon: glyphLocate, enabled: s.hasSelection, run: func() { s.reveal(s.current()) }, apart: true},
		{menu: menuAsset, title: "Copy path", enabled: s.hasSelection, run: func() { s.copyText(s.current().Path) }},
		{menu: menuAsset, title: "Copy guid", enabled: s.hasSelection, run: func() { s.copyText(s.current().Ref.GUID.String()) }},

		{menu: menuView, title: "Back", icon: ui.IconChevronLeft, shortcut: "Alt+Left", enabled: func() bool { return s.browser.canGo(-1) }, run: func() { s.browser.travel(-1) }},
		{menu: menuView, title: "Forward", icon: ui.IconChevronRight, shortcut: "Alt+Right", enabled: func() bool { return s.browser.canGo(1) }, run: func() { s.browser.travel(1) }},
	}
	var types []string
	if writable() {
		types = s.ws.Project.NewTypes()
	}
	for _, typ := range types {
		glyph, _ := lookOf(typ)
		list = append(list, &command{menu: menuNew, title: "New " + typeName(typ, false) + "…", icon: glyph, enabled: writable, run: func() { s.askForNew(typ) }})
	}
	for i, p := range s.panels {
		list = append(list, &command{menu: menuView, title: p.Title, icon: p.Icon, run: func() { s.dock.Show(p.ID) }, apart: i == 0})
	}
	return append(list,
		&command{menu: menuView, title: "Switch theme", apart: true, run: func() {
			s.configure(true, func(p *prefs.Settings) { p.Theme = map[string]string{"dark": "light", "light": "dark"}[p.Theme] })
		}},
		&command{menu: menuView, title: "Reset layout", run: func() { s.dock.Load(s.defaultLayout()) }})
}

func ignore(*project.Changes, error) {}

// typeName returns a type as people read it, with a capital or without.
func typeName(typ string, capital bool) string {
	switch typ {
	case resource.TypeInputMap:
		typ = "input map"
	case "":
		typ = "unreadable"
	}
	if capital {
		return form.Title(typ)
	}
	return typ
}

func (s *session) hasSelection() bool { return s.current() != nil }

func (s *session) hasSource() bool {
	return s.hasSelection() && s.current().Entry != nil && s.current().Entry.Source().Path != ""
}

func (s *session) copyText(text string) { s.log.Fail(s.ui.SetClipboard(text)) }

func (s *session) nextStep(back bool) string {
	undo, redo := s.ws.Documents.Next()
	if back {
		return undo
	}
	return redo
}

func (s *session) redo() { s.showEdited(s.ws.Documents.Redo()) }

// showEdited selects what an undo changed, so that nothing changes out of sight.
func (s *session) showEdited(documents []*document.Document) {
	for _, d := range documents {
		if d.GUID().IsZero() {
			s.dock.Show(panelProject)
			return
		}
		if d.GUID() == s.composer.guid() {
			s.composer.showLast()
			return
		}
		if d.Type() == resource.TypeScene && (s.current() == nil || s.current().Ref.GUID != d.GUID()) {
			s.composer.open(d.GUID())
			return
		}
		for _, item := range s.selection {
			if item.Ref.GUID == d.GUID() {
				return
			}
		}
	}
	if len(documents) > 0 {
		if item := s.ws.Listing.Get(documents[0].GUID()); item != nil {
			s.reveal(item)
		}
	}
}

// command returns the command with a title.
func (s *session) command(title string) *command {
	for _, c := range s.commands {
		if c.title == title {
			return c
		}
	}
	panic("editor: there is no command " + title)
}

// items returns a menu's commands.
func (s *session) items(menu string) (items []ui.MenuItem) {
	for _, c := range s.commands {
		if c.menu != menu {
			continue
		}
		if c.apart {
			items = append(items, ui.MenuItem{})
		}
		item := ui.MenuItem{Text: c.title, Icon: c.icon, Shortcut: c.shortcut, Do: c.try, Disabled: !c.available()}
		if (c.title == "Undo" || c.title == "Redo") && !item.Disabled {
			item.Text += ": " + s.nextStep(c.title == "Undo")
		}
		items = append(items, item)
	}
	return items
}
