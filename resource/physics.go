package resource

import "reflect"

// The components of physics.
const (
	NodeCollider      = "collider"
	NodeStaticBody    = "static-body"
	NodeKinematicBody = "kinematic-body"
	NodeDynamicBody   = "dynamic-body"
	NodeTrigger       = "trigger"
	NodeCharacter     = "character"
)

// The shapes of a [Collider].
const (
	ShapeBox     = "box"
	ShapeSphere  = "sphere"
	ShapeCapsule = "capsule"
	ShapeConvex  = "convex"
	ShapeMesh    = "mesh"
)

// Layers is how many layers of collision there are. They count from 1.
const Layers = 14

// PhysicsComponents returns the names of the components that need a simulation.
func PhysicsComponents() []string {
	return []string{NodeCollider, NodeStaticBody, NodeKinematicBody, NodeDynamicBody, NodeTrigger, NodeCharacter}
}

func registerPhysics(r *Registry) {
	RegisterNode[Collider](r, NodeCollider)
	RegisterNode[StaticBody](r, NodeStaticBody)
	RegisterNode[KinematicBody](r, NodeKinematicBody)
	RegisterNode[DynamicBody](r, NodeDynamicBody)
	RegisterNode[Trigger](r, NodeTrigger)
	RegisterNode[Character](r, NodeCharacter)
}

// Collider is a shape in its node's space. It belongs to the body or trigger on
// that node or the nearest above. Without one it is a static body by itself.
type Collider struct {
	Shape  string     `gibbon:",default=box,oneof=box sphere capsule convex mesh"`
	Center [3]float32 `gibbon:",snap=0.1"`
	// Size is the lengths of a box's sides.
	Size   [3]float32 `gibbon:",default=1 1 1,range=0.001 1e5,snap=0.1"`
	Radius float32    `gibbon:",default=0.5,range=0.001 1e5,snap=0.1"`
	// Height is a capsule's, along Y and with both caps.
	Height float32 `gibbon:",default=2,range=0.001 1e5,snap=0.1"`
	// Mesh gives the shapes convex and mesh. Without it, they are made from the meshes
	// that this node and those below it draw, down to the next collider or body.
	Mesh Ref `gibbon:",asset=mesh,usage=collision"`
}

// CookedCollision is the layout of a mesh that is cooked for [UsageCollision].
type CookedCollision struct {
	// Positions holds 3 numbers for each distinct point, and Indices 3 points a triangle.
	Positions Array[float32]
	Indices   Array[uint32]
	// Hull holds 3 points for each triangle of the convex hull.
	Hull Array[uint32]
}

// Layering says what a body meets. Two meet unless either ignores the other's layer.
type Layering struct {
	Layer  int   `gibbon:",default=1,range=1 14"`
	Ignore []int `gibbon:",range=1 14"`
}

// Surface is how a body rubs and rebounds.
type Surface struct {
	Friction float32 `gibbon:",default=0.5,range=0 10,snap=0.05"`
	Bounce   float32 `gibbon:",range=0 1,snap=0.05"`
}

// StaticBody stands still.
type StaticBody struct {
	Layering `gibbon:",inline"`
	Surface  `gibbon:",inline"`
}

// KinematicBody follows its node. It pushes and carries others, and nothing pushes it.
type KinematicBody struct {
	Layering `gibbon:",inline"`
	Surface  `gibbon:",inline"`
}

// DynamicBody falls and tumbles, and its node follows it.
type DynamicBody struct {
	Layering `gibbon:",inline"`
	Surface  `gibbon:",inline"`
	// Mass is in kilograms.
	Mass float32 `gibbon:",default=10,range=0.001 1e9"`
	// Velocity is in metres a second, and Spin in radians a second about each of the world's axes.
	Velocity [3]float32 `gibbon:",range=-500 500"`
	Spin     [3]float32 `gibbon:",range=-47 47"`
	// Gravity scales the pull of 9.81 m/s².
	Gravity  float32 `gibbon:",default=1,range=-100 100,snap=0.1"`
	Drag     float32 `gibbon:",default=0.05,range=0 100"`
	SpinDrag float32 `gibbon:",default=0.05,range=0 100"`
	// Upright keeps it from turning.
	Upright bool
	// Fast sweeps it from step to step, so that it cannot pass through thin walls.
	Fast bool
	// Sleeps lets it stop costing time while it rests.
	Sleeps bool `gibbon:",default=true"`
}

// Trigger is not solid. It tells when bodies that can move enter and leave its colliders.
type Trigger struct {
	Ignore []int `gibbon:",range=1 14"`
}

// Character is an upright capsule that walks, with its feet at its node's origin.
type Character struct {
	Layering `gibbon:",inline"`
	Radius   float32 `gibbon:",default=0.35,range=0.05 100,snap=0.05"`
	Height   float32 `gibbon:",default=1.8,range=0.1 200,snap=0.1"`
	// Slope is the steepest ground that it climbs, and Step the highest ledge.
	Slope float32 `gibbon:",default=0.87266463,range=0 1.55,angle"`
	Step  float32 `gibbon:",default=0.35,range=0 100,snap=0.05"`
	// Strength is the most newtons that it pushes with.
	Strength float32 `gibbon:",default=500,range=0 1e9"`
	Mass     float32 `gibbon:",default=70,range=0.001 1e9"`

	Speed       float32 `gibbon:",default=4,range=0 200,snap=0.5,group=Movement"`
	SprintSpeed float32 `gibbon:",default=7,range=0 200,snap=0.5"`
	// Acceleration is how fast it reaches the speed that is asked of it, in m/s².
	Acceleration float32 `gibbon:",default=40,range=0 1e6"`
	// AirControl is the share of that which it has off the ground.
	AirControl float32 `gibbon:",default=0.4,range=0 1,snap=0.05"`
	JumpHeight float32 `gibbon:",default=1.2,range=0 1000,snap=0.1"`
	// Gravity scales the pull of 9.81 m/s².
	Gravity float32 `gibbon:",default=2,range=0 100,snap=0.1"`

	Velocity [3]float32 `gibbon:",range=-500 500,group=State"`
	Grounded bool       `gibbon:",readonly"`
}

// Methods implements [Callable].
func (KinematicBody) Methods() []reflect.Method {
	type running interface {
		Slide(motion [3]float32) [3]float32
	}
	return []reflect.Method{Method("Slide", running.Slide)}
}

// Methods implements [Callable].
func (DynamicBody) Methods() []reflect.Method {
	type running interface {
		AddForce(force [3]float32)
		AddImpulse(impulse [3]float32)
		AddImpulseAt(impulse, point [3]float32)
		AddTorque(torque [3]float32)
		Asleep() bool
		Wake()
	}
	return []reflect.Method{
		Method("AddForce", running.AddForce), Method("AddImpulse", running.AddImpulse), Method("AddImpulseAt", running.AddImpulseAt),
		Method("AddTorque", running.AddTorque), Method("Asleep", running.Asleep), Method("Wake", running.Wake),
	}
}

// Methods implements [Callable].
func (Character) Methods() []reflect.Method {
	type running interface {
		Jump() bool
		Sprint(direction [3]float32)
		Walk(direction [3]float32)
	}
	return []reflect.Method{Method("Jump", running.Jump), Method("Sprint", running.Sprint), Method("Walk", running.Walk)}
}
