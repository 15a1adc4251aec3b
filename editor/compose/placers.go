package compose

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Placer is a scene that may place another, itself or through others, and so may name that one's nodes. It never changes.
type Placer struct {
	file document.File
	// places holds the scene that each of its nodes places.
	places map[resource.NodeID]resource.GUID
}

// ReadPlacers reads the scenes that may place one. The index knows nothing of what
// those with unsaved changes place, so they all count. It may be called on any goroutine.
func ReadPlacers(state *project.State, guid resource.GUID, unsaved []resource.GUID, read func(resource.GUID) (*resource.Scene, error)) (placers []Placer, err error) {
	users := map[resource.GUID][]resource.GUID{guid: slices.Clone(unsaved)}
	for i := range state.Index.Entries {
		if e := &state.Index.Entries[i]; e.Type == resource.TypeScene {
			for edge := range e.Edges {
				if edge.Placed {
					users[edge.GUID] = append(users[edge.GUID], e.GUID)
				}
			}
		}
	}
	seen := map[resource.GUID]bool{guid: true}
	for queue := users[guid]; len(queue) > 0; queue = queue[1:] {
		user := queue[0]
		if e := state.Index.Get(user); seen[user] || e == nil || e.Type != resource.TypeScene {
			continue
		}
		seen[user], queue = true, append(queue, users[user]...)
		scene, err := read(user)
		if err != nil {
			return nil, err
		}
		p := Placer{places: map[resource.NodeID]resource.GUID{}}
		for id, node := range scene.Nodes {
			if inner := placedBy(node); !inner.IsZero() {
				p.places[id] = inner
			}
		}
		if p.file, err = document.Read(state, user); err != nil {
			return nil, err
		}
		placers = append(placers, p)
	}
	return placers, nil
}

// renameIn has the overrides, the parents and the references of other scenes follow the new ids of this one's nodes.
func (s *Scene) renameIn(placers []Placer, label string, to renaming) error {
	places := map[resource.GUID]map[resource.NodeID]resource.GUID{}
	for _, p := range placers {
		places[p.file.Header.GUID] = p.places
	}
	for _, p := range placers {
		d := s.store.Open(p.file)
		follow := func(id resource.NodeID) resource.NodeID {
			for scene, rest := d.GUID(), string(id); ; {
				first, below, inside := strings.Cut(rest, "/")
				if scene, rest = places[scene][resource.NodeID(first)], below; !inside || scene.IsZero() {
					return id
				} else if scene == s.Document.GUID() {
					return id[:len(id)-len(rest)] + to.of(resource.NodeID(rest))
				}
			}
		}
		var left, written []resource.Member
		for _, m := range d.Header().Properties.Get("nodes").Members {
			id, was := resource.NodeID(m.Name), resource.OpenNode(m.Value)
			now := remap(was, follow)
			if len(was.Members) == 0 || follow(id) == id && now.Equal(was) {
				continue
			}
			written = append(written, resource.Member{Name: string(follow(id)), Value: resource.CloseNode(follow(id), now)})
			if left = append(left, resource.Member{Name: m.Name}); d.HasSaved(id) { // Its entry stays, as after any edit.
				left[len(left)-1].Value = resource.CloseNode(id, resource.Value{})
			}
		}
		if written != nil {
			if err := s.store.SetNodes(label, d, append(left, written...)); err != nil {
				return err
			}
		}
	}
	return nil
}
