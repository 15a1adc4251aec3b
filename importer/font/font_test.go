package font

import (
	"bytes"
	"compress/zlib"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

const webFont = "SourceSansPro/SourceSansPro-Regular.ttf.woff"

func read(tb testing.TB, name string) []byte {
	return fixture.Must(os.ReadFile(testenv.Corpus(tb, "fonts", name)))
}

func load(tb testing.TB, data []byte) (importer.Result, error) {
	return Importer().Import(tb.Context(), importer.Source{Name: "font", Data: data})
}

func TestCorpusIsDescribed(t *testing.T) {
	for name, want := range map[string]struct{ container, faces, note string }{
		"OpenSans/OpenSans-Regular.ttf":           {"ttf", "0 Open Sans Regular", ""},
		"SourceSansPro/SourceSansPro-Regular.otf": {"otf", "0 Source Sans Pro Regular", ""},
		webFont:                              {"woff", "0 Source Sans Pro Regular", ""},
		webFont + "2":                        {"woff2", "0 Source Sans Pro Regular", ""},
		"MonaSans/MonaSans-VariableFont.ttf": {"ttf", "0 Mona Sans ExtraLight", "wght 200 to 900 (default 200)"},
		"Noto/NotoSans.ttc": {
			"ttc", "0 Noto Sans Bold, 1 Noto Sans Regular, 2 Noto Sans Italic, 3 Noto Sans Bold Italic", "4 faces: 0 Noto Sans Bold,",
		},
	} {
		data := read(t, name)
		before := slices.Clone(data)
		result := fixture.Must(load(t, data))
		var f resource.Font
		fixture.Must(0, resource.Decode(result.Assets[0].Properties, &f))
		if !Importer().Sniff(data) || f.Container != want.container || f.FaceList() != want.faces {
			t.Errorf("%s: %s with %s", name, f.Container, f.FaceList())
		}
		if len(result.Notes) != min(len(want.note), 1) || want.note != "" && !strings.Contains(result.Notes[0].Cause, want.note) {
			t.Errorf("%s: the notes are %v", name, result.Notes)
		}
		if !bytes.Equal(data, before) || bytes.Equal(result.Assets[0].Payload, data) == strings.HasPrefix(f.Container, "woff") {
			t.Errorf("%s: the source was changed, or the payload is wrong", name)
		}
	}
}

// The two files pack the same font, whose outlines pass 128 KiB once unpacked.
func TestWOFF2UnpacksToTheGlyphsOfWOFF(t *testing.T) {
	open := func(name string) *fontfile.Face {
		return fixture.Must(fixture.Must(fontfile.Split(fixture.Must(load(t, read(t, name))).Assets[0].Payload))[0].Open())
	}
	one, two := open(webFont), open(webFont+"2")
	a, b := one.NewPainter(48, 6), two.NewPainter(48, 6)
	for glyph := range uint16(one.Glyphs) {
		if fixture.Must(a.Load(glyph)) != fixture.Must(b.Load(glyph)) || a.Hash() != b.Hash() {
			t.Fatalf("glyph %d differs", glyph)
		}
	}
	if one.Glyphs != two.Glyphs || !reflect.DeepEqual(one.GPOS, two.GPOS) || !reflect.DeepEqual(one.GSUB, two.GSUB) {
		t.Error("the layout tables differ")
	}
}

var samples = []string{"Mada/Mada-VF.ttf", "SourceSansPro/SourceSansPro-Regular.otf", "Noto/NotoSans.ttc", webFont, webFont + "2"}

func TestTruncatedFontsAreRefused(t *testing.T) {
	for _, name := range samples {
		data := read(t, name)
		for size := 0; size < len(data)-3; size += 1 + size/3 {
			want := diag.Code("font.truncated")
			if size < 16 {
				want = "font.format"
			}
			if _, err := load(t, data[:size:size]); err == nil || diag.List(err, "")[0].Code != want {
				t.Fatalf("%s cut to %d bytes gives %v", name, size, err)
			}
		}
	}
}

// A change to a table in use is an error or a warning, and never a panic.
func TestDamageIsReported(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{samples[0], "Noto/NotoKufiArabic-Regular.ttf", webFont} {
		data := read(t, name)
		clean := len(fixture.Must(load(t, data)).Notes)
		for range 40 {
			bad := slices.Clone(data)
			at := len(bad)/4 + random.IntN(len(bad)/4)
			bad[at] ^= byte(1 + random.IntN(255))
			result, err := load(t, bad)
			if _, ok := errors.AsType[diag.Diagnostic](err); !ok && len(result.Notes) <= clean {
				t.Errorf("%s: damage at %d gives %v", name, at, err)
			}
		}
	}
}

func TestHugeDeclaredSizesAreRefusedWithoutAllocating(t *testing.T) {
	patch := func(data []byte, at int, value uint32) []byte {
		data = slices.Clone(data)
		be.PutUint32(data[at:], value)
		return data
	}
	var zeros bytes.Buffer
	w := zlib.NewWriter(&zeros)
	fixture.Must(w.Write(make([]byte, 40<<20)))
	fixture.Must(0, w.Close())
	web := read(t, webFont)
	bomb := patch(patch(patch(append(slices.Clone(web), zeros.Bytes()...), 48, uint32(len(web))), 52, uint32(zeros.Len())), 56, 1<<20)
	for name, data := range map[string][]byte{
		"table":      patch(goregular.TTF, 24, 0xffffff00),
		"faces":      patch(read(t, "Noto/NotoSans.ttc"), 8, 1<<31),
		"woff":       patch(web, 16, 1<<31),
		"woff table": patch(web, 56, 1<<31),
		"woff bomb":  patch(bomb, 8, uint32(len(bomb))),
		"woff2":      patch(read(t, webFont+"2"), 49, 0x8fffffff),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(t, data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 4<<20 {
			t.Errorf("%s: %v after %d bytes", name, err, used)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(goregular.TTF)
	for _, name := range []string{webFont, webFont + "2"} {
		f.Add(read(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, err := load(t, data)
		if _, ok := errors.AsType[diag.Diagnostic](err); err != nil && !ok {
			t.Errorf("the error has no code: %v", err)
		}
		if err == nil {
			fixture.Must(0, resource.Decode(result.Assets[0].Properties, new(resource.Font)))
		}
	})
}
