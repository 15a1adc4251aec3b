package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

// This holds the meaning of the stored texels, as the frozen reading holds their bytes.
func TestFrozenProbesLightAsNewOnesDo(t *testing.T) {
	if !testenv.Sweeping() {
		t.Skip("it bakes, which GIBBON_SWEEP=1 allows")
	}
	s := newShell(t, t.TempDir(), rendertest.Env(t)...)
	fixture.Check(t, os.CopyFS(s.dir, os.DirFS(frozen("v1-probes", "project"))))
	var shots [2]image.Image
	for i := range shots {
		s.gibbon("run", "--capture", "shot.png", "--size", "64x64")
		shots[i] = s.shot()
		s.gibbon("bake", "--force")
	}
	if points := differing(shots[0], shots[1], 8); len(points) > 64*64/20 {
		t.Errorf("%d pixels differ", len(points))
	}
}

func (s *shell) shot() image.Image {
	m, err := png.Decode(bytes.NewReader(s.read("shot.png")))
	fixture.Check(s, err)
	return m
}

func TestABakedLevelShipsAndIsLitWithoutRays(t *testing.T) {
	const scene, probes = "content/main.scene.gres", "content/main.probes.gres"
	env := rendertest.Env(t)
	s := newShell(t, t.TempDir(), env...)
	s.gibbon("init")
	rayless := newShell(t, s.dir, append(env, "GIBBON_TRACING=off")...)
	says := func(p *process, want string) {
		t.Helper()
		if said := p.stdout.String() + p.stderr.String(); !strings.Contains(said, want) {
			t.Fatalf("want %q, got %s", want, said)
		}
	}
	play := func(want string) image.Image {
		t.Helper()
		says(rayless.expect(0, rayless.program("gibbon-player", "build", "--capture", "shot.png", "--size", "32x32")), want)
		return s.shot()
	}
	s.write("source/box.glb", fixture.Read(t, filepath.Join(testenv.Root(), "render", "reference", "testdata", "cornell.glb")))
	s.gibbon("import")
	says(s.expect(1, s.command("bake", scene)), "it has no bounce light")
	s.gibbon("set", scene, "nodes.box.scene=source/box.glb", "nodes.bounce.type=indirect", "nodes.bounce.spacing=2",
		"nodes.dark.type=light", "nodes.dark.intensity=0")
	s.gibbon("cook")
	plain := play("lit by image-based light (ray tracing=false)")
	says(rayless.expect(1, rayless.command("bake")), "cannot trace rays")

	says(s.gibbon("bake"), probes)
	says(s.gibbon("bake"), "nothing to change")
	s.gibbon("check")
	s.gibbon("cook")
	baked := play("lit by baked probes (ray tracing=false)")
	if len(differing(baked, plain, 8)) < 32*32/4 {
		t.Error("the probes change less than a quarter of the picture")
	}

	s.gibbon("set", scene, "nodes.root.translation=10.3 -4.6 0.5")
	s.gibbon("cook")
	if moved := differing(baked, play("baked probes"), 4); len(moved) > 0 {
		t.Errorf("the probes stay behind when the root moves, as seen at %v", moved)
	}

	// What moves is left out of the light as it is out of the hash, and a damaged file is baked over.
	first := s.read(probes)
	s.gibbon("set", scene, "nodes.lift.scene=source/box.glb", "nodes.lift.translation=1 1 0", "nodes.lift.components.probesurface={}",
		"nodes.torch.type=light", "nodes.torch.parent=lift", "nodes.torch.intensity=50", "nodes.torch.components.listener={}")
	s.gibbon("check")
	s.write(probes, append(bytes.Clone(first[:len(first)-1]), first[len(first)-1]+1))
	if said := s.gibbon("bake", "--force").stderr.String(); strings.Contains(said, "listener") {
		t.Errorf("a bake speaks of a component that it has no use for: %s", said)
	}
	if !bytes.Equal(s.read(probes), first) {
		t.Error("the same light was baked to other bytes")
	}

	s.gibbon("set", scene, "nodes.dark.intensity=5")
	says(s.expect(1, s.command("check")), "probes.stale")
	says(s.expect(1, s.command("cook")), "probes.stale")
	says(s.gibbon("run", "--no-render"), "warning[probes.stale]")
	s.gibbon("set", scene, "nodes.bounce.spacing=0.01")
	says(s.expect(1, s.command("bake")), "the limit is 262144")
}
