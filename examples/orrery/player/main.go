// Command player is the program that the orrery ships with.
package main

import "github.com/gibbon-engine/gibbon/examples/orrery"

func main() { orrery.Game.Main() }
