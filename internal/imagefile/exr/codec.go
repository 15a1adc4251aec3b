package exr

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
)

// A codec is one of the compressions.
type codec struct {
	name      string
	lines     int // in a chunk of scan lines
	inflation int // the most bytes that a stored byte can stand for
	// expand fills d.raw with the current chunk.
	expand func(d *decoder, stored []byte) error
}

const (
	runInflation     = 64
	huffmanInflation = 512 // 256 words in nine bits
	dwaInflation     = 128 * raster.MaxInflation
)

func codecOf(number int) (codec, error) {
	codecs := [...]codec{
		{"uncompressed", 1, 1, func(*decoder, []byte) error { return errSize }},
		{"RLE", 1, runInflation, (*decoder).expandRLE},
		{"ZIPS", 1, raster.MaxInflation, (*decoder).expandZIP},
		{"ZIP", 16, raster.MaxInflation, (*decoder).expandZIP},
		{"PIZ", 32, huffmanInflation, (*decoder).expandPIZ},
		{"PXR24", 16, raster.MaxInflation * 4 / 3, (*decoder).expandPXR24},
		{"B44", 32, 11, (*decoder).expandB44},
		{"B44A", 32, 11, (*decoder).expandB44},
		{"DWAA", 32, dwaInflation, (*decoder).expandDWA},
		{"DWAB", 256, dwaInflation, (*decoder).expandDWA},
	}
	if number >= len(codecs) {
		return codec{}, raster.Unsupported("EXR compression %d", number)
	}
	return codecs[number], nil
}

var errSize = errors.New("its size does not fit the chunk")

// sized returns n elements of any value, in s if it has room.
func sized[T uint8 | uint16](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (d *decoder) expandRLE(stored []byte) (err error) {
	if d.scratch, err = expandRuns(d.scratch, stored, d.rawSize()); err == nil {
		d.raw = unshuffle(d.raw, d.scratch)
	}
	return err
}

func (d *decoder) expandZIP(stored []byte) (err error) {
	if d.scratch, err = d.inflater.Inflate(d.scratch, stored, d.rawSize()); err == nil {
		d.raw = unshuffle(d.raw, d.scratch)
	}
	return err
}

func expandRuns(buffer, coded []byte, size int) ([]byte, error) {
	out := buffer[:0]
	for len(coded) >= 2 && len(out) < size {
		if n := int(int8(coded[0])); n >= 0 {
			for range n + 1 {
				out = append(out, coded[1])
			}
			coded = coded[2:]
		} else {
			end := min(1-n, len(coded))
			out, coded = append(out, coded[1:end]...), coded[end:]
		}
	}
	if len(out) != size {
		return nil, errSize
	}
	return out, nil
}

// unshuffle sums the differences in src, whose halves hold the even and the odd bytes.
func unshuffle(buffer, src []byte) []byte {
	out, sum, half := sized(buffer, len(src)), uint8(128), len(src)/2
	for i, delta := range src[:half] {
		sum += delta - 128
		out[2*i] = sum
	}
	for i, delta := range src[half:] {
		sum += delta - 128
		out[2*i+1] = sum
	}
	return out
}

// expandPXR24 sums differences that are stored in planes of bytes, the highest
// first. Floats lack their lowest byte.
func (d *decoder) expandPXR24(stored []byte) (err error) {
	planesOf := [...]int{typeUint: 4, typeHalf: 2, typeFloat: 3}
	planes := 0
	for _, ch := range d.channels {
		planes += planesOf[ch.kind]
	}
	if d.scratch, err = d.inflater.Inflate(d.scratch, stored, planes*d.size.X*d.size.Y); err != nil {
		return err
	}
	d.raw = sized(d.raw, d.rawSize())
	in := d.scratch
	for y := range d.size.Y {
		for _, ch := range d.channels {
			out, planes, sum := d.line(d.raw, &ch, y), planesOf[ch.kind], uint32(0)
			for x := range d.size.X {
				for p := range planes {
					sum += uint32(in[p*d.size.X+x]) << (24 - 8*p)
				}
				if ch.kind == typeHalf {
					binary.LittleEndian.PutUint16(out[2*x:], uint16(sum>>16))
				} else {
					binary.LittleEndian.PutUint32(out[4*x:], sum)
				}
			}
			in = in[planes*d.size.X:]
		}
	}
	return nil
}

// copyPlane takes a whole channel of the chunk from c, as it is.
func (d *decoder) copyPlane(ch *channel, c *cursor) {
	for y := range d.size.Y {
		copy(d.line(d.raw, ch, y), c.bytes(d.size.X*ch.size))
	}
}

// expandB44 reads each channel in turn, the halves in blocks of 4×4.
func (d *decoder) expandB44(stored []byte) error {
	d.raw = sized(d.raw, d.rawSize())
	c := cursor{rest: stored}
	for _, ch := range d.channels {
		if ch.kind != typeHalf {
			d.copyPlane(&ch, &c)
			continue
		}
		if ch.perceptual {
			return errors.New("perceptually linear channels are not supported")
		}
		for y := 0; y < d.size.Y; y += 4 {
			for x := 0; x < d.size.X; x += 4 {
				block := readB44(&c)
				for i, v := range block {
					if x+i/4 < d.size.X && y+i%4 < d.size.Y {
						binary.LittleEndian.PutUint16(d.line(d.raw, &ch, y+i%4)[2*(x+i/4):], v)
					}
				}
			}
		}
	}
	if c.short {
		return errSize
	}
	return nil
}

// readB44 returns a block column by column. It holds one value, a shift, and
// fifteen differences of six bits; a shift that is too large marks a flat block.
func readB44(c *cursor) (block [16]uint16) {
	var b [16]byte
	copy(b[:], c.bytes(3))
	shift := b[2] >> 2
	if shift < 13 {
		copy(b[3:], c.bytes(11))
	}
	block[0] = binary.BigEndian.Uint16(b[:])
	for i := 1; i < len(block); i++ {
		if block[i] = block[max(i-4, 0)]; i < 4 {
			block[i] = block[i-1]
		}
		if at := 16 + 6*i; shift < 13 {
			block[i] += (binary.BigEndian.Uint16(b[at/8:])>>(10-at%8)&63 - 32) << shift
		}
	}
	for i, v := range block { // from an order of unsigned integers back to halves
		if block[i] = v & 0x7fff; v < 0x8000 {
			block[i] = ^v
		}
	}
	return block
}
