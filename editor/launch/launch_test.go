package launch_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/launch"
)

func TestAFilesNameStaysOneWord(t *testing.T) {
	const name = `-r $(a) "b" {line}; c.as`
	file, _ := filepath.Abs(name)
	for command, want := range map[string][]string{
		`code -g {file}:{line}`:           {"code", "-g", file + ":7"},
		` "C:\My Tools\ed.exe"  +{line} `: {`C:\My Tools\ed.exe`, "+7", file},
		`{file}`:                          {"{file}", file},
	} {
		if got, err := launch.Words(command, name, 7); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v", command, got, err)
		}
	}
	for _, command := range []string{`"unclosed`, filepath.Join(t.TempDir(), "none")} {
		if err := launch.Edit(t.Context(), command, "a.as", 1); err == nil || !strings.Contains(err.Error(), "a.as") {
			t.Errorf("%s gives %v", command, err)
		}
	}
}
