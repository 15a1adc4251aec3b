package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// file returns a .gltf with the given members, in which bufferViews[i] holds views[i].
func file(members string, views ...any) []byte {
	var buffers, list []string
	for i, view := range views {
		data := fixture.Must(binary.Append(nil, binary.LittleEndian, view))
		buffers = append(buffers, fmt.Sprintf(`{"byteLength":%d,"uri":"data:;base64,%s"}`, len(data), base64.StdEncoding.EncodeToString(data)))
		list = append(list, fmt.Sprintf(`{"buffer":%d,"byteLength":%d}`, i, len(data)))
	}
	return fmt.Appendf(nil, "{\"asset\":{\"version\":\"2.0\"},\n\"buffers\":[%s],\n\"bufferViews\":[%s],\n%s}", strings.Join(buffers, ","), strings.Join(list, ","), members)
}

// square is the view of the accessor corners.
var square = []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}

const corners = `{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}`

// onePrimitive returns a file of one strip over square, with more attributes,
// members of the primitive, accessors and views.
func onePrimitive(attributes, members, accessors string, views ...any) []byte {
	return file(fmt.Sprintf(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0%s}%s}]}],"accessors":[%s%s]`,
		attributes, members, corners, accessors), append([]any{square}, views...)...)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func says(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in: %s", part, text)
		}
	}
}

func TestStripsFansAndLoopsBecomeListsOfTheSameWinding(t *testing.T) {
	for mode, want := range [][]uint32{
		{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 2, 2, 3}, {0, 1, 2}, {0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0},
	} {
		m := mustImport(t, onePrimitive("", fmt.Sprintf(`,"mode":%d`, mode), ""), nil)
		equal(t, fmt.Sprint("mode ", mode), m.primitives()[0].Indices, want)
		equal(t, "a warning of spare indices", strings.Contains(m.report(), "last whole triangle"), mode == 4)
	}
}

func TestAttributesOfEveryTypeBecomeFloats(t *testing.T) {
	p := mustImport(t, onePrimitive(`,"TEXCOORD_1":1,"COLOR_0":2,"_HEAT":3,"_BASIS":4,"JOINTS_0":5,"WEIGHTS_0":6`, "", `,
		{"bufferView":1,"componentType":5122,"normalized":true,"count":4,"type":"VEC2"},
		{"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC3"},
		{"bufferView":1,"byteOffset":4,"componentType":5123,"count":4,"type":"SCALAR"},
		{"bufferView":3,"componentType":5120,"count":4,"type":"MAT2"},
		{"bufferView":4,"componentType":5121,"count":4,"type":"VEC4"},
		{"bufferView":5,"componentType":5123,"normalized":true,"count":4,"type":"VEC4"}`,
		[]int16{-32768, -32767, 32767, 0, 0, 0, 0, 0}, slices.Repeat([]uint8{255, 0, 51}, 4), slices.Repeat([]int8{1, -2, 9, 9, 3, 4, 9, 9}, 4),
		slices.Repeat([]uint8{2, 200, 0, 0}, 4), slices.Repeat([]uint16{65535, 0, 0, 0}, 4)), nil).primitives()[0]
	equal(t, "the skipped set", p.UVs[0], make([]float32, 8))
	equal(t, "signed", p.UVs[1][:4], []float32{-1, -1, 1, 0})
	equal(t, "colour", p.Colors[0][12:], []float32{1, 0, 0.2, 1})
	equal(t, "joints without weight", p.Joints[0][:4], []uint16{2, 0, 0, 0})
	equal(t, "custom", p.Custom, []resource.Attribute{
		{Name: "_BASIS", Components: 4, Values: slices.Repeat([]float32{1, -2, 3, 4}, 4)},
		{Name: "_HEAT", Components: 1, Values: []float32{32767, 0, 0, 0}},
	})
}

func TestSparseMorphTargetWithoutAView(t *testing.T) {
	p := mustImport(t, onePrimitive("", `,"targets":[{"POSITION":1}]`, `,{"componentType":5126,"count":4.0,"type":"VEC3",
		"sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":36}}}`, []uint8{2}), nil).primitives()[0]
	equal(t, "displacements", p.Targets[0].Positions, []float32{6: 1, 1, 11: 0})
}

func TestPrimitivesOfOneVertexBufferKeepOnlyTheirOwn(t *testing.T) {
	const vertices, parts = 300_000, 2000
	positions := make([]float32, 3*vertices)
	positions[3*vertices-1] = 7
	m := mustImport(t, file(`"meshes":[{"primitives":[`+strings.Repeat(`,{"attributes":{"POSITION":0},"indices":1}`, parts)[1:]+`]}],"accessors":[
		{"bufferView":0,"componentType":5126,"count":3e5,"type":"VEC3"},{"bufferView":1,"componentType":5125,"count":3,"type":"SCALAR"}]`,
		positions, []uint32{5, vertices - 1, 5}), nil)
	p := m.primitives()[parts-1]
	equal(t, "indices", p.Indices, []uint32{0, 1, 0})
	equal(t, "positions", p.Positions, []float32{5: 7})
}

func TestBrokenNormalsAreLeftForTheCookToMake(t *testing.T) {
	m := mustImport(t, onePrimitive(`,"NORMAL":1`, "", `,{"bufferView":1,"componentType":5126,"count":4,"type":"VEC3"}`, []float32{11: float32(math.NaN())}), nil)
	equal(t, "normals", len(m.primitives()[0].Normals), 0)
	says(t, m.report(), "warning", "meshes[0].primitives[0]", "NaN")
}

// everything has each kind of thing that a model can, some of them in forms that only a lenient reader takes.
func everything() []byte {
	const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
	return file(`"extensionsUsed":["KHR_lights_punctual","ACME_glitter"],"extras":{"level":3},"scene":1,
		"extensions":{"KHR_lights_punctual":{"lights":[{"name":"Beam","type":"spot","intensity":9,"spot":{"innerConeAngle":0.25},"extras":{"flicker":true}}]},
			"KHR_materials_variants":{"variants":[{"name":"Night"},{"name":"Night"}]}},
		"scenes":[{"name":"Menu","nodes":[3]},{"name":"Level","nodes":[0,3],"extras":{"music":"calm"}}],
		"nodes":[
			{"name":"Torch","mesh":0,"skin":0,"camera":0,"children":[2,1],"weights":[0.5],"extensions":{"KHR_lights_punctual":{"light":0}},"extras":{"uuid":"t-1"}},
			{"name":"Leaning","mesh":0,"matrix":[1,0,0,0,0.5,1,0,0,0,0,1,0,0,0,2,1]},
			{"name":"Mirrored","matrix":[-2,0,0,0,0,3,0,0,0,0,4,0,5,6,7,1]},
			{"name":"Grove","mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0,"_ID":1}}}},
			{"name":"Stray"}],
		"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.5,"zfar":1.7976931348623157e308}}],
		"skins":[{"joints":[2]}],
		"meshes":[{"extras":{"targetNames":["Smile"],"lod":0},"primitives":[{"mode":5,"material":0,"extras":{"surface":"mud"},
			"attributes":{"POSITION":0,"TEXCOORD_1":2,"JOINTS_0":3,"WEIGHTS_0":4,"_HEAT":1},"targets":[{"POSITION":0,"TEXCOORD_0":2}],
			"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[1]}]}}}]}],
		"materials":[{"name":"Mud","alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"extras":{"friction":0.8},"emissiveFactor":[1,0.5,0],
			"pbrMetallicRoughness":{"roughnessFactor":1.5,"metallicFactor":0,"baseColorTexture":{"index":0}},
			"normalTexture":{"index":1,"scale":2,"extensions":{"KHR_texture_transform":{"offset":[1,2],"rotation":3,"scale":[4,5],"texCoord":1}}},
			"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5},"KHR_materials_ior":{"ior":1.25},
				"KHR_materials_clearcoat":{"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25},"KHR_materials_sheen":{"sheenColorFactor":[1,0,0],"sheenRoughnessFactor":0.5},
				"KHR_materials_specular":{"specularFactor":0.5,"specularColorFactor":[2,1,1]},"KHR_materials_transmission":{"transmissionFactor":0.75},
				"KHR_materials_volume":{"thicknessFactor":2,"attenuationDistance":3,"attenuationColor":[0,1,0]}}},
			{"extensions":{"KHR_materials_unlit":{},"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,1,1],"glossinessFactor":0.5}}}],
		"textures":[{"source":0,"extras":{"a":1}},{"source":0,"sampler":0}],"samplers":[{"magFilter":9728,"minFilter":9985,"wrapS":33071,"wrapT":33648}],
		"images":[{"uri":"data:image/png;base64,`+png+`"}],
		"animations":[{"name":"Wave","extras":{"speed":2},"samplers":[{"input":1,"output":0,"interpolation":"STEP"},{"input":1,"output":5,"interpolation":"CUBICSPLINE"}],
			"channels":[{"sampler":0,"target":{"node":2,"path":"scale"}},{"sampler":1,"target":{"node":0,"path":"weights"}},{"sampler":0,"target":{"path":"pointer"}}]}],
		"accessors":[`+corners+`,{"bufferView":1,"componentType":5126,"count":4,"type":"SCALAR"},{"bufferView":0,"componentType":5126,"count":4,"type":"VEC2"},
			{"componentType":5121,"count":4,"type":"VEC4"},{"bufferView":2,"componentType":5126,"count":4,"type":"VEC4"},{"bufferView":0,"componentType":5126,"count":12,"type":"SCALAR"}]`,
		square, []float32{0, 1, 1, 2.5}, slices.Repeat([]float32{0.5, 0.5, 0, 0}, 4))
}

func TestNamesExtrasAndUVsAreKeptAndWhatIsDroppedIsListed(t *testing.T) {
	m := mustImport(t, everything(), nil)
	m.check()
	var kept []string
	for _, a := range m.Assets {
		kept = append(kept, fmt.Sprint(a.Type, " ", a.Name, " ", a.Properties.Get("extras")))
	}
	equal(t, "assets", kept, []string{
		`scene Level {"music": "calm", "document": {"level": 3}}`, "texture Mud_color null", `material Mud {"friction": 0.8}`, "material Grove null",
		`mesh Grove {"targetNames": ["Smile"], "lod": 0}`, "skin Torch null", `animation Wave {"speed": 2}`, "scene Menu null",
	})
	p := m.primitives()[0]
	equal(t, "primitive", fmt.Sprint(p.Targets[0].Name, p.Extras, len(p.UVs), p.TangentUV), `Smile{"surface": "mud"} 2 1`)
	equal(t, "the light's extras", m.node("Beam").Properties.Get("extras").String(), `{"light": {"flicker": true}}`)
	says(t, m.report(), "ACME_glitter", "nodes[4]: left out: nodes that are in no scene", "textures[0]: left out: extras",
		"targets[0].TEXCOORD_0", "nodes[3]._ID", "animations[0].channels[2]", "materials[0]: a metallic or roughness", "variants[1]")
}

func TestNodes(t *testing.T) {
	m := mustImport(t, everything(), nil)
	var tree []string
	for _, n := range m.nodes() {
		tree = append(tree, fmt.Sprintf("%s %s %d", n.Properties.Get("name").Text, n.Properties.Get("type").Text, n.Parent))
	}
	equal(t, "tree", tree, []string{"Level  -1", "Torch mesh 0", "Mirrored  1", "Leaning mesh 1", "camera camera 1", "Beam light 1", "Grove mesh 0"})
	equal(t, "a mirror", m.node("Mirrored").Properties.With("parent", resource.Value{}).String(), `{"name": "Mirrored", "translation": [5, 6, 7], "scale": [-2, 3, 4]}`)
	equal(t, "a shear", decode[resource.Node](m.node("Leaning").Properties).Matrix, &[16]float32{1, 4: 0.5, 1, 10: 1, 14: 2, 1})
	equal(t, "an instance", decode[resource.MeshNode](m.node("Grove").Properties).Instances[3], [10]float32{1, 1, 0, 0, 0, 0, 1, 1, 1, 1})
	camera, light := decode[resource.CameraNode](m.node("camera").Properties), decode[resource.LightNode](m.node("Beam").Properties)
	equal(t, "camera", []float32{camera.FOV, camera.Near, camera.Far}, []float32{1, 0.5, 0})
	equal(t, "light", []float32{light.Intensity, light.InnerCone, light.OuterCone}, []float32{9, 0.25, math.Pi / 4})
	torch := decode[resource.MeshNode](m.node("Torch").Properties)
	equal(t, "joints", decode[resource.Skin](m.asset(torch.Skin.GUID).Properties).Joints, []resource.NodeID{m.node("Mirrored").ID})
	equal(t, "weights", torch.Weights, []float32{0.5})
	var stable []string
	for _, item := range m.items["node"] {
		stable = append(stable, item.Stable)
	}
	equal(t, "stable ids", stable, []string{"t-1", "", "", "", "", "t-1/camera", "t-1/light"})
	for i, clips := range []int{1, 0} {
		equal(t, "clips", len(decode[resource.Scene](m.ofType(resource.TypeScene)[i].Properties).Animations), clips)
	}
	equal(t, "duration", m.ofType(resource.TypeAnimation)[0].Properties.Get("duration").Text, "2.5")
}

func TestMaterials(t *testing.T) {
	m := mustImport(t, everything(), nil)
	materials, texture := m.ofType(resource.TypeMaterial), m.ofType(resource.TypeTexture)[0].GUID
	equal(t, "layers", string(materials[0].Properties.AppendCompact(nil)), strings.ReplaceAll(strings.Join(strings.Fields(`{
		"alphaMode":"mask","alphaCutoff":0.25,"doubleSided":true,"baseColorTexture":{"texture":{"$ref":"T"}},"metallic":0,"normalScale":2,
		"normalTexture":{"texture":{"$ref":"T"},"uv":1,"offset":[1,2],"rotation":3,"scale":[4,5],"wrapU":"clamp","wrapV":"mirror","magFilter":"nearest","mipFilter":"nearest"},
		"emissive":[1,0.5,0],"emissiveStrength":5,"ior":1.25,"clearcoat":{"factor":0.5,"roughness":0.25},"sheen":{"color":[1,0,0],"roughness":0.5},
		"specular":{"factor":0.5,"color":[2,1,1]},"transmission":{"factor":0.75},
		"volume":{"thickness":2,"attenuationDistance":3,"attenuationColor":[0,1,0]},"extras":{"friction":0.8}}`), ""), `"T"`, `"`+texture.String()+`"`))
	equal(t, "glossy", materials[1].Properties.String(), `{"unlit": true, "baseColor": [0, 0, 1, 1], "specularGlossiness": {"glossiness": 0.5}}`)
	mesh := decode[resource.Mesh](m.ofType(resource.TypeMesh)[0].Properties)
	equal(t, "variants", mesh.Variants, map[string][]resource.Ref{"Night 2": {{GUID: materials[1].GUID}}})
}

func TestAFileWithoutScenesGetsOneOfItsRoots(t *testing.T) {
	m := mustImport(t, file(`"nodes":[{"name":"B"},{"name":"A","children":[0]}]`), nil)
	equal(t, "name", m.Assets[0].Name, "model")
	equal(t, "parents", []int{m.node("model").Parent, m.node("A").Parent, m.node("B").Parent}, []int{-1, 0, 1})
}

func TestAnIDThatACopyInheritedIdentifiesNeither(t *testing.T) {
	m := mustImport(t, file(`"nodes":[{"name":"A","extras":{"id":7}},{"name":"B","extras":{"id":7}},{"extras":{"id":8}}]`), nil)
	items := m.items["node"]
	equal(t, "ids", []string{items[0].Stable, items[1].Stable, items[2].Stable}, []string{"", "", "8"})
	says(t, m.report(), `"A", "B"`, "shared")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := everything()
	saved := "\ufeff" + strings.ReplaceAll(string(clean), "\n", "\r\n")
	equal(t, "with a BOM and CRLF", mustImport(t, []byte(saved), nil).Assets, mustImport(t, clean, nil).Assets)
	for uri, name := range map[string]string{"a%20%C3%A9.bin": "a é.bin", "100%.bin": "100%.bin", "a+b.bin": "a+b.bin"} {
		mustImport(t, fmt.Appendf(nil, `{"asset":{"version":"2.0"},"buffers":[{"uri":%q,"byteLength":1}],"bufferViews":[{"buffer":0,"byteLength":1}]}`, uri),
			fstest.MapFS{name: {Data: []byte{0}}})
	}
	equal(t, "Latin-1", mustImport(t, file("\"materials\":[{\"name\":\"caf\xe9\",\"extras\":\"\xe9\"}]"), nil).Assets[1].Name, "caf\ufffd")
}

func TestAMissingImageFailsOnlyWhereItIsUsed(t *testing.T) {
	const images = `"images":[{"uri":"gone.png"}],"textures":[{"source":0}]`
	says(t, mustImport(t, file(images), nil).report(), "warning", "gone.png")
	_, err := tryImport(t, file(images+`,"materials":[{"emissiveTexture":{"index":0}}]`), nil)
	says(t, fmt.Sprint(err), "images[0]", "gone.png")
}

func TestDracoWithoutItsAddOnNamesTheCommand(t *testing.T) {
	t.Setenv("GIBBON_HOME", t.TempDir())
	_, err := tryImport(t, fixture.Must(os.ReadFile(testenv.Corpus(t, "gltf/features/BoxDraco/Box_Draco.glb"))), nil)
	says(t, fmt.Sprint(err), "meshes[0].primitives[0]", "gibbon setup draco")
}

// The corpus has one box stored plainly and compressed in both ways.
func TestCompressedNormalsFaceTheWayTheirTrianglesDo(t *testing.T) {
	testenv.UseAddOns(t)
	for _, name := range []string{"Box/Box.glb", "BoxDraco/Box_Draco.glb", "BoxMeshopt/BoxMeshopt.glb"} {
		p := importFile(t, testenv.Corpus(t, "gltf/features", name)).primitives()[0]
		for v := range slices.Chunk(p.Indices, 3) {
			edge := func(corner, axis int) float64 {
				return float64(p.Positions[3*int(v[corner])+axis%3] - p.Positions[3*int(v[0])+axis%3])
			}
			var along, area float64
			for axis := range 3 {
				n := edge(1, axis+1)*edge(2, axis+2) - edge(1, axis+2)*edge(2, axis+1)
				along, area = along+n*float64(p.Normals[3*int(v[0])+axis]), area+n*n
			}
			if cos := along / math.Sqrt(area); math.Abs(cos-1) > 0.01 {
				t.Errorf("%s: triangle %v and its normal give %v", name, v, cos)
			}
		}
	}
}

func TestANodeThatIsNotVisibleIsHidden(t *testing.T) {
	const node = `{"name":%q,"extensions":{"KHR_node_visibility":{%s}}}`
	m := mustImport(t, file(`"extensionsRequired":["KHR_node_visibility"],"nodes":[`+fmt.Sprintf(node+","+node, "off", `"visible":false`, "on", "")+`]`), nil)
	equal(t, "off", m.node("off").Properties.Get("hidden").Text, "true")
	equal(t, "on", m.node("on").Properties.Get("hidden").Text, "")
}

func TestAnotherEncodingIsNamed(t *testing.T) {
	says(t, mustImport(t, file("\"nodes\":[{\"name\":\"Bo\xeete\"}]"), nil).report(), "line 4", "not UTF-8")
	_, err := tryImport(t, []byte("\xff\xfe{\x00}\x00"), nil)
	says(t, fmt.Sprint(err), "UTF-16")
}

func TestTheLeastVersionDecides(t *testing.T) {
	for asset, needs := range map[string]string{
		`"2.7"`: "", `"2.0","minVersion":"1.0"`: "", `"3.0","minVersion":"2.0"`: "",
		`"3.0"`: "3.0", `"2.3","minVersion":"2.1"`: "2.1", `"1.1","minVersion":"1.0"`: "1.1",
	} {
		if _, err := tryImport(t, []byte(`{"asset":{"version":`+asset+`}}`), nil); needs != "" {
			says(t, fmt.Sprint(err), "needs glTF version "+needs)
		} else {
			equal(t, asset, err, nil)
		}
	}
}

func TestTheLastMatrixNeedsNoPadding(t *testing.T) {
	const matrices = `,{"bufferView":1,"componentType":5121,"count":4,"type":"MAT2"}`
	data := slices.Repeat([]uint8{1, 2, 0, 0, 3, 4, 0, 0}, 4)
	m := mustImport(t, onePrimitive(`,"_M":1`, "", matrices, data[:30]), nil)
	equal(t, "values", []float32(m.primitives()[0].Custom[0].Values), slices.Repeat([]float32{1, 2, 3, 4}, 4))
	_, err := tryImport(t, onePrimitive(`,"_M":1`, "", matrices, data[:29]), nil)
	says(t, fmt.Sprint(err), "end at byte 30")
}

func TestVisibilityDoesNotAffectCameras(t *testing.T) {
	m := mustImport(t, file(`"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],"nodes":[{"name":"below","camera":0},
		{"children":[0]},{"name":"itself","camera":0,"children":[1],"extensions":{"KHR_node_visibility":{"visible":false}}},{"name":"apart","camera":0}]`), nil)
	for name, want := range map[string]string{"below": "true", "itself": "true", "apart": ""} {
		equal(t, name, m.node(name).Properties.Get("evenHidden").Text, want)
	}
}

func TestARepeatedNameOverridesTheEarlierOne(t *testing.T) {
	m := mustImport(t, file(`"nodes":[{"name":"old","name":"new","extras":{"a":1,"b":{"c":1,"c":2},"a":3}}]`), nil)
	equal(t, "extras", string(m.node("new").Properties.Get("extras").AppendCompact(nil)), `{"b":{"c":2},"a":3}`)

	// Objects and lists are replaced whole, and what is replaced need not be valid.
	const kept = `"pbrMetallicRoughness":{"roughnessFactor":0.25}`
	clean := mustImport(t, file(`"materials":[{`+kept+`}],"nodes":[{"name":"b"}]`), nil)
	for _, members := range []string{
		`"materials":[{"pbrMetallicRoughness":{"metallicFactor":0.5},` + kept + `}],"nodes":[{"name":"b"}]`,
		`"materials":[{"pbrMetallicRoughness":"x",` + kept + `}],"nodes":[{"name":"b"}]`,
		`"nodes" : [{"name":"a","name":"\"","scale":[2,2,2]},{}] ,` + "\r\n" + `"materials":[{` + kept + `}], "n\u006fdes":[{"name":"b"}]`,
	} {
		equal(t, members, mustImport(t, file(members), nil).Assets, clean.Assets)
	}
}

// Were the other form read too, the resources would depend on the add-ons at hand.
func TestOfATexturesFormsOnlyTheOneThatIsUsedIsRead(t *testing.T) {
	m := mustImport(t, file(`"images":[{"uri":"a.png"},{"uri":"a.ktx2"},{"uri":"b.webp"}],"materials":[{"emissiveTexture":{"index":0}}],"textures":[
		{"source":0,"extensions":{"KHR_texture_basisu":{"source":1},"EXT_texture_webp":{"source":2}}},{"extensions":{"EXT_texture_webp":{"source":2}}}]`),
		fstest.MapFS{"a.png": {}, "b.webp": {}})
	equal(t, "the images read", m.images, []string{"a.png", "b.webp"})
	says(t, m.report(), "images[1]", "other forms")
	equal(t, "a warning", strings.Contains(m.report(), "warning"), false)
}
