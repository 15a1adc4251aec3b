package gltf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/animation"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/cook/texture"
	"github.com/gibbon-engine/gibbon/extract"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/importer/image"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// cooked cooks an asset on demand, with small textures and no LODs to keep the test short.
func (m imported) cooked(ref resource.Ref) (string, []byte, error) {
	var a importer.Asset
	if i := slices.IndexFunc(m.images, func(path string) bool { return resource.GUID{}.Derive(path) == ref.GUID }); i >= 0 {
		data := fixture.Must(m.ReadFile(m.images[i]))
		a = fixture.Must(image.Importer().Import(m.tb.Context(), importer.Source{Name: "image", Data: data})).Assets[0]
	} else {
		a = m.asset(ref.GUID)
	}
	bound, _, err := resource.NewRegistry().Bind(a.Type, a.Properties)
	if err != nil {
		return "", nil, err
	}
	for _, c := range []cooker.Cooker{mesh.Cooker(), texture.Cooker(), animation.Cooker()} {
		if c.Type == a.Type {
			small := bound.Merge(fixture.Must(resource.ParseValue([]byte(`{"maxSize":32,"lods":0}`))))
			data, err := c.Cook(m.tb.Context(), &cooker.Job{Properties: small, Payload: a.Payload, Variant: ref.Variant, Quality: cooker.Fast})
			return a.Type, data, err
		}
	}
	data, err := resource.Pack(&bound)
	return a.Type, data, err
}

func (m imported) glb(root resource.GUID) []byte {
	m.tb.Helper()
	name := func(g resource.GUID) string {
		if i := slices.IndexFunc(m.Assets, func(a importer.Asset) bool { return a.GUID == g }); i >= 0 {
			return m.Assets[i].Name
		}
		return ""
	}
	data, err := extract.NamedGLB(m.cooked, name, resource.Ref{GUID: root})
	if err != nil {
		m.tb.Fatal(err)
	}
	return data
}

// validate runs Khronos' validator on each file, and returns how many have no error.
func validate(t *testing.T, files map[string][]byte) (clean int) {
	t.Helper()
	const script = `
		const [library, ...files] = process.argv.slice(1), out = [];
		(async () => {
			for (const file of files) {
				const { issues } = await require(library).validateBytes(new Uint8Array(require('fs').readFileSync(file)), { maxIssues: 0 });
				out.push(issues.messages.filter((m) => m.severity == 0).slice(0, 5).map((m) => m.code + ' ' + m.pointer + ' ' + m.message));
			}
			console.log(JSON.stringify(out));
		})();`
	args, dir := []string{"-e", script, testenv.Tool(t, "npm", "node_modules", "gltf-validator")}, t.TempDir()
	var names []string
	for name, data := range files {
		path := filepath.Join(dir, strconv.Itoa(len(names))+".glb")
		args, names = append(args, fixture.Must(path, os.WriteFile(path, data, 0o666))), append(names, name)
	}
	var faults [][]string
	if err := json.Unmarshal(fixture.Must(exec.CommandContext(t.Context(), testenv.Program(t, "node"), args...).Output()), &faults); err != nil || len(faults) != len(files) {
		t.Fatalf("the validator reported on %d files of %d: %v", len(faults), len(files), err)
	}
	for i, list := range faults {
		if len(list) == 0 {
			clean++
		} else {
			t.Errorf("%s:\n%s", names[i], strings.Join(list, "\n"))
		}
	}
	return clean
}

func TestExtractedCorpusIsValidAndImportsAlike(t *testing.T) {
	testenv.UseAddOns(t)
	rows, files, alike := expectations(t), map[string][]byte{}, 0
	for _, want := range rows {
		ok := t.Run(want.file, func(t *testing.T) {
			first := importFile(t, want.path)
			files[want.file] = first.glb(first.Assets[0].GUID)
			again := mustImport(t, files[want.file], nil)
			// The cook stores positions in 16 bits.
			if got := again.extent(); !got.near(want.extent, 1e-4) {
				t.Errorf("got %+v, want %+v", got, want.extent)
			}
			equal(t, "animations", len(again.ofType(resource.TypeAnimation)), want.animations)
			equal(t, "skins", len(again.ofType(resource.TypeSkin)), want.skins)
			equal(t, "notes", again.report(), "")
		})
		if ok {
			alike++
		}
	}
	t.Logf("of %d extracted models, %d pass the Khronos validator and %d import with the expected triangles and bounds", len(rows), validate(t, files), alike)
}

func TestExtractionKeepsWhatAModelHolds(t *testing.T) {
	first := mustImport(t, everything(), nil)
	files := map[string][]byte{}
	for _, a := range first.Assets {
		if a.Type == resource.TypeScene || a.Type == resource.TypeMesh || a.Type == resource.TypeMaterial {
			files[a.Type+" "+a.Name] = first.glb(a.GUID)
		}
	}
	validate(t, files)
	again := mustImport(t, files["scene Level"], nil)
	if got, want := again.extent(), first.extent(); !got.near(want, 1e-5) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	texture := map[resource.GUID]resource.GUID{}
	for _, a := range again.ofType(resource.TypeTexture) {
		texture[a.GUID] = first.ofType(resource.TypeTexture)[0].GUID
	}
	for i, a := range first.ofType(resource.TypeMaterial) {
		equal(t, a.Name, again.ofType(resource.TypeMaterial)[i].Properties.Remap(texture).String(), a.Properties.String())
	}
	for _, name := range []string{"Torch", "Mirrored", "Grove", "camera", "Beam"} {
		own := func(v resource.Value) string {
			for _, member := range []string{"parent", "order", "mesh", "skin"} {
				v = v.With(member, resource.Value{})
			}
			return v.String()
		}
		equal(t, name, own(again.node(name).Properties), own(first.node(name).Properties))
	}
	p, clip := again.primitives()[0], again.ofType(resource.TypeAnimation)[0]
	equal(t, "primitive", fmt.Sprint(p.Targets[0].Name, p.Extras, p.Custom[0].Name), `Smile{"surface": "mud"}_HEAT`)
	equal(t, "clip", fmt.Sprint(clip.Name, len(unpack[resource.Clip](clip.Payload).Tracks)), "Wave2")
	equal(t, "variants", decode[resource.Scene](again.Assets[0].Properties).Variants, []string{"Night", "Night 2"})
}

func TestExtractionFollowsPlacedScenesAndOverrides(t *testing.T) {
	m := mustImport(t, everything(), nil)
	level, outer := m.Assets[0].GUID, resource.GUID{1}
	m.Assets = slices.Insert(m.Assets, 0, importer.Asset{GUID: outer, Type: resource.TypeScene, Name: "World", Properties: fixture.Must(resource.ParseValue(fmt.Appendf(nil, `{"nodes":{
		"a":{"scene":{"$ref":"%s"}},"b":{"scene":{"$ref":"%[1]s"},"translation":[10,0,0],"rotation":[0,0.5,0,0.5]},
		"b/%s":{"removed":true},"b/%s":{"materials":[{"$ref":"%s"}]},"root":{}}}`,
		level, m.node("Mirrored").ID, m.node("Grove").ID, m.ofType(resource.TypeMaterial)[1].GUID)))})
	data := m.glb(outer)
	validate(t, map[string][]byte{"world": data})
	again := mustImport(t, data, nil)
	if got, want := again.extent(), m.extent(); !got.near(want, 1e-5) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var tracks []int
	for _, a := range again.ofType(resource.TypeAnimation) {
		tracks = append(tracks, len(unpack[resource.Clip](a.Payload).Tracks))
	}
	equal(t, "tracks of each placement", tracks, []int{2, 1})
	equal(t, "skins", len(again.ofType(resource.TypeSkin)), 2)
	equal(t, "meshes", len(again.ofType(resource.TypeMesh)), 2)
}

func TestExtractionRefusesDamagedAndUnsuitableAssets(t *testing.T) {
	m := mustImport(t, everything(), nil)
	_, err := extract.GLB(m.cooked, resource.Ref{GUID: m.ofType(resource.TypeAnimation)[0].GUID})
	says(t, fmt.Sprint(err), "animation cannot be written as .glb")
	for _, victim := range m.Assets[:len(m.Assets)-1] {
		_, err := extract.GLB(func(ref resource.Ref) (string, []byte, error) {
			typ, data, err := m.cooked(ref)
			if ref.GUID == victim.GUID {
				data = bytes.Clone(data[:len(data)/2])
			}
			return typ, data, err
		}, resource.Ref{GUID: m.Assets[0].GUID})
		says(t, fmt.Sprint(err), victim.Type, victim.GUID.String())
	}
}

// written returns a GLB file's JSON, read without the document model.
func written(glb []byte) resource.Value {
	return fixture.Must(resource.ParseValue(glb[20:][:binary.LittleEndian.Uint32(glb[12:])]))
}

func TestHiddenNodesAreWrittenAsNotVisible(t *testing.T) {
	const off = `"extensions":{"KHR_node_visibility":{"visible":false}}`
	first := mustImport(t, file(`"nodes":[{"name":"off","children":[1],`+off+`},{"name":"below"},{"name":"on"},
		{"name":"leaning","matrix":[1,0,0,0,0.5,1,0,0,0,0,1,0,0,0,2,1],`+off+`}]`), nil)
	data := first.glb(first.Assets[0].GUID)
	validate(t, map[string][]byte{"hidden": data})
	doc, got := written(data), map[string]string{}
	for _, n := range doc.Get("nodes").Members {
		if x := n.Value.Get("extensions"); !x.IsZero() {
			got[n.Value.Get("name").Text] = `"extensions":` + string(x.AppendCompact(nil))
		}
	}
	equal(t, "nodes", got, map[string]string{"off": off, "leaning": off})
	equal(t, "used", string(doc.Get("extensionsUsed").AppendCompact(nil)), `["KHR_node_visibility"]`)
	equal(t, "nothing required", doc.Get("extensionsRequired").IsZero(), true)
	equal(t, "imported again", mustImport(t, data, nil).node("off").Properties.Get("hidden").Text, "true")
}

func TestMaterialsAreWrittenWithoutExtensionsThatExcludeEachOther(t *testing.T) {
	const layers = `"KHR_materials_emissive_strength":{"emissiveStrength":5},"KHR_materials_ior":{"ior":1.25},"KHR_materials_clearcoat":{},
		"KHR_materials_sheen":{},"KHR_materials_specular":{},"KHR_materials_transmission":{},"KHR_materials_volume":{}`
	for model, want := range map[string][2]string{
		`"KHR_materials_unlit":{}`: {"[KHR_materials_unlit]", `{"baseColorFactor":[1,0,0,1]}`},
		`"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,0,1,1],"glossinessFactor":0.75}`: {
			"[KHR_materials_emissive_strength KHR_materials_pbrSpecularGlossiness]", `{"baseColorFactor":[0,0,1,1],"metallicFactor":0,"roughnessFactor":0.25}`,
		},
	} {
		m := mustImport(t, file(`"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1]},"extensions":{`+model+","+layers+`}}]`), nil)
		material := written(m.glb(m.ofType(resource.TypeMaterial)[0].GUID)).Get("materials").Members[0].Value
		names := map[string]bool{}
		for _, x := range material.Get("extensions").Members {
			names[x.Name] = true
		}
		equal(t, model, [2]string{fmt.Sprint(slices.Sorted(maps.Keys(names))), string(material.Get("pbrMetallicRoughness").AppendCompact(nil))}, want)
	}
}

func TestAColourImageIsOnePictureOfEightBits(t *testing.T) {
	m := mustImport(t, everything(), nil)
	layout := resource.CookedTexture{Format: resource.FormatRGBA16, Usage: resource.UsageColor, Width: 1, Height: 1, Mips: 1, Faces: 1, Layers: 2}
	deep := fixture.Must(binary.Append(fixture.Must(resource.Pack(&layout)), binary.LittleEndian, []uint16{0xffff, 0x8000, 0, 0x8000, 7: 0}))
	data := fixture.Must(extract.GLB(func(ref resource.Ref) (string, []byte, error) {
		if m.asset(ref.GUID).Type == resource.TypeTexture {
			return resource.TypeTexture, deep, nil
		}
		return m.cooked(ref)
	}, resource.Ref{GUID: m.ofType(resource.TypeMaterial)[0].GUID}))
	doc, chunk, err := gltf.Parse(data)
	view := fixture.Must(doc, err).BufferViews[doc.Images[0].BufferView.Int()]
	picture := fixture.Must(png.Decode(bytes.NewReader(chunk[view.ByteOffset:][:view.ByteLength])))
	equal(t, "picture", fmt.Sprintf("%v %T%[2]v", picture.Bounds(), picture.At(0, 0)), "(0,0)-(1,1) color.NRGBA{255 188 0 128}")
}
