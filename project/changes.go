package project

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// Changes is what an operation did to the project's resources.
type Changes struct {
	Added   []Info `json:"added"`
	Updated []Info `json:"updated"`
	Removed []Info `json:"removed"`
	// Files lists the other files that were moved, copied or deleted, such as sources.
	Files []FileChange `json:"files,omitempty"`
	// Imported counts the sources that an importer ran on.
	Imported int `json:"imported"`
	// Diagnostics holds the failures too.
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

// FileChange is a file or folder that went to another path or, without To, was deleted.
type FileChange struct {
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	Copy bool   `json:"copy,omitzero"`
}

func (c *Changes) note(list ...diag.Diagnostic) { c.Diagnostics = append(c.Diagnostics, list...) }

// finish orders the report, and returns it with its failures and err.
func (c *Changes) finish(err error) (*Changes, error) {
	for _, list := range [][]Info{c.Added, c.Updated, c.Removed} {
		slices.SortFunc(list, func(a, b Info) int { return strings.Compare(a.Path, b.Path) })
	}
	c.Updated = slices.Compact(c.Updated)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return c, err
	}
	c.Diagnostics = diag.Sorted(append(c.Diagnostics, diag.List(err, "io")...))
	return c, diag.Failures(c.Diagnostics)
}
