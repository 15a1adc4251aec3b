package project

import (
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// The properties of a mesh that hold edits to its materials.
const materialsKey, displacedKey = "materials", "displaced"

// followMaterials keeps the edits to a mesh's materials on the same faces when a
// re-import reorders, adds or removes its primitives. The list goes by position,
// so each edit moves to where the material that it replaced now is. One whose faces
// are gone is set aside until they are back and its material exists.
func followMaterials(before, now *resource.Header, exists func(resource.GUID) bool) (notes []diag.Diagnostic) {
	was, edited, is := before.Imported.Get(materialsKey), before.Properties.Get(materialsKey), now.Imported.Get(materialsKey)
	var waiting, aside []resource.Displaced
	if now.Type != resource.TypeMesh || was.Equal(is) || resource.Decode(before.Properties.Get(displacedKey), &waiting) != nil || edited.Kind != resource.List && waiting == nil {
		return nil // A bad field is reported when the mesh is bound.
	}
	inEffect, unedited := before.Imported.Merge(before.Settings).Get(materialsKey), now.Imported.Merge(now.Settings).Get(materialsKey)
	list := resource.Value{Kind: resource.List, Members: slices.Clone(unedited.Members)}
	places := placesOf(was.Members, is.Members)
	// spoken marks the faces that have an edit, or were there before with the same material.
	spoken := make([]bool, len(list.Members))
	for i, at := range places {
		if at >= 0 && at < len(spoken) {
			spoken[at] = was.Members[i].Value.Equal(is.Members[at].Value)
		}
	}
	for i, m := range edited.Members {
		at, from := i, resource.GUID{} // Where nothing was imported, the position is all there is.
		if i < len(places) {
			at, from = places[i], target(was.Members[i].Value)
		}
		switch {
		case i < len(inEffect.Members) && m.Value.Equal(inEffect.Members[i].Value):
		case at >= 0 && at < len(list.Members):
			list.Members[at], spoken[at] = m, true
		default:
			aside = append(aside, resource.Displaced{From: from, To: target(m.Value)})
			notes = append(notes, diag.Warningf("import.material", "the faces that an edit gave the material %s are gone; the edit is kept, and works again if they come back",
				target(m.Value)).At("materials.%d", i).Fix("set the material again if other faces should have it"))
		}
	}
	waiting = slices.DeleteFunc(waiting, func(d resource.Displaced) bool {
		for i, m := range is.Members[:min(len(is.Members), len(spoken))] {
			if !spoken[i] && target(m.Value) == d.From && (d.To.IsZero() || exists(d.To)) {
				list.Members[i].Value, spoken[i] = mustEncode(&resource.Ref{GUID: d.To}), true
				return true
			}
		}
		return false
	})
	if list.Equal(unedited) {
		list = resource.Value{} // No edit is left.
	}
	var kept resource.Value
	if aside = append(waiting, aside...); len(aside) > 0 {
		kept = mustEncode(&aside)
	}
	now.Properties = now.Properties.With(materialsKey, list).With(displacedKey, kept)
	return notes
}

// target returns the guid in a reference, or zero.
func target(ref resource.Value) resource.GUID {
	guid, _ := resource.ParseGUID(ref.Get("$ref").Text) // Anything else is the default material.
	return guid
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
