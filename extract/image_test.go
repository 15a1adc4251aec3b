package extract

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// cookedTexture returns a texture whose body starts with texels and goes on at random.
func cookedTexture(t *testing.T, layout resource.CookedTexture, texels ...byte) []byte {
	t.Helper()
	layout.Mips, layout.Faces, layout.Layers = max(layout.Mips, 1), max(layout.Faces, 1), max(layout.Layers, 1)
	head, err := resource.Pack(&layout)
	if err != nil {
		t.Fatal(err)
	}
	body := make([]byte, layout.BodySize())
	_, _ = rand.NewChaCha8([32]byte{}).Read(body) // It never fails.
	copy(body, texels)
	return append(head, body...)
}

func extractImage(t *testing.T, cooked []byte, ext string, mip int) []byte {
	t.Helper()
	file, err := Image(cooked, ext, mip)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

var textureFormats = []resource.Format{
	resource.FormatRGBA8, resource.FormatRGBA16, resource.FormatRGBA16F, resource.FormatBC4, resource.FormatBC5, resource.FormatBC6H, resource.FormatBC7,
}

func TestTextureFilesKeepEveryMipFaceAndLayer(t *testing.T) {
	for _, format := range textureFormats {
		layout := resource.CookedTexture{Format: format, Width: 22, Height: 22, Mips: 5, Faces: 6, Layers: 2}
		cooked := cookedTexture(t, layout)
		body := cooked[len(cooked)-int(layout.BodySize()):]
		for _, ext := range []string{".ktx2", ".DDS"} {
			const first = 1
			p, err := imagefile.Decode(extractImage(t, cooked, ext, first))
			if err != nil || p.Width != 11 || p.Mips != 4 || p.Faces != 6 || p.Layers != 2 {
				t.Fatalf("%s%s: %+v, %v", format, ext, p, err)
			}
			for i, got := range p.Images {
				mip := first + i/12
				width, height := layout.MipSize(mip)
				want, err := texelFormat(&layout).Decode(body[layout.Mip(mip).Offset+int64(i%12)*layout.ImageBytes(mip):], width, height)
				sameBits := func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }
				if err != nil || !bytes.Equal(got.U8, want.U8) || !slices.Equal(got.U16, want.U16) || !slices.EqualFunc(got.F32, want.F32, sameBits) {
					t.Fatalf("%s%s: image %d differs (%v)", format, ext, i, err)
				}
			}
		}
	}
}

// The corpus's files were written by Khronos' own tools.
func TestKTX2FilesAreLaidOutAsKhronosWritesThem(t *testing.T) {
	for name, layout := range map[string]resource.CookedTexture{
		"2d_bc7":                        {Format: resource.FormatBC7, SRGB: true, Width: 40, Height: 40, Mips: 6},
		"2d_rgba8":                      {Format: resource.FormatRGBA8, SRGB: true, Width: 40, Height: 40, Mips: 6},
		"2d_rgba16_linear":              {Format: resource.FormatRGBA16F, Width: 40, Height: 40, Mips: 6},
		"arraytex_7_mipmap_reference_u": {Format: resource.FormatRGBA8, SRGB: true, Width: 16, Height: 16, Mips: 5, Layers: 7},
	} {
		want, err := os.ReadFile(testenv.Corpus(t, "images", "ktx2", name+".ktx2"))
		if err != nil {
			t.Fatal(err)
		}
		got := extractImage(t, cookedTexture(t, layout), ".ktx2", 0)
		start, end := binary.LittleEndian.Uint32(want[48:]), binary.LittleEndian.Uint32(want[56:])
		if !bytes.Equal(got[:60], want[:60]) || !bytes.Equal(got[start:end], want[start:end]) {
			t.Errorf("%s: the header or the descriptor differs:\n%x\n%x", name, got[:end], want[:end])
		}
		_, size := layout.Format.Block()
		next := uint64(len(got))
		for mip := range layout.Mips {
			entry := got[80+24*mip:]
			at := binary.LittleEndian.Uint64(entry)
			if at%uint64(size) != 0 || at+binary.LittleEndian.Uint64(entry[8:]) != next || !bytes.Equal(entry[8:24], want[88+24*mip:][:16]) {
				t.Errorf("%s: mip %d has the entry %x", name, mip, entry[:24])
			}
			next = at
		}
	}
}

func TestPillowReadsOurDDSAsWeShowIt(t *testing.T) {
	for _, format := range []resource.Format{resource.FormatRGBA8, resource.FormatBC7} {
		// Pillow makes the reserved mode opaque, so no block may start with a zero.
		layout := resource.CookedTexture{Format: format, SRGB: true, Width: 18, Height: 7, Mips: 3}
		cooked := cookedTexture(t, layout)
		for i := len(cooked) - 16; i >= len(cooked)-int(layout.BodySize()); i -= 16 {
			cooked[i] |= 0x80
		}
		var paths []string
		for _, ext := range []string{".dds", ".png"} {
			paths = append(paths, filepath.Join(t.TempDir(), "texture"+ext))
			if err := os.WriteFile(paths[len(paths)-1], extractImage(t, cooked, ext, 0), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if out, err := testenv.Python(t, `import sys; from PIL import Image
a, b = (Image.open(path).convert("RGBA") for path in sys.argv[1:])
assert a.size == (18, 7) and a.tobytes() == b.tobytes()`, paths...).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", format, err, out)
		}
	}
}

func TestPNGShowsEachFormatAsPeopleExpect(t *testing.T) {
	halves := func(values ...float32) (b []byte) {
		for _, v := range values {
			b = binary.LittleEndian.AppendUint16(b, half.FromFloat32(v))
		}
		return b
	}
	flat := func(v byte) []byte { return []byte{v, v, 0, 0, 0, 0, 0, 0} }
	for _, c := range []struct {
		format resource.Format
		usage  resource.Usage
		texels []byte
		want   color.Color
	}{
		{resource.FormatRGBA8, resource.UsageUI, []byte{1, 2, 3, 0}, color.NRGBA{1, 2, 3, 0}},
		{resource.FormatRGBA16, resource.UsageData, []byte{1, 2, 3, 4, 5, 6, 7, 8}, color.NRGBA64{0x201, 0x403, 0x605, 0x807}},
		{resource.FormatRGBA16, resource.UsageColor, []byte{0, 0x80, 0xff, 0xff, 1, 0, 0, 0x80}, color.NRGBA64{48192, 0xffff, 13, 0x8000}},
		{resource.FormatRGBA16F, resource.UsageColor, halves(0.5, 90, float32(math.NaN()), 0.5), color.NRGBA{188, 255, 0, 128}},
		{resource.FormatRGBA16F, resource.UsageData, halves(0.25, 90, -1, 0.5), color.NRGBA64{0x4000, 0xffff, 0, 0x8000}},
		{resource.FormatBC4, resource.UsageGray, flat(77), color.Gray{77}},
		{resource.FormatBC5, resource.UsageNormal, append(flat(204), flat(128)...), color.RGBA{204, 128, 229, 255}},
	} {
		cooked := cookedTexture(t, resource.CookedTexture{Format: c.format, Usage: c.usage, Width: 1, Height: 1}, c.texels...)
		m, err := png.Decode(bytes.NewReader(extractImage(t, cooked, ".png", 0)))
		if err != nil || !reflect.DeepEqual(m.At(0, 0), c.want) {
			t.Errorf("%s as %s: got %#v (%v), want %#v", c.format, c.usage, m.At(0, 0), err, c.want)
		}
	}
}

func TestPNGStacksTheFacesAndLayersOfOneMip(t *testing.T) {
	layout := resource.CookedTexture{Format: resource.FormatRGBA8, Width: 6, Height: 6, Mips: 3, Faces: 6, Layers: 2}
	cooked := cookedTexture(t, layout)
	m, err := png.Decode(bytes.NewReader(extractImage(t, cooked, ".png", 1)))
	if err != nil {
		t.Fatal(err)
	}
	want := cooked[int64(len(cooked))-layout.BodySize()+layout.Mip(1).Offset:][:layout.Mip(1).Size]
	if got, ok := m.(*image.NRGBA); !ok || got.Rect != image.Rect(0, 0, 3, 36) || !bytes.Equal(got.Pix, want) {
		t.Errorf("got a %T of %v", m, m.Bounds())
	}
}

func TestImageNamesWhatIsWrongWithARequest(t *testing.T) {
	cooked := cookedTexture(t, resource.CookedTexture{Format: resource.FormatBC7, Width: 8, Height: 8, Mips: 2})
	for _, c := range []struct {
		cooked []byte
		ext    string
		mip    int
		want   string
	}{{cooked, ".png", 2, "0 to 1"}, {cooked, ".png", -1, "0 to 1"}, {cooked, ".gif", 0, ".ktx2"}, {cooked[:len(cooked)-1], ".dds", 0, "bytes"}} {
		if _, err := Image(c.cooked, c.ext, c.mip); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s of mip %d: got %v, want mention of %q", c.ext, c.mip, err, c.want)
		}
	}
}

// Without the key, a viewer shows the one channel as red.
func TestAGreyKTX2SaysThatItIsGrey(t *testing.T) {
	got := extractImage(t, cookedTexture(t, resource.CookedTexture{Format: resource.FormatBC4, Width: 4, Height: 4, Mips: 1}), ".ktx2", 0)
	keys := got[binary.LittleEndian.Uint32(got[56:]):][:binary.LittleEndian.Uint32(got[60:])]
	if want := "\x10\x00\x00\x00KTXswizzle\x00rrr1\x00\x11\x00\x00\x00KTXwriter\x00Gibbon\x00\x00\x00\x00"; string(keys) != want {
		t.Errorf("the keys are %q", keys)
	}
}
