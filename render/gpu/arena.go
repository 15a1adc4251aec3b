package gpu

import "fmt"

// maxArena lets a shader index an arena's bytes with 32 bits.
const maxArena = 1 << 32

// An Arena is one buffer on the device that many assets share. It grows by
// moving, so users keep offsets and ask for the buffer in each frame.
type Arena struct {
	Buffer *Buffer
	Used   uint64 // bytes
	free   freeList
}

// NewArena returns an empty arena.
func (d *Device) NewArena() (*Arena, error) {
	b, err := d.NewBuffer(1<<20, OnDevice)
	if err != nil {
		return nil, err
	}
	return &Arena{Buffer: b, free: freeList{{0, b.Size}}}, nil
}

// Add copies data into a free range, aligned to 16 bytes, and returns the range.
func (a *Arena) Add(data []byte) (Range, error) {
	r, err := a.Reserve(uint64(len(data)))
	if err != nil || r.Size == 0 {
		return r, err
	}
	return r, a.Buffer.Write(r.Offset, data)
}

// Reserve is Add for a range that is filled later.
func (a *Arena) Reserve(size uint64) (Range, error) {
	size = alignUp(size, alignment)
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
	a.Used += size
	return r, nil
}

// Remove frees a range that Add returned.
func (a *Arena) Remove(r Range) {
	if r.Size > 0 {
		a.Used -= r.Size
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
	old, most := a.Buffer.Size, min(maxArena, a.Buffer.device.Adapter.capacity.buffer)
	if old+by > most {
		return fmt.Errorf("the loaded meshes pass the limit of %d MiB of vertices, or of indices", most>>20)
	}
	grown, err := a.Buffer.Grow(min(old+max(by, old), most))
	if err != nil {
		return err
	}
	a.free.give(Range{old, grown.Size - old})
	a.Buffer = grown
	return nil
}
