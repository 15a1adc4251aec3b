package editor

import (
	"bytes"
	"context"
	"time"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/runtime/debug"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const (
	panelProfiler = "profiler"

	glyphGauge ui.Glyph = "M4.5 18a9 9 0 1 1 15 0M12 13.5l4-5M12 13.5h.01"

	// profileTime is how long a stretch the figures are the means of.
	profileTime = time.Second / 2
	// tracePath is where in a project a trace is saved.
	tracePath = "build/trace.json"
)

// profiler is the panel of where the game's frames spend their time. It records only
// while it shows, and keeps the last figures when the game ends.
type profiler struct {
	*session
	root, body *ui.Widget
	empty      *notice
	functions  *ui.Checkbox
	controls   *ui.Widget

	// game is the one that times and recorded are of.
	game     *player.Guest
	times    *debug.Times
	recorded *profile.Profiler
	on       bool
	due      time.Duration
}

func newProfiler(s *session) *profiler {
	p := &profiler{session: s, empty: newNotice(), body: ui.Row(ui.Grow(1), ui.AlignItems(flex.Stretch))}
	p.functions = ui.NewToggle("Time scripts' functions", true, func(bool) { p.record(p.on) }, ui.Tip("Timing each call makes it slower."))
	p.controls = ui.Column(ui.Gap(8), ui.AlignItems(flex.Start), p.functions)
	if !s.ws.ReadOnly() {
		p.controls.Add(ui.NewButton("Save trace", p.saveTrace, ui.WithIcon(ui.IconExport), ui.Tip("Writes "+tracePath+", which Perfetto opens.")))
	}
	p.empty.say(glyphGauge, "Nothing has been measured", "Play the game (Ctrl+P) with this panel showing, to see the time of each system, render pass and script function.")
	p.root = ui.Column(ui.Grow(1), p.body, p.empty)
	s.play.played.Listen(func(*play) { p.follow() })
	return p
}

// follow runs after each of the game's frames.
func (p *profiler) follow() {
	shown := p.root.Shown()
	if g := p.play.game; g != p.game && shown {
		p.game, p.times, p.recorded, p.on = g, debug.NewTimes(g.Session), profile.New(), false
		p.lay()
	} else if g != p.game {
		return
	}
	if shown != p.on || shown && p.game.Profiler != p.recorded {
		p.record(shown)
		p.times.Restart()
		p.due = p.ui.Now() + profileTime/4
	} else if shown {
		if p.times.Gather(); p.ui.Now() >= p.due || p.play.paused {
			p.due = p.ui.Now() + profileTime
			p.times.Show()
		}
	}
}

func (p *profiler) record(on bool) {
	if p.on = on; p.game == nil || p.game != p.play.game {
		return
	}
	var scopes, calls *profile.Profiler
	if on {
		if scopes = p.recorded; p.functions.Value() {
			calls = p.recorded
		}
	}
	p.game.Profiler = scopes
	world.Provide(p.game.World, scopes)
	world.Service[*script.System](p.game.World).Profile(calls)
}

func (p *profiler) lay() {
	p.empty.SetVisible(false)
	p.body.Clear()
	p.body.Add(ui.NewScroll(ui.Width(250), ui.Shrink(0), ui.Pad(10, 12), ui.Gap(10), p.times.Summary, p.controls))
	for i, table := range []*ui.Widget{p.times.CPU, p.times.GPU, p.times.Scripts} {
		p.body.Add(ui.Divider(), ui.NewScroll(ui.Grow([]float32{1, 1, 1.6}[i]), ui.Pad(10, 12), table))
	}
}

func (p *profiler) saveTrace() {
	recorded, file := p.recorded, p.ws.Project.Abs(tracePath)
	task.Start(p.ws.Tasks, "Saving the trace", func(context.Context, *task.Task) (bool, error) {
		var trace bytes.Buffer
		if err := recorded.WriteTrace(&trace); err != nil {
			return false, err
		}
		return true, disk.Replace(disk.OS{}, file, trace.Bytes())
	}, func(_ bool, err error) {
		if p.log.Fail(err); err == nil {
			p.log.Say("Saved the trace as %s", tracePath)
		}
	})
}
