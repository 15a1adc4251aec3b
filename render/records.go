package render

import (
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/gpu"
	"github.com/gibbon-engine/gibbon/render/space"
)

// The structures here are those of shaders/records.glsl, field for field, in
// scalar layout, and arranged so that a shader loads 16 bytes at a time.
// Primitives and materials live in the record arena and are named by their offsets.

// none stands for an index or an offset that is absent.
const none = ^uint32(0)

// The encodings of a streamRecord.
const (
	absent uint32 = iota
	encodedFloat32
	encodedUnorm16
	encodedUnorm8
	encodedOct16
)

type streamRecord struct {
	offset, scale [4]float32
	start         uint32 // in words, in the vertex arena
	encoding      uint32
	_             [2]uint32
}

const (
	maxUVSets = 8
	maxLevels = 9
)

type levelRecord struct {
	first, count uint32 // in indices, from the arena's start
	error        float32
}

type primitiveRecord struct {
	positions, normals, tangents, positionEncoding uint32
	offset, scale                                  [4]float32 // of the positions

	color streamRecord
	uvs   [maxUVSets]streamRecord

	center     space.Vec
	top        uint32 // the finest level that is loaded
	extent     space.Vec
	levelCount uint32

	vertices uint32
	// Each set of influences is the joints of all vertices, and then their weights.
	influences, influenceSets uint32
	levels                    [maxLevels]levelRecord
}

// decodeSRGB in a textureRecord's sampler leaves decoding to the shader.
const decodeSRGB = 1 << 31

type textureRecord struct{ image, sampler uint32 } // in the bindless table

type slotRecord struct {
	textureRecord
	_    [2]uint32
	u, v [4]float32 // the rows of the coordinates' transform; u ends with 1 for the second set
}

// The flags of a materialRecord.
const (
	flagUnlit uint32 = 1 << iota
	flagSpecularGlossiness
	flagDoubleSided
)

const slotCount = 14

type materialRecord struct {
	baseColor     [4]float32
	emissive      space.Vec
	alphaCutoff   float32
	flags, filled uint32 // filled has a bit for each slot with a texture
	uvSets        [2]uint32

	metallic, roughness, ior, specular float32
	specularColor                      space.Vec
	normalScale                        float32

	occlusionStrength, clearcoat, clearcoatRoughness, clearcoatNormalScale float32

	sheenColor     space.Vec
	sheenRoughness float32
	absorption     space.Vec
	transmission   float32
	thickness      float32
	_              [3]float32

	slots [slotCount]slotRecord
}

// The flags of an objectRecord.
const (
	flagSelected uint32 = 1 << iota
	flagNoShadow
	flagRestless // it has moved or been posed since it was first drawn
)

type objectRecord struct {
	transform, previous space.Transform
	values              [4]float32
	id, flags           uint32
	moved               uint32 // the scene's frame in which previous counts
	born                float32
}

// A partRecord is one primitive of one object. Its group is none while its row is free.
// If it is deformed, posed is its place in the scene's structures.
type partRecord struct{ object, group, deformed, posed uint32 }

type groupRecord struct {
	primitive, material, firstCommand, firstInstance, size uint32
	_                                                      [3]uint32
}

// The sizes in bytes of what only shaders write.
const (
	commandBytes        = 20
	instanceBytes       = 16
	deformedHeaderBytes = 32
	deformedVertexBytes = 32
)

type lightRecord struct {
	position     space.Vec // of a directional light, the direction toward it
	reach        float32
	intensity    space.Vec
	inverseRange float32   // its sign bit is set if it casts no shadow
	coneAxis     space.Vec // the fade is its product with a direction, plus coneOffset
	coneOffset   float32
}

type lampMapRecord struct {
	position space.Vec // of the lamp now
	reach    float32   // zero for a map that is not in use
	origin   space.Vec // from which it was drawn
	near     float32
	axes     [3]space.Vec
	zoom     float32 // one over the tangent of half a face's angle
	size     float32 // of a face
	strength float32 // of its shadows, while they fade in or out
	image    uint32
	faces    uint32
	light    uint32 // its index among all
	_        uint32
}

type environmentRecord struct {
	backdrop, light, sampler uint32
	intensity                space.Vec
	toSky                    [3]space.Vec // by column
}

// A windowRecord is a box of probes, which lie in slots that wrap around.
type windowRecord struct {
	origin           space.Vec // where the first belongs
	spacing          float32
	count, firstSlot [3]int32
	low, high        space.Vec // where its light has faded out
}

type probesRecord struct {
	irradiance, distances, places, windowCount uint32
	slots                                      [3]int32   // of each window
	tileSize                                   [2]float32 // the share of an atlas that a probe takes
	scale                                      float32    // from the atlas to exposed light
	windows                                    [probeCascades]windowRecord
}

// A matrix is stored by column.
type matrix [4][4]float32

type viewRecord struct {
	worldToClip    matrix     // with the jitter; depth is 1 at the near plane
	previousToClip matrix     // without
	eye            [4]float32 // a point, or for an orthographic camera the direction toward it
	unproject      [4]float32 // a depth d lies at the distance ([0] + [1] d) / ([2] + [3] d)
	cascades       [cascadeCount]cascade
	shadowMaps     [2][cascadeCount]uint32 // of the resting objects, and of the restless or none

	vertices, records, objects, instances, lights, clusters uint64 // addresses
	structure, traced, indices, slabs                       uint64 // for rays; traced has an instance for each part
	lampMaps, lampShares                                    uint64 // zero where no lamp has a map

	// Clip position (x, y) lies x right + y up off the axis: at a distance of 1 for a perspective.
	origin, right, up, forward space.Vec
	size, jitter               [2]float32 // in pixels; in clip space

	exposure, time, mipBias float32
	frame, noise            uint32 // the scene's frame; what varies noise from one picture to the next
	debug                   Debug

	directionalCount, lightCount uint32     // directional lights come first, the sun ahead of them
	tiles                        [2]uint32  // zero where there are no clusters
	slicing                      [2]float32 // a distance d is in slice [0] log2(d) + [1]
	toSun                        [3]space.Vec
	shadowSize                   float32 // zero where there are no shadows
	lampMapCount                 uint32  // up to the last in use

	albedos, surfaces, visibility, behind, smoothSampler, shadowSampler uint32

	panelCount  uint32 // up to the last that shines
	sky         Sky
	environment environmentRecord

	diffuse, glossy       uint32 // the images of indirect light, or none where the sky gives it all
	probes                probesRecord
	slabOrigin, slabScale space.Vec // as in shaders/slabs.glsl
	slabQuads             uint32
}

func bytesOf[T any](record *T) []byte { return gpu.Bytes(unsafe.Slice(record, 1)) }

// flag returns a shader's form of a bool.
func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
