// Package diag is how Gibbon tells people what is wrong: a stable code, the
// file and the place in it, the cause and the remedy.
//
// A Diagnostic is plain data, so it can be stored with a cook result and
// replayed. It is also an error; several travel together through errors.Join.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/gibbon-engine/gibbon/internal/rarely"
)

// Code names a kind of problem as "area.kind", such as "gltf.extension".
// Codes are stable, so tools may match on them.
type Code string

// Severity says whether a diagnostic stops the work.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Diagnostic is one message to a person. Code that does not know the file
// leaves it empty, and its caller fills it in with [In].
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	File     string   `json:"file,omitempty"`
	Place    string   `json:"place,omitempty"`
	Cause    string   `json:"cause"`
	Remedy   string   `json:"remedy,omitempty"`

	wrapped error
}

// Errorf returns a diagnostic that stops the work. As in fmt.Errorf, %w wraps.
func Errorf(code Code, format string, args ...any) Diagnostic {
	err := fmt.Errorf(format, args...)
	return Diagnostic{Severity: Error, Code: code, Cause: err.Error(), wrapped: errors.Unwrap(err)}
}

// Warningf returns a diagnostic about a result that is probably not the one wanted.
func Warningf(code Code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Code: code, Cause: fmt.Sprintf(format, args...)}
}

// Notef returns a diagnostic that only informs.
func Notef(code Code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Note, Code: code, Cause: fmt.Sprintf(format, args...)}
}

// In sets the file.
func (d Diagnostic) In(file string) Diagnostic {
	d.File = file
	return d
}

// At sets the place in the file, such as "line 3" or "meshes[2].primitives[0]".
func (d Diagnostic) At(format string, args ...any) Diagnostic {
	d.Place = fmt.Sprintf(format, args...)
	return d
}

// Fix sets the remedy.
func (d Diagnostic) Fix(format string, args ...any) Diagnostic {
	d.Remedy = fmt.Sprintf(format, args...)
	return d
}

// Wrapping makes errors.Is find err, without adding to the text.
func (d Diagnostic) Wrapping(err error) Diagnostic {
	d.wrapped = err
	return d
}

// Error gives the file, the place, the cause and the remedy on one line.
func (d Diagnostic) Error() string {
	if d.Remedy == "" {
		return d.summary()
	}
	return d.summary() + " (" + d.Remedy + ")"
}

// Unwrap returns the error that Errorf wrapped, if any.
func (d Diagnostic) Unwrap() error { return d.wrapped }

// Report is the form printed for people. Control characters in users' names
// are escaped, so they cannot drive the terminal.
func (d Diagnostic) Report() string {
	s := string(d.Severity) + "[" + string(d.Code) + "]: " + Printable(d.summary())
	if d.Remedy != "" {
		s += "\n  fix: " + Printable(d.Remedy)
	}
	return s
}

func (d Diagnostic) summary() string {
	parts := slices.DeleteFunc([]string{d.File, d.Place, d.Cause}, func(s string) bool { return s == "" })
	return strings.Join(parts, ": ")
}

// Printable escapes the control characters in s.
func Printable(s string) string {
	control := func(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }
	if !strings.ContainsFunc(s, control) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if control(r) {
			fmt.Fprintf(&b, `\x%02x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// List flattens err into its diagnostics. An error that holds none becomes one
// with the given code, or with "io" where the file system reported it.
func List(err error, code Code) []Diagnostic {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []Diagnostic
		for _, e := range joined.Unwrap() {
			all = append(all, List(e, code)...)
		}
		return all
	}
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return []Diagnostic{d}
	}
	if p, ok := errors.AsType[*fs.PathError](err); ok {
		return []Diagnostic{ofFile(p.Path, p.Op, p.Err)}
	}
	if l, ok := errors.AsType[*os.LinkError](err); ok {
		return []Diagnostic{ofFile(l.New, "replace", l.Err)}
	}
	return []Diagnostic{Errorf(code, "%w", err)}
}

func ofFile(file, op string, err error) Diagnostic {
	d := Errorf("io", "cannot %s it: %w", op, err).In(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Errorf("io", "there is no such file or folder").Wrapping(err).In(file).Fix("check the path")
	case errors.Is(err, fs.ErrPermission):
		return d.Fix(deniedRemedy)
	case errors.Is(err, errInUse):
		return d.Fix("close the program that has it open")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, errDiskFull):
		return d.Fix("make room on the disk")
	}
	return d
}

// In returns err as diagnostics that name file, unless they name one already.
func In(file string, code Code, err error) error {
	list := List(err, code)
	for i := range list {
		list[i].File = cmp.Or(list[i].File, file)
	}
	return Failures(list)
}

// Failures joins the diagnostics of severity Error, and is nil without any.
func Failures(list []Diagnostic) error {
	var errs []error
	for _, d := range list {
		if d.Severity == Error {
			errs = append(errs, d)
		}
	}
	return errors.Join(errs...)
}

// Sorted orders list by file and drops repeats, so that a report does not
// depend on which worker finished first.
func Sorted(list []Diagnostic) []Diagnostic {
	order := func(a, b Diagnostic) int {
		if c := strings.Compare(a.File, b.File); c != 0 {
			return c
		}
		// Comparing lengths first puts line 9 before line 10.
		return cmp.Or(len(a.Place)-len(b.Place), cmp.Compare(a.Place, b.Place), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Cause, b.Cause))
	}
	rarely.Sort(list, order)
	return slices.CompactFunc(list, func(a, b Diagnostic) bool { return order(a, b) == 0 })
}
