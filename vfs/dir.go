package vfs

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
)

// Dir mounts a folder of loose cooked assets, as [Unpack] makes them. It reads
// their headers now, and a payload when it is first asked for.
func Dir(name string) (Mount, error) {
	index := NewIndex(name, ".", resource.NewRegistry(), nil)
	if err := index.Refresh(context.Background(), nil); err != nil {
		return nil, err
	}
	d := &dir{index: index}
	var errs []error
	seen := map[resource.Ref]string{}
	for i := range index.Entries {
		e := &index.Entries[i]
		file := filepath.Join(name, e.Path)
		cooked := e.Cooked()
		switch ref := (resource.Ref{GUID: e.GUID, Variant: cooked.Variant}); {
		case e.GUID.IsZero(), e.Broken():
			errs = append(errs, e.Problem().In(file))
		case cooked.DataVersion == 0:
			return nil, diag.Errorf("asset.uncooked", "this is a project's resource, not a cooked asset").In(file).
				Fix("run `gibbon cook` and mount its build folder; `gibbon pkg unpack` makes a loose one")
		case seen[ref] != "":
			errs = append(errs, diag.Errorf("guid.duplicate", "it has the same guid as %s", seen[ref]).In(file).Fix("remove one of the two"))
		default:
			seen[ref] = file
			errs = append(errs, gpkg.CheckDataVersion(file, cooked.DataVersion))
		}
		if cooked.Start {
			d.start = e.GUID
		}
	}
	err := errors.Join(errs...)
	if err == nil {
		d.root, err = os.OpenRoot(name)
	}
	if err != nil {
		return nil, err
	}
	return New(d), nil
}

type dir struct {
	index *Index
	root  *os.Root
	start resource.GUID
}

// lazyReader reads and verifies a whole file at the first ReadAt.
type lazyReader func() (*bytes.Reader, error)

func (l lazyReader) ReadAt(p []byte, offset int64) (int, error) {
	r, err := l()
	if err != nil {
		return 0, err
	}
	return r.ReadAt(p, offset)
}

func (d *dir) asset(e *Entry) Asset {
	file := filepath.Join(d.root.Name(), e.Path)
	read := sync.OnceValues(func() (*bytes.Reader, error) {
		data, err := d.root.ReadFile(filepath.FromSlash(e.Path))
		if err == nil {
			_, data, err = resource.Parse(data)
		}
		return bytes.NewReader(data), diag.In(file, "resource.damaged", err)
	})
	name := gpkg.Name{Ref: resource.Ref{GUID: e.GUID, Variant: e.Cooked().Variant}, Type: e.Type, Path: e.Path}
	return Asset{Name: name, Size: e.Content().Payload.Size, File: file, ReaderAt: lazyReader(read)}
}

func (d *dir) Find(ref resource.Ref) (Asset, error) {
	all := d.index.All(ref.GUID)
	if i := slices.IndexFunc(all, func(e *Entry) bool { return e.Cooked().Variant == ref.Variant }); i >= 0 {
		return d.asset(all[i]), nil
	}
	return Asset{}, fs.ErrNotExist
}

func (d *dir) FindPath(path string) (Asset, error) {
	if e := d.index.At(path); e != nil {
		return d.asset(e), nil
	}
	return Asset{}, fs.ErrNotExist
}

func (d *dir) Variants(guid resource.GUID) iter.Seq2[Asset, error] {
	return func(yield func(Asset, error) bool) {
		for _, e := range d.index.All(guid) {
			if !yield(d.asset(e), nil) {
				return
			}
		}
	}
}

func (d *dir) Assets(prefix string) iter.Seq2[Asset, error] {
	return func(yield func(Asset, error) bool) {
		for i := range d.index.Entries {
			if e := &d.index.Entries[i]; strings.HasPrefix(e.Path, prefix) && !yield(d.asset(e), nil) {
				return
			}
		}
	}
}

func (d *dir) Start() resource.GUID { return d.start }

func (d *dir) Close() error { return d.root.Close() }
