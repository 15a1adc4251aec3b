package resource

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/rarely"
)

// Validator is implemented by types with rules that span fields. Decoding
// calls Validate on every such struct once it is filled.
type Validator interface{ Validate() error }

// Encode returns the properties of x, leaving out fields that have their
// default. Its one error on a well-formed type is a number that is not finite.
func Encode[T any](x *T) (Value, error) {
	v, err := new(codec).encode(reflect.ValueOf(x).Elem())
	return v, fieldDiagnostic(err)
}

// Decode fills x from v. Fields that are absent or null get their defaults, and
// unknown ones are passed over. An error names the field.
func Decode[T any](v Value, x *T) error {
	return new(codec).decodeAll(v, reflect.ValueOf(x).Elem())
}

// Default returns the T that no properties describe.
func Default[T any]() T {
	var x T
	setDefault(reflect.ValueOf(&x).Elem())
	return x
}

// codec converts between Values and Go values. Packed data gives it a body, to
// hold the elements of each [Array].
type codec struct {
	body   []byte
	arrays [][]byte
	size   int
}

var (
	valueType = reflect.TypeFor[Value]()
	refType   = reflect.TypeFor[Ref]()
	textType  = reflect.TypeFor[encoding.TextMarshaler]()
	arrayType = reflect.TypeFor[array]()
)

func isText(t reflect.Type) bool { return t.NumMethod() > 0 && t.Implements(textType) }

func isArray(t reflect.Type) bool { return t.NumMethod() > 0 && t.Implements(arrayType) }

// fieldError gathers the path to a field, innermost first, as an error returns.
type fieldError struct {
	path []string
	err  error
}

func (e *fieldError) Error() string { return e.err.Error() }

func within(name string, err error) error {
	e, ok := errors.AsType[*fieldError](err)
	if !ok {
		e = &fieldError{err: err}
	}
	e.path = append(e.path, name)
	return e
}

func fieldDiagnostic(err error) error {
	if err == nil {
		return nil
	}
	d := diag.Errorf("resource.field", "%w", err)
	if e, ok := errors.AsType[*fieldError](err); ok {
		slices.Reverse(e.path)
		d.Place = strings.Join(e.path, ".")
	}
	return d
}

func (c *codec) encode(x reflect.Value) (Value, error) {
	t := x.Type()
	switch k := t.Kind(); {
	case t == valueType:
		return x.Interface().(Value), nil
	case k == reflect.Pointer:
		if x.IsNil() {
			return Value{Kind: Null}, nil
		}
		return c.encode(x.Elem())
	case isText(t):
		text, err := x.Interface().(encoding.TextMarshaler).MarshalText()
		return Text(string(text)), err
	case k == reflect.Slice && isArray(t):
		return c.encodeArray(x.Interface().(array))
	case k == reflect.String:
		return Text(x.String()), nil
	case k == reflect.Bool:
		return Value{Kind: Bool, Text: strconv.FormatBool(x.Bool())}, nil
	case x.CanInt():
		return Value{Kind: Number, Text: strconv.FormatInt(x.Int(), 10)}, nil
	case x.CanUint():
		return Value{Kind: Number, Text: strconv.FormatUint(x.Uint(), 10)}, nil
	case x.CanFloat():
		return encodeFloat(x.Float(), t.Bits())
	case k == reflect.Struct:
		return c.encodeStruct(x)
	case k == reflect.Slice, k == reflect.Array:
		v := Value{Kind: List, Members: make([]Member, x.Len())}
		for i := range v.Members {
			var err error
			if v.Members[i].Value, err = c.encode(x.Index(i)); err != nil {
				return Value{}, within(strconv.Itoa(i), err)
			}
		}
		return v, nil
	case k == reflect.Map && t.Key().Kind() == reflect.String:
		keys := x.MapKeys()
		rarely.Sort(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		v := Value{Kind: Object, Members: make([]Member, len(keys))}
		for i, key := range keys {
			item, err := c.encode(x.MapIndex(key))
			if err != nil {
				return Value{}, within(key.String(), err)
			}
			v.Members[i] = Member{key.String(), item}
		}
		return v, nil
	}
	return Value{}, fmt.Errorf("the Go type %s cannot be stored", t)
}

func encodeFloat(f float64, bits int) (Value, error) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Value{}, fmt.Errorf("%v is not a finite number", f)
	}
	format := byte('f')
	if abs := math.Abs(f); abs == 0 {
		f = 0 // Drops the sign.
	} else if abs < 1e-6 || abs >= 1e15 {
		format = 'e'
	}
	return Value{Kind: Number, Text: strconv.FormatFloat(f, format, -1, bits)}, nil
}

func (c *codec) encodeStruct(x reflect.Value) (Value, error) {
	l := layoutOf(x.Type())
	v := Value{Kind: Object}
	for i := range l.fields {
		f := &l.fields[i]
		field := x.FieldByIndex(f.Index)
		if sameValue(field, l.defaults.FieldByIndex(f.Index)) {
			continue
		}
		item, err := c.encode(field)
		if err != nil {
			return Value{}, within(f.Name, err)
		}
		v.Members = append(v.Members, Member{f.Name, item})
	}
	return v, nil
}

func sameValue(a, b reflect.Value) bool {
	switch k := a.Kind(); {
	case (k == reflect.Slice || k == reflect.Map) && a.Len()*b.Len() == 0:
		return a.Len() == b.Len()
	case a.Type() == valueType:
		return Kind(a.Field(0).Uint()) == Absent
	case k == reflect.Array && a.Type().Elem().Kind() == reflect.Uint8 && b.IsZero(): // Guids and hashes, in one step.
		return a.IsZero()
	case a.Type().Comparable():
		return a.Equal(b)
	}
	return reflect.DeepEqual(a.Interface(), b.Interface())
}

func setDefault(x reflect.Value) {
	if x.Kind() == reflect.Struct && x.Type() != valueType {
		x.Set(layoutOf(x.Type()).defaults)
	} else {
		x.SetZero()
	}
}

func (c *codec) decodeAll(v Value, x reflect.Value) error {
	if v.IsZero() && x.Kind() == reflect.Struct {
		v.Kind = Object // So that it is validated.
	}
	return fieldDiagnostic(c.decode(v, x, &Field{}))
}

func (c *codec) decode(v Value, x reflect.Value, f *Field) error {
	t := x.Type()
	if t == valueType {
		x.Set(reflect.ValueOf(v))
		return nil
	}
	if v.Kind == Absent || v.Kind == Null {
		setDefault(x)
		return nil
	}
	k := t.Kind()
	if k == reflect.Pointer {
		x.Set(reflect.New(t.Elem()))
		return c.decode(v, x.Elem(), f)
	}
	if v.Kind == Bool && slices.Contains(f.OneOf, v.Text) {
		v.Kind = String
	}
	if want := storedKind(t); v.Kind != want {
		if t == refType {
			return fmt.Errorf(`want a reference {"$ref": "GUID"}, found %s`, v.Kind)
		}
		if v.Kind == String {
			return fmt.Errorf("want %s, found the string %.40q", want, v.Text)
		}
		return fmt.Errorf("want %s, found %s", want, v.Kind)
	}
	switch {
	case k == reflect.String:
		if f.OneOf != nil && !slices.Contains(f.OneOf, v.Text) {
			return fmt.Errorf("%.40q is not one of %s", v.Text, strings.Join(f.OneOf, ", "))
		}
		x.SetString(v.Text)
	case v.Kind == String:
		return x.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(v.Text))
	case v.Kind == Bool:
		x.SetBool(v.Text == "true")
	case v.Kind == Number:
		return decodeNumber(v.Text, x, f)
	case v.Kind == List:
		return c.decodeList(v, x, f)
	case k == reflect.Slice:
		return c.decodeArray(v, x)
	case k == reflect.Map:
		x.Set(reflect.MakeMapWithSize(t, len(v.Members)))
		item := reflect.New(t.Elem()).Elem()
		for _, m := range v.Members {
			if m.Value.Kind == Null { // It takes out one that lies below.
				continue
			}
			if err := c.decode(m.Value, item, f); err != nil {
				return within(m.Name, err)
			}
			x.SetMapIndex(reflect.ValueOf(m.Name).Convert(t.Key()), item)
		}
	default:
		return c.decodeStruct(v, x)
	}
	return nil
}

func storedKind(t reflect.Type) Kind {
	switch k := t.Kind(); {
	case k == reflect.String, isText(t):
		return String
	case k == reflect.Bool:
		return Bool
	case k >= reflect.Int && k <= reflect.Float64:
		return Number
	case k == reflect.Array, k == reflect.Slice && !isArray(t):
		return List
	}
	return Object
}

func decodeNumber(text string, x reflect.Value, f *Field) error {
	bits := 64
	if x.CanFloat() {
		bits = x.Type().Bits()
	}
	n, err := strconv.ParseFloat(text, bits)
	switch {
	case err != nil:
		return fmt.Errorf("%.40s is too large", text)
	case f.Range != nil && (n < f.Range[0] || n > f.Range[1]):
		if f.Angle {
			return fmt.Errorf("%.40s is not between %v and %v radians; `gibbon set` takes degrees as in 45deg", text, f.Range[0], f.Range[1])
		}
		return fmt.Errorf("%.40s is not between %v and %v", text, f.Range[0], f.Range[1])
	case x.CanFloat():
		x.SetFloat(n)
		return nil
	case n != math.Trunc(n):
		return fmt.Errorf("%.40s is not a whole number", text)
	case math.Abs(n) < 1<<53:
		text = strconv.FormatInt(int64(n), 10) // Admits 1.0 and 1e3.
	}
	if x.CanInt() {
		var i int64
		i, err = strconv.ParseInt(text, 10, x.Type().Bits())
		x.SetInt(i)
	} else {
		var u uint64
		u, err = strconv.ParseUint(text, 10, x.Type().Bits())
		x.SetUint(u)
	}
	if err != nil {
		return fmt.Errorf("%.40s is out of range", text)
	}
	return nil
}

func (c *codec) decodeList(v Value, x reflect.Value, f *Field) error {
	if x.Kind() == reflect.Slice {
		x.Set(reflect.MakeSlice(x.Type(), len(v.Members), len(v.Members)))
	} else if len(v.Members) != x.Len() {
		return fmt.Errorf("want a list of %d, found %d", x.Len(), len(v.Members))
	}
	for i, m := range v.Members {
		if m.Value.Kind == Null && storedKind(x.Type().Elem()) == Number { // It is how JavaScript writes NaN.
			return within(strconv.Itoa(i), errors.New("want a number, found null"))
		}
		if err := c.decode(m.Value, x.Index(i), f); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	return nil
}

func (c *codec) decodeStruct(v Value, x reflect.Value) error {
	l := layoutOf(x.Type())
	x.Set(l.defaults)
	for _, m := range v.Members {
		if f := l.byName[m.Name]; f != nil && m.Value.Kind != Null {
			if err := c.decode(m.Value, x.FieldByIndex(f.Index), f); err != nil {
				return within(m.Name, err)
			}
		}
	}
	if validator, ok := x.Addr().Interface().(Validator); ok {
		return validator.Validate()
	}
	return nil
}
