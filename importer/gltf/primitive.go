package gltf

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/resource"
)

// maxSets is the most sets of texture coordinates, colours or joints. Further
// ones are kept as custom attributes.
const maxSets = 8

// semantic splits a name such as TEXCOORD_1.
func semantic(name string) (kind string, set int, ok bool) {
	kind, digit, _ := strings.Cut(name, "_")
	if kind != "TEXCOORD" && kind != "COLOR" && kind != "JOINTS" && kind != "WEIGHTS" || len(digit) != 1 {
		return "", 0, false
	}
	set, err := strconv.Atoi(digit)
	return kind, set, err == nil && set < maxSets
}

// sharesVertices reports whether p indexes into vertices that other primitives
// use too. It then keeps only its own, or each would store them all.
func (m *model) sharesVertices(p *gltf.Primitive) bool {
	x := p.Attributes["POSITION"]
	return x.Set() && m.users.accessors[x.Int()] > 1 && p.Indices.Set() && p.Extensions.Draco == nil
}

// primitiveReader reads one primitive.
type primitiveReader struct {
	*model
	in    *gltf.Primitive
	out   resource.Primitive
	where string
	// decoded holds what came out of Draco.
	decoded map[gltf.Index]gltf.Elements
	// stored is the number of vertices in the accessors, and kept, unless it is
	// nil, lists those that are used.
	stored int
	kept   []uint32
}

// readPrimitive returns a primitive that has no indices if there is nothing to draw.
func (m *model) readPrimitive(ctx context.Context, p *gltf.Primitive, where string, slots *[]uint32) (resource.Primitive, error) {
	r := primitiveReader{model: m, in: p, where: where, stored: m.count(p.Attributes["POSITION"])}
	if r.stored == 0 {
		return r.out, nil
	}
	indices, err := r.indices(ctx)
	if err != nil {
		return r.out, err
	}
	if len(indices) > 0 {
		if top := slices.Max(indices); int(top) >= r.stored {
			return r.out, invalid("it uses vertex %d, and has %d vertices", top, r.stored)
		}
	}
	if m.sharesVertices(p) {
		indices = r.keepUsed(indices, slots)
	}
	if r.join(indices); len(r.out.Indices) == 0 {
		return r.out, nil
	}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		if err := r.attribute(name, p.Attributes[name]); err != nil {
			return r.out, err
		}
	}
	if err := r.completeSets(); err != nil {
		return r.out, err
	}
	err = r.targets()
	return r.out, err
}

func (r *primitiveReader) indices(ctx context.Context) ([]uint32, error) {
	if r.in.Extensions.Draco != nil {
		return r.decompress(ctx)
	}
	if r.in.Indices.Set() {
		e, err := r.reader.Elements(r.in.Indices)
		if err != nil {
			return nil, err
		}
		return e.Uints(), nil
	}
	indices := make([]uint32, r.stored)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices, nil
}

// keepUsed renumbers the vertices in order of first use. slots is scratch that
// is all zeros between calls, so the cost follows the indices and not the vertices.
func (r *primitiveReader) keepUsed(indices []uint32, slots *[]uint32) []uint32 {
	if len(*slots) < r.stored {
		*slots = make([]uint32, max(r.stored, 2*len(*slots)))
	}
	slot, renumbered := *slots, make([]uint32, len(indices))
	for i, v := range indices {
		if slot[v] == 0 {
			r.kept = append(r.kept, v)
			slot[v] = uint32(len(r.kept))
		}
		renumbered[i] = slot[v] - 1
	}
	for _, v := range r.kept {
		slot[v] = 0
	}
	if len(r.kept) == r.stored {
		r.kept = nil
		return indices
	}
	return renumbered
}

// join sets the topology, and the indices as a list.
func (r *primitiveReader) join(v []uint32) {
	mode := gltf.Triangles
	if r.in.Mode != nil && r.in.Extensions.Draco == nil { // Draco gives a list, also for a strip.
		mode = *r.in.Mode
	}
	topology, corners, list := resource.Triangles, 3, v
	switch mode {
	case gltf.Points:
		topology, corners = resource.Points, 1
	case gltf.Lines:
		topology, corners = resource.Lines, 2
	case gltf.LineStrip, gltf.LineLoop:
		topology, corners, list = resource.Lines, 2, make([]uint32, 0, 2*len(v))
		for i := 1; i < len(v); i++ {
			list = append(list, v[i-1], v[i])
		}
		if mode == gltf.LineLoop && len(v) > 1 {
			list = append(list, v[len(v)-1], v[0])
		}
	case gltf.TriangleStrip, gltf.TriangleFan:
		list = make([]uint32, 0, 3*len(v))
		for i := range len(v) - 2 {
			if mode == gltf.TriangleFan {
				list = append(list, v[i+1], v[i+2], v[0])
			} else {
				list = append(list, v[i], v[i+1+i%2], v[i+2-i%2])
			}
		}
	}
	if len(list)%corners != 0 {
		r.mend("indices after the last whole triangle or line were left out", "%s", r.where)
	}
	r.out.Topology, r.out.Indices = topology, list[:len(list)-len(list)%corners]
}

// elements returns an attribute's data, which must have one of the given
// numbers of components, if any are given.
func (r *primitiveReader) elements(name string, x gltf.Index, components ...int) (gltf.Elements, error) {
	e, ok := r.decoded[x]
	if !ok {
		var err error
		if e, err = r.reader.Elements(x); err != nil {
			return e, err
		}
	}
	switch {
	case len(components) > 0 && (!slices.Contains(components, e.Components()) || e.Type == "MAT2"):
		return e, invalid("its %.40s, accessors[%d], is a %s and must be a %s", name, x.Int(), e.Type, gltf.TypeOf(components[0]))
	case e.Len != r.stored:
		return e, invalid("its %.40s, accessors[%d], has %d elements for %d vertices", name, x.Int(), e.Len, r.stored)
	case r.kept != nil:
		return e.Gather(r.kept), nil
	}
	return e, nil
}

func (r *primitiveReader) floats(name string, x gltf.Index, components ...int) ([]float32, error) {
	e, err := r.elements(name, x, components...)
	if err != nil {
		return nil, err
	}
	values, finite := e.Floats()
	switch {
	case finite:
		return values, nil
	case name == "NORMAL" || name == "TANGENT":
		// Exporters write these for degenerate faces.
		r.mend("normals or tangents that hold a NaN or an infinity were left out, for the cook to make", "%s", r.where)
		return nil, nil
	}
	return nil, gltf.NotFinite(x)
}

// grown returns the set's place in a list of sets.
func grown[T resource.Element](sets *[]resource.Array[T], set int) *resource.Array[T] {
	*sets = append(*sets, make([]resource.Array[T], max(set+1-len(*sets), 0))...)
	return &(*sets)[set]
}

func (r *primitiveReader) attribute(name string, x gltf.Index) (err error) {
	out, accessor := &r.out, &r.doc.Accessors[x.Int()]
	kind, set, ok := semantic(name)
	if !ok {
		kind = name + "."
	}
	switch kind {
	case "POSITION.":
		out.Positions, err = r.floats(name, x, 3)
	case "NORMAL.":
		out.Normals, err = r.floats(name, x, 3)
	case "TANGENT.":
		out.Tangents, err = r.floats(name, x, 4)
	case "TEXCOORD":
		*grown(&out.UVs, set), err = r.floats(name, x, 2)
	case "WEIGHTS":
		*grown(&out.Weights, set), err = r.floats(name, x, 4)
	case "COLOR":
		var colors []float32
		if colors, err = r.floats(name, x, 4, 3); accessor.Components() == 3 {
			colors = opaque(colors)
		}
		*grown(&out.Colors, set) = colors
	case "JOINTS":
		*grown(&out.Joints, set), err = r.joints(name, x)
	default:
		custom := resource.Attribute{Name: name, Components: accessor.Components()}
		if custom.Values, err = r.floats(name, x); accessor.ComponentType == gltf.Uint32 && err == nil && slices.Max(custom.Values) >= 1<<24 {
			r.mend("custom attributes are stored as float32, which rounds their integers above 2^24", "%s", r.where)
		}
		out.Custom = append(out.Custom, custom)
	}
	return err
}

func opaque(rgb []float32) []float32 {
	rgba := make([]float32, 0, len(rgb)/3*4)
	for ; len(rgb) >= 3; rgb = rgb[3:] {
		rgba = append(rgba, rgb[0], rgb[1], rgb[2], 1)
	}
	return rgba
}

// joints also takes whole floats, which some exporters write.
func (r *primitiveReader) joints(name string, x gltf.Index) ([]uint16, error) {
	values, err := r.floats(name, x, 4)
	joints := make([]uint16, len(values))
	for i, v := range values {
		if v < 0 || v > 0xffff || float32(uint16(v)) != v {
			return nil, invalid("%v is not the number of a joint", v).At("accessors[%d]", x.Int())
		}
		joints[i] = uint16(v)
	}
	return joints, err
}

// completeSets fills in sets that the file skips, so that the others keep their numbers.
func (r *primitiveReader) completeSets() error {
	out, vertices := &r.out, len(r.out.Positions)/3
	for i, set := range out.UVs {
		if set == nil {
			out.UVs[i] = make([]float32, 2*vertices)
		}
	}
	for i, set := range out.Colors {
		if set == nil {
			out.Colors[i] = slices.Repeat([]float32{1}, 4*vertices)
		}
	}
	for i := range max(len(out.Joints), len(out.Weights)) {
		joints, weights := *grown(&out.Joints, i), *grown(&out.Weights, i)
		if joints == nil || weights == nil {
			return invalid("it needs both JOINTS_%d and WEIGHTS_%d", i, i)
		}
		for j, weight := range weights {
			if weight == 0 {
				joints[j] = 0 // Exporters leave anything here, and a shader reads it all the same.
			}
		}
	}
	return nil
}

func (r *primitiveReader) targets() (err error) {
	r.out.Targets = make([]resource.Target, len(r.in.Targets))
	for i, in := range r.in.Targets {
		out := &r.out.Targets[i]
		arrays := map[string]*resource.Array[float32]{"POSITION": &out.Positions, "NORMAL": &out.Normals, "TANGENT": &out.Tangents}
		for _, name := range slices.Sorted(maps.Keys(in)) {
			if array := arrays[name]; array == nil {
				r.drop("morph targets of attributes other than position, normal and tangent", "%s.targets[%d].%.40s", r.where, i, name)
			} else if *array, err = r.floats(name, in[name], 3); err != nil {
				return err
			}
		}
	}
	return nil
}

// tangentUV returns the set of texture coordinates that a primitive's normal map uses.
func (m *model) tangentUV(p *gltf.Primitive, sets int) (set int) {
	if p.Material.Set() {
		material := &m.doc.Materials[p.Material.Int()]
		var coat *gltf.TextureInfo
		if c := material.Extensions.Clearcoat; c != nil {
			coat = c.NormalTexture
		}
		if info := cmp.Or(material.NormalTexture, coat); info != nil && info.UV() < sets {
			return info.UV()
		}
	}
	return 0
}
