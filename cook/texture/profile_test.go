package texture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// tagged saves a picture with each profile and in each format, and beside each file what Little CMS makes of it.
const tagged = `
import sys, numpy
from PIL import Image, ImageCms
out, profiles = sys.argv[1:]
picture = Image.fromarray(numpy.random.default_rng(1).integers(0, 256, (48, 64, 3), dtype=numpy.uint8))
for name in ["AdobeRGB1998", "ProPhotoRGB", "AppleRGB", "ECI-RGBv2", "Rec709", "SwappedRedAndGreen", "sRGB"]:
    profile = f"{profiles}/{name}.icc"
    for ending, options in [("png", {}), ("jpg", {"subsampling": 0}), ("webp", {"lossless": True}), ("tif", {})]:
        file = f"{out}/{name}.{ending}"
        # The padding makes a JPEG file hold it in two segments.
        picture.save(file, icc_profile=open(profile, "rb").read() + bytes(70000), **options)
        if ending == "jpg":
            picture.save(file + ".plain", "jpeg", **options)
        else:
            picture.save(file + ".plain", "png")
        shown = ImageCms.profileToProfile(Image.open(file), profile, ImageCms.createProfile("sRGB"), renderingIntent=1, flags=ImageCms.FLAGS["NOTPRECALC"])
        open(file + ".rgba", "wb").write(shown.convert("RGBA").tobytes())
`

func TestProfilesAreAppliedAsLittleCMSDoesExceptInMaterials(t *testing.T) {
	const profiles = "/usr/share/color/icc/colord"
	if _, err := os.Stat(profiles); err != nil || testenv.Python(t, "import PIL.ImageCms, numpy").Run() != nil {
		testenv.Missing(t, "colord-data, python3-pil or python3-numpy")
	}
	dir := t.TempDir()
	if out, err := testenv.Python(t, tagged, dir, profiles).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	pixels := func(file, use, profile string) []byte {
		properties, _ := resource.ParseValue([]byte(`{"compress": "false", "mips": "false", "profile": "` + profile + `"}`))
		data, err := cook(t.Context(), &cooker.Job{Properties: properties, Payload: fixture.Read(t, file), Variant: variant(t, use)})
		fixture.Check(t, err)
		layout, body, err := resource.UnpackTexture(data)
		fixture.Check(t, err)
		return body[:layout.BodySize()]
	}
	files, _ := filepath.Glob(dir + "/*.rgba")
	if len(files) != 28 {
		t.Fatalf("there are %d files", len(files))
	}
	for _, reference := range files {
		file := reference[:len(reference)-len(".rgba")]
		got, want, plain := pixels(file, "ui", "auto"), fixture.Read(t, reference), pixels(file+".plain", "ui", "auto")
		worst, sum := 0, 0
		for i := range want {
			off := max(int(got[i])-int(want[i]), int(want[i])-int(got[i]))
			worst, sum = max(worst, off), sum+off
		}
		// Two JPEG decoders differ by a step or two, which the steep end of sRGB multiplies.
		if mean := float64(sum) / float64(len(want)); mean > 0.3 || worst > 1 && filepath.Ext(file) != ".jpg" {
			t.Errorf("%s is off by up to %d, and %.2f on average", filepath.Base(file), worst, mean)
		}
		if isSRGB := filepath.Base(file)[0] == 's'; bytes.Equal(got, plain) != isSRGB {
			t.Errorf("%s: only sRGB is to be left as it is", filepath.Base(file))
		}
		for _, c := range []struct {
			use, profile string
			want         []byte
		}{{"default", "auto", got}, {"color", "convert", got}, {"color.opaque", "auto", plain}, {"data", "convert", plain}, {"ui", "ignore", plain}} {
			if !bytes.Equal(pixels(file, c.use, c.profile), c.want) {
				t.Errorf("%s is wrong as %s with profile=%s", filepath.Base(file), c.use, c.profile)
			}
		}
	}
}

func TestAnEXIFOrientationIsHeededExceptInMaterials(t *testing.T) {
	m := image.NewGray(image.Rect(0, 0, 3, 2))
	copy(m.Pix, "abcdef")
	var file bytes.Buffer
	fixture.Check(t, png.Encode(&file, m))
	const afterHeader = 33
	for orientation, upright := range map[byte]string{1: "abcdef", 2: "cbafed", 3: "fedcba", 4: "defabc", 5: "adbecf", 6: "daebfc", 7: "fcebda", 8: "cfbead"} {
		chunk := append([]byte("eXIfMM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
		tagged := slices.Concat(file.Bytes()[:afterHeader], binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)),
			binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file.Bytes()[afterHeader:])
		for use, want := range map[string]string{"ui": upright, "color.opaque": "abcdef", "data": "abcdef"} {
			properties, _ := resource.ParseValue([]byte(`{"compress": "false", "mips": "false"}`))
			data, err := cook(t.Context(), &cooker.Job{Properties: properties, Payload: tagged, Variant: variant(t, use)})
			fixture.Check(t, err)
			layout, body, err := resource.UnpackTexture(data)
			fixture.Check(t, err)
			var reds []byte
			for texel := range slices.Chunk(body[:layout.BodySize()], 4) {
				reds = append(reds, texel[0])
			}
			if turned := use == "ui" && orientation >= 5; string(reds) != want || (layout.Width == 2) != turned {
				t.Errorf("orientation %d as %s gives %s in rows of %d, want %s", orientation, use, reds, layout.Width, want)
			}
		}
	}
}
