// Gibbon imports assets, cooks them into bundles, and answers questions about both.
package main

import "github.com/gibbon-engine/gibbon/cmd/gibbon/cli"

func main() { cli.Toolchain{}.Main() }
