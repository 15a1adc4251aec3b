//go:build linux

package main

import (
	"errors"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

func (b *bench) textures() error {
	pngs, err1 := b.gather("Three 2K PNGs", tunedTextures[:3])
	six, err2 := b.sixTextures()
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	table.Note("Gibbon makes BC7 at its default quality with mips; Godot S3TC with mips; AssetPack BC7 veryfast without mips. " +
		"The native chain is a sum: a run of libpng, a box filter and zstd level 1, plus bc7f default's time as derived from bc7e's.")
	table.StartRaces()
	chain, err := b.nativeChain(tunedTextures[:3])
	if err == nil {
		err = b.race(table.Race{Work: pngs.name, Peer: "native chain (a sum); the aim is 2×", Cores: 1, Target: 1}, b.cold(pngs), chain)
	}
	return errors.Join(err,
		b.race(table.Race{Work: six.name, Peer: "AssetPack", Target: 10}, b.cold(six), b.assetPack(six, 1024)),
		b.race(table.Race{Work: six.name, Peer: "Godot", Target: 4}, b.cold(six), b.godot(six, godotS3TC)))
}

// texturedModel is a model of the corpus, alone in its folder.
type texturedModel struct {
	file, about string
	textures    int
}

var texturedModels = []texturedModel{
	{"SheenChairRoom/MixedLightingExample.gltf", "41k triangles", 8},
	{"MonoblocChair/plastic_monobloc_chair_01_1k.gltf", "3k triangles", 3},
	{"ChessBoard/chess-board.glb", "179k triangles in Draco", 8},
}

func (b *bench) modelInput(m texturedModel) input {
	folder := filepath.Dir(m.file)
	return input{name: folder + ", " + m.about, dir: filepath.Join(b.corpus, "gltf", "models", folder), count: m.textures + 1}
}

func (b *bench) model() (err error) {
	table.StartRaces()
	for _, m := range texturedModels {
		in := b.modelInput(m)
		err = errors.Join(err, b.race(table.Race{Work: in.name, Peer: "glTF-Transform `optimize`", Target: 2},
			b.cold(in), b.gltfTransform(filepath.Join(in.dir, filepath.Base(m.file)))))
	}
	return err
}

func (b *bench) small() error {
	in, err := b.smallTextures()
	if err != nil {
		return err
	}
	table.Note("Gibbon makes BC7 with mips. Godot runs at its defaults, lossless and without mips, which here is quicker than S3TC.")
	table.StartRaces()
	return b.race(table.Race{Work: in.name, Peer: "Godot", Target: 5}, b.cold(in), b.godot(in, godotDefaults))
}

func (b *bench) twoCores() error {
	six, err1 := b.sixTextures()
	one, err2 := b.gather("One 2K PNG", tunedTextures[:1])
	small, err3 := b.smallTextures()
	sixty, err4 := b.repeated(six, 10, "Ten times those six")
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}
	table.Start("Cold import and cook", "One core, CPU", "One core, wall", "Two cores, CPU", "Two cores, wall", "Speed, wall", "Target", "Met")
	for _, in := range []input{six, sixty, one, b.modelInput(texturedModels[0]), small} {
		best, err := timing.Best(b.runs, b.on(1, b.cold(in)), b.on(2, b.cold(in)))
		if err != nil {
			return err
		}
		speed := best[0].Wall.Seconds() / best[1].Wall.Seconds()
		table.Line(in.name, table.Time(best[0].CPU), table.Time(best[0].Wall), table.Time(best[1].CPU), table.Time(best[1].Wall),
			table.Ratio(speed), "≥ 1.8×", table.Met(speed >= 1.8))
	}
	return nil
}
