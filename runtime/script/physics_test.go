package script_test

import (
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

func TestScriptsMoveBodiesAndCast(t *testing.T) {
	testenv.UseAddOns(t)
	r := newRig(t, game{`class Player : KinematicBody {
	int ticks;
	void OnReady() { Connect("entered", SignalHandler(Met)); }
	void Met(Signal@ s) { say("in " + s.node.name); }
	void OnPhysicsTick(float seconds) {
		Slide(Vec3(0.5, 0, 0));
		if (++ticks != 20) return;
		Vec3 at = transform.position, far = Vec3(20, 0, 0);
		Hit@ hit = Physics::Ray(at, far, this);
		say(hit.node.name + " " + int(hit.point.x + 0.5) + " " + int(hit.normal.x * 1.1) + " " + int(hit.distance * 10));
		say("" + int(Physics::Sphere(Vec3(), far, 0.9, this).distance) + int(Physics::Capsule(Vec3(), far, 1.9, 5, this).distance) + int(Physics::Box(Vec3(), far, Vec3(5, 1, 1), this).distance));
		say("" + (Physics::Ray(at, far, this, 2) is null) + " " + Physics::Overlap(at, 1).length());
	}
}
class Hero : Character { void OnPhysicsTick(float seconds) { Walk(Vec3(0, 0, 1)); if (grounded) say("jump " + Jump()); } }` + helpers,
		map[string]string{"start.scene": node("a", "Player", "{}", "") + "," + node("b", "Hero", "{}", `"translation": [6.5, 4.5, 0], `) + `,
		"shape": {"parent": "a", "type": "collider"}, "wall": {"name": "wall", "type": "collider", "translation": [7, 0, 0], "size": [2, 9, 9]},
		"zone": {"name": "zone", "type": "trigger", "translation": [3, 0, 0], "components": {"collider": {}}}`},
	}, func(w *world.World) { t.Cleanup(physics.New(w).Close) })
	for range 20 {
		r.FixedUpdate(1.0 / 60)
	}
	r.logged("jump true", "in zone", "wall 6 -1 5", "543", "true 2")
}
