package render

import (
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func largest(v space.Vec) float32 { return max(v[0], v[1], v[2]) }

// grow makes a hold b too. It passes over sides that are not numbers.
func grow(a, b *space.Box) {
	for i := range a.Min {
		if b.Min[i] < a.Min[i] {
			a.Min[i] = b.Min[i]
		}
		if b.Max[i] > a.Max[i] {
			a.Max[i] = b.Max[i]
		}
	}
}

// transformed returns the least box that holds what t makes of b.
func transformed(b *space.Box, t *space.Transform) (out space.Box) {
	if b.Empty() {
		return *b
	}
	x, y, z := (b.Min[0]+b.Max[0])/2, (b.Min[1]+b.Max[1])/2, (b.Min[2]+b.Max[2])/2
	dx, dy, dz := b.Max[0]-x, b.Max[1]-y, b.Max[2]-z
	for i := range t {
		row := &t[i]
		middle, reach := row[0]*x+row[1]*y+row[2]*z+row[3], abs(row[0])*dx+abs(row[1])*dy+abs(row[2])*dz
		out.Min[i], out.Max[i] = middle-reach, middle+reach
	}
	return out
}
