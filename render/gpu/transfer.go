package gpu

import (
	"image"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// stagingBudget is how much a frame stages before it is submitted early, so
// that loading a level never holds a second copy of it.
const stagingBudget = 64 << 20

// stage copies data to where the GPU can read it. It may start a new frame.
func (d *Device) stage(data []byte) (*Frame, Span, error) {
	if f := &d.frames[d.current]; f.recording && f.pushed >= stagingBudget {
		if err := d.Submit(); err != nil {
			return nil, Span{}, err
		}
	}
	f, err := d.Frame()
	if err != nil {
		return nil, Span{}, err
	}
	span, err := f.Push(data)
	return f, span, err
}

// Write copies data, which is not empty, into the buffer ahead of later work.
// It may submit the current frame, so it is not for use while one is being built.
func (b *Buffer) Write(offset uint64, data []byte) error {
	f, from, err := b.device.stage(data)
	if err != nil {
		return err
	}
	// A mesh is many small writes, one after the other, which need not wait for each other.
	to := Range{offset, uint64(len(data))}
	if b.frame == b.device.Number() && b.state == (graph.State{Changed: graph.CopyDestination}) && to.Offset >= b.written.end() {
		b.written.Size = to.end() - b.written.Offset
	} else {
		f.use(b, graph.CopyDestination, false)
		b.written, b.frame = to, b.device.Number()
	}
	f.Copy(from, b.Span(offset), to.Size)
	return nil
}

// Grow destroys the buffer and returns a larger one that starts with its contents.
// It is not for use while a graph is being declared.
func (b *Buffer) Grow(size uint64) (*Buffer, error) {
	f, err := b.device.Frame()
	if err != nil {
		return nil, err
	}
	grown, err := b.device.NewBuffer(size, OnDevice)
	if err != nil {
		return nil, err
	}
	f.use(b, graph.CopySource, false)
	f.use(grown, graph.CopyDestination, true)
	f.Copy(b.Span(0), grown.Span(0), b.Size)
	b.Destroy()
	return grown, nil
}

// sampled is how shaders may use an image of the bindless table.
const sampled = graph.VertexRead | graph.FragmentRead | graph.ComputeRead

// Write fills the image, as [Buffer.Write] does, and leaves it ready for shaders
// to sample. Each mip must have exactly the size that the format implies.
func (m *Image) Write(mips [][]byte) error {
	for mip, data := range mips {
		if err := m.WriteRect(mip, m.Bounds(mip), data); err != nil {
			return err
		}
	}
	return nil
}

// Bounds returns all texels of a mip.
func (m *Image) Bounds(mip int) image.Rectangle {
	e := m.extent(mip)
	return image.Rect(0, 0, int(e.Width), int(e.Height))
}

// WriteRect is Write for a part of one mip, with no gaps between the rows of data.
func (m *Image) WriteRect(mip int, r image.Rectangle, data []byte) error {
	f, from, err := m.device.stage(data)
	if err != nil {
		return err
	}
	f.use(m, graph.CopyDestination, false)
	f.vk.CmdCopyBufferToImage(f.commands, from.buffer.handle, m.handle, vk.ImageLayoutTransferDstOptimal, 1, m.region(from.offset, mip, r))
	f.use(m, sampled, false)
	return nil
}

func (m *Image) region(offset uint64, mip int, r image.Rectangle) *vk.BufferImageCopy {
	return &vk.BufferImageCopy{
		BufferOffset: offset, ImageSubresource: m.level(mip), ImageOffset: vk.Offset3D{X: int32(r.Min.X), Y: int32(r.Min.Y)},
		ImageExtent: vk.Extent3D{Width: uint32(r.Dx()), Height: uint32(r.Dy()), Depth: 1},
	}
}

// CopyCoarseMips copies from an image of the same texture the mips that both
// have, ahead of later work, and leaves both ready for shaders to sample.
func (m *Image) CopyCoarseMips(from *Image) error {
	f, err := m.device.Frame()
	if err != nil {
		return err
	}
	regions := make([]vk.ImageCopy, min(m.Mips, from.Mips))
	for i := range regions {
		mip := m.Mips - 1 - i
		regions[i] = vk.ImageCopy{SrcSubresource: from.level(from.Mips - 1 - i), DstSubresource: m.level(mip), Extent: m.extent(mip)}
	}
	f.use(from, graph.CopySource, false)
	f.use(m, graph.CopyDestination, false)
	f.vk.CmdCopyImage(f.commands, from.handle, vk.ImageLayoutTransferSrcOptimal, m.handle, vk.ImageLayoutTransferDstOptimal, uint32(len(regions)), &regions[0])
	f.use(from, sampled, false)
	f.use(m, sampled, false)
	return nil
}

// Read waits for all recorded work, then copies a part of the image's top mip into
// pixels, which must have exactly the size that the format implies.
func (m *Image) Read(r image.Rectangle, pixels []byte) error {
	d := m.device
	f, err := d.Frame()
	if err != nil {
		return err
	}
	to, err := d.NewBuffer(uint64(len(pixels)), ToHost)
	if err != nil {
		return err
	}
	defer to.Destroy()
	f.use(m, graph.CopySource, false)
	f.use(to, graph.CopyDestination, true)
	d.vk.CmdCopyImageToBuffer(f.commands, m.handle, vk.ImageLayoutTransferSrcOptimal, to.handle, 1, m.region(0, 0, r))
	f.use(to, graph.HostRead, false)
	if err := d.Finish(); err != nil {
		return err
	}
	copy(pixels, to.Bytes)
	return nil
}
