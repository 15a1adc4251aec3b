package editor

import (
	"time"

	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/audio/speaker"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// audition plays one sound at a time, as a game would. The device is opened for the first.
type audition struct {
	ui      *ui.UI
	button  *ui.Button
	mixer   *mix.Mixer
	speaker *speaker.Speaker
	// deaf leaves the mixer to be read by someone else.
	deaf bool
	fail func(error)

	clip  *mix.Clip
	voice *mix.Voice
	began time.Duration // when the clip's start was, or would have been, heard
	end   *ui.Timer
}

func newAudition(u *ui.UI, fail func(error)) *audition {
	a := &audition{ui: u, fail: fail}
	a.mixer = mix.New(mix.Options{Fault: func(err error) { u.Post(func() { a.stop(); fail(err) }) }})
	a.button = ui.NewIconButton(ui.IconPlay, "Play or stop. Click the waveform to play from there.", func() {
		if a.voice != nil {
			a.stop()
		} else {
			a.play(0)
		}
	}, ui.Name("play"))
	return a
}

// use changes the clip, which may be nil. What was playing goes on in the new one.
func (a *audition) use(clip *mix.Clip) {
	at, playing := a.position()
	if a.clip = clip; playing {
		a.play(at)
	}
}

func (a *audition) play(from float64) {
	if a.stop(); a.clip == nil {
		return
	}
	if a.speaker == nil && !a.deaf {
		var err error
		if a.speaker, err = speaker.Open(a.mixer); err != nil {
			a.fail(err)
			return
		}
	}
	a.voice = a.mixer.Play(a.clip, mix.Cue{From: from, Loop: a.clip.Loop}, mix.Settings{Left: 1, Right: 1, Pitch: 1})
	a.began = a.ui.Now() - time.Duration(from*float64(time.Second))
	if a.button.SetIcon(ui.IconStop); !a.clip.Loop {
		// The voice is left to end, since the device is a little behind.
		a.end = a.ui.After(time.Duration((a.clip.Duration()-from)*float64(time.Second)), a.rest)
	}
}

func (a *audition) stop() {
	if a.voice != nil {
		a.voice.Stop(0)
	}
	a.rest()
}

func (a *audition) rest() {
	a.end.Stop()
	a.voice = nil
	a.button.SetIcon(ui.IconPlay)
}

// position returns the second of the clip that is playing, if it is.
func (a *audition) position() (seconds float64, playing bool) {
	if a.voice == nil {
		return 0, false
	}
	if seconds = (a.ui.Now() - a.began).Seconds(); a.clip.Loop {
		seconds = a.clip.Wrap(seconds)
	}
	return seconds, true
}

func (a *audition) close() {
	if a.stop(); a.speaker != nil {
		a.speaker.Close()
	}
	a.mixer.Close()
}
