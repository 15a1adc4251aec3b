//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The boxes fall into a heap and never sleep. The first steps are not timed, so that
// V8 has optimised its code by then.
const (
	boxCount   = 500
	warmSteps  = 120
	timedSteps = 240
)

// physics times whole frames of a world, with its contact signals and its nodes, beside
// the bare steps of the same Jolt build under Node. Both must end with the same heap.
func (b *bench) physics() error {
	if err := os.Setenv("GIBBON_HOME", b.tool("home")); err != nil {
		return err
	}
	var got, want float64
	var allocations uint64
	table.StartRaces()
	best, err := timing.Best(b.runs, b.on(1, func() (s timing.Sample, err error) {
		s, got, allocations, err = heap()
		return s, err
	}), b.on(1, func() (s timing.Sample, err error) {
		out, err := exec.Command("node", filepath.Join(b.root, "bench/testdata/boxes.mjs"), b.tool("npm/node_modules/jolt-physics/dist/jolt-physics.wasm.js"),
			strconv.Itoa(boxCount), strconv.Itoa(warmSteps), strconv.Itoa(timedSteps)).Output()
		if err == nil {
			_, err = fmt.Sscan(string(out), &s.CPU, &s.Wall, &want)
		}
		return s, err
	}))
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("the boxes' coordinates add up to %v, and under Node to %v", got, want)
	}
	version, _ := exec.Command("node", "--version").Output() // It has just run.
	table.Race{
		Work: "A step of 500 awake boxes", Peer: "Jolt under Node " + strings.TrimSpace(string(version)), Cores: 1,
		Ours: best[0].Times(1.0 / timedSteps), Theirs: best[1].Times(1.0 / timedSteps), Target: 0.77, // 1.3 times as long
	}.Print()
	table.Note("The %d steps allocate %d times. The boxes end at the same places on both sides, to the bit.", timedSteps, allocations)
	return nil
}

// heap returns the time of the steps, the sum of the boxes' coordinates, and the allocations.
func heap() (s timing.Sample, sum float64, allocations uint64, err error) {
	types := world.NewTypes(resource.NewRegistry())
	physics.Register(types)
	assets := asset.New(vfs.Overlay(), asset.Options{})
	defer assets.Close()
	w := world.New(types, assets)
	system := physics.New(w)
	defer system.Close()
	box := func(at, size space.Vec) world.Node {
		n, collider := w.Root().AddChild(""), resource.Default[resource.Collider]()
		n.SetTranslation(at)
		collider.Size = size
		world.Add(n, physics.Collider{Collider: collider})
		return n
	}
	box(space.Vec{0, -0.5, 0}, space.Vec{200, 1, 200})
	body := resource.Default[resource.DynamicBody]()
	body.Sleeps = false
	var boxes []world.Node
	for i := range boxCount {
		level := float32(i / 100)
		n := box(space.Vec{1.25*float32(i%10) + 0.375*level, 1 + 1.5*level, 1.25*float32(i/10%10) + 0.25*level}, space.Vec{1, 1, 1})
		world.Add(n, physics.DynamicBody{DynamicBody: body})
		boxes = append(boxes, n)
	}
	play := func(steps int) {
		for range steps {
			w.FixedUpdate(1.0 / 60)
			w.Update(1.0 / 60)
		}
	}
	play(warmSteps)
	var before, after runtime.MemStats
	s, err = timing.Func(func() error {
		runtime.ReadMemStats(&before)
		play(timedSteps)
		runtime.ReadMemStats(&after)
		return system.Err()
	})()
	w.FixedUpdate(1.0 / 60) // After it, nodes have their true poses.
	for _, n := range boxes {
		for _, x := range n.Translation() {
			sum += float64(x)
		}
	}
	if awake := system.Stats().Awake; err == nil && awake != boxCount {
		err = fmt.Errorf("%d boxes are awake", awake)
	}
	return s, sum, after.Mallocs - before.Mallocs, err
}
