package extract

import (
	"image"

	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// Pixels decodes one face of one layer of a mip, to 8 bits as [Image] would show it.
func Pixels(layout *resource.CookedTexture, mip int, texels []byte) (*image.NRGBA, error) {
	width, height := layout.MipSize(mip)
	m, err := texelFormat(layout).Decode(texels, width, height)
	if err != nil {
		return nil, err
	}
	return shown(m, isLight(layout.SRGB, layout.Usage)), nil
}

// SourcePixels decodes an image file to 8 bits, to stand beside the [Pixels] that
// were cooked from it. Of several faces and layers it takes the nth.
func SourcePixels(file []byte, usage resource.Usage, n int) (*image.NRGBA, error) {
	p, err := imagefile.Decode(file)
	if err != nil {
		return nil, err
	}
	m := p.Images[min(n, p.Faces*p.Layers-1)]
	return shown(m, isLight(m.Depth != pixel.F32, usage)), nil
}

// isLight reports whether texels are linear light, which must be encoded to be looked at.
func isLight(srgb bool, usage resource.Usage) bool {
	return !srgb && (usage == "" || usage == resource.UsageColor || usage == resource.UsageUI)
}

func shown(m *pixel.Image, light bool) *image.NRGBA {
	out := &image.NRGBA{Pix: m.U8, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
	if m.Depth != pixel.U8 {
		out.Pix = appendPixels(nil, m, light, true)
	}
	if size := out.Stride * m.Height; len(out.Pix) > size {
		for i := range size {
			out.Pix[i] = out.Pix[2*i]
		}
		out.Pix = out.Pix[:size]
	}
	return out
}
