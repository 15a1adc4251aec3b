package player

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// DefaultStep is the length of a fixed step, unless a game says otherwise.
const DefaultStep = time.Second / 60

// A Game is what a game adds in Go. The zero Game is the stock player. One value
// makes both of a game's programs:
//
//	var Game = player.Game{Register: func(t *world.Types) { world.Register[Door](t, "door") }}
//
//	func main() { mygame.Game.Main() }                      // the player
//	func main() { cli.Toolchain{Game: mygame.Game}.Main() } // the toolchain
type Game struct {
	// Name is the window's title. Empty is the name of an exported program, or Gibbon.
	Name string
	// Step is the length of a fixed step. Zero is [DefaultStep].
	Step time.Duration
	// Register adds the game's components, and to the types' registry its resources.
	Register func(*world.Types)
	// Setup runs before the scene loads, to provide services and add systems.
	Setup func(*Session) error
}

// Types returns the stock components and the game's, with their registry.
func (g Game) Types() *world.Types {
	types := stockTypes()
	if g.Register != nil {
		types.Registry().OfferMethods()
		g.Register(types)
	}
	return types
}

func stockTypes() *world.Types {
	types := world.NewTypes(resource.NewRegistry())
	registerStock(types)
	return types
}

func (g Game) step() time.Duration { return cmp.Or(max(g.Step, 0), DefaultStep) }

func (g Game) title() string {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if program == "gibbon" || program == "gibbon-player" {
		program = "Gibbon"
	}
	return cmp.Or(g.Name, program)
}
