package git_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

// awkward are names that git would take for options, patterns or revisions.
var awkward = []string{"--force", "-A", "*", "[ab]", ":(glob)**", ":!a", "HEAD", "é \"x\""}

// clone is a project in a folder of a clone.
type clone struct {
	*testing.T
	dir string
	git func(...string) string
}

func newClone(t *testing.T, committed ...string) clone {
	root := t.TempDir()
	c := clone{t, filepath.Join(root, "my game"), editortest.Clone(t, root)}
	for _, name := range committed {
		c.write(name, strings.Repeat("first "+name+"\n", 9))
	}
	c.git("add", ".")
	c.git("commit", "-m", "first")
	return c
}

func (c clone) write(name, text string) { fixture.Write(c, filepath.Join(c.dir, name), []byte(text)) }

func (c clone) status() git.Status {
	status, err := git.Read(c.Context(), c.dir)
	fixture.Check(c, err)
	return status
}

func TestEachNameMeansOneFile(t *testing.T) {
	c := newClone(t, append([]string{"a"}, awkward...)...)
	for _, name := range append([]string{"a"}, awkward...) {
		c.write(name, "second")
	}
	for _, name := range awkward {
		before := fixture.Snapshot(t, c.dir)
		_, err := git.Add(t.Context(), c.dir, c.status().Below(name))
		fixture.Check(t, err)
		if staged := c.git("diff", "--cached", "--name-only", "-z"); staged != "my game/"+name+"\x00" {
			t.Errorf("adding %s staged %q", name, staged)
		}
		patch, err := git.Diff(t.Context(), c.dir, c.status().Below(name)[0])
		if fixture.Check(t, err); strings.Count(patch, "+second") != 1 || !strings.Contains(patch, "-first "+name) {
			t.Errorf("the diff of %s is %s", name, patch)
		}
		_, err = git.Revert(t.Context(), c.dir, c.status().Below(name), t.TempDir())
		if fixture.Check(t, err); !slices.Equal(before.Diff(fixture.Snapshot(t, c.dir)), []string{name}) || c.status().Paths[name] != git.Clean {
			t.Errorf("reverting %s changed %v", name, before.Diff(fixture.Snapshot(t, c.dir)))
		}
	}
}

func TestRevertingLosesNothingElse(t *testing.T) {
	c := newClone(t, "d/changed", "d/gone", "d/old", "d/later", "d/taken", "d/now a folder", "d/was/folder", "d/uncached", "other")
	c.git("mv", "my game/d/old", "my game/d/new")
	c.git("mv", "my game/d/taken", "my game/d/moved")
	c.git("rm", "--cached", "my game/d/uncached")
	for _, name := range []string{"d/gone", "d/now a folder", "d/was"} {
		fixture.Check(t, os.RemoveAll(filepath.Join(c.dir, name)))
	}
	for _, name := range []string{"d/changed", "d/added", "d/untracked", "d/taken", "d/now a folder/file", "d/was", "other"} {
		c.write(name, "mine")
	}
	c.git("add", "my game/d/added")
	asked := c.status().Below("d")
	c.write("d/later", "changed while the question was open")
	before := fixture.Snapshot(t, c.dir)
	if _, err := git.Revert(t.Context(), c.dir, asked, filepath.Join(c.dir, "other")); err == nil || before.Diff(fixture.Snapshot(t, c.dir)) != nil {
		t.Fatal("it reverted what it could not copy")
	}
	copies := t.TempDir()
	_, err := git.Revert(t.Context(), c.dir, asked, copies)
	if kept, _ := os.ReadFile(filepath.Join(copies, "d/changed")); string(kept) != "mine" {
		t.Errorf("the copy is %q", kept)
	}
	if err == nil || strings.Count(err.Error(), "something else") != 3 {
		t.Errorf("the refusals are: %v", err)
	}
	changed := before.Diff(fixture.Snapshot(t, c.dir))
	if slices.Sort(changed); !slices.Equal(changed, []string{"d/changed", "d/gone", "d/new", "d/old"}) {
		t.Errorf("it changed %v", changed)
	}
	if paths := c.status().Paths; paths["d/added"] != git.Untracked || paths["d/changed"]+paths["d/gone"]+paths["d/old"]+paths["d/uncached"] != git.Clean {
		t.Errorf("afterwards: %v", paths)
	}
}

func TestHistoryFollowsARename(t *testing.T) {
	c := newClone(t, "d/*", "d/other")
	c.git("mv", "my game/d/*", "my game/-p")
	c.git("commit", "-m", "move")
	c.write("d/other", "unrelated")
	c.git("commit", "-a", "--allow-empty-message", "-m", "")
	c.write("-p", strings.Repeat("a long line of a large file\n", git.MaxDiff/10))
	c.git("commit", "-am", "grow")
	for name, want := range map[string][]string{"-p": {"grow", "move", "first"}, "d": {"", "move", "first"}, "never": nil} {
		commits, err := git.History(t.Context(), c.dir, name)
		fixture.Check(t, err)
		var subjects, patches []string
		for _, commit := range commits {
			patch, err := git.Show(t.Context(), c.dir, commit)
			if fixture.Check(t, err); commit.Author != "Ada" || commit.Time.Year() < 2020 || patch == "" {
				t.Errorf("%s: %+v did %q", name, commit, patch)
			}
			subjects, patches = append(subjects, commit.Subject), append(patches, patch)
		}
		if !slices.Equal(subjects, want) {
			t.Fatalf("the history of %s is %q", name, subjects)
		}
		if name == "-p" && (len(patches[0]) != git.MaxDiff || !strings.Contains(patches[1], "rename from") || strings.Contains(patches[2], "other")) {
			t.Errorf("the patches are %.200q", patches)
		}
	}
}

func TestLocksWithTheRealClient(t *testing.T) {
	mine := []string{"--force", "*", "d/é x"}
	c := newClone(t, append([]string{"d/theirs", "d-not-below"}, mine...)...)
	if git.UsesLFS(t.Context(), c.dir, "a.png") {
		t.Error("it uses LFS before it is told to")
	}
	if c.write(".gitattributes", "*.png lockable\n"); !git.UsesLFS(t.Context(), c.dir, "a.png") {
		t.Error("it does not use LFS")
	}
	server := editortest.ServeLocks(t, c.git, "ada")
	for _, name := range []string{"my game/d/theirs", "my game/d-not-below", "outside"} {
		server.Hold("bo", name)
	}
	for _, name := range mine {
		fixture.Check(t, git.Take(t.Context(), c.dir, name))
	}
	if err := git.Take(t.Context(), c.dir, "d/theirs"); err == nil || !strings.Contains(err.Error(), "locked by bo") {
		t.Errorf("taking another's lock: %v", err)
	}
	locks, err := git.ReadLocks(t.Context(), c.dir)
	if fixture.Check(t, err); len(locks) != 5 || len(locks.Below(true, "d", "*", "--force", "d/é x")) != 3 {
		t.Fatalf("the locks are %+v", locks)
	}
	theirs := locks.Below(false, "d")
	if len(theirs) != 1 || theirs[0].Owner != "bo" || theirs[0].Since.IsZero() || git.Release(t.Context(), c.dir, theirs[0]) == nil {
		t.Errorf("theirs are %+v, or could be released", theirs)
	}
	c.write("d/é x", "not committed")
	for _, l := range locks.Below(true, mine...) {
		if err := git.Release(t.Context(), c.dir, l); (err != nil) != (l.Path == "d/é x") {
			t.Errorf("releasing %s: %v", l.Path, err)
		}
	}
	if diff := cmp.Diff([]string{"ada my game/d/é x"}, server.Held()[3:]); diff != "" {
		t.Error(diff)
	}

	c.git("config", "lfs.url", server.URL+"/"+editortest.Reader)
	fixture.Check(t, os.RemoveAll(filepath.Join(c.dir, "../.git/lfs/cache")))
	if locks, err := git.ReadLocks(t.Context(), c.dir); err != nil || len(locks.Below(false, "d")) != 2 {
		t.Errorf("who may not push sees %+v, %v", locks, err)
	}
	c.git("config", "lfs.url", server.URL+"/ada")
	want, err := git.ReadLocks(t.Context(), c.dir)
	fixture.Check(t, err)
	c.git("config", "lfs.url", server.URL+"/"+editortest.Unlucky)
	if got, err := git.ReadLocks(t.Context(), c.dir); err == nil || !cmp.Equal(want, got) {
		t.Errorf("without the server: %+v, %v", got, err)
	}
}
