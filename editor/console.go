package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// logView lists a log's lines, and shows all of the selected one below them.
type logView struct {
	*ui.Widget
	log   *workspace.Log
	list  *ui.List
	empty *notice
	// keep chooses the lines that show.
	keep  func(*workspace.Line) bool
	lines []workspace.Line
}

func oneLine(d diag.Diagnostic) string {
	d.Remedy = ""
	return clipped(diag.Printable(clipped(d.Error(), 400)), 400)
}

func (s *session) newLogView(log *workspace.Log, name string) *logView {
	v := &logView{log: log, empty: newNotice(), keep: func(*workspace.Line) bool { return true }}
	v.list = ui.NewList(24, func() (ui.Element, func(int)) {
		icon, when := ui.NewIcon("", ui.Size(14, 14)), small("", ui.Mono(), ui.Shrink(0), ui.TextColor(ui.Faint))
		text, code := ui.NewLabel("", ui.Grow(1)), small("", ui.Shrink(0), ui.TextColor(ui.Faint))
		return ui.Row(ui.Gap(10), ui.Pad(0, 8), icon, when, text, code), func(i int) {
			line := &v.lines[i]
			glyph, ink := lookOfSeverity(line.Severity)
			icon.SetGlyph(glyph)
			icon.SetColor(ink)
			when.SetText(line.Time.Format("15:04:05"))
			text.SetText(oneLine(line.Diagnostic))
			if code.SetText(string(line.Code)); line.Repeats > 0 {
				code.SetText(fmt.Sprintf("%s  ×%d", line.Code, line.Repeats+1))
			}
		}
	}, ui.Grow(1), ui.Name(name), ui.Shortcut("Ctrl+C", func() { s.copyText(v.text(v.list.Selected())) }))
	details := ui.NewLabel("", ui.WrapText(), ui.Margin(8, 12))
	below := ui.NewScroll(ui.MaxHeight(96), ui.Background(ui.Field), ui.Hidden(), details)
	v.list.Multi = true
	v.list.OnSelect = func() {
		selected := v.list.Selected()
		if below.SetVisible(len(selected) == 1); len(selected) == 1 {
			d := v.lines[selected[0]].Diagnostic
			details.SetText(strings.TrimPrefix(d.File+"\n"+explain(d), "\n"))
		}
	}
	v.list.OnActivate = func(i int) { s.followLine(v.lines[i].Diagnostic) }
	v.Widget = ui.Column(ui.Grow(1), ui.Column(ui.Grow(1), v.list, v.empty), below)
	log.Changed.Listen(func(added []diag.Diagnostic) {
		if v.refresh(); added == nil {
			below.SetVisible(false)
		}
	})
	return v
}

// refresh follows the end of the log, unless people have scrolled away from it.
func (v *logView) refresh() {
	follow := v.list.AtEnd() || !v.list.Shown()
	v.lines = v.lines[:0]
	for i := range v.log.Lines {
		if line := &v.log.Lines[i]; v.keep(line) {
			v.lines = append(v.lines, *line)
		}
	}
	if v.list.SetCount(len(v.lines)); follow {
		v.list.ScrollTo(len(v.lines) - 1)
	}
	v.empty.SetVisible(len(v.lines) == 0)
}

// text returns some lines, or all, as the command line would print them.
func (v *logView) text(positions []int) string {
	var b strings.Builder
	for i, line := range v.lines {
		if _, chosen := slices.BinarySearch(positions, i); chosen || positions == nil {
			b.WriteString(strings.TrimSpace(line.Report()) + "\n")
		}
	}
	return b.String()
}

func newConsole(s *session) *ui.Widget {
	view := s.newLogView(s.log, "console")
	view.empty.say(ui.IconTerminal, "No messages", "Imports, saves and checks report here.")
	filter := ui.NewTextField("", ui.WithIcon(ui.IconSearch), ui.Width(220), ui.Shrink(1))
	filter.SetPlaceholder("Filter")
	hidden := map[diag.Severity]bool{}
	buttons := map[diag.Severity]*ui.Button{}
	update := func() {
		counts := s.log.Counts()
		for severity, b := range buttons {
			b.SetText(workspace.Count(counts[severity], string(severity)))
			b.SetActive(!hidden[severity])
		}
	}
	refilter := func() {
		words := listing.Fold(filter.Text())
		view.keep = func(l *workspace.Line) bool {
			return !hidden[l.Severity] && (words == "" || strings.Contains(listing.Fold(l.File+" "+l.Cause), words))
		}
		view.list.Select()
		view.list.OnSelect()
		view.refresh()
		update()
	}
	filter.OnChange = func(string) { refilter() }
	bar := toolbar(ui.Gap(4))
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Note} {
		glyph, _ := lookOfSeverity(severity)
		buttons[severity] = ui.NewButton("", func() {
			hidden[severity] = !hidden[severity]
			refilter()
		}, ui.Flat(), ui.WithIcon(glyph), ui.Name("show:"+string(severity)))
		bar.Add(buttons[severity])
	}
	bar.Add(ui.Spacer(), filter, ui.NewIconButton(ui.IconCopy, "Copy all", func() { s.copyText(view.text(nil)) }), ui.NewIconButton(ui.IconTrash, "Clear", s.log.Clear))
	s.log.Changed.Listen(func([]diag.Diagnostic) { update() })
	refilter()
	return ui.Column(ui.Grow(1), bar, ui.Divider(), view)
}
