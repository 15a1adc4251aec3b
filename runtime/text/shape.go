package text

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"github.com/gibbon-engine/gibbon/internal/fontfile"
)

// Style is how text is set.
type Style struct {
	// Size is the length of an em, in the unit of all other lengths.
	Size float32
	// Width, if above zero, is where lines wrap.
	Width float32
	// Language is a BCP 47 tag, for fonts with forms of their own for a language.
	Language string
	// RightToLeft makes every paragraph run that way. Without it, a paragraph
	// takes the direction of its first letter.
	RightToLeft bool
	// Features turns OpenType features on, as "smcp" does, or off, as "-liga" does.
	Features []string
	// Fallback, if set, is asked for a font that has a character which the first
	// lacks, and may return nil. It must not shape text.
	Fallback func(r rune) *Font
}

// Glyph is one glyph in its place.
type Glyph struct {
	ID uint16
	// RightToLeft is the direction of its run.
	RightToLeft bool
	// Font is the font that it is from: the one that shaped it, or a fallback.
	Font *Font
	// X and Y are its origin, from the text's top left corner with y downward.
	X, Y    float32
	Advance float32
	// Offset is where in the string, in bytes, the characters that it shows start.
	Offset int
}

// Line is one line of a [Layout]. Every line starts at x = 0.
type Line struct {
	// Glyphs is the line's part of the layout's, from left to right.
	Glyphs          []Glyph
	Baseline, Width float32
	// RightToLeft is the direction of its paragraph, for aligning it.
	RightToLeft bool
	// Start and End are its bytes in the string, without a line end.
	Start, End int
}

// Layout is shaped text.
type Layout struct {
	Glyphs        []Glyph
	Lines         []Line
	Width, Height float32
}

// em is the size at which text is shaped, whatever its style: the library rounds
// sizes to whole numbers and lengths to 1/64.
const em fixed.Int26_6 = 256 << 6

// lineEnds are the characters at which Unicode ends a line or a paragraph.
const lineEnds = "\n\v\f\r\x1c\x1d\x1e\u0085\u2028\u2029"

// shaper is the library's state, kept from call to call.
type shaper struct {
	face      *font.Face
	fallback  func(rune) *Font
	faces     map[*Font]*font.Face // of the fallbacks
	bidi      bidi.Paragraph
	segmenter shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

// ResolveFace implements shaping.Fontmap.
func (s *shaper) ResolveFace(r rune) *font.Face {
	if s.fallback == nil {
		return s.face
	}
	if _, ok := s.face.NominalGlyph(r); ok {
		return s.face
	}
	other := s.fallback(r)
	if other == nil {
		return s.face
	}
	if s.faces == nil {
		s.faces = map[*Font]*font.Face{}
	}
	if s.faces[other] == nil {
		s.faces[other] = other.newFace()
	}
	return s.faces[other]
}

// fontOf returns the font of a face that ResolveFace gave.
func (f *Font) fontOf(face *font.Face) *Font {
	for other, its := range f.shaper.faces {
		if its == face {
			return other
		}
	}
	return f
}

// Shape sets text horizontally, with a new paragraph after each line end. A tab
// is a space, and a character that no font has gives glyph 0.
func (f *Font) Shape(text string, style Style) (layout Layout, err error) {
	input := shaping.Input{Size: em, Language: language.NewLanguage(style.Language)}
	for _, feature := range style.Features {
		tag, off := strings.CutPrefix(feature, "-")
		if len(tag) != 4 {
			return layout, fmt.Errorf("the feature %q is not a tag of four characters", feature)
		}
		setting := shaping.FontFeature{Tag: opentype.MustNewTag(tag), Value: 1}
		if off {
			setting.Value = 0
		}
		input.FontFeatures = append(input.FontFeatures, setting)
	}
	if !(style.Size > 0) {
		return layout, fmt.Errorf("the size %v is not above zero", style.Size)
	}
	f.shaping.Lock()
	defer f.shaping.Unlock()
	defer fontfile.Guard(&err)
	f.shaper.fallback = style.Fallback
	for start := 0; ; {
		n := strings.IndexAny(text[start:], lineEnds)
		if n < 0 {
			f.addParagraph(&layout, text[start:], start, input, style)
			break
		}
		f.addParagraph(&layout, text[start:start+n], start, input, style)
		_, size := utf8.DecodeRuneInString(text[start+n:])
		if strings.HasPrefix(text[start+n:], "\r\n") {
			size = 2
		}
		start += n + size
	}
	// Appending has moved the glyphs, so the lines hold only their counts so far.
	rest := layout.Glyphs
	for i := range layout.Lines {
		line := &layout.Lines[i]
		n := len(line.Glyphs)
		line.Glyphs, rest = rest[:n:n], rest[n:]
		layout.Width = max(layout.Width, line.Width)
	}
	layout.Height = layout.Lines[len(layout.Lines)-1].Baseline + f.metrics.Descent*style.Size
	return layout, nil
}

func (f *Font) addParagraph(layout *Layout, paragraph string, start int, input shaping.Input, style Style) {
	offsets := make([]int, 0, len(paragraph)+1)
	input.Text = make([]rune, 0, len(paragraph))
	layout.Glyphs = slices.Grow(layout.Glyphs, utf8.RuneCountInString(paragraph))
	for offset, r := range paragraph {
		if r == '\t' {
			r = ' '
		}
		input.Text, offsets = append(input.Text, r), append(offsets, start+offset)
	}
	offsets = append(offsets, start+len(paragraph))
	lines, levels, rightToLeft := f.shaper.breakLines(input, style)
	scale := style.Size / float32(em)
	for _, runs := range lines {
		line := Line{Baseline: (f.metrics.Ascent + float32(len(layout.Lines))*f.metrics.LineHeight) * style.Size, RightToLeft: rightToLeft}
		first, pen := len(layout.Glyphs), 0
		line.Start, line.End = start, start
		if len(runs) > 0 {
			last := runs[len(runs)-1].Runes
			line.Start, line.End = offsets[runs[0].Runes.Offset], offsets[last.Offset+last.Count]
		}
		reorder(runs, levels)
		for _, run := range runs {
			from, backward := f.fontOf(run.Face), levels[run.Runes.Offset]&1 == 1
			for _, g := range run.Glyphs {
				if g.GlyphID != font.EmptyGlyph {
					layout.Glyphs = append(layout.Glyphs, Glyph{
						ID: uint16(g.GlyphID), Font: from, RightToLeft: backward, Offset: offsets[g.TextIndex()], Advance: float32(g.Advance) * scale,
						X: float32(pen+int(g.XOffset)) * scale, Y: line.Baseline - float32(g.YOffset)*scale,
					})
				}
				pen += int(g.Advance)
			}
		}
		line.Glyphs, line.Width = layout.Glyphs[first:], float32(pen)*scale
		layout.Lines = append(layout.Lines, line)
	}
}

// breakLines shapes a paragraph. It returns its lines, each with its runs in
// reading order, and the bidirectional level of each character.
func (s *shaper) breakLines(input shaping.Input, style Style) (lines []shaping.Line, levels []bidi.Level, rightToLeft bool) {
	if len(input.Text) == 0 {
		return []shaping.Line{nil}, nil, style.RightToLeft
	}
	levels = make([]bidi.Level, len(input.Text))
	runs := s.shapePlain(input, style)
	if runs == nil {
		runs = s.shapeRuns(input, style, levels)
	}
	base := slices.Min(levels) & 1
	if style.RightToLeft {
		base = 1
	}
	if !(style.Width > 0) {
		return []shaping.Line{runs}, levels, base == 1
	}
	width := fixed.Int26_6(min(float64(style.Width/style.Size)*float64(em), math.MaxInt32/2))
	lines, _ = s.wrapper.WrapParagraphF(shaping.WrapConfig{Direction: directionOf(base)}, width, input.Text, shaping.NewSliceIterator(runs))
	return lines, levels, base == 1
}

// shapePlain shapes ASCII with a letter in it, which is one run of Latin, or returns
// nil. Splitting text into runs takes longer than shaping them.
func (s *shaper) shapePlain(input shaping.Input, style Style) []shaping.Output {
	letters := false
	for _, r := range input.Text {
		if r < ' ' || r > '~' || s.ResolveFace(r) != s.face {
			return nil
		}
		letters = letters || unicode.IsLetter(r)
	}
	if !letters || style.RightToLeft || style.Language != "" {
		return nil
	}
	input.RunEnd, input.Face, input.Script, input.Language = len(input.Text), s.face, language.Latin, "en"
	return []shaping.Output{s.harfbuzz.ShapeNoExtents(input)}
}

// shapeRuns shapes each run of one direction, script and font, and fills in the levels.
func (s *shaper) shapeRuns(input shaping.Input, style Style, levels []bidi.Level) (runs []shaping.Output) {
	direction := bidi.Neutral
	if style.RightToLeft {
		direction = bidi.RightToLeft
	}
	spans := s.bidi.Segment(input.Text, direction)
	for i := range spans.NumRuns() {
		span := spans.Run(i)
		for at := span.Start; at < span.End; at++ {
			levels[at] = span.Level
		}
		input.RunStart, input.RunEnd, input.Direction = span.Start, span.End, directionOf(span.Level)
		for _, part := range s.segmenter.Split(input, s) {
			part.Direction = input.Direction // The segmenter has seen only this span.
			runs = append(runs, s.harfbuzz.ShapeNoExtents(part))
		}
	}
	return runs
}

func directionOf(level bidi.Level) di.Direction {
	if level&1 == 1 {
		return di.DirectionRTL
	}
	return di.DirectionLTR
}

// reorder puts a line's runs from left to right, by rule L2 of Unicode's
// bidirectional algorithm. The library's own order knows only two levels, which
// misplaces a number inside Arabic inside English.
func reorder(runs []shaping.Output, levels []bidi.Level) {
	levelOf := func(i int) bidi.Level { return levels[runs[i].Runes.Offset] }
	var highest bidi.Level
	for i := range runs {
		highest = max(highest, levelOf(i))
	}
	for level := highest; level > 0; level-- {
		for i := 0; i < len(runs); i++ {
			first := i
			for i < len(runs) && levelOf(i) >= level {
				i++
			}
			slices.Reverse(runs[first:i])
		}
	}
}
