// Package msdf makes multi-channel signed distance fields of filled outlines,
// after Viktor Chlumský, "Shape Decomposition for Multi-channel Distance Fields"
// (Czech Technical University, 2015).
//
// The median of red, green and blue, after bilinear filtering, is above one half
// inside the shape and keeps its corners sharp. Alpha is the true distance, whose
// corners are round. The steps are:
//
//  1. Flatten curves to lines, well within what eight bits resolve.
//  2. Cut the lines where they meet and keep those that have the fill on one side
//     only. Overlapping and self-crossing contours end here, so the rest sees a
//     plain boundary with the inside on its left.
//  3. Give the edges between corners two of the three channels each, so that
//     those which meet, or face each other across less than a texel, differ.
//  4. Let each line visit only the texels within range of it. Whether a texel is
//     inside comes from the fill rule, never from the nearest edge.
//  5. Where filtering between texels would stray from the exact distance, make
//     the texel at fault single-channel.
//
// The result is the same bytes on every CPU. A Generator is for one goroutine.
package msdf

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/gibbon-engine/gibbon/internal/outline"
)

// MaxSide is the largest width or height of a field.
const MaxSide = 4096

// The limits of the distance range, in texels.
const (
	MinRange = 2
	MaxRange = 128
)

// ErrTooComplex reports shapes whose lines or crossings would take more than a few seconds.
var ErrTooComplex = errors.New("the outline has too many lines or crossings for a distance field")

const (
	// maxLines bounds the lines before and after cutting; an index must fit in indexMask.
	maxLines = 1 << 20
	// maxWork bounds the visits of lines to lines and to texels.
	maxWork = 1 << 30
)

type point = outline.Point

// Shape is a filled path.
type Shape struct {
	Path *outline.Path
	// Matrix maps the path to texels. The field's first texel covers (0, 0) to (1, 1).
	Matrix outline.Matrix
	Rule   outline.FillRule
}

// Generator makes fields. The zero value is ready, and keeps its memory from one
// field to the next.
type Generator struct {
	width, height int
	// half is the distance at which values saturate, and reach how far lines are felt.
	half, reach float64
	scale       float64 // steps of a byte to the texel
	work        int

	rules    []outline.FillRule
	flat     []point
	lines    []line
	rowStart []int32 // where each band's lines start in rowLines
	rowLines []int32
	xs       []crossing
	inside   []bool

	cuts   []cut
	pieces []piece
	runs   []run
	edges  []edge

	nearest [][colours]uint64
	kinds   []uint8
	above   []int32 // the edge next to each texel of the last row, or -1
	clashes [][2]int32
	pix     []byte
	stride  int
	suspect []image.Point
}

// Memory returns about how many bytes a Generator holds for a field of this size.
func Memory(width, height int) int64 { return int64(width)*int64(height)*(8*colours+2) + 1<<20 }

// Generate fills all of dst with the field of the union of the shapes.
// distanceRange is the distance in texels between the values 0 and 255, so a
// shape wants half of it as a margin.
func (g *Generator) Generate(dst *image.NRGBA, distanceRange float64, shapes ...Shape) error {
	g.width, g.height, g.work = dst.Rect.Dx(), dst.Rect.Dy(), 0
	switch {
	case g.width > MaxSide || g.height > MaxSide:
		return fmt.Errorf("a distance field of %d×%d is larger than the limit of %d a side", g.width, g.height, MaxSide)
	case !(distanceRange >= MinRange && distanceRange <= MaxRange):
		return fmt.Errorf("the distance range %v is not between %d and %d", distanceRange, MinRange, MaxRange)
	case dst.Rect.Empty():
		return nil
	}
	g.half = float64(distanceRange / 2)
	g.reach, g.scale = max(g.half, 2), 127.5/g.half
	if err := g.flatten(shapes); err != nil {
		return err
	}
	for _, step := range [...]func(){g.band, g.fill, g.findCuts, g.keepBoundary, g.chain, g.spread} {
		if step(); g.spent() {
			return ErrTooComplex
		}
	}
	g.pix, g.stride = dst.Pix, dst.Stride
	if g.write(); g.separate() {
		g.work = 0 // The same work again is within the limit.
		g.spread()
		g.write()
	}
	g.correct()
	g.pix = nil
	return nil
}

func (g *Generator) spent() bool { return g.work > maxWork || len(g.lines)+len(g.cuts) > maxLines }

// Sample returns the signed distances in texels, positive inside, that a shader
// reads at (x, y): the median of the colours, and alpha. Both are filtered
// bilinearly, and the field's edge is repeated.
func Sample(field *image.NRGBA, distanceRange, x, y float64) (sharp, round float64) {
	w, h := field.Rect.Dx(), field.Rect.Dy()
	x, y = outline.Clamp(x-0.5, 0, float64(w-1)), outline.Clamp(y-0.5, 0, float64(h-1))
	x0, y0 := int(x), int(y)
	left, right := 4*x0, 4*min(x0+1, w-1)
	top, bottom := field.Pix[y0*field.Stride:], field.Pix[min(y0+1, h-1)*field.Stride:]
	var v [4]float64
	for c := range v {
		upper := lerp(float64(top[left+c]), float64(top[right+c]), x-float64(x0))
		lower := lerp(float64(bottom[left+c]), float64(bottom[right+c]), x-float64(x0))
		v[c] = (lerp(upper, lower, y-float64(y0)) - 127.5) * distanceRange / 255
	}
	return median(v[0], v[1], v[2]), v[3]
}

func lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

func median[T uint8 | float64](a, b, c T) T {
	if a > b {
		a, b = b, a
	}
	if c < a {
		return a
	}
	if c > b {
		return b
	}
	return c
}

// centres returns the range of the n texels whose centres lie from lo to hi.
func centres(lo, hi float64, n int) (first, end int) {
	return int(math.Ceil(outline.Clamp(lo-0.5, 0, float64(n)))), int(outline.Clamp(hi+0.5, 0, float64(n)))
}

func ordered(a, b float64) (lo, hi float64) {
	if a > b {
		return b, a
	}
	return a, b
}

// resize returns n elements of undefined content.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+min(n/2, 4096))
	}
	return s[:n]
}
