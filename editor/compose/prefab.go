package compose

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// Prefab is a scene that was read in order to be placed. It never changes.
type Prefab struct {
	GUID resource.GUID
	// Err is why it stands empty.
	Err error

	nodes []resource.Placed
	// scenes holds those that were read for it, itself among them, and nil for one that could not be.
	scenes map[resource.GUID]*resource.Scene
}

// ReadPrefab reads a scene, and all that it places, to be placed in another.
func ReadPrefab(guid, into resource.GUID, read func(resource.GUID) (*resource.Scene, error)) *Prefab {
	p := &Prefab{GUID: guid, scenes: map[resource.GUID]*resource.Scene{}}
	p.nodes, _, p.Err = resource.ExpandAll(guid, func(g resource.GUID) (*resource.Scene, error) {
		if p.scenes[g] = nil; g == into {
			return nil, diag.Errorf("scene.cycle", "a scene cannot be placed inside itself, or inside one that it places")
		}
		scene, err := read(g)
		p.scenes[g] = scene
		return scene, err
	})
	return p
}

func (p *Prefab) read(guid resource.GUID) (*resource.Scene, error) { return p.scenes[guid], nil }

// ReadPrefabs reads all the scenes that one places itself.
func ReadPrefabs(guid resource.GUID, read func(resource.GUID) (*resource.Scene, error)) (prefabs []*Prefab, err error) {
	scene, err := read(guid)
	if err != nil {
		return nil, err
	}
	seen := map[resource.GUID]bool{{}: true}
	for _, node := range scene.Nodes {
		if inner := placedBy(node); !seen[inner] {
			seen[inner], prefabs = true, append(prefabs, ReadPrefab(inner, guid, read))
		}
	}
	return prefabs, nil
}

func placedBy(node resource.Value) resource.GUID {
	text := node.Get(keyScene, keyRef).Text
	if text == "" {
		return resource.GUID{}
	}
	guid, _ := resource.ParseGUID(text) // Anything else places nothing.
	return guid
}

// Ref returns the value that refers to a resource.
func Ref(guid resource.GUID) resource.Value {
	return resource.Value{}.With(keyRef, resource.Text(guid.String()))
}
