package git_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestStatusOfAProjectInsideAClone(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(root))
	dir := filepath.Join(root, "my game")
	run := func(args ...string) error {
		return exec.Command(testenv.Program(t, "git"), append([]string{"-C", dir, "-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...).Run()
	}
	write := func(name, text string) { fixture.Write(t, filepath.Join(dir, name), []byte(name+text)) }
	for _, name := range []string{"a/clean", "a/é changed", "b/old", "c/fought"} {
		write(name, "")
	}
	if status, err := git.Read(t.Context(), dir); err != nil || status.Branch != "" {
		t.Fatalf("outside a clone: %v, %v", status, err)
	}
	fixture.Check(t, run("init", "-b", "trunk", root))
	fixture.Check(t, run("add", "."))
	fixture.Check(t, run("commit", "-m", "first"))
	for _, branch := range []string{"theirs", "mine"} {
		fixture.Check(t, run("checkout", "-b", branch, "trunk"))
		write("c/fought", branch)
		fixture.Check(t, run("commit", "-am", branch))
	}
	if run("merge", "theirs") == nil {
		t.Fatal("the merge had no conflict")
	}
	write("a/é changed", "more")
	write("a/added", "")
	write("d/e/new", "")
	write("../elsewhere", "")
	fixture.Check(t, run("add", "a/added"))
	fixture.Check(t, run("mv", "b/old", "b/? new name"))
	got, err := git.Read(t.Context(), dir)
	fixture.Check(t, err)
	want := git.Status{Branch: "mine", Paths: map[string]git.State{
		"a": git.Modified, "a/é changed": git.Modified, "a/added": git.Added, "b": git.Renamed, "b/? new name": git.Renamed,
		"c": git.Conflicted, "c/fought": git.Conflicted, "d": git.Untracked, "d/e": git.Untracked, "d/e/new": git.Untracked,
	}, Changes: []git.Change{
		{Path: "a/added", State: git.Added, Staged: true}, {Path: "a/é changed", State: git.Modified},
		{Path: "b/? new name", From: "b/old", State: git.Renamed, Staged: true}, {Path: "c/fought", State: git.Conflicted}, {Path: "d/e/new", State: git.Untracked},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
