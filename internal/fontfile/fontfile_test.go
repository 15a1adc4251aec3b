package fontfile

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// points returns the ends and control points of a path's segments that have a
// length, wherever its contours start.
func points(p *outline.Path) (list []point) {
	for s := range p.Segments() {
		if s.Verb == outline.Quad || s.Verb != outline.Move && s.End().Sub(s.P[0]).Len() > 0.01 {
			list = append(list, s.P[1:s.Degree()+1]...)
		}
	}
	return list
}

func TestOutlinesEqualTheLibrarys(t *testing.T) {
	glyphs := 0
	for _, c := range []struct {
		name string
		axes map[string]float32
	}{
		{"OpenSans/OpenSans-Regular.ttf", nil},
		{"Noto/NotoSansDevanagari-Regular.ttf", nil},
		{"Noto/NotoKufiArabic-Regular.ttf", nil},
		{"Mada/Mada-VF.ttf", map[string]float32{"wght": 123}},
		{"Mada/Mada-VF.ttf", map[string]float32{"wght": 777}},
		{"MonaSans/MonaSans-VariableFont.ttf", map[string]float32{"wght": 733, "wdth": 88}},
		{"MonaSans/MonaSans-VariableFont.ttf", map[string]float32{"wght": 333, "wdth": 125}},
	} {
		data := fixture.Must(os.ReadFile(testenv.Corpus(t, "fonts", c.name)))
		face := fixture.Must(fixture.Must(Split(data))[0].Open())
		fixture.Must(0, face.Vary(fixture.Must(face.Normalize(c.axes))))
		theirs := fixture.Must(font.ParseTTF(bytes.NewReader(data)))
		var variations []font.Variation
		for tag, value := range c.axes {
			variations = append(variations, font.Variation{Tag: opentype.MustNewTag(tag), Value: value})
		}
		theirs.SetVariations(variations)
		painter := face.NewPainter(48, 6)
		for id := range face.Glyphs {
			fixture.Must(painter.Load(uint16(id)))
			var path outline.Path
			o, _ := theirs.GlyphDataOutline(font.GID(id))
			for _, s := range o.Segments {
				at := func(i int) point { return point{X: float64(s.Args[i].X), Y: float64(s.Args[i].Y)} }
				switch s.Op {
				case opentype.SegmentOpMoveTo:
					path.MoveTo(at(0))
				case opentype.SegmentOpLineTo:
					path.LineTo(at(0))
				default:
					path.QuadTo(at(0), at(1))
				}
			}
			got, want := points(&painter.path), points(&path)
			for _, p := range want {
				if len(got) != len(want) || !slices.ContainsFunc(got, func(q point) bool { return math.Abs(p.X-q.X)+math.Abs(p.Y-q.Y) < 0.01 }) {
					t.Fatalf("%s %v: glyph %d has %d points and the library's %d, among them %v", c.name, c.axes, id, len(got), len(want), p)
				}
			}
			glyphs++
		}
	}
	t.Logf("%d glyphs compared", glyphs)
}

func TestTheLeanFileIsAValidFontWithoutHinting(t *testing.T) {
	face := fixture.Must(fixture.Must(Split(goregular.TTF))[0].Open())
	lean := fixture.Must(Split(face.File))[0]
	if lean.Altered() != nil || lean.Has("fpgm", "prep", "cvt ") || !lean.Has("name") || !bytes.Equal(fixture.Must(lean.Open()).File, face.File) {
		t.Errorf("the file has stale checksums %v or the wrong tables", lean.Altered())
	}
}

// composite returns a glyph made of the given ones.
func composite(parts ...uint16) []byte {
	glyph := []byte{0xff, 0xff, 0, 0, 0, 0, 0, 0, 0, 0}
	for i, part := range parts {
		const offsets, more = 0x02, 0x20
		flags := uint16(offsets | more)
		if i == len(parts)-1 {
			flags = offsets
		}
		glyph = append(be.AppendUint16(be.AppendUint16(glyph, flags), part), 0, 0)
	}
	return glyph
}

func TestComponentsThatLoopOrMultiplyAreRefused(t *testing.T) {
	var doubling [][]byte
	for i := range uint16(12) {
		doubling = append(doubling, composite(slices.Repeat([]uint16{i + 1}, 50)...))
	}
	for name, glyphs := range map[string][][]byte{"loop": {composite(1), composite(0)}, "multiply": append(doubling, nil)} {
		a := assembly{glyfOutlines: &glyfOutlines{offsets: []uint32{0}}}
		for _, glyph := range glyphs {
			a.data = append(a.data, glyph...)
			a.offsets = append(a.offsets, uint32(len(a.data)))
		}
		if err := a.trace(new(outline.Path), 0); err == nil || !strings.Contains(err.Error(), "nest") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSharedLookupsAreRefusedBeforeParsing(t *testing.T) {
	const lookups = 20000
	table := be.AppendUint16([]byte{0, 1, 0, 0, 0, 0, 0, 0, 0, 10}, lookups)
	table = append(table, bytes.Repeat(be.AppendUint16(nil, 2+2*lookups), lookups)...)
	table = append(append(table, 0, 1, 0, 0, 0x70, 0), make([]byte, 1<<16)...)
	tables := fixture.Must(Split(goregular.TTF))[0]
	tables.data["GSUB"] = table
	if _, err := tables.Open(); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
