package gpu

import (
	"errors"

	"github.com/gibbon-engine/gibbon/render/graph"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// maxArena lets a shader index an arena's bytes with 32 bits.
const maxArena = 1 << 32

// An Arena is one buffer on the device that many assets share. It grows by
// moving, so users keep offsets and ask for the buffer in each frame.
type Arena struct {
	Buffer *Buffer
	free   freeList
}

// NewArena returns an empty arena.
func (d *Device) NewArena() (*Arena, error) {
	b, err := d.NewBuffer(1<<20, OnDevice)
	if err != nil {
		return nil, err
	}
	return &Arena{b, freeList{{0, b.Size}}}, nil
}

// Add copies data into a free range, aligned to 16 bytes, and returns the range.
func (a *Arena) Add(data []byte) (Range, error) {
	size := alignUp(uint64(len(data)), alignment)
	if size == 0 {
		return Range{}, nil
	}
	r, ok := a.free.take(size, alignment)
	if !ok {
		if err := a.grow(size); err != nil {
			return Range{}, err
		}
		r, _ = a.free.take(size, alignment) // the new end fits
	}
	return r, a.Buffer.Write(r.Offset, data)
}

// Remove frees a range that Add returned.
func (a *Arena) Remove(r Range) {
	if r.Size > 0 {
		a.Buffer.device.Retire(func() { a.free.give(r) })
	}
}

// Destroy releases the arena, if it is not nil.
func (a *Arena) Destroy() {
	if a != nil {
		a.Buffer.Destroy()
	}
}

func (a *Arena) grow(by uint64) error {
	old, d := a.Buffer, a.Buffer.device
	if old.Size+by > maxArena {
		return errors.New("the loaded meshes pass the limit of 4 GiB of vertices, or of indices")
	}
	f, err := d.Frame()
	if err != nil {
		return err
	}
	grown, err := d.NewBuffer(min(old.Size+max(by, old.Size), maxArena), OnDevice)
	if err != nil {
		return err
	}
	f.use(old, graph.CopySource, false)
	f.use(grown, graph.CopyDestination, true)
	d.vk.CmdCopyBuffer(f.commands, old.handle, grown.handle, 1, &vk.BufferCopy{Size: old.Size})
	a.free.give(Range{old.Size, grown.Size - old.Size})
	a.Buffer = grown
	old.Destroy()
	return nil
}
