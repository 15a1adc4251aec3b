package resource

import (
	"errors"
	"fmt"
)

// Audio is the properties of a sound. The payload is the audio file as it came.
type Audio struct {
	// Container is the payload's file format: wav, ogg, flac or mp3.
	Container string `gibbon:",readonly"`
	Rate      int    `gibbon:",readonly"`
	Channels  int    `gibbon:",readonly"`
	// Frames is the length in samples per channel, without an encoder's padding.
	Frames int64 `gibbon:",readonly"`

	// Stream chooses between reading the sound compressed as it plays and holding
	// it decoded in memory. With auto, sounds longer than ten seconds stream.
	Stream string `gibbon:",default=auto,oneof=auto true false"`
	// Loop makes the sound repeat from LoopStart up to, but without, LoopEnd.
	// A LoopEnd of zero is the end of the sound. The file's loop points set all three.
	Loop      bool
	LoopStart int64 `gibbon:",range=0 4294967295"`
	LoopEnd   int64 `gibbon:",range=0 4294967295"`
}

// LoopRange returns the first frame of the loop and the one after its last.
func (a *Audio) LoopRange() (start, end int64) {
	if a.LoopEnd == 0 {
		return a.LoopStart, a.Frames
	}
	return a.LoopStart, a.LoopEnd
}

// Codec is how the samples of a cooked sound are stored.
type Codec string

// The codecs.
const (
	CodecPCM    Codec = "pcm"
	CodecFLAC   Codec = "flac"
	CodecVorbis Codec = "vorbis"
	CodecMP3    Codec = "mp3"
)

// CookedAudio is the layout of a cooked sound. The body holds the seek points
// and then the data.
//
// PCM data is interleaved little-endian samples as in a WAV file, so unsigned
// at 8 bits. Other data is the codec's packets or frames, each after its length
// as a uvarint; Vorbis starts with its identification and setup headers.
type CookedAudio struct {
	Codec    Codec `gibbon:",default=pcm,oneof=pcm flac vorbis mp3"`
	Rate     int   `gibbon:",range=1 768000"`
	Channels int   `gibbon:",range=1 32"`
	// Speakers is the channel mask of an extensible WAV file. Zero means WAV's usual order.
	Speakers uint32
	// Bits is the size of a sample, and 16 for the lossy codecs.
	Bits  int `gibbon:",default=16,range=4 64"`
	Float bool
	// Frames is the exact length in samples per channel.
	Frames int64 `gibbon:",range=1 4294967295"`
	// Stream says to decode while playing. Without it, decode once when loading.
	Stream bool
	// Loop says to go on at LoopStart on reaching LoopEnd.
	Loop      bool
	LoopStart int64
	LoopEnd   int64

	// Skip is how many frames the decoder gives before the sound begins.
	Skip int64 `gibbon:",range=0 4294967295"`
	// Warmup is how many frames are wrong after starting at any seek point but the first.
	Warmup int64 `gibbon:",range=0 4294967295"`
	// SeekPoints counts pairs of uint32: the number of the first frame that comes
	// out, Skip included, when decoding starts at an offset in the data; and that offset.
	SeekPoints int `gibbon:",range=0 16777216"`
}

// Validate implements [Validator].
func (a *CookedAudio) Validate() error {
	whole := a.Bits%8 == 0 && a.Bits <= 32
	if a.Float {
		whole = a.Bits == 32 || a.Bits == 64
	}
	switch {
	case a.Rate == 0 || a.Channels == 0 || a.Frames == 0:
		return errors.New("the data is not a sound")
	case a.Codec == CodecPCM && !whole, a.Codec != CodecPCM && (a.Float || a.Bits > 24):
		return fmt.Errorf("%s cannot have samples of %d bits", a.Codec, a.Bits)
	case a.Codec != CodecPCM && a.SeekPoints == 0:
		return errors.New("a compressed sound needs a seek point")
	case a.LoopStart < 0 || a.LoopStart >= a.LoopEnd || a.LoopEnd > a.Frames:
		return fmt.Errorf("the loop from %d to %d does not lie within the sound's %d frames", a.LoopStart, a.LoopEnd, a.Frames)
	}
	return nil
}

// FrameBytes returns the size of one frame as PCM.
func (a *CookedAudio) FrameBytes() int { return (a.Bits + 7) / 8 * a.Channels }
