//go:build linux

package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os/exec"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

// The edited project has 900 models of ten resources, and 1,000 images of 1 MiB.
const (
	editModels = 900
	editImages = 1000
	editedFile = "source/edited.png"
)

// addBulk makes a project and its bundle weigh 1 GB, with noise that cooks quickly and does not compress.
func addBulk(p project) error {
	noise := rand.NewChaCha8([32]byte{})
	m := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	for i := range editImages {
		_, _ = noise.Read(m.Pix) // Never fails, by its contract.
		if err := write(p.path("source", "bulk", fmt.Sprintf("%04d.png", i)), fixture.Encode(m, png.NoCompression)); err != nil {
			return err
		}
	}
	_, _, err := p.run("import", "source/bulk", "--set", "filter=nearest")
	return errors.Join(err, p.setRoots(sceneRoots, "content/**/*.texture.gres"))
}

func (b *bench) edit() error {
	images, err := b.decodeAll(tunedTextures[:1])
	if err != nil {
		return err
	}
	texture := images[0]
	// paint saves a version of the texture that no cache has seen.
	paint := func(p project) error {
		for i := range 16 {
			texture.U8[4*i+1] = uint8(rand.Uint32())
		}
		return errors.Join(write(p.path(editedFile), fixture.Encode(nrgba(texture), png.BestSpeed)), settle(p.dir))
	}
	large, resources, err := b.keptProject("edit", editModels, editModels*resourcesPerModel+editImages, func(p project) error {
		return errors.Join(addBulk(p), paint(p))
	})
	if err != nil {
		return err
	}
	_, build, err := ask[cooked](large, "cook")
	if err != nil {
		return err
	}
	if len(build.Packages) != 1 || build.Bytes < 1e9 {
		return fmt.Errorf("%s should cook to one bundle of 1 GB, and reports %+v", large.dir, build)
	}
	if err := empty(b.temp("nothing")); err != nil {
		return err
	}
	small, err := b.newProject(b.temp("alone"), b.temp("nothing"))
	if err != nil {
		return err
	}
	if err := errors.Join(small.setRoots("content"), paint(small)); err != nil {
		return err
	}
	if _, err := small.cook(1); err != nil {
		return err
	}
	change := func(p project) timing.Trial {
		return func() (timing.Sample, error) {
			if err := paint(p); err != nil {
				return timing.Sample{}, err
			}
			s, err := p.cook(1)
			if err == nil {
				_, err = p.cook(0)
			}
			return s, errors.Join(err, settle(p.dir))
		}
	}
	copyBundle := func() (timing.Sample, error) {
		s, _, err := b.run(exec.Command("dd", "if="+large.path(build.Packages[0]), "of="+b.temp("copy"), "bs=1M", "conv=fsync"))
		return s, errors.Join(err, produced(b.temp("copy"), 1, 1e9), settle(b.scratch))
	}
	// A cook also does away with the bundle that it replaces, which the target does not allow for.
	removeCopy := func() (timing.Sample, error) {
		s, _, err := b.run(exec.Command("rm", b.temp("copy")))
		return s, errors.Join(err, settle(b.scratch))
	}
	best, err := timing.Best(b.runs, change(large), func() (timing.Sample, error) { return large.cook(0) }, change(small), copyBundle, removeCopy)
	if err != nil {
		return err
	}
	table.StartRaces()
	table.Race{Work: fmt.Sprintf("`cook` after a 2K PNG changed; %d resources, a bundle of %.2f GB", len(resources), float64(build.Bytes)/1e9),
		Peer: "the sum of the first three parts below", Cores: b.cores, Ours: best[0], Theirs: best[1].Plus(best[2]).Plus(best[3]), Target: 1}.Print()
	table.Start("Part", "CPU", "Wall")
	for i, part := range []string{"`cook` with nothing changed", "The same change in a project of that texture alone", "A copy of the bundle (`dd bs=1M conv=fsync`)", "Removing that copy"} {
		table.Line(part, table.Time(best[1+i].CPU), table.Time(best[1+i].Wall))
	}
	return nil
}
