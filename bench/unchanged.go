//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

const largeSources = 10_000

// keptProject returns a cooked project that outlives the run, and its resources, of which it
// must have at least count. It starts from generated models, which extend may add to.
func (b *bench) keptProject(name string, models, count int, extend func(project) error) (project, []listed, error) {
	dir, err := b.kept(name, func(dir string) error {
		sources, err := b.models(models)
		if err != nil {
			return err
		}
		p, err := b.newProject(dir, sources)
		if err != nil {
			return err
		}
		return extend(p)
	})
	p := project{b: b, dir: dir}
	// The first cook catches up with this build of Gibbon. The second sees the files that
	// the first wrote once they are old enough for their timestamps to be trusted.
	for range 2 {
		if err == nil {
			_, _, err = p.run("cook")
			err = errors.Join(err, settle(dir))
		}
	}
	if err != nil {
		return p, nil, err
	}
	_, resources, err := ask[[]listed](p, "ls")
	if err == nil && len(resources) < count {
		err = fmt.Errorf("%s has %d resources, and should have %d", dir, len(resources), count)
	}
	return p, resources, err
}

// setRoots makes what the globs match ship.
func (p project) setRoots(globs ...string) error {
	list, err := json.Marshal(globs)
	if err == nil {
		_, _, err = p.run("set", "project", "roots="+string(list))
	}
	return err
}

const sceneRoots = "content/**/*.scene.gres"

func (b *bench) unchanged() error {
	const count = largeSources * resourcesPerModel
	p, resources, err := b.keptProject("large", largeSources, count, func(p project) error { return p.setRoots(sceneRoots) })
	if err != nil {
		return err
	}
	ninja, err := b.ninja(count)
	if err != nil {
		return err
	}
	texture := resources[slices.IndexFunc(resources, func(r listed) bool { return r.Type == "texture" })].Path
	moved := path.Join(path.Dir(texture), "moved.texture.gres")
	command := func(args ...string) timing.Trial {
		return func() (timing.Sample, error) {
			s, _, err := p.run(args...)
			return s, err
		}
	}
	names := []string{"`ls`", "`ls --json`", "`why` a texture", "`check`", "`import`, nothing new", "`mv` a texture"}
	best, err := timing.Best(b.runs, func() (timing.Sample, error) { return p.cook(0) }, ninja,
		command("ls"), command("ls", "--json"), command("why", texture), command("check"), command("import"))
	if err != nil {
		return err
	}
	// Moving comes last, since the cook after it has something to look at.
	moves, err := timing.Best(b.runs, command("mv", texture, moved), command("mv", moved, texture))
	if err != nil {
		return err
	}
	table.StartRaces()
	table.Race{Work: fmt.Sprintf("`cook`, %d resources from %d sources", len(resources), largeSources), Peer: fmt.Sprintf("ninja, %d edges", count),
		Cores: b.cores, Ours: best[0], Theirs: best[1], Target: 2}.Print()
	for i, s := range append(best[2:], moves[0]) {
		table.Race{Work: names[i], Peer: "that cook", Cores: b.cores, Ours: s, Theirs: best[0], Target: 0.5}.Print()
	}
	return nil
}
