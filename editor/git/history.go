package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// The most commits of a history, and the most bytes of a diff.
const (
	MaxCommits = 500
	MaxDiff    = 1 << 18
)

// Commit is one entry of a history.
type Commit struct {
	Hash, Author, Subject string
	Time                  time.Time
	// paths is what the file or folder was called then, and before if that differs, from the top of the clone.
	paths []string
}

// History returns the commits that changed a folder, or a file under any of its names, the latest first.
func History(ctx context.Context, dir, name string) (commits []Commit, err error) {
	if _, err := output(ctx, dir, "rev-parse", "--verify", "HEAD"); err != nil { // Nothing is committed yet.
		return nil, ctx.Err()
	}
	prefix, err := prefixOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	// An empty field, which no path or status is, starts each commit.
	args := []string{"-z", "--no-show-signature", "--no-relative", "--format=%x00%H%x00%at%x00%aN%x00%s", fmt.Sprint("--max-count=", MaxCommits)}
	if info, err := os.Stat(filepath.Join(dir, name)); err != nil || !info.IsDir() {
		args = append(args, "--follow", "--name-status")
	}
	out, err := output(ctx, dir, "log", append(args, "--", name)...)
	for fields := strings.Split(out, "\x00"); len(fields) > 4; {
		seconds, _ := strconv.ParseInt(fields[2], 10, 64) // A commit can be made without a time.
		c := Commit{Hash: fields[1], Time: time.Unix(seconds, 0), Author: fields[3], Subject: fields[4]}
		for fields = fields[5:]; len(fields) > 0 && fields[0] != ""; fields = fields[1:] {
			c.paths = append(c.paths, fields[0])
		}
		if c.paths == nil {
			c.paths = []string{"", prefix + name}
		}
		c.paths = c.paths[1:] // The first is the status.
		commits = append(commits, c)
	}
	return commits, err
}

// Show returns what a commit did to the file or folder in whose history it is, as a patch.
func Show(ctx context.Context, dir string, c Commit) (string, error) {
	up, err := output(ctx, dir, "rev-parse", "--show-cdup")
	if err != nil {
		return "", err
	}
	return patch(ctx, filepath.Join(dir, strings.TrimSpace(up)), "show", append([]string{"--no-show-signature", "--format=", c.Hash, "--"}, c.paths...)...)
}

// Diff returns how a file differs from the last commit, as a patch. That of a new file is empty.
func Diff(ctx context.Context, dir string, c Change) (string, error) {
	switch c.State {
	case Untracked, Added:
		return "", nil
	case Renamed:
		return patch(ctx, dir, "diff", "--relative", "HEAD", "--", c.From, c.Path)
	}
	return patch(ctx, dir, "diff", "--relative", "HEAD", "--", c.Path)
}

// patch stops git once it has printed MaxDiff bytes.
func patch(ctx context.Context, dir, verb string, args ...string) (string, error) {
	wanted, enough := context.WithCancel(ctx)
	defer enough()
	out := head{enough: enough}
	err := finish(wanted, command(wanted, dir, append([]string{verb, "--no-color", "--no-ext-diff", "--find-renames"}, args...)...), verb, &out)
	if len(out.text) == MaxDiff {
		err = ctx.Err()
	}
	return string(out.text), err
}

// head keeps the first MaxDiff bytes that it is given.
type head struct {
	text   []byte
	enough func()
}

func (h *head) Write(p []byte) (int, error) {
	if h.text = append(h.text, p[:min(len(p), MaxDiff-len(h.text))]...); len(h.text) == MaxDiff {
		h.enough()
	}
	return len(p), nil
}

// Lines returns a patch as people read it: each file's header is one line that starts with "=".
func Lines(patch string) (lines []string) {
	header := false
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		if names, ok := strings.CutPrefix(line, "diff --git "); ok {
			header, lines = true, append(lines, "= "+strings.Trim(names[strings.LastIndex(names, "/")+1:], `"`))
			continue
		}
		header = header && !strings.HasPrefix(line, "@@")
		if word, _, _ := strings.Cut(line, " "); !header || word != "index" && word != "---" && word != "+++" {
			lines = append(lines, line)
		}
	}
	if len(patch) == MaxDiff {
		lines = append(lines, "@@ The rest is left out. @@")
	}
	return lines
}
