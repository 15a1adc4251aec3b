package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/edsrzf/mmap-go"

	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

var (
	yellow = color.NRGBA{200, 200, 0, 255}
	cyan   = color.NRGBA{0, 200, 200, 255}
	red    = color.NRGBA{200, 0, 0, 255}
)

// grainy returns a PNG of one colour, whose grain is work for the cook and differs each time.
func grainy(c color.NRGBA, side int) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		grain := uint8(rand.N(8))
		m.SetNRGBA(i%side, i/side, color.NRGBA{c.R + grain, c.G + grain, c.B + grain, 255})
	}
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
	env := rendertest.Env(t)
	if !testenv.Sweeping() {
		savesAppear(t, env, 1, 256, 0)
		return
	}
	env = slices.DeleteFunc(env, func(v string) bool { return strings.HasPrefix(v, "VK_INSTANCE_LAYERS=") })
	t.Run("small", func(t *testing.T) { savesAppear(t, env, 15, 256, 0) })
	t.Run("large image", func(t *testing.T) { savesAppear(t, env, 3, 2048, 0) })
	t.Run("large project", func(t *testing.T) { savesAppear(t, env, 5, 256, 1000) })
}

// savesAppear saves each kind of file twice a round, in a project that has so many other models.
func savesAppear(t *testing.T, env []string, rounds, side, others int) {
	testenv.UseAddOns(t)
	shown, display := newScreen(t)
	s := newProject(t, t.TempDir(), append(env, "DISPLAY="+display, "SDL_VIDEO_DRIVER=x11")...)
	const texture, material, model = "source/paint.png", "content/boat/Sail.material.gres", "source/boat.gltf"
	large := fixture.GLTF(fixture.Object{Name: "Sail", Shape: 3, Image: "paint.png"}, fixture.Object{Name: "Jib", Shape: 3, At: 4})
	small := fixture.GLTF(fixture.Object{Name: "Sail", Shape: 1, Image: "paint.png"}, fixture.Object{Name: "Jib", Shape: 3, At: 4})
	for i := range others {
		s.write(fmt.Sprintf("source/props/%d/%d.gltf", i/50, i), fixture.GLTF(fixture.Object{Name: fmt.Sprint("Prop", i), Shape: 1}, fixture.Object{Name: "Lid", Shape: 2}))
	}
	s.write(texture, grainy(yellow, side))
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
		save(texture, grainy(cyan, side), shows(cyan))
		save(texture, grainy(yellow, side), shows(yellow))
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
	save(texture, grainy(red, side), shows(red))
	fixture.Check(t, game.Process.Signal(syscall.SIGTERM))
	if err := game.Wait(); err != nil || said("placeholder") || said("root.outside") {
		t.Errorf("the game ended with %v, and said:\n%s", err, fixture.Read(t, log.Name()))
	}
}

func TestARunWarnsOfALoadThatAnExportWouldLack(t *testing.T) {
	s := newProject(t, t.TempDir())
	t.Setenv("GIBBON_CACHE", t.TempDir())
	s.write("source/ship.gltf", fixture.GLTF(fixture.Object{Name: "Hull", Shape: 1}))
	s.write("source/boss.gltf", fixture.GLTF(fixture.Object{Name: "Horn", Shape: 2}))
	s.gibbon("import")
	s.gibbon("set", "project", "start=source/ship.gltf")
	const boss = "content/boss/boss.scene.gres"
	game := player.Game{Setup: func(session *player.Session) error {
		a, err := vfs.Lookup(session.Assets.Catalog(), boss)
		session.Add(player.System{Update: func(float32) { session.World.Place(a.Ref, world.LoadOptions{}) }})
		return err
	}}
	play := func() string {
		var out strings.Builder
		if status := (cli.Toolchain{Game: game}).Run(t.Context(), []string{"-C", s.dir, "run", "--no-render", "--frames", "3"}, &out, &out); status != 0 {
			t.Fatalf("status %d:\n%s", status, &out)
		}
		return out.String()
	}
	if said := play(); strings.Count(said, "root.outside") != 1 || !strings.Contains(said, `add "`+boss+`" to "roots"`) {
		t.Errorf("want one warning, for the scene alone:\n%s", said)
	}
	s.gibbon("set", "project", `roots=["`+boss+`"]`)
	if said := play(); said != "" {
		t.Errorf("with the root added it says:\n%s", said)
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
