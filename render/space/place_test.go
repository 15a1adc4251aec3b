package space_test

import (
	"math"
	"testing"

	"github.com/gibbon-engine/gibbon/render/space"
)

func TestPlaceIsTheProduct(t *testing.T) {
	parent := space.Compose(space.Vec{1, -2, 3}, space.FromEuler(space.Vec{0.3, 2, -1}), space.Vec{2, 1, -0.5})
	pose := space.Pose{Translation: space.Vec{-4, 5, 0.5}, Rotation: space.FromEuler(space.Vec{-1, 0.7, 2.5}), Scale: space.Vec{0.25, 3, 1.5}}
	var got space.Transform
	got.Place(&parent, &pose)
	for i, row := range parent.Mul(pose.Transform()) {
		for j, want := range row {
			if math.Abs(float64(got[i][j]-want)) > 1e-5 {
				t.Errorf("row %d, column %d is %v, want %v", i, j, got[i][j], want)
			}
		}
	}
}
