package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// An Overlay draws over the views' pictures.
type Overlay interface {
	// AddPasses is called after all views and before windows are shown. Writing to a
	// buffer or an image outside the graph has to be done before Render.
	AddPasses(f *Frame) error
}

// A Frame is a frame whose passes are being declared. It is valid during the call
// that it is given to.
type Frame struct {
	GPU   *gpu.Frame
	Graph *gpu.Graph

	renderer *Renderer
	scene    *Scene
	indirect Indirect
	// lampsWait puts off drawing the lamps' maps, whose pipelines are not ready.
	lampsWait bool
	// err is the first failure. Passes are declared regardless, and then not run.
	err      error
	uniforms gpu.Uniforms // of the passes that are added next
	culled   commandRange

	dispatches pool[dispatch]
	transfers  pool[transfer]
	draws      pool[draw]
	builds     pool[buildPass]
}

// A pool hands out the recorders of a frame, and the same ones for the next.
type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.items) {
		p.items = append(p.items, new(T))
	}
	p.used++
	return p.items[p.used-1]
}

func (f *Frame) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// Push is [gpu.Frame.Push]. If that fails, so does the frame, and the address is zero.
func (f *Frame) Push(data []byte) (address uint64) {
	span, to := f.reserve(len(data))
	if copy(to, data); f.err != nil {
		return 0
	}
	return span.Address()
}

func (f *Frame) reserve(size int) (gpu.Span, []byte) {
	span, to, err := f.GPU.Reserve(size)
	f.fail(err)
	return span, to
}

// setView gives the passes that are added from now on a view's record.
func (f *Frame) setView(record *viewRecord) {
	var err error
	f.uniforms, err = f.GPU.PushUniforms(bytesOf(record))
	f.fail(err)
}

// fit replaces a buffer that is too small, without its contents.
func (f *Frame) fit(b **gpu.Buffer, size uint64, place gpu.Place) {
	if *b != nil && (*b).Size >= size {
		return
	}
	larger, err := f.renderer.device.NewBuffer((max(size+size/2, 4096)+15)&^15, place)
	if f.fail(err); err == nil {
		(*b).Destroy()
		*b = larger
	}
}

// A dispatch is a compute pass.
type dispatch struct {
	pipeline         *gpu.Pipeline
	uniforms         gpu.Uniforms
	parameters       []byte
	x, y             int
	sampled, storage []*gpu.Image

	// The slices start out in these, so that a dispatch can stand for any other in the next frame.
	bytes  [128]byte
	images [2][4]*gpu.Image
}

func (d *dispatch) Record(f *gpu.Frame) error {
	f.SetUniforms(d.uniforms)
	f.SetConstants(d.parameters)
	return f.Dispatch(d.pipeline, d.x, d.y, d.sampled, d.storage)
}

func (f *Frame) dispatch(name string, p *gpu.Pipeline, parameters []byte, x, y int, sampled, storage []*gpu.Image) gpu.Pass {
	d := f.dispatches.next()
	d.pipeline, d.uniforms, d.x, d.y = p, f.uniforms, x, y
	d.parameters, d.sampled, d.storage = append(d.bytes[:0], parameters...), append(d.images[0][:0], sampled...), append(d.images[1][:0], storage...)
	pass := f.Graph.AddPass(name, d)
	for _, m := range sampled {
		pass.Read(m, graph.ComputeRead)
	}
	return pass
}

// The sizes of work groups: the side of those over pixels, and the length of the others.
const (
	screenGroup = 8
	linearGroup = 64
)

// Compute adds a pass that fills the storage images, in work groups of 8 by 8 pixels
// that cover the first. In set 1 its shader finds the sampled images from binding 0
// on and the storage images from binding 4 on, four of each at most. In set 2 it
// finds the view, and its push constants are parameters, of at most 128 bytes.
func (f *Frame) Compute(name string, p *gpu.Pipeline, parameters []byte, sampled, storage []*gpu.Image) gpu.Pass {
	pass := f.dispatch(name, p, parameters, (storage[0].Width+screenGroup-1)/screenGroup, (storage[0].Height+screenGroup-1)/screenGroup, sampled, storage)
	for _, m := range storage {
		pass.Overwrite(m, graph.ComputeWrite)
	}
	return pass
}

// screen is Compute for one of the engine's shaders that fills one image.
func (f *Frame) screen(name, shader string, parameters []byte, to *gpu.Image, sampled ...*gpu.Image) gpu.Pass {
	return f.Compute(name, f.computePipeline(shader), parameters, sampled, []*gpu.Image{to})
}

// linear adds a pass that runs one of the engine's shaders at least count times.
func (f *Frame) linear(name, shader string, parameters []byte, count int) gpu.Pass {
	x, y := linearGroups(count)
	return f.dispatch(name, f.computePipeline(shader), parameters, x, y, nil, nil)
}

func linearGroups(count int) (x, y int) {
	const most = 1 << 15 // groups along one axis, within what every device allows
	groups := (count + linearGroup - 1) / linearGroup
	return min(groups, most), (groups + most - 1) / most
}

// A transfer is a pass that fills the start of a buffer: with a copy, or else with zeros.
type transfer struct {
	from gpu.Span
	to   *gpu.Buffer
	size uint64
}

func (t *transfer) Record(f *gpu.Frame) error {
	switch {
	case t.size == 0:
	case t.from == gpu.Span{}:
		f.Zero(t.to.Span(0), t.size)
	default:
		f.Copy(t.from, t.to.Span(0), t.size)
	}
	return nil
}

func (f *Frame) transfer(name string, from gpu.Span, to *gpu.Buffer, size uint64) gpu.Pass {
	t := f.transfers.next()
	*t = transfer{from, to, size}
	pass := f.Graph.AddPass(name, t)
	pass.Overwrite(to, graph.CopyDestination)
	return pass
}

func (f *Frame) zero(name string, b *gpu.Buffer, size uint64) { f.transfer(name, gpu.Span{}, b, size) }

// upload adds a pass that copies data to the device's own memory, where shaders
// that read it again and again find it sooner than among what was pushed.
func (f *Frame) upload(name string, to **gpu.Buffer, first, second []byte) {
	size := len(first) + len(second)
	from, room := f.reserve(size)
	if f.fit(to, uint64(size), gpu.OnDevice); f.err == nil {
		copy(room[copy(room, first):], second)
		f.transfer(name, from, *to, uint64(size))
	}
}
