package resource

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"unsafe"

	"github.com/gibbon-engine/gibbon/diag"
)

// DataVersion is the version of the cooked layouts. Raise it when a player
// could no longer read what the previous one could.
const DataVersion = 1

// packAlign is the alignment of a packed body and of each array in it.
const packAlign = 16

// Element is what an [Array] can hold.
type Element interface {
	uint8 | int16 | uint16 | uint32 | float32
}

// Array is a field of a packed layout whose elements are stored in the body,
// little-endian, and not in the JSON. After [Unpack] it shares the data's memory.
type Array[T Element] []T

// Bytes returns the elements' memory. Every supported target is little-endian.
func (a Array[T]) Bytes() []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(a))), len(a)*int(unsafe.Sizeof(element)))
}

func (Array[T]) view(data []byte) (array, bool) {
	var element T
	size := int(unsafe.Sizeof(element))
	start := unsafe.Pointer(unsafe.SliceData(data))
	if len(data) > 0 && uintptr(start)%uintptr(size) == 0 {
		return Array[T](unsafe.Slice((*T)(start), len(data)/size)), len(data)%size == 0
	}
	a := make(Array[T], len(data)/size)
	return a, copy(a.Bytes(), data) == len(data)
}

type array interface {
	Bytes() []byte
	view(data []byte) (array, bool)
}

// Span is how an [Array] stands in the JSON: a range of bytes of the body.
type Span struct{ Offset, Size int64 }

func alignUp(n int) int { return (n + packAlign - 1) &^ (packAlign - 1) }

func (c *codec) encodeArray(a array) (Value, error) {
	data := a.Bytes()
	span := Span{int64(c.size), int64(len(data))}
	c.arrays = append(c.arrays, data)
	c.size = alignUp(c.size + len(data))
	return c.encodeStruct(reflect.ValueOf(span))
}

func (c *codec) decodeArray(v Value, x reflect.Value) error {
	var span Span
	if err := c.decodeStruct(v, reflect.ValueOf(&span).Elem()); err != nil {
		return err
	}
	if span.Offset < 0 || span.Size < 0 || span.Size > int64(len(c.body))-span.Offset {
		return errors.New("the array lies outside the data")
	}
	a, whole := x.Interface().(array).view(c.body[span.Offset:][:span.Size:span.Size])
	if !whole {
		return errors.New("the array ends inside an element")
	}
	x.Set(reflect.ValueOf(a))
	return nil
}

// Pack returns x in the packed form that every cooked asset and every payload
// of our own has: the length of the layout, the layout as JSON, and the body,
// which holds x's arrays in field order. Callers may append more body.
func Pack[T any](x *T) ([]byte, error) {
	c := new(codec)
	v, err := c.encode(reflect.ValueOf(x).Elem())
	if err != nil {
		return nil, fieldDiagnostic(err)
	}
	head := v.AppendCompact(make([]byte, 4, 512))
	binary.LittleEndian.PutUint32(head, uint32(len(head)-4))
	data := make([]byte, alignUp(len(head))+c.size)
	at := alignUp(copy(data, head))
	for _, a := range c.arrays {
		at = alignUp(at + copy(data[at:], a))
	}
	return data, nil
}

// Unpack fills x from packed data and returns the body.
func Unpack[T any](data []byte, x *T) (body []byte, err error) {
	if len(data) < 4 {
		return nil, errPackedShort
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	if alignUp(end) > len(data) {
		return nil, errPackedShort
	}
	v, err := ParseValue(data[4:end])
	if err != nil {
		return nil, err
	}
	c := codec{body: data[alignUp(end):]}
	return c.body, c.decodeAll(v, reflect.ValueOf(x).Elem())
}

// LayoutGuess is how much [ReadLayout] reads at first. It holds the layout of a
// texture, or of a mesh of a few primitives.
const LayoutGuess = 2 << 10

// ReadLayout reads the layout of size bytes of packed data, and returns it
// with the body's offset, so that one mip or LOD can be read on its own.
func ReadLayout(r io.ReaderAt, size int64) (layout Value, body int64, err error) {
	text := make([]byte, max(4, min(size, LayoutGuess))) // A bundle decodes a whole chunk for each read.
	if _, err := io.ReadFull(io.NewSectionReader(r, 0, size), text); err != nil {
		return Value{}, 0, fmt.Errorf("reading the layout: %w", err)
	}
	end := 4 + int(binary.LittleEndian.Uint32(text))
	if body = int64(alignUp(end)); body > size {
		return Value{}, 0, errPackedShort
	}
	if have := len(text); end > have {
		text = append(text, make([]byte, end-have)...)
		if _, err := io.ReadFull(io.NewSectionReader(r, int64(have), size), text[have:]); err != nil {
			return Value{}, 0, fmt.Errorf("reading the layout: %w", err)
		}
	}
	layout, err = ParseValue(text[4:end])
	return layout, body, err
}

var errPackedShort = diag.Diagnostic{Severity: diag.Error, Code: "resource.damaged", Cause: "the data ends inside its layout"}
