package jolt

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A Query says which bodies count.
type Query struct {
	Filter
	Ignore []ID
	// Margin swells the shape of a cast. One that just touches has no normal without it.
	Margin float32
}

// A Hit is the first thing in a cast's way.
type Hit struct {
	Body ID
	// Fraction is the share of the way that was free.
	// Where it is zero, Depth is how far a shape was inside already.
	Fraction, Depth float32
	Point, Normal   space.Vec
}

func (s *Sim) filters(q Query) (layers, bodies address) {
	s.balance(64)
	s.call(xIgnoreMultipleBodiesFilter_Clear_0, s.butOne)
	for _, id := range q.Ignore {
		s.call(xIgnoreMultipleBodiesFilter_IgnoreBody_1, s.butOne, s.lend(uint32(id)))
	}
	return s.layerFilter(q.Filter), s.butOne
}

// Ray follows a ray from a point for the length of way.
func (s *Sim) Ray(from, way space.Vec, q Query) (Hit, bool) {
	layers, bodies := s.filters(q)
	s.call(xRRayCast_set_mOrigin_1, s.ray, s.vec(from))
	s.call(xRRayCast_set_mDirection_1, s.ray, s.vec(way))
	s.call(xCastRayClosestHitCollisionCollector_Reset_0, s.rayHit)
	s.call(xNarrowPhaseQuery_CastRay_7, s.query, s.ray, s.raySettings, s.rayHit, s.anyTree, layers, bodies, s.anyShape)
	if s.call(xCastRayClosestHitCollisionCollector_HadHit_0, s.rayHit) == 0 {
		return Hit{}, false
	}
	result := s.call(xCastRayClosestHitCollisionCollector_get_mHit_0, s.rayHit)
	id := s.call(xRayCastResult_get_mBodyID_0, result)
	hit := Hit{Body: ID(s.word(id)), Fraction: math.Float32frombits(s.call(xRayCastResult_get_mFraction_0, result))}
	hit.Point = from.Add(way.Scale(hit.Fraction))
	hit.Normal = s.vecAt(s.call(xBody_GetWorldSpaceSurfaceNormal_2, s.find(id), s.call(xRayCastResult_get_mSubShapeID2_0, result), s.vec(hit.Point)))
	return hit, true
}

// find returns the body whose id lies at an address.
func (s *Sim) find(id address) address {
	return s.call(xBodyLockInterfaceNoLock_TryGetBody_1, s.call(xPhysicsSystem_GetBodyLockInterfaceNoLock_0, s.system), id)
}

// centre lends the transform of a shape's centre of mass.
func (s *Sim) centre(shape Shape, at Pose) address {
	at.Position = at.Transform().Point(s.vecAt(s.call(xShape_GetCenterOfMass_0, address(shape))))
	return s.matrix(at.Transform())
}

// Cast sweeps a shape without triangles for the length of way. What it overlaps at first
// counts only where it moves further in.
func (s *Sim) Cast(shape Shape, from Pose, way space.Vec, q Query) (Hit, bool) {
	layers, bodies := s.filters(q)
	s.call(xShapeCastSettings_set_mExtraConvexRadius_1, s.castSettings, bits(q.Margin))
	cast := s.call(xRShapeCast_RShapeCast_4, address(shape), s.vec(space.Vec{1, 1, 1}), s.centre(shape, from), s.vec(way))
	defer s.call(xRShapeCast___destroy___0, cast)
	s.call(xCastShapeClosestHitCollisionCollector_Reset_0, s.castHit)
	s.call(xNarrowPhaseQuery_CastShape_8, s.query, cast, s.castSettings, s.vec(from.Position), s.castHit, s.anyTree, layers, bodies, s.anyShape)
	if s.call(xCastShapeClosestHitCollisionCollector_HadHit_0, s.castHit) == 0 {
		return Hit{}, false
	}
	result := s.call(xCastShapeClosestHitCollisionCollector_get_mHit_0, s.castHit)
	return Hit{
		Body:     ID(s.word(s.call(xShapeCastResult_get_mBodyID2_0, result))),
		Fraction: math.Float32frombits(s.call(xShapeCastResult_get_mFraction_0, result)),
		Depth:    math.Float32frombits(s.call(xShapeCastResult_get_mPenetrationDepth_0, result)),
		Point:    from.Position.Add(s.vecAt(s.call(xShapeCastResult_get_mContactPointOn2_0, result))),
		Normal:   s.vecAt(s.call(xShapeCastResult_get_mPenetrationAxis_0, result)).Scale(-1).Unit(),
	}, true
}

// Overlap appends the bodies that a shape overlaps, each once for every part that does.
func (s *Sim) Overlap(found []ID, shape Shape, at Pose, q Query) []ID {
	layers, bodies := s.filters(q)
	s.call(xCollideShapeAllHitCollisionCollector_Reset_0, s.overlapHits)
	s.call(xNarrowPhaseQuery_CollideShape_10, s.query, address(shape), s.vec(space.Vec{1, 1, 1}), s.centre(shape, at),
		s.overlapSettings, s.vec(at.Position), s.overlapHits, s.anyTree, layers, bodies, s.anyShape)
	hits := s.call(xCollideShapeAllHitCollisionCollector_get_mHits_0, s.overlapHits)
	for i := range s.call(xArrayCollideShapeResult_size_0, hits) {
		found = append(found, ID(s.word(s.call(xCollideShapeResult_get_mBodyID2_0, s.call(xArrayCollideShapeResult_at_1, hits, i)))))
	}
	return found
}
