package gltf

import "github.com/gibbon-engine/gibbon/resource"

// Writer builds a document together with its one buffer. The zero Writer is
// ready to use.
type Writer struct {
	Document
	chunk []byte
}

// View adds data to the buffer. The target may be zero.
func (w *Writer) View(data []byte, target Int) Index {
	w.chunk = append(w.chunk, make([]byte, -len(w.chunk)&3)...)
	view := BufferView{Range: Range{Buffer: At(0), ByteOffset: Int(len(w.chunk)), ByteLength: Int(len(data))}, Target: target}
	w.chunk = append(w.chunk, data...)
	return Append(&w.BufferViews, view)
}

// Write adds an accessor of values, which make elements of so many components.
func Write[T uint16 | uint32 | float32](w *Writer, values resource.Array[T], components int, target Int) Index {
	a := Accessor{BufferView: w.View(values.Bytes(), target), Count: Int(len(values) / components), Type: TypeOf(components)}
	switch any(values).(type) {
	case resource.Array[uint16]:
		a.ComponentType = Uint16
	case resource.Array[uint32]:
		a.ComponentType = Uint32
	default:
		a.ComponentType = Float32
	}
	return Append(&w.Accessors, a)
}

// Bounded is [Write] for positions and times, whose accessors state their bounds.
func (w *Writer) Bounded(values []float32, components int, target Int) Index {
	x := Write(w, values, components, target)
	a := &w.Accessors[x.Int()]
	for c := range components {
		low, high := values[c], values[c]
		for i := c; i < len(values); i += components {
			low, high = min(low, values[i]), max(high, values[i])
		}
		a.Min, a.Max = append(a.Min, float64(low)), append(a.Max, float64(high))
	}
	return x
}

// GLB returns the file.
func (w *Writer) GLB() ([]byte, error) {
	w.Asset.Version = "2.0"
	return w.pack(w.chunk)
}
