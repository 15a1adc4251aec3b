//go:build linux

// Package table prints the benchmarks' results as Markdown on standard output,
// each line as soon as it is known. One table is open at a time.
package table

import (
	"fmt"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// Start begins a table.
func Start(heads ...string) {
	fmt.Println()
	Line(heads...)
	fmt.Printf("|%s\n", strings.Repeat(" --- |", len(heads)))
}

// Line adds a line to the table.
func Line(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// Note ends the table with a paragraph.
func Note(format string, args ...any) { fmt.Printf("\n"+format+"\n", args...) }

// Met is the cell that says whether a target is reached.
func Met(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// Time gives a duration to three digits.
func Time(d time.Duration) string {
	value, unit := float64(d), "ns"
	for _, next := range []string{"µs", "ms", "s"} {
		if value < 999.5 {
			break
		}
		value, unit = value/1000, next
	}
	return fmt.Sprintf("%.3g %s", value, unit)
}

// Ratio gives how many times one thing is another.
func Ratio(r float64) string { return fmt.Sprintf("%.2f×", r) }

// StartRaces begins a table of [Race] lines.
func StartRaces() {
	Start("Work", "Cores", "Gibbon CPU", "Gibbon wall", "Against", "Its CPU", "Its wall", "Speed, CPU", "Speed, wall", "Target", "Met")
}

// Race is the same work done by Gibbon and by a peer, on the same cores.
type Race struct {
	Work, Peer   string
	Cores        int
	Ours, Theirs timing.Sample
	// Target is the least that the peer's time over Gibbon's may be, by both clocks. Zero is none.
	Target float64
}

// Print adds the race to the table.
func (r Race) Print() {
	cpu, wall := r.Theirs.CPU.Seconds()/r.Ours.CPU.Seconds(), r.Theirs.Wall.Seconds()/r.Ours.Wall.Seconds()
	target, met := fmt.Sprintf("≥ %g×", r.Target), Met(min(cpu, wall) >= r.Target)
	switch {
	case r.Target == 0:
		target, met = "", ""
	case cpu >= r.Target && wall < r.Target:
		met = "**CPU only**"
	case cpu < r.Target && wall >= r.Target:
		met = "**wall only**"
	}
	Line(r.Work, fmt.Sprint(r.Cores), Time(r.Ours.CPU), Time(r.Ours.Wall), r.Peer, Time(r.Theirs.CPU), Time(r.Theirs.Wall), Ratio(cpu), Ratio(wall), target, met)
}
