package svg

import (
	"math"
	"slices"
)

// A blendMode is one of Compositing and Blending Level 1.
type blendMode uint8

const (
	normalBlend blendMode = iota
	multiplyBlend
	screenBlend
	overlayBlend
	darkenBlend
	lightenBlend
	dodgeBlend
	burnBlend
	hardLightBlend
	softLightBlend
	differenceBlend
	exclusionBlend
	hueBlend
	saturationBlend
	colorBlend
	luminosityBlend
	plusBlend
)

func parseBlendMode(text string) (blendMode, bool) {
	i := slices.Index([]string{
		"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light",
		"soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity", "plus-lighter",
	}, text)
	return blendMode(max(i, 0)), i >= 0
}

// cost returns the steps of work for one pixel.
func (mode blendMode) cost() int64 {
	if mode == normalBlend {
		return 2
	}
	return 50
}

// row blends src onto dst with an opacity.
func (mode blendMode) row(dst, src []rgba, opacity uint32) {
	if mode == normalBlend {
		overRow(dst, src, opacity)
		return
	}
	for i, c := range src {
		if c != 0 {
			dst[i] = mode.apply(sampleOf(scale(c, opacity)), sampleOf(dst[i])).rgba()
		}
	}
}

func (mode blendMode) apply(src, dst sample) sample {
	switch {
	case mode == plusBlend:
		return weigh(src, full, dst, full)
	case mode == normalBlend || src[3] == 0 || dst[3] == 0:
		return weigh(src, full, dst, full-uint32(src[3]))
	}
	s, d := src.straight(), dst.straight()
	mixed := mode.mix([3]float64(s[:3]), [3]float64(d[:3]))
	both := float64(s[3] * d[3])
	var out sample
	out[3] = quantize(s[3] + d[3] - both)
	for k, m := range mixed {
		out[k] = min(quantize(float64(s[k]*(s[3]-both))+float64(d[k]*(d[3]-both))+float64(m*both)), out[3])
	}
	return out
}

func (mode blendMode) mix(s, d [3]float64) [3]float64 {
	switch mode {
	case hueBlend:
		return withLuminosity(withSaturation(s, d), d)
	case saturationBlend:
		return withLuminosity(withSaturation(d, s), d)
	case colorBlend:
		return withLuminosity(s, d)
	case luminosityBlend:
		return withLuminosity(d, s)
	default:
		return [3]float64{mode.channel(s[0], d[0]), mode.channel(s[1], d[1]), mode.channel(s[2], d[2])}
	}
}

func (mode blendMode) channel(s, d float64) float64 {
	switch mode {
	case multiplyBlend:
		return float64(s * d)
	case screenBlend:
		return s + d - float64(s*d)
	case overlayBlend:
		return hardLightBlend.channel(d, s)
	case darkenBlend:
		return min(s, d)
	case lightenBlend:
		return max(s, d)
	case dodgeBlend:
		return clamp(d/(1-s), 0, 1)
	case burnBlend:
		return 1 - clamp((1-d)/s, 0, 1)
	case hardLightBlend:
		if s <= 0.5 {
			return multiplyBlend.channel(s+s, d)
		}
		return screenBlend.channel(s+s-1, d)
	case softLightBlend:
		far := math.Sqrt(d)
		if s <= 0.5 {
			far = d + float64(d*(1-d))
		} else if d <= 0.25 {
			far = float64((float64((float64(16*d)-12)*d) + 4) * d)
		}
		return d + float64((s+s-1)*(far-d))
	case differenceBlend:
		return math.Abs(s - d)
	default:
		return s + d - float64(2*s*d)
	}
}

func luminosity(c [3]float64) float64 {
	return float64(0.3*c[0]) + float64(0.59*c[1]) + float64(0.11*c[2])
}

// withLuminosity returns c with the luminosity of from.
func withLuminosity(c, from [3]float64) [3]float64 {
	was, want := luminosity(c), luminosity(from)
	// Colour is given up as far as it must be to stay within range.
	below, above := was-slices.Min(c[:]), slices.Max(c[:])-was
	keep := 1.0
	if below > want {
		keep = want / below
	}
	if above > 1-want {
		keep = min(keep, (1-want)/above)
	}
	for k := range c {
		c[k] = want + float64((c[k]-was)*keep)
	}
	return c
}

// withSaturation returns c with the saturation of from.
func withSaturation(c, from [3]float64) [3]float64 {
	least, most := slices.Min(c[:]), slices.Max(c[:])
	if least == most {
		return [3]float64{}
	}
	for k := range c {
		c[k] = (c[k] - least) * (slices.Max(from[:]) - slices.Min(from[:])) / (most - least)
	}
	return c
}
