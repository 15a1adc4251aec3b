package debug

import (
	"fmt"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const (
	// history is how many frames the graph shows.
	history = 120
	// target is the length of a frame at 60 Hz.
	target = time.Second / 60
	// deepest is how far scopes within scopes are shown.
	deepest = 4
	// least is the mean time from which a scope is listed.
	least = 5 * time.Microsecond
)

// A cost is the time that the scopes of one name have taken within their parent's.
type cost struct {
	name   string
	total  time.Duration
	inside []*cost
	// listed is set once it has been long enough to show.
	listed bool
}

func (c *cost) within(name string) *cost {
	i := slices.IndexFunc(c.inside, func(c *cost) bool { return c.name == name })
	if i < 0 {
		i, c.inside = len(c.inside), append(c.inside, &cost{name: name})
	}
	return c.inside[i]
}

// add counts the last of spans as c, and those inside it below c.
func (c *cost) add(spans []profile.Span, depth int) {
	whole := spans[len(spans)-1]
	c.total += whole.Length
	c.addAll(spans[:len(spans)-1], depth)
}

// addAll counts spans, each of which follows those inside it, in the order that they began.
func (c *cost) addAll(spans []profile.Span, depth int) {
	if depth == deepest {
		return
	}
	var groups [][]profile.Span
	for end := len(spans); end > 0; {
		start := end - 1
		for start > 0 && spans[start-1].Start >= spans[end-1].Start {
			start--
		}
		groups, end = append(groups, spans[start:end]), start
	}
	for _, group := range slices.Backward(groups) {
		c.within(group[len(group)-1].Name).add(group, depth+1)
	}
}

// A table shows costs as their means over some frames.
type table struct {
	cost
	frames int
	ink    ui.Color
	sum    *ui.Label
	body   *ui.Widget
	root   *ui.Widget
	rows   []row
}

type row struct {
	name  string
	depth int
	mean  time.Duration
}

const rowHeight = 17

func newTable(title string, ink ui.Color) *table {
	t := &table{ink: ink, sum: ui.NewLabel("", ui.TextSize(11), ui.Bold(), ui.TextColor(ink), ui.Name(title))}
	t.body = ui.Column(ui.Shrink(0), ui.OnPaint(t.paint))
	t.root = ui.Column(ui.Gap(3), ui.Shrink(0), ui.Row(heading(title), ui.Spacer(), t.sum), t.body)
	return t
}

func milliseconds(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprint(d.Milliseconds())
	}
	return fmt.Sprintf("%.2f", d.Seconds()*1000)
}

// show lists what has been counted, and counts afresh. A scope keeps its row once it has one.
func (t *table) show() {
	if t.root.SetVisible(t.frames > 0 || len(t.rows) > 0); t.frames == 0 {
		return
	}
	t.rows = t.rows[:0]
	var list func(c *cost, depth int)
	list = func(c *cost, depth int) {
		mean := c.total / time.Duration(t.frames)
		if c.listed = c.listed || depth < 0 || mean >= least; c.listed {
			t.rows = append(t.rows, row{c.name, depth, mean})
		}
		c.total = 0
		for _, inner := range c.inside {
			list(inner, depth+1)
		}
	}
	list(&t.cost, -1)
	t.present()
}

// present shows the rows, of which the first is the sum.
func (t *table) present() {
	t.sum.SetText(milliseconds(t.rows[0].mean) + " ms")
	t.frames = 0
	t.body.Add(ui.Height(float32(rowHeight * (len(t.rows) - 1)))).Redraw()
}

func (t *table) paint(p *ui.Painter) {
	const size, figureWidth = 12, 46
	width := p.Size().X
	barWidth := min(width/6, 90)
	for i := 1; i < len(t.rows); i++ {
		r, y, ink := t.rows[i], float32((i-1)*rowHeight), ui.Text
		if r.depth > 0 {
			ink = ui.Muted
		}
		name, figure := []rune(r.name), milliseconds(r.mean)
		room := width - figureWidth - barWidth - float32(10*r.depth) - 6
		if need := p.TextSize(r.name, size).X; need > room && need > 0 {
			keep := max(int(float32(len(name))*room/need)-1, 0) // The end of a function's name says most.
			name = slices.Concat(name[:keep/2], []rune{'…'}, name[len(name)-(keep+1)/2:])
		}
		p.Text(string(name), ui.Point{X: float32(10 * r.depth), Y: y}, size, ink)
		p.Text(figure, ui.Point{X: width - p.TextSize(figure, size).X, Y: y}, size, ink)
		bar := ui.Rect{X: width - figureWidth - barWidth, Y: y + 5, W: barWidth, H: 5}
		p.RoundRect(bar, 2, p.Color(ui.Text).Fade(0.08))
		bar.W *= min(float32(r.mean)/float32(max(t.rows[0].mean, 1)), 1)
		p.RoundRect(bar, 2, t.ink)
	}
}

// Times shows where a session's frames spend their time, from what its profiler records.
type Times struct {
	// Summary has the rate and the graph, and the others a table each. They are for the caller to lay out.
	Summary, CPU, GPU, Scripts *ui.Widget

	session            *player.Session
	graph              *ui.Widget
	rate, worst, facts *ui.Label
	cpu, gpu           *table
	calls              calls
	// began is when the last frame did, and taken the time from one to the next of so many.
	began, taken time.Duration
	intervals    int

	frames []time.Duration // the last ones, oldest first
	spans  []profile.Span  // of a frame that has not ended
	mark   int
	timed  uint64 // the GPU's last frame
}

// NewTimes returns the widgets for a session.
func NewTimes(s *player.Session) *Times {
	t := &Times{
		calls:   calls{table: newTable("SCRIPTS", ui.Hex(0x3fb98a)), byName: map[string]*tally{}},
		session: s, cpu: newTable("CPU", ui.Hex(0x5aa9ff)), gpu: newTable("GPU", ui.Hex(0xc58cff)),
		rate: ui.NewLabel("… fps", ui.Bold(), ui.TextSize(20)), worst: ui.NewLabel("", ui.TextSize(12), ui.TextColor(ui.Muted)),
		facts: ui.NewLabel("", ui.TextSize(11), ui.TextColor(ui.Muted), ui.Shrink(0), ui.Name("facts")),
	}
	t.graph = ui.Column(ui.Height(48), ui.Shrink(0), ui.Background(ui.Field), ui.Radius(4), ui.OnPaint(t.paint))
	t.Summary = ui.Column(ui.Gap(6), ui.Shrink(0), ui.Row(t.rate, ui.Spacer(), t.worst), t.graph, t.facts)
	t.CPU, t.GPU, t.Scripts = t.cpu.root, t.gpu.root, t.calls.root.Add(ui.Hidden())
	return t
}

// card lays the widgets out to float over the game.
func (t *Times) card() *ui.Widget {
	return ui.Column(card(), ui.Width(2*history+24), ui.Layout(func(s *flex.Style) { s.Max[1] = flex.Percent(100) }), ui.Pad(10, 0), ui.Gap(8),
		t.Summary.Add(ui.Pad(0, 12)), ui.NewScroll(ui.Shrink(1), ui.MinHeight(0), ui.Margin(0, 3), ui.Pad(0, 9), ui.Gap(10), t.CPU, t.GPU, t.Scripts))
}

// Restart forgets what was before the panel opened.
func (t *Times) Restart() {
	if p := t.session.Profiler; p != nil {
		t.spans, t.mark = p.Follow(t.spans, t.mark)
	}
	t.spans, t.frames, t.began = t.spans[:0], t.frames[:0], 0
	t.cpu.cost, t.cpu.frames, t.gpu.cost, t.gpu.frames = cost{}, 0, cost{}, 0
}

// Gather counts the frames that have ended.
func (t *Times) Gather() {
	t.spans, t.mark = t.session.Profiler.Follow(t.spans, t.mark)
	for {
		end := slices.IndexFunc(t.spans, func(s profile.Span) bool { return s.Name == "frame" })
		if end < 0 {
			break
		}
		frame := t.spans[end]
		start := slices.IndexFunc(t.spans, func(s profile.Span) bool { return s.Start >= frame.Start })
		t.cpu.add(t.calls.take(t.spans[start:end+1]), 0)
		if t.began > 0 {
			t.taken, t.intervals = t.taken+frame.Start-t.began, t.intervals+1
		}
		t.began = frame.Start
		t.cpu.frames++
		t.frames = append(slices.Delete(t.frames, 0, max(len(t.frames)+1-history, 0)), frame.Length)
		t.spans = slices.Delete(t.spans, 0, end+1)
	}
	if t.graph.Redraw(); t.session.Renderer == nil {
		return
	}
	if gpu := t.session.Passes(); gpu.Frame != t.timed {
		t.timed, t.gpu.frames, t.gpu.total = gpu.Frame, t.gpu.frames+1, t.gpu.total+gpu.Total()
		for _, pass := range gpu.Passes {
			t.gpu.within(pass.Name).total += pass.Duration
		}
	}
}

// Show shows the means since it last did.
func (t *Times) Show() {
	s := t.session
	if t.taken > 0 && len(t.frames) > 0 {
		rate, decimals := float64(t.intervals)/t.taken.Seconds(), 0
		if t.taken, t.intervals = 0, 0; rate < 10 {
			decimals = 1
		}
		t.rate.SetText(fmt.Sprintf("%.*f fps", decimals, rate))
		t.worst.SetText(fmt.Sprintf("worst CPU %.1f ms", slices.Max(t.frames).Seconds()*1000))
	}
	t.facts.SetText(fmt.Sprintf("Nodes %d · Voices %d · Assets %.1f MiB",
		s.World.Len(), world.Service[*audio.System](s.World).Mixer().Voices(), float64(s.Assets.Residency().Bytes)/(1<<20)))
	t.cpu.show()
	t.gpu.show()
	t.calls.show()
}

// paint draws a bar for each frame, and a line at 60 Hz.
func (t *Times) paint(p *ui.Painter) {
	size, top := p.Size(), 2*target
	for _, length := range t.frames {
		top = max(top, length)
	}
	for i, length := range t.frames {
		ink := ui.Success
		if length > 2*target+target/10 {
			ink = ui.Danger
		} else if length > target+target/10 {
			ink = ui.Warning
		}
		width, height := size.X/history, max((size.Y-3)*float32(length)/float32(top), 1)
		p.Rect(ui.Rect{X: width * float32(history-len(t.frames)+i), Y: size.Y - height, W: width, H: height}, p.Color(ink).Fade(0.8))
	}
	p.Rect(ui.Rect{Y: size.Y - (size.Y-3)*float32(target)/float32(top), W: size.X, H: 1}, p.Color(ui.Text).Fade(0.35))
}
