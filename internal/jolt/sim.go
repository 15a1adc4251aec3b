package jolt

import "github.com/gibbon-engine/gibbon/render/space"

// MaxBodies is how many bodies and characters a simulation holds.
const MaxBodies = 32768

// Gravity is the pull along -Y, in m/s².
const Gravity = 9.81

// A Filter decides what meets: two do where each one's Mask has a bit of the other's Group.
type Filter struct{ Group, Mask uint16 }

// Moving is the bit of a [Filter]'s group that keeps a body out of the tree of those
// that stand still, which is then seldom rebuilt.
const Moving = 1 << 15

func (f Filter) layer() uint32 { return uint32(f.Group) | uint32(f.Mask)<<16 }

// A Contact is the beginning or the end of a touch between a part of one body and a part of another.
type Contact struct {
	A, B  ID
	Began bool
	// Normal leads from A to B, where it began.
	Normal space.Vec
}

// A Sim is one simulation.
type Sim struct {
	instance
	jolt, system, bodies, query, pairFilter, temporary address
	// What is handed to queries, and used again.
	anyTree, anyBody, anyShape, butOne                address
	ray, raySettings, rayHit, castSettings, castHit   address
	overlapSettings, overlapHits, activeList, walking address
	layerFilters                                      map[Filter]address
	// Where a body has its id, and a manifold its normal.
	idOffset, normalOffset uint32
	// How many bodies were added since the trees were last balanced.
	added    int
	contacts []Contact
	active   []ID
}

// New starts a simulation. Without the add-on, the error is an *addon.MissingError.
func New() (*Sim, error) {
	s := &Sim{layerFilters: map[Filter]address{}}
	if err := s.start(); err != nil {
		return nil, err
	}
	trees := s.call(xBroadPhaseLayerInterfaceMask_BroadPhaseLayerInterfaceMask_1, 2)
	s.call(xBroadPhaseLayerInterfaceMask_ConfigureLayer_3, trees, s.lend(0), Moving-1, Moving)
	s.call(xBroadPhaseLayerInterfaceMask_ConfigureLayer_3, trees, s.lend(1), Moving, 0)
	s.pairFilter = s.call(xObjectLayerPairFilterMask_ObjectLayerPairFilterMask_0)
	settings := s.call(xJoltSettings_JoltSettings_0)
	s.call(xJoltSettings_set_mMaxBodies_1, settings, MaxBodies)
	s.call(xJoltSettings_set_mObjectLayerPairFilter_1, settings, s.pairFilter)
	s.call(xJoltSettings_set_mBroadPhaseLayerInterface_1, settings, trees)
	s.call(xJoltSettings_set_mObjectVsBroadPhaseLayerFilter_1, settings, s.call(xObjectVsBroadPhaseLayerFilterMask_ObjectVsBroadPhaseLayerFilterMask_1, trees))
	s.jolt = s.call(xJoltInterface_JoltInterface_1, settings)
	s.system, s.temporary = s.call(xJoltInterface_GetPhysicsSystem_0, s.jolt), s.call(xJoltInterface_GetTempAllocator_0, s.jolt)
	s.bodies, s.query = s.call(xPhysicsSystem_GetBodyInterfaceNoLock_0, s.system), s.call(xPhysicsSystem_GetNarrowPhaseQueryNoLock_0, s.system)
	s.call(xPhysicsSystem_SetContactListener_1, s.system, s.call(xContactListenerJS_ContactListenerJS_0))

	s.anyTree, s.anyBody = s.call(xBroadPhaseLayerFilter_BroadPhaseLayerFilter_0), s.call(xBodyFilter_BodyFilter_0)
	s.anyShape, s.butOne = s.call(xShapeFilter_ShapeFilter_0), s.call(xIgnoreMultipleBodiesFilter_IgnoreMultipleBodiesFilter_0)
	s.ray, s.raySettings = s.call(xRRayCast_RRayCast_0), s.call(xRayCastSettings_RayCastSettings_0)
	s.rayHit = s.call(xCastRayClosestHitCollisionCollector_CastRayClosestHitCollisionCollector_0)
	s.castSettings = s.call(xShapeCastSettings_ShapeCastSettings_0)
	s.call(xShapeCastSettings_set_mReturnDeepestPoint_1, s.castSettings, 1)
	s.castHit = s.call(xCastShapeClosestHitCollisionCollector_CastShapeClosestHitCollisionCollector_0)
	s.overlapSettings = s.call(xCollideShapeSettings_CollideShapeSettings_0)
	s.overlapHits = s.call(xCollideShapeAllHitCollisionCollector_CollideShapeAllHitCollisionCollector_0)
	s.activeList, s.walking = s.call(xBodyIDVector_BodyIDVector_0), s.call(xExtendedUpdateSettings_ExtendedUpdateSettings_0)
	// These two getters only add to the address.
	s.idOffset = s.call(xBody_GetID_0, s.scratch) - s.scratch
	s.normalOffset = s.call(xContactManifold_get_mWorldSpaceNormal_0, s.scratch) - s.scratch
	if err := s.err; err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// callback serves the contact listener. The first argument is the listener itself.
// Answering 0 to the other callbacks accepts every contact.
func (s *Sim) callback(which uint32, args address) {
	switch which {
	case onContactListenerJS_OnContactAdded:
		a, b, manifold := s.word(args+4), s.word(args+8), s.word(args+12)
		s.contacts = append(s.contacts, Contact{ID(s.word(a + s.idOffset)), ID(s.word(b + s.idOffset)), true, s.vecAt(manifold + s.normalOffset)})
	case onContactListenerJS_OnContactRemoved:
		pair := s.word(args + 4) // a body, a part, a body, a part
		s.contacts = append(s.contacts, Contact{A: ID(s.word(pair)), B: ID(s.word(pair + 8))})
	}
}

// Step advances by dt seconds. It returns the contacts that began or ended, and the
// bodies that are now awake, both good until the next step. A contact also ends
// when both its bodies sleep, and a step after one of them is removed.
func (s *Sim) Step(dt float32) (contacts []Contact, awake []ID) {
	s.balance(64)
	s.contacts, s.active = s.contacts[:0], s.active[:0]
	s.call(xJoltInterface_Step_2, s.jolt, bits(dt), 1)
	s.call(xPhysicsSystem_GetActiveBodies_2, s.system, s.call(xEBodyType_RigidBody), s.activeList)
	if count := s.call(xBodyIDVector_size_0, s.activeList); count > 0 {
		first := s.call(xBodyIDVector_at_1, s.activeList, 0)
		for i := range count {
			s.active = append(s.active, ID(s.word(first+4*i)))
		}
	}
	return s.contacts, s.active
}

// balance rebuilds the trees once some bodies have been added, since each makes them deeper.
func (s *Sim) balance(after int) {
	if s.added >= after {
		s.call(xPhysicsSystem_OptimizeBroadPhase_0, s.system)
		s.added = 0
	}
}

func (s *Sim) layerFilter(f Filter) address {
	if s.layerFilters[f] == 0 {
		s.layerFilters[f] = s.call(xDefaultObjectLayerFilter_DefaultObjectLayerFilter_2, s.pairFilter, f.layer())
	}
	return s.layerFilters[f]
}

// Used returns how many bytes of the simulation's memory are in use.
func (s *Sim) Used() int {
	return int(s.call(xJoltInterface_sGetTotalMemory_0) - s.call(xJoltInterface_sGetFreeMemory_0))
}
