package main

import (
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/render/space"
)

// A bone is a joint at rest, in the model's space. All hang from the first.
type bone struct {
	name string
	at   space.Vec
}

// A stance is how far the first bone is lifted, and the angles of each.
type stance struct {
	lift   float64
	angles [8]space.Vec
}

// A clip gives a stance for each moment from 0 to 1.
type clip struct {
	name    string
	seconds float64
	at      func(t float64) stance
}

// figure skins a drawing to bones, and samples its clips.
func figure(name string, p pen, bones []bone, clips ...clip) *model {
	m := newModel()
	var joints, children []int
	var binds [][16]float32
	for i, b := range bones {
		joints = append(joints, i)
		binds = append(binds, [16]float32{0: 1, 5: 1, 10: 1, 12: -b.at[0], 13: -b.at[1], 14: -b.at[2], 15: 1})
	}
	children = joints[1:]
	m.Add("nodes", craft.Object{"name": bones[0].name, "translation": bones[0].at, "children": children})
	for _, b := range bones[1:] {
		m.Add("nodes", craft.Object{"name": b.name, "translation": b.at.Sub(bones[0].at)})
	}
	skin := m.Add("skins", craft.Object{"name": name, "joints": joints, "inverseBindMatrices": craft.Accessor(&m.Model, binds, craft.Float, "MAT4", nil)})
	m.Add("nodes", craft.Object{"name": name, "mesh": m.mesh(name, p, true), "skin": skin})

	for _, c := range clips {
		const keys = 16
		var times []float32
		var places []space.Vec
		turns := make([][]space.Quat, len(bones))
		for k := range keys + 1 {
			s := c.at(float64(k) / keys)
			times, places = append(times, float32(c.seconds*float64(k)/keys)), append(places, bones[0].at.Add(craft.Vec(0, s.lift, 0)))
			for i := range bones {
				turns[i] = append(turns[i], space.FromEuler(s.angles[i]))
			}
		}
		input := craft.Accessor(&m.Model, times, craft.Float, "SCALAR", craft.Object{"min": times[:1], "max": times[keys:]})
		var samplers, channels []craft.Object
		track := func(node int, path string, output int) {
			channels = append(channels, craft.Object{"sampler": len(samplers), "target": craft.Object{"node": node, "path": path}})
			samplers = append(samplers, craft.Object{"input": input, "output": output})
		}
		track(0, "translation", craft.Accessor(&m.Model, places, craft.Float, "VEC3", nil))
		for i := range bones {
			track(i, "rotation", craft.Accessor(&m.Model, turns[i], craft.Float, "VEC4", nil))
		}
		m.Add("animations", craft.Object{"name": c.name, "samplers": samplers, "channels": channels})
	}
	return m
}

// keeper is the hero, in oilskins. Like all figures it faces -Z.
func keeper() *model {
	const hips, head, leftArm, rightArm, leftLeg, rightLeg = 0, 1, 2, 3, 4, 5
	v, p := craft.Vec, newPen()
	p.on(hips).spin(10, ring{0, 0.92, gold}, ring{0.18, 0.9, gold}, ring{0.26, 0.7, gold}, ring{0.32, 0.4, 0xe89a1c}, ring{0.33, 0.34, navy}, ring{0, 0.36, navy})
	p.spin(10, ring{0.1, 0.98, red}, ring{0.23, 0.94, red}, ring{0.25, 0.86, red}, ring{0.18, 0.82, red})
	p.at(0.1, 0.72, -0.27).turned(0.25, 0, 0.1).box(0.11, 0.3, 0.04, red)
	p.at(0, 0.64, 0.31).box(0.34, 0.32, 0.18, darkWood)
	p.at(0, 0.76, 0.32).box(0.37, 0.12, 0.22, wood)

	h := p.on(head).at(0, 1.15, 0)
	h.scaled(1.05, 0.92, 1).ball(0.27, 10, skin)
	h.at(0, -0.05, -0.27).ball(0.05, 6, 0xf59a80)
	h.at(0, 0.1, 0.03).turned(0.3, 0, 0).spin(10, ring{0, 0.27, gold}, ring{0.17, 0.24, gold}, ring{0.26, 0.11, red}, ring{0.28, 0.04, gold}, ring{0.43, -0.03, 0xe89a1c}, ring{0, 0, gold})
	for i, side := range [...]float64{-1, 1} {
		h.at(0.11*side, 0.02, -0.24).scaled(1, 1.5, 1).ball(0.034, 6, navy)
		arm := p.on(uint8(leftArm+i)).at(0.23*side, 0.82, 0).turned(0, 0, 0.4*side)
		arm.spin(6, ring{0, 0.04, gold}, ring{0.075, 0, gold}, ring{0.09, -0.28, navy}, ring{0, -0.28, navy})
		arm.at(0, -0.33, 0).ball(0.075, 6, skin)
		leg := p.on(uint8(leftLeg+i)).at(0.13*side, 0, 0)
		leg.spin(6, ring{0.08, 0.42, navy}, ring{0.075, 0.2, red}, ring{0.1, 0.2, red}, ring{0.09, 0.04, red})
		leg.at(0, 0.05, -0.04).box(0.17, 0.1, 0.27, red)
	}
	lantern := p.on(rightArm).at(0.38, 0.3, -0.03)
	lantern.spin(6, ring{0, 0.17, navy}, ring{0.11, 0.09, navy}, ring{0, 0.09, navy})
	lantern.glowing().spin(6, ring{0.08, 0.09, 0xffe9a0}, ring{0.07, -0.07, 0})
	lantern.spin(6, ring{0, -0.07, navy}, ring{0.09, -0.07, navy}, ring{0.09, -0.1, navy}, ring{0, -0.1, navy})

	bones := []bone{
		{"Hips", v(0, 0.42, 0)}, {"Head", v(0, 0.95, 0)}, {"LeftArm", v(-0.23, 0.82, 0)}, {"RightArm", v(0.23, 0.82, 0)},
		{"LeftLeg", v(-0.13, 0.42, 0)}, {"RightLeg", v(0.13, 0.42, 0)},
	}
	return figure("Keeper", p, bones,
		clip{"Idle", 2.4, func(t float64) (s stance) {
			sin, cos := craft.Turn(t)
			s.lift, s.angles[head] = 0.012*sin, v(0.04*sin, 0.25*cos, 0)
			s.angles[leftArm], s.angles[rightArm] = v(0, 0, -0.06*sin), v(0.3, 0, 0.06*sin)
			return s
		}},
		clip{"Run", 0.5, func(t float64) (s stance) {
			sin, _ := craft.Turn(t)
			s.lift, s.angles[hips], s.angles[head] = 0.08*math.Abs(sin), v(-0.2, 0.14*sin, 0), v(0.14, -0.12*sin, 0)
			s.angles[leftLeg], s.angles[rightLeg] = v(0.2+0.95*sin, 0, 0), v(0.2-0.95*sin, 0, 0)
			s.angles[leftArm], s.angles[rightArm] = v(-0.9*sin, 0, -0.2), v(0.4+0.5*sin, 0, 0.2)
			return s
		}},
		clip{"Jump", 0.6, func(t float64) (s stance) {
			sin, _ := craft.Turn(t)
			s.angles[leftLeg], s.angles[rightLeg] = v(0.8, 0, 0), v(-0.6, 0, 0)
			s.angles[leftArm], s.angles[rightArm] = v(0, 0, -1.3+0.2*sin), v(0, 0, 1.1-0.2*sin)
			return s
		}},
		clip{"Cheer", 0.7, func(t float64) (s stance) {
			sin, _ := craft.Turn(t / 2)
			s.lift, s.angles[head] = 0.35*sin, v(0.25*sin, 0, 0)
			s.angles[leftLeg], s.angles[rightLeg] = v(0, 0, -0.3*sin), v(0, 0, 0.3*sin)
			s.angles[leftArm], s.angles[rightArm] = v(0, 0, -1.2-0.8*sin), v(0, 0, 1.2+0.8*sin)
			return s
		}})
}

func crab() *model {
	const shell, leftClaw, rightClaw, leftLegs, rightLegs = 0, 1, 2, 3, 4
	const coral = 0xf2603c
	v, p := craft.Vec, newPen()
	p.on(shell).scaled(1.2, 1, 0.95).spin(8, ring{0, 0.62, coral}, ring{0.28, 0.57, coral}, ring{0.45, 0.42, red}, ring{0.47, 0.33, cream}, ring{0.3, 0.2, cream}, ring{0, 0.18, cream})
	for i, side := range [...]float64{-1, 1} {
		p.at(0.17*side, 0.62, -0.27).box(0.05, 0.22, 0.05, coral)
		p.at(0.17*side, 0.77, -0.28).ball(0.095, 6, white)
		p.at(0.16*side, 0.77, -0.35).ball(0.048, 6, navy)
		claw := p.on(uint8(leftClaw+i)).at(0.42*side, 0.36, -0.25).turned(0, -0.45*side, 0).turned(-1.25, 0, 0)
		claw.spin(5, ring{0, 0.46, coral}, ring{0.18, 0.38, coral}, ring{0.16, 0.24, red}, ring{0.06, 0.16, red}, ring{0.06, 0, red})
		for _, jaw := range [...]float64{-1, 1} {
			claw.at(0.09*jaw, 0.38, 0).spin(4, ring{0, 0.32, cream}, ring{0.06, 0.18, coral}, ring{0.1, 0, coral})
		}
		for leg := range 3 {
			l := p.on(uint8(leftLegs+i)).at(0.45*side, 0.3, 0.16*float64(leg)-0.06).turned(0, -0.4*side*float64(leg-1), 0)
			l.at(0.1*side, 0.02, 0).box(0.3, 0.07, 0.07, red)
			l.at(0.24*side, 0.05, 0).turned(0, 0, 0.3*side).spin(4, ring{0, 0.02, coral}, ring{0.06, 0, coral}, ring{0, -0.37, coral})
		}
	}
	bones := []bone{
		{"Shell", v(0, 0.35, 0)}, {"LeftClaw", v(-0.42, 0.36, -0.25)}, {"RightClaw", v(0.42, 0.36, -0.25)},
		{"LeftLegs", v(-0.4, 0.3, 0.1)}, {"RightLegs", v(0.4, 0.3, 0.1)},
	}
	return figure("Crab", p, bones,
		clip{"Idle", 1.6, func(t float64) (s stance) {
			sin, cos := craft.Turn(t)
			s.lift, s.angles[leftClaw], s.angles[rightClaw] = 0.015*sin, v(0.2*sin, 0, 0), v(0.2*cos, 0, 0)
			return s
		}},
		clip{"Scuttle", 0.3, func(t float64) (s stance) {
			sin, cos := craft.Turn(t)
			s.lift, s.angles[shell] = 0.03*math.Abs(cos), v(0, 0, 0.08*sin)
			s.angles[leftClaw], s.angles[rightClaw] = v(0.6+0.25*sin, 0, 0), v(0.6-0.25*sin, 0, 0)
			s.angles[leftLegs], s.angles[rightLegs] = v(0, 0.4*sin, 0.2*cos), v(0, 0.4*sin, 0.2*cos)
			return s
		}})
}
