// Package exr reads flat OpenEXR images, in scan lines or tiles, with any
// compression from none to DWAB.
//
// The result covers the display window, clear where there is no data, and its
// alpha is made straight. All functions may be called concurrently.
package exr

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"

	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Sniff reports whether data starts as an EXR file does.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte("v/1\x01")) }

// Probe reads the header, and checks that each chunk lies in the file.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err != nil {
		return raster.Info{}, err
	}
	return f.info, nil
}

// A decoder holds the memory that its chunks share.
type decoder struct {
	*file
	size     image.Point // of the current chunk
	inflater raster.Inflater
	huffman  huffman
	raw      []byte // the current chunk: for each line, each channel's samples
	scratch  []byte
	words    []uint16
}

func (d *decoder) rawSize() int { return d.size.X * d.size.Y * d.pixelSize }

// line returns one line of a channel of the chunk raw.
func (d *decoder) line(raw []byte, ch *channel, y int) []byte {
	return raw[d.size.X*(y*d.pixelSize+ch.before):][:d.size.X*ch.size]
}

// Check decompresses every chunk, one at a time.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err != nil {
		return raster.Info{}, err
	}
	d := decoder{file: f}
	return f.info, d.eachChunk(data, func(image.Rectangle, []byte) {})
}

// Decode returns the image.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	d := decoder{file: f}
	var m *pixel.Image
	err = d.eachChunk(data, func(area image.Rectangle, raw []byte) {
		if m == nil {
			m = pixel.New(f.info.Width, f.info.Height, pixel.F32)
		}
		d.place(m, area, raw)
	})
	if err == nil && f.rgba[3] >= 0 {
		raster.Unpremultiply(m)
	}
	return raster.One(m, err)
}

func (d *decoder) eachChunk(data []byte, use func(area image.Rectangle, raw []byte)) error {
	for i := range d.across * d.down {
		area, stored, err := d.locate(data, i)
		if err != nil {
			return err
		}
		// A chunk that compression would not shrink is stored as it is.
		if d.size = area.Size(); len(stored) != d.rawSize() {
			if err := d.codec.expand(d, stored); err != nil {
				return raster.Damaged("the %s data is unreadable: %w", d.codec.name, err).At("chunk %d", i)
			}
			stored = d.raw
		}
		use(area, stored)
	}
	return nil
}

// locate returns the pixels that chunk i covers, and its bytes.
func (f *file) locate(data []byte, i int) (image.Rectangle, []byte, error) {
	c := cursor{rest: data}
	c.bytes(int(binary.LittleEndian.Uint64(f.offsets[8*i:])))
	x, y := i%f.across, i/f.across
	corner := f.data.Min.Add(image.Pt(x*f.chunk.X, y*f.chunk.Y))
	expected := []int{0, corner.Y}
	if f.tiled {
		expected = []int{0, x, y, 0, 0}
	}
	if !f.multipart {
		expected = expected[1:]
	}
	matches := true
	for _, v := range expected {
		matches = c.int32() == v && matches
	}
	stored := c.bytes(c.int32())
	switch {
	case !matches && !c.short:
		return image.Rectangle{}, nil, raster.Damaged("the table of chunks points to the wrong place").At("chunk %d", i)
	case c.short:
		return image.Rectangle{}, nil, raster.Short("its pixels").At("chunk %d", i)
	}
	return image.Rectangle{Min: corner, Max: corner.Add(f.chunk)}.Intersect(f.data), stored, nil
}

// place copies what is shown of a chunk to m.
func (d *decoder) place(m *pixel.Image, area image.Rectangle, raw []byte) {
	shown := area.Intersect(d.display)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		out := m.F32[4*((y-d.display.Min.Y)*m.Width+shown.Min.X-d.display.Min.X):][:4*shown.Dx()]
		for c, index := range d.rgba {
			if index < 0 {
				for x := c; x < len(out); x += 4 {
					out[x] = float32(c / 3)
				}
				continue
			}
			ch := &d.channels[index]
			in := d.line(raw, ch, y-area.Min.Y)[(shown.Min.X-area.Min.X)*ch.size:]
			widen(out[c:], in[:shown.Dx()*ch.size], ch.kind)
		}
	}
}

// widen writes the samples of in to every fourth float of out.
func widen(out []float32, in []byte, kind int) {
	switch kind {
	case typeHalf:
		for x := range len(in) / 2 {
			out[4*x] = half.ToFloat32(binary.LittleEndian.Uint16(in[2*x:]))
		}
	case typeFloat:
		for x := range len(in) / 4 {
			out[4*x] = math.Float32frombits(binary.LittleEndian.Uint32(in[4*x:]))
		}
	default:
		for x := range len(in) / 4 {
			out[4*x] = float32(binary.LittleEndian.Uint32(in[4*x:]))
		}
	}
}
