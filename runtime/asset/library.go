// Package asset loads cooked assets from a mount, and hands them to a renderer.
//
// Each asset is loaded once. Reading and decoding run on all cores, and the
// copies to the GPU on the caller's goroutine. Without a renderer the same
// assets are read and checked. Every error names the asset and its file.
//
// A Library serves the goroutine of its renderer.
package asset

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A Library holds the loaded assets of one catalog.
type Library struct {
	catalog  vfs.Catalog
	renderer *render.Renderer

	meshes    map[resource.Ref]*Mesh
	skins     map[resource.Ref]*resource.Skin
	materials map[resource.Ref]*render.Material
	textures  map[resource.Ref]*render.Texture
}

// A Mesh is a loaded mesh.
type Mesh struct {
	Loaded    *render.Mesh // nil without a renderer
	Bounds    space.Box
	Vertices  int
	Materials []resource.Ref // one for each primitive
}

// New returns an empty library. The renderer may be nil.
func New(catalog vfs.Catalog, renderer *render.Renderer) *Library {
	return &Library{
		catalog: catalog, renderer: renderer,
		meshes: map[resource.Ref]*Mesh{}, skins: map[resource.Ref]*resource.Skin{},
		materials: map[resource.Ref]*render.Material{}, textures: map[resource.Ref]*render.Texture{},
	}
}

// Close releases all that was loaded. It closes neither catalog nor renderer.
func (l *Library) Close() {
	if l.renderer != nil {
		for _, m := range l.meshes {
			m.Loaded.Destroy()
		}
		for _, m := range l.materials {
			m.Destroy()
		}
		for _, t := range l.textures {
			t.Destroy()
		}
	}
	*l = *New(l.catalog, l.renderer)
}

// Mesh returns a mesh that was loaded, or nil.
func (l *Library) Mesh(ref resource.Ref) *Mesh { return l.meshes[ref] }

// Skin returns a skin that was loaded, or nil.
func (l *Library) Skin(ref resource.Ref) *resource.Skin { return l.skins[ref] }

// Material returns a material that was loaded into a renderer, or nil.
func (l *Library) Material(ref resource.Ref) *render.Material { return l.materials[ref] }

// Scene reads a scene, without what it refers to.
func (l *Library) Scene(id resource.GUID) (*resource.Scene, error) {
	r := read(l.catalog, resource.Ref{GUID: id}, resource.TypeScene, unpack[resource.Scene])
	return r.value, r.err
}

// Positions reads the positions of a mesh's vertices, which a library does not keep.
func (l *Library) Positions(ref resource.Ref) ([]space.Vec, error) {
	r := read(l.catalog, ref, resource.TypeMesh, unpack[resource.CookedMesh])
	if r.err != nil {
		return nil, r.err
	}
	var positions []space.Vec
	for i := range r.value.Primitives {
		for p := range slices.Chunk(r.value.Primitives[i].Positions.Floats(3), 3) {
			positions = append(positions, space.Vec(p))
		}
	}
	return positions, nil
}

// Fault returns err as diagnostics that name an asset and its file.
func (l *Library) Fault(ref resource.Ref, err error) error {
	a, missing := vfs.Load(l.catalog, ref)
	if missing != nil {
		return err
	}
	return a.Fault(err)
}

// A Set names assets to load. Zero and repeated references are passed over.
type Set struct{ Meshes, Skins, Materials []resource.Ref }

// Load loads a set and all that it needs. One bad asset does not stop the others
// from being tried, and the error lists them all.
func (l *Library) Load(ctx context.Context, s Set) error {
	skinErr := readAll(ctx, l.catalog, lacking(l.skins, s.Skins), resource.TypeSkin, unpack[resource.Skin],
		func(ref resource.Ref, skin *resource.Skin) error {
			l.skins[ref] = skin
			return nil
		})
	meshErr := readAll(ctx, l.catalog, lacking(l.meshes, s.Meshes), resource.TypeMesh, unpack[resource.CookedMesh], l.addMesh)
	materials := slices.Clone(s.Materials)
	for _, ref := range distinct(s.Meshes) {
		if m := l.meshes[ref]; m != nil {
			materials = append(materials, m.Materials...)
		}
	}
	err := errors.Join(skinErr, meshErr, l.loadMaterials(ctx, materials))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return diag.Failures(diag.Sorted(diag.List(err, "asset.damaged")))
}

func (l *Library) addMesh(ref resource.Ref, cooked *resource.CookedMesh) (err error) {
	m := &Mesh{Bounds: space.Box{Min: cooked.Bounds.Min, Max: cooked.Bounds.Max}}
	for i := range cooked.Primitives {
		m.Vertices += cooked.Primitives[i].Vertices
		m.Materials = append(m.Materials, cooked.Primitives[i].Material)
	}
	if l.renderer != nil {
		m.Loaded, err = l.renderer.NewMesh(cooked)
	}
	if err == nil {
		l.meshes[ref] = m
	}
	return err
}

type texture struct {
	layout *resource.CookedTexture
	body   []byte
}

func unpackTexture(data []byte) (t texture, err error) {
	t.layout, t.body, err = resource.UnpackTexture(data)
	return t, err
}

func (l *Library) loadMaterials(ctx context.Context, refs []resource.Ref) error {
	materials := map[resource.Ref]*resource.Material{}
	var textures []resource.Ref
	materialErr := readAll(ctx, l.catalog, lacking(l.materials, refs), resource.TypeMaterial, unpack[resource.Material],
		func(ref resource.Ref, m *resource.Material) error {
			materials[ref] = m
			for _, slot := range render.Slots(m) {
				if slot != nil {
					textures = append(textures, slot.Texture)
				}
			}
			return nil
		})
	textureErr := readAll(ctx, l.catalog, lacking(l.textures, textures), resource.TypeTexture, unpackTexture, l.addTexture)
	if err := errors.Join(materialErr, textureErr); err != nil {
		return err
	}
	for _, ref := range slices.SortedFunc(maps.Keys(materials), resource.Ref.Compare) {
		if err := l.addMaterial(ref, materials[ref]); err != nil {
			return l.Fault(ref, err)
		}
	}
	return nil
}

func (l *Library) addTexture(ref resource.Ref, t texture) (err error) {
	var loaded *render.Texture
	if l.renderer != nil {
		loaded, err = l.renderer.NewTexture(t.layout, t.body)
	}
	if err == nil {
		l.textures[ref] = loaded
	}
	return err
}

func (l *Library) addMaterial(ref resource.Ref, m *resource.Material) (err error) {
	var loaded *render.Material
	if l.renderer != nil {
		loaded, err = l.renderer.NewMaterial(m, l.textures)
	}
	if err == nil {
		l.materials[ref] = loaded
	}
	return err
}
