package render

import (
	"errors"
	"image"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// The targets of a viewport.
const (
	radianceFormat = vk.FormatR16G16B16A16Sfloat
	depthFormat    = vk.FormatD32Sfloat
	displayFormat  = vk.FormatR8G8B8A8Unorm // holds sRGB values
	samples        = 4
)

// A Viewport is the offscreen images of one view, and the state of its passes.
type Viewport struct {
	renderer                 *Renderer
	radiance, depth, display *gpu.Image
	drawn                    bool

	forward forwardPass
	tonemap tonemapPass
}

// NewViewport returns a viewport of the given size in pixels.
func (r *Renderer) NewViewport(width, height int) (*Viewport, error) {
	v := &Viewport{renderer: r}
	v.forward.viewport, v.tonemap.viewport = v, v
	if err := v.Resize(width, height); err != nil {
		return nil, err
	}
	return v, nil
}

// Size returns the size in pixels.
func (v *Viewport) Size() (width, height int) { return v.display.Width, v.display.Height }

// Resize sets the size. A new size loses the picture; an error changes nothing.
func (v *Viewport) Resize(width, height int) error {
	if v.display != nil && v.display.Width == width && v.display.Height == height {
		return nil
	}
	var images [3]*gpu.Image
	for i, spec := range []gpu.ImageSpec{
		{Format: radianceFormat, Samples: samples, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageSampled},
		{Format: depthFormat, Samples: samples, Usage: vk.ImageUsageDepthStencilAttachment},
		{Format: displayFormat, Usage: vk.ImageUsageStorage | vk.ImageUsageTransferSrc},
	} {
		spec.Width, spec.Height = width, height
		var err error
		if images[i], err = v.renderer.device.NewImage(spec); err != nil {
			for _, m := range images {
				m.Destroy()
			}
			return err
		}
	}
	v.Destroy()
	v.radiance, v.depth, v.display = images[0], images[1], images[2]
	return nil
}

// Destroy releases the viewport.
func (v *Viewport) Destroy() {
	v.radiance.Destroy()
	v.depth.Destroy()
	v.display.Destroy()
	v.radiance, v.depth, v.display, v.drawn = nil, nil, nil, false
}

// Capture waits for the GPU and returns the last picture, which is opaque sRGB.
func (v *Viewport) Capture() (*image.RGBA, error) {
	if !v.drawn {
		return nil, errors.New("nothing has been drawn into the viewport")
	}
	picture := image.NewRGBA(image.Rect(0, 0, v.display.Width, v.display.Height))
	return picture, v.display.Read(picture.Pix)
}
