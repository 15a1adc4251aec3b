//go:build linux

package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/internal/showcase"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
)

// warmUp is the frames before a run is timed.
const warmUp = 30

// A run is the times of some frames.
type run struct {
	passes             map[string][]time.Duration // by frame; passes of one name are added up
	gpu, cpu, indirect []time.Duration
	allocations        uint64
	shadowed           int // frames with a shadow pass
}

func median(list []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(list))[len(list)/2]
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }

// animate moves the camera at a walk, every light, and a hundredth of the objects.
func animate(s *showcase.Set, view *render.View, frame int) {
	t := float64(frame) / 60
	sway := float32(math.Sin(t))
	view.Camera.Transform = s.Camera.Transform.Mul(space.Compose(space.Vec{1.5 * sway}, space.Turn(space.Vec{0, 1, 0}, 0.1*sway), space.Vec{1, 1, 1}))
	for i := 1; i < len(s.Lights); i++ {
		s.Lights[i].Position[0] += 0.01 * sway * float32(i%3-1)
	}
	for i := 50; i < len(s.Objects); i += 100 {
		at := s.Places[i]
		at[1][3] += 0.3 * (1 + sway)
		s.Scene.Move(s.Objects[i], at)
	}
}

// traced is passes with live probes and reflections.
func (b *bench) traced(s *showcase.Set) error {
	if !b.CanTrace() {
		table.Note("This device does not trace rays.")
		return nil
	}
	s.Indirect = render.Indirect{Live: true, Reflections: float32(b.roughest)}
	return b.passes(s)
}

// isIndirect reports whether a pass is one of those of probes and reflections.
func isIndirect(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	return slices.Contains([]string{"structures", "slabs", "probe", "indirect", "reflection"}, first)
}

// passes times a scene still, in motion, and in motion without levels of detail.
func (b *bench) passes(s *showcase.Set) error {
	var runs [3]run
	var order []string
	for i := range runs {
		s.Views = []render.View{{Viewport: b.viewport, Camera: s.Camera, LOD: i / 2}}
		if err := b.time(s, &runs[i], i > 0, &order); err != nil {
			return err
		}
	}
	table.Start("Milliseconds", "Still", "Moving", "Moving, full detail")
	line := func(name string, cell func(*run) string) {
		table.Line(name, cell(&runs[0]), cell(&runs[1]), cell(&runs[2]))
	}
	for _, name := range order {
		line(name, func(r *run) string {
			if r.passes[name] == nil {
				return "none"
			}
			return milliseconds(median(r.passes[name]))
		})
	}
	if s.Indirect.Live {
		line("Probes and reflections in all", func(r *run) string { return milliseconds(median(r.indirect)) })
	}
	line("GPU in all", func(r *run) string { return milliseconds(median(r.gpu)) })
	line("GPU, worst frame", func(r *run) string { return milliseconds(slices.Max(r.gpu)) })
	line("CPU", func(r *run) string { return milliseconds(median(r.cpu)) })
	line("CPU, worst frame", func(r *run) string { return milliseconds(slices.Max(r.cpu)) })
	line("Allocations in all frames", func(r *run) string { return fmt.Sprint(r.allocations) })
	line("Frames with a shadow pass", func(r *run) string { return fmt.Sprint(r.shadowed) })
	return nil
}

// time draws frames. The CPU's time is by the wall clock, from when the GPU has room
// for the frame until it has been submitted, with the scene's changes.
func (b *bench) time(s *showcase.Set, r *run, moving bool, order *[]string) error {
	r.passes = map[string][]time.Duration{}
	var before, after runtime.MemStats
	// On one thread, as testing.AllocsPerRun counts: each would fill a sync.Pool of its own, once.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC() // of what made the scene
	for frame := -warmUp; frame < b.frames; frame++ {
		runtime.ReadMemStats(&before)
		if _, err := b.Device().Frame(); err != nil {
			return err
		}
		// One frame draws every shadow map, so that the graph has grown to its largest.
		if s.Views[0].Without = 0; frame == 2-warmUp {
			s.Views[0].Without = render.ShadowCache
		}
		start := time.Now()
		if moving {
			animate(s, &s.Views[0], frame)
		}
		if err := b.Render(&s.Snapshot); err != nil {
			return err
		}
		cpu := time.Since(start)
		if runtime.ReadMemStats(&after); frame < 0 {
			continue
		}
		times := b.Times()
		r.cpu, r.gpu, r.allocations = append(r.cpu, cpu), append(r.gpu, times.Total()), r.allocations+after.Mallocs-before.Mallocs
		at := 0
		r.indirect = append(r.indirect, 0)
		for _, p := range times.Passes {
			if isIndirect(p.Name) {
				r.indirect[frame] += p.Duration
			}
			if r.passes[p.Name] == nil {
				r.passes[p.Name] = make([]time.Duration, b.frames)
			}
			r.passes[p.Name][frame] += p.Duration
			if !slices.Contains(*order, p.Name) {
				*order = slices.Insert(*order, at, p.Name)
			}
			at = slices.Index(*order, p.Name) + 1
		}
		if slices.ContainsFunc(times.Passes, func(p render.PassTime) bool { return strings.HasSuffix(p.Name, "shadow") }) {
			r.shadowed++
		}
	}
	return nil
}
