// Package systemfont finds fonts of this machine for characters that a program's
// own fonts lack. It is for tools: a game should ship the fonts that it needs.
//
// Fonts are listed and read in the background, and only once one is wanted. A
// Finder is safe for concurrent use.
package systemfont

import (
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/gibbon-engine/gibbon/runtime/text"
)

// A Finder gives fallback fonts.
type Finder struct {
	found func()
	list  func() []fontscan.Footprint

	busy    sync.WaitGroup
	mutex   sync.Mutex
	fonts   []*text.Font
	asked   map[rune]bool
	waiting []rune // the first is being looked for
	tried   map[fontscan.Location]bool
}

// New returns a finder that calls found, on another goroutine, when it has read
// more fonts. Text that lacked a character should then be shaped again.
func New(found func()) *Finder {
	return &Finder{found: found, asked: map[rune]bool{}, tried: map[fontscan.Location]bool{}, list: sync.OnceValue(func() []fontscan.Footprint {
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		// With no list, characters stay as the boxes that stand for a missing glyph.
		all, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "gibbon-fonts"))
		return all
	})}
}

// Font returns a font that has a character, or nil if none is known yet. It never waits.
func (f *Finder) Font(r rune) *text.Font {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	known := f.known(r)
	if known == nil && !f.asked[r] {
		f.asked[r] = true
		if f.waiting = append(f.waiting, r); len(f.waiting) == 1 {
			f.busy.Go(f.search)
		}
	}
	return known
}

// Wait returns once the fonts that were asked for are read. It must not overlap a call of Font.
func (f *Finder) Wait() { f.busy.Wait() }

func (f *Finder) known(r rune) *text.Font {
	for _, font := range f.fonts {
		if font.Has(r) {
			return font
		}
	}
	return nil
}

func (f *Finder) search() {
	f.mutex.Lock()
	before := len(f.fonts)
	for ; len(f.waiting) > 0; f.waiting = f.waiting[1:] {
		if r := f.waiting[0]; f.known(r) == nil {
			f.mutex.Unlock()
			font := f.read(r)
			if f.mutex.Lock(); font != nil {
				f.fonts = append(f.fonts, font)
			}
		}
	}
	more := len(f.fonts) > before
	f.mutex.Unlock()
	if more {
		f.found()
	}
}

// read opens the plainest font that has a character and can be drawn.
func (f *Finder) read(r rune) *text.Font {
	for {
		var best *fontscan.Footprint
		all := f.list()
		for i := range all {
			if p := &all[i]; !f.tried[p.Location] && p.Runes.Contains(r) && (best == nil || oddness(p) < oddness(best)) {
				best = p
			}
		}
		if best == nil {
			return nil
		}
		f.tried[best.Location] = true
		if file, err := os.ReadFile(best.Location.File); err == nil {
			if font, err := text.Open(file, int(best.Location.Index)); err == nil && font.Has(r) {
				return font
			}
		}
	}
}

// oddness is how far a font is from an upright sans-serif of regular weight and width.
func oddness(p *fontscan.Footprint) float64 {
	a := p.Aspect
	score := math.Abs(float64(a.Weight-font.WeightNormal)) + 1000*math.Abs(float64(a.Stretch-font.StretchNormal))
	if a.Style != font.StyleNormal {
		score += 1000
	}
	if !strings.Contains(p.Family, "sans") && !strings.HasSuffix(p.Family, "ui") || strings.Contains(p.Family, "mono") {
		score += 50
	}
	return score
}
