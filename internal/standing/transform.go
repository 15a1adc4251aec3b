package standing

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// A Transform has a row for each axis. Unlike the renderer's, it rounds each
// product explicitly, and so is the same on any machine.
type Transform [3][4]float64

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{{0: 1}, {1: 1}, {2: 1}} }

func fromMatrix(m *[16]float32) (t Transform) {
	for row := range t {
		for column := range t[row] {
			t[row][column] = float64(m[4*column+row])
		}
	}
	return t
}

// Compose returns the transform that scales, turns by the quaternion q, and translates.
func Compose(translation [3]float32, q [4]float32, scale [3]float32) Transform {
	// The product of two float32 is exact in a float64.
	p := func(i, j int) float64 { return float64(q[i]) * float64(q[j]) }
	t, length := Identity(), p(0, 0)+p(1, 1)+p(2, 2)+p(3, 3)
	for i := 0; i < 3 && length > 0; i++ {
		j, k := (i+1)%3, (i+2)%3
		t[i][i], t[i][j], t[j][i] = 1-2*(p(j, j)+p(k, k))/length, 2*(p(i, j)-p(k, 3))/length, 2*(p(i, j)+p(k, 3))/length
	}
	for row := range t {
		for column, s := range scale {
			t[row][column] *= float64(s)
		}
		t[row][3] = float64(translation[row])
	}
	return t
}

// Times returns the transform that applies u, then t.
func (t Transform) Times(u Transform) (product Transform) {
	for i, row := range t {
		for j := range 4 {
			product[i][j] = float64(row[0]*u[0][j]) + float64(row[1]*u[1][j]) + float64(row[2]*u[2][j])
		}
		product[i][3] += row[3]
	}
	return product
}

// Child returns the transform of a node whose parent has t.
func (t Transform) Child(node *resource.Node) Transform {
	if t = t.Times(Compose(node.Translation, node.Rotation, node.Scale)); node.Matrix != nil {
		t = t.Times(fromMatrix(node.Matrix))
	}
	return t
}

// AppendPoints appends positions, of three numbers each, as t moves them.
func (t Transform) AppendPoints(to, positions []float32) []float32 {
	for p := range slices.Chunk(positions, 3) {
		moved := t.Times(Transform{{3: float64(p[0])}, {3: float64(p[1])}, {3: float64(p[2])}})
		to = append(to, float32(moved[0][3]), float32(moved[1][3]), float32(moved[2][3]))
	}
	return to
}
