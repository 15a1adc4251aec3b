package jolt

import (
	"fmt"
	"slices"

	"github.com/gibbon-engine/gibbon/render/space"
)

// pieceTriangles is the most that Jolt is given at once. Building a mesh takes several times the
// memory that it keeps, so a larger one is made in pieces. A body that slides can feel their seams.
const pieceTriangles = 1 << 18

// maxTriangles leaves room to build the last piece: 2.9 million of a terrain fit, and 3.9 million do not.
const maxTriangles = 2_500_000

// Mesh returns triangles, which are solid from the side where they run counter-clockwise.
func (s *Sim) Mesh(positions []float32, indices []uint32) (Shape, error) {
	if len(indices) <= 3*pieceTriangles {
		return s.piece(positions, indices)
	}
	if len(indices) > 3*maxTriangles {
		return 0, fmt.Errorf("it has %d triangles, and the limit is %d: give the collider a simpler `mesh`", len(indices)/3, maxTriangles)
	}
	var parts []Part
	for _, piece := range divide(nil, positions, slices.Clone(indices)) {
		shape, err := s.piece(compact(positions, piece))
		if err != nil {
			for _, p := range parts {
				s.Release(p.Shape)
			}
			return 0, err
		}
		parts = append(parts, Part{shape, Pose{Rotation: space.NoTurn()}})
	}
	return s.Compound(parts...)
}

// divide halves the space of some triangles, which it reorders, until each piece is small enough.
func divide(pieces [][]uint32, positions []float32, indices []uint32) [][]uint32 {
	count := len(indices) / 3
	if count <= pieceTriangles {
		return append(pieces, indices)
	}
	place := func(triangle int) space.Vec { return space.Vec(positions[3*indices[3*triangle]:]) }
	low, high := place(0), place(0)
	for i := range count {
		for axis, x := range place(i) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	size, half := high.Sub(low), 0
	axis := slices.Index(size[:], max(size[0], size[1], size[2]))
	for i := range count {
		if place(i)[axis] < low[axis]+size[axis]/2 {
			a, b := (*[3]uint32)(indices[3*half:]), (*[3]uint32)(indices[3*i:])
			*a, *b, half = *b, *a, half+1
		}
	}
	// A sliver would waste a piece, and might hold only triangles without area.
	half = min(max(half, count/4), count-count/4)
	return divide(divide(pieces, positions, indices[:3*half]), positions, indices[3*half:])
}

// compact returns only the points that some triangles use, and renumbers those in place.
func compact(positions []float32, indices []uint32) ([]float32, []uint32) {
	var used []float32
	numbers := make([]uint32, len(positions)/3) // plus 1
	for i, point := range indices {
		if numbers[point] == 0 {
			used = append(used, positions[3*point:][:3]...)
			numbers[point] = uint32(len(used) / 3)
		}
		indices[i] = numbers[point] - 1
	}
	return used, indices
}

func (s *Sim) piece(positions []float32, indices []uint32) (Shape, error) {
	settings := s.call(xMeshShapeSettings_MeshShapeSettings_0)
	points, triangles := s.call(xMeshShapeSettings_get_mTriangleVertices_0, settings), s.call(xMeshShapeSettings_get_mIndexedTriangles_0, settings)
	s.call(xVertexList_reserve_1, points, uint32(len(positions)/3))
	for p := positions; len(p) >= 3; p = p[3:] {
		s.call(xVertexList_push_back_1, points, s.vec(space.Vec(p)))
	}
	s.call(xIndexedTriangleList_reserve_1, triangles, uint32(len(indices)/3))
	for t := indices; len(t) >= 3; t = t[3:] {
		s.call(xIndexedTriangleList_push_back_1, triangles, s.lend(t[0], t[1], t[2], 0, 0))
	}
	s.call(xMeshShapeSettings_Sanitize_0, settings)
	return s.create(settings)
}
