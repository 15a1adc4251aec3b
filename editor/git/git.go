// Package git is version control for a project's files, through the user's own git
// and git-lfs: status, add, revert, history and locks.
//
// Paths have slashes and are relative to the folder that a function is given. They
// reach git as names, never as options or patterns. Reading takes none of git's
// locks, and nothing asks a question on a terminal. Any goroutine may call it.
package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
)

// command returns git, to be run in dir.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// A clone's own configuration may name a monitor, which is a program to run.
	common := []string{"--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "-C", dir}
	cmd := exec.CommandContext(ctx, "git", append(common, args...)...)
	cmd.Env = append(cmd.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_GLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0")
	// An interrupted git removes its lock files and ends its children. A killed one does neither.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, time.Second
	return cmd
}

// finish runs a command. Its error has what git said.
func finish(ctx context.Context, cmd *exec.Cmd, verb string, out io.Writer) error {
	var said bytes.Buffer
	cmd.Stdout, cmd.Stderr = out, &said
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil, errors.Is(err, exec.ErrWaitDelay): // A helper for credentials may stay, with the pipes open.
		return nil
	}
	code := diag.Code("git." + verb[strings.LastIndexByte(verb, ' ')+1:])
	return diag.Errorf(code, "git %s failed: %s", verb, cmp.Or(strings.TrimRight(strings.TrimSpace(said.String()), "."), err.Error()))
}

// output returns what a verb of git, which may be two words, prints.
func output(ctx context.Context, dir, verb string, args ...string) (string, error) {
	var out strings.Builder
	err := finish(ctx, command(ctx, dir, append(strings.Fields(verb), args...)...), verb, &out)
	return out.String(), err
}

// onFiles runs a verb on any number of files, and for none does nothing.
func onFiles(ctx context.Context, dir string, files []string, verb string, args ...string) error {
	if len(files) == 0 {
		return nil
	}
	list := []string{"--pathspec-from-file=-", "--pathspec-file-nul"}
	if verb == "update-index" {
		list = []string{"-z", "--stdin"}
	}
	cmd := command(ctx, dir, slices.Concat([]string{verb}, args, list)...)
	cmd.Stdin = strings.NewReader(strings.Join(files, "\x00"))
	return finish(ctx, cmd, verb, nil)
}

// prefixOf returns the way from the top of the clone to dir, with a slash at its end unless it is empty.
func prefixOf(ctx context.Context, dir string) (string, error) {
	prefix, err := output(ctx, dir, "rev-parse", "--show-prefix")
	return strings.TrimSuffix(prefix, "\n"), err
}
