package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// mostWrittenFrames is over four hours at 60 a second.
const mostWrittenFrames = 1_000_000

// ParseWritten returns the frames of input that is written by hand, each one step long.
// A line is a number of frames and the controls that are held through them. # begins a comment.
func ParseWritten(text string, step time.Duration) (frames []Frame, err error) {
	var held []resource.Control
	for i, line := range strings.Split(strings.TrimPrefix(text, resource.ByteOrderMark), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		count, err := strconv.Atoi(words[0])
		if err != nil || count < 1 || count > mostWrittenFrames-len(frames) {
			return nil, diag.Errorf("input.recording", "want a number of frames, up to %d in all, found %.40q", mostWrittenFrames, words[0]).
				At("line %d", i+1).Fix("write lines such as `60 key/w key/space`, or make a recording with --record")
		}
		controls, err := parseHeld(words[1:])
		if err != nil {
			return nil, diag.Errorf("input.recording", "%w", err).At("line %d", i+1)
		}
		first := len(frames)
		frames = append(frames, slices.Repeat([]Frame{{Nanoseconds: int64(step)}}, count)...)
		frames[first].Events, held = append(changes(held, controls, false), changes(controls, held, true)...), controls
	}
	if len(frames) == 0 {
		return nil, diag.Errorf("input.recording", "it has no frames").Fix("make a recording with --record")
	}
	return frames, nil
}

func parseHeld(names []string) (controls []resource.Control, err error) {
	for _, name := range names {
		c, err := resource.ParseControl(name)
		if err != nil {
			return nil, err
		}
		if c >= resource.ControlMouse && c < resource.ControlPadButtons {
			return nil, fmt.Errorf("%s is the mouse's, which only --record can write", c)
		}
		if c >= resource.ControlEither && c < resource.ControlMouse {
			c -= resource.ControlEither - resource.ControlModifiers // the left one
		}
		controls = append(controls, c)
	}
	return controls, nil
}

// changes returns the events that press, or release, those of some controls that are not among others.
func changes(some, others []resource.Control, down bool) (events []Event) {
	key, button, mods := KeyUp, PadUp, Mods(0)
	if down {
		key, button = KeyDown, PadDown
		for _, c := range some {
			if c >= resource.ControlModifiers && c < resource.ControlEither {
				mods |= [...]Mods{Ctrl, Shift, Alt, Super}[(c-resource.ControlModifiers)%4]
			}
		}
	}
	for _, c := range some {
		switch half := c - resource.ControlPadHalves; {
		case slices.Contains(others, c):
		case c < resource.ControlMouse:
			events = append(events, Event{Kind: key, Key: Key(c), Code: Key(c), Mods: mods})
		case c < resource.ControlPadAxes:
			events = append(events, Event{Kind: button, PadButton: PadButton(c - resource.ControlPadButtons)})
		case c < resource.ControlPadHalves:
			events = append(events, Event{Kind: PadMove, PadAxis: PadAxis(c - resource.ControlPadAxes), Value: one(down)})
		default:
			events = append(events, Event{Kind: PadMove, PadAxis: PadAxis(half / 2), Value: one(down) * (1 - 2*float32(half%2))})
		}
	}
	return events
}
