package script_test

import (
	"context"
	"errors"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/script/compiler"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Hovercraft is a game's own component, which nothing but its tags and methods describe.
type Hovercraft struct {
	Velocity space.Vec
	Mass     float32 `gibbon:",default=70,range=1 500"`
	Mode     string  `gibbon:",default=walk,oneof=walk fly"`
	Grounded bool    `gibbon:",readonly"`
	Layers   []int
	Home     resource.NodeRef
	Seats    []struct {
		Name  string
		Place [3]float32
		Width float32 `gibbon:",default=2,range=1 3"`
	}
	Shape *struct {
		Radius float32 `gibbon:",default=0.5"`
		Offset [3]float32
	}

	node    world.Node
	changes int
}

func (b *Hovercraft) Init(n world.Node)  { b.node = n }
func (b *Hovercraft) Changed(world.Node) { b.changes++ }

func (b *Hovercraft) Move(seconds float32, toward world.Node) (space.Vec, error) {
	if seconds < 0 {
		return space.Vec{}, errors.New("time runs forward")
	}
	b.node.SetTranslation(b.node.Translation().Add(b.Velocity.Scale(seconds)))
	return toward.Translation().Sub(b.node.Translation()), nil
}

func (b *Hovercraft) Push(way space.Vec, speed float32) { b.Velocity = way.Scale(speed) }
func (b *Hovercraft) Ahead(seconds float32) space.Vec   { return b.Velocity.Scale(seconds) }
func (b *Hovercraft) Along(way space.Vec) float32       { return b.Velocity.Dot(way) }
func (b *Hovercraft) Count(text string) int             { return len(text) }
func (b *Hovercraft) Moving() bool                      { return b.Velocity != space.Vec{} }

type Quest struct {
	Title  string
	Reward int `gibbon:",default=5"`
}

// game is what a rig mounts: scripts, and the JSON of scenes' nodes and of other resources by NAME.TYPE.
type game struct {
	scripts string
	files   map[string]string
}

// A rig is a world that runs scripts, and keeps its log.
type rig struct {
	*world.World
	tb      testing.TB
	system  *script.System
	actions *input.Actions
	lines   []string
	quit    bool
}

func (r *rig) Enabled(context.Context, slog.Level) bool { return true }
func (r *rig) WithAttrs([]slog.Attr) slog.Handler       { return r }
func (r *rig) WithGroup(string) slog.Handler            { return r }

func (r *rig) Handle(_ context.Context, record slog.Record) error {
	r.lines = append(r.lines, record.Message)
	return nil
}

func testTypes() *world.Types {
	return player.Game{Register: func(t *world.Types) {
		world.Register[Hovercraft](t, "hovercraft")
		resource.Register[Quest](t.Registry(), "quest")
	}}.Types()
}

func compile(text string) (*bytecode.Module, error) {
	source := resource.Source{Path: "content/game.as", Text: text, Links: map[string]resource.Link{}}
	for _, m := range regexp.MustCompile(`content/(\w+)\.(\w+)\.gres`).FindAllStringSubmatch(text, -1) {
		source.Links[m[0]] = resource.Link{GUID: assettest.Ref(m[1]).GUID, Type: m[2]}
	}
	return compiler.Compile(scriptapi.Reflect(testTypes().Registry()).Declarations(), []resource.Source{source})
}

// mount leaves the scripts out if there are none, as a cook that fails does.
func (g game) mount(tb testing.TB) vfs.Catalog {
	tb.Helper()
	b := assettest.New(tb)
	for file, text := range g.files {
		if name, typ, _ := strings.Cut(file, "."); typ == "scene" {
			b.Scene(name, text)
		} else {
			v, err := resource.ParseValue([]byte(text))
			fixture.Check(tb, err)
			assettest.Add(b, name, typ, v)
		}
	}
	if g.scripts != "" {
		module, err := compile(g.scripts)
		fixture.Check(tb, err)
		assettest.Add(b, "scripts", resource.TypeScript, resource.CookedScripts{Bytecode: module.Encode()})
	}
	return aliased{b.Mount()}
}

// aliased finds the asset "scripts" by the module's guid.
type aliased struct{ vfs.Catalog }

func (a aliased) Find(ref resource.Ref) (vfs.Asset, error) {
	if ref == script.ModuleRef() {
		ref = assettest.Ref("scripts")
	}
	return a.Catalog.Find(ref)
}

func newRig(tb testing.TB, g game, prepare ...func(*world.World)) *rig {
	tb.Helper()
	r := &rig{tb: tb, actions: new(input.Actions)}
	assets := asset.New(g.mount(tb), asset.Options{Log: slog.New(r)})
	r.World = world.New(testTypes(), assets)
	world.Provide(r.World, slog.New(r))
	world.Provide(r.World, r.actions)
	scene := stage.New(r.World)
	for _, do := range prepare {
		do(r.World)
	}
	r.system = script.New(r.World, script.Options{
		Steps: 2_000_000, Memory: 8 << 20, Screen: func() (int, int, float32) { return 640, 360, 2 }, Quit: func() { r.quit = true },
	})
	tb.Cleanup(func() {
		r.Close()
		r.system.Close()
		scene.Close()
		assets.Close()
	})
	_, err := r.Load(tb.Context(), assettest.Ref("start"), world.LoadOptions{})
	fixture.Check(tb, err)
	return r
}

// play starts a game whose scene has a node for each class, named after it.
func play(tb testing.TB, scripts string, classes ...string) *rig {
	tb.Helper()
	return newRig(tb, game{scripts, map[string]string{"start.scene": nodes(classes...)}})
}

func nodes(classes ...string) string {
	var all []string
	for i, class := range classes {
		all = append(all, node(string(rune('a'+i)), class, "{}", ""))
	}
	return strings.Join(all, ",")
}

func node(id, class, fields, more string) string {
	return `"` + id + `": {"name": "` + id + `", ` + more + `"components": {"script": {"$script": "` + class + `", "fields": ` + fields + `}}}`
}

func (r *rig) frame() {
	r.Assets().Update()
	r.FixedUpdate(0.25)
	r.Update(0.5)
}

// save mounts another version, and takes it in without playing a frame's scripts first.
func (r *rig) save(g game, changed ...string) {
	r.tb.Helper()
	guids := []resource.GUID{script.ModuleRef().GUID}
	for _, name := range changed {
		guids = append(guids, assettest.Ref(name).GUID)
	}
	r.Assets().Reload(g.mount(r.tb), guids...)
	r.Assets().Update()
	fixture.Check(r.tb, r.Wait(r.tb.Context()))
}

// logged checks what has been logged since it was last called.
func (r *rig) logged(want ...string) {
	r.tb.Helper()
	if got := strings.Join(r.lines, "\n"); got != strings.Join(want, "\n") {
		r.tb.Errorf("the log is\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
	r.lines = nil
}

// mentions checks that the log holds some texts, and empties it.
func (r *rig) mentions(texts ...string) {
	r.tb.Helper()
	for _, text := range texts {
		if log := strings.Join(r.lines, "\n"); !strings.Contains(log, text) {
			r.tb.Errorf("the log lacks %q:\n%s", text, log)
		}
	}
	r.lines = nil
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}
