package mesh

import "context"

// cacheSize is the number of vertices that the order expects a GPU to remember.
const cacheSize = 16

// OrderTriangles returns the triangles in an order that lets a GPU reuse the
// vertices that it has shaded. Each keeps its corners' order.
//
// It draws all the triangles around one vertex, then moves to the oldest vertex
// of those that will stay in the cache while its own are drawn: Sander, Nehab and
// Barczak, "Fast Triangle Reordering for Vertex Locality and Reduced Overdraw", 2007.
func OrderTriangles(ctx context.Context, indices []uint32, vertices int) ([]uint32, error) {
	around, err := newIncidence(ctx, indices, vertices)
	if err != nil {
		return nil, err
	}
	type state struct{ left, entered uint32 } // Triangles to draw, and when it entered the cache.
	states := make([]state, vertices)
	for v := range states {
		states[v].left = around.start[v+1] - around.start[v]
	}
	triangles := triples(indices)
	drawn := make([]uint8, len(triangles)) // Corners of each: none or three.
	out, size := make([]uint32, len(indices)+3), 0
	pending := make([]uint32, 0, len(indices)/2) // Vertices that had triangles left, the latest last.
	now, unseen := uint32(cacheSize+1), 0
	for step, v := 0, uint32(none); size < len(indices); step++ {
		if cancelled(ctx, step) {
			return nil, ctx.Err()
		}
		for v == none || states[v].left == 0 {
			if n := len(pending) - 1; n >= 0 {
				v, pending = pending[n], pending[:n]
			} else {
				v = indices[unseen]
				unseen++
			}
		}
		from := size
		for _, c := range around.at(v) { // Without a branch: a drawn triangle is overwritten.
			t := c / 3
			*(*[3]uint32)(out[size:]) = triangles[t]
			size += 3 - int(drawn[t])
			drawn[t] = 3
		}
		fan := out[from:size]
		for _, w := range fan {
			s := &states[w]
			s.left--
			entered, next := s.entered, now
			if now-entered > cacheSize {
				entered, next = now, now+1
			}
			s.entered, now = entered, next
		}
		n := len(pending)
		pending = append(pending, fan...)
		for _, w := range fan {
			pending[n] = w
			n += int(min(states[w].left, 1))
		}
		fan, pending = pending[len(pending)-len(fan):n], pending[:n]
		v = none
		var oldest uint32
		for _, w := range fan {
			s := states[w]
			age := now - s.entered + 1
			if age+2*s.left > cacheSize+1 {
				age = 1
			}
			if age > oldest {
				v = w
			}
			oldest = max(oldest, age)
		}
	}
	return out[:size], nil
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
