package world_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A diary is the service in which probes note what happens to them.
type diary struct {
	lines []string
	noted func(line string) // may be nil
}

func (d *diary) take() string {
	text := strings.Join(d.lines, ", ")
	d.lines = nil
	return text
}

type probe struct {
	Speed  float32 `gibbon:",default=2,range=0 10"`
	Friend resource.NodeRef
	Bag    map[string][]int

	diary   *diary `gibbon:",service"`
	updates int
}

func (p *probe) note(what string, n world.Node) {
	line := what + " " + n.Name()
	if p.diary.lines = append(p.diary.lines, line); p.diary.noted != nil {
		p.diary.noted(line)
	}
}

func (p *probe) Init(n world.Node)                   { p.note("init", n) }
func (p *probe) Start(n world.Node)                  { p.note("start", n) }
func (p *probe) FixedUpdate(n world.Node, _ float32) { p.note("fixed", n) }
func (p *probe) Stop(n world.Node)                   { p.note("stop", n) }

func (p *probe) Update(world.Node, float32) { p.updates++ }

func (p *probe) Receive(n world.Node, s world.Signal) {
	p.note(fmt.Sprintf("%s(%s) from %s to", s.Call, s.Text, s.From.Name()), n)
}

// A tag cannot be a node's type, since nodes have a name of their own.
type tag struct{ Name string }

type rig struct {
	*world.World
	tb    testing.TB
	diary *diary
	log   *bytes.Buffer
}

// scenes mounts scenes, given as names and the JSON of their nodes in turn.
func scenes(tb testing.TB, pairs ...string) vfs.Mount {
	b := assettest.New(tb)
	for i := 0; i < len(pairs); i += 2 {
		b.Scene(pairs[i], pairs[i+1])
	}
	return b.Mount()
}

func newRig(tb testing.TB, pairs ...string) *rig {
	log := new(bytes.Buffer)
	logger := slog.New(slog.NewTextHandler(log, nil))
	assets, types := asset.New(scenes(tb, pairs...), asset.Options{Log: logger}), world.NewTypes(resource.NewRegistry())
	tb.Cleanup(assets.Close)
	world.Register[probe](types, "probe")
	world.Register[tag](types, "tag")
	r := (&rig{World: world.New(types, assets), tb: tb, log: log}).twin()
	world.Provide(r.World, logger)
	return r
}

// twin returns another world on the same library.
func (r *rig) twin() *rig {
	twin := &rig{world.New(r.Types(), r.Assets()), r.tb, new(diary), r.log}
	world.Provide(twin.World, twin.diary)
	return twin
}

func (r *rig) load(name string) world.Node {
	r.tb.Helper()
	root, err := r.Load(r.tb.Context(), assettest.Ref(name), world.LoadOptions{})
	if err != nil {
		r.tb.Fatal(err)
	}
	return root
}

func (r *rig) settle() {
	r.tb.Helper()
	if err := r.Wait(r.tb.Context()); err != nil {
		r.tb.Fatal(err)
	}
	r.Update(0)
}

// save replaces what is mounted, as a hot reload does.
func (r *rig) save(changed string, pairs ...string) {
	r.tb.Helper()
	r.Assets().Reload(scenes(r.tb, pairs...), assettest.Ref(changed).GUID)
	r.settle()
}

func (r *rig) happened(want string) {
	r.tb.Helper()
	equal(r.tb, "what happened", r.diary.take(), want)
}

func equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func names(root world.Node) string {
	var list []string
	for child := range root.Children() {
		if list = append(list, child.Name()); child.FirstChild().Alive() {
			list[len(list)-1] += "(" + names(child) + ")"
		}
	}
	return strings.Join(list, " ")
}
