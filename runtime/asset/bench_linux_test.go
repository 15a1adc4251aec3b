package asset

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
)

// BenchmarkStreaming walks up to four walls, each with as many bytes of texture as 4K in
// BC7, with room for two. It reports the most CPU time that an Update took of the frame thread.
func BenchmarkStreaming(b *testing.B) {
	bundle := assettest.New(b)
	var names []string
	for i := range 4 {
		names = append(names, fmt.Sprint("wall", i))
		addWall(bundle, names[i], 2048)
	}
	b.Setenv("VK_LOADER_LAYERS_DISABLE", "~all~")
	g := newGallery(b, bundle.Mount(), 48<<20, names...)
	g.distance = 0.15
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	clock := func() time.Duration {
		var now unix.Timespec
		fixture.Check(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
		return time.Duration(now.Nano())
	}
	var update, render time.Duration
	fixture.Check(b, g.draw()) // The first frame makes the pipelines.
	for b.Loop() {
		for g.at = range names {
			for g.tops(g.at)[0] > 0 {
				start := clock()
				g.Update()
				updated := clock()
				fixture.Check(b, g.draw())
				update, render = max(update, updated-start), max(render, clock()-updated)
			}
		}
	}
	b.ReportMetric(update.Seconds()*1000, "worst-update-ms")
	b.ReportMetric(render.Seconds()*1000, "worst-render-ms")
}
