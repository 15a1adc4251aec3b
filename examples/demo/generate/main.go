// Generate writes the demo scene, a still life on a mosaic table, into a folder
// as demo.gltf with its buffer and PNG textures:
//
//	go run ./examples/demo/generate DIR
//
// Every shape and texel comes from the formulas here.
package main

import (
	"fmt"
	"math"
	"os"

	"github.com/gibbon-engine/gibbon/render/space"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate DIR")
		os.Exit(2)
	}
	if err := stillLife().save(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

// A ball is a sphere: an object, or a stand-in for one when shadows are baked.
type ball struct {
	center space.Vec
	radius float64
}

func resting(x, z, radius float64) ball { return ball{vec(x, radius, z), radius} }

func stillLife() *model {
	vaseAt, knotAt := vec(-0.2, 0, -0.25), vec(0.5, 0.235, -0.1)
	copper := resting(-0.5, 0.3, 0.19)
	oranges := []ball{resting(0.05, 0.42, 0.115), resting(0.3, 0.5, 0.105), resting(0.16, 0.2, 0.11)}
	casters := append([]ball{
		copper, {knotAt.Sub(vec(0, 0.04, 0)), 0.17},
		{vaseAt.Add(vec(0, 0.08, 0)), 0.16}, {vaseAt.Add(vec(0, 0.4, 0)), 0.28}, {vaseAt.Add(vec(0, 0.78, 0)), 0.12},
	}, oranges...)

	m := newModel()
	brass := m.plain("brass", vec(0.9, 0.64, 0.27), 0.28)
	m.place("table", m.mesh("table", disc(), m.painted("mosaic", 1024, mosaic(casters))), space.Vec{}, 1)
	m.place("rim", m.mesh("rim", lathe(128, 48, rimProfile), brass), space.Vec{}, 1)
	m.place("vase", m.mesh("vase", lathe(64, 96, vaseProfile), m.painted("porcelain", 1024, porcelain)), vaseAt, 1)
	m.place("knot", m.mesh("knot", knot(), m.painted("rope", 512, rope)), knotAt, 0.075)
	m.place("copper ball", m.mesh("ball", sphere(), m.painted("hammered", 512, hammered)), copper.center, copper.radius)
	orange := m.mesh("orange", sphere(), m.painted("peel", 512, peel))
	for i, o := range oranges {
		m.place(fmt.Sprint("orange ", i+1), orange, o.center, o.radius)
	}
	return m
}

func vec(x, y, z float64) space.Vec { return space.Vec{float32(x), float32(y), float32(z)} }

// turn returns the sine and cosine of a number of whole turns.
func turn(turns float64) (sin, cos float64) { return math.Sincos(2 * math.Pi * turns) }
