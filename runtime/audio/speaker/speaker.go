// Package speaker plays a mixer on the system's sound device, and follows the user's
// choice of device. It stands on SDL3, the add-on "sdl3", whose thread reads the
// mixer whenever the device wants more.
//
// Open and Close belong to the goroutine of the windows, if there are any.
package speaker

import (
	"runtime"
	"sync/atomic"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
)

// A Speaker is an open device.
type Speaker struct {
	lib    *sdl.Library
	stream uintptr
	mixer  *mix.Mixer
	buffer [2048]float32
	held   atomic.Bool
}

// Open begins to play. A process can open some 2,000 in all.
func Open(m *mix.Mixer) (*Speaker, error) {
	lib, err := sdl.Load()
	if err != nil {
		return nil, err
	}
	runtime.LockOSThread() // SDL keeps the reason for a failure by thread.
	defer runtime.UnlockOSThread()
	lib.SetHint("SDL_NO_SIGNAL_HANDLERS", "1") // signals are Go's
	if !lib.InitSubSystem(sdl.InitAudio) {
		return nil, lib.Failure("there is no sound device")
	}
	s := &Speaker{lib: lib, mixer: m}
	spec := sdl.AudioSpec{Format: sdl.AudioFloat32, Channels: 2, Rate: mix.Rate}
	if s.stream = lib.OpenAudioDeviceStream(sdl.DefaultPlayback, &spec, purego.NewCallback(s.pull), 0); s.stream == 0 || !lib.ResumeAudioStreamDevice(s.stream) {
		defer s.Close()
		return nil, lib.Failure("cannot open the sound device")
	}
	return s, nil
}

// pull is an SDL_AudioStreamCallback. Windows wants every callback to have a result.
func (s *Speaker) pull(_, stream, bytes, _ uintptr) uintptr {
	for frames := (int(int32(bytes)) + 7) / 8; frames > 0 && !s.held.Load(); frames -= len(s.buffer) / 2 {
		samples := s.buffer[:min(2*frames, len(s.buffer))]
		s.mixer.Read(samples)
		s.lib.PutAudioStreamData(stream, &samples[0], int32(4*len(samples)))
	}
	return 0
}

// Hold plays silence and leaves the mixer where it is, or ends that.
func (s *Speaker) Hold(on bool) { s.held.Store(on) }

// Close returns once the device no longer reads the mixer.
func (s *Speaker) Close() {
	s.lib.DestroyAudioStream(s.stream)
	s.lib.Stop(sdl.InitAudio)
}
