package resource

import "math"

// Icon is the properties of a vector image. The payload is the SVG text, and it
// is cooked to a [CookedTexture].
type Icon struct {
	// DrawingWidth and DrawingHeight are the drawing's own size in CSS pixels.
	DrawingWidth  float64 `gibbon:",readonly,default=100"`
	DrawingHeight float64 `gibbon:",readonly,default=100"`
	// ImagePixels is the size of the images embedded in it, all together.
	ImagePixels int64 `gibbon:",readonly"`

	// Width is the cooked width in texels. Zero takes the drawing's own.
	Width int `gibbon:",range=0 16384"`
	// Usage overrides what the referring slots ask for. Without either, it is ui.
	Usage Usage `gibbon:",oneof=color normal data ui gray"`
	// Compress and Mips are as in [Texture]: with auto, ui has neither.
	Compress string `gibbon:",default=auto,oneof=auto true false"`
	Mips     string `gibbon:",default=auto,oneof=auto true false"`
	// MSDF cooks a drawing of one colour to a multi-channel distance field, which
	// takes any tint and stays sharp when it is enlarged. It is never compressed.
	MSDF bool
	// DistanceRange is the field's distance in texels between the values 0 and 1.
	DistanceRange float32 `gibbon:",default=4,range=2 128"`
	// Partial cooks a drawing without its parts that cannot be drawn, such as text.
	Partial bool
}

// Size returns the cooked size in texels. The height keeps the drawing's
// proportions, rounded up. Either may be more than a cooker accepts.
func (i *Icon) Size() (width, height int) {
	whole := func(x float64) int {
		if !(x > 1) {
			return 1
		}
		return int(min(math.Ceil(x-1e-3), math.MaxInt32))
	}
	if i.Width == 0 {
		return whole(i.DrawingWidth), whole(i.DrawingHeight)
	}
	return i.Width, whole(float64(i.Width) * i.DrawingHeight / i.DrawingWidth)
}
