package jolt

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render/space"
)

// An ID names a body. That of a removed one is not soon given to another.
type ID uint32

// None is no body.
const None = ^ID(0)

// Index returns a number below [MaxBodies] that no other living body has.
func (id ID) Index() int { return int(id & (1<<23 - 1)) }

// A Pose is a place in the world, or in a body.
type Pose struct {
	Position space.Vec
	Rotation space.Quat
}

// Transform returns the pose as a matrix.
func (p Pose) Transform() space.Transform {
	return space.Compose(p.Position, p.Rotation, space.Vec{1, 1, 1})
}

// Motion says what moves a body.
type Motion uint8

// The motions. A sensor is a kinematic body that is not solid.
const (
	Static Motion = iota
	Kinematic
	Sensor
	Dynamic
)

// BodySettings describes a body. What follows Bounce is for a dynamic one.
type BodySettings struct {
	Motion Motion
	Filter
	Friction, Bounce              float32
	Mass, Gravity, Drag, SpinDrag float32
	Upright, Fast, Sleeps         bool
}

// A Body is a handle to a body. The zero one is none.
type Body struct {
	ID ID
	at address
}

var errFull = fmt.Errorf("a simulation holds at most %d bodies", MaxBodies)

func (s *Sim) id(b Body) address { return b.at + s.idOffset }

// AddBody adds a body that is awake.
func (s *Sim) AddBody(shape Shape, pose Pose, o BodySettings) (Body, error) {
	motion := [...]export{xEMotionType_Static, xEMotionType_Kinematic, xEMotionType_Kinematic, xEMotionType_Dynamic}[o.Motion]
	c := s.call(xBodyCreationSettings_BodyCreationSettings_5, address(shape), s.vec(pose.Position), s.quat(pose.Rotation), s.call(motion), o.layer())
	defer s.call(xBodyCreationSettings___destroy___0, c)
	s.call(xBodyCreationSettings_set_mFriction_1, c, bits(o.Friction))
	s.call(xBodyCreationSettings_set_mRestitution_1, c, bits(o.Bounce))
	s.call(xBodyCreationSettings_set_mIsSensor_1, c, flag(o.Motion == Sensor))
	mass := s.call(xBodyCreationSettings_get_mMassPropertiesOverride_0, c)
	if o.Motion == Dynamic {
		s.call(xBodyCreationSettings_set_mOverrideMassProperties_1, c, s.call(xEOverrideMassProperties_CalculateInertia))
		s.call(xMassProperties_set_mMass_1, mass, bits(o.Mass))
		s.call(xBodyCreationSettings_set_mGravityFactor_1, c, bits(o.Gravity))
		s.call(xBodyCreationSettings_set_mLinearDamping_1, c, bits(o.Drag))
		s.call(xBodyCreationSettings_set_mAngularDamping_1, c, bits(o.SpinDrag))
		s.call(xBodyCreationSettings_set_mAllowSleeping_1, c, flag(o.Sleeps))
		if o.Upright {
			s.call(xBodyCreationSettings_set_mAllowedDOFs_1, c, s.call(xEAllowedDOFs_TranslationX)|s.call(xEAllowedDOFs_TranslationY)|s.call(xEAllowedDOFs_TranslationZ))
		}
		if o.Fast {
			s.call(xBodyCreationSettings_set_mMotionQuality_1, c, s.call(xEMotionQuality_LinearCast))
		}
	} else { // Triangles have no mass to work out, and none is used.
		s.call(xBodyCreationSettings_set_mOverrideMassProperties_1, c, s.call(xEOverrideMassProperties_MassAndInertiaProvided))
		s.call(xMassProperties_SetMassAndInertiaOfSolidBox_2, mass, s.vec(space.Vec{1, 1, 1}), bits(1))
	}
	b := Body{at: s.call(xBodyInterface_CreateBody_1, s.bodies, c)}
	if b.at == 0 {
		return Body{}, errFull
	}
	b.ID = ID(s.word(s.id(b)))
	s.call(xBodyInterface_AddBody_2, s.bodies, s.id(b), s.call(xEActivation_Activate))
	s.added++
	s.balance(4096)
	return b, nil
}

// WakeAround wakes what may rest on a body, for when that goes away.
func (s *Sim) WakeAround(b Body) {
	const margin = 0.05
	box, pad := s.call(xBody_GetWorldSpaceBounds_0, b.at), space.Vec{margin, margin, margin}
	low, high := s.vecAt(box).Sub(pad), s.vecAt(box+16).Add(pad)
	box = s.vec(low)
	s.store(box+16, bits(high[0]), bits(high[1]), bits(high[2]), bits(high[2]))
	s.call(xBodyInterface_ActivateBodiesInAABox_3, s.bodies, box, s.anyTree, s.layerFilter(Filter{^uint16(0), Moving}))
}

// RemoveBody removes a body.
func (s *Sim) RemoveBody(b Body) {
	s.call(xBodyInterface_RemoveBody_1, s.bodies, s.id(b))
	s.call(xBodyInterface_DestroyBody_1, s.bodies, s.lend(uint32(b.ID)))
}

// Pose returns where a body is.
func (s *Sim) Pose(b Body) Pose {
	return Pose{s.vecAt(s.call(xBody_GetPosition_0, b.at)), s.quatAt(s.call(xBody_GetRotation_0, b.at))}
}

// Teleport puts a body somewhere else, and wakes it.
func (s *Sim) Teleport(b Body, to Pose) {
	s.call(xBodyInterface_SetPositionAndRotation_4, s.bodies, s.id(b), s.vec(to.Position), s.quat(to.Rotation), s.call(xEActivation_Activate))
}

// Move gives a kinematic body the velocity that takes it to a pose in dt seconds.
func (s *Sim) Move(b Body, to Pose, dt float32) {
	s.call(xBodyInterface_MoveKinematic_4, s.bodies, s.id(b), s.vec(to.Position), s.quat(to.Rotation), bits(dt))
}

// Velocity returns how fast a body moves and turns.
func (s *Sim) Velocity(b Body) (linear, angular space.Vec) {
	return s.vecAt(s.call(xBody_GetLinearVelocity_0, b.at)), s.vecAt(s.call(xBody_GetAngularVelocity_0, b.at))
}

// SetVelocity sets how fast a body moves and turns. Any motion wakes it.
func (s *Sim) SetVelocity(b Body, linear, angular space.Vec) {
	s.call(xBodyInterface_SetLinearAndAngularVelocity_3, s.bodies, s.id(b), s.vec(linear), s.vec(angular))
}

// AddForce pushes a dynamic body during the next step.
func (s *Sim) AddForce(b Body, force, torque space.Vec) {
	s.call(xBodyInterface_AddForceAndTorque_4, s.bodies, s.id(b), s.vec(force), s.vec(torque), s.call(xEActivation_Activate))
}

// AddImpulse strikes a dynamic body at a point of the world or, given nil, at its centre of mass.
func (s *Sim) AddImpulse(b Body, impulse space.Vec, point *space.Vec) {
	if point == nil {
		s.call(xBodyInterface_AddImpulse_2, s.bodies, s.id(b), s.vec(impulse))
	} else {
		s.call(xBodyInterface_AddImpulse_3, s.bodies, s.id(b), s.vec(impulse), s.vec(*point))
	}
}

// Wake wakes a body.
func (s *Sim) Wake(b Body) { s.call(xBodyInterface_ActivateBody_1, s.bodies, s.id(b)) }

// Awake reports whether a body takes part in steps.
func (s *Sim) Awake(b Body) bool { return s.call(xBody_IsActive_0, b.at) != 0 }
