package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestALargeLevelSeesEachSceneThatItPlaces(t *testing.T) {
	g := newGame(t)
	write := func(name string, guid resource.GUID, nodes string) {
		g.write("content/"+name+".scene.gres", fmt.Appendf(nil, `{"gres": 1, "guid": "%s", "type": "scene", "properties": {"nodes": {%s}}}`, guid, nodes))
	}
	var nodes []string
	for i := range 100 {
		guid := resource.GUID{1, byte(i)}
		write(fmt.Sprint("prop", i), guid, fmt.Sprintf(`"part": {"name": "Part%d"}`, i))
		nodes = append(nodes, fmt.Sprintf(`"p%d": {"scene": {"$ref": "%s"}}`, i, guid))
	}
	write("level", resource.GUID{2}, strings.Join(nodes, ", "))
	const level = "content/level.scene.gres"
	g.do(g.set(level, "nodes.Part7.hidden=true", "nodes.Part70.name=Last", "nodes.Last.hidden=true"))
	for _, id := range []string{"p7/part", "p70/part"} {
		equal(t, g.header(level).Properties.Get("nodes", id, "hidden").Text, "true")
	}

	write("prop70", resource.GUID{1, 70}, "")
	g.want(g.check(), "scene.orphan", "p70/part")
	write("prop3", resource.GUID{1, 3}, `"a": {"parent": "a"}`)
	state := g.state()
	e, err := state.Resolve("", level)
	fixture.Check(t, err)
	if _, err := state.Inspect(e); err == nil || !strings.Contains(err.Error(), "prop3.scene.gres") {
		t.Errorf("a placed scene that cannot be read gives %v", err)
	}
}

func TestAReferenceToADeletedNodeIsReported(t *testing.T) {
	g := newGame(t)
	const level = "content/level.scene.gres"
	g.write(level, fmt.Appendf(nil, `{"gres": 1, "guid": "%s", "type": "scene", "properties": {"nodes": {
		"door": {"name": "Door"}, "bell": {"name": "Bell", "signals": {"ring": {"signal": "pressed", "to": {"$node": "door"}, "call": "hide"}}}}}}`, resource.GUID{2}))
	if found := fmt.Sprint(g.check()); strings.Contains(found, "is gone") {
		t.Errorf("with the door there, it found %s", found)
	}
	g.do(g.set(level, "nodes.Door.removed=true"))
	g.want(g.check(), "scene.orphan", "Bell refers to the node door")
}
