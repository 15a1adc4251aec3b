// Package bmp reads Windows and OS/2 bitmaps: palettes, run-length encoding and
// bit fields. All functions may be called concurrently.
package bmp

import (
	"encoding/binary"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// The sizes of the file's header and of some versions of the one that follows it.
const (
	fileHeader  = 14
	coreHeader  = 12
	infoHeader  = 40
	alphaHeader = 56 // the first with a mask for alpha
	os2Header   = 64
)

// The compressions.
const (
	plain       = 0
	runs8       = 1
	runs4       = 2
	fields      = 3
	alphaFields = 6
)

// Sniff reports whether data starts as a BMP file does.
func Sniff(data []byte) bool {
	return len(data) >= fileHeader+4 && string(data[:2]) == "BM" &&
		slices.Contains([]uint32{coreHeader, infoHeader, 52, alphaHeader, os2Header, 108, 124}, binary.LittleEndian.Uint32(data[fileHeader:]))
}

type file struct {
	info              raster.Info
	bits, compression int
	stride            int
	masks             texel.Masks
	colours           []byte
	colourSize        int
	pixels            []byte
}

func parse(data []byte) (f file, err error) {
	u16 := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	u32 := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	if !Sniff(data) || u32(10) > len(data) {
		return f, raster.Short("its header")
	}
	size, start := u32(fileHeader), u32(10)
	if start < fileHeader+size {
		return f, raster.Damaged("the pixels start inside the header")
	}
	width, height := u16(18), u16(20)
	f.bits, f.colourSize = u16(24), 3
	if size > coreHeader {
		width, height = int(int32(u32(18))), int(int32(u32(22)))
		f.bits, f.compression, f.colourSize = u16(28), u32(30), 4
	}
	f.colours, f.pixels = data[fileHeader+size:start], data[start:]
	switch c := f.compression; {
	case c == plain && f.bits == 16:
		f.masks = texel.BGR(5, 5, 5, 0)
	case c == plain && (f.bits == 24 || f.bits == 32):
		f.masks = texel.BGR(8, 8, 8, 0)
	case c == plain && slices.Contains([]int{1, 2, 4, 8}, f.bits), c == runs8 && f.bits == 8, c == runs4 && f.bits == 4:
		if len(f.colours) < f.colourSize {
			return f, raster.Damaged("the palette is missing")
		}
	case (c == fields || c == alphaFields) && (f.bits == 16 || f.bits == 32) && size != os2Header:
		count := 3
		if c == alphaFields || size >= alphaHeader {
			count = 4
		}
		for i := range min(count, (start-fileHeader-infoHeader)/4) {
			f.masks[i] = uint64(u32(fileHeader + infoHeader + 4*i))
		}
		if !f.masks.Valid(f.bits / 8) {
			return f, raster.Unsupported("BMP with the masks %#x", f.masks)
		}
	default:
		return f, raster.Unsupported("BMP with compression %d and %d bits a pixel", c, f.bits)
	}
	f.info = raster.Flat(width, max(height, -height), f.masks.Bits())
	f.info.Orientation = raster.Orientation(false, false, height > 0)
	if err := f.info.Check(); err != nil {
		return f, err
	}
	if f.hasRuns() {
		if f.info.Bytes() <= raster.FreeBytes {
			return f, nil
		}
		return f, f.info.Holds(len(f.pixels), int64(width*f.info.Height/128)) // Only skips take less than two bytes for 255 pixels.
	}
	f.stride = (width*f.bits + 31) / 32 * 4
	return f, f.info.Holds(len(f.pixels), int64(f.stride)*int64(f.info.Height-1)+int64(width*f.bits+7)/8)
}

// Probe reads the headers.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

// Check is Probe that also expands any runs.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err == nil && f.hasRuns() {
		_, err = expandRuns(f.pixels, f.info.Width, f.info.Height, f.bits)
	}
	return f.info, err
}

func (f *file) hasRuns() bool { return f.compression == runs8 || f.compression == runs4 }

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	width, height := f.info.Width, f.info.Height
	if f.hasRuns() {
		if f.pixels, err = expandRuns(f.pixels, width, height, f.bits); err != nil {
			return nil, err
		}
		f.bits, f.stride = 8, width
	}
	m := pixel.New(width, height, f.info.Depth())
	if f.bits > 8 {
		unpacker := f.masks.Unpacker(f.bits/8, false)
		for y := range height {
			unpacker.Unpack(m, y*width, f.pixels[y*f.stride:][:width*f.bits/8])
		}
		raster.OpaqueIfClear(m)
		return raster.One(m, nil)
	}
	var palette raster.Palette
	for i := range palette {
		palette[i][3] = 255
		if c := f.colours[min(i*f.colourSize, len(f.colours)):]; len(c) >= 3 {
			palette[i] = [4]uint8{c[2], c[1], c[0], 255}
		}
	}
	indices := make([]uint8, width)
	for y := range height {
		raster.SplitBytes(indices, f.pixels[y*f.stride:], f.bits)
		palette.Expand(m.U8[4*width*y:], indices)
	}
	return raster.One(m, nil)
}

// expandRuns returns a byte for each pixel. Skipped pixels get the first colour.
func expandRuns(coded []byte, width, height, bits int) ([]byte, error) {
	const endOfLine, endOfImage, skip = 0, 1, 2
	out := make([]byte, width*height)
	for x, y := 0, 0; y < height; {
		if len(coded) < 2 {
			return nil, raster.Short("its pixels").At("row %d", y)
		}
		count, code := int(coded[0]), int(coded[1])
		coded = coded[2:]
		row := out[y*width:][min(x, width):width] // Writers may run on into a row's padding.
		switch {
		case count > 0:
			pair := [2]uint8{uint8(code), uint8(code)}
			if bits == 4 {
				pair = [2]uint8{uint8(code >> 4), uint8(code & 15)}
			}
			for i := range min(count, len(row)) {
				row[i] = pair[i&1]
			}
			x += count
		case code == endOfLine:
			x, y = 0, y+1
		case code == endOfImage:
			return out, nil
		case code == skip && len(coded) >= 2:
			x, y, coded = x+int(coded[0]), y+int(coded[1]), coded[2:]
		default:
			size := (code*bits + 15) / 16 * 2
			if size > len(coded) {
				return nil, raster.Short("its pixels").At("row %d", y)
			}
			raster.SplitBytes(row[:min(code, len(row))], coded, bits)
			x, coded = x+code, coded[size:]
		}
	}
	return out, nil
}
