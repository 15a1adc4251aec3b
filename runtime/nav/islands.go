package nav

// A branch is a triangle in a depth-first walk over its island.
type branch struct {
	// order numbers it in the walk. Where the edge that it was entered by is the only
	// way to it, size counts it and those after it that lie beyond that edge.
	order, size int32
}

func (b branch) holds(other branch) bool { return uint32(other.order-b.order) < uint32(b.size) }

// deadEnd reports whether a step to a neighbour is over the only way into a part that the goal is not in.
func deadEnd(from, to, goal branch) bool {
	if to.order > from.order {
		return to.size > 0 && !to.holds(goal)
	}
	return from.holds(goal)
}

// findIslands numbers them, finds their branches as Tarjan does bridges, and returns an edge of each.
func (m *Map) findIslands() (firsts []int32) {
	m.islands, m.branches = zeroed(m.islands, len(m.owners)), zeroed(m.branches, len(m.owners))
	// earliest is the least order that is next to the triangle or to one entered from it.
	type visit struct{ triangle, entry, side, earliest int32 }
	var stack []visit
	var order int32
	enter := func(t, entry int32) {
		m.islands[t], m.branches[t].order = int32(len(firsts)), order
		stack, order = append(stack, visit{t, entry, 0, order}), order+1
	}
	for start := range int32(len(m.islands)) {
		if m.islands[start] != 0 {
			continue
		}
		firsts = append(firsts, 3*start)
		for enter(start, none); len(stack) > 0; {
			v := &stack[len(stack)-1]
			if v.side == 3 {
				if stack = stack[:len(stack)-1]; v.earliest == m.branches[v.triangle].order {
					m.branches[v.triangle].size = order - v.earliest
				} else {
					stack[len(stack)-1].earliest = min(stack[len(stack)-1].earliest, v.earliest)
				}
				continue
			}
			e := 3*v.triangle + v.side
			switch v.side++; {
			case m.across[e] < 0 || e == v.entry:
			case m.islands[m.across[e]/3] == 0:
				enter(m.across[e]/3, m.across[e])
			default:
				v.earliest = min(v.earliest, m.branches[m.across[e]/3].order)
			}
		}
	}
	return firsts
}
