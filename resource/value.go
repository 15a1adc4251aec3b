package resource

import (
	"slices"
	"strings"
)

// Kind is the JSON kind of a [Value].
type Kind uint8

// The kinds. The zero Value is Absent: it is no value at all, not even null.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// Value is a JSON tree that keeps the order of members and the spelling of numbers.
type Value struct {
	Kind Kind
	// Text is a string's content, or the literal of a number, true or false.
	Text string
	// Members are an object's members, or a list's elements without names.
	Members []Member
}

// Member is one member of an object or element of a list.
type Member struct {
	Name  string
	Value Value
}

// Text returns the value that is the string s.
func Text(s string) Value { return Value{Kind: String, Text: s} }

// IsZero reports whether v is absent.
func (v Value) IsZero() bool { return v.Kind == Absent }

// Get returns the value at path, or an absent one.
func (v Value) Get(path ...string) Value {
	for _, name := range path {
		i := v.index(name)
		if i < 0 {
			return Value{}
		}
		v = v.Members[i].Value
	}
	return v
}

func (v Value) index(name string) int {
	if v.Kind != Object {
		return -1
	}
	for i := range v.Members { // slices.IndexFunc would copy each member.
		if v.Members[i].Name == name {
			return i
		}
	}
	return -1
}

// With returns the object v with member name set to x, or without that member
// if x is absent. A new member goes last.
func (v Value) With(name string, x Value) Value {
	out := Value{Kind: Object}
	if v.Kind == Object {
		out.Members = slices.Clone(v.Members)
	}
	switch i := v.index(name); {
	case i >= 0 && x.IsZero():
		out.Members = slices.Delete(out.Members, i, i+1)
	case i >= 0:
		out.Members[i].Value = x
	case !x.IsZero():
		out.Members = append(out.Members, Member{name, x})
	}
	return out
}

// Merge returns v with edits laid over it: objects merge member by member, and
// anything else replaces, a reference included. Null stays, and reads as the
// field's default.
func (v Value) Merge(edits Value) Value {
	switch {
	case edits.IsZero():
		return v
	case v.Kind != Object || edits.Kind != Object || edits.index(refKey) >= 0:
		return edits
	}
	find := v.index
	if min(len(v.Members), len(edits.Members)) > 16 { // Such as a scene's nodes.
		at := make(map[string]int, len(v.Members))
		for i := range v.Members {
			at[v.Members[i].Name] = i + 1
		}
		find = func(name string) int { return at[name] - 1 }
	}
	members := append(slices.Grow([]Member(nil), len(v.Members)+len(edits.Members)), v.Members...)
	for _, m := range edits.Members {
		if i := find(m.Name); i >= 0 {
			members[i].Value = members[i].Value.Merge(m.Value)
		} else {
			members = append(members, m)
		}
	}
	return Value{Kind: Object, Members: slices.Clip(members)}
}

// Equal reports whether v and w are spelled alike, apart from white space.
func (v Value) Equal(w Value) bool {
	shared := len(v.Members) == len(w.Members) && (len(v.Members) == 0 || &v.Members[0] == &w.Members[0])
	return v.Kind == w.Kind && v.Text == w.Text && (shared || slices.EqualFunc(v.Members, w.Members, func(a, b Member) bool {
		return a.Name == b.Name && a.Value.Equal(b.Value)
	}))
}

// Sorted returns v with the members of every object in order of name, so that
// values that differ only in that order hash alike.
func (v Value) Sorted() Value {
	byName := func(a, b Member) int { return strings.Compare(a.Name, b.Name) }
	shared := v.Kind != Object || slices.IsSortedFunc(v.Members, byName)
	if !shared {
		v.Members = slices.Clone(v.Members)
		slices.SortFunc(v.Members, byName)
	}
	for i := range v.Members {
		inner := &v.Members[i].Value
		if len(inner.Members) == 0 {
			continue
		}
		if sorted := inner.Sorted(); &sorted.Members[0] != &inner.Members[0] {
			if shared {
				v.Members, shared = slices.Clone(v.Members), false
			}
			v.Members[i].Value = sorted
		}
	}
	return v
}

const refKey = "$ref"

// guid returns what v refers to, if it is a reference. A "$ref" that holds no
// guid, as in a JSON Schema among a model's extras, is ordinary data.
func (v Value) guid() (GUID, bool) {
	target := v.Get(refKey)
	if target.Kind != String {
		return GUID{}, false
	}
	g, err := ParseGUID(target.Text)
	return g, err == nil && !g.IsZero()
}

// Remap returns v with each reference to a key of to pointing at its value.
func (v Value) Remap(to map[GUID]GUID) Value {
	if g, ok := v.guid(); ok {
		if h, ok := to[g]; ok {
			return v.With(refKey, Text(h.String()))
		}
		return v
	}
	v.Members = slices.Clone(v.Members)
	for i := range v.Members {
		v.Members[i].Value = v.Members[i].Value.Remap(to)
	}
	return v
}
