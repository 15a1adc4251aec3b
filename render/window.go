package render

import (
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// A Window shows one view in each frame, stretched to its size, in step with the display.
type Window struct {
	swapchain *gpu.Swapchain
	present   presentPass
}

// NewWindow prepares to draw in a window. The renderer must have been opened with one.
func (r *Renderer) NewWindow(w gpu.Window) (*Window, error) {
	swapchain, err := r.device.NewSwapchain(w)
	if err != nil {
		return nil, err
	}
	return &Window{swapchain: swapchain}, nil
}

// Destroy waits for the GPU and lets go of the system's window.
func (w *Window) Destroy() error { return w.swapchain.Destroy() }

// add declares the copy of a picture to the window, unless the window is hidden.
func (w *Window) add(f *Frame, picture *gpu.Image) {
	target, err := w.swapchain.Acquire(f.GPU)
	if f.fail(err); target == nil {
		return
	}
	w.present = presentPass{picture, target}
	pass := f.Graph.AddPass("present", &w.present)
	pass.Read(picture, graph.CopySource)
	pass.Overwrite(target, graph.CopyDestination)
	f.Graph.Keep(target, graph.Present)
}

type presentPass struct{ from, to *gpu.Image }

func (p *presentPass) Record(f *gpu.Frame) error {
	f.Blit(p.from, p.to)
	return nil
}
