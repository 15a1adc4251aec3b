package extract

import (
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile/dds"
	"github.com/gibbon-engine/gibbon/internal/imagefile/ktx2"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/resource"
)

// Image returns a cooked texture or icon as a file of the format that ext names.
//
// A ".ktx2" or ".dds" file holds the cooked texels unchanged: the given mip and
// all smaller ones, with every face and layer. A ".png" file shows that mip
// decoded, with its faces and layers below one another.
func Image(cooked []byte, ext string, mip int) ([]byte, error) {
	layout, body, err := resource.UnpackTexture(cooked)
	if err != nil {
		return nil, err
	}
	if mip < 0 || mip >= layout.Mips {
		return nil, diag.Errorf("extract.mip", "the texture has no mip %d", mip).Fix("choose one from 0 to %d", layout.Mips-1)
	}
	t := texelsFrom(layout, body, mip)
	switch strings.ToLower(ext) {
	case ".png":
		return encodePNG(t, layout.Usage, false)
	case ".ktx2":
		return ktx2.Encode(t)
	case ".dds":
		return dds.Encode(t)
	}
	return nil, diag.Errorf("extract.format", "a texture cannot be written as %q", ext).Fix("end the name in .png, .ktx2 or .dds")
}

func texelsFrom(layout *resource.CookedTexture, body []byte, mip int) *texel.Texture {
	t := &texel.Texture{Format: texelFormat(layout), Faces: layout.Faces, Layers: layout.Layers}
	t.Width, t.Height = layout.MipSize(mip)
	for ; mip < layout.Mips; mip++ {
		span := layout.Mip(mip)
		t.Mips = append(t.Mips, body[span.Offset:][:span.Size])
	}
	return t
}

func texelFormat(layout *resource.CookedTexture) texel.Format {
	f := texel.Format{SRGB: layout.SRGB}
	_, f.Size = layout.Format.Block()
	switch layout.Format {
	case resource.FormatRGBA8:
		f.Masks = texel.RGB(8, 8, 8, 8)
	case resource.FormatRGBA16:
		f.Masks = texel.RGB(16, 16, 16, 16)
	case resource.FormatRGBA16F:
		f.Codec = texel.Half
	case resource.FormatBC4:
		f.Codec = texel.BC4
	case resource.FormatBC5:
		f.Codec = texel.BC5
	case resource.FormatBC6H:
		f.Codec = texel.BC6H
	case resource.FormatBC7:
		f.Codec = texel.BC7
	}
	return f
}
