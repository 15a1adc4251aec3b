// Package vfs is the virtual filesystem that the runtime and the tools share:
// cooked assets, found by guid or by path, in bundles, loose folders and stacks of both.
//
// Every [Mount] is an fs.FS in which each file is one cooked asset. Paths are
// case-exact on every system, and none leads out of its mount. Mounts are safe
// to read from many goroutines.
//
// The package also has the [Index] of a folder of resource files, which both a
// loose mount and a project stand on.
package vfs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
)

// Catalog is what a source of cooked assets must answer; [New] makes it a Mount.
// What is not there gives fs.ErrNotExist.
type Catalog interface {
	// Find returns the asset with exactly this guid and variant.
	Find(ref resource.Ref) (Asset, error)
	// FindPath returns the asset at a path.
	FindPath(path string) (Asset, error)
	// Variants yields the assets of a guid.
	Variants(guid resource.GUID) iter.Seq2[Asset, error]
	// Assets yields those whose paths begin with prefix.
	Assets(prefix string) iter.Seq2[Asset, error]
	// Start returns the scene that plays first, or zero.
	Start() resource.GUID
	// Close releases the source. Its assets must not be read afterwards.
	Close() error
}

// Mount is a catalog that is also a file system.
type Mount interface {
	Catalog
	fs.ReadDirFS
	fs.ReadFileFS
}

// New returns the mount of a catalog.
func New(c Catalog) Mount { return fileSystem{c} }

// Until returns c as it is for one who waits only until ctx ends. That matters
// where assets are made when they are asked for: such a catalog has a method Until,
// and stops the work that nobody else waits for. Assets that it gave stay readable.
func Until(ctx context.Context, c Catalog) Catalog {
	switch c := c.(type) {
	case fileSystem:
		return Until(ctx, c.Catalog)
	case interface{ Until(context.Context) Catalog }:
		return c.Until(ctx)
	}
	return c
}

// Asset is one cooked asset. Its ReaderAt verifies what it reads, and touches
// no more than it must, so a mip or a LOD can be read alone.
type Asset struct {
	gpkg.Name
	Size int64
	// File is the bundle or the loose file that holds it, for messages.
	File string
	io.ReaderAt
}

// Read returns all of the asset, for resource.Unpack.
func (a Asset) Read() ([]byte, error) {
	data := make([]byte, a.Size)
	if n, err := a.ReadAt(data, 0); n < len(data) {
		return nil, err
	}
	return data, nil
}

// Fault returns err as a diagnostic that names the asset and its file.
func (a Asset) Fault(err error) error {
	list := diag.List(err, "asset.damaged")
	for i, d := range list {
		if d.File == "" && a.File == a.Path {
			list[i] = d.In(a.File)
		} else if d.File == "" {
			list[i] = d.In(a.File).At("%s", strings.TrimSuffix(a.Path+": "+d.Place, ": "))
		}
	}
	return diag.Failures(list)
}

// Load returns the asset that ref names or, where that variant was not cooked,
// another variant of the same resource.
func Load(c Catalog, ref resource.Ref) (Asset, error) {
	a, err := c.Find(ref)
	if !errors.Is(err, fs.ErrNotExist) {
		return a, err
	}
	return lowest(c.Variants(ref.GUID), ref.String())
}

// Lookup returns the asset that a person names: by guid, by guid@variant, or by
// its resource's path.
func Lookup(c Catalog, name string) (Asset, error) {
	var ref resource.Ref
	guid, variant, ok := strings.Cut(name, "@")
	if ref.GUID.UnmarshalText([]byte(guid)) == nil && (!ok || ref.Variant.UnmarshalText([]byte(variant)) == nil) {
		return Load(c, ref)
	}
	a, err := c.FindPath(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return a, err
	}
	return lowest(c.Assets(strings.TrimSuffix(name, path.Ext(name))+"@"), name)
}

// lowest picks among variants in a way that does not depend on where they lie.
func lowest(variants iter.Seq2[Asset, error], name string) (best Asset, err error) {
	for a, err := range variants {
		if err != nil {
			return Asset{}, err
		}
		if best.Ref.IsZero() || a.Ref.Variant < best.Ref.Variant {
			best = a
		}
	}
	if best.Ref.IsZero() {
		err = diag.Errorf("asset.missing", "the asset %s is not in what is mounted", name).Wrapping(fs.ErrNotExist).
			Fix("mount the bundle that holds it, or make it a root in gibbon.json and cook again")
	}
	return best, err
}

// Open mounts each of names over the ones before it. A name is a bundle, a
// manifest, a folder with a manifest, or a folder of loose cooked assets. A
// patch must follow its base. Assets of another data version are refused.
func Open(names ...string) (Mount, error) {
	var layers []Catalog
	fail := func(err error, rest ...*gpkg.Bundle) (Mount, error) {
		return nil, errors.Join(err, Overlay(layers...).Close(), (&gpkg.Build{Bundles: rest}).Close())
	}
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.IsDir() && !gpkg.IsBuild(name) {
			m, err := Dir(name)
			if err != nil {
				return fail(err)
			}
			layers = append(layers, m)
			continue
		}
		build, err := gpkg.OpenBuild(name)
		if err != nil {
			return fail(err)
		}
		for i, b := range build.Bundles {
			if layers, err = stack(layers, b); err != nil {
				return fail(err, build.Bundles[i:]...)
			}
		}
	}
	return Overlay(layers...), nil
}

// stack adds a bundle to layers: a patch in the place of its base, any other on top.
func stack(layers []Catalog, b *gpkg.Bundle) ([]Catalog, error) {
	if err := gpkg.CheckDataVersion(b.Name(), int(b.Info().DataVersion)); err != nil {
		return layers, err
	}
	if b.Info().Base.IsZero() {
		return append(layers, bundle{b}), nil
	}
	for i, layer := range layers {
		if base, ok := layer.(bundle); ok && b.SetBase(base.Bundle) == nil {
			layers[i] = bundle{b}
			return layers, nil
		}
	}
	return layers, b.SetBase(nil)
}
