package resource_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

var a, b, c = resource.GUID{0xa}, resource.GUID{0xb}, resource.GUID{0xc}

// parse reads JSON in which @a, @b and @c are references.
func parse(t *testing.T, text string) resource.Value {
	t.Helper()
	for name, g := range map[string]resource.GUID{"@a": a, "@b": b, "@c": c} {
		text = strings.ReplaceAll(text, name, `{"$ref": "`+g.String()+`"}`)
	}
	v, err := resource.ParseValue([]byte(text))
	fixture.Check(t, err)
	return v
}

func ExampleRegistry_Bind() {
	type Quest struct {
		Title  string
		Reward int          `gibbon:",default=10,range=0 1000"`
		Map    resource.Ref `gibbon:",asset=texture,usage=ui"`
	}
	registry := resource.NewRegistry()
	resource.Register[Quest](registry, "quest")

	quest := resource.Default[Quest]()
	quest.Title, quest.Map.GUID = "Find the key", resource.GUID{15: 1}
	properties, _ := resource.Encode(&quest)
	_, edges, _ := registry.Bind("quest", properties)
	fmt.Println(properties)
	fmt.Println(edges[0].Type, edges[0].Variant)
	// Output:
	// {"title": "Find the key", "map": {"$ref": "00000000000000000000000000000001"}}
	// texture ui
}

const authored = `{
  "type": "scene",
  "x-studio": {
    "owner": "Zoë \"Z\""
  },
  "gres": 1,
  "guid": "0a000000000000000000000000000000",
  "properties": {
    "nodes": {
      "zz": {
        "translation": [1.50, 0, 1e3], "wobble": {"$ref": "0b000000000000000000000000000000"},
        "id": "zz"},
      "root": {}
    },
    "future": [
      null,
      true
    ]
  }
}
`

func TestLoadingAndSavingChangesNoByte(t *testing.T) {
	h, _, err := resource.Parse([]byte(authored))
	fixture.Check(t, err)
	if text, _ := h.Marshal(); string(text) != authored {
		t.Errorf("saved as\n%s", text)
	}
	h.GUID = c
	if text, _ := h.Marshal(); string(text) != strings.Replace(authored, a.String(), c.String(), 1) {
		t.Errorf("one change saved as\n%s", text)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for what, text := range map[string]string{
		"a byte order mark": resource.ByteOrderMark + authored,
		"CRLF":              strings.ReplaceAll(authored, "\n", "\r\n"),
		"comments":          "// mine\n" + strings.Replace(authored, `"root": {}`, `"root": {}, /* last */`, 1) + "// end",
		"capitals":          strings.Replace(authored, "0a00", "0A00", 1),
	} {
		h, _, err := resource.Parse([]byte(text))
		if err != nil || h.GUID != a || !h.Properties.Equal(parse(t, authored).Get("properties")) {
			t.Errorf("%s: %v", what, err)
		}
	}
	for says, text := range map[string]string{
		"git lfs pull":                  "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
		"line 2: the file has git conf": "{\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}",
		"UTF-16":                        "\xff\xfe{\x00}\x00",
		`line 13: "zz" is listed twice`: strings.Replace(authored, `"root"`, `"zz"`, 1),
		"update Gibbon":                 strings.Replace(authored, `"gres": 1`, `"gres": 2`, 1),
		"nested more than":              strings.Repeat("[", 1<<20),
		"guid: \"7\" is not a guid":     strings.Replace(authored, a.String(), "7", 1),
		"this is not a resource":        "{}",
	} {
		if _, _, err := resource.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func withPayload(payload []byte) []byte {
	h := resource.Header{GUID: a, Type: "data"}
	h.SetPayload(payload)
	text, _ := h.Marshal()
	return append(text, payload...)
}

func TestEveryTruncationAndPayloadFlipIsCaught(t *testing.T) {
	file := withPayload([]byte("some\x00payload\r\n"))
	for size := range file {
		if _, _, err := resource.Parse(file[:size]); err == nil {
			t.Errorf("cut to %d, it parses", size)
		}
		flipped := bytes.Clone(file)
		flipped[size] ^= 1
		if _, payload, err := resource.Parse(flipped); err == nil && string(payload) != "some\x00payload\r\n" {
			t.Errorf("flipped at %d, it gives %q", size, payload)
		}
	}
}

type counted struct {
	*bytes.Reader
	read int
}

func (c *counted) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.Reader.ReadAt(p, offset)
}

func TestAHeaderIsReadWithoutItsPayload(t *testing.T) {
	r := &counted{Reader: bytes.NewReader(withPayload(make([]byte, 1<<20)))}
	if h, _, err := resource.ReadHeader(r, r.Size()); err != nil || h.Payload.Size != 1<<20 || r.read > 4096 {
		t.Errorf("read %d bytes: %v", r.read, err)
	}
}

type sample struct {
	Text    string `gibbon:",default=none"`
	On      bool   `gibbon:",default=true"`
	Small   int8
	Large   uint64
	Real    float32    `gibbon:",default=1"`
	Color   [3]float64 `gibbon:",default=1 1 1"`
	List    []int
	ByName  map[string][]bool
	Pointer *int
	ID      resource.GUID
}

func TestAnyValueSurvivesItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Make[sample]().Draw(t, "x")
		v, err := resource.Encode(&x)
		if err != nil {
			t.Skip("not finite")
		}
		text := v.AppendCanonical(nil)
		again, err := resource.ParseValue(text)
		if err != nil || !json.Valid(text) || !again.Equal(v) {
			t.Fatalf("%s: %v", text, err)
		}
		var y sample
		if err := resource.Decode(again, &y); err != nil {
			t.Fatal(err)
		}
		empty := cmp.FilterValues(func(a, b any) bool {
			k := reflect.ValueOf(a).Kind()
			return (k == reflect.Slice || k == reflect.Map) && reflect.ValueOf(a).Len()+reflect.ValueOf(b).Len() == 0
		}, cmp.Ignore())
		if diff := cmp.Diff(x, y, empty); diff != "" {
			t.Fatal(diff)
		}
	})
	if _, err := resource.Encode(&sample{Color: [3]float64{1: math.NaN()}}); err == nil || !strings.Contains(err.Error(), "color.1") {
		t.Errorf("NaN gave %v", err)
	}
}

func TestErrorsNameTheField(t *testing.T) {
	for _, c := range []struct{ typ, text, says string }{
		{"material", `{"roughness": 2}`, "roughness: 2 is not between 0 and 1"},
		{"material", `{"normalTexture": {"wrapU": "tile"}}`, `normalTexture.wrapU: "tile" is not one of repeat`},
		{"material", `{"baseColor": [1, 1, 1]}`, "baseColor: want a list of 4, found 3"},
		{"material", `{"emissive": [null, 1, 1]}`, "emissive.0: want a number, found null"},
		{"scene", `{"nodes": {"": {"parent": "a"}, "a": {"parent": "a"}}}`, "cannot be empty"},
		{"Material", `{}`, `must be spelled "material"`},
		{"mesh", `{"materials": ["wood"]}`, "materials.0: want a reference"},
		{"mesh", `{"materials": [{"$ref": "wood"}]}`, `materials.0.$ref: "wood" is not a guid`},
		{"mesh", `{"lods": 1.5}`, "lods: 1.5 is not a whole number"},
		{"scene", `{"nodes": {"n": {"type": "camera", "fov": "wide"}}}`, "nodes.n.fov: want a number, found the string"},
		{"scene", `{"nodes": {"x": {"parent": "y/in"}, "y": {"parent": "x"}}}`, "its own ancestor"},
	} {
		if _, _, err := resource.NewRegistry().Bind(c.typ, parse(t, c.text)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("want %q, got %v", c.says, err)
		}
	}
}

func TestReferencesAreFoundWhereverTheyStand(t *testing.T) {
	for _, c := range []struct{ typ, text, want string }{
		{"material", `{"baseColorTexture": {"texture": @a}, "normalTexture": {"texture": @a}, "occlusionTexture": {"texture": @b}}`, "a:texture:normal a:texture:color.opaque b:texture:gray"},
		{"material", `{"alphaMode": "mask", "alphaCutoff": 0.25, "baseColor": [1, 1, 1, 0.5], "baseColorTexture": {"texture": @a}}`, "a:texture:color.mask128"},
		{"material", `{"occlusionTexture": {"texture": @a}, "metallicRoughnessTexture": {"texture": @a}, "sheen": {"colorTexture": {"texture": @b}}}`, "a:texture:data b:texture:color.opaque"},
		{"material", `{"unknown": [[@c]], "extras": {"schema": {"$ref": "#/definitions/x"}}}`, "c::default"},
		{"scene", `{"nodes": {"m": {"type": "mesh", "mesh": @a}, "p": {"scene": @b}, "p/in": {"materials": [@c]}}}`, "a:mesh:default b:scene:default:placed c::default"},
		{"quest", `{"steps": [{"giver": @b}, {"giver": @b}], "next": @a}`, "a::default b::default"},
	} {
		bound, edges, err := resource.NewRegistry().Bind(c.typ, parse(t, c.text))
		var got []string
		for _, e := range edges {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%x:%s:%s:%s", e.GUID[0], e.Type, e.Variant, map[bool]string{true: "placed"}[e.Placed]), ":"))
			if e.Variant != 0 && !strings.Contains(bound.String(), `"variant": "`+e.Variant.String()) {
				t.Errorf("%s is not bound in %s", e.Variant, bound)
			}
		}
		if strings.Join(got, " ") != c.want || err != nil {
			t.Errorf("%s: got %v, %v", c.text, got, err)
		}
	}
}

func TestArraysSurvivePacking(t *testing.T) {
	type layout struct {
		Bytes resource.Array[uint8]
		Sets  []resource.Array[float32]
	}
	want := layout{resource.Array[uint8]{1, 2, 3}, []resource.Array[float32]{{1.5, -2}, {}, {3}}}
	data, err := resource.Pack(&want)
	fixture.Check(t, err)
	for _, data := range [][]byte{data, append([]byte{0}, data...)[1:]} { // Aligned, and not.
		var got layout
		if _, err := resource.Unpack(data, &got); err != nil || !cmp.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
	v, body, err := resource.ReadLayout(bytes.NewReader(data), int64(len(data)))
	var span resource.Span
	if err != nil || resource.Decode(v.Get("bytes"), &span) != nil || !bytes.Equal(data[body+span.Offset:][:span.Size], want.Bytes) {
		t.Errorf("the layout %v does not lead to the array: %v", v, err)
	}
	for size := range len(data) - 12 { // The rest is padding.
		if _, err := resource.Unpack(data[:size], new(layout)); err == nil {
			t.Errorf("cut to %d, it unpacks", size)
		}
	}
}

type countedReads struct {
	*bytes.Reader
	reads int
}

func (c *countedReads) ReadAt(p []byte, offset int64) (int, error) {
	c.reads++
	return c.Reader.ReadAt(p, offset)
}

func TestAShortLayoutTakesOneRead(t *testing.T) {
	type layout struct {
		Name string
		Body resource.Array[uint8]
	}
	for length := resource.LayoutGuess - 60; length < resource.LayoutGuess; length++ {
		want := layout{strings.Repeat("x", length), make([]byte, 100)}
		data, err := resource.Pack(&want)
		fixture.Check(t, err)
		r := &countedReads{Reader: bytes.NewReader(data)}
		v, _, err := resource.ReadLayout(r, r.Size())
		if short := 4+len(v.AppendCompact(nil)) <= resource.LayoutGuess; err != nil || v.Get("name").Text != want.Name || short != (r.reads == 1) {
			t.Errorf("a name of %d bytes takes %d reads: %v", length, r.reads, err)
		}
		if _, _, err := resource.ReadLayout(r, int64(length)); err == nil {
			t.Errorf("a layout that is cut to %d bytes is read", length)
		}
	}
}

func expand(t *testing.T, scenes map[resource.GUID]string) (string, []resource.Orphan, error) {
	nodes, orphans, err := resource.Expand(a, func(g resource.GUID) (*resource.Scene, error) {
		s := new(resource.Scene)
		return s, resource.Decode(parse(t, `{"nodes": {`+scenes[g]+`}}`), s)
	})
	var lines []string
	for _, n := range nodes[min(1, len(nodes)):] {
		lines = append(lines, fmt.Sprintf("%s<%s %s%s", n.ID, nodes[n.Parent].ID, n.Scope, n.Properties.Get("name").Text))
	}
	return strings.Join(lines, ", "), orphans, err
}

func TestPlacedScenesTakeOnlyTheirDifferences(t *testing.T) {
	got, orphans, err := expand(t, map[resource.GUID]string{
		c: `"root": {"name": "wheel"}, "hub": {"name": "hub"}, "cap": {"name": "cap", "parent": "hub"}`,
		b: `"root": {"name": "car"}, "l": {"scene": @c, "order": 2}, "r": {"scene": @c, "order": 1}, "r/hub": {"removed": true}, "l/hub": {"removed": true}`,
		a: `"car": {"scene": @b, "name": "mine"}, "car/l/hub": {"removed": false}, "car/l/cap": {"name": "gold"}, "car/lost": {"name": "x"},
			"flag": {"name": "flag", "parent": "car/l/cap"}, "stray": {"name": "stray", "parent": "car/r/lost"}`,
	})
	want := "car<root car/mine, car/r<car car/r/wheel, stray<car/r stray, car/l<car car/l/wheel, car/l/hub<car/l car/l/hub, car/l/cap<car/l/hub car/l/gold, flag<car/l/cap flag"
	if got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if want := []resource.Orphan{{a, "car/lost", "car/lost"}, {a, "stray", "car/r/lost"}}; !cmp.Equal(orphans, want) {
		t.Errorf("the orphans are %v", orphans)
	}
}

func TestWhatAPlacedSceneDeletesLeavesOrphans(t *testing.T) {
	got, orphans, err := expand(t, map[resource.GUID]string{
		b: `"root": {"name": "car"}, "hub": {"removed": true}, "cap": {"name": "cap", "parent": "hub"}, "door": {"name": "door"}, "seat": {"removed": true}`,
		a: `"car": {"scene": @b}, "car/cap": {"name": "gold"}, "flag": {"name": "flag", "parent": "car/cap"},
			"car/door": {"removed": true}, "bell": {"parent": "car/door"}, "car/seat": {"removed": true}, "rug": {"parent": "car/seat"}`,
	})
	if got != "car<root car/car, flag<car flag" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	if want := []resource.Orphan{{a, "car/cap", "car/cap"}, {a, "flag", "car/cap"}}; !cmp.Equal(orphans, want) {
		t.Errorf("the orphans are %v", orphans)
	}
}

func TestAnOriginKeepsItsUnknownMembersWhileItsImportStands(t *testing.T) {
	const text = `{"gres": 1, "guid": "0a000000000000000000000000000000", "type": "scene", "origin": {"later": [1], "source": "a", "orphan": true}, "imported": {"extras": 1}}`
	for imported, want := range map[string]string{`{"extras": 1}`: `{"source": "b", "later": [1]}`, `{"extras": 2}`: `{"source": "b"}`} {
		h, _, err := resource.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		h.Origin.Source, h.Origin.Orphan = "b", false
		if h.Imported, err = resource.ParseValue([]byte(imported)); err != nil {
			t.Fatal(err)
		}
		written, _ := h.Marshal()
		if v, err := resource.ParseValue(written); err != nil || v.Get("origin").String() != want {
			t.Errorf("with %s it is written as %s, %v", imported, written, err)
		}
	}
}

func TestScenesThatLoopOrExplodeAreRefused(t *testing.T) {
	if _, _, err := expand(t, map[resource.GUID]string{a: `"x": {"scene": @b}`, b: `"x": {"scene": @a}`}); err == nil {
		t.Error("a loop expands")
	}
	_, _, err := resource.Expand(resource.GUID{1}, func(g resource.GUID) (*resource.Scene, error) {
		next, _ := resource.Encode(&resource.Node{Scene: resource.Ref{GUID: resource.GUID{(g[0] + 1) % 60}}})
		return &resource.Scene{Nodes: resource.Nodes{"l": next, "r": next}}, nil
	})
	if err == nil || !strings.Contains(err.Error(), "more than 10000000 nodes") {
		t.Errorf("2^60 nodes gave %v", err)
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte(authored))
	f.Add(withPayload([]byte("payload")))
	f.Add([]byte(`{"gres": 1, "guid": "0a000000000000000000000000000000", "type": "scene", "properties": {"nodes": {"a": {"scene": {"$ref": "0a000000000000000000000000000000"}}, "b": {"parent": "a/x", "type": "light"}, "a/x": {}}}}`))
	registry := resource.NewRegistry()
	f.Fuzz(func(t *testing.T, data []byte) {
		h, payload, err := resource.Parse(data)
		if err != nil {
			return
		}
		text, err := h.Marshal()
		again, _, err2 := resource.Parse(append(text, payload...))
		if err != nil || err2 != nil || !again.Effective().Equal(h.Effective()) {
			t.Fatalf("it does not survive saving: %v, %v", err, err2)
		}
		if _, _, err := registry.Bind(h.Type, h.Effective()); err == nil && h.Type == resource.TypeScene {
			_, _, _ = resource.Expand(b, func(g resource.GUID) (*resource.Scene, error) {
				s := new(resource.Scene)
				if g != b {
					return s, nil
				}
				return s, resource.Decode(h.Effective(), s)
			})
		}
	})
}
