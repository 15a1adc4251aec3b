package editor

import (
	"cmp"
	"math"
	"time"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const (
	// turnRate is the radians that the camera turns for each point of a drag.
	turnRate = 0.006
	// longestStep is the most time that one frame of flying covers.
	longestStep = time.Second / 10
)

// flightKeys are the ways that keys fly the camera.
var flightKeys = map[input.Key]space.Vec{
	input.KeyW: {0, 0, -1}, input.KeyS: {0, 0, 1}, input.KeyA: {-1, 0, 0}, input.KeyD: {1, 0, 0}, input.KeyQ: {0, -1, 0}, input.KeyE: {0, 1, 0},
}

// flight is how a scene view's camera is being steered.
type flight struct {
	// steer, during a drag of the camera, follows the pointer.
	steer func(by ui.Point)
	// held is not nil while the right button is down, and holds the keys that fly.
	held        map[input.Key]bool
	fast, flown bool
	// speed multiplies the distance to the pivot, to give metres a second.
	speed    float32
	lastStep time.Duration
}

// flies gives the view's picture the ways to move its camera. They come before any other use of the pointer and the keys.
func (v *sceneView) flies() ui.Option {
	orbit := func(by ui.Point) { v.camera.Orbit(-by.X*turnRate, -by.Y*turnRate) }
	look := func(by ui.Point) { v.camera.Look(-by.X*turnRate*0.6, -by.Y*turnRate*0.6) }
	pan := func(by ui.Point) { v.camera.Pan(by.X/v.picture.Rect().H, -by.Y/v.picture.Rect().H) }
	var button input.Button
	return ui.Parts(
		ui.Preview(ui.PointerDown, func(e *ui.Event) {
			switch alt := e.Button == input.ButtonLeft && e.Mods&input.Alt != 0; {
			case v.picture.Captured():
				return
			case e.Button == input.ButtonMiddle, alt && e.Mods&input.Shift != 0, e.Button == input.ButtonRight && v.camera.Orthographic:
				v.steer = pan
			case alt:
				v.steer = orbit
			case e.Button == input.ButtonRight:
				v.steer, v.held = look, map[input.Key]bool{}
			default:
				return
			}
			button, v.flown = e.Button, false
			e.Accept()
		}),
		ui.Preview(ui.PointerMove, func(e *ui.Event) {
			if v.steer != nil {
				e.Accept()
				v.steer(e.Delta)
				v.moved(true)
			}
		}),
		ui.Preview(ui.PointerUp, func(e *ui.Event) {
			if v.steer != nil && (e.Button == button || e.Cancelled) {
				e.Accept()
				v.steer, v.held = nil, nil
			}
		}),
		ui.Preview(ui.KeyDown, func(e *ui.Event) {
			if v.held != nil {
				if e.Accept(); len(v.held) == 0 {
					v.lastStep = v.ui.Now()
				}
				if v.fast = e.Mods&input.Shift != 0; flightKeys[e.Key] != (space.Vec{}) {
					v.held[e.Key], v.flown = true, true
				}
				v.redraw()
			}
		}),
		ui.Preview(ui.KeyUp, func(e *ui.Event) {
			v.fast = e.Mods&input.Shift != 0
			delete(v.held, e.Key)
		}),
		ui.On(ui.FocusOut, func(*ui.Event) { clear(v.held) }),
		ui.Preview(ui.ContextMenu, func(e *ui.Event) {
			if v.flown {
				e.Accept()
			}
		}),
		ui.On(ui.Wheel, func(e *ui.Event) {
			switch factor := float32(math.Pow(0.86, float64(e.Delta.Y))); {
			case v.held != nil:
				v.speed, v.flown = min(max(cmp.Or(v.speed, 1)/factor, 0.01), 100), true
			case !v.picture.Captured():
				v.camera.Zoom(factor)
				v.moved(true)
			}
			e.Accept()
		}))
}

// fly moves the camera by the keys that are held.
func (v *sceneView) fly() {
	if len(v.held) == 0 {
		return
	}
	var way space.Vec
	for key := range v.held {
		way = way.Add(flightKeys[key])
	}
	speed := cmp.Or(v.speed, 1) * min(max(v.camera.Distance*0.7, 0.5), 200)
	if v.fast {
		speed *= 4
	}
	v.camera.Fly(way.Unit().Scale(speed * float32(min(v.ui.Now()-v.lastStep, longestStep).Seconds())))
	v.lastStep = v.ui.Now()
	v.moved(true)
}
