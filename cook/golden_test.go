package cook

import (
	"bytes"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// It pins what no cooker's own test does: documents, and how payloads become
// blobs. Either version may be raised; a new compression library is reason enough.
func TestDocumentsAndPackingArePinnedToTheirVersions(t *testing.T) {
	properties, err := resource.ParseValue([]byte(`{"roughness": 0.50, "alphaMode": "mask", "baseColorTexture": {"texture": {"$ref": "0a000000000000000000000000000000"}}}`))
	fixture.Check(t, err)
	_, bound, _, err := vfs.ContentOf(&resource.Header{Type: resource.TypeMaterial, Properties: properties}, resource.NewRegistry())
	fixture.Check(t, err)
	document, err := documentCooker().Cook(t.Context(), &cooker.Job{Properties: bound, Payload: []byte("body")})
	fixture.Check(t, err)
	mixed := append(bytes.Repeat(document, 2000), fixture.Image(1, 300, 300).Pix...)
	cookertest.Pin(t, documentCooker().Version+packingVersion, map[string][]byte{"material": document, "blob": gpkg.Compressor{}.Compress(mixed).Data})
}
