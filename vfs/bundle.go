package vfs

import (
	"iter"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
)

// Bundle mounts an open bundle, which it then owns.
func Bundle(b *gpkg.Bundle) Mount { return New(bundle{b}) }

type bundle struct{ *gpkg.Bundle }

func entryAsset(e gpkg.Entry, err error) (Asset, error) {
	if err != nil {
		return Asset{}, err
	}
	return Asset{Name: e.Name, Size: e.Size(), File: e.Bundle().Name(), ReaderAt: &e}, nil
}

func entryAssets(entries iter.Seq2[gpkg.Entry, error]) iter.Seq2[Asset, error] {
	return func(yield func(Asset, error) bool) {
		for e, err := range entries {
			if !yield(entryAsset(e, err)) {
				return
			}
		}
	}
}

func (b bundle) Find(ref resource.Ref) (Asset, error) { return entryAsset(b.Bundle.Find(ref)) }

func (b bundle) FindPath(path string) (Asset, error) { return entryAsset(b.Bundle.FindPath(path)) }

func (b bundle) Variants(guid resource.GUID) iter.Seq2[Asset, error] {
	return entryAssets(b.Bundle.Variants(guid))
}

func (b bundle) Assets(prefix string) iter.Seq2[Asset, error] { return entryAssets(b.Entries(prefix)) }

func (b bundle) Start() resource.GUID { return b.Info().Start }
