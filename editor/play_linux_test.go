package editor

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/prefs"
)

const looker = `class Looker : Node
{
    private float turned;
    void OnReady() { Input::captured = true; }
    void OnUpdate(float seconds)
    {
        turned += abs(Input::Travel("orbit-turn", seconds));
        if (Input::Released("fly-up")) { Log::Info(turned > 0 ? "turned" : "still"); Input::captured = false; Find("form").hidden = false; }
    }
    void Greet(string name) { Log::Info("hello " + name); }
}`

func TestAGameHasThePointerAndTheKeysInAWindow(t *testing.T) {
	p := editortest.Project(t, map[string][]byte{"content/looker.as": []byte(looker)})
	for _, set := range []string{
		"root.components.script=Looker", "form.type=screen", "form.hidden=true", "entry.type=textfield", "entry.parent=form", "entry.focus=true",
		"entry.signals.submitted.to=node:root", "entry.signals.submitted.call=Greet",
	} {
		key, value, _ := strings.Cut(set, "=")
		editortest.Set(t, p, mainScene, "nodes."+key, value)
	}
	d := newDesk(t, Options{Path: p.Root, Prefs: prefs.Folder(t.TempDir()), Width: 900, Height: 600})
	captures := func(on bool) {
		d.await("the pointer", func(e *editor) bool { return e.session.play.loaded && (e.session.play.captor != nil) == on })
	}
	said := func(text string) {
		d.await(text, func(e *editor) bool {
			return e.said(text)
		})
	}
	d.click("play-game")
	captures(true)
	d.xdotool("key", "shift+Escape")
	captures(false)
	d.click("game-view")
	captures(true)
	d.xdotool("mousedown", "1", "mousemove_relative", "40", "0", "mousemove_relative", "40", "0", "mouseup", "1", "key", "e")
	said("turned")
	captures(false)
	d.typeText("Ada\n")
	said("hello Ada")
	d.xdotool("key", "ctrl+p")
	d.await("the end", func(e *editor) bool { return e.session.play.game == nil })
}
