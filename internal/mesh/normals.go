package mesh

import "context"

// up is the normal of a surface that has none.
var up = vec{0, 0, 1}

// FlatNormals returns the unit normal of each triangle, three numbers for each.
func FlatNormals(ctx context.Context, indices []uint32, positions []float32) ([]float32, error) {
	values := make([]float32, len(indices))
	points, normals := vecs(positions), vecs(values)
	for t, v := range triples(indices) {
		if cancelled(ctx, t) {
			return nil, ctx.Err()
		}
		normal, ok := points[v[1]].sub(points[v[0]]).cross(points[v[2]].sub(points[v[0]])).unit()
		if !ok {
			normal = up
		}
		normals[t] = normal
	}
	return values, nil
}

// UnitNormals returns the normals at length one. One that has no direction, as
// exporters write for slivers, becomes that of the triangles around its vertex.
func UnitNormals(ctx context.Context, indices []uint32, positions, normals []float32) ([]float32, error) {
	values := make([]float32, len(normals))
	points, units := vecs(positions), vecs(values)
	var lost []bool
	for v, n := range vecs(normals) {
		if cancelled(ctx, v) {
			return nil, ctx.Err()
		}
		ok := abs(n.dot(n)-1) < 1e-6
		if !ok {
			n, ok = n.unit()
		}
		if units[v] = n; !ok {
			if lost == nil {
				lost = make([]bool, len(units))
			}
			lost[v] = true
		}
	}
	if lost == nil {
		return values, nil
	}
	for t, corners := range triples(indices) {
		if cancelled(ctx, t) {
			return nil, ctx.Err()
		}
		for _, v := range corners {
			if a := points[corners[0]]; lost[v] {
				units[v] = units[v].add(points[corners[1]].sub(a).cross(points[corners[2]].sub(a)))
			}
		}
	}
	for v := range lost {
		if lost[v] {
			var ok bool
			if units[v], ok = units[v].unit(); !ok {
				units[v] = up
			}
		}
	}
	return values, nil
}
