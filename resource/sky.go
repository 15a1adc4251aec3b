package resource

import "errors"

// NodeSky is the type of a [SkyNode].
const NodeSky = "sky"

// SkyNode lights a scene with a panorama, and shows it behind the scene. The
// middle of the image lies along the node's +X axis, and its top along +Y.
type SkyNode struct {
	// Texture is an equirectangular image, usually of high dynamic range.
	Texture Ref `gibbon:",asset=texture,usage=sky"`
	// Intensity is the radiance, in nits, of a texel of value 1.
	Intensity float32    `gibbon:",default=1,range=0 1e9"`
	Color     [3]float32 `gibbon:",default=1 1 1,color"`
}

// SkyLevels holds the steps of longitude in each level of a sky's light. Level i
// is the panorama convolved with the GGX lobe of roughness (i+1)/8, so the last
// is the irradiance divided by pi. A level of n steps has n+1 by n/2+1 texels, the
// outer ones on the seam and the poles. The levels lie side by side, along the
// top of one image. shaders/environment.glsl reads them.
var SkyLevels = [8]int{512, 256, 128, 64, 64, 64, 64, 64}

// CookedSky is the layout of a texture that is cooked for [UsageSky]. It is the
// panorama as an ordinary texture, whose body goes on with the image of SkyLevels.
type CookedSky struct {
	CookedTexture
	// Scale multiplies both images, in which a sun would not fit otherwise.
	Scale float32 `gibbon:",default=1"`
}

// SkyLight returns the layout of the image that holds SkyLevels.
func SkyLight() CookedTexture {
	t := Default[CookedTexture]()
	t.Format, t.Usage, t.Width, t.Height = FormatRGBA16F, UsageData, 0, SkyLevels[0]/2+1
	for _, steps := range SkyLevels {
		t.Width += steps + 1
	}
	return t
}

// UnpackSky returns a cooked sky's layout, the body of its panorama and that of its light.
func UnpackSky(data []byte) (sky *CookedSky, panorama, light []byte, err error) {
	sky = new(CookedSky)
	body, err := Unpack(data, sky)
	if err != nil {
		return nil, nil, nil, err
	}
	if levels := SkyLight(); int64(len(body)) != sky.BodySize()+levels.BodySize() {
		return nil, nil, nil, errors.New("the texture was not cooked as a sky")
	}
	return sky, body[:sky.BodySize()], body[sky.BodySize():], nil
}
