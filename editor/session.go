package editor

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/depgraph"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The ids of the panels, which saved layouts hold.
const (
	panelHierarchy    = "hierarchy"
	panelScene        = "scene"
	panelSecondView   = "second-view"
	panelContent      = "content"
	panelPreview      = "preview"
	panelInspector    = "inspector"
	panelDependencies = "dependencies"
	panelConsole      = "console"
	panelExport       = "export"
	panelProject      = "project"
	panelPreferences  = "preferences"
)

// session is the editor with a project or a bundle open.
type session struct {
	*editor
	ws   *workspace.Workspace
	root *ui.Widget
	dock *dock.Dock

	// selection holds items of the current listing. The first is the one that is previewed.
	selection []*listing.Item
	// selected tells of other assets being selected, and not of the same ones in a new listing.
	selected workspace.Signal[[]*listing.Item]
	// inspecting tells that assets were chosen, even those that were selected already.
	inspecting workspace.Signal[[]*listing.Item]

	commands   []*command
	panels     []dock.Panel
	thumbnails *thumbnails
	browser    *browser
	preview    *preview
	exporter   *exporter
	locks      *locks
	versions   *versions
	play       *play
	composer   *composer
	scripts    *scripts
	shapes     *sceneShapes
	viewfinder *viewfinder
	// asking is the question about unsaved changes, while it is open.
	asking      *ui.Popup
	layoutTimer *ui.Timer
}

func newSession(e *editor, w *workspace.Workspace) (s *session, err error) {
	s = &session{editor: e, ws: w, dock: dock.New(e.app)}
	if s.thumbnails, err = newThumbnails(s); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	w.Listed.Listen(func(*workspace.Workspace) { s.follow() })
	s.locks = newLocks(s)
	s.browser, s.preview, s.play = newBrowser(s), newPreview(s), newPlay(s)
	s.composer = newComposer(s)
	s.scripts, s.shapes, s.viewfinder = newScripts(s), newSceneShapes(s.composer), newViewfinder(s.play)
	s.panels = []dock.Panel{
		{ID: panelContent, Title: "Content", Icon: ui.IconFolder, Content: s.browser.root},
		{ID: panelPreview, Title: "Preview", Icon: ui.IconEye, Content: s.preview.root},
		{ID: panelInspector, Title: "Inspector", Icon: glyphSliders, Content: s.composer.newInspectors(newInspector(s))},
		{ID: panelDependencies, Title: "Dependencies", Icon: ui.IconLink, Content: newDependencies(s).root},
		{ID: panelConsole, Title: "Console", Icon: ui.IconTerminal, Content: newConsole(s)},
		{ID: panelGame, Title: "Game", Icon: glyphGamepad, Content: s.play.root, Beside: panelPreview},
		{ID: panelProfiler, Title: "Profiler", Icon: glyphGauge, Content: newProfiler(s).root, Beside: panelContent},
		{ID: panelPreferences, Title: "Editor settings", Icon: ui.IconSettings, Content: newPreferencesPage(s), Beside: panelPreview},
	}
	if !w.ReadOnly() {
		s.exporter, s.versions = newExporter(s), newVersions(s)
		s.play.scene, s.play.beside = s.composer.guid, panelScene
		s.panels = append(s.composer.newPanels(), s.panels...)
		s.panels = append(s.panels,
			dock.Panel{ID: panelVersions, Title: "Git", Icon: glyphBranch, Content: s.versions.root, Beside: panelContent},
			dock.Panel{ID: panelExport, Title: "Export", Icon: ui.IconExport, Content: s.exporter.root, Beside: panelContent},
			dock.Panel{ID: panelProject, Title: "Project settings", Icon: ui.IconSettings, Content: newProjectPage(s), Beside: panelPreview})
	}
	for _, p := range s.panels {
		s.dock.Register(p)
	}
	s.commands = slices.Concat(s.allCommands(), s.composer.sceneCommands(), s.gitCommands(), s.play.commands)
	s.dock.Add(ui.Grow(1))
	s.root = ui.Column(ui.Grow(1), ui.Background(ui.Window), s.topBar(), s.dock, s.statusBar(), s.toasts(), s.takesFiles())
	s.restoreLayout()
	return s, nil
}

// savedLayout is the layout of the panels, and the size of the main window in points.
type savedLayout struct {
	dock.Layout
	Width  int `json:"width"`
	Height int `json:"height"`
}

// readLayout returns the layout that was saved, or a zero one.
func (e *editor) readLayout() (l savedLayout) {
	if e.passive || json.Unmarshal(e.Prefs.Layout(), &l) != nil {
		return savedLayout{}
	}
	return l
}

// defaultLayout names all panels. A bundle lacks some, which the dock leaves out.
func (s *session) defaultLayout() dock.Layout {
	const inspectorWidth, hierarchyWidth = 370, 250
	width := s.surface().Bounds().W
	rest := min(max(1-inspectorWidth/width, 0.66), 0.8)
	return dock.Layout{Root: dock.Row(rest,
		dock.Column(0.62,
			dock.Row(min(hierarchyWidth/(rest*width), 0.3), dock.Tabs(panelHierarchy), dock.Tabs(panelScene, panelPreview)),
			dock.Tabs(panelContent, panelConsole, panelProfiler, panelVersions, panelExport)),
		dock.Tabs(panelInspector, panelDependencies))}
}

func (s *session) restoreLayout() {
	layout := s.readLayout().Layout
	if layout.Root == nil && layout.Floating == nil {
		layout = s.defaultLayout()
	}
	s.dock.Load(layout)
	s.dock.OnChange = func() { // It comes at each step of a drag.
		s.layoutTimer.Stop()
		s.layoutTimer = s.ui.After(time.Second, s.saveLayout)
	}
}

// saveLayout leaves the layout alone for a bundle, which lacks some panels.
func (s *session) saveLayout() {
	if s.ws.ReadOnly() {
		return
	}
	s.keep(func() error {
		size := s.surface().Bounds()
		data, err := json.Marshal(savedLayout{s.dock.Save(), int(size.W * s.settings.Scale), int(size.H * s.settings.Scale)})
		if err != nil {
			return err
		}
		return s.Prefs.SaveLayout(data)
	})
}

func (s *session) start() {
	s.ws.Edited.Listen(func([]*document.Document) { s.entitle() })
	greeted := false
	s.ws.Marked.Listen(func(w *workspace.Workspace) {
		// An editor that has just opened edits the start scene or, in a bundle, previews it.
		g := w.Graph
		if g == nil || greeted {
			return
		}
		switch greeted = true; {
		case g.Start == depgraph.None:
		case !w.ReadOnly() && s.composer.scene == nil:
			s.composer.load(w.Listing.Items[g.Start].Ref.GUID, func() {})
		case w.ReadOnly() && s.current() == nil && len(g.Needs.Edges(g.Start)) > 0:
			s.selectItems(&w.Listing.Items[g.Start])
			s.browser.showSelection()
		}
	})
	recovered := s.ws.Start()
	s.entitle()
	s.browser.list.Focus()
	if recovered > 0 {
		s.front().ShowDialog(ui.Dialog{
			Title: "Unsaved changes were recovered",
			Text:  "The editor last ended without saving these. They are back as you left them, and still unsaved.",
			Body:  s.unsavedList(),
			Choices: []ui.Choice{
				{Text: "Discard them", Destructive: true, Do: func() { s.ws.Documents.Discard(s.ws.Documents.Dirty()...) }},
				{Text: "Keep them", Primary: true},
			},
		})
	}
}

func (s *session) entitle() {
	switch title := s.ws.Name + " - Gibbon"; {
	case s.ws.ReadOnly():
		s.app.Main.SetTitle(s.ws.Name + " (read-only) - Gibbon")
	case s.unsaved():
		s.app.Main.SetTitle("*" + title)
	default:
		s.app.Main.SetTitle(title)
	}
}

func (s *session) unsaved() bool { return !s.ws.ReadOnly() && s.ws.Documents.Dirty() != nil }

// busy reports whether anything that shows is still on its way.
func (s *session) busy() bool {
	return !s.ws.Tasks.Idle() || s.thumbnails.busy() || s.preview.models.busy() || s.composer.busy() || s.shapes.busy()
}

func (s *session) close() error {
	s.layoutTimer.Stop()
	s.saveLayout()
	s.dock.OnChange = nil
	s.play.stop(nil)
	s.dock.Load(dock.Layout{})
	s.ws.Stop()
	s.viewfinder.close()
	s.shapes.close()
	s.composer.release()
	s.preview.models.close()
	s.preview.sounds.audition.close()
	return errors.Join(s.thumbnails.close(), s.ws.Close())
}

// current returns the first of the selection, or nil.
func (s *session) current() *listing.Item {
	if len(s.selection) == 0 {
		return nil
	}
	return s.selection[0]
}

func (s *session) selectItems(items ...*listing.Item) {
	if !slices.Equal(items, s.selection) {
		s.selection = items
		s.selected.Emit(items)
	}
	if len(items) > 0 {
		s.inspecting.Emit(items)
	}
}

// follow finds the selection in a new listing.
func (s *session) follow() {
	var items []*listing.Item
	for _, old := range s.selection {
		if item := s.ws.Listing.Find(old); item != nil {
			items = append(items, item)
		}
	}
	lost := len(items) != len(s.selection)
	if s.selection = items; lost {
		s.selected.Emit(items)
	}
}

// reveal selects an item, of any listing, and shows it in the browser.
func (s *session) reveal(item *listing.Item) {
	if item = s.ws.Listing.Find(item); item != nil {
		s.selectItems(item)
		s.browser.show(item)
	}
}

// present reveals an item, and brings the preview to the front if that is open.
func (s *session) present(item *listing.Item) {
	if s.reveal(item); item != nil && s.dock.IsOpen(panelPreview) && !s.dock.IsActive(panelPreview) {
		s.dock.Show(panelPreview)
	}
}

// revealNamed presents the asset with a guid or a path, or the main one of a source.
func (s *session) revealNamed(name string) error {
	l := s.ws.Listing
	var guid resource.GUID
	if l.State == nil {
		a, err := vfs.Lookup(s.ws.Saved, name)
		if err != nil {
			return err
		}
		guid = a.Ref.GUID
	} else if item := l.At(name); item != nil {
		s.present(item)
		return nil
	} else {
		e, err := l.State.Resolve("", name)
		if err != nil {
			return err
		}
		guid = e.GUID
	}
	s.present(l.Get(guid))
	return nil
}

func (s *session) unsavedList() *ui.Widget {
	return listBox(s.ws.Documents.Dirty(), func(d *document.Document) []ui.Part {
		return []ui.Part{typeIcon(d.Type()), ui.NewLabel(strings.TrimPrefix(d.Path, "content/"), ui.Grow(1))}
	})
}

// askToSave calls next once nothing unsaved is in the way. Going on without saving
// discards the changes where discard is set, and leaves them unsaved otherwise.
func (s *session) askToSave(question string, discard bool, next func()) {
	if s.commitTyping(); !s.unsaved() {
		next()
		return
	}
	if s.asking != nil {
		return
	}
	s.asking = s.front().ShowDialog(ui.Dialog{Title: question, Body: s.unsavedList(), Choices: []ui.Choice{
		{Text: "Don't save", Destructive: discard, Do: func() {
			if discard {
				s.ws.Documents.Discard(s.ws.Documents.Dirty()...)
			}
			next()
		}},
		{Text: "Cancel"},
		{Text: "Save", Primary: true, Do: func() { s.save(next) }},
	}})
	s.asking.OnClose = func() { s.asking = nil }
}

// commitTyping has a field that is being typed in hand over its value, as leaving it does.
func (s *session) commitTyping() {
	for _, w := range s.app.Windows() {
		if _, typing := w.Surface.TextCaret(); typing {
			focused := w.Surface.Focused()
			w.Surface.Blur()
			focused.Focus()
		}
	}
}

// save saves everything, and calls next if that went well.
func (s *session) save(next func()) {
	s.commitTyping()
	s.ws.Save(func(err error) {
		if err == nil {
			next()
			return
		}
		list := diag.List(err, "failed")
		body := ui.Column(ui.Gap(8))
		for _, d := range list[:min(len(list), 4)] {
			body.Add(banner(d.Severity, d.File, explain(d)))
		}
		s.front().ShowDialog(ui.Dialog{
			Title: workspace.Count(len(list), "file") + " could not be saved", Text: "Your changes are still here, unsaved.",
			Body: body, Choices: []ui.Choice{{Text: "OK", Primary: true}},
		})
	})
}
