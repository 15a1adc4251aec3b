// Package controls ties input to a world: the component by which a scene names
// its input map, a camera that flies, and the actions that every game starts with.
//
// Its components need an *[input.Actions] among the world's services, and do
// nothing without one. They run on the world's goroutine.
package controls

import (
	_ "embed"
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Register adds the components of this package.
func Register(types *world.Types) {
	world.Register[Input](types, resource.NodeInput)
	world.Register[FlyCamera](types, resource.NodeFlyCamera)
}

//go:embed stock.json
var stock []byte

// Stock returns the actions that are there before any of a scene's.
func Stock() *resource.InputMap {
	m := new(resource.InputMap)
	v, err := resource.ParseValue(stock)
	if err == nil {
		err = resource.Decode(v, m)
	}
	if err != nil {
		panic(err) // It is a constant.
	}
	return m
}

// Input keeps an input map in force while its node exists, by way of [Bind].
type Input struct {
	resource.InputNode
	actions *input.Actions `gibbon:",service"`
	handle  asset.Handle[resource.InputMap]
	layer   *input.Layer
	// relative is set if this component asked for the relative mouse.
	relative bool
}

// Init implements [world.Initer].
func (c *Input) Init(n world.Node) {
	if c.actions != nil {
		c.layer = c.actions.Use(nil)
		c.Changed(n)
	}
}

// Changed implements [world.Changer].
func (c *Input) Changed(n world.Node) {
	if c.actions == nil {
		return
	}
	if c.RelativeMouse != c.relative {
		c.actions.RelativeMouse, c.relative = c.RelativeMouse, c.RelativeMouse
	}
	c.handle.Release()
	c.handle = asset.Load(n.Owner().Assets(), asset.Data[resource.InputMap](resource.TypeInputMap), c.Map, asset.High)
}

// Bind puts the maps that have loaded or reloaded in force. Call it in each frame,
// after the library's update and before the events.
func Bind(w *world.World) {
	for _, c := range world.Of[Input](w).All() {
		if c.layer != nil {
			c.layer.Set(c.handle.Get())
		}
	}
}

// Stop implements [world.Stopper].
func (c *Input) Stop(world.Node) {
	if c.handle.Release(); c.layer != nil {
		c.layer.Remove()
	}
	if c.relative {
		c.actions.RelativeMouse = false
	}
}

// FlyCamera moves and turns its node, within its parent, by the fly- actions.
type FlyCamera struct {
	resource.FlyCamera
	actions *input.Actions `gibbon:",service"`
}

// Update implements [world.Updater].
func (c *FlyCamera) Update(n world.Node, dt float32) {
	if c.actions == nil {
		return
	}
	if pose := c.Steer(c.actions, n.Pose(), dt); pose != n.Pose() {
		n.SetPose(pose)
	}
}

// Steer returns a pose as the fly- actions turn and move it in dt seconds.
func (c *FlyCamera) Steer(a *input.Actions, pose space.Pose, dt float32) space.Pose {
	if right, up := a.Travel("fly-turn", dt), a.Travel("fly-tilt", dt); right != 0 || up != 0 {
		const steepest = 89 * math.Pi / 180
		angles := pose.Rotation.Euler()
		angles[0], angles[1] = min(max(angles[0]+up, -steepest), steepest), angles[1]-right
		pose.Rotation = space.FromEuler(angles)
	}
	pose.Translation = pose.Translation.Add(c.Flight(a, pose.Rotation, dt))
	return pose
}

// Flight returns how far the fly- actions move something that faces some way, in dt seconds.
func (c *FlyCamera) Flight(a *input.Actions, facing space.Quat, dt float32) space.Vec {
	step := facing.Rotate(space.Vec{a.Travel("fly-right", dt), 0, -a.Travel("fly-forward", dt)})
	step[1] += a.Travel("fly-up", dt)
	if a.Held("fly-fast") {
		return step.Scale(c.Speed * c.Boost)
	}
	return step.Scale(c.Speed)
}
