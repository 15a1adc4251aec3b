package vm

import (
	"math"
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// Ref is a string or a handle to an object. The zero Ref is both the empty
// string and null. Read as what it is not, a Ref is one of those, so code that
// confuses the two reaches no memory by it.
type Ref struct {
	p unsafe.Pointer
	n int // The length of a string, or -1 for an object.
}

// Text returns the Ref that is s.
func Text(s string) Ref {
	if s == "" {
		return Ref{}
	}
	return Ref{unsafe.Pointer(unsafe.StringData(s)), len(s)}
}

// Text returns the string that r is.
func (r Ref) Text() string { return unsafe.String((*byte)(r.p), max(r.n, 0)) }

// Object returns the object that r points at, or nil.
func (r Ref) Object() *Object {
	if r.n >= 0 {
		return nil
	}
	return (*Object)(r.p)
}

// Object is an instance of a class, an array, a dictionary, an event or a
// function handle. The fields of a class and the elements of an array lie in
// Words and Refs.
type Object struct {
	Words []uint64
	Refs  []Ref
	Type  *Type
	// Host is what the engine keeps with an instance of one of its classes.
	Host Host

	table map[string]*entry // Of a dictionary.
	// function is that of a handle, whose receiver, if it has one, is Refs[0].
	function int32
	// mark is the last walk of the heap that met the object.
	mark uint32
}

// Host is the engine's side of an object.
type Host interface {
	// Gone reports whether what the object stands for has been freed.
	Gone() bool
}

// Ref returns a handle to o, which may be nil.
func (o *Object) Ref() Ref {
	if o == nil {
		return Ref{}
	}
	return Ref{unsafe.Pointer(o), -1}
}

// Len returns the length of an array.
func (o *Object) Len() int {
	if n := o.Type.Elem.Size(); n > 0 {
		return len(o.Words) / n
	}
	return len(o.Refs)
}

// Field returns where a field of o lies.
func (o *Object) Field(f *Field) Slot { return o.slot(f.Type, f.Slot) }

// Index returns where an element of an array lies.
func (o *Object) Index(i int) Slot { return o.slot(o.Type.Elem, i*max(o.Type.Elem.Size(), 1)) }

func (o *Object) slot(t *Type, at int) Slot {
	if t.Kind.IsReference() {
		return Slot{Type: t, Ref: &o.Refs[at]}
	}
	return Slot{Type: t, Words: o.Words[at : at+t.Size()]}
}

// Slot is where one value lies: in Words or in Ref, as its type says.
type Slot struct {
	Type  *Type
	Words []uint64
	Ref   *Ref
}

// Words are the words of a call's frame, as a native function sees them.
type Words [24]uint64

// Refs are the references of a call's frame. The first is the receiver, and takes the result.
type Refs [8]Ref

// Float returns word i as a float.
func (w *Words) Float(i int) float32 { return math.Float32frombits(uint32(w[i])) }

// SetFloat puts f in word i.
func (w *Words) SetFloat(i int, f float32) { w[i] = bytecode.FloatWord(f) }

// SetDouble makes f the result.
func (w *Words) SetDouble(f float64) { w[0] = math.Float64bits(f) }

// SetInt makes n, as an int or a uint, the result.
func (w *Words) SetInt(n int) { w[0] = uint64(int32(n)) }

// SetBool makes b the result.
func (w *Words) SetBool(b bool) { w[0] = bytecode.BoolWord(b) }

// Uint returns word i as a uint.
func (w *Words) Uint(i int) int { return int(uint32(w[i])) }

// Vec3 returns three words from i on.
func (w *Words) Vec3(i int) [3]float32 { return [3]float32{w.Float(i), w.Float(i + 1), w.Float(i + 2)} }

// Vec4 returns four words from i on.
func (w *Words) Vec4(i int) [4]float32 {
	return [4]float32{w.Float(i), w.Float(i + 1), w.Float(i + 2), w.Float(i + 3)}
}

// SetVec3 makes v the result.
func (w *Words) SetVec3(v [3]float32) {
	w[0], w[1], w[2] = bytecode.FloatWord(v[0]), bytecode.FloatWord(v[1]), bytecode.FloatWord(v[2])
}

// SetVec4 makes v the result.
func (w *Words) SetVec4(v [4]float32) {
	for i, f := range v {
		w.SetFloat(i, f)
	}
}

// Argument returns the slot of an argument of type t that is either word or
// reference number i, as its type has it.
func Argument(t *Type, w *Words, word int, r *Refs, ref int) Slot {
	if t.Kind.IsReference() {
		return Slot{Type: t, Ref: &r[ref]}
	}
	return Slot{Type: t, Words: w[word : word+t.Size()]}
}

// Type is a type of a loaded module.
type Type struct {
	*bytecode.Type
	// These stand for the indexes of the same names. Elem is void where there is none.
	Elem, Base *Type
	Fields     []Field

	index int
}

// Field is a field of a loaded class.
type Field struct {
	*bytecode.Field
	Type *Type
}

// Is reports whether t is u, derives from it or implements it.
func (t *Type) Is(u *Type) bool {
	if u.Kind == bytecode.Interface {
		for _, i := range t.Interfaces {
			if i == u.index {
				return true
			}
		}
	}
	for ; t != nil; t = t.Base {
		if t == u {
			return true
		}
	}
	return false
}

// EngineBase returns the nearest of t and its bases that the engine declares, or nil.
func (t *Type) EngineBase() *Type {
	for t != nil && !t.Engine {
		t = t.Base
	}
	return t
}

// Field returns the field of that name, or nil.
func (t *Type) Field(name string) *Field {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return &t.Fields[i]
		}
	}
	return nil
}
