package jolt

import (
	"bytes"
	"errors"

	"github.com/gibbon-engine/gibbon/render/space"
)

// A Shape is held by whoever made it, until [Sim.Release], and by what is made from it.
type Shape address

// rounding is the radius by which Jolt rounds corners, which speeds up collisions.
const rounding = 0.05

func (s *Sim) hold(shape address) Shape {
	s.call(xShape_AddRef_0, shape)
	return Shape(shape)
}

// Release lets go of a shape.
func (s *Sim) Release(shape Shape) {
	if shape != 0 {
		s.call(xShape_Release_0, address(shape))
	}
}

// Box returns a box around the origin, given half its sides.
func (s *Sim) Box(half space.Vec) Shape {
	return s.hold(s.call(xBoxShape_BoxShape_3, s.vec(half), bits(min(rounding, min(half[0], half[1], half[2])/5)), 0))
}

// Capsule returns the points within a radius of the Y axis from -half to half, which may be a sphere.
func (s *Sim) Capsule(radius, half float32) Shape {
	if half < 1e-4 {
		return s.hold(s.call(xSphereShape_SphereShape_2, bits(radius), 0))
	}
	return s.hold(s.call(xCapsuleShape_CapsuleShape_3, bits(half), bits(radius), 0))
}

// result takes the shape out of a ShapeResult.
func (s *Sim) result(r address) (Shape, error) {
	defer s.call(xShapeResult_Clear_0, r)
	if s.call(xShapeResult_IsValid_0, r) != 0 {
		return s.hold(s.call(xShapeResult_Get_0, r)), nil
	}
	text, _, _ := bytes.Cut(s.memory[s.call(xJPHString_c_str_0, s.call(xShapeResult_GetError_0, r)):], []byte{0})
	if s.err != nil {
		return 0, s.err
	}
	return 0, errors.New(string(text))
}

// create makes the shape that settings describe, and frees them.
func (s *Sim) create(settings address) (Shape, error) {
	s.call(xShapeSettings_AddRef_0, settings)
	defer s.call(xShapeSettings_Release_0, settings)
	return s.result(s.call(xShapeSettings_Create_0, settings))
}

// Hull returns the convex hull of the points that indices name. A point is 3 numbers.
func (s *Sim) Hull(positions []float32, indices []uint32) (Shape, error) {
	settings := s.call(xConvexHullShapeSettings_ConvexHullShapeSettings_0)
	points := s.call(xConvexHullShapeSettings_get_mPoints_0, settings)
	seen := map[uint32]bool{}
	for _, i := range indices {
		if !seen[i] {
			seen[i] = true
			s.call(xArrayVec3_push_back_1, points, s.vec(space.Vec(positions[3*i:])))
		}
	}
	return s.create(settings)
}

// Scaled returns a hull or a mesh at another size.
func (s *Sim) Scaled(shape Shape, scale space.Vec) Shape {
	if scale == (space.Vec{1, 1, 1}) {
		return s.hold(address(shape))
	}
	return s.hold(s.call(xScaledShape_ScaledShape_2, address(shape), s.vec(scale)))
}

// A Part is a shape at a place within a larger one.
type Part struct {
	Shape Shape
	Pose
}

// Compound returns parts joined into one shape, and releases theirs.
func (s *Sim) Compound(parts ...Part) (Shape, error) {
	if len(parts) == 1 && parts[0].Pose == (Pose{Rotation: space.NoTurn()}) {
		return parts[0].Shape, nil
	}
	settings := s.call(xStaticCompoundShapeSettings_StaticCompoundShapeSettings_0)
	for _, p := range parts {
		s.call(xCompoundShapeSettings_AddShapeShape_4, settings, s.vec(p.Position), s.quat(p.Rotation), address(p.Shape), 0)
		s.Release(p.Shape)
	}
	return s.create(settings)
}

// Shared reports whether anything but its maker holds a shape.
func (s *Sim) Shared(shape Shape) bool { return s.call(xShape_GetRefCount_0, address(shape)) > 1 }
