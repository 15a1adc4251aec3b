// Package raster is what the readers of image files share: the description of
// a file, the limits on it, the errors, and the unpacking of stored texels.
//
// Everything here is a pure function and may be called concurrently.
package raster

import (
	"fmt"
	"math/bits"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// The limits on a file, besides [pixel.MaxSide].
const (
	// MaxLayers is the most array layers.
	MaxLayers = 2048
	// MaxBytes is the most memory that the largest mip takes once decoded, over
	// all layers and faces.
	MaxBytes = 8 << 30
	// FreeBytes is the decoded size that a file may have however short it is, if
	// its format allows that.
	FreeBytes = 64 << 20
)

// MaxInflation is the most bytes that one byte of a deflate stream can stand for.
const MaxInflation = 1032

// The codes of the diagnostics.
const (
	CodeDamaged     diag.Code = "image.damaged"
	CodeUnsupported diag.Code = "image.unsupported"
	CodeLimit       diag.Code = "image.limit"
)

// Info is what an image file's header says.
type Info struct {
	// Container is the file format: png, jpeg, webp, bmp, tga, tiff, hdr, exr, dds or ktx2.
	Container string
	// Width and Height are the size of the largest mip. A format's reader gives
	// them as stored, and package imagefile as shown.
	Width, Height int
	// Orientation is how the stored rows are turned for showing, in EXIF's
	// numbering from 1 (not at all) to 8.
	Orientation int
	// Faces is 1, or 6 for a cube: +X, -X, +Y, -Y, +Z, -Z.
	Faces, Layers, Mips int
	// Bits is the size of a decoded channel: 8, 16, or 32 for floats.
	Bits int
	// Linear is set where the format itself says that integer channels are not
	// sRGB colour. Floats are always linear light and do not set it.
	Linear bool
	// Normal is set where the format is one made for tangent-space normals.
	Normal bool
	// Transcoded is set where decoding needs the Basis add-on.
	Transcoded bool
	// Note says what the file holds that decoding leaves out or reinterprets.
	Note string
}

// Flat describes a file that holds one upright image.
func Flat(width, height, channelBits int) Info {
	return Info{Width: width, Height: height, Orientation: 1, Faces: 1, Layers: 1, Mips: 1, Bits: channelBits}
}

// Depth returns the depth of the decoded images.
func (i Info) Depth() pixel.Depth {
	switch i.Bits {
	case 16:
		return pixel.U16
	case 32:
		return pixel.F32
	}
	return pixel.U8
}

// MipSize returns the size of a mip in texels.
func (i Info) MipSize(mip int) (width, height int) {
	return max(i.Width>>mip, 1), max(i.Height>>mip, 1)
}

// Bytes returns the memory that the largest mip takes once decoded.
func (i Info) Bytes() int64 {
	return int64(i.Width) * int64(i.Height) * int64(i.Faces*i.Layers) * int64(i.Bits/2)
}

// Check refuses a description that is impossible or past the limits. Once it
// has passed, products of the sizes do not overflow.
func (i Info) Check() error {
	switch {
	case i.Width < 1 || i.Height < 1 || i.Layers < 1:
		return Damaged("the image is empty: %d×%d with %d layers", i.Width, i.Height, i.Layers)
	case i.Width > pixel.MaxSide || i.Height > pixel.MaxSide:
		return PastLimit("the image is %d×%d, and the limit is %d on a side", i.Width, i.Height, pixel.MaxSide)
	case i.Layers > MaxLayers:
		return PastLimit("the image has %d layers, and the limit is %d", i.Layers, MaxLayers)
	case i.Faces != 1 && (i.Faces != 6 || i.Width != i.Height):
		return Damaged("a %d×%d image cannot have %d faces", i.Width, i.Height, i.Faces)
	case i.Mips < 1 || i.Mips > bits.Len(uint(max(i.Width, i.Height))):
		return Damaged("a %d×%d image cannot have %d mips", i.Width, i.Height, i.Mips)
	case i.Bytes() > MaxBytes:
		return PastLimit("the image takes %d MiB decoded, and the limit is %d MiB", i.Bytes()>>20, MaxBytes>>20)
	}
	return nil
}

// Holds refuses a file whose have bytes of pixel data are fewer than the need
// of even the best-compressed image of its size. Readers call it before they
// allocate, so that a small file cannot claim much memory.
func (i Info) Holds(have int, need int64) error {
	if int64(have) < need {
		return Damaged("%d×%d pixels need at least %d bytes, and the file has %d: it is cut short or its header is wrong",
			i.Width, i.Height, need, have)
	}
	return nil
}

// Plausible is Holds for the formats that can describe a flat image of any size
// in a few bytes. Past FreeBytes decoded, it asks for a byte of file to 256 KiB.
func (i Info) Plausible(have int) error {
	if limit := max(FreeBytes, int64(have)<<18); i.Bytes() > limit {
		return PastLimit("%d bytes declare %d×%d pixels, and the limit for so small a file is %d MiB decoded",
			have, i.Width, i.Height, limit>>20)
	}
	return nil
}

// Damaged returns the error for a file that breaks its format's rules.
func Damaged(format string, args ...any) diag.Diagnostic {
	return diag.Errorf(CodeDamaged, format, args...).Fix("export or copy the file again")
}

// Short returns the error for a file that ends inside the named part.
func Short(part string) diag.Diagnostic {
	return Damaged("the file is cut short in %s", part)
}

// Unsupported returns the error for a valid feature, named by the arguments,
// that is not read.
func Unsupported(format string, args ...any) diag.Diagnostic {
	return diag.Errorf(CodeUnsupported, "%s is not supported", fmt.Sprintf(format, args...)).
		Fix("save the image as PNG, or as EXR with ZIP compression for high dynamic range")
}

// PastLimit returns the error for an image that is too large.
func PastLimit(format string, args ...any) diag.Diagnostic {
	return diag.Errorf(CodeLimit, format, args...).Fix("scale the image down or split it")
}

// One returns the images of a file that holds only m.
func One(m *pixel.Image, err error) ([]*pixel.Image, error) {
	if err != nil {
		return nil, err
	}
	return []*pixel.Image{m}, nil
}

// Slices returns the description of a volume of the given depth, whose slices
// become layers. Its smaller mips have fewer slices, and are left out.
func (i Info) Slices(depth int) Info {
	i.Layers, i.Mips = depth, 1
	i.Note = fmt.Sprintf("the %d slices of the 3D texture are used as layers", depth)
	return i
}
