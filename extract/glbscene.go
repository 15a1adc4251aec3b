package extract

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// glbNode is one node of a scene. A transform with a shear takes several of
// glTF's: the outer one is animated, and the inner one holds the rest.
type glbNode struct {
	outer, inner gltf.Index
	animated     bool
	targets      int
}

// glbScene writes an expanded scene.
type glbScene struct {
	*glbWriter
	scenes map[resource.GUID]*resource.Scene
	placed []resource.Placed
	nodes  []glbNode
	at     map[resource.NodeID]int
	skins  map[glbScoped]gltf.Index
}

// glbScoped is a skin or an animation, with the prefix of the nodes that it names.
type glbScoped struct {
	resource.Ref
	scope resource.NodeID
}

func (w *glbWriter) scene(root resource.Ref) {
	s := glbScene{glbWriter: w, scenes: map[resource.GUID]*resource.Scene{}, at: map[resource.NodeID]int{}, skins: map[glbScoped]gltf.Index{}}
	placed, _, err := resource.Expand(root.GUID, func(g resource.GUID) (*resource.Scene, error) {
		s.scenes[g] = unpackAs[resource.Scene](w, resource.Ref{GUID: g}, resource.TypeScene)
		return s.scenes[g], w.err
	})
	if w.fail(err); w.err != nil {
		return
	}
	s.placed, s.nodes, s.Nodes = placed, make([]glbNode, len(placed)), make([]gltf.Node, 0, len(placed))
	for i, n := range placed {
		s.at[n.ID] = i
	}
	top := s.scenes[root.GUID]
	for _, name := range top.Variants {
		w.variant(name)
	}
	clips := s.findClips(root.GUID)
	for i := range placed {
		s.place(i)
	}
	for i, n := range placed {
		s.fill(i, n.Properties)
	}
	for _, c := range clips {
		s.animation(c)
	}
	w.Scene = gltf.Append(&w.Scenes, gltf.Scene{Named: w.named(root, top.Extras), Nodes: []gltf.Index{s.nodes[0].outer}})
}

// find returns the node that a skin or an animation of a placed scene names.
func (s *glbScene) find(scope, id resource.NodeID) *glbNode {
	if i, ok := s.at[resource.Resolve(scope, id)]; ok {
		return &s.nodes[i]
	}
	return nil
}

func decodeNode[T any](s *glbScene, i int) *T {
	x := new(T)
	if err := resource.Decode(s.placed[i].Properties, x); err != nil {
		s.fail(diag.Errorf("extract.damaged", "the node %s: %w", s.placed[i].ID, err))
	}
	return x
}

// unitLength scales a quaternion to length one, and returns the length it had.
func unitLength(q []float32) float64 {
	var sum float64
	for _, x := range q {
		sum += float64(float64(x) * float64(x))
	}
	length := math.Sqrt(sum)
	if length == 0 {
		q[3] = 1
	} else if math.Abs(length-1) > 1e-6 {
		for i, x := range q {
			q[i] = float32(float64(x) / length)
		}
	}
	return length
}

// place writes a node's name and transform.
func (s *glbScene) place(i int) {
	n, out := decodeNode[resource.Node](s, i), &s.nodes[i]
	written := gltf.TRS{Translation: n.Translation, Rotation: n.Rotation, Scale: n.Scale}
	chain := []gltf.TRS{written}
	// A rotation of another length also scales, and glTF has to say so outright.
	if length := unitLength(chain[0].Rotation[:]); math.Abs(length-1) > 1e-5 && !out.animated {
		chain = gltf.Factor(written.Matrix())
	}
	if n.Matrix != nil {
		var m [16]float64
		for j, x := range n.Matrix {
			m[j] = float64(x)
		}
		if chain = append(chain, gltf.Factor(m)...); chain[0] == gltf.Identity() && !out.animated {
			chain = chain[1:]
		}
	}
	if parent := s.placed[i].Parent; parent >= 0 {
		out.inner = s.nodes[parent].inner
	}
	for j, t := range chain {
		var node gltf.Node
		if node.SetTRS(t); j == 0 {
			node.Named, out.outer = gltf.Named{Name: n.Name, Extras: glbExtras(n.Extras)}, gltf.At(len(s.Nodes))
			if n.Hidden {
				node.Extensions.Visibility.Visible = new(false)
			}
		}
		out.inner = s.child(out.inner, node)
	}
}

func (s *glbScene) child(parent gltf.Index, node gltf.Node) gltf.Index {
	x := gltf.Append(&s.Nodes, node)
	if parent.Set() {
		s.Nodes[parent.Int()].Children = append(s.Nodes[parent.Int()].Children, x)
	}
	return x
}

// fill writes what a node holds.
func (s *glbScene) fill(i int, properties resource.Value) {
	at := s.nodes[i].inner.Int()
	switch properties.Get("type").Text {
	case resource.NodeCamera:
		s.Nodes[at].Camera = gltf.Append(&s.Cameras, gltf.WriteCamera(decodeNode[resource.CameraNode](s, i)))
	case resource.NodeLight:
		s.Nodes[at].Extensions.Punctual.Light = gltf.Append(&s.Extensions.Punctual.Lights, gltf.WriteLight(decodeNode[resource.LightNode](s, i)))
	case resource.NodeMesh:
		n := decodeNode[resource.MeshNode](s, i)
		if n.Mesh.IsZero() {
			return
		}
		mesh, g := s.mesh(n)
		if !mesh.Set() {
			return
		}
		var skin gltf.Index
		if g.joints > 0 && !n.Skin.IsZero() {
			skin = s.skin(glbScoped{n.Skin, s.placed[i].Scope})
			if have := len(s.Skins[skin.Int()].Joints); have < g.joints {
				s.fail(diag.Errorf("extract.damaged", "the node %s has a mesh of %d joints and a skin of %d", s.placed[i].ID, g.joints, have))
			}
		}
		node := &s.Nodes[at]
		node.Mesh, node.Skin, node.Weights, s.nodes[i].targets = mesh, skin, glbWeights(n.Weights, g.targets), g.targets
		node.Extensions.Instancing.Attributes = s.instances(n.Instances)
	}
}

func (s *glbScene) instances(instances [][10]float32) gltf.Attributes {
	if len(instances) == 0 {
		return nil
	}
	var translations, rotations, scales []float32
	for _, x := range instances {
		unitLength(x[3:7])
		translations, rotations, scales = append(translations, x[:3]...), append(rotations, x[3:7]...), append(scales, x[7:]...)
	}
	return gltf.Attributes{
		"TRANSLATION": gltf.Write(&s.Writer, translations, 3, 0),
		"ROTATION":    gltf.Write(&s.Writer, rotations, 4, 0),
		"SCALE":       gltf.Write(&s.Writer, scales, 3, 0),
	}
}

func (s *glbScene) skin(use glbScoped) gltf.Index {
	return memo(s.skins, use, func() gltf.Index {
		r := unpackAs[resource.Skin](s.glbWriter, use.Ref, resource.TypeSkin)
		skin, seen := gltf.Skin{Named: s.named(use.Ref, r.Extras)}, map[gltf.Index]bool{}
		for _, id := range r.Joints {
			// A joint that is gone or repeated gets a stand-in, so that the others keep their numbers.
			n := s.find(use.scope, id)
			joint := s.nodes[0].inner
			if n != nil {
				joint = n.inner
			}
			if n == nil || seen[joint] {
				joint = s.child(joint, gltf.Node{})
			}
			skin.Joints, seen[joint] = append(skin.Joints, joint), true
		}
		if len(r.InverseBinds) > 0 && len(r.Joints) > 0 {
			identity := []float32{0: 1, 5: 1, 10: 1, 15: 1}
			values := slices.Repeat(identity, len(r.Joints))
			for j, m := range r.InverseBinds[:min(len(r.InverseBinds), len(r.Joints))] {
				m[3], m[7], m[11], m[15] = 0, 0, 0, 1
				copy(values[16*j:], m[:])
			}
			skin.InverseBindMatrices = gltf.Write(&s.Writer, values, 16, 0)
		}
		return gltf.Append(&s.Skins, skin)
	})
}
