package editor

import (
	"encoding/base64"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
)

// inClone commits the crates, with scenes and materials lockable.
func inClone(t *testing.T) (*project.Project, func(...string) string, *editortest.LockServer) {
	p := editortest.Project(t, editortest.Crates())
	run := editortest.Clone(t, p.Root)
	server := editortest.ServeLocks(t, run, "ada")
	run("config", "lfs.setlockablereadonly", "false")
	fixture.Write(t, p.Abs(".gitattributes"), []byte("*.gres lockable\n"))
	run("add", ".")
	run("commit", "-m", "Add the yard")
	return p, run, server
}

func TestAddingRevertingAndHistory(t *testing.T) {
	p, run, _ := inClone(t)
	editortest.Set(t, p, crate, "roughness", "0.25")
	run("commit", "-am", "Polish the crate")
	editortest.Set(t, p, crate, "roughness", "0.75")
	editortest.Set(t, p, barrel, "roughness", "0.5")
	mine, err := os.ReadFile(p.Abs(crate))
	fixture.Check(t, err)
	home := t.TempDir()
	s := sit(t, p.Root, home)
	v := s.session.versions

	s.pick(barrel)
	s.rightClick("asset:" + barrel)
	s.click("Add to git")
	s.want("what is staged", run("diff", "--cached", "--name-only"), barrel+"\n")

	s.session.dock.Show(panelVersions)
	s.click("git-row:" + crate)
	if patch := strings.Join(v.lines, "\n"); !strings.Contains(patch, `0.25`) || !strings.Contains(patch, `0.75`) {
		t.Errorf("the patch is %s", patch)
	}
	long := strings.Repeat("0123456789", 50)
	if v.showPatch("@@\n+"+long+"\n", ""); len(v.rows) < 4 || strings.ReplaceAll(strings.Join(v.rows[1:], ""), "+", "") != long {
		t.Errorf("a long line is shown as %q", v.rows)
	}
	s.click("git:revert", "Cancel")
	s.want("the roughness that was not reverted", stored(t, p, crate, "roughness"), "0.75")
	s.click("git:revert", "Revert")
	s.want("the roughness", stored(t, p, crate, "roughness"), "0.25")
	s.want("the other's", stored(t, p, barrel, "roughness"), "0.5")
	copies, _ := filepath.Glob(filepath.Join(home, "reverted/*/*", crate))
	if kept, _ := os.ReadFile(strings.Join(copies, "")); string(kept) != string(mine) || s.session.ws.Git.Paths[crate] != git.Clean {
		t.Errorf("the copies are %v, and the status is %v", copies, s.session.ws.Git)
	}

	s.pick(crate)
	s.run(">history")
	if len(v.commits) != 2 || v.commits[0].Subject != "Polish the crate" || !strings.Contains(strings.Join(v.lines, "\n"), "0.25") {
		t.Errorf("the history is %v, and shows %q", v.commits, v.lines)
	}
}

func TestLocksWarnBeforeAnyChange(t *testing.T) {
	p, _, server := inClone(t)
	server.Hold("bo", crate)
	s := sit(t, p.Root, t.TempDir())
	before := fixture.Snapshot(t, p.Root, ".gibbon", ".git")
	s.pick(crate)
	s.Widget("lock:bo")
	for _, ask := range []string{">rename", ">delete", ">move to"} {
		s.run(ask)
		s.Widget("Go on")
		s.click("Cancel")
	}
	s.session.move([]string{"content/props/yard"}, "content")
	s.rest()
	s.Widget("Go on")
	s.click("Cancel")
	if changed := before.Diff(fixture.Snapshot(t, p.Root, ".gibbon", ".git")); changed != nil {
		t.Errorf("it changed %v", changed)
	}

	for _, answer := range []string{"Cancel", "Allow editing"} {
		s.click("number:roughness")
		s.enter("0.25")
		if s.click(answer); s.session.unsaved() {
			t.Errorf("it was edited before %s", answer)
		}
	}
	s.click("number:roughness")
	s.enter("0.25")
	s.saveAll()
	s.want("the roughness", stored(t, p, crate, "roughness"), "0.25")

	s.pick(barrel)
	s.rightClick("asset:" + barrel)
	s.click("Lock")
	s.want("the locks", strings.Join(server.Held(), ", "), "bo "+crate+", ada "+barrel)
	s.Widget("lock:you")
	s.run(">unlock")
	s.want("the locks", strings.Join(server.Held(), ", "), "bo "+crate)
}

func TestRevertingAModelTakesItsSourceAndParts(t *testing.T) {
	p, run, _ := inClone(t)
	fixture.Write(t, p.Abs("source/props/yard.gltf"), fixture.GLTF(fixture.Object{Name: "Crate", Shape: 2, Image: "wood.png"}, fixture.Object{Name: "Barrel", Shape: 1, At: 5}))
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return s.Import(t.Context(), project.ImportOptions{})
	})
	s := sit(t, p.Root, t.TempDir())
	s.pick("source/props/yard.gltf")
	if changes := s.session.ws.Git.Changes; len(changes) < 3 {
		t.Fatalf("the import changed only %v", changes)
	}
	s.run(">revert to")
	s.click("Revert")
	s.leave()
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) {
		return s.Import(t.Context(), project.ImportOptions{})
	})
	s.want("the status", run("status", "--porcelain"), "")
}

func TestALockThatIsLearntOfLateStillWarns(t *testing.T) {
	p, _, server := inClone(t)
	s := sit(t, p.Root, t.TempDir())
	s.pick(crate)
	server.Hold("bo", crate)
	s.click("number:roughness")
	s.enter("0.25")
	s.saveAll()
	s.session.locks.read()
	s.rest()
	s.click("Stop editing")

	s.pick(crateMesh) // Another part of the same source.
	s.run(">import again")
	s.Widget("Go on")
}

func TestAModelIsAddedWithAllThatItNeeds(t *testing.T) {
	for _, chosen := range []string{yardScene, "content/props/yard"} {
		files := editortest.Crates()
		model := files["source/props/yard.gltf"]
		at := regexp.MustCompile(`data:[^,"]*,([^"]*)`).FindSubmatchIndex(model)
		buffer, err := base64.StdEncoding.DecodeString(string(model[at[2]:at[3]]))
		fixture.Check(t, err)
		files["source/props/yard.gltf"], files["source/props/yard.bin"] = slices.Concat(model[:at[0]], []byte("yard.bin"), model[at[1]:]), buffer
		files["source/other.png"] = fixture.PNG(2)
		p := editortest.Project(t, files)
		run := editortest.Clone(t, p.Root)
		s := sit(t, p.Root, t.TempDir())
		s.session.browser.goTo(path.Dir(chosen))
		s.rest()
		s.rightClick("asset:" + chosen)
		s.click("Add to git")
		s.want("what is left out", run("ls-files", "--others", "content/props", "source"), "source/other.png\n")
		s.leave()
	}
}
