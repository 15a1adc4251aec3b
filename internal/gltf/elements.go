package gltf

import (
	"encoding/binary"
	"unsafe"

	"github.com/gibbon-engine/gibbon/resource"
)

// The component types.
const (
	Int8    Int = 5120
	Uint8   Int = 5121
	Int16   Int = 5122
	Uint16  Int = 5123
	Uint32  Int = 5125
	Float32 Int = 5126
)

func componentSize(componentType Int) int {
	switch componentType {
	case Int8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Uint32, Float32:
		return 4
	}
	return 0
}

func unsigned(componentType Int) bool {
	return componentType == Uint8 || componentType == Uint16 || componentType == Uint32
}

var shapes = [...]struct {
	name          string
	columns, rows int
}{{"SCALAR", 1, 1}, {"VEC2", 1, 2}, {"VEC3", 1, 3}, {"VEC4", 1, 4}, {"MAT2", 2, 2}, {"MAT3", 3, 3}, {"MAT4", 4, 4}}

// TypeOf returns the type of an accessor with that many components, or "" if there is none.
func TypeOf(components int) string {
	for _, s := range shapes {
		if s.columns*s.rows == components {
			return s.name
		}
	}
	return ""
}

// shape returns an element's columns and rows, and the bytes from one column to
// the next, which in a matrix are padded to a multiple of four.
func (a *Accessor) shape() (columns, rows, pitch int) {
	for _, s := range shapes {
		if s.name == a.Type {
			if pitch = s.rows * componentSize(a.ComponentType); s.columns > 1 {
				pitch += -pitch & 3
			}
			return s.columns, s.rows, pitch
		}
	}
	return 0, 0, 0
}

// Components returns the numbers in one element.
func (a *Accessor) Components() int {
	columns, rows, _ := a.shape()
	return columns * rows
}

// Size returns the bytes of one element.
func (a *Accessor) Size() int {
	columns, _, pitch := a.shape()
	return columns * pitch
}

// padding returns the bytes after an element's last column, which the last element may lack.
func (a *Accessor) padding() int {
	_, rows, pitch := a.shape()
	return pitch - rows*componentSize(a.ComponentType)
}

// Unsigned reports whether the components are unsigned integers.
func (a *Accessor) Unsigned() bool { return unsigned(a.ComponentType) }

// Elements is an accessor's data as it is stored, sparse values applied.
// What its methods return may share that memory, and must not be changed.
type Elements struct {
	*Accessor
	// Len is the number of elements, which start Stride bytes apart in Data.
	Len, Stride int
	Data        []byte
}

// Gather returns the elements at the given positions, which must be below Len.
func (e Elements) Gather(positions []uint32) Elements {
	size := e.Size()
	data := make([]byte, len(positions)*size)
	for i, p := range positions {
		copy(data[i*size:][:size], e.Data[int(p)*e.Stride:])
	}
	return Elements{e.Accessor, len(positions), size, data}
}

// words returns elements of 32-bit components, without copying where they are
// aligned and have no gaps. Every supported target is little-endian.
func words[T uint32 | float32](e Elements) []T {
	n, start := e.Components(), unsafe.Pointer(unsafe.SliceData(e.Data))
	if e.Len == 0 {
		return nil
	}
	if e.Stride == 4*n && uintptr(start)%4 == 0 {
		return unsafe.Slice((*T)(start), len(e.Data[:e.Len*4*n])/4)
	}
	out := make(resource.Array[T], e.Len*n)
	dst := out.Bytes()
	for i := range e.Len {
		copy(dst[i*4*n:][:4*n], e.Data[i*e.Stride:])
	}
	return out
}

// widen converts integer components to a wider type.
func widen[T uint32 | float32](e Elements) []T {
	columns, rows, pitch := e.shape()
	out := make([]T, e.Len*columns*rows)
	if columns == 1 && e.Stride == pitch {
		widenRun(out, e.Data, e.ComponentType)
		return out
	}
	for i := range e.Len {
		for c := range columns {
			widenRun(out[(i*columns+c)*rows:][:rows], e.Data[i*e.Stride+c*pitch:], e.ComponentType)
		}
	}
	return out
}

func widenRun[T uint32 | float32](dst []T, src []byte, componentType Int) {
	switch componentType {
	case Int8:
		for i, b := range src[:len(dst)] {
			dst[i] = T(int8(b))
		}
	case Uint8:
		for i, b := range src[:len(dst)] {
			dst[i] = T(b)
		}
	case Int16:
		for i := range dst {
			dst[i] = T(int16(binary.LittleEndian.Uint16(src[2*i:])))
		}
	case Uint16:
		for i := range dst {
			dst[i] = T(binary.LittleEndian.Uint16(src[2*i:]))
		}
	case Uint32:
		for i := range dst {
			dst[i] = T(binary.LittleEndian.Uint32(src[4*i:]))
		}
	}
}

// Uints returns the components of elements that are unsigned integers.
func (e Elements) Uints() []uint32 {
	if e.ComponentType == Uint32 {
		return words[uint32](e)
	}
	return widen[uint32](e)
}

// Floats returns the components, normalized integers converted, and whether all are finite.
func (e Elements) Floats() (values []float32, finite bool) {
	if e.ComponentType == Float32 {
		values = words[float32](e)
		return values, Finite(values)
	}
	values = widen[float32](e)
	if e.Normalized {
		bits := 8 * componentSize(e.ComponentType)
		if !e.Unsigned() {
			bits--
		}
		one := float32(uint64(1)<<bits - 1)
		for i, x := range values {
			if x /= one; x < -1 {
				x = -1
			}
			values[i] = x
		}
	}
	return values, true
}

// Finite reports whether values has no NaN and no infinity.
func Finite(values []float32) bool {
	// Adding one to an exponent of all ones carries into the sign's place.
	const exponents, ones, signs = 0x7f800000_7f800000, 0x00800000_00800000, 0x80000000_80000000
	var carries uint64
	data := resource.Array[float32](values).Bytes()
	for ; len(data) >= 16; data = data[16:] {
		carries |= (binary.LittleEndian.Uint64(data)&exponents + ones) | (binary.LittleEndian.Uint64(data[8:])&exponents + ones)
	}
	for ; len(data) >= 4; data = data[4:] {
		carries |= uint64(binary.LittleEndian.Uint32(data))&exponents + ones
	}
	return carries&signs == 0
}
