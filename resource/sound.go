package resource

import "reflect"

// The components that make and hear sound, and the one that outlasts a pause.
const (
	NodeSound    = "sound"
	NodeListener = "listener"
	NodeFader    = "fader"
	NodeUnpaused = "unpaused"
)

// Sound plays an audio resource from its node.
type Sound struct {
	Clip Ref `gibbon:",asset=audio"`
	// Autoplay plays it from the start. Without it, it waits for a call.
	Autoplay bool `gibbon:",default=true"`
	// Loop with auto does as the clip says.
	Loop string `gibbon:",default=auto,oneof=auto true false"`
	// Bus is any name. "effects/steps" feeds "effects", and all feed "master".
	Bus string `gibbon:",default=effects"`
	// Volume multiplies the samples, and Pitch their speed.
	Volume float32 `gibbon:",default=1,range=0 16,snap=0.05"`
	Pitch  float32 `gibbon:",default=1,range=0.125 8,snap=0.05"`
	// Vary is the most semitones by which each playing is higher or lower.
	Vary float32 `gibbon:",range=0 12,snap=0.1"`
	// Fade is how many seconds it takes to come in and to go out.
	Fade float32 `gibbon:",range=0 60,snap=0.05"`

	// Spatial has it heard from where the node is: at full volume within Near, and not at all past Far.
	Spatial bool    `gibbon:",group=Position"`
	Near    float32 `gibbon:",default=3,range=0.01 1e6,snap=0.1"`
	Far     float32 `gibbon:",default=50,range=0.01 1e6,snap=1"`
}

// Methods implements [Callable].
func (Sound) Methods() []reflect.Method {
	type running interface {
		Duration() float32
		Halt()
		Overlap()
		Pause()
		Play()
		Playing() bool
		Resume()
		Seek(time float32)
		Time() float32
	}
	return []reflect.Method{
		Method("Duration", running.Duration), Method("Halt", running.Halt), Method("Overlap", running.Overlap),
		Method("Pause", running.Pause), Method("Play", running.Play), Method("Playing", running.Playing),
		Method("Resume", running.Resume), Method("Seek", running.Seek), Method("Time", running.Time),
	}
}

// Listener is where spatial sounds are heard from, in place of the camera.
type Listener struct {
	// Turns has left and right follow the node. Without it they stay the camera's,
	// which suits a character that is seen from outside.
	Turns bool
}

// Fader scales the volume of a bus for as long as it exists.
type Fader struct {
	Bus    string  `gibbon:",default=master"`
	Volume float32 `gibbon:",default=1,range=0 16,snap=0.05"`
	Mute   bool
}

// Unpaused keeps its node, and all below it, running while the world is paused.
type Unpaused struct{}

func registerSound(r *Registry) {
	RegisterNode[Sound](r, NodeSound)
	RegisterNode[Listener](r, NodeListener)
	RegisterNode[Fader](r, NodeFader)
	RegisterNode[Unpaused](r, NodeUnpaused)
}
