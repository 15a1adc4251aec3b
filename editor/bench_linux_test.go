package editor

import (
	"context"
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

func cpuTime(clock int32) time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(clock, &t) // Linux has both clocks.
	return time.Duration(t.Nano())
}

// frames reports the CPU time that this thread takes for each frame: the event,
// the search, binding, layout, painting, uploads and the submission to the driver.
func (s *sitting) frames(b *testing.B, frame func(i int)) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var times []time.Duration
	for i := 0; b.Loop(); i++ {
		began := cpuTime(unix.CLOCK_THREAD_CPUTIME_ID)
		frame(i)
		fixture.Check(b, s.app.Step())
		times = append(times, cpuTime(unix.CLOCK_THREAD_CPUTIME_ID)-began)
		fixture.Check(b, s.app.Renderer.Finish())
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-cpu-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-cpu-ms")
}

// BenchmarkLargeProject has 100,000 resources and a warm index.
func BenchmarkLargeProject(b *testing.B) {
	p := editortest.Large(b, 100_000)
	time.Sleep(2500 * time.Millisecond) // The index does not trust the times of files that are newer.
	editortest.State(b, p)
	rendertest.Use(b)
	b.Setenv("VK_INSTANCE_LAYERS", "")
	options := Options{Path: p.Root, Prefs: prefs.Folder(b.TempDir())}

	// From nothing to the browser's first picture, on all threads, the software driver's too.
	b.Run("open", func(b *testing.B) {
		var total time.Duration
		for b.Loop() {
			began := cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID)
			e, err := newEditor(context.Background(), options, mode{headless: true, paint: blank})
			fixture.Check(b, err)
			for e.start(); e.session == nil; time.Sleep(time.Millisecond) {
				e.ui.Tick(0)
				fixture.Check(b, e.failure)
			}
			fixture.Check(b, e.app.Step())
			fixture.Check(b, e.app.Renderer.Finish())
			total += cpuTime(unix.CLOCK_PROCESS_CPUTIME_ID) - began
			fixture.Check(b, e.close())
		}
		b.ReportMetric(total.Seconds()*1000/float64(b.N), "cpu-ms")
	})

	s := sitWith(b, options, mode{headless: true, passive: true, paint: blank})
	typing := func(texts ...string) func(int) {
		var keys []input.Event
		for _, text := range texts {
			for _, r := range text {
				keys = append(keys, input.Event{Kind: input.Text, Text: string(r)})
			}
			keys = append(keys, slices.Repeat([]input.Event{{Kind: input.KeyDown, Key: input.KeyBackspace}}, len(text))...)
		}
		return func(i int) { s.Handle(keys[i%len(keys)]) }
	}
	s.pick(s.session.ws.Listing.Items[50_001].Path)
	s.click("crumb:content", "search")
	fixture.Check(b, s.settle(b.Context()))
	b.Run("search", func(b *testing.B) { s.frames(b, typing("stone wall 04", "e", "region1 type:material moss", "zebra")) })
	s.session.browser.setSearch("type:material")
	at := s.At("assets")
	b.Run("scroll", func(b *testing.B) {
		s.frames(b, func(int) { s.Handle(input.Event{Kind: input.Wheel, DY: -3, X: at.X, Y: at.Y}) })
	})
	b.Run("relist", func(b *testing.B) { s.frames(b, func(int) { s.session.ws.Listed.Emit(s.session.ws) }) })
	s.Press("Ctrl+K")
	b.Run("palette", func(b *testing.B) { s.frames(b, typing("stone wall 04", "e", "export")) })
}
