//go:build linux

package main

import (
	"os"
	"os/exec"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

func (b *bench) mesh() error { return b.program("bench/mesh", b.corpus) }

func (b *bench) font() error {
	return b.program("bench/font", b.gibbon, b.corpus, b.tool("bench-conda"))
}

// program runs, on one core, a benchmark that prints its own tables.
func (b *bench) program(pkg string, args ...string) error {
	program, err := b.build(pkg)
	if err != nil {
		return err
	}
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout = append(os.Environ(), "GIBBON_HOME="+b.tool("home")), os.Stdout
	_, err = b.on(1, func() (timing.Sample, error) { return timing.Command(cmd) })()
	return err
}
