package resource

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Usage is what a texture's channels mean, or what a mesh is for.
type Usage string

// The usages. The empty one leaves the choice to the referring slot.
const (
	UsageColor  Usage = "color"  // sRGB colour
	UsageNormal Usage = "normal" // a tangent-space normal; red and green are kept
	UsageData   Usage = "data"   // four independent linear channels
	UsageUI     Usage = "ui"     // sRGB colour, uncompressed and without mips
	UsageGray   Usage = "gray"   // one linear channel, red
	UsageSky    Usage = "sky"    // a panorama with the light that it gives; see [CookedSky]

	UsageCollision Usage = "collision" // of a mesh: its triangles and its hull; see [CookedCollision]
)

// Alpha is what the fourth channel of a colour texture means.
type Alpha string

// The meanings of alpha.
const (
	AlphaBlend  Alpha = ""       // opacity
	AlphaOpaque Alpha = "opaque" // nothing: it is cooked as 1
	AlphaMask   Alpha = "mask"   // opacity, cut off at a threshold
	AlphaData   Alpha = "data"   // a value of its own, such as glossiness
)

// The positions in these lists are stored in bundles: only append.
var (
	usages = []Usage{"", UsageColor, UsageNormal, UsageData, UsageUI, UsageGray, UsageSky, UsageCollision}
	alphas = []Alpha{AlphaBlend, AlphaOpaque, AlphaMask, AlphaData}
)

// Variant is one way to cook a resource. Zero is the resource's own default,
// and the only variant of anything but a texture or a mesh.
//
// Its text is "default", a usage, or a usage and an alpha: "normal",
// "color.opaque", "color.mask128".
type Variant uint32

// TextureVariant returns the variant for a use. With AlphaMask, a texel is
// visible where its alpha is at least cutoff.
func TextureVariant(usage Usage, alpha Alpha, cutoff uint8) Variant {
	if alpha != AlphaMask {
		cutoff = 0
	}
	return Variant(max(slices.Index(usages, usage), 0) | max(slices.Index(alphas, alpha), 0)<<8 | int(cutoff)<<16)
}

// Usage returns the variant's usage, which is empty for the default.
func (v Variant) Usage() Usage { return usages[int(v&0xff)%len(usages)] }

// Alpha returns what alpha means, and the cutoff that goes with AlphaMask.
func (v Variant) Alpha() (Alpha, uint8) { return alphas[int(v>>8&0xff)%len(alphas)], uint8(v >> 16) }

func (v Variant) String() string {
	switch alpha, cutoff := v.Alpha(); {
	case v == 0:
		return "default"
	case alpha == AlphaBlend:
		return string(v.Usage())
	case alpha == AlphaMask:
		return fmt.Sprintf("%s.%s%d", v.Usage(), alpha, cutoff)
	default:
		return fmt.Sprintf("%s.%s", v.Usage(), alpha)
	}
}

// MarshalText implements encoding.TextMarshaler.
func (v Variant) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Variant) UnmarshalText(text []byte) error {
	usage, alpha, _ := strings.Cut(string(text), ".")
	var cutoff uint64
	if digits, ok := strings.CutPrefix(alpha, string(AlphaMask)); ok {
		alpha = string(AlphaMask)
		cutoff, _ = strconv.ParseUint(digits, 10, 8) // The comparison below rejects bad digits.
	}
	*v = TextureVariant(Usage(usage), Alpha(alpha), uint8(cutoff))
	if v.String() != string(text) {
		return fmt.Errorf("%.40q is not a variant such as default, normal, data, color or color.mask128", text)
	}
	return nil
}
