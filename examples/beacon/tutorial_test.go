package beacon_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestTheTutorialsCommandsMakeAGame(t *testing.T) {
	testenv.UseAddOns(t)
	t.Setenv("GIBBON_CACHE", t.TempDir())
	t.Setenv("GIBBON", testenv.Root())
	dir, page := t.TempDir(), string(fixture.Read(t, filepath.Join(testenv.Root(), "docs", "tutorial.md")))

	// Each block is either commands, or a file that the text before it names.
	var script strings.Builder
	for _, block := range regexp.MustCompile("(?s)(?:Save this as `([^`]+)`.*?)?```\\w+\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if file, text := block[1], block[2]; file == "" {
			script.WriteString(text)
		} else {
			fmt.Fprintf(&script, "cat >%s <<'EOF'\n%sEOF\n", file, text)
		}
	}
	out := run(t, dir, testenv.Program(t, "sh"), "-ec", script.String())
	if complaint := regexp.MustCompile(`(?m)^(warn|error).*`).FindString(out); complaint != "" {
		t.Errorf("the tutorial's reader is told: %s", complaint)
	}
	if !strings.HasSuffix(story(out), "\nYou have the ember\n") {
		t.Errorf("the walk does not end at the ember:\n%s", out)
	}
}
