package render

import (
	"cmp"
	"slices"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// A groupKey is what parts have in common that one indirect command draws.
type groupKey struct {
	mesh      *Mesh
	material  *Material // nil for the default
	primitive uint32
	mirrored  bool // which reverses the winding
}

// A group is the parts with one key. It has a command for each level of detail,
// each with room for all of them.
type group struct {
	groupKey
	size  uint32
	batch int    // its index, if it draws
	since uint64 // the first frame in which it had this row, or zero before that
}

func (g *group) draws() bool { return g.size > 0 && g.mesh.primitives != nil }

// A drawState is all that the commands of one indirect draw have in common.
type drawState struct {
	shader    *Shader
	features  features
	topology  vk.PrimitiveTopology
	cull      vk.CullModeFlags
	front     vk.FrontFace
	indexType vk.IndexType
}

// A batch is a run of commands that one call draws.
type batch struct {
	drawState
	first, count int
	waiting      bool // for a pipeline, so it is left out of this frame
}

// grouping is a scene's parts as indirect commands. Its cost to the CPU follows
// the number of groups, and only in a frame where one has changed.
type grouping struct {
	groups []group
	rows   table[groupRecord] // beside groups
	byKey  map[groupKey]uint32
	stale  bool
	// removals is the renderer's count when the groups were last arranged.
	removals uint64

	batches             []batch
	commands, instances uint32   // how many culling needs room for
	ordered             []uint32 // the parts that are drawn from back to front
	reorder             bool     // that list is stale
	animated            bool     // a project's shader is in use, which may follow the time
	shaderHoles         bool     // one cuts holes, which may follow any edit
	animatedHoles       bool     // and the time
}

func (s *grouping) join(key groupKey) uint32 {
	i, ok := s.byKey[key]
	if !ok {
		if s.byKey == nil {
			s.byKey = map[groupKey]uint32{}
		}
		if i = s.rows.take(); int(i) == len(s.groups) {
			s.groups = append(s.groups, group{})
		}
		s.groups[i], s.byKey[key] = group{groupKey: key}, i
	}
	s.groups[i].size++
	s.touch(key.material)
	return i
}

func (s *grouping) leave(i uint32) {
	g := &s.groups[i]
	s.touch(g.material)
	if g.size--; g.size == 0 {
		delete(s.byKey, g.groupKey)
		*g = group{}
		s.rows.give(i)
	}
}

func (s *grouping) touch(m *Material) {
	s.stale, s.reorder = true, s.reorder || m != nil && m.features&ordered != 0
}

// materialOf returns what a group is drawn with.
func (r *Renderer) materialOf(g *group) *Material {
	if m := g.material; m != nil && m.at.Size > 0 && m.shader.pipelines != nil {
		return m
	}
	return r.defaultMaterial
}

func (r *Renderer) stateOf(g *group) drawState {
	m, p := r.materialOf(g), &g.mesh.primitives[g.primitive]
	state := drawState{m.shader, m.features, p.topology, vk.CullModeBack, vk.FrontFaceCounterClockwise, p.indexType}
	if m.doubleSided {
		state.cull = vk.CullModeNone
	}
	if g.mirrored {
		state.front = vk.FrontFaceClockwise
	}
	return state
}

// levelsOf returns how many commands a group has.
func levelsOf(g *group) uint32 {
	if g.size == 1 {
		return 1
	}
	return g.mesh.primitives[g.primitive].record.levelCount
}

// arrange gives each group its commands, so that those of a batch lie together.
func (s *Scene) arrange(r *Renderer) {
	if s.removals != r.removals {
		s.removals, s.stale, s.reorder = r.removals, true, true
	}
	if !s.stale {
		return
	}
	s.batches, s.animated, s.shaderHoles, s.animatedHoles = s.batches[:0], false, false, false
	for i := range s.groups {
		if g := &s.groups[i]; g.draws() {
			state := r.stateOf(g)
			if g.batch = slices.IndexFunc(s.batches, func(b batch) bool { return b.drawState == state }); g.batch < 0 {
				g.batch, s.batches = len(s.batches), append(s.batches, batch{drawState: state})
			}
			s.batches[g.batch].count += int(levelsOf(g))
			g.since = cmp.Or(g.since, r.FrameNumber())
		}
	}
	s.commands, s.instances = 0, 0
	for i := range s.batches {
		b := &s.batches[i]
		s.animated = s.animated || b.shader != r.stock
		if b.shader != r.stock && b.features&holed != 0 {
			s.shaderHoles, s.animatedHoles = true, s.animatedHoles || !b.shader.Steady
		}
		b.first, b.count, s.commands = int(s.commands), 0, s.commands+uint32(b.count)
	}
	for i := range s.groups {
		var row groupRecord
		if g := &s.groups[i]; g.draws() {
			b := &s.batches[g.batch]
			row = groupRecord{
				primitive: uint32(g.mesh.primitives[g.primitive].at.Offset), material: uint32(r.materialOf(g).at.Offset),
				firstCommand: uint32(b.first + b.count), firstInstance: s.instances, size: g.size,
			}
			b.count, s.instances = b.count+int(levelsOf(g)), s.instances+levelsOf(g)*g.size
		}
		if row != s.rows.rows[i] || row.size == 0 { // a new row is zeros only here
			*s.rows.edit(uint32(i)) = row
		}
	}
	if s.reorder {
		s.listOrdered()
	}
	s.stale, s.reorder = false, false
}

func (s *Scene) listOrdered() {
	s.ordered = s.ordered[:0]
	if !slices.ContainsFunc(s.batches, func(b batch) bool { return b.features&ordered != 0 }) {
		return
	}
	for i, part := range s.parts.rows {
		if part.group != none && s.groups[part.group].draws() && s.batches[s.groups[part.group].batch].features&ordered != 0 {
			s.ordered = append(s.ordered, uint32(i))
		}
	}
}
