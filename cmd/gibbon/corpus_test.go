package main

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

// capture draws the build and returns the picture. A message from the validation layer fails the player.
func (s *shell) capture(args ...string) image.Image {
	s.Helper()
	p := s.expect(0, s.program(append([]string{"gibbon-player", "--capture", "shot.png", "--size", "320x180"}, args...)...))
	if p.stderr.Len() > 0 {
		s.Errorf("the player says: %s", &p.stderr)
	}
	m, err := png.Decode(bytes.NewReader(s.read("shot.png")))
	fixture.Check(s, err)
	return m
}

func brightness(m image.Image, x, y int) int {
	r, g, b, _ := m.At(x, y).RGBA()
	return int(r+g+b) / (3 * 257)
}

// differing returns the points at which two pictures differ by more than least.
func differing(a, b image.Image, least int) (points []image.Point) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if d := brightness(a, x, y) - brightness(b, x, y); max(d, -d) > least {
				points = append(points, image.Pt(x, y))
			}
		}
	}
	return points
}

func TestTheChairIsDrawnFromItsBundleAlone(t *testing.T) {
	s := newShell(t, t.TempDir(), rendertest.Env(t)...)
	s.gibbon("init", "game")
	s.gibbon("-C", "game", "cook")
	empty := s.capture("game/build/game.gpkg")

	s.gibbon("-C", "game", "import", testenv.Corpus(t, "gltf", "models", "MonoblocChair"))
	scenes := ask[[]listed](s, "-C", "game", "ls", "--type", "scene")
	s.gibbon("-C", "game", "set", "project", "start="+scenes[slices.IndexFunc(scenes, func(l listed) bool { return l.Source != "" })].GUID)
	s.gibbon("-C", "game", "cook")
	s.write("chair.gpkg", s.read("game/build/game.gpkg"))
	material := ask[[]listed](s, "-C", "game", "ls", "--type", "material")[0].Path
	slots := []string{"baseColorTexture", "normalTexture", "metallicRoughnessTexture"}
	for _, slot := range slots {
		s.gibbon("-C", "game", "set", material, slot+"=null")
		s.gibbon("-C", "game", "cook", "-o", "../without-"+slot)
		s.gibbon("-C", "game", "set", material, slot+"=")
	}
	fixture.Check(t, os.RemoveAll(s.path("game")))

	chair := s.capture("chair.gpkg")
	points := differing(chair, empty, 16)
	var box image.Rectangle
	var levels []int
	for _, p := range points {
		box, levels = box.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))}), append(levels, brightness(chair, p.X, p.Y))
	}
	// It stands upright in the middle, whole, with gaps between its legs and slats.
	if !box.In(chair.Bounds().Inset(4)) || box.Dy() < 120 || box.Dx() > box.Dy() || !image.Pt(160, 90).In(box) || len(points) < box.Dx()*box.Dy()/4 || len(points) > box.Dx()*box.Dy()*2/3 {
		t.Fatalf("the chair has %d pixels in %v", len(points), box)
	}
	slices.Sort(levels)
	shade, light := levels[len(levels)/10], levels[len(levels)*9/10]
	t.Logf("the chair has %d pixels in %v, from %d in the shade to %d in the light", len(points), box, shade, light)
	if light < 150 || light > 250 || light-shade < 30 {
		t.Error("it is not lit like white plastic")
	}
	for _, slot := range slots {
		changed := len(differing(chair, s.capture("without-"+slot), 1))
		t.Logf("%s shows in %d pixels", slot, changed)
		if changed < len(points)/20 {
			t.Errorf("%s hardly shows", slot)
		}
	}
}

func TestTheWholeCorpusImportsAndCooks(t *testing.T) {
	testenv.UseAddOns(t)
	corpus := testenv.Corpus(t)
	s := newProject(t, t.TempDir())
	s.gibbon("import", corpus)
	all := ask[[]listed](s, "ls")
	types, sources := map[string]int{}, map[string]bool{}
	for _, l := range all {
		_, name, _ := strings.Cut(l.Source, "/")
		types[l.Type]++
		sources[name] = true
	}
	t.Logf("%d sources gave %d resources: %v", len(sources), len(all), types)
	fixture.Check(t, fs.WalkDir(os.DirFS(corpus), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !sources[name] && !slices.Contains([]string{".bin", ".md", ".tsv", ".txt"}, path.Ext(name)) {
			t.Errorf("%s gave no resource", name)
		}
		return err
	}))
	checkModels(s, corpus)

	first := ask[cooked](s, "cook", "--all", "--quality", "fast")
	s.gibbon("pkg", "verify", "build")
	shipped := map[string]bool{}
	for _, l := range ask[[]listed](s, "pkg", "ls", "build") {
		shipped[l.GUID] = true
	}
	second := ask[cooked](s, "cook", "--all", "--quality", "fast")
	t.Logf("%d actions ran and %d were shared, for %d bytes; the second cook ran %d", first.Cooked, first.Cached, first.Bytes, second.Cooked)
	if len(shipped) != len(all) || second.Cooked != 0 || second.Imported != 0 || second.Cached != first.Cooked+first.Cached {
		t.Errorf("%d of %d resources ship, and the second cook gave %+v", len(shipped), len(all), second)
	}
	s.gibbon("check")
	checkExtracts(s, all)

	const kit = "kit/models/Textures/colormap.png"
	models := map[string]bool{}
	for _, user := range ask[[]listed](s, "refs", filepath.Join(corpus, kit)) {
		models[user.Source] = true
	}
	own := slices.ContainsFunc(all, func(l listed) bool {
		return l.Type == "texture" && strings.Contains(l.Source, "kit/models/") && !strings.HasSuffix(l.Source, kit)
	})
	if len(models) != 15 || own {
		t.Errorf("%d of the kit's models use its texture; some have their own: %v", len(models), own)
	}
}

// checkModels compares each model's scene with its row of expected.tsv.
func checkModels(s *shell, corpus string) {
	rows := strings.Split(strings.TrimSpace(string(fixture.Read(s, filepath.Join(corpus, "gltf", "expected.tsv")))), "\n")[1:]
	right := 0
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		scene := ask[struct {
			Triangles int
			Bounds    struct{ Min, Max []float64 }
		}](s, "inspect", filepath.Join(corpus, cells[0]))
		got := slices.Concat(scene.Bounds.Min, scene.Bounds.Max)
		ok := strconv.Itoa(scene.Triangles) == cells[1] && len(got) == 6
		for i := 0; ok && i < 6; i++ {
			want, err := strconv.ParseFloat(cells[2+i], 64)
			ok = err == nil && math.Abs(got[i]-want) <= 1e-5*max(1, math.Abs(want))
		}
		if ok {
			right++
		} else {
			s.Errorf("%s: got %d triangles in %v, want %v", cells[0], scene.Triangles, got, cells[1:8])
		}
	}
	s.Logf("%d of %d models have the expected triangles and bounds", right, len(rows))
}

// checkExtracts writes a spread of the assets in each format, and imports the files again.
func checkExtracts(s *shell, all []listed) {
	type facts struct {
		Type                             string
		Width, Height, Triangles, Frames int
	}
	again := newProject(s.T, s.TempDir())
	for _, c := range []struct{ typ, ending, magic string }{
		{"texture", ".png", "\x89PNG"}, {"texture", ".ktx2", "\xabKTX 20"}, {"texture", ".dds", "DDS "}, {"scene", ".glb", "glTF"}, {"audio", ".wav", "RIFF"},
	} {
		const samples = 6
		of := slices.DeleteFunc(slices.Clone(all), func(l listed) bool { return l.Type != c.typ })
		for i := range samples {
			l := of[i*len(of)/samples]
			file := "source/" + l.GUID + c.ending
			s.gibbon("extract", l.GUID, "--from", "build", "-o", again.path(file))
			again.gibbon("import", file)
			if got, want := ask[facts](again, "inspect", file), ask[facts](s, "inspect", l.GUID); got != want || !bytes.HasPrefix(again.read(file), []byte(c.magic)) {
				s.Errorf("%s as %s: got %+v, want %+v", l.Path, c.ending, got, want)
			}
		}
		s.Logf("extracted %d of %d %ss as %s", samples, len(of), c.typ, c.ending)
	}
}
