package svg

import (
	"encoding/base64"
	"errors"
	"net/url"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// A bitmap is an embedded image. It is decoded when it is first drawn.
type bitmap struct {
	size point
	// levels returns the image and then each half of the one before.
	levels func() ([]layer, error)
}

func (b *builder) image(e *element, s *style) *node {
	if e.bitmap == nil {
		e.bitmap = b.bitmap(e)
	}
	own := e.bitmap.size
	if e.bitmap.levels == nil || s.invisible {
		return nil
	}
	width, height := b.length(e, s, "width", b.viewport.X, -1), b.length(e, s, "height", b.viewport.Y, -1)
	switch {
	case width < 0 && height < 0:
		width, height = own.X, own.Y
	case width < 0:
		width = height * own.X / own.Y
	case height < 0:
		height = width * own.Y / own.X
	}
	at := b.position(e, s, "x", "y")
	port := box(at.X, at.Y, width, height)
	space := fit(rect{Max: own}, port, e.attr("preserveAspectRatio"))
	shown := intersect(port, space.ApplyRect(rect{Max: own}))
	if shown.Empty() {
		return nil
	}
	n := rectNode(e.line, shown, paint{bitmap: e.bitmap, space: space, opacity: 1, nearest: s.pixelated})
	n.bounds = port
	return n
}

// bitmap reads the data: address of e. Where it cannot, it warns and returns a
// bitmap without levels.
func (b *builder) bitmap(e *element) *bitmap {
	address := trim(e.attr("href"))
	kind, encoded, _ := strings.Cut(address, ",")
	if !strings.HasPrefix(strings.ToLower(kind), "data:") {
		b.lose(e.line, CodeReference, "embed it in the file", "<image> refers to %.80q, outside the file, which is not read", address)
		return new(bitmap)
	}
	data, info, err := readDataAddress(kind, encoded)
	if err != nil {
		b.lose(e.line, CodeUnsupported, "embed it as PNG or JPEG", "<image> is not drawn: %s", diag.List(err, CodeValue)[0].Cause)
		return new(bitmap)
	}
	b.out.ImagePixels += int64(info.Width) * int64(info.Height)
	if limit := min(16<<20+64*int64(b.out.textSize), MaxSide*MaxSide); b.out.ImagePixels > limit {
		b.fail(diag.Errorf(CodeLimit, "the embedded images have more than the %d pixels allowed for this file", limit).
			Fix("scale them down"), e.line)
	}
	line := e.line
	return &bitmap{
		size: point{X: float64(info.Width), Y: float64(info.Height)},
		levels: sync.OnceValues(func() ([]layer, error) {
			picture, err := imagefile.Decode(data)
			if err != nil {
				return nil, diag.List(err, CodeValue)[0].At("line %d", line)
			}
			return halvings(picture.Images[0]), nil
		}),
	}
}

func readDataAddress(kind, encoded string) ([]byte, imagefile.Info, error) {
	text, err := url.PathUnescape(encoded)
	data := []byte(text)
	if err == nil && strings.HasSuffix(kind, ";base64") {
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	}
	if err != nil {
		return nil, imagefile.Info{}, err
	}
	if container, _ := imagefile.Sniff(data); container != "png" && container != "jpeg" && container != "webp" && container != "bmp" {
		return nil, imagefile.Info{}, errors.New("it is not PNG, JPEG, WebP or BMP")
	}
	info, err := imagefile.Probe(data)
	return data, info, err
}

// halvings returns m premultiplied, and then halved until one pixel is left.
// They are averaged as they are encoded, which is what browsers show.
func halvings(m *pixel.Image) []layer {
	top := newLayer(m.Width, m.Height)
	for i := range top.pix {
		var c [4]uint8
		for k := range c {
			if m.Depth == pixel.U16 {
				c[k] = uint8(m.U16[4*i+k] >> 8)
			} else {
				c[k] = m.U8[4*i+k]
			}
		}
		top.pix[i] = premultiply(c[0], c[1], c[2], c[3])
	}
	levels := []layer{top}
	for from := top; len(from.pix) > 1; from = levels[len(levels)-1] {
		w, h := from.rect.Dx(), from.rect.Dy()
		to := newLayer((w+1)/2, (h+1)/2)
		for y := range to.rect.Dy() {
			upper, lower, out := from.row(2*y, 0, w), from.row(min(2*y+1, h-1), 0, w), to.row(y, 0, to.rect.Dx())
			for x := range out {
				left, right := 2*x, min(2*x+1, w-1)
				out[x] = narrow((widen(upper[left]) + widen(upper[right]) + widen(lower[left]) + widen(lower[right]) + 2*eachLane) >> 2)
			}
		}
		levels = append(levels, to)
	}
	return levels
}
