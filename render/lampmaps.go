package render

import (
	"math"
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	// mostLampMaps is LAMP_MAPS of shaders/records.glsl: how many points and spots cast shadows in a view.
	mostLampMaps = 32
	// faceBudget is how many faces of those maps a frame draws, unless it must be complete.
	faceBudget = 18
	// fadeFrames is how long a shadow takes to come or go when one lamp takes another's map.
	fadeFrames = 12
	// tenure is how many times more a lamp must matter to do that.
	tenure = 1.5
	// plainLight is the exposed illuminance under which a lamp's shadows hardly show.
	plainLight = 0.05
	// shareBytes is the size of a pixel's shares of the lamps' light.
	shareBytes = mostLampMaps / 2
)

// lampMaps is a viewport's shadow maps of points and spots. The lamps that matter most to the
// view have one each, and a face is drawn only when its lamp, or a caster that it may show, has changed.
//
// A map is read from where it was drawn, so one that waits its turn lags and is never torn. A still,
// and the first frame of a scene, wait for nothing: their picture owes nothing to earlier frames.
type lampMaps struct {
	maps   [mostLampMaps]lampMap
	places []uint32 // beside the frame's lamps: the index of its map, or none
	scene  *Scene
	frames [2]uint64 // the scene's counts when they were last looked at

	table, shares *gpu.Buffer // the records and the places; each solid pixel's share of each lamp
	tableHash     uint64

	changed  bool // this frame's shadows may differ from the last one's
	settling bool // and so will the next one's
}

// A lampMap keeps its image from one lamp to the next.
type lampMap struct {
	bound
	tenancy
}

// A tenancy is one lamp's use of a map.
type tenancy struct {
	id     uint32 // zero while the map is free
	lamp   int    // its index in this frame
	weight float32
	chosen bool // or else it is fading out
	fade   int  // the strength of its shadows, up to fadeFrames

	// These are as it was last drawn. The lens has no faces before that.
	lens    lampLens
	reach   float32
	casters uint64

	stale  uint8 // a bit for each face to draw
	waited int   // frames with one
}

// A ranking is the lamps that matter most, from the first on.
type ranking struct {
	lamps   [mostLampMaps]int
	weights [mostLampMaps]float32
	count   int
	crowded bool // it had no room for some
}

func (r *ranking) add(lamp int, weight float32) {
	i := r.count
	if i < mostLampMaps {
		r.count++
	} else if i, r.crowded = i-1, true; weight <= r.weights[i] {
		return
	}
	for ; i > 0 && r.weights[i-1] < weight; i-- {
		r.lamps[i], r.weights[i] = r.lamps[i-1], r.weights[i-1]
	}
	r.lamps[i], r.weights[i] = lamp, weight
}

// weigh returns how much a lamp matters to a view: about the angle that its plain light takes up.
// One whose light is out of sight counts for less, and not for nothing, since the camera may turn or see it in a mirror.
func (v *viewRecord) weigh(l *lightRecord) float32 {
	to := l.position.Sub(v.origin)
	ahead, radius := to.Dot(v.forward), min(l.reach, float32(math.Sqrt(float64(largest(l.intensity)*v.exposure/plainLight))))
	weight, perspective := radius/(to.Length()+radius/4), v.eye[3]
	for _, side := range [...]space.Vec{v.right, v.up} {
		// How far the lamp lies beyond that side of the view, times half the view's size and the length of the side's normal.
		half2 := side.Dot(side)
		beyond := abs(to.Dot(side)) - half2*(1+(ahead-1)*perspective)
		if beyond > 0 && beyond*beyond > l.reach*l.reach*half2*(1+half2*perspective) {
			return weight / 8
		}
	}
	return weight
}

// rank ranks the lamps that cast shadows. If the view is steady, it favours those that were chosen before.
func (s *lampMaps) rank(f *Frame, v *viewRecord, view *View, steady bool) (best ranking) {
	l := &f.renderer.lighting
	if view.Without&Shadows != 0 || len(f.scene.batches) == 0 {
		return best
	}
	for i, id := range l.ids {
		lamp := &l.records[l.directional+i]
		if id == 0 || !(lamp.reach > fixtureReach && lamp.reach < 1e18) {
			continue
		}
		favour := float32(1)
		if steady && s.places[i] != none && s.maps[s.places[i]].chosen {
			favour = tenure
		}
		// No lamp weighs more than its reach over its distance, which rules out most of a crowd.
		x, y, z, least := lamp.position[0]-v.origin[0], lamp.position[1]-v.origin[1], lamp.position[2]-v.origin[2], best.weights[mostLampMaps-1]
		if most := lamp.reach * favour; best.crowded && most*most < least*least*(x*x+y*y+z*z) {
			continue
		}
		if weight := v.weigh(lamp) * favour; weight > 0 {
			best.add(i, weight)
		}
	}
	return best
}

// survey has the maps of a still say what detail they want, without drawing them.
func (s *lampMaps) survey(f *Frame, v *viewRecord, view *View) {
	best := s.rank(f, v, view, false)
	for _, lamp := range best.lamps[:best.count] {
		lens, reach := lensOf(&f.renderer.lighting.lamps()[lamp], lampFaceSize(v))
		for face := range lens.faces {
			f.cullFace(v, view, &lens, face, reach)
		}
	}
}

// follow finds each map's lamp among those of this frame, and frees the maps of lamps that have gone.
func (s *lampMaps) follow(ids []uint32) {
	s.places = s.places[:0]
	for range ids {
		s.places = append(s.places, none)
	}
	for i := range s.maps {
		m := &s.maps[i]
		if m.id != 0 && (m.lamp >= len(ids) || ids[m.lamp] != m.id) {
			m.lamp = slices.Index(ids, m.id)
		}
		if m.id == 0 || m.lamp < 0 || s.places[m.lamp] != none {
			m.tenancy = tenancy{}
		} else {
			s.places[m.lamp] = uint32(i)
		}
	}
}

// assign gives the best lamps a map each. Unless the frame must be complete, one has to wait until another's shadows have faded.
func (s *lampMaps) assign(best *ranking, ids []uint32, complete bool) {
	for i := range s.maps {
		s.maps[i].chosen = false
	}
	for _, lamp := range best.lamps[:best.count] {
		if place := s.places[lamp]; place != none {
			s.maps[place].chosen = true
		}
	}
	for i := range s.maps {
		if m := &s.maps[i]; m.id != 0 && !m.chosen {
			if m.fade--; m.fade <= 0 || complete || !best.crowded {
				s.places[m.lamp], m.tenancy = none, tenancy{}
			}
		}
	}
	free := 0
	for rank, lamp := range best.lamps[:best.count] {
		for free < mostLampMaps && s.maps[free].id != 0 {
			free++
		}
		if s.places[lamp] == none && free < mostLampMaps {
			s.places[lamp], s.maps[free].tenancy = uint32(free), tenancy{id: ids[lamp], lamp: lamp, chosen: true}
		}
		if place := s.places[lamp]; place != none {
			s.maps[place].weight = best.weights[rank]
		}
	}
}

// update chooses a view's lamps, adds the passes of the faces whose turn it is, and enters the maps in its record.
func (s *lampMaps) update(f *Frame, v *viewRecord, view *View) {
	scene, l := f.scene, &f.renderer.lighting
	complete, missed := view.Still || s.scene != scene, s.scene != scene
	for layer := range s.frames {
		missed = scene.changes[layer].missedSince(&s.frames[layer]) || missed
	}
	s.scene, s.changed, s.settling = scene, false, false
	s.follow(l.ids)
	best := s.rank(f, v, view, !complete)
	if s.assign(&best, l.ids, complete); best.count == 0 {
		return
	}

	casters, size := f.casterHash(v, view), lampFaceSize(v)
	for i := range s.maps {
		if m := &s.maps[i]; m.id != 0 {
			lens, reach := lensOf(&l.lamps()[m.lamp], size)
			if missed || casters == 0 || casters != m.casters || lens != m.lens || reach > m.reach {
				m.stale = lens.allFaces()
			} else {
				m.stale |= lens.touched(scene.recast, m.reach)
			}
			m.waited += int(flag(m.stale != 0))
		}
	}
	if !f.lampsWait {
		s.drawDue(f, v, view, casters, complete)
	}
	for i := range s.maps {
		// With room for all, nothing gives way, and a lamp has its shadows from the start.
		if m := &s.maps[i]; m.chosen && m.lens.faces > 0 {
			if m.fade = min(m.fade+1, fadeFrames); complete || !best.crowded {
				m.fade = fadeFrames
			}
		}
	}
	s.describe(f, v)
}

// drawDue draws the stale maps that the budget allows: first those that were never drawn, and then
// by how much they matter and how long they have waited. A lamp's faces are drawn together.
func (s *lampMaps) drawDue(f *Frame, v *viewRecord, view *View, casters uint64, complete bool) {
	var due ranking
	for i := range s.maps {
		if m := &s.maps[i]; m.id != 0 {
			const first = 1e9
			due.add(i, m.weight*(float32(m.waited)+first*float32(flag(m.lens.faces == 0))))
		}
	}
	left := faceBudget
	for _, i := range due.lamps[:due.count] {
		m := &s.maps[i]
		if view.Without&ShadowCache != 0 {
			m.draw(f, v, view, math.MaxUint8)
		} else if left -= bits.OnesCount8(m.stale); m.stale != 0 && (complete || left >= 0) {
			m.draw(f, v, view, m.stale)
		} else {
			continue
		}
		s.changed = s.changed || m.stale != 0
		m.casters, m.stale, m.waited = casters, 0, 0
	}
}

// draw adds the passes of some faces. Unless that is all of them, the lens has not changed.
func (m *lampMap) draw(f *Frame, v *viewRecord, view *View, faces uint8) {
	size := lampFaceSize(v)
	if m.image == nil {
		if m.bound = f.newBound(gpu.ImageSpec{Name: "a lamp's shadow map", Width: 3 * size, Height: 2 * size, Format: shadowFormat, Usage: depthUsage}); f.err != nil {
			return
		}
		f.addDraw("lamp shadow", lampPass, nil, 0, cleared(m.image))
	}
	lens, reach := lensOf(&f.renderer.lighting.lamps()[m.lamp], size)
	if lens != m.lens || reach > m.reach {
		m.lens, m.reach = lens, reach
	}
	for face := range lens.faces {
		if faces>>face&1 != 0 {
			target := cleared(m.image)
			target.Area = lens.area(face)
			f.cullFace(v, view, &lens, face, m.reach)
			f.addDraw("lamp shadow", lampPass, f.scene.batches, 0, target)
		}
	}
	f.Graph.Keep(m.image, 0)
}

// describe enters the maps that have been drawn in a view's record.
func (s *lampMaps) describe(f *Frame, v *viewRecord) {
	var records [mostLampMaps]lampMapRecord
	for i := range s.maps {
		m := &s.maps[i]
		if m.id == 0 {
			continue
		}
		s.settling = s.settling || m.stale != 0 || m.fade < fadeFrames
		if m.lens.faces == 0 {
			s.places[m.lamp] = none
			continue
		}
		lamp := &f.renderer.lighting.lamps()[m.lamp]
		records[i], v.lampMapCount = lampMapRecord{
			position: lamp.position, reach: lamp.reach, origin: m.lens.origin, near: m.lens.near, axes: m.lens.axes, zoom: m.lens.zoom,
			size: float32(m.lens.size), strength: float32(m.fade) / fadeFrames, image: m.index, faces: uint32(m.lens.faces),
			light: uint32(f.renderer.lighting.directional + m.lamp),
		}, uint32(i+1)
	}
	if v.lampMapCount == 0 {
		return
	}
	first, second := gpu.Bytes(records[:]), gpu.Bytes(s.places)
	if hash := xxh3.HashSeed(second, xxh3.Hash(first)); hash != s.tableHash {
		if f.upload("lights", &s.table, first, second); f.err == nil {
			f.Graph.Keep(s.table, 0)
		}
		s.tableHash, s.changed = hash, true
	}
	if f.fit(&s.shares, shareBytes*uint64(v.size[0])*uint64(v.size[1]), gpu.OnDevice); f.err == nil {
		v.lampMaps, v.lampShares = s.table.Address, s.shares.Address
	}
}

// readTable declares that a pass asks which lamps have maps.
func (s *lampMaps) readTable(pass gpu.Pass, v *viewRecord, u graph.Usage) {
	if v.lampMapCount > 0 {
		pass.Read(s.table, u)
	}
}

// read declares that a pass samples the maps in use.
func (s *lampMaps) read(pass gpu.Pass, v *viewRecord, u graph.Usage) {
	s.readTable(pass, v, u)
	for i := range v.lampMapCount {
		if m := &s.maps[i]; m.lens.faces > 0 {
			pass.Read(m.image, u)
		}
	}
}

func (s *lampMaps) destroy(r *Renderer) {
	for i := range s.maps {
		r.release(&s.maps[i].bound)
	}
	s.table.Destroy()
	s.shares.Destroy()
}
