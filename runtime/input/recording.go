package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// recordingStart is the first line of a recording. The number changes with those
// of the kinds of event.
const recordingStart = `{"gibbon-input":2}`

// A Frame is all that reaches a game from outside in one frame. A game that is
// given the same frames again does the same.
type Frame struct {
	Nanoseconds int64 // since the frame before
	Events      []Event
}

// Elapsed returns the time since the frame before.
func (f Frame) Elapsed() time.Duration { return time.Duration(f.Nanoseconds) }

// A Recorder writes frames, as a line of JSON each. It holds nothing back, so a
// game that crashes leaves a recording that leads up to the crash.
type Recorder struct {
	w    io.Writer
	line bytes.Buffer
}

// NewRecorder starts a recording.
func NewRecorder(w io.Writer) *Recorder {
	r := &Recorder{w: w}
	r.line.WriteString(recordingStart + "\n")
	return r
}

// Add writes a frame.
func (r *Recorder) Add(f Frame) error {
	v, err := resource.Encode(&f)
	if err != nil {
		return err
	}
	r.line.Write(append(v.AppendCompact(r.line.AvailableBuffer()), '\n'))
	_, err = r.line.WriteTo(r.w)
	return err
}

// ReadRecording returns the frames that a [Recorder] wrote.
func ReadRecording(r io.Reader) (frames []Frame, err error) {
	const longestLine = 16 << 20
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, longestLine)
	if !lines.Scan() || string(bytes.Trim(lines.Bytes(), "\ufeff ")) != recordingStart {
		return nil, diag.Errorf("input.recording", "this is not a recording that this player can replay").Fix("make one with --record")
	}
	for err == nil && lines.Scan() {
		var f Frame
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if f, err = readFrame(lines.Bytes()); err == nil {
			frames = append(frames, f)
		}
	}
	if err = errors.Join(err, lines.Err()); err != nil {
		return nil, diag.Errorf("input.recording", "it is damaged: %w", err).At("frame %d", len(frames)+1)
	}
	return frames, nil
}

func readFrame(line []byte) (f Frame, err error) {
	v, err := resource.ParseValue(line)
	if err == nil {
		err = resource.Decode(v, &f)
	}
	if err == nil && f.Nanoseconds < 0 {
		err = errors.New("its time is negative")
	}
	return f, err
}
