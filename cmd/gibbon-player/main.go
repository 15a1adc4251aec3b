// Gibbon-player plays a cooked game. It is the runtime that ships with one, and
// links nothing of the toolchain. docs/player.md describes its use.
package main

import "github.com/gibbon-engine/gibbon/runtime/player"

func main() { player.Game{}.Main() }
