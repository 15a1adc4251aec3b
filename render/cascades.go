package render

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	cascadeCount       = 4
	defaultShadowRange = 100
	// cascadeSpan is the most that the last cascade ends farther than the first begins to matter.
	cascadeSpan = 64
	// cascadeMargin is how much larger a cascade is than it needs to be. It leaves room
	// for the filter and the blend to the next, and lets the cascade stay put while the
	// camera moves a little.
	cascadeMargin = 1.25
)

// A cascade is a cube in the sun's space.
type cascade struct {
	center space.Vec
	scale  float32 // one over half its side; zero if it is not in use
}

// shadowSize returns the side of a viewport's shadow maps: a power of two above its own.
func shadowSize(width, height int) int {
	return min(max(1<<bits.Len(uint(max(width, height)*3/2)), 512), 2048)
}

// roundUp returns the next power of the fourth root of two, so that small changes change nothing.
func roundUp(x float32) float32 {
	return float32(math.Exp2(math.Ceil(4*math.Log2(float64(x))) / 4))
}

// acrossOf returns a unit vector at right angles to another.
func acrossOf(axis space.Vec) space.Vec {
	across := space.Vec{0, 1, 0}.Cross(axis)
	if across.Length() < 0.01 {
		across = axis.Cross(space.Vec{0, 0, 1})
	}
	return across.Unit()
}

// fitCascades fills in a view record's cascades, and reports whether any of the scene is in them.
// Each holds a sphere around a slice of the view, so its size stays as the camera turns,
// and it moves by whole texels, so edges do not crawl.
func fitCascades(v *viewRecord, c *Camera, toSun space.Vec, scene space.Box, shadowRange float32) bool {
	if scene.Empty() {
		return false
	}
	across := acrossOf(toSun)
	up := toSun.Cross(across)
	for i := range v.toSun {
		v.toSun[i] = space.Vec{across[i], up[i], toSun[i]}
	}

	middle, radius := scene.Center(), scene.Size().Length()/2
	distance := middle.Sub(v.origin).Length()
	near := max(c.Near, roundUp(max(distance-radius, 1e-9))/1.2)
	far := roundUp(min(distance+radius, max(cmp.Or(shadowRange, defaultShadowRange), 4*near), cmp.Or(c.Far, math.MaxFloat32)))
	if !(far > near) || !(radius > 0) || radius > 1e18 {
		return false
	}
	spread := float32(math.Hypot(float64(v.right.Length()), float64(v.up.Length())))
	first, from := max(near, far/cascadeSpan), near
	for i := range v.cascades {
		to := first * float32(math.Pow(float64(far/first), float64(i+1)/cascadeCount))
		along, across := min((from+to)/2*(1+spread*spread), to), to*spread
		if c.FOV == 0 {
			to = near + (far-near)*float32(i+1)/cascadeCount
			along, across = (from+to)/2, spread
		}
		center, size := v.origin.Add(v.forward.Scale(along)), float32(math.Hypot(float64(to-along), float64(across)))
		if size > radius {
			center, size = middle, radius
		}
		size = roundUp(size * cascadeMargin)
		step := size / 16 // a whole number of texels
		for axis, x := range v.inSun(center) {
			v.cascades[i].center[axis] = float32(math.Round(float64(x/step))) * step
		}
		v.cascades[i].scale, from = 1/size, to
	}
	// A cascade that holds the whole scene leaves nothing for the later ones.
	for i := range cascadeCount - 1 {
		if v.cascades[i].scale == 0 || 1/v.cascades[i].scale >= radius*cascadeMargin && v.inSun(middle).Sub(v.cascades[i].center).Length() < 0.07/v.cascades[i].scale {
			v.cascades[i+1] = cascade{}
		}
	}
	return true
}

func (v *viewRecord) inSun(p space.Vec) space.Vec {
	return v.toSun[0].Scale(p[0]).Add(v.toSun[1].Scale(p[1])).Add(v.toSun[2].Scale(p[2]))
}

// touches reports whether anything in a box could cast a shadow into a cascade.
func (v *viewRecord) touches(c cascade, b space.Box) bool {
	var toSun space.Transform
	for i := range toSun {
		toSun[i] = [4]float32{v.toSun[0][i], v.toSun[1][i], v.toSun[2][i], -c.center[i]}
	}
	b = transformed(&b, &toSun)
	return !(max(b.Min[0], b.Min[1], -b.Max[0], -b.Max[1], -b.Max[2])*c.scale > 1)
}

// fromSun returns the view that draws a cascade.
func (v *viewRecord) fromSun(c cascade) viewRecord {
	out := *v
	for axis := range 3 {
		scale, offset := c.scale, float32(0)
		if axis == 2 {
			scale, offset = c.scale/2, 0.5
		}
		out.worldToClip.setRow(axis, space.Vec{}, space.Vec{v.toSun[0][axis], v.toSun[1][axis], v.toSun[2][axis]}, scale, offset-c.center[axis]*scale)
	}
	out.worldToClip.setRow(3, space.Vec{}, space.Vec{}, 0, 1)
	// A material sees the sun as its eye, so that what it cuts out does not depend on the camera.
	out.eye = [4]float32{v.toSun[0][2], v.toSun[1][2], v.toSun[2][2], 0}
	return out
}
