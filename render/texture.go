package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/vk"
	"github.com/gibbon-engine/gibbon/resource"
)

// streamBudget is how many bytes of [Texture.Stream] one frame copies.
const streamBudget = 4 << 20

// A Texture is a cooked texture in the bindless table. It may hold only its
// coarser mips. Materials follow it as that changes.
type Texture struct {
	renderer *Renderer
	layout   resource.CookedTexture
	format   vk.Format
	// encoded is set where the texels are sRGB and the format cannot say so,
	// which leaves decoding them to the shader.
	encoded bool

	bound
	users   []*Material
	shown   uint64 // the frame in which Index was last called
	filling *filling
}

// A bound is an image in the bindless table.
type bound struct {
	image *gpu.Image
	index uint32
}

// bind enters an image into the table, or destroys it.
func (r *Renderer) bind(m *gpu.Image) (bound, error) {
	index, err := r.device.Bind(m)
	if err != nil {
		m.Destroy()
		return bound{}, err
	}
	return bound{m, index}, nil
}

func (r *Renderer) release(b *bound) {
	if b.image != nil {
		r.device.Unbind(b.index)
		b.image.Destroy()
	}
	*b = bound{index: none}
}

// A filling is the larger image that will take the place of a texture's.
type filling struct {
	image    *gpu.Image
	body     []byte
	mip, row int // the next to copy; rows are of blocks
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
// returned it. The body may be cut short, and the texture then holds the mips that
// are whole. Of a cube or an array it takes the first image, and it leaves out mips
// that are larger than the device allows.
func (r *Renderer) NewTexture(cooked *resource.CookedTexture, body []byte) (*Texture, error) {
	format, decodes := textureFormat(cooked)
	t := &Texture{renderer: r, layout: *cooked, format: format, encoded: cooked.SRGB && !decodes}
	if format == vk.FormatUndefined || t.topOf(body) == cooked.Mips {
		return nil, fmt.Errorf("%d bytes are not a %d×%d texture of the format %q", len(body), cooked.Width, cooked.Height, cooked.Format)
	}
	if err := t.Refine(body); err != nil {
		t.Destroy()
		return nil, err
	}
	return t, nil
}

// finest returns the finest mip that the device allows.
func (t *Texture) finest() (mip int) {
	for mip < t.layout.Mips-1 && max(t.layout.Width, t.layout.Height)>>mip > t.renderer.device.MaxImageSize() {
		mip++
	}
	return mip
}

// topOf returns the finest mip that is whole in body, or the number of mips.
func (t *Texture) topOf(body []byte) int {
	for top := t.finest(); top < t.layout.Mips; top++ {
		if span := t.layout.Mip(top); span.Offset+span.Size <= int64(len(body)) {
			return top
		}
	}
	return t.layout.Mips
}

// Size returns the size of the full texture in texels, whichever mips it holds.
func (t *Texture) Size() (width, height int) { return t.layout.Width, t.layout.Height }

// Linear reports whether sampling gives linear light: the format decodes sRGB, or holds floats.
func (t *Texture) Linear() bool {
	return t.layout.SRGB && !t.encoded || t.layout.Format == resource.FormatRGBA16F || t.layout.Format == resource.FormatBC6H
}

// Top returns the finest mip that is drawn with.
func (t *Texture) Top() int {
	if t.image == nil {
		return t.layout.Mips
	}
	return t.layout.Mips - t.image.Mips
}

// Bytes returns how much of the GPU's memory the texture takes.
func (t *Texture) Bytes() (n int64) {
	if t.image != nil {
		n = int64(t.image.Bytes())
	}
	if t.filling != nil {
		n += int64(t.filling.image.Bytes())
	}
	return n
}

// Index returns the texture's place in the bindless table for the frame being
// drawn, and counts as wanting all its mips. It is all ones for a nil or destroyed texture.
func (t *Texture) Index() uint32 {
	if t == nil {
		return none
	}
	t.shown = t.renderer.FrameNumber()
	return t.index
}

// Wanted returns the finest mip that recent views could show, and the last frame
// that showed the texture, which is zero if none has.
func (t *Texture) Wanted() (mip int, frame uint64) {
	mip, frame = t.layout.Mips-1, t.shown
	for _, m := range t.users {
		frame = max(frame, m.demand.frame)
	}
	if t.shown > 0 && frame-t.shown < demandFrames {
		return t.finest(), frame
	}
	for _, m := range t.users {
		for _, use := range m.textures {
			if use.texture == t && m.demand.frame > 0 && frame-m.demand.frame < demandFrames {
				// One mip more covers the bias under antialiasing, and the stretch toward a view's corners.
				texels := float64(min(t.layout.Width, t.layout.Height)) * float64(use.repeats) / float64(m.demand.most())
				mip = min(mip, int(math.Log2(min(max(texels/2, 1), 1<<30))))
			}
		}
	}
	return max(mip, t.finest()), frame
}

// Refine adds the finer mips that are whole in body, which is the start of the cooked one.
func (t *Texture) Refine(body []byte) error {
	if err := t.Stream(body); err != nil || t.filling == nil {
		return err
	}
	_, err := t.fill(math.MaxInt)
	return err
}

// Stream is Refine spread over the next frames, so that none of them is late. The
// texture keeps body for as long as [Texture.Streaming] says.
func (t *Texture) Stream(body []byte) error {
	top := t.topOf(body)
	if top >= t.Top() {
		return nil
	}
	m, err := t.newImage(top)
	if err != nil {
		return err
	}
	t.filling = &filling{image: m, body: body, mip: t.Top() - 1}
	t.renderer.streaming = append(t.renderer.streaming, t)
	return nil
}

// Streaming reports whether mips are still on their way.
func (t *Texture) Streaming() bool { return t.filling != nil }

// Shrink drops the mips finer than top, and those on their way. It keeps the coarsest.
func (t *Texture) Shrink(top int) error {
	t.stopFilling()
	if top = min(top, t.layout.Mips-1); top <= t.Top() {
		return nil
	}
	m, err := t.newImage(top)
	if err != nil {
		return err
	}
	return t.replace(m)
}

// newImage returns an image from a mip on, with the mips that the texture has.
func (t *Texture) newImage(top int) (*gpu.Image, error) {
	t.stopFilling()
	spec := gpu.ImageSpec{Format: t.format, Mips: t.layout.Mips - top, Usage: vk.ImageUsageSampled | vk.ImageUsageTransferDst | vk.ImageUsageTransferSrc}
	spec.Width, spec.Height = t.layout.MipSize(top)
	if t.layout.Format == resource.FormatBC4 {
		spec.Swizzle = vk.ComponentMapping{G: vk.ComponentSwizzleR, B: vk.ComponentSwizzleR}
	}
	m, err := t.renderer.device.NewImage(spec)
	if err == nil && t.image != nil {
		err = m.CopyCoarseMips(t.image)
	}
	if err != nil {
		m.Destroy()
		return nil, err
	}
	t.renderer.textureBytes += m.Bytes()
	return m, nil
}

// fill copies about so many bytes of the new mips, and returns how many it did.
func (t *Texture) fill(budget int) (spent int, err error) {
	f := t.filling
	side, blockBytes := t.layout.Format.Block()
	for top := t.layout.Mips - f.image.Mips; f.mip >= top; {
		if spent >= budget {
			return spent, nil
		}
		width, height := t.layout.MipSize(f.mip)
		rowBytes, rows := (width+side-1)/side*blockBytes, (height+side-1)/side
		n := min(rows-f.row, max(min(budget-spent, 4*streamBudget)/rowBytes, 1))
		data := f.body[int(t.layout.Mip(f.mip).Offset)+f.row*rowBytes:][:n*rowBytes]
		if err := f.image.WriteRect(f.mip-top, image.Rect(0, f.row*side, width, min((f.row+n)*side, height)), data); err != nil {
			return spent, err
		}
		if spent, f.row = spent+len(data), f.row+n; f.row == rows {
			f.mip, f.row = f.mip-1, 0
		}
	}
	m := f.image
	f.image = nil
	t.stopFilling()
	return spent, t.replace(m)
}

func (t *Texture) stopFilling() {
	if f, r := t.filling, t.renderer; f != nil {
		if f.image != nil {
			r.textureBytes -= f.image.Bytes()
			f.image.Destroy()
		}
		t.filling, r.streaming = nil, slices.DeleteFunc(r.streaming, func(other *Texture) bool { return other == t })
	}
}

// stream goes on with the textures that are being filled, oldest first.
func (r *Renderer) stream(budget int) error {
	for budget > 0 && len(r.streaming) > 0 {
		spent, err := r.streaming[0].fill(budget)
		if err != nil {
			return err
		}
		budget -= spent
	}
	return nil
}

// replace has the texture and its materials use another image, or none.
func (t *Texture) replace(m *gpu.Image) (err error) {
	r, next := t.renderer, bound{index: none}
	if m != nil {
		if next, err = r.bind(m); err != nil {
			r.textureBytes -= m.Bytes()
			return err
		}
	}
	if t.image != nil {
		r.textureBytes -= t.image.Bytes()
	}
	r.release(&t.bound)
	t.bound = next
	r.edits++
	for _, user := range t.users {
		if err := user.write(); err != nil {
			return err
		}
	}
	return nil
}

// Destroy releases the texture. Materials that use it go without.
func (t *Texture) Destroy() {
	t.stopFilling()
	t.renderer.frame.fail(t.replace(nil))
	t.users = nil
}
