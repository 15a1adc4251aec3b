package gltf

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

var supported = []string{
	"EXT_mesh_gpu_instancing",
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
	used := map[string]bool{}
	var walk func(x reflect.Value)
	walk = func(x reflect.Value) {
		switch x.Kind() {
		case reflect.Pointer:
			walk(x.Elem())
		case reflect.Slice:
			if x.Type().Elem().Kind() == reflect.Struct {
				for i := range x.Len() {
					walk(x.Index(i))
				}
			}
		case reflect.Struct:
			for field, value := range x.Fields() {
				if value.IsZero() {
					continue
				}
				if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); slices.Contains(supported, name) {
					used[name] = true
				}
				walk(value)
			}
		}
	}
	walk(reflect.ValueOf(d))
	return slices.Sorted(maps.Keys(used))
}
