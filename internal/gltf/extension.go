package gltf

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

const instancing = "EXT_mesh_gpu_instancing"

var supported = []string{
	instancing,
	"EXT_meshopt_compression",
	"EXT_texture_webp",
	"KHR_draco_mesh_compression",
	"KHR_lights_punctual",
	"KHR_materials_clearcoat",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_variants",
	"KHR_materials_volume",
	"KHR_mesh_quantization",
	"KHR_meshopt_compression",
	"KHR_node_visibility",
	"KHR_texture_basisu",
	"KHR_texture_transform",
}

// Unsupported returns those of the named extensions that the model has no
// place for, sorted.
func Unsupported(names []string) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(supported, name) })
	slices.Sort(names)
	return slices.Compact(names)
}

func (d *Document) checkExtensions() error {
	if names := Unsupported(d.ExtensionsRequired); len(names) > 0 {
		return diag.Errorf("gltf.extension", "the model requires %.400s, which is not supported", strings.Join(names, ", ")).
			At("extensionsRequired").Fix("export it without that extension")
	}
	return nil
}

// extensionsInUse names the extensions that the document has data of.
func (d *Document) extensionsInUse() []string {
	used, leads := map[string]bool{}, extensionFields{}
	var walk func(x reflect.Value)
	walk = func(x reflect.Value) {
		switch x.Kind() {
		case reflect.Pointer:
			walk(x.Elem())
		case reflect.Slice:
			for i := range x.Len() {
				walk(x.Index(i))
			}
		case reflect.Struct:
			for _, f := range leads.of(x.Type()) {
				if value := x.Field(f.index); !value.IsZero() {
					if f.extension != "" {
						used[f.extension] = true
					}
					if f.deeper {
						walk(value)
					}
				}
			}
		}
	}
	walk(reflect.ValueOf(d))
	return slices.Sorted(maps.Keys(used))
}

// extensionFields holds, for each struct, the fields that are an extension or may hold one.
type extensionFields map[reflect.Type][]extensionField

type extensionField struct {
	index     int
	extension string
	deeper    bool
}

func (known extensionFields) of(t reflect.Type) []extensionField {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	list, ok := known[t]
	if ok || t.Kind() != reflect.Struct {
		return list
	}
	for field := range t.Fields() {
		f := extensionField{index: field.Index[0], deeper: len(known.of(field.Type)) > 0}
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); slices.Contains(supported, name) {
			f.extension = name
		}
		if f.deeper || f.extension != "" {
			list = append(list, f)
		}
	}
	known[t] = list
	return list
}
