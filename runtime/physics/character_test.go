package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

var east = space.Vec{1, 0, 0}

func walker(t *testing.T, more string) (*rig, *physics.Character) {
	t.Helper()
	r := play(t, floor+node("hero", 0, 0, 0, `"type": "character"`)+more)
	r.run(0.2)
	return r, world.Get[physics.Character](r.node("hero"))
}

func TestACharacterWalksSprintsAndJumps(t *testing.T) {
	r, c := walker(t, "")
	aboutVec(t, "its place at rest", r.at("hero"), space.Vec{}, 0.002)
	for speed, move := range map[float32]func([3]float32){4: c.Walk, 7: c.Sprint} {
		move(space.Vec{3, 9, 0})
		r.run(0.5)
		from := r.at("hero")
		r.run(1)
		aboutVec(t, "a second's way", r.at("hero").Sub(from), east.Scale(speed), 0.01)
	}
	if c.Walk(space.Vec{}); !c.Grounded || !c.Jump() {
		t.Fatal("it cannot jump")
	}
	var top float32
	for i := range 60 {
		r.run(dt)
		if top = max(top, r.at("hero")[1]); i < 30 && (c.Grounded || c.Jump()) {
			t.Fatalf("it has ground after %d steps of a jump", i)
		}
	}
	about(t, "the jump's height", top, 1.2, 0.01)
	if !c.Grounded {
		t.Error("it has not landed")
	}
}

func TestACharacterClimbsSlopesUpTo50Degrees(t *testing.T) {
	for _, degrees := range []float64{20, 45, 50, 52, 70} {
		sin, cos := math.Sincos(degrees * math.Pi / 360)
		r, c := walker(t, node("ramp", 2, 0, 0, fmt.Sprintf(`"type": "collider", "size": [40, 1, 8], "center": [20, -0.5, 0], "rotation": [0, 0, %v, %v]`, sin, cos)))
		c.Walk(east)
		r.run(3)
		if height := r.at("hero")[1]; degrees <= 50 && height < 2 || degrees > 50 && height > 0.2 {
			t.Errorf("on %v degrees it gets %v m up", degrees, height)
		}
		c.Walk(space.Vec{})
		r.run(0.5)
		stood := r.at("hero")
		r.run(1)
		aboutVec(t, fmt.Sprint("where it stands on ", degrees), r.at("hero"), stood, 0.001)
		c.Sprint(east.Scale(-1))
		for range 40 {
			if r.run(dt); !c.Grounded {
				t.Fatalf("it leaves the ground on the way down %v degrees", degrees)
			}
		}
	}
}

func TestACharacterClimbsStepsAndNoHigher(t *testing.T) {
	for _, height := range []float32{0.1, 0.2, 0.35, 0.42, 0.6} {
		for _, pace := range []float32{0.2, 0.57, 1} {
			r, c := walker(t, node("step", 11, float64(height/2), 0, fmt.Sprintf(`"type": "collider", "size": [20, %v, 8]`, height)))
			c.Sprint(east.Scale(pace))
			r.run(2)
			if at := r.at("hero"); (at[0] > 1.5) != (height <= 0.35) || height > 0.35 && at[1] > 0.01 {
				t.Errorf("at a step of %v and a pace of %v it gets to %v", height, pace, at)
			}
		}
	}
}

func TestACharacterPushesWhatIsLight(t *testing.T) {
	for mass, moves := range map[int]bool{10: true, 2000: false} {
		r, c := walker(t, node("prop", 2, 0.5, 0, fmt.Sprintf(`%s, "mass": %d`, crate, mass)))
		r.run(1)
		r.listen("prop")
		c.Walk(east)
		r.run(2)
		if at := r.at("prop"); at[0] > 4 != moves || !moves && at[0] > 2.01 || len(r.heard) == 0 || r.heard[0] != "touched hero" {
			t.Errorf("a prop of %d kg gets to %v, and hears %q", mass, at, r.heard)
		}
	}
}

func TestACharacterRidesAPlatform(t *testing.T) {
	r := play(t, floor+node("hero", 0, 3.5, 0, `"type": "character"`)+node("lift", 0, 3, 0, `"type": "kinematic-body", "components": {"collider": {"size": [3, 1, 3]}}`))
	r.run(0.2)
	for _, velocity := range []space.Vec{{2, 1, 0}, {0, -1.5, 1}} {
		world.Add(r.node("lift"), ticker{func(n world.Node) { n.SetTranslation(n.Translation().Add(velocity.Scale(dt))) }})
		r.run(2)
		aboutVec(t, "its place on the platform", r.at("hero").Sub(r.at("lift")), space.Vec{0, 0.5, 0}, 0.05)
	}
}

func TestACharacterMeetsCeilingsTriggersAndOthers(t *testing.T) {
	r, c := walker(t, node("roof", 0, 2.5, 0, `"type": "collider"`)+node("other", 6, 0, 0, `"type": "character"`)+
		node("zone", 3, 1, 0, `"type": "trigger", "components": {"collider": {"shape": "sphere"}}`))
	c.Jump()
	if r.run(0.3); !c.Grounded {
		t.Error("it hangs under the roof")
	}
	r.listen("zone")
	c.Walk(east)
	r.run(3)
	r.hears("entered hero, exited hero")
	about(t, "the gap between the two", r.at("other")[0]-r.at("hero")[0], 0.7, 0.06)

	r.node("hero").SetTranslation(space.Vec{3, 0, 0})
	c.Walk(space.Vec{})
	r.run(0.2)
	r.hears("entered hero")
}

func TestTurningACharacterDoesNotSlowIt(t *testing.T) {
	r, c := walker(t, "")
	c.Walk(east)
	for i := range 240 {
		if i%2 == 0 {
			r.FixedUpdate(dt)
		}
		r.Update(dt / 2)
		r.node("hero").SetWorld(space.Compose(r.at("hero"), space.Turn(space.Vec{0, 1, 0}, float32(i)), space.Vec{1, 1, 1}))
	}
	about(t, "the way in two seconds", r.at("hero")[0], 7.8, 0.1)
}
