package debug

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/render/wire"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// outlineColor is linear.
var outlineColor = space.Vec{1, 0.6, 0.1}

func ink(rgb uint32, alpha float32) canvas.Color { return canvas.Color(ui.Hex(rgb).Fade(alpha)) }

// drawLines records what the modes show in the world.
func (p *Panels) drawLines(camera render.Camera) {
	size, scale := p.session.Size(), p.session.Scale()
	p.lines.Reset(size.Width, size.Height)
	pen := wire.New(&p.lines, camera, canvas.Rect{W: float32(size.Width), H: float32(size.Height)})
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
