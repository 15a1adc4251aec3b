package report

import (
	"fmt"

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
