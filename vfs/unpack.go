package vfs

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
)

// Unpack writes every asset of a catalog into a folder that [Dir] mounts, and
// returns how many there were. It writes all or none, and replaces no file.
func Unpack(ctx context.Context, c Catalog, d disk.Disk, dir string) (count int, err error) {
	area := gpkg.BuildArea(d, dir)
	if err := area.Recover(); err != nil {
		return 0, err
	}
	t := area.Begin()
	defer t.Abort()
	writers, going := errgroup.WithContext(ctx)
	writers.SetLimit(runtime.GOMAXPROCS(0))
	start := c.Start()
	for a, err := range c.Assets("") {
		var name string
		if err = cmp.Or(err, going.Err()); err == nil {
			name, err = looseName(dir, a)
		}
		if err != nil {
			return 0, cmp.Or(writers.Wait(), err)
		}
		writers.Go(func() error { return unpack(t, name, a, a.Ref.GUID == start) })
		count++
	}
	if err := writers.Wait(); err != nil {
		return 0, err
	}
	return count, t.Commit()
}

// looseName returns the name of an asset's file, which must be free.
func looseName(dir string, a Asset) (string, error) {
	name := a.Path
	if !resource.IsFile(name) { // A cooked shader or script is in a resource file like the rest.
		name += resource.Extension
	}
	local, err := filepath.Localize(name)
	if err != nil || strings.Contains("/"+name, "/.") {
		return "", a.Fault(diag.Errorf("asset.path", "the path is not one that a resource can have"))
	}
	if _, err := os.Lstat(filepath.Join(dir, local)); err == nil {
		return "", diag.Errorf("path.destination", "it exists").In(filepath.Join(dir, local)).Fix("unpack into an empty folder")
	}
	return name, nil
}

func unpack(t *disk.Transaction, name string, a Asset, start bool) error {
	data, err := a.Read()
	if err != nil {
		return err
	}
	h := resource.Header{GUID: a.Ref.GUID, Type: a.Type, Cooked: &resource.Cooked{Variant: a.Ref.Variant, DataVersion: resource.DataVersion, Start: start}}
	h.SetPayload(data)
	text, err := h.Marshal()
	if err != nil {
		return err
	}
	return t.Write(name, text, data)
}
