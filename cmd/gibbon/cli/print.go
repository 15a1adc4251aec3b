package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

// print writes a command's result: as JSON, or else by calling text. Errors in
// writing stay in the buffer until it is flushed.
func (a *app) print(result any, text func()) {
	a.console.clear()
	if a.printed = true; !a.json {
		text()
		return
	}
	_ = json.MarshalWrite(a.out, result, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	_ = a.out.WriteByte('\n')
}

// line writes a line for people. What users named cannot drive their terminal.
func (a *app) line(format string, args ...any) {
	_, _ = a.out.WriteString(diag.Printable(fmt.Sprintf(format, args...)))
	_ = a.out.WriteByte('\n')
}

// table writes n rows in columns. Unlike a tabwriter it keeps no row, which
// matters for a million of them.
func (a *app) table(n int, row func(i int, cells []string) []string) {
	var cells []string
	var widths []int
	for i := range n {
		cells = row(i, cells[:0])
		widths = append(widths, make([]int, max(len(cells)-len(widths), 0))...)
		for c, cell := range cells[:len(cells)-1] {
			widths[c] = max(widths[c], utf8.RuneCountInString(cell))
		}
	}
	for i := range n {
		cells = row(i, cells[:0])
		pad := 0
		for c, cell := range cells {
			for ; pad > 0 && cell != ""; pad-- {
				_ = a.out.WriteByte(' ')
			}
			_, _ = a.out.WriteString(diag.Printable(cell))
			pad += widths[c] + 2 - utf8.RuneCountInString(cell)
		}
		_ = a.out.WriteByte('\n')
	}
}

func (a *app) infos(list []project.Info) {
	a.print(list, func() {
		a.table(len(list), func(i int, cells []string) []string {
			return append(cells, list[i].GUID.String(), list[i].Type, list[i].Path)
		})
	})
}

// finish prints the diagnostics that a result holds, and turns err, which is
// made of them, into the exit status.
func (a *app) finish(list []diag.Diagnostic, err error) error {
	a.console.report(list)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return errReported
}

// change runs an operation on the project and prints what it did.
func (a *app) change(do func(*project.Session) (*project.Changes, error)) error {
	return a.locked(func(s *project.Session) error {
		changes, err := do(s)
		if errors.Is(err, context.Canceled) {
			return err
		}
		err = a.finish(changes.Diagnostics, err)
		a.print(changes, func() { a.listChanges(changes, err == nil) })
		return err
	})
}

func (a *app) listChanges(c *project.Changes, succeeded bool) {
	const most = 40
	total := len(c.Added) + len(c.Updated) + len(c.Removed) + len(c.Files)
	if total == 0 && succeeded {
		a.line("nothing to change")
	}
	for _, list := range []struct {
		verb  string
		infos []project.Info
	}{{"added", c.Added}, {"updated", c.Updated}, {"removed", c.Removed}} {
		if len(list.infos) > most {
			a.line("%-7s  %d resources; `gibbon ls` lists them", list.verb, len(list.infos))
			continue
		}
		for _, info := range list.infos {
			a.line("%-7s  %s", list.verb, info.Path)
		}
	}
	for _, f := range c.Files {
		switch {
		case f.To == "":
			a.line("deleted  %s", f.From)
		case f.Copy:
			a.line("copied   %s -> %s", f.From, f.To)
		default:
			a.line("moved    %s -> %s", f.From, f.To)
		}
	}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func oneLine(err error) string { return strings.Join(strings.Fields(err.Error()), " ") }
