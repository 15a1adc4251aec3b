package beacon_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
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

	// The reader holds D for two seconds.
	var keys bytes.Buffer
	recorder := input.NewRecorder(&keys)
	events := []input.Event{{Kind: input.KeyDown, Key: input.KeyD, Code: input.KeyD}}
	for range 120 {
		fixture.Check(t, recorder.Add(input.Frame{Nanoseconds: int64(player.DefaultStep), Events: events}))
		events = nil
	}
	fixture.Write(t, filepath.Join(dir, "keys.jsonl"), keys.Bytes())
	if log := run(t, dir, filepath.Join(dir, "shipped", "isle"), "--no-render", "--replay", "keys.jsonl"); story(log) != "You have the ember\n" {
		t.Errorf("walking to the ember gives:\n%s", log)
	}
}
