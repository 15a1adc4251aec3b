package vfs_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gibbon-engine/gibbon/disk/disktest"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

type asset struct {
	id         byte
	variant    resource.Variant
	path, data string
}

func (a asset) ref() resource.Ref { return resource.Ref{GUID: resource.GUID{a.id}, Variant: a.variant} }

var normal = resource.TextureVariant(resource.UsageNormal, "", 0)

var game = []asset{
	{1, 0, "content/main.scene.gres", "scene"},
	{2, normal, "content/a/Rock.texture@normal.gres", "rock"},
	{3, 0, "content/a/b/é.data.gres", "deep"},
	{4, 0, "content/a.data.gres", "beside"},
}

// pack returns a bundle in which an asset without a path is a removal.
func pack(info gpkg.Info, assets ...asset) []byte {
	var buf bytes.Buffer
	w := gpkg.NewWriter(&buf, info)
	for _, a := range assets {
		if a.path == "" {
			w.Remove(a.ref())
		} else if err := w.Add(gpkg.Name{Ref: a.ref(), Type: "data", Path: a.path}, gpkg.Compressor{}.Compress([]byte(a.data))); err != nil {
			panic(err)
		}
	}
	if _, err := w.Close(); err != nil {
		panic(err)
	}
	return buf.Bytes()
}

func bundle(t *testing.T, info gpkg.Info, assets ...asset) (string, gpkg.ID) {
	info.DataVersion += resource.DataVersion
	name, data := filepath.Join(t.TempDir(), "some.gpkg"), pack(info, assets...)
	fixture.Write(t, name, data)
	b, err := gpkg.Load(name, data)
	fixture.Check(t, err)
	return name, b.ID()
}

func open(t *testing.T, names ...string) vfs.Mount {
	t.Helper()
	m, err := vfs.Open(names...)
	fixture.Check(t, err)
	t.Cleanup(func() { fixture.Check(t, m.Close()) })
	return m
}

func loose(t *testing.T, name string) string {
	dir := t.TempDir()
	_, err := vfs.Unpack(t.Context(), open(t, name), disktest.Quick{}, dir)
	fixture.Check(t, err)
	return dir
}

func Example() {
	mount := func(data string) vfs.Mount {
		b, _ := gpkg.Load("memory", pack(gpkg.Info{}, asset{1, 0, "content/title.data.gres", data}))
		return vfs.Bundle(b)
	}
	stack := vfs.Overlay(mount("the game's"), mount("the mod's"))
	defer stack.Close()
	data, _ := fs.ReadFile(stack, "content/title.data.gres")
	fmt.Println(string(data))
	// Output: the mod's
}

func TestEachKindOfMount(t *testing.T) {
	base, id := bundle(t, gpkg.Info{Start: resource.GUID{1}}, game...)
	moved, modded := asset{3, 0, "content/moved.data.gres", "deep"}, asset{2, normal, "mod/rock.texture@normal.gres", "mossy"}
	patch, _ := bundle(t, gpkg.Info{Base: id, Start: resource.GUID{1}}, moved, asset{id: 4})
	mod, _ := bundle(t, gpkg.Info{}, modded)
	replaced := asset{2, normal, game[1].path, "mossy"}
	for name, c := range map[string]struct {
		names []string
		want  []asset
	}{
		"bundle":  {[]string{base}, game},
		"folder":  {[]string{loose(t, base)}, game},
		"patch":   {[]string{base, patch}, []asset{game[0], game[1], moved}},
		"overlay": {[]string{base, loose(t, mod), patch}, []asset{game[0], replaced, moved, modded}},
	} {
		t.Run(name, func(t *testing.T) {
			m := open(t, c.names...)
			want, got := fixture.Files{}, fixture.Files{}
			for _, a := range c.want {
				want[a.path] = a.data
				found, err := m.Find(a.ref())
				fixture.Check(t, err)
				if data, err := found.Read(); string(data) != a.data {
					t.Errorf("%s by guid: %q, %v", a.path, data, err)
				}
			}
			fixture.Check(t, fstest.TestFS(m, slices.Collect(maps.Keys(want))...))
			for a, err := range m.Assets("") {
				fixture.Check(t, err)
				data, err := m.ReadFile(a.Path)
				fixture.Check(t, err)
				got[a.Path] = string(data)
			}
			if !maps.Equal(got, want) || m.Start() != (resource.GUID{1}) {
				t.Errorf("it serves %v, starting at %v", got, m.Start())
			}
			for _, name := range []string{"content/a/Rock.texture.gres", resource.GUID{2}.String(), resource.GUID{2}.String() + "@data"} {
				if a, err := vfs.Lookup(m, name); a.Ref != game[1].ref() {
					t.Errorf("%s: %v, %v", name, a.Ref, err)
				}
			}
			for _, name := range []string{"content/a/rock.texture@normal.gres", "Content/main.scene.gres", "../some.gpkg", "content/../content/main.scene.gres", `content\main.scene.gres`} {
				if _, err := m.Open(name); err == nil {
					t.Errorf("%s opens", name)
				}
			}
		})
	}
}

func TestWhatCannotBeMounted(t *testing.T) {
	base, id := bundle(t, gpkg.Info{}, game...)
	other, _ := bundle(t, gpkg.Info{}, game[0])
	patch, _ := bundle(t, gpkg.Info{Base: id})
	newer, _ := bundle(t, gpkg.Info{DataVersion: 1}, game...)
	for _, c := range []struct {
		names []string
		is    error
		says  string
	}{
		{[]string{other, patch}, gpkg.ErrWrongBase, patch},
		{[]string{patch, base}, gpkg.ErrWrongBase, patch},
		{[]string{newer}, gpkg.ErrVersion, "cook it again"},
		{[]string{base + ".absent"}, fs.ErrNotExist, ".absent"},
	} {
		if _, err := vfs.Open(c.names...); !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%v: %v", c.names, err)
		}
	}
}

func TestALooseFolderServesNothingDamagedOrFromOutside(t *testing.T) {
	base, _ := bundle(t, gpkg.Info{}, game...)
	dir, elsewhere := loose(t, base), loose(t, base)
	damaged, linked := filepath.Join(dir, game[0].path), filepath.Join(dir, game[3].path)
	fixture.Write(t, damaged, bytes.Replace(fixture.Read(t, damaged), []byte("\x00scene"), []byte("\x00scone"), 1))
	fixture.Check(t, os.Remove(linked))
	testenv.Symlink(t, filepath.Join(elsewhere, game[3].path), linked)
	m := open(t, dir)
	for _, a := range []asset{game[0], game[3]} {
		if data, err := m.ReadFile(a.path); err == nil || !strings.Contains(err.Error(), a.path) {
			t.Errorf("%s gave %q, %v", a.path, data, err)
		}
	}
}

func TestUnpackReplacesNothing(t *testing.T) {
	base, _ := bundle(t, gpkg.Info{}, game...)
	dir := t.TempDir()
	fixture.Write(t, filepath.Join(dir, game[0].path), []byte("mine"))
	if _, err := vfs.Unpack(t.Context(), open(t, base), disktest.Quick{}, dir); err == nil || !maps.Equal(fixture.Snapshot(t, dir), fixture.Files{game[0].path: "mine"}) {
		t.Errorf("got %v and %v", err, fixture.Snapshot(t, dir))
	}
}
