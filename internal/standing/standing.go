// Package standing tells, from a scene's stored nodes alone, what stands still in
// it and where. Navmeshes and probes are baked from that.
package standing

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// stored returns a node's component, whether that is its type or is listed.
func stored(node resource.Value, name string) (resource.Value, bool) {
	if listed := node.Get("components", name); listed.Kind == resource.Object {
		return listed, true
	}
	return node, node.Get("type").Text == name
}

// Component returns a node's component, or nil.
func Component[T any](node resource.Value, name string) (*T, error) {
	v, ok := stored(node, name)
	if !ok {
		return nil, nil //nolint:nilnil // Most nodes lack most components.
	}
	x := new(T)
	return x, resource.Decode(v, x)
}

// Has reports whether a node has any of some components.
func Has(node resource.Value, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := stored(node, name)
		return ok
	})
}

// Moves reports whether a stock component moves a node, and so all below it.
func Moves(node resource.Value) bool {
	if tweens, ok := stored(node, resource.NodeTweens); ok && slices.ContainsFunc(tweens.Get("list").Members, func(m resource.Member) bool {
		return slices.Contains([]string{"", "translation", "rotation", "scale"}, m.Value.Get("property").Text)
	}) {
		return true
	}
	return Has(node, resource.NodeKinematicBody, resource.NodeDynamicBody, resource.NodeCharacter, resource.NodeTrigger,
		resource.NodeAgent, resource.NodeFollower, resource.NodeAnimator)
}
