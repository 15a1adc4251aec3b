package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/edsrzf/mmap-go"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

var (
	yellow = color.NRGBA{200, 200, 0, 255}
	cyan   = color.NRGBA{0, 200, 200, 255}
	red    = color.NRGBA{200, 0, 0, 255}
)

func plain(c color.NRGBA) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return fixture.Encode(m, png.BestSpeed)
}

// A screen is the memory of an X server's display, as an XWD file of 32-bit pixels.
type screen []byte

func newScreen(t *testing.T) (screen, string) {
	dir := t.TempDir()
	display := rendertest.Display(t, "-fbdir", dir)
	f, err := os.Open(filepath.Join(dir, "Xvfb_screen0"))
	fixture.Check(t, err)
	defer f.Close()
	data, err := mmap.Map(f, mmap.RDONLY, 0)
	fixture.Check(t, err)
	t.Cleanup(func() { fixture.Check(t, data.Unmap()) })
	header, colours := binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[76:])
	return screen(data[header+12*colours:]), display
}

// count returns how many of every seventh pixel have a colour's hue, which is what the tone map leaves of it.
func (s screen) count(c color.NRGBA) (n int) {
	for i := 0; i+4 <= len(s); i += 7 * 4 {
		lit, dark := 255, 0
		for channel, want := range [...]uint8{c.B, c.G, c.R} {
			if got := int(s[i+channel]); want > 0 {
				lit = min(lit, got)
			} else {
				dark = max(dark, got)
			}
		}
		if lit > dark+45 {
			n++
		}
	}
	return n
}

// Run with GIBBON_SWEEP=1 and -v, this measures the delay from a save to the screen.
func TestSavesAppearInTheRunningGame(t *testing.T) {
	env, rounds := rendertest.Env(t), 1
	if testenv.Sweeping() {
		env, rounds = slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, "VK_INSTANCE_LAYERS=") }), 15
	}
	testenv.UseAddOns(t)
	shown, display := newScreen(t)
	s := newProject(t, t.TempDir(), append(env, "DISPLAY="+display, "SDL_VIDEO_DRIVER=x11")...)
	const texture, material, model = "source/paint.png", "content/boat/Sail.material.gres", "source/boat.gltf"
	large := fixture.GLTF(fixture.Object{Name: "Sail", Shape: 3, Image: "paint.png"}, fixture.Object{Name: "Jib", Shape: 3, At: 4})
	small := fixture.GLTF(fixture.Object{Name: "Sail", Shape: 1, Image: "paint.png"}, fixture.Object{Name: "Jib", Shape: 3, At: 4})
	s.write(texture, plain(yellow))
	s.write(model, large)
	s.gibbon("import")
	s.gibbon("set", material, "unlit=true", "baseColor=1 0.9375 1 1")

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	fixture.Check(t, err)
	defer log.Close()
	said := func(text string) bool { return bytes.Contains(fixture.Read(t, log.Name()), []byte(text)) }
	complained := func(file string) bool {
		return regexp.MustCompile(`(?s)error\[[a-z.]+\]: ` + file + `.*keeps the last good version`).Match(fixture.Read(t, log.Name()))
	}
	game := s.command("run", model, "--size", "160x120")
	game.Stderr = log
	fixture.Check(t, game.Start())
	await := func(what string, done func() bool) {
		t.Helper()
		for start := time.Now(); !done(); time.Sleep(2 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("%s did not appear; the game said:\n%s", what, fixture.Read(t, log.Name()))
			}
		}
	}
	shows := func(c color.NRGBA) func() bool { return func() bool { return shown.count(c) > 20 } }
	delays := map[string][]time.Duration{}
	save := func(file string, data []byte, done func() bool) {
		t.Helper()
		start := time.Now()
		s.write(file, data)
		await(file, done)
		delays[file] = append(delays[file], time.Since(start).Round(time.Millisecond))
		time.Sleep(100 * time.Millisecond) // The next save is to be one of its own.
	}
	await("the first frame", shows(yellow))
	time.Sleep(100 * time.Millisecond) // That frame may have been half drawn.
	area := shown.count(yellow)
	for round := range rounds {
		// Other bytes each time, so that the cache has none of them and no source seems to lag.
		mark := bytes.Repeat([]byte(" "), round+1)
		save(texture, append(plain(cyan), mark...), shows(cyan))
		save(texture, append(plain(yellow), mark...), shows(yellow))
		text := s.read(material)
		save(material, bytes.Replace(text, []byte("0.9375"), []byte("0"), 1), shows(red))
		save(material, text, shows(yellow))
		save(model, append(small, mark...), func() bool { n := shown.count(yellow); return n > area/8 && n < area/2 })
		save(model, append(large, mark...), func() bool { return shown.count(yellow) > area*3/4 })
	}
	for _, file := range []string{texture, material, model} {
		list := slices.Sorted(slices.Values(delays[file]))
		t.Logf("%s: median %v, from %v to %v", file, list[len(list)/2], list[0], list[len(list)-1])
	}

	for _, file := range []string{texture, material, model} {
		good := s.read(file)
		s.write(file, good[:len(good)/2])
		await("the complaint about "+file, func() bool { return complained(file) })
		if n := shown.count(yellow); n < area*3/4 {
			t.Errorf("with %s broken, the sail has %d pixels of %d", file, n, area)
		}
		s.write(file, good)
	}
	save(texture, plain(red), shows(red))
	fixture.Check(t, game.Process.Signal(syscall.SIGTERM))
	if err := game.Wait(); err != nil || said("placeholder") || said("root.outside") {
		t.Errorf("the game ended with %v, and said:\n%s", err, fixture.Read(t, log.Name()))
	}
}

func TestARunShowsWhatShips(t *testing.T) {
	s := newProject(t, t.TempDir(), rendertest.Env(t)...)
	s.write("source/wood.png", picture(1, 512))
	s.write("source/ship.gltf", fixture.GLTF(fixture.Object{Name: "Hull", Shape: 1, Image: "wood.png"}))
	s.gibbon("run", "source/ship.gltf", "--capture", "loose.png", "--size", "64x64")
	s.gibbon("set", "project", "start=source/ship.gltf")
	s.gibbon("cook")
	s.expect(0, s.program("gibbon-player", "build", "--capture", "shipped.png", "--size", "64x64"))
	if !bytes.Equal(s.read("loose.png"), s.read("shipped.png")) {
		t.Error("the loose project and its bundle give different pictures")
	}
}
