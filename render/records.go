package render

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
)

// The structures here are those of shaders/records.glsl, field for field, in
// scalar layout. Primitives and materials live in the record arena and are
// named by their offsets; the rest is pushed for each frame.

// The encodings of a streamRecord.
const (
	absent uint32 = iota
	encodedFloat32
	encodedUnorm16
	encodedUnorm8
	encodedOct16
)

type streamRecord struct {
	start         uint32 // in words, in the vertex arena
	encoding      uint32
	offset, scale [4]float32
}

const maxUVSets = 8

type primitiveRecord struct {
	position, normal, tangent, color streamRecord
	uvs                              [maxUVSets]streamRecord
}

const noTexture = ^uint32(0)

// The flags of a slotRecord.
const (
	flagSecondUV uint32 = 1 << iota // of the material's two sets
	flagDecodeSRGB
)

type slotRecord struct {
	image, sampler uint32 // in the bindless table
	flags          uint32
	u, v           space.Vec // the rows of the coordinates' transform
}

// The flags of a materialRecord.
const (
	flagUnlit uint32 = 1 << iota
	flagSpecularGlossiness
)

type materialRecord struct {
	flags     uint32
	uvSets    [2]uint32
	baseColor [4]float32
	emissive  space.Vec
	specular  space.Vec // reflectance at normal incidence, of what is not metal

	metallic, roughness, normalScale, occlusionStrength, alphaCutoff float32

	baseColorSlot, roughnessSlot, normalSlot, occlusionSlot, emissiveSlot slotRecord
}

// An instanceRecord is what one instance of an indirect command draws.
type instanceRecord struct{ transform, primitive, material uint32 }

type lightRecord struct {
	kind                                LightKind
	position, direction, intensity      space.Vec
	inverseRange, coneScale, coneOffset float32
}

type viewRecord struct {
	vertices, records, transforms, instances, lights uint64 // addresses

	lightCount  uint32
	exposure    float32
	worldToClip [4][4]float32 // by column; depth is 1 at the near plane
	eye         [4]float32    // a point, or for an orthographic camera the direction toward it
	// The ray through clip position (x, y) is forward + x right + y up.
	right, up, forward space.Vec
	sky                Sky
}

func bytesOf[T any](record *T) []byte { return gpu.Bytes(unsafe.Slice(record, 1)) }
