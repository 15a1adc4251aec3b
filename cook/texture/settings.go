package texture

import (
	"cmp"
	"math/bits"

	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// Settings say how an image is cooked. The zero value gives what the job's variant asks for, and
// otherwise compressed colour with mips.
type Settings struct {
	// Usage overrides the variant's, and Hint counts where neither says anything.
	Usage, Hint resource.Usage
	// Compress and Mips are "true", "false", or else automatic, as in [resource.Texture].
	Compress, Mips string
	// Nearest marks pixel art.
	Nearest bool
	// MaxSize, unless zero, drops mips until neither side is larger.
	MaxSize int
	// DistanceRange goes into the layout as it is.
	DistanceRange float32
}

func settingsOf(t *resource.Texture) Settings {
	return Settings{Usage: t.Usage, Hint: t.Hint, Compress: t.Compress, Mips: t.Mips, Nearest: t.Filter == "nearest", MaxSize: t.MaxSize}
}

// choose resolves a setting that may be automatic.
func choose(setting string, automatic bool) bool {
	return setting == "true" || setting != "false" && automatic
}

// shape is what planning needs to know of a source.
type shape struct {
	width, height int
	faces, layers int
	mips          int // that the source supplies
	depth         pixel.Depth
	opaque        bool // every alpha is known to be one
}

// plan is every decision about one cook.
type plan struct {
	shape
	layout resource.CookedTexture
	// first is the level of the source's chain that becomes mip 0.
	first  int
	filter mip.Filter
	// float is set where levels hold floats, and linearize where those come from sRGB.
	float, linearize bool
	// fillAlpha replaces alpha by one, and bleed colours the clear texels.
	fillAlpha, bleed bool
	// cutoff, unless zero, is the alpha whose coverage the mips keep.
	cutoff uint8
	// dropsAlpha is set where the format asked for cannot hold the image's alpha.
	dropsAlpha bool
}

func newPlan(s Settings, variant resource.Variant, source shape) *plan {
	p := &plan{shape: source}
	usage := cmp.Or(s.Usage, variant.Usage(), s.Hint, resource.UsageColor)
	color := usage == resource.UsageColor || usage == resource.UsageUI
	plain := usage == resource.UsageUI || s.Nearest
	alpha, cutoff := variant.Alpha()
	p.fillAlpha = alpha == resource.AlphaOpaque && !source.opaque
	hasAlpha := alpha != resource.AlphaOpaque && !source.opaque

	format := chooseFormat(usage, source.depth, s.Compress, plain, hasAlpha)
	p.dropsAlpha = format == resource.FormatBC6H && hasAlpha
	p.float = format == resource.FormatRGBA16 || format == resource.FormatRGBA16F || format == resource.FormatBC6H
	p.linearize = p.float && color && source.depth != pixel.F32

	for s.MaxSize > 0 && max(source.width, source.height)>>p.first > s.MaxSize {
		p.first++
	}
	p.layout = resource.CookedTexture{
		Format: format, SRGB: color && !p.float, Usage: usage,
		Width: max(source.width>>p.first, 1), Height: max(source.height>>p.first, 1),
		Mips: 1, Faces: source.faces, Layers: source.layers,
		Nearest: s.Nearest, DistanceRange: s.DistanceRange,
	}
	switch supplied := source.mips - p.first; {
	case supplied > 1 && s.Mips != "false" && s.Mips != "true":
		p.layout.Mips = supplied
	case choose(s.Mips, !plain):
		p.layout.Mips = bits.Len(uint(max(p.layout.Width, p.layout.Height)))
	}

	// A mask with a cutoff of zero shows every texel, so its alpha hides nothing.
	opacity := alpha == resource.AlphaBlend || alpha == resource.AlphaMask && cutoff > 0
	switch {
	case usage == resource.UsageNormal:
		p.filter = mip.Normal
	case !color:
		p.filter = mip.Data
	case opacity && hasAlpha && !p.dropsAlpha:
		p.filter, p.cutoff = mip.Cutout, cutoff
		// Unfiltered sampling never reads a clear texel, and a supplied chain is its author's.
		p.bleed = source.mips == 1 && !s.Nearest
	default:
		p.filter = mip.Color
	}
	return p
}

// chooseFormat picks the format. Left to itself, it compresses only where that loses nothing that
// the source's depth was chosen for.
func chooseFormat(usage resource.Usage, depth pixel.Depth, compress string, plain, hasAlpha bool) resource.Format {
	measured := usage == resource.UsageData || usage == resource.UsageGray
	hdr := depth == pixel.F32 && usage != resource.UsageNormal
	if !choose(compress, !plain && (!measured || depth == pixel.U8) && (!hdr || !hasAlpha)) {
		switch {
		case hdr:
			return resource.FormatRGBA16F
		case depth != pixel.U8 && (measured || compress == "false"):
			return resource.FormatRGBA16
		}
		return resource.FormatRGBA8
	}
	switch {
	case hdr:
		return resource.FormatBC6H
	case usage == resource.UsageNormal:
		return resource.FormatBC5
	case usage == resource.UsageGray:
		return resource.FormatBC4
	}
	return resource.FormatBC7
}

// levels returns the length of the source's chain, the dropped levels included.
func (p *plan) levels() int { return p.first + p.layout.Mips }

// size returns the size of a level of the source's chain.
func (p *plan) size(level int) (width, height int) {
	return max(p.width>>level, 1), max(p.height>>level, 1)
}

// resident reports whether levels must stay whole until the smallest is made.
func (p *plan) resident() bool { return p.bleed || p.cutoff > 0 }

// chains yields the runs of levels that are each made from one supplied image: every supplied mip
// that is wanted stands alone, and the last of them begets the rest.
func (p *plan) chains(yield func(top, end int) bool) {
	last := min(p.mips, p.levels()) - 1
	for level := p.first; level < last; level++ {
		if !yield(level, level+1) {
			return
		}
	}
	yield(last, p.levels())
}
