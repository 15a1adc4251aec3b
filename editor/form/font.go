package form

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// WithAxes returns a font's fields with the axes that its face has, each with its
// range and its default, in place of a map of any tags. They are stored alike.
func WithAxes(fields []resource.Field, properties resource.Value) []resource.Field {
	var font resource.Font
	if resource.Decode(properties, &font) != nil || len(font.Faces) == 0 {
		return fields
	}
	var axes []reflect.StructField
	for i, a := range font.Faces[font.Face].Axes {
		if !resource.ValidType(a.Tag) || a.Default < a.Min || a.Default > a.Max {
			return fields
		}
		tag := fmt.Sprintf(`gibbon:"%s,default=%v,range=%v %v"`, a.Tag, a.Default, float64(a.Min), float64(a.Max))
		axes = append(axes, reflect.StructField{Name: fmt.Sprint("Axis", i), Type: reflect.TypeFor[float32](), Tag: reflect.StructTag(tag)})
	}
	fields = slices.Clone(fields)
	at := slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == "axes" })
	if axes == nil {
		return slices.Delete(fields, at, at+1)
	}
	fields[at].Type = reflect.StructOf(axes)
	return fields
}
