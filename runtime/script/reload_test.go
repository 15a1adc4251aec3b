package script_test

import (
	"strings"
	"testing"
)

const before = `
enum Mood { Calm, Angry }
interface Plan { string Next(); }
class Wait : Plan { int left = 5; string Next() { return "wait" + left--; } }
class Flee : Plan { string Next() { return "flee"; } }
funcdef string Speak();
const int LIMIT = 1; const array<int> TABLE = {1};
int score; dictionary notes; Event<int> scored; Node@ marker = Scene::root.AddChild("marker");
class A : Node {
	int frames; float gone = 1; int widened = 3; int retyped = 4; Mood mood; array<Mood> moods; Plan@ plan; array<Plan@> plans; Speak@ speak;
	string Hello() { return "hello"; }
	void OnScore(int n) { say("scored " + n); }
	void OnReady() {
		say("ready"); mood = Angry; moods = {Angry}; @plan = Wait(); plans = {plan, Flee()}; @speak = Hello; @notes["plan"] = plan; notes["n"] = 1;
		scored.AddListener(OnScore); Connect("ping", function(s) { say("ping"); });
	}
	void OnUpdate(float seconds) { frames++; score += 10; plan.Next(); }
}` + helpers

const after = `
enum Mood { Bored, Calm, Angry }
interface Plan { void First(); string Next(); }
class Wait : Plan { string why = "rain"; int left = 99; void First() {} string Next() { return why + left; } }
funcdef string Speak();
const int LIMIT = 2; const array<int> TABLE = {2};
int bonus = score + 1; int score = 1000; dictionary notes; Event<int> scored; Node@ marker = Scene::root.AddChild("marker");
class A : Node {
	Vec3 added = Vec3(1, 2, 3); int stored = 1; double widened; string retyped = "text"; int frames = 50; Mood mood; array<Mood> moods; Plan@ plan; array<Plan@> plans; Speak@ speak;
	void OnScore(int n) { say("now scored " + n); }
	string Hello() { return "bonjour"; }
	void OnReady() { say("ready again"); Connect("ping", function(s) { say("pong"); }); }
	void OnUpdate(float seconds) {
		say(frames + " " + added.y + " " + stored + " " + widened + " " + retyped + " " + (mood == Angry) + (moods[0] == Angry) + " " + plan.Next() + " " + speak());
		say("" + (plans[0] is plan) + (plans[1] is null) + (cast<Plan>(notes["plan"]) is plan) + int(notes["n"]) + " " + score + " " + bonus + " " + LIMIT + TABLE[0] + " " + (marker.nextSibling is null));
		scored.Emit(1); Emit("ping");
	}
}` + helpers

func version(scripts string) game {
	return game{scripts, map[string]string{"start.scene": node("a", "A", `{"stored": 8}`, "")}}
}

func TestAReloadKeepsValues(t *testing.T) {
	r := newRig(t, version(before))
	r.frame()
	r.save(version(after))
	r.frame()
	r.logged("ready")
	r.frame()
	r.logged("2 2 8 3 text truetrue rain3 bonjour", "truetruetrue1 20 21 22 true", "now scored 1", "pong")
}

func TestAReloadThatFailsChangesNothing(t *testing.T) {
	watched := strings.Replace(before, "plan.Next();", `say(frames + " " + score + " " + gone + " " + plan.Next() + plans[1].Next() + speak() + mood); scored.Emit(2); Emit("ping");`, 1)
	for name, broken := range map[string]string{
		"a new global faults": after + "Node@ none; string bad = Scene::root.AddChild(\"\").name + none.name;",
		"a new field faults":  strings.Replace(after, "int stored = 1;", "int stored = 1 / (score - score);", 1),
		"there is no module":  "",
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, version(watched))
			r.frame()
			r.save(version(broken))
			r.frame()
			r.mentions("the last good version")
			r.frame()
			r.logged("3 30 1 wait3fleehello1", "scored 2", "ping")
			r.save(version(after))
			r.frame()
			r.frame()
			r.mentions("4 2 8 3 text truetrue rain1 bonjour")
		})
	}
}

func TestAReloadRecovers(t *testing.T) {
	const good = `class A : Node { int stored; int frames; void OnReady() { say("ready " + stored); } void OnUpdate(float s) { say("frame " + ++frames); } }` + helpers
	for name, c := range map[string]struct {
		first string
		want  []string
	}{
		"from scripts that did not compile": {"", []string{"ready 8", "frame 1"}},
		"from a missing class":              {"class B : Node {}", []string{"ready 8", "frame 1"}},
		"from a fault in a global":          {"int zero; int bad = 1 / zero; class A : Node {}", []string{"ready 8", "frame 1"}},
		"from a fault in the constructor":   {`class A : Node { A() { throw("no"); } }`, []string{"ready 8", "frame 1"}},
		"from an endless loop":              {"class A : Node { int frames; void OnUpdate(float s) { frames = 7; for (;;) {} } }", []string{"frame 8"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, version(c.first))
			r.frame()
			equal(t, "errors logged", len(r.lines), 1)
			r.lines = nil
			r.save(version(good))
			r.frame()
			r.frame()
			r.logged(c.want...)
		})
	}
}

func TestAClassMayGoAndComeBack(t *testing.T) {
	const watcher = `class W : Node { Node@ other; void OnReady() { @other = Scene::Find("a"); } void OnUpdate(float s) { say(other.name); } }` + helpers
	with := func(scripts string) game {
		return game{watcher + scripts, map[string]string{"start.scene": nodes("A", "W")}}
	}
	r := newRig(t, with(`class A : Node { void OnReady() { say("ready"); } }`))
	r.frame()
	r.save(with("class A { int plain; }"))
	r.frame()
	r.frame()
	r.logged("ready", "a", "a", "a script cannot start: there is no class A that derives from Node and is not abstract", "a")
	r.save(with(`class A : Camera { void OnReady() { say("back " + fov); } }`))
	r.frame()
	r.logged("a", "back 0.8")
}

func TestEditingASceneRestartsOnlyItsChangedScripts(t *testing.T) {
	const scripts = `class A : Node { int n; A@ friend;
	void OnReady() { say("ready " + name); parent.Connect("ping", Ping); } void OnDestroy() { say("gone " + name); }
	void Ping(Signal@ s) { say("ping " + name); } void OnUpdate(float s) { if (friend !is null) { say("friend " + friend.n); parent.Emit("ping"); } } }` + helpers
	with := func(n string) game {
		return game{scripts, map[string]string{"start.scene": node("a", "A", `{"n": `+n+`}`, "") + "," + node("b", "A", `{"friend": {"$node": "a"}}`, "")}}
	}
	r := newRig(t, with("1"))
	r.frame()
	r.logged("ready a", "ready b", "friend 1", "ping a", "ping b")
	r.save(with("2"), "start")
	r.frame()
	r.logged("gone a", "ready a", "friend 2", "ping b", "ping a")
}

func TestAReloadGivesDefaultsToNewFieldsAlone(t *testing.T) {
	const kept = `int ids; class Base : Node { int id = ++ids; Node@ gun = AddChild("gun"); int most = 10; /*base*/ }
class A : Base { array<int> items = {1, 2}; /*fields*/
	A() { int local = 4; items.insertLast(3); say("made"); /*constructor*/ }
	void OnReady() { most = 70; }
	void OnUpdate(float s) { say(id + " " + ids + " " + items.length() + " " + (gun.nextSibling is null) /*more*/); }
}` + helpers
	r := newRig(t, version(kept))
	r.frame()
	r.logged("made", "1 1 3 true")
	r.save(version(strings.NewReplacer(
		"/*base*/", "private int armour; int team; Base() { armour = 6; team = 1; } int Armour() { return armour; }",
		"/*fields*/", "int half = most / 2; int hp; int stored; int unset = 9; Vec3 home; array<string> tags; Node@ self;",
		"/*constructor*/", `this.hp = most; stored = 1; unset = local; team++; home.y = 2; tags.insertLast("new"); @self = this;`,
		"/*more*/", `+ " " + half + " " + hp + " " + stored + unset + Armour() + team + home.y + tags[0] + (self is this)`,
	).Replace(kept)))
	r.frame()
	r.frame()
	r.logged("1 1 3 true", "1 1 3 true 35 70 89622newtrue")
}
