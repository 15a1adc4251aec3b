package project

import (
	"strconv"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// shape sums up what is drawn: triangles over all instances, and the box round
// the vertices that primitives use, without skinning or morphs.
type shape struct {
	Triangles int64 `gibbon:",default=-1"`
	Bounds    *box
	// Tree lists a scene's nodes depth first, those of placed scenes included.
	Tree []treeNode
}

type treeNode struct {
	ID         resource.NodeID
	Name, Type string
	Depth      int
}

// box has defaults that no finite box equals, so that zeros are written too.
type box struct {
	Min [3]float64 `gibbon:",default=1e308 1e308 1e308"`
	Max [3]float64 `gibbon:",default=-1e308 -1e308 -1e308"`
}

func (b *box) add(p [3]float64) {
	for i, x := range p {
		b.Min[i], b.Max[i] = min(b.Min[i], x), max(b.Max[i], x)
	}
}

func (s *State) facts(h *resource.Header) (resource.Value, error) {
	m := measurer{state: s, meshes: map[resource.GUID]*resource.Geometry{}, boxes: map[turned]box{}, box: resource.Default[box]()}
	var err error
	switch h.Type {
	case resource.TypeMesh:
		err = m.mesh(h.GUID, gltf.Identity().Matrix())
	case resource.TypeScene:
		err = m.scene(h)
	case resource.TypeIcon:
		var icon resource.Icon
		if err := resource.Decode(h.Effective(), &icon); err != nil {
			return resource.Value{}, err
		}
		var size struct{ Width, Height int }
		size.Width, size.Height = icon.Size()
		return resource.Encode(&size)
	default:
		return resource.Value{}, nil
	}
	if err != nil {
		return resource.Value{}, err
	}
	if m.Bounds = &m.box; m.box == resource.Default[box]() {
		m.box = box{}
	}
	return resource.Encode(&m.shape)
}

type measurer struct {
	shape
	state  *State
	box    box
	meshes map[resource.GUID]*resource.Geometry
	boxes  map[turned]box
}

// turned is a mesh under a transform without its translation.
type turned struct {
	mesh resource.GUID
	axes [12]float64
}

func multiply(a, b [16]float64) (m [16]float64) {
	for i := range m {
		for k := range 4 {
			m[i] += float64(a[4*k+i%4] * b[i/4*4+k])
		}
	}
	return m
}

func (m *measurer) scene(h *resource.Header) error {
	nodes, err := m.state.scenes().expand(h)
	if err != nil {
		return err
	}
	world := make([][16]float64, len(nodes))
	m.Tree = make([]treeNode, len(nodes))
	for i, placed := range nodes {
		var n resource.Typed[resource.MeshNode]
		if err = resource.Decode(placed.Properties, &n.Node); err == nil && n.Type == resource.NodeMesh {
			err = resource.Decode(placed.Properties, &n)
		}
		if err != nil {
			return diag.List(err, "")[0].At("node %s", strconv.Quote(string(placed.ID)))
		}
		m.Tree[i] = treeNode{ID: placed.ID, Name: n.Name, Type: n.Type}
		world[i] = gltf.TRS{Translation: n.Translation, Rotation: n.Rotation, Scale: n.Scale}.Matrix()
		if n.Matrix != nil {
			var first [16]float64
			for k, x := range n.Matrix {
				first[k] = float64(x)
			}
			world[i] = multiply(world[i], first)
		}
		if placed.Parent >= 0 {
			world[i], m.Tree[i].Depth = multiply(world[placed.Parent], world[i]), m.Tree[placed.Parent].Depth+1
		}
		if n.Own.Mesh.IsZero() {
			continue
		}
		if n.Own.Instances == nil {
			n.Own.Instances = [][10]float32{{6: 1, 7: 1, 8: 1, 9: 1}}
		}
		for _, at := range n.Own.Instances {
			local := gltf.TRS{Translation: [3]float32(at[:3]), Rotation: [4]float32(at[3:7]), Scale: [3]float32(at[7:])}
			if err := m.mesh(n.Own.Mesh.GUID, multiply(world[i], local.Matrix())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *measurer) geometry(g resource.GUID) (*resource.Geometry, error) {
	if geometry := m.meshes[g]; geometry != nil {
		return geometry, nil
	}
	e, err := m.state.need(g, resource.TypeMesh)
	if err != nil {
		return nil, err
	}
	_, payload, err := m.state.Resource(e)
	if err == nil {
		m.meshes[g] = new(resource.Geometry)
		_, err = resource.Unpack(payload, m.meshes[g])
	}
	return m.meshes[g], diag.In(e.Path, "resource.damaged", err)
}

func (m *measurer) mesh(g resource.GUID, world [16]float64) error {
	geometry, err := m.geometry(g)
	if err != nil {
		return err
	}
	key := turned{g, [12]float64(world[:12])}
	b, known := m.boxes[key]
	if !known {
		b = resource.Default[box]()
	}
	for _, p := range geometry.Primitives {
		if p.Topology == resource.Triangles {
			m.Triangles += int64(len(p.Indices) / 3)
		}
		for i := 0; !known && i < len(p.Indices); i++ {
			v := p.Positions[3*int(p.Indices[i]):]
			var point [3]float64
			for k := range point {
				point[k] = float64(world[k]*float64(v[0])) + float64(world[4+k]*float64(v[1])) + float64(world[8+k]*float64(v[2]))
			}
			b.add(point)
		}
	}
	if m.boxes[key] = b; b != resource.Default[box]() {
		for _, corner := range [][3]float64{b.Min, b.Max} {
			m.box.add([3]float64{corner[0] + world[12], corner[1] + world[13], corner[2] + world[14]})
		}
	}
	return nil
}
