package ktx2

const signature = "\xabKTX 20\xbb\r\n\x1a\n"

// The sizes of the structures below.
const (
	headerSize     = 80
	levelSize      = 24
	descriptorSize = 28
	sampleSize     = 16
)

// header starts a file, and a level for each mip follows it.
type header struct {
	Signature                    [12]byte
	Format, TypeSize             uint32
	Width, Height, Depth         uint32
	Layers, Faces, Levels        uint32
	Scheme                       uint32
	DescriptorAt, DescriptorSize uint32
	KeysAt, KeysSize             uint32
	GlobalAt, GlobalSize         uint64
}

type level struct{ At, Size, Uncompressed uint64 }

// The supercompression schemes.
const (
	schemeNone = iota
	schemeBasisLZ
	schemeZstd
	schemeZlib
)

// descriptor starts a data format descriptor, and its samples follow.
type descriptor struct {
	Total, Kind                       uint32
	Version, Size                     uint16
	Model, Primaries, Transfer, Flags uint8
	Block                             [4]uint8
	Planes                            [8]uint8
}

type sample struct {
	At               uint16
	LastBit, Channel uint8
	_                [4]uint8
	Lower, Upper     uint32
}

// The values of the fields of a descriptor and a sample.
const (
	modelRGBA  = 1
	modelBC4   = 131
	modelBC5   = 132
	modelBC6H  = 133
	modelBC7   = 134
	modelETC1S = 163
	modelUASTC = 166

	primariesBT709 = 1
	transferLinear = 1
	transferSRGB   = 2

	flagPremultiplied = 1

	channelAlpha     = 15
	channelETC1SGGG  = 4
	channelUASTCRRRG = 5

	sampleLinear = 0x10
	sampleSigned = 0x40
	sampleFloat  = 0x80
)
