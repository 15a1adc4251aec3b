//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// ninja times a build that is up to date, of edges that have one input and one output each.
func (b *bench) ninja(edges int) (timing.Trial, error) {
	dir, err := b.kept(fmt.Sprint("ninja-", edges), func(dir string) error { return b.generateNinja(dir, edges) })
	return func() (timing.Sample, error) {
		s, out, err := b.run(b.peer(dir, "ninja"))
		if err == nil && !bytes.Contains(out, []byte("no work to do")) {
			err = fmt.Errorf("ninja found work to do in %s", dir)
		}
		return s, err
	}, errors.Join(err, settle(b.out))
}

// generateNinja leaves what a full build would. Running every command would take minutes,
// so ninja runs one, and its line of the log is repeated for the other outputs.
func (b *bench) generateNinja(dir string, edges int) error {
	name := func(side string, i int) string { return fmt.Sprintf("%s/%03d/%06d", side, i/1000, i) }
	manifest := []byte("rule step\n  command = true\n")
	for i := range edges {
		manifest = fmt.Appendf(manifest, "build %s: step %s\n", name("out", i), name("in", i))
		if err := errors.Join(write(filepath.Join(dir, name("in", i)), nil), write(filepath.Join(dir, name("out", i)), nil)); err != nil {
			return err
		}
	}
	if err := write(filepath.Join(dir, "build.ninja"), manifest); err != nil {
		return err
	}
	if _, _, err := b.run(b.peer(dir, "ninja", name("out", 0))); err != nil {
		return err
	}
	logFile := filepath.Join(dir, ".ninja_log")
	log, err := os.ReadFile(logFile)
	if err != nil {
		return err
	}
	fields := strings.Fields(string(log))
	commandHash := fields[len(fields)-1]
	for i := 1; i < edges; i++ {
		info, err := os.Stat(filepath.Join(dir, name("out", i)))
		if err != nil {
			return err
		}
		log = fmt.Appendf(log, "0\t1\t%d\t%s\t%s\n", info.ModTime().UnixNano(), name("out", i), commandHash)
	}
	return write(logFile, log)
}
