package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

const (
	// buildBatch is the triangles that are built side by side, which bounds the scratch memory.
	buildBatch = 1 << 20
	// refits is how often a deformed primitive is refitted before it is built again.
	refits = 30
	// placedBytes is the size of VkAccelerationStructureInstanceKHR.
	placedBytes = 64
)

// The bits of VkGeometryInstanceFlagsKHR.
const (
	instanceTwoSided uint32 = 1
	instanceOpaque   uint32 = 4
	instanceHoled    uint32 = 8
)

// A structure holds one level of a primitive, for rays.
type structure struct {
	*gpu.Structure
	level uint32
}

// A posedStructure is that of one deformed part.
type posedStructure struct {
	structure
	part   uint32 // none while it is free
	refits int
	stale  bool
}

// A shapeRecord is the Shape of shaders/instances.comp.
type shapeRecord struct {
	address      uint64
	level, flags uint32
}

// structures is what rays find a scene by. Each primitive has a structure, which all its
// parts share unless they are deformed, and which is built once. The top one, with an
// instance for each part, is built again in a frame where the scene has changed.
type structures struct {
	top    *gpu.Structure
	room   uint32      // of top
	traced *gpu.Buffer // an instance for each part, as hits need it
	posed  []posedStructure
	free   []uint32

	edits, assets uint64 // the counts when top was built
	unfinished    bool   // some primitives wait for a later frame
}

func (s *structures) addPosed(part uint32) uint32 {
	i := uint32(len(s.posed))
	if n := len(s.free); n > 0 {
		i, s.free = s.free[n-1], s.free[:n-1]
	} else {
		s.posed = append(s.posed, posedStructure{})
	}
	s.posed[i].part = part
	return i
}

func (s *structures) removePosed(i uint32) {
	s.posed[i].Destroy()
	s.posed[i], s.free = posedStructure{part: none}, append(s.free, i)
}

func (s *structures) destroy() {
	s.top.Destroy()
	s.traced.Destroy()
	for i := range s.posed {
		s.posed[i].Destroy()
	}
}

// decodeParameters is the Parameters of shaders/positions.comp.
type decodeParameters struct {
	to               uint64
	primitive, count uint32
}

// A buildPass builds some structures, and its decodePass first readies the positions of those that do not deform.
// Until it is added, their scratch memory and those positions count from zero.
type buildPass struct {
	builds                        []gpu.Build
	decodes                       []decodeParameters
	triangles, scratch, positions uint64
	pipeline                      *gpu.Pipeline
	uniforms                      gpu.Uniforms
}

type decodePass buildPass

func (p *buildPass) Record(f *gpu.Frame) error {
	f.Build(p.builds)
	return nil
}

func (p *decodePass) Record(f *gpu.Frame) error {
	f.SetUniforms(p.uniforms)
	for i := range p.decodes {
		f.SetConstants(bytesOf(&p.decodes[i]))
		x, y := linearGroups(int(p.decodes[i].count))
		if err := f.Dispatch(p.pipeline, x, y, nil, nil); err != nil {
			return err
		}
	}
	return nil
}

// queueBuild adds a build to the pass that is being filled.
func (f *Frame) queueBuild(b gpu.Build) *buildPass {
	t := &f.renderer.tracer
	if t.filling != nil && t.filling.triangles+uint64(b.Count) > buildBatch {
		f.addBuilds()
	}
	if t.filling == nil {
		t.filling = f.builds.next()
		*t.filling = buildPass{builds: t.filling.builds[:0], decodes: t.filling.decodes[:0]}
	}
	p := t.filling
	b.Scratch = p.scratch
	p.builds, p.triangles, p.scratch = append(p.builds, b), p.triangles+uint64(b.Count), p.scratch+b.Structure.Scratch
	return p
}

// addBuilds adds the pass that is being filled, if there is one.
func (f *Frame) addBuilds() (pass gpu.Pass) {
	r, t := f.renderer, &f.renderer.tracer
	p := t.filling
	if t.filling = nil; p == nil {
		return pass
	}
	if f.fit(&t.scratch, p.scratch, gpu.OnDevice); len(p.decodes) > 0 {
		f.fit(&t.positions, p.positions, gpu.OnDevice)
		p.pipeline, p.uniforms = f.computePipeline("positions.comp"), f.uniforms
	}
	if f.err != nil {
		return pass
	}
	for i := range p.builds {
		b := &p.builds[i]
		if b.Scratch += t.scratch.Address; b.Vertices > 0 && !b.Deforms {
			b.Data += t.positions.Address
		}
	}
	if len(p.decodes) > 0 {
		for i := range p.decodes {
			p.decodes[i].to += t.positions.Address
		}
		pass = f.Graph.AddPass("structures", (*decodePass)(p))
		pass.Read(r.records.Buffer, graph.ComputeRead)
		pass.Read(r.vertices.Buffer, graph.ComputeRead)
		pass.Overwrite(t.positions, graph.ComputeWrite)
	}
	pass = f.Graph.AddPass("structures", p)
	if len(p.decodes) > 0 {
		pass.Read(t.positions, graph.BuildRead)
	}
	pass.Read(r.vertices.Buffer, graph.BuildRead)
	pass.Read(r.indices.Buffer, graph.BuildRead)
	pass.Modify(t.structures, graph.BuildWrite)
	return pass
}

// geometry returns the finest level of a primitive that is loaded, without its positions.
func (p *primitive) geometry(r *Renderer) gpu.Geometry {
	return gpu.Geometry{
		Count: p.record.levels[p.record.top].count / 3, Vertices: p.record.vertices,
		Indices: r.indices.Buffer.Address + p.indices[p.record.top].Offset, IndexType: p.indexType,
	}
}

// renew makes a structure for a primitive's finest level, and reports whether that worked.
func (s *structure) renew(f *Frame, p *primitive, g gpu.Geometry) bool {
	made, err := f.renderer.device.NewStructure(g)
	if f.fail(err); err == nil {
		s.Destroy()
		*s = structure{made, p.record.top}
	}
	return err == nil
}

// tracedAs returns the primitive of a group that rays can hit, and the flags of its instances.
func (r *Renderer) tracedAs(g *group) (p *primitive, flags uint32) {
	if !g.draws() {
		return nil, 0
	}
	p, m := &g.mesh.primitives[g.primitive], r.materialOf(g)
	if p.topology != vk.PrimitiveTopologyTriangleList || p.record.levels[p.record.top].count < 3 || m.features&transmissive != 0 {
		return nil, 0
	}
	if flags = instanceOpaque; m.features&holed != 0 {
		flags = instanceHoled
	}
	return p, flags | flag(m.doubleSided)*instanceTwoSided
}

// groupShape returns a group's shape, after queueing its build if that is due. The budget is in triangles.
func (f *Frame) groupShape(g *group, budget *int) shapeRecord {
	r := f.renderer
	p, flags := r.tracedAs(g)
	if p == nil {
		return shapeRecord{}
	}
	s := &p.structure
	// A level that was dropped has lost its indices, and cannot stand in for another frame.
	switch dropped := s.Structure != nil && s.level < p.record.top; {
	case s.Structure != nil && s.level == p.record.top:
	case *budget <= 0 && !dropped:
		f.scene.structures.unfinished = true
	case s.renew(f, p, p.geometry(r)):
		pass := f.queueBuild(gpu.Build{Geometry: p.geometry(r), Structure: s.Structure})
		b := &pass.builds[len(pass.builds)-1]
		b.Data, b.Stride = pass.positions, 12
		pass.decodes = append(pass.decodes, decodeParameters{pass.positions, uint32(p.at.Offset), b.Vertices})
		pass.positions += (12*uint64(b.Vertices) + 15) &^ 15
		*budget -= int(b.Count)
		r.tracer.renewals++
	}
	if s.Structure == nil {
		return shapeRecord{}
	}
	return shapeRecord{s.Address, s.level, flags}
}

// posedShape is groupShape for a deformed part.
func (f *Frame) posedShape(s *posedStructure) shapeRecord {
	if s.part == none {
		return shapeRecord{}
	}
	r, part := f.renderer, &f.scene.parts.rows[s.part]
	p, flags := r.tracedAs(&f.scene.groups[part.group])
	if p == nil {
		return shapeRecord{}
	}
	g := p.geometry(r)
	g.Data, g.Stride, g.Deforms = r.vertices.Buffer.Address+4*uint64(part.deformed)+deformedHeaderBytes, deformedVertexBytes, true
	if s.Structure == nil || s.level != p.record.top {
		if s.refits, s.stale = 0, true; !s.renew(f, p, g) {
			return shapeRecord{}
		}
	}
	if s.stale {
		f.queueBuild(gpu.Build{Geometry: g, Structure: s.Structure, Refit: s.refits > 0})
		// Parts take turns to be built again, so that no frame has them all.
		if s.stale, s.refits = false, s.refits+1; (s.refits+int(s.part))%refits == 0 {
			s.refits = 0
		}
	}
	return shapeRecord{s.Address, s.level, flags}
}

// addStructures adds the passes that bring the scene's structures up to date.
func (f *Frame) addStructures(noWait bool) {
	r, scene, t := f.renderer, f.scene, &f.renderer.tracer
	s := &scene.structures
	if s.top != nil && !s.unfinished && s.edits == scene.edits && s.assets == r.reshapes+r.removals+t.renewals {
		return
	}
	budget, renewals := t.budget, t.renewals
	if !noWait {
		budget = 1 << 62
	}
	if t.blank == nil {
		// Its vertices and indices are all zeros, and lie ready as those of a deformed part do.
		zeros := f.Push(make([]byte, 12))
		g := gpu.Geometry{Count: 1, Data: zeros, Vertices: 1, Stride: 12, Indices: zeros, IndexType: vk.IndexTypeUint32, Deforms: true}
		var err error
		if t.blank, err = r.device.NewStructure(g); err != nil {
			f.fail(err)
			return
		}
		f.queueBuild(gpu.Build{Geometry: g, Structure: t.blank})
	}
	t.shapes, s.unfinished = t.shapes[:0], false
	for i := range scene.groups {
		t.shapes = append(t.shapes, f.groupShape(&scene.groups[i], &budget))
	}
	for i := range s.posed {
		t.shapes = append(t.shapes, f.posedShape(&s.posed[i]))
	}
	if f.addBuilds(); t.renewals != renewals { // what a load took is not kept
		t.scratch.Destroy()
		t.positions.Destroy()
		t.scratch, t.positions = nil, nil
	}
	s.edits, s.assets, r.waiting = scene.edits, r.reshapes+r.removals+t.renewals, r.waiting || s.unfinished
	f.addTop()
}

func (f *Frame) addTop() {
	r, scene, t := f.renderer, f.scene, &f.renderer.tracer
	s, count := &scene.structures, uint32(len(scene.parts.rows))
	if s.top == nil || s.room < count {
		s.top.Destroy()
		s.room = count + count/2 + 16
		var err error
		s.top, err = r.device.NewStructure(gpu.Geometry{Count: s.room})
		f.fail(err)
	}
	f.fit(&s.traced, uint64(count)*instanceBytes, gpu.OnDevice)
	f.fit(&t.placed, uint64(count)*placedBytes, gpu.OnDevice)
	if f.upload("structures", &t.shapeBuffer, gpu.Bytes(t.shapes), nil); f.err != nil {
		return
	}
	parameters := struct {
		parts, groups, shapes, to, traced, blank uint64
		count, groupCount                        uint32
	}{scene.parts.buffer.Address, scene.rows.buffer.Address, t.shapeBuffer.Address, t.placed.Address, s.traced.Address, t.blank.Address, count, uint32(len(scene.groups))}
	pass := f.linear("structures", "instances.comp", bytesOf(&parameters), int(count))
	for _, b := range [...]*gpu.Buffer{scene.parts.buffer, scene.rows.buffer, scene.objects.buffer, t.shapeBuffer} {
		pass.Read(b, graph.ComputeRead)
	}
	pass.Overwrite(t.placed, graph.ComputeWrite)
	pass.Overwrite(s.traced, graph.ComputeWrite)
	f.queueBuild(gpu.Build{Geometry: gpu.Geometry{Count: count, Data: t.placed.Address}, Structure: s.top})
	if pass = f.addBuilds(); f.err == nil {
		pass.Read(t.placed, graph.BuildRead)
		f.Graph.Keep(t.structures, 0)
	}
}
