package render

import (
	"bytes"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

var one = space.Vec{1, 1, 1}

// whites returns materials that absorb nothing.
func whites() map[string]resource.Material {
	white := func(metallic, roughness float32, change func(*resource.Material)) resource.Material {
		m := resource.Default[resource.Material]()
		if m.Metallic, m.Roughness = metallic, roughness; change != nil {
			change(&m)
		}
		return m
	}
	return map[string]resource.Material{
		"rough metal": white(1, 1, nil), "satin metal": white(1, 0.5, nil), "half metal": white(0.5, 0.7, nil),
		"rough plastic": white(0, 1, nil), "satin plastic": white(0, 0.5, nil),
		"dense":    white(0, 0.6, func(m *resource.Material) { m.IOR = 2.4 }),
		"specular": white(0, 0.5, func(m *resource.Material) { m.Specular = &resource.Specular{Factor: 0.5, Color: [3]float32{3, 3, 3}} }),
		"coated":   white(1, 0.8, func(m *resource.Material) { m.Clearcoat = &resource.Clearcoat{Factor: 1, Roughness: 0.5} }),
		"sheen":    white(0, 0.8, func(m *resource.Material) { m.Sheen = &resource.Sheen{Color: one, Roughness: 0.6} }),
	}
}

// TestWhiteFurnace puts white balls in even light of radiance 1, in which they must
// vanish. Made of many suns, the light checks the lobes themselves against their table.
func TestWhiteFurnace(t *testing.T) {
	const suns = 600
	s := newStage(t)
	ball := s.ball()
	furnace := func(tolerance, within float64, materials map[string]resource.Material) {
		var worst float64
		for name, m := range materials {
			s.add(ball, m, nil, at(0, 0, 0))
			for i, got := range s.radiance() {
				if x, y := place(i); math.Hypot(x, y) < within {
					if worst = max(worst, math.Abs(got-1)); !(math.Abs(got-1) <= tolerance) {
						t.Errorf("%s under %d suns has the radiance %.3f at (%.2f, %.2f)", name, len(s.Lights), got, x, y)
						break
					}
				}
			}
			s.Scene.Destroy()
		}
		t.Logf("under %d suns the worst pixel is off by %.2f%%", len(s.Lights), 100*worst)
	}
	materials := whites()
	mirror, glass := materials["rough metal"], materials["satin plastic"]
	mirror.Roughness, glass.Transmission = 0, &resource.Transmission{Factor: 1}
	materials["mirror"], materials["glass"] = mirror, glass
	s.Sky = Sky{Zenith: one, Horizon: one, Ground: one, Backdrop: one}
	furnace(0.002, 2, materials)

	s.Sky = Sky{}
	for i := range suns {
		z := 1 - (2*float64(i)+1)/suns
		sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
		ring := math.Sqrt(1 - z*z)
		s.Lights = append(s.Lights, Light{Direction: space.Vec{float32(ring * cos), float32(ring * sin), float32(z)}, Intensity: one.Scale(4 * math.Pi / suns)})
	}
	furnace(0.005, 0.9, whites())
}

func TestClustersLoseNoLight(t *testing.T) {
	s := newStage(t)
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	tilt := space.Compose(space.Vec{}, space.Turn(space.Vec{1, 0, 0}, -1), space.Vec{9, 9, 9})
	normal := tilt.Axis(2).Unit()
	s.add(s.quad, matte(1, 1, 1), nil, tilt)
	const size = 96 // several tiles
	s.check(s.Views[0].Viewport.Resize(size, size))
	for _, c := range []struct {
		lights    int
		reach     float32
		fov       float32
		overflows bool
	}{{300, 0.6, 0, false}, {2500, 0.4, 0.5, false}, {1600, 40, 0.5, true}} {
		s.Lights, s.Views[0].Camera.FOV, s.Views[0].Debug = nil, c.fov, 0
		for i := range c.lights {
			s.Lights = append(s.Lights, Light{
				Kind: Point + LightKind(i%2), Position: tilt.Point(space.Vec{between(-0.2, 0.2), between(-0.4, 0.4), between(0.02, 0.04)}),
				Direction: space.Vec{between(-1, 1), -1, between(-1, 0)}, Intensity: one.Scale(0.01), Range: c.reach, InnerCone: 0.2, OuterCone: between(0.5, 1.2),
			})
		}
		for i, got := range s.radiance() {
			if i%7 != 0 {
				continue
			}
			clip := space.Vec{(float32(i%size)+0.5)/size*2 - 1, 1 - (float32(i/size)+0.5)/size*2}
			from, ray := clip.Add(space.Vec{2: 5}), space.Vec{2: -1}
			if c.fov > 0 {
				from, ray = space.Vec{2: 5}, ray.Add(clip.Scale(float32(math.Tan(float64(c.fov)/2))))
			}
			point, want := from.Add(ray.Scale(-from.Dot(normal)/ray.Dot(normal))), 0.0
			for _, l := range s.Lights { // as KHR_lights_punctual has it
				to := l.Position.Sub(point)
				distance, cone := float64(to.Length()), 1.0
				if inner, outer := math.Cos(float64(l.InnerCone)), math.Cos(float64(l.OuterCone)); l.Kind == Spot {
					cone = min(max((float64(-to.Unit().Dot(l.Direction.Unit()))-outer)/(inner-outer), 0), 1)
				}
				want += 0.01 * max(1-math.Pow(distance/float64(l.Range), 4), 0) * cone * cone / (distance * distance) * float64(to.Unit().Dot(normal)) / math.Pi
			}
			if math.Abs(got-want) > 0.001+0.005*want {
				t.Fatalf("%d lights give pixel %d the radiance %v, want %v", c.lights, i, got, want)
			}
		}
		s.Views[0].Debug = DebugLights
		pixels := s.draw().Pix
		if shown := bytes.Contains(pixels, []byte{255, 0, 255, 255}); shown != c.overflows {
			t.Errorf("with %d lights, the debug view shows overflow: %v", c.lights, shown)
		}
	}
}

// shadowed returns a stage whose sun falls at 45 degrees on a floor that fills it.
// A roof at (x, y, 1) shades the floor around (x + 1, y).
func shadowed(t *testing.T) *stage {
	s := newStage(t)
	s.Views[0].Without &^= Shadows
	s.Lights = []Light{{Direction: space.Vec{1, 0, -1}, Intensity: one.Scale(math.Pi * math.Sqrt2)}}
	s.add(s.quad, matte(0.5, 0.5, 0.5), nil, at(0, 0, 0))
	return s
}

func roof(y float32) space.Transform { return scaled(space.Vec{-1.5, y, 1}, 0.2, 0.2) }

func TestWhatCastsAShadow(t *testing.T) {
	s := shadowed(t)
	paint := func(mode string, alpha float32) resource.Material {
		m := matte(1, 1, 1)
		m.AlphaMode, m.BaseColor[3] = mode, alpha
		return m
	}
	glass := matte(1, 1, 1)
	glass.Transmission = &resource.Transmission{Factor: 1}
	for name, c := range map[string]struct {
		resource.Material
		want float64
	}{
		"solid": {paint("opaque", 0), 0}, "a hole": {paint("mask", 0.4), 0.5}, "masked": {paint("mask", 0.6), 0},
		"faint": {paint("blend", 0.4), 0.5}, "dense": {paint("blend", 0.6), 0}, "glass": {glass, 0.5},
	} {
		h := s.add(s.quad, c.Material, nil, roof(0))
		p := s.draw()
		p.want("under a roof out of view that is "+name, -0.5, 0, c.want)
		p.want("beside its shadow", -0.2, 0, 0.5)
		s.Scene.Remove(h)
	}
	h := s.Scene.Add(Object{Mesh: s.quad, Transform: roof(0), NoShadow: true})
	s.draw().want("under a roof without a shadow", -0.5, 0, 0.5)
	s.Scene.Set(h, Object{Mesh: s.quad, Transform: roof(0)})
	s.add(s.quad, paint("blend", 0.4), nil, at(0, 0, 0.01))
	s.draw().want("a blended surface in the shadow", -0.5, 0, 0)
}

func TestSurfacesDoNotShadowThemselves(t *testing.T) {
	s := shadowed(t)
	s.Scene.Destroy()
	s.add(s.ball(), matte(1, 1, 1), nil, at(0, 0, 0))
	for _, height := range []float32{1, 0.3, 0.05} {
		s.Lights[0].Direction[2] = -height
		with := s.radiance()
		s.Views[0].Without ^= Shadows
		without := s.radiance()
		s.Views[0].Without ^= Shadows
		for i := range with {
			if x, y := place(i); without[i]-with[i] > 0.02 && math.Hypot(x, y) < 0.9 {
				t.Fatalf("with the sun at %v, (%.2f, %.2f) has %.3f of %.3f", height, x, y, with[i], without[i])
			}
		}
	}
}

func TestCachedShadowsEqualFreshOnes(t *testing.T) {
	s := shadowed(t)
	s.Views[0].Camera.FOV, s.Views[0].Camera.Near, s.Views[0].Camera.Far = 0.5, 0.1, 0
	s.add(s.quad, matte(1, 1, 1), nil, scaled(space.Vec{0, 0, -9}, 60, 60)) // so that all cascades are in use
	s.Views = append(s.Views, s.Views[0])
	s.Views[1].Viewport, s.Views[1].Without = s.viewport(), s.Views[0].Without|ShadowCache
	both, masked := s.Views, matte(1, 1, 1)
	masked.AlphaMode = "mask"
	with := textures{}
	masked.BaseColorTexture = s.texel(with, 0, 0, 0, 0)
	var moving, bending Handle
	doomed := s.mesh(quad())
	var last picture
	for _, step := range []struct {
		name    string
		change  func()
		redraws int // -1 for any but none
	}{
		{"the first frame", func() { moving = s.add(s.quad, matte(1, 1, 1), nil, roof(0)) }, cascadeCount},
		{"a first move", func() { s.Scene.Move(moving, roof(0.3)) }, -1},
		{"a second move", func() { s.Scene.Move(moving, roof(0.6)) }, -1},
		{"a new object", func() { s.add(doomed, matte(1, 1, 1), nil, roof(-0.6)) }, -1},
		{"a destroyed mesh", doomed.Destroy, -1},
		{"a frame that the viewport missed", func() {
			s.Scene.Move(moving, roof(-0.3))
			s.check(s.Render(&Snapshot{Scene: s.Scene, Views: both[1:]}))
		}, -1},
		{"a pose", func() {
			bending = s.add(s.mesh(jointed()), matte(1, 1, 1), nil, roof(0.5))
			s.Scene.Pose(bending, []space.Transform{at(0, 0, 0), at(2, 0, 0)}, nil)
		}, -1},
		{"another pose", func() { s.Scene.Pose(bending, []space.Transform{at(0, 0, 0), at(4, 0, 0)}, nil) }, -1},
		{"a texture that no longer cuts a hole", func() {
			s.add(s.quad, masked, with, roof(0.1))
			s.check(s.Render(&s.Snapshot))
			with[masked.BaseColorTexture.Texture].Destroy()
		}, -1},
		{"a turn of the sun", func() { s.Lights[0].Direction[1] = 0.2 }, -1},
		{"a removal", func() { s.Scene.Remove(moving) }, -1},
		{"a step of the camera", func() { s.Views[0].Camera.Transform = at(0.4, 0, 3) }, -1},
	} {
		s.Views = both[:1]
		step.change()
		if n := s.passes("shadow"); n == 0 || step.redraws > 0 && n != step.redraws {
			t.Errorf("%s has %d shadow passes", step.name, n)
		}
		changed := s.capture(0)
		if n := s.passes("shadow"); n != 0 {
			t.Errorf("the still frame after %s has %d shadow passes", step.name, n)
		}
		s.Views, both[1].Camera = both, both[0].Camera
		cached := s.draw()
		if fresh := s.capture(1); !bytes.Equal(cached.Pix, fresh.Pix) || !bytes.Equal(changed.Pix, fresh.Pix) {
			t.Errorf("after %s, the cached shadows differ from fresh ones", step.name)
		}
		if last.RGBA != nil && bytes.Equal(last.Pix, cached.Pix) {
			t.Errorf("%s does not show", step.name)
		}
		last = cached
	}
	s.Views = both[:1]
	s.Scene.Move(bending, roof(0.7))
	if n := s.passes("shadow"); n > cascadeCount {
		t.Errorf("a move had the resting objects drawn again: %d passes", n)
	}
}

func TestOcclusionInACorner(t *testing.T) {
	s := newStage(t)
	const size = 128
	s.check(s.Views[0].Viewport.Resize(size, size))
	s.Views[0].Without, s.Views[0].Debug = Antialiasing, DebugOcclusion
	// Two walls meet at a right angle along x = 0. In the corner each sees half the sky.
	for _, side := range []float32{-1, 1} {
		turn := space.Turn(space.Vec{0, 1, 0}, -side*math.Pi/4)
		s.add(s.quad, matte(1, 1, 1), nil, space.Compose(space.Vec{side * math.Sqrt2, 0, math.Sqrt2}, turn, one.Scale(2)))
	}
	p := s.draw()
	corner, open := float64(p.RGBAAt(size/2, size/2).R)/255, float64(p.RGBAAt(size/8, size/2).R)/255
	if math.Abs(corner-0.5) > 0.17 || open < 0.99 {
		t.Errorf("%.2f of the sky is seen in the corner, and %.2f far from it", corner, open)
	}
}

func TestGlassRefractsAndAbsorbs(t *testing.T) {
	s := newStage(t)
	s.add(s.quad, unlit(0.6, 0.6, 0.6, 1), nil, at(1, 0, -2))
	glass := matte(1, 1, 1)
	glass.Roughness, glass.IOR, glass.Transmission = 0, 1.5, &resource.Transmission{Factor: 1}
	glass.Volume = &resource.Volume{Thickness: 2, AttenuationDistance: 2, AttenuationColor: [3]float32{1, 0.5, 0.25}}
	// By Snell's law, a face at 30 degrees turns the ray by 10.5, which over 2 units is 0.365 to the left.
	s.add(s.quad, glass, nil, space.Compose(space.Vec{}, space.Turn(space.Vec{0, 1, 0}, math.Pi/6), one))
	p := s.show()
	p.want("through the glass, less 4% reflected", 0.42, 0, 0.576, 0.288, 0.144)
	p.want("where it shows what lies beside", 0.3, 0, 0)
}

func TestAgXKeepsGreyAndRisesToWhite(t *testing.T) {
	s := newStage(t)
	s.Views[0].Camera.ToneMap = AgX
	shown := func(r, g, b float32) color.RGBA {
		s.add(s.quad, unlit(r, g, b, 1), nil, at(0, 0, 0))
		return s.show().at(0, 0)
	}
	var greys []int
	for _, x := range []float32{0, 0.02, 0.18, 1, 4, 17} {
		c := shown(x, x, x)
		if greys = append(greys, int(c.G)); max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 1 {
			t.Errorf("the grey %v is shown as %v", x, c)
		}
	}
	if !slices.IsSorted(greys) || greys[0] != 0 || greys[2] < 117 || greys[2] > 119 || greys[4] > 245 || greys[5] < 254 {
		t.Errorf("the greys are shown as %v", greys)
	}
	if dim, bright := shown(0.2, 0, 0), shown(30, 0, 0); dim.G > dim.R/4 || bright.G < 170 {
		t.Errorf("red is shown as %v, and very bright red as %v", dim, bright)
	}
}
