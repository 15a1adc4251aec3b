package showcase

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// The walls of a room, in the order in which Room adds them.
const (
	Left = iota
	Right
	Floor
	Ceiling
	Back
	Front
)

// Wall returns where a Box is one wall of a room about the origin, whose inside has some half size.
func Wall(side int, half space.Vec, thickness float32) space.Transform {
	var at space.Vec
	size, axis := half.Add(space.Vec{thickness, thickness, thickness}), side/2
	at[axis], size[axis] = (half[axis]+thickness/2)*float32(side%2*2-1), thickness/2
	return space.Compose(at, space.NoTurn(), size)
}

// Room adds walls, 10 cm thick, in the materials given. A nil one is left out.
func (s *Set) Room(half space.Vec, paints [6]*render.Material) (walls [6]render.Handle) {
	box := s.Mesh(Box())
	for side, paint := range paints {
		if paint != nil {
			walls[side] = s.Add(box, paint, Wall(side, half, 0.1))
		}
	}
	return walls
}

// ColorBox returns an open box with a red and a green wall, lit only by a panel in its ceiling.
func ColorBox(r *render.Renderer) *Set {
	s := New(r)
	s.Lights, s.Sky = nil, render.Sky{}
	white, glowing := s.Paint(Plain(0.75, 0.75, 0.75, 0, 1)), Plain(0, 0, 0, 0, 1)
	glowing.Emissive, glowing.EmissiveStrength = [3]float32{1, 0.9, 0.75}, 6
	s.Room(space.Vec{2, 2, 2}, [6]*render.Material{s.Paint(Plain(0.7, 0.06, 0.05, 0, 1)), s.Paint(Plain(0.1, 0.55, 0.1, 0, 1)), white, white, white})
	box := s.Mesh(Box())
	s.Add(box, s.Paint(glowing), slab(0, 2, 0, space.Vec{0.8, 0.02, 0.8}))
	s.Add(box, white, space.Compose(space.Vec{-0.7, -0.8, -0.6}, space.Turn(space.Vec{0, 1, 0}, 0.3), space.Vec{0.6, 1.2, 0.6}))
	s.Add(s.Mesh(Rock(16, 0, 0)), white, At(0.9, -1.35, 0.6, 0.65))
	s.Look(space.Vec{0, 0, 6.8}, space.Vec{})
	return s
}

// Sunroom returns a room with an orange floor, which the sun enters through a lattice.
func Sunroom(r *render.Renderer) *Set {
	s := New(r)
	s.Lights[0].Intensity = s.Lights[0].Intensity.Scale(3)
	white, fence := s.Paint(Plain(0.75, 0.75, 0.75, 0, 0.9)), Plain(1, 1, 1, 0, 0.7)
	s.Room(space.Vec{3, 1.4, 3}, [6]*render.Material{nil, white, s.Paint(Plain(0.8, 0.35, 0.1, 0, 0.7)), white, white, white})
	fence.AlphaMode, fence.DoubleSided, fence.BaseColorTexture = "mask", true, s.Slot(64, resource.UsageColor, Lattice)
	s.Add(s.Mesh(Square(2)), s.Paint(fence), space.Compose(space.Vec{-3, 0, 0}, space.Turn(space.Vec{0, 0, 1}, 1.5708), space.Vec{1.4, 1, 3}))
	s.Add(s.Mesh(Vase(32, 1)), s.Paint(Plain(0.9, 0.9, 0.9, 1, 0.3)), At(1.2, -0.7, -1.4, 0.7))
	joints := Bend(0.9)
	s.Scene.Pose(s.Add(s.Mesh(Arm()), white, At(0, -1.4, -1, 0.9)), joints[:], nil)
	s.Look(space.Vec{2.3, 0.2, 2.7}, space.Vec{-0.5, -0.3, -1.5})
	s.Camera.FOV = 1
	return s
}
