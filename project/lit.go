package project

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/standing"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A LitScene is a scene with bounce light, as a bake sees it.
type LitScene struct {
	Entry *vfs.Entry
	// Node is the first visible node with an [resource.IndirectNode], which is Indirect.
	Node     resource.NodeID
	Indirect resource.IndirectNode
	// LeftOut lists the nodes whose meshes and lights move, or are ignored.
	LeftOut []resource.NodeID
	// Exposure is the factor of the first visible camera, which weighs what glows against all other light.
	Exposure float32
	// Hash sums up all that shapes the baked light. No name, id, guid or order of
	// nodes is in it, nor anything that is left out.
	Hash resource.Hash

	// listed is set where the component is among the node's, and is not its type.
	listed bool
}

// A lightHasher sums up a scene's light. Projects store the result, so what goes
// into it changes only where the light would: see docs/formats.md.
type lightHasher struct {
	state *State
	lit   *LitScene
	// parts holds a hash for each thing that counts, and assets that of each resource.
	parts  []resource.Hash
	assets map[resource.GUID]resource.Hash
	meshes map[resource.GUID]*resource.Mesh

	sky, lights, glows bool
	camera             *resource.CameraNode
}

// A lightHeritage is what a node passes on to those below it.
type lightHeritage struct {
	transform               standing.Transform
	hidden, moving, ignored bool
}

// LitScene returns a scene as a bake sees it, or nil if it has no bounce light.
func (s *State) LitScene(e *vfs.Entry) (*LitScene, error) { return s.scenes().lit(e) }

func (c *scenes) lit(e *vfs.Entry) (*LitScene, error) {
	nodes, _, err := resource.Expand(e.GUID, c.load)
	if err != nil || !slices.ContainsFunc(nodes, func(n resource.Placed) bool { return standing.Has(n.Properties, resource.NodeIndirect) }) {
		return nil, diag.In(e.Path, "resource.field", err)
	}
	h := lightHasher{state: c.state, lit: &LitScene{Entry: e}, assets: map[resource.GUID]resource.Hash{}, meshes: map[resource.GUID]*resource.Mesh{}}
	heritages := make([]lightHeritage, len(nodes))
	for i, n := range nodes {
		if heritages[i].transform = standing.Identity(); i > 0 {
			heritages[i] = heritages[n.Parent]
		}
		if err := h.visit(&heritages[i], n); err != nil {
			return nil, diag.In(e.Path, "resource.field", fmt.Errorf("at the node %s: %w", cmp.Or(n.Properties.Get("name").Text, string(n.ID)), err))
		}
	}
	if h.lit.Node == "" {
		return nil, nil //nolint:nilnil // All such nodes are hidden.
	}
	if h.lights { // Even one that is left out puts the studio's light out.
		h.add("lights", nil, resource.Value{})
	}
	if h.lit.Exposure = 1; h.glows && h.camera != nil && h.camera.Exposure != 0 {
		h.lit.Exposure = float32(math.Exp2(float64(h.camera.Exposure)))
		h.add("exposure", nil, mustEncode(&h.camera.Exposure))
	}
	slices.SortFunc(h.parts, func(a, b resource.Hash) int { return bytes.Compare(a[:], b[:]) })
	var all wire.Writer
	for _, part := range h.parts {
		all.Fixed(part[:])
	}
	h.lit.Hash = resource.HashOf(all)
	return h.lit, nil
}

// mustEncode is for what has been decoded, and so holds only finite numbers.
func mustEncode[T any](x *T) resource.Value {
	v, _ := resource.Encode(x)
	return v
}

func (h *lightHasher) visit(from *lightHeritage, n resource.Placed) error {
	var node resource.Node
	err := resource.Decode(n.Properties, &node)
	surface, surfaceErr := standing.Component[resource.ProbeSurface](n.Properties, resource.NodeProbeSurface)
	indirect, indirectErr := standing.Component[resource.IndirectNode](n.Properties, resource.NodeIndirect)
	mesh, meshErr := standing.Component[resource.MeshNode](n.Properties, resource.NodeMesh)
	light, lightErr := standing.Component[resource.LightNode](n.Properties, resource.NodeLight)
	sky, skyErr := standing.Component[resource.SkyNode](n.Properties, resource.NodeSky)
	camera, cameraErr := standing.Component[resource.CameraNode](n.Properties, resource.NodeCamera)
	if err := cmp.Or(err, surfaceErr, indirectErr, meshErr, lightErr, skyErr, cameraErr); err != nil {
		return err
	}
	if n.Parent < 0 {
		node.Translation = [3]float32{} // Probes go along with the root.
	}
	from.transform, from.hidden = from.transform.Child(&node), from.hidden || node.Hidden
	if from.moving = from.moving || n.Parent >= 0 && standing.Moves(n.Properties); surface != nil {
		from.moving, from.ignored = false, surface.Bake == "ignore"
	}
	if camera != nil && (camera.EvenHidden || !from.hidden) {
		h.camera = cmp.Or(h.camera, camera)
	}
	if h.lights = h.lights || light != nil; from.hidden {
		return nil
	}
	if indirect != nil && h.lit.Node == "" {
		h.lit.Node, h.lit.Indirect, h.lit.listed = n.ID, *indirect, node.Components[resource.NodeIndirect].Kind == resource.Object
		h.add(resource.NodeIndirect, only(from.transform, false, indirect.Size != [3]float32{}), mustEncode(&struct {
			Spacing float32
			Size    [3]float32
		}{indirect.Spacing, indirect.Size}))
	}
	if sky != nil && !sky.Texture.IsZero() && !h.sky {
		h.sky = true
		if err := h.addWithAssets(resource.NodeSky, only(from.transform, true, false), mustEncode(sky)); err != nil {
			return err
		}
	}
	if from.moving || from.ignored || mesh != nil && !mesh.Skin.IsZero() {
		if mesh != nil || light != nil {
			h.lit.LeftOut = append(h.lit.LeftOut, n.ID)
		}
		return nil
	}
	if light != nil {
		if light.Light != "spot" {
			light.InnerCone, light.OuterCone = 0, 0
		}
		if light.Light == "directional" {
			light.Range = 0 // which is only how far shadow maps reach
		}
		h.add(resource.NodeLight, only(from.transform, light.Light != "point", light.Light != "directional"), mustEncode(light))
	}
	if mesh == nil || mesh.Mesh.IsZero() {
		return nil
	}
	return h.addMesh(&from.transform, mesh)
}

// only returns a transform's axes, its origin, both or neither.
func only(t standing.Transform, axes, origin bool) *standing.Transform {
	for i := range t {
		if !axes {
			t[i] = [4]float64{3: t[i][3]}
		}
		if !origin {
			t[i][3] = 0
		}
	}
	return &t
}

// add counts one thing, which may stand somewhere.
func (h *lightHasher) add(kind string, at *standing.Transform, v resource.Value) {
	var place [3][4]float32
	for i := 0; at != nil && i < 12; i++ {
		if x := float32(at[i/4][i%4]); x != 0 { // which leaves out -0
			place[i/4][i%4] = x
		}
	}
	h.parts = append(h.parts, resource.HashOf(v.AppendCompact(fmt.Appendf(nil, "%s %v ", kind, place))))
}

func (h *lightHasher) addWithAssets(kind string, at *standing.Transform, v resource.Value) error {
	v, err := h.byContent(v)
	h.add(kind, at, v)
	return err
}

func (h *lightHasher) addMesh(at *standing.Transform, node *resource.MeshNode) error {
	mesh := h.meshes[node.Mesh.GUID]
	if mesh == nil {
		mesh = new(resource.Mesh)
		if _, err := properties(h.state, node.Mesh.GUID, resource.TypeMesh, mesh); err != nil {
			return err
		}
		h.meshes[node.Mesh.GUID] = mesh
	}
	drawn := struct {
		Mesh      resource.Ref
		Materials []resource.Ref
		Weights   []float32
		Instances [][10]float32
		Shadow    bool
	}{node.Mesh, nil, node.Weights, node.Instances, node.Shadow}
	for _, own := range mesh.Materials {
		drawn.Materials = append(drawn.Materials, node.Material(own))
	}
	if drawn.Weights == nil {
		drawn.Weights = mesh.Weights
	}
	return h.addWithAssets(resource.NodeMesh, at, mustEncode(&drawn))
}

// properties decodes those of a resource.
func properties[T any](s *State, g resource.GUID, typ string, x *T) (*vfs.Entry, error) {
	e, err := s.need(g, typ)
	if err != nil {
		return nil, err
	}
	header, err := s.Header(e)
	if err != nil {
		return nil, err
	}
	return e, diag.In(e.Path, "resource.field", resource.Decode(header.Effective(), x))
}

// byContent returns v with the hash of its target's content in the place of each reference.
func (h *lightHasher) byContent(v resource.Value) (resource.Value, error) {
	if g, err := resource.ParseGUID(v.Get("$ref").Text); err == nil && !g.IsZero() {
		hash, err := h.asset(g)
		return resource.Text(hash.String()), err
	}
	v.Members = slices.Clone(v.Members)
	for i := range v.Members {
		var err error
		if v.Members[i].Value, err = h.byContent(v.Members[i].Value); err != nil {
			return v, err
		}
	}
	return v, nil
}

// asset returns the hash of a material, or of a mesh's or an image's data. It is
// zero for a resource that is missing, which is a fault of the graph.
func (h *lightHasher) asset(g resource.GUID) (hash resource.Hash, err error) {
	hash, known := h.assets[g]
	e := h.state.Index.Get(g)
	if known || e == nil {
		return hash, nil
	}
	h.assets[g] = hash // A reference of the wrong type may lead back here.
	var v resource.Value
	switch e.Type {
	case resource.TypeMaterial:
		var m resource.Material
		_, err = properties(h.state, g, e.Type, &m)
		m.Extras, m.Shader = resource.Value{}, nil // Rays run no shader of the project's.
		h.glows, v = h.glows || m.Unlit || m.Emissive != [3]float32{}, mustEncode(&m)
	case resource.TypeTexture:
		var t resource.Texture
		_, err = properties(h.state, g, e.Type, &t)
		if v = resource.Text(string(t.Usage)); t.MaxSize > 0 && t.MaxSize < max(t.Width, t.Height) {
			v.Text += fmt.Sprint(" within ", t.MaxSize)
		}
		if t.Profile != "auto" {
			v.Text += " profile " + t.Profile
		}
	}
	if err == nil {
		v, err = h.byContent(v)
	}
	payload := e.Content().Payload.Hash
	h.assets[g] = resource.HashOf(v.AppendCompact(payload[:]))
	return h.assets[g], err
}
