package picture

import (
	"context"
	"errors"
	"image"
	"image/color"
	"io"

	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Span is the least and the greatest sample in a stretch of a sound, full scale being 1.
type Span struct{ Low, High float32 }

// Waveform is a sound reduced for drawing.
type Waveform struct {
	resource.CookedAudio
	// Spans holds, for each channel, equal stretches from the start to the end.
	Spans [][]Span
	// Peak is the greatest magnitude of any sample.
	Peak float32
}

// ReadWaveform decodes a cooked sound, a piece at a time, into at most columns spans.
func ReadWaveform(ctx context.Context, a vfs.Asset, columns int) (*Waveform, error) {
	r, err := audiofile.Open(a, a.Size)
	if err != nil {
		return nil, a.Fault(err)
	}
	r.Loop = false
	w := &Waveform{CookedAudio: r.Layout()}
	count := min(int64(columns), w.Frames)
	for range w.Channels {
		w.Spans = append(w.Spans, make([]Span, count))
	}
	samples := make([]float32, 4096*w.Channels)
	for at := int64(0); err == nil; {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var frames int
		frames, err = r.Read(samples)
		for f := range frames {
			column := min(at*count/w.Frames, count-1)
			for c, x := range samples[f*w.Channels:][:w.Channels] {
				s := &w.Spans[c][column]
				s.Low, s.High, w.Peak = min(s.Low, x), max(s.High, x), max(w.Peak, x, -x)
			}
			at++
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, a.Fault(err)
	}
	return w, nil
}

// Column returns the span of a channel in the xth of so many columns.
func (w *Waveform) Column(channel, x, columns int) (s Span) {
	spans := w.Spans[channel]
	first := x * len(spans) / columns
	for _, part := range spans[first:max((x+1)*len(spans)/columns, first+1)] {
		s.Low, s.High = min(s.Low, part.Low), max(s.High, part.High)
	}
	return s
}

// Thumbnail draws the first channel as bars, at full height whatever its level.
func (w *Waveform) Thumbnail(side int, ink color.NRGBA) *image.NRGBA {
	const pitch, bar = 6, 4
	out := image.NewNRGBA(image.Rect(0, 0, side, side))
	columns := side/pitch - 4
	for x := range columns {
		s := w.Column(0, x, columns)
		reach := max(int(max(s.High, -s.Low)/max(w.Peak, 1e-4)*float32(side)*0.32), 2)
		for y := side/2 - reach; y < side/2+reach; y++ {
			for i := range bar {
				out.SetNRGBA((x+2)*pitch+i, y, ink)
			}
		}
	}
	return out
}
