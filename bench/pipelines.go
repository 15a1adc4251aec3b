//go:build linux

package main

import (
	_ "embed"
	"errors"
	"os"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// godotMode is how Godot imports textures.
type godotMode struct {
	project string // project.godot
	made    string // matches an imported texture
	size    int64  // the least bytes of one
}

var (
	// godotDefaults stores each image losslessly and without mips. On small images that is several times quicker than S3TC.
	godotDefaults = godotMode{project: "config_version=4\n", made: "*.stex", size: 1000}
	// godotS3TC makes one GPU format with mips, as Gibbon does, of textures of 1K or more.
	godotS3TC = godotMode{made: "*.s3tc.stex", size: 1024 * 1024 / 2 * 4 / 3, project: `config_version=4
[importer_defaults]
texture={"compress/mode": 2, "flags/mipmaps": true, "detect_3d": false}
[rendering]
vram_compression/import_s3tc=true
vram_compression/import_etc=false
vram_compression/import_etc2=false
`}
)

const godotPresets = `[preset.0]
name="pack"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
patch_list=PoolStringArray()
[preset.0.options]
texture_format/s3tc=true
`

// godot times a cold import and export.
func (b *bench) godot(in input, mode godotMode) timing.Trial {
	return func() (timing.Sample, error) {
		dir := b.temp("godot")
		game, pack := filepath.Join(dir, "game"), filepath.Join(dir, "game.pck")
		if err := errors.Join(empty(dir), write(filepath.Join(game, "project.godot"), []byte(mode.project)),
			write(filepath.Join(game, "export_presets.cfg"), []byte(godotPresets)), fill(game, in.dir)); err != nil {
			return timing.Sample{}, err
		}
		s, _, err := b.run(b.peer(game, "godot3-server", "--path", ".", "--export-pack", "pack", pack))
		if err != nil {
			return s, err
		}
		return s, errors.Join(produced(filepath.Join(game, ".import", mode.made), in.count, mode.size), produced(pack, 1, int64(in.count)*mode.size))
	}
}

//go:embed testdata/assetpack.mjs
var assetPackScript []byte

// assetPack times a cold run on textures that are at least side texels square.
func (b *bench) assetPack(in input, side int64) timing.Trial {
	return func() (timing.Sample, error) {
		dir := b.temp("assetpack")
		if err := errors.Join(empty(dir), os.Symlink(b.tool("bench-npm/node_modules"), filepath.Join(dir, "node_modules")),
			write(filepath.Join(dir, "run.mjs"), assetPackScript), fill(filepath.Join(dir, "raw"), in.dir)); err != nil {
			return timing.Sample{}, err
		}
		s, _, err := b.run(b.peer(dir, "node", "run.mjs"))
		if err != nil {
			return s, err
		}
		return s, produced(filepath.Join(dir, "out", "*.bc7.dds"), in.count, side*side)
	}
}

// gltfTransform times `optimize` with its defaults.
func (b *bench) gltfTransform(model string) timing.Trial {
	return func() (timing.Sample, error) {
		dir := b.temp("gltf-transform")
		if err := errors.Join(empty(dir), settle(dir)); err != nil {
			return timing.Sample{}, err
		}
		s, _, err := b.run(b.peer(dir, b.tool("bench-npm/node_modules/.bin/gltf-transform"), "optimize", model, "out.glb"))
		if err != nil {
			return s, err
		}
		return s, produced(filepath.Join(dir, "out.glb"), 1, 50<<10)
	}
}
