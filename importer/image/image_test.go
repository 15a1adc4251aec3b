package image

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func corpusFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Corpus(t, "images", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheLastWordOfANameSuggestsAUsage(t *testing.T) {
	for want, names := range map[resource.Usage][]string{
		resource.UsageNormal: {
			"normal", "hull_Normal", "HullNormalMap", "metal_plate_nor_gl_2k", "Bricks076_1K-JPG_NormalGL", "T_Hull_N", "rock.nrm",
			"hull_Normal_OpenGL", "hull_Normal_DirectX", "normal3", "Façade normal 1024x1024", "body_Normal.1001", "hull_normal (copy)",
		},
		resource.UsageData: {
			"ORM3", "HullORMMap2", "chair_arm_1k", "wood_rough_4k", "hull_OcclusionRoughnessMetallic", "crate-AO", "terrain_height", "gun_metal",
		},
		"": {
			"", "n", "arm", "metal", "north", "abnormal", "farm", "chaos", "storm", "metal_plate", "rough_wood_diff", "normal_baseColor",
			"button_normal", "robot_arm_albedo", "2k",
		},
	} {
		for _, name := range names {
			if got := hint(name, imagefile.Info{}); got != want {
				t.Errorf("%q suggests %q, want %q", name, got, want)
			}
		}
	}
}

func TestImportKeepsTheFileAndDescribesItsContent(t *testing.T) {
	type facts struct {
		container                   string
		width, height, layers, bits int
		hint                        resource.Usage
		notes                       int
	}
	for name, want := range map[string]facts{
		"tga/200x32_rgba.png":                     {"png", 200, 32, 1, 8, "", 0},
		"tga/200x32_l_bl_raw.tga":                 {"tga", 200, 32, 1, 8, "", 0},
		"exif/hopper_orientation_6.jpg":           {"jpeg", 128, 128, 1, 8, "", 0},
		"hdr/image1.hdr":                          {"hdr", 128, 85, 1, 32, "", 0},
		"dds/bc4_unorm.dds":                       {"dds", 64, 64, 1, 8, resource.UsageData, 0},
		"dds/bc5_unorm.dds":                       {"dds", 256, 256, 1, 8, resource.UsageNormal, 0},
		"dds/bc7-argb-8bpp_MipMaps-1.dds":         {"dds", 256, 256, 1, 8, "", 0},
		"ktx2/2d_rgba16_linear.ktx2":              {"ktx2", 40, 40, 1, 32, "", 0},
		"ktx2/arraytex_7_mipmap_reference_u.ktx2": {"ktx2", 16, 16, 7, 8, "", 0},
		"ktx2/3dtex_7_reference_u.ktx2":           {"ktx2", 16, 16, 7, 8, "", 1},
	} {
		data := corpusFile(t, name)
		result, err := Importer().Import(t.Context(), importer.Source{Name: "picture", Data: data})
		if err != nil || !Importer().Sniff(data) {
			t.Fatalf("%s: %v", name, err)
		}
		var x resource.Texture
		asset := result.Assets[0]
		if err := resource.Decode(asset.Properties, &x); err != nil {
			t.Fatal(err)
		}
		if got := (facts{x.Container, x.Width, x.Height, x.Layers, x.Bits, x.Hint, len(result.Notes)}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
		if asset.Type != resource.TypeTexture || !bytes.Equal(asset.Payload, data) {
			t.Errorf("%s is not a texture that holds the file", name)
		}
		if _, _, err := Texture("picture", data[:len(data)/2]); err == nil {
			t.Errorf("half of %s imports", name)
		}
	}
}

func TestOtherAssetsAreNotTakenForImages(t *testing.T) {
	files := 0
	for _, dir := range []string{"fonts", "audio", "svg/icons", "gltf"} {
		err := filepath.WalkDir(testenv.Corpus(t, dir), func(path string, d fs.DirEntry, err error) error {
			if err != nil || d.IsDir() {
				return err
			}
			data, err := os.ReadFile(path)
			if files++; Importer().Sniff(data) != slices.Contains(Importer().Extensions, filepath.Ext(path)) {
				t.Errorf("%s: an image by content: %t", path, Importer().Sniff(data))
			}
			return err
		})
		if err != nil || files == 0 {
			t.Fatal(files, err)
		}
	}
}
