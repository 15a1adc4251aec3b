package meshtest

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/resource"
)

// Sheet returns columns × rows quads of a surface over the unit square, whose
// coordinates are also the texture's. It has no normals.
func Sheet(columns, rows int, at func(u, v float64) (x, y, z float64)) resource.Primitive {
	vertices := (columns + 1) * (rows + 1)
	p := resource.Primitive{
		Topology: resource.Triangles, Indices: make([]uint32, 0, 6*columns*rows),
		Positions: make([]float32, 0, 3*vertices), UVs: []resource.Array[float32]{make([]float32, 0, 2*vertices)},
	}
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			x, y, z := at(u, v)
			p.Positions, p.UVs[0] = append(p.Positions, float32(x), float32(y), float32(z)), append(p.UVs[0], float32(u), float32(v))
			if a, across := uint32(row*(columns+1)+column), uint32(columns+1); row < rows && column < columns {
				p.Indices = append(p.Indices, a, a+1, a+across+1, a, a+across+1, a+across)
			}
		}
	}
	return p
}

// Torus returns a closed, bumpy ring with a seam each way round, and the normals
// of the ring without its bumps. It has the same bits on every machine.
func Torus(columns, rows int) resource.Primitive {
	var normals []float32
	turn := func(share float64) (cos, sin float64) {
		angle := 2 * math.Pi * math.Mod(share, 1)
		return exact.Cos(angle), exact.Sin(angle)
	}
	p := Sheet(columns, rows, func(u, v float64) (x, y, z float64) {
		cu, su := turn(u)
		cv, sv := turn(v)
		_, along := turn(7 * u)
		_, around := turn(3 * v)
		thickness := 0.35 + float64(0.04*along*around)
		radius := 1 + float64(thickness*cv)
		normals = append(normals, float32(cu*cv), float32(su*cv), float32(sv))
		return radius * cu, radius * su, thickness * sv
	})
	p.Normals = normals
	return p
}
