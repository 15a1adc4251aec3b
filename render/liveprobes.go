package render

import (
	"math"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	// probeCascades is the most windows around a camera, each with three times the spacing of the last.
	probeCascades = 4
	// probeBudget is how many probes a frame traces, beside those that scrolling brings in.
	probeBudget = 4096
	// stillRounds is how many rounds make a still, or half as many on a software device.
	// Many probes get fewer, so that no driver takes the frame for a hang, and later frames go on.
	stillRounds, leastStillRounds, stillBudget = 64, 16, 64 * 8192
	// After a change, rounds have the busy weight for busyRounds, then the calm one, and after lastRound they stop.
	busyWeight, calmWeight = 0.06, 0.03
	busyRounds, lastRound  = 24, 64
)

// windowSlots returns the most probes of a window. A software device takes a second over some thousands.
func (r *Renderer) windowSlots() [3]int32 {
	if r.device.Adapter.Kind == "software" {
		return [3]int32{14, 10, 14}
	}
	return [3]int32{24, 16, 24}
}

// liveProbes is a viewport's probes. A probe's slot is its number in the world's
// lattice, wrapped around, so a window scrolls without moving any that it keeps.
type liveProbes struct {
	atlas
	scene   *Scene
	grids   [probeCascades]resource.ProbeGrid // zero where not in use
	cursors [probeCascades]int                // the next probe of each to trace
	hash    uint64                            // of all that their light depends on
	left    float32                           // rounds of the slowest window, until they stop
	turn    uint32
}

func (p *liveProbes) destroy() {
	p.atlas.destroy()
	*p = liveProbes{}
}

func (p *liveProbes) settling() bool { return p.left > 0 }
func (p *liveProbes) changing() bool { return p.left > lastRound-busyRounds }

// GridAround returns the least grid that holds a box, with a little room. Check it before use.
func GridAround(box space.Box, spacing float32) (g resource.ProbeGrid) {
	if g.Spacing = spacing; box.Empty() || !(spacing > 0) {
		return g
	}
	const room, far = 0.25, 1 << 29
	for axis := range 3 {
		first := min(max(math.Floor(float64(box.Min[axis]/spacing)-0.5-room), -far), far)
		last := min(max(math.Ceil(float64(box.Max[axis]/spacing)-0.5+room), -far), far)
		g.First[axis], g.Count[axis] = int32(first), int32(last-first)+1
	}
	return g
}

// wholeWindow returns a grid whose light fades only outside it.
func wholeWindow(g resource.ProbeGrid) windowRecord {
	w := windowRecord{spacing: g.Spacing, count: g.Count}
	for axis := range 3 {
		w.origin[axis] = (float32(g.First[axis]) + 0.5) * g.Spacing
		w.low[axis], w.high[axis] = w.origin[axis]-probeFade*g.Spacing, w.origin[axis]+float32(g.Count[axis]-1+probeFade)*g.Spacing
	}
	return w
}

// windowAround returns the part of a grid that is nearest to the eye and fits the slots.
// It moves by whole probes, but where its light fades follows the eye smoothly.
func windowAround(all resource.ProbeGrid, eye space.Vec, slots [3]int32) (resource.ProbeGrid, windowRecord) {
	g, w := all, wholeWindow(all)
	for axis, n := range slots {
		if spare := float64(all.Count[axis] - n); spare > 0 {
			shift := float64(eye[axis]/g.Spacing) - 0.5 - float64(all.First[axis]) - float64(n-1)/2
			if shift = min(shift, spare); !(shift > 0) {
				shift = 0
			}
			g.First[axis], g.Count[axis] = all.First[axis]+int32(math.Round(shift)), n
			// A side that is left behind moves in from beyond the grid to half a probe inside the window.
			inset := func(gap float64) float64 { return (probeFade+0.5)*min(2*gap, 1) - probeFade }
			start := float64(all.First[axis]) + 0.5 + shift
			w.low[axis], w.high[axis] = float32(start+inset(shift))*g.Spacing, float32(start+float64(n-1)-inset(spare-shift))*g.Spacing
		}
		w.firstSlot[axis] = (g.First[axis]%n + n) % n
	}
	w.origin, w.count = wholeWindow(g).origin, g.Count
	return g, w
}

// holds reports whether a grid has the probe of some number in another.
func holds(g, other *resource.ProbeGrid, number int) bool {
	n := int32(number)
	for axis, count := range other.Count {
		if at := other.First[axis] + n%count - g.First[axis]; at < 0 || at >= g.Count[axis] {
			return false
		}
		n /= count
	}
	return g.Spacing == other.Spacing
}

// place fits the windows to a view, and enters them in its record. One that holds the whole scene is the last.
func (p *liveProbes) place(f *Frame, record *viewRecord) {
	record.probes, p.grids = p.record(record.exposure), [probeCascades]resource.ProbeGrid{}
	spacing := f.indirect.Spacing
	if !(spacing > 0) {
		spacing = 1
	}
	for i := 0; i < probeCascades && !f.scene.bounds.Empty(); i, spacing = i+1, 3*spacing {
		all := GridAround(f.scene.bounds, spacing)
		p.grids[i], record.probes.windows[i] = windowAround(all, record.origin, p.slots)
		if record.probes.windowCount++; p.grids[i] == all {
			break
		}
	}
}

// update places the probes for a view, and adds the passes that trace them.
func (p *liveProbes) update(f *Frame, view *View, record *viewRecord) {
	r, t := f.renderer, &f.renderer.tracer
	if p.renderer == nil {
		if f.fail(p.create(r, r.windowSlots(), probeCascades, 0, true)); f.err != nil {
			return
		}
	}
	// Half floats hold the light only near the exposure that it was stored for.
	const mostChange = 64
	still, exposure := view.Still || p.scene != f.scene && view.Window == nil, max(record.exposure, 1e-20)
	if still || p.scene != f.scene || exposure > p.exposure*mostChange || exposure < p.exposure/mostChange {
		*p = liveProbes{atlas: p.atlas, scene: f.scene}
		p.exposure = exposure
	}
	before := p.grids
	p.place(f, record)
	inputs := struct {
		edits, assets uint64
		grids         [probeCascades]resource.ProbeGrid
		sky           Sky
		environment   environmentRecord
		exposure      float32
	}{f.scene.edits, r.edits + r.reshapes + r.removals + t.renewals, p.grids, record.sky, record.environment, exposure}
	if hash := xxh3.HashSeed(bytesOf(&inputs), r.lightsHash); hash != p.hash {
		p.hash, p.left = hash, lastRound
	}
	if record.probes.windowCount == 0 || p.left <= 0 {
		p.left = 0
		return
	}

	fresh := p.listJobs(t, &before)
	f.setView(record)
	p.addJobs(f, fresh)
	if !still {
		weight := float32(calmWeight)
		if p.changing() {
			weight = busyWeight
		}
		p.addRound(f, weight, true)
		return
	}
	wanted := stillRounds >> flag(r.device.Adapter.Kind == "software")
	rounds := min(max(stillBudget/fresh, leastStillRounds), wanted)
	for round := range rounds {
		p.addRound(f, convergingWeight(round, rounds), false)
	}
	p.left = float32(min(wanted-rounds, lastRound-busyRounds))
}

func (p *liveProbes) addRound(f *Frame, weight float32, adapts bool) {
	for first := 0; first < len(f.renderer.tracer.jobList); first += jobBatch {
		p.addBatch(f, first, p.turn, weight, adapts)
	}
	p.turn++
}

// listJobs lists the probes that the windows did not have before, and returns their number.
// After them it lists those whose turn it is, which comes twice as often in the finest window.
func (p *liveProbes) listJobs(t *tracer, before *[probeCascades]resource.ProbeGrid) (fresh int) {
	t.jobList = t.jobList[:0]
	shares := p.grids[0].Len()
	for i := range p.grids {
		g := &p.grids[i]
		for n := 0; *g != before[i] && n < g.Len(); n++ {
			if !holds(&before[i], g, n) {
				t.jobList = append(t.jobList, uint32(i<<jobWindowShift|n))
			}
		}
		shares += g.Len()
	}
	fresh = len(t.jobList)
	var pace float32
	for i := range p.grids {
		g := &p.grids[i]
		count := g.Len()
		if count == 0 {
			break
		}
		quota := min((count*probeBudget<<flag(i == 0)+shares-1)/shares, count)
		for range quota {
			if p.cursors[i] = (p.cursors[i] + 1) % count; *g == before[i] || holds(&before[i], g, p.cursors[i]) {
				t.jobList = append(t.jobList, uint32(i<<jobWindowShift|p.cursors[i]))
			}
		}
		pace = float32(quota) / float32(count)
	}
	p.left -= pace
	return fresh
}
