package font

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/resource"
)

// What auto takes.
const (
	// smallFont is how many characters a font may have and still be taken whole.
	smallFont = 512
	// leastScript is the fewest characters with which a font supports a script,
	// and does not just borrow a sign from it.
	leastScript = 16
	// scriptBudget is the most characters of other scripts than the European ones.
	// It leaves out Chinese characters and Korean syllables, of which a game uses few.
	scriptBudget = 2048
)

// dottedCircle is what shaping puts under a mark that has no letter.
const dottedCircle = '◌'

// characterMap is a font's characters and their glyphs.
type characterMap map[rune]uint16

func readCharacters(face *fontfile.Face) characterMap {
	m := characterMap{}
	// A damaged table can list billions.
	for it, n := face.Cmap.Iter(), 0; n <= unicode.MaxRune && it.Next(); n++ {
		if r, glyph := it.Char(); r >= 0 && r <= unicode.MaxRune && glyph != 0 && int(glyph) < face.Glyphs {
			m[r] = uint16(glyph)
		}
	}
	return m
}

// choose marks the glyphs of the characters that the properties ask for.
func (m characterMap) choose(chosen *glyphSet, p *resource.Font) ([]diag.Diagnostic, error) {
	c, err := resource.ParseCharacters(p.Characters)
	if err != nil {
		return nil, err
	}
	var notes []diag.Diagnostic
	scripts := map[language.Script]bool{}
	if c.Auto {
		// The alphabets of Greek, and of Russian and its neighbours.
		c.Ranges = append(c.Ranges, [][2]rune{{0x384, 0x3ce}, {0x400, 0x45f}, {0x490, 0x491}}...)
		if len(m) <= smallFont {
			c.Ranges = append(c.Ranges, [2]rune{0, unicode.MaxRune})
		} else if left := m.ownScripts(scripts); left > 0 {
			notes = append(notes, diag.Notef("font.partial", "%d characters of large scripts are not in the atlas, and are drawn when first shown", left).
				Fix("put those that the game shows often in text"))
		}
	}
	// A script's punctuation and marks count as common to all, and lie among its letters.
	const blockBits = 7
	blocks := map[rune]bool{}
	for r, glyph := range m {
		if len(scripts) > 0 && scripts[language.LookupScript(r)] || unicode.In(r, c.Scripts...) {
			blocks[r>>blockBits] = true
			chosen.add(glyph)
		}
	}
	for r, glyph := range m {
		if slices.ContainsFunc(c.Ranges, func(span [2]rune) bool { return span[0] <= r && r <= span[1] }) ||
			blocks[r>>blockBits] && unicode.In(r, unicode.Common, unicode.Inherited) ||
			r == ' ' || r == dottedCircle {
			chosen.add(glyph)
		}
	}
	// Shaping composes or decomposes characters to suit the font.
	for _, r := range p.Text + norm.NFC.String(p.Text) + norm.NFD.String(p.Text) {
		chosen.add(m[r])
	}
	if missing := m.lacks(p.Text); missing != "" {
		notes = append(notes, diag.Warningf("font.missing", "the font lacks %s", missing).At("text").Fix("take those out of its text, or use a font that has them"))
	}
	return notes, nil
}

// ownScripts marks the scripts that a font was made for, the largest first, and
// returns how many characters are in those that do not fit the budget.
// Private characters, which icon fonts use, count as a script.
func (m characterMap) ownScripts(scripts map[language.Script]bool) (left int) {
	counts := map[language.Script]int{}
	for r := range m {
		switch s := language.LookupScript(r); s {
		case language.Common, language.Inherited, language.Latin, language.Greek, language.Cyrillic:
		default:
			counts[s]++
		}
	}
	budget := scriptBudget
	for _, s := range slices.SortedFunc(maps.Keys(counts), func(a, b language.Script) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		switch n := counts[s]; {
		case n > budget:
			left += n
		case n >= leastScript:
			scripts[s], budget = true, budget-n
		}
	}
	return left
}

// lacks names the first few characters of text that the font cannot show.
func (m characterMap) lacks(text string) string {
	const shown = 8
	missing := map[rune]bool{}
	absent := func(r rune) bool { return m[r] == 0 }
	for _, r := range norm.NFC.String(text) {
		if absent(r) && unicode.IsGraphic(r) && !unicode.In(r, unicode.Space, unicode.Variation_Selector) &&
			strings.ContainsFunc(norm.NFD.String(string(r)), absent) {
			missing[r] = true
		}
	}
	var names []string
	for _, r := range slices.Sorted(maps.Keys(missing))[:min(len(missing), shown)] {
		names = append(names, fmt.Sprintf("%#U", r))
	}
	if len(missing) > shown {
		names = append(names, fmt.Sprintf("and %d more", len(missing)-shown))
	}
	return strings.Join(names, ", ")
}
