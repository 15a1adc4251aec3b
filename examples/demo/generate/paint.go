package main

import (
	"image"
	"image/color"
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A texel is a point of a material. Its colour is sRGB, and its height is
// relative to the texture's width.
type texel struct {
	color                            space.Vec
	height, roughness, metal, shadow float64
}

type paint func(u, v float64) texel

// images returns the colour, normal and occlusion-roughness-metal maps.
func (p paint) images(size int) (maps [3]*image.RGBA) {
	texels := make([]texel, size*size)
	for i := range texels {
		texels[i] = p((float64(i%size)+0.5)/float64(size), (float64(i/size)+0.5)/float64(size))
	}
	for i := range maps {
		maps[i] = image.NewRGBA(image.Rect(0, 0, size, size))
	}
	height := func(x, y int) float64 { return texels[(y+size)%size*size+(x+size)%size].height * float64(size) / 2 }
	for i, t := range texels {
		x, y := i%size, i/size
		normal := craft.Vec(height(x-1, y)-height(x+1, y), height(x, y+1)-height(x, y-1), 1).Unit()
		for j, c := range [...]space.Vec{t.color, normal.Add(craft.Vec(1, 1, 1)).Scale(0.5), craft.Vec(1-t.shadow, t.roughness, t.metal)} {
			maps[j].SetRGBA(x, y, color.RGBA{craft.Level(c[0]), craft.Level(c[1]), craft.Level(c[2]), 255})
		}
	}
	return maps
}

// dents returns the squared distance, in cells, to the nearest of points strewn
// over a sphere's texture, which is twice as many cells wide as high.
func dents(u, v float64, rows int) float64 {
	x, y, nearest := u*float64(2*rows), v*float64(rows), 1.0
	for i := range 9 {
		cx, cy := int(x)+i%3-1, int(y)+i/3-1
		wrapped := (cx + 2*rows) % (2 * rows)
		dx, dy := float64(cx)+craft.Random(wrapped, cy, 1)-x, float64(cy)+craft.Random(wrapped, cy, 2)-y
		nearest = min(nearest, dx*dx+dy*dy)
	}
	return nearest
}

func hammered(u, v float64) texel {
	d := dents(u, v, 14)
	return texel{color: craft.Blend(craft.RGB(0xf2a583), craft.RGB(0xc9714c), d), height: d * 0.004, roughness: 0.24 + 0.15*d, metal: 1}
}

func peel(u, v float64) texel {
	pore, stem := craft.Ramp(0.25, 0, dents(u, v, 44)), craft.Ramp(0.035, 0.025, v)
	skin := craft.Blend(craft.RGB(0xf58a14), craft.RGB(0xe8650c), 0.4*pore+0.5*dents(u, v, 4))
	return texel{color: craft.Blend(skin, craft.RGB(0x56601f), stem), height: -0.0007 * pore, roughness: 0.42 + 0.2*pore, shadow: 0.6 * craft.Ramp(0.5, 1, v)}
}

func rope(u, v float64) texel {
	across := 2*fraction(6*u+4*v) - 1
	strand := 1 - across*across
	return texel{color: craft.Blend(craft.RGB(0xb8862f), craft.RGB(0xffdc8a), strand), height: 0.03 * strand, roughness: 0.34, metal: 1, shadow: 0.5 * (1 - strand)}
}

// porcelain is cobalt glaze with raised gilt scales, between white bands.
func porcelain(u, v float64) texel {
	const top, bottom = 0.47, 0.79
	x, y := 14*u, (v-top)/(bottom-top)*7
	// Each row of scales lies over the next, shifted by half a scale.
	row := math.Floor(y)
	r := math.Hypot(2*fraction(x+row/2)-1, y-row)
	if r > 1 {
		row++
		r = math.Hypot(2*fraction(x+row/2)-1, y-row)
	}
	t := texel{color: craft.RGB(0xf1ede2), roughness: 0.14, shadow: 0.6 * (craft.Ramp(0.14, 0.05, v) + craft.Ramp(0.8, 1, v))}
	gilt := craft.Ramp(0.02, 0.018, math.Abs(v-0.17))
	for _, band := range [...]float64{0.33, top, bottom, 0.95} {
		gilt = max(gilt, craft.Ramp(0.008, 0.006, math.Abs(v-band)))
	}
	if v > top && v < bottom {
		t.color, t.height = craft.Blend(craft.RGB(0x2f7fc4), craft.RGB(0x0c2266), r), 0.002*r*r
		gilt = max(gilt, craft.Ramp(0.87, 0.91, r))
	}
	t.color, t.metal = craft.Blend(t.color, craft.RGB(0xf5cf7a), gilt), gilt
	t.height, t.roughness = max(t.height, 0.0025*gilt), t.roughness+0.2*gilt
	return t
}

// mosaic returns rings of glazed tiles, with the soft shadows of casters baked in.
func mosaic(casters []ball) paint {
	cream, teal, navy, clay := craft.RGB(0xd9cfb8), craft.RGB(0x2a8c8a), craft.RGB(0x1d3f5c), craft.RGB(0xb5583a)
	return func(u, v float64) texel {
		const rings = 20
		x, z := 2*u-1, 2*v-1
		radius := math.Hypot(x, z) * rings
		ring := int(radius)
		count := 12 * (ring/2 + 1)
		around := (math.Atan2(x, z)/(2*math.Pi) + 0.5) * float64(count)
		tile := int(around)

		// A star of twelve points, inside a border.
		glaze := cream
		point := math.Abs(2*fraction((float64(tile)+0.5)/float64(count)*12) - 1)
		switch reach := 8 + 7*point; {
		case ring >= 18:
			glaze = navy
		case ring == 17 && tile%2 == 0, ring < 3:
			glaze = clay
		case ring > 5 && float64(ring) < reach:
			glaze = teal
		}
		across, along := fraction(radius)-0.5, fraction(around)-0.5
		edge := min(0.5-math.Abs(across), (0.5-math.Abs(along))*2*math.Pi*radius/float64(count))
		face := craft.Ramp(0.03, 0.07, edge)
		tilt := across*(craft.Random(ring, tile, 1)-0.5) + along*(craft.Random(ring, tile, 2)-0.5)
		shadow := shadowOn(craft.Vec(x, 0, z), casters)
		colour := craft.Blend(craft.RGB(0x5b554c), glaze.Scale(float32(0.85+0.2*craft.Random(ring, tile, 3))), face)
		return texel{
			color:  colour.Scale(float32(1 - 0.55*shadow)),
			height: 0.0016*craft.Ramp(0.02, 0.2, edge) + 0.003*tilt*face, roughness: 0.9 - 0.6*face, shadow: 0.6 * shadow,
		}
	}
}

// shadowOn returns how much light the casters keep from a point of the table:
// their share of its sky, and their shadow from a broad lamp at the upper left.
func shadowOn(p space.Vec, casters []ball) float64 {
	lamp, lit := craft.Vec(-0.25, 0.8, 0.55).Unit(), 1.0
	for _, b := range casters {
		to := b.center.Sub(p)
		distance := float64(to.Length())
		lit *= 1 - min(b.radius*b.radius*float64(to[1])/(distance*distance*distance), 1)
		if depth := float64(to.Dot(lamp)); depth > 0 {
			miss := float64(to.Cross(lamp).Length()) - b.radius
			lit *= 1 - 0.6*craft.Ramp(0.15*depth, -0.15*depth, miss)
		}
	}
	return 1 - lit
}
