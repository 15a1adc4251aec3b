package render

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Texture is a cooked texture in the bindless table.
type Texture struct {
	device  *gpu.Device
	image   *gpu.Image
	index   uint32
	nearest bool
	// encoded is set where the texels are sRGB and the format cannot say so,
	// which leaves decoding them to the shader.
	encoded bool
}

// textureFormat returns the Vulkan format, and whether sampling it decodes sRGB.
func textureFormat(t *resource.CookedTexture) (format vk.Format, decodes bool) {
	switch {
	case t.Format == resource.FormatBC7 && t.SRGB:
		return vk.FormatBC7SrgbBlock, true
	case t.Format == resource.FormatRGBA8 && t.SRGB:
		return vk.FormatR8G8B8A8Srgb, true
	}
	return map[resource.Format]vk.Format{
		resource.FormatRGBA8:   vk.FormatR8G8B8A8Unorm,
		resource.FormatRGBA16:  vk.FormatR16G16B16A16Unorm,
		resource.FormatRGBA16F: vk.FormatR16G16B16A16Sfloat,
		resource.FormatBC4:     vk.FormatBC4UnormBlock,
		resource.FormatBC5:     vk.FormatBC5UnormBlock,
		resource.FormatBC6H:    vk.FormatBC6HUfloatBlock,
		resource.FormatBC7:     vk.FormatBC7UnormBlock,
	}[t.Format], false
}

// NewTexture copies a cooked texture to the GPU, as [resource.UnpackTexture]
// returned it. Of a cube or an array it takes the first image, and it leaves out
// mips that are larger than the device allows.
func (r *Renderer) NewTexture(cooked *resource.CookedTexture, body []byte) (*Texture, error) {
	format, decodes := textureFormat(cooked)
	if format == vk.FormatUndefined || int64(len(body)) < cooked.BodySize() {
		return nil, fmt.Errorf("%d bytes are not a %d×%d texture of the format %q", len(body), cooked.Width, cooked.Height, cooked.Format)
	}
	top := 0
	for top < cooked.Mips-1 && max(cooked.Width, cooked.Height)>>top > r.device.MaxImageSize() {
		top++
	}
	spec := gpu.ImageSpec{Format: format, Mips: cooked.Mips - top, Usage: vk.ImageUsageSampled | vk.ImageUsageTransferDst}
	spec.Width, spec.Height = cooked.MipSize(top)
	if cooked.Format == resource.FormatBC4 {
		spec.Swizzle = vk.ComponentMapping{G: vk.ComponentSwizzleR, B: vk.ComponentSwizzleR}
	}
	var mips [][]byte
	for mip := top; mip < cooked.Mips; mip++ {
		mips = append(mips, body[cooked.Mip(mip).Offset:][:cooked.ImageBytes(mip)])
	}
	image, err := r.device.NewImage(spec)
	if err != nil {
		return nil, err
	}
	t := &Texture{device: r.device, image: image, nearest: cooked.Nearest, encoded: cooked.SRGB && !decodes}
	if err = image.Write(mips); err == nil {
		t.index, err = r.device.Bind(image)
	}
	if err != nil {
		image.Destroy()
		return nil, err
	}
	return t, nil
}

// Destroy releases the texture. No material that uses it may be drawn afterwards.
func (t *Texture) Destroy() {
	if t.image != nil {
		t.device.Unbind(t.index)
		t.image.Destroy()
		t.image = nil
	}
}
