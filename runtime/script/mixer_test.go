package script_test

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

func TestScriptsPlaySounds(t *testing.T) {
	g := game{`
		class Radio : Sound {
			int frame = 0;
			void OnUpdate(float seconds) {
				Audio@ hum = Load<Audio>("content/hum.audio.gres");
				switch (++frame) {
				case 1: @clip = hum; volume = 2; Play(); break;
				case 3: Log::Info("" + Playing() + " " + Duration()); Halt(); Mixer::Play(hum, 4, 1, "voices"); Mixer::Play(null); break;
				case 5: Mixer::SetVolume("voices", Mixer::Volume("voices") / 4); break;
				case 6: Mixer::SetVolume("voices", 0); Mixer::PlayAt(hum, Vec3(0, 0, 1), 3); Mixer::PlayAt(hum, Vec3(99, 0, 0)); break;
				}
			}
		}`, map[string]string{"start.scene": nodes("Radio")}}
	sounds := assettest.New(t)
	sounds.Sound("hum", resource.CookedAudio{}, slices.Repeat([]float32{0.125}, 2*mix.Rate))
	mixer := mix.New(mix.Options{Wait: true})
	var system *audio.System
	r := newRig(t, g, func(w *world.World) {
		system = audio.New(w, mixer, audio.Options{})
		w.Assets().Reload(either{w.Assets().Catalog(), sounds.Mount()})
		w.Assets().Update()
	})
	var heard []float32
	for range 6 {
		r.frame()
		fixture.Check(t, r.Wait(t.Context()))
		system.Update(0.5)
		out := make([]float32, 4000)
		mixer.Read(out)
		heard = append(heard, out[3999])
	}
	if want := []float32{0.25, 0.25, 0.5, 0.5, 0.125, 0.375}; !slices.Equal(heard, want) {
		t.Errorf("the frames sound at %v, want %v", heard, want)
	}
	r.logged("true 2")
}

// either looks in a second catalog for what the first lacks.
type either struct {
	vfs.Catalog
	second vfs.Catalog
}

func (e either) Find(ref resource.Ref) (vfs.Asset, error) {
	if a, err := e.Catalog.Find(ref); err == nil {
		return a, nil
	}
	return e.second.Find(ref)
}

func TestAPauseStopsAllScriptsButTheInterfacesAndTheUnpaused(t *testing.T) {
	r := newRig(t, game{`
		class Talker : Node {
			void OnUpdate(float seconds) { Log::Info(name); }
			void OnPhysicsTick(float seconds) { Log::Info(name + " steps"); }
		}
		class Switch : Node {
			void OnLateUpdate(float seconds) { Scene::paused = !Scene::paused; Log::Info("at " + Scene::time); }
		}`, map[string]string{"start.scene": node("a", "Talker", "{}", "") + `, "menu": {"type": "screen"}, ` +
		node("b", "Talker", "{}", `"parent": "menu", `) + ", " + node("c", "Switch", "{}", `"type": "unpaused", `)}})
	r.frame()
	r.logged("a steps", "b steps", "a", "b", "at 0.5")
	r.frame()
	r.logged("b", "at 0.5")
	r.frame()
	r.logged("a steps", "b steps", "a", "b", "at 1")
}
