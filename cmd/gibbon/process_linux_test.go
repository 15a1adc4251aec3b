package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

const levelParts = 8

// writeLevel writes a version of a model and its textures.
func (s *shell) writeLevel(version int) {
	var objects []fixture.Object
	for i := range levelParts + version {
		name := "part" + strconv.Itoa(i)
		objects = append(objects, fixture.Object{Name: name, Shape: 10*i + version, At: i, Image: name + ".png"})
		s.write("source/level/"+name+".png", picture(100*version+i, 64))
	}
	s.write("source/level/level.gltf", fixture.GLTF(objects...))
}

// newLevel returns a cooked project of several bundles.
func newLevel(t *testing.T, dir string) *shell {
	s := newProject(t, dir)
	s.writeLevel(0)
	s.gibbon("import")
	s.gibbon("set", "project", "start=source/level/level.gltf", "maxBundleSize=20 KB")
	if result := ask[cooked](s, "cook"); len(result.Packages) < 2 {
		t.Fatalf("the level is in %q", result.Packages)
	}
	return s
}

// reset makes the project, its index and its build those of start, and empties the cache.
func (s *shell) reset(start fixture.Files) {
	s.Helper()
	fixture.Check(s, os.RemoveAll(s.dir))
	for name, data := range start {
		s.write(name, []byte(data))
	}
	s.env = append(s.env, "GIBBON_CACHE="+s.TempDir())
}

// signalAfter runs a command and signals it once it has changed the project's
// folders so many times. Counting changes, and not time, puts the signal among
// the writes on a machine of any speed. It returns the changes that it saw.
func (s *shell) signalAfter(changes int, signal os.Signal, args ...string) (p *process, seen int) {
	s.Helper()
	watcher, err := fsnotify.NewWatcher()
	fixture.Check(s, err)
	defer watcher.Close()
	fixture.Check(s, filepath.WalkDir(s.dir, func(name string, d os.DirEntry, err error) error {
		if err != nil || !d.IsDir() {
			return err
		}
		return watcher.Add(name)
	}))
	p = s.command(args...)
	fixture.Check(s, p.Start())
	ended := make(chan error)
	go func() { ended <- p.Wait() }()
	for {
		select {
		case event := <-watcher.Events:
			if seen++; seen == changes {
				_ = p.Process.Signal(signal) // It may have ended.
			}
			if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
				_ = watcher.Add(event.Name) // It may be gone again.
			}
		case <-ended:
			return p, seen
		}
	}
}

var operations = []struct {
	args []string
	// edit is set where the sources change first.
	edit bool
}{
	{[]string{"import"}, true},
	{[]string{"mv", "source/level", "source/moved"}, false},
	{[]string{"cp", "content/level", "content/copy"}, false},
	{[]string{"cook"}, true},
}

func TestAKilledCommandLeavesTheOldStateOrTheNew(t *testing.T) {
	kills := 16
	if testenv.Sweeping() {
		kills = 160
	}
	for _, op := range operations {
		t.Run(op.args[0], func(t *testing.T) {
			s := newLevel(t, filepath.Join(t.TempDir(), "game"))
			if op.edit {
				s.writeLevel(1)
			}
			start, before, oldAssets := fixture.Snapshot(t, s.dir), s.files(), entriesOf(t, s.path("build"))
			s.reset(start)
			_, changes := s.signalAfter(0, os.Kill, op.args...)
			after := s.files()
			s.gibbon("cook")
			clean, newAssets := s.build(), entriesOf(t, s.path("build"))

			random, count := rand.New(rand.NewPCG(1, 2)), map[string]int{}
			for i := range kills {
				s.reset(start)
				at := 1 + (i*changes+random.IntN(changes))/kills
				signal := []os.Signal{os.Kill, os.Kill, os.Kill, os.Interrupt}[i%4]
				p, _ := s.signalAfter(at, signal, op.args...)
				where := fmt.Sprintf("%v at change %d of %d", signal, at, changes)
				if p.ProcessState.ExitCode() > 1 || crashed(p.stderr.String()) {
					t.Fatalf("%s: %v: %s", where, p.ProcessState, &p.stderr)
				}
				s.plays()
				if got := fixture.Files(entriesOf(t, s.path("build"))); got.Diff(oldAssets) != nil {
					s.same(where+": the build is neither old nor new", got, newAssets)
				}
				s.gibbon("ls") // The first command to come finishes what was committed.
				switch {
				case p.ProcessState.Success():
					count["ended first"]++
				case s.files().Diff(before) == nil:
					count["old"]++
					s.gibbon(op.args...)
				default:
					count["new"]++
				}
				if op.args[0] == "cp" { // Its guids are random.
					s.same(where, namesOf(s.files()), namesOf(after))
					s.gibbon("check")
				} else {
					s.same(where, s.files(), after)
				}
				s.gibbon("cook")
				s.same(where, s.build(), clean)
			}
			if t.Logf("%d signals over %d changes: %v", kills, changes, count); count["ended first"] == kills {
				t.Error("no kill came in time")
			}
		})
	}
}

func namesOf(files fixture.Files) fixture.Files {
	names := fixture.Files{}
	for name := range files {
		names[name] = ""
	}
	return names
}

func TestCtrlCStopsACookAndKeepsTheBuild(t *testing.T) {
	s := newLevel(t, t.TempDir())
	const textures = 24
	for i := range textures {
		s.write(fmt.Sprintf("source/large/%d.png", i), picture(i, 512))
	}
	s.gibbon("import")
	before := s.build()
	entries := func() int { return ask[struct{ Entries int }](s, "cache", "stats").Entries }
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		s.env = append(s.env, "GIBBON_CACHE="+t.TempDir())
		p := s.command("cook", "--all", "--quality", "best", "-j", "1", "--json")
		p.Env = append(p.Env, "GIBBON_SIMD=portable") // Slow enough to be caught at work.
		fixture.Check(t, p.Start())
		for limit := time.Now().Add(time.Minute); entries() == 0 && time.Now().Before(limit); {
			time.Sleep(10 * time.Millisecond)
		}
		fixture.Check(t, p.Process.Signal(signal))
		var result cooked
		fixture.Check(t, json.Unmarshal(s.expect(1, p).stdout.Bytes(), &result))
		if len(result.Diagnostics) != 1 || result.Diagnostics[0].Code != "cancelled" {
			t.Errorf("%v: it says %s", signal, &p.stdout)
		}
		if done := entries(); done >= textures {
			t.Errorf("%v: it went on to cook all %d assets", signal, done)
		}
		s.same("the build", s.build(), before)
	}
	s.plays()
}

func TestCooksInSeveralProcessesAtOnce(t *testing.T) {
	clean := newLevel(t, t.TempDir())
	clean.writeLevel(1)
	clean.gibbon("cook")

	// Two projects share a cache, and each is cooked three times.
	a, b := newLevel(t, t.TempDir()), newLevel(t, t.TempDir())
	b.env = a.env
	a.writeLevel(1)
	b.writeLevel(1)
	var running []*process
	for _, s := range []*shell{a, b, a, b, a, b} {
		p := s.command("cook", "--json")
		fixture.Check(t, p.Start())
		running = append(running, p)
	}
	importers := 0
	for _, p := range running {
		a.plays()
		var result cooked
		fixture.Check(t, json.Unmarshal(a.expect(0, p).stdout.Bytes(), &result))
		importers += min(result.Imported, 1)
	}
	if importers != 2 {
		t.Errorf("%d cooks imported the change, want one in each project", importers)
	}
	for _, s := range []*shell{a, b} {
		s.same("the project", s.files(), clean.files())
		s.same("the build", s.build(), clean.build())
	}
	if removed := ask[struct{ Removed struct{ Entries int } }](a, "cache", "verify").Removed; removed.Entries > 0 {
		t.Errorf("%d results in the cache were damaged", removed.Entries)
	}
}

// inOwnMounts runs the test again where it may mount, and reports whether this is that run.
func inOwnMounts(t *testing.T) bool {
	const inside = "GIBBON_TEST_OWN_MOUNTS"
	if os.Getenv(inside) != "" {
		return true
	}
	unshare := []string{testenv.Program(t, "unshare"), "--map-root-user", "--mount"}
	if out, err := exec.CommandContext(t.Context(), unshare[0], append(unshare[1:], "mount", "-t", "tmpfs", "none", t.TempDir())...).CombinedOutput(); err != nil {
		t.Skipf("this system allows no mount namespace: %v: %s", err, out)
	}
	self, err := os.Executable()
	fixture.Check(t, err)
	s := newShell(t, ".", inside+"=1")
	t.Log(&s.expect(0, s.program(append(unshare, self, "-test.v", "-test.run=^"+t.Name()+"$")...)).stdout)
	return false
}

func TestAFullDiskLeavesTheOldStateOrTheNew(t *testing.T) {
	if !inOwnMounts(t) {
		return
	}
	const page = 4096
	small := t.TempDir()
	fixture.Check(t, syscall.Mount("none", small, "tmpfs", 0, "size=4m"))
	defer func() { fixture.Check(t, syscall.Unmount(small, 0)) }()
	ballast := filepath.Join(small, "ballast")
	leave := func(pages int) {
		var disk syscall.Statfs_t
		fixture.Check(t, syscall.Statfs(small, &disk))
		fixture.Write(t, ballast, make([]byte, (int(disk.Bavail)-pages)*page))
	}
	for i, op := range operations {
		s := newLevel(t, filepath.Join(small, strconv.Itoa(i)))
		if op.edit {
			s.writeLevel(1)
		}
		start, before, oldBuild := fixture.Snapshot(t, s.dir), s.files(), s.build()
		s.gibbon(op.args...)
		after := s.files()
		s.gibbon("cook")
		clean := s.build()
		failures := 0
		for pages, done := 0, false; !done; pages += 1 + pages/3 {
			where := fmt.Sprintf("%s with %d pages free", op.args[0], pages)
			s.reset(start)
			s.env = append(s.env, "GIBBON_CACHE="+filepath.Join(small, "cache"))
			leave(pages)
			p := s.command(op.args...)
			if done = p.Run() == nil; !done {
				failures++
				if p.ProcessState.ExitCode() != 1 || !strings.Contains(p.stderr.String(), "no space left") {
					t.Fatalf("%s: %v: %s", where, p.ProcessState, &p.stderr)
				}
				s.same(where, s.build(), oldBuild)
			}
			s.plays()
			s.gibbon("ls") // Reading needs no room.
			fixture.Check(t, os.Remove(ballast))
			if !done && s.files().Diff(before) == nil {
				s.gibbon(op.args...)
			}
			if op.args[0] == "cp" {
				s.same(where, namesOf(s.files()), namesOf(after))
			} else {
				s.same(where, s.files(), after)
			}
			s.gibbon("cook")
			s.same(where, s.build(), clean)
			fixture.Check(t, os.RemoveAll(filepath.Join(small, "cache")))
		}
		if t.Logf("%s failed cleanly at %d amounts of free space", op.args[0], failures); failures == 0 {
			t.Errorf("%s never ran out of room", op.args[0])
		}
		fixture.Check(t, os.RemoveAll(s.dir))
	}
}

func TestWatchCooksEachChangeUntilItIsInterrupted(t *testing.T) {
	s := newLevel(t, t.TempDir())
	p := s.command("cook", "--watch", "--all", "--json")
	p.Stdout = nil
	out, err := p.StdoutPipe()
	fixture.Check(t, err)
	fixture.Check(t, p.Start())
	defer time.AfterFunc(3*time.Minute, func() { _ = p.Process.Kill() }).Stop() // A missed change ends the output.
	lines := bufio.NewScanner(out)
	until := func(what string, wanted func(cooked) bool) {
		t.Helper()
		for lines.Scan() {
			var result cooked
			if fixture.Check(t, json.Unmarshal(lines.Bytes(), &result)); wanted(result) {
				return
			}
		}
		t.Fatalf("no cook followed %s", what)
	}
	one := func(r cooked) bool { return r.Cooked == 1 && r.Imported == 1 && len(r.Packages) > 0 }
	until("the start", func(r cooked) bool { return r.Cooked == 0 && len(r.Packages) > 0 })
	s.write("source/level/part0.png", picture(50, 64))
	until("an edit", one)
	s.write("source/new/deep/folder/a.png", picture(51, 8))
	until("a new folder", one)
	good := s.build()
	s.write("source/level/part1.png", picture(52, 64)[:500])
	until("a damaged file", func(r cooked) bool {
		return len(r.Packages) == 0 && len(r.Diagnostics) > 0 && r.Diagnostics[0].File == "source/level/part1.png"
	})
	s.same("the last good build", s.build(), good)
	s.write("source/level/part1.png", picture(52, 64))
	until("its repair", one)
	s.gibbon("set", "source/level/part2.png", "maxSize=16") // Between cooks, the project is not locked.
	until("another command's edit", func(r cooked) bool { return r.Cooked == 1 })
	fixture.Check(t, p.Process.Signal(os.Interrupt))
	s.expect(0, p)

	clean := newShell(t, t.TempDir())
	s.files().Restore(t, clean.dir)
	clean.gibbon("cook", "--all")
	s.same("the build", s.build(), clean.build())
}

func TestManyLargeTexturesCookWithinAGibibyte(t *testing.T) {
	testenv.Sweep(t)
	const count, progressive, side = 68, 16, 4096
	s := newProject(t, t.TempDir())
	// A child starts with its parent's peak, so a small process in between does the measuring.
	const measure = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
use = resource.getrusage(resource.RUSAGE_CHILDREN)
print(use.ru_maxrss, use.ru_utime + use.ru_stime, file=sys.stderr)`
	s.toolchain = []string{testenv.Program(t, "/usr/bin/python3"), "-c", measure, "gibbon"}
	m := fixture.Image(1, side, side)
	for i := range count - progressive { // Stored without compression, each file is as large as a PNG of this size gets.
		m.Pix[4*i] ^= 0xff
		s.write(fmt.Sprintf("source/%d.png", i), fixture.Encode(m, png.NoCompression))
	}
	// A progressive JPEG is the costliest to decode, since all its coefficients are held at once.
	fixture.Check(t, testenv.Python(t, `import sys
from PIL import Image
m = Image.open(sys.argv[1] + "/0.png").convert("RGB")
for i in range(int(sys.argv[2])):
    m.paste((i * 15, 0, 0), (0, 0, 16, 16))
    m.save(f"{sys.argv[1]}/photo{i}.jpg", progressive=True, subsampling=0)`, s.path("source"), strconv.Itoa(progressive)).Run())
	for _, flags := range [][]string{{}, {"-j", "16"}} {
		cache := t.TempDir()
		s.env = append(s.env, "GIBBON_CACHE="+cache)
		p := s.gibbon(slices.Concat([]string{"cook", "--all", "--quality", "fast", "--json"}, flags)...)
		var result cooked
		fixture.Check(t, json.Unmarshal(p.stdout.Bytes(), &result))
		words := strings.Fields(p.stderr.String())
		peak, err := strconv.Atoi(words[len(words)-2])
		fixture.Check(t, err)
		t.Logf("%q: imported %d and cooked %d textures in %s CPU seconds, with a peak of %d MiB", flags, result.Imported, result.Cooked, words[len(words)-1], peak>>10)
		if result.Cooked != count || peak >= 1<<20 {
			t.Errorf("%q: want all %d cooked in under 1024 MiB", flags, count)
		}
		for _, dir := range []string{cache, s.path("content"), s.path("build"), s.path(".gibbon")} {
			fixture.Check(t, os.RemoveAll(dir))
		}
	}
}
