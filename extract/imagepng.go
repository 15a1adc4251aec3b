package extract

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/exact"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// encodePNG shows the first mip of t. Integers keep their precision. Floats are
// clamped, to 8 bits for colour and 16 for data. Colour comes out as sRGB, and
// with byteColor always in 8 bits, as glTF demands.
func encodePNG(t *texel.Texture, usage resource.Usage, byteColor bool) ([]byte, error) {
	light := isLight(t.Format.SRGB, usage)
	var pix []byte
	for n := range t.Faces * t.Layers {
		m, err := t.Format.Decode(t.Mips[0][n*t.Format.Bytes(t.Width, t.Height):], t.Width, t.Height)
		if err != nil {
			return nil, err
		}
		pix = appendPixels(pix, m, light, byteColor)
	}
	bounds := image.Rect(0, 0, t.Width, t.Height*t.Faces*t.Layers)
	stride := len(pix) / bounds.Dy()
	var shown image.Image = &image.NRGBA{Pix: pix, Stride: stride, Rect: bounds}
	switch {
	case stride == 8*t.Width:
		shown = &image.NRGBA64{Pix: pix, Stride: stride, Rect: bounds}
	case t.Format.Codec == texel.BC4:
		gray := image.NewGray(bounds)
		for i := range gray.Pix {
			gray.Pix[i] = pix[4*i]
		}
		shown = gray
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, shown)
	return file.Bytes(), err
}

// appendPixels appends m as PNG stores it, encoding deep channels as sRGB if they are linear light.
func appendPixels(pix []byte, m *pixel.Image, light, byteColor bool) []byte {
	if pix == nil && len(m.U8) > 0 {
		return slices.Clip(m.U8)
	}
	pix = append(pix, m.U8...)
	scaled := func(i int, v, full float64) uint16 {
		switch {
		case !light || i%4 == 3:
		case v <= 0.0031308:
			v *= 12.92
		default:
			v = float64(1.055*exact.Pow(v, 1/2.4)) - 0.055
		}
		return uint16(float64(v*full) + 0.5)
	}
	for i, v := range m.U16 {
		if light && byteColor {
			pix = append(pix, uint8(scaled(i, float64(v)/0xffff, 0xff)))
		} else {
			pix = binary.BigEndian.AppendUint16(pix, scaled(i, float64(v)/0xffff, 0xffff))
		}
	}
	for i, f := range m.F32 {
		v := 0.0 // also for NaN
		if f > 0 {
			v = min(float64(f), 1)
		}
		if light {
			pix = append(pix, uint8(scaled(i, v, 0xff)))
		} else {
			pix = binary.BigEndian.AppendUint16(pix, scaled(i, v, 0xffff))
		}
	}
	return pix
}
