package render

import (
	"image"
	"math"

	"github.com/gibbon-engine/gibbon/render/space"
)

const (
	// fixtureReach is FIXTURE of shaders/rays.glsl: how far from a lamp its own bulb may be, which casts no shadow.
	fixtureReach = 0.1
	// deepestMap is the most that a map reaches farther than it begins. A step of depth there is 3% of the distance.
	deepestMap = 2048
	// faceBorder is how many texels a face shows beyond its own part, for the filter.
	faceBorder = 4
	// widestSpot is the cosine of the widest cone that one face holds as sharply as a cube would.
	widestSpot = 0.5
)

// lampFaceSize returns the side of a cube's face in a viewport's lamp maps.
func lampFaceSize(v *viewRecord) int { return min(shadowSize(int(v.size[0]), int(v.size[1]))/2, 512) }

// A lampLens is how a lamp's map sees the world: by the six faces of a cube, or for a
// spot by the first of them, turned and twice as large. Face 2a looks along the axis a, and the next against it.
type lampLens struct {
	origin      space.Vec
	axes        [3]space.Vec
	near, zoom  float32
	size, faces int
}

// lensOf returns a lamp's lens, and how far its map must reach. Neither follows small changes of its intensity.
func lensOf(l *lightRecord, size int) (lens lampLens, reach float32) {
	lens, reach = lampLens{origin: l.position, axes: [3]space.Vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, near: fixtureReach, zoom: 1, size: size, faces: 6}, l.reach
	if l.inverseRange == 0 {
		reach = roundUp(reach)
	}
	for lens.near*deepestMap < reach {
		lens.near *= 4
	}
	if scale := l.coneAxis.Length(); scale > 0 && -l.coneOffset > widestSpot*scale {
		cosine, forward := min(-l.coneOffset/scale, 0.9999), l.coneAxis.Unit()
		across := acrossOf(forward)
		lens.axes, lens.size, lens.faces = [3]space.Vec{forward, across, forward.Cross(across)}, 2*size, 1
		lens.zoom = cosine / float32(math.Sqrt(float64(1-cosine*cosine)))
	}
	lens.zoom *= 1 - 2*faceBorder/float32(lens.size)
	return lens, reach
}

// allFaces returns a bit for each face.
func (l *lampLens) allFaces() uint8 { return 1<<l.faces - 1 }

// area returns where a face lies in the map.
func (l *lampLens) area(face int) image.Rectangle {
	return image.Rect(0, 0, l.size, l.size).Add(image.Pt(face/2*l.size, face%2*l.size))
}

// touched returns a bit for each face that could show something, within reach, of some boxes.
func (l *lampLens) touched(boxes []space.Box, reach float32) (faces uint8) {
	var toLens space.Transform
	for i, axis := range l.axes {
		toLens[i] = [4]float32{axis[0], axis[1], axis[2], -axis.Dot(l.origin)}
	}
	low, high := l.origin.Sub(space.Vec{reach, reach, reach}), l.origin.Add(space.Vec{reach, reach, reach})
	for i := range boxes {
		b := &boxes[i]
		if b.Min[0] > high[0] || b.Max[0] < low[0] || b.Min[2] > high[2] || b.Max[2] < low[2] || b.Min[1] > high[1] || b.Max[1] < low[1] {
			continue
		}
		seen := transformed(b, &toLens)
		var gap space.Vec
		for axis := range gap {
			gap[axis] = max(seen.Min[axis], -seen.Max[axis], 0)
		}
		for face := range l.faces {
			axis := face / 2
			ahead := [2]float32{seen.Max[axis], -seen.Min[axis]}[face%2]
			if !(ahead < max(gap[(axis+1)%3], gap[(axis+2)%3])*l.zoom) {
				faces |= 1 << face
			}
		}
		if faces == l.allFaces() {
			break
		}
	}
	return faces
}

// cullFace looks through one face of a lens, and culls what casts shadows within reach.
func (f *Frame) cullFace(v *viewRecord, view *View, l *lampLens, face int, reach float32) {
	forward, up := l.axes[face/2].Scale(float32(1-2*(face%2))), l.axes[(face/2+1)%3]
	camera := Camera{
		Transform: space.FromAxes(forward.Cross(up), up, forward.Scale(-1), l.origin),
		FOV:       2 * float32(math.Atan(float64(1/l.zoom))), Near: l.near, Exposure: v.exposure,
	}
	from := *v
	from.size = [2]float32{float32(l.size), float32(l.size)}
	camera.describe(&from)
	f.cullCasters("lamp cull", &from, view, cullParameters{pixels: float32(l.size) * l.zoom / 2, reach: reach})
}
