package mip

import (
	"sync"

	"github.com/gibbon-engine/gibbon/internal/simd"
)

// alphaByte returns an alpha from 0 to 255.
func alphaByte[T Channel](alpha T) uint8 {
	if isFloat[T]() {
		return uint8(float32(min(max(float32(alpha), 0), 1)*255) + 0.5)
	}
	return uint8(alpha)
}

// alphaOf is the inverse of alphaByte.
func alphaOf[T Channel](alpha uint8) T {
	if isFloat[T]() {
		return T(float32(alpha) / 255)
	}
	return T(alpha)
}

// MakeOpaque sets the alpha of each texel of pix to one.
func MakeOpaque[T Channel](pix []T) {
	if !isFloat[T]() {
		fillAlpha(simd.Best(), len(pix)/4, Bytes(pix))
		return
	}
	for i := 3; i < len(pix); i += 4 {
		pix[i] = 1
	}
}

// Count returns how many texels of pix have an alpha of at least cutoff, out of 255.
func Count[T Channel](pix []T, cutoff uint8) (count int) {
	if !isFloat[T]() {
		const tile = 4 * 128 // the bytes that countAlpha takes in one round
		var counts [16]int32
		countAlpha(simd.Best(), len(counts), counts[:], Bytes(pix), len(pix)/tile, int(cutoff))
		for _, n := range counts {
			count += int(n)
		}
		pix = pix[len(pix)/tile*tile:]
	}
	for i := 3; i < len(pix); i += 4 {
		if alphaByte(pix[i]) >= cutoff {
			count++
		}
	}
	return count
}

// bayer ranks the texels of a 4×4 tile so that the highest n are spread evenly, for any n.
var bayer = [4][4]int{{15, 7, 13, 5}, {3, 11, 1, 9}, {12, 4, 14, 6}, {0, 8, 2, 10}}

// margin is how far KeepCoverage keeps alpha from the cutoff, so that block compression seldom
// carries a texel across it. It is just over the error of eight steps from clear to opaque.
const margin = 20

// KeepCoverage bends the alpha of l so that the share of its texels that reach cutoff, out of 255,
// is as near as it can be to coverage. The most opaque texels pass. Among equals, as in a fence
// that has blurred to one grey, an ordered dither chooses. Clear stays clear.
//
// The level must hold all its rows, and cutoff must not be zero. The work is done in passes: spread
// divides the rows as it likes, calls pass for each part, at once if it likes, and waits for them.
func KeepCoverage[T Channel](l Level[T], cutoff uint8, coverage float64, spread func(pass func(from, to int))) {
	// A texel's rank is its alpha, then its place in the dither.
	var ranks [256 * 16]int32
	var mu sync.Mutex
	spread(func(from, to int) {
		var part [len(ranks)]int32
		for y := from; y < to; y++ {
			row, dither := l.Rows(y, 1), &bayer[y%4]
			for i := 3; i < len(row); i += 4 {
				part[int(alphaByte(row[i]))<<4|dither[i>>2&3]&15]++
			}
		}
		mu.Lock()
		defer mu.Unlock()
		for i, n := range &part {
			ranks[i] += n
		}
	})
	lowest := lowestPassing(&ranks, int(cutoff)<<4, int(float64(coverage*float64(l.Width*l.Height))+0.5))

	// The curve is two straight pieces: from clear to below the cutoff, and from above it to opaque.
	knee, below, above := lowest>>4, max(int(cutoff)-1-margin, 0), min(int(cutoff)+margin, 255)
	var curve [2][256]T // for texels that fail, and those that pass
	for a := 1; a < 256; a++ {
		if a <= knee {
			curve[0][a] = alphaOf[T](uint8(a * below / knee))
		}
		if a >= knee {
			curve[1][a] = alphaOf[T](uint8(255 - (255-a)*(255-above)/max(255-knee, 1)))
		}
	}
	spread(func(from, to int) {
		for y := from; y < to; y++ {
			row, dither := l.Rows(y, 1), &bayer[y%4]
			for i := 3; i < len(row); i += 4 {
				a := alphaByte(row[i])
				passes := (lowest - 1 - (int(a)<<4 | dither[i>>2&3])) >> 31 & 1
				row[i] = curve[passes][a]
			}
		}
	})
}

// lowestPassing returns the rank from which nearest to want texels pass. Of equally good ones it
// takes the nearest to natural. Clear texels never pass.
func lowestPassing(ranks *[256 * 16]int32, natural, want int) int {
	distance := func(a, b int) int { return max(a-b, b-a) }
	best, least, passing := len(ranks), want, 0
	for rank := len(ranks) - 1; rank >= 16 && passing <= want+least; rank-- {
		passing += int(ranks[rank])
		if miss := distance(passing, want); miss < least || miss == least && distance(rank, natural) < distance(best, natural) {
			best, least = rank, miss
		}
	}
	return best
}
