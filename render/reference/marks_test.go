package reference_test

import (
	"image"
	"image/color"
	"path"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render"
)

// share returns the part of a picture that has a kind of colour.
func share(picture *image.RGBA, is func(color.RGBA) bool) (part float64) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if is(color.RGBA{picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2], 255}) {
			part += 4 / float64(len(picture.Pix))
		}
	}
	return part
}

func red(c color.RGBA) bool   { return c.R > 150 && max(c.G, c.B) < 80 }
func green(c color.RGBA) bool { return c.G > 120 && c.G > 30+max(c.R, c.B) && c.R < 200 }

// Each of these models shows a mark of one colour where a renderer gets it wrong, and green ones otherwise.
func TestModelsShowTheirPassMarks(t *testing.T) {
	r := newRenderer(t)
	for file, fails := range map[string]func(color.RGBA) bool{
		"TextureSettingsTest/TextureSettingsTest.gltf": red,
		"VertexColorTest/VertexColorTest.gltf": func(c color.RGBA) bool { // A cross in cyan, magenta or yellow.
			return min(c.R, c.G, c.B) < 60 && int(c.R)+int(c.G)+int(c.B) > 460
		},
	} {
		t.Run(path.Dir(file), func(t *testing.T) {
			g, model := newGame(t, r), testenv.Corpus(t, "gltf", "features", file)
			g.bring(model)
			g.set(mainScene, "nodes.model.scene="+model)
			g.play()
			picture := fixture.Must(g.draw(480, 270, func(s *render.Snapshot, v *render.View) {
				plain(s, v)
				v.Debug = render.DebugBaseColor
			}).Capture())
			fixture.Check(t, g.assets.Faults())
			if keep(t, path.Dir(file), picture); share(picture, fails) > 0 || share(picture, green) == 0 {
				t.Errorf("%.3f%% of it is marks of failure, and %.3f%% is green", 100*share(picture, fails), 100*share(picture, green))
			}
		})
	}
}
