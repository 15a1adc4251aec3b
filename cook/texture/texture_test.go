package texture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestOneImageIsCookedForEachUse(t *testing.T) {
	bytes8, opaque := mottled(8, 8), paint(8, 8, func(int, int) texel { return texel{3: 255} })
	words, floats, opaqueFloats := deepen(bytes8, pixel.U16), deepen(bytes8, pixel.F32), deepen(opaque, pixel.F32)
	for i, test := range []struct {
		image    *pixel.Image
		use      string
		settings Settings
		usage    resource.Usage
		format   resource.Format
		srgb     bool
		mips     int
	}{
		{bytes8, "default", Settings{}, "color", "bc7", true, 4},
		{bytes8, "data", Settings{}, "data", "bc7", false, 4},
		{bytes8, "normal", Settings{}, "normal", "bc5", false, 4},
		{bytes8, "gray", Settings{}, "gray", "bc4", false, 4},
		{bytes8, "ui", Settings{}, "ui", "rgba8", true, 1},
		{bytes8, "ui", Settings{Compress: "true", Mips: "true"}, "ui", "bc7", true, 4},
		{bytes8, "default", Settings{Hint: "normal"}, "normal", "bc5", false, 4},
		{bytes8, "color", Settings{Hint: "normal"}, "color", "bc7", true, 4},
		{bytes8, "color", Settings{Usage: "gray", Hint: "normal"}, "gray", "bc4", false, 4},
		{bytes8, "color", Settings{Nearest: true}, "color", "rgba8", true, 1},
		{bytes8, "normal", Settings{Compress: "false", Mips: "false"}, "normal", "rgba8", false, 1},
		{words, "color", Settings{}, "color", "bc7", true, 4},
		{words, "normal", Settings{}, "normal", "bc5", false, 4},
		{words, "normal", Settings{Compress: "false"}, "normal", "rgba16", false, 4},
		{words, "gray", Settings{}, "gray", "rgba16", false, 4},
		{words, "gray", Settings{Compress: "true"}, "gray", "bc4", false, 4},
		{opaqueFloats, "color", Settings{}, "color", "bc6h", false, 4},
		{opaqueFloats, "color", Settings{Compress: "false"}, "color", "rgba16f", false, 4},
		{opaqueFloats, "gray", Settings{}, "gray", "rgba16f", false, 4},
		{opaqueFloats, "normal", Settings{}, "normal", "bc5", false, 4},
		{floats, "color", Settings{}, "color", "rgba16f", false, 4},
		{floats, "color.opaque", Settings{}, "color", "bc6h", false, 4},
	} {
		want := resource.CookedTexture{
			Format: test.format, SRGB: test.srgb, Usage: test.usage, Width: 8, Height: 8, Mips: test.mips, Faces: 1, Layers: 1, Nearest: test.settings.Nearest,
		}
		if got := encode(t, test.image, test.use, test.settings); *got.CookedTexture != want {
			t.Errorf("case %d: got %+v, want %+v", i, *got.CookedTexture, want)
		}
	}
}

func TestLosingAlphaToBC6HIsReported(t *testing.T) {
	job := new(cooker.Job)
	opener(t)(Encode(t.Context(), job, deepen(mottled(8, 8), pixel.F32), Settings{Compress: "true"}))
	if len(job.Notes) != 1 || job.Notes[0].Code != "texture.alpha" {
		t.Errorf("notes: %v", job.Notes)
	}
}

func TestPixelArtIsKeptExactlyAndTheImageIsNotChanged(t *testing.T) {
	m := mottled(33, 17)
	encode(t, m, "color.mask128", Settings{})
	encode(t, m, "color.opaque", Settings{})
	if c := encode(t, m, "color", Settings{Nearest: true}); !bytes.Equal(c.body, mottled(33, 17).U8) {
		t.Error("the texels changed")
	}
}

func TestMaxSizeDropsTheLargestMips(t *testing.T) {
	m := mottled(300, 70)
	for _, use := range []string{"color", "color.mask128", "normal"} {
		whole, small := encode(t, m, use, Settings{}), encode(t, m, use, Settings{MaxSize: 75})
		if small.Width != 75 || small.Height != 17 || small.Mips != whole.Mips-2 || !bytes.HasPrefix(whole.body, small.body) {
			t.Errorf("%s: %+v is not the end of %+v", use, small.CookedTexture, whole.CookedTexture)
		}
	}
	if c := encode(t, m, "ui", Settings{MaxSize: 1}); c.Width != 1 || c.Height != 1 || c.Mips != 1 {
		t.Errorf("got %+v", c.CookedTexture)
	}
}

func TestSuppliedMipsFacesAndLayersAreKept(t *testing.T) {
	picture := &imagefile.Picture{Info: imagefile.Info{Width: 16, Height: 16, Faces: 6, Layers: 2, Mips: 3, Bits: 8}}
	for i := range 3 * 12 {
		side := 16 >> (i / 12)
		picture.Images = append(picture.Images, paint(side, side, func(int, int) texel { return texel{uint8(i), 0, 0, 255} }))
	}
	for _, test := range []struct {
		settings Settings
		from     []int // the supplied mip that each cooked one comes from
	}{
		{Settings{}, []int{0, 1, 2}},
		{Settings{Mips: "true"}, []int{0, 1, 2, 2, 2}},
		{Settings{Mips: "false"}, []int{0}},
		{Settings{MaxSize: 8}, []int{1, 2}},
		{Settings{MaxSize: 2}, []int{2, 2}},
	} {
		test.settings.Compress = "false"
		c := opener(t)(encodePicture(t.Context(), new(cooker.Job), picture, test.settings))
		if c.Mips != len(test.from) || c.Faces != 6 || c.Layers != 2 {
			t.Fatalf("%+v gave %+v", test.settings, c.CookedTexture)
		}
		for i := range c.Mips * 12 {
			got, want := c.stored(i/12, i%12), []byte{uint8(test.from[i/12]*12 + i%12), 0, 0, 255}
			if !bytes.Equal(got, bytes.Repeat(want, len(got)/4)) {
				t.Fatalf("%+v: image %d of mip %d holds %v, want %v", test.settings, i%12, i/12, got[:4], want)
			}
		}
	}
}

func TestRingsGiveWhatWholeLevelsDo(t *testing.T) {
	for _, size := range [][2]int{{2049, 1023}, {32768, 75}, {31, 32767}} {
		m := mottled(size[0], size[1])
		job := &cooker.Job{Variant: variant(t, "data"), Spread: workers(5)}
		c := opener(t)(Encode(t.Context(), job, m, Settings{Compress: "false"}))
		want := mip.Level[uint8]{Width: m.Width, Height: m.Height, Pix: m.U8}
		for level := range c.Mips {
			if !bytes.Equal(c.stored(level, 0), want.Pix) {
				t.Fatalf("mip %d of %v differs", level, size)
			}
			next := mip.Level[uint8]{Width: max(want.Width/2, 1), Height: max(want.Height/2, 1)}
			next.Pix = make([]uint8, 4*next.Width*next.Height)
			mip.Reduce(next, want, 0, next.Height, mip.Data)
			want = next
		}
	}
}

func TestBytesDoNotDependOnWorkersBuffersOrDecoder(t *testing.T) {
	m := mottled(1001, 333)
	file := pngOf(t, m)
	for _, use := range []string{"color", "color.opaque", "color.mask100", "normal", "ui"} {
		want := encode(t, m, use, Settings{})
		for _, count := range []int{1, 2, 7} {
			job := fileJob(t, file, use)
			job.Spread, job.Alloc = workers(count), func(size int) []byte { return bytes.Repeat([]byte{uint8(count)}, size) }
			if got := opener(t)(cook(t.Context(), job)); !bytes.Equal(got.data, want.data) {
				t.Errorf("%s differs with %d workers", use, count)
			}
		}
	}
}

func TestEveryImageOfTheCorpusCooksToItsPixels(t *testing.T) {
	testenv.UseAddOns(t)
	count := 0
	err := filepath.WalkDir(testenv.Corpus(t, "images"), func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		picture, unreadable := imagefile.Decode(file)
		if unreadable != nil {
			t.Errorf("%s: %v", path, unreadable)
		} else if c := opener(t)(cook(t.Context(), fileJob(t, file, "color"))); c.Width != picture.Width || c.Height != picture.Height ||
			c.Faces != picture.Faces || c.Layers != picture.Layers || picture.Mips > 1 && c.Mips != picture.Mips {
			t.Errorf("%s: %+v cooked to %+v", path, picture.Info, c.CookedTexture)
		} else if count++; picture.Bits == 8 {
			ui := opener(t)(cook(t.Context(), fileJob(t, file, "ui")))
			for i, got := range ui.texels(0) {
				if want := texel(picture.Images[0].U8[4*i:]); got != want && (got[3] != 0 || want[3] != 0) {
					t.Fatalf("%s: texel %d is %v, want %v", path, i, got, want)
				}
			}
		}
		return nil
	})
	if err != nil || count < 200 {
		t.Fatalf("cooked %d images: %v", count, err)
	}
}

func TestPillowSeesTheSourceInTheBlocks(t *testing.T) {
	const script = `
import sys
from PIL import Image, ImageChops, ImageStat
want = Image.open(sys.argv[1]).convert("RGB")
got = Image.frombytes("RGBA", want.size, sys.stdin.buffer.read(), "bcn", 7).convert("RGB")
rms = max(ImageStat.Stat(ImageChops.difference(got, want)).rms)
sys.exit("the error is %f" % rms if rms > 2 else 0)`
	const name = "dutch_ship_medium_hull_diff_1k.jpg"
	command := testenv.Python(t, script, testenv.Corpus(t, "textures", name))
	command.Stdin = bytes.NewReader(opener(t)(cook(t.Context(), fileJob(t, corpusFile(t, "textures", name), "color"))).stored(0, 0))
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func TestDamagedDataIsAnError(t *testing.T) {
	picture, photo := pngOf(t, mottled(400, 400)), corpusFile(t, "textures", "dutch_ship_medium_hull_diff_1k.jpg")
	// One more row than there is data for shows only at the very end of the stream.
	taller := bytes.Clone(picture)
	binary.BigEndian.PutUint32(taller[20:], 401)
	binary.BigEndian.PutUint32(taller[29:], crc32.ChecksumIEEE(taller[12:29]))
	for name, payload := range map[string][]byte{
		"empty":         nil,
		"cut PNG":       picture[:len(picture)/2],
		"short PNG":     taller,
		"cut JPEG":      photo[:len(photo)/2],
		"JPEG with gap": slices.Concat(photo[:len(photo)/2], photo[len(photo)-2:]),
	} {
		job := fileJob(t, picture, "color")
		job.Payload, job.Spread = payload, workers(3)
		data, err := cook(t.Context(), job)
		if d, ok := errors.AsType[diag.Diagnostic](err); data != nil || !ok || !strings.HasPrefix(string(d.Code), "image.") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCancellingStopsAtTheNextStrip(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := newPlan(Settings{}, 0, shape{width: 4096, height: 4096, faces: 1, layers: 1, mips: 1, opaque: true})
	reads := 0
	_, err := assemble(ctx, &cooker.Job{Spread: workers(3)}, p, func([]byte, []uint8, int, int) {}, func(int, int) rowReader[uint8] {
		return rowReader[uint8]{read: func([]uint8) error {
			if reads++; reads == 10 {
				cancel()
			}
			return nil
		}}
	})
	if !errors.Is(err, context.Canceled) || reads != 10 {
		t.Errorf("%d reads, and then %v", reads, err)
	}
	if _, err := cook(ctx, fileJob(t, pngOf(t, mottled(8, 8)), "color")); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled cook gave %v", err)
	}
}

// allocated returns the bytes that a cook allocates, which bounds those that it holds at once.
func allocated(t *testing.T, job *cooker.Job) int64 {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	opener(t)(cook(t.Context(), job))
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc-before.TotalAlloc) + int64(len(job.Payload))
}

func TestMemoryIsWithinItsEstimate(t *testing.T) {
	const script = `
import io, sys
from PIL import Image
m = Image.effect_mandelbrot((700, 500), (-2, -1, 1, 1), 60)
file = io.BytesIO()
m.convert(sys.argv[1]).save(file, sys.argv[2], progressive=sys.argv[3] == "progressive", subsampling=0)
sys.stdout.buffer.write(file.getvalue())`
	for _, kind := range []string{"RGBA PNG -", "RGB PNG -", "I PNG -", "1 PNG -", "RGB JPEG -", "RGB JPEG progressive", "CMYK JPEG progressive", "RGBA TIFF -", "RGB BMP -", "RGBA WEBP -", "RGBA TGA -", "RGBA DDS -"} {
		file, err := testenv.Python(t, script, strings.Fields(kind)...).Output()
		if err != nil {
			t.Fatal(kind, err)
		}
		for _, use := range []string{"color.mask128", "data", "ui"} {
			job := fileJob(t, file, use)
			if got, estimate := allocated(t, job), memory(job.Properties, int64(len(file))); got > estimate {
				t.Errorf("%s as %s took %d bytes, and the estimate is %d", kind, use, got, estimate)
			}
		}
	}
}

func TestSixteenKTextureCooksWithoutBeingWholeInMemory(t *testing.T) {
	testenv.Sweep(t)
	const script = `
import sys
from PIL import Image
Image.linear_gradient("L").resize((16384, 16384)).save(sys.stdout.buffer, "PNG", compress_level=1)`
	file, err := testenv.Python(t, script).Output()
	if err != nil {
		t.Fatal(err)
	}
	job := fileJob(t, file, "color")
	job.Spread = workers(2)
	if got := allocated(t, job); got > 400<<20 {
		t.Errorf("took %d MiB", got>>20)
	}
	c := opener(t)(cook(t.Context(), job))
	if got := c.texels(c.Mips - 1)[0][0]; c.Mips != 15 || math.Abs(float64(got)-152) > 2 {
		t.Errorf("the last of %d mips is %d", c.Mips, got)
	}
}
