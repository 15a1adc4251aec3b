package project_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestHandEditedScenesMergeByPropertyWithTheirComments(t *testing.T) {
	const base = `// kept
{"properties": {
  // dropped
  "nodes": {
    "a": {"order": 1}, // reworded
    "root": {}, // disputed
  },
}}`
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(base) }
	ours := edit(`"root"`, "// mine\n"+`"b": {"order": 2}, "root"`, "disputed", "one view")
	theirs := resource.ByteOrderMark + edit(`"root"`, `"c": {"order": 3} /* theirs */, "root"`, "// dropped", "", "reworded", "anew", "disputed", "another", "\n", "\r\n")
	var files []string
	for _, text := range []string{base, ours, theirs} {
		files = append(files, filepath.Join(t.TempDir(), "scene"))
		fixture.Write(t, files[len(files)-1], []byte(text))
	}
	fixture.Check(t, project.MergeFiles(t.Context(), files[0], files[1], files[2]))

	merged := fixture.Read(t, files[1])
	v, err := resource.ParseText(merged)
	if fixture.Check(t, err); len(v.Get("properties", "nodes").Members) != 4 {
		t.Errorf("a node is lost:\n%s", merged)
	}
	for comment, want := range map[string]int{"kept": 1, "mine": 1, "theirs": 1, "anew": 1, "one view": 1, "another": 1, "dropped": 0, "reworded": 0, "disputed": 0} {
		if got := strings.Count(string(merged), comment); got != want {
			t.Errorf("the comment %q is there %d times, want %d:\n%s", comment, got, want, merged)
		}
	}
}
