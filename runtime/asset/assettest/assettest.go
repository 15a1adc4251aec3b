// Package assettest makes small bundles for the runtime's tests, without the
// toolchain. A Bundle serves one test's goroutine.
package assettest

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A Bundle is a bundle being filled. Each asset's path is NAME.TYPE.gres, and
// its guid depends only on its name. The scene named "start" is the start scene.
type Bundle struct {
	tb     testing.TB
	data   bytes.Buffer
	writer *gpkg.Writer
}

// New returns an empty bundle.
func New(tb testing.TB) *Bundle {
	b := &Bundle{tb: tb}
	b.writer = gpkg.NewWriter(&b.data, gpkg.Info{DataVersion: resource.DataVersion, Start: Ref("start").GUID})
	return b
}

// Ref returns the reference to the asset of a name.
func Ref(name string) resource.Ref { return resource.Ref{GUID: resource.GUID{}.Derive(name)} }

func (b *Bundle) check(err error) {
	b.tb.Helper()
	if err != nil {
		b.tb.Fatal(err)
	}
}

// Add packs an asset, with more body after its arrays.
func Add[T any](b *Bundle, name, typ string, layout T, body ...byte) {
	data, err := resource.Pack(&layout)
	b.check(err)
	blob := gpkg.Compressor{}.Compress(append(data, body...))
	b.check(b.writer.Add(gpkg.Name{Ref: Ref(name), Type: typ, Path: name + "." + typ + ".gres"}, blob))
}

// Scene adds a scene, given the JSON of its nodes, in which @NAME refers to an asset.
func (b *Bundle) Scene(name, nodes string) {
	parts := strings.Split(nodes, "@")
	for i, part := range parts[1:] {
		end := strings.IndexAny(part, ",]} ")
		parts[i+1] = `{"$ref": "` + Ref(part[:end]).String() + `"}` + part[end:]
	}
	value, err := resource.ParseValue([]byte(`{"nodes": {` + strings.Join(parts, "") + `}}`))
	b.check(err)
	var scene resource.Scene
	b.check(resource.Decode(value, &scene))
	Add(b, name, resource.TypeScene, scene)
}

// Square adds a mesh from -1 to 1 that faces +Z, with the material of a name.
func (b *Bundle) Square(name, material string) {
	positions := resource.Default[resource.Stream]()
	positions.Data = resource.Array[float32]{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}.Bytes()
	p := resource.Default[resource.CookedPrimitive]()
	p.Material, p.Vertices, p.Positions = Ref(material), 4, positions
	p.Normals.Encoding, p.Normals.Data = resource.Oct16, make([]byte, 16)
	p.LODs = []resource.LOD{{Indices16: []uint16{0, 1, 2, 0, 2, 3}}}
	Add(b, name, resource.TypeMesh, resource.CookedMesh{
		Bounds: resource.Bounds{Min: [3]float32{-1, -1, 0}, Max: [3]float32{1, 1, 0}}, Primitives: []resource.CookedPrimitive{p},
	})
}

// Paint adds an unlit material, and its texture NAME-texture of one sRGB colour.
func (b *Bundle) Paint(name string, red, green, blue byte) {
	texture := resource.Default[resource.CookedTexture]()
	texture.SRGB = true
	Add(b, name+"-texture", resource.TypeTexture, texture, red, green, blue, 255)
	m, slot := resource.Default[resource.Material](), resource.Default[resource.Slot]()
	m.Unlit, m.BaseColorTexture, slot.Texture = true, &slot, Ref(name+"-texture")
	Add(b, name, resource.TypeMaterial, m)
}

// Bytes finishes the bundle and returns its file's contents.
func (b *Bundle) Bytes() []byte {
	_, err := b.writer.Close()
	b.check(err)
	return b.data.Bytes()
}

// Mount finishes the bundle and mounts it as test.gpkg.
func (b *Bundle) Mount() vfs.Mount {
	bundle, err := gpkg.Load("test.gpkg", b.Bytes())
	b.check(err)
	return vfs.Bundle(bundle)
}
