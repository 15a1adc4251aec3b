//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// project is a game, in dir/game, with a cache of its own in dir/cache.
type project struct {
	b   *bench
	dir string
	// wrapper is a command that runs gibbon, where one is wanted.
	wrapper []string
	// program, where set, is run in gibbon's place.
	program string
}

// newProject replaces dir with a project that has a copy of a folder of sources.
func (b *bench) newProject(dir, sources string) (project, error) {
	p := project{b: b, dir: dir}
	if err := errors.Join(empty(dir), empty(p.path())); err != nil {
		return p, err
	}
	if _, _, err := p.run("init"); err != nil {
		return p, err
	}
	return p, fill(p.path("source"), sources)
}

func (p project) path(elem ...string) string {
	return filepath.Join(p.dir, "game", filepath.Join(elem...))
}

// run times one gibbon command.
func (p project) run(args ...string) (timing.Sample, []byte, error) {
	args = slices.Concat(p.wrapper, []string{cmp.Or(p.program, p.b.gibbon)}, args)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = p.path()
	cmd.Env = append(os.Environ(), "GIBBON_CACHE="+filepath.Join(p.dir, "cache"), "GIBBON_HOME="+p.b.tool("home"))
	return p.b.run(cmd)
}

// ask times a command with --json, and decodes its answer.
func ask[T any](p project, args ...string) (s timing.Sample, answer T, err error) {
	s, out, err := p.run(append(args, "--json")...)
	if err == nil {
		err = json.Unmarshal(out, &answer)
	}
	return s, answer, err
}

// cooked is the answer of `gibbon cook`.
type cooked struct {
	Cooked, Imported int
	Bytes            int64
	Packages         []string
}

// listed is one resource in the answer of `gibbon ls`.
type listed struct{ Type, Path string }

// cook times a cook, which must run at least so many actions, or none if that is zero.
func (p project) cook(actions int, flags ...string) (timing.Sample, error) {
	s, c, err := ask[cooked](p, append([]string{"cook"}, flags...)...)
	if err != nil {
		return s, err
	}
	if c.Cooked < actions || actions == 0 && c.Cooked+c.Imported > 0 || len(c.Packages) == 0 {
		return s, fmt.Errorf("%s: the cook should run %d actions, and reports %+v", p.dir, actions, c)
	}
	return s, produced(p.path(c.Packages[0]), 1, 1)
}

// cold times `gibbon import` and `gibbon cook --all` in a new project.
func (b *bench) cold(in input) timing.Trial {
	return func() (timing.Sample, error) {
		p, err := b.newProject(b.temp("cold"), in.dir)
		if err != nil {
			return timing.Sample{}, err
		}
		importing, _, err := p.run(in.importArgs()...)
		if err != nil {
			return importing, err
		}
		cooking, err := p.cook(in.count, "--all")
		return importing.Plus(cooking), err
	}
}
