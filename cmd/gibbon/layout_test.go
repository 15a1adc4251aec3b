package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

const module = "github.com/gibbon-engine/gibbon"

// below lists, for each layer, the other layers that it may reach by any chain of
// imports. Packages in no layer, such as internal/ and diag, are free to all.
var below = map[string][]string{
	"depgraph":          {},
	"resource":          {},
	"gpkg":              {"resource"},
	"vfs":               {"resource", "gpkg"},
	"importer":          {"resource", "gpkg", "vfs"},
	"project":           {"resource", "gpkg", "vfs", "depgraph", "importer"},
	"cook":              {"resource", "gpkg", "vfs", "depgraph", "importer", "project"},
	"bake":              {"resource", "gpkg", "vfs", "depgraph", "importer", "project", "cook", "render", "runtime"},
	"editor":            {"resource", "gpkg", "vfs", "depgraph", "importer", "project", "cook", "render", "runtime", "bake"},
	"render":            {"resource", "gpkg", "vfs"},
	"runtime":           {"resource", "gpkg", "vfs", "render"},
	"cmd/gibbon-player": {"resource", "gpkg", "vfs", "render", "runtime"},
}

func layerOf(pkg string) string {
	for layer := range below {
		if strings.HasPrefix(pkg+"/", module+"/"+layer+"/") {
			return layer
		}
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	for _, system := range []string{"linux", "windows", "darwin"} {
		s := newShell(t, testenv.Root(), "GOOS="+system, "CGO_ENABLED=0")
		out := s.expect(0, s.program(testenv.Program(t, "go"), "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./..."))
		seen := map[string]bool{}
		for line := range strings.Lines(out.stdout.String()) {
			packages := strings.Fields(line)
			from := layerOf(packages[0])
			seen[from] = true
			for _, dep := range packages[1:] {
				if to := layerOf(dep); from != "" && to != "" && to != from && !slices.Contains(below[from], to) {
					t.Errorf("on %s, %s links %s", system, packages[0], dep)
				}
			}
		}
		for layer := range below {
			if !seen[layer] && layer != "editor" {
				t.Errorf("on %s, no package is in the layer %s", system, layer)
			}
		}
	}
}

// Each of these would cost every command of gibbon its time to start.
func TestOnlyTheFarmLinksTemporal(t *testing.T) {
	heavy := []string{"go.temporal.io/", "google.golang.org/", "github.com/minio/", "github.com/bazelbuild/", module + "/cook/farm"}
	for program, banned := range map[string][]string{"gibbon": heavy, "gibbon-player": append(heavy, module+"/cook/remote", module+"/runtime/debug")} {
		s := newShell(t, testenv.Root())
		deps := strings.Fields(s.expect(0, s.program(testenv.Program(t, "go"), "list", "-deps", "./cmd/"+program)).stdout.String())
		for _, dep := range deps {
			if slices.ContainsFunc(banned, func(prefix string) bool { return strings.HasPrefix(dep, prefix) }) {
				t.Errorf("%s links %s", program, dep)
			}
		}
		if program == "gibbon" && !slices.Contains(deps, module+"/cook/remote") {
			t.Errorf("gibbon does not link the team cache, among %d packages", len(deps))
		}
	}
}

// Either directive makes `go install` refuse the module.
func TestTheModuleReplacesAndExcludesNothing(t *testing.T) {
	s := newShell(t, testenv.Root())
	var file struct {
		Module           struct{ Path string }
		Replace, Exclude []json.RawMessage
	}
	fixture.Check(t, json.Unmarshal(s.expect(0, s.program(testenv.Program(t, "go"), "mod", "edit", "-json")).stdout.Bytes(), &file))
	if file.Module.Path != module || len(file.Replace)+len(file.Exclude) > 0 {
		t.Errorf("go.mod is for %s, replaces %s and excludes %s", file.Module.Path, file.Replace, file.Exclude)
	}
}
