package tiff

import (
	"bytes"
	"image"
	"io"
	"math"

	"golang.org/x/image/tiff/lzw"

	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

type decoder struct {
	file
	inflater raster.Inflater
	block    []byte
	image    *pixel.Image
}

// Check decompresses every strip or tile, one at a time.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err != nil {
		return f.info, err
	}
	d := decoder{file: f}
	return f.info, d.eachBlock(data, func([]byte, image.Rectangle, int) {})
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	d := decoder{file: f}
	perPixel := f.samples / f.planes
	row := make([]uint32, f.blockWidth*perPixel)
	err = d.eachBlock(data, func(block []byte, area image.Rectangle, plane int) {
		if d.image == nil {
			d.image = pixel.New(f.info.Width, f.info.Height, f.info.Depth())
		}
		for j := range area.Dy() {
			d.readRow(row, block[j*f.rowBytes():][:f.rowBytes()], perPixel)
			for c := range min(perPixel, 4) {
				d.store(4*((area.Min.Y+j)*f.info.Width+area.Min.X)+plane+c, area.Dx(), row[c:], perPixel)
			}
		}
	})
	if err == nil {
		d.interpret()
	}
	return raster.One(d.image, err)
}

// eachBlock calls use with each block of the first four planes, decompressed.
func (d *decoder) eachBlock(data []byte, use func(block []byte, area image.Rectangle, plane int)) error {
	for i := range d.across * d.down * min(d.planes, 4) {
		x, y := i%d.across*d.blockWidth, i/d.across%d.down*d.blockHeight
		area := image.Rect(x, y, min(x+d.blockWidth, d.info.Width), min(y+d.blockHeight, d.info.Height))
		block, err := d.expand(data[d.offsets.At(i):][:d.sizes.At(i)], area.Dy()*d.rowBytes())
		if err != nil {
			return raster.Damaged("the pixels are unreadable: %w", err).At("strip or tile %d", i)
		}
		use(block, area, i/(d.across*d.down))
	}
	return nil
}

// expand returns the first size bytes of a block.
func (d *decoder) expand(stored []byte, size int) (block []byte, err error) {
	var r io.Reader
	switch d.compression {
	case compressionNone:
		if len(stored) < size {
			return nil, io.ErrUnexpectedEOF
		}
		return stored, nil
	case compressionPackBits:
		d.block, err = unpackBits(d.block[:0], stored, size)
		return d.block, err
	case compressionLZW:
		r = lzw.NewReader(bytes.NewReader(stored), lzw.MSB, 8)
	default:
		if r, err = d.inflater.Open(stored); err != nil {
			return nil, err
		}
	}
	d.block, err = raster.Expand(d.block, r, size, len(stored))
	return d.block, err
}

func unpackBits(out, coded []byte, size int) ([]byte, error) {
	for len(out) < size {
		if len(coded) < 2 || 2+int(int8(coded[0])) > len(coded) {
			return nil, io.ErrUnexpectedEOF
		}
		switch n := int(int8(coded[0])); {
		case n >= 0:
			out, coded = append(out, coded[1:n+2]...), coded[n+2:]
		case n == -128:
			coded = coded[1:]
		default:
			for range 1 - n {
				out = append(out, coded[1])
			}
			coded = coded[2:]
		}
	}
	return out, nil
}

// readRow splits a row into samples and undoes the predictor. Sums may leave
// excess high bits.
func (d *decoder) readRow(row []uint32, stored []byte, perPixel int) {
	switch {
	case d.predictor == predictorFloat:
		// The bytes are in planes, the highest first. Only decompressed rows get
		// here, so they are ours to change.
		for i := perPixel; i < len(stored); i++ {
			stored[i] += stored[i-perPixel]
		}
		for ; len(stored) > 0; stored = stored[len(row):] {
			for i := range row {
				row[i] = row[i]<<8 | uint32(stored[i])
			}
		}
	case d.bits == 32:
		for i := range row {
			row[i] = d.order.Uint32(stored[4*i:])
		}
	case d.bits == 16:
		for i := range row {
			row[i] = uint32(d.order.Uint16(stored[2*i:]))
		}
	default:
		raster.SplitBytes(row, stored, d.bits)
	}
	if d.predictor == predictorDifference {
		for i := perPixel; i < len(row); i++ {
			row[i] += row[i-perPixel]
		}
	}
}

// store writes count samples, step apart, to one channel of the image from index at.
func (d *decoder) store(at, count int, samples []uint32, step int) {
	switch m := d.image; {
	case d.float && d.bits == 16:
		for i := range count {
			m.F32[at+4*i] = half.ToFloat32(uint16(samples[i*step]))
		}
	case d.float:
		for i := range count {
			m.F32[at+4*i] = math.Float32frombits(samples[i*step])
		}
	case d.bits == 16:
		for i := range count {
			m.U16[at+4*i] = uint16(samples[i*step])
		}
	default:
		top := uint32(1)<<d.bits - 1
		scale := 255 / top
		for i := range count {
			m.U8[at+4*i] = uint8(samples[i*step] & top * scale)
		}
	}
}

// interpret turns the first four samples of each pixel into RGBA.
func (d *decoder) interpret() {
	m := d.image
	switch alpha := d.samples > d.colours; {
	case d.colours == 1 && alpha:
		raster.Swizzle(m, "rrrg")
	case d.colours == 1:
		raster.Swizzle(m, "rrr1")
	case d.colours == 3 && !alpha:
		raster.Swizzle(m, "rgb1")
	}
	switch d.photometric {
	case photometricWhiteIsZero:
		invert(m.U8)
		invert(m.U16)
	case photometricCMYK:
		raster.FromCMYK(m.U8)
		raster.FromCMYK(m.U16)
	case photometricPalette:
		for i, v := range m.U8 {
			if c := i % 4; c < 3 {
				m.U8[i] = uint8(d.colourMap.At(c<<d.bits|int(v>>(8-d.bits))) >> 8)
			}
		}
	}
	if d.premultiplied {
		raster.Unpremultiply(m)
	}
}

func invert[T uint8 | uint16](pix []T) {
	for ; len(pix) >= 4; pix = pix[4:] {
		pix[0], pix[1], pix[2] = ^pix[0], ^pix[1], ^pix[2]
	}
}
