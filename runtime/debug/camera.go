package debug

import (
	"math"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/controls"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

// A camera flies by the stock actions, whatever the game has made of its own.
type camera struct {
	controls.FlyCamera
	actions  *input.Actions
	pose     space.Pose
	dragging bool
}

// start takes off from where the game's camera is.
func (c *camera) start(s *player.Session) {
	*c = camera{actions: &input.Actions{Scale: s.Scale()}, pose: space.Rest()}
	c.FlyCamera.FlyCamera = resource.FlyCamera{Speed: 6, Boost: 4}
	c.actions.Use(controls.Stock())
	if at := s.Camera().Transform; at != (space.Transform{}) {
		c.pose = at.Rigid().Pose()
	} else if eye := s.Stage.Eye(); eye.Alive() {
		c.pose = eye.World().Rigid().Pose()
	}
}

// handle takes all input but the keys of the window, and what the widgets have used.
func (c *camera) handle(e input.Event, used bool) (taken bool) {
	if e.Kind == input.MouseDown || e.Kind == input.MouseUp {
		e.Button, c.dragging = input.ButtonRight, e.Kind == input.MouseDown && !used // Any button looks.
	}
	if used {
		c.actions.HandleTaken(e)
		return true
	}
	if c.actions.Handle(e); e.Kind == input.Wheel {
		c.Speed = min(max(c.Speed*float32(math.Pow(1.25, float64(e.DY))), 0.01), 1e4)
	}
	return e.Kind <= input.Wheel && e.Key != input.KeyF11 || e.Kind >= input.PadDown && e.Kind <= input.PadMove
}

func (c *camera) fly(dt float32) {
	c.actions.BeginFrame()
	c.pose = c.Steer(c.actions, c.pose, dt)
}

// aim moves the game's camera, which keeps its lens and its effects but sees without end.
func (c *camera) aim(camera *render.Camera) {
	if camera.Transform, camera.Far = c.pose.Transform(), 0; camera.FOV == 0 {
		camera.FOV, camera.Near = 1, 0.05
	}
}
