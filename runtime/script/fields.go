package script

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// apply gives an object's properties their stored values, or only some of them.
// n is the node whose scene says what its references to nodes mean. A value that
// does not fit is reported and passed over, since under hot reload a scene and its
// scripts change one after the other. It may Fail.
func (s *System) apply(n world.Node, o *vm.Object, stored resource.Value, only []*vm.Field) {
	for _, m := range stored.Members {
		f := o.Type.Field(m.Name)
		if f == nil || !f.Property || only != nil && !slices.Contains(only, f) {
			continue
		}
		if err := s.decode(n, o.Field(f), m.Value); err != nil {
			s.report(n, "the stored value of "+o.Type.Name+"::"+f.Name+" is not used", err)
		}
	}
}

// applyAdded gives the fields that a reload has added to a class what is stored for them.
func (s *System) applyAdded(o *vm.Object, fields []*vm.Field) {
	switch h := o.Host.(type) {
	case *nodeHost:
		if c := s.scripts.Get(h.node); c != nil && c.object == o {
			s.apply(h.node, o, c.Fields, fields)
		}
	case *resourceHost:
		if d := h.handle.Get(); d != nil {
			s.apply(world.Node{}, o, d.properties, fields)
		}
	}
}

func (s *System) decode(n world.Node, to vm.Slot, v resource.Value) (err error) {
	t, ok := to.Type, true
	switch {
	case v.Kind == resource.Null: // Which stands for the default.
	case t.Kind == bytecode.Bool && v.Kind == resource.Bool:
		to.Words[0] = bytecode.BoolWord(v.Text == "true")
	case t.Kind == bytecode.Enum:
		var word uint64
		if word, ok = t.ValueOf(v.Text); ok {
			to.Words[0] = word
		}
	case t.Kind.IsNumber():
		ok = decodeNumber(t.Kind, &to.Words[0], v)
	case t.Kind == bytecode.String && v.Kind == resource.String:
		*to.Ref = vm.Text(v.Text)
	case t.Kind == bytecode.Struct && v.Kind == resource.List && len(v.Members) == len(to.Words):
		for i, m := range v.Members {
			ok = decodeNumber(bytecode.Float, &to.Words[i], m.Value) && ok
		}
	case t.Kind == bytecode.Array && v.Kind == resource.List:
		array := s.machine.New(t)
		s.machine.Resize(array, len(v.Members))
		for i := 0; i < len(v.Members) && err == nil; i++ {
			err = s.decode(n, array.Index(i), v.Members[i].Value)
		}
		if err == nil {
			*to.Ref = array.Ref()
		}
	case t.Kind == bytecode.Class && v.Kind == resource.Object:
		s.apply(n, s.machine.Deref(*to.Ref), v, nil)
	case t.Kind == bytecode.Handle && t.Elem.Is(s.node) && v.Kind == resource.Object:
		target := n.Resolve(resource.NodeRef{ID: resource.NodeID(v.Get("$node").Text)})
		if *to.Ref = s.as(t.Elem)(target).Ref(); target.Alive() && to.Ref.Object() == nil {
			err = fmt.Errorf("the node %s is not a %s", target, t.Elem.Name)
		}
	case t.Kind == bytecode.Handle && v.Kind == resource.Object:
		var ref resource.Ref
		if err = resource.Decode(v, &ref); err == nil {
			*to.Ref = s.resourceOf(ref, t.Elem).Ref()
		}
	default:
		ok = false
	}
	if !ok {
		return fmt.Errorf("%.60s is not a value of %s", v.AppendCompact(nil), t.Name)
	}
	return err
}

func decodeNumber(k bytecode.Kind, word *uint64, v resource.Value) bool {
	f, err := strconv.ParseFloat(v.Text, 64)
	if v.Kind != resource.Number || err != nil {
		return false
	}
	n := k.Word(f)
	if i, err := strconv.ParseInt(v.Text, 10, 64); err == nil && k.IsInteger() {
		n = k.Wrap(uint64(i))
	} else if u, err := strconv.ParseUint(v.Text, 10, 64); err == nil && k.IsInteger() {
		n = k.Wrap(u)
	}
	if k.IsInteger() && k.Real(n) != f || math.IsInf(k.Real(n), 0) {
		return false
	}
	*word = n
	return true
}

// maxEncoded is how deep objects within objects are described.
const maxEncoded = 32

func encodeObject(o *vm.Object, depth int) resource.Value {
	v := resource.Value{Kind: resource.Object}
	for i := range o.Type.Fields {
		if f := &o.Type.Fields[i]; f.Property {
			v.Members = append(v.Members, resource.Member{Name: f.Name, Value: encode(o.Field(f), depth+1)})
		}
	}
	return v
}

// encode returns a value as it is stored, or null if it cannot be.
func encode(from vm.Slot, depth int) resource.Value {
	var o *vm.Object
	if from.Ref != nil {
		o = from.Ref.Object()
	}
	v, err := resource.Value{Kind: resource.Null}, error(nil)
	switch t := from.Type; {
	case t.Kind == bytecode.Bool:
		v, err = resource.Encode(new(from.Words[0] != 0))
	case t.Kind == bytecode.Enum:
		v = resource.Text(t.NameOf(from.Words[0]))
	case t.Kind == bytecode.Float:
		v, err = resource.Encode(new(float32(t.Kind.Real(from.Words[0]))))
	case t.Kind == bytecode.Double:
		v, err = resource.Encode(new(t.Kind.Real(from.Words[0])))
	case t.Kind.IsUnsigned():
		v, err = resource.Encode(new(t.Kind.To(bytecode.Uint64, from.Words[0])))
	case t.Kind.IsInteger():
		v, err = resource.Encode(new(int64(from.Words[0])))
	case t.Kind == bytecode.String:
		v = resource.Text(from.Ref.Text())
	case t.Kind == bytecode.Struct:
		components := make([]float32, len(from.Words))
		for i, word := range from.Words {
			components[i] = float32(bytecode.Float.Real(word))
		}
		v, err = resource.Encode(&components)
	case o == nil || depth > maxEncoded:
	case t.Kind == bytecode.Array:
		v.Kind = resource.List
		for i := range o.Len() {
			v.Members = append(v.Members, resource.Member{Value: encode(o.Index(i), depth+1)})
		}
	case t.Kind == bytecode.Class:
		v = encodeObject(o, depth)
	case hostOf(o) != nil:
		v, err = resource.Encode(&resource.NodeRef{ID: hostOf(o).node.ID()})
	case t.Elem.EngineBase() != nil && t.Elem.EngineBase().Name != scriptapi.Node:
		v, err = resource.Encode(new(refOf(o)))
	}
	if err != nil {
		return resource.Value{Kind: resource.Null}
	}
	return v
}
