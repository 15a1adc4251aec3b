// Package editortest makes projects for the editor's tests.
package editortest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Project returns a new project that has imported the given files, by their paths
// in it. The cache and the user's folder are the test's own.
func Project(tb testing.TB, files map[string][]byte) *project.Project {
	tb.Helper()
	tb.Setenv("GIBBON_CACHE", tb.TempDir())
	p, err := project.Init(filepath.Join(tb.TempDir(), "game"), project.Options{}, project.InitOptions{})
	fixture.Check(tb, err)
	for name, data := range files {
		fixture.Write(tb, p.Abs(name), data)
	}
	Change(tb, p, func(s *project.Session) (*project.Changes, error) {
		return s.Import(tb.Context(), project.ImportOptions{})
	})
	return p
}

// Crates returns the sources of a model with two objects, Crate and Barrel, of which the first has a texture.
func Crates() map[string][]byte {
	return map[string][]byte{
		"source/props/wood.png":  fixture.PNG(1),
		"source/props/yard.gltf": fixture.GLTF(fixture.Object{Name: "Crate", Image: "wood.png"}, fixture.Object{Name: "Barrel", Shape: 1, At: 2}),
	}
}

// Change runs an operation as the command line would.
func Change(tb testing.TB, p *project.Project, do func(*project.Session) (*project.Changes, error)) {
	tb.Helper()
	s, err := p.Lock(tb.Context())
	fixture.Check(tb, err)
	_, err = do(s)
	fixture.Check(tb, err)
	fixture.Check(tb, s.Close())
}

// Set is `gibbon set`.
func Set(tb testing.TB, p *project.Project, ref, key, value string) {
	tb.Helper()
	Change(tb, p, func(s *project.Session) (*project.Changes, error) {
		return s.Set(tb.Context(), "", ref, []project.Assignment{{Key: key, Value: value}})
	})
}

// State reads a project.
func State(tb testing.TB, p *project.Project) *project.State {
	tb.Helper()
	state, err := p.Read(tb.Context())
	fixture.Check(tb, err)
	return state
}

// Value parses JSON.
func Value(tb testing.TB, text string) resource.Value {
	tb.Helper()
	v, err := resource.ParseValue([]byte(text))
	fixture.Check(tb, err)
	return v
}

// Large returns a project with so many more materials and input maps, a hundred to a folder.
func Large(tb testing.TB, count int) *project.Project {
	tb.Helper()
	p := Project(tb, nil)
	kinds := []string{"stone", "timber", "rusted_metal", "moss", "canvas", "marble", "ember", "slate", "copper", "plaster", "ice"}
	parts := []string{"wall", "floor", "pillar", "trim", "roof", "gate", "stair"}
	for i := range count {
		h := resource.Header{GUID: resource.GUID{}.Derive(fmt.Sprint(i)), Type: resource.TypeMaterial}
		h.Properties = Value(tb, fmt.Sprintf(`{"baseColor": [%.2f, %.2f, %.2f, 1], "metallic": 0}`, float64(i%7)/7, float64(i%11)/11, float64(i%13)/13))
		if i%5 == 0 {
			h.Type, h.Properties = resource.TypeInputMap, resource.Value{}
		}
		text, err := h.Marshal()
		fixture.Check(tb, err)
		name := resource.FileName(fmt.Sprintf("%s_%s_%05d", kinds[i%len(kinds)], parts[i%len(parts)], i), h.Type)
		fixture.Write(tb, p.Abs(fmt.Sprintf("content/region%02d/block%03d/%s", i/2500, i/100, name)), text)
	}
	return p
}
