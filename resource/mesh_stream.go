package resource

import (
	"encoding/binary"
	"math"
)

// Stride returns the bytes that a vertex takes in a stream of so many components.
func (e Encoding) Stride(components int) int {
	switch e {
	case Oct16:
		return 4
	case Unorm8:
		return (components + 3) &^ 3
	case Unorm16:
		return (2*components + 3) &^ 3
	default:
		return 4 * components
	}
}

// Floats decodes the stream, giving each vertex so many components: 3 for
// positions and normals, 2 for texture coordinates, and 4 for colours, weights
// and tangents, whose last is the handedness.
func (s Stream) Floats(components int) []float32 {
	stride := s.Encoding.Stride(components)
	values := make([]float32, 0, len(s.Data)/stride*components)
	for data := s.Data; len(data) >= stride; data = data[stride:] {
		if s.Encoding == Oct16 {
			v := decodeOct16(binary.LittleEndian.Uint32(data))
			values = append(values, v[:components]...)
			continue
		}
		for c := range components {
			var x float32
			switch s.Encoding {
			case Unorm8:
				x = float32(data[c]) / math.MaxUint8
			case Unorm16:
				x = float32(binary.LittleEndian.Uint16(data[2*c:])) / math.MaxUint16
			default:
				x = math.Float32frombits(binary.LittleEndian.Uint32(data[4*c:]))
			}
			values = append(values, s.Offset[c]+float32(s.Scale[c]*x))
		}
	}
	return values
}

// decodeOct16 returns a unit vector, and the handedness in case it is a tangent.
// The low half of the word is x, and the half of the sphere below z = 0 is folded outward.
func decodeOct16(word uint32) [4]float32 {
	x := max(float64(int16(word))/math.MaxInt16, -1)
	y := max(float64(int16(word>>16))/math.MaxInt16, -1)
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	return [4]float32{float32(x / length), float32(y / length), float32(z / length), float32(1 - 2*int(word&1))}
}

// Len returns the number of indices.
func (l LOD) Len() int { return len(l.Indices16) + len(l.Indices32) }

// Indices returns the indices in 32 bits. The result may share the LOD's memory.
func (l LOD) Indices() []uint32 {
	if len(l.Indices16) == 0 {
		return l.Indices32
	}
	indices := make([]uint32, len(l.Indices16))
	for i, index := range l.Indices16 {
		indices[i] = uint32(index)
	}
	return indices
}

// Decode returns the primitive at one level of detail, in plain arrays. Those
// that need no decoding share p's memory.
func (p *CookedPrimitive) Decode(lod int) Primitive {
	sets := func(streams []Stream, components int) (arrays []Array[float32]) {
		for _, s := range streams {
			arrays = append(arrays, s.Floats(components))
		}
		return arrays
	}
	return Primitive{
		Topology:  p.Topology,
		Indices:   p.LODs[lod].Indices(),
		Positions: p.Positions.Floats(3),
		Normals:   p.Normals.Floats(3),
		Tangents:  p.Tangents.Floats(4),
		UVs:       sets(p.UVs, 2),
		Colors:    sets(p.Colors, 4),
		Joints:    p.Joints,
		Weights:   sets(p.Weights, 4),
		Targets:   p.Targets,
		Custom:    p.Custom,
		Extras:    p.Extras,
	}
}
