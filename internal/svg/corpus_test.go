package svg

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func svgFiles(tb testing.TB, dir string) []string {
	tb.Helper()
	var files []string
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".svg" {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Fatalf("%d drawings in %s: %v", len(files), dir, err)
	}
	return files
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// tryRender draws a file at a width, where 0 is its own.
func tryRender(tb testing.TB, data []byte, width int) (*Drawing, *image.NRGBA, error) {
	d, err := Parse(tb.Context(), data)
	if err != nil {
		return nil, nil, err
	}
	w, h := (&resource.Icon{DrawingWidth: d.Width, DrawingHeight: d.Height, Width: width}).Size()
	m := image.NewNRGBA(image.Rect(0, 0, w, h))
	return d, m, d.Render(tb.Context(), &pixel.Image{Width: w, Height: h, U8: m.Pix}, nil)
}

func render(tb testing.TB, data []byte, width int) (*Drawing, *image.NRGBA) {
	tb.Helper()
	d, m, err := tryRender(tb, data, width)
	if err != nil {
		tb.Fatal(err)
	}
	return d, m
}

func decodePNG(t *testing.T, data []byte) image.Image {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func rsvg(t *testing.T, path string, width int) image.Image {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), testenv.Program(t, "rsvg-convert"), "-w", strconv.Itoa(width), path).Output()
	if err != nil {
		t.Fatal(path, err)
	}
	return decodePNG(t, out)
}

// shareOff returns the share of pixels in which a premultiplied channel differs
// by more than limit. Pictures of different sizes differ everywhere.
func shareOff(got, want image.Image, limit uint8) float64 {
	if got.Bounds() != want.Bounds() {
		return 1
	}
	var pix [2][]byte
	for i, m := range []image.Image{got, want} {
		flat := image.NewRGBA(m.Bounds())
		draw.Draw(flat, flat.Rect, m, image.Point{}, draw.Src)
		pix[i] = flat.Pix
	}
	off := 0
	for i := 0; i < len(pix[0]); i += 4 {
		for k := i; k < i+4; k++ {
			if max(pix[0][k], pix[1][k])-min(pix[0][k], pix[1][k]) > limit {
				off++
				break
			}
		}
	}
	return float64(off) / float64(len(pix[0])/4)
}

// keep writes a picture and its reference to the folder that SVG_PICTURES names, if any.
func keep(t *testing.T, path string, got, want image.Image) {
	dir := os.Getenv("SVG_PICTURES")
	if dir == "" {
		return
	}
	for suffix, m := range map[string]image.Image{".got.png": got, ".want.png": want} {
		var b bytes.Buffer
		if err := png.Encode(&b, m); err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(filepath.Dir(path)) + "_" + filepath.Base(path) + suffix
		if err := os.WriteFile(filepath.Join(dir, name), b.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// compareAll wants every drawing of a folder to match: under 2% of pixels off by more than 32.
func compareAll(t *testing.T, dir string, width int, reference func(path string) image.Image) {
	files := svgFiles(t, dir)
	matched, warned, worst, worstName := 0, 0, 0.0, ""
	for _, path := range files {
		name, _ := filepath.Rel(dir, path)
		d, got := render(t, readFile(t, path), width)
		want := reference(path)
		keep(t, path, got, want)
		off := shareOff(got, want, 32)
		if off < 0.02 {
			matched++
		} else {
			t.Errorf("%s: %.2f%% of pixels are off, at %v against %v; warnings: %v", name, 100*off, got.Rect.Max, want.Bounds().Max, d.Warnings)
		}
		if off > worst {
			worst, worstName = off, name
		}
		if len(d.Warnings) > 0 {
			warned++
			t.Logf("%s: %v", name, d.Warnings[0])
		}
	}
	t.Logf("%d of %d match, %d have a warning; the worst, %s, has %.3f%% of pixels off", matched, len(files), warned, worstName, 100*worst)
}

func TestResvgCasesMatchTheirPictures(t *testing.T) {
	compareAll(t, testenv.Corpus(t, "svg", "resvg"), 500, func(path string) image.Image {
		return decodePNG(t, readFile(t, strings.TrimSuffix(path, ".svg")+".png"))
	})
}

func TestIconsMatchRsvg(t *testing.T) {
	widths := []int{256}
	if testenv.Sweeping() {
		widths = append(widths, 48, 128, 1100)
	}
	for _, width := range widths {
		compareAll(t, testenv.Corpus(t, "svg", "icons"), width, func(path string) image.Image { return rsvg(t, path, width) })
	}
}

// The drawings in testdata are laid out as each program saves its files.
func TestExportsMatchRsvg(t *testing.T) {
	for _, path := range svgFiles(t, "testdata") {
		d, got := render(t, readFile(t, path), 480)
		want := rsvg(t, path, 480)
		keep(t, path, got, want)
		if off := shareOff(got, want, 32); off > 0.004 || len(d.Warnings) > 0 {
			t.Errorf("%s: %.2f%% of pixels are off; warnings: %v", path, 100*off, d.Warnings)
		}
	}
}
