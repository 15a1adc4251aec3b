// Package pixel is the uncompressed image that decoders produce and that the
// mip filter and the block encoders consume.
package pixel

// MaxSide is the largest width or height of an image.
const MaxSide = 32768

// Depth is the type of one channel.
type Depth uint8

// The depths. Each image has four channels: red, green, blue and straight alpha.
const (
	U8  Depth = iota // in Image.U8
	U16              // in Image.U16
	F32              // in Image.F32: linear light, high dynamic range
)

// Image is tightly packed RGBA, top row first. Only the slice of its depth is set.
type Image struct {
	Width, Height int
	Depth         Depth
	U8            []uint8
	U16           []uint16
	F32           []float32
}

// New returns a transparent black image.
func New(width, height int, depth Depth) *Image {
	m := &Image{Width: width, Height: height, Depth: depth}
	switch n := 4 * width * height; depth {
	case U8:
		m.U8 = make([]uint8, n)
	case U16:
		m.U16 = make([]uint16, n)
	case F32:
		m.F32 = make([]float32, n)
	}
	return m
}
