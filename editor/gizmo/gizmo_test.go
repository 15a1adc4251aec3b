package gizmo_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/gizmo"
	"github.com/gibbon-engine/gibbon/render/space"
)

const degree = math.Pi / 180

var (
	axes = [3]space.Vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	size = gizmo.Point{X: 800, Y: 600}
)

func lensOf(c gizmo.Camera) *gizmo.Lens { return gizmo.NewLens(c.View(), size) }

func near(t *testing.T, what string, got, want space.Vec) {
	t.Helper()
	if !(got.Sub(want).Length() <= 2e-3*max(1, want.Length())) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// pull drags a part of a gizmo from where one place is seen through where others are.
func pull(t *testing.T, l *gizmo.Lens, g gizmo.Gizmo, part gizmo.Part, step float32, places ...space.Vec) (d *gizmo.Drag) {
	t.Helper()
	for _, place := range places {
		at, seen := l.Project(place)
		if !seen {
			t.Fatalf("%v is out of view", place)
		}
		if d == nil {
			d = g.Begin(l, part, at)
		}
		d.To(at, step)
	}
	return d
}

func TestWhatIsDraggedFollowsThePointerBelowAnyParent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vec := func(span float32) space.Vec {
		return space.Vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Scale(span)
	}
	for i := range 200 {
		scale := (0.5 + random.Float32()) * float32(1-i%2*2) // Every other parent mirrors.
		parent, pose := space.Compose(vec(9), space.FromEuler(vec(6)), space.Vec{scale, scale, scale}), space.Pose{Translation: vec(2), Rotation: space.FromEuler(vec(6)), Scale: space.Vec{1, 2, 3}}
		world := parent.Mul(pose.Transform())
		camera := gizmo.Home()
		camera.Pivot, camera.Orthographic = world.Origin().Add(vec(1)), i%3 == 0
		l, g, axis := lensOf(camera), gizmo.Gizmo{Origin: world.Origin().Add(vec(1)), Axes: axes}, i/2%3
		after := func(d *gizmo.Drag) space.Transform { return parent.Mul(new(d.Apply(pose, parent)).Transform()) }
		along, u, v := axes[axis], axes[(axis+1)%3], axes[(axis+2)%3]

		d := pull(t, l, g, gizmo.Part(axis), 0, g.Origin.Add(along.Scale(0.5)), g.Origin.Add(along.Scale(2)))
		near(t, "a move along an axis", after(d).Origin(), world.Origin().Add(along.Scale(1.5)))
		d = pull(t, l, g, gizmo.AcrossX+gizmo.Part(axis), 0, g.Origin, g.Origin.Add(u).Sub(v))
		near(t, "a move in a plane", after(d).Origin(), world.Origin().Add(u).Sub(v))

		g.Mode = gizmo.Rotate
		d = pull(t, l, g, gizmo.Part(axis), 0, g.Origin.Add(u), g.Origin.Add(v))
		quarter, tip := space.Turn(along, 90*degree), space.Vec{1, 2, 3}
		near(t, "a point after a quarter turn", after(d).Point(tip), g.Origin.Add(quarter.Rotate(world.Point(tip).Sub(g.Origin))))
	}
}

func TestSnapping(t *testing.T) {
	l, g := lensOf(gizmo.Home()), gizmo.Gizmo{Origin: space.Vec{0.2, 0.3, 0}, Axes: axes}
	pose := space.Rest()
	pose.Translation = g.Origin
	d := pull(t, l, g, gizmo.X, 0.5, g.Origin, space.Vec{1.4, 0.3, 0})
	near(t, "a move along the world's axis", d.Apply(pose, space.Identity()).Translation, space.Vec{1.5, 0.3, 0})

	g.Axes = [3]space.Vec{{0.6, 0, 0.8}, {0, 1, 0}, {-0.8, 0, 0.6}}
	d = pull(t, l, g, gizmo.Z, 0.5, g.Origin, g.Origin.Add(g.Axes[2].Scale(1.1)))
	near(t, "a move along its own axis", d.Apply(pose, space.Identity()).Translation, g.Origin.Add(g.Axes[2]))

	g = gizmo.Gizmo{Mode: gizmo.Rotate, Axes: axes}
	if d := pull(t, l, g, gizmo.Y, 15*degree, axes[2], axes[0], space.Vec{0, 0, -1}, space.Vec{-1, 0, 0.1}); d.String() != "270.0°" {
		t.Errorf("three quarters of a turn are %v", d)
	}

	g.Mode = gizmo.Scale
	arm := axes[1].Scale(gizmo.Length * l.Unit(g.Origin))
	near(t, "a scale", pull(t, l, g, gizmo.Y, 0.25, arm, arm.Scale(1.55)).Apply(space.Rest(), space.Identity()).Scale, space.Vec{1, 1.5, 1})
	near(t, "a scale past nothing", pull(t, l, g, gizmo.Y, 0.25, arm, arm.Scale(-1)).Apply(space.Rest(), space.Identity()).Scale, space.Vec{1, 0.25, 1})
}

func TestARingSeenOnEdgeTurnsTheWayThatItsNearSideIsPushed(t *testing.T) {
	l, g := lensOf(gizmo.Camera{Distance: 10, Orthographic: true}), gizmo.Gizmo{Mode: gizmo.Rotate, Axes: axes}
	d := g.Begin(l, gizmo.Y, size.Mul(0.5))
	d.To(size.Mul(0.5).Add(gizmo.Point{X: gizmo.Length * math.Pi / 2}), 0)
	near(t, "the near side", d.Apply(space.Rest(), space.Identity()).Rotation.Rotate(axes[2]), axes[0])
}

func TestEachPartIsHitWhereItIsDrawn(t *testing.T) {
	l := lensOf(gizmo.Home())
	for mode, count := range []int{7, 3, 4} {
		g := gizmo.Gizmo{Mode: gizmo.Mode(mode), Axes: axes}
		shapes := g.Shapes(l)
		for _, s := range shapes {
			at := s.Points[0].Add(s.Points[len(s.Points)/2]).Mul(0.5)
			if g.Mode == gizmo.Rotate {
				at = s.Points[len(s.Points)/2]
			}
			if part, hit := g.Hit(l, at); !hit || part != s.Part {
				t.Errorf("mode %d: part %d is hit as %d, %v", mode, s.Part, part, hit)
			}
		}
		if _, hit := g.Hit(l, gizmo.Point{X: 10, Y: 10}); hit || len(shapes) != count {
			t.Errorf("mode %d has %d parts, and is hit from afar: %v", mode, len(shapes), hit)
		}
	}
	// From above, the axis that points at the camera cannot be dragged, nor the planes that are lines.
	g := gizmo.Gizmo{Axes: axes}
	if shapes := g.Shapes(lensOf(gizmo.Camera{Pitch: -90 * degree, Distance: 10, Orthographic: true})); len(shapes) != 4 {
		t.Errorf("from above there are %d parts", len(shapes))
	}
}

func TestCamera(t *testing.T) {
	c := gizmo.Home()
	eye := c.Eye()
	c.Look(1, 0.3)
	near(t, "the eye after looking round", c.Eye(), eye)

	pivot := c.Pivot
	c.Orbit(-2, 9)
	c.Pan(0.25, 0.1)
	if at, _ := lensOf(c).Project(pivot); gizmo.Apart(at, gizmo.Point{X: 550, Y: 240}) > 0.1 || c.Pitch != math.Pi/2 {
		t.Errorf("after a pan the pivot is at %v, and the pitch is %v", at, c.Pitch)
	}

	box := space.Box{Min: space.Vec{100, 0, -3}, Max: space.Vec{140, 90, 3}}
	for _, c.Orthographic = range []bool{false, true} {
		c.Frame(box, size.X/size.Y)
		for _, corner := range box.Corners() {
			if _, seen := lensOf(c).Project(corner); !seen {
				t.Errorf("%v is out of the frame", corner)
			}
		}
	}
}
