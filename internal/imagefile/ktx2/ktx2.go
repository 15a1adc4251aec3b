// Package ktx2 reads and writes KTX 2.0 files, with their mips, cube faces and
// layers. Only Basis Universal payloads need the add-on, and only in Decode.
//
// All functions may be called concurrently.
package ktx2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
)

// Sniff reports whether data starts as a KTX2 file does.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(signature[:8])) }

// Probe reads the headers, and checks that each mip lies in the file.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

type file struct {
	info          raster.Info
	format        texel.Format // for Basis, one of the same block size
	scheme        uint32
	swizzles      []string
	premultiplied bool
	mips          [][]byte
}

// section returns size bytes from at, if the file has them.
func section(data []byte, at, size uint64) ([]byte, bool) {
	if at > uint64(len(data)) || size > uint64(len(data))-at {
		return nil, false
	}
	return data[at:][:size], true
}

func parse(data []byte) (f file, err error) {
	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return f, raster.Short("its header")
	}
	if string(h.Signature[:]) != signature {
		return f, raster.Damaged("the KTX2 signature is altered, as it is when line ends are converted")
	}
	described, ok := section(data, uint64(h.DescriptorAt), uint64(h.DescriptorSize))
	keys, keysOK := section(data, uint64(h.KeysAt), uint64(h.KeysSize))
	_, globalOK := section(data, h.GlobalAt, h.GlobalSize)
	if !ok || !keysOK || !globalOK {
		return f, raster.Short("its metadata")
	}
	if err := f.describe(&h, described); err != nil {
		return f, err
	}
	if err := f.readKeys(keys); err != nil {
		return f, err
	}
	f.info.Faces, f.info.Layers, f.info.Mips = int(h.Faces), int(max(h.Layers, 1)), int(max(h.Levels, 1))
	if h.Depth > 1 {
		if h.Layers > 1 || f.info.Transcoded {
			return f, raster.Unsupported("an array of 3D textures, or one in Basis Universal,")
		}
		colors := f.info.Note
		if f.info = f.info.Slices(int(h.Depth)); colors != "" {
			f.info.Note += ", and " + colors
		}
	}
	if err := f.info.Check(); err != nil {
		return f, err
	}
	return f, f.readLevels(data)
}

// describe finds the texel format.
func (f *file) describe(h *header, described []byte) error {
	var d descriptor
	if _, err := binary.Decode(described, binary.LittleEndian, &d); err != nil || len(described) < max(descriptorSize+sampleSize, 4+int(d.Size)) {
		return raster.Damaged("the data format descriptor is incomplete")
	}
	// Further blocks may follow the basic one, which has the samples.
	samples := max((4+int(d.Size)-descriptorSize)/sampleSize, 1)
	f.scheme, f.premultiplied = h.Scheme, d.Flags&flagPremultiplied != 0
	if f.scheme > schemeZlib {
		return raster.Unsupported("KTX2 supercompression scheme %d", f.scheme)
	}
	basis := h.Format == 0 && (d.Model == modelETC1S || d.Model == modelUASTC)
	format, known := texel.Find(texel.Numbers{Vulkan: h.Format})
	switch {
	case (f.scheme == schemeBasisLZ) != (basis && d.Model == modelETC1S):
		return raster.Damaged("ETC1S and BasisLZ only come together")
	case basis && f.scheme == schemeZlib:
		return raster.Unsupported("UASTC with zlib supercompression")
	case basis:
		format = texel.Format{Codec: texel.BC7, Size: 16}
		last := described[descriptorSize+(samples-1)*sampleSize+3] & 15
		if d.Model == modelETC1S && last == channelETC1SGGG || d.Model == modelUASTC && last == channelUASTCRRRG {
			f.swizzles = append(f.swizzles, "ra01")
		}
	case h.Format >= 147 && h.Format <= 156:
		return raster.Unsupported("KTX2 with ETC2 or EAC blocks")
	case !known:
		return raster.Unsupported("KTX2 with Vulkan format %d and colour model %d", h.Format, d.Model)
	}
	f.format, f.info = format, format.Describe(int(h.Width), int(max(h.Height, 1)))
	f.info.Transcoded = basis
	f.info.Linear = f.info.Bits != 32 && d.Transfer == transferLinear
	if d.Primaries > primariesBT709 || d.Transfer > transferSRGB || d.Transfer == transferSRGB && f.info.Bits == 32 {
		f.info.Note = fmt.Sprintf("its colours (primaries %d, transfer function %d) are not converted: they are taken as sRGB, or linear if they are floats", d.Primaries, d.Transfer)
	}
	return nil
}

// absent returns the colour channels that the format lacks and that unpacking fills in.
func absent(f texel.Format) string {
	switch {
	case f.Codec == texel.BC5:
		return "b"
	case f.Codec == texel.BC4, f.Codec == texel.Masked && f.Masks[1]|f.Masks[2] == 0, f.Codec == texel.Half && f.Size == 2, f.Codec == texel.Float && f.Size == 4:
		return "gb"
	}
	return ""
}

func (f *file) readKeys(keys []byte) error {
	swizzle := "rgba"
	for len(keys) >= 4 {
		size := int(binary.LittleEndian.Uint32(keys))
		if size > len(keys)-4 {
			return raster.Damaged("a key runs past the end of the keys")
		}
		key, value, _ := bytes.Cut(keys[4:][:size], []byte{0})
		value, _, _ = bytes.Cut(value, []byte{0})
		switch string(key) {
		case "KTXorientation":
			f.info.Orientation = raster.Orientation(false, bytes.ContainsRune(value, 'l'), bytes.ContainsRune(value, 'u'))
		case "KTXswizzle":
			if swizzle = string(value); len(swizzle) != 4 || strings.Trim(swizzle, "rgba01") != "" {
				return raster.Damaged("%.20q is not a swizzle", value).At("KTXswizzle")
			}
		}
		keys = keys[min(4+(size+3)&^3, len(keys)):]
	}
	if swizzle != "rgba" { // A swizzle reads a missing colour as zero.
		for _, channel := range absent(f.format) {
			swizzle = strings.ReplaceAll(swizzle, string(channel), "0")
		}
	}
	f.swizzles = append(f.swizzles, swizzle)
	return nil
}

// zstdInflation is the most that a byte can stand for: a run of 128 KiB takes four.
const zstdInflation = 32768

// maxTranscoded is the largest image, in bytes, that fits the transcoder's memory.
const maxTranscoded = 1 << 30

// mipBytes returns the size of a mip without supercompression.
func (f *file) mipBytes(mip int) int {
	return f.format.Bytes(f.info.MipSize(mip)) * f.info.Faces * f.info.Layers
}

func (f *file) readLevels(data []byte) error {
	levels := make([]level, f.info.Mips)
	if _, err := binary.Decode(data[headerSize:], binary.LittleEndian, levels); err != nil {
		return raster.Short("its level index")
	}
	total := 0
	for mip, l := range levels {
		stored, ok := section(data, l.At, l.Size)
		if !ok {
			return raster.Short("its texels").At("mip %d", mip)
		}
		need := f.mipBytes(mip)
		if f.scheme == schemeNone && l.Size != uint64(need) || f.scheme >= schemeZstd && l.Uncompressed != uint64(need) {
			return raster.Damaged("the level index does not give the %d bytes that the size and format call for", need).At("mip %d", mip)
		}
		f.mips, total = append(f.mips, stored), total+need
	}
	if f.info.Transcoded && f.info.Bytes()/int64(f.info.Faces*f.info.Layers) > maxTranscoded {
		return raster.Unsupported("a Basis Universal image larger than 16384×16384")
	}
	if f.scheme == schemeBasisLZ {
		return f.info.Plausible(len(data))
	}
	inflation := [...]int{schemeNone: 1, schemeZstd: zstdInflation, schemeZlib: raster.MaxInflation}
	return f.info.Holds(len(data), int64(total/inflation[f.scheme]))
}
