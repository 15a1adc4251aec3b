package svg

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

func run(t *testing.T, data string) (importer.Result, error) {
	if !Importer().Sniff([]byte(data)) {
		t.Errorf("%.30q is not recognised", data)
	}
	return Importer().Import(t.Context(), importer.Source{Name: "icon", Data: []byte(data)})
}

func TestPayloadIsTheTextHoweverItWasSaved(t *testing.T) {
	const text = "<svg width='3in' height='48'>\n<circle r='9'/>\n<text>Hi</text></svg>"
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(strings.ReplaceAll(text, "\n", "\r\n"))); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for _, data := range []string{text, "\ufeff" + text, packed.String()} {
		result, err := run(t, data)
		if err != nil {
			t.Fatal(err)
		}
		asset := result.Assets[0]
		var icon resource.Icon
		if err := resource.Decode(asset.Properties, &icon); err != nil {
			t.Fatal(err)
		}
		if width, height := icon.Size(); asset.Type != resource.TypeIcon || string(asset.Payload) != text || width != 288 || height != 48 {
			t.Errorf("a %s of %d×%d with the payload %q", asset.Type, width, height, asset.Payload)
		}
		if len(result.Notes) != 1 || !strings.HasPrefix(result.Notes[0].Error(), "line 3: <text> is not drawn") {
			t.Errorf("notes: %v", result.Notes)
		}
	}
}

func TestLargeDrawingsAskForAWidthAndHugeOnesAreRefused(t *testing.T) {
	if result, err := run(t, `<svg viewBox="0 0 40000 100"/>`); err != nil || len(result.Notes) != 1 || !strings.Contains(result.Notes[0].Remedy, "width=N") {
		t.Errorf("notes %v, error %v", result.Notes, err)
	}
	if _, err := run(t, `<svg width="1e9" height="1e9"/>`); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Error(err)
	}
}
