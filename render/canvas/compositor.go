package canvas

import (
	_ "embed" // for the SPIR-V
	"errors"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
)

//go:generate -command glslang ../../.tools/conda/bin/glslang --quiet --target-env vulkan1.3 -g0
//go:generate glslang -o shaders/spirv/canvas.vert.spv shaders/canvas.vert
//go:generate glslang -o shaders/spirv/canvas.frag.spv shaders/canvas.frag
//go:generate glslang -o shaders/spirv/blur.comp.spv shaders/blur.comp

var (
	//go:embed shaders/spirv/canvas.vert.spv
	vertexShader []byte
	//go:embed shaders/spirv/canvas.frag.spv
	fragmentShader []byte
	//go:embed shaders/spirv/blur.comp.spv
	blurShader []byte
)

// A Compositor holds what the overlays of one renderer share: the pipelines,
// each made when it is first needed, and the GPU's copies of [Pixels].
type Compositor struct {
	device    *gpu.Device
	pipelines [kinds]*gpu.Pipeline
	blur      *gpu.Pipeline

	copies map[*Pixels]*copied
	bytes  int // of the copies
	clock  int // counts lists
}

// A bound image is one in the bindless table.
type bound struct {
	*gpu.Image
	index uint32
}

type copied struct {
	bound
	version, used, bytes int
}

// A copy goes when it has not been drawn in keepFor lists, or in keepAtLeast while all take more than the budget.
const (
	keepFor     = 1024
	keepAtLeast = 16
	copyBudget  = 256 << 20
)

// NewCompositor returns a compositor. Destroy it before closing the renderer.
func NewCompositor(r *render.Renderer) *Compositor {
	return &Compositor{device: r.Device(), copies: map[*Pixels]*copied{}}
}

// Destroy releases the compositor.
func (c *Compositor) Destroy() {
	for _, p := range c.pipelines {
		p.Destroy()
	}
	c.blur.Destroy()
	for _, m := range c.copies {
		c.unbind(&m.bound)
	}
	*c = Compositor{}
}

func (c *Compositor) newBound(spec gpu.ImageSpec) (b bound, err error) {
	spec.Format = render.PictureFormat
	spec.Usage |= vk.ImageUsageSampled
	if b.Image, err = c.device.NewImage(spec); err != nil {
		return bound{}, err
	}
	if b.index, err = c.device.Bind(b.Image); err != nil {
		b.Destroy()
		return bound{}, err
	}
	return b, nil
}

func (c *Compositor) unbind(b *bound) {
	if b.Image != nil {
		c.device.Unbind(b.index)
		b.Destroy()
		*b = bound{}
	}
}

func (c *Compositor) needPipeline(k kind) (err error) {
	if c.pipelines[k] == nil {
		c.pipelines[k], err = c.device.NewGraphics(gpu.GraphicsSpec{
			Vertex: vertexShader, Fragment: fragmentShader, Constants: []uint32{uint32(k)},
			Topology: vk.PrimitiveTopologyTriangleList, Colors: []vk.Format{render.PictureFormat}, Blend: k != opaqueKind,
		})
	}
	return err
}

// sampler returns the index of a sampler that repeats the edge.
func (c *Compositor) sampler(view View) (uint32, error) {
	s := gpu.Sampler{
		Magnify: vk.FilterLinear, Minify: vk.FilterLinear, Mips: vk.SamplerMipmapModeNearest,
		WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge,
	}
	if view.Nearest {
		s.Magnify = vk.FilterNearest
	}
	return c.device.SamplerIndex(s)
}

// upload brings the GPU's copy of p up to date.
func (c *Compositor) upload(p *Pixels) error {
	m := c.copies[p]
	if m != nil && m.version == p.version {
		m.used = c.clock
		return nil
	}
	mips := p.mips
	for len(mips) > 1 && max(mips[0].Rect.Dx(), mips[0].Rect.Dy()) > c.device.MaxImageSize() {
		mips = mips[1:]
	}
	if m == nil {
		b, err := c.newBound(gpu.ImageSpec{Name: "pixels", Width: mips[0].Rect.Dx(), Height: mips[0].Rect.Dy(), Mips: len(mips), Usage: vk.ImageUsageTransferDst})
		if err != nil {
			return err
		}
		m = &copied{bound: b, bytes: len(mips[0].Pix) * 4 / 3}
		c.copies[p], c.bytes = m, c.bytes+m.bytes
	}
	m.version, m.used = p.version, c.clock
	var err error
	for level, mip := range mips {
		err = errors.Join(err, m.WriteRect(level, mip.Rect, mip.Pix))
	}
	return err
}

// sweep drops the copies that have gone unused.
func (c *Compositor) sweep() {
	if c.clock++; c.clock%keepAtLeast != 0 {
		return
	}
	for p, m := range c.copies {
		if age := c.clock - m.used; age > keepFor || age > keepAtLeast && c.bytes > copyBudget {
			c.unbind(&m.bound)
			c.bytes -= m.bytes
			delete(c.copies, p)
		}
	}
}
