package mesh

import (
	"context"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

//go:generate go run ./gen

// Tangents are those of MikkTSpace, the space in which normal maps are baked:
// Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008.
//
// Vertices that agree in position, normal and texture coordinates are one. The
// corners at a vertex form a group where their triangles share edges and are
// mirrored alike in the texture. A group's tangent is the mean of its triangles'
// directions of rising u, weighted by the corners' angles, with directions and
// angles both taken in the plane of the vertex's normal. So the result depends
// neither on the order of the triangles nor on how they were indexed.

// A triangle's handedness in the texture.
const (
	rightHanded = iota
	leftHanded
	unmapped // It has no area in the texture, and joins the first group to reach it.
	pinched  // Two corners coincide. It joins no group, and borrows tangents afterwards.
)

// smallest is the least normal float32. Areas and lengths up to it count as zero.
const smallest = 0x1p-126

// Tangents returns each corner's group, and four numbers for each group: a unit
// tangent and the handedness, as glTF defines them. Normals must have length one.
func Tangents(ctx context.Context, indices []uint32, positions, normals, uvs []float32) (groups []uint32, tangents []float32, err error) {
	vertices := len(positions) / 3
	first, err := Weld(ctx, vertices, Attribute{positions, 3}, Attribute{normals, 3}, Attribute{uvs, 2})
	if err != nil {
		return nil, nil, err
	}
	s := tangentSpace{points: vecs(positions), normals: vecs(normals), uvs: uvs}
	if s.indices, err = Remap(ctx, indices, first); err != nil {
		return nil, nil, err
	}
	for _, step := range []func(context.Context) error{s.orient, s.link, s.group, s.sum, s.borrow, s.finish} {
		if err := step(ctx); err != nil {
			return nil, nil, err
		}
	}
	return s.groups, s.tangents, nil
}

type tangentSpace struct {
	indices         []uint32
	points, normals []vec
	uvs             []float32

	hands      []uint8 // For each triangle.
	directions []vec   // For each triangle: that of rising u, or zero.
	// The next corner around the same vertex each way, plus one, or zero.
	forward, backward []uint32

	groups   []uint32  // For each corner.
	vertices []uint32  // For each group.
	tangents []float32 // For each group.
	complete bool      // Every triangle has a direction, so every corner has a group.
}

// orient finds each triangle's handedness and direction.
func (s *tangentSpace) orient(ctx context.Context) error {
	triangles, points := triples(s.indices), s.points
	s.hands, s.directions, s.complete = make([]uint8, len(triangles)), make([]vec, len(triangles)), true
	for t := range triangles {
		if cancelled(ctx, t) {
			return ctx.Err()
		}
		v := &triangles[t]
		a, b, c := points[v[0]], points[v[1]], points[v[2]]
		if a == b || b == c || c == a {
			s.hands[t], s.complete = pinched, false
			continue
		}
		ab, ac := b.sub(a), c.sub(a)
		ta, tb, tc := (*[2]float32)(s.uvs[2*v[0]:]), (*[2]float32)(s.uvs[2*v[1]:]), (*[2]float32)(s.uvs[2*v[2]:])
		// glTF's v runs down the image, and the tangent space's runs up.
		ub, vb, uc, vc := tb[0]-ta[0], ta[1]-tb[1], tc[0]-ta[0], ta[1]-tc[1]
		area := float32(ub*vc) - float32(vb*uc)
		alongU, alongV := ab.scale(vc).sub(ac.scale(vb)), ac.scale(ub).sub(ab.scale(uc))
		switch {
		case !(abs(area) > smallest && alongU.dot(alongU) > 0 && alongV.dot(alongV) > 0):
			s.hands[t], s.complete = unmapped, false
		case area < 0:
			s.hands[t], s.directions[t] = leftHanded, alongU.scale(-1)
		default:
			s.directions[t] = alongU
		}
	}
	return nil
}

// link joins the corners at each vertex whose triangles share an edge. Where
// more than two triangles do, they pair off in order.
func (s *tangentSpace) link(ctx context.Context) error {
	around, err := newIncidence(ctx, s.indices, len(s.points))
	if err != nil {
		return err
	}
	forward, backward := make([]uint32, len(s.indices)), make([]uint32, len(s.indices))
	// leaving holds, for a neighbour, the first free corner with an edge to it, as a
	// place in around.corners plus one. What earlier vertices left there is too low.
	leaving := make([]uint32, len(s.points))
	type spoke struct{ from, later uint32 }
	var spokes []spoke
	triangles := triples(s.indices)
	for v := range s.points {
		if cancelled(ctx, v) {
			return ctx.Err()
		}
		base, corners := around.start[v], around.at(uint32(v))
		if len(corners) > len(spokes) {
			spokes = make([]spoke, 2*len(corners))
		}
		for i := len(corners) - 1; i >= 0; i-- {
			t := corners[i] / 3
			if s.hands[t] == pinched {
				spokes[i].from = uint32(v) // No edge leads there.
				continue
			}
			k := corners[i] - 3*t
			to, from := triangles[t][following(k)], triangles[t][preceding(k)]
			spokes[i], leaving[to] = spoke{from, leaving[to]}, base+uint32(i)+1
		}
		for i, c := range corners {
			from := spokes[i].from
			if place := leaving[from]; place > base {
				j := place - base - 1
				leaving[from] = spokes[j].later
				forward[c], backward[corners[j]] = corners[j]+1, c+1
			}
		}
	}
	s.forward, s.backward = forward, backward
	return nil
}

// following and preceding step around the corners 0, 1 and 2 of a triangle.
func following(k uint32) uint32 { return 0b00_10_01 >> (2 * k & 7) & 3 }
func preceding(k uint32) uint32 { return 0b01_00_10 >> (2 * k & 7) & 3 }

// group walks both ways around the vertex of each corner that has no group yet.
func (s *tangentSpace) group(ctx context.Context) error {
	groups, hands := make([]uint32, len(s.indices)), s.hands
	for c := range groups {
		groups[c] = none
	}
	s.vertices, s.tangents = make([]uint32, 0, len(s.points)), make([]float32, 0, 4*len(s.points))
	for c := range groups {
		if cancelled(ctx, c) {
			return ctx.Err()
		}
		if groups[c] != none || s.directions[c/3] == (vec{}) {
			continue
		}
		hand := hands[c/3]
		group := s.addGroup(s.indices[c], hand)
		groups[c] = group
		for _, links := range [2][]uint32{s.forward, s.backward} {
			for next := links[c]; next != 0 && groups[next-1] == none; next = links[next-1] {
				if t := (next - 1) / 3; hands[t] == unmapped {
					hands[t] = hand
				} else if hands[t] != hand {
					break
				}
				groups[next-1] = group
			}
		}
	}
	s.groups, s.forward, s.backward = groups, nil, nil
	return nil
}

func (s *tangentSpace) addGroup(vertex uint32, hand uint8) uint32 {
	s.vertices = append(s.vertices, vertex)
	s.tangents = append(s.tangents, 0, 0, 0, float32(1-2*int(hand)))
	return uint32(len(s.vertices) - 1)
}

// sum adds each corner's share to its group's tangent.
func (s *tangentSpace) sum(ctx context.Context) error {
	const block = 128
	faceValues, shareValues := make([]float32, 21*block), make([]float32, 9*block)
	faces, shares := vecs(faceValues), vecs(shareValues)
	triangles, points, normals, tangents := triples(s.indices), s.points, s.normals, s.tangents
	for base := 0; base < len(triangles); base += block {
		if cancelled(ctx, base) {
			return ctx.Err()
		}
		directions := s.directions[base:min(base+block, len(triangles))]
		for i, direction := range directions {
			v, face := &triangles[base+i], (*[7]vec)(faces[7*i:])
			face[0], face[1], face[2] = points[v[0]], points[v[1]], points[v[2]]
			face[3], face[4], face[5], face[6] = normals[v[0]], normals[v[1]], normals[v[2]], direction
		}
		cornerShares(simd.Best(), len(directions), shareValues, faceValues)
		for c, group := range s.groups[3*base:][:3*len(directions)] {
			if group != none {
				total, share := tangents[4*int(group):4*int(group)+3], &shares[c]
				total[0], total[1], total[2] = total[0]+share.x, total[1]+share.y, total[2]+share.z
			}
		}
	}
	return nil
}

// borrow gives groups to the corners that have none. Those of pinched triangles
// take the first at their vertex, and the rest get one without a direction.
func (s *tangentSpace) borrow(ctx context.Context) error {
	if s.complete {
		return nil
	}
	first, blank := make([]uint32, len(s.points)), make([]uint32, len(s.points)) // Groups plus one.
	for _, borrowing := range []bool{false, true} {
		for c, v := range s.indices {
			if cancelled(ctx, c) {
				return ctx.Err()
			}
			switch {
			case (s.hands[c/3] == pinched) != borrowing:
				continue
			case borrowing && first[v] != 0:
				s.groups[c] = first[v] - 1
			case s.groups[c] == none:
				if blank[v] == 0 {
					blank[v] = s.addGroup(v, leftHanded) + 1
				}
				s.groups[c] = blank[v] - 1
			}
			if first[v] == 0 {
				first[v] = s.groups[c] + 1
			}
		}
	}
	return nil
}

// finish scales the tangents to length one. Where the texture gives no direction
// it picks one across the normal, so that a shader's basis is never singular.
func (s *tangentSpace) finish(ctx context.Context) error {
	for g, v := range s.vertices {
		if cancelled(ctx, g) {
			return ctx.Err()
		}
		t := (*[3]float32)(s.tangents[4*g:])
		unit, ok := vec{t[0], t[1], t[2]}.unit()
		if !ok {
			unit = across(s.normals[v])
		}
		*t = [3]float32{unit.x, unit.y, unit.z}
	}
	return nil
}

// across returns a unit vector at right angles to the unit vector n.
func across(n vec) vec {
	axis := vec{1, 0, 0}
	if abs(n.x) > 0.9 {
		axis = vec{0, 1, 0}
	}
	unit, _ := axis.sub(n.scale(n.dot(axis))).unit()
	return unit
}

// UnitTangents returns given tangents at length one, with a handedness of 1 or -1.
// One that has no direction gets one across its normal, which must have length one.
func UnitTangents(ctx context.Context, tangents, normals []float32) ([]float32, error) {
	units := make([]float32, len(tangents))
	for v, normal := range vecs(normals) {
		if cancelled(ctx, v) {
			return nil, ctx.Err()
		}
		t := (*[4]float32)(tangents[4*v:])
		unit, ok := vec{t[0], t[1], t[2]}.unit()
		if !ok {
			unit = across(normal)
		}
		hand := float32(1)
		if t[3] < 0 {
			hand = -1
		}
		*(*[4]float32)(units[4*v:]) = [4]float32{unit.x, unit.y, unit.z, hand}
	}
	return units, nil
}
