package compose

import (
	"math"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// SetPose places each node relative to its parent. Only the parts that differ are written.
func (s *Scene) SetPose(label string, nodes []*Node, pose func(i int) space.Pose) error {
	e := s.begin(nodes...)
	for i := 0; i < len(nodes) && e.err == nil; i++ {
		e.pose(nodes[i], pose(i))
	}
	return e.commit(label)
}

func (e *edit) pose(n *Node, p space.Pose) {
	part := func(key string, was, now []float32, noise float64) {
		if v := e.numbers(now, noise); !v.Equal(e.numbers(was, noise)) {
			e.set(n, key, v)
		}
	}
	if p.Rotation.Dot(n.Pose.Rotation) < -0.999999 { // The same rotation, with the other sign.
		p.Rotation = n.Pose.Rotation
	}
	part(keyTranslation, n.Pose.Translation[:], p.Translation[:], 1e-6)
	part(keyRotation, n.Pose.Rotation[:], p.Rotation[:], 2e-7)
	part(keyScale, n.Pose.Scale[:], p.Scale[:], 0)
}

// numbers writes each with as few digits as are within the noise of the arithmetic that made it.
func (e *edit) numbers(xs []float32, noise float64) resource.Value {
	tidy := make([]float64, len(xs))
	for i, x32 := range xs {
		x := float64(x32)
		if math.IsNaN(x) || math.IsInf(x, 0) {
			e.refuse(diag.Errorf("resource.field", "the transform is not finite"))
			return resource.Value{}
		}
		tidy[i] = x
		for unit := 1.0; unit <= 1e7; unit *= 10 {
			if round := math.Round(x*unit) / unit; math.Abs(round-x) <= max(math.Abs(x)*2.5e-7, noise) {
				tidy[i] = round
				break
			}
		}
	}
	return form.Numbers(tidy...)
}

// keepWorld gives a node the transform that leaves it where it is below another parent.
// What a pose cannot express goes into its matrix. Below a flat parent nothing could.
func (e *edit) keepWorld(n, parent *Node) {
	into := parent.World().Inverse()
	if into == (space.Transform{}) || parent.World() == n.Parent.World() {
		return
	}
	local := into.Mul(n.World())
	pose := local.Pose()
	e.pose(n, pose)
	matrix, rest := null, pose.Transform().Inverse().Mul(local)
	if rest != (space.Transform{}) && !nearIdentity(rest) {
		columns := [16]float32{15: 1}
		for row := range 3 {
			for column := range 4 {
				columns[4*column+row] = rest[row][column]
			}
		}
		matrix = e.numbers(columns[:], 1e-6)
	}
	e.set(n, keyMatrix, matrix)
}

func nearIdentity(t space.Transform) bool {
	for i := range 3 {
		if t.Axis(i).Sub(space.Identity().Axis(i)).Length() > 1e-4 {
			return false
		}
	}
	return true
}
