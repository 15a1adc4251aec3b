package navmesh

// The directions, each a left turn from the one before: +X, +Z, -X, -Z.
const (
	east = iota
	north
	west
	south
)

// What a floor's link holds where there is no floor to step to.
const (
	dropLink = -1 - iota
	wallLink
)

// A floor is a place in a column with room for the agent's height.
type floor struct {
	y, ceiling int32
	// links holds the floor that a step in each direction leads to. Since a step is
	// lower than the agent, there is at most one, and it links back.
	links [4]int32
	// region numbers its region from 1, and tried the last region that it would not fit.
	region, tried int32
	// toEnd and toWall are the cells that one can go, along each axis, before
	// the floor ends, and before it ends at a wall, up to the level's reach.
	toEnd, toWall [2]uint8
	// tight is set where the agent's radius does not fit, and walled where that is for a wall.
	tight, walled bool
}

// ground is the floors of a field.
type ground struct {
	field
	floors []floor
	// first holds where each column's floors begin.
	first []int32
}

func (g *ground) findFloors() {
	g.floors, g.first = g.floors[:0], g.first[:0]
	for _, at := range g.columns {
		g.first = append(g.first, int32(len(g.floors)))
		for ; at != 0; at = g.spans[at].next {
			if s := &g.spans[at]; s.top-g.climb <= s.tread {
				g.floors = append(g.floors, floor{y: s.top, ceiling: highest, links: [4]int32{dropLink, dropLink, dropLink, dropLink}})
				if s.next != 0 {
					g.floors[len(g.floors)-1].ceiling = g.spans[s.next].bottom
				}
			}
		}
	}
	g.first = append(g.first, int32(len(g.floors)))
	for z := range g.side {
		for x := range g.side {
			column := z*g.side + x
			if x > 0 {
				g.join(column, column-1, west)
			}
			if z > 0 {
				g.join(column, column-g.side, south)
			}
		}
	}
}

// join links the floors of two columns, of which the second lies in a direction.
func (g *ground) join(column, other int32, way int) {
	linked := int32(0)
	for i := g.first[column]; i < g.first[column+1]; i++ {
		for j := g.first[other]; j < g.first[other+1]; j++ {
			a, b := &g.floors[i], &g.floors[j]
			if top := max(a.y, b.y); top-min(a.y, b.y) <= g.climb && min(a.ceiling, b.ceiling)-top >= g.height {
				a.links[way], b.links[way^2] = j, i
				linked += 2
			}
		}
	}
	if linked != g.first[column+1]-g.first[column]+g.first[other+1]-g.first[other] {
		g.findWalls(column, other, way)
		g.findWalls(other, column, way^2)
	}
}

func (g *ground) findWalls(column, other int32, way int) {
	for i := g.first[column]; i < g.first[column+1]; i++ {
		f := &g.floors[i]
		for at := g.columns[other]; at != 0 && f.links[way] == dropLink; at = g.spans[at].next {
			if s := &g.spans[at]; s.top > f.y+sub/8 && s.bottom < f.y+g.height {
				f.links[way] = wallLink
			}
		}
	}
}

// erode marks the floors of which any part is nearer than the radius to where the
// ground ends. The distance is Euclidean, and is found an axis at a time along links.
func (g *ground) erode() {
	reach := uint8(g.reach)
	for i := range g.floors {
		g.floors[i].toEnd, g.floors[i].toWall = [2]uint8{reach, reach}, [2]uint8{reach, reach}
	}
	g.eachEnd(func(f *floor, axis int, cells uint8, wall bool) {
		if f.toEnd[axis] = min(f.toEnd[axis], cells); wall {
			f.toWall[axis] = min(f.toWall[axis], cells)
		}
		if g.within(cells, 0) {
			f.tight, f.walled = true, f.walled || wall
		}
	})
	for i := range g.floors {
		for way := range 4 {
			// It spreads across the axis on which it is near an end.
			end, wall := g.floors[i].toEnd[way&1^1], g.floors[i].toWall[way&1^1]
			for at, cells := g.floors[i].links[way], uint8(0); end < reach && at >= 0 && g.within(end, cells); cells++ {
				f := &g.floors[at]
				f.tight, f.walled, at = true, f.walled || g.within(wall, cells), f.links[way]
			}
		}
	}
}

func (g *ground) within(a, b uint8) bool { return float64(int(a)*int(a)+int(b)*int(b)) < g.radius2 }

// eachEnd visits the floors that lie within reach of each end of the ground, straight in from it.
func (g *ground) eachEnd(visit func(f *floor, axis int, cells uint8, wall bool)) {
	for i := range g.floors {
		for way, link := range &g.floors[i].links {
			for at, cells := int32(i), uint8(0); link < 0 && at >= 0 && int32(cells) < g.reach; cells++ {
				visit(&g.floors[at], way&1, cells, link == wallLink)
				at = g.floors[at].links[way^2]
			}
		}
	}
}
