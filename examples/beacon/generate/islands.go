package main

import (
	"image"
	"image/color"
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A plateau is flat land with a wavy outline. The sea is at 0, and the lowest are beaches.
type plateau struct{ x, z, width, depth, top float64 }

func (l plateau) beach() bool { return l.top < 0.9 }

// reach is the outline's distance in a direction, as a share of the ellipse's.
func (l plateau) reach(turns float64) float64 {
	a, _ := craft.Turn(3*turns + l.x/7)
	b, _ := craft.Turn(5*turns + l.z/3)
	return 1 + 0.05*a + 0.035*b
}

// beyond returns about how far a point is outside the outline.
func (l plateau) beyond(x, z float64) float64 {
	u, v := (x-l.x)/l.width, (z-l.z)/l.depth
	r := math.Hypot(u, v) + 1e-9
	return (r - l.reach(math.Atan2(u, v)/(2*math.Pi))) * (math.Hypot(x-l.x, z-l.z) + 1e-9*l.width) / r
}

func (l plateau) draw(p pen) {
	// A radius above 0.9 counts in metres from the outline, which is 1.
	t := l.top
	rings := []ring{{0, t, grass}, {0.35, t, grass}, {0.7, t, grass}, {1, t, moss}, {1.14, t - 0.1, moss}, {1.12, t - 0.3, darkWood}, {0.95, t - 0.32, clay}, {1.1, t * 0.45, 0xa3776a}, {1.3, -0.4, 0}}
	mottle := 0.05
	if l.beach() {
		rings, mottle = []ring{{0, t, sand}, {1, t, sand}, {1.5, t * 0.4, 0xd9b784}, {2.1, -0.2, 0}}, 0.02
	}
	sides := 9 + int(1.7*(l.width+l.depth))
	p.rough(sides, func(r, side int) space.Vec {
		turns := float64(side) / float64(sides)
		share, out, y := rings[r].radius, 0.0, rings[r].y
		if share > 0.9 {
			share, out = 1, share-1
		} else if r > 0 {
			share += 0.2 * (craft.Random(r, side, 1) - 0.5)
		}
		if r > 4 {
			out, y = out+0.25*(craft.Random(r/7, side, 2)-0.3), y-0.18*craft.Random(r/7, side, 3)
		}
		sin, cos := craft.Turn(turns)
		share *= l.reach(turns)
		return craft.Vec(l.x+(l.width*share+out)*sin, y, l.z+(l.depth*share+out)*cos)
	}, mottle, rings...)
}

// A spot is a place on the map, and a size.
type spot struct{ x, z, size float64 }

// A walk is a bridge, or a flight of steps if its ends are at different heights.
type walk struct{ from, to space.Vec }

func (w walk) draw(p pen) {
	way := w.to.Sub(w.from)
	rise := float64(way[1])
	way[1] = 0
	length := float64(way.Length())
	p = p.then(w.from, space.Facing(way, craft.Vec(0, 1, 0)), craft.Vec(1, 1, 1))
	if rise > 0 {
		steps := math.Ceil(rise / 0.22)
		for i := range int(steps) {
			top := rise * float64(i+1) / steps
			p.at(0, top/2, -length*(float64(i)+0.5)/steps).box(2.4, top+0.04, length/steps, [...]int{0xc9c0bd, 0xb8b0b4}[i%2])
		}
		return
	}
	planks := math.Round(length / 0.42)
	for i := range int(planks) {
		p.at(0.12*craft.Random(i, 0, 0)-0.06, 0, -length*(float64(i)+0.5)/planks).box(2.2, 0.1, length/planks-0.03, [...]int{wood, 0xb87f48, 0xd49d5e}[i*i%5%3])
	}
	for _, side := range [...]float64{-1.1, 1.1} {
		p.at(side, 0.55, -length/2).box(0.07, 0.09, length-0.6, wood)
		for i := range 4 {
			p.at(side, 0, -0.3-(length-0.6)*float64(i)/3).spin(5, ring{0, 0.78, wood}, ring{0.1, 0.75, darkWood}, ring{0.12, -1.5, 0})
		}
	}
}

// An island is the scenery of a level.
type island struct {
	name                          string
	land                          []plateau
	walks                         []walk
	firs, maples, rocks, cottages []spot
	paths                         [][]spot // flagstones lie between these
	blooms                        []func(pen)
}

func cove() island {
	v := craft.Vec
	return island{
		name: "cove",
		land: []plateau{
			{0, 0, 9, 6.5, 1}, {-6.5, -5, 3.4, 3, 2.8}, {3, -10, 5, 4.4, 2}, {17.5, -1.5, 5, 5, 1},
			{-1, 2, 10.5, 7, 0.3}, {18, -0.5, 5.8, 5.6, 0.3}, {-26, -38, 6, 4, 2.5}, {30, -46, 8, 5, 1.8},
		},
		walks:    []walk{{v(8.2, 1, -0.8), v(13.3, 1, -0.8)}, {v(3, 1, -3.6), v(3, 2, -5.9)}},
		firs:     []spot{{-8.2, -6.2, 1}, {-0.6, -11.4, 1.15}, {6.6, -11, 1}, {0.6, -13, 0.9}, {19, -5, 1.2}, {20.8, -3.6, 0.9}, {6.6, -3.2, 0.85}, {-27, -38, 1.6}, {-24, -39, 1.2}, {28, -46, 1.7}, {32, -45, 1.3}, {34, -47, 1.5}},
		maples:   []spot{{-7.3, 0.6, 1.1}, {15.6, -4.6, 1}, {-29, -37, 1.3}},
		rocks:    []spot{{17.2, -1, 1.15}, {18.4, -0.2, 0.7}, {6.2, 3.2, 0.6}, {-9.6, 5, 0.9}, {-8.4, 6, 0.5}, {11.5, 5, 1}, {12.6, 5.8, 0.55}, {-13, -3, 1.3}, {11, -9, 1.4}, {12.4, -8, 0.7}, {-5, -11, 1}},
		cottages: []spot{{-0.9, -4.1, 1}},
		paths:    [][]spot{{{0, 4, 0}, {2.4, 0.4, 0}, {3, -3.4, 0}}, {{3.2, 0, 0}, {8, -0.8, 0}}, {{3, -6.3, 0}, {3, -8.4, 0}}},
		blooms:   []func(pen){func(p pen) { flower(p, white) }, func(p pen) { flower(p, 0xff8fa0) }},
	}
}

func skerries() island {
	v := craft.Vec
	return island{
		name: "skerries",
		land: []plateau{
			{0, 2, 4.5, 4, 1}, {-7, 0.5, 1.4, 1.4, 1.2}, {-11, -1.5, 1.7, 1.7, 1.6}, {0, -12, 8, 5.8, 1}, {7.5, -15, 3, 3, 2.8},
			{-4, -21, 4.6, 4.2, 2}, {7.2, 1, 1.5, 1.5, 1.3}, {0, 3, 5, 4.6, 0.3}, {0, -11, 9, 6, 0.3}, {24, -52, 7, 5, 2.2}, {-30, -48, 6, 4, 1.6},
		},
		walks:  []walk{{v(0, 1, -1.5), v(0, 1, -6.8)}, {v(-3.5, 1, -15), v(-3.5, 2, -17.3)}},
		firs:   []spot{{-2.8, 0.2, 0.9}, {-6.4, -13.4, 1.2}, {1.4, -16.4, 1.25}, {8.8, -16.4, 1}, {-7.2, -22, 1.1}, {-0.8, -22.4, 1}, {23, -52, 1.7}, {26, -51, 1.3}, {-30, -48, 1.6}},
		rocks:  []spot{{-1.6, -11.4, 1.1}, {-0.4, -12, 0.8}, {3, 3.6, 0.55}, {5.6, -4, 1}, {-6, -4.6, 0.8}, {12, -8, 1.4}, {-13, -10, 1.5}, {-8, 6, 0.9}},
		paths:  [][]spot{{{0, 4, 0}, {0, -1.2, 0}}, {{-0.4, -7.4, 0}, {-3.8, -10.4, 0}, {-3.5, -14.8, 0}}},
		blooms: []func(pen){mushroom},
	}
}

// ground returns the height of the land at a point, and how far inside its plateau that is.
func (i island) ground(x, z float64) (top, inside float64) {
	for _, l := range i.land {
		if d := l.beyond(x, z); d < 0.3 && l.top > top {
			top, inside = l.top, -d
		}
	}
	return top, inside
}

// model has two groups: Solid, which the level collides with, and Trim.
func (i island) model() *model {
	m, land, trim := newModel(), newPen(), newPen()
	for _, l := range i.land {
		l.draw(land)
	}
	for _, w := range i.walks {
		w.draw(land)
	}
	// strew places one drawing many times. Whatever is not a house is turned by chance.
	strew := func(name string, spots []spot, turn float64, draw func(pen)) (nodes []int) {
		if len(spots) == 0 {
			return nil
		}
		p := newPen()
		draw(p)
		mesh := m.mesh(name, p, false)
		for n, s := range spots {
			y, _ := i.ground(s.x, s.z)
			nodes = append(nodes, m.Add("nodes", craft.Object{
				"name": name, "mesh": mesh, "translation": craft.Vec(s.x, y, s.z), "scale": craft.Vec(s.size, s.size, s.size),
				"rotation": space.FromEuler(craft.Vec(0, turn*craft.Random(n, 1, 1), 0)),
			}))
		}
		return nodes
	}
	solid := []int{m.node("Land", land)}
	solid = append(solid, strew("Fir", i.firs, 6, fir)...)
	solid = append(solid, strew("Maple", i.maples, 1, maple)...)
	solid = append(solid, strew("Rock", i.rocks, 6, func(p pen) { lump(p.at(0, 0.25, 0), 1, stone, 4) })...)
	solid = append(solid, strew("Cottage", i.cottages, 0, cottage)...)
	m.Add("nodes", craft.Object{"name": "Solid", "children": solid})

	for _, path := range i.paths {
		for n, b := range path[1:] {
			a := path[n]
			count := math.Round(math.Hypot(b.x-a.x, b.z-a.z) / 0.8)
			for k := range int(count) {
				t := (float64(k) + 0.5) / count
				x, z, r := a.x+(b.x-a.x)*t+0.3*craft.Random(k, n, 5)-0.15, a.z+(b.z-a.z)*t, 0.27+0.1*craft.Random(k, n, 6)
				y, _ := i.ground(x, z)
				trim.at(x, y, z).turned(0, float64(k), 0).spin(6, ring{0, 0.03, 0xd8ccb4}, ring{r, 0.03, 0xb0a595}, ring{r + 0.04, 0, 0})
			}
		}
	}
	plants := append([]func(pen){tuft, tuft}, i.blooms...)
	for n := range 520 {
		x, z := 40*craft.Random(n, 0, 7)-16, 36*craft.Random(n, 1, 7)-26
		if y, inside := i.ground(x, z); y >= 1 && inside > 0.3 {
			plants[n%len(plants)](trim.at(x, y, z).turned(0, float64(n), 0))
		}
	}
	m.node("Trim", trim)
	return m
}

// shore is the distance to land, from 0 to 8 m, over 64 m about the origin. The sea's shader reads it.
func (i island) shore() image.Image {
	const size, span = 192, 64
	picture := image.NewGray(image.Rect(0, 0, size, size))
	for n := range size * size {
		x, z := ((float64(n%size)+0.5)/size-0.5)*span, ((float64(n/size)+0.5)/size-0.5)*span
		d := 8.0
		for _, l := range i.land {
			rim := 0.25
			if l.beach() {
				rim = 0.7
			}
			d = min(d, l.beyond(x, z)-rim)
		}
		for _, r := range i.rocks {
			d = min(d, math.Hypot(x-r.x, z-r.z)-0.9*r.size)
		}
		d = max(d, 8*craft.Ramp(span/2-4, span/2-1, max(math.Abs(x), math.Abs(z))))
		picture.SetGray(n%size, n/size, color.Gray{craft.Level(float32(d / 8))})
	}
	return picture
}
