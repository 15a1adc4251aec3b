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

	body   []byte // from reading until uploading
	stream *stream
	coming int // the top that Loaded was last given to stream to
}

// mips is a texture as a resident.
type mips struct {
	*render.Texture
	coming *int
}

func (m mips) Top() int {
	if m.Streaming() {
		return *m.coming
	}
	return m.Texture.Top()
}

var (
	// Textures loads textures and icons with all their mips. The placeholder is a magenta and black chequer.
	Textures = &Kind[Texture]{Type: resource.TypeTexture, Read: readTexture, Upload: uploadTexture, Placeholder: chequer, Destroy: destroyTexture}
	// StreamedTextures is Textures for use in a material, through which the renderer asks for the finer mips.
	StreamedTextures = &Kind[Texture]{
		Type: resource.TypeTexture, Read: readTexture, Upload: uploadTexture, Placeholder: chequer, Destroy: destroyTexture,
		stream: func(t *Texture) *stream { return t.stream },
	}
)

func readTexture(j *Job) (*Texture, error) {
	t := new(Texture)
	p, r, _, err := openPacked(j, &t.Layout)
	if err != nil {
		return nil, err
	}
	if p.bodySize() < t.Layout.BodySize() {
		return nil, fmt.Errorf("the texture needs %d bytes and has %d", t.Layout.BodySize(), p.bodySize())
	}
	if !j.Draws {
		return t, nil
	}
	// The mips lie from the smallest to the largest, so a level is a prefix of the body.
	sizes := []int64{t.Layout.BodySize()}
	for mip := 1; mip < t.Layout.Mips && j.key.streams; mip++ {
		sizes = append(sizes, t.Layout.Mip(mip-1).Offset)
	}
	sizes, first := trim(sizes, 0, j.earlier)
	t.stream = &stream{
		key: j.key, fault: p.Fault, sizes: sizes,
		fetch: func(_, top int) (func() error, int64, error) {
			body, err := p.read(p, resource.Span{Size: sizes[top]})
			return func() error {
				t.coming = top
				return t.Loaded.Stream(body)
			}, sizes[top], err
		},
	}
	t.body, err = p.read(r, resource.Span{Size: sizes[first]})
	return t, err
}

func uploadTexture(l *Library, t *Texture) (err error) {
	t.Loaded, err = l.Renderer().NewTexture(&t.Layout, t.body)
	if t.body = nil; err == nil && t.stream != nil {
		l.track(t.stream, mips{t.Loaded, &t.coming})
	}
	return err
}

func destroyTexture(t *Texture) {
	if t.stream.untrack(); t.Loaded != nil {
		t.Loaded.Destroy()
	}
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
