package texture

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

var update = flag.Bool("update", false, "rewrite testdata/golden.txt")

// TestOutputIsPinnedToVersion keeps caches from serving what an older cooker made.
func TestOutputIsPinnedToVersion(t *testing.T) {
	got := []string{fmt.Sprint("version ", Version)}
	pin := func(name string, m *pixel.Image, use string, quality cooker.Quality, settings Settings) {
		c := opener(t)(Encode(t.Context(), &cooker.Job{Variant: variant(t, use), Quality: quality}, m, settings))
		sum := sha256.Sum256(c.data)
		got = append(got, fmt.Sprintf("%x %s %s %s %s", sum[:8], name, use, c.Format, quality))
	}
	m := mottled(140, 76)
	for _, use := range []string{"color", "color.opaque", "color.mask128", "color.data", "data", "normal", "gray", "ui"} {
		for name, image := range []*pixel.Image{m, deepen(m, pixel.U16), deepen(m, pixel.F32)} {
			pin(fmt.Sprint(8<<name, "-bit"), image, use, cooker.Default, Settings{})
			pin(fmt.Sprint(8<<name, "-bit"), image, use, cooker.Default, Settings{Compress: "false"})
		}
	}
	for _, use := range []string{"color", "color.opaque"} {
		pin("8-bit", m, use, cooker.Fast, Settings{})
		pin("8-bit", m, use, cooker.Best, Settings{})
	}

	const path = "testdata/golden.txt"
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pinned, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range got {
		if !strings.Contains(strings.ReplaceAll(string(pinned), "\r", ""), line+"\n") {
			t.Errorf("not pinned: %s", line)
		}
	}
	if t.Failed() {
		t.Log("The cooked bytes changed. Raise Version, and then run: go test ./cook/texture -run Pinned -update")
	}
}
