package render

import (
	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/gpu"
)

const (
	// stillSamples is how many jittered pictures make a still. A software device takes
	// seconds over each, and draws only the first half of them.
	stillSamples = 8
	// movingWeight is the share of a new picture while things change, and restingWeight
	// the least that it falls to once they have stopped.
	movingWeight, restingWeight = 0.1, 1.0 / 32
	// After a change, the history is held to the new pictures for restFrames, and then
	// averaged with them until settledFrames.
	restFrames, settledFrames = 6, 16
)

// temporal is what antialiasing keeps between frames.
type temporal struct {
	scene      *Scene
	toClip     matrix // without jitter
	hash       uint64 // of all that the picture depends on
	unchanged  int    // frames with that hash
	samples    int    // in the history
	incomplete bool   // something was left out until it is ready
	number     uint32 // of the next jitter
}

// Incomplete reports whether the last picture left out something whose pipeline or structure was not ready.
func (v *Viewport) Incomplete() bool { return v.incomplete }

// Settling reports whether drawing the same view again would improve the picture.
func (v *Viewport) Settling() bool {
	return v.incomplete || v.lamps.settling || v.probes.settling() || v.samples > 0 && v.unchanged < settledFrames
}

// compare holds a view against the last, fills in its record's past, and returns how many pictures to draw.
func (v *Viewport) compare(f *Frame, view *View, record *viewRecord) int {
	r, scene, t := f.renderer, f.scene, &v.temporal
	inputs := struct {
		view         viewRecord
		edits, scene uint64
		without, lod uint32
	}{*record, r.edits + r.reshapes + r.removals, scene.edits, uint32(view.Without &^ ShadowCache), uint32(view.LOD)}
	if inputs.view.frame = 0; !scene.animated {
		inputs.view.time = 0
	}
	hash := xxh3.HashSeed(bytesOf(&inputs), r.lightsHash)
	if t.unchanged++; hash != t.hash || r.waiting || t.incomplete || v.probes.changing() || v.lamps.changed {
		t.unchanged = 0
	}
	t.incomplete = r.waiting
	if view.Still || t.scene != scene {
		t.samples, t.number, t.toClip = 0, 0, record.worldToClip
	}
	if view.Without&Antialiasing != 0 {
		t.samples = 0
	}
	record.previousToClip, t.toClip, t.scene, t.hash = t.toClip, record.worldToClip, scene, hash
	if t.samples == 0 && view.Without&Antialiasing == 0 && (view.Still || view.Window == nil) {
		t.unchanged = settledFrames
		return stillSamples >> flag(r.device.Adapter.Kind == "software")
	}
	return 1
}

// addResolve adds the pass that blends the radiance into the history, and returns the result.
func (v *Viewport) addResolve(f *Frame, curve ToneMap) *gpu.Image {
	parameters := struct {
		weight, compress float32
		moving           uint32
	}{compress: float32(flag(curve != Linear)), moving: flag(v.unchanged < restFrames && v.samples > 0)}
	history := v.histories[0]
	switch {
	case v.samples == 0:
		history = v.radiance // which is not read
	case parameters.moving != 0:
		v.samples = min(v.samples, int(1/movingWeight)-1)
	}
	v.samples = min(v.samples+1, int(1/restingWeight))
	parameters.weight = 1 / float32(v.samples)
	v.histories[0], v.histories[1] = v.histories[1], v.histories[0]
	f.screen("antialiasing", "resolve.comp", bytesOf(&parameters), v.histories[0], v.radiance, history, v.depth, v.velocity)
	return v.histories[0]
}
