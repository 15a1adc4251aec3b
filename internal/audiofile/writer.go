package audiofile

import (
	"io"

	"github.com/gibbon-engine/gibbon/resource"
)

// A Writer makes a WAV file of 16-bit samples as they come. The file is whole after each write.
type Writer struct {
	file   io.WriterAt
	layout resource.CookedAudio
	bytes  []byte
}

// NewWriter writes a file that has no samples yet.
func NewWriter(file io.WriterAt, rate, channels int) (*Writer, error) {
	w := &Writer{file: file, layout: resource.CookedAudio{Rate: rate, Channels: channels, Bits: 16}}
	return w, w.Write(nil)
}

// Write appends whole frames of interleaved samples.
func (w *Writer) Write(samples []float32) error {
	a := &w.layout
	before := a.Frames * int64(a.FrameBytes())
	a.Frames += int64(len(samples) / a.Channels)
	header, err := wavHeader(a)
	if err != nil {
		return err
	}
	w.bytes = appendSamples(w.bytes[:0], samples, 2)
	le.PutUint32(header[4:], uint32(int64(len(header)-8+len(w.bytes))+before))
	if _, err = w.file.WriteAt(w.bytes, int64(len(header))+before); err == nil {
		_, err = w.file.WriteAt(header, 0)
	}
	return err
}
