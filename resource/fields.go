package resource

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Field is what one `gibbon` struct tag says about a stored field. The tag is
// a name and then options, separated by commas, all of them optional:
//
//	Roughness float32 `gibbon:",default=1,range=0 1"`
//	Normal    *Slot   `gibbon:",usage=normal"`
//	Mesh      Ref     `gibbon:",asset=mesh"`
//	Mode      string  `gibbon:",default=opaque,oneof=opaque mask blend"`
//	Tint      Vec     `gibbon:",color,group=Look"`
//	Cache     []int   `gibbon:"-"`
//
// The name defaults to the Go name in lower camel case. The fields of an
// embedded struct count as the outer struct's own, and so do those of a struct
// with the option inline. A field with the option service is not stored: a world
// fills it in.
type Field struct {
	Name string
	Type reflect.Type
	// Default is the value of a field that is not stored. Lists are written with spaces.
	Default Value
	// Asset is the resource type that references in or below this field must have.
	Asset string
	// Variant is how those references are cooked, from the options usage and alpha.
	Variant Variant
	// OneOf lists the strings allowed.
	OneOf []string
	// Range holds the least and the greatest number allowed, or is empty.
	Range []float64
	// ReadOnly marks a fact that people cannot edit.
	ReadOnly bool

	// Snap is the step in which an inspector changes the number, or zero.
	Snap float64
	// Color marks three or four numbers as a linear colour.
	Color bool
	// Angle marks radians, which an inspector shows as degrees.
	Angle bool
	// Group is the heading that an inspector shows the field under. The option
	// holds for the fields after it in the same struct, until the next one.
	Group string

	// Index locates the field, for [reflect.Value.FieldByIndex].
	Index []int
}

// layout is what reflection knows of one struct type.
type layout struct {
	fields   []Field
	services []reflect.StructField
	byName   map[string]*Field
	defaults reflect.Value
}

// layouts memoises layoutOf, a pure function of the type.
var layouts sync.Map

// Fields returns the stored fields of the struct type t. It panics on a bad
// tag, which is a fault in the program and not in its data.
func Fields(t reflect.Type) []Field { return layoutOf(t).fields }

// Services returns the fields of the struct type t that have the option service.
func Services(t reflect.Type) []reflect.StructField { return layoutOf(t).services }

// siblings reports whether two fields are declared in the same struct.
func siblings(a, b []int) bool { return slices.Equal(a[:len(a)-1], b[:len(b)-1]) }

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{byName: map[string]*Field{}, defaults: reflect.New(t).Elem()}
	for _, sf := range reflect.VisibleFields(t) {
		switch tag := sf.Tag.Get("gibbon"); {
		case tag == ",service":
			l.services = append(l.services, sf)
		case tag == ",inline" && !sf.Anonymous:
			for _, f := range Fields(sf.Type) {
				f.Index = slices.Concat(sf.Index, f.Index)
				l.fields = append(l.fields, f)
			}
		case sf.IsExported() && !sf.Anonymous && tag != "-":
			f := parseField(sf, tag)
			if n := len(l.fields); f.Group == "" && n > 0 && siblings(l.fields[n-1].Index, f.Index) {
				f.Group = l.fields[n-1].Group
			}
			l.fields = append(l.fields, f)
		}
	}
	for i := range l.fields {
		f := &l.fields[i]
		l.byName[f.Name] = f
		if err := new(codec).decode(f.Default, l.defaults.FieldByIndex(f.Index), f); err != nil {
			panic(fmt.Sprintf("resource: default of %s.%s: %v", t, f.Name, err))
		}
	}
	layouts.Store(t, l)
	return l
}

func parseField(sf reflect.StructField, tag string) Field {
	options := strings.Split(tag, ",")
	f := Field{Name: options[0], Type: sf.Type, Index: sf.Index}
	if f.Name == "" {
		f.Name = lowerCamel(sf.Name)
	}
	var usage, alpha string
	for _, option := range options[1:] {
		switch key, arg, _ := strings.Cut(option, "="); key {
		case "default":
			f.Default = f.Parse(arg)
		case "asset":
			f.Asset = arg
		case "usage":
			usage = arg
		case "alpha":
			alpha = arg
		case "oneof":
			f.OneOf = strings.Fields(arg)
		case "readonly":
			f.ReadOnly = true
		case "color":
			f.Color = true
		case "angle":
			f.Angle = true
		case "group":
			f.Group = arg
		case "snap":
			if _, err := fmt.Sscan(arg, &f.Snap); err != nil {
				panic(fmt.Sprintf("resource: snap of %s: %v", sf.Name, err))
			}
		case "range":
			f.Range = make([]float64, 2)
			if _, err := fmt.Sscan(arg, &f.Range[0], &f.Range[1]); err != nil {
				panic(fmt.Sprintf("resource: range of %s: %v", sf.Name, err))
			}
		default:
			panic(fmt.Sprintf("resource: field %s has the unknown option %q", sf.Name, key))
		}
	}
	f.Variant = TextureVariant(Usage(usage), Alpha(alpha), 0)
	return f
}

// Parse reads a value for f as people type it: a string needs no quotes, and a
// list needs no brackets and may be separated by spaces. What is not valid
// comes back as a string, for decoding to refuse.
func (f Field) Parse(text string) Value {
	t := indirect(f.Type)
	if t.Kind() == reflect.String || isText(t) {
		return Text(text)
	}
	v, err := ParseValue([]byte(text))
	if k := t.Kind(); (k == reflect.Array || k == reflect.Slice) && v.Kind != List && v.Kind != Null {
		v = Value{Kind: List}
		for _, item := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' }) {
			v.Members = append(v.Members, Member{Value: Field{Type: t.Elem()}.Parse(item)})
		}
		return v
	}
	if err == nil {
		return v
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && x-x == 0 {
		return Value{Kind: Number, Text: strconv.FormatFloat(x, 'g', -1, 64)}
	}
	return Text(text)
}

// lowerCamel lowers a leading word or acronym: BaseColor, UV0, IOR and LODs
// give baseColor, uv0, ior and lods; UVScale gives uvScale.
func lowerCamel(name string) string {
	runes := []rune(name)
	n := slices.IndexFunc(runes, func(r rune) bool { return !unicode.IsUpper(r) })
	switch {
	case n < 0:
		n = len(runes)
	case n > 1 && unicode.IsLower(runes[n]) && string(runes[n:]) != "s":
		n--
	}
	return strings.ToLower(string(runes[:n])) + string(runes[n:])
}
