package render

import (
	"math"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

// The layers of shadows: of the objects that have never moved, and of the rest.
const (
	resting = iota
	restless
)

// shadows is a viewport's cascades. Each has two layers, so that one walking figure
// does not have the level drawn again. A map is drawn only when the hash of its inputs changes.
type shadows struct {
	maps   [2][cascadeCount]shadowMap
	scene  *Scene
	frames [2]uint64 // the scene's counts when they were last looked at
}

type shadowMap struct {
	bound
	changes uint32 // counts those of the scene that touched it
	hash    uint64 // of what was drawn; zero matches nothing
}

// fit makes the maps that a view needs, and enters them in its record.
func (s *shadows) fit(f *Frame, v *viewRecord) {
	for layer := range s.maps {
		for i := range s.maps[layer] {
			m := &s.maps[layer][i]
			if v.cascades[i].scale == 0 || layer == restless && f.scene.movers == 0 {
				v.shadowMaps[layer][i] = none
				continue
			}
			if size := int(v.shadowSize); m.image == nil {
				m.bound = f.newBound(gpu.ImageSpec{Name: "a shadow map", Width: size, Height: size, Format: shadowFormat, Usage: depthUsage})
			}
			v.shadowMaps[layer][i] = m.index
		}
	}
}

// casterHash sums up what any shadow map depends on, beside its light and the objects' places.
// It is zero in a frame that leaves something out, and a map of such a frame is not kept.
func (f *Frame) casterHash(v *viewRecord, view *View) uint64 {
	r, scene := f.renderer, f.scene
	if r.waiting {
		return 0
	}
	inputs := struct {
		assets, edits uint64
		lod           uint32
		time          float32
	}{assets: r.reshapes + r.removals, lod: uint32(view.LOD)}
	if scene.shaderHoles {
		inputs.edits = scene.edits
	}
	if scene.animatedHoles {
		inputs.time = v.time
	}
	return xxh3.Hash(bytesOf(&inputs))
}

// add adds the passes of the maps whose inputs have changed.
func (s *shadows) add(f *Frame, v *viewRecord, view *View) {
	scene, casters := f.scene, f.casterHash(v, view)
	for layer := range s.maps {
		// The scene tells where it changed only since its last frame, so a viewport that has missed one trusts nothing.
		changed := &scene.changes[layer]
		missed := changed.missedSince(&s.frames[layer]) || s.scene != scene
		for i, c := range v.cascades {
			m := &s.maps[layer][i]
			if v.shadowMaps[layer][i] == none {
				m.hash = 0
				continue
			}
			if missed || !changed.box.Empty() && v.touches(c, changed.box) {
				m.changes++
			}
			inputs := struct {
				changes uint32
				toSun   [3]space.Vec
				cascade
			}{m.changes, v.toSun, c}
			last := m.hash
			if m.hash = xxh3.HashSeed(bytesOf(&inputs), casters); casters == 0 || view.Without&ShadowCache != 0 {
				m.hash = 0
			} else if m.hash == last {
				continue
			}
			f.cullCascade(v, view, c, flagRestless, uint32(layer)*flagRestless)
			f.addDraw("shadow", shadowPass, scene.batches, 0, cleared(m.image))
			f.Graph.Keep(m.image, 0)
		}
	}
	s.scene = scene
}

// cullCascade culls for a cascade the objects that have some flags under a mask.
func (f *Frame) cullCascade(v *viewRecord, view *View, c cascade, mask, flags uint32) {
	f.cullCasters("shadow cull", new(v.fromSun(c)), view, cullParameters{pixels: v.shadowSize * c.scale / 2, reach: math.MaxFloat32, mask: mask, flags: flags})
}

// cullCasters looks from a light, and culls what casts shadows.
func (f *Frame) cullCasters(name string, from *viewRecord, view *View, p cullParameters) {
	p.level, p.shadow, p.mask = uint32(max(view.LOD, 0)), 1, p.mask|flagNoShadow
	f.setView(from)
	f.addCull(name, p, nil)
}

// surveyShadows has the cascades say what detail they want, without drawing them.
func (f *Frame) surveyShadows(v *viewRecord, view *View) {
	for _, c := range v.cascades {
		if c.scale > 0 {
			f.cullCascade(v, view, c, 0, 0)
		}
	}
}

// read declares that a pass samples the cascades in use.
func (s *shadows) read(pass gpu.Pass, v *viewRecord, u graph.Usage) {
	for layer := range s.maps {
		for i, index := range v.shadowMaps[layer] {
			if v.shadowSize > 0 && index != none {
				pass.Read(s.maps[layer][i].image, u)
			}
		}
	}
}
