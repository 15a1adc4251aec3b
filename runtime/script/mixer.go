package script

import (
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// maxVolume is that of the component "sound".
const maxVolume = 16

// mixerFunction binds the namespace Mixer. In a world without sound it does nothing.
func (s *System) mixerFunction(name string) vm.Native {
	system := world.Service[*audio.System](s.world)
	volume := func(m *vm.Machine, x float32) float32 {
		if x-x != 0 {
			m.Fail("a volume or a pitch cannot be %v", x)
		}
		return min(max(x, 0), maxVolume)
	}
	usual := resource.Default[resource.Sound]()
	play := func(spatial bool) vm.Native {
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			sound, at, word := usual, space.Vec{}, 0
			if sound.Spatial = spatial; spatial {
				at, word = finite(m, w, 0), len(at)
			}
			sound.Clip, sound.Bus = refOf(r[1].Object()), kept(m, r[2], maxName)
			sound.Volume, sound.Pitch = volume(m, w.Float(word)), volume(m, w.Float(word+1))
			if m.Spend(engineSteps); system != nil {
				system.Play(sound, at)
			}
		}
	}
	switch name {
	case "Play(Audio@,float,float,string)":
		return play(false)
	case "PlayAt(Audio@,Vec3,float,float,string)":
		return play(true)
	case "SetVolume(string,float)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			if system != nil {
				system.SetVolume(kept(m, r[1], maxName), volume(m, w.Float(0)))
			}
		}
	case "Volume(string)":
		return func(m *vm.Machine, w *vm.Words, r *vm.Refs) {
			if w.SetFloat(0, 1); system != nil {
				w.SetFloat(0, system.Volume(kept(m, r[1], maxName)))
			}
		}
	}
	return nil
}
