// Package dock arranges panels in tabs, splits and floating windows, which the
// user changes by dragging tabs.
//
// The [Layout] is the truth: every change edits it and makes the frames around the
// panels again, while the panels' own widgets are kept. A panel is open in at
// most one place. A Dock serves its UI's goroutine.
package dock

import (
	"image"
	"slices"

	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/desktop"
)

// A Panel is something to dock. Its tab is named "tab:" and its id.
type Panel struct {
	// ID names it in layouts, and is not empty.
	ID, Title string
	Icon      ui.Glyph
	Content   ui.Element
	// Beside is the panel among whose tabs it first opens.
	Beside string
}

type panel struct {
	Panel
	label *ui.Label // of its tab, while it is open
	near  []string  // its neighbours when it was closed
}

// An area is the dock's own widget or a floating window.
type area struct {
	root   *Node
	holder *ui.Widget
	window *desktop.Window
}

// A Dock is the widget that holds the panels which do not float.
type Dock struct {
	*ui.Widget
	// OnChange is called when the layout has changed, other than by Load.
	OnChange func()

	app    *desktop.App
	panels map[string]*panel
	areas  []*area // its own first
	groups map[*Node]*group
}

// New returns an empty dock. With a nil app, nothing floats.
func New(app *desktop.App) *Dock {
	d := &Dock{Widget: ui.Column(ui.Grow(1), ui.Background(ui.Window)), app: app, panels: map[string]*panel{}}
	d.areas = []*area{{holder: d.Widget}}
	d.Add(ui.DropTarget(func(tab) bool { return d.areas[0].root == nil }, func(t tab, _ *ui.Event) { d.Attach(string(t)) }))
	return d
}

// Register makes a panel known, without opening it. It replaces one of the same id.
func (d *Dock) Register(p Panel) {
	d.panels[p.ID] = &panel{Panel: p, near: []string{p.Beside}}
	if d.IsOpen(p.ID) {
		d.rebuild()
	}
}

// Load replaces the layout. Panels that are not registered or come twice are
// left out, and those of a window that cannot be opened are docked.
func (d *Dock) Load(l Layout) {
	seen := map[string]bool{}
	keep := func(id string) bool {
		fresh := d.panels[id] != nil && !seen[id]
		seen[id] = true
		return fresh
	}
	for _, a := range d.areas {
		a.root = nil
	}
	d.areas[0].root = l.Root.filter(keep)
	for _, f := range l.Floating {
		if f.Root = f.Root.filter(keep); f.Root != nil && !d.openWindow(f) {
			d.absorb(f.Root)
		}
	}
	d.rebuild()
}

// Save returns a copy of the layout.
func (d *Dock) Save() Layout {
	all := func(string) bool { return true }
	l := Layout{Root: d.areas[0].root.filter(all)}
	for _, a := range d.areas[1:] {
		corner, size := a.window.Bounds().Min, a.window.Surface.Bounds()
		l.Floating = append(l.Floating, Floating{a.root.filter(all), corner.X, corner.Y, int(size.W + 0.5), int(size.H + 0.5)})
	}
	return l
}

func (d *Dock) find(id string) (*area, *Node) {
	for _, a := range d.areas {
		if group := a.root.holding(id); group != nil {
			return a, group
		}
	}
	return nil, nil
}

// IsOpen reports whether a panel has a tab.
func (d *Dock) IsOpen(id string) bool {
	_, group := d.find(id)
	return group != nil
}

// IsActive reports whether a panel is open, and the one of its group that shows.
func (d *Dock) IsActive(id string) bool {
	_, group := d.find(id)
	return group != nil && group.Active == id
}

// SetTitle changes the text of a panel's tab.
func (d *Dock) SetTitle(id, title string) {
	if p := d.panels[id]; p != nil {
		if p.Title = title; p.label != nil {
			p.label.SetText(title)
		}
	}
}

// Show brings a panel to the front. One that is closed opens beside the tabs that
// it left, or its Beside, or else in the largest group.
func (d *Dock) Show(id string) {
	p := d.panels[id]
	if p == nil {
		return
	}
	if a, group := d.find(id); group != nil {
		if d.activate(group, id); a.window != nil {
			a.window.Raise()
		}
		return
	}
	if i := slices.IndexFunc(p.near, d.IsOpen); i >= 0 {
		d.Move(id, p.near[i], Among)
	} else {
		d.Attach(id)
	}
}

func (d *Dock) activate(group *Node, id string) {
	if group.Active != id {
		group.Active = id
		d.groups[group].showActive()
		d.report()
	}
}

// Close takes a panel's tab away. Its widgets are kept.
func (d *Dock) Close(id string) {
	if _, group := d.find(id); group != nil {
		d.panels[id].near = append(slices.Clone(group.Tabs), d.panels[id].Beside)
		d.vacate(id)
		d.changed()
	}
}

// vacate blanks a panel's place, which the next rebuild takes out. Until then nodes and tabs stay where they are.
func (d *Dock) vacate(id string) {
	if _, group := d.find(id); group != nil {
		if group.Tabs[slices.Index(group.Tabs, id)] = ""; group.Active == id {
			group.Active = ""
		}
	}
}

// Move puts a panel, open or not, among the tabs of another or to one side of them.
func (d *Dock) Move(id, target string, side Side) {
	if _, group := d.find(target); group != nil && d.panels[id] != nil {
		d.place(id, group, side, len(group.Tabs))
	}
}

func (d *Dock) place(id string, group *Node, side Side, index int) {
	d.vacate(id)
	group.put(id, side, index)
	d.changed()
}

// Attach puts a panel in the largest group that does not float.
func (d *Dock) Attach(id string) {
	if d.panels[id] != nil {
		d.vacate(id)
		d.absorb(Tabs(id))
		d.changed()
	}
}

func (d *Dock) absorb(n *Node) {
	own := d.areas[0]
	if own.root == nil {
		own.root = n
		return
	}
	into := own.root.largest()
	n.groups(1, func(group *Node, _ float32) {
		for _, id := range group.Tabs {
			into.put(id, Among, len(into.Tabs))
		}
	})
}

// Float moves a panel to a window of its own with a corner at a place on the
// desktop, and reports whether one could be opened.
func (d *Dock) Float(id string, corner image.Point) bool {
	if d.panels[id] == nil {
		return false
	}
	f := Floating{X: corner.X, Y: corner.Y, Width: 480, Height: 360}
	if _, group := d.find(id); group != nil {
		box := d.groups[group].Rect()
		f.Width, f.Height = min(max(int(box.W), 320), 800), min(max(int(box.H), 240), 600)
	}
	if !d.openWindow(f) {
		return false
	}
	d.vacate(id)
	d.areas[len(d.areas)-1].root = Tabs(id)
	d.changed()
	return true
}

func (d *Dock) openWindow(f Floating) bool {
	if d.app == nil {
		return false
	}
	w, err := d.app.NewWindow(desktop.WindowOptions{Width: max(f.Width, 200), Height: max(f.Height, 120), Position: f.corner()})
	if err != nil {
		return false
	}
	a := &area{f.Root, w.Surface.Root, w}
	d.areas, w.Surface.Owner, w.OnMove = append(d.areas, a), d.Widget, d.report
	w.OnClose = func() bool {
		root := a.root
		a.root = nil
		d.absorb(root)
		d.changed()
		return true
	}
	return true
}

func (d *Dock) report() {
	if d.OnChange != nil {
		d.OnChange()
	}
}

func (d *Dock) changed() {
	d.rebuild()
	d.report()
}

// rebuild tidies the layout, and makes the widgets that show it.
func (d *Dock) rebuild() {
	var focused []*ui.Widget
	for _, a := range d.areas {
		if s := a.holder.Surface(); s != nil && a.holder.Contains(s.Focused()) {
			focused = append(focused, s.Focused())
		}
		a.holder.Clear()
		a.root = a.root.filter(func(id string) bool { return id != "" })
	}
	d.groups = map[*Node]*group{}
	d.areas = slices.DeleteFunc(d.areas, func(a *area) bool {
		if a.root != nil {
			a.holder.Add(d.build(a, a.root).Add(ui.Grow(1)))
		} else if a.window != nil {
			_ = a.window.Close() // A lost device also fails the next frame.
			return true
		}
		return false
	})
	for _, w := range focused {
		w.Focus()
	}
}
