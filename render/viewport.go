package render

import (
	"errors"
	"image"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// The formats of a viewport's images.
const (
	radianceFormat = vk.FormatR16G16B16A16Sfloat
	surfacesFormat = vk.FormatR16G16B16A16Snorm
	velocityFormat = vk.FormatR16G16Sfloat
	depthFormat    = vk.FormatD32Sfloat
	shadowFormat   = vk.FormatD16Unorm // 32 steps to a texel of the largest map
	idFormat       = vk.FormatR32G32Uint
	// PictureFormat is that of [Viewport.Picture], which holds sRGB values.
	PictureFormat = vk.FormatR8G8B8A8Unorm
)

// The uses of a viewport's images, which can all be sampled.
const (
	drawnTo    = vk.ImageUsageSampled | vk.ImageUsageColorAttachment
	computed   = vk.ImageUsageSampled | vk.ImageUsageStorage
	depthUsage = vk.ImageUsageSampled | vk.ImageUsageDepthStencilAttachment
	copied     = vk.ImageUsageTransferSrc | vk.ImageUsageTransferDst
)

// A Viewport is the offscreen images of one view, and what it keeps from frame to frame.
type Viewport struct {
	renderer *Renderer
	picture  bound
	drawn    bool
	targets
}

// targets is what a viewport needs to draw a scene. Each image is made when it is first needed.
type targets struct {
	depth, velocity, radiance, occlusion, ids, idDepth *gpu.Image
	histories, effects                                 [2]*gpu.Image // the latest history comes first
	surfaces, visibility, behind, diffuse, glossy      bound
	clusters                                           *gpu.Buffer

	shadows     shadows
	lamps       lampMaps
	probes      liveProbes
	lit         *atlas // the probes that light this frame, if any
	ordering    ordering
	reflections reflections
	temporal
	mapped   *gpu.Image // what was last tone mapped
	pickable bool
}

// NewViewport returns a viewport of the given size in pixels.
func (r *Renderer) NewViewport(width, height int) (*Viewport, error) {
	v := &Viewport{renderer: r}
	if err := v.Resize(width, height); err != nil {
		return nil, err
	}
	return v, nil
}

// Size returns the size in pixels.
func (v *Viewport) Size() (width, height int) { return v.picture.image.Width, v.picture.image.Height }

// Picture returns the image that views draw into, which a new size replaces. Passes
// can draw to it, store to it, sample it and copy it.
func (v *Viewport) Picture() *gpu.Image { return v.picture.image }

// Index returns the picture's place in the bindless table.
func (v *Viewport) Index() uint32 { return v.picture.index }

// Drawn reports whether the picture has contents, or gets them in the frame being declared.
func (v *Viewport) Drawn() bool { return v.drawn }

// Resize sets the size. A new size loses the picture; an error changes nothing.
func (v *Viewport) Resize(width, height int) error {
	if m := v.picture.image; m != nil && m.Width == width && m.Height == height {
		return nil
	}
	m, err := v.renderer.device.NewImage(gpu.ImageSpec{
		Name: "a viewport's picture", Width: width, Height: height, Format: PictureFormat, Usage: drawnTo | computed | copied,
	})
	if err != nil {
		return err
	}
	picture, err := v.renderer.bind(m)
	if err != nil {
		return err
	}
	v.Destroy()
	v.picture = picture
	return nil
}

// Destroy releases the viewport.
func (v *Viewport) Destroy() {
	for _, m := range [...]*gpu.Image{
		v.depth, v.velocity, v.radiance, v.occlusion, v.ids, v.idDepth, v.histories[0], v.histories[1], v.effects[0], v.effects[1],
	} {
		m.Destroy()
	}
	for i := range cascadeCount {
		v.renderer.release(&v.shadows.maps[resting][i].bound)
		v.renderer.release(&v.shadows.maps[restless][i].bound)
	}
	for _, b := range [...]*bound{&v.picture, &v.surfaces, &v.visibility, &v.behind, &v.diffuse, &v.glossy} {
		v.renderer.release(b)
	}
	v.clusters.Destroy()
	v.lamps.destroy(v.renderer)
	v.reflections.destroy(v.renderer)
	v.probes.destroy()
	v.targets, v.drawn = targets{}, false
}

// need makes an image of the viewport's size, if it is missing.
func (v *Viewport) need(f *Frame, m **gpu.Image, name string, format vk.Format, usage vk.ImageUsageFlags) {
	if *m == nil && f.err == nil {
		width, height := v.Size()
		*m, f.err = v.renderer.device.NewImage(gpu.ImageSpec{Name: name, Width: width, Height: height, Format: format, Usage: usage})
	}
}

func (f *Frame) newBound(spec gpu.ImageSpec) (b bound) {
	m, err := f.renderer.device.NewImage(spec)
	if err == nil {
		b, err = f.renderer.bind(m)
	}
	f.fail(err)
	return b
}

// fit makes the images that a view needs.
func (v *Viewport) fit(f *Frame, view *View) {
	width, height := v.Size()
	v.need(f, &v.depth, "depth", depthFormat, depthUsage)
	v.need(f, &v.velocity, "velocity", velocityFormat, drawnTo)
	v.need(f, &v.radiance, "radiance", radianceFormat, drawnTo|computed|copied)
	if v.visibility.image == nil {
		v.surfaces = f.newBound(gpu.ImageSpec{Name: "surfaces", Width: width, Height: height, Format: surfacesFormat, Usage: drawnTo})
		v.visibility = f.newBound(gpu.ImageSpec{Name: "visibility", Width: width, Height: height, Format: vk.FormatR8G8B8A8Unorm, Usage: computed})
	}
	if view.Without&Occlusion == 0 {
		v.need(f, &v.occlusion, "occlusion", vk.FormatR8G8B8A8Unorm, computed)
	}
	for i := range v.histories {
		if view.Without&Antialiasing == 0 {
			v.need(f, &v.histories[i], "history", radianceFormat, computed|copied)
		}
		if i < len(view.Camera.Effects) {
			v.need(f, &v.effects[i], "an effect's result", radianceFormat, drawnTo|computed|copied)
		}
	}
	if view.wantsIDs() {
		v.need(f, &v.ids, "ids", idFormat, drawnTo|copied)
		v.need(f, &v.idDepth, "the depth of ids", depthFormat, depthUsage|copied)
	}
	if v.ordering.transmits && v.behind.image == nil {
		v.behind = f.newBound(gpu.ImageSpec{
			Name: "the solid scene", Width: width, Height: height, Mips: bits.Len(uint(max(width, height))), Format: radianceFormat, Usage: vk.ImageUsageSampled | copied,
		})
	}
}

// Capture waits for the GPU and returns the last picture, which is sRGB.
func (v *Viewport) Capture() (*image.RGBA, error) {
	if !v.drawn {
		return nil, errors.New("nothing has been drawn into the viewport")
	}
	picture := image.NewRGBA(v.picture.image.Bounds(0))
	return picture, v.picture.image.Read(picture.Rect, picture.Pix)
}

// CaptureRadiance waits for the GPU and returns the last picture before tone mapping:
// exposed linear radiance, by rows from the top.
func (v *Viewport) CaptureRadiance() ([][3]float32, error) {
	if v.mapped == nil {
		return nil, errors.New("no scene has been drawn into the viewport")
	}
	halves := make([][4]uint16, v.mapped.Width*v.mapped.Height)
	if err := v.mapped.Read(v.mapped.Bounds(0), gpu.Bytes(halves)); err != nil {
		return nil, err
	}
	pixels := make([][3]float32, len(halves))
	for i, h := range halves {
		pixels[i] = [3]float32{half.ToFloat32(h[0]), half.ToFloat32(h[1]), half.ToFloat32(h[2])}
	}
	return pixels, nil
}

// Pick waits for the GPU and returns the ID of the object at a pixel of the last
// picture, or zero. That view must have had Pick or an Outline.
func (v *Viewport) Pick(x, y int) (uint32, error) {
	if !v.pickable {
		return 0, errors.New("the viewport's last view was drawn without Pick")
	}
	pixel := image.Rect(x, y, x+1, y+1)
	if !pixel.In(v.ids.Bounds(0)) {
		return 0, nil
	}
	var id [2]uint32
	err := v.ids.Read(pixel, bytesOf(&id))
	return id[0], err
}
