package studio_test

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/studio"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

// The corpus lists the Fox's 576 triangles and three clips.
func TestTheFoxIsMeasuredAndEachOfItsAssetsLooksDifferent(t *testing.T) {
	rendertest.Use(t)
	state := editortest.State(t, editortest.Project(t, map[string][]byte{"source/Fox.glb": fixture.Read(t, testenv.Corpus(t, "gltf", "models", "Fox", "Fox.glb"))}))
	catalog, err := cook.Mount(t.Context(), state, cook.Options{})
	fixture.Check(t, err)
	l := listing.OfProject(state)
	facts, err := studio.Measure(t.Context(), catalog, studio.SubjectOf(l, l.At("content/Fox/Run.animation.gres")))
	if err != nil || facts.Triangles[0] != 576 || len(facts.Clips) != 3 || facts.Triangles[len(facts.Triangles)-1] >= 576 {
		t.Errorf("got %+v, %v", facts, err)
	}
	var painter studio.Painter
	var pictures [][]byte
	for _, name := range []string{"Fox.scene", "Run.animation", "Walk.animation", "fox_material.material", "fox_material_color.texture"} {
		m, err := painter.Paint(t.Context(), thumbnail.Request{Listing: l, Item: l.At("content/Fox/" + name + ".gres"), Catalog: catalog})
		fixture.Check(t, err)
		orange := 0
		for i := 0; i < len(m.Pix); i += 4 {
			if int(m.Pix[i]) > int(m.Pix[i+2])+50 {
				orange++
			}
		}
		if orange < thumbnail.Side*thumbnail.Side/20 || slices.ContainsFunc(pictures, func(p []byte) bool { return slices.Equal(p, m.Pix) }) {
			t.Errorf("%s has %d orange pixels, or looks like another", name, orange)
		}
		pictures = append(pictures, m.Pix)
	}
	fixture.Check(t, painter.Close())
}
