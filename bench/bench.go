//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/simd"
)

// bench is what the rows share. Its paths are absolute.
type bench struct {
	runs, cores int
	machine     timing.Cores
	gibbon      string
	root        string // the repository
	corpus      string
	out         string  // what is kept between runs
	scratch     string  // the current row's own folder
	isolated    bool    // whether peers can be cut off from the network
	yard        float64 // see yardstick
}

func (b *bench) setUp() (err error) {
	if b.root, err = os.Getwd(); err != nil {
		return err
	}
	if _, err := os.Stat("cmd/gibbon"); err != nil {
		return fmt.Errorf("run it from the repository's root: %w", err)
	}
	if b.corpus, err = filepath.Abs(cmp.Or(os.Getenv("GIBBON_CORPUS"), "../shared/corpus")); err != nil {
		return err
	}
	if b.machine, err = timing.Allowed(); err != nil {
		return err
	}
	b.out = filepath.Join(b.root, "out", "bench")
	probe := exec.Command("true")
	probe.SysProcAttr = withoutNetwork()
	b.isolated = probe.Run() == nil
	if b.gibbon == "" {
		b.gibbon, err = b.build("cmd/gibbon")
	} else {
		b.gibbon, err = filepath.Abs(b.gibbon)
	}
	return err
}

// build compiles one of the repository's programs, and returns its path.
func (b *bench) build(pkg string) (string, error) {
	program := filepath.Join(b.out, "bin", filepath.Base(pkg))
	_, err := timing.Command(exec.Command("go", "build", "-o", program, "./"+pkg))
	return program, err
}

// describe prints the hardware, and how to read the tables.
func (b *bench) describe() {
	model := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // Without it, the architecture has to do.
	if m := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); m != nil {
		model = string(m[1])
	}
	load, _ := os.ReadFile("/proc/loadavg")
	average, _, _ := strings.Cut(string(load), " ")
	fmt.Printf("Hardware: %s; CPUs: %d, physical cores: %d; vector path: %s; %s; load average at the start: %s.\n",
		model, len(b.machine.CPUs), b.machine.Physical, simd.Best(), runtime.Version(), average)
	table.Note("Times are the best of %d, with warm file caches. Speed is the other side's time over Gibbon's, so higher is better. "+
		"Cold means a new project and an empty cache.", b.runs)
	if !b.isolated {
		table.Note("This system allows no network namespace, so the peers were not cut off from the network.")
	}
}

// runRow gives a row its cores and an empty folder, which stays only if the row fails.
func (b *bench) runRow(r row) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	b.scratch = filepath.Join(b.out, "scratch", r.name)
	if err := errors.Join(b.machine.Pin(b.cores), empty(b.scratch)); err != nil {
		return err
	}
	if err := r.run(b); err != nil {
		return err
	}
	return os.RemoveAll(b.scratch)
}

// on makes a trial run on so many cores.
func (b *bench) on(cores int, trial timing.Trial) timing.Trial {
	return func() (timing.Sample, error) {
		if err := b.machine.Pin(cores); err != nil {
			return timing.Sample{}, err
		}
		s, err := trial()
		return s, errors.Join(err, b.machine.Pin(b.cores))
	}
}

// race times both sides and prints the result.
func (b *bench) race(r table.Race, ours, theirs timing.Trial) error {
	r.Cores = cmp.Or(r.Cores, b.cores)
	best, err := timing.Best(b.runs, b.on(r.Cores, ours), b.on(r.Cores, theirs))
	if err == nil {
		r.Ours, r.Theirs = best[0], best[1]
		r.Print()
	}
	return err
}

func (b *bench) temp(elem ...string) string {
	return filepath.Join(b.scratch, filepath.Join(elem...))
}

// tool returns the path of something that the Makefile installed.
func (b *bench) tool(path string) string { return filepath.Join(b.root, ".tools", path) }
