// Generate writes the sources of the game's models, skies, icons and sounds:
//
//	go run ./examples/beacon/generate examples/beacon/source
//
// It stands in for the artists. The project holds what was imported from its
// files, so it is needed only to change them.
package main

import (
	"fmt"
	"os"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate DIR")
		os.Exit(2)
	}
	if err := sources().Save(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func sources() *craft.Files {
	files := new(craft.Files)
	keeper().Finish(files, "models/keeper")
	crab().Finish(files, "models/crab")
	props(files)
	for _, i := range []island{cove(), skerries()} {
		i.model().Finish(files, "islands/"+i.name)
		files.PNG("islands/"+i.name+"_shore.png", i.shore())
	}
	pictures(files)
	sounds(files)
	return files
}
