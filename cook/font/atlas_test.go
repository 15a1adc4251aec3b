package font

import (
	"image"
	"math/rand/v2"
	"testing"
	"unicode"

	"github.com/gibbon-engine/gibbon/resource"
)

func TestLargeAtlasesGetEvenLayers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var slots []*slot
	area := 0
	for i := range 900 {
		box := image.Rect(0, 0, 100+random.IntN(150), 100+random.IntN(150))
		slots, area = append(slots, &slot{glyph: uint16(i), box: box}), area+box.Dx()*box.Dy()
	}
	size, layers := arrange(slots)
	if layers != 2 || size.X > maxSide || size.Y > maxSide || size.X*size.Y*layers > area*5/4 {
		t.Errorf("%d texels take %d layers of %v", area, layers, size)
	}
	for i, s := range slots {
		place := s.box.Add(s.at)
		if !place.In(image.Rectangle{Max: size}) {
			t.Fatalf("%v lies outside %v", place, size)
		}
		for _, o := range slots[:i] {
			if o.layer == s.layer && o.box.Add(o.at).Inset(-gutter).Overlaps(place) {
				t.Fatalf("%+v touches %+v", s, o)
			}
		}
	}
}

func TestAutoLeavesChineseCharactersToBeDrawnOnDemand(t *testing.T) {
	m := characterMap{}
	for _, span := range [][2]rune{{' ', '~'}, {0x3001, 0x30fa}, {0x4e00, 0x6000}, {0x2500, 0x257f}} {
		for r := span[0]; r <= span[1]; r++ {
			if unicode.IsGraphic(r) {
				m[r] = uint16(len(m) + 1)
			}
		}
	}
	p := resource.Default[resource.Font]()
	p.Text = "中"
	set := &glyphSet{has: make([]bool, len(m)+1)}
	if notes, err := m.choose(set, &p); err != nil || len(notes) != 1 || notes[0].Code != "font.partial" {
		t.Fatalf("%v, %v", notes, err)
	}
	for r, want := range map[rune]bool{'a': true, 'あ': true, 'カ': true, '。': true, '中': true, '一': false, '┼': false} {
		if set.has[m[r]] != want {
			t.Errorf("%c is chosen: %v", r, !want)
		}
	}
}
