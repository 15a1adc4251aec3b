package cook

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"go/version"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// recipe is a cooker, and the hash of all that it stands on.
type recipe struct {
	cooker.Cooker
	version resource.Hash
	// equipped, where set, returns the recipe whose version covers its tools too.
	equipped func() *recipe
}

// recipesOf takes nil for the stock cookers.
func recipesOf(cookers []cooker.Cooker) map[string]*recipe {
	recipes := map[string]*recipe{}
	if cookers == nil {
		cookers = StockCookers()
	}
	for _, c := range append([]cooker.Cooker{documentCooker()}, cookers...) {
		text := fmt.Sprintf("%s %d; data %d; packing %d %s", c.Type, c.Version, resource.DataVersion, packingVersion, codecVersion(gpkg.Codec))
		for _, codec := range c.Codecs {
			text += "; " + codecVersion(codec)
		}
		recipes[c.Type] = &recipe{Cooker: c, version: resource.HashOf([]byte(text))}
		if c.Tools != nil {
			recipes[c.Type].equipped = sync.OnceValue(func() *recipe {
				return &recipe{Cooker: c, version: resource.HashOf([]byte(text + "; " + c.Tools()))}
			})
		}
	}
	return recipes
}

func (k *kitchen) recipe(typ string) *recipe {
	r := cmp.Or(k.recipes[typ], k.recipes[""])
	if r.equipped != nil {
		return r.equipped()
	}
	return r
}

// versions sums up all the cookers, and all that they stand on.
func (k *kitchen) versions() resource.Hash {
	var text []byte
	for _, typ := range slices.Sorted(maps.Keys(k.recipes)) {
		text = append(text, k.recipes[typ].version[:]...)
	}
	return resource.HashOf(text)
}

// key is that of a job on some content.
func (r *recipe) key(content vfs.Content, variant resource.Variant, quality cooker.Quality) cache.Key {
	var buf [128]byte
	w := wire.Writer(buf[:0])
	w.Fixed(r.version[:])
	w.Fixed(content.Properties[:])
	w.Fixed(content.Payload.Hash[:])
	w.Uint(uint64(variant))
	w.Uint(uint64(quality))
	return sha256.Sum256(w)
}

// need returns the memory to admit a job with. The blob is made while the cooker's
// memory is still held, and is smaller than that.
func (r *recipe) need(properties resource.Value, payloadSize int64) int64 {
	need := r.Memory(properties, payloadSize)
	return need + need/4
}

var moduleVersions = sync.OnceValue(func() map[string]string {
	versions := map[string]string{"std": version.Lang(strings.Fields(runtime.Version())[0])}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			used := cmp.Or(dep.Replace, dep)
			versions[dep.Path] = used.Path + "@" + used.Version
		}
	}
	return versions
})

// codecVersion takes versions from the binary itself, so that they are right
// even where a game's own go.mod has chosen newer ones.
func codecVersion(codec string) string { return codec + " " + moduleVersions()[codec] }

// run cooks a job, and packs the result in memory from kept.
func (r *recipe) run(ctx context.Context, job *cooker.Job, pool *work.Pool, scratch, kept *arena) (cache.Result, error) {
	start := time.Now()
	job.Spread, job.Alloc = pool.Each, scratch.alloc
	data, err := r.Cook(ctx, job)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return cache.Result{}, err
	}
	blob := gpkg.Compressor{Spread: pool.Each, Alloc: kept.alloc}.Compress(data)
	return cache.Result{Blob: blob, Notes: job.Notes, Took: time.Since(start)}, nil
}
