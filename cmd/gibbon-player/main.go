// Gibbon-player plays a cooked game. It is the runtime that ships with one, and
// links nothing of the toolchain. docs/player.md describes its use.
package main

import (
	"os"

	"github.com/gibbon-engine/gibbon/runtime/player"
)

func main() { os.Exit(player.Main(os.Args[1:], os.Stdout, os.Stderr)) }
