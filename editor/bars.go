package editor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// toastTime is how long an error stays in the corner.
const toastTime = 8 * time.Second

func (s *session) topBar() *ui.Widget {
	menu := func(title string) ui.Menu {
		return ui.Menu{Title: title, Items: func() []ui.MenuItem {
			if title == menuAsset {
				return append([]ui.MenuItem{{Text: "New", Icon: ui.IconPlus, Items: s.items(menuNew)}, {}}, s.items(title)...)
			}
			return s.items(title)
		}}
	}
	search := ui.Row(ui.Name("palette-button"), ui.Width(380), ui.MinWidth(60), ui.Shrink(1), ui.Height(28), ui.Pad(0, 10), ui.Gap(8), ui.Radius(6), ui.Clip(),
		ui.Background(ui.Panel), ui.HoverBackground(ui.Raised), ui.Border(1, ui.Line), ui.OnClick(s.showPalette),
		ui.NewIcon(ui.IconSearch, ui.Size(14, 14), ui.TextColor(ui.Faint)), muted("Search "+s.ws.Name, ui.Grow(1)), small("Ctrl+K", ui.TextColor(ui.Faint)))
	left := ui.Row(ui.Grow(1), ui.MinWidth(335), ui.Gap(8), ui.NewIcon(glyphLogo, ui.Size(22, 22), ui.TextColor(ui.Accent)),
		ui.NewMenuBar(menu(menuFile), menu(menuEdit), menu(menuAsset), menu(menuScene), menu(menuPlay), menu(menuView)))
	right := ui.Row(ui.Grow(1), ui.MinWidth(240), ui.Gap(6), ui.Justify(flex.End))
	if s.ws.ReadOnly() {
		right.Add(ui.NewIcon(ui.IconLock, ui.Size(14, 14), ui.TextColor(ui.Muted)), muted("Read-only bundle"))
	} else {
		s.addEditButtons(right)
	}
	return ui.Row(ui.Height(44), ui.Shrink(0), ui.Pad(0, 10), ui.Gap(12), left, search, s.play.buttons(), right)
}

func (s *session) addEditButtons(to *ui.Widget) {
	undo, redo, save, export := s.command("Undo"), s.command("Redo"), s.command("Save all"), s.command("Export game")
	undoButton := ui.NewIconButton(undo.icon, "Undo (Ctrl+Z)", undo.run, ui.Name("undo"), ui.Disabled())
	redoButton := ui.NewIconButton(redo.icon, "Redo (Ctrl+Shift+Z)", redo.run, ui.Name("redo"), ui.Disabled())
	saveButton := ui.NewButton("Save", save.run, ui.WithIcon(save.icon), ui.Name("save"), ui.Tip("Save all (Ctrl+S)"), ui.Disabled())
	to.Add(undoButton, redoButton, saveButton,
		ui.NewButton("Export", export.run, ui.WithIcon(export.icon), ui.Primary(), ui.Name("export"), ui.Tip("Cook the game and export it (Ctrl+E)")))
	s.ws.Edited.Listen(func([]*document.Document) {
		undoButton.SetEnabled(undo.available())
		redoButton.SetEnabled(redo.available())
		saveButton.SetEnabled(s.unsaved())
	})
}

// statusItem is a glyph and a few words in the status bar.
type statusItem struct {
	*ui.Widget
	label *ui.Label
}

func newStatusItem(glyph ui.Glyph, ink ui.Ink, parts ...ui.Part) *statusItem {
	item := &statusItem{label: small("")}
	item.Widget = ui.Row(ui.Gap(5), ui.Shrink(0), ui.NewIcon(glyph, ui.Size(13, 13), ui.TextColor(ink)), item.label)
	item.Add(parts...)
	return item
}

func (i *statusItem) show(visible bool, text string) {
	i.SetVisible(visible)
	i.label.SetText(text)
}

func (s *session) statusBar() *ui.Widget {
	toConsole := ui.OnClick(func() { s.dock.Show(panelConsole) })
	branch, assets := newStatusItem(glyphBranch, ui.Muted, ui.OnClick(func() { s.dock.Show(panelVersions) })), newStatusItem(glyphPackage, ui.Muted)
	unsaved := newStatusItem(ui.IconEdit, ui.Accent, ui.OnClick(func() { s.browser.searchAll("is:unsaved") }))
	paused := newStatusItem(ui.IconPause, ui.Warning, ui.OnClick(s.ws.Refresh), ui.Tip("Changed sources are not being imported. Click to go on."))
	failures, warnings := newStatusItem(ui.IconError, ui.Danger, toConsole), newStatusItem(ui.IconWarning, ui.Warning, toConsole)
	message := small("", ui.Grow(1), ui.TextColor(ui.Faint), toConsole)
	painting := newStatusItem(ui.IconImage, ui.Faint, ui.Hidden())
	s.thumbnails.changed.Listen(func(t *thumbnails) {
		waiting := t.queue.Unpainted()
		painting.show(waiting > 0, "Making "+workspace.Count(waiting, "thumbnail"))
	})
	update := func() {
		branch.show(s.ws.Git.Branch != "", s.ws.Git.Branch)
		assets.show(true, workspace.Count(s.ws.Listing.Root.Count(), "asset"))
		paused.show(s.ws.Paused(), "Imports paused")
		if unsaved.SetVisible(false); s.unsaved() {
			unsaved.show(true, fmt.Sprint(len(s.ws.Documents.Dirty()), " unsaved"))
		}
	}
	logged := func([]diag.Diagnostic) {
		counts := s.log.Counts()
		failures.show(counts[diag.Error] > 0, fmt.Sprint(counts[diag.Error]))
		warnings.show(counts[diag.Warning] > 0, fmt.Sprint(counts[diag.Warning]))
		if message.SetText(""); len(s.log.Lines) > 0 {
			message.SetText(oneLine(s.log.Lines[len(s.log.Lines)-1].Diagnostic))
		}
	}
	s.ws.Marked.Listen(func(*workspace.Workspace) { update() })
	s.ws.Edited.Listen(func([]*document.Document) { update() })
	s.log.Changed.Listen(logged)
	update()
	logged(nil)
	paused.SetVisible(false)
	return ui.Row(ui.Height(26), ui.Shrink(0), ui.Pad(0, 12), ui.Gap(16), ui.Clip(), branch, assets, unsaved, paused, message, painting, s.taskList(), failures, warnings)
}

// taskList shows the tasks under way, each with its progress and a way to cancel it.
func (s *session) taskList() *ui.Widget {
	const most = 3
	list := ui.Row(ui.Gap(16))
	updates := map[*task.Task]func(){}
	var shown []*task.Task
	s.ws.Tasks.Changed = func() {
		shown = s.ws.Tasks.Shown()
		for _, t := range shown[:min(len(shown), most)] {
			if updates[t] == nil {
				label, bar := small(t.Title, ui.MaxWidth(320)), ui.NewProgress(ui.Width(110))
				row := ui.Row(ui.Gap(8), label, bar, ui.NewIconButton(ui.IconClose, "Cancel", t.Cancel, ui.Size(20, 20), ui.Name("cancel-task")))
				list.Add(row)
				updates[t] = func() {
					if !slices.Contains(shown, t) {
						row.Remove()
						delete(updates, t)
						return
					}
					label.SetText(progressText(t))
					bar.SetValue(fraction(t))
				}
			}
		}
		for _, update := range updates {
			update()
		}
	}
	return list
}

func progressText(t *task.Task) string {
	switch p := t.Progress(); {
	case p.Verb == "wait":
		return t.Title + ": waiting for the project"
	case p.Total > 0:
		return fmt.Sprintf("%s %d/%d  %s", t.Title, p.Done, p.Total, path.Base(p.Name))
	}
	return t.Title
}

// fraction returns how much of a task is done, or -1 if that is not known.
func fraction(t *task.Task) float64 {
	if p := t.Progress(); p.Total > 0 && p.Done < p.Total {
		return float64(p.Done) / float64(p.Total)
	}
	return -1
}

// toasts shows each error in a corner for a while, since the console may be hidden.
func (s *session) toasts() *ui.Widget {
	corner := ui.Column(ui.Absolute(ui.Auto, 16, 38, ui.Auto), ui.Width(400), ui.Hidden())
	var timer *ui.Timer
	s.log.Changed.Listen(func(added []diag.Diagnostic) {
		failed := diag.List(diag.Failures(added), "")
		if len(failed) == 0 || s.passive {
			return
		}
		title := cmp.Or(failed[0].File, "Something failed")
		if len(failed) > 1 {
			title += fmt.Sprintf(", and %d more", len(failed)-1)
		}
		toast := banner(diag.Error, title, clipped(explain(failed[0]), 300))
		toast.Add(ui.Name("toast"), ui.Shadow(16), ui.OnClick(func() {
			corner.SetVisible(false)
			s.dock.Show(panelConsole)
		}))
		corner.Clear()
		corner.Add(toast)
		if corner.SetVisible(true); timer != nil {
			timer.Stop()
		}
		timer = s.ui.After(toastTime, func() { corner.SetVisible(false) })
	})
	return corner
}

// clipped returns the first line of text, cut to so many characters.
func clipped(text string, most int) string {
	line, _, more := strings.Cut(text, "\n")
	if runes := []rune(line); len(runes) > most {
		line, more = string(runes[:most]), true
	}
	if more {
		line += "…"
	}
	return line
}
