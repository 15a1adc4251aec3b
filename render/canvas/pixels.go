package canvas

import (
	"image"

	"golang.org/x/image/draw"
)

// A Channel is what a [View] shows of an image.
type Channel uint8

// The channels. A single one is shown as grey.
const (
	RGBA Channel = iota
	RGB
	Red
	Green
	Blue
	Alpha
)

// A View says how an image is shown. The zero View is filtered, in colour.
type View struct {
	// OneMip shows only the level Mip.
	OneMip  bool
	Mip     int
	Channel Channel
	// Nearest shows texels as squares.
	Nearest bool
	// Checker puts a chequerboard behind what is transparent.
	Checker bool
}

// Pixels is an image in memory. A compositor copies it to the GPU when it is
// first drawn, and drops the copy some time after it was last drawn.
type Pixels struct {
	mips     []*image.RGBA
	straight bool // the alpha is not multiplied in
	version  int
}

// NewPixels copies an image and makes its mips. It may run on any goroutine.
func NewPixels(from image.Image) *Pixels {
	bounds := from.Bounds()
	top := image.NewRGBA(image.Rect(0, 0, max(bounds.Dx(), 1), max(bounds.Dy(), 1)))
	p := &Pixels{mips: []*image.RGBA{top}}
	if n, ok := from.(*image.NRGBA); ok {
		// Kept as it is, so that a view of one channel shows what lies under a zero alpha.
		from, p.straight = (*image.RGBA)(n), true
	}
	draw.Draw(top, top.Rect, from, bounds.Min, draw.Src)
	for last := top; max(last.Rect.Dx(), last.Rect.Dy()) > 1; {
		next := image.NewRGBA(image.Rect(0, 0, max(last.Rect.Dx()/2, 1), max(last.Rect.Dy()/2, 1)))
		draw.ApproxBiLinear.Scale(next, next.Rect, last, last.Rect, draw.Src, nil)
		p.mips, last = append(p.mips, next), next
	}
	return p
}

// Size implements [Source].
func (p *Pixels) Size() (width, height int) { return p.mips[0].Rect.Dx(), p.mips[0].Rect.Dy() }

// pageSide is the side of an atlas's page, unless one image needs more.
const pageSide = 512

// An Atlas packs small images, such as glyphs, into pages. The zero Atlas is empty.
type Atlas struct {
	page    *Pixels
	shelves []image.Rectangle // the free part of each
	top     int               // where the next shelf starts
	pages   int
}

// Pages returns how many pages the atlas has made. Each lives while it is referred to.
func (a *Atlas) Pages() int { return a.pages }

// Add copies a distance field or a mask into a page, and returns where it lies.
func (a *Atlas) Add(from image.Image) (page *Pixels, texels Rect) {
	size := from.Bounds().Size()
	place := image.Rectangle{Max: size}.Add(a.reserve(size.Add(image.Pt(1, 1))))
	if n, ok := from.(*image.NRGBA); ok {
		from = (*image.RGBA)(n)
	}
	draw.Draw(a.page.mips[0], place, from, from.Bounds().Min, draw.Src)
	a.page.version++
	return a.page, Rect{float32(place.Min.X), float32(place.Min.Y), float32(size.X), float32(size.Y)}
}

func (a *Atlas) reserve(size image.Point) image.Point {
	for i := range a.shelves {
		if s := &a.shelves[i]; s.Dx() >= size.X && s.Dy() >= size.Y && s.Dy() < size.Y+8 {
			s.Min.X += size.X
			return s.Min.Sub(image.Pt(size.X, 0))
		}
	}
	height := (size.Y + 3) &^ 3
	if a.page == nil || a.top+height > pageSide || size.X > pageSide {
		a.page = &Pixels{mips: []*image.RGBA{image.NewRGBA(image.Rect(0, 0, max(pageSide, size.X), max(pageSide, height)))}, straight: true}
		a.shelves, a.top = a.shelves[:0], 0
		a.pages++
	}
	a.shelves = append(a.shelves, image.Rect(size.X, a.top, max(pageSide, size.X), a.top+height))
	a.top += height
	return image.Pt(0, a.top-height)
}
