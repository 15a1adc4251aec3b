package editor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

func TestCodeOpensInTheUsersEditor(t *testing.T) {
	const name = "content/$(a b).as"
	p := editortest.Project(t, map[string][]byte{name: []byte("class A : Node\n{\n    wrong x;\n}\n")})
	s, copies := sit(t, p.Root, t.TempDir()), t.TempDir()
	s.configure(true, func(o *prefs.Settings) {
		o.CodeEditor = `"` + testenv.Program(t, "cp") + `" {file} "` + filepath.Join(copies, "{line}") + `"`
	})
	s.ClickAt(s.At("asset:"+name), input.ButtonLeft, 2)
	s.rest()
	s.until("the error", func() bool { return len(s.log.Lines) > 0 })
	s.session.followLine(s.log.Lines[len(s.log.Lines)-1].Diagnostic)
	s.rest()
	for _, line := range []string{"1", "3"} {
		_, err := os.Stat(filepath.Join(copies, line))
		fixture.Check(t, err)
	}
}

func TestEditingInputActions(t *testing.T) {
	const keys = "content/keys.inputmap.gres"
	p := editortest.Project(t, nil)
	editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) { return s.New(t.Context(), "", "inputmap", "keys") })
	s := sit(t, p.Root, t.TempDir())
	s.pick(keys)
	for _, name := range []string{"walk", "accept"} { // The second is there, and must not be emptied.
		s.click("add:actions")
		s.enter(name)
	}
	for _, e := range []input.Event{{Kind: input.KeyDown, Key: input.KeyZ, Code: input.KeyW}, {Kind: input.KeyDown, Key: input.KeyEscape, Code: input.KeyEscape}} {
		s.click("add:actions.walk")
		s.Send(e)
	}
	s.click("invert:actions.walk.1", "listen:actions.walk.1")
	s.Send(input.Event{Kind: input.PadMove, PadAxis: input.PadLeftY, Value: 0.1})
	s.Send(input.Event{Kind: input.PadDown, PadButton: input.DPadDown})
	s.click("add:actions.walk", "Choose from a list…")
	s.enter("mouse/y")
	s.click("remove:actions.cancel")
	s.saveAll()
	s.want("the actions", stored(t, p, keys, "actions"), `{"accept":["key/enter","gamepad/south"],"walk":["key/w","-gamepad/dpad-down","mouse/y"]}`)
}
