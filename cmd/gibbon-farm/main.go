// Gibbon-farm cooks a project on many machines: `gibbon-farm worker` runs on each
// of them, and `gibbon-farm cook` in the project.
package main

import (
	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/cook/farm"
)

func main() { cli.Toolchain{Farm: new(farm.Temporal)}.Main() }
