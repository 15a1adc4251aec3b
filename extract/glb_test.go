package extract

import (
	"bytes"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestEqualTexturesAreWrittenOnce(t *testing.T) {
	root, first, twin, other := resource.GUID{1}, resource.GUID{2}, resource.GUID{3}, resource.GUID{4}
	material := resource.Default[resource.Material]()
	slot := func(texture resource.GUID) *resource.Slot {
		s := resource.Default[resource.Slot]()
		s.Texture.GUID = texture
		return &s
	}
	material.BaseColorTexture, material.EmissiveTexture, material.OcclusionTexture = slot(first), slot(twin), slot(other)
	file, err := GLB(func(ref resource.Ref) (string, []byte, error) {
		if ref.GUID == root {
			data, err := resource.Pack(&material)
			return resource.TypeMaterial, data, err
		}
		return resource.TypeTexture, cookedTexture(t, resource.CookedTexture{Format: resource.FormatRGBA8, Width: 4, Height: 4}, ref.GUID[0]/2), nil
	}, resource.Ref{GUID: root})
	fixture.Check(t, err)
	if images, files := bytes.Count(file, []byte(`"bufferView"`)), bytes.Count(file, []byte("\x89PNG")); images != 3 || files != 2 {
		t.Errorf("got %d images in %d files, want 3 in 2", images, files)
	}
}
