// Package editor is `gibbon editor`: the launcher, and the panels in which people
// browse, preview and edit a project, or look into a bundle.
//
// This package is the widgets. What they show and change lies in the packages
// below it, which know no widget: above all workspace, listing and document.
// Panels never call one another. They listen to the workspace and to the
// session's selection, and all that they can do is a command, so that the menus,
// the shortcuts and the palette agree.
//
// Everything here runs on the goroutine that called [Run], which on macOS must be
// the main one. Whatever reads a file or may take long is a task.
package editor

import (
	"cmp"
	"context"
	"errors"
	"image"
	"path/filepath"
	"time"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// The size of the window where none is asked for.
const (
	DefaultWidth  = 1440
	DefaultHeight = 900
)

// Options say what to open, and how.
type Options struct {
	// Path is a project, a folder in one, a bundle or a build. Without it the launcher shows.
	Path string
	// Select, where set, is a guid or the path of the asset to start at.
	Select string
	// Width and Height are in points, and zero for the size that the window last had.
	Width, Height int

	// Project and Cook give a game's own types, importers and cookers.
	Project project.Options
	Cook    cook.Options
	// Game is what the game adds in Go, for playing.
	Game player.Game
	// Player, where set, is the executable that exports get.
	Player string
	// Prefs is the user's folder unless set.
	Prefs prefs.Folder
}

// Run shows the editor until its window is closed or ctx ends. Changes that are
// unsaved when ctx ends come back the next time that the project is opened.
func Run(ctx context.Context, options Options) error {
	if !window.HasDisplay() {
		return diag.Errorf("editor.display", "there is no display to open a window on").Fix("run it on a desktop, or add --capture FILE.png")
	}
	e, err := newEditor(ctx, options, mode{})
	if err != nil {
		return err
	}
	return e.run(ctx)
}

func (e *editor) run(ctx context.Context) error {
	e.start()
	return errors.Join(e.app.Run(ctx), e.close())
}

// Capture returns a picture of the editor once all that it shows has loaded. It
// needs no display, has the default layout and settings, and changes neither
// the project's resources nor the user's files.
func Capture(ctx context.Context, options Options) (picture *image.RGBA, err error) {
	e, err := newEditor(ctx, options, mode{headless: true, passive: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, e.close()) }()
	e.start()
	if err := e.settle(ctx); err != nil || e.failure != nil {
		return nil, errors.Join(err, e.failure)
	}
	return e.app.Capture()
}

// mode is how an editor runs, where that is not before a person.
type mode struct {
	headless bool
	// passive leaves the project and the user's files alone, and draws only finished pictures.
	passive bool
	// paint, where set, makes the thumbnails.
	paint thumbnail.Painter
}

// editor is the application: one main window, with the launcher or a session in it.
type editor struct {
	Options
	app *desktop.App
	ui  *ui.UI
	mode
	settings prefs.Settings
	// configured tells of new settings.
	configured workspace.Signal[prefs.Settings]
	// tasks are those that outlive a session, such as opening the next.
	tasks *task.Runner
	log   *workspace.Log

	launcher *launcher
	session  *session
	// failure is why the last project could not be opened.
	failure error
}

func newEditor(ctx context.Context, options Options, m mode) (e *editor, err error) {
	e = &editor{Options: options, mode: m, log: new(workspace.Log), settings: resource.Default[prefs.Settings]()}
	if e.Prefs == "" {
		if e.Prefs, err = prefs.UserFolder(); err != nil {
			return nil, err
		}
	}
	if !e.passive {
		e.settings, err = e.Prefs.Settings()
		e.log.Fail(err)
	}
	if last := e.readLayout(); e.Width == 0 {
		e.Width, e.Height = cmp.Or(last.Width, DefaultWidth), cmp.Or(last.Height, DefaultHeight)
	}
	if e.app, err = desktop.Open(desktop.Options{Title: "Gibbon", Width: e.Width, Height: e.Height, Headless: e.headless}); err != nil {
		return nil, err
	}
	e.ui = e.app.UI
	if !e.passive {
		_ = e.app.Renderer.UsePipelineCache(filepath.Join(string(e.Prefs), "pipelines")) // Without it, the first preview is only slower.
	}
	e.tasks = task.NewRunner(ctx, e.ui.Post)
	e.app.Main.OnClose = func() bool {
		e.quit()
		return false
	}
	e.app.Main.OnFocus = func() {
		if e.session != nil {
			e.session.ws.ReadGit()
		}
	}
	e.app.BeforeFrame = func() {
		if e.session != nil {
			e.session.preview.catchUp()
			e.session.preview.models.frame()
			e.session.composer.frame()
			e.session.shapes.frame()
			e.session.play.frame()
			e.session.viewfinder.frame()
		}
	}
	e.surface().Root.Add(ui.On(ui.KeyDown, e.shortcut))
	e.applySettings()
	return e, nil
}

func (e *editor) surface() *ui.Surface { return e.app.Main.Surface }

// front returns the main window's surface for a question, which must not open behind a floating panel.
func (e *editor) front() *ui.Surface {
	if windows := e.app.Windows(); windows[len(windows)-1] != e.app.Main {
		e.app.Main.Raise()
	}
	return e.surface()
}

// shortcut runs the command of a key that no widget has taken.
func (e *editor) shortcut(key *ui.Event) {
	commands := e.commonCommands()
	if e.session != nil {
		commands = e.session.commands
	}
	for _, c := range commands {
		if c.shortcut != "" && !c.local && key.Is(c.shortcut) {
			key.Accept()
			c.try()
			return
		}
	}
}

func (e *editor) start() {
	if e.showLauncher(); e.Path != "" {
		e.open(e.Path)
	}
}

// settle runs the editor until nothing is loading.
func (e *editor) settle(ctx context.Context) error {
	for quiet := 0; quiet < 3; quiet++ {
		if err := errors.Join(ctx.Err(), e.app.Step()); err != nil {
			return err
		}
		if !e.tasks.Idle() || e.session != nil && e.session.busy() {
			quiet = 0
			time.Sleep(2 * time.Millisecond)
		}
	}
	return nil
}

// open leaves the session, if its user agrees, and opens a project or a bundle.
func (e *editor) open(path string) {
	e.leave(func() {
		e.launcher.busy("Opening "+path, task.Start(e.tasks, "", func(ctx context.Context, _ *task.Task) (*workspace.Workspace, error) {
			return workspace.Open(ctx, path, workspace.Options{Project: e.Project, Cook: e.Cook, Prefs: e.Prefs, Post: e.ui.Post, Log: e.log, Passive: e.passive})
		}, e.opened))
	})
}

func (e *editor) opened(w *workspace.Workspace, err error) {
	if err == nil {
		e.session, err = newSession(e, w)
	}
	if e.failure = err; err != nil {
		e.launcher.fail(err)
		return
	}
	e.launcher = nil
	e.show(e.session.root)
	if e.session.start(); !e.passive {
		e.keep(func() error { return e.Prefs.Remember(prefs.Recent{Name: w.Name, Path: w.Path, Opened: time.Now()}) })
	}
	if name := e.Select; name != "" {
		e.Select, e.failure = "", e.session.revealNamed(name)
		e.log.Fail(e.failure)
	}
}

// keep writes one of the user's small files. A failure costs a preference, so it only warns.
func (e *editor) keep(write func() error) {
	if e.passive {
		return
	}
	for _, d := range diag.List(write(), "io") {
		d.Severity = diag.Warning
		e.log.Add(d)
	}
}

func (e *editor) show(content ui.Element) {
	root := e.surface().Root
	root.Clear()
	root.Add(content)
}

func (e *editor) showLauncher() {
	e.launcher = newLauncher(e)
	e.show(e.launcher.root)
	e.app.Main.SetTitle("Gibbon")
}

// leave closes the session, having asked about what is unsaved, and then calls next at the launcher.
func (e *editor) leave(next func()) {
	if e.session == nil {
		next()
		return
	}
	e.session.askToSave("Save your changes before closing?", true, func() {
		err := e.closeSession()
		if e.showLauncher(); err != nil {
			e.launcher.fail(err)
		}
		next()
	})
}

func (e *editor) closeSession() (err error) {
	if e.session != nil {
		err = e.session.close()
		e.session, e.configured, e.log = nil, nil, new(workspace.Log)
	}
	return err
}

func (e *editor) quit() {
	if e.session == nil {
		e.app.Quit()
	} else {
		e.session.askToSave("Save your changes before quitting?", true, e.app.Quit)
	}
}

func (e *editor) close() error {
	e.tasks.Close()
	return errors.Join(e.closeSession(), e.app.Close())
}

// configure changes the settings. save is unset in the middle of a drag.
func (e *editor) configure(save bool, change func(*prefs.Settings)) {
	change(&e.settings)
	if e.configured.Emit(e.settings); save {
		e.applySettings()
		e.keep(func() error { return e.Prefs.SaveSettings(e.settings) })
	}
}

func (e *editor) applySettings() {
	if e.settings.Theme == "light" {
		e.ui.SetTheme(ui.Light())
	} else {
		e.ui.SetTheme(ui.Dark())
	}
	e.app.SetZoom(e.settings.Scale)
}
