package audiofile

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

const (
	// mp3DecoderDelay is the lag of the standard's filter bank, in frames of sound.
	mp3DecoderDelay = 529
	// mp3Reservoir is how far before its own header a frame's data may start.
	mp3Reservoir = 511
)

// mp3Header is the first four bytes of an MPEG audio frame.
type mp3Header uint32

const (
	mp3Intensity mp3Header = 1 << 4
	mp3MidSide   mp3Header = 1 << 5
	mp3Padded    mp3Header = 1 << 9
	mp3Bitrate   mp3Header = 15 << 12
	// mp3Stream is the bits that every frame of a file shares: sync, version, layer and rate.
	mp3Stream mp3Header = 0xfffe0c00
)

// readMP3Header reports whether b starts with a Layer III header.
func readMP3Header(b []byte) (mp3Header, bool) {
	if len(b) < 4 {
		return 0, false
	}
	h := mp3Header(be.Uint32(b))
	return h, h>>21 == 0x7ff && h>>19&3 != 1 && h>>17&3 == 1 && h>>10&3 != 3 && h&mp3Bitrate != 0 && h&mp3Bitrate != mp3Bitrate && h&3 != 2
}

// granules is 2 in MPEG-1, and 1 at the low rates of its successors.
func (h mp3Header) granules() int { return int(h>>19&1) + 1 }

func (h mp3Header) rate() int {
	return [4]int{44100, 48000, 32000}[h>>10&3] >> [4]int{2, 0, 1, 0}[h>>19&3]
}

func (h mp3Header) channels() int { return 2 - int(h>>6&(h>>7)&1) }

// joint reports whether the frame is joint stereo and uses the given tool.
func (h mp3Header) joint(tool mp3Header) bool { return h>>6&3 == 1 && h&tool != 0 }

func (h mp3Header) bitrate() int {
	return 1000 * int([2][16]uint16{
		{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}[h.granules()-1][h>>12&15])
}

func (h mp3Header) size() int { return 72*h.granules()*h.bitrate()/h.rate() + int(h>>9&1) }

// side returns where the side information starts and ends. Main data follows it.
func (h mp3Header) side() (start, end int) {
	start = 6 - 2*int(h>>16&1)
	return start, start + [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1]
}

// reach returns how many bytes of the frame's data lie in earlier frames.
func (h mp3Header) reach(frame []byte) int {
	start, _ := h.side()
	return int(be.Uint16(frame[start:])) >> (9 - h.granules())
}

// misread reports whether the library takes the frame for a byte shorter than
// it is, as it does with padded frames at 22050 Hz and half the bitrates.
func (h mp3Header) misread() bool {
	return h.granules() == 1 && h&mp3Padded != 0 && 144*h.bitrate()/h.rate()%2 == 0
}

// isMP3Run reports whether b starts with three frames, or is fewer and no more.
func isMP3Run(b []byte) bool {
	first, ok := readMP3Header(b)
	for range 3 {
		h, valid := readMP3Header(b)
		if !ok || !valid || h&mp3Stream != first&mp3Stream {
			return false
		}
		if h.size()+4 > len(b) {
			break
		}
		b = b[h.size():]
	}
	return true
}

// gapless is what the Xing or Info frame, and the LAME tag in it, say.
type gapless struct {
	frames, delay, padding int
	trims                  bool
	// crc, where length is not zero, covers the audio up to length bytes from the frame's start.
	length int
	crc    uint16
}

// readGapless reports whether the frame holds facts about the file and no sound.
func readGapless(frame []byte, h mp3Header) (g gapless, ok bool) {
	start, end := h.side()
	tag := frame[end-(start-4):] // Its place takes no notice of a checksum.
	if !has(tag, "Xing") && !has(tag, "Info") || len(tag) < 8 {
		return g, len(frame) > 36 && has(frame[36:], "VBRI")
	}
	flags := be.Uint32(tag[4:])
	tag = tag[8:]
	if flags&1 != 0 && len(tag) >= 4 {
		g.frames = int(be.Uint32(tag))
	}
	for bit, size := range [4]int{4, 4, 100, 4} {
		tag = tag[min(len(tag), size*int(flags>>bit&1)):]
	}
	if len(tag) >= 36 && tag[0] != 0 {
		g.delay, g.padding, g.trims = int(be.Uint16(tag[21:])>>4), int(be.Uint16(tag[22:])&0xfff), true
		g.length, g.crc = int(be.Uint32(tag[28:])), be.Uint16(tag[32:])
	}
	return g, true
}

func (s *Sound) parseMP3(data []byte, at int) error {
	if len(data)-at < 4 {
		return truncated(len(data), "its first MP3 frame")
	}
	// Taggers leave padding that the tag's size does not count.
	for limit := min(at+1<<16, len(data)); !isMP3Run(data[at:]); at++ {
		if at >= limit {
			return unsupported("no MPEG Layer III frames of a standard bitrate follow the ID3 tag")
		}
	}
	first, _ := readMP3Header(data[at:])
	if err := s.setFormat(resource.CodecMP3, int64(first.rate()), first.channels(), 16); err != nil {
		return err
	}
	if s.Rate < 16000 {
		return unsupported("the file is MPEG 2.5 (%d Hz), and MP3 is read from 16000 Hz up", s.Rate)
	}
	var info gapless
	var intensity bool
	start, audio := at, at
	perFrame, leastData, reservoir := int64(576*first.granules()), mp3Reservoir, 0
	for !isTrailer(data[at:]) {
		h, ok := readMP3Header(data[at:])
		switch {
		case len(data)-at < 4 || ok && h.size() > len(data)-at:
			return truncated(len(data), "an MP3 frame")
		case !ok:
			return damaged(at, "no MP3 frame starts here")
		case h&mp3Stream != first&mp3Stream || h.channels() != s.Channels:
			return unsupported("the sample rate or the number of channels changes").At("byte %d", at)
		case h.misread() && h.bitrate() == 160000:
			return unsupported("MP3 at 22050 Hz is read up to 144 kbit/s")
		}
		frame := data[at:][:h.size()]
		if at == start {
			if info, ok = readGapless(frame, h); ok {
				at += len(frame)
				audio = at
				continue
			}
		}
		_, head := h.side()
		// A file that was cut from a longer one starts with frames that lack their data.
		if h.reach(frame) > reservoir && at-audio > 4*mp3Reservoir {
			return damaged(at, "the frame's data starts before that of the frame before it")
		}
		leastData, reservoir = min(leastData, len(frame)-head), h.reach(frame)+len(frame)-head
		intensity = intensity || h.joint(mp3Intensity)
		s.mark(s.Frames)
		s.add(frame)
		s.Frames, at = s.Frames+perFrame, at+len(frame)
	}
	// After a seek the reservoir must fill, and then the overlap and the filter bank.
	s.Warmup = int64(mp3Reservoir/max(leastData, 1)+3) * perFrame
	if len(s.packets) < info.frames-1 { // Some encoders count the Info frame.
		return truncated(len(data), fmt.Sprintf("its sound, after %d of %d MP3 frames", len(s.packets), info.frames))
	}
	if end := start + info.length; info.crc != 0 && end > audio {
		if len(s.packets) < info.frames && end > len(data) {
			return truncated(len(data), "its sound, before the last MP3 frame")
		}
		if s.checksummed = lameCRC(data[audio:at]) == info.crc; !s.checksummed {
			s.Notes = append(s.Notes, diag.Warningf("audio.checksum", "the sound fails the encoder's checksum, so it was edited or damaged after encoding").
				Fix("listen to it, or encode it again"))
		}
	}
	if intensity { // The decoder gets its high tones wrong.
		return unsupported("the MP3 uses intensity stereo, which cannot be decoded faithfully")
	}
	if !info.trims {
		s.Notes = append(s.Notes, diag.Notef("audio.gap", "the file does not say how much silence its encoder added, so a loop of it would have a gap").
			Fix("to loop it, set loopStart and loopEnd, or encode it with LAME or as Ogg Vorbis"))
		return nil
	}
	s.Skip = int64(info.delay + mp3DecoderDelay)
	s.Frames -= int64(info.delay + max(info.padding, mp3DecoderDelay))
	return nil
}
