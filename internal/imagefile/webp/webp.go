// Package webp reads WebP files with golang.org/x/image/webp, adding the first
// frame of animations, EXIF orientation, and the colours that libwebp gives to
// lossy images. All functions may be called concurrently.
package webp

import (
	"bytes"
	"encoding/binary"
	"image"

	xwebp "golang.org/x/image/webp"

	"github.com/gibbon-engine/gibbon/internal/imagefile/exif"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Sniff reports whether data starts as a WebP file does.
func Sniff(data []byte) bool {
	return len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP"
}

// Probe walks the chunks and reads the headers.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

// Profile returns the file's ICC profile, or nil.
func Profile(data []byte) []byte {
	f, _ := parse(data) // Decoding reports a fault.
	return f.profile
}

// file is the canvas and its first frame.
type file struct {
	info        raster.Info
	extended    bool
	frame       image.Rectangle
	kind        string // of the chunk that holds the frame's bitstream
	bits, alpha []byte
	profile     []byte
}

func parse(data []byte) (f file, err error) {
	if !Sniff(data) || 8+int(binary.LittleEndian.Uint32(data[4:])) > len(data) {
		return f, raster.Short("its chunks").At("byte %d", len(data))
	}
	f.info = raster.Flat(0, 0, 8)
	if err := f.readChunks(data[12:max(8+binary.LittleEndian.Uint32(data[4:]), 12)], true); err != nil {
		return f, err
	}
	var size image.Point
	switch b := f.bits; {
	case f.kind == "VP8 " && len(b) >= 10:
		size = image.Pt(int(binary.LittleEndian.Uint16(b[6:])&0x3fff), int(binary.LittleEndian.Uint16(b[8:])&0x3fff))
	case f.kind == "VP8L" && len(b) >= 5:
		v := int(binary.LittleEndian.Uint32(b[1:]))
		size, f.alpha = image.Pt(1+v&0x3fff, 1+v>>14&0x3fff), nil
	default:
		return f, raster.Damaged("there is no image among the chunks")
	}
	if !f.extended {
		f.info.Width, f.info.Height = size.X, size.Y
	}
	if err := f.info.Check(); err != nil {
		return f, err
	}
	f.frame.Max = f.frame.Min.Add(size)
	if canvas := image.Rect(0, 0, f.info.Width, f.info.Height); f.frame.Empty() || !f.frame.In(canvas) || f.info.Note == "" && f.frame != canvas {
		return f, raster.Damaged("the %d×%d frame does not fit the %d×%d canvas", size.X, size.Y, f.info.Width, f.info.Height)
	}
	if f.kind == "VP8 " {
		// The modes of a macroblock take more than two bits.
		if err := f.info.Holds(len(f.bits), int64(size.X/16*(size.Y/16)/4)); err != nil {
			return f, err
		}
	}
	return f, f.info.Plausible(len(data))
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

func (f *file) readChunks(rest []byte, outermost bool) error {
	for len(rest) >= 8 {
		kind, size := string(rest[:4]), int(binary.LittleEndian.Uint32(rest[4:]))
		if size > len(rest)-8 {
			return raster.Damaged("the %q chunk runs past the end", kind)
		}
		body := rest[8:][:size]
		rest = rest[min(8+size+size&1, len(rest)):]
		switch {
		case kind == "EXIF":
			f.info.Orientation = exif.Orientation(body)
		case kind == "ICCP":
			f.profile = body
		case f.bits != nil:
		case kind == "VP8X" && size >= 10:
			f.extended, f.info.Width, f.info.Height = true, 1+uint24(body[4:]), 1+uint24(body[7:])
		case kind == "ALPH":
			f.alpha = body
		case kind == "VP8 ", kind == "VP8L":
			f.kind, f.bits = kind, body
		case kind == "ANMF" && size >= 16 && outermost:
			f.info.Note = "only the first frame of the animation is used"
			f.frame.Min = image.Pt(2*uint24(body), 2*uint24(body[3:]))
			if err := f.readChunks(body[16:], false); err != nil {
				return err
			}
		}
	}
	return nil
}

// still returns the frame as a file of its own.
func (f *file) still() []byte {
	data := append(make([]byte, 0, 64+len(f.bits)+len(f.alpha)), "RIFFsizeWEBP"...)
	add := func(kind string, body []byte) {
		data = binary.LittleEndian.AppendUint32(append(data, kind...), uint32(len(body)))
		data = append(append(data, body...), "\x00"[:len(body)&1]...)
	}
	if f.alpha != nil {
		const hasAlpha = 0x10
		size := uint64(f.frame.Dx()-1) | uint64(f.frame.Dy()-1)<<24
		add("VP8X", binary.LittleEndian.AppendUint64([]byte{hasAlpha, 0, 0, 0}, size)[:10])
		add("ALPH", f.alpha)
	}
	add(f.kind, f.bits)
	binary.LittleEndian.PutUint32(data[4:], uint32(len(data)-8))
	return data
}

// Check decodes the image, since nothing less shows that its bitstream is whole.
func Check(data []byte) (raster.Info, error) {
	if _, err := Decode(data); err != nil {
		return raster.Info{}, err
	}
	return Probe(data)
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	decoded, err := xwebp.Decode(bytes.NewReader(f.still()))
	if err != nil {
		return nil, raster.Damaged("%w", err).At("the %q chunk", f.kind)
	}
	var m *pixel.Image
	switch src := decoded.(type) {
	case *image.YCbCr:
		m = fromYUV(src)
	case *image.NYCbCrA:
		m = fromYUV(&src.YCbCr)
		for i, a := range src.A {
			m.U8[4*i+3] = a
		}
	default:
		if m, err = raster.FromImage(src); err != nil {
			return nil, err
		}
	}
	if m.Width == f.info.Width && m.Height == f.info.Height {
		return raster.One(m, nil)
	}
	canvas := pixel.New(f.info.Width, f.info.Height, pixel.U8)
	for y := range m.Height {
		copy(canvas.U8[4*((f.frame.Min.Y+y)*canvas.Width+f.frame.Min.X):], m.U8[4*y*m.Width:][:4*m.Width])
	}
	return raster.One(canvas, nil)
}

// fromYUV converts VP8's planes, which are BT.601 with luma from 16 to 235, not
// the full range that package image assumes. Chroma is interpolated bilinearly.
func fromYUV(src *image.YCbCr) *pixel.Image {
	width, height := src.Rect.Dx(), src.Rect.Dy()
	m := pixel.New(width, height, pixel.U8)
	u, v := make([]int32, width+1), make([]int32, width+1)
	for y := range height {
		near, far := y/2*src.CStride, min(max(y/2+y&1*2-1, 0), (height-1)/2)*src.CStride
		upsample(u, src.Cb[near:][:(width+1)/2], src.Cb[far:])
		upsample(v, src.Cr[near:][:(width+1)/2], src.Cr[far:])
		out := m.U8[4*width*y:]
		for x, l := range src.Y[y*src.YStride:][:width] {
			luma := int32(l) * 19077 >> 8
			r := (luma + v[x]*26149>>8 - 14234) >> 6
			g := (luma - u[x]*6419>>8 - v[x]*13320>>8 + 8708) >> 6
			b := (luma + u[x]*33050>>8 - 17685) >> 6
			if uint32(r|g|b) > 255 {
				r, g, b = min(max(r, 0), 255), min(max(g, 0), 255), min(max(b, 0), 255)
			}
			binary.LittleEndian.PutUint32(out[4*x:], uint32(r|g<<8|b<<16)|255<<24)
		}
	}
	return m
}

// upsample writes two values for each of near, weighting the four nearest samples 9, 3, 3 and 1.
func upsample(dst []int32, near, far []uint8) {
	left := 3*int32(near[0]) + int32(far[0])
	dst[0] = (left + 2) >> 2
	for x := 1; x < len(near); x++ {
		right := 3*int32(near[x]) + int32(far[x])
		dst[2*x-1], dst[2*x] = (3*left+right+8)>>4, (3*right+left+8)>>4
		left = right
	}
	dst[2*len(near)-1] = (left + 2) >> 2
}
