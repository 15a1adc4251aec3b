package audiofile

import (
	"errors"
	"math/bits"

	"github.com/jfreymuth/vorbis"

	"github.com/gibbon-engine/gibbon/resource"
)

// vorbisStream counts the frames of a Vorbis stream from the block size that
// each packet names.
type vorbisStream struct {
	sound       *Sound
	packets     int
	short, long int64
	modes       []bool // whether each has long blocks
	wasLong     bool
	decoded     int64
	// origin is the granule position of the first decoded frame, once placed.
	origin int64
	placed bool
}

func (v *vorbisStream) packet(p []byte, at int) error {
	s := v.sound
	if len(p) > maxPacket && v.packets != 1 {
		return damaged(at, "a Vorbis packet has %d bytes", len(p))
	}
	switch v.packets {
	case 0:
		var err error
		if v.short, v.long, err = vorbisBlockSizes(p); err != nil {
			return damaged(at, "%w", err)
		}
		if err := s.setFormat(resource.CodecVorbis, int64(le.Uint32(p[12:])), int(p[11]), 16); err != nil {
			return err
		}
		s.add(p)
	case 1:
		if !has(p, "\x03vorbis") || !s.readComments(p[7:]) {
			return damaged(at, "the Vorbis comment header is not valid")
		}
	case 2:
		var err error
		if _, v.modes, err = readVorbisSetup(p, s.Channels); err != nil {
			return damaged(at, "%w", err)
		}
		s.add(p)
	default:
		if len(p) == 0 || p[0]&1 != 0 {
			return nil // The specification has decoders pass over what is not audio.
		}
		modeBits := bits.Len(uint(len(v.modes) - 1))
		mode := int(p[0]) >> 1 & (1<<modeBits - 1)
		if mode >= len(v.modes) {
			return damaged(at, "a Vorbis packet has the undefined mode %d", mode)
		}
		long, afterLong := v.modes[mode], v.wasLong
		if long {
			afterLong = p[0]>>(1+modeBits)&1 != 0
		}
		if v.packets > 3 {
			v.decoded += (v.blockSize(afterLong) + v.blockSize(long)) / 4
		}
		v.wasLong = long
		// The first packet after a seek only primes the overlap.
		s.mark(v.decoded)
		s.add(p)
	}
	v.packets++
	return nil
}

func (v *vorbisStream) blockSize(long bool) int64 {
	if long {
		return v.long
	}
	return v.short
}

// page takes the granule position of a page on which a packet ended. The first
// one trims the start of the sound, and the last one its end.
func (v *vorbisStream) page(granule int64, last bool) {
	s := v.sound
	if v.decoded == 0 {
		return
	}
	if !v.placed && !last && granule > 0 {
		v.origin, v.placed = granule-v.decoded, true
		s.Skip = max(-v.origin, 0)
	}
	end := v.decoded
	if last && granule >= 0 && granule-v.origin >= 0 {
		end = min(end, granule-v.origin)
	}
	s.Frames = end - s.Skip
}

func vorbisBlockSizes(identification []byte) (short, long int64, err error) {
	if len(identification) >= 30 && has(identification, "\x01vorbis\x00\x00\x00\x00") {
		short, long = 1<<(identification[28]&15), 1<<(identification[28]>>4)
	}
	if short < 64 || short > long || long > 8192 {
		return 0, 0, errors.New("the Vorbis identification header is not valid")
	}
	return short, long, nil
}

// vorbisOrder gives, by channel count, the Vorbis channel for each channel of
// WAV's order, which cooked sounds have.
var vorbisOrder = [...][]int{
	3: {0, 2, 1},
	5: {0, 2, 1, 3, 4},
	6: {0, 2, 1, 5, 3, 4},
	7: {0, 2, 1, 6, 5, 3, 4},
	8: {0, 2, 1, 7, 5, 6, 3, 4},
}

type vorbisDecoder struct {
	decoder vorbis.Decoder
	out     []float32
	order   []int
}

func newVorbisDecoder(identification, setup []byte, channels int) (*vorbisDecoder, error) {
	if _, _, err := vorbisBlockSizes(identification); err != nil {
		return nil, err
	}
	if int(identification[11]) != channels {
		return nil, errors.New("the Vorbis header has another number of channels")
	}
	setup, _, err := readVorbisSetup(setup, channels)
	if err != nil {
		return nil, err
	}
	d := new(vorbisDecoder)
	for _, header := range [][]byte{identification, setup} {
		if err := d.decoder.ReadHeader(header); err != nil {
			return nil, err
		}
	}
	d.out = make([]float32, d.decoder.BufferSize())
	if channels < len(vorbisOrder) {
		d.order = vorbisOrder[channels]
	}
	return d, nil
}

func (d *vorbisDecoder) reset() { d.decoder.Clear() }

func (d *vorbisDecoder) decode(packet, _ []byte) ([]float32, error) {
	out, err := d.decoder.DecodeInto(packet, d.out)
	for at := 0; d.order != nil && at < len(out); at += len(d.order) {
		var frame [8]float32
		copy(frame[:], out[at:])
		for to, from := range d.order {
			out[at+to] = frame[from]
		}
	}
	return out, err
}
