// Package meshopt decompresses the buffer views of glTF's
// EXT_meshopt_compression and KHR_meshopt_compression, as the appendices of the
// latter's specification describe them.
//
// Any input gives its bytes or an error, the same on every CPU. A stream too
// short for its count is refused before the result is allocated. Decode keeps
// no state and may be called concurrently.
package meshopt

import (
	"errors"
	"fmt"
)

// Mode is a kind of stream.
type Mode string

// The modes.
const (
	Attributes Mode = "ATTRIBUTES"
	Triangles  Mode = "TRIANGLES"
	Indices    Mode = "INDICES"
)

// Filter is what is undone after attributes are decoded. The empty one is None.
type Filter string

// The filters.
const (
	None        Filter = "NONE"
	Octahedral  Filter = "OCTAHEDRAL"
	Quaternion  Filter = "QUATERNION"
	Exponential Filter = "EXPONENTIAL"
	Color       Filter = "COLOR"
)

var (
	errShort = errors.New("the compressed data is cut short")
	errLong  = errors.New("the compressed data goes on after its last element")
)

func errHeader(b byte) error {
	return fmt.Errorf("the compressed data starts with %#02x, which is no known version of its mode", b)
}

// Decode returns the count elements of stride bytes that src holds.
func Decode(src []byte, count, stride int, mode Mode, filter Filter) ([]byte, error) {
	var undo func(data []byte, stride int)
	fits := stride == 4 || stride == 8
	switch filter {
	case None, "":
		fits = true
	case Octahedral:
		undo = octahedral
	case Quaternion:
		undo, fits = quaternion, stride == 8
	case Exponential:
		undo, fits = exponential, true
	case Color:
		undo = color
	default:
		return nil, fmt.Errorf("the filter %.40q is unknown", filter)
	}
	decode, index := attributes, stride == 2 || stride == 4
	switch mode {
	case Attributes:
		fits = fits && stride > 0 && stride <= maxStride && stride%4 == 0
	case Triangles:
		decode, fits = triangles, undo == nil && index && count%3 == 0
	case Indices:
		decode, fits = indices, undo == nil && index
	default:
		return nil, fmt.Errorf("the mode %.40q is unknown", mode)
	}
	if !fits || count < 0 {
		return nil, fmt.Errorf("the mode %s with the filter %q cannot hold %d elements of %d bytes", mode, filter, count, stride)
	}
	if len(src) == 0 {
		return nil, errShort
	}
	out, err := decode(src, count, stride)
	if err == nil && undo != nil {
		undo(out, stride)
	}
	return out, err
}
