package gpu

import (
	"cmp"
	"slices"
)

// A Range is a run of bytes, or of slots in a table.
type Range struct{ Offset, Size uint64 }

func (r Range) end() uint64 { return r.Offset + r.Size }

// A freeList holds free ranges, sorted, with neighbours merged.
type freeList []Range

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// take removes and returns the first range that fits. The size is not zero.
func (l *freeList) take(size, align uint64) (Range, bool) {
	for i, free := range *l {
		r := Range{alignUp(free.Offset, align), size}
		if r.end() > free.end() {
			continue
		}
		rest := []Range{{free.Offset, r.Offset - free.Offset}, {r.end(), free.end() - r.end()}}
		*l = slices.Replace(*l, i, i+1, slices.DeleteFunc(rest, func(r Range) bool { return r.Size == 0 })...)
		return r, true
	}
	return Range{}, false
}

// give adds a range that overlaps none in the list.
func (l *freeList) give(r Range) {
	from, _ := slices.BinarySearchFunc(*l, r, func(a, b Range) int { return cmp.Compare(a.Offset, b.Offset) })
	to := from
	if to < len(*l) && (*l)[to].Offset == r.end() {
		r.Size += (*l)[to].Size
		to++
	}
	if from > 0 && (*l)[from-1].end() == r.Offset {
		from--
		r = Range{(*l)[from].Offset, (*l)[from].Size + r.Size}
	}
	*l = slices.Replace(*l, from, to, r)
}
