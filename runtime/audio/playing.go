package audio

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
)

// widest is how far to one side a sound is panned, so that the other ear still hears it.
const widest = 0.9

// playing is one playing of a sound, which has a voice once its clip has loaded.
type playing struct {
	voice  *mix.Voice
	clip   *mix.Clip // the voice's
	sent   mix.Settings
	time   float64 // in the clip
	detune float32
}

func (s *System) detune(sound *resource.Sound) float32 {
	if sound.Vary == 0 {
		return 1
	}
	return float32(math.Exp2(float64(sound.Vary) * (2*s.random.Float64() - 1) / 12))
}

func loops(sound *resource.Sound, clip *mix.Clip) bool {
	return sound.Loop == "true" || sound.Loop != "false" && clip.Loop
}

// sound starts the voice of a playing, or updates it.
func (s *System) sound(p *playing, clip *mix.Clip, sound *resource.Sound, at space.Vec, held bool) {
	settings := mix.Settings{
		Bus: s.bus(sound.Bus).Bus, Left: sound.Volume, Right: sound.Volume, Pitch: sound.Pitch * p.detune, Mono: sound.Spatial, Held: held,
	}
	if sound.Spatial {
		left, right := s.place(sound, at)
		settings.Left, settings.Right = sound.Volume*left, sound.Volume*right
	}
	if p.voice == nil {
		cue := mix.Cue{From: p.time, Loop: loops(sound, clip)}
		if p.time == 0 {
			cue.Fade = float64(sound.Fade)
		}
		p.voice, p.clip = s.mixer.Play(clip, cue, settings), clip
	} else if settings != p.sent {
		p.voice.Set(settings)
	}
	p.sent = settings
}

// place returns how loud a sound at a point is on each side. It falls with the
// inverse of the distance, and evenly to nothing at Far; panning keeps its power.
func (s *System) place(sound *resource.Sound, at space.Vec) (left, right float32) {
	way := at.Sub(s.ear)
	distance, gain := way.Length(), float32(1)
	if distance >= sound.Far {
		return 0, 0
	} else if distance > sound.Near {
		gain = sound.Near / distance * (sound.Far - distance) / (sound.Far - sound.Near)
	}
	// Within Near it closes in on the middle, so it does not leap across as it passes.
	pan := float64(widest * way.Dot(s.right) / max(distance, sound.Near, 1e-6))
	return gain * float32(math.Sqrt(1-pan)), gain * float32(math.Sqrt(1+pan))
}

// silence fades the voice out, if there is one, and forgets it.
func (p *playing) silence(fade float32) {
	if p.voice != nil {
		p.voice.Stop(float64(fade))
	}
	p.voice, p.clip = nil, nil
}
