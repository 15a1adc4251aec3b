package mesh

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func unquantized() resource.Mesh { return resource.Mesh{LODs: 8} }

// simplified returns the levels after the first, of which there must be some.
func simplified(t *testing.T, p *resource.CookedPrimitive, atLeast int) []resource.LOD {
	t.Helper()
	if len(p.LODs) <= atLeast {
		t.Fatalf("there are %d simplified levels, want at least %d", len(p.LODs)-1, atLeast)
	}
	return p.LODs[1:]
}

func TestStoredErrorCoversTheMeasuredDistance(t *testing.T) {
	var ratios []float64
	check := func(name string, primitives ...resource.Primitive) {
		bare := slices.Clone(primitives) // Attributes raise the error, and could hide a fault.
		for i, p := range bare {
			bare[i] = resource.Primitive{Topology: p.Topology, Indices: p.Indices, Positions: p.Positions, Normals: p.Normals}
		}
		for _, p := range slices.Concat(cookAll(t, unquantized(), primitives...).Primitives, cookAll(t, unquantized(), bare...).Primitives) {
			positions := p.Positions.Floats(3)
			noise := 1e-5 * float64(attribute(positions, 3).Box().Extent())
			for i, lod := range p.LODs[1:] {
				distance, _ := meshtest.Distance(positions, p.LODs[0].Indices(), lod.Indices())
				if distance > float64(lod.Error)+noise || lod.Error < p.LODs[i].Error {
					t.Errorf("%s: level %d stores %v after %v, and is %v away", name, i+1, lod.Error, p.LODs[i].Error, distance)
				}
				if distance > noise {
					ratios = append(ratios, float64(lod.Error)/distance)
				}
			}
		}
	}
	flat := meshtest.Torus(40, 20)
	flat.Normals = nil
	check("torus", meshtest.Torus(40, 20))
	check("flat torus", flat)
	check("spike", meshtest.Sheet(8, 60, func(u, v float64) (x, y, z float64) {
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(u, 1))
		return 0.01 * v * cos, 0.01 * v * sin, v
	}))
	check("ragged border", meshtest.Sheet(30, 30, func(u, v float64) (x, y, z float64) { return u, v * (1 + 0.2*math.Sin(20*u)), 0 }))
	patterns := []string{"kit/models/*.glb", "gltf/models/Fox/*.glb", "gltf/models/Mono*/*.gltf"}
	if testenv.Sweeping() {
		patterns = []string{"kit/models/*.glb", "gltf/models/*/*.gl*", "gltf/features/*/*.gl*"}
	}
	for _, path := range models(t, patterns...) {
		for _, primitives := range load(t, path) {
			check(filepath.Base(path), primitives...)
		}
	}
	slices.Sort(ratios)
	t.Logf("%d levels: stored over measured is from %.2f to %.2f, median %.2f", len(ratios), ratios[0], ratios[len(ratios)-1], ratios[len(ratios)/2])
	if median := ratios[len(ratios)/2]; median > 3 {
		t.Errorf("the stored error is typically %v times the distance, which wastes the levels", median)
	}
}

// openEdges returns the edges, by position, that lack a triangle on one side.
func openEdges(positions []float32, indices []uint32) map[[2]vector]int {
	open := map[[2]vector]int{}
	for corners := range slices.Chunk(indices, 3) {
		for k, v := range corners {
			a, b := vectorAt(positions, 3, v), vectorAt(positions, 3, corners[(k+1)%3])
			open[[2]vector{a, b}]++
			open[[2]vector{b, a}]--
		}
	}
	maps.DeleteFunc(open, func(_ [2]vector, count int) bool { return count <= 0 })
	return open
}

func TestSeamsDoNotOpenOrSmear(t *testing.T) {
	var smoothTilts []float64
	for _, flat := range []bool{false, true} {
		source := meshtest.Torus(64, 32)
		if flat {
			source.Normals = nil
		}
		cooked := cookOne(t, resource.Mesh{LODs: 4, Quantize: true}, source)
		p := cooked.Decode(0)
		for i, lod := range simplified(t, cooked, 4) {
			if open := openEdges(p.Positions, lod.Indices()); len(open) > 0 {
				t.Errorf("flat %v: level %d has %d open edges", flat, i+1, len(open))
			}
			var area, tilt float64
			var mapped float64 // A triangle that took a vertex from across a seam would change the area.
			for c := range slices.Chunk(lod.Indices(), 3) {
				uv := func(k int) vector { return vector{float64(p.UVs[0][2*c[k]]), float64(p.UVs[0][2*c[k]+1])} }
				mapped += uv(1).plus(uv(0), -1).cross(uv(2).plus(uv(0), -1)).length() / 2
				for _, v := range c {
					face := faceNormal(p.Positions, c)
					area, tilt = area+face.length(), tilt+face.length()*vectorAt(p.Normals, 3, v).degrees(face)
				}
			}
			if !flat {
				smoothTilts = append(smoothTilts, tilt/area)
			} else if tilt/area > smoothTilts[i] {
				t.Errorf("level %d: flat normals are %v° from their faces', and smooth ones %v°", i+1, tilt/area, smoothTilts[i])
			}
			if math.Abs(mapped-1) > 0.01 {
				t.Errorf("flat %v: level %d covers the texture %v times", flat, i+1, mapped)
			}
		}
	}
}

func TestHardEdgesAndBordersKeepTheirPlace(t *testing.T) {
	source := meshtest.Sheet(32, 32, func(u, v float64) (x, y, z float64) { return u, v, math.Abs(u-0.5) / 4 })
	source.UVs = nil
	cooked := cookOne(t, unquantized(), source)
	p := cooked.Decode(0)
	for _, lod := range simplified(t, cooked, 4) {
		var area float64
		for c := range slices.Chunk(lod.Indices(), 3) {
			area += faceNormal(p.Positions, c)[2] / 2
			for _, v := range c {
				if off := vectorAt(p.Normals, 3, v).degrees(faceNormal(p.Positions, c)); off > 0.01 {
					t.Fatalf("a normal is %v° from its face's", off)
				}
			}
		}
		if math.Abs(area-1) > 1e-6 || lod.Error > 1e-3 {
			t.Errorf("the roof covers %v, with an error of %v", area, lod.Error)
		}
	}
}

// A plane needs no vertex for its shape, so only the attribute can hold the line.
func TestAStepInAnAttributeHoldsItsLine(t *testing.T) {
	step := func(x float32) float32 { return float32(math.Floor(float64(x) + 0.49)) }
	for name, add := range map[string]func(p *resource.Primitive){
		"joints": func(p *resource.Primitive) {
			p.Joints = []resource.Array[uint16]{perVertex(*p, func(x, _, _ float32) []uint16 { return []uint16{uint16(7 + step(x)), 0, 0, 0} })}
			p.Weights = sets{perVertex(*p, func(_, _, _ float32) []float32 { return []float32{1, 0, 0, 0} })}
		},
		"weights": func(p *resource.Primitive) {
			p.Joints = []resource.Array[uint16]{perVertex(*p, func(_, _, _ float32) []uint16 { return []uint16{1, 2, 0, 0} })}
			p.Weights = sets{perVertex(*p, func(x, _, _ float32) []float32 { return []float32{step(x), 1 - step(x), 0, 0} })}
		},
		"colour": func(p *resource.Primitive) {
			p.Colors = sets{perVertex(*p, func(x, _, _ float32) []float32 { return []float32{step(x), 0, 0, 1} })}
		},
		"texture": func(p *resource.Primitive) {
			p.UVs = append(p.UVs, perVertex(*p, func(x, y, _ float32) []float32 { return []float32{x + step(x), y} }))
		},
		"morph": func(p *resource.Primitive) {
			p.Targets = []resource.Target{{Positions: perVertex(*p, func(x, _, _ float32) []float32 { return []float32{0, 0, step(x) / 4} })}}
		},
	} {
		source := smoothPlane(32)
		add(&source)
		cooked := cookOne(t, defaults(), source)
		positions := cooked.Positions.Floats(3)
		for i, lod := range simplified(t, cooked, 4) {
			for c := range slices.Chunk(lod.Indices(), 3) {
				x := []float32{positions[3*c[0]], positions[3*c[1]], positions[3*c[2]]}
				if low, high := slices.Min(x), slices.Max(x); step(low) != step(high) && high-low > 1.01/32 {
					t.Fatalf("%s: level %d spreads the step from %v to %v", name, i+1, low, high)
				}
			}
		}
	}
}

func TestABentLimbStaysWithinTheStoredError(t *testing.T) {
	source := meshtest.Sheet(16, 64, func(u, v float64) (x, y, z float64) {
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(u, 1))
		return cos / 16, sin / 16, v - 0.5
	})
	source.Normals = perVertex(source, func(x, y, _ float32) []float32 { return []float32{x, y, 0} })
	source.Joints = []resource.Array[uint16]{perVertex(source, func(_, _, _ float32) []uint16 { return []uint16{0, 1, 0, 0} })}
	source.Weights = sets{perVertex(source, func(_, _, z float32) []float32 {
		w := min(max(0.5+3*z, 0), 1)
		return []float32{1 - w, w, 0, 0}
	})}
	cooked := cookOne(t, unquantized(), source)
	p := cooked.Decode(0)
	var bent []float32
	for v := range uint32(cooked.Vertices) {
		at, w := p.Positions[3*v:], float32(influences(&p, v)[1])
		bent = append(bent, at[0], at[1]*(1-w)+at[2]*w, at[2]*(1-w)-at[1]*w) // The second joint turns a right angle.
	}
	for i, lod := range simplified(t, cooked, 3) {
		if distance, _ := meshtest.Distance(bent, p.Indices, lod.Indices()); distance > float64(lod.Error) {
			t.Errorf("level %d stores %v, and is %v away when bent", i+1, lod.Error, distance)
		}
	}
}

func TestPrimitivesMeetAtAnyTwoLevels(t *testing.T) {
	whole := meshtest.Torus(64, 32)
	top, bottom := whole, whole
	top.Indices, bottom.Indices = whole.Indices[:64*6*9], whole.Indices[64*6*9:]
	cooked := cookAll(t, defaults(), top, bottom).Primitives
	positions := slices.Concat(cooked[0].Positions.Floats(3), cooked[1].Positions.Floats(3))
	simplified(t, &cooked[0], 2)
	simplified(t, &cooked[1], 2)
	for _, a := range cooked[0].LODs {
		for _, b := range cooked[1].LODs {
			indices := a.Indices()
			for _, v := range b.Indices() {
				indices = append(indices, v+uint32(cooked[0].Vertices))
			}
			if open := openEdges(positions, indices); len(open) > 0 {
				t.Fatalf("%d edges are open", len(open))
			}
		}
	}
}

func TestLevelsStopWhereTheyNoLongerPay(t *testing.T) {
	counts := func(m resource.Mesh, p resource.Primitive) (triangles []int) {
		for _, lod := range cookOne(t, m, p).LODs {
			triangles = append(triangles, lod.Len()/3)
		}
		return triangles
	}
	loose := resource.Primitive{Topology: resource.Triangles}
	for i := range 300 {
		x := float32(i)
		loose.Positions = append(loose.Positions, x, 0, 0, x+0.5, 0, 0, x, 1, 0)
	}
	for name, c := range map[string][2][]int{
		"small":           {counts(defaults(), smoothPlane(7)), {98}},
		"loose triangles": {counts(defaults(), loose), {300}},
		"off":             {counts(lossless(), meshtest.Torus(32, 16)), {1024}},
		"two":             {counts(resource.Mesh{LODs: 2}, meshtest.Torus(32, 16)), {1024, 512, 256}},
		"too far off":     {counts(unquantized(), meshtest.Torus(32, 16)), {1024, 512, 256, 156}},
		"few enough":      {counts(unquantized(), smoothPlane(16)), {512, 256, 127}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: the levels have %v triangles, want %v", name, c[0], c[1])
		}
	}
}
