package resource

import (
	"fmt"
	"math/bits"
)

// Texture is the properties of an image. The payload is the image file as it came.
type Texture struct {
	// Container is the payload's file format, such as "png".
	Container string `gibbon:",readonly"`
	// Width and Height are the size as shown, after EXIF orientation.
	Width  int `gibbon:",readonly"`
	Height int `gibbon:",readonly"`
	Faces  int `gibbon:",readonly,default=1"`
	Layers int `gibbon:",readonly,default=1"`
	// Bits is the size of a decoded channel: 8, 16, or 32 for high dynamic range.
	Bits int `gibbon:",readonly,default=8"`
	// Streams is set where the payload is known to decode a few rows at a time, and Opaque where it
	// is known to have no alpha. They only lower the cook's estimate of its memory.
	Streams bool `gibbon:",readonly"`
	Opaque  bool `gibbon:",readonly"`
	// Hint is the usage that the file's name or format suggests. It counts only
	// where neither Usage nor a referring slot says anything.
	Hint Usage `gibbon:",readonly"`

	// Usage overrides what the referring slots ask for.
	Usage Usage `gibbon:",oneof=color normal data ui gray"`
	// Compress chooses block compression. With auto, all but UI images have it.
	Compress string `gibbon:",default=auto,oneof=auto true false"`
	// Mips chooses a mip chain. With auto, all but UI images and pixel art have one.
	Mips string `gibbon:",default=auto,oneof=auto true false"`
	// Filter set to nearest marks pixel art: unfiltered and, with auto, uncompressed.
	Filter string `gibbon:",default=linear,oneof=linear nearest"`
	// Profile says whether colour is converted to sRGB from the file's ICC profile. With auto it
	// is, except for a material's slot, where glTF and the tools that write it ignore profiles.
	Profile string `gibbon:",default=auto,oneof=auto convert ignore"`
	// MaxSize drops mips until neither side is larger. Zero keeps them all.
	MaxSize int `gibbon:",range=0 32768"`
}

// Format is the layout of a cooked texture's texels.
type Format string

// The formats.
const (
	FormatRGBA8   Format = "rgba8"
	FormatRGBA16  Format = "rgba16"  // normalized integers
	FormatRGBA16F Format = "rgba16f" // half floats
	FormatBC4     Format = "bc4"
	FormatBC5     Format = "bc5"
	FormatBC6H    Format = "bc6h" // unsigned
	FormatBC7     Format = "bc7"
)

// Block returns the side of the format's square block in texels, and its bytes.
func (f Format) Block() (side, size int) {
	switch f {
	case FormatRGBA8:
		return 1, 4
	case FormatRGBA16, FormatRGBA16F:
		return 1, 8
	case FormatBC4:
		return 4, 8
	}
	return 4, 16
}

// CookedTexture is the layout of a cooked texture or icon. The body holds the
// mips from the smallest to the largest, so that a prefix is a usable texture.
// A mip holds each layer in turn, and a layer each face: +X, -X, +Y, -Y, +Z, -Z.
type CookedTexture struct {
	Format Format `gibbon:",default=rgba8,oneof=rgba8 rgba16 rgba16f bc4 bc5 bc6h bc7"`
	// SRGB is set where red, green and blue are sRGB-encoded.
	SRGB bool
	// Usage is the usage that it was cooked for. A normal keeps only x and y in BC5.
	Usage  Usage
	Width  int `gibbon:",default=1,range=1 32768"`
	Height int `gibbon:",default=1,range=1 32768"`
	Mips   int `gibbon:",default=1,range=1 16"`
	Faces  int `gibbon:",default=1,range=1 6"`
	Layers int `gibbon:",default=1,range=1 2048"`
	// Nearest asks for unfiltered sampling, whatever the slot says.
	Nearest bool
	// DistanceRange, where not zero, marks a multi-channel distance field and is
	// the distance in texels between the values 0 and 1.
	DistanceRange float32
}

// Validate implements [Validator].
func (t *CookedTexture) Validate() error {
	if t.Faces != 1 && t.Faces != 6 || t.Mips > bits.Len(uint(max(t.Width, t.Height))) {
		return fmt.Errorf("a %d×%d texture cannot have %d faces and %d mips", t.Width, t.Height, t.Faces, t.Mips)
	}
	return nil
}

// MipSize returns the size of a mip in texels.
func (t *CookedTexture) MipSize(mip int) (width, height int) {
	return max(t.Width>>mip, 1), max(t.Height>>mip, 1)
}

// ImageBytes returns the size of one face of one layer of a mip.
func (t *CookedTexture) ImageBytes(mip int) int64 {
	width, height := t.MipSize(mip)
	side, size := t.Format.Block()
	return int64((width+side-1)/side) * int64((height+side-1)/side) * int64(size)
}

// Mip returns where a mip, with all its layers and faces, lies in the body.
func (t *CookedTexture) Mip(mip int) Span {
	var span Span
	for m := t.Mips - 1; m >= mip; m-- {
		span = Span{span.Offset + span.Size, t.ImageBytes(m) * int64(t.Faces*t.Layers)}
	}
	return span
}

// BodySize returns the size of all mips.
func (t *CookedTexture) BodySize() int64 {
	top := t.Mip(0)
	return top.Offset + top.Size
}

// UnpackTexture returns the layout and the body of a cooked texture, having
// checked that the body holds every mip.
func UnpackTexture(data []byte) (*CookedTexture, []byte, error) {
	t := new(CookedTexture)
	body, err := Unpack(data, t)
	if err == nil && int64(len(body)) < t.BodySize() {
		err = fmt.Errorf("the texture needs %d bytes and has %d", t.BodySize(), len(body))
	}
	return t, body, err
}
