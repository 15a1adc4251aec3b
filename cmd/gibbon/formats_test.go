package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func frozen(elem ...string) string {
	return filepath.Join(append([]string{testenv.Root(), "testdata", "formats"}, elem...)...)
}

// eachFrozen runs do in a copy of each version's files.
func eachFrozen(t *testing.T, do func(s *shell)) {
	versions, err := filepath.Glob(frozen("v*"))
	if fixture.Check(t, err); len(versions) == 0 {
		t.Fatal("there are no frozen files")
	}
	for _, dir := range versions {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			s := newShell(t, t.TempDir())
			fixture.Check(t, os.CopyFS(s.dir, os.DirFS(dir)))
			do(s)
		})
	}
}

// reading lists what this version understands of stored files. Each fact passes
// through the Go type that holds it, so a field that is no longer read goes missing.
type reading struct {
	*testing.T
	lines []string
}

func (r *reading) addf(format string, args ...any) {
	r.lines = append(r.lines, fmt.Sprintf(format, args...))
}

func encoded[T any](r *reading, x *T) resource.Value {
	v, err := resource.Encode(x)
	fixture.Check(r, err)
	return v
}

func decoded[T any](r *reading, v resource.Value) *T {
	x := new(T)
	fixture.Check(r, resource.Decode(v, x))
	return x
}

func understood[T any](r *reading, v resource.Value) resource.Value {
	return encoded(r, decoded[T](r, v))
}

var (
	storedTypes = map[string]func(*reading, resource.Value) resource.Value{
		"scene": understood[resource.Scene], "mesh": understood[resource.Mesh], "skin": understood[resource.Skin], "material": understood[resource.Material],
		"texture": understood[resource.Texture], "animation": understood[resource.Animation], "font": understood[resource.Font],
		"icon": understood[resource.Icon], "audio": understood[resource.Audio], "inputmap": understood[resource.InputMap],
		"probes": understood[resource.Probes],
	}
	// An override names no type, and those that are frozen apply to meshes or to any node.
	storedNodes = map[string]func(*reading, resource.Value) resource.Value{
		"": understood[resource.Typed[resource.MeshNode]], "mesh": understood[resource.Typed[resource.MeshNode]],
		"camera": understood[resource.Typed[resource.CameraNode]], "light": understood[resource.Typed[resource.LightNode]],
		"sky": understood[resource.Typed[resource.SkyNode]], "indirect": understood[resource.Typed[resource.IndirectNode]],
	}
)

// fields adds a line for each member of an object.
func (r *reading) fields(prefix string, v resource.Value) {
	for _, m := range v.Members {
		r.addf("%s %s: %s", prefix, m.Name, m.Value)
	}
}

func (r *reading) resource(name string, file []byte) {
	h, payload, err := resource.Parse(file)
	fixture.Check(r, err)
	saved, err := h.Marshal()
	if fixture.Check(r, err); string(saved)+string(payload) != string(file) {
		r.Errorf("%s: loading and saving gives\n%s", name, saved)
	}
	r.addf("%s is the %s %s with the payload %x", name, h.Type, h.GUID, sha256.Sum256(payload))
	if h.Cooked != nil {
		r.fields(name+" cooked", encoded(r, h.Cooked))
		return
	}
	if h.Origin != nil {
		r.fields(name+" origin", encoded(r, h.Origin))
	}
	properties := h.Effective()
	if understand := storedTypes[h.Type]; understand != nil {
		properties = understand(r, properties)
	}
	r.fields(name, properties)
	for _, node := range properties.Get("nodes").Members {
		r.fields(name+" node "+node.Name, storedNodes[node.Value.Get("type").Text](r, node.Value))
	}
	switch h.Type {
	case resource.TypeMesh:
		var g resource.Geometry
		_, err = resource.Unpack(payload, &g)
		for _, p := range g.Primitives {
			r.addf("%s %s %v at %v", name, p.Topology, p.Indices, p.Positions)
			r.addf("%s normals %v tangents %v uvs %v colors %v", name, p.Normals, p.Tangents, p.UVs, p.Colors)
			r.addf("%s joints %v weights %v", name, p.Joints, p.Weights)
			for _, target := range p.Targets {
				r.addf("%s target %s %v", name, target.Name, target.Positions)
			}
			for _, a := range p.Custom {
				r.addf("%s attribute %s %v", name, a.Name, a.Values)
			}
		}
	case resource.TypeProbes:
		field, err := resource.UnpackProbes(payload)
		fixture.Check(r, err)
		r.addf("%s has %v probes from %v, %v apart, exposed by %v", name, field.Count, field.First, field.Spacing, field.Exposure)
		r.addf("%s irradiance %x distances %x places %x", name, sha256.Sum256(field.Irradiance.Bytes()), sha256.Sum256(field.Distances.Bytes()), sha256.Sum256(field.Places.Bytes()))
	case resource.TypeAnimation:
		var clip resource.Clip
		_, err = resource.Unpack(payload, &clip)
		for _, track := range clip.Tracks {
			r.addf("%s %s %s of %s at %v is %v", name, track.Interpolation, track.Property, track.Node, track.Times, track.Values)
		}
	}
	fixture.Check(r, err)
}

// build reads bundles as containers, which holds whatever the engine's data version is.
func (r *reading) build(dir string) {
	build, err := gpkg.OpenBuild(dir)
	fixture.Check(r, err)
	defer build.Close()
	_, err = gpkg.Chain(build.Bundles)
	fixture.Check(r, err)
	for i, b := range build.Bundles {
		listed, info := &build.Manifest.Bundles[i], b.Info()
		r.fields("manifest "+listed.File, encoded(r, listed))
		r.addf("%s is %s of data version %d, starts with %s and patches %s", listed.File, b.ID(), info.DataVersion, info.Start, info.Base)
		fixture.Check(r, b.Verify())
		for e, err := range b.Own() {
			if fixture.Check(r, err); e.Removed {
				r.addf("%s removes %s as %s", listed.File, e.Ref.GUID, e.Ref.Variant)
				continue
			}
			data, err := e.Read()
			fixture.Check(r, err)
			blob := e.Blob()
			r.addf("%s has the %s %s as %s at %s: %x, needing its base: %v", listed.File, e.Type, e.Ref.GUID, e.Ref.Variant, e.Path, sha256.Sum256(data), blob.Check() != nil)
		}
	}
	served := entriesOf(r.T, dir)
	for _, path := range slices.Sorted(maps.Keys(served)) {
		r.addf("the build serves %s: %s", path, served[path])
	}
}

func TestFrozenFilesReadAsTheyDid(t *testing.T) {
	eachFrozen(t, func(s *shell) {
		r := &reading{T: s.T}
		p, err := project.Open(s.path("project"), project.Options{})
		fixture.Check(s, err)
		state, err := p.Read(s.Context())
		fixture.Check(s, err)
		r.fields("gibbon.json", encoded(r, state.Settings()))
		files := fixture.Snapshot(s, s.dir)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if resource.IsFile(name) {
				r.resource(name, []byte(files[name]))
			}
		}
		if files["build/manifest.json"] != "" {
			r.build(s.path("build"))
		}
		if files["reading.txt"] == "" {
			s.Fatalf("there is no reading.txt; this version reads:\n%s", strings.Join(r.lines, "\n"))
		}
		// A later version may read more than the one that wrote the files, and never less.
		for line := range strings.Lines(files["reading.txt"]) {
			if !slices.Contains(r.lines, strings.TrimSuffix(line, "\n")) {
				err = errors.Join(err, fmt.Errorf("it no longer reads that %s", line))
			}
		}
		if err != nil {
			s.Errorf("%v\nit reads:\n%s", err, strings.Join(r.lines, "\n"))
		}
	})
}

func TestFrozenProjectsCookAndKeepTheirGUIDs(t *testing.T) {
	for _, sources := range []bool{true, false} {
		eachFrozen(t, func(s *shell) {
			s.dir = s.path("project")
			if !sources {
				fixture.Check(s, os.RemoveAll(s.path("source")))
			}
			before := ask[[]listed](s, "ls")
			s.gibbon("cook")
			s.gibbon("check")
			s.plays()
			if after := ask[[]listed](s, "ls"); !slices.Equal(after, before) {
				s.Errorf("the cook changed the resources from %v to %v", before, after)
			}
			if _, err := os.Stat(s.path("../build")); err != nil {
				return // The folder is only a project.
			}
			shipped := func(build string) (guids []string) {
				for _, e := range ask[[]struct {
					GUID    string
					Removed bool
				}](s, "pkg", "ls", build) {
					if guids = slices.DeleteFunc(guids, func(guid string) bool { return guid == e.GUID }); !e.Removed {
						guids = append(guids, e.GUID)
					}
				}
				return slices.Sorted(slices.Values(guids))
			}
			if got, want := shipped("build"), shipped("../build"); !slices.Equal(got, want) {
				s.Errorf("it ships %v, and used to ship %v", got, want)
			}
		})
	}
}

// The main scene places a model, moves one of its nodes and inherits an edit to it.
func TestTheFrozenSceneKeepsItsOverrides(t *testing.T) {
	s := newShell(t, t.TempDir())
	fixture.Check(t, os.CopyFS(s.dir, os.DirFS(frozen("v1", "project"))))
	scene := ask[struct {
		Triangles int
		Bounds    struct{ Min, Max [3]float64 }
		Tree      []struct{ Name string }
	}](s, "inspect", "content/main.scene.gres")
	if got, want := fmt.Sprint(scene), "{4 {[0 0 -1] [4 2 -1]} [{main} {Oak} {Trunk} {Base} {Tip} {Sun} {Sign} {Eye}]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
