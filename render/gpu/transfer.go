package gpu

import (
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
	f.use(b, graph.CopyDestination, false)
	f.vk.CmdCopyBuffer(f.commands, from.buffer.handle, b.handle, 1, &vk.BufferCopy{SrcOffset: from.offset, DstOffset: offset, Size: uint64(len(data))})
	return nil
}

// Write fills the image, as [Buffer.Write] does, and leaves it ready for shaders
// to sample. Each mip must have exactly the size that the format implies.
func (m *Image) Write(mips [][]byte) error {
	for mip, data := range mips {
		f, from, err := m.device.stage(data)
		if err != nil {
			return err
		}
		if mip == 0 {
			f.use(m, graph.CopyDestination, true)
		}
		f.vk.CmdCopyBufferToImage(f.commands, from.buffer.handle, m.handle, vk.ImageLayoutTransferDstOptimal, 1,
			&vk.BufferImageCopy{BufferOffset: from.offset, ImageSubresource: m.level(mip), ImageExtent: m.extent(mip)})
		if mip == len(mips)-1 {
			f.use(m, graph.VertexRead|graph.FragmentRead|graph.ComputeRead, false)
		}
	}
	return nil
}

// Read waits for all recorded work, then copies the image's top mip into pixels,
// which must have exactly the size that the format implies.
func (m *Image) Read(pixels []byte) error {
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
	d.vk.CmdCopyImageToBuffer(f.commands, m.handle, vk.ImageLayoutTransferSrcOptimal, to.handle, 1,
		&vk.BufferImageCopy{ImageSubresource: m.level(0), ImageExtent: m.extent(0)})
	f.use(to, graph.HostRead, false)
	if err := d.Finish(); err != nil {
		return err
	}
	copy(pixels, to.Bytes)
	return nil
}
