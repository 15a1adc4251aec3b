package asset

import (
	"fmt"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// A Texture is a loaded texture or icon.
type Texture struct {
	Loaded *render.Texture // nil without a renderer
	Layout resource.CookedTexture

	body []byte // from reading until uploading
}

// Textures loads textures and icons. The placeholder is a magenta and black chequer.
var Textures = &Kind[Texture]{
	Type: resource.TypeTexture, Read: readTexture, Upload: uploadTexture, Placeholder: chequer,
	Destroy: func(t *Texture) {
		if t.Loaded != nil {
			t.Loaded.Destroy()
		}
	},
}

func readTexture(j *Job) (*Texture, error) {
	layout, body, err := resource.ReadLayout(j, j.Size)
	if err != nil {
		return nil, err
	}
	t := new(Texture)
	if err := resource.Decode(layout, &t.Layout); err != nil {
		return nil, err
	}
	if j.Size-body < t.Layout.BodySize() {
		return nil, fmt.Errorf("the texture needs %d bytes and has %d", t.Layout.BodySize(), j.Size-body)
	}
	if j.Draws {
		t.body = make([]byte, t.Layout.BodySize())
		_, err = j.ReadAt(t.body, body)
	}
	return t, err
}

func uploadTexture(l *Library, t *Texture) (err error) {
	t.Loaded, err = l.Renderer().NewTexture(&t.Layout, t.body)
	t.body = nil
	return err
}

func chequer(l *Library) *Texture {
	const side = 8
	t := &Texture{Layout: resource.Default[resource.CookedTexture]()}
	t.Layout.Width, t.Layout.Height, t.Layout.SRGB, t.Layout.Nearest = side, side, true, true
	if l.Renderer() != nil {
		for i := range side * side {
			lit := byte(255 * ((i + i/side + 1) % 2))
			t.body = append(t.body, lit, 0, lit, 255)
		}
		_ = uploadTexture(l, t) // A device with no room for this leaves the slot empty.
	}
	return t
}
