// Package tga reads Truevision TGA files: true colour, grey and colour-mapped,
// plain or run-length encoded. All functions may be called concurrently.
package tga

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

type header struct {
	IDSize, HasMap, Kind uint8
	MapFirst, MapCount   uint16
	MapBits              uint8
	_                    [2]uint16
	Width, Height        uint16
	Bits, Descriptor     uint8
}

const (
	headerSize    = 18
	longestPacket = 128 // pixels
)

// The kinds of image, and the bits of the descriptor.
const (
	kindMapped = 1
	kindColour = 2
	kindGray   = 3
	kindRuns   = 8

	alphaBits   = 0x0f
	rightToLeft = 0x10
	topToBottom = 0x20
)

func readHeader(data []byte) (h header, ok bool) {
	if len(data) < headerSize || data[1] > 1 {
		return h, false
	}
	_, err := binary.Decode(data, binary.LittleEndian, &h)
	isColour := func(bits uint8) bool { return slices.Contains([]uint8{15, 16, 24, 32}, bits) }
	switch h.Kind &^ kindRuns {
	case kindMapped:
		ok = h.HasMap == 1 && h.MapCount > 0 && (h.Bits == 8 || h.Bits == 16)
	case kindColour:
		ok = isColour(h.Bits)
	case kindGray:
		ok = h.Bits == 8 || h.Bits == 16
	}
	return h, ok && err == nil && (h.HasMap == 0 || isColour(h.MapBits)) &&
		h.Descriptor < 0x40 && h.Descriptor&alphaBits <= 8 && h.Width > 0 && h.Height > 0
}

// Sniff reports whether data starts with a possible header. The format has no signature.
func Sniff(data []byte) bool {
	_, ok := readHeader(data)
	return ok
}

type file struct {
	header
	info           raster.Info
	colours, coded []byte
}

func bytesOf(bits uint8) int { return int(bits+7) / 8 }

func parse(data []byte) (f file, err error) {
	var ok bool
	if f.header, ok = readHeader(data); !ok {
		return f, raster.Damaged("the TGA header is not valid")
	}
	f.info = raster.Flat(int(f.Width), int(f.Height), 8)
	f.info.Orientation = raster.Orientation(false, f.Descriptor&rightToLeft != 0, f.Descriptor&topToBottom == 0)
	if err := f.info.Check(); err != nil {
		return f, err
	}
	start := headerSize + int(f.IDSize)
	end := start + int(f.HasMap)*int(f.MapCount)*bytesOf(f.MapBits)
	if end > len(data) {
		return f, raster.Short("its colour map")
	}
	f.colours, f.coded = data[start:end], data[end:]
	need := int64(f.Width) * int64(f.Height) * int64(bytesOf(f.Bits))
	if f.Kind&kindRuns != 0 {
		need = int64(f.Width) * int64(f.Height) / longestPacket * int64(1+bytesOf(f.Bits))
	}
	return f, f.info.Holds(len(f.coded), need)
}

// Probe reads the header.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

// Check walks the packets, and decodes only what has a colour map.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	switch {
	case err != nil:
	case f.Kind&^kindRuns == kindMapped:
		_, err = Decode(data)
	case f.Kind&kindRuns != 0:
		err = f.eachPacket(func([]byte, int) {})
	}
	return f.info, err
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	size, count := bytesOf(f.Bits), f.info.Width*f.info.Height
	stored := f.coded
	if f.Kind&kindRuns != 0 {
		stored = make([]byte, 0, size*(count+longestPacket))
		if err := f.eachPacket(func(given []byte, n int) {
			start := len(stored)
			for stored = append(stored, given...); len(stored) < start+n; {
				stored = append(stored, stored[start:min(len(stored), 2*start+n-len(stored))]...)
			}
		}); err != nil {
			return nil, err
		}
	}
	m := pixel.New(f.info.Width, f.info.Height, pixel.U8)
	if f.Kind&^kindRuns != kindMapped {
		f.masks(f.Bits).Unpacker(size, false).Unpack(m, 0, stored[:size*count])
	} else if err := f.lookUp(m, stored, size); err != nil {
		return nil, err
	}
	// Writers often fill alpha without declaring it, and declare the one bit of
	// 16-bit colour without filling it.
	if f.Descriptor&alphaBits < 8 {
		raster.OpaqueIfClear(m)
	}
	if premultiplied(data) {
		raster.Unpremultiply(m)
	}
	return raster.One(m, nil)
}

func (f *file) masks(bits uint8) texel.Masks {
	switch {
	case f.Kind&^kindRuns == kindGray:
		return texel.RGB(8, 0, 0, int(bits)-8)
	case bits <= 16:
		return texel.BGR(5, 5, 5, int(min(bits-15, f.Descriptor&alphaBits)))
	}
	return texel.BGR(8, 8, 8, int(bits)-24)
}

func (f *file) lookUp(m *pixel.Image, indices []byte, size int) error {
	palette := pixel.New(int(f.MapCount), 1, pixel.U8)
	f.masks(f.MapBits).Unpacker(bytesOf(f.MapBits), false).Unpack(palette, 0, f.colours)
	for i := range m.Width * m.Height {
		index := int(indices[i*size])
		if size == 2 {
			index |= int(indices[2*i+1]) << 8
		}
		entry := index - int(f.MapFirst)
		if entry < 0 || entry >= palette.Width {
			return raster.Damaged("the colour map has no entry %d", index).At("row %d", i/m.Width)
		}
		*(*[4]uint8)(m.U8[4*i:]) = [4]uint8(palette.U8[4*entry:])
	}
	return nil
}

// eachPacket calls use with bytes that repeat to fill n, until the image is full. Packets may cross rows.
func (f *file) eachPacket(use func(given []byte, n int)) error {
	size, coded := bytesOf(f.Bits), f.coded
	for left := size * f.info.Width * f.info.Height; left > 0; {
		if len(coded) == 0 {
			return raster.Short("its pixels")
		}
		n := size * (1 + int(coded[0]&0x7f))
		given := n
		if coded[0]&0x80 != 0 {
			given = size
		}
		if len(coded) < 1+given {
			return raster.Short("its pixels")
		}
		use(coded[1:1+given], n)
		coded, left = coded[1+given:], left-n
	}
	return nil
}

// premultiplied reports whether a version 2 extension area says so.
func premultiplied(data []byte) bool {
	const footer, footerSize, alphaKindAt, alphaKindPremultiplied = "TRUEVISION-XFILE.\x00", 26, 494, 4
	if len(data) < footerSize || !bytes.HasSuffix(data, []byte(footer)) {
		return false
	}
	at := int(binary.LittleEndian.Uint32(data[len(data)-footerSize:]))
	return at != 0 && at+alphaKindAt < len(data) && data[at+alphaKindAt] == alphaKindPremultiplied
}
