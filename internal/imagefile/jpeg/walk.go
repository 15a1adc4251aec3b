package jpeg

import (
	"bytes"
	"encoding/binary"

	"github.com/gibbon-engine/gibbon/internal/imagefile/exif"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
)

// The second bytes of markers, from ITU-T T.81, table B.1.
const (
	markerSOF0  = 0xc0 // baseline
	markerSOF2  = 0xc2 // progressive
	markerDHT   = 0xc4
	markerSOF9  = 0xc9 // the first with arithmetic coding
	markerSOF15 = 0xcf
	markerRST0  = 0xd0
	markerRST7  = 0xd7
	markerSOI   = 0xd8
	markerEOI   = 0xd9
	markerSOS   = 0xda
	markerDQT   = 0xdb
	markerDRI   = 0xdd
	markerAPP0  = 0xe0
	markerAPP1  = 0xe1
	markerAPP2  = 0xe2
	markerAPP14 = 0xee
	markerAPP15 = 0xef
	markerCOM   = 0xfe
)

const profilePrefix = "ICC_PROFILE\x00"

type component struct {
	id      uint8
	h, v    int // sampling factors
	table   int // of quantization
	scanned bool
}

// maxScans bounds the work of a progressive file, whose scans each cross the
// image in a few bytes. Encoders write about ten.
const maxScans = 256

// A walker follows a file's markers, keeping what later ones must agree with.
type walker struct {
	data        []byte
	at          int // the next byte
	segment     int // where the current segment starts
	info        raster.Info
	orientation int
	components  []component
	maxH, maxV  int
	interval    int // units between restart markers
	progressive bool
	huffman     bool
	quantized   bool
	jfif, adobe bool
	transform   uint8 // in Adobe's marker
	scans       int
	// profile holds the segments of the ICC profile, each from its number on.
	profile [][]byte
	// miscounted is set by a scan whose restart intervals image/jpeg gets wrong.
	miscounted bool
	// decoder, unless nil, is given the tables and the scans.
	decoder *decoder
}

func (w *walker) damaged(format string, args ...any) error {
	return raster.Damaged(format, args...).At("byte %d", w.segment)
}

// walk stops at the first scan unless whole is set.
func (w *walker) walk(whole bool) error {
	w.at = 2
	for {
		marker, body, err := w.next()
		if err != nil {
			return err
		}
		switch {
		case marker == markerEOI:
			return w.finish()
		case marker == markerSOS:
			if err := w.ready(); err != nil || !whole {
				return err
			}
			err = w.scan(body)
		case marker >= markerSOF0 && marker <= markerSOF2:
			w.progressive = marker == markerSOF2
			err = w.frame(body)
		case marker == markerDHT:
			w.huffman = true
			err = w.huffmanTables(body)
		case marker == markerDQT:
			w.quantized = true
			err = w.quantizationTables(body)
		case marker == markerDRI && len(body) == 2:
			w.interval = int(binary.BigEndian.Uint16(body))
		case marker == markerAPP1 && w.orientation == 0 && bytes.HasPrefix(body, []byte(exif.Prefix)):
			w.orientation = exif.Orientation(body)
		case marker == markerAPP2 && len(body) >= len(profilePrefix)+2 && bytes.HasPrefix(body, []byte(profilePrefix)):
			w.profile = append(w.profile, body[len(profilePrefix):])
		case marker == markerAPP14 && len(body) >= 12 && bytes.HasPrefix(body, []byte("Adobe")):
			w.adobe, w.transform = true, body[11]
		case marker == markerAPP0:
			w.jfif = bytes.HasPrefix(body, []byte("JFIF\x00"))
		case marker >= markerAPP0 && marker <= markerAPP15, marker == markerCOM:
		case marker >= markerSOF9 && marker <= markerSOF15:
			err = raster.Unsupported("JPEG with arithmetic coding")
		case marker > markerSOF2 && marker < markerSOF9:
			err = raster.Unsupported("lossless or hierarchical JPEG")
		default:
			err = w.damaged("the marker FF%02X does not belong here", marker)
		}
		if err != nil {
			return err
		}
	}
}

// next returns the next segment. Like libjpeg, it skips stray bytes before it.
func (w *walker) next() (marker uint8, body []byte, err error) {
	for marker == 0 || marker >= markerRST0 && marker <= markerRST7 {
		if marker, err = w.nextMarker(); err != nil {
			return 0, nil, err
		}
	}
	w.segment = w.at - 2
	if marker == markerEOI {
		return marker, nil, nil
	}
	rest := w.data[w.at:]
	if len(rest) < 2 || int(binary.BigEndian.Uint16(rest)) > len(rest) {
		return 0, nil, raster.Short("a segment").At("byte %d", w.segment)
	}
	size := int(binary.BigEndian.Uint16(rest))
	if size < 2 {
		return 0, nil, w.damaged("a segment cannot have the length %d", size)
	}
	w.at += size
	return marker, rest[2:size], nil
}

// nextMarker moves past the next 0xff that is followed by something else.
func (w *walker) nextMarker() (uint8, error) {
	for {
		i := bytes.IndexByte(w.data[w.at:], 0xff)
		if i < 0 || w.at+i+1 == len(w.data) {
			return 0, raster.Short("its image data, before the end marker").At("byte %d", len(w.data))
		}
		w.at += i + 1
		if marker := w.data[w.at]; marker != 0xff {
			w.at++
			return marker, nil
		}
	}
}

func (w *walker) frame(body []byte) error {
	if w.components != nil || len(body) < 6 || len(body) != 6+3*int(body[5]) {
		return w.damaged("the frame header is repeated or has the wrong length")
	}
	if body[0] != 8 {
		return raster.Unsupported("JPEG with %d bits a sample", body[0])
	}
	if n := body[5]; n != 1 && n != 3 && n != 4 {
		return raster.Unsupported("JPEG with %d components", n)
	}
	for b := body[6:]; len(b) > 0; b = b[3:] {
		c := component{id: b[0], h: int(b[1] >> 4), v: int(b[1] & 15), table: int(b[2])}
		if c.h < 1 || c.h > 4 || c.v < 1 || c.v > 4 || c.table > 3 {
			return w.damaged("a component cannot be sampled %d×%d and have table %d", c.h, c.v, c.table)
		}
		if body[5] == 1 { // The factors of a lone component mean nothing.
			c.h, c.v = 1, 1
		}
		w.maxH, w.maxV = max(w.maxH, c.h), max(w.maxV, c.v)
		w.components = append(w.components, c)
	}
	for _, c := range w.components {
		if w.maxH%c.h != 0 || w.maxV%c.v != 0 {
			return raster.Unsupported("JPEG with a fractional ratio of sampling")
		}
	}
	w.info = raster.Flat(int(binary.BigEndian.Uint16(body[3:])), int(binary.BigEndian.Uint16(body[1:])), 8)
	return w.info.Check()
}

func (w *walker) huffmanTables(body []byte) error {
	for len(body) > 0 {
		if len(body) < 17 || body[0]&^0x13 != 0 {
			return w.damaged("a Huffman table is incomplete or misnumbered")
		}
		codes, free := 0, 1
		for _, n := range body[1:17] {
			codes, free = codes+int(n), 2*free-int(n)
		}
		if free < 0 || codes == 0 || codes > 256 || 17+codes > len(body) {
			return w.damaged("a Huffman table has an impossible set of codes")
		}
		if w.decoder != nil {
			w.decoder.huffman[body[0]>>4][body[0]&3] = body[1 : 17+codes]
		}
		body = body[17+codes:]
	}
	return nil
}

func (w *walker) quantizationTables(body []byte) error {
	for len(body) > 0 {
		size := 1 + 64<<(body[0]>>4&1)
		if len(body) < size || body[0]&^0x13 != 0 {
			return w.damaged("a quantization table is incomplete or misnumbered")
		}
		if w.decoder != nil {
			w.decoder.quantization[body[0]&3] = body[1:size]
		}
		body = body[size:]
	}
	return nil
}

// ready checks that all which a scan needs has come before it.
func (w *walker) ready() error {
	switch {
	case w.components == nil || !w.quantized:
		return w.damaged("a scan comes before the frame header or the quantization tables")
	case !w.huffman:
		return raster.Unsupported("a Motion JPEG frame, without Huffman tables,")
	case len(w.components) == 4 && !w.adobe:
		return raster.Unsupported("four-channel JPEG without Adobe's colour marker")
	}
	if w.scans == 0 {
		w.info.Orientation = max(w.orientation, 1)
	}
	blocks := 0
	for _, c := range w.components {
		blocks += w.blocks(c)
	}
	return w.info.Holds(len(w.data), int64(blocks/8))
}

func divUp(a, b int) int { return (a + b - 1) / b }

// blocks returns the number of blocks in a scan of c alone.
func (w *walker) blocks(c component) int {
	return divUp(w.info.Width*c.h, 8*w.maxH) * divUp(w.info.Height*c.v, 8*w.maxV)
}

// scan checks a scan's header, and that its data has every restart marker and
// at least the one code for each block that no encoder can leave out.
func (w *walker) scan(header []byte) error {
	if len(header) < 6 || len(header) != 4+2*int(header[0]) {
		return w.damaged("a scan header has the wrong length")
	}
	if w.scans++; w.scans > maxScans {
		return raster.Unsupported("JPEG with more than %d scans", maxScans)
	}
	first := !w.progressive || header[len(header)-3] == 0 && header[len(header)-1]>>4 == 0
	blocks := 0
	for b := header[1 : len(header)-3]; len(b) > 0; b = b[2:] {
		before := blocks
		for i, c := range w.components {
			if c.id == b[0] {
				blocks += w.blocks(c)
				w.miscounted = w.miscounted || header[0] == 1 && w.interval > 0 && c.h*c.v > 1
				w.components[i].scanned = c.scanned || first
			}
		}
		if blocks == before {
			return w.damaged("a scan names the unknown component %d", b[0])
		}
	}
	units := blocks
	if header[0] > 1 {
		units = divUp(w.info.Width, 8*w.maxH) * divUp(w.info.Height, 8*w.maxV)
	}
	start, restarts := w.at, 0
	for {
		marker, err := w.nextMarker()
		if err != nil {
			return err
		}
		if marker == 0 {
			continue
		}
		if marker < markerRST0 || marker > markerRST7 {
			break
		}
		if marker != markerRST0+uint8(restarts&7) {
			return raster.Damaged("a restart marker is out of order, so image data is missing").At("byte %d", w.at-2)
		}
		restarts++
	}
	w.at -= 2
	if w.interval > 0 && restarts < (units-1)/w.interval {
		return w.damaged("a scan ends after %d of its %d restart markers", restarts, (units-1)/w.interval)
	}
	if first && w.at-start < divUp(blocks, 8) {
		return w.info.Holds(w.at-start, int64(divUp(blocks, 8)))
	}
	if w.decoder != nil && !w.decoder.scan(header, w.data[start:w.at]) {
		return w.damaged("a scan's codes do not fit its tables or its image")
	}
	return nil
}

func (w *walker) finish() error {
	missing := w.components == nil
	for _, c := range w.components {
		missing = missing || !c.scanned
	}
	if missing {
		return w.damaged("the image ends before all its components have data")
	}
	return nil
}
