package msdf

// A colour is the one channel that an edge does not write, so any two share one.
type colour uint8

const colours = 3

// kinkCos is the cosine of the turn, 60°, past which even a curve has a corner.
const kinkCos = 0.5

// colourContour finds the corners of a contour whose first edge has the index
// base, and changes colour at each. It starts with the colour c, and returns the
// one for the next contour to start with.
func colourContour(edges []edge, base int, c colour) colour {
	n := len(edges)
	corners, start := 0, 0
	for i := range edges {
		before := (i + n - 1) % n
		p, q := &edges[before], &edges[i]
		p.next, q.previous = int32(base+i), int32(base+before)
		least := cornerCos
		if p.smoothB && q.smoothA {
			least = kinkCos
		}
		if p.direction.Dot(q.direction) < least || !near(p.b, q.a, linking) {
			p.cornerB, q.cornerA = true, true
			corners, start = corners+1, i
		}
	}
	if corners == 1 && n > 1 {
		// A teardrop needs two colours at its one corner, so it gets a second, straight one.
		edges[(start+n/2-1)%n].cornerB, edges[(start+n/2)%n].cornerA = true, true
		corners++
	}
	first, seen := c, 0
	for _, part := range [2][]edge{edges[start:], edges[:start]} {
		for i := range part {
			if part[i].cornerA {
				if seen++; seen > 1 {
					c = (c + 1) % colours
				}
				if seen == corners && c == first {
					c = (c + 1) % colours
				}
			}
			part[i].colour = c
		}
	}
	return (c + 1) % colours
}

// findClash takes the edges nearest to the centres of two neighbouring texels.
// They clash if they are the two sides of a stroke or a gap that reaches between
// the centres, and have one colour: with two, filtering finds both sides.
func (g *Generator) findClash(i, j int32, p, q point) {
	e, f := &g.edges[i], &g.edges[j]
	between := func(e *edge) bool { return e.direction.Cross(p.Sub(e.a))*e.direction.Cross(q.Sub(e.a)) < 0 }
	if e.colour == f.colour && e.direction.Dot(f.direction) < -kinkCos && (between(e) || between(f)) {
		g.clashes = append(g.clashes, [2]int32{min(i, j), max(i, j)})
	}
}

// separate recolours one side of each clash, and reports whether any changed.
func (g *Generator) separate() (changed bool) {
	for _, clash := range g.clashes {
		i, j := clash[0], clash[1]
		switch e := &g.edges[j]; {
		case g.edges[i].colour != e.colour:
		case g.recolour(j, i) || g.recolour(i, j):
			changed = true
		case e.cornerA && e.cornerB && !e.settled && e.length > 2 && len(g.edges) < indexMask:
			// Its two corners rule out both other colours, but each half has only one corner.
			g.recolour(g.halve(j), i)
			g.recolour(j, i)
			g.edges[j].settled, changed = true, true
		}
	}
	for i := 0; changed && i < len(g.edges); i++ {
		if e, next := &g.edges[i], &g.edges[g.edges[i].next]; e.colour != next.colour {
			e.cornerB, next.cornerA = true, true
		}
	}
	return changed
}

// halve cuts an edge in two at a straight corner, and returns the second half.
func (g *Generator) halve(i int32) int32 {
	second := int32(len(g.edges))
	g.edges = append(g.edges, g.edges[i])
	e, f := &g.edges[i], &g.edges[second]
	middle, length := e.a.Lerp(e.b, 0.5), e.length/2
	g.edges[e.next].previous = second
	e.b, e.length, e.next = middle, length, second
	f.a, f.length, f.previous = middle, length, i
	return second
}

// recolour gives edge i, with what runs on smoothly from it for a few texels, a
// colour that neither the facing edge nor one around a corner has.
func (g *Generator) recolour(i, facing int32) bool {
	const extent = 2
	if g.edges[i].settled {
		return false
	}
	free := func(j int32) bool {
		return !g.edges[j].settled && g.edges[j].direction.Dot(g.edges[facing].direction) < 0
	}
	first, last := i, i
	for length := 0.0; length < extent && !g.edges[first].cornerA && g.edges[first].previous != last && free(g.edges[first].previous); {
		first = g.edges[first].previous
		length += g.edges[first].length
	}
	for length := 0.0; length < extent && !g.edges[last].cornerB && g.edges[last].next != first && free(g.edges[last].next); {
		last = g.edges[last].next
		length += g.edges[last].length
	}
	a, b := &g.edges[first], &g.edges[last]
	for step := colour(1); step < colours; step++ {
		c := (g.edges[facing].colour + step) % colours
		if a.cornerA && g.edges[a.previous].colour == c || b.cornerB && g.edges[b.next].colour == c {
			continue
		}
		for j := first; ; j = g.edges[j].next {
			if g.edges[j].colour, g.edges[j].settled = c, true; j == last {
				break
			}
		}
		g.edges[facing].settled = true
		return true
	}
	return false
}
