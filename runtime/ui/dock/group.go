package dock

import (
	"slices"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A tab is what is dragged: a panel's id.
type tab string

const stripHeight = 30

// A group is the widgets of a node of tabs.
type group struct {
	*ui.Widget
	dock         *Dock
	area         *area
	node         *Node
	strip, pages *ui.Widget

	// Where the tab that is held over it would go.
	offered bool
	side    Side
	index   int
}

func (d *Dock) build(a *area, n *Node) *ui.Widget {
	if len(n.Tabs) > 0 {
		return d.newGroup(a, n).Widget
	}
	direction := flex.Row
	if n.Stacked {
		direction = flex.Column
	}
	split := ui.NewSplit(direction, n.Ratio, d.build(a, n.First), d.build(a, n.Second))
	split.OnChange = func(ratio float32) {
		n.Ratio = min(max(ratio, 0.01), 0.99)
		d.report()
	}
	return split.Widget
}

func (d *Dock) newGroup(a *area, n *Node) *group {
	g := &group{dock: d, area: a, node: n, pages: ui.Column(ui.Grow(1), ui.Clip(), ui.Background(ui.Panel))}
	g.strip = ui.Row(ui.Height(stripHeight), ui.Clip(), ui.AlignItems(flex.Stretch), ui.OnPaint(func(p *ui.Painter) {
		p.Rect(p.Bounds(), p.Color(ui.Window).Mix(p.Color(ui.Panel), 0.4))
	}))
	for _, id := range n.Tabs {
		g.strip.Add(g.newTab(d.panels[id]))
		g.pages.Add(ui.Column(ui.Grow(1), d.panels[id].Content.Base().Add(ui.Grow(1))))
	}
	turn := func(by int) func() {
		return func() { d.activate(n, n.Tabs[(slices.Index(n.Tabs, n.Active)+by+len(n.Tabs))%len(n.Tabs)]) }
	}
	g.Widget = ui.Column(g.strip, g.pages, ui.OnPaintOver(g.drawOffer), ui.Shortcut("Ctrl+Tab", turn(1)), ui.Shortcut("Ctrl+Shift+Tab", turn(-1)),
		ui.DropZone(g.offer, func(t tab, _ *ui.Event) { d.place(string(t), n, g.side, g.index) }),
		ui.On(ui.DragLeave, func(*ui.Event) { g.offered = false }))
	d.groups[n] = g
	g.showActive()
	return g
}

func (g *group) showActive() {
	for i, id := range g.node.Tabs {
		var ink ui.Ink = ui.Muted
		if id == g.node.Active {
			if ink = ui.Text; g.area.window != nil {
				g.area.window.SetTitle(g.dock.panels[id].Title)
			}
		}
		g.pages.Children()[i].SetVisible(id == g.node.Active)
		g.strip.Children()[i].SetColor(ink)
	}
}

func (g *group) newTab(p *panel) *ui.Widget {
	d, id := g.dock, p.ID
	p.label = ui.NewLabel(p.Title)
	closer := ui.Column(ui.Name("close:"+id), ui.Size(18, 18), ui.Radius(4), ui.HoverBackground(ui.Hover), ui.OnClick(func() { d.Close(id) }))
	w := ui.Row(ui.Name("tab:"+id), ui.Pad(0, 5, 0, 10), ui.Gap(6), ui.Shrink(1), ui.MinWidth(34), ui.Clip(), ui.HoverBackground(ui.Hover))
	closer.Add(ui.OnPaint(func(p *ui.Painter) {
		if w.Hovered() {
			p.Icon(ui.IconClose, p.Bounds().Inset(2), nil)
		} else if g.node.Active == id {
			p.Icon(ui.IconClose, p.Bounds().Inset(2), ui.Faint)
		}
	}))
	if p.Icon != "" {
		w.Add(ui.NewIcon(p.Icon))
	}
	return w.Add(p.label, closer,
		ui.OnPaint(func(p *ui.Painter) {
			if g.node.Active != id {
				return
			}
			if p.Rect(p.Bounds(), ui.Panel); g.Contains(g.Surface().Focused()) {
				p.Rect(ui.Rect{W: p.Size().X, H: 2}, ui.Accent)
			}
		}),
		ui.On(ui.PointerDown, func(e *ui.Event) {
			if e.Button == input.ButtonMiddle {
				d.Close(id)
			} else if e.Target != closer {
				d.activate(g.node, id)
			}
		}),
		ui.Draggable(func() (tab, string, bool) { return tab(id), p.Title, true }),
		ui.On(ui.DragEnd, func(e *ui.Event) {
			if !e.Dropped && !e.Cancelled {
				g.float(id, e.Pos)
			}
		}),
		ui.OnMenu(func() []ui.MenuItem {
			move := ui.MenuItem{Text: "Float", Icon: ui.IconWindow, Disabled: d.app == nil, Do: func() { g.float(id, g.Rect().Center()) }}
			if g.area.window != nil {
				move = ui.MenuItem{Text: "Dock", Icon: ui.IconImport, Do: func() { d.Attach(id) }}
			}
			return []ui.MenuItem{move, {Text: "Close", Icon: ui.IconClose, Do: func() { d.Close(id) }}}
		}))
}

// float opens a window for a panel, with its tab at a point of the group's surface.
func (g *group) float(id string, at ui.Point) {
	if g.dock.app == nil {
		return
	}
	if w := g.dock.app.WindowOf(g.Surface()); w != nil {
		g.dock.Float(id, w.ToDesktop(at.Sub(ui.Point{X: 40, Y: stripHeight / 2})))
	}
}

// offer finds where a tab would go: between tabs, to the side whose edge is near, or among them.
func (g *group) offer(_ tab, e *ui.Event) bool {
	g.offered, g.side, g.index = true, Among, len(g.node.Tabs)
	if g.strip.Rect().Contains(e.Pos) {
		if i := slices.IndexFunc(g.strip.Children(), func(w *ui.Widget) bool { return e.Pos.X < w.Rect().Center().X }); i >= 0 {
			g.index = i
		}
		return true
	}
	box := g.pages.Rect()
	x, y, nearest := (e.Pos.X-box.X)/box.W, (e.Pos.Y-box.Y)/box.H, float32(0.25)
	for i, distance := range [...]float32{x, 1 - x, y, 1 - y} {
		if distance < nearest {
			g.side, nearest = Left+Side(i), distance
		}
	}
	return true
}

func (g *group) drawOffer(p *ui.Painter) {
	if !g.offered {
		return
	}
	box := p.Bounds()
	switch g.side {
	case Among:
		tabs := g.strip.Children()
		x := tabs[len(tabs)-1].Rect().Max().X
		if g.index < len(tabs) {
			x = tabs[g.index].Rect().X
		}
		p.Rect(ui.Rect{X: x - g.Rect().X, Y: 3, W: 2, H: stripHeight - 6}, ui.Accent)
		box.Y, box.H = stripHeight, box.H-stripHeight
	case Left, Right:
		box.W /= 2
		box.X = box.W * float32(g.side-Left)
	default:
		box.H /= 2
		box.Y = box.H * float32(g.side-Above)
	}
	p.RoundRect(box.Inset(3), 6, p.Color(ui.Selection).Fade(0.7))
	p.Outline(box.Inset(3), 6, 1.5, ui.Accent)
}
