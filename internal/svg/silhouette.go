package svg

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/outline"
)

// A Region is a filled path, in pixels.
type Region struct {
	Path outline.Path
	Rule outline.FillRule
}

// Silhouette returns the regions whose union is all that d paints on a picture
// of the given size, with strokes turned into outlines. It fails, naming the
// line, unless all of them are one flat colour.
func (d *Drawing) Silhouette(ctx context.Context, width, height int) ([]Region, error) {
	s := silhouette{renderer: d.newRenderer(ctx, 0, 0), picture: pixelRect(image.Rect(0, 0, width, height))}
	defer s.recycle()
	if d.root != nil {
		s.add(d.root, d.view(width, height), 1)
	}
	return s.regions, s.err
}

type silhouette struct {
	*renderer
	picture   rect
	regions   []Region
	points    int
	color     color.NRGBA
	colorLine int
}

// add collects the regions of n and returns the box around them.
func (s *silhouette) add(n *node, m matrix, opacity float64) rect {
	s.line, m, opacity = n.line, m.Mul(n.transform), opacity*n.opacity
	inked := outline.NoRect()
	if !s.spend(100) || opacity == 0 || intersect(m.ApplyRect(n.extent), s.picture).Empty() {
		return inked
	}
	switch {
	case n.filter != nil:
		s.reject(n, "has a filter")
	case n.mask != nil:
		s.reject(n, "has a mask")
	case n.blend != normalBlend:
		s.reject(n, "has a blend mode")
	}
	for _, c := range n.children {
		inked = inked.Union(s.add(c, m, opacity))
	}
	if sh := n.shape; sh != nil {
		if sh.fill.visible() {
			inked = s.region(n, &sh.path, m, sh.rule, &sh.fill, opacity)
		}
		// A field is shown enlarged, so its strokes are traced more finely.
		if sh.stroke.visible() && s.stroke(&s.stroked, sh, outline.Scale(4, 4).Mul(m)) {
			inked = inked.Union(s.region(n, &s.stroked, m, outline.NonZero, &sh.stroke, opacity))
		}
	}
	if shown := intersect(inked, s.picture); n.clip != nil && !shown.Empty() && !n.clip.covers(m, shown.Grow(-outline.Tolerance)) {
		s.reject(n, "is cut by a clip")
	}
	return inked
}

func (s *silhouette) region(n *node, p *outline.Path, m matrix, rule outline.FillRule, with *paint, opacity float64) rect {
	r := Region{Rule: rule}
	r.Path.Append(p, m)
	bounds := r.Path.Bounds()
	if intersect(bounds, s.picture).Empty() {
		return outline.NoRect()
	}
	c := with.color
	c.A = toByte(float64(c.A) / 255 * with.opacity * opacity)
	if s.regions == nil {
		s.color, s.colorLine = c, n.line
	}
	switch s.points += len(p.Points); {
	case s.points > outline.MaxLines:
		s.refuse(outline.ErrTooComplex.Error())
	case with.gradient != nil:
		s.reject(n, "has a gradient")
	case with.pattern != nil:
		s.reject(n, "has a pattern")
	case with.bitmap != nil:
		s.reject(n, "is an image")
	case c != s.color:
		s.reject(n, fmt.Sprintf("is %s where line %d is %s", hex(c), s.colorLine, hex(s.color)))
	}
	s.regions = append(s.regions, r)
	return bounds
}

func (s *silhouette) reject(n *node, why string) {
	if s.err == nil {
		s.err = diag.Errorf(CodeColors, "a distance field holds plain shapes of one colour, and this one %s", why).
			At("line %d", n.line).Fix("flatten the drawing to one colour, or set msdf=false")
	}
}

func hex(c color.NRGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}
