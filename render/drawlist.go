package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// A pipelineKey is what a draw needs compiled in.
type pipelineKey struct {
	alpha    alphaMode
	topology vk.PrimitiveTopology
}

// A drawState is all that the commands of one indirect draw have in common.
type drawState struct {
	pipelineKey
	cull      vk.CullModeFlags
	front     vk.FrontFace
	indexType vk.IndexType
}

// A batch is a run of commands that one call draws.
type batch struct {
	drawState
	first, count int
}

// A commandList is indirect commands in drawing order.
type commandList struct {
	commands []vk.DrawIndexedIndirectCommand
	batches  []batch
}

func (l *commandList) reset() { l.commands, l.batches = l.commands[:0], l.batches[:0] }

func (l *commandList) add(state drawState, commands ...vk.DrawIndexedIndirectCommand) {
	if n := len(l.batches); n == 0 || l.batches[n-1].drawState != state {
		l.batches = append(l.batches, batch{drawState: state, first: len(l.commands)})
	}
	l.batches[len(l.batches)-1].count += len(commands)
	l.commands = append(l.commands, commands...)
}

type bucket struct {
	drawState
	commands []vk.DrawIndexedIndirectCommand
}

type blendedDraw struct {
	drawState
	command vk.DrawIndexedIndirectCommand
	center  space.Vec
}

// A drawList is a snapshot's objects as indirect commands. It is built once a
// frame, for all views, and reuses its memory.
type drawList struct {
	instances []instanceRecord
	solid     commandList // opaque, then masked
	blended   []blendedDraw
	buckets   []bucket // of the solid commands; a frame has a handful
}

func (l *drawList) build(s *Snapshot, fallback *Material) error {
	l.instances, l.blended = l.instances[:0], l.blended[:0]
	for i := range l.buckets {
		l.buckets[i].commands = l.buckets[i].commands[:0]
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		if o.Mesh == nil || o.First < 0 || o.Count < 0 || o.Count > len(s.Transforms)-o.First {
			return fmt.Errorf("object %d of the snapshot lacks its mesh or its transforms", i)
		}
		// Mirroring reverses the winding, so each run of one handedness is drawn apart.
		for first, end := o.First, o.First+o.Count; first < end; {
			mirrors, next := s.Transforms[first].Mirrors(), first+1
			for next < end && s.Transforms[next].Mirrors() == mirrors {
				next++
			}
			for j := range o.Mesh.primitives {
				material := fallback
				if j < len(o.Materials) && o.Materials[j] != nil {
					material = o.Materials[j]
				}
				l.add(o.Mesh, j, material, s.Transforms[first:next], first, mirrors)
			}
			first = next
		}
	}
	// A fixed order, so that where surfaces coincide the picture does not depend on earlier frames.
	slices.SortFunc(l.buckets, func(a, b bucket) int {
		return cmp.Or(cmp.Compare(a.alpha, b.alpha), cmp.Compare(b.topology, a.topology),
			cmp.Compare(a.cull, b.cull), cmp.Compare(a.front, b.front), cmp.Compare(a.indexType, b.indexType))
	})
	l.solid.reset()
	for _, b := range l.buckets {
		if len(b.commands) > 0 {
			l.solid.add(b.drawState, b.commands...)
		}
	}
	return nil
}

// add draws one primitive at transforms, which start at index first of the snapshot's.
func (l *drawList) add(mesh *Mesh, index int, m *Material, transforms []space.Transform, first int, mirrors bool) {
	p := &mesh.primitives[index]
	if p.count == 0 {
		return
	}
	state := drawState{pipelineKey{m.alpha, p.topology}, vk.CullModeBack, vk.FrontFaceCounterClockwise, p.indexType}
	if m.doubleSided {
		state.cull = vk.CullModeNone
	}
	if mirrors {
		state.front = vk.FrontFaceClockwise
	}
	command := vk.DrawIndexedIndirectCommand{
		IndexCount: p.count, FirstIndex: p.first, InstanceCount: uint32(len(transforms)), FirstInstance: uint32(len(l.instances)),
	}
	for i := range transforms {
		l.instances = append(l.instances, instanceRecord{uint32(first + i), p.record, uint32(m.record.Offset)})
	}
	if m.alpha == blended {
		command.InstanceCount = 1
		for i := range transforms {
			l.blended = append(l.blended, blendedDraw{state, command, transforms[i].Point(mesh.center)})
			command.FirstInstance++
		}
		return
	}
	b := l.bucket(state)
	b.commands = append(b.commands, command)
}

func (l *drawList) bucket(state drawState) *bucket {
	for i := range l.buckets {
		if l.buckets[i].drawState == state {
			return &l.buckets[i]
		}
	}
	l.buckets = append(l.buckets, bucket{drawState: state})
	return &l.buckets[len(l.buckets)-1]
}

// sortBlended fills out with the blended draws, farthest first along forward.
func (l *drawList) sortBlended(out *commandList, forward space.Vec) {
	slices.SortFunc(l.blended, func(a, b blendedDraw) int {
		return cmp.Or(cmp.Compare(b.center.Dot(forward), a.center.Dot(forward)), cmp.Compare(a.command.FirstInstance, b.command.FirstInstance))
	})
	out.reset()
	for _, d := range l.blended {
		if d.cull == vk.CullModeNone && d.topology == vk.PrimitiveTopologyTriangleList {
			// The far side of a closed shape goes under its near side.
			d.cull = vk.CullModeFront
			out.add(d.drawState, d.command)
			d.cull = vk.CullModeBack
		}
		out.add(d.drawState, d.command)
	}
}
