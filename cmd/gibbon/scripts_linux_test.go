package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

func TestSavedScriptsReachTheRunningGame(t *testing.T) {
	env := rendertest.Env(t)
	testenv.UseAddOns(t)
	s := newProject(t, t.TempDir(), append(env, "DISPLAY="+rendertest.Display(t), "SDL_VIDEO_DRIVER=x11")...)
	const counter = `class Counter : Node {
    int frames; FIELDS
    void OnUpdate(float seconds) { if (++frames % 5 == 0) Log::Info(TEXT); }
}`
	save := func(fields, text string) {
		s.write("content/counter.as", []byte(strings.NewReplacer("FIELDS", fields, "TEXT", text).Replace(counter)))
	}
	save("", "missing")
	s.gibbon("new", "scene", "main")
	s.gibbon("set", "content/main.scene.gres", "nodes.root.components.script=Counter")

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	fixture.Check(t, err)
	defer log.Close()
	game := s.command("run", "content/main.scene.gres", "--size", "64x64")
	game.Stderr = log
	fixture.Check(t, game.Start())
	defer func() {
		fixture.Check(t, game.Process.Signal(syscall.SIGINT))
		_ = game.Wait() // Its status is that of an interruption.
	}()
	await := func(pattern string) {
		t.Helper()
		for start := time.Now(); !regexp.MustCompile("(?s)" + pattern).Match(fixture.Read(t, log.Name())); time.Sleep(5 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("%s did not appear; the game said:\n%s", pattern, fixture.Read(t, log.Name()))
			}
		}
	}
	await(`content/counter.as: line 3, column 69: missing is not declared`)
	save("", `"first " + frames + "."`)
	await(`first 5\..*first 10\.`)
	save("", `"broken" +`)
	await(`expected an expression.*first \d+\.`)
	save("int added = 7;", `"second " + (frames > 10) + added`)
	await(`second`)
	if first := regexp.MustCompile(`second \w+`).Find(fixture.Read(t, log.Name())); string(first) != "second true7" {
		t.Errorf("after the reload the game said %q", first)
	}
	t.Logf("%s", fixture.Read(t, log.Name()))
}
