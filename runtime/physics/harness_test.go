package physics_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

const dt = float32(1.0 / 60)

// floor has its top at a height of zero.
const floor = `"floor": {"name": "floor", "type": "collider", "size": [200, 1, 200], "center": [0, -0.5, 0]}`

// node returns a node's JSON, after a comma.
func node(name string, x, y, z float64, rest string) string {
	return fmt.Sprintf(`, %q: {"name": %q, "translation": [%v, %v, %v], %s}`, name, name, x, y, z, rest)
}

const crate = `"type": "dynamic-body", "components": {"collider": {}}`

type rig struct {
	*world.World
	*physics.System
	tb    testing.TB
	log   bytes.Buffer
	heard []string
}

// ticker is a component that acts in each fixed step, as a script does.
type ticker struct{ do func(world.Node) }

func (t *ticker) FixedUpdate(n world.Node, _ float32) { t.do(n) }

func load(tb testing.TB, nodes string) *rig {
	tb.Helper()
	b := assettest.New(tb)
	b.Paint("white", 255, 255, 255)
	b.Square("square", "white")
	b.Scene("start", nodes)
	types := world.NewTypes(resource.NewRegistry())
	physics.Register(types)
	stage.Register(types)
	r := &rig{tb: tb}
	assets := asset.New(b.Mount(), asset.Options{Log: slog.New(slog.DiscardHandler)})
	r.World = world.New(types, assets)
	world.Provide(r.World, slog.New(slog.NewTextHandler(&r.log, nil)))
	r.System = physics.New(r.World)
	tb.Cleanup(func() { r.World.Close(); r.System.Close(); assets.Close() })
	r.place()
	return r
}

func (r *rig) place() {
	if _, err := r.Load(r.tb.Context(), assettest.Ref("start"), world.LoadOptions{}); err != nil {
		r.tb.Fatal(err)
	}
}

func play(tb testing.TB, nodes string) *rig {
	tb.Helper()
	testenv.UseAddOns(tb)
	return load(tb, nodes)
}

// run plays fixed steps. Its frames take no time and show the end of each step.
func (r *rig) run(seconds float32) {
	r.tb.Helper()
	for range int(seconds/dt + 0.5) {
		r.FixedUpdate(dt)
		r.Sync()
	}
	if err := r.Err(); err != nil {
		r.tb.Fatal(err)
	}
}

func (r *rig) node(name string) world.Node { return r.Root().Find(name) }

func (r *rig) at(name string) space.Vec { return r.node(name).World().Origin() }

func (r *rig) listen(name string) {
	for _, signal := range []string{physics.Touched, physics.Parted, physics.Entered, physics.Exited} {
		r.node(name).Connect(signal, func(s world.Signal) { r.heard = append(r.heard, strings.TrimSpace(s.Name+" "+s.Node.Name())) })
	}
}

func (r *rig) hears(want string) {
	r.tb.Helper()
	if got := strings.Join(r.heard, ", "); got != want {
		r.tb.Errorf("heard %q, want %q", got, want)
	}
	r.heard = nil
}

func about(tb testing.TB, what string, got, want, tolerance float32) {
	tb.Helper()
	if !(math.Abs(float64(got-want)) <= float64(tolerance)) {
		tb.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func aboutVec(tb testing.TB, what string, got, want space.Vec, tolerance float32) {
	tb.Helper()
	if !(got.Sub(want).Length() <= tolerance) {
		tb.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}
