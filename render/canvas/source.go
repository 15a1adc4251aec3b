package canvas

import (
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/gpu"
)

// A Source is an image that a list can draw: [Pixels], a [Texture] or a [Viewport].
type Source interface {
	// Size returns the size in texels.
	Size() (width, height int)
	// binding says where shaders find the image in this frame, unless it cannot be drawn.
	binding(c *Compositor) (binding, bool)
}

type binding struct {
	index, flags uint32
	// target is set if passes draw into the image, so that sampling it must be declared.
	target *gpu.Image
}

// The flags of a binding, as shaders/canvas.frag reads them.
const (
	linearFlag = 1 << iota
	premultipliedFlag
	checkerFlag
	opaqueFlag
)

func (p *Pixels) binding(c *Compositor) (binding, bool) {
	m := c.copies[p]
	if m == nil {
		return binding{}, false
	}
	if p.straight {
		return binding{index: m.index}, true
	}
	return binding{index: m.index, flags: premultipliedFlag}, true
}

type texture struct{ *render.Texture }

// Texture returns a texture as a source. Colour shows as its sRGB values, and
// data as it is. It must outlive the lists that draw it.
func Texture(t *render.Texture) Source { return texture{t} }

func (t texture) binding(*Compositor) (binding, bool) {
	if t.Linear() {
		return binding{index: t.Index(), flags: linearFlag}, true
	}
	return binding{index: t.Index()}, true
}

type viewport struct{ *render.Viewport }

// Viewport returns a viewport's latest picture as a source. Nothing shows until
// it has one, nor in a list that is drawn into that same viewport.
func Viewport(v *render.Viewport) Source { return viewport{v} }

func (v viewport) binding(*Compositor) (binding, bool) {
	if !v.Drawn() {
		return binding{}, false
	}
	return binding{index: v.Index(), flags: opaqueFlag, target: v.Picture()}, true
}
