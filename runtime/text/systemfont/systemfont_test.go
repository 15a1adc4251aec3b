package systemfont

import (
	"os"
	"testing"

	"github.com/go-text/typesetting/fontscan"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestAFontIsReadInTheBackgroundPastOnesThatAreBroken(t *testing.T) {
	const ka = 'क'
	list := make([]fontscan.Footprint, 3)
	for i, file := range []string{"gone.ttf", os.Args[0], testenv.Corpus(t, "fonts", "Noto", "NotoSansDevanagari-Regular.ttf")} {
		list[i].Location.File = file
		list[i].Runes.Add(ka)
	}
	found := 0
	f := New(func() { found++ })
	f.list = func() []fontscan.Footprint { return list }
	if f.Font(ka) != nil || f.Font('語') != nil {
		t.Error("a font was known before any was read")
	}
	f.Wait()
	if font := f.Font('ख'); font == nil || !font.Has(ka) || f.Font('語') != nil || found != 1 {
		t.Errorf("got the font %p after %d calls", font, found)
	}
}
