package render

import (
	"math"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A pose is the joints and weights of an object, and the room for its deformed vertices.
type pose struct {
	joints  []space.Transform
	weights []float32
	box     space.Box // holds the deformed mesh, in the object's space
	stretch float32   // the most that a joint scales
	pending bool      // it is in the scene's list

	arena  *gpu.Arena
	ranges []gpu.Range
}

func (p *pose) release() {
	if p != nil {
		for _, at := range p.ranges {
			p.arena.Remove(at)
		}
		p.ranges = p.ranges[:0]
	}
}

// Pose deforms an object from the next frame on: the weights apply its morph targets,
// then the joints skin it, and then its transform applies. Either may be empty. A
// vertex that names a joint beyond the last follows the last. The scene copies both.
func (s *Scene) Pose(h Handle, joints []space.Transform, weights []float32) {
	e := s.entry(h)
	if e == nil {
		return
	}
	if e.pose == nil {
		e.pose = new(pose)
	}
	e.pose.joints, e.pose.weights = append(e.pose.joints[:0], joints...), append(e.pose.weights[:0], weights...)
	s.stir(h.index)
	s.repose(h.index)
	s.place(h.index)
}

// repose measures an object's pose, and has the next frame apply it. A skinned vertex
// is a blend of where its joints take it, so it stays inside the joints' boxes together.
func (s *Scene) repose(object uint32) {
	e := &s.entries[object]
	p := e.pose
	if !p.pending {
		p.pending, s.posed = true, append(s.posed, object)
	}
	p.box, p.stretch = space.EmptyBox(), 0
	if e.mesh == nil {
		return
	}
	skinned := space.EmptyBox()
	for i := range e.mesh.primitives {
		primitive := &e.mesh.primitives[i]
		var reach space.Vec
		for t := range min(len(p.weights), len(primitive.reaches)) {
			reach = reach.Add(primitive.reaches[t].Scale(abs(p.weights[t])))
		}
		box := space.Box{Min: primitive.box.Min.Sub(reach), Max: primitive.box.Max.Add(reach)}
		if primitive.record.influenceSets > 0 && len(p.joints) > 0 {
			grow(&skinned, &box)
		} else {
			grow(&p.box, &box)
			p.stretch = 1
		}
	}
	for i := range p.joints {
		j := &p.joints[i]
		grow(&p.box, new(transformed(&skinned, j)))
		for _, row := range j {
			if squared := row[0]*row[0] + row[1]*row[1] + row[2]*row[2]; squared > p.stretch {
				p.stretch = squared
			}
		}
	}
	p.stretch = float32(math.Sqrt(float64(p.stretch)))
}

// A deformJob is the Job of shaders/deform.comp.
type deformJob struct {
	center  space.Vec
	stretch float32
	extent  space.Vec
	frame   uint32

	primitive, deformed, firstGroup, fresh uint32
	joints, jointCount, morphs, morphCount uint32
}

const deformJobQuads = 4

// deformations is one frame's work for shaders/deform.comp.
type deformations struct {
	jobs   []deformJob
	quads  [][4]uint32 // the joints' rows, and the morphs
	groups uint32
	buffer *gpu.Buffer
}

// preparePoses lists the jobs for the poses that changed, and finds room for their results.
func (s *Scene) preparePoses(r *Renderer) error {
	d := &r.deformations
	d.jobs, d.quads, d.groups = d.jobs[:0], d.quads[:0], 0
	for _, object := range s.posed {
		e := &s.entries[object]
		p := e.pose
		if p == nil || !p.pending {
			continue
		}
		p.pending = false
		joints := uint32(len(d.quads))
		for i := range p.joints {
			d.quads = append(d.quads, (*[3][4]uint32)(unsafe.Pointer(&p.joints[i]))[:]...)
		}
		for i := e.firstPart; i != none && e.mesh.primitives != nil; i = s.next[i] {
			primitive := &e.mesh.primitives[s.groups[s.parts.rows[i].group].primitive]
			if !primitive.deforms() || primitive.record.vertices == 0 {
				continue
			}
			fresh := s.parts.rows[i].deformed == none
			if fresh {
				at, err := r.vertices.Reserve(deformedHeaderBytes + deformedVertexBytes*uint64(primitive.record.vertices))
				if err != nil {
					return err
				}
				p.arena, p.ranges, s.parts.edit(i).deformed = r.vertices, append(p.ranges, at), uint32(at.Offset/4)
				s.parts.edit(i).posed = s.structures.addPosed(i)
			}
			s.structures.posed[s.parts.rows[i].posed].stale = true
			d.add(p, primitive, deformJob{frame: s.frame, deformed: s.parts.rows[i].deformed, fresh: flag(fresh), joints: joints})
		}
	}
	s.posed = s.posed[:0]
	return nil
}

func (d *deformations) add(p *pose, primitive *primitive, job deformJob) {
	job.center, job.stretch, job.extent = p.box.Center(), p.stretch, p.box.Size().Scale(0.5)
	job.primitive, job.firstGroup, job.morphs = uint32(primitive.at.Offset), d.groups, uint32(len(d.quads))
	if primitive.record.influenceSets > 0 {
		job.jointCount = uint32(len(p.joints))
	}
	for target, weight := range p.weights[:min(len(p.weights), len(primitive.reaches))] {
		if weight != 0 {
			starts := primitive.targets[target]
			d.quads = append(d.quads, [4]uint32{starts[0], starts[1], starts[2], math.Float32bits(weight)})
			job.morphCount++
		}
	}
	d.jobs, d.groups = append(d.jobs, job), d.groups+(primitive.record.vertices+linearGroup-1)/linearGroup
}

// addDeformations adds the pass that does the listed jobs.
func (f *Frame) addDeformations() {
	r := f.renderer
	d := &r.deformations
	if len(d.jobs) == 0 {
		return
	}
	for i := range d.jobs {
		d.jobs[i].joints += deformJobQuads * uint32(len(d.jobs))
		d.jobs[i].morphs += deformJobQuads * uint32(len(d.jobs))
	}
	if f.upload("poses", &d.buffer, gpu.Bytes(d.jobs), gpu.Bytes(d.quads)); f.err != nil {
		return
	}
	parameters := struct {
		data    uint64
		jobs, _ uint32
	}{data: d.buffer.Address, jobs: uint32(len(d.jobs))}
	pass := f.linear("skinning", "deform.comp", bytesOf(&parameters), int(d.groups)*linearGroup)
	pass.Read(d.buffer, graph.ComputeRead)
	pass.Read(r.records.Buffer, graph.ComputeRead)
	pass.Modify(r.vertices.Buffer, graph.ComputeWrite)
	f.Graph.Keep(r.vertices.Buffer, 0)
}
