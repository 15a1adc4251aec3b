package cook

import (
	"context"
	"errors"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// packingVersion is raised when the same payload gives another blob.
const packingVersion = 1

// largeJob is the memory from which a job takes far longer than a collection.
const largeJob = 120 << 20

const codeChanged diag.Code = "project.changed"

// kitchen runs actions, for a cook or for the mount that cooks on demand.
type kitchen struct {
	project *project.Project
	quality cooker.Quality
	cache   *cache.Cache
	pool    *work.Pool
	buffers buffers
	// recipes holds each type's cooker, and under "" the one for the rest.
	recipes  map[string]*recipe
	putError atomic.Pointer[error]
	// team is nil without a team cache, and for a mount, which has a borrower.
	team *team
	game *baseGame
}

func newKitchen(p *project.Project, options Options) (*kitchen, error) {
	k := &kitchen{project: p, quality: options.Quality, cache: options.Cache, pool: work.NewPool(p.Workers), recipes: recipesOf(options.Cookers)}
	if k.cache == nil {
		var err error
		if k.cache, err = UserCache(); err != nil {
			return nil, err
		}
		k.cache.Disk = p.Disk
	}
	return k, nil
}

// action is one way to cook one resource.
type action struct {
	entry   *vfs.Entry
	variant resource.Variant
	recipe  *recipe
	inputs  inputs
	key     cache.Key
	// reads holds the other resources that its cooker is given.
	reads []read
	// loaded is set where a look at the header has read the rest too.
	loaded *opened
	// lacking is set for a tiny action that the local cache has just been asked for in vain.
	lacking bool
}

// inputs holds the start of each hash that went into a key, to say what changed.
type inputs struct {
	version, properties, payload [8]byte
	quality                      cooker.Quality
}

func (a *action) ref() resource.Ref { return resource.Ref{GUID: a.entry.GUID, Variant: a.variant} }

func (a *action) name() gpkg.Name {
	return gpkg.Name{Ref: a.ref(), Type: a.entry.Type, Path: resource.VariantPath(a.entry.Path, a.variant)}
}

// variantOf returns the variant that a reference to e gets. Only images and meshes have more than one.
func variantOf(e *vfs.Entry, asked resource.Variant) resource.Variant {
	if collides := asked.Usage() == resource.UsageCollision; collides && e.Type == resource.TypeMesh || !collides && project.Fits(e.Type, resource.TypeTexture) {
		return asked
	}
	return 0
}

// action works out a key: never from a path, the resource's own guid or a time.
func (k *kitchen) action(index *vfs.Index, e *vfs.Entry, variant resource.Variant) action {
	a := action{entry: e, variant: variant, recipe: k.recipe(e.Type)}
	a.reads, _ = k.reads(index, e)
	content := a.content()
	a.inputs = inputs{version: [8]byte(a.recipe.version[:]), properties: [8]byte(content.Properties[:]), payload: [8]byte(content.Payload.Hash[:])}
	if a.recipe.UsesQuality {
		a.inputs.quality = k.quality
	}
	a.key = a.recipe.key(content, variant, a.inputs.quality)
	return a
}

// outcome is an action's result, in memory that release gives back.
type outcome struct {
	cache.Result
	ran     bool
	err     error
	release func()
}

// obtain returns an action's result from the cache or the team's, or runs it. It
// calls admit once, with the memory that it is about to need.
func (k *kitchen) obtain(ctx context.Context, a *action, admit func(bytes int64)) outcome {
	if k.team != nil {
		return k.obtainShared(ctx, a, admit)
	}
	return k.obtainAt(ctx, a, a.key, admit)
}

// obtainAt returns the result that the local cache holds at a key, or runs the action.
func (k *kitchen) obtainAt(ctx context.Context, a *action, at cache.Key, admit func(bytes int64)) outcome {
	kept := k.buffers.arena()
	if size := k.cache.Size(at); size > 0 {
		admit(size)
		if result, ok := k.cache.Get(at, kept.alloc); ok {
			return outcome{Result: result, release: kept.release}
		}
		admit = func(int64) {}
	}
	return k.cookAndKeep(ctx, a, admit, kept)
}

func (k *kitchen) cookAndKeep(ctx context.Context, a *action, admit func(bytes int64), kept *arena) outcome {
	result, err := k.execute(ctx, a, admit, kept, k.recaller(a.recipe))
	if err == nil {
		k.keep(a.key, result)
	}
	return outcome{result, true, err, kept.release}
}

func (k *kitchen) keep(key cache.Key, result cache.Result) bool {
	err := k.cache.Put(key, result)
	if err != nil {
		k.putError.Store(&err)
	}
	return err == nil
}

func (k *kitchen) cacheError() error {
	if err := k.putError.Load(); err != nil {
		return *err
	}
	return nil
}

// execute runs an action, and all of it where recall is nil.
func (k *kitchen) execute(ctx context.Context, a *action, admit func(bytes int64), kept *arena, recall recaller) (cache.Result, error) {
	in := a.loaded
	if in == nil {
		file, err := k.open(a.entry)
		if err != nil {
			admit(0)
			return cache.Result{}, err
		}
		defer file.Close()
		in = &file
	}
	need := a.recipe.need(in.properties, a.content().Payload.Size)
	if admit(need); ctx.Err() != nil {
		return cache.Result{}, ctx.Err()
	}
	if need >= largeJob {
		defer runtime.GC() // Left to its own pace, the collector would let the heap reach twice the budget.
	}
	scratch := k.buffers.arena()
	defer scratch.release()
	job := &cooker.Job{Properties: in.properties, Payload: in.payload, Variant: a.variant, Quality: a.inputs.quality, Recall: recall}
	if a.entry.Text() {
		job.Sources, job.Registry = in.sources, k.project.Registry
	}
	if in.File != nil {
		job.Payload = scratch.alloc(in.PayloadSize())
		if err := in.ReadPayload(job.Payload); err != nil {
			return cache.Result{}, err
		}
	}
	var err error
	if job.Inputs, err = k.load(a.reads, scratch.alloc); err != nil {
		return cache.Result{}, err
	}
	result, err := a.recipe.run(ctx, job, k.pool, scratch, kept)
	if err != nil {
		return result, cookFault(a.entry, err)
	}
	return result, nil
}

// opened is a resource or a text asset that is about to be cooked.
type opened struct {
	*project.File
	properties resource.Value
	sources    []resource.Source
	// payload stands in for File, once that has been read and closed.
	payload []byte
}

func changed(e *vfs.Entry) error {
	return diag.Errorf(codeChanged, "the file changed during the cook").In(e.Path).Fix("cook again")
}

// open opens a resource, and makes sure that it is still what the key was made from.
func (k *kitchen) open(e *vfs.Entry) (in opened, err error) {
	if in.sources, err = k.readSources(e); err != nil {
		return in, err
	}
	if in.File, err = k.project.OpenFile(e.Path); err != nil {
		return in, errors.Join(changed(e), err)
	}
	if e.Text() {
		return in, nil
	}
	content, properties, _, err := vfs.ContentOf(in.Header, e.Registry())
	if in.properties = properties; err != nil || content != e.Content() || in.Type != e.Type {
		in.Close()
		return in, changed(e)
	}
	return in, nil
}

// cookFault names the resource, and the source that a person would have to mend.
func cookFault(e *vfs.Entry, err error) error {
	list := diag.List(err, "cook.failed")
	for i := range list {
		if e.Text() && list[i].File != "" { // It names one of its sources.
			continue
		}
		if list[i].File = e.Path; e.Source().Path != "" {
			list[i].Cause += " (imported from " + e.Source().Path + ")"
		}
	}
	return diag.Failures(list)
}

// UserCache returns the user's cache, with the limit that GIBBON_CACHE_LIMIT gives.
func UserCache() (*cache.Cache, error) {
	dir, err := cache.DefaultDir()
	if err != nil {
		return nil, err
	}
	c := cache.New(dir)
	if text := os.Getenv("GIBBON_CACHE_LIMIT"); text != "" {
		if err := (*resource.Size)(&c.Limit).UnmarshalText([]byte(text)); err != nil {
			return nil, diag.Errorf("cache.limit", "%w", err).In("GIBBON_CACHE_LIMIT")
		}
	}
	return c, nil
}
