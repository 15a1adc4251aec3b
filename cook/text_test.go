package cook_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

const (
	oak  = "content/oak.material.gres"
	toon = `#include "noise.glsl"
struct Toon {
    float bands; // @default(4) @range(1, 16)
    Texture bumps; // @usage(normal)
};
void surface(Toon p, Fragment f, inout Surface s) {}
`
	player = "class Player {\n  void f() { Load(\"content/oak.material.gres\"); }\n}\nnamespace ai { class Brain {} }\n"
)

// listing has cookers that list their sources, so that these tests need no compiler.
func listing() cook.Options {
	list := func(_ context.Context, job *cooker.Job) (out []byte, err error) {
		for _, s := range job.Sources {
			if strings.Contains(s.Text, "oops") {
				return nil, diag.Errorf("text.syntax", "oops").In(s.Path).At("line 1")
			}
			out = fmt.Appendf(out, "%q %d\n", s.Text, len(s.Links))
		}
		return out, nil
	}
	memory := func(resource.Value, int64) int64 { return 0 }
	check := func(cooked []byte, _ *resource.Registry, _ func(resource.GUID) string) (func(string, resource.Value) error, error) {
		return func(_ string, properties resource.Value) error {
			if !strings.Contains(string(cooked), "speed") && strings.Contains(properties.String(), "speed") {
				return errors.New("there is no field speed")
			}
			return nil
		}, nil
	}
	return cook.Options{Cookers: append(cook.StockCookers(),
		cooker.Cooker{Type: resource.TypeShader, Memory: memory, Cook: list},
		cooker.Cooker{Type: resource.TypeScript, Memory: memory, Cook: list, Check: check})}
}

// workshop returns a project whose one root is a material with a shader.
func workshop(t *testing.T) *game {
	g := newGame(t)
	g.write("source/wood.png", fixture.PNG(1))
	g.write("content/fx/toon.glsl", []byte(toon))
	g.write("content/lib/noise.glsl", []byte("float noise() { return 0; }\n"))
	g.write("content/spare.glsl", []byte(strings.ReplaceAll(toon, "Toon", "Spare")+"oops"))
	g.sync()
	fixture.Check(t, g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		return s.New(ctx, "", resource.TypeMaterial, "oak")
	}))
	g.set(oak, "shader=Toon", "shader.parameters.bands=3", "shader.parameters.bumps=source/wood.png")
	g.set("project", "roots="+oak)
	return g
}

func (g *game) replace(name, old, with string) {
	g.write(name, []byte(strings.Replace(string(g.read(name)), old, with, 1)))
}

func (g *game) ran(options cook.Options) string {
	g.t.Helper()
	var paths []string
	for _, e := range g.cookWith(options).Ran {
		paths = append(paths, e.Path)
	}
	return strings.Join(paths, " ")
}

func TestOnlyTheShadersThatAreReachedShip(t *testing.T) {
	g := workshop(t)
	g.cookWith(listing())
	equal(t, holds(t, g.Abs("build/game.gpkg")), "main.scene oak.material toon.glsl wood.texture@normal")
	equal(t, g.ran(listing()), "")

	g.replace("content/lib/noise.glsl", "0", "1")
	equal(t, g.ran(listing()), "content/fx/toon.glsl")
	g.matchesClean(listing())

	// The declaration decides how the material's texture is cooked, though the material is untouched.
	g.replace("content/fx/toon.glsl", "normal", "data")
	g.cookWith(listing())
	equal(t, holds(t, g.Abs("build/game.gpkg")), "main.scene oak.material toon.glsl wood.texture@data")
	g.matchesClean(listing())

	state, err := g.Read(t.Context())
	fixture.Check(t, err)
	options := listing()
	options.Cache = g.cache
	mount, err := cook.Mount(t.Context(), state, options)
	fixture.Check(t, err)
	a, err := mount.Find(resource.Ref{GUID: resource.NameGUID(resource.TypeShader, "Toon")})
	fixture.Check(t, err)
	data, err := a.Read()
	fixture.Check(t, err)
	equal(t, served(t, g.Abs("build"))[a.Path], fmt.Sprint(a.Ref, a.Type, resource.HashOf(data)))

	bundle, err := vfs.Open(g.Abs("build"))
	fixture.Check(t, err)
	defer bundle.Close()
	loose := t.TempDir()
	_, err = vfs.Unpack(t.Context(), bundle, g.Disk, loose)
	fixture.Check(t, err)
	equal(t, served(t, loose)["content/fx/toon.glsl.gres"], served(t, g.Abs("build"))[a.Path])
}

func TestTextIsFreeToMoveAndToChangeItsLineEnds(t *testing.T) {
	g := workshop(t)
	g.cookWith(listing())
	g.remove("content/fx")
	g.write("content/é/Toon.GLSL", []byte(resource.ByteOrderMark+strings.ReplaceAll(toon, "\n", "\r\n")))
	fixture.Check(t, g.mv("content/lib/noise.glsl", "content/elsewhere/"))
	equal(t, g.ran(listing()), "")
	g.matchesClean(listing())
}

func TestBadNamesAndParametersFailTheCook(t *testing.T) {
	for name, c := range map[string]struct {
		file, old, with string
		code            diag.Code
		says            []string
	}{
		"missing":   {oak, `"Toon"`, `"Tone"`, "name.missing", []string{oak, "Tone"}},
		"duplicate": {"content/spare.glsl", "Spare {", "Toon {};void surface(Toon p){} struct B {", "name.duplicate", []string{"spare.glsl", "toon.glsl", "Toon"}},
		"range":     {"content/fx/toon.glsl", "@default(4) @range(1,", "@range(5,", "resource.field", []string{oak, "shader.parameters.bands", "between 5 and 16"}},
		"type":      {"content/fx/toon.glsl", "float bands", "vec2 bands", "resource.field", []string{oak, "want a list"}},
		"kind":      {"content/fx/toon.glsl", "void surface", "vec3 effect", "resource.field", []string{oak, "kind material"}},
		"include":   {"content/fx/toon.glsl", "noise.glsl", "nose.glsl", "ref.dangling", []string{"toon.glsl: line 1", "nose.glsl"}},
		"syntax":    {"content/lib/noise.glsl", "float", "oops", "text.syntax", []string{"content/lib/noise.glsl: line 1"}},
		"conflict":  {"content/lib/noise.glsl", "float", "<<<<<<< a\n=======\n>>>>>>> b\n", "vcs.conflict", []string{"noise.glsl"}},
		"utf-16":    {"content/lib/noise.glsl", "f", "\xff\xfef\x00", "text.encoding", []string{"noise.glsl"}},
	} {
		t.Run(name, func(t *testing.T) {
			g := workshop(t)
			g.cookWith(listing())
			g.replace(c.file, c.old, c.with)
			g.fail(listing(), c.code, c.says...)
		})
	}
	g := workshop(t)
	for name, want := range map[string]string{"bends": "did you mean bands?", "colour": "bands, bumps"} {
		if err := g.trySet(oak, "shader.parameters."+name+"=1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("setting the parameter %s gave %v", name, err)
		}
	}
	g.replace(oak, "bands", "bends")
	for range 2 {
		if notes := g.cookWith(listing()).Diagnostics; len(notes) != 1 || !strings.Contains(notes[0].Error(), "shader.parameters.bends") {
			t.Errorf("a misspelt parameter gave %v", notes)
		}
	}
}

func TestScriptsCookAsOneModuleWhoseLiteralsAreEdges(t *testing.T) {
	g := workshop(t)
	g.set("project", "roots=")
	g.write("content/player.as", []byte(player))
	g.write("content/util.as", []byte("// \"content/gone.scene.gres\"\nint f() { return 1; }"))
	g.cookWith(listing())
	equal(t, holds(t, g.Abs("build/game.gpkg")), "main.scene oak.material script toon.glsl wood.texture@normal")
	detailed := listing()
	detailed.Details = true
	for _, a := range g.cookWith(detailed).Assets {
		equal(t, a.Via == resource.ModuleGUID(resource.TypeScript), a.Path == oak)
	}
	g.replace("content/util.as", "1", "2")
	equal(t, g.ran(listing()), "module/script")

	g.set(mainScene, `nodes.root.extras={"$script": "ai::Brain", "speed": 1}`)
	g.fail(listing(), "resource.field", mainScene, "speed")
	g.replace("content/player.as", "Brain {", "Brain { float speed;")
	g.cookWith(listing())
	g.matchesClean(listing())
	if err := g.rm("content/player.as"); err == nil || !strings.Contains(err.Error(), mainScene) {
		t.Errorf("removing a script that is in use gave %v", err)
	}
	fixture.Check(t, g.rm("content/util.as"))

	fixture.Check(t, g.session(func(ctx context.Context, s *project.Session) (*project.Changes, error) {
		changes, err := s.Move(ctx, "", []string{oak}, "content/elm")
		if !slices.ContainsFunc(changes.Diagnostics, func(d diag.Diagnostic) bool {
			return d.Code == "mv.literal" && d.File == "content/player.as" && d.Place == "line 2" && strings.Contains(d.Remedy, "content/elm.material.gres")
		}) {
			t.Errorf("the move said %v", changes.Diagnostics)
		}
		return changes, err
	}))
	g.fail(listing(), "ref.dangling", "content/player.as: line 2", oak)
}

func TestACopyOfTextDeclaresNewNames(t *testing.T) {
	g := workshop(t)
	g.write("content/fx/player.as", []byte(player))
	fixture.Check(t, g.cp("content/fx/toon.glsl", "content/cel-shade"))
	equal(t, string(g.read("content/cel-shade.glsl")), strings.ReplaceAll(toon, "Toon", "CelShade"))
	fixture.Check(t, g.cp(oak, "content/fx/"))
	fixture.Check(t, g.cp("content/fx", "content/more"))
	equal(t, string(g.read("content/more/player.as")), strings.NewReplacer("Player", "Player2", "Brain", "Brain2").Replace(player))
	g.set("project", "roots=content/more/oak.material.gres")
	g.cookWith(listing())
	if _, ok := served(t, g.Abs("build"))["content/more/toon.glsl"]; !ok {
		t.Error("the copied material does not use the copied shader")
	}
}

func TestCheckCompilesWhatDoesNotShip(t *testing.T) {
	g := workshop(t)
	state, err := g.Read(t.Context())
	fixture.Check(t, err)
	options := listing()
	options.Cache = g.cache
	problems, err := cook.CheckTexts(t.Context(), state, options)
	if err != nil || len(problems) != 1 || problems[0].File != "content/spare.glsl" {
		t.Errorf("got %v and %v", problems, err)
	}
}
