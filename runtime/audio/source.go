package audio

import (
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Finished is the signal of a source that has played to its clip's end.
const Finished = "finished"

// Source is the component "sound".
type Source struct {
	resource.Sound
	system *System `gibbon:",service"`

	node       world.Node
	handle     asset.Handle[mix.Clip]
	now        playing
	on, paused bool
	looping    bool // as the voice was begun
}

// Init implements [world.Initer].
func (s *Source) Init(n world.Node) {
	if s.node = n; s.system == nil {
		return
	}
	s.handle.Release() // Another component's Init may have set the clip.
	if s.handle = s.system.load(s.Clip); s.Autoplay {
		s.Play()
	}
}

// Changed implements [world.Changer]. A new clip takes over from its start, if one
// is playing or Autoplay is set.
func (s *Source) Changed(world.Node) {
	if s.system == nil || s.handle.Ref() == s.Clip {
		return
	}
	s.handle.Release()
	s.handle = s.system.load(s.Clip)
	again := s.on || s.Autoplay
	if s.Halt(); again {
		s.Play()
	}
}

// Stop implements [world.Stopper].
func (s *Source) Stop(world.Node) {
	s.Halt()
	s.handle.Release()
}

// Receive implements [world.Receiver].
func (s *Source) Receive(_ world.Node, signal world.Signal) {
	switch signal.Call {
	case "play":
		s.Play()
	case "overlap":
		s.Overlap()
	case "stop":
		s.Halt()
	case "pause":
		s.Pause()
	case "resume":
		s.Resume()
	}
}

// Play plays the clip from its start, as soon as it has loaded.
func (s *Source) Play() {
	if s.Halt(); s.system != nil && !s.Clip.IsZero() {
		s.on, s.now.detune = true, s.system.detune(&s.Sound)
	}
}

// Overlap plays the clip once more, beside whatever is playing. That runs to its
// end even if the node goes.
func (s *Source) Overlap() {
	if s.system != nil {
		s.system.shoot(s.Sound, s.node, s.node.World().Origin())
	}
}

// Halt fades out what Play began.
func (s *Source) Halt() {
	s.now.silence(s.Fade)
	s.now.time, s.on, s.paused = 0, false, false
}

// Pause holds what is playing until Resume.
func (s *Source) Pause() { s.paused = s.on }

// Resume undoes Pause.
func (s *Source) Resume() { s.paused = false }

// Playing reports whether it is between Play and the end, and Pause does not hold it.
func (s *Source) Playing() bool { return s.on && !s.paused }

// Time returns the second of the clip that is playing.
func (s *Source) Time() float32 { return float32(s.now.time) }

// Seek moves what is playing to a second of the clip.
func (s *Source) Seek(time float32) {
	if !s.on {
		return
	}
	s.now.silence(0)
	if s.now.time = 0; time > 0 {
		s.now.time = float64(time)
	}
}

// Duration returns the clip's length in seconds, or zero until it has loaded.
func (s *Source) Duration() float32 {
	if clip := s.handle.Get(); clip != nil {
		return float32(clip.Duration())
	}
	return 0
}

// Update implements [world.Updater]. It counts the time that the voice has been heard for.
func (s *Source) Update(n world.Node, dt float32) {
	clip := s.now.clip
	if !s.Playing() || clip == nil && s.handle.State() != asset.Failed {
		return
	}
	s.now.time += float64(dt * s.Pitch * s.now.detune)
	if clip != nil && s.looping {
		s.now.time = clip.Wrap(s.now.time)
	} else if clip == nil || s.now.time >= clip.Duration() {
		// The voice stays, since a device is always a little behind.
		s.on, s.now.time = false, 0
		n.Emit(world.Signal{Name: Finished})
	}
}

// voice gives the mixer the source as it is at the end of a frame.
func (s *Source) voice(n world.Node) {
	clip := s.handle.Get()
	if s.now.voice != nil && (clip != s.now.clip || s.on && s.looping != loops(&s.Sound, clip) || !s.on && s.now.voice.Ended()) {
		s.now.silence(0) // After a reload or a change of Loop, a new voice takes over at the same time.
	}
	if clip != nil && (s.on || s.now.voice != nil) {
		s.looping = loops(&s.Sound, clip)
		s.system.sound(&s.now, clip, &s.Sound, n.World().Origin(), s.paused || n.Paused())
	}
}
