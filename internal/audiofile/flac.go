package audiofile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mewkiz/flac/frame"

	"github.com/gibbon-engine/gibbon/resource"
)

var be = binary.BigEndian

// parseFLAC reads the metadata and finds the frames of RFC 9639. A frame does
// not state its length: it ends where its checksum holds and the next one starts.
func (s *Sound) parseFLAC(data []byte, at int) error {
	var declared int64
	at += 4
	for last := false; !last; {
		if len(data)-at < 4 || int(be.Uint32(data[at:])&0xffffff) > len(data)-at-4 {
			return truncated(len(data), "its metadata")
		}
		kind, block := data[at]&0x7f, data[at+4:][:be.Uint32(data[at:])&0xffffff]
		switch {
		case s.Codec == "" && (kind != 0 || len(block) < 34):
			return damaged(at, "the file does not start with a STREAMINFO block")
		case s.Codec == "":
			info := be.Uint64(block[10:])
			declared = int64(info & (1<<36 - 1))
			if err := s.setFormat(resource.CodecFLAC, int64(info>>44), int(info>>41&7)+1, int(info>>36&31)+1); err != nil {
				return err
			}
			if s.Bits < 4 || s.Bits > 24 {
				return unsupported("the samples have %d bits, and FLAC is read with 4 to 24", s.Bits)
			}
		case kind == 4 && !s.readComments(block):
			return damaged(at, "the comment block is not valid")
		}
		last, at = data[at]&0x80 != 0, at+4+len(block)
	}
	for !isTrailer(data[at:]) {
		h, ok := readFLACHeader(data[at:])
		if !ok {
			return damaged(at, "no FLAC frame starts here")
		}
		if h.channels != s.Channels || h.bits != 0 && h.bits != s.Bits || h.rate != 0 && h.rate != s.Rate {
			return damaged(at, "the frame's format is not the one that the file declares")
		}
		size, cut := flacFrameSize(data[at:], h)
		if cut && s.Frames+h.frames != declared {
			return truncated(len(data), "a FLAC frame")
		}
		if size == 0 {
			return damaged(at, "the FLAC frame is cut short or fails its checksum")
		}
		s.mark(s.Frames)
		s.add(quietFLACFrame(data[at:at+size], h))
		s.Frames, at = s.Frames+h.frames, at+size
	}
	if s.Frames < declared {
		return truncated(len(data), fmt.Sprintf("its samples, after %d of %d", s.Frames, declared))
	}
	s.checksummed = true
	return nil
}

type flacHeader struct {
	size, channels int
	// bits and rate are zero where the frame leaves them to the file.
	bits, rate int
	// number counts samples where variable is set, and otherwise frames.
	number, frames int64
	variable       bool
}

// leadsTo reports whether a frame can follow this one. Old encoders, such as
// Flake 0.11, count samples without saying so.
func (h flacHeader) leadsTo(next flacHeader) bool {
	return next.number == h.number+h.frames || !h.variable && next.number == h.number+1
}

func readFLACHeader(b []byte) (h flacHeader, ok bool) {
	var head [16]byte
	if copy(head[:], b); head[0] != 0xff || head[1]&0xfe != 0xf8 || head[2]>>4 == 0 || head[3]>>4 > 10 {
		return h, false
	}
	if h.channels = int(head[3]>>4) + 1; h.channels > 8 {
		h.channels = 2
	}
	h.bits = [8]int{0, 8, 12, -1, 16, 20, 24, 32}[head[3]>>1&7]
	ones := bits.LeadingZeros8(^head[4])
	if ones == 1 || ones == 8 {
		return h, false
	}
	h.number = int64(head[4] & (0x7f >> ones))
	for h.size = 5; h.size < 4+ones; h.size++ {
		h.number = h.number<<6 | int64(head[h.size]&0x3f)
	}
	switch code := head[2] >> 4; {
	case code == 1:
		h.frames = 192
	case code < 6:
		h.frames = 144 << code
	case code == 6:
		h.frames, h.size = int64(head[h.size])+1, h.size+1
	case code == 7:
		h.frames, h.size = int64(be.Uint16(head[h.size:]))+1, h.size+2
	default:
		h.frames = 1 << code
	}
	switch code := head[2] & 15; code {
	case 12:
		h.rate, h.size = 1000*int(head[h.size]), h.size+1
	case 13:
		h.rate, h.size = int(be.Uint16(head[h.size:])), h.size+2
	case 14:
		h.rate, h.size = 10*int(be.Uint16(head[h.size:])), h.size+2
	default:
		h.rate = [16]int{0, 88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000}[code]
	}
	h.size, h.variable = h.size+1, head[1]&1 != 0
	return h, h.size <= len(b) && h.frames < 1<<16 && crc8().update(0, head[:h.size]) == 0
}

// flacFrameSize returns the size of the frame at the start of b, or zero. It is
// cut where neither its end nor a later frame was found.
func flacFrameSize(b []byte, h flacHeader) (size int, cut bool) {
	t := crc16()
	window := b[:min(len(b), maxPacket)]
	var sum uint32
	summed := 0
	for at := h.size + 2; at < len(window); at++ {
		n := bytes.Index(window[at:], b[:2])
		if n < 0 {
			break
		}
		at += n
		if next, ok := readFLACHeader(b[at:]); ok && h.leadsTo(next) {
			if sum, summed = t.update(sum, b[summed:at]), at; sum == 0 {
				return at, false
			}
		}
	}
	// Only the last frame is left to find, before the end of the file or a tag.
	sum = t.update(0, b[:h.size])
	for at := h.size; at < len(window); at++ {
		if sum = t.update(sum, b[at:at+1]); sum == 0 && at >= h.size+2 && (at+1 == len(b) || b[at+1] != 0 && isTrailer(b[at+1:])) {
			return at + 1, false
		}
	}
	return 0, summed == 0
}

// quietFLACFrame drops the sample rate from a frame that has one of the two
// rates for which the library writes to the program's log.
func quietFLACFrame(f []byte, h flacHeader) []byte {
	if rate := f[2] & 15; rate != 2 && rate != 7 {
		return f
	}
	f = slices.Clone(f)
	f[2] &^= 15
	f[h.size-1] = byte(crc8().update(0, f[:h.size-1]) >> 24)
	be.PutUint16(f[len(f)-2:], uint16(crc16().update(0, f[:len(f)-2])>>16))
	return f
}

type flacDecoder struct {
	channels, bits int
	out            []float32
}

func (*flacDecoder) reset() {}

func (d *flacDecoder) decode(packet, _ []byte) ([]float32, error) {
	f, err := frame.New(bytes.NewReader(packet))
	if err != nil {
		return nil, err
	}
	if f.Channels.Count() != d.channels {
		return nil, errors.New("the frame has another number of channels")
	}
	f.BitsPerSample = uint8(d.bits) // A frame may leave it to the stream.
	if err := f.Parse(); err != nil {
		return nil, err
	}
	n := int(f.BlockSize) * d.channels
	d.out = slices.Grow(d.out[:0], n)[:n]
	scale := 1 / float32(int(1)<<(d.bits-1))
	for c, sub := range f.Subframes {
		for i, x := range sub.Samples {
			d.out[i*d.channels+c] = float32(x) * scale
		}
	}
	return d.out, nil
}
