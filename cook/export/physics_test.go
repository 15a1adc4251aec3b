package export

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestPhysicsShipsOnlyWithAGameThatUsesIt(t *testing.T) {
	testenv.UseAddOns(t)
	g := newDraft(t)
	g.settings(`"name": "Bäume: 2", "start": "content/main.scene.gres"`)
	write := func(components, base string) {
		fixture.Write(t, g.Abs("content/a.as"), []byte("class A : "+base+" {}"))
		fixture.Write(t, g.Abs("content/main.scene.gres"), []byte(`{"gres": 1, "guid": "0123456789abcdef0123456789abcdef", "type": "scene",
			"properties": {"nodes": {"a": {"components": {"script": {"$script": "A"}`+components+`}}}}}`))
	}
	dir := "addons/jolt-" + addon.Version("jolt")
	for _, use := range [][2]string{{`, "collider": {}`, "Node"}, {"", "Character"}} {
		write(use[0], use[1])
		g.export()
		if g.holds(program, dir+"/jolt-physics.wasm.wasm", dir+"/LICENSE-Jolt.txt"); !strings.Contains(g.exported()[NoticesName], "JoltPhysics") {
			t.Error("the notices do not name Jolt")
		}
	}
	t.Setenv("GIBBON_HOME", t.TempDir())
	g.refused(g.options, "gibbon setup jolt")
	write("", "Node")
	g.export()
	g.holds(program)
}
