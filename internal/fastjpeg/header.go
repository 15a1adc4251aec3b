package fastjpeg

import (
	"bytes"
	"encoding/binary"
)

// The second bytes of markers, from ITU-T T.81, table B.1.
const (
	markerSOF0  = 0xc0
	markerSOF1  = 0xc1
	markerDHT   = 0xc4
	markerRST0  = 0xd0
	markerEOI   = 0xd9
	markerSOS   = 0xda
	markerDQT   = 0xdb
	markerDRI   = 0xdd
	markerAPP0  = 0xe0
	markerAPP14 = 0xee
	markerAPP15 = 0xef
	markerCOM   = 0xfe
)

// header is what the segments before the scan say.
type header struct {
	width, height int
	h, v          int // blocks of luma in a unit
	interval      int // units between restart markers, or zero
	count         int // of components
	components    [3]component
	codes         [2][2]code // by class, then number
	steps         [4]steps
}

type component struct {
	id     uint8
	dc, ac *code
	steps  *steps
}

// steps is a quantization table in the order and the form that transform takes.
type steps [64]uint32

// natural gives, for each place in the zigzag, the place in a block read row by row.
var natural = [64]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
}

// parse reads the segments of a file that jpeg.Probe has passed, which has checked their lengths,
// and returns the data from the start of the scan. It allows nothing between segments.
func (h *header) parse(data []byte) (scan []byte, ok bool) {
	h.interval, h.count, h.steps = 0, 0, [4]steps{}
	for i := range 4 {
		h.codes[i/2][i%2].defined = false
	}
	for data = data[2:]; data[0] == 0xff && data[1] >= markerSOF0 && data[1] != 0xff && data[1]&^7 != markerRST0; {
		marker, body := data[1], data[4:2+int(binary.BigEndian.Uint16(data[2:]))]
		data = data[4+len(body):]
		switch marker {
		case markerSOS:
			return data, h.readScan(body)
		case markerSOF0, markerSOF1:
			ok = h.readFrame(body)
		case markerDHT:
			ok = h.readCodes(body)
		case markerDQT:
			ok = h.readSteps(body)
		case markerDRI:
			h.interval, ok = int(binary.BigEndian.Uint16(body)), true
		case markerAPP14:
			// Adobe's transform 0 means that the components are not YCbCr.
			ok = len(body) < 12 || !bytes.HasPrefix(body, []byte("Adobe")) || body[11] != 0
		default:
			ok = marker >= markerAPP0 && marker <= markerAPP15 || marker == markerCOM
		}
		if !ok {
			break
		}
	}
	return nil, false
}

func (h *header) readFrame(body []byte) bool {
	h.height, h.width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	if h.count = int(body[5]); h.count > len(h.components) {
		return false
	}
	for i := range h.count {
		id, sampling, table := body[6+3*i], body[7+3*i], body[8+3*i]
		if int(table) >= len(h.steps) || sampling != 0x11 && (i > 0 || sampling != 0x21 && sampling != 0x22) {
			return false
		}
		h.components[i] = component{id: id, steps: &h.steps[table]}
	}
	if h.count == 1 {
		h.h, h.v = 1, 1
		return true
	}
	h.h, h.v = int(body[7]>>4), int(body[7]&15)
	a, b, c := h.components[0].id, h.components[1].id, h.components[2].id
	// Chroma of one or two samples is not filtered, and components named R, G and B are not YCbCr.
	return (h.h == 1 || h.width > 4) && a != 'R' && a != b && b != c && a != c
}

func (h *header) readCodes(body []byte) bool {
	for len(body) > 0 {
		class, number, counts := body[0]>>4, body[0]&15, (*[16]uint8)(body[1:])
		n := 0
		for _, count := range counts {
			n += int(count)
		}
		if number > 1 {
			return false
		}
		h.codes[class][number].build(counts, body[17:][:n], class == 1)
		body = body[17+n:]
	}
	return true
}

func (h *header) readSteps(body []byte) bool {
	for ; len(body) > 0; body = body[65:] {
		if int(body[0]) >= len(h.steps) { // Its steps have 16 bits.
			return false
		}
		for i, at := range natural {
			h.steps[body[0]][at] = uint32(body[1+i]) << (at % 2 * 16)
		}
	}
	return true
}

func (h *header) readScan(body []byte) bool {
	if len(body) != 4+2*h.count || int(body[0]) != h.count {
		return false
	}
	for i := range h.count {
		c, id, tables := &h.components[i], body[1+2*i], body[2+2*i]
		c.dc, c.ac = &h.codes[0][tables>>4&1], &h.codes[1][tables&1]
		if id != c.id || tables&^0x11 != 0 || !c.dc.defined || !c.ac.defined || *c.steps == (steps{}) {
			return false
		}
	}
	return true
}
