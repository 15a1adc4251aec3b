package spline_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/spline"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

func path(t *testing.T, stored resource.Spline) (world.Node, *spline.Spline) {
	assets, types := asset.New(assettest.New(t).Mount(), asset.Options{}), world.NewTypes(resource.NewRegistry())
	t.Cleanup(assets.Close)
	spline.Register(types)
	n := world.New(types, assets).Root().AddChild("path")
	return n, world.Add(n, spline.Spline{Spline: stored})
}

func TestACircleIsWalkedAtEvenSpeed(t *testing.T) {
	const radius, handle = 10, 10 * 0.5522847 // The cubic that is within 0.03% of a quarter circle.
	n, s := path(t, resource.Spline{Closed: true, Points: []resource.SplinePoint{
		{Position: [3]float32{radius, 0, 0}, Handle: [3]float32{0, handle, 0}}, {Position: [3]float32{0, radius, 0}, Handle: [3]float32{-handle, 0, 0}},
		{Position: [3]float32{-radius, 0, 0}, Handle: [3]float32{0, -handle, 0}}, {Position: [3]float32{0, -radius, 0}, Handle: [3]float32{handle, 0, 0}},
	}})
	n.SetTranslation(space.Vec{0, 0, 7})
	for angle := -7.0; angle < 13; angle += 0.1 {
		sin, cos := math.Sincos(angle)
		want, d := space.Vec{radius * float32(cos), radius * float32(sin), 7}, float32(angle/2/math.Pi)*s.Length()
		if s.PositionAt(d).Sub(want).Length() > 0.005 || s.DirectionAt(d).Dot(space.Vec{float32(-sin), float32(cos), 0}) < 0.9999 {
			t.Errorf("at %v radians: %v going %v, want %v", angle, s.PositionAt(d), s.DirectionAt(d), want)
		}
	}
	if math.Abs(float64(s.Length())-2*math.Pi*radius) > 0.02 {
		t.Errorf("the length is %v", s.Length())
	}
}

func TestDistancesAreTrueOnAnySpline(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		stored := resource.Spline{Closed: seed%2 == 0}
		for i := range seed % 7 {
			stored.Points = append(stored.Points, resource.SplinePoint{Position: [3]float32{float32(i) * 3, 9 * rng.Float32(), 9 * rng.Float32()}, Corner: rng.IntN(3) == 0})
		}
		_, s := path(t, stored)
		const count = 4000
		var walked float64
		for i := 1; i <= count; i++ {
			d := s.Length() * float32(i) / count
			walked += float64(s.PositionAt(d).Sub(s.PositionAt(d - s.Length()/count)).Length())
			if !(math.Abs(walked-float64(d)) <= 0.002*float64(s.Length())) {
				t.Fatalf("seed %d: %v is walked at the distance %v of %v", seed, walked, d, s.Length())
			}
		}
		for _, p := range stored.Points {
			if gap := s.PositionAt(s.Nearest(p.Position)).Sub(p.Position).Length(); !(gap < 0.002) {
				t.Errorf("seed %d: a point is missed by %v", seed, gap)
			}
		}
	}
}

func TestAFollowerPassesEachMarkerOnceAndInOrder(t *testing.T) {
	for repeat, want := range map[string]string{
		"once":     "start a b end finished",
		"loop":     "start a b end start a b end start a b",
		"pingpong": "start a b end a b start a b",
	} {
		for _, frames := range []int{1, 5, 25, 333} {
			n, _ := path(t, resource.Spline{
				Points:  []resource.SplinePoint{{}, {Position: [3]float32{10, 0, 0}}},
				Markers: []resource.Marker{{Name: "end", Distance: 99}, {Name: "a", Distance: 4}, {Name: "b", Distance: 4}, {Name: "start"}},
			})
			cart := n.AddChild("cart")
			world.Add(cart, spline.Follower{Follower: resource.Follower{Speed: 2, Repeat: repeat, Face: true}})
			if n.Owner().FixedUpdate(0.1); cart.World().Axis(2)[0] > -0.999 {
				t.Errorf("before its first update, it is at %v", cart.World())
			}
			var heard []string
			n.Connect(spline.Marked, func(s world.Signal) { heard = append(heard, s.Text) })
			cart.Connect(spline.Finished, func(s world.Signal) { heard = append(heard, s.Name) })
			for range frames {
				n.Owner().Update(12.5 / float32(frames))
			}
			end := space.Vec{5, 0, 0}
			if repeat == "once" {
				end[0] = 10
			}
			if got := strings.Join(heard, " "); got != want || cart.Translation().Sub(end).Length() > 0.01 || cart.World().Axis(2)[0] > -0.999 {
				t.Errorf("%s in %d frames: %q at %v, want %q at %v", repeat, frames, got, cart.World(), want, end)
			}
		}
	}
}
