package mesh

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

type sets = []resource.Array[float32]

func defaults() resource.Mesh { return resource.Default[resource.Mesh]() }

// lossless turns off all that may be turned off.
func lossless() resource.Mesh { return resource.Mesh{} }

func cookJob(tb testing.TB, job *cooker.Job) (cooked resource.CookedMesh) {
	tb.Helper()
	data, err := Cooker().Cook(tb.Context(), job)
	if err == nil {
		_, err = resource.Unpack(data, &cooked)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return cooked
}

func cookAll(tb testing.TB, m resource.Mesh, primitives ...resource.Primitive) resource.CookedMesh {
	tb.Helper()
	return cookJob(tb, fixture.Must(meshtest.Job(m, primitives...)))
}

func cookOne(tb testing.TB, m resource.Mesh, p resource.Primitive) *resource.CookedPrimitive {
	tb.Helper()
	return &cookAll(tb, m, p).Primitives[0]
}

// load returns the primitives of each of a model's meshes.
func load(tb testing.TB, path string) (meshes [][]resource.Primitive) {
	tb.Helper()
	testenv.UseAddOns(tb)
	assets, err := meshtest.Import(tb.Context(), path, resource.TypeMesh)
	if err != nil {
		tb.Fatal(err)
	}
	for _, a := range assets {
		var g resource.Geometry
		fixture.Must(resource.Unpack(a.Payload, &g))
		meshes = append(meshes, g.Primitives)
	}
	return meshes
}

// models returns the corpus's models that match the patterns.
func models(tb testing.TB, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		matches := fixture.Must(filepath.Glob(filepath.Join(testenv.Corpus(tb), pattern)))
		if len(matches) == 0 {
			tb.Fatalf("the corpus has no %s", pattern)
		}
		paths = append(paths, matches...)
	}
	return paths
}

type vector [3]float64

func vectorAt(values []float32, width int, v uint32) vector {
	x := values[int(v)*width:]
	return vector{float64(x[0]), float64(x[1]), float64(x[2])}
}

func (a vector) plus(b vector, s float64) vector {
	return vector{a[0] + b[0]*s, a[1] + b[1]*s, a[2] + b[2]*s}
}
func (a vector) dot(b vector) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vector) length() float64      { return math.Sqrt(a.dot(a)) }
func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// degrees returns the angle between two directions.
func (a vector) degrees(b vector) float64 {
	return math.Atan2(a.cross(b).length(), a.dot(b)) * 180 / math.Pi
}

// faceNormal has the length of twice the triangle's area.
func faceNormal(positions []float32, corners []uint32) vector {
	a := vectorAt(positions, 3, corners[0])
	return vectorAt(positions, 3, corners[1]).plus(a, -1).cross(vectorAt(positions, 3, corners[2]).plus(a, -1))
}

// traced returns p with each vertex's number as a last custom attribute.
func traced(p resource.Primitive) resource.Primitive {
	numbers := make([]float32, len(p.Positions)/3)
	for v := range numbers {
		numbers[v] = float32(v)
	}
	p.Custom = append(slices.Clip(p.Custom), resource.Attribute{Name: "_SOURCE", Components: 1, Values: numbers})
	return p
}

// origin returns the source of a vertex of a traced primitive.
func origin(p *resource.Primitive, v uint32) uint32 {
	return uint32(p.Custom[len(p.Custom)-1].Values[v])
}

func plane(u, v float64) (x, y, z float64) { return u, v, 0 }

// smoothPlane is a flat square with normals.
func smoothPlane(n int) resource.Primitive {
	p := meshtest.Sheet(n, n, plane)
	p.Normals = slices.Repeat([]float32{0, 0, 1}, (n+1)*(n+1))
	return p
}

// perVertex makes an attribute from the positions.
func perVertex[T resource.Element](p resource.Primitive, value func(x, y, z float32) []T) (values resource.Array[T]) {
	for at := range slices.Chunk(p.Positions, 3) {
		values = append(values, value(at[0], at[1], at[2])...)
	}
	return values
}

// rich is a torus with every kind of attribute.
func rich(columns, rows int) resource.Primitive {
	p := meshtest.Torus(columns, rows)
	p.UVs = append(p.UVs, perVertex(p, func(x, y, _ float32) []float32 { return []float32{x * 9, y} }))
	p.Colors = sets{
		perVertex(p, func(x, _, z float32) []float32 { return []float32{x * x / 4, z * z, 0, 1} }),
		perVertex(p, func(x, _, _ float32) []float32 { return []float32{x, 1, 1, 1} }),
	}
	p.Joints = []resource.Array[uint16]{
		perVertex(p, func(_, _, _ float32) []uint16 { return []uint16{3, 1, 4, 2} }),
		perVertex(p, func(_, _, _ float32) []uint16 { return []uint16{5, 9, 9, 9} }),
	}
	p.Weights = sets{
		perVertex(p, func(x, y, z float32) []float32 { return []float32{x * x, y * y, z * z, 0.1} }),
		perVertex(p, func(_, _, _ float32) []float32 { return []float32{0.2, 0, 0, 0} }),
	}
	p.Targets = []resource.Target{{Name: "twist", Positions: perVertex(p, func(x, y, z float32) []float32 { return []float32{y * z / 4, 0, x * y / 8} })}, {Name: "empty"}}
	p.Custom = []resource.Attribute{{Name: "_HEAT", Components: 2, Values: perVertex(p, func(x, y, _ float32) []float32 { return []float32{x, y} })}}
	p.Extras = resource.Text("for the game")
	return p
}
