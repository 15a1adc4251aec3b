package texel

import (
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/astc"
)

// Numbers names a format in the two APIs whose numbers files use. Zero means that the API lacks it.
type Numbers struct{ Vulkan, DXGI uint32 }

type row struct {
	format       Format
	linear, srgb Numbers
}

func table() []row {
	masked := func(size int, m Masks) Format { return Format{Size: size, Masks: m} }
	of := func(c Codec, size int) Format { return Format{Codec: c, Size: size} }
	signed := func(f Format) Format {
		f.Signed = true
		return f
	}
	var none Numbers
	rows := []row{
		{masked(1, RGB(8, 0, 0, 0)), Numbers{9, 61}, Numbers{15, 0}},
		{masked(2, RGB(8, 8, 0, 0)), Numbers{16, 49}, Numbers{22, 0}},
		{masked(3, RGB(8, 8, 8, 0)), Numbers{23, 0}, Numbers{29, 0}},
		{masked(3, BGR(8, 8, 8, 0)), Numbers{30, 0}, Numbers{36, 0}},
		{masked(4, RGB(8, 8, 8, 8)), Numbers{37, 28}, Numbers{43, 29}},
		{masked(4, BGR(8, 8, 8, 8)), Numbers{44, 87}, Numbers{50, 91}},
		{masked(4, BGR(8, 8, 8, 0)), Numbers{0, 88}, Numbers{0, 93}},
		{masked(1, RGB(0, 0, 0, 8)), Numbers{1000470001, 65}, none},
		{signed(masked(1, RGB(8, 0, 0, 0))), Numbers{10, 63}, none},
		{signed(masked(2, RGB(8, 8, 0, 0))), Numbers{17, 51}, none},
		{signed(masked(4, RGB(8, 8, 8, 8))), Numbers{38, 31}, none},
		{signed(masked(3, RGB(8, 8, 8, 0))), Numbers{24, 0}, none},
		{signed(masked(3, BGR(8, 8, 8, 0))), Numbers{31, 0}, none},
		{signed(masked(4, BGR(8, 8, 8, 8))), Numbers{45, 0}, none},
		// Vulkan has these twice, and a format's numbers are those of its first row.
		{masked(4, RGB(8, 8, 8, 8)), Numbers{51, 0}, Numbers{57, 0}},
		{signed(masked(4, RGB(8, 8, 8, 8))), Numbers{52, 0}, none},
		{masked(2, Masks{0xf000, 0x0f00, 0x00f0, 0x000f}), Numbers{2, 0}, none},
		{masked(2, Masks{0xf800, 0x07c0, 0x003e, 0x0001}), Numbers{6, 0}, none},
		{masked(2, Masks{0x00f0, 0x0f00, 0xf000, 0x000f}), Numbers{3, 0}, none},
		{masked(2, Masks{0x003e, 0x07c0, 0xf800, 0x0001}), Numbers{7, 0}, none},
		{masked(1, Masks{0xf0, 0x0f}), Numbers{1, 0}, none},
		{masked(2, RGB(4, 4, 4, 4)), Numbers{1000340001, 0}, none},
		{masked(2, BGR(4, 4, 4, 4)), Numbers{1000340000, 115}, none},
		{masked(2, BGR(5, 6, 5, 0)), Numbers{4, 85}, none},
		{masked(2, RGB(5, 6, 5, 0)), Numbers{5, 0}, none},
		{masked(2, BGR(5, 5, 5, 1)), Numbers{8, 86}, none},
		{masked(4, BGR(10, 10, 10, 2)), Numbers{58, 0}, none},
		{masked(4, RGB(10, 10, 10, 2)), Numbers{64, 24}, none},
		{masked(2, RGB(16, 0, 0, 0)), Numbers{70, 56}, none},
		{masked(4, RGB(16, 16, 0, 0)), Numbers{77, 35}, none},
		{masked(6, RGB(16, 16, 16, 0)), Numbers{84, 0}, none},
		{masked(8, RGB(16, 16, 16, 16)), Numbers{91, 11}, none},
		{signed(masked(2, RGB(16, 0, 0, 0))), Numbers{71, 58}, none},
		{signed(masked(4, RGB(16, 16, 0, 0))), Numbers{78, 37}, none},
		{signed(masked(6, RGB(16, 16, 16, 0))), Numbers{85, 0}, none},
		{signed(masked(8, RGB(16, 16, 16, 16))), Numbers{92, 13}, none},
		{of(Half, 2), Numbers{76, 54}, none},
		{of(Half, 4), Numbers{83, 34}, none},
		{of(Half, 6), Numbers{90, 0}, none},
		{of(Half, 8), Numbers{97, 10}, none},
		{of(Float, 4), Numbers{100, 41}, none},
		{of(Float, 8), Numbers{103, 16}, none},
		{of(Float, 12), Numbers{106, 6}, none},
		{of(Float, 16), Numbers{109, 2}, none},
		{of(SmallFloats, 4), Numbers{122, 26}, none},
		{of(SharedExponent, 4), Numbers{123, 67}, none},
		{of(BC1Opaque, 8), Numbers{131, 0}, Numbers{132, 0}},
		{of(BC1, 8), Numbers{133, 71}, Numbers{134, 72}},
		{of(BC2, 16), Numbers{135, 74}, Numbers{136, 75}},
		{of(BC3, 16), Numbers{137, 77}, Numbers{138, 78}},
		{of(BC4, 8), Numbers{139, 80}, none},
		{signed(of(BC4, 8)), Numbers{140, 81}, none},
		{of(BC5, 16), Numbers{141, 83}, none},
		{signed(of(BC5, 16)), Numbers{142, 84}, none},
		{of(BC6H, 16), Numbers{143, 95}, none},
		{signed(of(BC6H, 16)), Numbers{144, 96}, none},
		{of(BC7, 16), Numbers{145, 98}, Numbers{146, 99}},
	}
	for i, side := range [...][2]int{
		{4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}, {8, 5}, {8, 6}, {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12},
	} {
		f := Format{Codec: ASTC, Size: astc.BlockSize, Footprint: astc.Footprint{Width: side[0], Height: side[1]}}
		n := uint32(i)
		rows = append(rows, row{f, Numbers{157 + 2*n, 134 + 4*n}, Numbers{158 + 2*n, 135 + 4*n}})
	}
	return rows
}

// Find returns the format that has either of the numbers.
func Find(n Numbers) (Format, bool) {
	is := func(m Numbers) bool { return n.Vulkan != 0 && m.Vulkan == n.Vulkan || n.DXGI != 0 && m.DXGI == n.DXGI }
	for _, r := range table() {
		if r.format.SRGB = is(r.srgb); r.format.SRGB || is(r.linear) {
			return r.format, true
		}
	}
	return Format{}, false
}

// Numbers returns the format's numbers: those of its sRGB form if it is one and the APIs have it.
func (f Format) Numbers() Numbers {
	srgb := f.SRGB
	f.SRGB = false
	rows := table()
	i := slices.IndexFunc(rows, func(r row) bool { return r.format == f })
	if i < 0 {
		return Numbers{}
	}
	return either(srgb && rows[i].srgb != Numbers{}, rows[i].srgb, rows[i].linear)
}

// Texture is a texture as a GPU takes it, for the writers of files.
type Texture struct {
	Format                       Format
	Width, Height, Faces, Layers int
	// Mips starts with the largest. A mip holds each layer, and a layer each face.
	Mips [][]byte
}
