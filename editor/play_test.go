package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const mainScene = "content/main.scene.gres"

const vandal = `class Vandal : Node
{
    float power = 1;
    private int ticks;
    void OnReady() { Log::Info("power " + power); }
    void OnPhysicsTick(float seconds) { ticks++; }
    void OnUpdate(float seconds)
    {
        Wreck();
        if (Input::Pressed("fly-forward")) Log::Info("forward");
        if (Input::Released("fly-forward")) Log::Info("halt");
        if (Input::Pressed("fly-up")) Log::Info("pointer " + Input::pointer.x + " " + Input::pointer.y);
    }
    void Wreck() { transform.position.x += 1; name = "wrecked"; AddChild("litter").Destroy(); }
}`

func vandalized(t *testing.T) *project.Project {
	files := editortest.Crates()
	files["content/vandal.as"] = []byte(vandal)
	p := editortest.Project(t, files)
	editortest.Set(t, p, mainScene, "nodes.root.components.script", "Vandal")
	return p
}

func (e *editor) said(text string) bool {
	return slices.ContainsFunc(e.log.Lines, func(l workspace.Line) bool { return strings.HasPrefix(l.Cause, text) })
}

// playUntil takes the game's frames, without drawing the editor's.
func (s *sitting) playUntil(what string, holds func() bool) {
	s.tb.Helper()
	s.until(what, func() bool {
		s.session.play.frame()
		return holds()
	})
}

func TestPlayingChangesNoByte(t *testing.T) {
	p := vandalized(t)
	s := sit(t, p.Root, t.TempDir())
	play, store := s.session.play, s.session.ws.Documents
	s.pick(mainScene)
	f, err := document.Read(s.session.ws.Listing.State, s.session.current().Ref.GUID)
	fixture.Check(t, err)
	fixture.Check(t, store.Set("Power", []*document.Document{store.Open(f)}, strings.Fields("nodes root components script fields power"),
		func(int) resource.Value { return editortest.Value(t, "0.125") }))
	edited := func() string {
		undo, redo := store.Next()
		text := fmt.Sprint(undo, redo)
		for _, d := range store.Dirty() {
			text += string(d.Header().Properties.AppendCompact(nil))
		}
		return text
	}
	before, drafts := fixture.Snapshot(t, p.Root, ".gibbon"), edited()

	s.session.dock.Show(panelProfiler)
	s.click("tab:scene", "play-game")
	s.playUntil("the unsaved field", func() bool { return s.said("power 0.125") })
	if !s.session.dock.IsActive(play.beside) || !play.view.Focused() {
		t.Error("the game hides the scene, or has not the keyboard")
	}
	corner := play.view.Rect().Min()
	s.Move(corner.Add(ui.Point{X: 30, Y: 20}))
	s.Send(input.Event{Kind: input.KeyDown, Key: input.KeyE, Code: input.KeyE})
	s.Send(input.Event{Kind: input.KeyDown, Key: input.KeyW, Code: input.KeyW})
	s.Press("Ctrl+Z") // It is the game's.
	s.playUntil("the keys", func() bool { return s.said("forward") && s.said("pointer 30 20") })
	s.click("facts")
	s.playUntil("the key to be let go", func() bool { return s.said("halt") })

	s.click("pause-game")
	at := play.game.World.Time()
	for range 3 {
		s.playUntil("a frame", func() bool { return true })
	}
	s.want("the time in a pause", fmt.Sprint(play.game.World.Time()), fmt.Sprint(at))
	for range 4 {
		s.click("step-game")
		s.playUntil("the step", func() bool { return !play.stepping })
	}
	s.want("the time of four steps", fmt.Sprintf("%.4f", play.game.World.Time()-at), "0.0667")
	for _, table := range []string{"CPU", "GPU", "SCRIPTS"} {
		s.Widget(table)
	}

	fixture.Check(t, s.app.Step()) // The window's picture holds the game's, which now goes.
	s.Press("Ctrl+P")
	s.rest()
	fixture.Check(t, s.app.Step())
	if changed := before.Diff(fixture.Snapshot(t, p.Root, ".gibbon")); changed != nil || play.game != nil {
		t.Errorf("playing changed %v, or goes on", changed)
	}
	s.want("what is unsaved", edited(), drafts)

	// The next game starts afresh, and can end itself.
	s.log.Clear()
	s.Press("Ctrl+P")
	s.playUntil("the start", func() bool { return s.said("power") })
	fixture.Write(t, p.Abs("content/vandal.as"), []byte(strings.Replace(vandal, "Wreck();", `Log::Info("reloaded");`, 1)))
	s.playUntil("the new script", func() bool { return s.said("reloaded") })
	s.Send(input.Event{Kind: input.KeyDown, Key: input.KeyEscape, Code: input.KeyEscape})
	s.playUntil("the end", func() bool { return play.game == nil })

	play.start(resource.GUID{}.Derive("gone"))
	s.playUntil("the failure", func() bool { return play.game == nil })
	s.Widget("toast")
}
