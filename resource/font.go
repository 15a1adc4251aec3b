package resource

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Font is the properties of a font. The payload is the TrueType or OpenType file
// or collection as it came; a WOFF or WOFF2 file is unpacked to one.
type Font struct {
	// Container is the source's file format: ttf, otf, ttc, woff or woff2.
	Container string `gibbon:",readonly"`
	// Faces describes each font in the file.
	Faces []FontFace `gibbon:",readonly"`

	// Face is the index in Faces of the one to cook.
	Face int `gibbon:",range=0 255"`
	// Axes gives a variable font's axes, by tag, other values than their defaults.
	Axes map[string]float32
	// Size is the atlas's resolution, in texels to the em.
	Size int `gibbon:",default=48,range=8 256"`
	// DistanceRange is the distance in texels between the values 0 and 1.
	DistanceRange int `gibbon:",default=6,range=2 64"`
	// Characters chooses what is in the atlas, as [ParseCharacters] reads it.
	Characters string `gibbon:",default=auto"`
	// Text holds more characters for the atlas, literally.
	Text string
	// Features are tags of optional OpenType features, such as smcp, whose glyphs
	// join those that ordinary shaping reaches.
	Features []string
}

// FontFace describes one font in a file.
type FontFace struct {
	Family string
	Style  string
	Glyphs int `gibbon:",range=0 65535"`
	Axes   []FontAxis
}

// FontAxis is one way in which a variable font varies.
type FontAxis struct {
	Tag               string
	Min, Default, Max float32
}

// Name returns the family and the style.
func (f FontFace) Name() string { return strings.TrimSpace(f.Family + " " + f.Style) }

// FaceList returns the faces with their indices, for a message.
func (f *Font) FaceList() string {
	names := make([]string, len(f.Faces))
	for i, face := range f.Faces {
		names[i] = fmt.Sprintf("%d %s", i, face.Name())
	}
	return strings.Join(names, ", ")
}

// Validate implements [Validator].
func (f *Font) Validate() error {
	if _, err := ParseCharacters(f.Characters); err != nil {
		return within("characters", err)
	}
	for _, tag := range f.Features {
		if len(tag) != 4 {
			return within("features", fmt.Errorf("%.40q is not a tag of four characters", tag))
		}
	}
	if len(f.Faces) == 0 {
		return nil
	}
	if f.Face >= len(f.Faces) {
		return within("face", fmt.Errorf("there is no face %d; the file has %s", f.Face, f.FaceList()))
	}
	axes := f.Faces[f.Face].Axes
	for _, tag := range slices.Sorted(maps.Keys(f.Axes)) {
		i := slices.IndexFunc(axes, func(a FontAxis) bool { return a.Tag == tag })
		switch value := f.Axes[tag]; {
		case len(axes) == 0:
			return within("axes", errors.New("the font is not variable"))
		case i < 0:
			var tags []string
			for _, a := range axes {
				tags = append(tags, a.Tag)
			}
			return within("axes", fmt.Errorf("%.40q is not one of %s", tag, strings.Join(tags, ", ")))
		case value < axes[i].Min || value > axes[i].Max:
			return within("axes", within(tag, fmt.Errorf("%v is not between %v and %v", value, axes[i].Min, axes[i].Max)))
		}
	}
	return nil
}

// Characters is a choice of characters, to be taken from those that a font has.
type Characters struct {
	// Auto asks for what text in the font's own scripts needs.
	Auto bool
	// Ranges hold their first and their last character.
	Ranges  [][2]rune
	Scripts []*unicode.RangeTable
}

// ParseCharacters reads a list, separated by spaces or commas, of the presets
// auto, all, none, ascii, latin1 and european, of Unicode scripts such as
// cyrillic, and of code points or ranges such as U+20AC and U+2190-21FF.
func ParseCharacters(list string) (c Characters, err error) {
	for _, word := range strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		switch word {
		case "none":
		case "all":
			c.Ranges = append(c.Ranges, [2]rune{0, unicode.MaxRune})
		case "auto":
			c.Auto = true
			fallthrough
		case "european":
			// Latin Extended-A, Romanian's commas below, punctuation, €, ™ and the minus sign.
			c.Ranges = append(c.Ranges, [][2]rune{{0x100, 0x17f}, {0x218, 0x21b}, {0x2010, 0x203a}, {0x20ac, 0x20ac}, {0x2122, 0x2122}, {0x2212, 0x2212}}...)
			fallthrough
		case "latin1":
			c.Ranges = append(c.Ranges, [2]rune{0xa0, 0xff})
			fallthrough
		case "ascii":
			c.Ranges = append(c.Ranges, [2]rune{' ', '~'})
		default:
			if err := c.add(word); err != nil {
				return c, err
			}
		}
	}
	return c, nil
}

func (c *Characters) add(word string) error {
	if digits, ok := strings.CutPrefix(word, "u+"); ok {
		from, to, isRange := strings.Cut(digits, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.ParseUint(from, 16, 32)
		last, err2 := strconv.ParseUint(strings.TrimPrefix(to, "u+"), 16, 32)
		if err1 != nil || err2 != nil || first > last || last > unicode.MaxRune {
			return fmt.Errorf("%.40q is not a code point or a rising range of them, such as U+2190-21FF", word)
		}
		c.Ranges = append(c.Ranges, [2]rune{rune(first), rune(last)})
		return nil
	}
	for name, script := range unicode.Scripts {
		if strings.EqualFold(name, word) {
			c.Scripts = append(c.Scripts, script)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not auto, all, none, ascii, latin1, european, a script such as cyrillic, "+
		"or a range such as U+2190-21FF; literal characters go in text", word)
}

// Sprite is where a glyph lies in an atlas, in texels with y downward.
type Sprite struct {
	Glyph, Layer uint16
	// X, Y, Width and Height are all zero for a glyph with nothing to draw.
	X, Y, Width, Height uint16
	// Left and Top are where the box's first corner goes, from the glyph's origin.
	Left, Top int16
}

// SpriteSize is the size of a stored [Sprite]: its fields in order, little-endian.
const SpriteSize = 16

// CookedFont is the layout of a cooked font, which is also a cooked texture: its
// atlas. The body holds the texels, the sprites sorted by glyph, and a font file
// with the tables that shaping and drawing other glyphs need.
type CookedFont struct {
	CookedTexture
	// Size is the atlas's resolution, in texels to the em.
	Size    int `gibbon:",range=8 256"`
	Sprites int `gibbon:",range=0 65535"`
	// Coordinates are those of a variable font, normalized, in 2.14 fixed point.
	Coordinates []int16
}

// Split returns the three parts of a body.
func (f *CookedFont) Split(body []byte) (texels, sprites, file []byte, err error) {
	if f.Size == 0 || f.Format != FormatRGBA8 || f.DistanceRange <= 0 {
		return nil, nil, nil, errors.New("the data is not a font")
	}
	middle := f.BodySize()
	end := middle + int64(f.Sprites)*SpriteSize
	if end > int64(len(body)) {
		return nil, nil, nil, fmt.Errorf("the font needs more than %d bytes and has %d", end, len(body))
	}
	return body[:middle], body[middle:end], body[end:], nil
}
