//go:build linux

// Package timing measures functions and programs for the benchmarks.
//
// It reads the clocks and sets the affinity of the whole process, so only one
// measurement may run at a time.
package timing

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// Sample is what some work took. CPU is user and system time on all threads.
type Sample struct{ CPU, Wall time.Duration }

// Plus returns the time of doing both, one after the other.
func (s Sample) Plus(t Sample) Sample { return Sample{s.CPU + t.CPU, s.Wall + t.Wall} }

// Times scales both times.
func (s Sample) Times(factor float64) Sample {
	return Sample{time.Duration(float64(s.CPU) * factor), time.Duration(float64(s.Wall) * factor)}
}

// Trial prepares some work, does it once, checks the result, and returns the time of the work alone.
type Trial func() (Sample, error)

// Best runs the trials in turn, for some rounds, and returns the least CPU and wall time of each.
// Taking turns spreads a drift in the machine's speed over all of them.
func Best(rounds int, trials ...Trial) ([]Sample, error) {
	best := make([]Sample, len(trials))
	for round := range rounds {
		for i, trial := range trials {
			s, err := trial()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				s = Sample{min(s.CPU, best[i].CPU), min(s.Wall, best[i].Wall)}
			}
			best[i] = s
		}
	}
	return best, nil
}

// Func times do in this process. It pays for collecting its own garbage and no one else's.
func Func(do func() error) Trial {
	return func() (Sample, error) {
		runtime.GC()
		var from, to unix.Timespec
		start := time.Now()
		err := errors.Join(unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &from), do(), unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &to))
		return Sample{time.Duration(to.Nano() - from.Nano()), time.Since(start)}, err
	}
}

// Command times a program, with the children that it waits for. An error ends
// with the last of what the program wrote to standard error.
func Command(cmd *exec.Cmd) (Sample, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return Sample{}, fmt.Errorf("%s: %w\n%s", cmd, err, stderr.Bytes()[max(0, stderr.Len()-2000):])
	}
	return Sample{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), time.Since(start)}, nil
}
