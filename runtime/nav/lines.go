package nav

import (
	"iter"

	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A Kind says what a [Line] shows.
type Kind uint8

// The kinds of line.
const (
	// Inner lies between two triangles, and Border where the mesh ends.
	Inner Kind = iota
	Border
	// Stitch is an inner edge of what joins two levels.
	Stitch
	// Route is a part of the way that an agent has yet to go.
	Route
)

// A Line is for drawing.
type Line struct {
	From, To space.Vec
	Kind     Kind
}

// Lines yields each edge once.
func (m *Map) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		m.join()
		for e := range int32(len(m.across)) {
			var line Line
			switch twin := m.across[e]; {
			case twin > e:
				continue
			case twin < 0:
				line.Kind = Border
			case m.owners[e/3] == none || m.owners[twin/3] == none:
				line.Kind = Stitch
			}
			if line.From, line.To = m.ends(e); !yield(line) {
				return
			}
		}
	}
}

// Triangles yields each triangle, counter-clockwise from above.
func (m *Map) Triangles() iter.Seq[[3]space.Vec] {
	return func(yield func([3]space.Vec) bool) {
		for t := range int32(m.Len()) {
			if !yield(m.triangle(t)) {
				return
			}
		}
	}
}

// Lines yields the edges of all layers of a world, and the routes of its agents.
func Lines(w *world.World) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for _, l := range layersOf(w) {
			for line := range l.Lines() {
				if !yield(line) {
					return
				}
			}
		}
		for n, a := range world.Each[Agent](w) {
			from := a.feet(n)
			for _, to := range a.ahead {
				if !yield(Line{from, to, Route}) {
					return
				}
				from = to
			}
		}
	}
}
