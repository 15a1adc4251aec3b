package extract

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
)

// GLB returns a cooked scene, mesh or material, with all that it uses, as a
// binary glTF file that needs no extension to be drawn. load gives a cooked
// asset and its type, and is called once for each.
func GLB(load func(resource.Ref) (typ string, cooked []byte, err error), root resource.Ref) ([]byte, error) {
	return NamedGLB(load, func(resource.GUID) string { return "" }, root)
}

// NamedGLB is [GLB] with names for the meshes, materials, images, skins and
// animations, which cooked assets do not hold. Other engines play clips by name.
func NamedGLB(load func(resource.Ref) (typ string, cooked []byte, err error), name func(resource.GUID) string, root resource.Ref) ([]byte, error) {
	w := &glbWriter{
		load: load, name: name, loaded: map[resource.Ref]glbAsset{}, contents: map[gpkg.Digest][]byte{}, shown: map[gpkg.Digest]*glbPicture{},
		images: map[resource.Ref]gltf.Index{}, samplers: map[gltf.Filtering]gltf.Index{}, textures: map[[2]gltf.Index]gltf.Index{},
		materials: map[resource.Ref]gltf.Index{}, geometry: map[resource.Ref]*glbGeometry{}, variants: map[string]gltf.Index{},
	}
	w.Asset.Generator = "Gibbon"
	switch typ := w.asset(root).typ; {
	case w.err != nil:
	case typ == resource.TypeScene:
		w.scene(root)
	case typ == resource.TypeMesh:
		node := gltf.Node{Named: gltf.Named{Name: name(root.GUID)}}
		node.Mesh, _ = w.mesh(&resource.MeshNode{Mesh: root})
		w.Scene = gltf.Append(&w.Scenes, gltf.Scene{Nodes: []gltf.Index{gltf.Append(&w.Nodes, node)}})
	case typ == resource.TypeMaterial:
		w.material(root)
	default:
		w.fail(diag.Errorf("extract.type", "a %s cannot be written as .glb", typ).Fix("choose a scene, a mesh or a material"))
	}
	if w.err == nil {
		w.writePictures()
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.GLB()
}

type glbAsset struct {
	typ    string
	cooked []byte
	digest gpkg.Digest
}

// glbWriter writes each asset once. It keeps its first error, and loads nothing after it.
type glbWriter struct {
	gltf.Writer
	load func(resource.Ref) (string, []byte, error)
	name func(resource.GUID) string
	err  error

	loaded    map[resource.Ref]glbAsset
	contents  map[gpkg.Digest][]byte
	images    map[resource.Ref]gltf.Index
	samplers  map[gltf.Filtering]gltf.Index
	textures  map[[2]gltf.Index]gltf.Index
	materials map[resource.Ref]gltf.Index
	geometry  map[resource.Ref]*glbGeometry
	variants  map[string]gltf.Index
	// pictures holds what Images are to show, once each: the models of a kit often each have a copy of one.
	pictures []*glbPicture
	shown    map[gpkg.Digest]*glbPicture
}

// memo returns the value for key, made the first time that it is asked for.
func memo[K comparable, V any](m map[K]V, key K, create func() V) V {
	v, ok := m[key]
	if !ok {
		v = create()
		m[key] = v
	}
	return v
}

func (w *glbWriter) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *glbWriter) damaged(ref resource.Ref, err error) {
	if err != nil {
		w.fail(diag.Errorf("extract.damaged", "the cooked %s %s: %w", w.loaded[ref].typ, ref, err))
	}
}

func (w *glbWriter) asset(ref resource.Ref) glbAsset {
	return memo(w.loaded, ref, func() (a glbAsset) {
		if w.err == nil {
			a.typ, a.cooked, w.err = w.load(ref)
		}
		a.digest = gpkg.DigestOf(a.cooked)
		a.cooked = memo(w.contents, a.digest, func() []byte { return a.cooked })
		return a
	})
}

// unpackAs returns a cooked asset of a type, or after an error the default one.
func unpackAs[T any](w *glbWriter, ref resource.Ref, typ string) *T {
	a, x := w.asset(ref), new(T)
	if a.typ != typ {
		w.fail(diag.Errorf("extract.type", "%s is a %s, where a %s is needed", ref, a.typ, typ))
	}
	_, err := resource.Unpack(a.cooked, x)
	if w.damaged(ref, err); w.err != nil {
		*x = resource.Default[T]()
	}
	return x
}

func glbExtras(v resource.Value) jsontext.Value {
	if v.IsZero() {
		return nil
	}
	return v.AppendCompact(nil)
}

func (w *glbWriter) named(ref resource.Ref, extras resource.Value) gltf.Named {
	return gltf.Named{Name: w.name(ref.GUID), Extras: glbExtras(extras)}
}

func (w *glbWriter) material(ref resource.Ref) gltf.Index {
	if ref.IsZero() {
		return 0
	}
	return memo(w.materials, ref, func() gltf.Index {
		r := unpackAs[resource.Material](w, ref, resource.TypeMaterial)
		m := gltf.WriteMaterial(*r, w.texture)
		m.Named = w.named(ref, r.Extras)
		return gltf.Append(&w.Materials, m)
	})
}

func (w *glbWriter) texture(use *resource.Slot) gltf.Index {
	slot, ref := *use, use.Texture
	layout, body, err := resource.UnpackTexture(w.asset(ref).cooked)
	if w.damaged(ref, err); w.err != nil {
		return 0
	}
	if layout.Nearest {
		slot.MagFilter, slot.MinFilter = "nearest", "nearest"
	}
	image := memo(w.images, ref, func() gltf.Index {
		p := memo(w.shown, w.asset(ref).digest, func() *glbPicture {
			w.pictures = append(w.pictures, &glbPicture{ref: ref, layout: layout, body: body})
			return w.pictures[len(w.pictures)-1]
		})
		p.images = append(p.images, len(w.Images))
		return gltf.Append(&w.Images, gltf.Image{Named: w.named(ref, resource.Value{}), MimeType: "image/png"})
	})
	filtering := gltf.FilteringOf(&slot)
	sampler := memo(w.samplers, filtering, func() gltf.Index { return gltf.Append(&w.Samplers, gltf.Sampler{Filtering: filtering}) })
	return memo(w.textures, [2]gltf.Index{image, sampler}, func() gltf.Index {
		return gltf.Append(&w.Textures, gltf.Texture{Source: image, Sampler: sampler})
	})
}

type glbPicture struct {
	ref    resource.Ref
	layout *resource.CookedTexture
	body   []byte
	images []int
}

// writePictures encodes the images side by side, which is most of the work for a textured model.
func (w *glbWriter) writePictures() {
	files, errs := make([][]byte, len(w.pictures)), make([]error, len(w.pictures))
	work.NewPool(0).Each(len(files), func(i int) {
		p := w.pictures[i]
		t := texelsFrom(p.layout, p.body, 0)
		t.Faces, t.Layers = 1, 1
		files[i], errs[i] = encodePNG(t, p.layout.Usage, true)
	})
	for i, file := range files {
		w.damaged(w.pictures[i].ref, errs[i])
		view := w.View(file, 0)
		for _, image := range w.pictures[i].images {
			w.Images[image].BufferView = view
		}
	}
}
