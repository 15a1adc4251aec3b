//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// cost is the time and the peak resident memory of a command.
type cost struct {
	timing.Sample
	kib int
}

// scale runs each size once, since the larger takes long enough to be steady.
func (b *bench) scale() error {
	small, err := b.costs(largeSources / 10)
	if err != nil {
		return err
	}
	large, err := b.costs(largeSources)
	if err != nil {
		return err
	}
	table.Note("One run of each, on %d cores.", b.cores)
	table.Start("Work", "Measure", "10,000 resources", "100,000 resources", "Growth", "Target", "Met")
	for i, work := range []string{"Cold `cook`, importing too", "`cook` with nothing changed"} {
		line := func(measure, from, to string, growth float64) {
			table.Line(work, measure, from, to, table.Ratio(growth), "≤ 11×", table.Met(growth <= 11))
		}
		s, l := small[i], large[i]
		line("CPU", table.Time(s.CPU), table.Time(l.CPU), l.CPU.Seconds()/s.CPU.Seconds())
		line("Wall", table.Time(s.Wall), table.Time(l.Wall), l.Wall.Seconds()/s.Wall.Seconds())
		line("Peak memory", fmt.Sprint(s.kib>>10, " MiB"), fmt.Sprint(l.kib>>10, " MiB"), float64(l.kib)/float64(s.kib))
	}
	return nil
}

// costs returns what a cold cook of so many models takes, and then a cook with nothing changed.
func (b *bench) costs(models int) ([]cost, error) {
	sources, err := b.models(models)
	if err != nil {
		return nil, err
	}
	p, err := b.newProject(b.temp(strconv.Itoa(models)), sources)
	if err != nil {
		return nil, err
	}
	if err := p.setRoots(sceneRoots); err != nil {
		return nil, err
	}
	// Linux counts a parent's peak in its child's, so a small parent has to take the measure.
	p.wrapper = []string{"time", "--format=%M", "--output=" + b.temp("peak")}
	var costs []cost
	// The cook in the middle settles the timestamps of what the first one wrote.
	for _, actions := range []int{models, 0, 0} {
		var c cost
		if c.Sample, err = p.cook(actions); err != nil {
			return nil, err
		}
		peak, err := os.ReadFile(b.temp("peak"))
		if err == nil {
			_, err = fmt.Sscan(string(peak), &c.kib)
		}
		if err := errors.Join(err, settle(p.dir)); err != nil {
			return nil, err
		}
		costs = append(costs, c)
	}
	return []cost{costs[0], costs[2]}, nil
}
