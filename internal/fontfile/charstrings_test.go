package fontfile

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/internal/fixture"
)

// index returns an INDEX whose count takes width bytes.
func index(width int, items ...[]byte) []byte {
	out := be.AppendUint32(nil, uint32(len(items)))[4-width:]
	if len(items) == 0 {
		return out
	}
	out, end := append(out, 4, 0, 0, 0, 1), 1
	for _, item := range items {
		end += len(item)
		out = be.AppendUint32(out, uint32(end))
	}
	return append(out, slices.Concat(items...)...)
}

// entry returns a DICT entry, whose size does not depend on its values.
func entry(operator string, values ...int) (out []byte) {
	for _, v := range values {
		out = be.AppendUint32(append(out, 29), uint32(v))
	}
	return append(out, operator...)
}

// postScript describes a font with two font dictionaries. Its last glyph alone
// uses the second, which alone has local subroutines. Its subroutines are global too.
type postScript struct {
	tag         string
	subroutines [][]byte
	each, last  []byte
	listed      bool // FDSelect is a list, not ranges
}

func (p postScript) table(glyphs int) []byte {
	width := 2
	if p.tag == "CFF2" {
		width = 4
	}
	selector := be.AppendUint16(append(be.AppendUint16([]byte{3, 0, 2, 0, 0, 0}, uint16(glyphs-1)), 1), uint16(glyphs))
	if p.listed {
		selector = append(make([]byte, glyphs), 1)
	}
	// One axis, and one region that peaks at its end.
	store := []byte{0, 30, 0, 1, 0, 0, 0, 12, 0, 1, 0, 0, 0, 22, 0, 1, 0, 1, 0, 0, 0x40, 0, 0x40, 0, 0, 0, 0, 0, 0, 1, 0, 0}
	var at [6]int
	var parts [][]byte
	for range 2 { // The first round finds the offsets.
		top := slices.Concat(entry("\x11", at[1]), entry("\x0c\x25", at[2]), entry("\x0c\x24", at[3]))
		head := slices.Concat([]byte{1, 0, 4, 4}, index(2, []byte("A")), index(2, append(entry("\x0c\x1e", 0, 0, 0), top...)), index(2))
		if p.tag == "CFF2" {
			head = slices.Concat([]byte{2, 0, 5, 0, byte(len(top) + 6)}, top, entry("\x18", at[5]))
		}
		parts = [][]byte{
			append(head, index(width, p.subroutines...)...),
			index(width, append(slices.Repeat([][]byte{p.each}, glyphs-1), p.last)...),
			selector,
			index(width, entry("\x12", 0, 0), entry("\x12", 6, at[4])),
			append(entry("\x13", 6), index(width, p.subroutines...)...),
			store,
		}
		for i := range len(at) - 1 {
			at[i+1] = at[i] + len(parts[i])
		}
	}
	return slices.Concat(parts...)
}

// open opens Go Regular with the outlines of the given fonts for its own.
func open(fonts ...postScript) (*Face, error) {
	t := fixture.Must(Split(goregular.TTF))[0]
	delete(t.data, "glyf")
	delete(t.data, "loca")
	for _, p := range fonts {
		t.data[p.tag] = p.table(fixture.Must(t.Describe()).Glyphs)
	}
	return fixture.Must(Split(t.lean()))[0].Open()
}

// The encodings of the numbers 0 and 1, of the first subroutine's index, and of hlineto.
const zero, one, firstSubroutine, opHlineto = 139, 140, 32, 6

// nested returns subroutines that each call the next many times, and end in leaf.
func nested(call byte, levels, times int, leaf ...byte) (list [][]byte) {
	for i := range byte(levels - 1) {
		list = append(list, append(bytes.Repeat([]byte{firstSubroutine + i + 1, call}, times), opReturn))
	}
	return append(list, append(leaf, opReturn))
}

func TestSubroutinesThatMultiplyAreRefused(t *testing.T) {
	local, global := []byte{firstSubroutine, opCallsubr}, []byte{firstSubroutine, opCallgsubr}
	// Nine stems have a mask of two bytes, which here look like endchar.
	masked := slices.Concat(bytes.Repeat([]byte{one}, 16), []byte{opVstemhm, one, one, opHintmask, opEndchar, opEndchar}, local)
	const glyph, font = "limit of 131072 steps", "the limit for"
	for name, c := range map[string]struct {
		postScript
		want string
	}{
		"drawing nothing": {postScript{subroutines: nested(opCallgsubr, 10, 50), last: global}, glyph},
		"drawing lines":   {postScript{subroutines: nested(opCallsubr, 10, 50, one, opHlineto), last: local}, glyph},
		"listed":          {postScript{subroutines: nested(opCallsubr, 10, 50), last: local, listed: true}, glyph},
		"behind a mask":   {postScript{subroutines: nested(opCallsubr, 10, 50), last: masked}, glyph},
		"many operands":   {postScript{subroutines: nested(opCallsubr, 3, 20, append(bytes.Repeat([]byte{one}, 500), opHlineto)...), last: local}, glyph},
		"in every glyph":  {postScript{subroutines: nested(opCallgsubr, 4, 20), each: global}, font},
	} {
		for _, c.tag = range []string{"CFF ", "CFF2"} {
			if _, err := open(c.postScript); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s, %s: %v", name, c.tag, err)
			}
		}
	}
	// The shaper prefers CFF2 where a font has both.
	_, err := open(postScript{tag: "CFF "}, postScript{tag: "CFF2", subroutines: nested(opCallgsubr, 10, 50), last: global})
	if err == nil || !strings.Contains(err.Error(), glyph) {
		t.Errorf("both tables: %v", err)
	}
}

func TestVariationsCannotChooseASubroutine(t *testing.T) {
	_, err := open(postScript{tag: "CFF2", subroutines: nested(opCallsubr, 2, 1), last: []byte{firstSubroutine, one, one, opBlend, opCallsubr}})
	if err == nil || !strings.Contains(err.Error(), "blend") {
		t.Errorf("got %v", err)
	}
}

func TestACFF2GlyphGoesOnAfterASubroutine(t *testing.T) {
	for _, call := range []byte{opCallsubr, opCallgsubr} {
		// The subroutine ends in a mask, and leaves a line of 1, or of 2 at the end of the axis.
		subroutine := []byte{one, one, one, opBlend, opHlineto, opHintmask, 0x80}
		face := fixture.Must(open(postScript{tag: "CFF2", subroutines: [][]byte{subroutine}, last: []byte{one, one, opHstemhm, zero, 22, firstSubroutine, call, one, opHlineto}}))
		for want, at := range map[float64][]tables.Coord{2: nil, 2.5: {0x2000}, 3: {0x4000}} {
			face.coordinates = at
			painter := face.NewPainter(48, 6)
			if fixture.Must(painter.Load(uint16(face.Glyphs - 1))); painter.path.Bounds().Max.X != want {
				t.Errorf("operator %d at %v: the lines end at %v", call, at, painter.path.Bounds().Max.X)
			}
		}
	}
}

func TestAnAccentedGlyphIsItsTwoParts(t *testing.T) {
	// A width, an offset of 50, and the codes of A and of the acute accent.
	face := fixture.Must(open(postScript{tag: "CFF ", each: []byte{zero, 22, one, opHlineto, opEndchar}, last: []byte{one, zero + 50, zero, zero + 65, 247, 194 - 108, opEndchar}}))
	painter := face.NewPainter(48, 6)
	if fixture.Must(painter.Load(uint16(face.Glyphs - 1))); painter.path.Bounds().Size().X != 51 {
		t.Errorf("it covers %v", painter.path.Bounds())
	}
	for code, want := range map[int]int{'A': 34, 194: 125, 245: 145, 251: 149, 176: -1} {
		if got := standardName(code); got != want {
			t.Errorf("code %d has the name %d, want %d", code, got, want)
		}
	}
}

func TestCharstringsWithinTheLimitsAreDrawn(t *testing.T) {
	start := []byte{zero, 22} // hmoveto
	for lines, p := range map[int]postScript{
		512: {tag: "CFF ", subroutines: nested(opCallsubr, 10, 2, one, opHlineto), last: append(start, firstSubroutine, opCallsubr)},
		1:   {tag: "CFF2", subroutines: [][]byte{{opHlineto}}, last: append(start, one, one, one, opBlend, opHlineto)},
	} {
		face := fixture.Must(open(p))
		painter := face.NewPainter(48, 6)
		fixture.Must(painter.Load(uint16(face.Glyphs - 1)))
		if got := painter.path.Bounds().Max.X; got != float64(lines) {
			t.Errorf("%s: %d lines of one unit end at %v", p.tag, lines, got)
		}
	}
}
