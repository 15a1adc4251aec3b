package font_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/font"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
)

const mixedScripts = "Affix é سلام क्षि"

func damageable(tb testing.TB) (files [][]byte) {
	for _, name := range []string{mada, kufi, lilita, devanagari, sourceOTF} {
		files = append(files, fixture.Must(os.ReadFile(testenv.Corpus(tb, name))))
	}
	return files
}

// cookDamaged changes bytes of a font's tables, as each four bytes of changes say,
// and takes it as far towards the screen as it goes. It reports whether it got there.
func cookDamaged(t *testing.T, file, changes []byte) bool {
	be := binary.BigEndian
	bad := slices.Clone(file)
	for ; len(changes) >= 4; changes = changes[4:] {
		entry := file[12+16*(int(changes[0])%int(be.Uint16(file[4:]))):]
		bad[be.Uint32(entry[8:])+uint32(be.Uint16(changes[1:]))%max(be.Uint32(entry[12:]), 1)] = changes[3]
	}
	p := resource.Default[resource.Font]()
	p.Characters, p.Text, p.Size, p.Axes = "none", mixedScripts, 16, map[string]float32{"wght": 700}
	cooked, err := font.Cooker().Cook(t.Context(), &cooker.Job{Properties: fixture.Must(resource.Encode(&p)), Payload: bad})
	if err != nil {
		return false
	}
	f, err := text.Load(cooked)
	if err != nil {
		t.Logf("it cooks and does not load: %v", err)
		return false
	}
	layout, err := f.Shape(mixedScripts, text.Style{Size: 16, Width: 40})
	for _, g := range layout.Glyphs {
		if _, err := f.Field(g.ID); err != nil {
			return false
		}
	}
	return err == nil
}

func TestDamagedTablesNeverPanic(t *testing.T) {
	random, files, drawn := rand.NewChaCha8([32]byte{7}), damageable(t), 0
	const rounds = 200
	for i := range rounds {
		changes := make([]byte, 24)
		fixture.Must(random.Read(changes))
		for at := 1; at < len(changes) && i%2 == 0; at += 4 {
			changes[at] = 0 // Most counts and offsets are near a table's start.
		}
		if cookDamaged(t, files[i%len(files)], changes) {
			drawn++
		}
	}
	if drawn == 0 || drawn == rounds {
		t.Errorf("%d of %d damaged fonts draw, so the damage is not of the right size", drawn, rounds)
	}
}

func FuzzDamagedTables(f *testing.F) {
	files := damageable(f)
	for i := range files {
		f.Add(uint8(i), []byte("\x01\x00\x09\xff\x09\x00\x21\x7f"))
	}
	f.Fuzz(func(t *testing.T, file uint8, changes []byte) { cookDamaged(t, files[int(file)%len(files)], changes) })
}
