package mesh

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

// checkKept compares the full level of a cooked primitive with its traced source.
func checkKept(t *testing.T, source resource.Primitive, cooked *resource.CookedPrimitive, size float64) {
	t.Helper()
	p, corners := cooked.Decode(0), source.Topology.Corners()
	var origins []uint32
	for _, v := range p.Indices {
		origins = append(origins, origin(&p, v))
	}
	got, want := slices.Collect(slices.Chunk(origins, corners)), slices.Collect(slices.Chunk([]uint32(source.Indices), corners))
	if source.Topology == resource.Triangles {
		slices.SortFunc(got, slices.Compare)
		slices.SortFunc(want, slices.Compare)
	}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("the %s are not the source's", source.Topology)
	}
	same := func(name string, got, want []float32, width int, tolerance float64) {
		for v := 0; v < cooked.Vertices && len(want) > 0; v++ {
			for c, x := range want[int(origin(&p, uint32(v)))*width:][:width] {
				if y := got[v*width+c]; !(math.Abs(float64(x-y)) <= tolerance) {
					t.Fatalf("%s: %v became %v", name, x, y)
				}
			}
		}
	}
	same("positions", p.Positions, source.Positions, 3, min(size/60000, 0.000125))
	for set := range source.UVs {
		same("UVs", p.UVs[set], source.UVs[set], 2, 1.0/60000)
	}
	for set := range source.Colors {
		same("colours", p.Colors[set], source.Colors[set], 4, 1.0/120000)
	}
	for i, a := range source.Custom {
		same(a.Name, p.Custom[i].Values, a.Values, a.Components, 0)
	}
	for i, target := range source.Targets {
		same("morph", p.Targets[i].Positions, target.Positions, 3, 0)
		if p.Targets[i].Name != target.Name {
			t.Errorf("the target %q became %q", target.Name, p.Targets[i].Name)
		}
	}
	for v := range uint32(cooked.Vertices) {
		w := origin(&p, v)
		if len(source.Normals) > 0 && vectorAt(p.Normals, 3, v).degrees(vectorAt(source.Normals, 3, w)) > 0.005 {
			t.Fatalf("the normal %v became %v", vectorAt(source.Normals, 3, w), vectorAt(p.Normals, 3, v))
		}
		if len(source.Tangents) > 0 && len(source.Normals) > 0 &&
			(vectorAt(p.Tangents, 4, v).degrees(vectorAt(source.Tangents, 4, w)) > 0.01 || p.Tangents[4*v+3] != source.Tangents[4*w+3]) {
			t.Fatalf("the tangent %v became %v", source.Tangents[4*w:][:4], p.Tangents[4*v:][:4])
		}
		now, was := influences(&p, v), influences(&source, w)
		for joint, weight := range was {
			if math.Abs(now[joint]-weight) > 1e-4 {
				t.Fatalf("the influences %v became %v", was, now)
			}
		}
	}
	if !reflect.DeepEqual(p.Extras, source.Extras) {
		t.Errorf("the extras %v became %v", source.Extras, p.Extras)
	}
}

// influences returns each joint's share of a vertex.
func influences(p *resource.Primitive, v uint32) map[uint16]float64 {
	shares, total := map[uint16]float64{}, 0.0
	for set, weights := range p.Weights {
		for i := 4 * v; i < 4*v+4; i++ {
			shares[p.Joints[set][i]] += float64(weights[i])
			total += float64(weights[i])
		}
	}
	for joint := range shares {
		shares[joint] /= total
	}
	return shares
}

func TestNothingThatGameplayNeedsIsDropped(t *testing.T) {
	check := func(t *testing.T, primitives []resource.Primitive) {
		for i := range primitives {
			primitives[i] = traced(primitives[i])
		}
		cooked := cookAll(t, defaults(), primitives...)
		size := vectorAt(cooked.Bounds.Max[:], 3, 0).plus(vectorAt(cooked.Bounds.Min[:], 3, 0), -1).length()
		for i, source := range primitives {
			checkKept(t, source, &cooked.Primitives[i], size)
		}
	}
	lines, points := rich(5, 4), rich(5, 4)
	lines.Topology, points.Topology = resource.Lines, resource.Points
	check(t, []resource.Primitive{rich(24, 12), lines, points})
	for _, path := range models(t, "kit/models/*.glb", "gltf/models/[FM]*/*.gl*", "gltf/features/M[eou]*/*.gl*", "gltf/features/*Morph*/*.gl*", "gltf/features/Vertex*/*.gl*") {
		t.Run(path[strings.LastIndexAny(path, `/\`)+1:], func(t *testing.T) {
			for _, primitives := range load(t, path) {
				check(t, primitives)
			}
		})
	}
}

func TestPropertiesReachTheCookedMesh(t *testing.T) {
	red, blue := resource.Ref{GUID: resource.GUID{}.Derive("red")}, resource.Ref{GUID: resource.GUID{}.Derive("blue")}
	m := defaults()
	m.Materials, m.Variants, m.Weights, m.Extras = []resource.Ref{red}, map[string][]resource.Ref{"cold": {blue}}, []float32{0.5}, resource.Text("door")
	far := meshtest.Sheet(1, 1, func(u, v float64) (x, y, z float64) { return u + 2, v - 3, 4 })
	far.Indices = far.Indices[:3]
	far.Positions[6] = 99 // Of a vertex that is not used.
	cooked := cookAll(t, m, resource.Primitive{Topology: resource.Triangles}, far)
	if cooked.Primitives[0].Material != red || cooked.Primitives[1].Material != (resource.Ref{}) ||
		!slices.Equal(cooked.Variants["cold"], []resource.Ref{blue, {}}) || !slices.Equal(cooked.Weights, m.Weights) || cooked.Extras.Text != "door" {
		t.Errorf("got %+v", cooked)
	}
	if want := (resource.Bounds{Min: [3]float32{2, -3, 4}, Max: [3]float32{3, -2, 4}}); cooked.Bounds != want {
		t.Errorf("the bounds are %v, want %v", cooked.Bounds, want)
	}
}

func TestEqualVerticesAreWelded(t *testing.T) {
	indexed := meshtest.Torus(12, 8)
	soup := resource.Primitive{Topology: resource.Triangles}
	for _, v := range indexed.Indices {
		soup.Positions, soup.Normals = append(soup.Positions, indexed.Positions[3*v:][:3]...), append(soup.Normals, indexed.Normals[3*v:][:3]...)
	}
	if p := cookOne(t, defaults(), soup); p.Vertices != 12*8 || p.LODs[0].Len() != len(indexed.Indices) {
		t.Errorf("%d vertices and %d indices, want %d and %d", p.Vertices, p.LODs[0].Len(), 12*8, len(indexed.Indices))
	}
}

func TestFloatsAreKeptWhereSixteenBitsWouldShow(t *testing.T) {
	sheet := func(scale float64, change func(p *resource.Primitive)) resource.Primitive {
		p := meshtest.Sheet(4, 4, func(u, v float64) (x, y, z float64) { return u * scale, v * scale, 0 })
		if change != nil {
			change(&p)
		}
		return p
	}
	colored := func(red float32) resource.Primitive {
		return sheet(1, func(p *resource.Primitive) { p.Colors = sets{slices.Repeat([]float32{red, 0, 0, 1}, 25)} })
	}
	tiled := sheet(1, func(p *resource.Primitive) { p.UVs[0][0] = -40 })
	speck := meshtest.Sheet(20, 20, func(u, v float64) (x, y, z float64) { return u / 1000, v / 1000, 0 })
	positions := func(p *resource.CookedPrimitive) resource.Stream { return p.Positions }
	uvs := func(p *resource.CookedPrimitive) resource.Stream { return p.UVs[0] }
	colors := func(p *resource.CookedPrimitive) resource.Stream { return p.Colors[0] }
	for name, c := range map[string]struct {
		primitives []resource.Primitive
		stream     func(*resource.CookedPrimitive) resource.Stream
		want       resource.Encoding
	}{
		"a room":             {[]resource.Primitive{sheet(10, nil)}, positions, resource.Unorm16},
		"a terrain":          {[]resource.Primitive{sheet(500, nil)}, positions, resource.Float32},
		"detail in a room":   {[]resource.Primitive{sheet(10, nil), speck}, positions, resource.Float32},
		"an atlas":           {[]resource.Primitive{sheet(500, nil)}, uvs, resource.Unorm16},
		"tiles":              {[]resource.Primitive{tiled}, uvs, resource.Float32},
		"colours from bytes": {[]resource.Primitive{colored(3.0 / 255)}, colors, resource.Unorm8},
		"a dark colour":      {[]resource.Primitive{colored(0.001)}, colors, resource.Unorm16},
		"an HDR colour":      {[]resource.Primitive{colored(7)}, colors, resource.Float32},
	} {
		if got := c.stream(&cookAll(t, defaults(), c.primitives...).Primitives[0]).Encoding; got != c.want {
			t.Errorf("%s is stored as %s, want %s", name, got, c.want)
		}
		if got := c.stream(&cookAll(t, lossless(), c.primitives...).Primitives[0]).Encoding; got != resource.Float32 {
			t.Errorf("%s is stored as %s with quantize off", name, got)
		}
	}
}

func TestSkinWeightsSumToExactlyOne(t *testing.T) {
	source, r := rich(12, 8), rand.New(rand.NewPCG(1, 1))
	for _, set := range source.Weights {
		for i := range set {
			set[i] = []float32{0, 0, -1, 1. / 3, 1e-9, 3e38, r.Float32()}[r.IntN(7)]
		}
		clear(set[:4])
	}
	p := cookOne(t, defaults(), source)
	for v := range p.Vertices {
		sum := 0
		for set, weights := range p.Weights {
			for i := 4 * v; i < 4*v+4; i++ {
				weight := int(weights.Data[2*i]) | int(weights.Data[2*i+1])<<8
				if sum += weight; weight == 0 && p.Joints[set][i] != 0 {
					t.Fatalf("an unused slot names joint %d", p.Joints[set][i])
				}
			}
		}
		if sum != math.MaxUint16 {
			t.Fatalf("the weights of vertex %d sum to %d", v, sum)
		}
	}
}

func TestNumbersThatAreNotFiniteAreNamed(t *testing.T) {
	for want, field := range map[string]func(p *resource.Primitive) *float32{
		"position":           func(p *resource.Primitive) *float32 { return &p.Positions[3*5] },
		"texture coordinate": func(p *resource.Primitive) *float32 { return &p.UVs[1][2*5+1] },
		"colour":             func(p *resource.Primitive) *float32 { return &p.Colors[0][4*5] },
		"skin weight":        func(p *resource.Primitive) *float32 { return &p.Weights[1][4*5] },
		"morph displacement": func(p *resource.Primitive) *float32 { return &p.Targets[0].Positions[3*5] },
	} {
		p := rich(4, 4)
		*field(&p) = float32(math.Inf(1))
		_, err := Cooker().Cook(t.Context(), fixture.Must(meshtest.Job(defaults(), rich(4, 4), p)))
		if want = "primitives.1: vertex 5 has a " + want + " of +Inf"; !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWorkersChangeNeitherResultNorPayload(t *testing.T) {
	job := fixture.Must(meshtest.Job(defaults(), rich(24, 12), smoothPlane(20), meshtest.Sheet(9, 9, plane)))
	payload, alone := slices.Clone(job.Payload), fixture.Must(Cooker().Cook(t.Context(), job))
	job.Spread = func(n int, do func(int)) {
		var group sync.WaitGroup
		for i := range n {
			group.Go(func() { do(i) })
		}
		group.Wait()
	}
	if !bytes.Equal(alone, fixture.Must(Cooker().Cook(t.Context(), job))) || !bytes.Equal(payload, job.Payload) {
		t.Error("the bytes changed")
	}
}

// watcher is a context that calls a function whenever it is asked for its error.
type watcher struct {
	context.Context
	ask func() error
}

func (w watcher) Err() error { return w.ask() }

func TestCancellingAtAnyMomentGivesTheContextsError(t *testing.T) {
	flat := rich(12, 8)
	flat.Normals = nil
	job := fixture.Must(meshtest.Job(defaults(), rich(12, 8), flat))
	for allowed := 0; ; allowed++ {
		asked := 0
		_, err := Cooker().Cook(watcher{t.Context(), func() error {
			if asked++; asked > allowed {
				return context.Canceled
			}
			return nil
		}}, job)
		if asked <= allowed {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled at check %d, the cook returned %v", allowed, err)
		}
	}
}

// tangle returns triangles that share edges and positions in any way, over numbers of any size.
func tangle(r *rand.Rand) resource.Primitive {
	p := rich(2+r.IntN(12), 2+r.IntN(12))
	vertices, wild := len(p.Positions)/3, r.IntN(3) == 0
	for range r.IntN(200) {
		a := r.IntN(len(p.Indices))
		p.Indices = append(p.Indices, p.Indices[a], p.Indices[max(a-1, 0)], uint32(r.IntN(vertices)))
	}
	for _, values := range [][]float32{p.Positions, p.Normals, p.UVs[0], p.Colors[0], p.Weights[0], p.Targets[0].Positions} {
		scale := []float32{1, 1, 1, 0, 1e-30, 1e-42, 1e20, 1e38}[r.IntN(8)]
		for i := range values {
			switch r.IntN(20) {
			case 0:
				values[i] = 0
			case 1:
				if wild {
					values[i] = math.MaxFloat32 * float32(r.IntN(3)-1)
				}
			default:
				values[i] *= scale
			}
		}
	}
	if r.IntN(3) == 0 {
		p.Normals = nil
	}
	if r.IntN(2) == 0 {
		p.UVs, p.Colors, p.Joints, p.Weights, p.Targets, p.Custom = nil, nil, nil, nil, nil, nil
	}
	return p
}

func TestAnyFiniteMeshCooks(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 3))
	for range 300 {
		source := tangle(r)
		p := cookOne(t, defaults(), source)
		decoded := p.Decode(0)
		all := slices.Concat(decoded.Positions, decoded.Normals, decoded.Tangents, slices.Concat(decoded.UVs...))
		for _, target := range p.Targets {
			all = slices.Concat(all, target.Normals, target.Tangents)
		}
		if p.LODs[0].Len() != len(source.Indices) || slices.ContainsFunc(all, notFinite) {
			t.Fatalf("%d of %d indices are left, or a number is not finite", p.LODs[0].Len(), len(source.Indices))
		}
	}
}

func FuzzCook(f *testing.F) {
	small := meshtest.Sheet(8, 8, plane)
	f.Add(fixture.Must(meshtest.Job(defaults(), rich(2, 2))).Payload)
	f.Add(fixture.Must(meshtest.Job(defaults(), small, meshtest.Torus(9, 8))).Payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		if data, err := Cooker().Cook(t.Context(), &cooker.Job{Payload: payload}); err == nil {
			if _, err := resource.Unpack(data, new(resource.CookedMesh)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
