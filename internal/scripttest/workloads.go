package scripttest

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/script/compiler"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Workload is a program that the benchmarks time.
type Workload struct{ Name, Program string }

// Workloads returns programs that each take some tens of milliseconds.
func Workloads() []Workload {
	return []Workload{
		{"Arithmetic, integers", `void main() { uint h = 1; int sum = 0;
			for (int i = 0; i < 2000000; i++) { h = h * 1664525 + 1013904223; sum += (i * 3 - int(h >> 20)) % 7; if ((h & 8) != 0) sum ^= i; }
			print(sum + " " + h); }`},
		{"Arithmetic, reals", `void main() { int inside = 0;
			for (int y = 0; y < 200; y++) for (int x = 0; x < 200; x++) {
				float cr = x / 80.0f - 2, ci = y / 100.0f - 1, r = 0, i = 0; int n = 0;
				while (n < 100 && r * r + i * i < 4) { float t = r * r - i * i + cr; i = 2 * r * i + ci; r = t; n++; }
				if (n == 100) inside++; }
			print("" + inside); }`},
		{"Calls, recursive", `int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); } void main() { print("" + fib(29)); }`},
		{"Calls, methods and handles", `interface Shape { int grow(int by); } funcdef int Op(int); int next(int x) { return x + 1; }
			class A : Shape { int size; int grow(int by) { return size += by; } } class B : A { int grow(int by) { return A::grow(by) & 255; } }
			void main() { Shape@ a = A(), b = B(); Op@ f = next; int sum = 0; for (int i = 0; i < 300000; i++) sum += a.grow(1) - b.grow(f(i & 3)); print("" + sum); }`},
		{"Arrays, numbers", `void main() { array<bool> crossed(600000); array<int> primes; primes.reserve(50000);
			for (uint i = 2; i < crossed.length(); i++) if (!crossed[i]) { primes.insertLast(i); for (uint j = 2 * i; j < crossed.length(); j += i) crossed[j] = true; }
			int64 sum = 0; for (uint i = 0; i < primes.length(); i++) sum += primes[i]; print(primes.length() + " " + sum); }`},
		{"Arrays, objects", `class P { int age; float x; } void main() { array<P@> all; all.reserve(2000); float sum = 0;
			for (int frame = 0; frame < 400; frame++) { for (int i = 0; i < 100; i++) all.insertLast(P());
				for (int i = all.length() - 1; i >= 0; i--) { P@ p = all[i]; p.x += 0.5f; if (++p.age > 10) { sum += p.x; @all[i] = all[all.length() - 1]; all.removeLast(); } } }
			print(all.length() + " " + sum); }`},
		{"Strings, building", `void main() { string log; uint total = 0;
			for (int i = 0; i < 40000; i++) { string line = "score " + i + " of " + (i % 7 == 0 ? "many" : "few"); log += line + "\n"; total += line.length(); }
			print(total + " " + log.length()); }`},
		{"Strings, searching", `void main() { array<string>@ words = "the quick brown fox jumps over the lazy dog".split(" "); dictionary seen; int n = 0;
			for (int i = 0; i < 100000; i++) { string w = words[i % 9]; if (w == "the" || w.findFirst("o") > 0) n += w.substr(1, 2)[0]; seen[w] = i; }
			print(n + " " + seen.getSize()); }`},
	}
}

const moverBody = `Vec3 velocity = Vec3(1, 5, -2);
	void OnUpdate(float seconds) {
		velocity.y -= 9.8f * seconds;
		Vec3 next = transform.position + velocity * seconds;
		if (next.y < 0) { next.y = 0; velocity.y *= -0.9f; }
		transform.position = next;
	} }`

// The class that the benchmark of nodes updates: on Gibbon's nodes, and on the host's.
const (
	Mover     = "class Mover : Node { " + moverBody
	RealMover = "class Mover { Transform@ transform; " + moverBody
)

// Large returns a program like a game's, of some lines. Its version is one constant in it.
func Large(lines, version int) string {
	const unit = `enum State# { Idle#, Chase#, Flee# }
class Agent# : Thinker
{
    int health = 100;
    float speed = 1.5f;
    string name = "agent #";
    Vec3 position;
    State# state = Idle#;
    array<int> history;
    Thinker@ friend;

    int Think(float seconds)
    {
        Vec3 way = Vec3(#, 0, 1) - position;
        float distance = sqrt(way.Dot(way));
        switch (state)
        {
        case Idle#:
            if (distance < 10 && health > 20)
                state = Chase#;
            break;
        case Chase#:
            position += way * (speed * seconds / distance);
            break;
        default:
            position = position - way * seconds;
        }
        return friend is null ? Total#(history) : friend.Think(seconds * 0.5f);
    }

    void Hurt(int damage, const string &in by)
    {
        health -= damage;
        history.insertLast(damage);
        if (health <= 0)
            print(name + " was beaten by " + by + " after " + history.length() + " hits");
        else if (health < 20)
            state = Flee#;
    }
}

int Total#(const array<int> &in values)
{
    int sum = VERSION;
    for (uint i = 0; i < values.length(); i++)
        sum += values[i] * (i % 3 + 1);
    return sum;
}

Agent# agent#;
`
	var b strings.Builder
	fmt.Fprintf(&b, "const int VERSION = %d; interface Thinker { int Think(float seconds); } void main() { print(\"\" + agent0.Think(1)); }\n", version)
	for i := range lines / strings.Count(unit, "\n") {
		b.WriteString(strings.ReplaceAll(unit, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// Movers returns a world of n nodes that each have a Mover, and the function that closes it.
func Movers(n int) (*world.World, func(), error) {
	types := world.NewTypes(resource.NewRegistry())
	script.Register(types)
	module, err := compiler.Compile(scriptapi.Reflect(types.Registry()).Declarations(), []resource.Source{{Path: "mover.as", Text: Mover}})
	if err != nil {
		return nil, nil, err
	}
	var file bytes.Buffer
	writer := gpkg.NewWriter(&file, gpkg.Info{DataVersion: resource.DataVersion})
	cooked, packed := resource.Pack(&resource.CookedScripts{Bytecode: module.Encode()})
	added := writer.Add(gpkg.Name{Ref: script.ModuleRef(), Type: resource.TypeScript, Path: vfs.ModulePath(resource.TypeScript)}, gpkg.Compressor{}.Compress(cooked))
	_, closed := writer.Close()
	bundle, err := gpkg.Load("movers.gpkg", file.Bytes())
	if err := errors.Join(packed, added, closed, err); err != nil {
		return nil, nil, err
	}
	assets := asset.New(vfs.Bundle(bundle), asset.Options{})
	w := world.New(types, assets)
	system := script.New(w, script.Options{})
	for range n {
		world.Add(w.Root().AddChild(""), script.Script{ScriptUse: resource.ScriptUse{Class: "Mover"}})
	}
	return w, func() { w.Close(); system.Close(); assets.Close() }, nil
}
