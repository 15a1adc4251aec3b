package mesh

// How a change of an attribute counts as a distance.
const (
	// A colour or a normal that changes by one counts as this share of the width
	// of the triangle that shows it.
	colorReach  = 1
	normalReach = 0.1
	// jointReach is the share of the surface's size that a pose is taken to move
	// a vertex by, for each joint that it gains or loses.
	jointReach = 0.05
	// maxUVSpan is the most that one unit of texture coordinates counts for, in
	// sizes of the surface. A model coloured from a palette has no true figure.
	maxUVSpan = 16
	// uvSamples is about how many triangles the scale of a texture is judged from.
	uvSamples = 1024
)

// gauge measures what removing a vertex changes, in the simplifier's units.
type gauge struct {
	sites    []site
	normals  []vec
	flat     []bool // Vertices that take their normals from their triangles, or nil.
	channels []channel

	joints, weights []Attribute
	jointReach      float32
	pulls           []pull // Scratch, for each joint. Zero between calls.
}

// channel is an attribute whose squared change is multiplied by fixed, and by
// perArea times the squared width of the triangle.
type channel struct {
	Attribute
	fixed, perArea float32
}

// pull is what one joint gets wrong at a vertex: its weight, and its weighted
// offset, which the joint's rotation turns into a displacement.
type pull struct {
	offset vec
	weight float32
}

// newGauge takes the surface's units in one of the sites', and its size in theirs.
func newGauge(s *Surface, sites []site, flat []bool, unit, size float32) gauge {
	g := gauge{sites: sites, normals: vecs(s.Normals), flat: flat, joints: s.Joints, weights: s.Weights, jointReach: jointReach * size}
	for _, uvs := range s.UVs {
		g.channels = append(g.channels, channel{uvs, min(areaPerUV(s.Indices, sites, uvs.Values), maxUVSpan*maxUVSpan*size*size), 0})
	}
	for _, colors := range s.Colors {
		g.channels = append(g.channels, channel{colors, 0, colorReach * colorReach})
	}
	for _, morph := range s.Morphs {
		g.channels = append(g.channels, channel{morph, min(1/unit/unit, stuck), 0})
	}
	var last float32
	for _, set := range s.Joints {
		for _, joint := range set.Values {
			last = greater(last, joint)
		}
	}
	g.pulls = make([]pull, int(last)+1)
	return g
}

// areaPerUV returns the area that a unit square of the texture covers, on average.
func areaPerUV(indices []uint32, sites []site, uvs []float32) float32 {
	triangles := triples(indices)
	var area, mapped float32
	for t := 0; t < len(triangles); t += len(triangles)/uvSamples | 1 {
		a, b, c := int(triangles[t][0]), int(triangles[t][1]), int(triangles[t][2])
		normal := sites[b].at.sub(sites[a].at).cross(sites[c].at.sub(sites[a].at))
		area += sqrt(normal.dot(normal))
		mapped += abs(float32((uvs[2*b]-uvs[2*a])*(uvs[2*c+1]-uvs[2*a+1])) - float32((uvs[2*b+1]-uvs[2*a+1])*(uvs[2*c]-uvs[2*a])))
	}
	if !(mapped > 0) {
		return stuck
	}
	return area / mapped
}

// measure returns the greatest squared error between a vertex and its place on
// the new triangles. Where an attribute overflows, the result is not finite.
func (g *gauge) measure(s *side) float32 {
	u, v, a, b := int(s.vertex), int(s.becomes), int(s.a), int(s.b)
	origin := g.sites[u].at
	pv, pa, pb := g.sites[v].at.sub(origin), g.sites[a].at.sub(origin), g.sites[b].at.sub(origin)
	wa, wb := s.wa, s.wb
	if !(s.inside >= 0 && wa+wb <= 1) {
		wa, wb = nearestOnRim(pv, pa, pb)
	}
	wv := 1 - wa - wb
	miss := pv.scale(wv).add(pa.scale(wa)).add(pb.scale(wb))
	worst := miss.dot(miss)
	if len(g.normals) == 0 && len(g.channels) == 0 && len(g.joints) == 0 {
		return worst
	}
	normal := pa.sub(pv).cross(pb.sub(pv))
	area := sqrt(normal.dot(normal))
	if n := g.normals; len(n) > 0 && (g.flat == nil || !g.flat[u]) {
		miss = n[v].scale(wv).add(n[a].scale(wa)).add(n[b].scale(wb)).sub(n[u])
		worst = greater(worst, normalReach*normalReach*area*miss.dot(miss))
	}
	for i := range g.channels {
		c := &g.channels[i]
		var sum float32
		for k := range c.Width {
			x := c.Values[u*c.Width+k]
			d := float32(wv*(c.Values[v*c.Width+k]-x)) + float32(wa*(c.Values[a*c.Width+k]-x)) + float32(wb*(c.Values[b*c.Width+k]-x))
			sum += float32(d * d)
		}
		worst = greater(worst, sum*(c.fixed+float32(c.perArea*area)))
	}
	if len(g.joints) > 0 {
		bend := g.bend(&[4]int{u, v, a, b}, &[4]pull{{vec{}, -1}, {pv.scale(wv), wv}, {pa.scale(wa), wa}, {pb.scale(wb), wb}})
		worst = greater(worst, bend*bend)
	}
	return worst
}

// nearestOnRim returns the weights of a and b at the point of a triangle's edges
// that is nearest to the origin.
func nearestOnRim(v, a, b vec) (wa, wb float32) {
	va, toVA := nearestOnSegment(v, a)
	vb, toVB := nearestOnSegment(v, b)
	ab, toAB := nearestOnSegment(a, b)
	switch {
	case toVA <= toVB && toVA <= toAB:
		return va, 0
	case toVB <= toAB:
		return 0, vb
	default:
		return 1 - ab, ab
	}
}

// nearestOnSegment returns how far along the segment from a to b its nearest point
// to the origin is, from 0 to 1, and the squared distance to it.
func nearestOnSegment(a, b vec) (share, distance float32) {
	along := b.sub(a)
	share = min(max(-a.dot(along)/(along.dot(along)+smallest), 0), 1)
	nearest := a.add(along.scale(share))
	return share, nearest.dot(nearest)
}

// bend estimates how far a pose can move a blend of vertices from where it should
// be, which is nowhere.
func (g *gauge) bend(vertices *[4]int, shares *[4]pull) float32 {
	for set, joints := range g.joints {
		for i, v := range vertices {
			for k, w := range g.weights[set].Values[4*v:][:4] {
				if w > 0 {
					p := &g.pulls[int(joints.Values[4*v+k])]
					p.offset, p.weight = p.offset.add(shares[i].offset.scale(w)), p.weight+float32(shares[i].weight*w)
				}
			}
		}
	}
	var sum float32
	for set, joints := range g.joints {
		for _, v := range vertices {
			for k, w := range g.weights[set].Values[4*v:][:4] {
				if w > 0 {
					p := &g.pulls[int(joints.Values[4*v+k])]
					sum += sqrt(p.offset.dot(p.offset)) + float32(abs(p.weight)*g.jointReach)
					*p = pull{}
				}
			}
		}
	}
	return sum
}
