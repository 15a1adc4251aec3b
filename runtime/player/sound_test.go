package player

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
)

// humming returns a bundle whose square hums a streamed loop, and the loop as 16-bit stereo.
func humming(t *testing.T) (bundle string, loop []byte) {
	b := assettest.New(t)
	b.Paint("red", 200, 0, 0)
	b.Square("square", "red")
	var samples []float32
	for i := range 1001 {
		for _, periods := range []float64{3, 7} {
			n := int16(9000 * math.Sin(2*math.Pi*periods*float64(i)/1001))
			samples, loop = append(samples, float32(n)/(1<<15)), append(loop, byte(n), byte(n>>8))
		}
	}
	b.Sound("hum", resource.CookedAudio{Channels: 2, Loop: true, Stream: true}, samples)
	b.Scene("start", `"a": {"type": "mesh", "mesh": @square, "components": {"sound": {"clip": @hum}}}`)
	return save(t, "game.gpkg", b.Bytes()), loop
}

func TestTheAudioFileHoldsTheGamesTime(t *testing.T) {
	game, loop := humming(t)
	file := filepath.Join(t.TempDir(), "Out.WAV")
	if status, stderr := run(game, "--no-render", "--frames", "30", "--audio", file); status != 0 {
		t.Fatal(stderr)
	}
	got, err := exec.CommandContext(t.Context(), testenv.Program(t, "sox"), "-t", "wav", file, "-t", "s16", "-r", "48000", "-c", "2", "-").Output()
	fixture.Check(t, err)
	if want := slices.Concat(make([]byte, 4*mix.Latency), bytes.Repeat(loop, 24))[:4*mix.Rate/2]; !bytes.Equal(got, want) {
		t.Errorf("sox reads %d bytes, which are not the %d of half a second of the loop", len(got), len(want))
	}
	for name, want := range map[string]int{game: 2, filepath.Join(file, "in.wav"): 1} {
		if status, stderr := run(game, "--no-render", "--audio", name); status != want || !strings.Contains(stderr, ".wav") {
			t.Errorf("with %s the status is %d: %s", name, status, stderr)
		}
	}
}

func TestTheDeviceGetsTheLoopWithNoGap(t *testing.T) {
	game, loop := humming(t)
	file := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIO_DRIVER", "disk")
	t.Setenv("SDL_AUDIO_DISK_OUTPUT_FILE", file)
	t.Setenv("SDL_AUDIO_FREQUENCY", "48000")
	s := sit(t, game)
	// The driver writes floats. A stream may be late on a busy machine, so any stretch will do.
	var floats []float32
	for pair := range slices.Chunk(loop, 2) {
		floats = append(floats, float32(int16(pair[0])|int16(pair[1])<<8)/(1<<15))
	}
	for want := bytes.Repeat(resource.Array[float32](floats).Bytes(), 12); ; {
		if got, _ := os.ReadFile(file); bytes.Contains(got, want) {
			break
		}
		select {
		case err := <-s.exited:
			t.Fatal("the player ended: ", err)
		case <-s.patience:
			t.Fatal("the device never got twelve whole loops")
		case <-time.After(100 * time.Millisecond):
		}
	}
	s.escape()
}

func TestAGamePlaysWithNoSoundDevice(t *testing.T) {
	game, _ := humming(t)
	t.Setenv("SDL_AUDIO_DRIVER", "absent")
	s := sit(t, game)
	s.await("the first frame", sized(88))
	s.escape()
}
