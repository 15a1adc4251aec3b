package cook

import (
	"crypto/sha256"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/gpkg"
)

// A recaller is a [cooker.Job.Recall].
type recaller func(name [sha256.Size]byte, do func() ([]byte, error)) ([]byte, error)

// recaller keeps the parts of a cooker's jobs in the local cache, where they are
// checked and trimmed as results are. The team's cache holds only whole results.
func (k *kitchen) recaller(r *recipe) recaller {
	return func(name [sha256.Size]byte, do func() ([]byte, error)) ([]byte, error) {
		key := sha256.Sum256(slices.Concat([]byte("part of "), r.version[:], name[:]))
		if result, ok := k.cache.Get(key, func(size int) []byte { return make([]byte, size) }); ok {
			if data, err := result.Blob.Payload(); err == nil {
				return data, nil
			}
		}
		data, err := do()
		if err == nil {
			k.keep(key, cache.Result{Blob: gpkg.Compressor{}.Compress(data)})
		}
		return data, err
	}
}
