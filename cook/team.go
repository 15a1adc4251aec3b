package cook

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Results from the team cache reach a cook through the local one: they are
// fetched into it ahead of the jobs, which then find them there or do not.

const (
	// tinyEffort is the effort below which an action is never asked for by itself:
	// two requests, a hash and a copy would cost about as much.
	tinyEffort = 2 * time.Millisecond
	// unknownEffort is that of a cooker that gives no estimate.
	unknownEffort = 100 * time.Millisecond
)

// errPoisoned ends an attempt that may have used wrong results.
var errPoisoned = errors.New("the team cache holds a wrong result")

// TeamResult counts distinct actions.
type TeamResult struct {
	// Downloaded were found in the team cache, and Uploaded stored there.
	Downloaded int64 `json:"downloaded"`
	Uploaded   int64 `json:"uploaded"`
	// Verified were cooked again and compared.
	Verified int64 `json:"verified"`
	// Farmed were cooked by a farm's workers.
	Farmed int64 `json:"farmed"`
}

// team is the use of a team cache by all the attempts of one cook, which so share
// one limit on waiting and one warning.
type team struct {
	remote  *remote.Cache
	options remote.Options
	farm    *Farm
	// ahead holds the errands of the attempt under way.
	ahead *errands

	// poisoned is set from finding a wrong result until the next attempt, and poison for good.
	poisoned          atomic.Bool
	poison, farmFault atomic.Pointer[diag.Diagnostic]

	downloaded, uploaded, verified, farmed atomic.Int64
}

// join makes the kitchen use the team cache that the options or the settings name, if any.
func (k *kitchen) join(t *team, settings *project.Settings, options Options) (err error) {
	if t.poisoned.Store(false); t.remote == nil {
		t.options, t.farm = options.Remote, options.Farm
		if t.remote, err = remote.Open(options.Remote, settings.RemoteCache, k.pool.Size()); err != nil {
			return err
		}
	}
	if t.remote != nil {
		k.team = t
	} else if options.Farm != nil || options.Remote.Write && options.Remote.URL != remote.Off {
		return errNoTeamCache()
	}
	return nil
}

func errNoTeamCache() error {
	return diag.Errorf("remote.settings", "no team cache is named").Fix("pass --remote-cache URL, or set GIBBON_REMOTE_CACHE")
}

func (t *team) close() {
	if t.remote != nil {
		t.remote.Close()
	}
}

func (t *team) result() *TeamResult {
	if t.remote == nil {
		return nil
	}
	return &TeamResult{t.downloaded.Load(), t.uploaded.Load(), t.verified.Load(), t.farmed.Load()}
}

// warnings returns the one thing most worth saying, if anything went wrong.
func (t *team) warnings() []diag.Diagnostic {
	if t.remote == nil {
		return nil
	}
	var ofCache *diag.Diagnostic
	if d, ok := t.remote.Fault(); ok {
		ofCache = &d
	}
	if d := cmp.Or(t.poison.Load(), ofCache, t.farmFault.Load()); d != nil {
		return []diag.Diagnostic{*d}
	}
	return nil
}

// place returns the key under which the local cache keeps a download. The local
// cache serves all of a user's projects, so what comes from an address that only
// a project names is kept apart, where only that address finds it.
func place(from *remote.Cache, key cache.Key) cache.Key {
	if from.Trusted() {
		return key
	}
	return sha256.Sum256(append(key[:], from.String()...))
}

// locate returns where the local cache holds a result, or would once it was
// fetched, and its size or zero.
func (k *kitchen) locate(from *remote.Cache, key cache.Key) (cache.Key, int64) {
	size := k.cache.Size(key)
	if size > 0 || from.Trusted() {
		return key, size
	}
	apart := place(from, key)
	return apart, k.cache.Size(apart)
}

// effort estimates how long an action takes. If that opens its file, it passes it to also.
func (k *kitchen) effort(a *action, also func(opened)) time.Duration {
	if a.recipe.Effort == nil {
		return unknownEffort
	}
	return a.recipe.Effort(a.content().Payload.Size, a.inputs.quality, func() resource.Value {
		in, err := k.open(a.entry)
		if err == nil { // Otherwise the action stops at the same error.
			also(in)
			in.Close()
		}
		return in.properties
	})
}

// fetch brings results that were stored together into the local cache.
func (k *kitchen) fetch(ctx context.Context, from *remote.Cache, keys []cache.Key, wanted func(i int) bool) (found bool) {
	return from.Get(ctx, keys, func(results []cache.Result) {
		for i, r := range results {
			if wanted(i) {
				k.keep(place(from, keys[i]), r)
			}
		}
	})
}

// obtainShared is obtain where there is a team cache.
func (k *kitchen) obtainShared(ctx context.Context, a *action, admit func(bytes int64)) outcome {
	t := k.team
	w := t.ahead.claim(a.key)
	if w != nil {
		defer t.ahead.arrived(w.errand)
		t.ahead.await(w.errand)
	}
	held := w != nil && w.errand.held
	if a.lacking && !held {
		return k.cookAndKeep(ctx, a, admit, k.buffers.arena())
	}
	at := a.key
	if !t.remote.Trusted() {
		at, _ = k.locate(t.remote, a.key)
	}
	if !held {
		return k.obtainAt(ctx, a, at, admit)
	}
	var o outcome
	if rand.Float64() < t.options.Verify {
		o = k.verify(ctx, a, at, admit)
	} else {
		o = k.obtainAt(ctx, a, at, admit)
	}
	switch {
	case o.ran:
	case w.errand.farmed:
		t.farmed.Add(1)
		o.ran = true
	default:
		t.downloaded.Add(1)
	}
	return o
}

// verify cooks an action whose result was fetched, and compares the two.
func (k *kitchen) verify(ctx context.Context, a *action, at cache.Key, admit func(bytes int64)) outcome {
	kept := k.buffers.arena()
	own, err := k.execute(ctx, a, admit, kept, nil)
	theirs, ok := k.cache.Get(at, kept.alloc)
	if !ok {
		return outcome{own, true, err, kept.release}
	}
	if err == nil { // A machine that lacks an add-on can still use the result.
		k.team.verified.Add(1)
		if own.Blob.Digest != theirs.Blob.Digest || own.Blob.Size != theirs.Blob.Size || !bytes.Equal(own.Blob.Data, theirs.Blob.Data) {
			k.team.poison.CompareAndSwap(nil, new(diag.Warningf("remote.poisoned",
				"the team cache %s holds a wrong result for it, so nothing that this cook fetched was used", k.team.remote).In(a.entry.Path).
				Fix("find out who can write there; this cook with --remote-cache-write replaces the entry")))
			k.team.poisoned.Store(true)
		}
	}
	return outcome{Result: theirs, release: kept.release}
}
