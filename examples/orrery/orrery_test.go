package orrery_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/examples/orrery"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/player"
)

func TestTheGamesTypesWorkThroughItsToolchain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "orrery")
	fixture.Check(t, os.CopyFS(dir, os.DirFS(".")))
	t.Setenv("GIBBON_CACHE", t.TempDir())

	var earth, sunward space.Vec
	game := orrery.Game
	game.Setup = func(s *player.Session) error {
		s.Add(player.System{Update: func(float32) {
			earth, sunward = s.World.Root().Find("Earth").Scale(), s.World.Root().Find("Sun").World().Axis(0)
		}})
		return orrery.Game.Setup(s)
	}
	gibbon := func(status int, want string, args ...string) {
		t.Helper()
		var out strings.Builder
		got := cli.Toolchain{Game: game}.Run(t.Context(), append([]string{"-C", dir}, args...), &out, &out)
		if got != status || !strings.Contains(out.String(), want) {
			t.Errorf("%v gives status %d, want %d and %q:\n%s", args, got, status, want, &out)
		}
	}
	gibbon(0, "", "cook", "--frozen")
	gibbon(0, "mars.planet.gres", "why", "content/mars.material.gres")
	gibbon(1, "not between 0.01 and 10", "set", "content/earth.planet.gres", "radius=11")
	gibbon(1, "needs the type planet", "set", "content/main.scene.gres", "nodes.Earth.planet=content/sun.material.gres")
	gibbon(0, "content/venus.planet.gres", "new", "planet", "venus")
	gibbon(2, "planet", "new", "comet", "halley")

	// After a year, which takes 12 seconds, the Earth's signal has had the Sun turn round.
	gibbon(0, "", "run", "--no-render", "--frames", "800")
	if earth != (space.Vec{0.45, 0.45, 0.45}) || sunward[0] > -0.99 {
		t.Errorf("the Earth has the scale %v, and the Sun's X axis is %v", earth, sunward)
	}
}
