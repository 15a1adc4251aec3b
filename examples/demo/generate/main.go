// Generate writes a still life on a mosaic table, into a folder
// as demo.gltf with its buffer and PNG textures:
//
//	go run ./examples/demo/generate DIR
//
// Every shape and texel comes from the formulas here.
package main

import (
	"fmt"
	"os"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: generate DIR")
		os.Exit(2)
	}
	if err := stillLife().Save(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

// A ball is a sphere: an object, or a stand-in for one when shadows are baked.
type ball struct {
	center space.Vec
	radius float64
}

func resting(x, z, radius float64) ball { return ball{craft.Vec(x, radius, z), radius} }

func stillLife() *craft.Files {
	vaseAt, knotAt := craft.Vec(-0.2, 0, -0.25), craft.Vec(0.5, 0.235, -0.1)
	copper := resting(-0.5, 0.3, 0.19)
	oranges := []ball{resting(0.05, 0.42, 0.115), resting(0.3, 0.5, 0.105), resting(0.16, 0.2, 0.11)}
	casters := append([]ball{
		copper, {knotAt.Sub(craft.Vec(0, 0.04, 0)), 0.17},
		{vaseAt.Add(craft.Vec(0, 0.08, 0)), 0.16}, {vaseAt.Add(craft.Vec(0, 0.4, 0)), 0.28}, {vaseAt.Add(craft.Vec(0, 0.78, 0)), 0.12},
	}, oranges...)

	m := new(model)
	brass := m.plain("brass", craft.Vec(0.9, 0.64, 0.27), 0.28)
	m.place("table", m.Mesh("table", disc(), m.painted("mosaic", 1024, mosaic(casters))), space.Vec{}, 1)
	m.place("rim", m.Mesh("rim", craft.Lathe(128, 48, rimProfile), brass), space.Vec{}, 1)
	m.place("vase", m.Mesh("vase", craft.Lathe(64, 96, vaseProfile), m.painted("porcelain", 1024, porcelain)), vaseAt, 1)
	m.place("knot", m.Mesh("knot", knot(), m.painted("rope", 512, rope)), knotAt, 0.075)
	m.place("copper ball", m.Mesh("ball", craft.Sphere(32), m.painted("hammered", 512, hammered)), copper.center, copper.radius)
	orange := m.Mesh("orange", craft.Sphere(32), m.painted("peel", 512, peel))
	for i, o := range oranges {
		m.place(fmt.Sprint("orange ", i+1), orange, o.center, o.radius)
	}
	m.Finish(&m.files, "demo")
	return &m.files
}
