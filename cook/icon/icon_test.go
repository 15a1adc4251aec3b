package icon

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/importer"
	svgimporter "github.com/gibbon-engine/gibbon/importer/svg"
	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

const oneColor = `<svg viewBox="0 0 24 16" fill="teal" stroke="teal"><path d="M2 2h8v8H2zM4 4h4v4H4z" fill-rule="evenodd" stroke="none"/>` +
	`<path d="M6 9l8 4C26 9 9 0 20 3" fill="none" stroke-width="2" stroke-linecap="round"/></svg>`

// newJob imports a file and edits its properties with JSON.
func newJob(tb testing.TB, data []byte, edits string) *cooker.Job {
	tb.Helper()
	result, err := svgimporter.Importer().Import(tb.Context(), importer.Source{Data: data})
	if err != nil {
		tb.Fatal(err)
	}
	v, err := resource.ParseValue([]byte(edits))
	if err != nil {
		tb.Fatal(err)
	}
	return &cooker.Job{Properties: result.Assets[0].Properties.Merge(v), Payload: result.Assets[0].Payload}
}

func cooked(tb testing.TB, job *cooker.Job) (*resource.CookedTexture, []byte) {
	tb.Helper()
	data, err := Cooker().Cook(tb.Context(), job)
	if err != nil {
		tb.Fatal(err)
	}
	layout, body, err := resource.UnpackTexture(data)
	if err != nil {
		tb.Fatal(err)
	}
	return layout, body
}

func readAll(tb testing.TB, pattern string) (names []string, files [][]byte) {
	tb.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		tb.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, data)
	}
	return names, files
}

func TestPropertiesAndUseDecideTheLayout(t *testing.T) {
	material := resource.TextureVariant(resource.UsageColor, resource.AlphaOpaque, 0)
	for _, c := range []struct {
		edits   string
		variant resource.Variant
		want    string
	}{
		{`{}`, 0, "24×16 rgba8 ui srgb=true mips=1 range=0 notes=0"},
		{`{"width":100}`, 0, "100×67 rgba8 ui srgb=true mips=1 range=0 notes=0"},
		{`{"width":1}`, 0, "1×1 rgba8 ui srgb=true mips=1 range=0 notes=0"},
		{`{"mips":"true","compress":"true"}`, 0, "24×16 bc7 ui srgb=true mips=5 range=0 notes=0"},
		{`{}`, material, "24×16 bc7 color srgb=true mips=5 range=0 notes=0"},
		{`{"usage":"ui"}`, material, "24×16 rgba8 ui srgb=true mips=1 range=0 notes=0"},
		{`{"msdf":true,"compress":"true"}`, 0, "24×16 rgba8 data srgb=false mips=1 range=4 notes=0"},
		{`{"msdf":true,"distanceRange":8}`, material, "24×16 rgba8 data srgb=false mips=1 range=8 notes=1"},
	} {
		job := newJob(t, []byte(oneColor), c.edits)
		job.Variant = c.variant
		l, body := cooked(t, job)
		got := fmt.Sprintf("%d×%d %s %s srgb=%v mips=%d range=%g notes=%d", l.Width, l.Height, l.Format, l.Usage, l.SRGB, l.Mips, l.DistanceRange, len(job.Notes))
		if got != c.want || Cooker().Memory(job.Properties, int64(len(job.Payload))) < int64(len(body)) {
			t.Errorf("%s as %v: %s, want %s", c.edits, c.variant, got, c.want)
		}
	}
}

func TestClearTexelsTakeTheColourBesideThem(t *testing.T) {
	job := newJob(t, []byte(`<svg viewBox="0 0 3 1"><rect width="1.5" height="1" fill="#f80"/></svg>`), `{}`)
	job.Alloc = func(size int) []byte { return []byte(strings.Repeat("\x55", size)) }
	if _, body := cooked(t, job); string(body[:12]) != "\xff\x88\x00\xff\xff\x87\x00\x80\xff\x87\x00\x00" {
		t.Errorf("texels % x", body)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range [][3]string{
		{`<svg viewBox="0 0 40000 100"/>`, `{}`, "40000×100"},
		{`<svg viewBox="0 0 1 100000"/>`, `{"width":16384}`, "limit is 16384"},
		{oneColor, `{"width":5000,"msdf":true}`, "limit is 4096"},
		{strings.Replace(oneColor, "teal", "red", 1), `{"msdf":true}`, "one colour"},
		{withText, `{}`, "line 2: <text> is not drawn"},
	} {
		if _, err := Cooker().Cook(t.Context(), newJob(t, []byte(c[0]), c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s with %s: %v", c[0], c[1], err)
		}
	}
}

const withText = "<svg viewBox='0 0 40 40'><circle r='9'/>\n<text y='20'>Play</text></svg>"

func TestAPartialDrawingCooksAndStillWarns(t *testing.T) {
	job := newJob(t, []byte(withText), `{"partial":true}`)
	if _, body := cooked(t, job); body[3] != 255 || len(job.Notes) != 1 {
		t.Errorf("the first alpha is %d, and the notes are %v", body[3], job.Notes)
	}
}

func TestDistanceFieldsOfIconsAgreeWithTheirPictures(t *testing.T) {
	const small, zoom = 64, 4
	names, files := readAll(t, filepath.Join(testenv.Corpus(t, "svg", "icons"), "*", "*.svg"))
	fields, worst := 0, 0.0
	for i, data := range files {
		packed, err := Cooker().Cook(t.Context(), newJob(t, data, fmt.Sprintf(`{"width":%d,"msdf":true}`, small)))
		if err != nil {
			set := filepath.Base(filepath.Dir(names[i]))
			if !strings.Contains(err.Error(), "one colour") || set == "lucide" || set == "heroicons" {
				t.Errorf("%s: %v", names[i], err)
			}
			continue
		}
		l, body, err := resource.UnpackTexture(packed)
		if err != nil {
			t.Fatal(err)
		}
		field := &image.NRGBA{Pix: body, Stride: 4 * l.Width, Rect: image.Rect(0, 0, l.Width, l.Height)}
		large, picture := cooked(t, newJob(t, data, fmt.Sprintf(`{"width":%d}`, small*zoom)))
		wrong := 0
		for j := range large.Width * large.Height {
			distance, _ := msdf.Sample(field, float64(l.DistanceRange), (float64(j%large.Width)+0.5)/zoom, (float64(j/large.Width)+0.5)/zoom)
			if alpha := picture[4*j+3]; alpha == 0 && distance > 0 || alpha == 255 && distance < 0 {
				wrong++
			}
		}
		share := float64(wrong) / float64(large.Width*large.Height)
		if fields, worst = fields+1, max(worst, share); share > 0.001 {
			t.Errorf("%s: %.3f%% of pixels are on the wrong side", names[i], 100*share)
		}
	}
	t.Logf("%d of %d icons have one colour; enlarged %d times, the worst has %.3f%% of pixels on the wrong side", fields, len(files), zoom, 100*worst)
}

// TestOutputIsPinnedToVersion keeps caches from serving what an older cooker made.
func TestOutputIsPinnedToVersion(t *testing.T) {
	outputs := map[string][]byte{}
	pin := func(name string, data []byte, edits string) {
		l, body := cooked(t, newJob(t, data, edits))
		outputs[name+" "+edits] = fmt.Append(body, *l)
	}
	names, files := readAll(t, filepath.Join("..", "..", "internal", "svg", "testdata", "*.svg"))
	for i, data := range files {
		pin(filepath.Base(names[i]), data, `{"width":37}`)
		pin(filepath.Base(names[i]), data, `{"width":300}`)
	}
	pin("one colour", []byte(oneColor), `{"width":48,"msdf":true}`)
	pin("turned shadow", []byte(`<svg viewBox="0 0 9 9"><filter id="f"><feDropShadow dx=".3" stdDeviation=".2"/></filter>`+
		`<circle cx="5" r="3" fill="hsl(20,70%,40%)" transform="rotate(40)skewX(9)" filter="url(#f)"/></svg>`), `{"width":64}`)
	cookertest.Pin(t, Version, outputs)
}

// BenchmarkIcons imports and cooks the corpus's icons at 256 pixels, one in each iteration.
func BenchmarkIcons(b *testing.B) {
	_, files := readAll(b, filepath.Join(testenv.Corpus(b, "svg", "icons"), "*", "*.svg"))
	// As in a cook, buffers serve one job after another.
	arena, used := make([]byte, 16<<20), 0
	alloc := func(size int) []byte {
		start := used
		used += (size + 63) &^ 63
		return arena[start : start+size : start+size]
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		job := newJob(b, files[i*37%len(files)], `{"width":256}`)
		job.Alloc, used = alloc, 0
		cooked(b, job)
	}
}
