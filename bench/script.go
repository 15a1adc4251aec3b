//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scripttest"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
)

const (
	scriptedNodes  = 10_000
	scriptedFrames = 120
	reloadedLines  = 5000
)

// scriptRace runs the same script here and in AngelScript, and checks that they print the same.
type scriptRace struct {
	*bench
	host string
}

// script times scripts beside Debian's AngelScript, each on one thread.
func (b *bench) script() error {
	host, err := scripttest.BuildHost(b.temp(""), "-O2")
	if err != nil {
		return err
	}
	r := scriptRace{b, host}
	table.StartRaces()
	allocations, err := r.nodes()
	for _, w := range scripttest.Workloads() {
		if err == nil {
			err = r.workload(w)
		}
	}
	if err == nil {
		err = r.reload()
	}
	table.Note("The %d frames of nodes allocate %d times.", scriptedFrames-1, allocations)
	return err
}

// race takes ours, which returns what it prints, and the host's mode and arguments.
func (r scriptRace) race(work string, target, scale float64, ours func() (timing.Sample, string, error), program, mode string, args ...string) error {
	file := r.temp("program.as")
	if err := write(file, []byte(program)); err != nil {
		return err
	}
	var got, want string
	best, err := timing.Best(3*r.runs, func() (s timing.Sample, err error) {
		s, got, err = ours()
		return s, err
	}, func() (s timing.Sample, err error) {
		out, err := exec.Command(r.host, append([]string{mode, file}, args...)...).Output()
		if err == nil {
			_, want, _ = strings.Cut(string(out), "\n")
			_, err = fmt.Sscan(string(out), &s.CPU, &s.Wall)
		}
		return s, err
	})
	if err == nil && got != want {
		err = fmt.Errorf("%s gives %q, and in AngelScript %q", work, got, want)
	}
	if err == nil {
		table.Race{Work: work, Peer: "AngelScript 2.35", Cores: 1, Ours: best[0].Times(scale), Theirs: best[1].Times(scale), Target: target}.Print()
	}
	return err
}

// nodes times whole frames of a world, which also bring the global transforms up to date.
func (r scriptRace) nodes() (allocations uint64, err error) {
	err = r.race("A frame of 10,000 scripted nodes", 3, 1.0/scriptedFrames, func() (timing.Sample, string, error) {
		w, done, err := scripttest.Movers(scriptedNodes)
		if err != nil {
			return timing.Sample{}, "", err
		}
		defer done()
		var before, after runtime.MemStats
		s, err := timing.Func(func() error {
			for frame := range scriptedFrames {
				if w.Update(1.0 / 60); frame == 0 {
					runtime.ReadMemStats(&before)
				}
			}
			runtime.ReadMemStats(&after)
			return nil
		})()
		allocations = after.Mallocs - before.Mallocs
		p := w.Root().FirstChild().Translation()
		return s, fmt.Sprintf("%.4f %.4f %.4f\n", p[0], p[1], p[2]), err
	}, scripttest.RealMover, "nodes", strconv.Itoa(scriptedNodes), strconv.Itoa(scriptedFrames))
	return allocations, err
}

func (r scriptRace) workload(w scripttest.Workload) error {
	module, err := scripttest.Compile(w.Program)
	if err != nil {
		return err
	}
	return r.race(w.Name, 1, 1, func() (timing.Sample, string, error) {
		var out strings.Builder
		m, err := scripttest.Load(module, &out, vm.Options{})
		if err != nil {
			return timing.Sample{}, "", err
		}
		s, err := timing.Func(func() error { return m.Call(m.Function("main", "void()")) })()
		return s, out.String(), err
	}, w.Program, "time")
}

// reload times all from the text to the new version running, against AngelScript's build alone.
func (r scriptRace) reload() error {
	first, err := scripttest.Compile(scripttest.Large(reloadedLines, 1))
	if err != nil {
		return err
	}
	text := scripttest.Large(reloadedLines, 2)
	return r.race("Reloading 5,000 lines, against its compile", 2, 1, func() (timing.Sample, string, error) {
		var out strings.Builder
		m, err := scripttest.Load(first, &out, vm.Options{})
		if err != nil {
			return timing.Sample{}, "", err
		}
		s, err := timing.Func(func() error {
			module, err := scripttest.CompileForEngine(text)
			if err == nil {
				module, err = bytecode.Decode(module.Encode())
			}
			if err == nil {
				m, err = scripttest.Reload(m, module, &out, vm.Options{})
			}
			return err
		})()
		if err == nil {
			err = m.Call(m.Function("main", "void()"))
		}
		return s, strings.TrimPrefix(out.String(), "2\n"), err
	}, text, "compile")
}
