//go:build linux

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/resource"
)

//go:embed testdata/load.gd
var godotLoadScript []byte

// level is a scene that places each model of a folder so many times.
type level struct {
	name, dir string
	copies    int
}

func (b *bench) load() error {
	player, err1 := b.build("cmd/gibbon-player")
	many, err2 := b.models(200)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	models := filepath.Join(b.corpus, "gltf", "models")
	table.Note("Each side starts, loads a packed scene that places the models, and quits. Neither draws: " +
		"Gibbon reads only the layouts of meshes and textures, and Godot's server drops what it has read of them.")
	table.StartRaces()
	var err error
	for _, l := range []level{
		{"Fox", filepath.Join(models, "Fox"), 1},
		{"Mannequiny", filepath.Join(models, "Mannequiny"), 1},
		{"MonoblocChair", filepath.Join(models, "MonoblocChair"), 1},
		{"The kit's 15 models, 200 times each", filepath.Join(b.corpus, "kit", "models"), 200},
		{"200 different models of four meshes", many, 1},
	} {
		err = errors.Join(err, b.raceLevel(player, l))
	}
	return err
}

func (b *bench) raceLevel(player string, l level) error {
	var models []string
	err := fs.WalkDir(os.DirFS(l.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); ext == ".glb" || ext == ".gltf" {
			models = append(models, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	ours, err1 := b.playerLoad(player, l, models)
	theirs, err2 := b.godotLoad(l, models)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	return b.race(table.Race{Work: l.name, Peer: "Godot", Target: 2}, ours, theirs)
}

// playerLoad cooks a level. The player's status says that all of it loaded.
func (b *bench) playerLoad(player string, l level, models []string) (timing.Trial, error) {
	p, err := b.newProject(b.temp("level"), l.dir)
	if err != nil {
		return nil, err
	}
	if _, _, err := p.run("import"); err != nil {
		return nil, err
	}
	var nodes []string
	for i, model := range models {
		_, scene, err := ask[struct{ GUID string }](p, "inspect", "source/"+model)
		if err != nil {
			return nil, err
		}
		for n := range l.copies {
			nodes = append(nodes, fmt.Sprintf(`"m%d_%d": {"scene": {"$ref": %q}, "translation": [%[1]d, 0, %[2]d]}`, i, n, scene.GUID))
		}
	}
	text := fmt.Sprintf(`{"gres": %d, "guid": "%s", "type": "scene", "properties": {"nodes": {%s}}}`, resource.FormatVersion, resource.NewGUID(), strings.Join(nodes, ",\n"))
	if err := write(p.path("content", "level.scene.gres"), []byte(text)); err != nil {
		return nil, err
	}
	if _, _, err := p.run("set", "project", "start=content/level.scene.gres"); err != nil {
		return nil, err
	}
	if _, err := p.cook(2 * len(models)); err != nil {
		return nil, err
	}
	return func() (timing.Sample, error) {
		cmd := b.peer(p.path(), player, filepath.Join("build", "game.gpkg"), "--no-render")
		s, _, err := b.run(cmd)
		return s, err
	}, nil
}

// godotLoad exports a level, and checks each run by the meshes that it counts.
func (b *bench) godotLoad(l level, models []string) (timing.Trial, error) {
	var head, nodes strings.Builder
	for i, model := range models {
		fmt.Fprintf(&head, "[ext_resource path=\"res://%s\" type=\"PackedScene\" id=%d]\n", model, i+1)
		for n := range l.copies {
			fmt.Fprintf(&nodes, "[node name=\"m%d_%d\" parent=\".\" instance=ExtResource( %d )]\ntranslation = Vector3( %[1]d, 0, %[2]d )\n", i, n, i+1)
		}
	}
	scene := fmt.Sprintf("[gd_scene load_steps=%d format=2]\n%s[node name=\"level\" type=\"Spatial\"]\n%s", len(models)+1, &head, &nodes)
	game, pack := b.temp("godot", "game"), b.temp("godot", "game.pck")
	if err := errors.Join(empty(filepath.Dir(game)), write(filepath.Join(game, "project.godot"), []byte(godotS3TC.project)),
		write(filepath.Join(game, "export_presets.cfg"), []byte(godotPresets)), write(filepath.Join(game, "main.tscn"), []byte(scene)),
		write(filepath.Join(game, "load.gd"), godotLoadScript), fill(game, l.dir)); err != nil {
		return nil, err
	}
	if _, _, err := b.run(b.peer(game, "godot3-server", "--path", ".", "--export-pack", "pack", pack)); err != nil {
		return nil, err
	}
	counted := regexp.MustCompile(`meshes: (\d+)`)
	return func() (timing.Sample, error) {
		s, out, err := b.run(b.peer(filepath.Dir(pack), "godot3-server", "--main-pack", pack, "--script", "res://load.gd"))
		meshes := 0
		if m := counted.FindSubmatch(out); m != nil {
			meshes, _ = strconv.Atoi(string(m[1])) // They are digits.
		}
		if err == nil && meshes < len(models)*l.copies {
			err = fmt.Errorf("%s: Godot shows %d meshes of %d models", l.name, meshes, len(models)*l.copies)
		}
		return s, err
	}, nil
}
