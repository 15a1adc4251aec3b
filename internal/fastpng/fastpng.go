// Package fastpng decodes ordinary PNG files, a few rows at a time: 8 or 16 bits a channel, not
// interlaced, upright, and with no colour key.
//
// It is only a shortcut. Whatever it decodes, package imagefile decodes to the same pixels. Anything
// else it declines, at the start or part way, and imagefile then gives the pixels or the error.
//
// A Reader belongs to one goroutine at a time, except as [Reader.Fetch] says.
package fastpng

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/gibbon-engine/gibbon/internal/imagefile/png"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

//go:generate go run ./gen

var errDeclined = errors.New("fastpng: the image data is not ordinary")

// Reader yields a file's rows from the top.
type Reader struct {
	width, height int
	opaque        bool
	indexed, deep bool
	stride        int // bytes in a filtered row
	palette       raster.Palette

	// What Fetch owns.
	chunks   chunks
	buffered *bufio.Reader
	inflater io.ReadCloser
	fetched  int    // rows
	expected uint32 // checksum, once all rows are fetched

	// What passes between the two: inputs of the band that are filled, in order, and spare.
	mu            sync.Mutex
	filled, spare [][]byte

	// What Read owns.
	checksum adler
	band     band
	low      lowBytes
	unread   int // rows that the band has not reached
	next     int // the band's first row that has not been yielded
}

var readers = sync.Pool{New: func() any {
	r := new(Reader)
	r.buffered = bufio.NewReaderSize(&r.chunks, 32<<10)
	r.inflater = flate.NewReader(r.buffered)
	return r
}}

// Open returns a reader of data, or false if it is not an ordinary PNG file. The data must not
// change before Close.
func Open(data []byte) (*Reader, bool) { return open(simd.Best(), data) }

func open(level simd.Level, data []byte) (*Reader, bool) {
	// Where the header's fields lie in the file, and where the next chunk does.
	const depthAt, colourAt, interlaceAt, headerEnd = 24, 25, 28, 33
	if !png.Sniff(data) || len(data) < headerEnd || data[depthAt] < 8 || data[interlaceAt] != 0 {
		return nil, false
	}
	info, err := png.Check(data)
	if err != nil || info.Orientation != 1 {
		return nil, false
	}
	r, _ := readers.Get().(*Reader) // The pool holds nothing else.
	size := [...]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[data[colourAt]]
	r.width, r.height, r.opaque, r.indexed = info.Width, info.Height, size%2 == 1, data[colourAt] == 3
	r.chunks = chunks{rest: data[headerEnd:]}
	if !r.readPalette() || !r.startStream() {
		r.Close()
		return nil, false
	}
	r.deep, r.stride = info.Bits == 16, 1+r.width*size*info.Bits/8
	if r.band.reset(level, r.width, size); r.deep {
		r.low.reset(level, r.width, size)
	}
	r.checksum, r.fetched, r.unread, r.next = adler{a: 1}, 0, r.height, 0
	return r, true
}

// readPalette passes the chunks before the pixels.
func (r *Reader) readPalette() bool {
	var colours, alphas []byte
	for r.chunks.kind() != "IDAT" {
		switch kind, body := r.chunks.kind(), r.chunks.take(); {
		case kind == "tRNS" && (!r.indexed || alphas != nil || len(body) > len(r.palette)):
			return false
		case kind == "tRNS":
			alphas = body
		case kind == "PLTE" && colours == nil:
			colours = body
		}
	}
	if !r.indexed {
		return true
	}
	for i := range r.palette {
		r.palette[i] = [4]uint8{3: 255}
		copy(r.palette[i][:3], colours[min(3*i, len(colours)):])
		if i < len(alphas) {
			r.palette[i][3] = alphas[i]
			r.opaque = r.opaque && alphas[i] == 255
		}
	}
	return true
}

// startStream checks zlib's header: deflate, a window of at most 32 KiB, no dictionary.
func (r *Reader) startStream() bool {
	r.buffered.Reset(&r.chunks)
	header, err := r.buffered.Peek(2)
	if err != nil || header[0]&0x8f != 8 || header[1]&0x20 != 0 || binary.BigEndian.Uint16(header)%31 != 0 {
		return false
	}
	_, _ = r.buffered.Discard(2) // They were just seen.
	resetter, ok := r.inflater.(flate.Resetter)
	return ok && resetter.Reset(r.buffered, nil) == nil
}

// Size returns the image's size in pixels.
func (r *Reader) Size() (width, height int) { return r.width, r.height }

// Opaque reports whether the header alone shows that every pixel is opaque.
func (r *Reader) Opaque() bool { return r.opaque }

// Read fills rgba with the next whole rows, as the nearest bytes. The pixels count only once the last row
// has been read without an error, since the checksum follows them. After an error, only Close may be called.
func (r *Reader) Read(rgba []byte) error {
	for stride := 4 * r.width; len(rgba) > 0; rgba = rgba[stride:] {
		y, err := r.nextRow()
		if err != nil {
			return err
		}
		switch row := r.band.row(y); {
		case r.deep:
			roundBytes(r.band.level, r.width, rgba, row, r.low.row(y))
		case r.indexed:
			for i := 0; i < stride; i += 4 {
				*(*[4]uint8)(rgba[i:]) = r.palette[row[i]]
			}
		default:
			copy(rgba[:stride], row)
		}
	}
	return nil
}

// nextRow returns which row of the band is the image's next.
func (r *Reader) nextRow() (y int, err error) {
	if r.next == r.band.rows {
		err = r.readBand()
	}
	r.next++
	return r.next - 1, err
}

// filtered returns where in an input so many rows lie.
func (r *Reader) filtered(in []byte, rows int) []byte { return in[r.band.gap:][:rows*r.stride] }

func (r *Reader) readBand() error {
	in := r.take(&r.filled)
	if in == nil {
		if err := r.Fetch(r.fetched + 1); err != nil {
			return err
		}
		in = r.take(&r.filled)
	}
	defer r.put(&r.spare, in)
	rows := min(r.unread, r.band.lanes)
	r.checksum.add(r.band.level, r.filtered(in, rows))
	r.unread, r.next = r.unread-rows, 0
	known := r.deep && r.unfilterDeep(in[r.band.gap:], rows) || !r.deep && r.band.unfilter(in, rows)
	if !known || r.unread == 0 && r.checksum.sum() != r.expected {
		return errDeclined
	}
	return nil
}

// Fetch inflates the rows before end, and keeps them for Read. Inflating is most of the work and
// cannot be divided, so Fetch may run on another goroutine beside a Read whose rows it has already
// fetched. Without it, Read inflates for itself.
func (r *Reader) Fetch(end int) error {
	for r.fetched < min(end, r.height) {
		in, rows := resize(r.take(&r.spare), r.band.inputSize(r.stride)), min(r.height-r.fetched, r.band.lanes)
		_, err := io.ReadFull(r.inflater, r.filtered(in, rows))
		if r.fetched += rows; err != nil || r.fetched == r.height && !r.endStream(in[:1]) {
			return errDeclined
		}
		r.put(&r.filled, in)
	}
	return nil
}

// endStream checks that the stream ends here, and that only its checksum follows.
func (r *Reader) endStream(scratch []byte) bool {
	if n, err := r.inflater.Read(scratch); n > 0 || !errors.Is(err, io.EOF) {
		return false
	}
	tail, _ := r.buffered.Peek(5) // It must come back short.
	if len(tail) != 4 || r.chunks.empty {
		return false
	}
	r.expected = binary.BigEndian.Uint32(tail)
	return true
}

// take returns the first input of a list, or nil.
func (r *Reader) take(list *[][]byte) (in []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(*list) > 0 {
		in = (*list)[0]
		*list = slices.Delete(*list, 0, 1)
	}
	return in
}

func (r *Reader) put(list *[][]byte, in []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*list = append(*list, in)
}

// Close releases the reader, which must not be used again.
func (r *Reader) Close() {
	r.chunks, r.spare, r.filled = chunks{}, append(r.spare, r.filled...), r.filled[:0]
	readers.Put(r)
}

// chunks walks a file that png.Check has passed. As an io.Reader it joins consecutive IDAT chunks.
type chunks struct {
	rest  []byte // from the start of the next chunk
	body  []byte // what is unread of the current one
	empty bool   // an IDAT chunk had no data, which image/png does not always allow
}

func (c *chunks) kind() string { return string(c.rest[4:8]) }

func (c *chunks) take() (body []byte) {
	body = c.rest[8:][:binary.BigEndian.Uint32(c.rest)]
	c.rest = c.rest[12+len(body):]
	return body
}

func (c *chunks) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if len(c.body) == 0 {
			if c.kind() != "IDAT" {
				return n, io.EOF
			}
			c.body = c.take()
			c.empty = c.empty || len(c.body) == 0
		}
		copied := copy(p[n:], c.body)
		n, c.body = n+copied, c.body[copied:]
	}
	return n, nil
}
