// Package render draws snapshots with Vulkan 1.3. It knows no node: a caller
// loads cooked meshes, textures and materials into it, and hands it a [Snapshot]
// for each frame.
//
// All vertices share one arena and all indices another, all textures are in one
// bindless table, and objects are drawn by a few indirect calls. A frame is a
// render graph: what no view affects is prepared once, and then each view adds a
// forward pass, tone mapping and, for a window, a copy. A frame like the last
// one allocates nothing.
//
// A Renderer and all that it made serve one goroutine at a time. Destroy what it
// made before closing it; doing so never disturbs a frame in flight.
package render

import (
	"errors"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Renderer draws on one device.
type Renderer struct {
	device                     *gpu.Device
	vertices, indices, records *gpu.Arena
	defaultMaterial            *Material
	pipelines                  pipelines

	graph gpu.Graph
	frame frameData
}

// frameData is the part of a frame that no view affects.
type frameData struct {
	draws  drawList
	lights []lightRecord
	solid  gpu.Span   // the commands of draws.solid
	view   viewRecord // all but the camera

	vertices, indices, records graph.Handle
}

// Probe lists this machine's graphics devices, starting with the one that [New]
// takes. If none will do, the error says why and what to install.
func Probe() ([]gpu.Adapter, error) { return gpu.Probe() }

// New opens the best device. To show frames in windows, give it one of them;
// with nil it needs no display.
func New(window gpu.Window) (*Renderer, error) {
	device, err := gpu.Open(window)
	if err != nil {
		return nil, err
	}
	r := &Renderer{device: device}
	if err := r.create(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Renderer) create() (err error) {
	for _, arena := range []**gpu.Arena{&r.vertices, &r.indices, &r.records} {
		if *arena, err = r.device.NewArena(); err != nil {
			return err
		}
	}
	if r.defaultMaterial, err = r.NewMaterial(new(resource.Default[resource.Material]()), nil); err != nil {
		return err
	}
	return r.pipelines.create(r.device)
}

// Close waits for the GPU and releases the device. If the Vulkan validation layer
// is on and ever complained, the error holds its messages.
func (r *Renderer) Close() error {
	r.pipelines.destroy()
	r.vertices.Destroy()
	r.indices.Destroy()
	r.records.Destroy()
	return r.device.Close()
}

// Render draws a frame. It returns once the GPU has the work, and waits only
// when that is two frames behind. After an error the renderer can only be closed.
func (r *Renderer) Render(s *Snapshot) error {
	f, err := r.device.Frame()
	if err != nil {
		return err
	}
	r.graph.Reset()
	if err := r.prepare(f, s); err != nil {
		return err
	}
	for i := range s.Views {
		if err := r.addView(f, &s.Views[i]); err != nil {
			return err
		}
	}
	if err := r.graph.Run(f); err != nil {
		return err
	}
	return r.device.Submit()
}

func (r *Renderer) prepare(f *gpu.Frame, s *Snapshot) error {
	d := &r.frame
	if err := d.draws.build(s, r.defaultMaterial); err != nil {
		return err
	}
	d.lights = d.lights[:0]
	for i := range s.Lights {
		d.lights = append(d.lights, s.Lights[i].record())
	}
	var spans [4]gpu.Span
	for i, data := range [...][]byte{gpu.Bytes(s.Transforms), gpu.Bytes(d.draws.instances), gpu.Bytes(d.lights), gpu.Bytes(d.draws.solid.commands)} {
		var err error
		if spans[i], err = f.Push(data); err != nil {
			return err
		}
	}
	d.solid = spans[3]
	d.view = viewRecord{
		vertices: r.vertices.Buffer.Address, records: r.records.Buffer.Address,
		transforms: spans[0].Address(), instances: spans[1].Address(), lights: spans[2].Address(),
		lightCount: uint32(len(d.lights)), sky: s.Sky,
	}
	d.vertices = r.graph.Import("vertices", r.vertices.Buffer)
	d.indices = r.graph.Import("indices", r.indices.Buffer)
	d.records = r.graph.Import("records", r.records.Buffer)
	return nil
}

func (r *Renderer) addView(f *gpu.Frame, view *View) error {
	v := view.Viewport
	radiance, err := v.forward.add(f, &view.Camera)
	if err != nil {
		return err
	}
	display := v.tonemap.add(radiance)
	r.graph.Output(display, 0)
	v.drawn = true
	if view.Window == nil {
		return nil
	}
	return view.Window.add(f, &r.graph, v.display, display)
}
