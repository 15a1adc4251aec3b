package project

import (
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// followMaterials keeps the edits to a mesh's materials on the same faces when a
// re-import reorders, adds or removes its primitives. The list goes by position,
// so each edit moves to where the material that it replaced now is.
func followMaterials(before, now *resource.Header) (lost []diag.Diagnostic) {
	const key = "materials"
	was, edited, is := before.Imported.Get(key), before.Properties.Get(key), now.Imported.Get(key)
	if now.Type != resource.TypeMesh || edited.Kind != resource.List || was.Equal(is) {
		return nil
	}
	inEffect := before.Imported.Merge(before.Settings).Get(key)
	list := resource.Value{Kind: resource.List, Members: slices.Clone(now.Imported.Merge(now.Settings).Get(key).Members)}
	places := placesOf(was.Members, is.Members)
	for i, m := range edited.Members {
		at := i // Where nothing was imported, the position is all there is.
		if i < len(places) {
			at = places[i]
		}
		switch {
		case i < len(inEffect.Members) && m.Value.Equal(inEffect.Members[i].Value):
		case at >= 0 && at < len(list.Members):
			list.Members[at] = m
		default:
			lost = append(lost, diag.Warningf("import.material", "the faces that an edit gave the material %s no longer have the one that it replaced, so the edit is dropped",
				m.Value.Get("$ref").Text).At("materials.%d", i).Fix("set the material again where it is wanted"))
		}
	}
	if list.Equal(now.Imported.Merge(now.Settings).Get(key)) {
		list = resource.Value{} // No edit is left.
	}
	now.Properties = now.Properties.With(key, list)
	return lost
}

// placesOf returns where each old material is in the new list, or -1. In a list of
// the same length, one that is gone was replaced by whatever is new in its position.
func placesOf(was, is []resource.Member) []int {
	places, taken := make([]int, len(was)), make([]bool, len(is))
	for i, m := range was {
		places[i] = -1
		for j := range is {
			if !taken[j] && is[j].Value.Equal(m.Value) {
				places[i], taken[j] = j, true
				break
			}
		}
	}
	for i, at := range places {
		if at < 0 && len(was) == len(is) && !taken[i] {
			places[i] = i
		}
	}
	return places
}
