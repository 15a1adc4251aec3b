package raster

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// Expand returns the next size bytes of the decompressor r, in buffer if it has
// room. Memory grows with what has come out, starting from a multiple of the
// stored size, so a false size costs little.
func Expand(buffer []byte, r io.Reader, size, stored int) ([]byte, error) {
	data := buffer[:0]
	for len(data) < size {
		more := min(size-len(data), max(3*len(data), 16*stored, 1<<16))
		data = slices.Grow(data, more)[:len(data)+more]
		if _, err := io.ReadFull(r, data[len(data)-more:]); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// Drained returns an error unless the decompressor r has reached its proper end.
func Drained(r io.Reader) error {
	var extra [1]byte
	switch _, err := io.ReadFull(r, extra[:]); {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return errors.New("there is more data than the image holds")
	default:
		return err
	}
}

// SplitBytes fills dst with the values of 1, 2, 4 or 8 bits in src, the high ones first.
func SplitBytes[T uint8 | uint32](dst []T, src []byte, bits int) {
	for i := range dst {
		dst[i] = T(src[i*bits>>3] << (i * bits & 7) >> (8 - bits))
	}
}

// Inflater undoes zlib streams one after another, reusing its memory.
type Inflater struct {
	source bytes.Reader
	reader io.ReadCloser
}

// Open returns a reader of the stream in data, valid until the next call.
func (z *Inflater) Open(data []byte) (r io.Reader, err error) {
	z.source.Reset(data)
	if resetter, ok := z.reader.(zlib.Resetter); ok {
		return z.reader, resetter.Reset(&z.source, nil)
	}
	z.reader, err = zlib.NewReader(&z.source)
	return z.reader, err
}

// Inflate returns the size bytes that the stream in data must hold, in buffer if it has room.
func (z *Inflater) Inflate(buffer, data []byte, size int) ([]byte, error) {
	r, err := z.Open(data)
	if err != nil {
		return nil, err
	}
	if buffer, err = Expand(buffer, r, size, len(data)); err != nil {
		return nil, err
	}
	return buffer, Drained(r)
}
