package gltf_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/gltf"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// game is a project with one model, as it was after the last import.
type game struct {
	t       *testing.T
	project *project.Project
	headers map[resource.GUID]*resource.Header
	paths   map[resource.GUID]string
	scene   resource.GUID
}

func newGame(t *testing.T) *game {
	g, dir := &game{t: t}, t.TempDir()
	fixture.Must(0, os.Mkdir(filepath.Join(dir, project.SourceDir), 0o777))
	fixture.Must(0, os.WriteFile(filepath.Join(dir, project.SettingsName), fmt.Appendf(nil, `{"gibbon":1,"id":"%s"}`, resource.GUID{1}), 0o666))
	g.project = fixture.Must(project.Open(dir, project.Options{Importers: []importer.Importer{gltf.Importer()}}))
	return g
}

// save writes the model as an artist would, and imports it.
func (g *game) save(data []byte) {
	fixture.Must(0, os.WriteFile(g.project.Abs("source/yard.glb"), data, 0o666))
	session := fixture.Must(g.project.Lock(g.t.Context()))
	defer session.Close()
	if _, err := session.Import(g.t.Context(), project.ImportOptions{}); err != nil {
		g.t.Fatal(err)
	}
	g.headers, g.paths = map[resource.GUID]*resource.Header{}, map[resource.GUID]string{}
	for _, path := range fixture.Must(filepath.Glob(g.project.Abs("content/yard/*.gres"))) {
		name, _ := g.project.Rel(path)
		f := fixture.Must(g.project.OpenFile(name))
		g.headers[f.GUID], g.paths[f.GUID] = f.Header, name
		if f.Close(); f.Origin.Main {
			g.scene = f.GUID
		}
	}
}

// edit changes a resource as a person would.
func (g *game) edit(guid resource.GUID, edits string) {
	h := g.headers[guid]
	h.Properties = h.Properties.Merge(fixture.Must(resource.ParseValue([]byte(edits))))
	fixture.Must(0, os.WriteFile(g.project.Abs(g.paths[guid]), fixture.Must(h.Marshal()), 0o666))
}

func (g *game) guid(typ, name string) resource.GUID {
	for guid, h := range g.headers {
		if h.Type == typ && h.Origin.Key.Name == name && !h.Origin.Orphan {
			return guid
		}
	}
	g.t.Fatalf("there is no %s %q", typ, name)
	return resource.GUID{}
}

// nodes returns the scene's nodes by their paths of names, such as "Cart/Wheel".
func (g *game) nodes() map[string]resource.Placed {
	placed, _, err := resource.Expand(g.scene, func(guid resource.GUID) (*resource.Scene, error) {
		return decode[resource.Scene](g.headers[guid].Effective()), nil
	})
	nodes, paths := map[string]resource.Placed{}, []string{""}
	for _, n := range fixture.Must(placed, err)[1:] {
		paths = append(paths, strings.TrimPrefix(paths[n.Parent]+"/"+n.Properties.Get("name").Text, "/"))
		nodes[paths[len(paths)-1]] = n
	}
	return nodes
}

func (g *game) node(name string) resource.Placed {
	for _, n := range g.nodes() {
		if n.Properties.Get("name").Text == name {
			return n
		}
	}
	g.t.Fatalf("there is no node %q", name)
	return resource.Placed{}
}

// export is one of Blender's files. Names holds each thing's name in it, by "type/first name".
type export struct {
	File  string
	Names map[string]string
}

func (g *game) identities(e export) map[string]string {
	ids := map[string]string{"scene": g.scene.String()}
	for thing, name := range e.Names {
		if typ, _, _ := strings.Cut(thing, "/"); typ == "node" {
			ids[thing] = string(g.node(name).ID)
		} else {
			ids[thing] = g.guid(typ, name).String()
		}
	}
	return ids
}

// Each edit holds the first name of what it was made on, so one that ends up on
// another thing shows.
func (g *game) mark(e export) {
	for thing, name := range e.Names {
		switch typ, _, _ := strings.Cut(thing, "/"); typ {
		case "material":
			g.edit(g.guid(typ, name), fmt.Sprintf(`{"ior":2,"extras":%q}`, thing))
		case "node":
			g.edit(g.scene, fmt.Sprintf(`{"nodes":{%q:{"extras":%q},"added-%[1]s":{"name":%[2]q,"parent":%[1]q}}}`, g.node(name).ID, thing))
		}
	}
}

func (g *game) checkMarks(marked, now export) {
	for thing, name := range now.Names {
		want := ""
		if marked.Names[thing] != "" {
			want = thing
		}
		switch typ, _, _ := strings.Cut(thing, "/"); typ {
		case "material":
			equal(g.t, "the edit of "+thing, g.headers[g.guid(typ, name)].Effective().Get("extras").Text, want)
		case "node":
			n := g.node(name)
			if equal(g.t, "the override of "+thing, n.Properties.Get("extras").Text, want); want != "" {
				equal(g.t, "the child added to "+thing, g.node(thing).Properties.Get("parent").Text, string(n.ID))
			}
		}
	}
}

func TestBlenderExportsKeepEveryIdentityAndEdit(t *testing.T) {
	read := func(name string) []byte {
		return fixture.Must(os.ReadFile(filepath.Join(testenv.Root(), "testdata", "blender", name)))
	}
	var exports []export
	fixture.Must(0, json.Unmarshal(read("names.json"), &exports))
	last := len(exports) - 1
	histories := map[string][]export{"in turn": exports, "all at once": {exports[0], exports[last]}, "all undone at once": {exports[last], exports[0]}}
	for i := 2; i < last; i++ {
		histories["up to "+exports[i].File] = []export{exports[0], exports[i]}
	}
	for name, history := range histories {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			g.save(read(history[0].File))
			first := g.identities(history[0])
			g.mark(history[0])
			for _, e := range history[1:] {
				g.save(read(e.File))
				for thing, id := range g.identities(e) {
					if was, old := first[thing]; old && id != was {
						t.Errorf("%s: %s lost its identity", e.File, thing)
					} else if !old && slices.Contains(slices.Collect(maps.Values(first)), id) {
						t.Errorf("%s: the new %s took another's identity", e.File, thing)
					}
				}
				g.checkMarks(history[0], e)
			}
		})
	}
}

func TestLikeNamedPartsStayWithTheirAssemblies(t *testing.T) {
	const cars = 6
	model := func(shift int, order, name func(i int) int) []byte {
		var nodes []string
		for at := range cars {
			nodes = append(nodes, fmt.Sprintf(`{"name":"Car%d","translation":[%d,0,0],"children":[%d]},{"name":"Wheel","translation":[0,1,0]}`, name(order(at)), order(at)+shift, 2*at+1))
		}
		return glb(file(`"nodes":[`+strings.Join(nodes, ",")+`]`), nil)
	}
	same, reversed := func(i int) int { return i }, func(i int) int { return cars - 1 - i }
	g := newGame(t)
	g.save(model(1, same, same))
	first := g.nodes()
	check := func(change string, name func(i int) int) {
		now := g.nodes()
		for i := range cars {
			for _, path := range []string{"Car%d", "Car%d/Wheel"} {
				equal(t, change+" "+fmt.Sprintf(path, i), now[fmt.Sprintf(path, name(i))].ID, first[fmt.Sprintf(path, i)].ID)
			}
		}
	}
	g.save(model(10, reversed, same))
	check("moved and reordered", same)
	g.save(model(10, same, reversed))
	check("names swapped", reversed)
}

func TestAPartEditedInEveryInstanceStaysWithItsOwn(t *testing.T) {
	const trees = 4
	model := func(height, shift int, order, name func(i int) int) []byte {
		var nodes []string
		for at := range trees {
			nodes = append(nodes, fmt.Sprintf(`{"name":"Tree%d","translation":[%d,0,0],"children":[%d]},
				{"name":"Trunk","translation":[0,%d,0],"children":[%d]},{"name":"Nest","translation":[0,0,%[4]d]}`,
				name(order(at)), order(at)+shift, 3*at+1, height, 3*at+2))
		}
		return glb(file(`"nodes":[`+strings.Join(nodes, ",")+`]`), nil)
	}
	same, reversed := func(i int) int { return i }, func(i int) int { return trees - 1 - i }
	renamed := func(i int) int { return i + trees }
	for change, c := range map[string]struct {
		shift int
		name  func(i int) int
	}{"edited": {1, same}, "edited and moved": {10, same}, "edited and renamed": {1, renamed}} {
		g := newGame(t)
		g.save(model(1, 1, same, same))
		first := g.nodes()
		g.save(model(2, c.shift, reversed, c.name))
		now := g.nodes()
		for i := range trees {
			for _, path := range []string{"Tree%d/Trunk", "Tree%d/Trunk/Nest"} {
				equal(t, change+" "+fmt.Sprintf(path, i), now[fmt.Sprintf(path, c.name(i))].ID, first[fmt.Sprintf(path, i)].ID)
			}
		}
	}
}

func TestAMeshThatIsRenamedAndStretchedKeepsItsGUID(t *testing.T) {
	model := func(name string, positions []float32, indices ...uint16) []byte {
		return glb(file(fmt.Sprintf(`"nodes":[{"name":%q,"mesh":0}],"meshes":[{"name":%[1]q,"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
			"accessors":[%s,{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}]`, name, corners), positions, indices), nil)
	}
	g := newGame(t)
	g.save(model("Sail", square, 0, 1, 2, 1, 3, 2))
	mesh, node := g.guid(resource.TypeMesh, "Sail"), g.node("Sail").ID
	// With its corners moved, Blender splits the quad along its other diagonal.
	g.save(model("Jib", []float32{0, 0, 1, 2, 0, 1, 0, 3, 1, 1, 1, 1}, 0, 1, 3, 0, 3, 2))
	equal(t, "the mesh", g.guid(resource.TypeMesh, "Jib"), mesh)
	equal(t, "its node", g.node("Jib").ID, node)
}
