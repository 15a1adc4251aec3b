package craft

import "github.com/gibbon-engine/gibbon/render/space"

// A Shape is a triangle mesh with smooth normals.
type Shape struct {
	Positions, Normals []space.Vec
	UVs                [][2]float32
	Indices            []uint16
}

// Surface samples a function of the unit square. Seen from outside, u runs to
// the right and v down, as texture coordinates do.
func Surface(columns, rows int, at func(u, v float64) space.Vec) Shape {
	var s Shape
	for row := range rows + 1 {
		for column := range columns + 1 {
			const e = 1e-3
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			inside := min(max(v, e), 1-e) // a pole has no direction along u
			right, down := at(u+e, inside).Sub(at(u-e, inside)), at(u, inside+e).Sub(at(u, inside-e))
			s.Positions = append(s.Positions, at(u, v))
			s.Normals = append(s.Normals, down.Cross(right).Unit())
			s.UVs = append(s.UVs, [2]float32{float32(u), float32(v)})
			if a := uint16(row*(columns+1) + column); row < rows && column < columns {
				below := a + uint16(columns) + 1
				s.Indices = append(s.Indices, a, below, a+1, a+1, below, below+1)
			}
		}
	}
	return s
}

// Lathe turns a profile, given from the top down, about the Y axis.
func Lathe(columns, rows int, profile func(v float64) (radius, y float64)) Shape {
	return Surface(columns, rows, func(u, v float64) space.Vec {
		radius, y := profile(v)
		sin, cos := Turn(u + 0.5) // the seam is at the back
		return Vec(radius*sin, y, radius*cos)
	})
}

// Sphere returns a ball of radius 1.
func Sphere(rows int) Shape {
	return Lathe(2*rows, rows, func(v float64) (float64, float64) { return Turn(v / 2) })
}
