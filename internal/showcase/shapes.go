package showcase

import (
	"context"
	"math"

	"github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// Cook runs the mesh cooker, with its default settings, on a primitive with a material.
func Cook(p resource.Primitive, material resource.Ref) (*resource.CookedMesh, error) {
	settings := resource.Default[resource.Mesh]()
	settings.Materials = []resource.Ref{material}
	job, err := meshtest.Job(settings, p)
	if err != nil {
		return nil, err
	}
	data, err := mesh.Cooker().Cook(context.Background(), job)
	if err != nil {
		return nil, err
	}
	cooked := new(resource.CookedMesh)
	_, err = resource.Unpack(data, cooked)
	return cooked, err
}

// smooth returns 2 × columns × rows triangles of a surface, with its own normals.
func smooth(columns, rows int, at func(u, v float64) (x, y, z float64)) resource.Primitive {
	// Rounding closes the seam and the poles exactly.
	round := func(x float64) float64 { return float64(int64(math.Round(x*(1<<14)))) / (1 << 14) }
	p := meshtest.Sheet(columns, rows, func(u, v float64) (x, y, z float64) {
		x, y, z = at(u, v)
		return round(x), round(y), round(z)
	})
	step := func(u0, v0, u1, v1 float64) space.Vec {
		x0, y0, z0 := at(u0, v0)
		x1, y1, z1 := at(u1, v1)
		return space.Vec{float32(x1 - x0), float32(y1 - y0), float32(z1 - z0)}.Unit()
	}
	for uvs := p.UVs[0]; len(uvs) > 0; uvs = uvs[2:] {
		const e = 1e-4
		u, v := float64(uvs[0]), min(max(float64(uvs[1]), 2*e), 1-2*e) // off the poles
		normal := step(u-e, v, u+e, v).Cross(step(u, v-e, u, v+e)).Unit()
		p.Normals = append(p.Normals, normal[:]...)
	}
	return p
}

// Rock returns a ball of radius 1 with 4 × rows² triangles, as lumpy as bumps says.
func Rock(rows int, bumps, seed float64) resource.Primitive {
	return smooth(2*rows, rows, func(u, v float64) (x, y, z float64) {
		ring := math.Sin(math.Pi * v)
		x, y, z = ring*math.Sin(2*math.Pi*u), -math.Cos(math.Pi*v), ring*math.Cos(2*math.Pi*u)
		r := 1.0
		for f := 2.0; f < float64(rows)/3; f *= 2.1 {
			r += bumps / f * math.Sin(f*(x+0.6*y)+seed) * math.Sin(f*(y-0.7*z)+2*seed) * math.Cos(f*(z+0.5*x)+3*seed)
		}
		return r * x, r * y, r * z
	})
}

// Vase returns a closed, fluted shape from y = -1 to 1, with 4 × rows² triangles.
func Vase(rows int, seed float64) resource.Primitive {
	return smooth(2*rows, rows, func(u, v float64) (x, y, z float64) {
		r := math.Pow(math.Abs(math.Sin(math.Pi*v)), 0.3) * (0.45 + 0.2*math.Sin(7*v+seed)) * (1 + 0.04*math.Sin(24*math.Pi*u))
		return r * math.Sin(2*math.Pi*u), -math.Cos(math.Pi * v), r * math.Cos(2*math.Pi*u)
	})
}

// Box returns the cube from -1 to 1.
func Box() resource.Primitive {
	p := resource.Primitive{Topology: resource.Triangles, UVs: make([]resource.Array[float32], 1)}
	for face := range uint32(6) {
		axis, sign := face/2, float32(face%2)*2-1
		for _, c := range [...][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			var at space.Vec
			at[axis], at[(axis+1)%3], at[(axis+2)%3] = sign, c[0]*sign, c[1]
			p.Positions, p.UVs[0] = append(p.Positions, at[:]...), append(p.UVs[0], (c[0]+1)/2, (1-c[1])/2)
		}
		p.Indices = append(p.Indices, 4*face, 4*face+1, 4*face+2, 4*face, 4*face+2, 4*face+3)
	}
	return p
}

// Square returns the square from -1 to 1 that faces +Y, over which a texture repeats.
func Square(repeats float32) resource.Primitive {
	p := smooth(1, 1, func(u, v float64) (x, y, z float64) { return 2*u - 1, 0, 1 - 2*v })
	for i := range p.UVs[0] {
		p.UVs[0][i] *= repeats
	}
	return p
}

// Arm returns a tube from y = 0 to 2 whose joints are at 0 and 1, with a morph target that swells it.
func Arm() resource.Primitive {
	p := smooth(16, 24, func(u, v float64) (x, y, z float64) {
		r := 0.22 * math.Pow(math.Abs(math.Sin(math.Pi*v)), 0.25)
		return r * math.Sin(2*math.Pi*u), 1 - math.Cos(math.Pi*v), r * math.Cos(2*math.Pi*u)
	})
	p.Joints, p.Weights, p.Targets = make([]resource.Array[uint16], 1), make([]resource.Array[float32], 1), make([]resource.Target, 1)
	for at := p.Positions; len(at) > 0; at = at[3:] {
		upper, swell := min(max((at[1]-0.7)/0.6, 0), 1), max(0, 1-6*(at[1]-0.45)*(at[1]-0.45))
		p.Joints[0], p.Weights[0] = append(p.Joints[0], 0, 1, 0, 0), append(p.Weights[0], 1-upper, upper, 0, 0)
		p.Targets[0].Positions = append(p.Targets[0].Positions, at[0]*swell, 0, at[2]*swell)
	}
	return p
}

// Bend returns the joints of an Arm that is bent by an angle.
func Bend(angle float32) [2]space.Transform {
	return [2]space.Transform{space.Identity(), space.Compose(space.Vec{0, 1, 0}, space.Turn(space.Vec{0, 0, 1}, angle), space.Vec{1, 1, 1}).Mul(At(0, -1, 0, 1))}
}

// At returns the transform that scales and then moves.
func At(x, y, z, scale float32) space.Transform {
	return space.Compose(space.Vec{x, y, z}, space.NoTurn(), space.Vec{scale, scale, scale})
}
