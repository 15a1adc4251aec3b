package render

import (
	"slices"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
)

// An Object is a mesh at a place.
type Object struct {
	Mesh *Mesh // nil draws nothing
	// Materials has an entry for each primitive. A missing or nil one is glTF's default material.
	Materials []*Material
	Transform space.Transform // from the mesh's space to the world's
	// ID is what picking returns, and zero stands for nothing. Shaders see it, and Values.
	ID     uint32
	Values [4]float32
	// Selected objects get a view's outline.
	Selected, NoShadow bool
}

// A Handle names an object of a scene until that is removed. Methods pass over a
// handle that names nothing, as the zero one does.
type Handle struct{ index, generation uint32 }

// A Scene is the objects that snapshots draw. It lasts from frame to frame, so a
// frame costs the CPU only what changed. The zero Scene is empty, and needs no
// renderer until it is drawn; it then belongs to that one, and to its goroutine.
type Scene struct {
	objects table[objectRecord]
	entries []entry  // beside objects
	newborn []uint32 // objects that have not been drawn
	posed   []uint32 // objects whose pose has not been applied

	parts table[partRecord]
	next  []uint32 // beside parts: the object's next part, or none
	grouping
	structures structures

	// bounds holds all objects. A sweep through them, a few in each frame, draws it
	// in again after they have moved or gone.
	bounds, sweeping space.Box
	swept            int
	loose            bool

	// Shadows of the objects that have never moved are kept apart from those of the rest.
	changes [2]changes
	movers  int // the number of restless objects
	// recast has a box for each change to a caster since the last frame. Of very many, the last holds the rest.
	recast []space.Box

	edited bool   // in any way
	frame  uint32 // counts the frames that drew it, from 1
	edits  uint64 // counts the frames in which it was edited
}

// changes is how the shapes of some objects have changed.
type changes struct {
	box    space.Box // holds those since the last frame, before and after
	frames uint64    // counts the frames with any
}

// missedSince reports whether there were changes that the box no longer tells of, since a count of frames, which it renews.
func (c *changes) missedSince(frames *uint64) bool {
	missed := c.frames-*frames > uint64(flag(!c.box.Empty()))
	*frames = c.frames
	return missed
}

// An entry is the CPU's part of an object.
type entry struct {
	box                space.Box // in the world
	mesh               *Mesh
	pose               *pose
	firstPart          uint32
	generation         uint32 // odd while the object exists
	mirrored, restless bool
	casts              bool // when it was last placed
}

// Len returns the number of objects.
func (s *Scene) Len() int { return len(s.entries) - len(s.objects.free) }

// Bounds returns a box that holds all objects. It may be larger than they need.
func (s *Scene) Bounds() space.Box {
	if s.frame == 0 {
		return space.EmptyBox()
	}
	return s.bounds
}

func (s *Scene) start() {
	if s.frame == 0 {
		empty := space.EmptyBox()
		s.frame, s.bounds, s.sweeping, s.changes[resting].box, s.changes[restless].box = 1, empty, empty, empty, empty
	}
}

func (s *Scene) entry(h Handle) *entry {
	if int(h.index) >= len(s.entries) || h.generation == 0 || s.entries[h.index].generation != h.generation {
		return nil
	}
	s.edited = true
	return &s.entries[h.index]
}

// Add adds an object.
func (s *Scene) Add(o Object) Handle {
	s.start()
	i := s.objects.take()
	if int(i) == len(s.entries) {
		s.entries = append(s.entries, entry{})
	}
	e := &s.entries[i]
	*e = entry{box: space.EmptyBox(), firstPart: none, generation: e.generation + 1, mirrored: o.Transform.Mirrors()}
	*s.objects.edit(i) = objectRecord{transform: o.Transform}
	s.newborn = append(s.newborn, i)
	h := Handle{i, e.generation}
	s.Set(h, o)
	return h
}

// Set changes an object. It keeps its pose and its age.
func (s *Scene) Set(h Handle, o Object) {
	e := s.entry(h)
	if e == nil {
		return
	}
	s.Move(h, o.Transform)
	record := s.objects.edit(h.index)
	flags := flag(o.Selected)*flagSelected | flag(o.NoShadow)*flagNoShadow | flag(e.restless)*flagRestless
	reshaped := (record.flags^flags)&flagNoShadow != 0
	record.id, record.values, record.flags = o.ID, o.Values, flags
	if !s.linked(e, &o) {
		s.unlink(e)
		e.mesh, reshaped = o.Mesh, true
		s.link(h.index, o.Materials)
	}
	if reshaped {
		s.place(h.index)
	}
}

// Move changes an object's transform.
func (s *Scene) Move(h Handle, t space.Transform) {
	e := s.entry(h)
	if e == nil || s.objects.rows[h.index].transform == t {
		return
	}
	record := s.objects.edit(h.index)
	if record.moved != s.frame {
		record.previous, record.moved = record.transform, s.frame
	}
	record.transform = t
	s.stir(h.index)
	if t.Mirrors() != e.mirrored {
		e.mirrored = !e.mirrored
		for i := e.firstPart; i != none; i = s.next[i] {
			part := s.parts.edit(i)
			key := s.groups[part.group].groupKey
			key.mirrored = e.mirrored
			s.leave(part.group)
			part.group = s.join(key)
		}
	}
	s.place(h.index)
}

// Remove takes an object out.
func (s *Scene) Remove(h Handle) {
	e := s.entry(h)
	if e == nil {
		return
	}
	s.unlink(e)
	e.mesh, e.pose = nil, nil
	s.place(h.index)
	s.movers -= int(flag(e.restless))
	e.generation++
	s.objects.give(h.index)
}

// Destroy removes all objects, and releases what the scene holds on the GPU. The
// scene can be filled again, and old handles may then name new objects.
func (s *Scene) Destroy() {
	for i := range s.entries {
		s.entries[i].pose.release()
	}
	s.objects.buffer.Destroy()
	s.parts.buffer.Destroy()
	s.rows.buffer.Destroy()
	s.structures.destroy()
	// The counts skip, so that no viewport takes the next objects for the last.
	*s = Scene{changes: [2]changes{{frames: s.changes[0].frames + 2}, {frames: s.changes[1].frames + 2}}, edits: s.edits + 1}
}

// linked reports whether an entry has the parts that an object needs.
func (s *Scene) linked(e *entry, o *Object) bool {
	for i := e.firstPart; i != none; i = s.next[i] {
		if g := &s.groups[s.parts.rows[i].group]; g.material != materialAt(o.Materials, int(g.primitive)) {
			return false
		}
	}
	return e.mesh == o.Mesh
}

func materialAt(list []*Material, i int) *Material {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func (s *Scene) link(object uint32, materials []*Material) {
	e := &s.entries[object]
	if e.mesh == nil {
		return
	}
	for p := range slices.Backward(e.mesh.primitives) {
		i := s.parts.take()
		if int(i) == len(s.next) {
			s.next = append(s.next, none)
		}
		key := groupKey{e.mesh, materialAt(materials, p), uint32(p), e.mirrored}
		*s.parts.edit(i) = partRecord{object: object, group: s.join(key), deformed: none}
		s.next[i], e.firstPart = e.firstPart, i
	}
	if e.pose != nil {
		s.repose(object)
	}
}

func (s *Scene) unlink(e *entry) {
	for i := e.firstPart; i != none; i = s.next[i] {
		part := s.parts.edit(i)
		s.leave(part.group)
		if part.group = none; part.deformed != none {
			s.structures.removePosed(part.posed)
		}
		s.parts.give(i)
	}
	e.firstPart = none
	e.pose.release()
}

// place notes that an object has changed its shape or its place.
func (s *Scene) place(object uint32) {
	e := &s.entries[object]
	changed, casted := e.box, e.casts
	s.loose = s.loose || !e.box.Empty()
	switch t := &s.objects.rows[object].transform; {
	case e.mesh == nil:
		e.box = space.EmptyBox()
	case e.pose != nil:
		e.box = transformed(&e.pose.box, t)
	default:
		e.box = transformed(&e.mesh.box, t)
	}
	grow(&changed, &e.box)
	grow(&s.changes[flag(e.restless)].box, &changed)
	grow(&s.bounds, &e.box)
	grow(&s.sweeping, &e.box)

	const mostRecast = 2048
	switch e.casts = s.objects.rows[object].flags&flagNoShadow == 0; {
	case !e.casts && !casted || changed.Empty():
	case len(s.recast) < mostRecast:
		s.recast = append(s.recast, changed)
	default:
		grow(&s.recast[mostRecast-1], &changed)
	}
}

// stir makes an object restless.
func (s *Scene) stir(object uint32) {
	if e := &s.entries[object]; !e.restless {
		grow(&s.changes[resting].box, &e.box)
		s.objects.edit(object).flags |= flagRestless
		e.restless = true
		s.movers++
	}
}

// sweep goes on drawing the bounds in. For a small scene that takes one frame.
func (s *Scene) sweep() {
	const perFrame = 2048
	if s.swept == 0 {
		if !s.loose {
			return
		}
		s.sweeping, s.loose = space.EmptyBox(), false
	}
	end := min(s.swept+perFrame, len(s.entries))
	for i := s.swept; i < end; i++ {
		grow(&s.sweeping, &s.entries[i].box)
	}
	if s.swept = end; end == len(s.entries) {
		s.bounds, s.swept = s.sweeping, 0
	}
}

// prepare readies the scene for a frame whose graph is not yet declared.
func (s *Scene) prepare(r *Renderer, time float32) error {
	s.start()
	for _, i := range s.newborn {
		s.objects.edit(i).born = time
	}
	s.newborn = s.newborn[:0]
	s.sweep()
	s.arrange(r)
	if err := s.preparePoses(r); err != nil {
		return err
	}
	for _, fit := range [...]func(*gpu.Device) error{s.objects.fit, s.parts.fit, s.rows.fit} {
		if err := fit(r.device); err != nil {
			return err
		}
	}
	for i := range s.changes {
		s.changes[i].frames += uint64(flag(!s.changes[i].box.Empty()))
	}
	s.edits += uint64(flag(s.edited))
	return nil
}

// drawn ends the frame that prepare began.
func (s *Scene) drawn() {
	s.frame, s.changes[resting].box, s.changes[restless].box, s.edited = s.frame+1, space.EmptyBox(), space.EmptyBox(), false
	s.recast = s.recast[:0]
}
