package mesh

import (
	"context"
	"math/bits"
)

// cacheSize is the number of vertices that the order expects a GPU to remember.
const cacheSize = 16

// OrderTriangles returns the triangles in an order that lets a GPU reuse the
// vertices that it has shaded. Each keeps its corners' order.
//
// It draws all the triangles around one vertex, then moves to another in the cache:
// Sander, Nehab and Barczak, "Fast Triangle Reordering for Vertex Locality and
// Reduced Overdraw", 2007. It chooses by a score, as in Forsyth, "Linear-Speed Vertex
// Cache Optimisation", 2006. The score keeps runs of triangles compact, because many
// GPUs reuse vertices only within a batch: Kerbl and others, "Revisiting the Vertex
// Cache", 2018.
func OrderTriangles(ctx context.Context, indices []uint32, vertices int) ([]uint32, error) {
	around, err := newIncidence(ctx, indices, vertices)
	if err != nil {
		return nil, err
	}
	cache := vertexCache{uses: make([]vertexUse, vertices), now: cacheSize}
	cache.pending = make([]uint32, 0, min(vertices+vertices/2, len(indices)))
	for v := range cache.uses {
		cache.uses[v].left = around.start[v+1] - around.start[v]
	}
	triangles := triples(indices)
	drawn := make([]uint8, len(triangles))
	result := make([]uint32, len(indices)+3)
	out, size, unseen := triples(result), 0, 0
	for size < len(triangles) {
		v := cache.next()
		for v == none || cache.uses[v].left == 0 {
			v = indices[unseen]
			unseen++
		}
		from := size
		for _, c := range around.at(v) { // Without a branch: a drawn triangle is overwritten.
			t := c / 3
			out[size] = triangles[t]
			size += 1 - int(drawn[t])
			drawn[t] = 1
		}
		for i := from; i < size; i++ {
			if cancelled(ctx, i) {
				return nil, ctx.Err()
			}
			if size-i > 1 {
				cache.lead(out[i:min(size, i+fanWindow)])
			}
			cache.draw(&out[i])
		}
	}
	return result[:3*size], nil
}

// fanWindow is how many of a fan's triangles compete to be drawn next. It keeps
// the time linear at any valence.
const fanWindow = 8

// vertexCache follows a first-in, first-out cache as triangles are drawn.
// The age of a vertex is the number that have entered after it.
type vertexCache struct {
	uses    []vertexUse
	slots   [cacheSize]uint32 // Vertices, by when they entered.
	open    uint32            // A bit for each age whose vertex has triangles left.
	now     uint32            // When the latest vertex entered.
	drawn   uint32            // Triangles so far.
	pending []uint32          // Vertices to go back to at a dead end, the latest to enter last.
}

type vertexUse struct {
	left    uint32 // Triangles to draw.
	entered uint32 // When it last entered the cache.
	drawn   uint32 // Triangles drawn at its last use.
}

// lead moves to the front the triangle with the most vertices in the cache, and
// of those the one with the oldest.
func (c *vertexCache) lead(fan [][3]uint32) {
	worth := func(v uint32) uint32 {
		age := c.now - c.uses[v].entered
		worth := 4*cacheSize + age
		if age >= cacheSize {
			worth = 0
		}
		return worth
	}
	var best uint32
	for i := range fan {
		t := &fan[i]
		best = max(best, (worth(t[0])+worth(t[1])+worth(t[2]))*fanWindow+uint32(fanWindow-1-i))
	}
	i := fanWindow - 1 - best%fanWindow
	fan[0], fan[i] = fan[i], fan[0]
}

func (c *vertexCache) draw(t *[3]uint32) {
	c.drawn++
	now, open := c.now, c.open
	for _, v := range t {
		u := &c.uses[v]
		u.left--
		u.drawn = c.drawn
		if now-u.entered >= cacheSize {
			now++
			u.entered, c.slots[now%cacheSize], open = now, v, open<<1|1
			c.pending = append(c.pending, v)
		}
		open &^= (1 - min(u.left, 1)) << ((now - u.entered) % cacheSize)
	}
	c.now, c.open = now, open%(1<<cacheSize)
}

// next returns the vertex to draw around: the cheapest in the cache, or else the
// latest that has triangles left, or else none.
func (c *vertexCache) next() uint32 {
	if c.open == 0 {
		for n := len(c.pending) - 1; n >= 0; n-- {
			v := c.pending[n]
			if c.pending = c.pending[:n]; c.uses[v].left > 0 {
				return v
			}
		}
		return none
	}
	best := uint32(none)
	for open := c.open; open != 0; open &= open - 1 {
		age := uint32(bits.TrailingZeros32(open))
		u := &c.uses[c.slots[(c.now-age)%cacheSize]]
		best = min(best, fanCost(age, u.left, c.drawn-u.drawn)*cacheSize+cacheSize-1-age)
	}
	return c.slots[(c.now-(cacheSize-1-best%cacheSize))%cacheSize]
}

// fanCost rates a cached vertex that has left triangles to draw and that the last
// idle triangles did not use. The weights come from a search for the fewest vertices
// shaded in both of bench/mesh's models of a GPU, on its meshes and their
// simplified forms.
func fanCost(age, left, idle uint32) uint32 {
	const ripe = 7 // The best age: a younger vertex narrows the band being drawn, an older one widens it.
	left = min(left, cacheSize)
	cost := 60*left + 7*min(idle, 19) + uint32(max(8*(ripe-int32(age)), 2*(int32(age)-ripe)))
	if age+2*left >= cacheSize { // It may leave the cache before its triangles are drawn.
		cost += 88
	}
	return cost
}

// OrderVertices renumbers the vertices in order of first use, changing indices.
// It returns the old number of each; those that are not used are left out.
func OrderVertices(ctx context.Context, indices []uint32, vertices int) ([]uint32, error) {
	numbers := make([]uint32, vertices) // Plus one.
	order := make([]uint32, 0, min(vertices, len(indices)))
	for c, v := range indices {
		if cancelled(ctx, c) {
			return nil, ctx.Err()
		}
		if numbers[v] == 0 {
			order = append(order, v)
			numbers[v] = uint32(len(order))
		}
		indices[c] = numbers[v] - 1
	}
	return order, nil
}

// Gather appends the values of the listed vertices to dst.
func (a Attribute) Gather(ctx context.Context, dst []float32, vertices []uint32) ([]float32, error) {
	width, at := a.Width, len(dst)
	dst = append(dst, make([]float32, len(vertices)*width)...)
	for i, v := range vertices {
		if cancelled(ctx, i) {
			return nil, ctx.Err()
		}
		to, from := dst[at+i*width:], a.Values[int(v)*width:]
		switch width {
		case 2:
			to[1], to[0] = from[1], from[0]
		case 3:
			to[2], to[1], to[0] = from[2], from[1], from[0]
		default:
			copy(to[:width], from)
		}
	}
	return dst, nil
}
