package resource_test

import (
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/resource"
)

const commented = `// Steel, as the art director wants it.
{
  "gres": 1,
  "guid": "66746c4753c0a1c30903561029e74672",
  "type": "material", /* not
    a scene */
  "properties": { // Tuned on the bridge.
    // Linear, and not sRGB.
    "baseColor": [0.8, /* green */ 0.8, 0.8, 1],
    "metallic": /* nearly */ 1, // or 0.9?
    "roughness": 0.5 // Keep it above 0.3.
    // "unlit": true
  }
} // The end.
`

func rewritten(t *testing.T, text string, edit func(resource.Value) resource.Value) string {
	t.Helper()
	h, _, err := resource.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	h.Properties = edit(h.Properties)
	out, err := h.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	if again, _, err := resource.Parse(out); err != nil || !again.Properties.Equal(h.Properties) {
		t.Fatalf("%v in:\n%s", err, out)
	}
	return string(out)
}

func TestCommentsStayBesideTheirMembers(t *testing.T) {
	same := func(v resource.Value) resource.Value { return v }
	for _, text := range []string{commented, resource.ByteOrderMark + strings.ReplaceAll(strings.TrimSpace(commented), "\n", "\r\n")} {
		if got := rewritten(t, text, same); got != commented {
			t.Errorf("loading and saving gives:\n%s", got)
		}
	}
	got := rewritten(t, commented, func(v resource.Value) resource.Value {
		return v.With("metallic", resource.Value{}).With("alphaMode", resource.Text("mask"))
	})
	want := strings.NewReplacer(
		`    "metallic": /* nearly */ 1, // or 0.9?`+"\n", "",
		"0.5 // Keep it above 0.3.\n", "0.5, // Keep it above 0.3.\n"+`    "alphaMode": "mask"`+"\n").Replace(commented)
	if got != want {
		t.Errorf("an edit gives:\n%s", got)
	}
}

func TestACommentMayStandBetweenAnyTwoTokens(t *testing.T) {
	tokens := strings.Fields(`{ "gres" : 1 , "guid" : "66746c4753c0a1c30903561029e74672" , "type" : "a" , "properties" : { "b" : [ 1 , 2 , ] , "c" : { } , "d" : [ { "e" : 1 } ] , } }`)
	for _, comment := range []string{"// é /* here\n", "/* é // here */", "\n/* é\nhere */ // there\n"} {
		for i := range len(tokens) + 1 {
			text := strings.Join(tokens[:i], " ") + comment + strings.Join(tokens[i:], " ")
			if got := rewritten(t, text, func(v resource.Value) resource.Value { return v.With("z", resource.Text("new")) }); strings.Count(got, "é") != 1 {
				t.Errorf("%s\ngives\n%s", text, got)
			}
		}
	}
}
