package physics

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// Character is the component that walks. The simulation owns its node's position, and
// leaves the rotation to the game. Its Velocity is relative to what it stands on.
type Character struct {
	resource.Character
	member `gibbon:"-"`

	applied   jolt.CharacterSettings
	direction space.Vec
	sprinting bool
	// grace is for how many more seconds it may jump.
	grace float32
}

const (
	// lateJump is how many seconds after walking off a ledge a jump still works.
	lateJump = 0.1
	// fastestFall is in metres a second.
	fastestFall = 55
)

func (c *Character) settings() jolt.CharacterSettings {
	const margin = 0.002 // So that a slope of just the limit counts, whatever the rounding.
	f := filterOf(&c.Layering, jolt.Moving)
	return jolt.CharacterSettings{
		Filter: f, Blocked: solid(f), Radius: max(c.Radius, 0.05), Height: c.Height,
		Slope: c.Slope + margin, Step: c.Step, Mass: c.Mass, Strength: c.Strength,
	}
}

// Walk sets the way to go, in the world's space, until it is set again. Its height is
// ignored. A length below 1 is a share of the speed, and zero stops.
func (c *Character) Walk(direction [3]float32) {
	c.direction, c.sprinting = space.Vec{direction[0], 0, direction[2]}, false
	if !within(c.direction, strongest) {
		c.direction = space.Vec{}
	} else if c.direction.Length() > 1 {
		c.direction = c.direction.Unit()
	}
}

// Sprint is [Character.Walk] at the speed of a sprint.
func (c *Character) Sprint(direction [3]float32) {
	c.Walk(direction)
	c.sprinting = true
}

// Jump leaves the ground, and reports false where there is none.
func (c *Character) Jump() bool {
	if c.grace <= 0 {
		return false
	}
	c.Velocity[1], c.grace = float32(math.Sqrt(float64(2*c.Gravity*jolt.Gravity*c.JumpHeight))), 0
	return true
}

// steer returns the level velocity after dt more seconds of trying to go the way that was set.
func (c *Character) steer(grounded bool, dt float32) space.Vec {
	speed, change := c.Speed, c.Acceleration*dt
	if c.sprinting {
		speed = c.SprintSpeed
	}
	if !grounded {
		change *= c.AirControl
	}
	have, want := space.Vec{c.Velocity[0], 0, c.Velocity[2]}, c.direction.Scale(speed)
	if lack := want.Sub(have); lack.Length() > change {
		return have.Add(lack.Unit().Scale(change))
	}
	return want
}

func (c *Character) move(b *body, dt float32) {
	s, gravity := b.system, c.Gravity*jolt.Gravity
	if !within(c.Velocity, farthest) {
		c.Velocity = [3]float32{}
	}
	ground := s.sim.Ground(b.walker)
	standing := ground.Firm && c.Velocity[1] <= 0
	own := c.steer(standing, dt)
	if standing {
		b.linear = own.Add(ground.Velocity)
	} else {
		if own[1] = c.Velocity[1]; c.Grounded {
			own = own.Add(ground.Velocity) // It jumps.
		}
		// The mean over the step, which makes a jump's height exact.
		b.linear = own.Sub(space.Vec{0, gravity * dt / 2, 0})
		own[1] = max(own[1]-gravity*dt, -fastestFall)
	}
	b.last, b.pose.Position = b.pose, s.sim.Walk(b.walker, b.linear, gravity, dt)
	b.enlist()

	if rise := (b.pose.Position[1] - b.last.Position[1]) / dt; own[1] > 0 && rise < b.linear[1]/2 {
		own[1] = 0 // Its head has hit something.
	}
	c.Grounded, c.grace = s.sim.Ground(b.walker).Firm && own[1] <= 0, c.grace-dt
	if c.Grounded {
		own[1], c.grace = 0, lateJump
	} else if standing {
		own = own.Add(ground.Velocity)
	}
	c.Velocity = own
	s.felt = s.sim.Touching(s.felt[:0], b.walker)
	for _, contact := range s.felt {
		s.touch(contact, true)
	}
}
