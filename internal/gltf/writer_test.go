package gltf

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestOnlyTheExtensionWithNoFallbackIsRequired(t *testing.T) {
	var w Writer
	w.Nodes = make([]Node, 1)
	required := func() []string {
		file, err := w.GLB()
		fixture.Check(t, err)
		doc, _, err := Parse(file)
		fixture.Check(t, err)
		return doc.ExtensionsRequired
	}
	if w.Nodes[0].Extensions.Visibility.Visible = new(false); required() != nil {
		t.Errorf("a hidden node requires %q", required())
	}
	w.Nodes[0].Extensions.Instancing.Attributes = Attributes{"SCALE": Write(&w, []float32{1, 2, 3}, 3, 0)}
	if got := required(); !slices.Equal(got, []string{"EXT_mesh_gpu_instancing"}) {
		t.Errorf("instances require %q", got)
	}
}
