// Package png checks PNG files without decoding them, and decodes them with
// image/png. Gamma and chromaticity chunks are ignored, as image editors do.
//
// All functions may be called concurrently.
package png

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	stdpng "image/png"
	"io"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/exif"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

const signature = "\x89PNG\r\n\x1a\n"

// The colour types.
const (
	gray      = 0
	rgb       = 2
	indexed   = 3
	grayAlpha = 4
	rgba      = 6
)

// Sniff reports whether data starts as a PNG file does, even one whose line
// ends were converted.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(signature[:4])) }

// Probe walks the chunks and reads the header.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data, false)
	return f.info, err
}

// Check is Probe that also verifies each chunk's checksum.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data, true)
	return f.info, err
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data, false)
	if err != nil {
		return nil, err
	}
	// image/png refuses misplaced optional chunks that other readers skip, so it
	// is shown only those that decide the pixels.
	var parts []io.Reader
	for _, part := range [][]byte{f.header, f.palette, f.transparency, f.pixels, f.end} {
		parts = append(parts, bytes.NewReader(part))
	}
	m, err := stdpng.Decode(io.MultiReader(parts...))
	if err != nil {
		return nil, raster.Damaged("%w", err).At("IDAT")
	}
	return raster.One(raster.FromImage(m))
}

// Profile returns the file's ICC profile, or nil.
func Profile(data []byte) []byte {
	f, _ := parse(data, false)                         // Decoding reports a fault.
	_, packed, _ := bytes.Cut(f.profile, []byte{0, 0}) // After its name and its method.
	if len(packed) == 0 {
		return nil
	}
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	const longest = 4 << 20
	profile, _ := io.ReadAll(io.LimitReader(r, longest)) // What is cut short does not parse.
	return profile
}

// file holds whole chunks, each with its length, type and checksum.
type file struct {
	info                          raster.Info
	colour, pixelBits             int
	header, palette, transparency []byte
	pixels, end                   []byte
	profile                       []byte // the body of iCCP
	compressed                    int    // bytes in the bodies of the IDAT chunks
}

const framing = 12 // bytes of a chunk besides its body

func parse(data []byte, verify bool) (f file, err error) {
	if !bytes.HasPrefix(data, []byte(signature)) {
		if len(data) < len(signature) {
			return f, raster.Short("its signature")
		}
		return f, raster.Damaged("the PNG signature is altered, as it is when line ends are converted").
			Fix("copy the file again as binary, and mark *.png as binary in .gitattributes")
	}
	pixelsEnd := 0
	for at := len(signature); f.end == nil; {
		if at+framing > len(data) || at+framing+int(binary.BigEndian.Uint32(data[at:])) > len(data) {
			return f, raster.Short("a chunk, before IEND").At("byte %d", at)
		}
		chunk := data[at:][:framing+int(binary.BigEndian.Uint32(data[at:]))]
		kind, body := string(chunk[4:8]), chunk[8:len(chunk)-4]
		if verify && crc32.ChecksumIEEE(chunk[4:len(chunk)-4]) != binary.BigEndian.Uint32(chunk[len(chunk)-4:]) {
			return f, raster.Damaged("the %q chunk fails its checksum", kind).At("byte %d", at)
		}
		switch {
		case f.header == nil:
			if kind != "IHDR" || len(body) != 13 {
				return f, raster.Damaged("the first chunk is not a whole IHDR").At("byte %d", at)
			}
			f.header = data[:at+len(chunk)]
			if err := f.readHeader(body); err != nil {
				return f, err
			}
		case kind == "IDAT":
			if f.pixels != nil && pixelsEnd != at {
				return f, raster.Damaged("the IDAT chunks are not consecutive").At("byte %d", at)
			}
			pixelsEnd = at + len(chunk)
			f.pixels = data[at-len(f.pixels) : pixelsEnd]
			f.compressed += len(body)
		case kind == "PLTE":
			if f.colour == indexed && f.palette == nil && f.pixels == nil {
				if len(body) == 0 || len(body)%3 != 0 || len(body) > 3*256 {
					return f, raster.Damaged("a palette for %d bits cannot have %d bytes", f.pixelBits, len(body)).At("byte %d", at)
				}
				// Like libpng, pass over the colours that no index reaches.
				f.palette = withBody(chunk, body[:min(len(body), 3<<f.pixelBits)])
			}
		case kind == "tRNS":
			fits := f.colour == gray && len(body) == 2 || f.colour == rgb && len(body) == 6 || f.colour == indexed && len(body) <= 256
			switch {
			case !fits || f.pixels != nil:
			case f.colour == gray && f.pixelBits < 8:
				// The specification has decoders mask the key to the depth, and image/png does not.
				f.transparency = withBody(chunk, []byte{0, body[1] & (1<<f.pixelBits - 1)})
			default:
				f.transparency = chunk
			}
		case kind == "eXIf":
			f.info.Orientation = exif.Orientation(body)
		case kind == "iCCP":
			f.profile = body
		case kind == "acTL":
			f.info.Note = "only the still image of the animation is used"
		case kind == "IEND" && len(body) == 0:
			f.end = chunk
		case kind[0]&0x20 == 0:
			return f, raster.Damaged("the critical chunk %q is unknown or misplaced", kind).At("byte %d", at)
		}
		at += len(chunk)
	}
	if f.colour == indexed && f.palette == nil {
		return f, raster.Damaged("the palette is missing")
	}
	const zlibFraming = 6
	raw := int64(f.info.Height) * int64(1+f.info.Width*f.pixelBits/8)
	return f, f.info.Holds(f.compressed, zlibFraming+raw/raster.MaxInflation)
}

// withBody returns a chunk of the same type. One that is unchanged keeps its checksum, right or wrong.
func withBody(chunk, body []byte) []byte {
	if bytes.Equal(chunk[8:len(chunk)-4], body) {
		return chunk
	}
	changed := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), chunk[4:8], body)
	return binary.BigEndian.AppendUint32(changed, crc32.ChecksumIEEE(changed[4:]))
}

func (f *file) readHeader(body []byte) error {
	depth := int(body[8])
	f.colour = int(body[9])
	f.info = raster.Flat(int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:])), max(depth, 8))
	channels, depths := 1, []int{8, 16}
	switch f.colour {
	case gray:
		depths = []int{1, 2, 4, 8, 16}
	case indexed:
		depths = []int{1, 2, 4, 8}
	case grayAlpha:
		channels = 2
	case rgb:
		channels = 3
	case rgba:
		channels = 4
	default:
		depths = nil
	}
	if !slices.Contains(depths, depth) {
		return raster.Damaged("PNG has no colour type %d with %d bits", f.colour, depth).At("IHDR")
	}
	if body[10] != 0 || body[11] != 0 || body[12] > 1 {
		return raster.Damaged("the compression, filter or interlace method is unknown").At("IHDR")
	}
	f.pixelBits = channels * depth
	return f.info.Check()
}
