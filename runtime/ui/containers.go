package ui

import (
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// A Split shares its room between two widgets, with a bar between them to drag.
type Split struct {
	*Widget
	// OnChange is called when a drag of the bar ends.
	OnChange func(ratio float32)
	axis     int
	ratio    float32
	panes    [2]*Widget
	bar      *Widget
	grip     float32
}

const (
	splitGap  = 3  // what shows of the bar
	splitGrab = 2  // how far it reaches over each pane
	minPane   = 48 // unless there is too little room
)

// NewSplit returns a split whose first widget has the share ratio of a row or a column.
func NewSplit(direction flex.Direction, ratio float32, first, second Element, parts ...Part) *Split {
	s := &Split{axis: direction.Axis()}
	for i, e := range [...]Element{first, second} {
		s.panes[i] = Column(Clip(), e.Base().Add(Grow(1)))
	}
	s.bar = Column(Name("splitter"), Cursor([...]input.Cursor{input.CursorResizeEW, input.CursorResizeNS}[s.axis]), onDrag(s.drag), OnPaint(s.draw))
	s.bar.reactive = true
	s.Widget = Column(Arrange(s.arrangePanes), s.panes[0], s.panes[1], s.bar)
	s.SetRatio(ratio)
	s.Add(parts...)
	return s
}

// Ratio returns the first widget's share.
func (s *Split) Ratio() float32 { return s.ratio }

// SetRatio moves the bar.
func (s *Split) SetRatio(ratio float32) {
	if !(ratio > 0) {
		ratio = 0
	}
	s.ratio = min(ratio, 1)
	s.rearrange()
}

func (s *Split) along(p Point) float32 { return [...]float32{p.X, p.Y}[s.axis] }

// room returns the length that the panes share.
func (s *Split) room() float32 { return max(s.along(Point{X: s.rect.W, Y: s.rect.H})-splitGap, 0) }

func (s *Split) band(start, length float32) Rect {
	if s.axis == flex.X {
		return Rect{X: start, W: length, H: s.rect.H}
	}
	return Rect{Y: start, W: s.rect.W, H: length}
}

func (s *Split) firstLength() float32 {
	room := s.room()
	least := min(minPane, room/2)
	return round(min(max(room*s.ratio, least), room-least))
}

func (s *Split) arrangePanes() {
	first := s.firstLength()
	s.panes[0].Place(s.band(0, first))
	s.panes[1].Place(s.band(first+splitGap, max(s.room()-first, 0)))
	s.bar.Place(s.band(first-splitGrab, splitGap+2*splitGrab))
}

func (s *Split) draw(p *Painter) {
	var ink Ink = Window
	if s.bar.hovered || s.bar.Captured() {
		ink = Accent
	}
	p.Rect(s.band(splitGrab, splitGap), ink)
}

func (s *Split) drag(e *Event) {
	switch at := s.along(e.Pos.Sub(s.rect.Min())); e.Kind {
	case PointerDown:
		s.grip = at - s.firstLength()
	case PointerMove:
		s.SetRatio((at - s.grip) / s.room())
	default:
		tell(s.OnChange, s.ratio)
	}
}

// Tabs shows one of several pages, under a row of their titles.
type Tabs struct {
	*Widget
	OnChange     func(index int)
	strip, pages *Widget
	selected     int
}

// NewTabs returns tabs with no page.
func NewTabs(onChange func(index int), parts ...Part) *Tabs {
	t := &Tabs{OnChange: onChange, pages: Column(Layout(func(s *flex.Style) { s.Grow, s.Shrink = 1, 1 }))}
	t.strip = Row(Pad(0, 6), Focusable(), On(KeyDown, func(e *Event) {
		if step, _ := arrow(e.Key); step.X != 0 && t.choose(t.selected+int(step.X)) {
			e.Accept()
		}
	}), OnPaint(func(p *Painter) { p.Rect(Rect{Y: p.Size().Y - 1, W: p.Size().X, H: 1}, Line) }))
	t.Widget = Column(t.strip, t.pages).Add(parts...)
	return t
}

// AddTab appends a page. Its tab is named by its title. The content may be nil.
func (t *Tabs) AddTab(title string, content Element) {
	i := len(t.strip.children)
	tab := Row(Name(title), Height(32), Pad(0, 10), Shrink(1), NewLabel(title), OnClick(func() { t.choose(i) }))
	tab.reactive, tab.paint = true, func(p *Painter) {
		if i != t.selected && !tab.hovered {
			p.color = p.Color(Muted)
		}
		if i != t.selected {
			return
		}
		p.RoundRect(Rect{X: 6, Y: p.Size().Y - 2, W: p.Size().X - 12, H: 2}, 1, Accent)
		if t.strip.Focused() && p.surface.ring {
			p.Outline(p.Bounds().Inset(4), p.theme.Radius, 1.5, Accent)
		}
	}
	if content == nil {
		content = Column()
	}
	t.strip.Add(tab)
	t.pages.Add(content.Base().Add(Layout(func(s *flex.Style) { s.Grow, s.Shrink = 1, 1 })))
	t.Select(t.selected)
}

// Selected returns the index of the page that shows.
func (t *Tabs) Selected() int { return t.selected }

// Select shows a page, without calling OnChange.
func (t *Tabs) Select(index int) {
	change(t.Widget, &t.selected, index)
	for i, page := range t.pages.children {
		page.SetVisible(i == index)
	}
}

func (t *Tabs) choose(index int) bool {
	if index == t.selected || index < 0 || index >= len(t.strip.children) {
		return false
	}
	t.Select(index)
	tell(t.OnChange, index)
	return true
}

// A Section is a column under a heading that folds it away. Its children go in Body.
type Section struct {
	*Widget
	Header, Body *Widget
	OnToggle     func(open bool)
	chevron      *Icon
}

// NewSection returns an open section, whose heading is named by its title.
func NewSection(title string, parts ...Part) *Section {
	s := &Section{Body: Column(Pad(8, 10), Gap(6)), chevron: NewIcon(IconChevronDown, Size(14, 14), TextColor(Muted))}
	s.Header = Row(Name(title), Height(28), Pad(0, 8), Gap(5), HoverBackground(Hover), s.chevron, NewLabel(title, Bold()),
		OnPaint(func(p *Painter) { p.fill(p.Bounds(), 0, p.Color(Hover).Fade(0.6)) }), pressable(func() {
			s.SetOpen(!s.Body.Visible())
			tell(s.OnToggle, s.Body.Visible())
		}))
	s.Widget = Column(s.Header, s.Body)
	s.slot = s.Body
	s.Add(parts...)
	return s
}

// SetOpen unfolds or folds the section.
func (s *Section) SetOpen(open bool) {
	s.Body.SetVisible(open)
	s.chevron.SetGlyph(chevron(open))
}

func chevron(open bool) Glyph {
	if open {
		return IconChevronDown
	}
	return IconChevronRight
}
