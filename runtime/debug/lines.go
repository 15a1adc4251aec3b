package debug

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/wire"
	"github.com/gibbon-engine/gibbon/runtime/nav"
	"github.com/gibbon-engine/gibbon/runtime/physics"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// outlineColor is linear.
var outlineColor = space.Vec{1, 0.6, 0.1}

func ink(rgb uint32, alpha float32) canvas.Color { return canvas.Color(ui.Hex(rgb).Fade(alpha)) }

// drawLines records what the modes show in the world.
func (p *Panels) drawLines(camera render.Camera) {
	size, scale := p.session.Size(), p.session.Scale()
	p.lines.Reset(size.Width, size.Height)
	pen := wire.New(&p.lines, camera, canvas.Rect{W: float32(size.Width), H: float32(size.Height)})
	if p.navmesh.on {
		DrawNavmesh(&pen, p.session.World, scale)
	}
	if p.colliders.on {
		DrawColliders(&pen, p.session.World, scale)
	}
	if n := p.nodes.selected; p.open.on && n.Alive() {
		at := n.World().Rigid()
		// The axes are as long on the screen at any distance.
		length := camera.HalfHeight / 6
		if camera.FOV > 0 {
			length = at.Origin().Sub(camera.Transform.Origin()).Length() * camera.FOV / 12
		}
		for i, rgb := range []uint32{0xff5a5a, 0x6ee06e, 0x5aa9ff} {
			pen.Line(at.Origin(), at.Origin().Add(at.Axis(i).Scale(length)), 2.5*scale, ink(rgb, 1))
		}
	}
}

// DrawNavmesh draws a world's navmeshes and routes, with so many pixels for each point.
func DrawNavmesh(pen *wire.Pen, w *world.World, scale float32) {
	inks := [...]canvas.Color{nav.Inner: ink(0x2fb8ff, 0.5), nav.Border: ink(0x1e90ff, 1), nav.Stitch: ink(0xff5fd2, 1), nav.Route: ink(0xffb020, 1)}
	widths := [...]float32{nav.Inner: 1, nav.Border: 2, nav.Stitch: 1.5, nav.Route: 3}
	for line := range nav.Lines(w) {
		pen.Line(line.From, line.To, widths[line.Kind]*scale, inks[line.Kind])
	}
}

// DrawColliders draws a world's colliders, each in the colour of its kind of body.
func DrawColliders(pen *wire.Pen, w *world.World, scale float32) {
	inks := [...]canvas.Color{
		physics.Static: ink(0x3ddc84, 0.8), physics.Sensor: ink(0xffe14d, 1), physics.Kinematic: ink(0xc58cff, 1),
		physics.Dynamic: ink(0xff7043, 1), physics.Walker: ink(0xffffff, 1),
	}
	physics.Lines(w, func(_ world.Node, kind physics.Kind, a, b space.Vec) { pen.Line(a, b, 1.25*scale, inks[kind]) })
}
