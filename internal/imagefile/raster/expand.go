package raster

import (
	"errors"
	"io"
	"slices"
)

// Expand returns the size bytes that the decompressor r must hold, and has it
// check its checksum. Memory grows with what has come out, starting from a
// multiple of the stored size, so a false size costs little.
func Expand(r io.Reader, size, stored int) ([]byte, error) {
	var data []byte
	for len(data) < size {
		more := min(size-len(data), max(3*len(data), 16*stored, 1<<16))
		data = slices.Grow(data, more)[:len(data)+more]
		if _, err := io.ReadFull(r, data[len(data)-more:]); err != nil {
			return nil, err
		}
	}
	return data, Drained(r)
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
