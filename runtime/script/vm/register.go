package vm

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/internal/bytecode"
)

// These reach a register of the frame at w or r. They read the low half of a word
// in place, so like Gibbon's formats they take the machine to be little-endian.

func u64(w unsafe.Pointer, i uint16) *uint64       { return (*uint64)(unsafe.Add(w, 8*uintptr(i))) }
func i64(w unsafe.Pointer, i uint16) *int64        { return (*int64)(unsafe.Add(w, 8*uintptr(i))) }
func i32(w unsafe.Pointer, i uint16) *int32        { return (*int32)(unsafe.Add(w, 8*uintptr(i))) }
func f32(w unsafe.Pointer, i uint16) *float32      { return (*float32)(unsafe.Add(w, 8*uintptr(i))) }
func f64(w unsafe.Pointer, i uint16) *float64      { return (*float64)(unsafe.Add(w, 8*uintptr(i))) }
func words3(w unsafe.Pointer, i uint16) *[3]uint64 { return (*[3]uint64)(unsafe.Add(w, 8*uintptr(i))) }
func vec(w unsafe.Pointer, i uint16) *vector       { return (*vector)(unsafe.Add(w, 8*uintptr(i))) }
func ref(r unsafe.Pointer, i uint16) *Ref          { return (*Ref)(unsafe.Add(r, 16*uintptr(i))) }

// vector is a Vec3 as it lies in three words.
type vector struct{ x, _, y, _, z, _ float32 }

// object is Object for a Ref that is known to be one.
func (r *Ref) object() *Object { return (*Object)(r.p) }

func step(i *bytecode.Instr, bytes int32) *bytecode.Instr {
	return (*bytecode.Instr)(unsafe.Add(unsafe.Pointer(i), bytes))
}

func (m *Machine) instr(at int32) *bytecode.Instr { return step(unsafe.SliceData(m.code), at) }

func (m *Machine) offset(i *bytecode.Instr) int32 {
	return int32(uintptr(unsafe.Pointer(i)) - uintptr(unsafe.Pointer(unsafe.SliceData(m.code))))
}

// setTop makes the registers at w and r the frame of the next call.
func (m *Machine) setTop(w, r unsafe.Pointer) {
	m.wordTop = stackWords + int(uintptr(w)-m.wordLimit)>>3
	m.refTop = stackRefs + int(uintptr(r)-m.refLimit)>>4
}
