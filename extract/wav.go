package extract

import (
	"bytes"
	"context"

	"github.com/gibbon-engine/gibbon/internal/audiofile"
)

// WAV returns a cooked sound as a WAV file of its exact length, with its loop.
// A lossless sound keeps its samples; Vorbis and MP3 are decoded to 16 bits.
func WAV(cooked []byte) ([]byte, error) {
	r, err := audiofile.Open(bytes.NewReader(cooked), int64(len(cooked)))
	if err != nil {
		return nil, err
	}
	return r.WAV(context.Background())
}
