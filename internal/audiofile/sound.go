// Package audiofile takes WAV, Ogg Vorbis, FLAC and MP3 files apart, packs them
// as cooked sounds, and reads cooked sounds as they play.
//
// [Parse] checks a file and cuts it into its codec's packets without decoding
// them, which gives the exact length and the seek points in integer arithmetic.
// The libraries decode single packets, so that one [Reader] serves every codec:
// after a seek it gives the very samples that reading from the start gives.
//
// Vorbis and MP3 decode in floating point, whose last bits depend on the CPU.
// Their samples must therefore never shape cooked bytes.
//
// A Sound or a Reader is for one goroutine; any number may share their data.
//
// An MP3 is trimmed by the delay and padding in its LAME tag, and without one keeps
// its encoder's silence. Refused MP3s are MPEG 2.5, free format, intensity stereo,
// and 22,050 Hz at 160 kbit/s.
package audiofile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// The limits. Offsets and frame numbers are stored in 32 bits.
const (
	maxFileSize = 1<<32 - 1<<28
	maxFrames   = math.MaxUint32
	maxChannels = 32
	maxRate     = 768000
	maxPacket   = 1 << 22
)

// seekSpacing is the least distance between seek points, in frames. It bounds
// what a seek decodes in vain, at a cost of under 50 bytes for a second.
const seekSpacing = 8192

var le = binary.LittleEndian

// Sound is an audio file, checked and cut up. It shares the file's memory.
type Sound struct {
	resource.CookedAudio
	// Container is the file's format: wav, ogg, flac or mp3.
	Container string
	// Notes are what a person should know about the file.
	Notes []diag.Diagnostic

	pcm     []byte
	packets [][]byte
	size    int      // of the packets with their lengths
	seek    []uint32 // as in resource.CookedAudio
	// checksummed is set where checksums show that the data is as the encoder wrote it.
	checksummed bool
}

// Sniff reports whether data starts as one of the four formats does.
func Sniff(data []byte) bool {
	container, _ := identify(data)
	return container != ""
}

// identify returns the format of data and where it starts, after any tags.
func identify(data []byte) (container string, start int) {
	start = skipID3(data)
	if start > len(data) {
		return "mp3", start
	}
	switch rest := data[start:]; {
	case len(rest) >= 12 && (has(rest, "RIFF") || has(rest, "RF64")) && has(rest[8:], "WAVE"):
		return "wav", start
	case has(rest, "OggS"):
		return "ogg", start
	case has(rest, "fLaC"):
		return "flac", start
	case start > 0 || isMP3Run(rest):
		return "mp3", start
	}
	return "", 0
}

func has(data []byte, prefix string) bool {
	return len(data) >= len(prefix) && string(data[:len(prefix)]) == prefix
}

// Parse checks the structure and the checksums of an audio file.
func Parse(data []byte) (*Sound, error) {
	if int64(len(data)) > maxFileSize {
		return nil, unsupported("the file is larger than the limit of 3.75 GiB")
	}
	container, start := identify(data)
	if start > len(data) {
		return nil, truncated(len(data), "its ID3 tag")
	}
	s := &Sound{Container: container}
	var err error
	switch container {
	case "wav":
		err = s.parseWAV(data, start)
	case "ogg":
		err = s.parseOgg(data, start)
	case "flac":
		err = s.parseFLAC(data, start)
	case "mp3":
		err = s.parseMP3(data, start)
	default:
		err = diag.Errorf("audio.format", "this is not a WAV, Ogg Vorbis, FLAC or MP3 file").Fix(exportRemedy)
	}
	switch {
	case err != nil:
		return nil, err
	case s.Frames <= 0:
		return nil, diag.Errorf("audio.empty", "the sound has no samples")
	case s.Frames+s.Skip > maxFrames || int64(s.size) > math.MaxUint32:
		return nil, unsupported("the sound is longer than the limit of %d frames", int64(maxFrames))
	}
	s.settleLoop()
	return s, nil
}

func (s *Sound) setFormat(codec resource.Codec, rate int64, channels, bits int) error {
	if rate < 1 || rate > maxRate || channels < 1 || channels > maxChannels {
		return unsupported("the sound has %d channels at %d Hz; the limits are 1 to %d channels and 1 to %d Hz",
			channels, rate, maxChannels, maxRate)
	}
	s.Codec, s.Rate, s.Channels, s.Bits = codec, int(rate), channels, bits
	return nil
}

// settleLoop brings the file's loop points within the sound.
func (s *Sound) settleLoop() {
	// Tools disagree by one on whether the end is part of the loop.
	if s.LoopEnd == 0 || s.LoopEnd == s.Frames+1 {
		s.LoopEnd = s.Frames
	}
	if s.LoopStart >= s.LoopEnd || s.LoopEnd > s.Frames {
		s.Notes = append(s.Notes, diag.Warningf("audio.loop",
			"the loop from %d to %d does not lie within the sound's %d frames, so the whole sound loops",
			s.LoopStart, s.LoopEnd, s.Frames).Fix("set loopStart and loopEnd"))
		s.LoopStart, s.LoopEnd = 0, s.Frames
	}
}

// add appends a packet.
func (s *Sound) add(packet []byte) {
	var length [binary.MaxVarintLen64]byte
	s.packets = append(s.packets, packet)
	s.size += binary.PutUvarint(length[:], uint64(len(packet))) + len(packet)
}

// mark says that decoding from the next packet on first gives this frame.
func (s *Sound) mark(frame int64) {
	if n := len(s.seek); n == 0 || frame >= int64(s.seek[n-2])+seekSpacing && frame <= maxFrames {
		s.seek = append(s.seek, uint32(frame), uint32(s.size))
	}
}

// Pack returns the cooked sound, in memory from alloc.
func (s *Sound) Pack(alloc func(size int) []byte) ([]byte, error) {
	s.SeekPoints = len(s.seek) / 2
	if err := s.Validate(); err != nil {
		return nil, err
	}
	head, err := resource.Pack(&s.CookedAudio)
	if err != nil {
		return nil, err
	}
	out := alloc(len(head) + 4*len(s.seek) + len(s.pcm) + s.size)[:0]
	out = append(out, head...)
	out = append(out, resource.Array[uint32](s.seek).Bytes()...)
	out = append(out, s.pcm...)
	for _, p := range s.packets {
		out = append(binary.AppendUvarint(out, uint64(len(p))), p...)
	}
	return out, nil
}

// reader returns a reader of s that does not loop.
func (s *Sound) reader(packets int) (*Reader, error) {
	part := *s
	part.packets, part.size, part.Loop = nil, 0, false
	for _, p := range s.packets[:min(packets, len(s.packets))] {
		part.add(p)
	}
	cooked, err := part.Pack(func(size int) []byte { return make([]byte, size) })
	if err != nil {
		return nil, err
	}
	return Open(bytes.NewReader(cooked), int64(len(cooked)))
}

// Verify checks that the sound decodes. Where checksums have shown that the
// encoder wrote these bytes, it is enough that the start does.
func (s *Sound) Verify(ctx context.Context) error {
	if s.Codec == resource.CodecPCM {
		return nil
	}
	packets := len(s.packets)
	if s.checksummed {
		packets = 4
	}
	r, err := s.reader(packets)
	if err != nil {
		return err
	}
	for err == nil {
		if err = ctx.Err(); err == nil {
			err = r.fill()
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Decode turns a lossless sound into PCM.
func (s *Sound) Decode(ctx context.Context) error {
	if s.Codec != resource.CodecFLAC {
		return nil
	}
	if s.Frames*int64(s.FrameBytes()) > maxFileSize {
		return unsupported("decoded, the sound is larger than the limit of 3.75 GiB").Fix("set stream=true")
	}
	r, err := s.reader(len(s.packets))
	if err != nil {
		return err
	}
	if s.pcm, err = r.appendPCM(ctx, nil); err != nil {
		return err
	}
	s.Codec, s.Bits = resource.CodecPCM, (s.Bits+7)&^7
	s.packets, s.size, s.seek = nil, 0, nil
	return nil
}

const exportRemedy = "export it as PCM WAV, Ogg Vorbis, FLAC or MP3"

func unsupported(format string, args ...any) diag.Diagnostic {
	return diag.Errorf("audio.unsupported", format, args...).Fix(exportRemedy)
}

func damaged(at int, format string, args ...any) error {
	return diag.Errorf("audio.damaged", format, args...).At("byte %d", at).Fix("export or copy the file again")
}

func truncated(at int, inside string) error {
	return diag.Errorf("audio.truncated", "the file ends inside %s", inside).At("byte %d", at).Fix("export or copy the file again")
}
