// Package audio gives a world its sound: the components sound, listener and fader,
// one-shots, and the volumes of buses. Package mix makes the samples.
//
// All that a game can observe, such as whether a sound is playing and when it
// finishes, follows the game's time and not the device's. So a game plays the same
// with any device or none.
//
// A System serves the goroutine of its world. In a world without one, as in an
// editor, the components do nothing.
package audio

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Clips loads sounds. There is no placeholder: one that failed is silent.
var Clips = &asset.Kind[mix.Clip]{Type: resource.TypeAudio, Read: func(j *asset.Job) (*mix.Clip, error) {
	return mix.Load(context.Background(), j.Asset)
}}

// Listener is the component that spatial sounds are heard from. The first visible one is used.
type Listener struct{ resource.Listener }

// Fader is the component that scales a bus while its node is visible.
type Fader struct{ resource.Fader }

// Register adds the components.
func Register(types *world.Types) {
	world.Register[Source](types, resource.NodeSound)
	world.Register[Listener](types, resource.NodeListener)
	world.Register[Fader](types, resource.NodeFader)
}

const (
	// MaxBuses is how many buses a world can name. Any further name means the master.
	MaxBuses = 256
	// clipMemory is how many seconds the clip of a one-shot stays loaded after its last use.
	clipMemory = 60
)

// Options connect a system to what is outside its world. Both may be nil.
type Options struct {
	// Camera returns the place to hear from without a listener.
	Camera func() space.Transform
	// Needed is called before the first clip is loaded, which is the time to open a device.
	Needed func()
}

// A System is the sound of one world.
type System struct {
	world   *world.World
	mixer   *mix.Mixer
	options Options
	random  *rand.Rand

	buses map[string]*bus
	shots []*shot
	clips map[resource.Ref]*keptClip
	// ear is where sounds are heard from, and right the way to its right.
	ear, right space.Vec
}

type bus struct {
	*mix.Bus
	// volume is as it was set, faded that with the faders', and sent what the mixer has.
	volume, faded, sent float32
}

type keptClip struct {
	handle asset.Handle[mix.Clip]
	idle   float32
}

// A shot is a playing that nothing can stop. It follows its node while that lives.
type shot struct {
	playing
	sound resource.Sound
	clip  *keptClip
	node  world.Node
	at    space.Vec
}

// New gives a world sound, as a service. Call it before a scene is loaded.
func New(w *world.World, mixer *mix.Mixer, options Options) *System {
	s := &System{
		world: w, mixer: mixer, options: options, random: rand.New(new(rand.PCG)), right: space.Vec{1, 0, 0},
		buses: map[string]*bus{}, clips: map[resource.Ref]*keptClip{},
	}
	s.bus(mix.Master)
	world.Provide(w, s)
	return s
}

// Mixer returns what the system plays through.
func (s *System) Mixer() *mix.Mixer { return s.mixer }

func (s *System) load(clip resource.Ref) asset.Handle[mix.Clip] {
	if needed := s.options.Needed; needed != nil && !clip.IsZero() {
		s.options.Needed = nil
		needed()
	}
	return asset.Load(s.world.Assets(), Clips, clip, asset.High)
}

func (s *System) bus(name string) *bus {
	name = cmp.Or(name, mix.Master)
	if s.buses[name] == nil {
		if len(s.buses) >= MaxBuses {
			return s.buses[mix.Master]
		}
		s.buses[name] = &bus{s.mixer.Bus(name), 1, 1, 1}
	}
	return s.buses[name]
}

// SetVolume sets a bus's volume for the rest of the run. Faders multiply it.
func (s *System) SetVolume(bus string, volume float32) { s.bus(bus).volume = volume }

// Volume returns what [System.SetVolume] set, or 1.
func (s *System) Volume(bus string) float32 { return s.bus(bus).volume }

// Play plays a sound once, to its end, even through a pause unless it is spatial. It
// is then heard from a point. Begin from resource.Default[resource.Sound]().
func (s *System) Play(sound resource.Sound, at space.Vec) {
	var node world.Node
	if sound.Spatial {
		node = s.world.Root()
	}
	s.shoot(sound, node, at)
}

func (s *System) shoot(sound resource.Sound, node world.Node, at space.Vec) {
	if sound.Clip.IsZero() || len(s.shots) >= mix.MaxVoices/2 { // The rest are for sources.
		return
	}
	clip := s.clips[sound.Clip]
	if clip == nil {
		clip = &keptClip{handle: s.load(sound.Clip)}
		s.clips[sound.Clip] = clip
	}
	sound.Loop = "false"
	s.shots = append(s.shots, &shot{playing{detune: s.detune(&sound)}, sound, clip, node, at})
}

// Update tells the mixer of all that has changed. Call it after each update of the world.
func (s *System) Update(dt float32) {
	s.listen()
	s.fade()
	for n, source := range world.Each[Source](s.world) {
		source.voice(n)
	}
	s.shots = slices.DeleteFunc(s.shots, func(shot *shot) bool { return !s.follow(shot) })
	maps.DeleteFunc(s.clips, func(_ resource.Ref, c *keptClip) bool {
		if c.idle += dt; c.idle > clipMemory {
			c.handle.Release()
		}
		return c.idle > clipMemory
	})
}

// follow keeps a shot's voice up to date, and reports whether it still has one to come or to hear.
func (s *System) follow(shot *shot) bool {
	shot.clip.idle = 0
	switch root := s.world.Root(); {
	case shot.node == root || shot.node == world.Node{}:
	case shot.node.Alive():
		shot.at = shot.node.World().Origin()
	default:
		shot.node = root
	}
	clip := cmp.Or(shot.playing.clip, shot.clip.handle.Get())
	if clip == nil {
		return shot.clip.handle.State() == asset.Loading
	}
	s.sound(&shot.playing, clip, &shot.sound, shot.at, shot.node.Paused())
	return !shot.voice.Ended()
}

func (s *System) listen() {
	view := space.Identity()
	if s.options.Camera != nil {
		view = s.options.Camera()
	}
	s.ear = view.Origin()
	for n, l := range world.Each[Listener](s.world) {
		if n.Visible() {
			if s.ear = n.World().Origin(); l.Turns {
				view = n.World()
			}
			break
		}
	}
	s.right = view.Axis(0).Unit()
}

func (s *System) fade() {
	for _, b := range s.buses {
		b.faded = b.volume
	}
	for n, f := range world.Each[Fader](s.world) {
		if b := s.bus(f.Bus); n.Visible() && f.Mute {
			b.faded = 0
		} else if n.Visible() {
			b.faded *= f.Volume
		}
	}
	for _, b := range s.buses {
		if b.faded != b.sent {
			b.sent = b.faded
			b.SetVolume(b.faded)
		}
	}
}

// Close lets go of the clips of one-shots. The mixer is its maker's to close.
func (s *System) Close() {
	for _, c := range s.clips {
		c.handle.Release()
	}
}
