package asset

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/vfs"
)

type counting struct {
	vfs.Catalog
	finds atomic.Int32
}

func (c *counting) Find(ref resource.Ref) (vfs.Asset, error) {
	c.finds.Add(1)
	return c.Catalog.Find(ref)
}

func TestSharedAssetsAreReadOnce(t *testing.T) {
	b := assettest.New(t)
	b.Paint("red", 255, 0, 0)
	for i := range 50 {
		b.Square(fmt.Sprint("square", i), "red")
	}
	catalog := &counting{Catalog: b.Mount()}
	l := New(catalog, Options{})
	defer l.Close()
	for i := range 100 {
		Load(l, Meshes, assettest.Ref(fmt.Sprint("square", i%50)), Normal)
	}
	if err := errors.Join(l.Wait(t.Context()), l.Faults()); err != nil {
		t.Fatal(err)
	}
	if n := catalog.finds.Load(); n != 52 {
		t.Errorf("%d reads for 50 meshes, a material and a texture", n)
	}
}

func TestEveryBadAssetIsNamed(t *testing.T) {
	b := assettest.New(t)
	b.Square("orphan", "gone")
	b.Square("confused", "orphan")
	b.Square("cut", "cut-paint")
	m, slot := resource.Default[resource.Material](), resource.Default[resource.Slot]()
	m.NormalTexture, slot.Texture = &slot, assettest.Ref("short")
	assettest.Add(b, "cut-paint", resource.TypeMaterial, m)
	assettest.Add(b, "short", resource.TypeTexture, resource.Default[resource.CookedTexture](), 1, 2)
	l := New(b.Mount(), Options{})
	defer l.Close()
	for _, name := range []string{"orphan", "confused", "cut"} {
		Load(l, Meshes, assettest.Ref(name), Normal)
	}
	err := errors.Join(l.Wait(t.Context()), l.Faults())
	for _, want := range []string{
		assettest.Ref("gone").String() + " is not in what is mounted",
		"test.gpkg: orphan.mesh.gres: it is of type mesh, where a material is needed",
		"test.gpkg: short.texture.gres: the texture needs 4 bytes",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}
