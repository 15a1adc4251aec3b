package mix

import (
	"errors"
	"io"

	"github.com/gibbon-engine/gibbon/internal/audiofile"
)

// A feed gives a clip's frames in the order that they are heard. Loops are unrolled
// here, so the resampler never sees a seam.
type feed interface {
	// next returns some samples, which last until the next call. With none, either the
	// clip is over or they are late.
	next() (samples []float32, over bool)
	close()
}

// A memoryFeed plays a clip that is decoded.
type memoryFeed struct {
	clip *Clip
	at   int64
	loop bool
}

func (f *memoryFeed) next() (samples []float32, over bool) {
	c, start, end := f.clip, f.at, f.clip.Frames
	if f.at = end; f.loop {
		f.at, end = c.LoopStart, c.LoopEnd
	}
	return c.samples[start*int64(c.width()) : end*int64(c.width())], start == end
}

func (*memoryFeed) close() {}

// A stream is decoded so many pieces ahead, which is half a second at 48 kHz.
const pieceFrames, piecesAhead = 4096, 6

// A streamFeed plays what its goroutine decodes.
type streamFeed struct {
	pieces chan []float32
	closed chan struct{}
	wait   bool
}

func (m *Mixer) stream(c *Clip, at int64, loop bool) *streamFeed {
	f := &streamFeed{pieces: make(chan []float32, piecesAhead), closed: make(chan struct{}), wait: m.options.Wait}
	m.streams.Go(func() {
		defer close(f.pieces)
		if err := f.decode(c, at, loop); err != nil && !errors.Is(err, io.EOF) && m.options.Fault != nil {
			m.options.Fault(c.asset.Fault(err))
		}
	})
	return f
}

func (f *streamFeed) decode(c *Clip, at int64, loop bool) error {
	r, err := audiofile.Open(c.asset, c.asset.Size)
	if err != nil {
		return err
	}
	r.Loop = loop
	r.SetPosition(at)
	// Besides those that wait, one is being played and one is being written.
	var ring [piecesAhead + 2][]float32
	for i := 0; err == nil; i = (i + 1) % len(ring) {
		if ring[i] == nil {
			ring[i] = make([]float32, pieceFrames*c.Channels)
		}
		var frames int
		if frames, err = r.Read(ring[i]); frames > 0 {
			select {
			case f.pieces <- c.fold(ring[i][:frames*c.Channels]):
			case <-f.closed:
				return nil
			}
		}
	}
	return err
}

func (f *streamFeed) next() (samples []float32, over bool) {
	more := true
	if f.wait {
		samples, more = <-f.pieces
	} else {
		select {
		case samples, more = <-f.pieces:
		default:
		}
	}
	return samples, !more
}

func (f *streamFeed) close() { close(f.closed) }
