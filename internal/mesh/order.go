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
	drawn := make([]bool, len(triangles))
	out := make([]uint32, 0, len(indices))
	var pending []uint32 // Vertices that had triangles left, the latest last.
	now, unseen := uint32(cacheSize+1), 0
	for step, v := 0, uint32(none); len(out) < len(indices); step++ {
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
		from := len(out)
		for _, c := range around.at(v) {
			if t := c / 3; !drawn[t] {
				drawn[t] = true
				out = append(out, triangles[t][0], triangles[t][1], triangles[t][2])
			}
		}
		fan := out[from:]
		for _, w := range fan {
			s := &states[w]
			s.left--
			entered, next := s.entered, now
			if now-entered > cacheSize {
				entered, next = now, now+1
			}
			s.entered, now = entered, next
		}
		v = none
		var oldest uint32
		for _, w := range fan {
			s := states[w]
			if s.left == 0 {
				continue
			}
			pending = append(pending, w)
			age := now - s.entered + 1
			if age+2*s.left > cacheSize+1 {
				age = 1
			}
			if age > oldest {
				v, oldest = w, age
			}
		}
	}
	return out, nil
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
