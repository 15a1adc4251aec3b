// Package dds reads and writes DirectDraw Surface files, with their mips, cube
// faces and layers. All functions may be called concurrently.
package dds

import (
	"bytes"
	"encoding/binary"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

const signature = "DDS \x7c\x00\x00\x00" // with the header's size

// header starts every file.
type header struct {
	Signature                                [8]byte
	Flags, Height, Width, Pitch, Depth, Mips uint32
	_                                        [11]uint32
	FormatSize, FormatFlags                  uint32
	FourCC                                   [4]byte
	Bits                                     uint32
	Masks                                    [4]uint32
	Caps, Caps2                              uint32
	_                                        [3]uint32
}

// extension follows a header whose FourCC is DX10.
type extension struct{ Format, Dimension, Flags, Layers, Alpha uint32 }

// The flags and values of the fields that they are named after.
const (
	flagsRequired   = 0x1007
	flagsPitch      = 0x8
	flagsMips       = 0x20000
	flagsLinearSize = 0x80000

	formatAlphaPixels = 0x1
	formatAlphaOnly   = 0x2
	formatFourCC      = 0x4
	formatPalette     = 0x20
	formatYUV         = 0x200
	formatLuminance   = 0x20000
	formatBump        = 0x80000

	capsComplex = 0x8
	capsTexture = 0x1000
	capsMips    = 0x400000

	caps2Cube     = 0x200
	caps2AllFaces = 0xfc00
	caps2Volume   = 0x200000

	dimension2D   = 3
	dimension3D   = 4
	extensionCube = 0x4

	alphaPremultiplied = 2
	alphaOpaque        = 3
)

// Sniff reports whether data starts as a DDS file does.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(signature[:5])) }

type file struct {
	info   raster.Info
	format texel.Format
	alpha  uint32
	texels []byte
}

// Probe reads the headers, and checks that the file holds all that they declare.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

// Check is Probe that also decodes ASTC, the one format whose blocks can be illegal.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err == nil && f.format.Codec == texel.ASTC {
		_, err = Decode(data)
	}
	return f.info, err
}

// Decode returns the images by mip, layer and face.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	count := f.info.Layers * f.info.Faces
	images := make([]*pixel.Image, count*f.info.Mips)
	for n := range count {
		for mip := range f.info.Mips {
			width, height := f.info.MipSize(mip)
			m, err := f.format.Decode(f.texels, width, height)
			if err != nil {
				return nil, err
			}
			switch f.alpha {
			case alphaPremultiplied:
				raster.Unpremultiply(m)
			case alphaOpaque:
				raster.Swizzle(m, "rgb1")
			}
			images[mip*count+n], f.texels = m, f.texels[f.format.Bytes(width, height):]
		}
	}
	return images, nil
}

func parse(data []byte) (f file, err error) {
	var h header
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil {
		return f, raster.Short("its header")
	}
	x, more, err := h.extension(data[n:])
	if err != nil {
		return f, err
	}
	f.texels, f.alpha = data[n+more:], x.Alpha&7
	if f.format, err = h.format(x.Format); err != nil {
		return f, err
	}
	f.info = f.format.Describe(int(h.Width), int(h.Height))
	f.info.Mips, f.info.Layers = int(max(h.Mips, 1)), int(max(x.Layers, 1))
	if x.Flags&extensionCube != 0 {
		f.info.Faces = 6
	}
	if x.Dimension == dimension3D && h.Depth > 1 {
		f.info = f.info.Slices(int(h.Depth))
	}
	if err := f.info.Check(); err != nil {
		return f, err
	}
	var chain int64
	for mip := range f.info.Mips {
		chain += int64(f.format.Bytes(f.info.MipSize(mip)))
	}
	return f, f.info.Holds(len(f.texels), chain*int64(f.info.Faces*f.info.Layers))
}

// extension returns the extension at the start of rest and its size, or the one
// that an older header amounts to.
func (h *header) extension(rest []byte) (x extension, size int, err error) {
	code := string(h.FourCC[:])
	if h.FormatFlags&formatFourCC == 0 {
		code = ""
	}
	if code == "DX10" {
		if size, err = binary.Decode(rest, binary.LittleEndian, &x); err != nil {
			return x, 0, raster.Short("its DX10 header")
		}
		return x, size, nil
	}
	if x.Format = dxgiOf(code); x.Format == 0 && code != "" {
		return x, 0, raster.Unsupported("the DDS format %q", code)
	}
	if code == "DXT2" || code == "DXT4" {
		x.Alpha = alphaPremultiplied
	}
	if h.Caps2&caps2Volume != 0 {
		x.Dimension = dimension3D
	}
	if h.Caps2&caps2Cube != 0 {
		if h.Caps2&caps2AllFaces != caps2AllFaces {
			return x, 0, raster.Unsupported("a cube map with fewer than six faces")
		}
		x.Flags = extensionCube
	}
	return x, 0, nil
}

// dxgiOf returns the DXGI format of a four-character code or Direct3D 9 number.
func dxgiOf(code string) uint32 {
	const pad = "\x00\x00\x00"
	return map[string]uint32{
		"DXT1": 71, "DXT2": 74, "DXT3": 74, "DXT4": 77, "DXT5": 77,
		"ATI1": 80, "BC4U": 80, "BC4S": 81, "ATI2": 83, "BC5U": 83, "BC5S": 84,
		"\x24" + pad: 11, "\x6e" + pad: 13, "\x6f" + pad: 54, "\x70" + pad: 34,
		"\x71" + pad: 10, "\x72" + pad: 41, "\x73" + pad: 16, "\x74" + pad: 2,
	}[code]
}

func (h *header) format(dxgi uint32) (texel.Format, error) {
	if h.FormatFlags&formatFourCC != 0 {
		switch dxgi {
		case 27, 70, 73, 76, 79, 82, 94, 97: // typeless, before its plain form
			dxgi++
		}
		f, ok := texel.Find(texel.Numbers{DXGI: dxgi})
		if !ok {
			return f, raster.Unsupported("DXGI format %d", dxgi)
		}
		return f, nil
	}
	if h.FormatFlags&(formatPalette|formatYUV) != 0 {
		return texel.Format{}, raster.Unsupported("DDS with a palette or YUV")
	}
	f := texel.Format{Size: int(h.Bits / 8), Signed: h.FormatFlags&formatBump != 0}
	for c, mask := range h.Masks {
		f.Masks[c] = uint64(mask)
	}
	if h.FormatFlags&(formatAlphaPixels|formatAlphaOnly|formatBump) == 0 {
		f.Masks[3] = 0
	}
	if h.FormatFlags&formatLuminance != 0 {
		if h.Bits <= 16 && h.Masks[0] > 0xffff { // Some programs leave the masks of RGBA here.
			f.Masks = texel.RGB(8, 0, 0, int(h.Bits/16*8))
		}
		f.Masks[1], f.Masks[2] = f.Masks[0], f.Masks[0]
	}
	if h.Bits%8 != 0 || h.Bits > 32 || !f.Masks.Valid(f.Size) {
		return f, raster.Unsupported("DDS with %d bits a texel and the masks %#x", h.Bits, h.Masks)
	}
	return f, nil
}
