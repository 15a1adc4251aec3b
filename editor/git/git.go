// Package git asks git how a project's files stand. It changes nothing, takes none
// of git's locks, and may be called from any goroutine.
package git

import (
	"context"
	"errors"
	"os/exec"
	"path"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// State is how a file differs from the last commit. A greater one matters more.
type State uint8

// The states.
const (
	Clean State = iota
	Untracked
	Added
	Renamed
	Modified
	Conflicted
)

func (s State) String() string {
	return [...]string{"unchanged", "untracked", "added", "renamed", "modified", "conflicted"}[s]
}

// Status is how the files below a folder stand. The zero Status is that outside a clone.
type Status struct {
	// Branch is empty outside a clone, and "(detached)" on no branch.
	Branch string
	// Paths holds the files that are not clean, relative to the folder, and each
	// folder above them with the greatest state in it.
	Paths map[string]State
}

// Read returns the status of the files below dir. Without git, or outside a clone, it is zero.
func Read(ctx context.Context, dir string) (Status, error) {
	run := func(args ...string) (string, error) {
		// A clone's own configuration may name a monitor, which is a program to run.
		common := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-C", dir}
		out, err := exec.CommandContext(ctx, "git", append(common, args...)...).Output()
		return string(out), err
	}
	prefix, err := run("rev-parse", "--show-prefix")
	if err != nil {
		return Status{}, ctx.Err()
	}
	out, err := run("status", "--porcelain=v2", "--branch", "--untracked-files=all", "-z", "--", ".")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return Status{}, diag.Warningf("git.status", "git status failed: %s", strings.TrimSpace(string(exit.Stderr))).In(dir)
	} else if err != nil {
		return Status{}, err
	}
	return parse(out, strings.TrimSuffix(prefix, "\n")), nil
}

func parse(out, prefix string) Status {
	s := Status{Paths: map[string]State{}}
	records := strings.Split(out, "\x00")
	for i := 0; i < len(records); i++ {
		kind, rest, _ := strings.Cut(records[i], " ")
		state, before := Modified, 7 // How many fields stand before the path.
		switch kind {
		case "#":
			if branch, ok := strings.CutPrefix(rest, "branch.head "); ok {
				s.Branch = branch
			}
			continue
		case "1":
			if strings.Contains(rest[:min(len(rest), 2)], "A") {
				state = Added
			}
		case "2":
			state, before = Renamed, 8
			i++ // The path that it had.
		case "u":
			state, before = Conflicted, 9
		case "?":
			state, before = Untracked, 0
		default:
			continue
		}
		fields := strings.SplitN(rest, " ", before+1)
		name := strings.TrimPrefix(fields[len(fields)-1], prefix)
		for ; name != "." && s.Paths[name] < state; name = path.Dir(name) {
			s.Paths[name] = state
		}
	}
	return s
}
