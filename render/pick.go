package render

import (
	"errors"
	"image"
)

// PickDistance is [Viewport.Pick] for how far along the axis of the view's camera the object at a pixel is.
func (v *Viewport) PickDistance(x, y int, c Camera) (float32, error) {
	pixel := image.Rect(x, y, x+1, y+1)
	if !v.pickable || !pixel.In(v.ids.Bounds(0)) {
		return 0, errors.New("the viewport's last view picked nothing there")
	}
	var depth float32
	err := v.idDepth.Read(pixel, bytesOf(&depth))
	record := viewRecord{size: [2]float32{1, 1}}
	c.describe(&record)
	u := record.unproject
	return (u[0] + u[1]*depth) / max(u[2]+u[3]*depth, 1e-20), err
}
