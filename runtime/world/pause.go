package world

import "github.com/gibbon-engine/gibbon/resource"

// Unpaused is the component that keeps its node, and all below it, running while
// the world is paused.
type Unpaused struct{ resource.Unpaused }

// IgnoresPause implements [PauseIgnorer].
func (*Unpaused) IgnoresPause() {}

// A PauseIgnorer is a component that does for its node what [Unpaused] does.
type PauseIgnorer interface{ IgnoresPause() }

// SetPaused stops or resumes the world's time. While it is paused there are no fixed
// steps, and the only components that are updated are those on or below a node with a
// [PauseIgnorer]. Signals, loading and the systems of [Frame] and [Late] go on.
func (w *World) SetPaused(paused bool) { w.paused = paused }

// Paused reports whether the world is paused.
func (w *World) Paused() bool { return w.paused }

// Paused reports whether a pause of the world holds this node still.
func (n Node) Paused() bool {
	if !n.Alive() || !n.w.paused {
		return false
	}
	for _, s := range n.w.unpausing {
		for at := n; at.Alive(); at = at.Parent() {
			if s.has(at) {
				return false
			}
		}
	}
	return true
}
