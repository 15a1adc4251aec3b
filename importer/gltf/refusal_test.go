package gltf_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func repeat(n int, element string) string { return strings.Repeat(","+element, n)[1:] }

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	accessor := func(members string) []byte {
		return file(`"accessors":[`+corners+`,{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3",`+members+`}]`, square)
	}
	curve := func(times ...float32) []byte {
		return file(fmt.Sprintf(`"nodes":[{}],"animations":[{"samplers":[{"input":1,"output":0}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}],
			"accessors":[%s,{"bufferView":1,"componentType":5126,"count":%d,"type":"SCALAR"}]`, corners, len(times)), square, times)
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "line 1: the JSON text is cut short"},
		{[]byte(`{"name":"package"}`), "this is not glTF"},
		{[]byte(`{"nodes":{"a":{}},"asset":{"version":"1.0"}}`), "needs glTF version 1.0"},
		{[]byte("glTF\x01\x00\x00\x00\x0c\x00\x00\x00"), "needs glTF version 1"},
		{[]byte("glTF\x02\x00\x00\x00\xff\x00\x00\x00"), "cut short: it has 12 bytes and needs 255"},
		{[]byte("glTF\x02\x00\x00\x00\x14\x00\x00\x00\xff\xff\xff\xffJSON"), "byte 12: a chunk"},
		{file("\n\"nodes\":[{},]"), "line 5: "},
		{file(`"extensionsRequired":["KHR_texture_transform","ACME_warp"]`), "requires ACME_warp,"},
		{file(`"nodes":[{},{"translation":[1,2]}]`), "nodes[1].translation: want a list of 3 numbers"},
		{file(`"nodes":[{"name":5}]`), "nodes[0].name: want a string"},
		{file(`"nodes":[{"scale":[1,1,1e60]}]`), "nodes[0].scale[2]: value out of range"},
		{file(`"nodes":[{"mesh":-1}]`), "nodes[0].mesh: want a whole number"},
		{file(`"nodes":[{"mesh":0}]`), "nodes[0]: mesh is 0, and the list that it points into has 0"},
		{file(`"nodes":[{"children":[1]},{"children":[0]}]`), "nodes[0]: it is its own ancestor"},
		{file(`"nodes":[{"children":[2]},{"children":[2]},{}]`), "nodes[1]: its child nodes[2] is already a child of nodes[0]"},
		{file(`"nodes":[{"children":[1]},{}],"scenes":[{"nodes":[1]}]`), "scenes[0]: its root nodes[1] is a child"},
		{file(`"materials":[{"normalTexture":{}}]`), "materials[0]: normal texture is missing"},
		{file(`"samplers":[{"wrapS":1}]`), "samplers[0]: a filter or a wrap mode"},
		{file(`"cameras":[{"type":"perspective"}]`), "cameras[0]: type"},
		{file(`"images":[{"bufferView":0}],"textures":[{"source":0}],"materials":[{"normalTexture":{"index":0}}]`, square), "images[0]: the content is not"},
		{bytes.Replace(file(`"nodes":[]`, square), []byte(`:48,`), []byte(`:40,`), 1), "bufferViews[0]: it ends at byte 48, and its buffer has 40"},
		{bytes.ReplaceAll(file(`"nodes":[]`, square), []byte(`:48`), []byte(`:52`)), "buffers[0]: the buffer \"(embedded)\" is cut short"},
		{bytes.Replace(accessor(`"name":""`), []byte(`"buffer":0`), []byte(`"buffer":0,"byteStride":8`), 1), "accessors[0]: its elements take 12 bytes"},
		{accessor(`"byteOffset":4`), "accessors[1]: 4 elements end at byte 52, and bufferViews[0] has 48"},
		{accessor(`"componentType":5124`), "accessors[1]: componentType 5124"},
		{onePrimitive("", `,"indices":1`, `,{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}`, []uint8{0, 1, 4}), "meshes[0].primitives[0]: it uses vertex 4, and has 4"},
		{onePrimitive(`,"NORMAL":1`, "", `,{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}`), "accessors[1], has 3 elements for 4 vertices"},
		{onePrimitive(`,"TEXCOORD_0":0`, "", ""), "is a VEC3 and must be a VEC2"},
		{onePrimitive(`,"JOINTS_0":1`, "", `,{"componentType":5121,"count":4,"type":"VEC4"}`), "needs both JOINTS_0 and WEIGHTS_0"},
		{onePrimitive(`,"POSITION":1`, "", `,{"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"}`, []float32{8: float32(math.Inf(1))}), "accessors[1]: it holds a NaN"},
		{onePrimitive(`,"_A":1`, "", `,{"componentType":5121,"count":4,"type":"SCALAR","sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":1}}}`, []uint8{4}), "accessors[1]: sparse index 4"},
		{bytes.Replace(everything(), []byte(`"joints":[2]`), []byte(`"joints":[]`), 1), "nodes[0]: its mesh uses joint 0, and skins[0] has 0 joints"},
		{curve(0, 2, 1, 3), "animations[0].channels[0]: its times, accessors[1], go backwards"},
		{curve(0, 1), "its 2 keys need 6 numbers, and accessors[0] has 12"},
	} {
		_, err := tryImport(t, c.data, nil)
		says(t, fmt.Sprint(err), c.want)
	}
}

func TestSmallFilesThatDeclareMuchAreRefusedBeforeAllocating(t *testing.T) {
	testenv.UseAddOns(t)
	big := make([]float32, 3*30_000)
	const all = `"accessors":[{"bufferView":0,"componentType":5126,"count":30000,"type":"VEC3"},{"bufferView":0,"componentType":5126,"count":30000,"type":"SCALAR"}]`
	children := make([]string, 3000)
	for i := range children {
		children[i] = fmt.Sprint(i + 1)
	}
	for name, c := range map[string]struct {
		data []byte
		code diag.Code
	}{
		"no view":       {onePrimitive(`,"POSITION":1`, "", `,{"componentType":5126,"count":2e8,"type":"VEC3"}`), "limit.model"},
		"largest count": {onePrimitive(`,"POSITION":1`, "", `,{"componentType":5126,"count":281474976710656,"type":"MAT4"}`), "limit.model"},
		"past its view": {onePrimitive(`,"POSITION":1`, "", `,{"bufferView":0,"componentType":5126,"count":2e9,"type":"VEC3"}`), "gltf.invalid"},
		"primitives":    {file(all+`,"meshes":[`+repeat(3000, `{"primitives":[{"attributes":{"POSITION":0}}]}`)+`]`, big), "limit.model"},
		"targets":       {file(all+`,"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[`+repeat(3000, `{"NORMAL":0}`)+`]}]}]`, big), "limit.model"},
		"instances": {file(all+`,"meshes":[{}],"nodes":[`+
			repeat(100, `{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}`)+`]`, big), "limit.model"},
		"curves": {file(all+`,"nodes":[{}],"animations":[`+
			repeat(3000, `{"samplers":[{"input":1,"output":0}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}`)+`]`, big), "limit.model"},
		"images": {file(`"images":[`+repeat(3000, `{"bufferView":0}`)+`]`, big), "limit.model"},
		"scenes": {file(`"nodes":[{"children":[` + strings.Join(children, ",") + `]},` + repeat(3000, "{}") + `],"scenes":[` + repeat(3000, `{"nodes":[0]}`) + `]`), "limit.model"},
		"meshopt": {bytes.Replace(file(`"nodes":[]`, square), []byte(`"buffer":0`),
			[]byte(`"buffer":0,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteLength":48,"byteStride":256,"count":1e9,"mode":"ATTRIBUTES"}}`), 1), "limit.model"},
		"deep JSON":   {file(`"extras":` + strings.Repeat("[", 1_000_000)), "gltf.syntax"},
		"deep extras": {file(`"nodes":[{"extras":` + strings.Repeat("[", 150) + strings.Repeat("]", 150) + `}]`), "gltf.invalid"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := tryImport(t, c.data, nil)
		runtime.ReadMemStats(&after)
		if list := diag.List(err, ""); len(list) != 1 || list[0].Code != c.code || list[0].Place == "" {
			t.Errorf("%s: got %v, want %s at a place", name, err, c.code)
		}
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 16<<20 {
			t.Errorf("%s: refusing %d bytes allocated %d", name, len(c.data), spent)
		}
	}
}

func TestDracoDataLargerThanItsAccessorsIsRefused(t *testing.T) {
	testenv.UseAddOns(t)
	data := fixture.Must(os.ReadFile(testenv.Corpus(t, "gltf/features/DenseSphereDraco/DenseSphere.glb")))
	_, err := tryImport(t, bytes.Replace(data, []byte(`92160`), []byte(`    3`), 1), nil)
	says(t, fmt.Sprint(err), "meshes[0].primitives[0]", "more than its accessors declare")
}

func TestEveryTruncationOfAGLBIsAnError(t *testing.T) {
	data := fixture.Must(os.ReadFile(testenv.Corpus(t, "gltf/features/Box/Box.glb")))
	for n := range data {
		cut := bytes.Clone(data[:n])
		if _, err := tryImport(t, cut, nil); err == nil {
			t.Fatalf("%d bytes of %d were accepted", n, len(data))
		}
		if n >= 12 {
			binary.LittleEndian.PutUint32(cut[8:], uint32(n))
			if _, err := tryImport(t, cut, nil); err == nil {
				t.Fatalf("%d bytes of %d were accepted under a header that says so", n, len(data))
			}
		}
	}
}

func TestALongChainOfNodesImports(t *testing.T) {
	const depth = 50_000
	var nodes strings.Builder
	for i := range depth - 1 {
		fmt.Fprintf(&nodes, `{"children":[%d]},`, i+1)
	}
	m := mustImport(t, file(`"nodes":[`+nodes.String()+`{}]`), nil)
	equal(t, "nodes", len(m.Assets[0].Properties.Get("nodes").Members), depth+1)
}

func TestFiftyMillionTriangles(t *testing.T) {
	testenv.Sweep(t)
	const side, triangles = 5001, 50_000_000
	data := make([]byte, 0, 12*(side*side+triangles))
	add := func(words ...uint32) {
		for _, w := range words {
			data = binary.LittleEndian.AppendUint32(data, w)
		}
	}
	for v := range uint32(side * side) {
		add(math.Float32bits(float32(v%side)), math.Float32bits(float32(v/side)), 0)
	}
	for v := range uint32(side * (side - 1)) {
		if v%side < side-1 {
			add(v, v+1, v+side, v+1, v+side+1, v+side)
		}
	}
	m := mustImport(t, fmt.Appendf(nil, `{"asset":{"version":"2.0"},"buffers":[{"uri":"grid.bin","byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[1]d}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":%d,"type":"VEC3"},{"bufferView":0,"byteOffset":%d,"componentType":5125,"count":%d,"type":"SCALAR"}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],"nodes":[{"mesh":0}]}`, len(data), side*side, 12*side*side, 3*triangles),
		fstest.MapFS{"grid.bin": {Data: data}})
	equal(t, "extent", m.extent(), extent{triangles: triangles, max: [3]float64{side - 1, side - 1, 0}})
}
