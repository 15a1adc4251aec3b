package player

import (
	"bytes"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
)

// plain is the stock game, with a tone curve that leaves the tests' colours as they are.
var plain = with(func(*Session) System {
	return System{Draw: func(s *render.Snapshot) error {
		s.Views[0].Camera.ToneMap = render.Neutral
		return nil
	}}
})

// TestMain lets a test run this program as the player.
func TestMain(m *testing.M) {
	if os.Getenv("GIBBON_TEST_PLAYER") != "" {
		os.Exit(plain.Run(os.Args[1:], os.Stdout, os.Stderr))
	}
	// Runs keep crash reports and pipelines there.
	home, err := os.MkdirTemp("", "gibbon-home-")
	if err != nil || os.Setenv("GIBBON_HOME", home) != nil {
		os.Exit(1)
	}
	defer os.RemoveAll(home)
	m.Run()
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

// squares returns a bundle whose start scene is a red square, and whose scene
// "other" is the same in green.
func squares(t *testing.T) []byte {
	b := assettest.New(t)
	b.Paint("red", 200, 0, 0)
	b.Paint("green", 0, 200, 0)
	b.Square("square", "red")
	b.Scene("start", `"a": {"type": "mesh", "mesh": @square}`)
	b.Scene("other", `"a": {"scene": @start}, "a/a": {"materials": [{"to": @green}]}`)
	return b.Bytes()
}

func run(args ...string) (status int, stderr string) {
	var out strings.Builder
	return plain.Run(args, io.Discard, &out), out.String()
}

func TestCapture(t *testing.T) {
	rendertest.Use(t)
	mod := assettest.New(t)
	mod.Paint("red", 0, 0, 200)
	game, out := save(t, "game.gpkg", squares(t)), filepath.Join(t.TempDir(), "out.png")
	var files [][]byte
	for _, c := range []struct {
		args []string
		want [3]int
	}{
		{nil, [3]int{200, 0, 0}},
		{[]string{"--frames", "5"}, [3]int{200, 0, 0}},
		{[]string{"--show", "normal"}, [3]int{128, 128, 255}},
		{[]string{"--scene", "other.scene.gres"}, [3]int{0, 200, 0}},
		{[]string{"--scene", assettest.Ref("other").String()}, [3]int{0, 200, 0}},
		{[]string{save(t, "mod.gpkg", mod.Bytes())}, [3]int{0, 0, 200}},
	} {
		if status, stderr := run(append([]string{game, "--capture", out, "--size", "61x35"}, c.args...)...); status != 0 {
			t.Fatalf("%v: status %d: %s", c.args, status, stderr)
		}
		file, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil || picture.Bounds().Dx() != 61 || picture.Bounds().Dy() != 35 {
			t.Fatalf("%v: not a picture of that size: %v", c.args, err)
		}
		r, g, b, _ := picture.At(30, 17).RGBA()
		for i, v := range []uint32{r, g, b} {
			if d := int(v>>8) - c.want[i]; d < -1 || d > 1 {
				t.Errorf("%v: the middle is %v, want %v", c.args, picture.At(30, 17), c.want)
			}
		}
		files = append(files, file)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("two captures of a still scene differ")
	}
}

func TestExitStatusAndMessages(t *testing.T) {
	rendertest.Use(t)
	t.Setenv("VK_DRIVER_FILES", filepath.Join(t.TempDir(), "none.json"))
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	game := save(t, "game.gpkg", squares(t))
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"--help"}, 0, ""},
		{[]string{game, "--no-render"}, 0, ""},
		{[]string{game, "--capture", "x.png"}, 1, "no Vulkan driver was found"},
		{[]string{game}, 1, "--capture"},
		{nil, 1, "manifest.json"},
		{[]string{"absent.gpkg"}, 1, "absent.gpkg"},
		{[]string{save(t, "text.gpkg", []byte("not a bundle"))}, 1, "text.gpkg"},
		{[]string{game, "--no-render", "--scene", "nowhere.scene.gres"}, 1, "nowhere.scene.gres"},
		{[]string{game, "--no-render", "--scene", "red.material.gres"}, 1, "where a scene is needed"},
		{[]string{game, "--size", "big"}, 2, "1280x720"},
		{[]string{game, "--size", "99999x1"}, 2, "16384"},
		{[]string{game, "--frames", "-1"}, 2, "--frames"},
		{[]string{game, "--no-render", "--capture", "x.png"}, 2, "--no-render"},
		{[]string{game, "--memory", "-1"}, 2, "--memory"},
		{[]string{game, "--no-render", "--memory", "2GiB"}, 0, ""},
		{[]string{game, "--no-render", "--record", game}, 2, ".jsonl"},
		{[]string{game, "--no-render", "--trace", game}, 2, ".json"},
		{[]string{game, "--record", "a", "--replay", "a"}, 2, "--replay"},
		{[]string{game, "--no-render", "--replay", game}, 1, "want a number of frames"},
		{[]string{game, "--no-render", "--trace", filepath.Join(game, "t.json")}, 1, "t.json"},
		{[]string{game, "--no-render", "--record", filepath.Join(game, "r.jsonl")}, 1, "r.jsonl"},
		{[]string{"--fast"}, 2, "--fast"},
	} {
		if status, stderr := run(c.args...); status != c.status || !strings.Contains(stderr, c.want) {
			t.Errorf("%v: status %d and %q, want %d and %q", c.args, status, stderr, c.status, c.want)
		}
	}
}

func TestARunWithoutAWindowNamesEachFaultOnce(t *testing.T) {
	b := assettest.New(t)
	b.Scene("start", `"a": {"type": "mesh", "mesh": @lost}`)
	b.Scene("bad", `"a": {"translation": "here"}`)
	game := save(t, "game.gpkg", b.Bytes())
	for scene, fault := range map[string]string{"start": assettest.Ref("lost").String(), "bad": "nodes.a.translation"} {
		if status, stderr := run(game, "--no-render", "--scene", scene+".scene.gres"); status != 1 || strings.Count(stderr, fault) != 1 {
			t.Errorf("status %d, and %s is not once in:\n%s", status, fault, stderr)
		}
	}
}

func TestDamagedBundleIsNamed(t *testing.T) {
	good, file, refused := squares(t), filepath.Join(t.TempDir(), "game.gpkg"), 0
	for i := 0; i < len(good); i += 3 {
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x10
		for _, data := range [][]byte{good[:i], flipped} {
			if err := os.WriteFile(file, data, 0o666); err != nil {
				t.Fatal(err)
			}
			status, stderr := run(file, "--no-render")
			if status == 0 && len(data) == len(good) {
				continue // in something that this scene does not read
			}
			if refused++; status != 1 || !strings.Contains(stderr, "game.gpkg") {
				t.Fatalf("%d bytes, damaged at %d: status %d and %q", len(data), i, status, stderr)
			}
		}
	}
	t.Logf("%d damaged files were refused", refused)
}

func TestPlayerLinksNoToolchain(t *testing.T) {
	const module = "github.com/gibbon-engine/gibbon/"
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+"cmd/gibbon-player").Output()
	if err != nil || !bytes.Contains(out, []byte(module+"render")) {
		t.Fatalf("go list: %v", err)
	}
	for _, banned := range []string{"importer", "project", "cook", "editor", "internal/imagefile", "internal/draco", "internal/basis"} {
		if bytes.Contains(out, []byte(module+banned)) {
			t.Errorf("the player links %s", banned)
		}
	}
}
