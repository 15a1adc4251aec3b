package editor

import (
	"os"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

const turret = `class Gun : Node
{
    [range=0 10] float speed = 2;
    void OnUpdate(float seconds) { Emit("armed"); Log::Info("updated"); }
    void OnSignal(Signal@ signal) { Log::Info("heard"); }
}
class Turret : Gun
{
    Scene@ bullet;
    Light@ lamp;
    Gun@ twin;
    array<Node@> targets;
    void OnReady() { Log::Info("speed " + speed + ", " + lamp.name + ", " + targets[0].name); Emit("armed"); }
    void Fire() { Log::Info("fired"); }
}`

// armed opens a scene with a plain node and a light.
func armed(t *testing.T, at func(*testing.T, string) *sitting) (*sitting, *project.Project) {
	files := editortest.Crates()
	files["content/turret.as"] = []byte(turret)
	p := editortest.Project(t, files)
	editortest.Set(t, p, mainScene, "nodes.tower.name", "tower")
	editortest.Set(t, p, mainScene, "nodes.lamp.type", "light")
	s := at(t, p.Root)
	s.pick(mainScene)
	s.session.composer.open(s.session.current().Ref.GUID)
	s.rest()
	return s, p
}

func sitDown(t *testing.T, root string) *sitting { return sit(t, root, t.TempDir()) }

func (s *sitting) selectNamed(title string) *compose.Node {
	s.tb.Helper()
	scene := s.session.composer.scene
	for n := range scene.Root().Tree() {
		if n.Title() == title {
			scene.Select(n)
			s.rest()
			return n
		}
	}
	s.tb.Fatalf("there is no node %s", title)
	return nil
}

// offered returns the titles in the search that is open.
func (s *sitting) offered() string {
	var titles []string
	s.Draw()
	s.Widget("results").Walk(func(w *ui.Widget) bool {
		if title, ok := strings.CutPrefix(w.Name(), "result:"); ok {
			titles = append(titles, title)
		}
		return true
	})
	return strings.Join(titles, " ")
}

func TestAScriptsFieldsAndSignals(t *testing.T) {
	s, p := armed(t, sitDown)
	tower := s.selectNamed("tower")
	s.click("attach-script")
	s.enter("turret")
	s.click("number:speed")
	s.enter("4")
	for field, want := range map[string]string{"bullet": "None main yard", "lamp": "None lamp", "twin": "None tower"} {
		s.click("field:" + field)
		s.want("what fits "+field, s.offered(), want)
		s.Press("Escape")
	}
	s.click("add:targets")
	for _, drag := range [][2]string{{"tower", "lamp"}, {"lamp", "lamp"}, {"lamp", "twin"}, {"tower", "targets.0"}} {
		s.Drag(s.At("node:"+drag[0]), s.At("field:"+drag[1]))
		s.rest()
	}
	if nodes := s.session.composer.nodes(); len(nodes) != 1 || nodes[0] != tower {
		t.Fatal("dragging a node selected it")
	}
	s.click("add:signals")
	s.enter("armed")
	s.click("choose:signals.armed.call")
	s.want("the calls", s.offered(), "Fire show hide remove")
	s.enter("Fire")

	s.click("play-game")
	s.playUntil("the script", func() bool { return s.said("speed 4, lamp, tower") && s.said("fired") })
	s.click("play-game")

	// Another class keeps the fields that it has too, and that is one step.
	before := tower.Own()
	s.click("script-class")
	s.enter("gun")
	s.want("the script", string(tower.Own().Get("components", "script").AppendCompact(nil)), `{"$script":"Gun","fields":{"speed":4}}`)
	if s.click("undo"); !tower.Own().Equal(before) {
		t.Errorf("undoing left %s", tower.Own().AppendCompact(nil))
	}
	s.click("remove:signals.armed")
	if left := tower.Own().Get("signals"); len(left.Members) > 0 {
		t.Errorf("the signals are %s", left.AppendCompact(nil))
	}

	fixture.Write(t, p.Abs("content/turret.as"), []byte("class Turret : Node { int shots = 3; }"))
	s.session.ws.Refresh()
	s.until("the new field", func() bool { return s.surface().Find("number:shots") != nil })
	s.click("revert:speed")
	s.want("the speed", tower.Own().Get("components", "script", "fields", "speed").Text, "")
	fixture.Write(t, p.Abs("content/turret.as"), []byte("class Turret : Node { int shots = ; }"))
	s.session.ws.Refresh()
	s.until("the error", func() bool { return s.surface().Find("script-note") != nil })
}

func TestNewScriptIsOfTheNodesType(t *testing.T) {
	s, p := armed(t, sitDown)
	lamp := s.selectNamed("lamp")
	s.click("new-script")
	s.enter("light")
	if s.Widget("toast"); lamp.Has("script") {
		t.Error("a class was made to derive from itself")
	}
	s.click("new-script")
	s.enter("night-light")
	text, err := os.ReadFile(p.Abs("content/night-light.as"))
	if fixture.Check(t, err); !strings.HasPrefix(string(text), "class NightLight : Light\n") {
		t.Errorf("the script is %s", text)
	}
	s.want("the class", classNameOf(lamp), "NightLight")
	if x := s.session.scripts; x.fault != nil || x.classOf(lamp) == nil {
		t.Errorf("it is not among the classes: %v", x.fault)
	}
}

func TestAnInstanceDropsWhatItInherits(t *testing.T) {
	s, p := armed(t, func(t *testing.T, root string) *sitting {
		const post = "content/post.scene.gres"
		p, err := project.Open(root, project.Options{})
		fixture.Check(t, err)
		editortest.Change(t, p, func(s *project.Session) (*project.Changes, error) { return s.New(t.Context(), "", "scene", "post") })
		editortest.Set(t, p, post, "nodes.root.components.script", "Turret")
		editortest.Set(t, p, post, "nodes.root.components.script.fields.lamp", "node:root")
		editortest.Set(t, p, post, "nodes.root.signals.armed.call", "Fire")
		editortest.Set(t, p, mainScene, "nodes.tower.scene", post)
		return sitDown(t, root)
	})
	s.selectNamed("tower")
	s.click("remove:signals.armed", "script-class")
	s.enter("gun")
	if s.surface().Find("label:signals.armed") != nil || s.surface().Find("label:lamp") != nil {
		t.Error("the connection or the field still shows")
	}
	s.saveAll()
	s.session.ws.Check()
	s.rest()
	s.click("play-game")
	if s.playUntil("an update", func() bool { return s.said("updated") }); s.log.Counts()[diag.Error] > 0 || s.said("heard") {
		t.Errorf("the check of %s says %v", stored(t, p, mainScene), s.log.Lines)
	}
}
