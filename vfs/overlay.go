package vfs

import (
	"errors"
	"io/fs"
	"iter"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// Overlay stacks layers, which it then owns. The later wins, by guid: an asset
// that a later layer replaces keeps its path, and shows the later content there.
func Overlay(layers ...Catalog) Mount {
	if len(layers) == 1 {
		return New(layers[0])
	}
	return New(overlay(layers))
}

type overlay []Catalog

// top returns the first answer from the last layer down.
func (o overlay) top(find func(Catalog) (Asset, error)) (Asset, error) {
	for _, layer := range slices.Backward(o) {
		if a, err := find(layer); !errors.Is(err, fs.ErrNotExist) {
			return a, err
		}
	}
	return Asset{}, fs.ErrNotExist
}

func (o overlay) Find(ref resource.Ref) (Asset, error) {
	return o.top(func(c Catalog) (Asset, error) { return c.Find(ref) })
}

// winner returns the asset that stands for a, under a's path.
func (o overlay) winner(a Asset, err error) (Asset, error) {
	if err != nil {
		return Asset{}, err
	}
	w, err := o.Find(a.Ref)
	w.Path = a.Path
	return w, err
}

func (o overlay) FindPath(path string) (Asset, error) {
	return o.winner(o.top(func(c Catalog) (Asset, error) { return c.FindPath(path) }))
}

// distinct yields the first asset with each key, from the last layer down.
func distinct[K comparable](o overlay, list func(Catalog) iter.Seq2[Asset, error], key func(Asset) K) iter.Seq2[Asset, error] {
	return func(yield func(Asset, error) bool) {
		seen := map[K]bool{}
		for _, layer := range slices.Backward(o) {
			for a, err := range list(layer) {
				if err == nil && seen[key(a)] {
					continue
				}
				seen[key(a)] = true
				if !yield(o.winner(a, err)) {
					return
				}
			}
		}
	}
}

func (o overlay) Variants(guid resource.GUID) iter.Seq2[Asset, error] {
	return distinct(o, func(c Catalog) iter.Seq2[Asset, error] { return c.Variants(guid) }, func(a Asset) resource.Ref { return a.Ref })
}

func (o overlay) Assets(prefix string) iter.Seq2[Asset, error] {
	return distinct(o, func(c Catalog) iter.Seq2[Asset, error] { return c.Assets(prefix) }, func(a Asset) string { return a.Path })
}

func (o overlay) Start() resource.GUID {
	for _, layer := range slices.Backward(o) {
		if start := layer.Start(); !start.IsZero() {
			return start
		}
	}
	return resource.GUID{}
}

func (o overlay) Close() (err error) {
	for _, layer := range o {
		err = errors.Join(err, layer.Close())
	}
	return err
}
