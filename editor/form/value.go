package form

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/resource"
)

// BoolValue returns true or false.
func BoolValue(b bool) resource.Value {
	return resource.Value{Kind: resource.Bool, Text: strconv.FormatBool(b)}
}

// NumberValue returns a number with no more digits than matter: a whole one
// exactly, and any other to the precision of a float32.
func NumberValue(x float64) resource.Value {
	bits := 32
	if x == float64(int64(x)) {
		x, bits = float64(int64(x)), 64 // Without the sign of a zero.
	}
	return resource.Value{Kind: resource.Number, Text: strconv.FormatFloat(x, 'f', -1, bits)}
}

// Numbers returns a list of numbers.
func Numbers(xs ...float64) resource.Value {
	v := resource.Value{Kind: resource.List}
	for _, x := range xs {
		v.Members = append(v.Members, resource.Member{Value: NumberValue(x)})
	}
	return v
}

// NumberOf returns the number that v is or, where n is not negative, its nth. What is no number gives zero.
func NumberOf(v resource.Value, n int) float64 {
	if n >= 0 && n < len(v.Members) {
		v = v.Members[n].Value
	}
	x, _ := strconv.ParseFloat(v.Text, 64)
	return x
}

// Spliced returns a list with count items from the nth replaced by others.
func Spliced(list resource.Value, n, count int, items ...resource.Value) resource.Value {
	members := make([]resource.Member, len(items))
	for i, item := range items {
		members[i].Value = item
	}
	n = min(n, len(list.Members))
	return resource.Value{Kind: resource.List, Members: slices.Concat(list.Members[:n], members, list.Members[min(n+count, len(list.Members)):])}
}

// Changed returns whole with the value at a path below it set.
func Changed(whole resource.Value, keys []string, v resource.Value) resource.Value {
	if len(keys) == 0 {
		return v
	}
	if n, err := strconv.Atoi(keys[0]); err == nil && whole.Kind == resource.List && n < len(whole.Members) {
		return Spliced(whole, n, 1, Changed(whole.Members[n].Value, keys[1:], v))
	}
	return whole.With(keys[0], Changed(whole.Get(keys[0]), keys[1:], v))
}

// IsSlot reports whether an [Asset] row is a material's slot, and not a bare reference.
func (r *Row) IsSlot() bool { return indirect(r.Field.Type) == reflect.TypeFor[resource.Slot]() }

const shaderKey = "$shader"

// IsShader reports whether an [Asset] row names a shader.
func (r *Row) IsShader() bool { return indirect(r.Field.Type) == reflect.TypeFor[resource.ShaderUse]() }

// Wants returns the type of resource that an [Asset] row takes, or nothing for any.
func (r *Row) Wants() string {
	switch {
	case r.IsSlot():
		return resource.TypeTexture
	case r.IsShader():
		return resource.TypeShader
	}
	return r.Field.Asset
}

// Target returns what an [Asset] row's first subject refers to.
func (r *Row) Target() resource.GUID {
	v := r.Values[0]
	if name := v.Get(shaderKey).Text; name != "" {
		return resource.NameGUID(resource.TypeShader, name)
	}
	if r.IsSlot() {
		v = v.Get("texture")
	}
	guid, _ := resource.ParseGUID(v.Get("$ref").Text) // Anything else refers to nothing.
	return guid
}

// Refer returns the value that makes an [Asset] row refer to a resource, a shader
// by its name, or to nothing. That is null, which also hides what was imported.
func (r *Row) Refer(guid resource.GUID, name string) resource.Value {
	if guid.IsZero() {
		return resource.Value{Kind: resource.Null}
	}
	if r.IsShader() {
		return resource.Value{}.With(shaderKey, resource.Text(name))
	}
	ref := resource.Value{}.With("$ref", resource.Text(guid.String()))
	if r.IsSlot() {
		return resource.Value{}.With("texture", ref)
	}
	return ref
}

const nodeKey = "$node"

// NodeValue returns the value that refers to a node.
func NodeValue(id resource.NodeID) resource.Value {
	return resource.Value{}.With(nodeKey, resource.Text(string(id)))
}

// NodeIDOf returns the node that a value refers to, or nothing.
func NodeIDOf(v resource.Value) resource.NodeID { return resource.NodeID(v.Get(nodeKey).Text) }

// NodeID returns what a [Node] row's first subject refers to.
func (r *Row) NodeID() resource.NodeID { return NodeIDOf(r.Values[0]) }
