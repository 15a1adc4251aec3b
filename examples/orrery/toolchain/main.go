// Command toolchain is gibbon with the orrery's types.
package main

import (
	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/examples/orrery"
)

func main() { cli.Toolchain{Game: orrery.Game}.Main() }
