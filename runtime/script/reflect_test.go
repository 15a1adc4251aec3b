package script_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/runtime/world"
)

func TestSlicesOfStructsAreReached(t *testing.T) {
	r := play(t, `class A : Hovercraft { void OnReady() {
	seats.count = 2; seats.name[1] = "back"; seats.place[1].y = 4; seats.width[0] = 9; seats.count += 1;
	say(seats.count + seats.name[1] + seats.place[1].y + seats.width[0] + seats.width[2]);
	seats.name[3] = "none";
} }
class B : Spline { void OnReady() { points.count = 2; points.position[1] = Vec3(3, 0, 4); say("long " + round(Length())); } }`+helpers, "A", "B")
	r.frame()
	r.mentions("3back432", "one A is stopped: index 3 is out of range for length 3", "long 5")
	seats := world.Get[Hovercraft](r.Root().Find("a")).Seats
	equal(t, "the place in Go", seats[1].Place, [3]float32{0, 4, 0})
}
