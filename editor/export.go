package editor

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/export"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// exporter is the panel that runs `gibbon export`, with its log as it goes.
type exporter struct {
	*session
	root     *ui.Widget
	button   *ui.Button
	outcome  *ui.Label
	progress *ui.Progress
	lines    workspace.Log
	running  *task.Task
}

func newExporter(s *session) *exporter {
	x := &exporter{session: s, outcome: muted("", ui.WrapText(), ui.Name("export-outcome")), progress: ui.NewProgress(ui.Hidden())}
	source := s.preferencesSource(func(f resource.Field) bool { return f.Group == "Export" })
	source.labels = map[string]string{"exportSystem": "System", "exportQuality": "Quality", "exportFolder": "Folder", "exportSystem=": "This one"}
	for i := range source.fields {
		source.fields[i].Group = ""
	}
	choices := s.newFormView(source)
	s.configured.Listen(func(prefs.Settings) { choices.refresh() })
	x.button = ui.NewButton("Export", func() {
		if x.running != nil {
			x.running.Cancel()
		} else {
			x.start()
		}
	}, ui.Primary(), ui.WithIcon(ui.IconExport), ui.Height(32), ui.Margin(4, 0), ui.Name("start-export"))
	log := s.newLogView(&x.lines, "export-log")
	log.empty.say(ui.IconExport, "Nothing exported yet", "An export cooks what the start scene and the roots need, and makes a folder that plays by itself.")
	x.root = ui.Row(ui.Grow(1), ui.AlignItems(flex.Stretch),
		ui.NewScroll(ui.Width(300), ui.Column(ui.Pad(14), ui.Gap(8), choices, x.button, x.progress, x.outcome)), ui.Divider(), log)
	return x
}

func (x *exporter) start() {
	if x.dock.Show(panelExport); x.running == nil {
		x.askToSave("Save your changes before exporting?", false, x.run)
	}
}

func (x *exporter) options() (o export.Options, err error) {
	target, err := export.ParseTarget(x.settings.ExportSystem, "")
	if err != nil {
		return o, err
	}
	o = export.Options{OS: x.settings.ExportSystem, Out: filepath.Join(x.settings.ExportFolder, target.String()), Player: x.Player, Cook: x.Cook}
	if !filepath.IsAbs(o.Out) {
		o.Out = filepath.Join(x.ws.Path, o.Out)
	}
	o.Cook.Quality, err = cooker.ParseQuality(x.settings.ExportQuality)
	return o, err
}

func (x *exporter) run() {
	options, err := x.options()
	if x.lines.Clear(); err != nil || x.running != nil {
		x.lines.Fail(err)
		return
	}
	say := func(line string) { x.ui.Post(func() { x.lines.Say("%s", line) }) }
	options.Log = say
	began := time.Now()
	x.running = task.Start(x.ws.Tasks, "Exporting", func(ctx context.Context, t *task.Task) (*export.Result, error) {
		p := x.ws.Reporting(t)
		p.Progress = func(progress project.Progress) {
			t.Report(progress)
			if progress.Total <= workspace.MaxLines/10 || progress.Done%(progress.Total/1000) == 0 {
				x.ui.Post(func() {
					x.lines.Say("%s %s", progress.Verb, progress.Name)
					x.progress.SetValue(fraction(t))
				})
			}
		}
		return export.Run(ctx, p, options)
	}, func(result *export.Result, err error) {
		x.finish(cmp.Or(result, new(export.Result)), err, options.Out, time.Since(began))
	})
	x.show("Cancel", ui.IconClose, "", nil)
}

func (x *exporter) show(button string, glyph ui.Glyph, outcome string, ink ui.Ink) {
	x.button.SetText(button)
	x.button.SetIcon(glyph)
	x.outcome.SetText(outcome)
	x.outcome.SetColor(ink)
	x.progress.SetValue(-1)
	x.progress.SetVisible(x.running != nil)
}

func (x *exporter) finish(result *export.Result, err error, folder string, took time.Duration) {
	x.running = nil
	if errors.Is(err, context.Canceled) {
		x.show("Export", ui.IconExport, "Cancelled. The previous export is as it was.", ui.Muted)
		return
	}
	found := diag.Sorted(slices.Concat(result.Diagnostics, diag.List(err, "failed")))
	x.lines.Add(found...)
	if x.log.Add(found...); err != nil {
		x.show("Export", ui.IconExport, "The export failed. The previous one is as it was.", ui.Danger)
		return
	}
	if inside, ok := x.ws.Project.Rel(folder); ok {
		folder = inside
	}
	done := diag.Notef("", "Exported %s, %s, to %s in %.1f s", workspace.Count(len(result.Files), "file"), resource.Size(result.Bytes), folder, took.Seconds())
	x.lines.Add(done)
	x.log.Add(done)
	x.show("Export", ui.IconExport, done.Cause+".", ui.Success)
}
