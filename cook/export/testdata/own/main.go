// Own is the player of a game with a component of its own.
package main

import (
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

type greeter struct {
	Text  string
	Crash bool
}

func (g *greeter) Start(n world.Node) {
	if n.Owner().Log().Info(g.Text); g.Crash {
		go func() { panic("slipped") }()
		select {}
	}
}

func main() {
	player.Game{Register: func(t *world.Types) { world.Register[greeter](t, "greeter") }}.Main()
}
