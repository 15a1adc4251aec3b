package audiofile

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// skipID3 returns the length of the ID3v2 tags at the start of data, which is
// more than len(data) where the last is cut short.
func skipID3(data []byte) int {
	at := 0
	for at+10 <= len(data) && has(data[at:], "ID3") && data[at+3] >= 2 && data[at+3] <= 4 {
		h := data[at:]
		at += 10 + (int(h[6]&0x7f)<<21 | int(h[7]&0x7f)<<14 | int(h[8]&0x7f)<<7 | int(h[9]&0x7f))
		if h[3] == 4 && h[5]&0x10 != 0 {
			at += 10 // The footer.
		}
	}
	return at
}

// isTrailer reports whether rest is something that may follow the last frame:
// nothing, zeros, or a tag.
func isTrailer(rest []byte) bool {
	rest = bytes.TrimLeft(rest, "\x00")
	return len(rest) == 0 || has(rest, "TAG") && len(rest) >= 128 || has(rest, "APETAGEX") || has(rest, "LYRICSBEGIN") ||
		has(rest, "ID3") && len(rest) >= 10
}

// readComments takes the loop points from a Vorbis comment block, which FLAC
// has too. It reports whether the block is whole.
func (s *Sound) readComments(block []byte) bool {
	next := func() ([]byte, bool) {
		if len(block) < 4 || int64(le.Uint32(block)) > int64(len(block)-4) {
			return nil, false
		}
		text := block[4:][:le.Uint32(block)]
		block = block[4+len(text):]
		return text, true
	}
	if _, ok := next(); !ok || len(block) < 4 {
		return false
	}
	count := le.Uint32(block)
	block = block[4:]
	var length int64
	for range count {
		comment, ok := next()
		if !ok {
			return false
		}
		key, value, _ := strings.Cut(string(comment[:min(len(comment), 64)]), "=")
		var field *int64
		switch strings.ReplaceAll(strings.ToUpper(key), "_", "") {
		case "LOOPSTART":
			field = &s.LoopStart
		case "LOOPEND":
			field = &s.LoopEnd
		case "LOOPLENGTH":
			field = &length
		default:
			continue
		}
		n, err := strconv.ParseUint(strings.TrimSpace(value), 10, 32)
		if err != nil {
			s.Notes = append(s.Notes, diag.Warningf("audio.loop", "the comment %s=%q is not a number of samples and is passed over", key, value))
			continue
		}
		*field, s.Loop = int64(n), true
	}
	if length > 0 {
		s.LoopEnd = s.LoopStart + length
	}
	return true
}
