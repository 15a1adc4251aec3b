package render

import (
	"encoding/binary"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/graph"
)

// A table is an array with a copy on the GPU, to which only changed rows travel.
// A row is a multiple of 16 bytes. The zero table is empty.
type table[T any] struct {
	rows    []T
	marked  []bool
	changed []uint32
	free    []uint32
	buffer  *gpu.Buffer
}

// take returns a row that is not in use. Rows are added at the end, one at a time.
func (t *table[T]) take() uint32 {
	if n := len(t.free); n > 0 {
		i := t.free[n-1]
		t.free = t.free[:n-1]
		return i
	}
	var row T
	t.rows, t.marked = append(t.rows, row), append(t.marked, false)
	return uint32(len(t.rows) - 1)
}

func (t *table[T]) give(i uint32) { t.free = append(t.free, i) }

// edit returns a row to change.
func (t *table[T]) edit(i uint32) *T {
	if !t.marked[i] {
		t.marked[i], t.changed = true, append(t.changed, i)
	}
	return &t.rows[i]
}

// fit makes room for the rows on the GPU, before a frame's graph is declared.
func (t *table[T]) fit(d *gpu.Device) error {
	size := max(uint64(len(gpu.Bytes(t.rows))), 4096)
	var larger *gpu.Buffer
	var err error
	switch {
	case t.buffer == nil:
		larger, err = d.NewBuffer(size, gpu.OnDevice)
	case t.buffer.Size < size:
		larger, err = t.buffer.Grow(2 * size)
	}
	if larger != nil {
		t.buffer = larger
	}
	return err
}

// upload adds the pass that copies the changed rows.
func (t *table[T]) upload(f *Frame) {
	if len(t.changed) == 0 {
		return
	}
	size := int(unsafe.Sizeof(t.rows[0]))
	places, toPlaces := f.reserve(4 * len(t.changed))
	rows, toRows := f.reserve(size * len(t.changed))
	if f.err != nil {
		return
	}
	for n, i := range t.changed {
		binary.LittleEndian.PutUint32(toPlaces[4*n:], i)
		copy(toRows[size*n:], bytesOf(&t.rows[i]))
		t.marked[i] = false
	}
	parameters := struct {
		table, places, rows uint64
		count, rowQuads     uint32
	}{t.buffer.Address, places.Address(), rows.Address(), uint32(len(t.changed)), uint32(size / 16)}
	f.linear("objects", "scatter.comp", bytesOf(&parameters), len(t.changed)*size/16).Modify(t.buffer, graph.ComputeWrite)
	f.Graph.Keep(t.buffer, 0)
	t.changed = t.changed[:0]
}
