// Package cook turns a project into bundles.
//
// A cook first imports the project's own sources that changed, then walks the
// graph from the roots, and gets each asset that it reaches from the first of:
// the previous build, the cache, the team's cache, and its cooker. Each is found by
// the action's key, a hash of all that shapes the result, so which of them
// supplies an asset never shows in the output. Bundles are written in one pass,
// in a fixed order, while later assets are still being cooked, and replace the
// previous build in one transaction.
//
// Cooks of different projects may run at once in one process. Cooks of one
// project, in any processes, take turns.
package cook

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Options say what to cook and how. The project's own options give the number
// of workers, the memory budget and the disk.
type Options struct {
	// All makes every resource a root.
	All     bool
	Quality cooker.Quality
	// Out is the folder to write; empty means the project's build/.
	Out string
	// Frozen fails where a source would have to be imported.
	Frozen bool
	// PatchFrom is a released build's manifest, folder or one bundle. The cook
	// then writes patches to it, beside a copy of it. See [OptionsOf].
	PatchFrom string
	// Base is a released build to cook a mod against: its assets may be referred
	// to, and only what differs from it is written.
	Base string
	// Details asks for Result.Assets.
	Details bool

	// Cache is the user's unless set.
	Cache *cache.Cache
	// Remote holds the user's settings for the team cache. Left at zero, it reads
	// from the one that the environment or else the project names, if any.
	Remote remote.Options
	// Farm, where set, cooks what the team cache lacks.
	Farm *Farm
	// Cookers are the stock ones unless set. A type without one is cooked as its
	// properties and its payload.
	Cookers []cooker.Cooker
}

func (o *Options) outputFolder(p *project.Project) string {
	if o.Out == "" {
		return p.Abs(project.BuildDir)
	}
	out, _ := filepath.Abs(o.Out) // Without a working folder, the path as given fails where it is used.
	return cmp.Or(out, o.Out)
}

// Result is what a cook did.
type Result struct {
	// Cooked counts the actions run, and Cached those whose results were reused.
	Cooked int `json:"cooked"`
	Cached int `json:"cached"`
	// Bytes is the size of Packages, the bundles that this cook is responsible
	// for, in mount order. Their paths are relative to the project where they lie
	// in it. Packages is nil after a failure.
	Bytes    int64    `json:"bytes"`
	Packages []string `json:"packages"`
	// Imported counts the sources that were imported first.
	Imported int `json:"imported"`
	// Changed is set if any file of the build was replaced.
	Changed bool `json:"changed"`
	// Team is what the team cache and the farm did, if there is one.
	Team *TeamResult `json:"remote,omitempty"`
	// Took is how long the cook ran.
	Took time.Duration `json:"-"`
	// Ran says why each action ran.
	Ran []Explanation `json:"actions,omitempty"`
	// Diagnostics holds the failures too.
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
	// Assets lists all that the roots reach, if Options.Details is set.
	Assets []Asset `json:"-"`
}

// Explanation is why one action ran.
type Explanation struct {
	Path    string           `json:"path"`
	GUID    resource.GUID    `json:"guid"`
	Variant resource.Variant `json:"variant"`
	Reason  string           `json:"reason"`
}

// Asset is one cooked asset of a build.
type Asset struct {
	project.Info
	Variant resource.Variant
	// Bundle is the file that holds it, and Packages are those that need it.
	Bundle   string
	Packages []string
	// Size is that of its payload, and Stored what it takes in a bundle.
	Size, Stored int64
	// Took is how long its action ran, whenever that was.
	Took time.Duration
	// Via is the resource before it on a shortest chain from a root, or zero for a root.
	Via resource.GUID
}

// Cook brings a project's build up to date. One bad asset does not stop the
// others from being tried: the error joins all failures, and the previous build
// is then as it was. The result is never nil.
func Cook(ctx context.Context, p *project.Project, options Options) (*Result, error) {
	// A resource that changes under a cook fails it rather than being cooked
	// under the wrong key, and the cook starts again.
	const tries = 3
	cooked, start := 0, time.Now()
	var shared team
	defer shared.close()
	for try := 1; ; try++ {
		result := new(Result)
		err := attempt(ctx, p, options, &shared, result)
		if errors.Is(err, errPoisoned) {
			result = &Result{Imported: result.Imported, Diagnostics: result.Diagnostics}
			err = attempt(ctx, p, options, &shared, result)
		}
		result.Took = time.Since(start)
		if result.Cooked += cooked; ctx.Err() != nil && err != nil {
			return result, ctx.Err()
		}
		result.Team = shared.result()
		result.Diagnostics = diag.Sorted(slices.Concat(result.Diagnostics, shared.warnings(), diag.List(err, "io")))
		if try == tries || !slices.ContainsFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == codeChanged }) {
			return result, diag.Failures(result.Diagnostics)
		}
		cooked = result.Cooked
	}
}

// run is one attempt at a cook.
type run struct {
	*kitchen
	ctx     context.Context
	session *project.Session
	options Options
	result  *Result
	// out is the absolute path of the build's folder.
	out      string
	released *released
	ledger   *ledger
}

func (r *run) note(list ...diag.Diagnostic) {
	r.result.Diagnostics = append(r.result.Diagnostics, list...)
}

func (r *run) failed() bool {
	return slices.ContainsFunc(r.result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
}

func attempt(ctx context.Context, p *project.Project, options Options, shared *team, result *Result) (err error) {
	r := &run{ctx: ctx, options: options, result: result, out: options.outputFolder(p)}
	if r.kitchen, err = newKitchen(p, options); err != nil {
		return err
	}
	if r.session, err = p.Lock(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.session.Close()) }()
	if err := r.join(shared, r.session.Settings(), options); err != nil {
		return err
	}
	unlock, err := r.claimOutput()
	if err != nil {
		return err
	}
	defer unlock()
	if r.released, err = r.openReleased(); err != nil {
		return err
	}
	defer r.released.close()
	if options.Base != "" {
		r.game = &baseGame{r.released, p.Registry, map[resource.GUID]*lent{}}
	}

	changes, _ := r.session.Import(ctx, project.ImportOptions{Frozen: options.Frozen, Cooking: true}) // Its failures are among its diagnostics.
	if err := ctx.Err(); err != nil {
		return err
	}
	result.Imported += changes.Imported
	r.note(changes.Diagnostics...)
	r.ledger = r.loadLedger()
	if !r.failed() && !options.Details && !options.Remote.Write && r.upToDate() {
		return nil
	}
	own := len(result.Diagnostics)
	r.note(r.session.Damage()...)
	if err := r.build(r.plan()); err != nil || r.failed() {
		return err
	}
	r.saveLedger(result.Diagnostics[own:])
	if err := cmp.Or(r.cacheError(), r.cache.Maintain(ctx)); err != nil && ctx.Err() == nil {
		r.note(diag.Warningf("cache.write", "the cache cannot be kept, so later cooks will be slower: %v", err).In(r.cache.Dir).
			Fix("make room, or set GIBBON_CACHE to another folder"))
	}
	return nil
}
