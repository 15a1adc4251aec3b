package extract

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// glbGeometry is a mesh's accessors, which all its sets of materials share.
type glbGeometry struct {
	cooked     *resource.CookedMesh
	primitives []gltf.Primitive
	// meshes goes by the materials of the primitives.
	meshes map[string]gltf.Index
	// targets is the number of morph targets, and joints how many a skin must have.
	targets, joints int
}

// mesh returns a node's mesh with the node's materials, or none if it has nothing to draw.
func (w *glbWriter) mesh(n *resource.MeshNode) (gltf.Index, *glbGeometry) {
	ref := n.Mesh
	g := memo(w.geometry, ref, func() *glbGeometry { return w.writeGeometry(ref) })
	materials := make([]resource.Ref, len(g.primitives))
	var key []byte
	for i := range materials {
		materials[i] = n.Material(g.cooked.Primitives[i].Material)
		key = binary.LittleEndian.AppendUint32(append(key, materials[i].GUID[:]...), uint32(materials[i].Variant))
	}
	return memo(g.meshes, string(key), func() gltf.Index {
		mesh := gltf.Mesh{Named: w.named(ref, g.extras()), Weights: glbWeights(g.cooked.Weights, g.targets)}
		for i, p := range g.primitives {
			if p.Attributes != nil {
				w.dress(&p, g, i, materials[i])
				mesh.Primitives = append(mesh.Primitives, p)
			}
		}
		if len(mesh.Primitives) == 0 {
			return 0
		}
		return gltf.Append(&w.Meshes, mesh)
	}), g
}

func (g *glbGeometry) extras() resource.Value {
	extras, names, named := g.cooked.Extras, resource.Value{Kind: resource.List}, false
	if len(g.cooked.Primitives) > 0 {
		for _, t := range g.cooked.Primitives[0].Targets {
			names.Members, named = append(names.Members, resource.Member{Value: resource.Text(t.Name)}), named || t.Name != ""
		}
	}
	if named && (extras.IsZero() || extras.Kind == resource.Object) {
		return extras.With("targetNames", names)
	}
	return extras
}

// glbWeights returns one weight for each target, or none.
func glbWeights(given []float32, targets int) []float32 {
	if len(given) == 0 || targets == 0 {
		return nil
	}
	weights := make([]float32, targets)
	copy(weights, given)
	return weights
}

// dress gives a primitive its materials, and the texture coordinates that they
// use and it lacks: zeros, as a renderer takes them to be.
func (w *glbWriter) dress(p *gltf.Primitive, g *glbGeometry, i int, material resource.Ref) {
	cooked := &g.cooked.Primitives[i]
	use := func(ref resource.Ref) gltf.Index {
		x := w.material(ref)
		if x.Set() {
			w.Materials[x.Int()].Slots(func(_ string, info *gltf.TextureInfo) {
				for set := range info.UV() + 1 {
					memo(p.Attributes, "TEXCOORD_"+strconv.Itoa(set), func() gltf.Index {
						return gltf.Write(&w.Writer, make([]float32, 2*cooked.Vertices), 2, gltf.VertexTarget)
					})
				}
			})
		}
		return x
	}
	p.Material = use(material)
	for _, name := range slices.Sorted(maps.Keys(g.cooked.Variants)) {
		if list := g.cooked.Variants[name]; i < len(list) && !list[i].IsZero() {
			mappings := &p.Extensions.Variants.Mappings
			*mappings = append(*mappings, gltf.Mapping{Material: use(list[i]), Variants: []gltf.Index{w.variant(name)}})
		}
	}
}

func (w *glbWriter) variant(name string) gltf.Index {
	return memo(w.variants, name, func() gltf.Index { return gltf.Append(&w.Extensions.Materials.Variants, gltf.Named{Name: name}) })
}

func (w *glbWriter) writeGeometry(ref resource.Ref) *glbGeometry {
	g := &glbGeometry{cooked: unpackAs[resource.CookedMesh](w, ref, resource.TypeMesh), meshes: map[string]gltf.Index{}}
	skinned := false
	for _, p := range g.cooked.Primitives {
		g.targets, skinned = max(g.targets, len(p.Targets)), skinned || len(p.Joints) > 0
	}
	g.primitives = make([]gltf.Primitive, len(g.cooked.Primitives))
	for i := range g.primitives {
		p := g.cooked.Primitives[i].Decode(0)
		if len(p.Indices) == 0 {
			continue
		}
		// In glTF all the primitives of a mesh have the same targets, and are skinned alike.
		p.Targets = append(slices.Clip(p.Targets), make([]resource.Target, g.targets-len(p.Targets))...)
		if skinned {
			g.joints = max(g.joints, tidyInfluences(&p))
		}
		g.primitives[i] = w.primitive(&p)
	}
	return g
}

// tidyInfluences makes each vertex name a joint once, with weights that add up
// to one. It returns how many joints the primitive needs.
func tidyInfluences(p *resource.Primitive) (needed int) {
	slots := len(p.Positions) / 3 * 4
	if len(p.Joints) == 0 {
		p.Joints, p.Weights = []resource.Array[uint16]{make([]uint16, slots)}, []resource.Array[float32]{make([]float32, slots)}
	}
	p.Joints = slices.Clone(p.Joints)
	for set := range p.Joints {
		p.Joints[set] = slices.Clone(p.Joints[set])
	}
	for v := 0; v < slots; v += 4 {
		joint := func(i int) *uint16 { return &p.Joints[i/4][v+i%4] }
		weight := func(i int) *float32 { return &p.Weights[i/4][v+i%4] }
		var sum float32
		for i := range 4 * len(p.Joints) {
			*weight(i) = max(*weight(i), 0)
			sum += *weight(i)
			for j := range i {
				if *joint(j) == *joint(i) && *weight(j) > 0 {
					*weight(j), *weight(i) = *weight(j)+*weight(i), 0
				}
			}
		}
		if sum == 0 {
			*weight(0), sum = 1, 1
		}
		for i := range 4 * len(p.Joints) {
			if *weight(i) /= sum; *weight(i) == 0 {
				*joint(i) = 0
			}
			needed = max(needed, int(*joint(i))+1)
		}
	}
	return needed
}

func (w *glbWriter) primitive(p *resource.Primitive) gltf.Primitive {
	out := gltf.Primitive{Attributes: gltf.Attributes{}, Extras: glbExtras(p.Extras)}
	add := func(to gltf.Attributes, name string, values []float32, components int) {
		switch {
		case len(values) == 0:
		case name == "POSITION":
			to[name] = w.Bounded(values, components, gltf.VertexTarget)
		default:
			to[name] = gltf.Write(&w.Writer, values, components, gltf.VertexTarget)
		}
	}
	add(out.Attributes, "POSITION", p.Positions, 3)
	add(out.Attributes, "NORMAL", p.Normals, 3)
	add(out.Attributes, "TANGENT", p.Tangents, 4)
	for set, values := range p.UVs {
		add(out.Attributes, "TEXCOORD_"+strconv.Itoa(set), values, 2)
	}
	for set, values := range p.Colors {
		if set == 0 { // The one set that multiplies the base colour, and so has a range.
			for i, x := range values {
				values[i] = min(max(x, 0), 1)
			}
		}
		add(out.Attributes, "COLOR_"+strconv.Itoa(set), values, 4)
	}
	for set, joints := range p.Joints {
		out.Attributes["JOINTS_"+strconv.Itoa(set)] = gltf.Write(&w.Writer, joints, 4, gltf.VertexTarget)
		add(out.Attributes, "WEIGHTS_"+strconv.Itoa(set), p.Weights[set], 4)
	}
	for _, a := range p.Custom {
		if gltf.TypeOf(a.Components) == "" {
			w.fail(fmt.Errorf("glTF has no type for the attribute %.40q of %d components", a.Name, a.Components))
		}
		add(out.Attributes, "_"+strings.TrimPrefix(a.Name, "_"), a.Values, a.Components)
	}
	for _, t := range p.Targets {
		target := gltf.Attributes{}
		if add(target, "POSITION", t.Positions, 3); len(p.Normals) > 0 {
			add(target, "NORMAL", t.Normals, 3)
		}
		if len(p.Tangents) > 0 {
			add(target, "TANGENT", t.Tangents, 3)
		}
		if len(target) == 0 {
			add(target, "POSITION", make([]float32, len(p.Positions)), 3)
		}
		out.Targets = append(out.Targets, target)
	}
	switch p.Topology {
	case resource.Points:
		out.Mode = new(gltf.Points)
	case resource.Lines:
		out.Mode = new(gltf.Lines)
	case resource.Triangles:
	}
	// The largest 16-bit index is reserved: it restarts a strip.
	if len(p.Positions)/3 > math.MaxUint16 {
		out.Indices = gltf.Write(&w.Writer, p.Indices, 1, gltf.IndexTarget)
		return out
	}
	short := make([]uint16, len(p.Indices))
	for i, index := range p.Indices {
		short[i] = uint16(index)
	}
	out.Indices = gltf.Write(&w.Writer, short, 1, gltf.IndexTarget)
	return out
}
