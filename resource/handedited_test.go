package resource

import (
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"
)

func TestCommentsAndTrailingCommasReadAsInHujson(t *testing.T) {
	gap := rapid.SampledFrom([]string{"", "", "", "", "", "", " ", "\r\n", "// \" ] /*\n", "/* , \n \" // */", "/**/", ",", ",", "/*/", "/"})
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for token := range strings.FieldsSeq(rapid.SampledFrom([]string{`[ ]`, `{ }`, `[ 1 , [ "\\" ] ]`, `{ "//" : "\"/*,]" }`, `2`}).Draw(t, "value")) {
			text.WriteString(gap.Draw(t, "gap") + token)
		}
		text.WriteString(gap.Draw(t, "gap"))
		got, err := ParseText([]byte(text.String()))
		plain, fault := hujson.Standardize([]byte(text.String() + "\n"))
		if want, _ := ParseValue(plain); (err == nil) != (fault == nil) || err == nil && !got.Equal(want) {
			t.Fatalf("%q gives %s (%v), want %s (%v)", &text, got, err, want, fault)
		}
	})
}

func TestTextInAWindowsCodePageIsRefused(t *testing.T) {
	_, err := CleanText([]byte("// ok\r\nstring s = \"pr\xeat\";\r\n"))
	if want := "line 2: the text is not UTF-8 (save it as UTF-8)"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
