package audiofile

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// The WAV format tags.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// wavGUID is what follows the format tag in the subformat of an extensible file.
const wavGUID = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"

// streamedSize is below the sizes that programs write when they cannot seek
// back: they use values near 2³¹ and 2³².
const streamedSize = 0x7fff0000

func (s *Sound) parseWAV(data []byte, start int) error {
	declared := int64(le.Uint32(data[start+4:]))
	end := int64(start) + 8 + declared
	unfinished := declared == 0 || declared >= streamedSize && end > int64(len(data))
	if unfinished {
		end = int64(len(data))
	}
	var found bool
	var large int64
	at := start + 12
	for int64(at)+8 <= end && at+8 <= len(data) {
		id, size, body := string(data[at:at+4]), int64(le.Uint32(data[at+4:])), data[at+8:]
		switch {
		case id != "data":
		case size == math.MaxUint32 && large > 0:
			size = large
		case size >= streamedSize && size > int64(len(body)), size == 0 && (unfinished || int64(at)+8 == end):
			size, unfinished = int64(len(body)), true
		}
		if size > int64(len(body)) {
			return truncated(len(data), fmt.Sprintf("its %q chunk, which lacks %d bytes", id, size-int64(len(body))))
		}
		body = body[:size]
		switch {
		case id == "fmt ":
			if err := s.readWAVFormat(body, at); err != nil {
				return err
			}
		case id == "data" && !found:
			s.pcm, found = body, true
		case id == "ds64" && size >= 16:
			large = int64(le.Uint64(body[8:]) &^ (1 << 63))
		case id == "smpl" && size >= 60 && le.Uint32(body[28:]) > 0:
			s.Loop, s.LoopStart, s.LoopEnd = true, int64(le.Uint32(body[44:])), int64(le.Uint32(body[48:]))+1
			if le.Uint32(body[28:]) > 1 || le.Uint32(body[40:]) != 0 {
				s.Notes = append(s.Notes, diag.Warningf("audio.loop", "only the first loop is kept, and it plays forward"))
			}
		}
		at += 8 + len(body)
		// A chunk of odd size is padded, except by the programs that forget to.
		if size&1 == 1 && !slices.ContainsFunc([]string{"fmt ", "data", "smpl", "LIST", "cue ", "id3 "},
			func(id string) bool { return has(data[at:], id) }) {
			at++
		}
	}
	switch {
	case !unfinished && end > int64(len(data))+8: // Some count the first 8 bytes too.
		return truncated(len(data), fmt.Sprintf("the %d bytes that its header declares", end))
	case s.Codec == "":
		return damaged(at, `the file has no "fmt " chunk`)
	case !found:
		return damaged(at, `the file has no "data" chunk`)
	}
	s.Frames = int64(len(s.pcm) / s.FrameBytes())
	s.pcm = s.pcm[:s.Frames*int64(s.FrameBytes())]
	if s.Float {
		return s.checkFinite()
	}
	return nil
}

func (s *Sound) readWAVFormat(chunk []byte, at int) error {
	if len(chunk) < 16 {
		return damaged(at, `the "fmt " chunk has only %d bytes`, len(chunk))
	}
	tag, channels, align, bits := le.Uint16(chunk), int(le.Uint16(chunk[2:])), int(le.Uint16(chunk[12:])), int(le.Uint16(chunk[14:]))
	if tag == wavExtensible {
		if len(chunk) < 40 {
			return damaged(at, `the extensible "fmt " chunk has only %d bytes`, len(chunk))
		}
		tag = le.Uint16(chunk[24:])
		if channels > 2 {
			s.Speakers = le.Uint32(chunk[20:])
		}
	}
	if tag != wavInteger && tag != wavFloat {
		return unsupported("the samples are compressed (WAV format %#x)", tag)
	}
	// Samples of 12 or 20 bits fill the top of whole bytes.
	if err := s.setFormat(resource.CodecPCM, int64(le.Uint32(chunk[4:])), channels, (bits+7)&^7); err != nil {
		return err
	}
	s.Float = tag == wavFloat
	switch {
	case s.Float && bits != 32 && bits != 64, !s.Float && (bits == 0 || bits > 32):
		return unsupported("the samples have %d bits", bits)
	case align != s.FrameBytes():
		return damaged(at, "%d channels of %d bits do not make a frame of %d bytes", channels, bits, align)
	}
	return nil
}

func (s *Sound) checkFinite() error {
	var samples [1024]float32
	size := s.Bits / 8
	for at := 0; at < len(s.pcm); at += len(samples) * size {
		part := samples[:min(len(samples), (len(s.pcm)-at)/size)]
		decodePCM(part, s.pcm[at:], &s.CookedAudio)
		if i := slices.IndexFunc(part, func(x float32) bool { return x-x != 0 }); i >= 0 {
			return diag.Errorf("audio.damaged", "a sample is not a finite number").
				At("frame %d", (at/size+i)/s.Channels).Fix("export the file again")
		}
	}
	return nil
}

func words(out []byte, values ...uint32) []byte {
	return append(out, resource.Array[uint32](values).Bytes()...)
}

// wavHeader returns what comes before a sound's samples, without the size of the file.
func wavHeader(a *resource.CookedAudio) ([]byte, error) {
	size := a.Frames * int64(a.FrameBytes())
	if size > maxFileSize {
		return nil, unsupported("the sound is too long for a WAV file").Fix("")
	}
	tag, bits := uint32(wavInteger), uint32(a.Bits+7)&^7
	if a.Float {
		tag = wavFloat
	}
	format := words(nil, tag|uint32(a.Channels)<<16, uint32(a.Rate), uint32(a.Rate*a.FrameBytes()), uint32(a.FrameBytes())|bits<<16)
	switch {
	case a.Channels > 2:
		le.PutUint16(format, wavExtensible)
		format = append(le.AppendUint16(words(format, 22|bits<<16, a.Speakers), uint16(tag)), wavGUID...)
	case a.Float:
		format = le.AppendUint16(format, 0)
	}
	out := append(words([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), uint32(len(format))), format...)
	if a.Float {
		out = words(append(out, "fact"...), 4, uint32(a.Frames))
	}
	return words(append(out, "data"...), uint32(size)), nil
}

// WAV returns the whole sound as a WAV file, with its loop in a smpl chunk.
// Lossless sounds keep their samples exactly; lossy ones get 16 bits.
func (r *Reader) WAV(ctx context.Context) ([]byte, error) {
	a := &r.layout
	out, err := wavHeader(a)
	if err == nil {
		out, err = r.appendPCM(ctx, out)
	}
	if err != nil {
		return nil, err
	}
	out = append(out, make([]byte, len(out)&1)...)
	if a.Loop {
		const middleC = 60
		out = words(append(out, "smpl"...), 60, 0, 0, uint32(1e9/a.Rate), middleC, 0, 0, 0, 1, 0,
			0, 0, uint32(a.LoopStart), uint32(a.LoopEnd-1), 0, 0)
	}
	le.PutUint32(out[4:], uint32(len(out)-8))
	return out, nil
}
