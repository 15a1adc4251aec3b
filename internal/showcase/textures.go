package showcase

import (
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Pattern gives the texel at a place from 0 to 1, with channels from 0 to 1.
type Pattern func(u, v float64) [4]float64

// Texture returns a square, block-compressed texture with all its mips, each of which
// averages four points of the pattern.
func Texture(side int, usage resource.Usage, pattern Pattern) (*resource.CookedTexture, []byte) {
	t := resource.Default[resource.CookedTexture]()
	t.Format, t.SRGB, t.Usage, t.Width, t.Height, t.Mips = resource.FormatBC7, usage == resource.UsageColor, usage, side, side, 0
	if usage == resource.UsageNormal {
		t.Format = resource.FormatBC5
	}
	texels := make([]byte, 4*side*side)
	for i := range side * side {
		for c, x := range pattern((float64(i%side)+0.5)/float64(side), (float64(i/side)+0.5)/float64(side)) {
			texels[4*i+c] = byte(min(max(x, 0), 1)*255 + 0.5)
		}
	}
	var mips [][]byte
	for ; side > 0; side, t.Mips = side/2, t.Mips+1 {
		blocks := make([]byte, t.ImageBytes(t.Mips))
		if t.Format == resource.FormatBC5 {
			bc.EncodeBC5(blocks, texels, side, side)
		} else {
			bc.EncodeBC7(blocks, texels, side, side, bc.Fast)
		}
		mips = append(mips, blocks)
		for i := range side / 2 * (side / 2) * 4 {
			at := i/4/(side/2)*8*side + i/4%(side/2)*8 + i%4
			texels[i] = byte((int(texels[at]) + int(texels[at+4]) + int(texels[at+4*side]) + int(texels[at+4*side+4]) + 2) / 4)
		}
	}
	slices.Reverse(mips)
	return &t, slices.Concat(mips...)
}

// tiles returns the height of a floor of four by four tiles, and a number from 0 to 1 for the tile.
func tiles(u, v float64) (height, tile float64) {
	x, y := math.Floor(4*u), math.Floor(4*v)
	edge := min(0.5-math.Abs(4*u-x-0.5), 0.5-math.Abs(4*v-y-0.5))
	return min(edge*18, 1) + 0.02*math.Sin(2*math.Pi*23*u+3*math.Sin(2*math.Pi*9*v)), math.Mod(7*x+11*y+3*x*y, 5) / 4
}

// TileColor is the colour of a tiled floor.
func TileColor(u, v float64) [4]float64 {
	height, tile := tiles(u, v)
	shade := (0.55 + 0.45*height) * (0.62 + 0.14*tile)
	return [4]float64{shade, 0.96 * shade, 0.9 * shade, 1}
}

// TileNormal is its normal map.
func TileNormal(u, v float64) [4]float64 {
	const e = 1.0 / 256
	height := func(u, v float64) float64 {
		h, _ := tiles(u+1, v+1)
		return h
	}
	x, y := 0.5*(height(u-e, v)-height(u+e, v)), 0.5*(height(u, v+e)-height(u, v-e))
	length := math.Sqrt(x*x + y*y + 1)
	return [4]float64{0.5 + x/length/2, 0.5 + y/length/2, 1, 1}
}

// TileFinish is its roughness.
func TileFinish(u, v float64) [4]float64 {
	height, tile := tiles(u, v)
	return [4]float64{1, 1 - height*(0.3+0.2*tile), 1, 1}
}

// Lattice is a fence: bars with holes between them.
func Lattice(u, v float64) [4]float64 {
	return [4]float64{0.3, 0.55, 0.3, 2 - 3*min(math.Abs(math.Sin(4*math.Pi*(u+v))), math.Abs(math.Sin(4*math.Pi*(u-v))))}
}
