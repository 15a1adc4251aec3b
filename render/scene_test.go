package render

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// jointed returns the quad with its left side on joint 0 and its right on joint 1,
// by way of a second set of influences. Its morph target lifts its top by 1.
func jointed() resource.CookedPrimitive {
	const all = math.MaxUint16
	p := quad()
	p.Joints = []resource.Array[uint16]{make([]uint16, 16), {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0}}
	p.Weights = []resource.Stream{
		stream[uint16](resource.Unorm16, all, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, all, 0, 0),
		stream[uint16](resource.Unorm16, 0, 0, 0, 0, 0, 0, 0, all, 0, 0, 0, all, 0, 0, 0, 0),
	}
	p.Targets = []resource.Target{{}, {Positions: []float32{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0}}}
	return p
}

// covered returns the box of the pixels that are not black.
func covered(green []float64) (box [4]float64) {
	box = [4]float64{1, 1, -1, -1}
	for i, g := range green {
		if x, y := place(i); g > 0 {
			box = [4]float64{min(box[0], x-1.0/side), min(box[1], y-1.0/side), max(box[2], x+1.0/side), max(box[3], y+1.0/side)}
		}
	}
	return box
}

func TestMorphsThenJointsThenTheTransform(t *testing.T) {
	s := newStage(t)
	s.Lights = []Light{{Direction: space.Vec{0, 0, -1}, Intensity: one.Scale(math.Pi)}}
	// It stands out of view, and only its joints bring it in.
	h := s.add(s.mesh(jointed()), matte(0.5, 0.5, 0.5), nil, scaled(space.Vec{-5, 0, 0}, 0.25, 0.25))
	for _, c := range []struct {
		name    string
		joints  []space.Transform
		weights []float32
		want    [4]float64
	}{
		{"no pose", nil, nil, [4]float64{1, 1, -1, -1}},
		{"joints", []space.Transform{at(19, 0, 0), at(22, 0, 0)}, nil, [4]float64{-0.5, -0.25, 0.75, 0.25}},
		{"a morph under scaling joints", []space.Transform{scaled(space.Vec{20}, 1, 2), scaled(space.Vec{20}, 1, 2)}, []float32{9, 0.5, 9}, [4]float64{-0.25, -0.5, 0.25, 0.75}},
		{"too few joints", []space.Transform{at(21, 1, 0)}, []float32{0, -1}, [4]float64{0, 0, 0.5, 0.25}},
	} {
		s.Scene.Pose(h, c.joints, c.weights)
		if got := covered(s.radiance()); got != c.want {
			t.Errorf("with %s it covers %v, want %v", c.name, got, c.want)
		}
	}
	s.Scene.Move(h, at(-20, 0, 0))
	turned := space.Compose(space.Vec{20}, space.Turn(space.Vec{1, 0, 0}, math.Pi/3), one)
	s.Scene.Pose(h, []space.Transform{turned, turned}, nil)
	s.draw().want("a normal turned by 60 degrees", 0, 0, 0.25)
}

func TestVelocityOfObjectsSkinsAndTheCamera(t *testing.T) {
	s := newStage(t)
	s.Views[0].Debug = DebugVelocity
	h := s.add(s.mesh(jointed()), unlit(1, 1, 1, 1), nil, at(0, 0, 0))
	pose := func(x, y float32) { s.Scene.Pose(h, []space.Transform{at(x, y, 0), at(x, y, 0)}, nil) }
	for _, c := range []struct {
		name   string
		change func()
		x, y   float64 // in pixels, to the right and down
	}{
		{"the first frame", func() { pose(0, 0) }, 0, 0},
		{"two moves", func() { s.Scene.Move(h, at(9, 0, 0)); s.Scene.Move(h, at(0.25, 0, 0)) }, 4, 0},
		{"a rest", func() {}, 0, 0},
		{"a pose", func() { pose(0, 0.5) }, 0, -8},
		{"a move without a pose", func() { s.Scene.Move(h, at(0, 0, 0)) }, -4, 0},
		{"the camera's move", func() { s.Views[0].Camera.Transform = at(0.125, 0.25, 5) }, -2, 4},
	} {
		c.change()
		got := s.draw().at(0, 0)
		if x, y := (float64(got.R)/255-0.5)*32, (float64(got.G)/255-0.5)*32; math.Abs(x-c.x) > 0.15 || math.Abs(y-c.y) > 0.15 {
			t.Errorf("%s gives the velocity (%.1f, %.1f), want (%v, %v)", c.name, x, y, c.x, c.y)
		}
	}
}

func TestAntialiasingLeavesNoTrailAndSettles(t *testing.T) {
	s := newStage(t)
	view := &s.Views[0]
	view.Without, view.Camera.ToneMap = Occlusion, Linear
	s.add(s.quad, unlit(0, 0, 0, 1), nil, at(0, 0, -1))
	h := s.add(s.quad, unlit(1, 1, 1, 1), nil, scaled(space.Vec{-0.7}, 0.2, 0.5))
	if s.draw(); view.Viewport.Settling() {
		t.Error("a first frame is not settled")
	}
	const edge = 0.5 + 0.5/side // a quarter into a pixel
	for x := float32(-0.4); x < 0.3; x += 0.2 {
		s.Scene.Move(h, scaled(space.Vec{x}, 0.2, 0.5))
		p := s.draw()
		p.want("where it is", float64(x), 0, 1)
		p.want("where it was", float64(x)-0.34, 0, 0)
	}
	s.Scene.Move(h, scaled(space.Vec{edge - 0.2}, 0.2, 0.5))
	frames := 1
	for s.draw(); view.Viewport.Settling() && frames < 100; frames++ {
		s.draw()
	}
	if got := s.radiance()[side/2*side+side*3/4]; frames > settledFrames+1 || math.Abs(got-0.25) > 0.07 {
		t.Errorf("after %d frames, a pixel that is a quarter covered has %.2f", frames, got)
	}
}

// TestAnyEditsDrawAsAFreshSceneDoes holds the tables, groups and poses that a scene
// keeps up to those of one that is built at once.
func TestAnyEditsDrawAsAFreshSceneDoes(t *testing.T) {
	s := shadowed(t)
	s.Scene.Destroy()
	s.Views[0].Without |= Shadows // whose cascades follow the bounds, which lag
	random := rand.New(rand.NewPCG(2, 2))
	above := stepped()
	above.Positions.Offset[2] = 0.001
	two, err := s.NewMesh(&resource.CookedMesh{Primitives: []resource.CookedPrimitive{jointed(), above}})
	s.check(err)
	defer two.Destroy()
	meshes, paints := []*Mesh{nil, s.quad, two, s.mesh(stepped())}, []*Material{nil}
	for i, mode := range []string{"opaque", "mask", "blend", "blend"} {
		m := matte(float32(i)/3, 0.5, float32(i%2))
		m.AlphaMode, m.BaseColor[3], m.DoubleSided = mode, 0.6, i == 3
		paint, err := s.NewMaterial(&m, nil)
		s.check(err)
		defer paint.Destroy()
		paints = append(paints, paint)
	}
	type kept struct {
		Object
		Handle
		weights []float32
	}
	var objects []kept
	var gone Handle
	somewhere := func() space.Transform {
		return scaled(space.Vec{2*random.Float32() - 1, 2*random.Float32() - 1, random.Float32()}, (random.Float32()-0.5)/2, 0.1)
	}
	anything := func() Object {
		return Object{Mesh: meshes[random.IntN(4)], Materials: []*Material{paints[random.IntN(5)], paints[random.IntN(5)]}[:random.IntN(3)], Transform: somewhere()}
	}
	for round := range 40 {
		for range random.IntN(30) {
			i := random.IntN(len(objects) + 1)
			switch edit := random.IntN(6); {
			case i == len(objects) || edit < 2 && round < 25:
				o := anything()
				objects = append(objects, kept{o, s.Scene.Add(o), nil})
			case edit < 3:
				gone = objects[i].Handle
				s.Scene.Remove(gone)
				objects = slices.Delete(objects, i, i+1)
			case edit == 3:
				objects[i].Object = anything()
				s.Scene.Set(objects[i].Handle, objects[i].Object)
			case edit == 4:
				objects[i].Transform = somewhere()
				s.Scene.Move(objects[i].Handle, objects[i].Transform)
			default:
				objects[i].weights = []float32{0, 3 * random.Float32()}
				s.Scene.Pose(objects[i].Handle, nil, objects[i].weights)
			}
			s.Scene.Move(gone, at(0, 0, 0)) // which names nothing, whoever has its row
		}
		got, edited, fresh := s.draw(), s.Scene, new(Scene)
		for _, o := range objects {
			if h := fresh.Add(o.Object); o.weights != nil {
				fresh.Pose(h, nil, o.weights)
			}
		}
		s.Scene = fresh
		if !bytes.Equal(got.Pix, s.draw().Pix) || edited.Len() != len(objects) {
			t.Errorf("round %d, with %d objects, differs", round, len(objects))
		}
		fresh.Destroy()
		s.Scene = edited
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector empties the sync.Pool that purego's calls draw on")
	}
	s := shadowed(t)
	s.Views[0].Without, s.Views[0].Outline.Width = 0, 1
	pane, glass := unlit(1, 1, 1, 0.5), matte(1, 1, 1)
	pane.AlphaMode, glass.Transmission = "blend", &resource.Transmission{Factor: 1}
	s.add(s.quad, pane, nil, at(0, 0, 1), at(0, 0, 2))
	s.add(s.quad, glass, nil, at(0, 0, 3))
	h := s.add(s.mesh(jointed()), matte(1, 1, 1), nil, roof(0))
	s.Lights = append(s.Lights, slices.Repeat([]Light{{Kind: Spot, Intensity: one, OuterCone: 1}}, 9)...)
	joints, weights := []space.Transform{at(0, 0, 0), at(0, 0, 0)}, []float32{0, 1}
	frame := func() {
		s.Time += 0.001
		s.Lights[1].Position[0], s.Views[0].Camera.Transform = s.Time, at(s.Time, 0, 5)
		s.Scene.Move(h, roof(s.Time))
		s.Scene.Pose(h, joints, weights)
		s.check(s.Render(&s.Snapshot))
	}
	// AllocsPerRun warms up with the first run. The second has fewer passes, in other places.
	runs := 0
	if n := testing.AllocsPerRun(1, func() {
		for _, without := range [][]Omission{{ShadowCache, ShadowCache, ShadowCache, ShadowCache}, {0, Shadows, Occlusion, 0, Antialiasing}}[runs] {
			s.Views[0].Without = without
			frame()
		}
		runs++
	}); n != 0 {
		t.Errorf("%v allocations in five frames", n)
	}
}

func TestBoundsDrawInAgain(t *testing.T) {
	var s Scene
	mesh := &Mesh{box: space.Box{Max: one}}
	for range 5000 {
		s.Add(Object{Mesh: mesh, Transform: at(0, 0, 0)})
	}
	far := s.Add(Object{Mesh: mesh, Transform: at(9, 0, 0)})
	s.Add(Object{Mesh: mesh, Transform: at(float32(math.NaN()), 0, 0)})
	if got := s.Bounds(); got.Max != (space.Vec{10, 1, 1}) {
		t.Errorf("the bounds are %v", got)
	}
	s.Remove(far)
	for range 3 {
		s.sweep()
	}
	if got := s.Bounds(); got != mesh.box {
		t.Errorf("without the far object, the bounds are %v", got)
	}
}

// BenchmarkMove times the scene's share of a frame in which 1,000 of 100,000 objects move.
func BenchmarkMove(b *testing.B) {
	var s Scene
	mesh := &Mesh{box: space.Box{Max: one}, primitives: make([]primitive, 1)}
	var handles []Handle
	for range 100_000 {
		handles = append(handles, s.Add(Object{Mesh: mesh, Transform: at(0, 0, 0)}))
	}
	for t := at(0, 0, 0); b.Loop(); t[0][3]++ {
		for i := 0; i < len(handles); i += 100 {
			s.Move(handles[i], t)
		}
		s.sweep()
		s.drawn()
	}
}
