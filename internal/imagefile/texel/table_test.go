package texel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestVulkansNormalizedFormatsHaveTheBitsThatTheirNamesGive(t *testing.T) {
	const formats = `1=R4G4_UNORM_PACK8 2=R4G4B4A4_UNORM_PACK16 3=B4G4R4A4_UNORM_PACK16 4=R5G6B5_UNORM_PACK16 5=B5G6R5_UNORM_PACK16
		6=R5G5B5A1_UNORM_PACK16 7=B5G5R5A1_UNORM_PACK16 8=A1R5G5B5_UNORM_PACK16 9=R8_UNORM 10=R8_SNORM 15=R8_SRGB
		16=R8G8_UNORM 17=R8G8_SNORM 22=R8G8_SRGB 23=R8G8B8_UNORM 24=R8G8B8_SNORM 29=R8G8B8_SRGB 30=B8G8R8_UNORM 31=B8G8R8_SNORM 36=B8G8R8_SRGB
		37=R8G8B8A8_UNORM 38=R8G8B8A8_SNORM 43=R8G8B8A8_SRGB 44=B8G8R8A8_UNORM 45=B8G8R8A8_SNORM 50=B8G8R8A8_SRGB
		51=A8B8G8R8_UNORM_PACK32 52=A8B8G8R8_SNORM_PACK32 57=A8B8G8R8_SRGB_PACK32 58=A2R10G10B10_UNORM_PACK32 64=A2B10G10R10_UNORM_PACK32
		70=R16_UNORM 71=R16_SNORM 77=R16G16_UNORM 78=R16G16_SNORM 84=R16G16B16_UNORM 85=R16G16B16_SNORM 91=R16G16B16A16_UNORM 92=R16G16B16A16_SNORM
		1000340000=A4R4G4B4_UNORM_PACK16 1000340001=A4B4G4R4_UNORM_PACK16 1000470001=A8_UNORM`
	for entry := range strings.FieldsSeq(formats) {
		text, name, _ := strings.Cut(entry, "=")
		number, _ := strconv.Atoi(text)
		channels := regexp.MustCompile(`[RGBA]\d+`).FindAllString(name, -1)
		if strings.Contains(name, "PACK") { // Such a name starts at the highest bit.
			slices.Reverse(channels)
		}
		want, at := Format{Signed: strings.Contains(name, "SNORM"), SRGB: strings.Contains(name, "SRGB")}, 0
		for _, c := range channels {
			width, _ := strconv.Atoi(c[1:])
			want.Masks[strings.IndexByte("RGBA", c[0])] = (1<<width - 1) << at
			at += width
		}
		want.Size = at / 8
		got, _ := Find(Numbers{Vulkan: uint32(number)})
		if _, err := got.Decode(make([]byte, want.Size), 1, 1); got != want || err != nil {
			t.Errorf("%s is %+v, want %+v: %v", name, got, want, err)
		}
	}
}
