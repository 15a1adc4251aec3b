package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// As in shaders/probes.glsl and probejobs.glsl.
const (
	irradianceSide, distanceSide, atlasColumns = 7, 15, 256
	probeFade                                  = 2
	probeRays, jobWindowShift                  = 128, 28
	rayBytes, memoryBytes                      = 12, 16
)

// jobBatch is the most probes whose rays are kept at once.
const jobBatch = 8192

// An atlas has a slot for each probe of some windows: a tile in each of its images.
type atlas struct {
	renderer                      *Renderer
	irradiance, distances, places bound
	memory                        *gpu.Buffer // what tracing keeps of each probe
	slots                         [3]int32    // of each window
	exposure                      float32     // that its light is multiplied by
}

// A layer is one image of an atlas.
type layer struct {
	*bound
	name           string
	side, channels int
	format         vk.Format
}

func (a *atlas) layers() [3]layer {
	return [...]layer{
		{&a.irradiance, "the probes' irradiance", irradianceSide, 4, radianceFormat},
		{&a.distances, "the probes' distances", distanceSide, 2, vk.FormatR16G16Sfloat},
		{&a.places, "the probes' places", 1, 4, radianceFormat},
	}
}

// create makes the images, and if they are to be traced, the memory. After an error the atlas is to be destroyed.
func (a *atlas) create(r *Renderer, slots [3]int32, windows int, exposure float32, traced bool) (err error) {
	a.renderer, a.slots, a.exposure = r, slots, exposure
	count, usage := volume(slots)*windows, vk.ImageUsageSampled|copied
	if traced {
		usage |= computed
		if a.memory, err = r.device.NewBuffer(uint64(count)*memoryBytes, gpu.OnDevice); err != nil {
			return err
		}
	}
	for _, l := range a.layers() {
		m, err := r.device.NewImage(gpu.ImageSpec{
			Name: l.name, Width: l.side * min(count, atlasColumns), Height: l.side * ((count + atlasColumns - 1) / atlasColumns), Format: l.format, Usage: usage,
		})
		if err == nil {
			*l.bound, err = r.bind(m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *atlas) destroy() {
	if a.renderer != nil {
		for _, l := range a.layers() {
			a.renderer.release(l.bound)
		}
		a.memory.Destroy()
		*a = atlas{}
	}
}

func volume(count [3]int32) int { return int(count[0]) * int(count[1]) * int(count[2]) }

// record returns the atlas as a view with some exposure reads it, without its windows.
func (a *atlas) record(exposure float32) probesRecord {
	m := a.places.image
	return probesRecord{
		irradiance: a.irradiance.index, distances: a.distances.index, places: a.places.index, slots: a.slots,
		tileSize: [2]float32{1 / float32(m.Width), 1 / float32(m.Height)}, scale: max(exposure/a.exposure, 1e-20),
	}
}

func (a *atlas) read(pass gpu.Pass, u graph.Usage) {
	for _, l := range a.layers() {
		pass.Read(l.image, u)
	}
}

// jobParameters is the Parameters of shaders/probejobs.glsl.
type jobParameters struct {
	jobs, rays, memory uint64
	turn, first, count uint32
	leastWeight        float32
	adapts             uint32
}

// addJobs adds the passes that upload the tracer's list of jobs, and that clear the slots of the first few.
func (a *atlas) addJobs(f *Frame, fresh int) {
	t := &f.renderer.tracer
	f.fit(&t.rays, uint64(min(len(t.jobList), jobBatch))*probeRays*rayBytes, gpu.OnDevice)
	if f.upload("probe rays", &t.jobs, gpu.Bytes(t.jobList), nil); f.err != nil || fresh == 0 {
		return
	}
	p := jobParameters{jobs: t.jobs.Address, memory: a.memory.Address, count: uint32(fresh)}
	pass := f.dispatch("probe rays", f.computePipeline("probeclear.comp"), bytesOf(&p), (fresh+linearGroup-1)/linearGroup, 1, nil, []*gpu.Image{a.places.image})
	pass.Read(t.jobs, graph.ComputeRead)
	pass.Modify(a.memory, graph.ComputeWrite)
	if a.places.image.Filled() {
		pass.Modify(a.places.image, graph.ComputeWrite)
		return
	}
	for _, l := range a.layers() { // nothing is read of a cleared probe but its place
		pass.Overwrite(l.image, graph.ComputeWrite)
	}
}

// addBatch adds the passes that trace a round for the batch of jobs that starts at first. The
// turn picks the rays' directions, and their weight is at least the one given.
func (a *atlas) addBatch(f *Frame, first int, turn uint32, weight float32, adapts bool) {
	if f.err != nil {
		return
	}
	t := &f.renderer.tracer
	count := min(len(t.jobList)-first, jobBatch)
	p := jobParameters{t.jobs.Address, t.rays.Address, a.memory.Address, turn, uint32(first), uint32(count), weight, flag(adapts)}
	pass := f.trace("probe rays", probeShader, bytesOf(&p), probeRays, count, nil, nil)
	a.read(pass, graph.ComputeRead)
	pass.Read(t.jobs, graph.ComputeRead)
	pass.Overwrite(t.rays, graph.ComputeWrite)

	images := []*gpu.Image{a.irradiance.image, a.distances.image, a.places.image}
	pass = f.dispatch("probe blend", f.computePipeline("probeblend.comp"), bytesOf(&p), count, 1, nil, images)
	pass.Read(t.jobs, graph.ComputeRead)
	pass.Read(t.rays, graph.ComputeRead)
	pass.Modify(a.memory, graph.ComputeWrite)
	for _, m := range images {
		pass.Modify(m, graph.ComputeWrite)
	}
}

// convergingWeight is the weight of one of some rounds, from 0, in a scene that holds still.
// The first three eighths each add a bounce, and the rest are averaged.
func convergingWeight(round, rounds int) float32 { return 1 / float32(max(round-rounds*3/8+1, 1)) }
