package mesh

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// tangentErrors cooks a model without its tangents, and returns for each corner
// the angle to the one that it shipped, in order, or 180 for the other handedness.
func tangentErrors(t *testing.T, path string) (degrees []float64) {
	for _, source := range slices.Concat(load(t, path)...) {
		shipped := source.Tangents
		if len(shipped) == 0 || len(source.UVs) == 0 {
			continue
		}
		source.Tangents = nil
		p := cookOne(t, lossless(), traced(source)).Decode(0)
		for _, v := range p.Indices {
			w := origin(&p, v)
			want := vectorAt(shipped, 4, w)
			angle := vectorAt(p.Tangents, 4, v).degrees(want)
			if want == (vector{1, 0, 0}) && shipped[4*w+3] < 0 {
				// MikkTSpace's mark of no direction, which we set across the normal.
				angle = min(angle, max(90-vectorAt(p.Tangents, 4, v).degrees(vectorAt(p.Normals, 3, v)), 0))
			}
			if p.Tangents[4*v+3] != shipped[4*w+3] {
				angle = 180
			}
			degrees = append(degrees, angle)
		}
	}
	slices.Sort(degrees)
	if len(degrees) == 0 {
		t.Fatal("the model has no tangents")
	}
	t.Logf("%d corners: median %.4f°, most %.4f°", len(degrees), degrees[len(degrees)/2], degrees[len(degrees)-1])
	return degrees
}

func TestTangentsAgreeWithBlender(t *testing.T) {
	for _, name := range []string{"smooth", "flat", "mirrored", "seams", "degenerate"} {
		t.Run(name, func(t *testing.T) {
			if most := slices.Max(tangentErrors(t, filepath.Join(testenv.Root(), "internal", "mesh", "testdata", name+".glb"))); most > 0.02 {
				t.Errorf("a tangent is %v° from Blender's", most)
			}
		})
	}
}

// The corpus's other tangents were not made by MikkTSpace on the triangles shipped.
func TestTangentsAgreeWithThoseThatModelsShip(t *testing.T) {
	for _, path := range models(t, "gltf/features/ClearCoatTest/*.glb", "gltf/features/AlphaMask/01*.gltf") {
		if most := slices.Max(tangentErrors(t, path)); most > 0.02 {
			t.Errorf("%s: a tangent is %v° from the model's", path, most)
		}
	}
}

func TestTangentsFollowTheNormalMapsCoordinates(t *testing.T) {
	p := smoothPlane(1)
	p.UVs = append(p.UVs, perVertex(p, func(x, y, _ float32) []float32 { return []float32{y, x} }))
	for set, want := range [][]float32{{1, 0, 0, -1}, {0, 1, 0, 1}, {1, 0, 0, -1}} {
		p.TangentUV = set
		got := cookOne(t, defaults(), p).Tangents.Floats(4)
		if vectorAt(got, 4, 0).degrees(vectorAt(want, 4, 0)) > 0.01 || got[3] != want[3] {
			t.Errorf("set %d gives %v, want %v", set, got[:4], want)
		}
	}
}

func TestMissingNormalsAreFlatAndGivenTangentsIgnored(t *testing.T) {
	source := meshtest.Torus(12, 8)
	source.Normals, source.Tangents = nil, slices.Repeat([]float32{0, 0, 1, 1}, len(source.Positions)/3)
	p := cookOne(t, lossless(), source).Decode(0)
	for corners := range slices.Chunk(p.Indices, 3) {
		for _, v := range corners {
			normal := vectorAt(p.Normals, 3, v)
			if off, across := normal.degrees(faceNormal(p.Positions, corners)), normal.degrees(vectorAt(p.Tangents, 4, v)); off > 0.01 || across < 89.98 || across > 90.02 {
				t.Fatalf("a normal is %v° from its face's and %v° from its tangent", off, across)
			}
		}
	}
	if n := cookOne(t, defaults(), meshtest.Sheet(4, 4, plane)).Vertices; n != 25 {
		t.Errorf("a plane of 25 vertices has %d: faces with one normal should share", n)
	}
}

func TestMorphedShadingIsThatOfTheMorphedMesh(t *testing.T) {
	for _, flat := range []bool{true, false} {
		source := traced(rich(12, 8))
		if flat {
			source.Normals = nil
		} else {
			source.Targets[0].Normals = perVertex(source, func(x, _, z float32) []float32 { return []float32{z / 4, x / 8, 0} })
		}
		moved := source
		moved.Targets, moved.Positions = nil, displaced(attribute(source.Positions, 3), attribute(source.Targets[0].Positions, 3))
		moved.Normals = displaced(attribute(source.Normals, 3), attribute(source.Targets[0].Normals, 3))
		got, want := cookOne(t, lossless(), source).Decode(0), cookOne(t, lossless(), moved).Decode(0)
		key := func(p *resource.Primitive, c []uint32) [3]uint32 {
			return [3]uint32{origin(p, c[0]), origin(p, c[1]), origin(p, c[2])}
		}
		triangles := map[[3]uint32][]uint32{}
		for corners := range slices.Chunk(want.Indices, 3) {
			triangles[key(&want, corners)] = corners
		}
		for corners := range slices.Chunk(got.Indices, 3) {
			for k, v := range corners {
				w, target := triangles[key(&got, corners)][k], got.Targets[0]
				normal := vectorAt(got.Normals, 3, v).plus(vectorAt(target.Normals, 3, v), 1).degrees(vectorAt(want.Normals, 3, w))
				tangent := vectorAt(got.Tangents, 4, v).plus(vectorAt(target.Tangents, 3, v), 1).degrees(vectorAt(want.Tangents, 4, w))
				if normal > 0.03 || tangent > 0.03 {
					t.Fatalf("flat %v: the morphed normal is off by %v° and the tangent by %v°", flat, normal, tangent)
				}
			}
		}
	}
}

func TestDirectionsThatExportersGetWrongAreRepaired(t *testing.T) {
	source := smoothPlane(1)
	nan := float32(math.NaN())
	source.Normals = []float32{0, 0, 0, nan, 0, 0, 0, 0, 1e30, 0, 0, 1e-30}
	source.Tangents = []float32{0, 0, 0, 0, nan, nan, nan, nan, 7, 0, 0, 1, 1, 0, 0, 0.5}
	p := cookOne(t, defaults(), source).Decode(0)
	for _, v := range p.Indices {
		if vectorAt(p.Normals, 3, v) != (vector{0, 0, 1}) || vectorAt(p.Tangents, 4, v).degrees(vector{1, 0, 0}) > 0.01 || p.Tangents[4*v+3] != 1 {
			t.Errorf("normal %v, tangent %v", p.Normals[3*v:][:3], p.Tangents[4*v:][:4])
		}
	}
}
