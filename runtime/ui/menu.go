package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A MenuItem is a line of a menu, which is named by its text. One without text is a separator.
type MenuItem struct {
	Text string
	Icon Glyph
	// Shortcut is only shown; see [Shortcut].
	Shortcut string
	// Do is called after the menu has closed.
	Do                func()
	Disabled, Checked bool
	// Items make a submenu.
	Items []MenuItem
}

type menu struct {
	*Popup
	items        []MenuItem
	rows         []*Widget
	current      int
	above, below *menu
	timer        *Timer
	sideways     func(by int) // moves along the menu bar
}

// ShowMenu shows a menu with its corner at a point.
func (s *Surface) ShowMenu(items []MenuItem, at Point) *Popup {
	return s.showMenu(items, Rect{X: at.X + 1, Y: at.Y + 1}, nil).Popup
}

func (s *Surface) showMenu(items []MenuItem, anchor Rect, above *menu) *menu {
	m := &menu{items: items, current: -1, above: above}
	list := NewScroll(Pad(4), Shrink(1))
	marks := slices.ContainsFunc(items, func(item MenuItem) bool { return item.Icon != "" || item.Checked })
	for i := range items {
		m.rows = append(m.rows, m.newRow(i, marks))
		list.Add(m.rows[i])
	}
	m.Popup = &Popup{Widget: Column(floating(8, 12), MinWidth(160), Focusable(), On(KeyDown, m.key), list), anchor: anchor, beside: above != nil}
	s.show(m.Popup)
	return m
}

func (m *menu) newRow(i int, marks bool) *Widget {
	item := &m.items[i]
	if item.Text == "" {
		return Divider(Margin(4, 6))
	}
	row := Row(Name(item.Text), MinHeight(ControlHeight), Pad(0, 8), Gap(8), Radius(5),
		On(PointerMove, func(*Event) { m.point(i) }), OnClick(func() { m.choose(i) }))
	quiet := func(w *Widget) *Widget {
		inner := w.paint
		w.paint = func(p *Painter) {
			if m.current != i {
				p.color = p.Color(Muted)
			}
			inner(p)
		}
		return w
	}
	if item.Checked {
		row.Add(NewIcon(IconCheck))
	} else if marks {
		row.Add(quiet(NewIcon(item.Icon).Widget))
	}
	row.Add(NewLabel(item.Text), Column(Margin(0, 4)), Spacer())
	if len(item.Items) > 0 {
		row.Add(quiet(NewIcon(IconChevronRight, Margin(0, -4, 0, 0)).Widget))
	} else if item.Shortcut != "" {
		keys := item.Shortcut
		if input.Shortcut() == input.Super {
			keys = strings.ReplaceAll(keys, "Ctrl", "Cmd")
		}
		row.Add(quiet(NewLabel(keys, TextSize(12), Shrink(0)).Widget))
	}
	row.disabled = item.Disabled
	return row
}

func (m *menu) usable(i int) bool {
	return i >= 0 && i < len(m.items) && m.items[i].Text != "" && !m.items[i].Disabled
}

func (m *menu) highlight(i int, reveal bool) {
	if m.current >= 0 {
		m.rows[m.current].Add(Background(nil), TextColor(nil))
	}
	if m.current = -1; m.usable(i) {
		m.current = i
		m.rows[i].Add(Background(Accent), TextColor(OnAccent))
		if reveal {
			m.rows[i].Reveal()
		}
	}
}

// point follows the pointer. Submenus change after a moment, so that the pointer
// can cross other lines on its way to one.
func (m *menu) point(i int) {
	if i == m.current && m.timer != nil {
		return
	}
	if a := m.above; a != nil {
		a.timer.Stop()
		a.highlight(slices.IndexFunc(a.items, func(item MenuItem) bool { return len(item.Items) > 0 && &item.Items[0] == &m.items[0] }), false)
	}
	m.highlight(i, false)
	m.timer.Stop()
	m.timer = m.surface.ui.After(150*time.Millisecond, func() { m.unfold(i) })
}

// unfold shows the submenu of a line, if it has one, and no other.
func (m *menu) unfold(i int) {
	items := m.items[i].Items
	if b := m.below; b != nil && b.Open() {
		if len(items) > 0 && &items[0] == &b.items[0] {
			return
		}
		b.Close()
	}
	if m.Open() && m.usable(i) && len(items) > 0 {
		m.below = m.surface.showMenu(items, m.rows[i].rect.Inset(-4), m)
		m.below.sideways = m.sideways
	}
}

func (m *menu) choose(i int) {
	if !m.usable(i) {
		return
	}
	if m.timer.Stop(); len(m.items[i].Items) > 0 {
		m.unfold(i)
		return
	}
	top := m
	for top.above != nil {
		top = top.above
	}
	top.Close()
	call(m.items[i].Do)
}

// move highlights the next line in a direction that passes a test.
func (m *menu) move(by int, wanted func(MenuItem) bool) {
	n, i := len(m.items), m.current
	if i < 0 && by < 0 {
		i = 0
	}
	for range n {
		if i = (i + by + n) % n; m.usable(i) && (wanted == nil || wanted(m.items[i])) {
			m.highlight(i, true)
			return
		}
	}
}

func (m *menu) key(e *Event) {
	folds := m.current >= 0 && len(m.items[m.current].Items) > 0
	switch step, _ := arrow(e.Key); {
	case step.Y != 0:
		m.move(int(step.Y), nil)
	case folds && (step.X > 0 || e.activates()):
		m.choose(m.current)
		m.below.move(1, nil)
	case e.activates():
		m.choose(m.current)
	case step.X < 0 && m.above != nil:
		m.Close()
	case step.X != 0:
		tell(m.sideways, int(step.X))
	case e.Key >= input.KeyA && e.Key <= input.KeyZ:
		m.move(1, func(item MenuItem) bool { return item.Text[0]|0x20 == 'a'+byte(e.Key-input.KeyA) })
	default:
		return
	}
	e.Accept()
}

// A Menu is a title of a menu bar. Items is called each time that it opens.
type Menu struct {
	Title string
	Items func() []MenuItem
}

type menuBar struct {
	*Widget
	menus   []Menu
	open    *menu
	current int
}

// NewMenuBar returns a row of menus, each named by its title.
func NewMenuBar(menus ...Menu) *Widget {
	b := &menuBar{Widget: Row(Gap(1)), menus: menus}
	for i, m := range menus {
		toggle := func() {
			if b.open != nil && b.current == i {
				b.open.Close()
			} else {
				b.show(i)
			}
		}
		title := NewButton(m.Title, toggle, Flat(), Pad(0, 9), On(PointerEnter, func(*Event) {
			if b.open != nil && b.current != i {
				b.show(i)
			}
		}))
		b.Add(title)
	}
	return b.Widget
}

func (b *menuBar) show(i int) {
	if b.open != nil {
		b.open.Close()
	}
	title := b.children[i]
	title.Add(Background(Hover), Radius(5))
	b.current, b.open = i, b.surface.showMenu(b.menus[i].Items(), title.rect.Add(Point{Y: 2}), nil)
	b.open.opener = b.Widget
	b.open.sideways = func(by int) { b.show((i + by + len(b.menus)) % len(b.menus)) }
	b.open.OnClose = func() {
		b.open = nil
		title.SetBackground(nil)
	}
}
