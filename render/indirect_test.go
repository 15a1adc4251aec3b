package render_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestCaptureSetWithProbes(t *testing.T) {
	s := newStudio(t)
	for _, c := range []struct {
		name    string
		scene   func(*render.Renderer) *showcase.Set
		spacing float32
	}{
		{"bounce-box", showcase.ColorBox, 1},
		{"bounce-room", showcase.Sunroom, 1.3},
		{"bounce-yard", func(r *render.Renderer) *showcase.Set {
			set := showcase.Yard(r)
			addGlass(set)
			set.Dusk(150, 5, 1.5)
			return set
		}, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := studio{t, s.Renderer}
			set := s.set(c.scene)
			set.Indirect = render.Indirect{Live: true, Spacing: c.spacing}
			s.view(set, 160**enlarge, 90**enlarge)
			rendertest.Compare(t, c.name, s.draw(set))
		})
	}
}

// look adds a small view that shows radiance as it is, one sample a pixel.
func (s studio) look(set *showcase.Set, from, at space.Vec) *render.View {
	set.Look(from, at)
	set.Camera.FOV, set.Camera.ToneMap = 1.4, render.Linear
	view := s.view(set, 64, 48)
	view.Without = render.Antialiasing | render.Occlusion
	return view
}

// radiance draws a first frame or a still, in which the probes converge.
func (s studio) radiance(set *showcase.Set) [][3]float32 {
	s.Helper()
	pixels := s.after(set, 1)
	if set.Views[0].Viewport.Settling() {
		s.Error("a still is not finished")
	}
	return pixels
}

// after draws some frames, and returns the last.
func (s studio) after(set *showcase.Set, frames int) [][3]float32 {
	s.Helper()
	fixture.Check(s, set.Err)
	for range frames {
		fixture.Check(s, s.Render(&set.Snapshot))
	}
	pixels, err := set.Views[0].Viewport.CaptureRadiance()
	fixture.Check(s, err)
	return pixels
}

// measure returns the least, the mean and the greatest value of a channel.
func measure(pixels [][3]float32, channel int) (least, mean, most float64) {
	least = math.Inf(1)
	for _, p := range pixels {
		x := float64(p[channel])
		least, mean, most = min(least, x), mean+x/float64(len(pixels)), max(most, x)
	}
	return least, mean, most
}

func meanOf(pixels [][3]float32, channel int) float64 {
	_, mean, _ := measure(pixels, channel)
	return mean
}

// chalk returns a grey without a specular layer.
func chalk(albedo float32) resource.Material {
	m := showcase.Plain(albedo, albedo, albedo, 0, 1)
	m.IOR = 1
	return m
}

func all(m *render.Material) [6]*render.Material { return [6]*render.Material{m, m, m, m, m, m} }

func evenSky(radiance float32) render.Sky {
	c := space.Vec{radiance, radiance, radiance}
	return render.Sky{Zenith: c, Horizon: c, Ground: c}
}

func live(r *render.Renderer) *showcase.Set {
	set := showcase.New(r)
	set.Lights, set.Sky, set.Indirect.Live = nil, render.Sky{}, true
	return set
}

// A white thing under an even sky is as bright as the sky, whatever hides what. Under a
// black sky, a floor in the sun has nothing to get a bounce from.
func TestNothingIsCountedTwice(t *testing.T) {
	s := newStudio(t)
	set := s.set(live)
	set.Sky = evenSky(0.5)
	set.Sky.Backdrop = space.Vec{1, 1, 1}
	box, white := set.Mesh(showcase.Box()), set.Paint(showcase.Plain(1, 1, 1, 0, 0.6))
	set.Add(box, white, showcase.Wall(showcase.Floor, space.Vec{1.5, 0, 1.5}, 0.1))
	ball := set.Add(set.Mesh(showcase.Rock(8, 0, 0)), set.Paint(showcase.Plain(1, 1, 1, 1, 0.4)), showcase.At(0, 0.6, 0, 0.6))
	view := s.look(set, space.Vec{0.5, 1.5, 1.5}, space.Vec{})
	view.Still = true
	if least, _, most := measure(s.radiance(set), 1); least < 0.49 || most > 0.51 {
		t.Errorf("under a sky of 0.5, white is from %.4f to %.4f", least, most)
	}
	set.Scene.Remove(ball)
	set.Sky, set.Lights = render.Sky{}, []render.Light{{Direction: space.Vec{0, -1, 0}, Intensity: space.Vec{2, 2, 2}}}
	with := meanOf(s.radiance(set), 1)
	set.Indirect.Live = false
	if without := meanOf(s.radiance(set), 1); math.Abs(with/without-1) > 0.02 {
		t.Errorf("a floor in the sun is %.4f with probes, and %.4f without", with, without)
	}
}

// The sky is green and the sun blue, and neither may get in. The walls glow red: where they all give the
// radiance e and reflect the share a, that is e / (1 - a) everywhere, with each bounce counted once.
func TestASealedRoomHasOnlyItsOwnLight(t *testing.T) {
	s, random, rooms := newStudio(t), rand.New(rand.NewPCG(1, 3)), 2
	if testenv.Sweeping() {
		rooms = 40
	}
	paint := chalk(0.6)
	paint.Emissive = [3]float32{0.2, 0, 0}
	var worst [3]float64
	for room := range rooms {
		set := s.set(live)
		set.Sky.Zenith[1], set.Sky.Horizon[1], set.Sky.Ground[1] = 100, 100, 100
		sin, cos := math.Sincos(float64(room))
		set.Lights = []render.Light{{Direction: space.Vec{float32(sin), -1, float32(cos)}, Intensity: space.Vec{0, 0, 100 * math.Pi}}}
		half := space.Vec{1 + random.Float32(), 1 + random.Float32()/2, 1 + random.Float32()}
		box, turn := set.Mesh(showcase.Box()), space.Compose(space.Vec{random.Float32(), random.Float32(), 0}, space.Turn(space.Vec{0, 1, 0}, float32(room%2)*random.Float32()), space.Vec{1, 1, 1})
		for side, paint := range all(set.Paint(paint)) {
			set.Add(box, paint, turn.Mul(showcase.Wall(side, half, 0.1)))
		}
		// The camera looks along a wall and the ceiling, which leaves the least room to tell inside from out.
		s.look(set, turn.Point(half.Sub(space.Vec{0.2, 0.15, 0.6})), turn.Point(space.Vec{-1, 0, -1})).Camera.Exposure = 0.01 // which emissive colours do not follow
		pixels := s.radiance(set)
		_, meanSky, mostSky := measure(pixels, 1)
		least, _, most := measure(pixels, 0)
		if meanSky > 0.00001 || mostSky > 0.007 || least < 0.49 || most > 0.51 {
			t.Errorf("room %d lets in %.5f of the sky on average and %.4f at most, and its own light is from %.4f to %.4f, not 0.5", room, meanSky, mostSky, least, most)
		}
		// So small a view has coarse shadow maps, which let a little through the corners, with or without probes.
		if sun := meanOf(pixels, 2); sun > 0.0005 {
			t.Errorf("room %d lets in %.5f of the sun on average", room, sun)
		}
		worst = [3]float64{max(worst[0], meanSky), max(worst[1], mostSky), max(worst[2], 1-2*least, 2*most-1)}
	}
	t.Logf("at worst, %.4f%% of the sky gets in on average and %.3f%% at a pixel, and a room's own light is off by %.2f%%", 100*worst[0], 100*worst[1], 100*worst[2])
}

func TestMovingALampOrAWallMovesTheBounce(t *testing.T) {
	s := newStudio(t)
	set := s.set(live)
	half, paints := space.Vec{1.2, 1.1, 1.2}, all(set.Paint(chalk(0.6)))
	paints[showcase.Left], paints[showcase.Right] = set.Paint(showcase.Plain(0.8, 0.02, 0.02, 0, 1)), set.Paint(showcase.Plain(0.02, 0.8, 0.02, 0, 1))
	walls := set.Room(half, paints)
	set.Indirect.Spacing = 1.2
	// The spot lights only a side wall, and the camera sees only the back one.
	set.Lights = []render.Light{{Kind: render.Spot, Direction: space.Vec{-1, 0, 0}, Intensity: space.Vec{5, 5, 5}, InnerCone: 0.4, OuterCone: 0.6}}
	s.look(set, space.Vec{0, 0, -0.4}, space.Vec{0, 0, -1})
	pixels := s.radiance(set)
	bright := meanOf(pixels, 0)
	if green := meanOf(pixels, 1); bright < 0.02 || green > bright/8 {
		t.Errorf("lit by way of the red wall, the back is %.4f red and %.4f green", bright, green)
	}
	set.Lights[0].Direction[0] = 1
	pixels = s.after(set, 30)
	if red, green := meanOf(pixels, 0), meanOf(pixels, 1); math.Abs(green/bright-1) > 0.05 || red > green/8 {
		t.Errorf("lit by way of the green wall, the back is %.4f red and %.4f green, and not %.4f green", red, green, bright)
	}

	// From outside, and with the camera turned away from it, a lamp lights the room only while a wall is lifted.
	set.Lights[0].Position, set.Lights[0].Direction = space.Vec{0, 2.2, 0.6}, space.Vec{0, -1, 0}
	set.Lights[0].InnerCone, set.Lights[0].OuterCone, set.Lights[0].Intensity = 0.2, 0.3, space.Vec{30, 30, 30}
	closed := showcase.Wall(showcase.Ceiling, half, 0.1)
	set.Scene.Move(walls[showcase.Ceiling], showcase.At(0, 1.3, 0, 1).Mul(closed))
	open := meanOf(s.after(set, 15), 1)
	set.Scene.Move(walls[showcase.Ceiling], closed)
	if shut := meanOf(s.after(set, 40), 1); open < 0.02 || shut > open/100 {
		t.Errorf("the back is %.4f with the ceiling lifted, and %.4f with it shut", open, shut)
	}
	viewport := set.Views[0].Viewport
	if !viewport.Settling() {
		t.Error("the probes stop too soon")
	}
	if s.after(set, 24); viewport.Settling() {
		t.Error("the probes do not come to rest")
	}
}

func (s studio) bake(set *showcase.Set, grid resource.ProbeGrid, rounds int) *resource.ProbeField {
	s.Helper()
	fixture.Check(s, set.Err)
	field, err := s.Bake(s.Context(), &set.Snapshot, grid, 1, rounds, nil)
	fixture.Check(s, err)
	return field
}

func TestRaysSeeHolesAndPoses(t *testing.T) {
	for _, way := range []gpu.Tracing{gpu.RayQueries, gpu.RayPipeline} {
		t.Run(string(way), func(t *testing.T) {
			t.Setenv("GIBBON_TRACING", string(way))
			s := newStudio(t)
			if got := s.Device().Adapter.Tracing; got != way {
				t.Fatalf("the device traces by %q", got)
			}
			set := s.set(live)
			// One probe is at the origin, and the middle texel of its tile faces +Z.
			grid, origin := resource.ProbeGrid{Spacing: 0.02, Count: [3]int32{1, 1, 1}}, showcase.At(0.01, 0.01, 0.01, 1)
			openSky := func() float64 { return float64(half.ToFloat32(s.bake(set, grid, 16).Irradiance[4*24+3])) }
			want := func(what string, share float64) {
				t.Helper()
				if open := openSky(); math.Abs(open-share) > 0.02 {
					t.Errorf("%s, %.3f of the sky is open, and not %.3f", what, open, share)
				}
			}
			want("in an empty scene", 1)

			paint := chalk(0.5)
			paint.AlphaMode, paint.BaseColorTexture = "mask", set.Slot(16, resource.UsageColor, func(u, _ float64) [4]float64 { return [4]float64{1, 1, 1, math.Floor(2 * u)} })
			square := showcase.Square(1)
			square.Joints, square.Weights = []resource.Array[uint16]{make([]uint16, 16)}, []resource.Array[float32]{slices.Repeat([]float32{1, 0, 0, 0}, 4)}
			mesh, facing := set.Mesh(square), space.Compose(space.Vec{0, 0, 1}, space.Turn(space.Vec{1, 0, 0}, -math.Pi/2), space.Vec{1, 1, 1})
			h := set.Add(mesh, set.Paint(paint), origin.Mul(facing))
			want("behind half a square", 1-squareShare(1)/2)
			paint.Transmission = &resource.Transmission{Factor: 1}
			set.Scene.Set(h, render.Object{Mesh: mesh, Materials: []*render.Material{set.Paint(paint)}, Transform: origin.Mul(facing)})
			want("behind glass", 1)
			set.Scene.Set(h, render.Object{Mesh: mesh, Transform: origin.Mul(facing)})
			want("behind a square", 1-squareShare(1))
			for _, distance := range []float32{2, 0.5} { // built, and then refitted
				set.Scene.Pose(h, []space.Transform{showcase.At(0, 1-distance, 0, 1)}, nil)
				want("behind a skinned square", 1-squareShare(float64(distance)))
			}
			set.Scene.Move(h, showcase.At(0, 0, 0, 0))
			want("with a square of no size", 1)
			set.Scene.Remove(h)
			set.Add(mesh, nil, origin.Mul(facing))
			want("behind another square", 1-squareShare(1))
			mesh.Destroy()
			want("after its mesh is destroyed", 1)

			cooked, err := showcase.Cook(showcase.Rock(24, 0, 0), resource.Ref{})
			fixture.Check(t, err)
			ball, err := s.NewMesh(cooked)
			fixture.Check(t, err)
			defer ball.Destroy()
			set.Add(ball, nil, origin.Mul(showcase.At(0, 0, 1.5, 1)))
			want("behind a ball", 1-1/2.25)
			fine := openSky()
			fixture.Check(t, ball.Shrink(99))
			if open := openSky(); open < fine+0.002 || open > fine+0.1 {
				t.Errorf("behind its coarsest level, which lies inside it, %.3f of the sky is open", open)
			}
			fixture.Check(t, ball.Refine(cooked))
			want("once it is refined", 1-1/2.25)
		})
	}
}

func TestBothWaysOfTracingAndABakeAgree(t *testing.T) {
	var field *resource.ProbeField
	var first [][3]float32
	for _, c := range []struct {
		way    string
		source render.IndirectSource
		within float64
	}{{"queries", render.LiveProbes, 0}, {"pipeline", render.LiveProbes, 0.001}, {"off", render.BakedProbes, 0.03}} {
		t.Run(c.way, func(t *testing.T) {
			t.Setenv("GIBBON_TRACING", c.way)
			s := newStudio(t)
			set := s.set(showcase.Sunroom)
			set.Indirect = render.Indirect{Live: true, Spacing: 1.7}
			s.look(set, space.Vec{-1, 0, 2}, space.Vec{3, 0.5, -1})
			if !s.CanTrace() {
				if got := s.Source(set.Indirect).String(); got != "image-based light" {
					t.Errorf("with nothing baked, the source is %s", got)
				}
				if _, err := s.Bake(t.Context(), &set.Snapshot, field.ProbeGrid, 1, 0, nil); err == nil || !strings.Contains(err.Error(), "needs ray tracing") {
					t.Errorf("baking gave %v", err)
				}
				var err error
				set.Indirect.Baked, err = s.NewProbes(field)
				fixture.Check(t, err)
				defer set.Indirect.Baked.Destroy()
			}
			if got := s.Source(set.Indirect); got != c.source {
				t.Errorf("the source is %v", got)
			}
			pixels := s.radiance(set)
			if first == nil {
				first, field = pixels, s.bake(set, render.GridAround(set.Scene.Bounds(), 1.7), 48)
			}
			var off float64
			for i := range pixels {
				off += math.Abs(float64(pixels[i][0]-first[i][0])) / float64(len(pixels)) / meanOf(first, 0)
			}
			if t.Logf("the mean is off by %+.3f%%, and pixels by %.3f%% of it", 100*(meanOf(pixels, 0)/meanOf(first, 0)-1), 100*off); !(off <= c.within) {
				t.Error("that is too much")
			}
		})
	}
}

func TestProbesScrollAndRestWithoutAllocating(t *testing.T) {
	s := newStudio(t)
	set := s.set(live)
	// A tunnel, longer than the finest window, that glows red in one half and green in the other.
	for i, color := range [...][3]float32{{1, 0, 0}, {0, 1, 0}} {
		paint := chalk(0.5)
		paint.Emissive = color
		for _, side := range []int{showcase.Floor, showcase.Ceiling, showcase.Back, showcase.Front} {
			set.Add(set.Mesh(showcase.Box()), set.Paint(paint), showcase.At(float32(18*i-9), 0, 0, 1).Mul(showcase.Wall(side, space.Vec{8.9, 0.6, 0.6}, 0.1)))
		}
	}
	view := s.look(set, space.Vec{-10, 0, 0}, space.Vec{-10, 0, -1})
	s.radiance(set)
	traces := func() bool {
		fixture.Check(t, errors.Join(s.Render(&set.Snapshot), s.Finish()))
		return slices.ContainsFunc(s.Times().Passes, func(p render.PassTime) bool { return p.Name == "probe rays" || p.Name == "structures" })
	}
	if traces() {
		t.Error("a frame in which nothing changed traced rays")
	}
	// The last slots that the camera comes to held red probes.
	step := func() {
		view.Camera.Transform[0][3]++
		set.Scene.Move(set.Objects[0], showcase.At(0, view.Camera.Transform[0][3]*1e-4, 0, 1).Mul(set.Places[0]))
		fixture.Check(t, s.Render(&set.Snapshot))
	}
	for range 9 {
		step()
	}
	if n := testing.AllocsPerRun(10, step); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
	pixels, err := view.Viewport.CaptureRadiance()
	fixture.Check(t, err)
	if red, green := meanOf(pixels, 0), meanOf(pixels, 1); red > 0.02 || math.Abs(green-2) > 0.15 {
		t.Errorf("on arrival the wall is %.3f red and %.3f green, and not 0 and 2", red, green)
	}
}

// Probes hang half a spacing above this floor, where the panel gives a third more light.
func TestAFloorGetsItsOwnLightAndNotThatOfTheProbes(t *testing.T) {
	s := newStudio(t)
	set := s.set(live)
	panel, box := chalk(0), set.Mesh(showcase.Box())
	panel.Emissive = [3]float32{1, 1, 1}
	set.Add(box, set.Paint(chalk(1)), showcase.Wall(showcase.Floor, space.Vec{1, 0, 1}, 0.1))
	set.Add(box, set.Paint(panel), showcase.At(0.5, 0, 0.5, 1).Mul(showcase.Wall(showcase.Ceiling, space.Vec{1.4, 2.2, 1.4}, 0.1)))
	s.look(set, space.Vec{0.5, 1, 0.51}, space.Vec{0.5, 0, 0.5}).Camera.FOV = 0.02
	if got, want := meanOf(s.radiance(set), 1), squareShare(2.2/1.5); math.Abs(got/want-1) > 0.03 {
		t.Errorf("the floor is %.4f, and not %.4f", got, want)
	}
}

// squareShare is the form factor of the square from -1 to 1, from a point on its axis.
func squareShare(distance float64) float64 {
	x := 1 / math.Hypot(1, distance)
	return 4 / math.Pi * x * math.Atan(x)
}
