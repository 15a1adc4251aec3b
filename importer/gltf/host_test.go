package gltf_test

import (
	"bufio"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/gltf"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// host reads from files, and derives each identity from an item's name and content.
type host struct {
	files  fs.FS
	images []string
	items  map[string][]importer.Item
}

func (h *host) ReadFile(path string) ([]byte, error) {
	if h.files == nil {
		return nil, fmt.Errorf("there is no file %q", path)
	}
	return fs.ReadFile(h.files, strings.TrimPrefix(path, "./"))
}

func (h *host) Image(path string) (resource.GUID, error) {
	_, err := h.ReadFile(path)
	h.images = append(h.images, path)
	return resource.GUID{}.Derive(path), err
}

func (h *host) Identify(typ string, items []importer.Item) []resource.GUID {
	h.items[typ] = items
	guids, repeats := make([]resource.GUID, len(items)), map[resource.GUID]int{}
	for i, item := range items {
		g := resource.GUID{}.Derive(typ, item.Name, item.Content.String())
		guids[i] = g.Derive(strconv.Itoa(repeats[g]))
		repeats[g]++
	}
	return guids
}

func (h *host) IdentifyNodes(items []importer.Item) (ids []resource.NodeID) {
	for _, g := range h.Identify("node", items) {
		ids = append(ids, resource.NodeID(g.String()[:12]))
	}
	return ids
}

// imported is a result with the host that served it.
type imported struct {
	importer.Result
	*host
	tb testing.TB
}

func tryImport(tb testing.TB, data []byte, files fs.FS) (imported, error) {
	h := &host{files: files, items: map[string][]importer.Item{}}
	result, err := gltf.Importer().Import(tb.Context(), importer.Source{Name: "model", Data: data, Host: h})
	return imported{result, h, tb}, err
}

func mustImport(tb testing.TB, data []byte, files fs.FS) imported {
	tb.Helper()
	m, err := tryImport(tb, data, files)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func importFile(tb testing.TB, path string) imported {
	tb.Helper()
	return mustImport(tb, fixture.Must(os.ReadFile(path)), os.DirFS(filepath.Dir(path)))
}

func decode[T any](v resource.Value) *T {
	x := new(T)
	return fixture.Must(x, resource.Decode(v, x))
}

func unpack[T any](data []byte) *T {
	x := new(T)
	fixture.Must(resource.Unpack(data, x))
	return x
}

func (m imported) ofType(typ string) (assets []importer.Asset) {
	for _, a := range m.Assets {
		if a.Type == typ {
			assets = append(assets, a)
		}
	}
	return assets
}

func (m imported) asset(g resource.GUID) importer.Asset {
	for _, a := range m.Assets {
		if a.GUID == g {
			return a
		}
	}
	m.tb.Fatalf("no asset has the guid %s", g)
	return importer.Asset{}
}

// primitives returns those of the first mesh.
func (m imported) primitives() []resource.Primitive {
	return unpack[resource.Geometry](m.ofType(resource.TypeMesh)[0].Payload).Primitives
}

func (m imported) nodes() []resource.Placed {
	nodes, orphans, err := resource.Expand(m.Assets[0].GUID, func(g resource.GUID) (*resource.Scene, error) {
		return decode[resource.Scene](m.asset(g).Properties), nil
	})
	if err != nil || len(orphans) > 0 {
		m.tb.Fatalf("expanding the scene: %v, orphans %v", err, orphans)
	}
	return nodes
}

func (m imported) node(name string) resource.Placed {
	for _, n := range m.nodes() {
		if n.Properties.Get("name").Text == name {
			return n
		}
	}
	m.tb.Fatalf("no node is called %q", name)
	return resource.Placed{}
}

func (m imported) report() string {
	var lines []string
	for _, note := range m.Notes {
		lines = append(lines, note.Report())
	}
	return strings.Join(lines, "\n")
}

// check holds every asset to its type, and every reference to its target.
func (m imported) check() {
	types, registry := map[resource.GUID]string{}, resource.NewRegistry()
	for _, path := range m.images {
		types[resource.GUID{}.Derive(path)] = resource.TypeTexture
	}
	for _, a := range m.Assets {
		types[a.GUID] = a.Type
	}
	for _, a := range m.Assets {
		_, edges, err := registry.Bind(a.Type, fixture.Must(resource.ParseValue(a.Properties.AppendCanonical(nil))))
		if err != nil || a.Name == "" {
			m.tb.Fatalf("%s %q: %v", a.Type, a.Name, err)
		}
		for _, e := range edges {
			if e.Type != "" && types[e.GUID] != e.Type {
				m.tb.Fatalf("%s %q refers to a %q for a %s", a.Type, a.Name, types[e.GUID], e.Type)
			}
		}
		if a.Type == resource.TypeMesh {
			if g := unpack[resource.Geometry](a.Payload); len(g.Primitives) != len(a.Properties.Get("materials").Members) {
				m.tb.Fatalf("mesh %q has %d primitives and the materials %v", a.Name, len(g.Primitives), a.Properties.Get("materials"))
			}
		}
	}
	for _, note := range m.Notes {
		if note.Severity == diag.Error {
			m.tb.Fatalf("a note is an error: %v", note)
		}
	}
	m.nodes()
}

// extent is what expected.tsv says of a scene's geometry.
type extent struct {
	triangles int
	min, max  [3]float64
}

// near reports whether e is want, with bounds off by at most a share of its largest coordinate.
func (e extent) near(want extent, share float64) bool {
	var reach, off float64
	for i := range 3 {
		reach = max(reach, math.Abs(want.min[i]), math.Abs(want.max[i]))
		off = max(off, math.Abs(e.min[i]-want.min[i]), math.Abs(e.max[i]-want.max[i]))
	}
	return e.triangles == want.triangles && off <= share*reach
}

type matrix [16]float64

func (a matrix) times(b matrix) (c matrix) {
	for i := range c {
		for k := range 4 {
			c[i] += a[4*k+i%4] * b[i/4*4+k]
		}
	}
	return c
}

// trs rotates each axis by v + 2w(q×v) + 2q×(q×v), which owes nothing to the importer's matrices.
func trs(t [3]float32, q [4]float32, s [3]float32) matrix {
	cross := func(v [3]float64) (c [3]float64) {
		for i := range c {
			c[i] = float64(q[(i+1)%3])*v[(i+2)%3] - float64(q[(i+2)%3])*v[(i+1)%3]
		}
		return c
	}
	m := matrix{15: 1}
	for c := range 3 {
		var v [3]float64
		v[c], m[12+c] = float64(s[c]), float64(t[c])
		for r := range 3 {
			m[4*c+r] = v[r] + 2*float64(q[3])*cross(v)[r] + 2*cross(cross(v))[r]
		}
	}
	return m
}

func local(n *resource.Node) matrix {
	m := trs(n.Translation, n.Rotation, n.Scale)
	if n.Matrix == nil {
		return m
	}
	var first matrix
	for i, x := range n.Matrix {
		first[i] = float64(x)
	}
	return m.times(first)
}

// extent measures the main scene as the corpus's README defines.
func (m imported) extent() extent {
	inf := math.Inf(1)
	e := extent{min: [3]float64{inf, inf, inf}, max: [3]float64{-inf, -inf, -inf}}
	var worlds []matrix
	for _, placed := range m.nodes() {
		n := decode[resource.Typed[resource.MeshNode]](placed.Properties)
		world := local(&n.Node)
		if placed.Parent >= 0 {
			world = worlds[placed.Parent].times(world)
		}
		if worlds = append(worlds, world); n.Type != resource.NodeMesh {
			continue
		}
		copies := []matrix{world}
		if len(n.Own.Instances) > 0 {
			copies = nil
		}
		for _, x := range n.Own.Instances {
			copies = append(copies, world.times(trs([3]float32(x[:3]), [4]float32(x[3:7]), [3]float32(x[7:]))))
		}
		for _, p := range unpack[resource.Geometry](m.asset(n.Own.Mesh.GUID).Payload).Primitives {
			if p.Topology == resource.Triangles {
				e.triangles += len(copies) * len(p.Indices) / 3
			}
			seen := make([]bool, len(p.Positions)/3)
			for _, v := range p.Indices {
				if !seen[v] {
					seen[v] = true
					e.include(copies, p.Positions[3*v:])
				}
			}
		}
	}
	return e
}

func (e *extent) include(copies []matrix, p []float32) {
	for c := range copies {
		for i, w := 0, &copies[c]; i < 3; i++ {
			x := w[i]*float64(p[0]) + w[4+i]*float64(p[1]) + w[8+i]*float64(p[2]) + w[12+i]
			e.min[i], e.max[i] = min(e.min[i], x), max(e.max[i], x)
		}
	}
}

// expectation is a row of expected.tsv.
type expectation struct {
	file, path string
	extent
	materials, images, animations, skins int
}

func expectations(tb testing.TB) (rows []expectation) {
	lines := bufio.NewScanner(strings.NewReader(string(fixture.Must(os.ReadFile(testenv.Corpus(tb, "gltf", "expected.tsv"))))))
	for lines.Scan(); lines.Scan(); {
		file, rest, _ := strings.Cut(lines.Text(), "\t")
		r := expectation{file: file, path: testenv.Corpus(tb, file)}
		fixture.Must(fmt.Sscan(rest, &r.triangles, &r.min[0], &r.min[1], &r.min[2], &r.max[0], &r.max[1], &r.max[2], &r.materials, &r.images, &r.animations, &r.skins))
		rows = append(rows, r)
	}
	return rows
}
