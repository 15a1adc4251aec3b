package report

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/resource"
)

// PSNR is [Quality.PSNR] for the nth image of any mip. cooked is a texture, and
// plain the same cook left uncompressed.
func PSNR(cooked, plain []byte, mip, n int) (float64, error) {
	var layouts [2]*resource.CookedTexture
	var texels [2][]byte
	for i, data := range [][]byte{cooked, plain} {
		t, body, err := resource.UnpackTexture(data)
		if err != nil {
			return 0, err
		}
		if mip >= t.Mips || n >= t.Faces*t.Layers || i > 0 && (t.Width != layouts[0].Width || t.Height != layouts[0].Height) {
			return 0, fmt.Errorf("the two cooks do not both have image %d of mip %d", n, mip)
		}
		layouts[i], texels[i] = t, body[t.Mip(mip).Offset+int64(n)*t.ImageBytes(mip):][:t.ImageBytes(mip)]
	}
	level := *layouts[0]
	if side, _ := level.Format.Block(); side == 1 {
		return 0, nil
	}
	level.Width, level.Height = layouts[0].MipSize(mip)
	return psnr(&level, texels[0], layouts[1].Format, texels[1]), nil
}

// psnr compares blocks with texels, a row of blocks at a time. High dynamic
// range is first brought between 0 and 1 as x/(1+x).
func psnr(t *resource.CookedTexture, blocks []byte, format resource.Format, texels []byte) float64 {
	decode, channels := bc.DecodeBC7, 3
	switch t.Format {
	case resource.FormatBC4:
		decode, channels = bc.DecodeBC4, 1
	case resource.FormatBC5:
		decode, channels = bc.DecodeBC5, 2
	}
	bytes, floats := make([]byte, 16*t.Width), make([]float32, 16*t.Width)
	rowSize, texelSize := len(blocks)/((t.Height+3)/4), len(texels)/(t.Width*t.Height)
	var sum float64
	for y := 0; y < t.Height; y += 4 {
		rows := min(4, t.Height-y)
		row, want := blocks[y/4*rowSize:], texels[y*t.Width*texelSize:][:rows*t.Width*texelSize]
		if t.Format == resource.FormatBC6H {
			bc.DecodeBC6H(floats, row, t.Width, rows)
			sum += deepError(func(i int) float64 { return float64(floats[i] / (1 + floats[i])) }, format, want, channels)
		} else if decode(bytes, row, t.Width, rows); format == resource.FormatRGBA8 {
			sum += byteError(bytes, want, channels)
		} else {
			sum += deepError(func(i int) float64 { return float64(bytes[i]) / 255 }, format, want, channels)
		}
	}
	if !(sum > 0) {
		return 0
	}
	return math.Round(-1000*math.Log10(sum/float64(channels*t.Width*t.Height))) / 100
}

// byteError sums the squared differences of the first channels, of three at most, where 255 counts as one.
func byteError(got, want []byte, channels int) float64 {
	var red, green, blue int
	for ; len(got) >= 4 && len(want) >= 4; got, want = got[4:], want[4:] {
		r, g, b := int(got[0])-int(want[0]), int(got[1])-int(want[1]), int(got[2])-int(want[2])
		red, green, blue = red+r*r, green+g*g, blue+b*b
	}
	return float64([...]int{red, red + green, red + green + blue}[channels-1]) / (255 * 255)
}

// deepError is byteError against texels of 16 bits a channel.
func deepError(got func(i int) float64, format resource.Format, want []byte, channels int) (sum float64) {
	for i := range len(want) / 2 {
		if i%4 >= channels {
			continue
		}
		bits := binary.LittleEndian.Uint16(want[2*i:])
		x := float64(bits) / 65535
		if format != resource.FormatRGBA16 {
			x = max(float64(half.ToFloat32(bits)), 0)
			x /= 1 + x
		}
		d := got(i) - x
		sum += d * d
	}
	return sum
}
