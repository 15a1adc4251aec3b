package flex

// A container is one visit to a node with children.
//
// Until mirror has run, positions along a reversed main axis count from its far end.
type container struct {
	*Node
	question // without the margins
	place    bool

	main, cross int
	first       int        // the side at which the main axis starts
	content     [2]float32 // the room inside the padding, which children's percentages refer to
	space       float32    // the room along a line
	overflows   bool       // the bases do not fit on one line
}

// A line is a run of children.
type line struct {
	items           []*Node
	used, spare     float32
	grow, shrink    float32 // the sums of the factors; those for shrinking are weighted by basis
	autoMargins     int
	length, breadth float32
}

func (c *container) run() (size [2]float32) {
	s := &c.Style
	c.main = s.Direction.Axis()
	c.cross, c.first = 1-c.main, c.main+int(s.Direction&2)
	for axis := range 2 {
		c.content[axis] = c.contentRoom(axis)
	}
	c.space = c.content[c.main]
	c.findBases()
	mainMode := c.mode[c.main]
	if s.Wrap != NoWrap && c.overflows && mainMode == atMost {
		mainMode = exactly
	}

	var extent [2]float32
	lines := 0
	for rest := c.flow; len(rest) > 0 || lines == 0; lines++ {
		l := c.nextLine(rest, lines)
		rest = rest[len(l.items):]
		c.findSpare(&l, mainMode)
		if !c.skipsFlexing() {
			c.flex(&l)
		}
		c.justify(&l, mainMode)
		c.align(&l, extent[c.cross])
		if extent[c.cross] += l.breadth; lines > 0 {
			extent[c.cross] += s.Gap[c.cross]
		}
		extent[c.main] = max(extent[c.main], l.length)
	}
	if c.place && s.Wrap != NoWrap {
		c.alignLines(lines, extent[c.cross])
	}

	size = c.room
	if mainMode != exactly {
		size[c.main] = extent[c.main]
	}
	if c.mode[c.cross] != exactly {
		size[c.cross] = extent[c.cross] + s.Padding.Along(c.cross)
	}
	for axis := range 2 {
		size[axis] = s.bound(axis, size[axis], c.question.parent[axis])
	}
	if c.place {
		c.mirror(size)
		for _, child := range c.children {
			if child.Style.Absolute && !child.Style.Hidden {
				c.placeAbsolute(child, size)
			}
		}
	}
	return size
}

// skipsFlexing reports whether the size is known without the children's.
func (c *container) skipsFlexing() bool { return !c.place && c.mode[c.cross] == exactly }

// limits returns the least and the greatest size of the content, or NaN.
func (c *container) limits(axis int) (least, most float32) {
	s, parent := &c.Style, c.question.parent[axis]
	return s.Min[axis].of(parent) - s.Padding.Along(axis), s.Max[axis].of(parent) - s.Padding.Along(axis)
}

func (c *container) contentRoom(axis int) float32 {
	room := c.room[axis] - c.Style.Padding.Along(axis)
	least, most := c.limits(axis)
	if room > most {
		room = most
	}
	if !known(least) {
		least = 0
	}
	if room < least {
		room = least
	}
	return room
}

// findBases gives each child in the flow its size before flexing.
func (c *container) findBases() {
	c.flow = c.flow[:0]
	var flexible *Node
	count := 0
	for _, child := range c.children {
		if s := &child.Style; !s.Absolute {
			if s.Grow != 0 || s.Shrink != 0 {
				flexible, count = child, count+1
			}
			if !s.Hidden {
				c.flow = append(c.flow, child)
			}
		}
	}
	total := c.Style.Gap[c.main] * float32(len(c.children)-1)
	for _, child := range c.flow {
		// The only child that flexes, if it goes both ways, takes what is left whatever it holds.
		if count == 1 && child == flexible && c.mode[c.main] == exactly && child.Style.Grow != 0 && child.Style.Shrink != 0 {
			child.basis = 0
		} else {
			child.basis = max(c.basisOf(child), child.Style.Padding.Along(c.main))
		}
		total += child.basis + child.Style.Margin.Along(c.main)
	}
	c.overflows = c.mode[c.main] != free && total > c.space
}

func (c *container) basisOf(child *Node) float32 {
	s := &child.Style
	if basis := s.Basis.of(c.space); known(basis) && known(c.space) {
		return basis
	}
	if size := s.size(c.main, c.space); known(size) {
		return size
	}
	q := question{parent: c.content}
	for axis, room := range c.content {
		switch size := s.size(axis, room); {
		case known(size):
			q.set(axis, size+s.Margin.Along(axis), exactly)
		case known(room):
			q.set(axis, room, atMost)
		default:
			q.set(axis, room, free)
		}
	}
	var margin float32
	if q.mode[c.cross] == exactly {
		margin = s.Margin.Along(c.main)
	} else if c.mode[c.cross] == exactly && c.Style.alignment(s) == Stretch {
		q.mode[c.cross] = exactly
	}
	if s.Aspect > 0 && q.mode[c.cross] == exactly {
		q.set(c.main, margin+s.across(c.main, q.room[c.cross]-s.Margin.Along(c.cross)), exactly)
	}
	q.capAt(s, X, c.content[X])
	q.capAt(s, Y, c.content[Y])
	child.visit(q, false)
	return child.measured[c.main]
}

// limitedBasis returns a child's basis within its limits.
func (c *container) limitedBasis(child *Node) float32 {
	return child.Style.limit(c.main, child.basis, c.question.parent[c.main])
}

// nextLine takes as many children as fit.
func (c *container) nextLine(rest []*Node, number int) (l line) {
	for i, child := range rest {
		s := &child.Style
		for side := c.main; side < 4; side += 2 {
			if s.AutoMargin[side] {
				l.autoMargins++
			}
		}
		need := c.limitedBasis(child) + s.Margin.Along(c.main)
		if i > 0 {
			if need += c.Style.Gap[c.main]; c.Style.Wrap != NoWrap && l.used+need > c.space {
				break
			}
		}
		child.line, l.items = number, rest[:i+1]
		l.used, l.grow, l.shrink = l.used+need, l.grow+s.Grow, l.shrink+s.Shrink*child.basis
	}
	if l.grow > 0 {
		l.grow = max(l.grow, 1)
	}
	return l
}

// findSpare settles the room along a line, and how much of it is left over.
func (c *container) findSpare(l *line, mainMode mode) {
	fitted := false
	if mainMode != exactly {
		switch least, most := c.limits(c.main); {
		case l.used < least:
			c.space = least
		case l.used > most:
			c.space = most
		default:
			if fitted = true; l.grow == 0 || c.Style.Grow == 0 || c.Node.parent == nil {
				c.space = l.used
			}
		}
	}
	if !fitted && known(c.space) {
		l.spare = c.space - l.used
	} else {
		l.spare = max(-l.used, 0)
	}
}

// share returns a child's size with its part of the spare room, and whether it has one.
func (l *line) share(s *Style, axis int, basis float32) (float32, bool) {
	switch weight := s.Shrink * basis; {
	case l.spare < 0 && weight != 0 && l.shrink < 1e-3: // All have stopped, and the rest is rounding.
		return basis - weight, true
	case l.spare < 0 && weight != 0:
		return basis + l.spare/l.shrink*weight, true
	case l.spare > 0 && s.Grow != 0 && l.grow <= 0 && s.Max[axis].unit == automatic:
		return basis + l.spare, true
	case l.spare > 0 && s.Grow != 0:
		return basis + l.spare/l.grow*s.Grow, true
	}
	return basis, false
}

// flex sizes the children along the line: first it sets aside those that a limit stops.
func (c *container) flex(l *line) {
	spare, stopped := l.spare, float32(0)
	for _, child := range l.items {
		s, basis := &child.Style, c.limitedBasis(child)
		size, flexes := l.share(s, c.main, basis)
		if bound := s.bound(c.main, size, c.space); flexes && bound != size {
			if stopped += bound - basis; l.spare < 0 {
				l.shrink -= s.Shrink * child.basis
			} else {
				l.grow -= s.Grow
			}
		}
	}
	l.spare -= stopped
	for _, child := range l.items {
		basis := c.limitedBasis(child)
		size, flexes := l.share(&child.Style, c.main, basis)
		if flexes {
			size = child.Style.bound(c.main, size, c.space)
		}
		spare -= size - basis
		c.visitAt(child, size)
	}
	l.spare = spare
}

// visitAt visits a child whose size along the line is settled.
func (c *container) visitAt(child *Node, size float32) {
	s, room := &child.Style, c.content[c.cross]
	q := question{parent: c.content}
	q.set(c.main, size+s.Margin.Along(c.main), exactly)
	fixed := s.size(c.cross, room)
	stretches := !known(fixed) && c.Style.stretches(s, c.cross)
	switch {
	case s.Aspect > 0:
		q.set(c.cross, s.across(c.cross, size)+s.Margin.Along(c.cross), exactly)
	case stretches && c.mode[c.cross] == exactly && (c.Style.Wrap == NoWrap || !c.overflows):
		q.set(c.cross, room, exactly)
	case !known(fixed) && known(room):
		q.set(c.cross, room, atMost)
	case !known(fixed) || s.length(c.cross).unit == percent && c.mode[c.cross] != exactly:
		q.set(c.cross, fixed+s.Margin.Along(c.cross), free)
	default:
		q.set(c.cross, fixed+s.Margin.Along(c.cross), exactly)
	}
	q.capAt(s, c.main, c.space)
	q.capAt(s, c.cross, room)
	child.visit(q, c.place && !stretches)
}
