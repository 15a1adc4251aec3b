package ui

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A List shows any number of items of one size, in rows or in a grid. It makes
// widgets only for those in view, and binds them to other items as it scrolls.
type List struct {
	*Widget
	// Multi lets Ctrl and Shift select several items.
	Multi bool
	// OnSelect is called when the user changes the selection.
	OnSelect func()
	// OnActivate is called for a double click or Enter.
	OnActivate func(i int)
	// OnMenu gives the context menu of an item, or for -1 that of the empty space.
	OnMenu func(i int) []MenuItem

	make     func() (Element, func(i int))
	cell     Point // the width is zero for rows
	count    int
	columns  int
	cells    []*cell
	scroller scroller
	wanted   int // to be scrolled to by the next layout, or -1

	selected        big.Int // a bit for each item
	current, anchor int
}

type cell struct {
	*Widget
	bind  func(i int)
	index int // -1 if it needs binding
}

// NewList returns a list of rows. Each call of newRow gives a widget, and a
// function that makes it show an item.
func NewList(rowHeight float32, newRow func() (row Element, bind func(i int)), parts ...Part) *List {
	return NewGrid(0, rowHeight, newRow, parts...)
}

// NewGrid returns a list with as many cells to a row as fit. They widen to fill it.
func NewGrid(cellWidth, cellHeight float32, newCell func() (cell Element, bind func(i int)), parts ...Part) *List {
	l := &List{make: newCell, columns: 1, current: -1, wanted: -1}
	l.Widget = Column(Arrange(l.arrangeCells), Pad(4), Focusable(), On(KeyDown, l.key), On(PointerDown, l.press), On(Click, l.click), On(ContextMenu, l.menu))
	l.scroller.init(l.Widget)
	l.SetCellSize(cellWidth, cellHeight)
	l.Add(parts...)
	return l
}

// SetCellSize changes the items' size. A width of zero makes rows.
func (l *List) SetCellSize(width, height float32) {
	l.cell = Point{X: width, Y: max(height, 1)}
	l.rearrange()
}

// Count returns the number of items.
func (l *List) Count() int { return l.count }

// SetCount sets the number of items, and refreshes them. What is selected stays so, if it is still there.
func (l *List) SetCount(n int) {
	l.count = max(n, 0)
	if l.selected.BitLen() > l.count {
		l.selected.And(&l.selected, bitRange(0, l.count))
	}
	l.current, l.anchor = min(l.current, l.count-1), min(l.anchor, l.count-1)
	l.Refresh()
}

// Refresh has the items in view bound again.
func (l *List) Refresh() {
	for _, c := range l.cells {
		c.index = -1
	}
	l.rearrange()
}

// InView returns the range of the items that show.
func (l *List) InView() (first, end int) {
	top, height := l.scroller.offset-float64(l.inner().Y), float64(l.cell.Y)
	end = min(int(math.Ceil((top+l.scroller.height())/height))*l.columns, l.count)
	return min(max(int(top/height), 0)*l.columns, max(end, 0)), max(end, 0)
}

// ScrollTo scrolls no further than is needed to show an item.
func (l *List) ScrollTo(i int) {
	l.wanted = i
	l.rearrange()
}

// AtEnd reports whether the list is scrolled as far as it goes.
func (l *List) AtEnd() bool { return l.scroller.offset >= l.scroller.end()-1 }

func (l *List) arrangeCells() {
	room, height := l.inner(), float64(l.cell.Y)
	if l.columns = 1; l.cell.X > 0 {
		l.columns = max(int(room.W/l.cell.X), 1)
	}
	padding := float64(l.rect.H - room.H)
	length := float64((l.count+l.columns-1)/l.columns)*height + padding
	l.scroller.settle(length)
	if l.wanted >= 0 {
		top := float64(l.wanted/l.columns) * height
		l.scroller.show(top, top+height+padding)
		l.wanted = -1
	}
	first, end := l.InView()
	if end-first > len(l.cells) {
		// A spare row, so that the pool does not grow again, and bind all, at the first scroll.
		for len(l.cells) < min(end-first+l.columns, l.count) {
			l.addCell()
		}
		l.Refresh()
	}
	width := max(room.W, 0) / float32(l.columns)
	top := float64(room.Y) - math.Round(l.scroller.offset*float64(l.surface.scale))/float64(l.surface.scale)
	for k, c := range l.cells {
		// Item i always has cell i modulo their number, so scrolling binds only what comes into view.
		i := first + (k-first%len(l.cells)+len(l.cells))%len(l.cells)
		if c.SetVisible(i < end); i >= end {
			continue
		}
		if c.index != i {
			c.index = i
			c.bind(i)
		}
		c.Place(Rect{X: room.X + float32(i%l.columns)*width, Y: float32(top + float64(i/l.columns)*height), W: width, H: l.cell.Y})
	}
}

func (l *List) addCell() {
	content, bind := l.make()
	c := &cell{Widget: Column(content.Base().Add(Grow(1))), bind: bind}
	c.reactive, c.paint = true, func(p *Painter) {
		box, radius := p.Bounds(), p.theme.Radius-1
		if l.cell.X > 0 {
			box, radius = box.Inset(2), radius+3
		}
		focused := l.Contains(p.surface.focus)
		switch selected := l.IsSelected(c.index); {
		case selected && focused:
			p.RoundRect(box, radius, Selection)
		case selected:
			p.fill(box, radius, p.Color(Selection).Fade(0.6))
		case c.hovered:
			p.RoundRect(box, radius, Hover)
		}
		if focused && p.surface.ring && c.index == max(l.current, 0) {
			p.Outline(box, radius, 1, Accent)
		}
	}
	l.Insert(len(l.cells), c)
	l.cells = append(l.cells, c)
}

// ItemAt returns the item at a point of the surface, or -1.
func (l *List) ItemAt(at Point) int {
	for _, c := range l.cells {
		if c.Visible() && c.rect.Contains(at) && l.rect.Contains(at) {
			return c.index
		}
	}
	return -1
}

// Current returns the item that the keyboard is on, or -1.
func (l *List) Current() int { return l.current }

// IsSelected reports whether an item is selected.
func (l *List) IsSelected(i int) bool { return i >= 0 && l.selected.Bit(i) == 1 }

// Selected returns the selected items, in order.
func (l *List) Selected() (items []int) {
	for k, word := range l.selected.Bits() {
		for ; word != 0; word &= word - 1 {
			items = append(items, k*bits.UintSize+bits.TrailingZeros(uint(word)))
		}
	}
	return items
}

// Select selects just these items, without calling OnSelect. The last becomes the current one.
func (l *List) Select(items ...int) {
	l.selected.SetInt64(0)
	l.current = -1
	for _, i := range items {
		if i >= 0 && i < l.count {
			l.selected.SetBit(&l.selected, i, 1)
			l.current = i
		}
	}
	l.anchor = l.current
	l.Redraw()
}

func bitRange(first, end int) *big.Int {
	one := big.NewInt(1)
	run := new(big.Int).Lsh(one, uint(end-first))
	return run.Lsh(run.Sub(run, one), uint(first))
}

func (l *List) userSelects(set *big.Int) {
	if l.Redraw(); set.Cmp(&l.selected) != 0 {
		l.selected.Set(set)
		call(l.OnSelect)
	}
}

// pick moves to an item, or to none, as a click with those modifiers does.
func (l *List) pick(i int, mods input.Mods) {
	set, adding := new(big.Int), l.Multi && mods&input.Shortcut() != 0
	if adding {
		set.Set(&l.selected)
	}
	switch l.current = i; {
	case i < 0:
	case l.Multi && mods&input.Shift != 0 && l.anchor >= 0:
		set.Or(set, bitRange(min(i, l.anchor), max(i, l.anchor)+1))
	default:
		set.SetBit(set, i, 1-set.Bit(i))
		l.anchor = i
	}
	l.userSelects(set)
}

// press leaves a selection whole when it is pressed, since it may be about to be dragged.
func (l *List) press(e *Event) {
	i := l.ItemAt(e.Pos)
	if e.Button == input.ButtonLeft && e.Mods != 0 || e.Button&(input.ButtonLeft|input.ButtonRight) != 0 && !l.IsSelected(i) && (i >= 0 || l.Multi) {
		l.pick(i, e.Mods)
	}
}

func (l *List) click(e *Event) {
	if i := l.ItemAt(e.Pos); i >= 0 && e.Mods == 0 {
		if l.pick(i, 0); e.Clicks == 2 && i < l.count && l.OnActivate != nil {
			e.Accept()
			l.OnActivate(i)
		}
	}
}

func (l *List) menu(e *Event) {
	if l.OnMenu == nil {
		return
	}
	i, at := l.ItemAt(e.Pos), e.Pos
	if e.Button == 0 {
		if i = l.current; i >= 0 && len(l.cells) > 0 {
			at = l.cells[i%len(l.cells)].rect.Center()
		}
	}
	if items := l.OnMenu(i); len(items) > 0 && l.surface != nil {
		e.Accept()
		l.surface.ShowMenu(items, at)
	}
}

// MoveTo selects an item as the user would, and scrolls to it. It is held within the list.
func (l *List) MoveTo(i int) { l.moveTo(i, 0) }

func (l *List) moveTo(i int, mods input.Mods) {
	if l.count > 0 {
		i = min(max(i, 0), l.count-1)
		l.ScrollTo(i)
		l.pick(i, mods&input.Shift)
	}
}

func (l *List) key(e *Event) {
	if l.count == 0 || e.Mods&input.Alt != 0 || e.Target.caret != nil {
		return
	}
	page := max(int(l.rect.H/l.cell.Y), 1) * l.columns
	switch step, isArrow := arrow(e.Key); {
	case isArrow && (step.X == 0 || l.cell.X > 0):
		to := l.current + int(step.X) + int(step.Y)*l.columns
		if l.current < 0 {
			to = 0
		} else if to < 0 || to/l.columns > (l.count-1)/l.columns {
			return // The focus may move on.
		}
		l.moveTo(to, e.Mods)
	case e.Key == input.KeyPageUp:
		l.moveTo(l.current-page, e.Mods)
	case e.Key == input.KeyPageDown:
		l.moveTo(l.current+page, e.Mods)
	case e.Key == input.KeyHome:
		l.moveTo(0, e.Mods)
	case e.Key == input.KeyEnd:
		l.moveTo(l.count-1, e.Mods)
	case l.Multi && e.presses(input.KeyA, input.Shortcut()):
		l.userSelects(bitRange(0, l.count))
	case e.presses(input.KeyEnter, 0) && l.current >= 0 && l.OnActivate != nil:
		l.OnActivate(l.current)
	default:
		return
	}
	e.Accept()
}
