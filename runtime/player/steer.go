package player

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/controls"
)

const zoomPerNotch = 0.9

// steer lets the user move the camera, unless it is the game's: the orbit- actions
// turn it about its pivot, and the fly- actions move both.
func (s *Session) steer(dt float32) {
	v, a := &s.viewer, s.Actions
	turn, tilt, zoom := a.Travel("orbit-turn", dt), a.Travel("orbit-tilt", dt), a.Travel("orbit-zoom", dt)
	fly := controls.FlyCamera{FlyCamera: resource.FlyCamera{Speed: 1, Boost: 4}}
	if turn == 0 && tilt == 0 && zoom == 0 && fly.Flight(a, space.NoTurn(), dt) == (space.Vec{}) {
		return
	}
	if eye := s.Stage.Eye().Alive(); !v.steered && eye && !s.onlyAModel() {
		return
	} else if !v.steered && (eye || v.framed == Size{}) {
		v.orbit = s.Stage.Camera(s.size.aspect())
	}
	v.steered = true
	o := &v.orbit
	o.Turn(float64(-turn), float64(-tilt))
	o.Zoom(float32(math.Pow(zoomPerNotch, float64(zoom))))
	// Crossing the distance to the pivot takes two seconds, in a scene of any size.
	pose := o.Transform.Pose()
	fly.Speed = pose.Translation.Sub(o.Pivot).Length() / 2
	step := fly.Flight(a, pose.Rotation, dt)
	pose.Translation, o.Pivot = pose.Translation.Add(step), o.Pivot.Add(step)
	o.Transform = pose.Transform()
}

// onlyAModel reports whether the world holds nothing but what an import makes, so
// that no game can be in charge of its camera.
func (s *Session) onlyAModel() bool {
	v := &s.viewer
	if v.nodes != s.World.Len() {
		v.nodes, v.model = s.World.Len(), s.options.Game.Setup == nil
		passive := []string{resource.NodeMesh, resource.NodeCamera, resource.NodeLight, resource.NodeAnimator}
		for n := range s.World.Root().Tree() {
			for typ := range n.Components() {
				v.model = v.model && slices.Contains(passive, typ.Name)
			}
		}
	}
	return v.model
}
