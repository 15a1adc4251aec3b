//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

const iconWidth = "128"

func (b *bench) icons() error {
	in := input{name: "1,000 icons, " + iconWidth + " wide", dir: b.temp("icons"), count: 1000, setting: "width=" + iconWidth}
	drawings, err := filepath.Glob(filepath.Join(b.corpus, "svg", "icons", "*", "*.svg"))
	if err != nil || len(drawings) == 0 {
		return errors.Join(err, fmt.Errorf("%s has no icons", b.corpus))
	}
	const blanks = 100
	for i := range in.count {
		// A comment makes each copy a different file, so that no cache spares its drawing.
		svg, err := os.ReadFile(drawings[i%len(drawings)])
		if err == nil {
			err = write(filepath.Join(in.dir, fmt.Sprint(i, ".svg")), fmt.Appendf(svg, "<!-- %d -->", i))
		}
		if err == nil && i < blanks {
			err = write(b.temp("blanks", fmt.Sprint(i, ".svg")), []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>`))
		}
		if err != nil {
			return err
		}
	}
	best, err := timing.Best(b.runs, b.cold(in), b.rsvg(in.dir, in.count, iconWidth), b.rsvg(b.temp("blanks"), blanks, "1"))
	if err != nil {
		return err
	}
	table.Note("The corpus's %d icons, repeated. rsvg-convert writes one PNG a run; the second line leaves out what it takes for an empty drawing.", len(drawings))
	table.StartRaces()
	race := table.Race{Work: in.name, Peer: "rsvg-convert", Cores: b.cores, Ours: best[0], Theirs: best[1], Target: 2}
	race.Print()
	race.Peer, race.Theirs, race.Target = "the same, less its start-up", best[1].Plus(best[2].Times(-float64(in.count)/blanks)), 0
	race.Print()
	return nil
}

// rsvg times rsvg-convert on 0.svg, 1.svg and so on, with one process on each core.
func (b *bench) rsvg(dir string, count int, width string) timing.Trial {
	var args strings.Builder
	for i := range count {
		fmt.Fprintf(&args, "../drawn/%d.png %[1]d.svg\n", i)
	}
	return func() (timing.Sample, error) {
		out := filepath.Join(dir, "..", "drawn")
		if err := errors.Join(empty(out), settle(out)); err != nil {
			return timing.Sample{}, err
		}
		cmd := b.peer(dir, "xargs", "-n", "2", "-P", strconv.Itoa(b.cores), "rsvg-convert", "--width", width, "--keep-aspect-ratio", "--output")
		cmd.Stdin = strings.NewReader(args.String())
		s, _, err := b.run(cmd)
		if err != nil {
			return s, err
		}
		return s, produced(filepath.Join(out, "*.png"), count, 50)
	}
}
