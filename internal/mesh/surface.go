package mesh

import (
	"context"
	"slices"
)

// Surface is a welded triangle mesh to simplify. All but Indices and Positions
// is optional, and all but Others must be finite. Two vertices at one position
// mark a seam, which keeps its place and never opens.
type Surface struct {
	Indices   []uint32
	Positions []float32
	Normals   []float32 // Of length one.
	UVs       []Attribute
	Colors    []Attribute
	// Morphs holds each morph target's displacements of the positions.
	Morphs []Attribute
	// Joints and Weights hold sets of four. Joints are whole numbers below 65536.
	Joints, Weights []Attribute
	// Others are attributes that make seams and count for nothing else.
	Others []Attribute
	// Locked marks the vertices that every level must keep.
	Locked []bool
}

// Vertices that differ only in their normals count as one, to the simplifier, if
// the cosine between those is above one of these. Without that a flat-shaded mesh
// is all seams.
const (
	flatCrease   = 0.766  // 40°, between flat faces.
	smoothCrease = 0.9999 // 0.8°, an exporter's rounding.
)

// maxTwins bounds the searches among the vertices at one position.
const maxTwins = 16

// twins groups the vertices that count as one.
type twins struct {
	leader []uint32 // For each vertex.
	next   []uint32 // For each vertex, another of its group; a leader starts the list.
	flat   []bool   // For each vertex: each of its triangles has one normal.
}

// findTwins takes the first vertex at each vertex's position. Its result is
// empty where no two vertices are twins.
func findTwins(ctx context.Context, s *Surface, first []uint32) (twins, error) {
	normals := vecs(s.Normals)
	rest := slices.Concat(s.UVs, s.Colors, s.Morphs, s.Joints, s.Weights, s.Others)
	// near reports whether the two may be twins, and whether they surely are.
	near := func(v, w uint32) (may, sure bool) {
		cosine := normals[v].dot(normals[w])
		may = cosine > flatCrease && equal(rest, int(v), int(w))
		return may, may && cosine > smoothCrease
	}
	var t twins
	var rival []uint32 // For a leader, the next leader at its position.
	for i := range normals {
		if cancelled(ctx, i) {
			return twins{}, ctx.Err()
		}
		v, w := uint32(i), first[i]
		if w == v {
			continue
		}
		if rival == nil {
			rival = slices.Repeat([]uint32{none}, len(first))
		}
		for range maxTwins {
			may, sure := near(v, w)
			if may && t.leader == nil {
				var err error
				if t, err = newTwins(ctx, s.Indices, normals); err != nil {
					return twins{}, err
				}
			}
			if sure || may && t.flat[v] && t.flat[w] {
				t.leader[v], t.next[v], t.next[w] = w, t.next[w], v
				break
			}
			if rival[w] == none {
				rival[w] = v
				break
			}
			w = rival[w]
		}
	}
	return t, nil
}

func newTwins(ctx context.Context, indices []uint32, normals []vec) (twins, error) {
	t := twins{make([]uint32, len(normals)), make([]uint32, len(normals)), make([]bool, len(normals))}
	for v := range normals {
		t.leader[v], t.next[v], t.flat[v] = uint32(v), none, true
	}
	for i, v := range triples(indices) {
		if cancelled(ctx, i) {
			return twins{}, ctx.Err()
		}
		b, c := normals[v[1]].sub(normals[v[0]]), normals[v[2]].sub(normals[v[0]])
		if b.dot(b)+c.dot(c) > 1e-7 {
			t.flat[v[0]], t.flat[v[1]], t.flat[v[2]] = false, false, false
		}
	}
	return t, nil
}

// facing returns the twin of a leader whose normal is nearest to a direction.
func (t twins) facing(leader uint32, normals []vec, direction vec) uint32 {
	best, most := leader, normals[leader].dot(direction)
	for i, v := 0, t.next[leader]; i < maxTwins && v != none; i, v = i+1, t.next[v] {
		if along := normals[v].dot(direction); along > most {
			best, most = v, along
		}
	}
	return best
}
