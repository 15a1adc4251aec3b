package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// ProbeVersion changes when [Renderer.Bake] comes to give other light for the same scene.
const ProbeVersion = 1

// bakeRounds is how many rounds a bake takes by default.
const bakeRounds = 128

// Probes is a baked field on the GPU. Lighting by it needs no ray tracing.
type Probes struct {
	atlas
	grid resource.ProbeGrid
}

// halvesOf returns a field's arrays, in the order of an atlas's layers.
func halvesOf(field *resource.ProbeField) [3]*resource.Array[uint16] {
	return [...]*resource.Array[uint16]{&field.Irradiance, &field.Distances, &field.Places}
}

// pair calls a function with each row of each probe's tile: in the texels of the image, and in a field's array.
func (l layer) pair(texels, field []uint16, do func(inImage, inField []uint16)) {
	width := l.side * l.channels
	for row := range len(field) / width {
		probe := row / l.side
		at := (probe/atlasColumns*l.side+row%l.side)*l.image.Width*l.channels + probe%atlasColumns*width
		do(texels[at:][:width], field[row*width:][:width])
	}
}

func (l layer) newTexels() []uint16 { return make([]uint16, l.image.Width*l.image.Height*l.channels) }

// NewProbes copies a baked field to the GPU.
func (r *Renderer) NewProbes(field *resource.ProbeField) (*Probes, error) {
	if err := field.Check(); err != nil {
		return nil, err
	}
	p := &Probes{grid: field.ProbeGrid}
	err := p.create(r, field.Count, 1, field.Exposure, false)
	for i, l := range p.layers() {
		if err == nil {
			texels := l.newTexels()
			l.pair(texels, *halvesOf(field)[i], func(inImage, inField []uint16) { copy(inImage, inField) })
			err = l.image.Write([][]byte{gpu.Bytes(texels)})
		}
	}
	if err != nil {
		p.Destroy()
		return nil, err
	}
	r.edits++
	return p, nil
}

// Destroy releases the probes, if they are not nil. From then on they light nothing.
func (p *Probes) Destroy() {
	if p != nil {
		p.destroy()
	}
}

// describe enters the probes, moved by an offset, in a view's record.
func (p *Probes) describe(v *viewRecord, offset space.Vec) {
	w := wholeWindow(p.grid)
	w.origin, w.low, w.high = w.origin.Add(offset), w.low.Add(offset), w.high.Add(offset)
	v.probes = p.record(v.exposure)
	v.probes.windowCount, v.probes.windows[0] = 1, w
}

// Bake traces a grid of probes in a snapshot's scene, lights and sky, and waits for the result.
// The exposure is that of the cameras that will see it, which decides how much emissive colours give.
// Each round is 128 rays a probe, and zero rounds stands for 128. Progress may be nil.
// One driver gives the same bytes each time.
func (r *Renderer) Bake(ctx context.Context, s *Snapshot, grid resource.ProbeGrid, exposure float32, rounds int, progress func(done, total int)) (*resource.ProbeField, error) {
	switch {
	case !r.CanTrace():
		return nil, fmt.Errorf("baking needs ray tracing, which %s lacks", r.device.Adapter.Name)
	case !(exposure > 0) || rounds < 0:
		return nil, errors.New("baking needs an exposure, and a number of rounds that is not negative")
	}
	if err := cmp.Or(grid.Check(), r.Finish()); err != nil {
		return nil, err
	}
	p := &Probes{grid: grid}
	defer p.Destroy()
	if err := p.create(r, grid.Count, 1, exposure, true); err != nil {
		return nil, err
	}
	batches := (grid.Len() + jobBatch - 1) / jobBatch
	rounds = cmp.Or(rounds, bakeRounds)
	total := rounds * batches
	for step := range total {
		if err := cmp.Or(ctx.Err(), p.bakeBatch(s, step/batches, rounds, step%batches*jobBatch)); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(step+1, total)
		}
	}
	field := &resource.ProbeField{ProbeGrid: grid, Exposure: exposure}
	for i, l := range p.layers() {
		texels, to := l.newTexels(), halvesOf(field)[i]
		if err := l.image.Read(l.image.Bounds(0), gpu.Bytes(texels)); err != nil {
			return nil, err
		}
		*to = make([]uint16, grid.Len()*l.side*l.side*l.channels)
		l.pair(texels, *to, func(inImage, inField []uint16) { copy(inField, inImage) })
	}
	return field, nil
}

// bakeBatch submits a frame with one batch of one round, which is short enough for any driver's watchdog.
func (p *Probes) bakeBatch(s *Snapshot, round, rounds, first int) error {
	f, t := &p.renderer.frame, &p.renderer.tracer
	if err := f.begin(s, true, p.exposure); err != nil {
		return err
	}
	f.addAlbedos()
	record := f.addCommon(s)
	record.exposure = p.exposure
	p.describe(&record, space.Vec{})
	f.addTracing(&record, false)
	f.setView(&record)
	t.jobList = t.jobList[:0]
	for n := range uint32(p.grid.Len()) {
		t.jobList = append(t.jobList, n)
	}
	p.addJobs(f, len(t.jobList)*int(flag(round == 0 && first == 0)))
	if p.addBatch(f, first, uint32(round), convergingWeight(round, rounds), false); f.err == nil {
		f.Graph.Keep(p.places.image, 0)
	}
	return f.end(false)
}
