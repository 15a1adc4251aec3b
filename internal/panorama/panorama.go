// Package panorama convolves an equirectangular image with GGX lobes, for the
// split sum of Karis, "Real Shading in Unreal Engine 4", 2013.
//
// It sums over every direction and does not sample, so a sun of one texel leaves
// no noise. A lobe looks the same from every longitude, so between two rows the
// sum is a circular convolution, and costs a Fourier transform.
//
// The results do not depend on the CPU or on how the work is spread. All functions
// may be called concurrently.
package panorama

import (
	"math"

	"github.com/gibbon-engine/gibbon/internal/exact"
)

// Spread calls do for each i below n, at once if it likes.
type Spread func(n int, do func(i int))

// flux is red, green and blue times a solid angle, and then that solid angle.
type flux [4]float64

func (f *flux) add(g *flux, weight float64) {
	f[0] += float64(g[0] * weight)
	f[1] += float64(g[1] * weight)
	f[2] += float64(g[2] * weight)
	f[3] += float64(g[3] * weight)
}

// Grid holds a panorama's light gathered at points: Steps of them round each of
// Steps/2+1 latitudes, from pole to pole. Light is shared between the nearest
// points, which keeps both its sum and where it comes from.
type Grid struct {
	Steps int
	rows  [][]flux
}

// tap moves a share of one texel's light to a point.
type tap struct {
	texel  int
	weight float64
}

// taps returns, for each of steps+1 points along a side of an image, the texels
// near it. density weighs a place on the side, from 0 to 1.
func taps(texels, steps int, density func(float64) float64) [][]tap {
	points := make([][]tap, steps+1)
	add := func(point, texel int, weight float64) {
		if list := points[point]; len(list) > 0 && list[len(list)-1].texel == texel {
			list[len(list)-1].weight += weight
		} else {
			points[point] = append(list, tap{texel, weight})
		}
	}
	// A texel is cut into pieces that are small beside a step.
	pieces := (8*steps + texels - 1) / texels
	for i := range texels * pieces {
		place := (float64(i) + 0.5) / float64(texels*pieces)
		at := float64(place * float64(steps))
		point, weight := int(at), density(place)/float64(texels*pieces)
		add(point, i/pieces, float64(weight*(float64(point+1)-at)))
		add(point+1, i/pieces, float64(weight*(at-float64(point))))
	}
	return points
}

// Gather returns the grid of an RGBA image. steps is a power of two.
func Gather(rgba []float32, width, height, steps int, spread Spread) *Grid {
	columns := taps(width, steps, func(float64) float64 { return 1 })
	columns[0] = append(columns[0], columns[steps]...)
	rows := taps(height, steps/2, func(v float64) float64 { return exact.Sin(v * math.Pi) })
	g := &Grid{steps, make([][]flux, len(rows))}
	spread(len(rows), func(y int) {
		line := make([]flux, width)
		for _, t := range rows[y] {
			texels := rgba[4*width*t.texel:][:4*width]
			for x := range line {
				line[x].add(&flux{float64(texels[4*x]), float64(texels[4*x+1]), float64(texels[4*x+2]), 1}, t.weight)
			}
		}
		g.rows[y] = make([]flux, steps)
		for x := range g.rows[y] {
			for _, t := range columns[x] {
				g.rows[y][x].add(&line[t.texel], t.weight)
			}
		}
	})
	return g
}

// Halve returns the grid of half as many steps.
func (g *Grid) Halve() *Grid {
	h := &Grid{g.Steps / 2, make([][]flux, g.Steps/4+1)}
	for y := range h.rows {
		h.rows[y] = make([]flux, h.Steps)
	}
	// A point between two of the new ones gives each a half; any other gives one both halves.
	for y, row := range g.rows {
		for x := range row {
			for _, to := range [2][]flux{h.rows[y/2], h.rows[(y+1)/2]} {
				to[x/2].add(&row[x], 0.25)
				to[(x+1)/2%h.Steps].add(&row[x], 0.25)
			}
		}
	}
	return h
}

// negligible is the part of its peak below which a lobe is taken to have ended.
// Beyond that it holds under a thousandth of its weight.
const negligible = 1e-6

// lobe is the weight of light at an angle to the mirror direction, seen head on:
// the GGX distribution, Smith's visibility and the cosine. It is 1 at its peak.
// Karis leaves the visibility out, which shortens a sun's highlight by enough to
// show beside Cycles. The roughest lobe does without it, and is then Lambert's.
type lobe struct{ alpha2 float64 }

func (l lobe) at(cosine float64) float64 {
	if cosine <= 0 {
		return 0
	}
	d := l.alpha2 / (float64((1+cosine)*0.5*(l.alpha2-1)) + 1)
	if l.alpha2 < 1 {
		cosine *= 2 / (cosine + math.Sqrt(float64(cosine*cosine*(1-l.alpha2))+l.alpha2))
	}
	return float64(d * d * cosine)
}

// Convolve calls row with the radiance that a lobe gathers at each point of each
// latitude. At roughness 1 that is the irradiance divided by pi.
func (g *Grid) Convolve(roughness float64, spread Spread, row func(y int, radiance [][3]float32)) {
	n, last := g.Steps, g.Steps/2
	t, l := newTransform(n), lobe{float64(roughness * roughness * roughness * roughness)}
	spectra := make([][]flux, len(g.rows))
	spread(len(spectra), func(y int) { spectra[y] = t.ofFlux(g.rows[y]) })
	// Latitudes are as far apart as longitudes, so one table of angles serves both.
	reach := 0
	for reach < last && l.at(t.cos[reach+1]) > negligible {
		reach++
	}
	// A latitude and its mirror image have the same kernels.
	spread(last/2+1, func(y int) {
		north, south := make([]flux, n), make([]flux, n)
		re, im := make([]float64, n), make([]float64, n)
		end := min(y+reach, last)
		// A kernel is real and even, and so is its spectrum: one transform takes two.
		for from := max(y-reach, 0); from <= end; from += 2 {
			kernels := [][]float64{re, im}[:min(2, end-from+1)]
			clear(im)
			for i, kernel := range kernels {
				along, across := float64(t.cos[y]*t.cos[from+i]), float64(t.sin[y]*t.sin[from+i])
				for x := range last + 1 {
					weight := l.at(along + float64(across*t.cos[x]))
					kernel[x], kernel[(n-x)%n] = weight, weight
				}
			}
			t.apply(re, im)
			for i, kernel := range kernels {
				above, below := spectra[from+i][:len(kernel)], spectra[last-from-i][:len(kernel)]
				for x, weight := range kernel {
					north[x].add(&above[x], weight)
					south[x].add(&below[x], weight)
				}
			}
		}
		row(y, radiance(t.ofFlux(north)))
		if y != last-y {
			row(last-y, radiance(t.ofFlux(south)))
		}
	})
}

// radiance takes a row that has been transformed twice, and so is reversed and
// scaled. Dividing by the solid angle undoes the scale.
func radiance(row []flux) [][3]float32 {
	out := make([][3]float32, len(row))
	for x := range out {
		f := &row[(len(row)-x)%len(row)]
		for c := range out[x] {
			out[x][c] = float32(max(f[c]/f[3], 0))
		}
	}
	return out
}
