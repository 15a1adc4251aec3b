// Package scene turns a cooked scene into what the renderer draws, and frames
// and lights a scene that has no camera or no light of its own.
//
// Nodes lie in flat arrays, each after its parent. A Scene serves the goroutine
// of its [asset.Library], and is good until that library is closed.
package scene

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
)

// A Scene is a loaded scene, with all that it places.
type Scene struct {
	assets  *asset.Library
	world   []space.Transform // by node
	meshes  []meshNode
	cameras []placed[resource.CameraNode]
	lights  []placed[resource.LightNode]
}

// placed is the properties of the node with a given index.
type placed[T any] struct {
	node       int
	properties T
}

type meshNode struct {
	anchor    int               // the node that carries it: its own, or a skin's first joint
	instances []space.Transform // relative to the anchor; nil is the anchor itself
	ref       resource.Ref
	mesh      *asset.Mesh
	materials []*render.Material
}

// Load loads a scene and all that it draws. The error lists each node or asset
// that is at fault.
func Load(ctx context.Context, assets *asset.Library, id resource.GUID) (*Scene, error) {
	nodes, _, err := resource.Expand(id, func(id resource.GUID) (*resource.Scene, error) {
		h := asset.Load(assets, asset.Scenes, resource.Ref{GUID: id}, asset.Normal)
		err := h.Wait(ctx)
		return h.Get(), err
	}) // the cook has reported the orphans
	if err != nil {
		return nil, assets.Fault(resource.Ref{GUID: id}, err)
	}
	s := &Scene{assets: assets, world: make([]space.Transform, len(nodes))}
	var meshes []placed[resource.MeshNode]
	var faults []diag.Diagnostic
	for i, n := range nodes {
		node := new(resource.Node)
		switch err = resource.Decode(n.Properties, node); {
		case err != nil:
		case node.Type == resource.NodeMesh:
			decodeInto(&meshes, i, n, &err)
		case node.Type == resource.NodeCamera:
			decodeInto(&s.cameras, i, n, &err)
		case node.Type == resource.NodeLight:
			decodeInto(&s.lights, i, n, &err)
		}
		if err != nil {
			faults = append(faults, diag.Errorf("scene.invalid", "%w", err).At("node %s", n.ID))
		}
		s.world[i] = localTransform(node)
		if n.Parent >= 0 {
			s.world[i] = s.world[n.Parent].Mul(s.world[i])
		}
	}
	if len(faults) > 0 {
		return nil, assets.Fault(resource.Ref{GUID: id}, diag.Failures(faults))
	}
	if err := s.addMeshes(ctx, nodes, meshes); err != nil {
		return nil, err
	}
	return s, nil
}

func decodeInto[T any](list *[]placed[T], index int, n resource.Placed, err *error) *T {
	*list = append(*list, placed[T]{node: index})
	properties := &(*list)[len(*list)-1].properties
	*err = resource.Decode(n.Properties, properties)
	return properties
}

func localTransform(n *resource.Node) space.Transform {
	t := space.Compose(n.Translation, n.Rotation, n.Scale)
	if n.Matrix != nil {
		t = t.Mul(space.FromMatrix(*n.Matrix))
	}
	return t
}

func (s *Scene) addMeshes(ctx context.Context, nodes []resource.Placed, meshes []placed[resource.MeshNode]) error {
	meshes = slices.DeleteFunc(meshes, func(m placed[resource.MeshNode]) bool { return m.properties.Mesh.IsZero() })
	assets := s.assets
	for i := range meshes {
		p := &meshes[i].properties
		asset.Load(assets, asset.Meshes, p.Mesh, asset.Normal)
		asset.Load(assets, asset.Skins, p.Skin, asset.Normal)
		for _, swap := range p.Materials {
			asset.Load(assets, asset.Materials, swap.To, asset.Normal)
		}
	}
	if err := cmp.Or(assets.Wait(ctx), assets.Faults()); err != nil {
		return err
	}
	var index map[resource.NodeID]int // made for the first skin
	for i := range meshes {
		p := &meshes[i].properties
		m := meshNode{anchor: meshes[i].node, ref: p.Mesh, mesh: asset.Load(assets, asset.Meshes, p.Mesh, asset.Normal).Get()}
		for _, material := range m.mesh.Materials {
			var loaded *render.Material
			if got := asset.Load(assets, asset.Materials, p.Material(material), asset.Normal).Get(); got != nil {
				loaded = got.Loaded
			}
			m.materials = append(m.materials, loaded)
		}
		for _, in := range p.Instances {
			m.instances = append(m.instances, space.Compose(space.Vec(in[0:3]), [4]float32(in[3:7]), space.Vec(in[7:10])))
		}
		// A skinned mesh follows its joints, not its node. In the bind pose every
		// joint moves it alike, so the first one speaks for all.
		if skin := asset.Load(assets, asset.Skins, p.Skin, asset.Normal).Get(); skin != nil && len(skin.Joints) > 0 {
			if index == nil {
				index = indexByID(nodes)
			}
			if joint, ok := index[nodes[m.anchor].Scope+skin.Joints[0]]; ok {
				m.anchor, m.instances = joint, nil
				if len(skin.InverseBinds) > 0 {
					m.instances = []space.Transform{space.FromMatrix(skin.InverseBinds[0])}
				}
			}
		}
		s.meshes = append(s.meshes, m)
	}
	return nil
}

func indexByID(nodes []resource.Placed) map[resource.NodeID]int {
	index := make(map[resource.NodeID]int, len(nodes))
	for i, n := range nodes {
		index[n.ID] = i
	}
	return index
}

// appendTransforms appends where a mesh node draws.
func (s *Scene) appendTransforms(list []space.Transform, m *meshNode) []space.Transform {
	if m.instances == nil {
		return append(list, s.world[m.anchor])
	}
	for _, in := range m.instances {
		list = append(list, s.world[m.anchor].Mul(in))
	}
	return list
}

// Bounds returns a box around all that the scene draws.
func (s *Scene) Bounds() space.Box {
	box := space.EmptyBox()
	s.points(nil, func(p space.Vec) { box = box.With(p) })
	return box
}

// points visits each drawn mesh's outline or, where it has none, the corners of its box.
func (s *Scene) points(outlines map[resource.Ref][]space.Vec, visit func(space.Vec)) {
	var transforms []space.Transform
	for i := range s.meshes {
		m := &s.meshes[i]
		corners, points := m.mesh.Bounds.Corners(), outlines[m.ref]
		if points == nil && m.mesh.Vertices > 0 {
			points = corners[:]
		}
		transforms = s.appendTransforms(transforms[:0], m)
		for _, t := range transforms {
			for _, p := range points {
				visit(t.Point(p))
			}
		}
	}
}

// AppendTo adds the scene's objects and its own lights to a snapshot.
func (s *Scene) AppendTo(to *render.Snapshot) {
	if to.Scene == nil {
		to.Scene = new(render.Scene)
		for i := range s.meshes {
			m := &s.meshes[i]
			for _, t := range s.appendTransforms(nil, m) {
				to.Scene.Add(render.Object{Mesh: m.mesh.Loaded, Materials: m.materials, Transform: t})
			}
		}
	}
	for i := range s.lights {
		to.Lights = append(to.Lights, s.light(i))
	}
}

func (s *Scene) light(i int) render.Light {
	p, at := &s.lights[i].properties, s.world[s.lights[i].node]
	l := render.Light{
		Kind: render.Point, Position: at.Origin(), Direction: at.Axis(2).Scale(-1),
		Intensity: space.Vec(p.Color).Scale(p.Intensity), Range: p.Range, InnerCone: p.InnerCone, OuterCone: p.OuterCone,
	}
	switch p.Light {
	case "directional":
		l.Kind = render.Directional
	case "spot":
		l.Kind = render.Spot
	}
	return l
}
