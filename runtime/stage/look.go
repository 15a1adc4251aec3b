package stage

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A look is a mesh with a skin and swapped materials. All nodes with the same one
// share its handles, so an asset that arrives is noticed once and not by each node.
type look struct {
	key     lookKey
	swaps   resource.MeshNode // only its Materials
	mesh    asset.Handle[asset.Mesh]
	skin    asset.Handle[resource.Skin]
	swapped map[resource.Ref]asset.Handle[asset.Material]
	users   []world.Node

	// version is the sum of the handles' when all were last there, or zero.
	version      uint64
	paints       []*render.Material
	inverseBinds []space.Transform
}

type lookKey struct {
	mesh, skin resource.Ref
	swaps      string
}

func keyOf(p *resource.MeshNode) lookKey {
	key := lookKey{mesh: p.Mesh, skin: p.Skin}
	if len(p.Materials) > 0 {
		key.swaps = fmt.Sprint(p.Materials)
	}
	return key
}

// wear makes a node a user of the look that its properties name.
func (s *Stage) wear(n world.Node, m *Mesh) {
	key, assets := keyOf(&m.MeshNode), s.world.Assets()
	if m.look != nil && m.look.key == key {
		return
	}
	s.shed(m)
	l := s.looks[key]
	if l == nil {
		l = &look{
			key: key, swapped: map[resource.Ref]asset.Handle[asset.Material]{},
			mesh: asset.Load(assets, asset.Meshes, m.Mesh, asset.Normal), skin: asset.Load(assets, asset.Skins, m.Skin, asset.Normal),
		}
		for _, swap := range m.Materials {
			if _, ok := l.swapped[swap.To]; !ok {
				l.swapped[swap.To] = asset.Load(assets, asset.Materials, swap.To, asset.Normal)
			}
			l.swaps.Materials = append(l.swaps.Materials, swap)
		}
		s.looks[key] = l
		l.refresh(s)
	}
	m.look, m.user, l.users = l, len(l.users), append(l.users, n)
}

func (s *Stage) shed(m *Mesh) {
	l := m.look
	if l == nil {
		return
	}
	last := l.users[len(l.users)-1]
	l.users[m.user], s.meshes.Get(last).user = last, m.user
	if m.look, l.users = nil, l.users[:len(l.users)-1]; len(l.users) > 0 {
		return
	}
	delete(s.looks, l.key)
	l.mesh.Release()
	l.skin.Release()
	for _, h := range l.swapped {
		h.Release()
	}
}

// refresh takes up new versions of the assets, once none of them is loading.
func (l *look) refresh(s *Stage) {
	version, loading := l.mesh.Version()+l.skin.Version(), l.skin.State() == asset.Loading
	for _, h := range l.swapped {
		version, loading = version+h.Version(), loading || h.State() == asset.Loading
	}
	mesh := l.mesh.Get()
	if mesh == nil || loading || version == l.version {
		return
	}
	l.version, l.paints, l.inverseBinds = version, make([]*render.Material, len(mesh.Materials)), nil
	copy(l.paints, mesh.Paints)
	for i, own := range mesh.Materials {
		if h, ok := l.swapped[l.swaps.Material(own)]; ok {
			if l.paints[i] = nil; h.Get() != nil {
				l.paints[i] = h.Get().Loaded
			}
		}
	}
	if skin := l.skin.Get(); skin != nil {
		for _, m := range skin.InverseBinds {
			l.inverseBinds = append(l.inverseBinds, space.FromMatrix(m))
		}
	}
	for _, n := range l.users {
		s.meshes.Get(n).outdate(n)
	}
}
