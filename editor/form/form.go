// Package form turns the fields of a type, and the values that one or several
// things have for them, into the rows of an inspector. It knows no widget, and
// has no state.
package form

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gibbon-engine/gibbon/resource"
)

// MaxItems is how many items of a list or a map have rows.
const MaxItems = 64

// Kind says what edits a row.
type Kind uint8

// The kinds.
const (
	// Heading is a group's name, and has no value.
	Heading Kind = iota
	Bool
	Number
	Vector
	Color
	Text
	Choice
	// Asset is a reference, a material's slot with the rest of the slot below it, or a shader with its parameters.
	Asset
	// Node is a reference to another node of the scene.
	Node
	// Optional is a struct that may be absent. It, Struct, List and Map have their parts below them.
	Optional
	Struct
	List
	Map
	// JSON is free-form data.
	JSON
)

// Subject is one thing that is inspected.
type Subject struct {
	// Effective is its values, and Own those among them that people set.
	Effective, Own resource.Value
}

// Row is one line of an inspector.
type Row struct {
	Kind  Kind
	Label string
	// Keys is the path of its value.
	Keys  []string
	Field resource.Field
	Depth int
	// Values holds each subject's value, with defaults filled in.
	Values []resource.Value
	// Edited is set where any subject has a value of its own that can be taken back.
	Edited bool
	// Item is set for an item of a list or a map, and Parts where rows lie below it.
	Item, Parts bool
}

// ID names the row among those of one type.
func (r *Row) ID() string { return strings.Join(r.Keys, ".") }

// Mixed reports whether the subjects differ, in the value or in its nth number where n is not negative.
func (r *Row) Mixed(n int) bool {
	return slices.ContainsFunc(r.Values[1:], func(v resource.Value) bool {
		if r.Kind == Number || n >= 0 {
			return NumberOf(v, n) != NumberOf(r.Values[0], n)
		}
		return !v.Equal(r.Values[0])
	})
}

// Form says which rows to make.
type Form struct {
	Fields []resource.Field
	// Open reports whether a row shows its parts.
	Open func(*Row) bool
	// Registry, where set, gives the parameters of shaders.
	Registry *resource.Registry

	subjects []Subject
	rows     []Row
}

// Rows returns the rows for some subjects, of which there must be at least one.
func (f Form) Rows(subjects []Subject) []Row {
	f.subjects = subjects
	values := make([]resource.Value, len(subjects))
	for i, s := range subjects {
		values[i] = s.Effective
	}
	f.fields(f.Fields, &Row{Values: values, Depth: -1})
	return f.rows
}

func (f *Form) fields(fields []resource.Field, parent *Row) {
	group := ""
	for _, field := range fields {
		if field.Group != group && field.Group != "" && parent.Depth < 0 {
			group = field.Group
			f.rows = append(f.rows, Row{Kind: Heading, Label: Title(group), Keys: []string{"#" + group}})
		}
		if parent.Kind != Asset || field.Type != reflect.TypeFor[resource.Ref]() {
			f.add(parent, field, labelOf(field), false, func(v resource.Value) resource.Value { return v.Get(field.Name) })
		}
	}
}

func (f *Form) add(parent *Row, field resource.Field, label string, item bool, get func(resource.Value) resource.Value) {
	field.ReadOnly = field.ReadOnly || parent.Field.ReadOnly
	row := Row{Kind: kindOf(field), Label: label, Keys: append(slices.Clip(parent.Keys), field.Name), Field: field, Depth: parent.Depth + 1, Item: item}
	for i, v := range parent.Values {
		if v = get(v); v.IsZero() || v.Kind == resource.Null {
			v = defaultOf(field)
		} else if row.Kind == Struct {
			v = field.Default.Merge(v)
		}
		row.Values = append(row.Values, v)
		row.Edited = row.Edited || !f.subjects[i].Own.Get(row.Keys...).IsZero()
	}
	absent := slices.ContainsFunc(row.Values, resource.Value.IsZero)
	// Neither a fact that is not known nor extras that are not there say anything.
	if (field.ReadOnly || field.Name == "extras") && !slices.ContainsFunc(row.Values, func(v resource.Value) bool { return !v.IsZero() }) {
		return
	}
	t := indirect(field.Type)
	switch {
	case row.IsShader():
		row.Parts = f.parameters(&row) != nil
	case row.Kind == List, row.Kind == Map:
		row.Parts = len(row.Values[0].Members) > 0 && !slices.ContainsFunc(row.Values, func(v resource.Value) bool { return !sameShape(v, row.Values[0]) })
	case row.Kind == Optional, row.Kind == Asset:
		row.Parts = !absent && t != reflect.TypeFor[resource.Ref]()
	default:
		row.Parts = row.Kind == Struct
	}
	if f.rows = append(f.rows, row); !row.Parts || !f.Open(&row) {
		return
	}
	switch {
	case row.IsShader():
		inner := Row{Keys: append(slices.Clip(row.Keys), "parameters"), Depth: row.Depth, Field: row.Field}
		for _, v := range row.Values {
			inner.Values = append(inner.Values, v.Get("parameters"))
		}
		f.fields(f.parameters(&row), &inner)
	case row.Kind == List, row.Kind == Map:
		f.items(&row, t.Elem())
	default:
		f.fields(resource.Fields(t), &row)
	}
}

// parameters returns the fields of the shader that all subjects name in a row, if they name one.
func (f *Form) parameters(row *Row) []resource.Field {
	name := row.Values[0].Get(shaderKey)
	if f.Registry == nil || slices.ContainsFunc(row.Values, func(v resource.Value) bool { return !v.Get(shaderKey).Equal(name) }) {
		return nil
	}
	return f.Registry.Parameters(resource.TypeShader, name.Text)
}

func (f *Form) items(parent *Row, t reflect.Type) {
	members := parent.Values[0].Members
	for i, m := range members[:min(len(members), MaxItems)] {
		if parent.Kind == Map && m.Value.Kind == resource.Null { // It hides one that was inherited.
			continue
		}
		field := parent.Field
		field.Name, field.Type, field.Default = m.Name, t, resource.Value{}
		label := m.Name
		if parent.Kind == List {
			field.Name, label = strconv.Itoa(i), "Item "+strconv.Itoa(i)
			if t == reflect.TypeFor[resource.Binding]() {
				device, _, _ := strings.Cut(strings.TrimPrefix(m.Value.Text, "-"), "/")
				label = Title(device)
			}
		}
		f.add(parent, field, label, true, func(v resource.Value) resource.Value { return v.Members[i].Value })
	}
}

// labelOf calls a slot a map, as artists do, which also fits a narrow panel.
func labelOf(field resource.Field) string {
	label := Title(field.Name)
	if short, ok := strings.CutSuffix(label, " texture"); ok && kindOf(field) == Asset {
		return strings.Replace(short, "Metallic roughness", "Metal, rough", 1) + " map"
	}
	return label
}

func sameShape(a, b resource.Value) bool {
	return slices.EqualFunc(a.Members, b.Members, func(x, y resource.Member) bool { return x.Name == y.Name })
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func isNumber(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Float64 }

func kindOf(f resource.Field) Kind {
	switch t := indirect(f.Type); {
	case t == reflect.TypeFor[resource.Ref](), t == reflect.TypeFor[resource.Slot](), t == reflect.TypeFor[resource.ShaderUse]():
		return Asset
	case t == reflect.TypeFor[resource.NodeRef]():
		return Node
	case t == reflect.TypeFor[resource.Value]():
		return JSON
	case f.OneOf != nil && t.Kind() == reflect.String:
		return Choice
	case t.Kind() == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return Text
	case t.Kind() == reflect.Bool:
		return Bool
	case isNumber(t):
		return Number
	case t.Kind() == reflect.Array && isNumber(t.Elem()) && t.Len() <= 4:
		if f.Color && t.Len() >= 3 {
			return Color
		}
		return Vector
	case t.Kind() == reflect.Slice:
		return List
	case t.Kind() == reflect.Map:
		return Map
	case t.Kind() != reflect.Struct:
		return JSON
	case f.Type.Kind() == reflect.Pointer:
		return Optional
	}
	return Struct
}

// IsPlain reports whether a field is one number, word or switch.
func IsPlain(f resource.Field) bool {
	return slices.Contains([]Kind{Bool, Number, Text, Choice}, kindOf(f))
}

func defaultOf(f resource.Field) resource.Value {
	if kind := kindOf(f); f.Default.IsZero() && (kind == Bool || kind == Number || kind == Vector || kind == Color) {
		return Blank(f.Type)
	}
	return f.Default
}

// Blank returns what a new item of a type starts as.
func Blank(t reflect.Type) resource.Value {
	switch t = indirect(t); kindOf(resource.Field{Type: t}) {
	case Bool:
		return BoolValue(false)
	case Number:
		return NumberValue(0)
	case Text:
		return resource.Text("")
	case Vector:
		return Numbers(make([]float64, t.Len())...)
	case Node, Asset:
		if t == reflect.TypeFor[resource.Ref]() || t == reflect.TypeFor[resource.NodeRef]() {
			return resource.Value{Kind: resource.Null}
		}
	case List:
		return resource.Value{Kind: resource.List}
	}
	return resource.Value{Kind: resource.Object}
}

// Title turns a stored name into a label: baseColorTexture into "Base colour texture".
func Title(name string) string {
	var words []string
	start := 0
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && !unicode.IsUpper(rune(name[i-1])) {
			words, start = append(words, name[start:i]), i
		}
	}
	words = append(words, strings.TrimPrefix(name[start:], "$"))
	for i, word := range words {
		switch word = strings.ToLower(word); word {
		case "uv", "ior", "msdf", "id", "fov", "u", "v", "srgb":
			word = strings.ToUpper(word)
		case "color":
			word = "colour"
		case "lods":
			word = "LODs"
		}
		words[i] = word
	}
	runes := []rune(strings.Join(words, " "))
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes)
}
