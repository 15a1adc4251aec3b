// Package picture draws flat assets for people to look at: a texture's mips, a
// font's text, a sound's waveform. It needs no GPU. Every function may be called
// on any goroutine, and none changes its input.
package picture

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"io"
	"strconv"

	"github.com/disintegration/imaging"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/extract"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Texture is a cooked texture, icon or font atlas, of which only the layout has been read.
type Texture struct {
	resource.CookedTexture
	asset vfs.Asset
	body  int64
}

// OpenTexture reads a texture's layout.
func OpenTexture(a vfs.Asset) (*Texture, error) {
	t := &Texture{asset: a}
	layout, body, err := resource.ReadLayout(a, a.Size)
	if t.body = body; err == nil {
		err = resource.Decode(layout, &t.CookedTexture)
	}
	if err == nil && body+t.BodySize() > a.Size {
		err = io.ErrUnexpectedEOF
	}
	return t, a.Fault(err)
}

// Image decodes the nth face or layer of a mip, and reads no more than that.
func (t *Texture) Image(mip, n int) (*image.NRGBA, error) {
	texels := make([]byte, t.ImageBytes(mip))
	if got, err := t.asset.ReadAt(texels, t.body+t.Mip(mip).Offset+int64(n*len(texels))); got < len(texels) {
		return nil, t.asset.Fault(err)
	}
	m, err := extract.Pixels(&t.CookedTexture, mip, texels)
	return m, t.asset.Fault(err)
}

// MipFor returns the smallest mip whose longer side is at least side, or the largest.
func (t *Texture) MipFor(side int) (mip int) {
	for mip+1 < t.Mips && max(t.MipSize(mip+1)) >= side {
		mip++
	}
	return mip
}

// Thumbnail returns a picture whose longer side is side. A distance field is
// filled, and pixel art and tiny images keep their edges.
func (t *Texture) Thumbnail(side int) (*image.NRGBA, error) {
	m, err := t.Image(t.MipFor(side), 0)
	if err != nil {
		return nil, err
	}
	if t.DistanceRange > 0 {
		return Fill(m, t.DistanceRange, side), nil
	}
	filter := imaging.Linear
	if long := max(m.Rect.Dx(), m.Rect.Dy()); long < side && (t.Nearest || long <= 16) {
		filter = imaging.NearestNeighbor
	}
	size := scaled(m.Rect.Size(), side)
	return imaging.Resize(m, size.X, size.Y, filter), nil
}

func scaled(size image.Point, side int) image.Point {
	long := max(size.X, size.Y)
	return image.Pt(max(size.X*side/long, 1), max(size.Y*side/long, 1))
}

// Drawing draws an icon from its SVG, with side pixels along its longer side, whatever size it is cooked at.
func Drawing(ctx context.Context, p *project.Project, e *vfs.Entry, side int) (*image.NRGBA, error) {
	h, err := p.Header(e)
	if err != nil {
		return nil, err
	}
	var icon resource.Icon
	if err := resource.Decode(h.Imported, &icon); err != nil {
		return nil, err
	}
	width := max(int(float64(side)*min(icon.DrawingWidth/icon.DrawingHeight, 1)), 1)
	h.Settings, h.Properties = resource.Value{}, resource.Value{}.With("width", resource.Value{Kind: resource.Number, Text: strconv.Itoa(width)})
	data, err := cook.Draft(ctx, p, cook.Options{}, e, h, 0)
	if err != nil {
		return nil, err
	}
	t, err := OpenTexture(vfs.Asset{Size: int64(len(data)), ReaderAt: bytes.NewReader(data)})
	if err != nil {
		return nil, err
	}
	return t.Image(0, 0)
}

// Reduce returns m, made smaller if its longer side is more than side.
func Reduce(m *image.NRGBA, side int) *image.NRGBA {
	if max(m.Rect.Dx(), m.Rect.Dy()) <= side {
		return m
	}
	size := scaled(m.Rect.Size(), side)
	return imaging.Resize(m, size.X, size.Y, imaging.Box)
}

// Fill draws the shape of a distance field in white, with side pixels along its longer side.
func Fill(field *image.NRGBA, distanceRange float32, side int) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: scaled(field.Rect.Size(), side)})
	scale := float32(side) / float32(max(field.Rect.Dx(), field.Rect.Dy()))
	stamp(out, field, 0, 0, scale, distanceRange, color.NRGBA{255, 255, 255, 255})
	return out
}

// stamp draws a multi-channel distance field, enlarged by scale, with its origin at x, y.
func stamp(dst, field *image.NRGBA, x, y, scale, distanceRange float32, ink color.NRGBA) {
	r := field.Rect
	box := image.Rect(int(x+float32(r.Min.X)*scale), int(y+float32(r.Min.Y)*scale), int(x+float32(r.Max.X)*scale)+1, int(y+float32(r.Max.Y)*scale)+1).Intersect(dst.Rect)
	if r.Empty() {
		return
	}
	// between returns the two texels round a coordinate, and how far it is toward the second.
	between := func(at float32, low, high int) (a, b int, t float32) {
		at = min(max(at-0.5-float32(low), 0), float32(high-low-1))
		return low + int(at), min(low+int(at)+1, high-1), at - float32(int(at))
	}
	for py := box.Min.Y; py < box.Max.Y; py++ {
		y0, y1, ty := between((float32(py)+0.5-y)/scale, r.Min.Y, r.Max.Y)
		for px := box.Min.X; px < box.Max.X; px++ {
			x0, x1, tx := between((float32(px)+0.5-x)/scale, r.Min.X, r.Max.X)
			var c [3]float32
			for k := range c {
				at := func(x, y int) float32 { return float32(field.Pix[field.PixOffset(x, y)+k]) }
				c[k] = (at(x0, y0)*(1-tx)+at(x1, y0)*tx)*(1-ty) + (at(x0, y1)*(1-tx)+at(x1, y1)*tx)*ty
			}
			median := max(min(c[0], c[1]), min(max(c[0], c[1]), c[2]))
			coverage := min(max((median/255-0.5)*max(distanceRange*scale, 1)+0.5, 0), 1)
			dst.SetNRGBA(px, py, color.NRGBA{ink.R, ink.G, ink.B, max(uint8(coverage*float32(ink.A)), dst.NRGBAAt(px, py).A)})
		}
	}
}

// IsDark reports whether what is visible of a picture would be lost on a dark ground.
func IsDark(m *image.NRGBA) bool {
	var light, weight int
	for i := 0; i < len(m.Pix); i += 4 {
		light, weight = light+int(max(m.Pix[i], m.Pix[i+1], m.Pix[i+2]))*int(m.Pix[i+3]), weight+int(m.Pix[i+3])
	}
	return light < 90*weight
}

// OnChequer returns a picture with a chequerboard behind what is transparent.
func OnChequer(m *image.NRGBA) *image.NRGBA {
	if m.Opaque() {
		return m
	}
	ground := image.NewNRGBA(m.Rect)
	for i := range m.Rect.Dx() * m.Rect.Dy() {
		x, y := i%m.Rect.Dx(), i/m.Rect.Dx()
		grey := uint8(0x38 + 0x10*((x/16+y/16)%2))
		ground.SetNRGBA(x, y, color.NRGBA{grey, grey + 2, grey + 6, 0xff})
	}
	return imaging.OverlayCenter(ground, m, 1)
}

// Mounted returns a drawing in the middle of a square that it stands out from.
func Mounted(m *image.NRGBA, side int) *image.NRGBA {
	ground := color.NRGBA{0x26, 0x29, 0x30, 0xff}
	if IsDark(m) {
		ground = color.NRGBA{0xc4, 0xc9, 0xd4, 0xff}
	}
	return imaging.OverlayCenter(imaging.New(side, side, ground), m, 1)
}
