package bc

import (
	"image"
	"image/draw"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// A picture is tightly packed RGBA8.
type picture struct {
	rgba          []byte
	width, height int
}

// rows returns count rows from the first on.
func (p picture) rows(first, count int) picture {
	return picture{p.rgba[4*p.width*first:][:4*p.width*count], p.width, count}
}

func corpusPicture(tb testing.TB, name string) picture {
	tb.Helper()
	f, err := os.Open(testenv.Corpus(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	decoded, _, err := image.Decode(f)
	if err != nil {
		tb.Fatal(err)
	}
	b := decoded.Bounds()
	if straight, ok := decoded.(*image.NRGBA); ok {
		return picture{straight.Pix, b.Dx(), b.Dy()}
	}
	if opaque, ok := decoded.(*image.RGBA); ok {
		return picture{opaque.Pix, b.Dx(), b.Dy()}
	}
	out := image.NewNRGBA(b)
	draw.Draw(out, b, decoded, b.Min, draw.Src)
	return picture{out.Pix, b.Dx(), b.Dy()}
}

// awkwardPicture has blocks of every kind: solid, nearly so, noisy, of extremes only, and of a few
// lines; opaque, clear, cut out and translucent.
func awkwardPicture(seed uint64, width, height int) picture {
	random := rand.New(rand.NewPCG(seed, 7))
	p := picture{make([]byte, 4*width*height), width, height}
	value := func() int { return []int{0, 255, random.IntN(256), random.IntN(256)}[random.IntN(4)] }
	for y := 0; y < height; y += 4 {
		for x := 0; x < width; x += 4 {
			var ends [3][2][4]int
			for i := range 24 {
				ends[i/8][i/4%2][i%4] = value()
			}
			lines, across := 1+random.IntN(3), random.IntN(2)
			reach, noise := []int{0, 1, 8, 64}[random.IntN(4)], []int{0, 0, 1, 2, 9, 300}[random.IntN(6)]
			alpha := random.IntN(8)
			for i := range 16 {
				line, t := &ends[[]int{i % 4, i / 4}[across]*lines/4], random.IntN(reach+1)
				var texel [4]byte
				for c := range texel {
					texel[c] = byte(min(max((line[0][c]*(64-t)+line[1][c]*t)/64+random.IntN(2*noise+1)-noise, 0), 255))
				}
				texel[3] = []byte{255, 255, 255, 255, 0, byte(255 * random.IntN(2)), texel[3], texel[3]}[alpha]
				if x+i%4 < width && y+i/4 < height {
					copy(p.rgba[4*((y+i/4)*width+x+i%4):], texel[:])
				}
			}
		}
	}
	return p
}

// A codec is a format at a quality.
type codec struct {
	name           string
	size, channels int
	encodeAt       func(level simd.Level, dst, rgba []byte, width, height int)
	decodeTo       func(rgba, blocks []byte, width, height int)
}

func bc7Codec(name string, q Quality) codec {
	return codec{name, 16, 4, func(level simd.Level, dst, rgba []byte, width, height int) {
		encodeBC7(level, dst, rgba, width, height, q)
	}, DecodeBC7}
}

var (
	bc7Codecs = []codec{bc7Codec("BC7Fast", Fast), bc7Codec("BC7Default", Default), bc7Codec("BC7Best", Best)}
	allCodecs = append(bc7Codecs[:3:3], codec{"BC4", 8, 1, encodeBC4, DecodeBC4}, codec{"BC5", 16, 2, encodeBC5, DecodeBC5})
)

func (c codec) encode(level simd.Level, p picture) []byte {
	blocks := make([]byte, c.size*Blocks(p.width, p.height))
	c.encodeAt(level, blocks, p.rgba, p.width, p.height)
	return blocks
}

func (c codec) roundTrip(p picture) []byte {
	rgba := make([]byte, len(p.rgba))
	c.decodeTo(rgba, c.encode(simd.Supported(), p), p.width, p.height)
	return rgba
}

// peakRatio returns the PSNR of the first channels, in decibels.
func peakRatio(a, b []byte, channels int) float64 {
	sum := 0
	for i := range a {
		if d := int(a[i]) - int(b[i]); i%4 < channels {
			sum += d * d
		}
	}
	return 10 * math.Log10(255*255*float64(len(a)/4*channels)/float64(sum))
}

var benchmarkTextures = []string{
	"textures/FlightHelmet_baseColor3.png",
	"textures/FlightHelmet_normal3.png",
	"textures/FlightHelmet_occlusionRoughnessMetallic3.png",
	"textures/dutch_ship_medium_hull_diff_1k.jpg",
}
