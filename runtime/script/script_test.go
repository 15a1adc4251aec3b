package script_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/profile"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const helpers = `
void say(const string &in s) { Log::Info(s); }
string show(Vec3 v) { return formatFloat(v.x + 0.0001, "", 0, 2) + " " + formatFloat(v.y + 0.0001, "", 0, 2) + " " + formatFloat(v.z + 0.0001, "", 0, 2); }`

func TestHooksRunInOrder(t *testing.T) {
	r := play(t, `
class Base : Node { void OnReady() { say("base ready"); } void OnDestroy() { say("destroyed " + name); } }
class A : Base {
	A() { say("made " + name); }
	void OnReady() override { Base::OnReady(); }
	void OnPhysicsTick(float seconds) { say("tick " + seconds); }
	void OnUpdate(float seconds) { say("update " + seconds + " at " + Scene::time); Destroy(); }
	void OnLateUpdate(float seconds) { say("late " + Screen::width + "x" + Screen::height + "@" + Screen::scale); Scene::Quit(); }
}`+helpers, "A")
	r.frame()
	r.frame()
	r.logged("made a", "base ready", "tick 0.25", "update 0.5 at 0.5", "late 640x360@2", "destroyed a")
	equal(t, "quit", r.quit, true)
}

func TestAGoTypeIsAClass(t *testing.T) {
	r := newRig(t, game{`
class Player : Hovercraft {
	void OnReady() {
		say(mass + " " + mode + " " + grounded + " " + shape.radius + " " + layers[1] + " " + home.name);
		velocity.z = -2; velocity *= 2; mass = 9000; mode = "fly"; shape.offset.y += 3; layers = {7}; @home = this;
		say(show(Move(0.5, Scene::Find("b"))) + " " + mass);
	}
}
class Bare : Hovercraft { void OnReady() { say("added " + mass); Move(-1, this); } }
class Wrong : Hovercraft { void OnReady() { mode = "swim"; } }` + helpers, map[string]string{"start.scene": node("a", "Player", "{}",
		`"type": "hovercraft", "mass": 80, "layers": [1, 2], "home": {"$node": "b"}, `) + "," + node("b", "Bare", "{}", `"translation": [1, 0, 0], `) + "," + node("c", "Wrong", "{}", "")}})
	r.frame()
	r.mentions("80 walk false 0.5 2 b\n1.00 0.00 2.00 500\nadded 70\none Bare is stopped: Move: time runs forward", `mode cannot be "swim"; it is one of walk, fly`)
	b := world.Get[Hovercraft](r.Root().Find("a"))
	equal(t, "the body", fmt.Sprintf("%v %v %v %v %v %v", b.Velocity, b.Mode, *b.Shape, b.Layers, b.Home.ID, b.changes), "[0 0 -4] fly {0.5 [0 3 0]} [7] a 7")
}

func TestTransformsWriteThrough(t *testing.T) {
	r := play(t, `
class A : Node {
	void OnReady() {
		transform.position.x = 1; transform.position += Vec3(0, 2, 0); transform.scale.z *= 3;
		for (int i = 0; i < 5; i++) transform.rotation.y += PI / 2;
		Node@ child = AddChild("child");
		child.transform.position = Vec3(0, 0, -1);
		say(show(transform.rotation) + ", " + show(transform.forward) + ", " + show(child.transform.worldPosition));
		transform.scale = Vec3(1, 1, 1);
		child.transform.worldPosition.y = 7;
		child.transform.LookAt(child.transform.worldPosition + Vec3(0, 0, 5));
		say(show(child.transform.position) + ", " + show(child.transform.forward) + ", " + show(transform.ToLocal(transform.ToWorld(Vec3(1, 2, 3)))));
		Quat q; array<Quat> all(1);
		say(show(Quat(Vec3(0, 1, 0), PI / 2) * Vec3(1, 0, 0)) + " " + q.w + all[0].w + " " + Vec2(3, 4).Length() + " " + (Color(1, 0, 0) * 0.5).a);
	}
}`+helpers, "A")
	r.frame()
	r.logged("0.00 7.85 0.00, -1.00 0.00 0.00, -2.00 2.00 0.00", "0.00 5.00 -1.00, 0.00 0.00 1.00, 1.00 2.00 3.00", "0.00 0.00 -1.00 11 5 0.5")
	equal(t, "the position", r.Root().Find("a").Translation(), space.Vec{1, 2, 0})
}

func TestANodeIsEachOfItsComponents(t *testing.T) {
	r := newRig(t, game{`
interface Hurt { void Hit(int damage); }
class Enemy : Node, Hurt { int health = 10; void Hit(int damage) { health -= damage; } }
class A : Camera {
	void OnReady() {
		Node@ lamp = Scene::Find("lamp"), enemy = Scene::Find("e");
		fov = 1.25; Light@ light = lamp.GetComponent<Light>(); light.color.g = 0.5;
		say("" + (light is lamp) + (lamp.GetComponent<Camera>() is null) + (cast<Light>(lamp) is light) + (cast<Light>(enemy) is null) + cast<Camera>(Scene::Find("a")).fov);
		enemy.GetComponent<Hurt>().Hit(3);
		Enemy@ second = lamp.AddComponent<Enemy>();
		say("" + cast<Enemy>(enemy).health + second.health + (second is light) + Scene::FindAll<Enemy>().length() + Scene::FindAll<Camera>().length() + (lamp.GetComponent<A>() is null));
		enemy.AddComponent<MeshNode>().SetMaterial(Load<Material>("content/red.material.gres"));
		enemy.AddComponent<Label>().text = "hi";
		enemy.AddComponent<Animator>().Halt();
		lamp.RemoveComponent<Enemy>();
	}
	void OnUpdate(float seconds) { say("" + (cast<Enemy>(Scene::Find("lamp")) is null)); }
}` + helpers, map[string]string{"red.material": "{}", "start.scene": node("a", "A", "{}", "") + "," + node("e", "Enemy", "{}", "") + `, "l": {"name": "lamp", "type": "light"}`}})
	r.frame()
	r.frame()
	r.logged("truetruetruetrue1.25", "710true21true", "false", "true")
	equal(t, "the light", world.Get[stage.Light](r.Root().Find("lamp")).Color, [3]float32{1, 0.5, 1})
	equal(t, "the material", world.Get[stage.Mesh](r.Root().Find("e")).Materials[0].To, assettest.Ref("red"))
}

func TestWhatTheEngineForbidsDoesNotCompile(t *testing.T) {
	for text, want := range map[string]string{
		"void f(Node@ n) { float x = n.fov; }":                          "line 1, column 31: Node has no member fov (if it is a Camera, write cast<Camera>(...).fov)",
		"class A : Node { void OnUpdate() {} }":                         "the engine would never call A::OnUpdate() (write void OnUpdate(float))",
		"class A : Node { void Destroy() {} }":                          "Node::Destroy() cannot be overridden",
		"class A : Node {} void f() { A@ a = A(); }":                    "only the engine can make a A",
		"void f(Node@ a, Node@ b) { a = b; }":                           "write @ before it",
		"void f(Hovercraft@ b) { b.grounded = true; }":                  "the property grounded is read-only",
		"void f(Hovercraft@ b) { b.layers.insertLast(1); }":             "of a const object",
		"void f(Quest@ q) { q.reward = 1; }":                            "read-only",
		"void f(Node@ n) { n.transform.forward.x = 1; }":                "read-only",
		"void f(Node@ n) { n.GetComponent<int>(); }":                    "needs a class",
		"void f(Node@ n) { n.GetComponent<Material>(); }":               "not a component",
		`void f() { Load<Mesh>("content/a.scene.gres"); }`:              "content/a.scene.gres is a scene, and not a Mesh",
		`void f() { Scene::Spawn("enemy"); }`:                           `"enemy" is not the path of a resource`,
		`void f() { file x; }`:                                          "scripts reach no file and no socket",
		"class A : Node { [range=2 1] int x; }":                         `"range=2 1" is not an attribute`,
		"namespace N { class A : Resource {} }":                         "move it out of the namespace",
		"void f() { Event<int> e; e.AddListener(function(a, b) {}); } ": "nothing takes the call",
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

const fielded = `
enum Mood { Calm, Angry }
class Drop { string item = "coin"; int count = 1; array<Drop> more; }
class Weapon : Resource { float damage = 1; Weapon@ upgrade; }
class Base : Node { [group=Health, range=0 100, snap=5] int health = 50; }
class A : Base {
	float speed = 2; bool armed; Mood mood; string title; Vec3 home = Vec3(1, 2, 3); Color tint = Color(1, 1, 1); uint64 big;
	Drop drop; array<Drop> drops; array<float> steps = {1}; array<Node@> path;
	Camera@ eye; A@ friend; Material@ paint; Weapon@ weapon; Quest@ quest;
	private int secret; [transient] int frames; dictionary notes; Drop@ loose;
	A() { title = "none"; }
	void OnUpdate(float seconds) {
		if (weapon !is null) say(health + " " + mood + " " + drops[0].more[0].item + " " + eye.fov + " " + friend.speed + " " + (friend.friend is this) + " " +
			weapon.damage + " " + weapon.upgrade.damage + " " + quest.title + quest.reward + " " + (weapon is Load<Weapon>("content/sword.Weapon.gres")));
	}
}` + helpers

func TestFieldsAreProperties(t *testing.T) {
	ref := func(name string) string { return `{"$ref":"` + assettest.Ref(name).String() + `"}` }
	stored := `{"health":75,"speed":1.5,"armed":true,"mood":"Angry","title":"Zé","home":[0,0.1,0],"tint":[1,0,0,0.5],"big":18446744073709551615,` +
		`"drop":{"item":"gem","count":1,"more":[]},"drops":[{"item":"coin","count":3,"more":[{"item":"key","count":1,"more":[]}]}],"steps":[],"path":[{"$node":"b"},null],` +
		`"eye":{"$node":"c"},"friend":{"$node":"b"},"paint":` + ref("red") + `,"weapon":` + ref("sword") + `,"quest":` + ref("harvest") + `}`
	g := game{fielded, map[string]string{
		"start.scene":  node("a", "A", stored, "") + "," + node("b", "A", `{"friend": {"$node": "a"}, "secret": 1, "health": 1.5, "eye": {"$node": "a"}}`, "") + `, "c": {"type": "camera"}`,
		"sword.Weapon": `{"damage": 7, "upgrade": ` + ref("axe") + `}`, "axe.Weapon": `{"upgrade": ` + ref("sword") + `}`, "harvest.quest": `{"title": "Harvest"}`,
	}}
	r := newRig(t, g)
	r.frame()
	r.logged("the stored value of A::health is not used: 1.5 is not a value of int", "the stored value of A::eye is not used: the node root/a is not a Camera",
		"75 1 key 0.8 2 true 7 1 Harvest5 true")
	equal(t, "the properties", string(world.Get[script.Script](r.Root().Find("a")).Properties().AppendCompact(nil)), stored)

	g.files["sword.Weapon"], g.files["harvest.quest"] = strings.Replace(g.files["sword.Weapon"], "7", "9", 1), `{"reward": 6}`
	r.save(g, "sword", "harvest")
	r.frame()
	r.lines = nil
	r.frame()
	r.logged("75 1 key 0.8 2 true 9 1 6 true")
}

func TestDescribeServesAnInspector(t *testing.T) {
	module, err := compile(fielded + "class Player : Hovercraft {} abstract class Idea : Node {}")
	fixture.Check(t, err)
	classes, err := script.Describe(module, testTypes().Registry())
	fixture.Check(t, err)
	var names, fields []string
	for _, c := range classes {
		names = append(names, fmt.Sprint(c.Name, " ", c.Resource, " ", c.Component))
	}
	equal(t, "the classes", strings.Join(names, ", "), "A false , Base false , Player false hovercraft, Weapon true ")
	a := classes[0]
	for _, f := range resource.Fields(a.Stored) {
		fields = append(fields, strings.TrimSpace(fmt.Sprint(f.Name, " ", f.Asset, strings.Join(f.OneOf, "|"), a.Targets[f.Name])))
	}
	equal(t, "the fields", strings.Join(fields, ", "),
		"health, speed, armed, mood Calm|Angry, title, home, tint, big, drop, drops, steps, path Node, eye Camera, friend A, paint material, weapon Weapon, quest quest")
	health := resource.Fields(a.Stored)[0]
	equal(t, "health", fmt.Sprintf("%v %v %v %v", health.Range, health.Snap, health.Group, a.Owners["health"]), "[0 100] 5 Health Base")
	equal(t, "the defaults", string(a.Defaults.AppendCompact(nil)), `{"health":50,"speed":2,"armed":false,"mood":"Calm","title":"none","home":[1,2,3],"tint":[1,1,1,1],"big":0,`+
		`"drop":{"item":"coin","count":1,"more":[]},"drops":[],"steps":[1],"path":[],"eye":null,"friend":null,"paint":null,"weapon":null,"quest":null}`)
}

func TestSignalsGoBothWays(t *testing.T) {
	r := newRig(t, game{`
class Door : Node {
	void OnReady() { Scene::Find("a").Connect("rung", Heard); Connect("self", function(s) { say("lambda " + s.number); }); }
	void Heard(Signal@ s) { say(s.name + " by " + s.from.name + ": " + s.text); s.from.Disconnect("rung", Heard); Emit("self", 2); }
	void Open(float amount) { say("open " + amount); Emit("opened", this); }
	void Greet(const string &in text) { say(text); }
	void OnSignal(Signal@ s) { say("other " + s.name); }
}
class Deaf : Node {}` + helpers, map[string]string{"start.scene": `"a": {"name": "a", "signals": {"1": {"signal": "pressed", "to": {"$node": "b"}, "call": "Open"},
		"2": {"signal": "pressed", "to": {"$node": "b"}, "call": "Greet", "argument": "hello"}, "3": {"signal": "pressed", "to": {"$node": "b"}, "call": "Nothing"},
		"4": {"signal": "pressed", "to": {"$node": "c"}, "call": "Open"}}},` + node("b", "Door", "{}", "") + "," + node("c", "Deaf", "{}", "")}})
	r.frame()
	button := r.Root().Find("a")
	r.Root().Find("b").Connect("opened", func(s world.Signal) { r.lines = append(r.lines, "Go hears "+s.Node.Name()) })
	button.Emit(world.Signal{Name: "pressed", Number: 0.5})
	button.Emit(world.Signal{Name: "rung", Text: "ding"})
	button.Emit(world.Signal{Name: "rung", Text: "dong"})
	r.logged("open 0.5", "Go hears b", "hello", "other pressed",
		"a signal is not received: Deaf has no void Open(), nor one that takes a float, a string, a Node@ or a Signal@", "rung by a: ding", "lambda 2")
}

func TestEventsCallTheirListeners(t *testing.T) {
	r := play(t, `
Event<Vec3> moved; Event<void> ended; Event<Node@> seen;
class A : Node {
	void OnReady() { moved.AddListener(OnMoved); seen.AddListener(Event<Node@>::Listener(this.OnSeen)); }
	void OnMoved(Vec3 to) { say(name + " " + to.y); if (name == "a") moved.RemoveListener(OnMoved); else Destroy(); }
	void OnSeen(Node@ n) { say(name + " sees " + n.name); }
}
class B : Node {
	void OnReady() { ended.AddListener(function() { say("ended"); }); }
	void OnUpdate(float seconds) { moved.Emit(Vec3(0, 4, 0)); seen.Emit(this); ended.Emit(); say("" + moved.listenerCount); }
}`+helpers, "A", "A", "B")
	r.frame()
	r.frame()
	r.logged("a 4", "b 4", "a sees c", "b sees c", "ended", "1", "a sees c", "ended", "0")
}

func TestScriptsSpawnScenesAndReadInput(t *testing.T) {
	r := newRig(t, game{`
class Bullet : Node { int power = 1; Vec3 way; void OnReady() { way = Vec3(power, 2.5f, -3); say("bullet " + power + " at " + show(transform.worldPosition)); } }
class Gun : Node {
	Scene@ bullet;
	void OnUpdate(float seconds) {
		if (!Input::Pressed("fire")) return;
		cast<Bullet>(Scene::Spawn(bullet, Vec3(0, 0, Input::Axis("fire")), this)).power *= 2;
		Scene::Load("content/bullet.scene.gres").Connect("loaded", function(s) { say("loaded " + cast<Bullet>(s.from).way); });
		AddChild("bullet").AddComponent<Lost>();
	}
}
class Lost : Node { void OnReady() { Scene::Spawn(name + ".scene.gres").Destroy(); Scene::Spawn(name + "s.scene.gres"); } }` + helpers, map[string]string{"start.scene": node("a", "Gun", `{"bullet": @bullet}`, `"translation": [5, 0, 0], `), "bullet.scene": node("root", "Bullet", `{"power": 4}`, "")}})
	var actions resource.InputMap
	v, _ := resource.ParseValue([]byte(`{"actions": {"fire": ["key/space"]}}`))
	fixture.Check(t, resource.Decode(v, &actions))
	r.actions.Use(&actions)
	r.frame()
	r.actions.Handle(input.Event{Kind: input.KeyDown, Key: input.KeySpace, Code: input.KeySpace})
	r.actions.BeginFrame()
	r.frame()
	fixture.Check(t, r.Wait(t.Context()))
	r.frame()
	r.mentions("bullets.scene.gres is not among the cooked resources", "bullet 8 at 5.00 0.00 1.00", "bullet 4 at 0.00 0.00 0.00", "loaded (4, 2.5, -3)")
}

func TestAFaultStopsOnlyItsScript(t *testing.T) {
	for name, c := range map[string]struct{ code, want string }{
		"endless loop":          {"while (true) {}", "the script ran for 2000000 steps without returning"},
		"loop of slow calls":    {"array<int> v(100000); while (true) v.reverse();", "steps without returning"},
		"loop of log lines":     {`while (true) Log::Info("x");`, "steps without returning"},
		"recursion":             {"Deeper(1);", "calls are nested too deep; is this a recursion without end?\n  at Bad::Deeper (content/game.as:3:"},
		"recursion by an event": {"again.AddListener(Again); again.Emit();", "more calls"},
		"objects in objects":    {"Ping p;", "nested too deep"},
		"a huge array":          {"array<Vec4> v(0xffffffff);", "more than 8 MiB"},
		"a doubling string":     {`string s = "x"; while (true) s += s;`, "more than 8 MiB"},
		"a wide number":         {`formatInt(1, "", 0x7fffffff);`, "more than 8 MiB"},
		"a leak":                {"kept.insertLast(array<int>(200000));", "more than 8 MiB"},
		"endless nodes":         {`while (true) AddChild("x");`, "scripts may make 200000 nodes in a frame"},
		"a null handle":         {"Node@ none; none.Destroy();", "one Bad is stopped: a null handle was used\n  at Bad::Fail (content/game.as:5:"},
		"a freed node":          {`if (other is null) { @other = AddChild("x"); other.Destroy(); } else if (!other.IsAlive()) other.transform.position.x++;`, "the node has been destroyed"},
		"a removed component":   {"if (other is null) { @eye = AddComponent<Camera>(); @other = this; RemoveComponent<Camera>(); } else eye.fov = 1;", "no camera any more"},
		"not a number":          {"transform.position.y = sqrt(-1);", "is not finite"},
		"a throw":               {`throw("no\x1b");`, `stopped: no\x1b`},
	} {
		t.Run(name, func(t *testing.T) {
			r := play(t, `class Good : Node { int frames; void OnUpdate(float seconds) { frames++; string s = "garbage" + frames; } }
class Ping { Pong p; } class Pong { Ping p; } Event<void> again; array<array<int>> kept;
class Bad : Node { int frames; Node@ other; Camera@ eye; void Deeper(int n) { Deeper(n + 1); } void Again() { again.Emit(); }
	void OnUpdate(float seconds) { frames++; if (name == "a") Fail(); }
	void Fail() { `+c.code+` } }`, "Bad", "Good", "Bad")
			for range 10 {
				r.frame()
			}
			r.mentions(c.want, "at Bad::OnUpdate (content/game.as:4:60)")
			frames := func(name string) string {
				return world.Get[script.Script](r.Root().Find(name)).Properties().Get("frames").Text
			}
			equal(t, "the faults", r.system.Faults(), 1)
			equal(t, "the good script's frames", frames("b"), "10")
			equal(t, "the bad one is stopped", frames("a") != "10", true)
			equal(t, "the frames of the other of its class", frames("c"), "10")
		})
	}
}

func TestTheThirdEndlessLoopStopsItsClass(t *testing.T) {
	for _, where := range []string{"Bad()", "void OnReady()", "void OnUpdate(float seconds)"} {
		r := play(t, "class Bad : Node { "+where+" { for (;;) {} } }", "Bad", "Bad", "Bad", "Bad", "Bad", "Bad")
		r.frame()
		r.frame()
		r.mentions("one Bad is stopped", "every Bad is stopped")
		equal(t, "the faults in "+where, r.system.Faults(), 3)
	}
}

func TestGarbageIsNotALeak(t *testing.T) {
	r := play(t, `uint big() { string a, b, c, d, e, f, g, h, i, j, k, l; array<int> v(250000); return v.length(); }
class A : Node { void OnUpdate(float seconds) { big(); array<int> v(250000); } }`, "A")
	for range 10 {
		r.frame()
	}
	r.logged()
}

func TestASceneThatSpawnsItselfIsStopped(t *testing.T) {
	for _, where := range []string{"Seed()", "void OnReady()"} {
		r := newRig(t, game{"class Seed : Node { " + where + ` { Scene::Spawn("content/start.scene.gres"); } }`, map[string]string{"start.scene": nodes("Seed")}})
		r.frame()
		r.mentions("one Seed is stopped")
	}
}

func TestFunctionsAppearInTheProfiler(t *testing.T) {
	profiler := profile.New()
	r := newRig(t, game{`interface I { int Step(); } funcdef int F();
namespace ai { int Plan() { return 2; } }
class A : Node, I { int Step() { F@ f = ai::Plan; return f(); } void OnUpdate(float s) { I@ i = this; say("" + i.Step()); @i = null; i.Step(); } }` + helpers,
		map[string]string{"start.scene": nodes("A")}}, func(w *world.World) { world.Provide(w, profiler) })
	r.frame()
	r.mentions("2\none A is stopped: a null handle was used\n  at A::OnUpdate")
	var trace bytes.Buffer
	fixture.Check(t, profiler.WriteTrace(&trace))
	for _, name := range []string{`"A::OnUpdate"`, `"A::Step"`, `"ai::Plan"`} {
		equal(t, name, strings.Count(trace.String(), name), 1)
	}
}

const mover = `class Mover : Hovercraft {
	Vec3 speed = Vec3(1, 2, 3); array<float> recent(4); Event<int> bounced;
	void OnReady() { bounced.AddListener(Count); }
	void Count(int n) { recent[n] += 1; }
	void OnUpdate(float seconds) {
		transform.position += speed * seconds; transform.rotation.y += seconds; velocity.x = mass;
		if (name != "x" && GetComponent<Camera>() is null && !Input::captured) { bounced.Emit(1); parent.Emit("moved", 1); }
	}
}`

func TestAFrameAllocatesNothing(t *testing.T) {
	r := play(t, mover, "Mover", "Mover")
	r.frame()
	equal(t, "allocations", testing.AllocsPerRun(20, r.frame), 0)
	r.logged()
}

func TestGoMethodsAllocateNothing(t *testing.T) {
	r := play(t, `class A : Hovercraft {
	float sum; Animator@ animator = AddComponent<Animator>();
	void OnUpdate(float seconds) {
		Push(Vec3(1, 0, 0), 2); animator.Halt();
		sum = Ahead(seconds).x + Along(Vec3(10, 0, 0)) + Count("abc") + animator.Playing().length() + animator.Time() + (Moving() ? 1000 : 0);
	}
}`, "A")
	r.frame()
	equal(t, "the results", world.Get[script.Script](r.Root().Find("a")).Properties().Get("sum").Text, "1024")
	equal(t, "allocations", testing.AllocsPerRun(20, r.frame), 0)
	r.logged()
}
