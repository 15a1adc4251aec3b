// Package font cooks fonts to a [resource.CookedFont]: an atlas of multi-channel
// distance fields for the chosen characters and all that shaping makes of them,
// with the tables that shaping and drawing further glyphs need.
//
// Any number of jobs may run at once, and each spreads its glyphs over idle workers.
package font

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/resource"
)

// Cooker returns the cooker of fonts.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeFont,
		Version: 1,
		Codecs:  []string{"github.com/go-text/typesetting", "Unicode " + unicode.Version + " " + norm.Version},
		Memory:  memory,
		Cook:    cook,
	}
}

// memory allows each glyph an em square, which Chinese characters nearly fill.
func memory(properties resource.Value, payloadSize int64) int64 {
	// The payload, its copies in the library and the result, and its parsed tables.
	total := 12*payloadSize + 1<<20
	var p resource.Font
	if resource.Decode(properties, &p) != nil || len(p.Faces) == 0 {
		return total
	}
	c, _ := resource.ParseCharacters(p.Characters) // Decode has checked it.
	characters := utf8.RuneCountInString(p.Text)
	for _, span := range c.Ranges {
		characters += int(span[1]-span[0]) + 1
	}
	if c.Auto {
		characters += scriptBudget
	}
	glyphs := p.Faces[p.Face].Glyphs
	if len(c.Scripts) == 0 {
		// Shaping adds forms of the characters, and conjuncts.
		glyphs = min(glyphs, characters+1024)
	}
	side := p.Size + p.DistanceRange + gutter
	return total + min(int64(glyphs*side*side), maxLayers*maxSide*maxSide)*4 + 2*msdf.Memory(side, side)
}

// run is the state of one job.
type run struct {
	*cooker.Job
	properties resource.Font
	face       *fontfile.Face
	painters   sync.Pool
}

func cook(ctx context.Context, job *cooker.Job) (cooked []byte, err error) {
	r := &run{Job: job}
	if err := resource.Decode(job.Properties, &r.properties); err != nil {
		return nil, err
	}
	p := &r.properties
	layout := resource.CookedFont{CookedTexture: resource.Default[resource.CookedTexture](), Size: p.Size}
	layout.Usage, layout.DistanceRange = resource.UsageData, float32(p.DistanceRange)
	if layout.Coordinates, err = r.open(); err != nil {
		return nil, err
	}
	r.painters.New = func() any { return r.face.NewPainter(p.Size, float64(p.DistanceRange)) }
	glyphs, err := r.chooseGlyphs(ctx)
	if err != nil {
		return nil, err
	}
	places, slots, err := r.measure(ctx, glyphs)
	if err != nil {
		return nil, err
	}
	size, layers := arrange(slots)
	if layers > maxLayers {
		return nil, diag.Errorf("font.limit", "the atlas of %d glyphs would be larger than the limit of 1 GiB", len(glyphs)).
			Fix("lower size or choose fewer characters; the rest are drawn when first shown")
	}
	layout.Width, layout.Height, layout.Layers, layout.Sprites = size.X, size.Y, layers, len(glyphs)
	head, err := resource.Pack(&layout)
	if err != nil {
		return nil, err
	}
	cooked = job.Buffer(len(head) + int(layout.BodySize()) + len(glyphs)*resource.SpriteSize + len(r.face.File))
	texels, sprites, file, err := layout.Split(cooked[copy(cooked, head):])
	if err != nil {
		return nil, err
	}
	copy(file, r.face.File)
	for i, s := range places {
		sprite := resource.Sprite{
			Glyph: glyphs[i], Layer: uint16(s.layer), X: uint16(s.at.X), Y: uint16(s.at.Y),
			Width: uint16(s.box.Dx()), Height: uint16(s.box.Dy()), Left: int16(s.box.Min.X), Top: int16(s.box.Min.Y),
		}
		if _, err := binary.Encode(sprites[i*resource.SpriteSize:], binary.LittleEndian, &sprite); err != nil {
			return nil, err
		}
	}
	clear(texels)
	err = r.each(ctx, len(slots), func(painter *fontfile.Painter, i int) error {
		s := slots[i]
		if _, err := painter.Load(s.glyph); err != nil {
			return err
		}
		start := 4 * ((s.layer*size.Y+s.at.Y)*size.X + s.at.X)
		if err := painter.Paint(&image.NRGBA{Pix: texels[start:], Stride: 4 * size.X, Rect: s.box}); err != nil {
			return diag.Errorf("font.glyph", "%w", err).At("glyph %d", s.glyph).Fix("leave its character out")
		}
		return nil
	})
	return cooked, err
}

// open parses the chosen face, and returns its coordinates.
func (r *run) open() ([]int16, error) {
	fonts, err := fontfile.Split(r.Payload)
	if err != nil {
		return nil, err
	}
	if r.properties.Face >= len(fonts) {
		return nil, diag.Errorf("font.face", "there is no face %d among the file's %d", r.properties.Face, len(fonts))
	}
	if r.face, err = fonts[r.properties.Face].Open(); err != nil {
		return nil, err
	}
	if r.properties.Face > 0 { // Import has shown those of the first.
		r.Notes = append(r.Notes, r.face.Notes...)
	}
	coordinates, err := r.face.Normalize(r.properties.Axes)
	if err != nil {
		return nil, err
	}
	return coordinates, r.face.Vary(coordinates)
}

// chooseGlyphs returns the glyphs of the atlas in order.
func (r *run) chooseGlyphs(ctx context.Context) (glyphs []uint16, err error) {
	defer fontfile.Guard(&err)
	set := &glyphSet{has: make([]bool, r.face.Glyphs)}
	set.add(0) // The glyph for a missing character.
	notes, err := readCharacters(r.face).choose(set, &r.properties)
	if err != nil {
		return nil, err
	}
	r.Notes = append(r.Notes, notes...)
	// An order that does not come from a map, in case the closure stops early.
	slices.Sort(set.list)
	if err := closeOver(ctx, set, &r.face.GSUB, r.properties.Features); err != nil {
		return nil, err
	}
	slices.Sort(set.list)
	return set.list, nil
}

// measure returns a slot for each glyph, and the distinct ones that are not empty.
// Glyphs with the same outline, such as Latin, Greek and Cyrillic A, share one.
func (r *run) measure(ctx context.Context, glyphs []uint16) (places, distinct []*slot, err error) {
	slots, hashes := make([]slot, len(glyphs)), make([]xxh3.Uint128, len(glyphs))
	err = r.each(ctx, len(glyphs), func(painter *fontfile.Painter, i int) error {
		box, err := painter.Load(glyphs[i])
		slots[i], hashes[i] = slot{glyph: glyphs[i], box: box}, painter.Hash()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	first := make(map[xxh3.Uint128]*slot, len(glyphs))
	for i := range slots {
		s := &slots[i]
		switch same := first[hashes[i]]; {
		case !fontfile.Fits(s.box):
			return nil, nil, diag.Errorf("font.limit", "the glyph takes %d×%d texels; the limit is %d a side", s.box.Dx(), s.box.Dy(), fontfile.MaxBox).
				At("glyph %d", s.glyph).Fix("lower size, or leave its character out")
		case same != nil:
			s = same
		case !s.box.Empty():
			first[hashes[i]], distinct = s, append(distinct, s)
		}
		places = append(places, s)
	}
	return places, distinct, nil
}

// each calls do for each i below n, in batches on any idle workers, and returns
// the error of the lowest i that has one.
func (r *run) each(ctx context.Context, n int, do func(painter *fontfile.Painter, i int) error) error {
	const batch = 32
	errs := make([]error, (n+batch-1)/batch)
	r.Parallel(len(errs), func(b int) {
		painter := r.painters.Get().(*fontfile.Painter)
		defer r.painters.Put(painter)
		for i := b * batch; i < min(n, (b+1)*batch) && errs[b] == nil; i++ {
			if errs[b] = ctx.Err(); errs[b] == nil {
				errs[b] = do(painter, i)
			}
		}
	})
	return cmp.Or(errs...)
}
