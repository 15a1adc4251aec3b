// Package mesh prepares triangle meshes for drawing: it welds vertices, makes
// normals and tangents, orders triangles and vertices, simplifies and quantises.
//
// The functions work on plain arrays and change no argument unless they say so.
// They take time and memory in proportion to their input, whatever the valence
// of its vertices, and give the same bits on every machine. Indices must name
// vertices that exist, and there may be at most [MaxVertices] of either. A function
// that takes a context returns its error, and no other, soon after it is cancelled.
// Any number of calls may run at once.
package mesh

import (
	"context"
	"math"
	"unsafe"
)

// Attribute holds Width numbers for each vertex.
type Attribute struct {
	Values []float32
	Width  int
}

// MaxVertices is the most vertices, and the most indices, that a function takes.
const MaxVertices = 1 << 30

// none stands for no vertex, corner or group.
const none = math.MaxUint32

// cancelled is for loops to call with their counter. It seldom asks ctx.
func cancelled(ctx context.Context, i int) bool { return i&0x3fff == 0 && ctx.Err() != nil }

// vec is a point or a direction. Its methods round every product, so that no
// compiler can fuse it with a sum.
type vec struct{ x, y, z float32 }

// vecs views numbers three at a time.
func vecs(values []float32) []vec {
	return unsafe.Slice((*vec)(unsafe.Pointer(unsafe.SliceData(values))), len(values)/3)
}

// triples views indices a triangle at a time.
func triples(indices []uint32) [][3]uint32 {
	return unsafe.Slice((*[3]uint32)(unsafe.Pointer(unsafe.SliceData(indices))), len(indices)/3)
}

func (a vec) add(b vec) vec { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }

func (a vec) sub(b vec) vec { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a vec) scale(s float32) vec { return vec{float32(a.x * s), float32(a.y * s), float32(a.z * s)} }

func (a vec) dot(b vec) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

func (a vec) cross(b vec) vec {
	return vec{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}

// unit returns a at length one. It reports false if a has no direction.
func (a vec) unit() (vec, bool) {
	x, y, z := float64(a.x), float64(a.y), float64(a.z) // Their squares neither overflow nor vanish.
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	if !(length > 0 && length <= math.MaxFloat64) {
		return vec{}, false
	}
	s := 1 / length
	return vec{float32(x * s), float32(y * s), float32(z * s)}, true
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// incidence lists the corners at each vertex, in rising order. A corner is a
// place in the indices.
type incidence struct{ start, corners []uint32 }

func (in incidence) at(v uint32) []uint32 { return in.corners[in.start[v]:in.start[v+1]] }

func newIncidence(ctx context.Context, indices []uint32, vertices int) (incidence, error) {
	start, corners := make([]uint32, vertices+2), make([]uint32, len(indices))
	for c, v := range indices {
		if cancelled(ctx, c) {
			return incidence{}, ctx.Err()
		}
		start[v+2]++
	}
	var sum uint32
	for v, count := range start {
		sum += count
		start[v] = sum
	}
	for c, v := range indices {
		if cancelled(ctx, c) {
			return incidence{}, ctx.Err()
		}
		corners[start[v+1]] = uint32(c)
		start[v+1]++
	}
	return incidence{start, corners}, nil
}
