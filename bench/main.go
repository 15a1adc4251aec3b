//go:build linux

// Command bench runs Gibbon beside its peers and prints the results as Markdown.
//
//	go run ./bench [-runs N] [-cores N] [-gibbon FILE] [ROW...]
//
// Run it from the repository's root; `make bench` installs the peers first. Both
// sides of a comparison take turns on the same pinned cores, and each one's output
// is checked. Generated projects stay under out/bench, and later runs reuse them.
//
// A row that fails does not stop the others, and makes the exit status 1. A missed
// target is a result and not a failure.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
)

// row is a group of measurements that is chosen by name.
type row struct {
	name, title string
	run         func(*bench) error
}

var rows = []row{
	{"bc7", "BC7", (*bench).bc7},
	{"kernels", "BC4, BC5, BC6H and mips", (*bench).kernels},
	{"textures", "Cold import and cook of large textures", (*bench).textures},
	{"model", "Cold import and cook of a textured model", (*bench).model},
	{"mesh", "Mesh steps", (*bench).mesh},
	{"small", "Cold import and cook of small textures", (*bench).small},
	{"icons", "Icons", (*bench).icons},
	{"font", "Fonts", (*bench).font},
	{"unchanged", "Nothing changed in 100,000 resources", (*bench).unchanged},
	{"edit", "One texture changed in 10,000 resources and 1 GB", (*bench).edit},
	{"bundle", "Reading a bundle", (*bench).bundle},
	{"load", "From start to a loaded scene", (*bench).load},
	{"script", "Scripts", (*bench).script},
	{"physics", "Physics", (*bench).physics},
	{"cores", "Two cores against one", (*bench).twoCores},
	{"team", "The team cache", (*bench).team},
	{"farm", "The farm", (*bench).farm},
	{"scale", "Ten times the project", (*bench).scale},
}

func main() {
	var b bench
	flag.IntVar(&b.runs, "runs", 3, "take the best of `N` runs")
	flag.IntVar(&b.cores, "cores", min(2, runtime.NumCPU()), "run commands on `N` cores")
	flag.StringVar(&b.gibbon, "gibbon", "", "measure the program in `FILE`, and not a new build of cmd/gibbon")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [FLAG...] [ROW...]")
		flag.PrintDefaults()
		for _, r := range rows {
			fmt.Fprintf(os.Stderr, "  %-10s %s\n", r.name, r.title)
		}
	}
	flag.Parse()
	chosen, ok := choose(flag.Args())
	if !ok || b.runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.setUp(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	b.describe()
	status := 0
	for _, r := range chosen {
		table.Note("## %s (`%s`)", r.title, r.name)
		start := time.Now()
		if err := b.runRow(r); err != nil {
			table.Note("**This row failed.**")
			fmt.Fprintf(os.Stderr, "bench: %s: %v\n", r.name, err)
			status = 1
		}
		fmt.Fprintf(os.Stderr, "bench: %s took %s\n", r.name, table.Time(time.Since(start)))
	}
	os.Exit(status)
}

// choose returns the rows with these names, or all where there are none.
func choose(names []string) (chosen []row, ok bool) {
	if len(names) == 0 {
		return rows, true
	}
	for _, name := range names {
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
		if i < 0 {
			fmt.Fprintf(os.Stderr, "bench: there is no row %q\n", name)
			return nil, false
		}
		chosen = append(chosen, rows[i])
	}
	return chosen, true
}
