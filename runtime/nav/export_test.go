package nav

import (
	"iter"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Triangles yields the triangles of all layers of a world.
func Triangles(w *world.World) iter.Seq[[3]space.Vec] {
	return func(yield func([3]space.Vec) bool) {
		for _, l := range layersOf(w) {
			for t := range l.Triangles() {
				if !yield(t) {
					return
				}
			}
		}
	}
}
