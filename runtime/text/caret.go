package text

import "iter"

// A cluster is the glyphs that show the characters from start to end.
type cluster struct {
	start, end  int
	left, right float32
	rightToLeft bool
}

// clusters yields a line's clusters from left to right.
func (l *Line) clusters() iter.Seq[cluster] {
	return func(yield func(cluster) bool) {
		var pen float32
		for i := 0; i < len(l.Glyphs); {
			first := i
			c := cluster{start: l.Glyphs[i].Offset, end: l.End, left: pen, rightToLeft: l.Glyphs[i].RightToLeft}
			for ; i < len(l.Glyphs) && l.Glyphs[i].Offset == c.start; i++ {
				pen += l.Glyphs[i].Advance
			}
			c.right = pen
			// Inside a run the next characters are beside it. At a run's end they may be anywhere.
			next := i
			if c.rightToLeft {
				next = first - 1
			}
			candidates := l.Glyphs
			if next >= 0 && next < len(l.Glyphs) && l.Glyphs[next].RightToLeft == c.rightToLeft && l.Glyphs[next].Offset > c.start {
				candidates = l.Glyphs[next : next+1]
			}
			for _, g := range candidates {
				if g.Offset > c.start {
					c.end = min(c.end, g.Offset)
				}
			}
			if !yield(c) {
				return
			}
		}
	}
}

// at returns where in the cluster an offset lies. A ligature is shared out evenly.
func (c cluster) at(offset int) float32 {
	share := float32(min(max(offset, c.start), c.end)-c.start) / float32(max(c.end-c.start, 1))
	if c.rightToLeft {
		share = 1 - share
	}
	return c.left + share*(c.right-c.left)
}

// LineOf returns the index of the line that holds a byte offset.
func (l *Layout) LineOf(offset int) int {
	for i := range l.Lines {
		if i+1 == len(l.Lines) || offset < l.Lines[i+1].Start {
			return i
		}
	}
	return 0
}

// Caret returns the x of a caret before the character at a byte offset.
func (l *Line) Caret(offset int) (x float32) {
	for c := range l.clusters() {
		if offset >= c.start && offset < c.end {
			return c.at(offset)
		}
		if c.end == l.End {
			x = c.at(c.end)
		}
	}
	return x
}

// OffsetAt returns the byte offset of the cluster's edge that is nearest to x.
func (l *Line) OffsetAt(x float32) int {
	offset := l.Start
	for c := range l.clusters() {
		if offset = c.end; (x < (c.left+c.right)/2) != c.rightToLeft {
			offset = c.start
		}
		if x < c.right {
			break
		}
	}
	return offset
}

// Spans calls each with the stretches of the line that show the bytes from start
// to end. Text in two directions has several.
func (l *Line) Spans(start, end int, each func(left, right float32)) {
	var left, right float32
	for c := range l.clusters() {
		if c.end <= start || c.start >= end {
			continue
		}
		a, b := c.at(start), c.at(end)
		if min(a, b) > right+0.01 {
			if right > left {
				each(left, right)
			}
			left = min(a, b)
		}
		right = max(a, b)
	}
	if right > left {
		each(left, right)
	}
}
