package gltf_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// sound imports data, and holds whatever is accepted to the resources' own checks.
func sound(t *testing.T, data []byte) (accepted bool) {
	m, err := tryImport(t, data, nil)
	if err != nil {
		return false
	}
	m.check()
	for _, a := range m.ofType(resource.TypeAnimation) {
		unpack[resource.Clip](a.Payload)
	}
	return true
}

// glb joins two chunks, so that a change to one leaves the container whole.
func glb(text, chunk []byte) []byte {
	word := binary.LittleEndian.AppendUint32
	data := word([]byte("glTF\x02\x00\x00\x00"), uint32(28+len(text)+len(chunk)))
	return slices.Concat(word(data, uint32(len(text))), []byte("JSON"), text, word(nil, uint32(len(chunk))), []byte("BIN\x00"), chunk)
}

func chunks(data []byte) (text, chunk []byte) {
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	return data[20:end], data[end+8:]
}

func smallGLBs(tb testing.TB) (files [][]byte) {
	for _, name := range []string{"BoxInterleaved/BoxInterleaved.glb", "BoxMeshopt/BoxMeshopt.glb", "BoxDraco/Box_Draco.glb"} {
		files = append(files, fixture.Must(os.ReadFile(testenv.Corpus(tb, "gltf/features", name))))
	}
	return files
}

func FuzzGLTF(f *testing.F) {
	f.Add(everything())
	f.Add(glb(file(`"nodes":[{}]`), nil))
	f.Add(onePrimitive(`,"_A":1`, `,"indices":1`, `,{"componentType":5121,"count":4,"type":"SCALAR",
		"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":1}}}`, []uint8{2}))
	f.Fuzz(func(t *testing.T, data []byte) { sound(t, data) })
}

func FuzzGLB(f *testing.F) {
	testenv.UseAddOns(f)
	for _, data := range smallGLBs(f) {
		text, chunk := chunks(data)
		f.Add(text, chunk)
	}
	f.Fuzz(func(t *testing.T, text, chunk []byte) { sound(t, glb(text, chunk)) })
}

// Changing numbers and bytes keeps the JSON whole, and so reaches further than fuzzing does.
func TestChangedNumbersGiveAnErrorOrASoundImport(t *testing.T) {
	testenv.UseAddOns(t)
	rounds := 700
	if testenv.Sweeping() {
		rounds = 10_000
	}
	random, numbers := rand.New(rand.NewPCG(3, 4)), regexp.MustCompile(`[:,\[]\s*([-0-9][0-9.e]*)`)
	others := []string{"0", "0", "1", "1", "2", "3", "4", "5", "6", "12", "255", "5120", "5121", "5123", "5125", "5126", "1e9", "4294967296", "-1", "0.5", "3e38", "null"}
	accepted := 0
	for _, data := range append(smallGLBs(t), glb(everything(), nil), glb(everything(), nil)) {
		original, _ := chunks(data)
		places := numbers.FindAllSubmatchIndex(original, -1)
		for range rounds {
			text, chunk := chunks(slices.Clone(data))
			for _, i := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(random.Perm(len(places))[:random.IntN(4)])))) {
				text = slices.Concat(text[:places[i][2]], []byte(others[random.IntN(len(others))]), text[places[i][3]:])
			}
			if len(chunk) > 0 {
				chunk[random.IntN(len(chunk))] = byte(random.IntN(256))
			}
			if sound(t, glb(text, chunk)) {
				accepted++
			}
		}
	}
	if accepted < rounds/2 {
		t.Errorf("only %d changed files were accepted, too few to test much", accepted)
	}
}

// shuffle reorders a list, and returns the function that mends an index into it.
func shuffle[T any](random *rand.Rand, list []T) func(*gltf.Index) {
	to, old := random.Perm(len(list)), slices.Clone(list)
	for i, x := range old {
		list[to[i]] = x
	}
	return func(x *gltf.Index) {
		if x.Set() {
			*x = gltf.At(to[x.Int()])
		}
	}
}

func shuffled(random *rand.Rand, data []byte) []byte {
	d, chunk, err := gltf.Parse(data)
	fixture.Must(d, err)
	node, mesh, material, image := shuffle(random, d.Nodes), shuffle(random, d.Meshes), shuffle(random, d.Materials), shuffle(random, d.Images)
	nodes := func(list []gltf.Index) {
		for i := range list {
			node(&list[i])
		}
	}
	d.Scene = max(d.Scene, gltf.At(0))
	shuffle(random, d.Scenes)(&d.Scene)
	shuffle(random, d.Animations)
	for _, s := range d.Scenes {
		nodes(s.Nodes)
	}
	for _, s := range d.Skins {
		nodes(s.Joints)
	}
	for i := range d.Nodes {
		nodes(d.Nodes[i].Children)
		mesh(&d.Nodes[i].Mesh)
	}
	for _, m := range d.Meshes {
		for i := range m.Primitives {
			material(&m.Primitives[i].Material)
			for j, mappings := 0, m.Primitives[i].Extensions.Variants.Mappings; j < len(mappings); j++ {
				material(&mappings[j].Material)
			}
		}
	}
	for i := range d.Textures {
		image(&d.Textures[i].Source)
	}
	for _, a := range d.Animations {
		shuffle(random, a.Channels)
		for i := range a.Channels {
			node(&a.Channels[i].Target.Node)
		}
	}
	return glb(fixture.Must(json.Marshal(d)), chunk)
}

func TestReorderingAFileChangesNoIdentityAndNoByte(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	describe := func(m imported) (lines []string) {
		for _, a := range m.Assets {
			lines = append(lines, a.GUID.String()+a.Name+a.Properties.String()+resource.HashOf(a.Payload).String())
		}
		for _, items := range m.items {
			for _, item := range items {
				lines = append(lines, string(fixture.Must(json.Marshal(item))))
			}
		}
		slices.Sort(lines[1:])
		return lines
	}
	check := func(data []byte, dir string) {
		want := describe(mustImport(t, data, os.DirFS(dir)))
		for range 5 {
			if got := describe(mustImport(t, shuffled(random, data), os.DirFS(dir))); !slices.Equal(got, want) {
				t.Fatalf("a model in %s imports otherwise once it is reordered", dir)
			}
		}
	}
	check(everything(), ".")
	for _, name := range []string{"models/Fox/Fox.glb", "features/InterpolationTest/InterpolationTest.gltf", "features/AlphaBlendModeTest/AlphaBlendModeTest.glb", "features/MultipleScenes/MultipleScenes.gltf"} {
		path := testenv.Corpus(t, "gltf", name)
		check(fixture.Must(os.ReadFile(path)), filepath.Dir(path))
	}
}
