package editor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/window"
)

// launcher is what shows while no project is open.
type launcher struct {
	*editor
	root, choices, news, recent *ui.Widget
}

func newLauncher(e *editor) *launcher {
	l := &launcher{editor: e, news: ui.Column(), recent: ui.Column(ui.Gap(2))}
	action := func(text string, glyph ui.Glyph, name string, do func(), parts ...ui.Part) *ui.Button {
		return ui.NewButton(text, do, append(parts, ui.WithIcon(glyph), ui.Height(36), ui.Name(name))...)
	}
	left := ui.Column(ui.Width(280), ui.Shrink(0), ui.Pad(32), ui.Gap(10),
		ui.Row(ui.Size(56, 56), ui.Radius(14), ui.Background(ui.Accent), ui.Justify(flex.Center), ui.NewIcon(glyphLogo, ui.Size(38, 38), ui.TextColor(ui.OnAccent))),
		ui.NewLabel("Gibbon", ui.TextSize(26), ui.Bold(), ui.Margin(8, 0, 0, 0)),
		muted("From what artists export to a game that loads at once.", ui.WrapText(), ui.Margin(0, 0, 18, 0)),
		action("New project", ui.IconPlus, "new-project", e.askForNewProject, ui.Primary()),
		action("Open project", ui.IconFolder, "open-project", func() { e.askToOpen(window.OpenFolder) }),
		action("Open bundle", glyphPackage, "open-bundle", func() { e.askToOpen(window.OpenFile) }),
		ui.Spacer(), small("Or drop a project's folder or a bundle on this window.", ui.WrapText(), ui.TextColor(ui.Faint)))
	right := ui.Column(ui.Grow(1), ui.Pad(32, 24, 24, 24), ui.Gap(12), muted("Recent", ui.Bold(), ui.Margin(0, 10)), ui.NewScroll(ui.Grow(1), l.recent))
	l.choices = ui.Row(ui.Height(480), ui.Shrink(1), ui.AlignItems(flex.Stretch), ui.Radius(12), ui.Background(ui.Panel), ui.Border(1, ui.Line), ui.Shadow(32), left, ui.Divider(), right)
	l.root = ui.Row(ui.Grow(1), ui.Background(ui.Window), ui.Justify(flex.Center), ui.Pad(24),
		ui.Column(ui.Width(820), ui.Shrink(1), ui.Gap(12), l.choices, l.news),
		ui.DropTarget(func(ui.Files) bool { return l.choices.Enabled() }, func(files ui.Files, _ *ui.Event) { e.open(files[0]) }))
	l.listRecent()
	return l
}

func (l *launcher) listRecent() {
	l.recent.Clear()
	list := l.Prefs.Recent()
	for _, r := range list {
		l.recent.Add(l.recentRow(r))
	}
	if len(list) == 0 {
		l.recent.Add(ui.NewLabel("Projects that you open will be listed here.", ui.TextColor(ui.Faint), ui.Margin(0, 10)))
	}
}

func (l *launcher) recentRow(r prefs.Recent) *ui.Widget {
	glyph, when := ui.IconFolder, small(ago(time.Since(r.Opened)), ui.TextColor(ui.Faint), ui.Shrink(0))
	if _, err := os.Stat(r.Path); err != nil {
		when.SetText("missing")
		when.SetColor(ui.Warning)
	} else if workspace.IsBundle(r.Path) {
		glyph = glyphPackage
	}
	return ui.Row(ui.Name("recent:"+r.Name), ui.Height(54), ui.Shrink(0), ui.Pad(0, 10), ui.Gap(12), ui.Radius(8), ui.HoverBackground(ui.Hover), ui.Cursor(input.CursorHand),
		ui.Focusable(), ui.OnClick(func() { l.open(r.Path) }), ui.Shortcut("Enter", func() { l.open(r.Path) }),
		ui.Row(ui.Size(36, 36), ui.Shrink(0), ui.Radius(8), ui.Background(ui.Raised), ui.Justify(flex.Center), ui.NewIcon(glyph, ui.Size(18, 18), ui.TextColor(folderInk))),
		ui.Column(ui.Grow(1), ui.Gap(2), ui.NewLabel(r.Name, ui.Bold()), small(r.Path)), when,
		ui.NewIconButton(ui.IconClose, "Remove from this list", func() {
			l.keep(func() error { return l.Prefs.Forget(r.Path) })
			l.listRecent()
		}))
}

func ago(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "just now"
	case d < time.Hour:
		return workspace.Count(int(d.Minutes()), "minute") + " ago"
	case d < 24*time.Hour:
		return workspace.Count(int(d.Hours()), "hour") + " ago"
	}
	return workspace.Count(int(d.Hours()/24), "day") + " ago"
}

func (l *launcher) busy(text string, t *task.Task) {
	bar := ui.NewProgress(ui.Width(140))
	bar.SetValue(-1)
	l.choices.SetEnabled(false)
	l.news.Clear()
	l.news.Add(ui.Row(ui.Name("opening"), ui.Gap(12), ui.Pad(0, 4), muted(text, ui.Grow(1)), bar, ui.NewButton("Cancel", t.Cancel)))
}

func (l *launcher) fail(err error) {
	l.choices.SetEnabled(true)
	if l.news.Clear(); !errors.Is(err, context.Canceled) {
		d := diag.List(err, "failed")[0]
		l.news.Add(banner(diag.Error, d.File, explain(d)))
	}
}

// startFolder is where choosing a project begins: beside the last one, or at home.
func (e *editor) startFolder() string {
	if recent := e.Prefs.Recent(); len(recent) > 0 {
		return filepath.Dir(recent[0].Path)
	}
	home, _ := os.UserHomeDir() // Without one, it is the working folder.
	return home
}

func (e *editor) askToOpen(kind window.Dialog) {
	title := map[window.Dialog]string{window.OpenFolder: "Open a project", window.OpenFile: "Open a bundle"}[kind]
	e.choose(kind, title, e.startFolder(), func(paths []string) { e.open(paths[0]) })
}

func (e *editor) askForNewProject() {
	name := ui.NewTextField("my-game", ui.Name("project-name"))
	place := ui.NewTextField(e.startFolder(), ui.Grow(1), ui.Name("project-place"))
	browse := ui.NewButton("Browse…", func() {
		e.choose(window.OpenFolder, "Where to make the project", place.Text(), func(paths []string) { place.SetText(paths[0]) })
	})
	var init project.InitOptions
	body := ui.Column(ui.Gap(6), muted("Name"), name, muted("Make it in", ui.Margin(6, 0, 0, 0)), ui.Row(ui.Gap(6), place, browse),
		ui.NewCheckbox("Keep large files in Git LFS", false, func(on bool) { init.LFS = on }, ui.Margin(8, 0, 0, 0)))
	e.ask("New project", "Create", body, name, func() {
		dir := filepath.Join(place.Text(), strings.TrimSpace(name.Text()))
		e.leave(func() {
			e.launcher.busy("Making "+dir, task.Start(e.tasks, "", func(context.Context, *task.Task) (*project.Project, error) {
				return project.Init(dir, e.Project, init)
			}, func(p *project.Project, err error) {
				if err != nil {
					e.launcher.fail(diag.In(dir, "io", err))
				} else {
					e.open(p.Root)
				}
			}))
		})
	})
}
