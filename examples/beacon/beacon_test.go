package beacon_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

const (
	recording = "testdata/playthrough.jsonl"
	perFrame  = 48000 / 60 // samples of the mix
)

// TestMain puts this binary on PATH as the toolchain and the stock player. An export
// copies that player under the game's name, so it answers to those too.
func TestMain(m *testing.M) {
	play := func() { os.Exit(player.Main(os.Args[1:], os.Stdout, os.Stderr)) }
	testscript.Main(m, map[string]func(){"gibbon": cli.Toolchain{}.Main, "gibbon-player": play, "beacon": play, "isle": play})
}

// run returns all that a command prints. It must succeed.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// story returns a log without the places in the scripts.
func story(log string) string {
	return regexp.MustCompile(`(?m)^info: (.*) \(at=.*\)$`).ReplaceAllString(log, "$1")
}

const wholeStory = `began Gull Cove
ember 1 of 4
hearts 2
ember 2 of 4
paused
resumed
ember 3 of 4
ember 4 of 4
lit Gull Cove
began Moon Skerries
ember 1 of 5
ember 2 of 5
hearts 2
ember 3 of 5
ember 4 of 5
ember 5 of 5
hearts 1
lit Moon Skerries
the end: You lit every light in 0:54.
`

const throughTheMenus = `
5
1 key/enter    # Play,
480 key/s      # and walk into the sea until it is over.
1 key/enter    # Try again.
30
1 key/escape
5
1 key/down
1 gamepad/dpad-down
1 key/enter    # Title.
30
1 key/enter    # Play.
30
`

const menusStory = `began Gull Cove
hearts 2
hearts 1
hearts 0
began Gull Cove
paused
began Gull Cove
`

func TestTheExportedGamePlaysToItsEnd(t *testing.T) {
	testenv.UseAddOns(t)
	t.Setenv("GIBBON_CACHE", t.TempDir())
	dir := t.TempDir()
	fixture.Check(t, os.CopyFS(filepath.Join(dir, "project", "content"), os.DirFS("content")))
	fixture.Write(t, filepath.Join(dir, "project", "gibbon.json"), fixture.Read(t, "gibbon.json"))
	input := fixture.Read(t, recording)
	fixture.Write(t, filepath.Join(dir, "input.jsonl"), input)
	if out := run(t, dir, "gibbon", "-C", "project", "export", "--frozen", "--headless", "-o", "../out"); strings.Contains(out, "warning[") {
		t.Errorf("the game cooks with warnings:\n%s", out)
	}
	for _, clip := range []string{"theme", "ember", "fanfare"} {
		run(t, dir, "gibbon", "-C", "project", "extract", "content/sounds/"+clip+".audio.gres", "-o", "../"+clip+".wav")
	}
	fixture.Check(t, os.RemoveAll(filepath.Join(dir, "project")))
	for bundle, want := range map[string]bool{"game": false, "skerries": true} {
		if list := run(t, dir, "gibbon", "pkg", "ls", "out/"+bundle+".gpkg"); strings.Contains(list, "skerries.scene") != want {
			t.Errorf("the second level belongs in its own bundle, and %s holds:\n%s", bundle, list)
		}
	}

	// The game has only its own folder: no project, no add-on of the user's. One run has one thread.
	t.Setenv("GIBBON_HOME", t.TempDir())
	for _, threads := range []string{"1", "4"} {
		t.Setenv("GOMAXPROCS", threads)
		log := run(t, dir, filepath.Join(dir, "out", "beacon"), "--no-render", "--replay", "input.jsonl", "--audio", threads+".wav")
		if story(log) != wholeStory {
			t.Errorf("the game went:\n%s\nand should go:\n%s", story(log), wholeStory)
		}
	}
	fixture.Write(t, filepath.Join(dir, "menus.txt"), []byte(throughTheMenus))
	if log := run(t, dir, filepath.Join(dir, "out", "beacon"), "--no-render", "--replay", "menus.txt"); story(log) != menusStory {
		t.Errorf("losing, and the menus, went:\n%s\nand should go:\n%s", story(log), menusStory)
	}
	// Steps and the crabs' feet are in the mix, so it is a trace of how everyone moved.
	if !bytes.Equal(fixture.Read(t, filepath.Join(dir, "1.wav")), fixture.Read(t, filepath.Join(dir, "4.wav"))) {
		t.Error("two runs sound different")
	}

	mix, frames := samples(t, dir, "1", 2), bytes.Count(input, []byte("\n"))-1
	if math.Abs(float64(len(mix)-frames*perFrame)) > perFrame {
		t.Errorf("%d frames gave %d samples", frames, len(mix))
	}
	for clip, want := range map[string]int{"ember": 9, "fanfare": 2} {
		if got := occurrences(mix, samples(t, dir, clip, 1)); len(got) != want {
			t.Errorf("%s is heard in the frames %v, and should be %d times", clip, got, want)
		}
	}
	// The theme is 12 seconds long. It loops without a gap, and plays on through the pause and from level to level.
	got := occurrences(mix, samples(t, dir, "theme", 1))
	if !slices.Contains(got, 0) || !slices.Contains(got, 12*60) || !slices.Contains(got, 48*60) {
		t.Errorf("the theme starts in the frames %v", got)
	}
}

// samples returns the first channel of a 16-bit WAV file.
func samples(t *testing.T, dir, name string, channels int) (first []float32) {
	t.Helper()
	_, data, _ := bytes.Cut(fixture.Read(t, filepath.Join(dir, name+".wav")), []byte("data"))
	for data = data[4:][:binary.LittleEndian.Uint32(data)]; len(data) > 0; data = data[2*channels:] {
		first = append(first, float32(int16(binary.LittleEndian.Uint16(data)))/32768)
	}
	return first
}

// occurrences returns the frames in which the mix holds the start of a clip of 16 kHz, at its own volume.
func occurrences(mix, clip []float32) (frames []int) {
	const latency = 200 // the limiter's and the resampler's
	clip = clip[:9600]
	var energy float32
	for _, s := range clip {
		energy += s * s
	}
	for start := latency; start+3*len(clip) < len(mix); start += perFrame {
		var shared, heard float32
		for i, s := range clip {
			shared, heard = shared+s*mix[start+3*i], heard+mix[start+3*i]*mix[start+3*i]
		}
		if gain := shared / energy; gain > 0.85 && gain < 1.15 && shared*shared > 0.4*energy*heard {
			frames = append(frames, start/perFrame)
			start += 3 * len(clip)
		}
	}
	return frames
}
