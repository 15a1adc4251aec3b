package wasm

import (
	"context"

	"github.com/edsrzf/mmap-go"
	"github.com/tetratelabs/wazero/experimental"
)

// OutsideHeap returns a context for [Program.Start] with which the instance's memory, at
// its greatest size, is mapped from the system and given back when it is closed. Only the
// pages in use cost anything. In Go's heap, the rest would let as much garbage pile up.
func OutsideHeap(ctx context.Context) context.Context {
	return experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
		region, err := mmap.MapRegion(nil, int(limit), mmap.COPY, mmap.ANON, 0)
		if err != nil {
			return &memory{bytes: make([]byte, limit)}
		}
		return &memory{bytes: region, mapped: true}
	}))
}

type memory struct {
	bytes  mmap.MMap
	mapped bool
}

func (m *memory) Reallocate(size uint64) []byte { return m.bytes[:size] }

func (m *memory) Free() {
	if m.mapped {
		_ = m.bytes.Unmap() // It is ours, and mapped.
	}
}
