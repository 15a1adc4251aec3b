package jolt

import "github.com/gibbon-engine/gibbon/render/space"

// CharacterSettings describes an upright capsule with its feet at its position.
type CharacterSettings struct {
	// Filter is that of the body by which others meet it, and Blocked says what stops it.
	Filter, Blocked                             Filter
	Radius, Height, Slope, Step, Mass, Strength float32
}

// A Character is moved by [Sim.Walk] and not by steps.
type Character struct {
	// Body is kinematic, a little smaller, and goes where it goes.
	Body     Body
	at       address
	settings CharacterSettings
}

// padding is the gap that a character keeps to everything.
const padding = 0.02

// AddCharacter adds a character.
func (s *Sim) AddCharacter(position space.Vec, o CharacterSettings) (*Character, error) {
	if s.call(xPhysicsSystem_GetNumBodies_0, s.system) >= MaxBodies {
		return nil, errFull
	}
	// Jolt lifts the shape by the padding, so with that around it, it has the size that was asked for.
	half := max(o.Height/2-o.Radius, 0)
	capsule := func(radius float32) Shape {
		shape, _ := s.Compound(Part{s.Capsule(radius, half), Pose{space.Vec{0, half + o.Radius - padding, 0}, space.NoTurn()}}) // One part always fits.
		return shape
	}
	outer, inner := capsule(o.Radius-padding), capsule(0.9*(o.Radius-padding))
	defer s.Release(outer)
	defer s.Release(inner)
	settings := s.call(xCharacterVirtualSettings_CharacterVirtualSettings_0)
	defer s.call(xCharacterVirtualSettings___destroy___0, settings)
	s.call(xCharacterVirtualSettings_set_mShape_1, settings, address(outer))
	s.call(xCharacterVirtualSettings_set_mInnerBodyShape_1, settings, address(inner))
	s.call(xCharacterVirtualSettings_set_mInnerBodyLayer_1, settings, o.Filter.layer())
	s.call(xCharacterVirtualSettings_set_mCharacterPadding_1, settings, bits(padding))
	s.call(xCharacterVirtualSettings_set_mMaxSlopeAngle_1, settings, bits(o.Slope))
	s.call(xCharacterVirtualSettings_set_mMass_1, settings, bits(o.Mass))
	s.call(xCharacterVirtualSettings_set_mMaxStrength_1, settings, bits(o.Strength))
	s.call(xCharacterVirtualSettings_set_mEnhancedInternalEdgeRemoval_1, settings, 1)
	// Only what touches the lower cap can carry it.
	s.call(xCharacterVirtualSettings_set_mSupportingVolume_1, settings, s.lend(0, bits(1), 0, bits(-o.Radius)))
	c := &Character{settings: o, at: s.call(xCharacterVirtual_CharacterVirtual_4, settings, s.vec(position), s.quat(space.NoTurn()), s.system)}
	id := s.call(xCharacterVirtual_GetInnerBodyID_0, c.at)
	c.Body = Body{ID(s.word(id)), s.find(id)}
	s.Place(c, position)
	return c, s.err
}

// RemoveCharacter removes a character with its body.
func (s *Sim) RemoveCharacter(c *Character) { s.call(xCharacterVirtual___destroy___0, c.at) }

// Place puts a character somewhere else.
func (s *Sim) Place(c *Character, position space.Vec) {
	s.call(xCharacterVirtual_SetPosition_1, c.at, s.vec(position))
	s.call(xCharacterVirtual_RefreshContacts_5, c.at, s.anyTree, s.layerFilter(c.settings.Blocked), s.anyBody, s.anyShape, s.temporary)
}

// Ground is what a character stands on.
type Ground struct {
	// Firm is set where it stands on something that is not too steep.
	Firm     bool
	Velocity space.Vec
}

// Ground returns what a character stands on, with the velocity that this has now.
func (s *Sim) Ground(c *Character) Ground {
	s.call(xCharacterVirtual_UpdateGroundVelocity_0, c.at)
	return Ground{
		Firm:     s.call(xCharacterVirtual_GetGroundState_0, c.at) == s.call(xEGroundState_OnGround),
		Velocity: s.vecAt(s.call(xCharacterVirtual_GetGroundVelocity_0, c.at)),
	}
}

// Walk moves a character at a velocity for dt seconds, along walls, up steps and down
// slopes, and returns where it is. gravity is what it presses on the ground with.
func (s *Sim) Walk(c *Character, velocity space.Vec, gravity, dt float32) space.Vec {
	position := func() space.Vec { return s.vecAt(s.call(xCharacterVirtual_GetPosition_0, c.at)) }
	footing := func() float32 { return s.vecAt(s.call(xCharacterVirtual_GetGroundPosition_0, c.at))[1] }
	supported := func() bool { return s.call(xCharacterVirtual_IsSupported_0, c.at) != 0 }
	move := func(step float32) {
		s.call(xExtendedUpdateSettings_set_mWalkStairsStepUp_1, s.walking, s.vec(space.Vec{0, step, 0}))
		s.call(xExtendedUpdateSettings_set_mStickToFloorStepDown_1, s.walking, s.vec(space.Vec{0, -max(c.settings.Step, 0.2), 0}))
		s.call(xCharacterVirtual_SetLinearVelocity_1, c.at, s.vec(velocity))
		s.call(xCharacterVirtual_ExtendedUpdate_8, c.at, bits(dt), s.vec(space.Vec{0, -gravity, 0}), s.walking,
			s.anyTree, s.layerFilter(c.settings.Blocked), s.anyBody, s.anyShape, s.temporary)
	}
	from, low, stood := position(), footing(), supported()
	// A round foot that is lifted by a step's height also catches ledges that are higher.
	if move(c.settings.Step); stood && supported() && footing()-low > c.settings.Step+padding/2+float32(max(velocity[1], 0)*dt) {
		s.Place(c, from)
		move(0)
	}
	return position()
}

// Touching appends a contact for each body that a character touches, with the character as A.
func (s *Sim) Touching(contacts []Contact, c *Character) []Contact {
	list := s.call(xCharacterVirtual_GetActiveContacts_0, c.at)
	for i := range s.call(xArrayCharacterVirtualContact_size_0, list) {
		if at := s.call(xArrayCharacterVirtualContact_at_1, list, i); s.call(xCharacterVirtualContact_get_mHadCollision_0, at) != 0 {
			other, normal := s.word(s.call(xCharacterVirtualContact_get_mBodyB_0, at)), s.vecAt(s.call(xCharacterVirtualContact_get_mContactNormal_0, at))
			contacts = append(contacts, Contact{c.Body.ID, ID(other), true, normal.Scale(-1)})
		}
	}
	return contacts
}
