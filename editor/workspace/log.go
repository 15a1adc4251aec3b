package workspace

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
)

// MaxLines is how many lines a log keeps.
const MaxLines = 10000

// Line is one message of a log.
type Line struct {
	diag.Diagnostic
	Time time.Time
	// Repeats counts the same message coming again at once.
	Repeats int
}

// Log is what the console shows. The zero Log is empty.
type Log struct {
	Lines []Line
	// Changed tells of the lines that were added, and of none when it is cleared.
	Changed Signal[[]diag.Diagnostic]
}

// Add appends diagnostics.
func (l *Log) Add(list ...diag.Diagnostic) {
	if len(list) > MaxLines { // Of a flood, what is wrong matters more than what only informs.
		var kept []diag.Diagnostic
		for _, notes := range []bool{false, true} {
			for i := 0; i < len(list) && len(kept) < MaxLines-1; i++ {
				if (list[i].Severity == diag.Note) == notes {
					kept = append(kept, list[i])
				}
			}
		}
		kept = append(kept, diag.Notef("", "%s left out; the command line shows all", Count(len(list)-len(kept), "message")))
		list = kept
	}
	for _, d := range list {
		if n := len(l.Lines); n > 0 && l.Lines[n-1].File == d.File && l.Lines[n-1].Report() == d.Report() {
			l.Lines[n-1].Repeats++
		} else {
			l.Lines = append(l.Lines[max(n-MaxLines+1, 0):], Line{Diagnostic: d, Time: time.Now()})
		}
	}
	if len(list) > 0 {
		l.Changed.Emit(list)
	}
}

// Say appends a line that only informs.
func (l *Log) Say(format string, args ...any) { l.Add(diag.Notef("", format, args...)) }

// Fail appends an error, if there is one. Being cancelled is none.
func (l *Log) Fail(err error) {
	if !errors.Is(err, context.Canceled) {
		l.Add(diag.List(err, "failed")...)
	}
}

// Counts returns how many lines have each severity.
func (l *Log) Counts() map[diag.Severity]int {
	counts := map[diag.Severity]int{}
	for i := range l.Lines {
		counts[l.Lines[i].Severity]++
	}
	return counts
}

// Clear drops all lines.
func (l *Log) Clear() {
	l.Lines = nil
	l.Changed.Emit(nil)
}

// Count returns "1 asset" or "1,200 assets".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%s %s", Digits(int64(n)), noun)
}

// Digits writes a count with commas between thousands.
func Digits(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
