package mix

import (
	"math"
	"slices"
)

const (
	// glide is the blocks over which a volume changes: a frame of a game at 60 Hz.
	glide = 4
	// quickest is the most that a fade covers in a block.
	quickest = 0.5
	// A clip that begins or ends further from zero than abrupt is ramped there, the end over taper frames.
	abrupt, taper = 1.0 / 512, 128
	// maxSample bounds what a floating-point clip can hold, damaged or not.
	maxSample = 256
)

// Settings are what may change while a voice plays.
type Settings struct {
	// Bus is nil for the master.
	Bus *Bus
	// Left and Right multiply the samples of each side.
	Left, Right float32
	// Pitch multiplies the speed, from 1/16 to 16.
	Pitch float32
	// Mono plays the mean of a stereo clip's channels on both sides.
	Mono bool
	// Held fades the voice out quickly and keeps its place.
	Held bool
}

// A Cue says how a voice begins.
type Cue struct {
	// From is the second of the clip to begin at, and Fade the seconds to come in over.
	From, Fade float64
	// Loop repeats the clip's loop, which is all of it unless it says otherwise.
	Loop bool
}

// A Voice is one playing of a clip. Once that has ended its methods do nothing.
type Voice struct {
	mixer    *Mixer
	clip     *Clip
	feed     feed // nil once it has ended
	settings Settings

	// window has the frames around the position at, by channel, and pending what the feed gave after them.
	window  [][]float32
	pending []float32
	at      int64
	// last is where in the window the clip ends, once over is set.
	last        int
	over, begun bool

	// The volumes glide from smooth to aim, which follows wanted. The fade's level
	// multiplies them, and heard is that product at the end of the last block.
	wanted, aim, smooth, heard [2]float32
	gliding                    int
	level, slope               float32
	stopped                    bool
}

// Play begins a voice. Past [MaxVoices] it has ended at once.
func (m *Mixer) Play(c *Clip, cue Cue, s Settings) *Voice {
	v := &Voice{mixer: m, clip: c, level: 1, slope: slopeOf(cue.Fade)}
	if cue.Fade > 0 {
		v.level = 0
	}
	from, end := max(cue.From, 0), c.Frames
	if cue.Loop {
		from, end = c.Wrap(from), c.LoopEnd-1
	}
	var at int64
	if from > 0 {
		at = int64(min(math.Round(from*float64(c.Rate)), float64(end)))
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.voices) >= MaxVoices {
		return v
	}
	if m.kernel == nil {
		m.kernel = newKernel()
	}
	if v.feed = (&memoryFeed{c, at, cue.Loop}); c.Stream {
		v.feed = m.stream(c, at, cue.Loop)
	}
	for range c.width() {
		v.window = append(v.window, make([]float32, reach, 8*block))
	}
	v.at = reach * unit
	v.set(s)
	m.voices = append(m.voices, v)
	return v
}

func slopeOf(seconds float64) float32 {
	if seconds > 0 {
		return min(float32(block/(Rate*seconds)), quickest)
	}
	return quickest
}

// Set changes the settings.
func (v *Voice) Set(s Settings) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.set(s)
}

func (v *Voice) set(s Settings) {
	if s.Bus == nil {
		s.Bus = v.mixer.buses[Master]
	}
	if s.Held != v.settings.Held && v.begun && !v.stopped {
		v.slope = quickest
	}
	s.Left, s.Right, s.Pitch = within(s.Left, 0, maxGain), within(s.Right, 0, maxGain), within(s.Pitch, 1.0/16, 16)
	v.settings = s
}

// Stop fades the voice out over some seconds, or 8 ms at the least, and ends it.
func (v *Voice) Stop(fade float64) {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	v.stopped, v.slope = true, slopeOf(fade)
}

// Ended reports whether the voice has gone silent for good.
func (v *Voice) Ended() bool {
	v.mixer.mu.Lock()
	defer v.mixer.mu.Unlock()
	return v.feed == nil
}

func (v *Voice) end() {
	v.feed.close()
	v.feed, v.window, v.pending = nil, nil, nil
}

// resting reports whether the voice has faded out, or has been told to before it began.
func (v *Voice) resting() bool { return (v.stopped || v.settings.Held) && (v.level == 0 || !v.begun) }

func (v *Voice) loudness() float32 {
	if v.resting() {
		return 0
	}
	return v.wanted[0] + v.wanted[1]
}

// addTo adds the next block, and reports whether there is more.
func (v *Voice) addTo(sum *[2 * block]float32) bool {
	if v.resting() {
		return !v.stopped
	}
	step := int64(math.Round(float64(v.settings.Pitch) * float64(v.clip.Rate) / Rate * unit))
	span := int(step*block/unit) + 1
	// A block more than this one needs, so that there is time to fade if the rest is late.
	spare := v.fill(int(v.at/unit) + reach + taper + 2*span)
	if spare < -span {
		v.heard = [2]float32{}
		return !v.stopped
	}
	from := v.ramp()
	if spare < 0 {
		v.heard = [2]float32{}
	}
	if from != ([2]float32{}) || v.heard != from {
		out := &v.mixer.scratch
		v.mixer.kernel.resample(out, v.window, v.at, step)
		left, right := &out[0], &out[len(v.window)-1]
		if v.settings.Mono && left != right {
			for i, x := range right {
				left[i] = (left[i] + x) / 2
			}
			right = left
		}
		leftward, rightward := (v.heard[0]-from[0])/block, (v.heard[1]-from[1])/block
		for i := range block {
			sum[2*i] += left[i] * (from[0] + leftward*float32(i))
			sum[2*i+1] += right[i] * (from[1] + rightward*float32(i))
		}
	}
	v.at += step * block
	passed := int(v.at/unit) - reach
	for c, frames := range v.window {
		v.window[c] = frames[:copy(frames, frames[passed:])]
	}
	v.at, v.last = v.at-int64(passed)*unit, v.last-passed
	return !v.over || v.last+taps/2 > reach
}

// ramp moves the volumes on by a block, and returns what they were.
func (v *Voice) ramp() (from [2]float32) {
	if !v.begun {
		v.begun, v.aim, v.smooth = true, v.wanted, v.wanted
		// A clip that starts from silence keeps its attack.
		if max(abs(v.window[0][reach]), abs(v.window[len(v.window)-1][reach])) <= abrupt {
			v.heard = [2]float32{v.wanted[0] * v.level, v.wanted[1] * v.level}
		}
	}
	if v.aim != v.wanted {
		v.aim, v.gliding = v.wanted, glide
	}
	if v.stopped || v.settings.Held {
		v.level = max(v.level-v.slope, 0)
	} else {
		v.level = min(v.level+v.slope, 1)
	}
	from, v.gliding = v.heard, max(v.gliding-1, 0)
	for c, aim := range v.aim {
		v.smooth[c] = aim + (v.smooth[c]-aim)*float32(v.gliding)/float32(v.gliding+1)
		v.heard[c] = v.smooth[c] * v.level
	}
	return from
}

// fill lengthens the window to a number of frames, with silence after the clip's
// end, and returns how many it has to spare: less than none if a stream is late.
func (v *Voice) fill(frames int) (spare int) {
	width := len(v.window)
	for have := len(v.window[0]); have < frames; have = len(v.window[0]) {
		if len(v.pending) == 0 && !v.over {
			if v.pending, v.over = v.feed.next(); v.over {
				v.last = have
				v.soften()
			} else if len(v.pending) == 0 {
				break
			}
		}
		n := frames - have
		if !v.over {
			n = min(n, len(v.pending)/width)
		}
		for c := range v.window {
			v.window[c] = slices.Grow(v.window[c], n)[:have+n]
			added := v.window[c][have:]
			if v.over {
				clear(added)
				continue
			}
			for i := range added {
				if added[i] = v.pending[i*width+c]; !(abs(added[i]) <= maxSample) {
					added[i] = 0
				}
			}
		}
		v.pending = v.pending[min(n*width, len(v.pending)):]
	}
	return len(v.window[0]) - frames
}

// soften tapers the window's end, if the clip is cut off there.
func (v *Voice) soften() {
	for _, frames := range v.window {
		if tail := frames[max(len(frames)-taper, reach):]; len(tail) > 0 && abs(tail[len(tail)-1]) > abrupt {
			for i := range tail {
				tail[i] *= float32(len(tail)-i) / float32(len(tail))
			}
		}
	}
}
