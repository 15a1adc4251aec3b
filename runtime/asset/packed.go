package asset

import (
	"fmt"
	"io"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A packed asset is one whose layout has been read, and whose body is read in parts.
type packed struct {
	vfs.Asset
	body int64 // its offset
}

// A headed reader has its start in memory, since a bundle decodes a whole chunk for each read.
type headed struct {
	head []byte
	rest io.ReaderAt
}

func (h headed) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) <= int64(len(h.head)) {
		return copy(p, h.head[offset:]), nil
	}
	return h.rest.ReadAt(p, offset)
}

// openPacked reads an asset's layout into x, a struct that has a [resource.Span]
// for each array, and returns the reader to go on with.
func openPacked[T any](j *Job, x *T) (p packed, r io.ReaderAt, layout resource.Value, err error) {
	size := min(j.Size, resource.LayoutGuess)
	if j.Draws && j.Size <= gpkg.ChunkSize {
		size = j.Size
	}
	h := headed{make([]byte, size), j}
	if err := (packed{}).fill(j, h.head, 0); err != nil {
		return p, nil, layout, err
	}
	p.Asset, r = j.Asset, h
	if layout, p.body, err = resource.ReadLayout(r, j.Size); err == nil {
		err = resource.Decode(layout, x)
	}
	return p, r, layout, err
}

func (p packed) bodySize() int64 { return p.Size - p.body }

func (p packed) check(span resource.Span) error {
	if span.Offset < 0 || span.Size < 0 || span.Size > p.bodySize()-span.Offset {
		return fmt.Errorf("%d bytes at %d lie outside the data", span.Size, span.Offset)
	}
	return nil
}

// fill reads the body from an offset, through r, which is the asset or stands for it.
func (p packed) fill(r io.ReaderAt, data []byte, offset int64) error {
	if len(data) == 0 {
		return nil
	}
	if n, err := r.ReadAt(data, p.body+offset); n < len(data) {
		return err
	}
	return nil
}

// read returns a span of the body.
func (p packed) read(r io.ReaderAt, span resource.Span) ([]byte, error) {
	if err := p.check(span); err != nil {
		return nil, err
	}
	data := make([]byte, span.Size)
	return data, p.fill(r, data, span.Offset)
}
