package workspace_test

import (
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render/rendertest"
)

func TestABakeAppearsInTheListing(t *testing.T) {
	rendertest.Use(t)
	testenv.UseAddOns(t)
	p := editortest.Project(t, editortest.Crates())
	fixture.Write(t, p.Abs("source/sign.gltf"), fixture.GLTF(fixture.Object{Name: "Sign", Shape: 1}))
	s, err := p.Lock(t.Context())
	fixture.Check(t, err)
	_, err = s.Import(t.Context(), project.ImportOptions{})
	fixture.Check(t, err)
	_, err = s.Set(t.Context(), p.Root, filepath.Join("source", "sign.gltf"), []project.Assignment{{Key: "nodes.bounce.type", Value: "indirect"}, {Key: "nodes.bounce.spacing", Value: "10"}})
	fixture.Check(t, err)
	fixture.Check(t, s.Close())

	b := open(t, p.Root, t.TempDir())
	defer func() { fixture.Check(t, b.Close()) }()
	if fixture.Check(t, b.run(b.Bake)); b.Listing.At("content/sign/sign.probes.gres") == nil {
		t.Errorf("there are no probes, and the log is %v", b.Log.Lines)
	}
}
