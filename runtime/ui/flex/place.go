package flex

import "math"

// justify places the children along a line, and finds its length and breadth.
func (c *container) justify(l *line, mainMode mode) {
	s, last := &c.Style, c.first^2
	if mainMode == atMost && l.spare > 0 {
		if least, _ := c.limits(c.main); known(least) {
			l.spare = max(0, least-(c.space-l.spare))
		} else {
			l.spare = 0
		}
	}
	var before, between, auto float32
	if l.autoMargins == 0 {
		before, between = spread(s.Justify, l.spare, len(l.items))
	} else {
		auto = max(l.spare, 0) / float32(l.autoMargins)
	}
	l.length = s.Padding[c.first] + before
	for i, child := range l.items {
		if child.Style.AutoMargin[c.first] {
			l.length += auto
		}
		if c.place {
			child.Position[c.main] = l.length + child.Style.Margin[c.first]
		}
		if i < len(l.items)-1 {
			l.length += between + s.Gap[c.main]
		}
		if child.Style.AutoMargin[last] {
			l.length += auto
		}
		if c.skipsFlexing() {
			l.length += child.basis + child.Style.Margin.Along(c.main)
		} else {
			l.length += child.outer(c.main)
			l.breadth = max(l.breadth, child.outer(c.cross))
		}
	}
	l.length += s.Padding[last]
}

// boundBreadth holds a size across the lines within the container's limits.
func (c *container) boundBreadth(x float32) float32 {
	padding := c.Style.Padding.Along(c.cross)
	return c.Style.bound(c.cross, x+padding, c.question.parent[c.cross]) - padding
}

// align places the children across a line that starts at offset.
func (c *container) align(l *line, offset float32) {
	room := c.content[c.cross]
	if c.mode[c.cross] != exactly {
		room = c.boundBreadth(l.breadth)
	}
	if c.Style.Wrap == NoWrap {
		l.breadth = c.boundBreadth(room)
	}
	if !c.place {
		return
	}
	for _, child := range l.items {
		s := &child.Style
		spare, before := room-child.outer(c.cross), float32(0)
		switch how := c.Style.alignment(s); {
		case c.Style.stretches(s, c.cross):
			if !known(s.size(c.cross, c.content[c.cross])) {
				c.stretch(child, l.breadth)
			}
		case s.AutoMargin[c.cross] && s.AutoMargin[c.cross+2]:
			before = max(0, spare/2)
		case s.AutoMargin[c.cross]:
			before = max(0, spare)
		case !s.AutoMargin[c.cross+2]:
			before, _ = spread(how, spare, 0)
		}
		child.Position[c.cross] = offset + c.Style.Padding[c.cross] + before + s.Margin[c.cross]
	}
}

func (c *container) stretch(child *Node, breadth float32) {
	s := &child.Style
	if s.Aspect > 0 {
		breadth = s.across(c.cross, child.measured[c.main]) + s.Margin.Along(c.cross)
	}
	q := question{parent: c.content}
	q.set(c.main, child.outer(c.main), exactly)
	q.set(c.cross, breadth, exactly)
	q.capAt(s, c.main, c.space)
	q.capAt(s, c.cross, c.content[c.cross])
	if c.Style.Wrap != NoWrap && c.Style.AlignContent != Stretch {
		q.mode[c.cross] = free
	}
	child.visit(q, true)
}

// alignLines shares the spare room across among wrapped lines, and places the
// children in each again.
func (c *container) alignLines(lines int, used float32) {
	s, room := &c.Style, used
	if c.mode[c.cross] == exactly {
		room = c.content[c.cross]
	} else if size := s.size(c.cross, c.question.parent[c.cross]); known(size) {
		room = size - s.Padding.Along(c.cross)
	}
	spare := c.boundBreadth(room) - used
	at, between := spread(s.AlignContent, spare, lines)
	at += s.Padding[c.cross]
	var extra float32
	if s.AlignContent == Stretch {
		extra = max(spare, 0) / float32(lines)
	}
	for rest := c.flow; len(rest) > 0; {
		n, breadth := 0, float32(0)
		for ; n < len(rest) && rest[n].line == rest[0].line; n++ {
			breadth = max(breadth, rest[n].outer(c.cross))
		}
		breadth += extra
		for _, child := range rest[:n] {
			child.Position[c.cross] = at + c.alignInLine(child, breadth, between)
		}
		rest, at = rest[n:], at+breadth+between+s.Gap[c.cross]
	}
}

// alignInLine returns a child's offset in a wrapped line. As in Yoga, and not in
// browsers, margins across the line do not move a child at its start or centre.
func (c *container) alignInLine(child *Node, breadth, between float32) float32 {
	s := &child.Style
	switch c.Style.alignment(s) {
	case End:
		return breadth - s.Margin[c.cross+2] - child.measured[c.cross]
	case Center:
		return (breadth - child.measured[c.cross]) / 2
	case Stretch:
		if !known(s.size(c.cross, c.content[c.cross])) {
			q := question{parent: c.content}
			q.set(c.main, child.measured[c.main]+s.Margin.Along(X), exactly)
			q.set(c.cross, breadth+between, exactly)
			if !near(q.room[X], child.measured[X]) || !near(q.room[Y], child.measured[Y]) {
				child.visit(q, true)
			}
		}
		return s.Margin[c.cross]
	}
	return 0
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

// mirror turns positions on reversed axes into ones from the top left corner.
func (c *container) mirror(size [2]float32) {
	for _, child := range c.flow {
		if c.first != c.main {
			child.Position[c.main] = size[c.main] - child.Position[c.main] - child.measured[c.main]
		}
		if c.Style.Wrap == WrapReverse {
			child.Position[c.cross] = size[c.cross] - child.Position[c.cross] - child.measured[c.cross]
		}
	}
}

// placeAbsolute sizes and places a child outside the flow, in a box of the given size.
func (c *container) placeAbsolute(child *Node, box [2]float32) {
	s := &child.Style
	q := question{parent: box}
	for axis, room := range box {
		size := s.size(axis, room) + s.Margin.Along(axis)
		if between := room - s.Inset[axis].of(room) - s.Inset[axis+2].of(room); !known(size) && known(between) {
			size = s.bound(axis, between, room)
		}
		if q.set(axis, size, exactly); !known(size) {
			q.mode[axis] = free
		}
	}
	for axis := range 2 {
		if other := 1 - axis; s.Aspect > 0 && q.mode[axis] == free && q.mode[other] == exactly {
			q.set(axis, s.Margin.Along(axis)+s.across(axis, q.room[other]-s.Margin.Along(other)), exactly)
		}
	}
	if q.mode[X] == free || q.mode[Y] == free {
		if c.main == Y && q.mode[X] == free && c.mode[X] != free && box[X] > 0 {
			q.set(X, box[X], atMost) // so that text wraps
		}
		child.visit(q, false)
		q.set(X, child.outer(X), exactly)
		q.set(Y, child.outer(Y), exactly)
	}
	child.visit(q, true)
	for axis, room := range box {
		start, end := s.Inset[axis].of(room), s.Inset[axis+2].of(room)
		switch {
		case known(start):
		case known(end):
			start = room - child.outer(axis) - end
		default:
			start = c.Style.Padding[axis] + c.restingShare(s, axis)*(room-c.Style.Padding.Along(axis)-child.outer(axis))
		}
		child.Position[axis] = start + s.Margin[axis]
	}
}

// restingShare returns how much of the spare room goes before an absolute child with no inset.
func (c *container) restingShare(s *Style, axis int) float32 {
	how, reversed := c.Style.Justify, c.first != c.main
	if axis == c.cross {
		how, reversed = c.Style.alignment(s), c.Style.Wrap == WrapReverse
	}
	switch {
	case how == Center || how == SpaceAround || how == SpaceEvenly:
		return 0.5
	case (how == End) != reversed:
		return 1
	}
	return 0
}
