// Package fastjpeg decodes ordinary JPEG files, a few rows at a time: sequential, upright, in one
// scan, and grey or YCbCr at 4:4:4, 4:2:2 or 4:2:0.
//
// It is only a shortcut. Whatever it decodes, package imagefile decodes to the same pixels. Anything
// else it declines, at the start or part way, and imagefile then gives the pixels or the error.
//
// A Reader belongs to one goroutine at a time.
package fastjpeg

import (
	"errors"
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/internal/imagefile/jpeg"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

//go:generate go run ./gen

var errDeclined = errors.New("fastjpeg: the image data is not ordinary")

// Reader yields a file's rows from the top.
type Reader struct {
	header
	level  simd.Level
	stream stream
	planes [3]plane

	across, down int // units in the image; a unit has h×v blocks of luma and one of each chroma
	decoded      int // rows of units
	y            int // the next row of pixels
	untilRestart int // units
}

// A plane holds one component of the two latest rows of units.
type plane struct {
	h, v    int
	last    int     // the previous block's DC coefficient
	blocks  []int16 // of one row of units: v rows of perRow blocks
	perRow  int     // padded, so that the kernels' lanes are full
	samples []byte  // rows of stride bytes, each starting with a margin
	stride  int
	wide    []byte // one row at full width
}

// margin is the room before a row of samples, for the filter's neighbour of the first.
const margin = 32

var readers = sync.Pool{New: func() any { return new(Reader) }}

// Open returns a reader of data, or false if it is not an ordinary JPEG file. The data must not
// change before Close.
func Open(data []byte) (*Reader, bool) { return open(simd.Best(), data) }

func open(level simd.Level, data []byte) (*Reader, bool) {
	if !jpeg.Sniff(data) {
		return nil, false
	}
	// Probe has the limits. What Check would add, reading to the end finds as well.
	if info, err := jpeg.Probe(data); err != nil || info.Orientation != 1 {
		return nil, false
	}
	r, _ := readers.Get().(*Reader) // The pool holds nothing else.
	scan, ok := r.parse(data)
	if !ok {
		r.Close()
		return nil, false
	}
	r.stream.reset(scan)
	r.level, r.decoded, r.y, r.untilRestart = level, 0, 0, r.interval
	r.across, r.down = divUp(r.width, 8*r.h), divUp(r.height, 8*r.v)
	r.planes[0].reset(r.across, r.h, r.v)
	for i := 1; i < r.count; i++ {
		r.planes[i].reset(r.across, 1, 1)
	}
	return r, true
}

func divUp(a, b int) int { return (a + b - 1) / b }

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (p *plane) reset(across, h, v int) {
	p.h, p.v, p.last, p.perRow = h, v, 0, divUp(across*h, 8)*8
	p.stride = margin + 8*p.perRow + margin
	p.blocks, p.samples, p.wide = resize(p.blocks, 64*v*p.perRow), resize(p.samples, 2*8*v*p.stride), resize(p.wide, 16*p.perRow)
}

// row returns a row of samples with its margins.
func (p *plane) row(y int) []byte { return p.samples[y%(16*p.v)*p.stride:] }

// Size returns the image's size in pixels.
func (r *Reader) Size() (width, height int) { return r.width, r.height }

// Opaque reports that every pixel is opaque.
func (*Reader) Opaque() bool { return true }

// Read fills rgba with the next whole rows. The pixels count only once the last row has been read
// without an error.
func (r *Reader) Read(rgba []byte) error {
	for ; len(rgba) > 0; rgba, r.y = rgba[4*r.width:], r.y+1 {
		// Halved chroma takes from the row below as well.
		for min(r.y+r.v-1, r.height-1) >= r.decoded*8*r.v {
			if !r.decodeUnits() {
				return errDeclined
			}
		}
		if luma := r.planes[0].row(r.y)[margin:]; r.count == 1 {
			grayToRGBA(r.level, r.width, rgba, luma)
		} else {
			toRGBA(r.level, r.width, rgba, luma, r.chroma(&r.planes[1]), r.chroma(&r.planes[2]))
		}
	}
	return nil
}

// chroma returns a chroma plane's samples for the current row of pixels.
func (r *Reader) chroma(p *plane) []byte {
	near := p.row(r.y / r.v)
	if r.h == 1 {
		return near[margin:]
	}
	far, bias := near, 4|8<<16
	if r.v == 2 {
		far, bias = p.row(min(max(r.y/2+r.y%2*2-1, 0), (r.height-1)/2)), 8|7<<16
	}
	width := divUp(r.width, 2)
	for _, row := range [...][]byte{near, far} {
		row[margin-1], row[margin+width] = row[margin], row[margin+width-1]
	}
	widen(r.level, divUp(width, 8)*8, p.wide, near[margin-1:], far[margin-1:], bias)
	return p.wide
}

// decodeUnits decodes the next row of units into the planes.
func (r *Reader) decodeUnits() bool {
	planes := r.planes[:r.count]
	for i := range planes {
		clear(planes[i].blocks)
	}
	for unit := range r.across {
		if r.interval > 0 && !r.countDown() || !r.stream.fill() {
			return false
		}
		for i := range planes {
			p, c := &planes[i], &r.components[i]
			for y := range p.v {
				for x := range p.h {
					block := (*[64]int16)(p.blocks[64*(y*p.perRow+unit*p.h+x):])
					if !r.stream.block(block, &p.last, c.dc, c.ac) {
						return false
					}
				}
			}
		}
	}
	for i := range planes {
		p := &planes[i]
		for y := range p.v {
			transform(r.level, p.perRow, p.row(8 * (r.decoded*p.v + y))[margin:], p.stride, p.blocks[64*y*p.perRow:], r.components[i].steps[:])
		}
	}
	r.decoded++
	return r.decoded < r.down || r.stream.end(markerEOI)
}

// countDown passes the restart marker if one is due before the next unit.
func (r *Reader) countDown() bool {
	if r.untilRestart == 0 {
		if !r.stream.restart() {
			return false
		}
		r.untilRestart = r.interval
		for i := range r.planes {
			r.planes[i].last = 0
		}
	}
	r.untilRestart--
	return true
}

// Close releases the reader, which must not be used again.
func (r *Reader) Close() {
	r.stream.rest = nil
	readers.Put(r)
}
