package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
	"github.com/gibbon-engine/gibbon/runtime/input"
)

// menuScene has a HUD and a pause menu over a model. @NAME stands for the resource from that file.
const menuScene = `{"gres": 1, "guid": "0123456789abcdef0123456789abcdef", "type": "scene", "properties": {"nodes": {
 "model": {"scene": @character},
 "hud": {"type": "screen", "order": 1, "fonts": [@lilita, @NotoKufiArabic, @NotoSansDevanagari]},
 "health": {"type": "progress", "parent": "hud", "anchor": "top-left", "margin": [24], "width": 300, "height": 24, "value": 0.5, "accent": [1, 0, 0, 1]},
 "coins": {"type": "box", "parent": "hud", "anchor": "top-right", "margin": [16, 24], "direction": "row", "align": "center", "gap": 10},
 "star": {"type": "image", "parent": "coins", "image": @star, "height": 48, "tint": [1, 1, 0, 1]},
 "swatch": {"type": "image", "parent": "coins", "order": -1, "image": @swatch, "width": 40},
 "count": {"type": "label", "parent": "coins", "order": 1, "text": "× 12", "fontSize": 64, "textShadow": [1, 0, 1, 1]},
 "words": {"type": "label", "parent": "hud", "anchor": "bottom", "margin": [20], "fontSize": 36, "text": "Welcome  مرحبا بالعالم  नमस्ते क्षितिज"},
 "pause": {"type": "screen", "order": 2, "modal": true, "justify": "center", "align": "center"},
 "panel": {"type": "box", "parent": "pause", "width": 400, "padding": [28], "gap": 14, "radius": 18, "blur": 14, "background": [0.01, 0.012, 0.02, 0.6], "border": [1, 1, 1, 0.15]},
 "title": {"type": "label", "parent": "panel", "text": "Paused", "fonts": [@lilita], "fontSize": 56, "textAlign": "center"},
 "volume": {"type": "slider", "parent": "panel", "order": 1, "value": 0.5, "step": 0.25, "focus": true,
   "signals": {"bar": {"signal": "changed", "to": {"$node": "health"}, "call": "set"}}},
 "music": {"type": "toggle", "parent": "panel", "order": 2, "text": "Music", "on": true},
 "quality": {"type": "dropdown", "parent": "panel", "order": 3, "options": ["Low", "High"], "selected": 1},
 "who": {"type": "textfield", "parent": "panel", "order": 4, "placeholder": "Your name"},
 "resume": {"type": "button", "parent": "panel", "order": 5, "text": "Resume", "accent": [0, 0.2158605, 0, 1],
   "signals": {"close": {"signal": "pressed", "to": {"$node": "pause"}, "call": "hide"}}}
}}}`

func TestAMenuOfWidgetNodesIsCookedDrawnAndPlayed(t *testing.T) {
	s := newProject(t, t.TempDir(), append(rendertest.Env(t), "GIBBON_HOME="+t.TempDir())...)
	swatch := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		swatch.Set(i%4, i/4, color.NRGBA{13, 101, 211, 255})
	}
	s.write("source/swatch.png", fixture.Encode(swatch, png.BestSpeed))
	s.write("source/star.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32"><path d="M16 2l4 10h10l-8 7 3 11-9-7-9 7 3-11-8-7h10z"/></svg>`))
	s.write("source/character.gltf", fixture.GLTF(fixture.Object{Name: "a"}))
	for _, font := range []string{"kit/fonts/lilita_one_regular.ttf", "fonts/Noto/NotoKufiArabic-Regular.ttf", "fonts/Noto/NotoSansDevanagari-Regular.ttf"} {
		s.write("source/"+filepath.Base(font), fixture.Read(t, testenv.Corpus(t, font)))
	}
	s.gibbon("import")
	s.gibbon("set", "source/star.svg", "msdf=true")
	scene := menuScene
	for _, r := range ask[[]struct{ GUID, Type, Source string }](s, "ls") {
		if r.Type == "font" {
			s.gibbon("set", r.GUID, "characters=none") // so that glyphs are drawn on demand
		}
		if name := filepath.Base(r.Source); slices.Contains([]string{"scene", "font", "icon", "texture"}, r.Type) && name != "." {
			scene = strings.ReplaceAll(scene, "@"+name[:strings.IndexAny(name, "._-")], fmt.Sprintf(`{"$ref": %q}`, r.GUID))
		}
	}
	s.write("content/menu.scene.gres", []byte(scene))
	s.gibbon("set", "project", "start=content/menu.scene.gres")
	s.gibbon("cook")

	capture := func(name string, events ...input.Event) image.Image {
		var recording bytes.Buffer
		recorder := input.NewRecorder(&recording)
		fixture.Check(t, recorder.Add(input.Frame{}))
		for _, e := range events {
			fixture.Check(t, recorder.Add(input.Frame{Events: []input.Event{e}}))
		}
		s.write("input.jsonl", recording.Bytes())
		s.expect(0, s.program("gibbon-player", "build/game.gpkg", "--replay", "input.jsonl", "--size", "640x360", "--capture", "out.png"))
		if dir := os.Getenv("GIBBON_PICTURES"); dir != "" {
			fixture.Write(t, filepath.Join(dir, name+".png"), s.read("out.png"))
		}
		m, err := png.Decode(bytes.NewReader(s.read("out.png")))
		fixture.Check(t, err)
		return m
	}
	count := func(m image.Image, r, g, b uint8) (n int) {
		for i := range 640 * 360 {
			if color.RGBAModel.Convert(m.At(i%640, i/640)) == (color.RGBA{r, g, b, 255}) {
				n++
			}
		}
		return n
	}
	// The picture has half a pixel to the point, and the bar's round ends take some 50 pixels.
	expect := func(what string, got, least, most int) {
		t.Helper()
		if got < least || got > most {
			t.Errorf("%s covers %d pixels, want %d to %d", what, got, least, most)
		}
	}
	paused := capture("paused")
	expect("the texture", count(paused, 13, 101, 211), 400, 400)
	expect("the icon", count(paused, 255, 255, 0), 80, 200)
	expect("the text's shadow", count(paused, 255, 0, 255), 10, 200)
	expect("half the bar", count(paused, 255, 0, 0), 75*12-60, 75*12)
	expect("the button", count(paused, 0, 128, 0), 2800, 4000)

	pad := func(b input.PadButton) input.Event { return input.Event{Kind: input.PadDown, PadButton: b} }
	down := pad(input.DPadDown)
	resumed := capture("resumed", pad(input.DPadRight), down, down, down, down, pad(input.PadSouth))
	expect("three quarters of the bar", count(resumed, 255, 0, 0), 112*12-60, 113*12)
	expect("the button of the hidden menu", count(resumed, 0, 128, 0), 0, 0)
}
