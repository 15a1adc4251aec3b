package asset

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A result is one asset, read and decoded.
type result[T any] struct {
	asset vfs.Asset
	value T
	err   error
}

func unpack[T any](data []byte) (*T, error) {
	x := new(T)
	_, err := resource.Unpack(data, x)
	return x, err
}

func read[T any](c vfs.Catalog, ref resource.Ref, typ string, decode func([]byte) (T, error)) (r result[T]) {
	if r.asset, r.err = vfs.Load(c, ref); r.err != nil {
		return r
	}
	var data []byte
	if r.asset.Type != typ && (r.asset.Type != resource.TypeIcon || typ != resource.TypeTexture) {
		r.err = diag.Errorf("asset.type", "it is of type %s, where a %s is needed", r.asset.Type, typ)
	} else if data, r.err = r.asset.Read(); r.err == nil {
		r.value, r.err = decode(data)
	}
	r.err = r.asset.Fault(r.err)
	return r
}

// readAll reads assets on all cores, and calls add for each on this goroutine,
// in order. It reads only so far ahead, which bounds the memory in use.
func readAll[T any](ctx context.Context, c vfs.Catalog, refs []resource.Ref, typ string,
	decode func([]byte) (T, error), add func(resource.Ref, T) error,
) error {
	pending := make(chan chan result[T], 2*runtime.GOMAXPROCS(0))
	go func() {
		defer close(pending)
		for _, ref := range refs {
			if ctx.Err() != nil {
				return
			}
			done := make(chan result[T], 1)
			pending <- done
			go func() { done <- read(c, ref, typ, decode) }()
		}
	}()
	var errs []error
	for done := range pending {
		r := <-done
		if r.err == nil {
			r.err = r.asset.Fault(add(refs[len(errs)], r.value))
		}
		errs = append(errs, r.err)
	}
	return errors.Join(errs...)
}

// distinct returns refs in order, without repeats and zeros.
func distinct(refs []resource.Ref) []resource.Ref {
	return slices.DeleteFunc(slices.Compact(slices.SortedFunc(slices.Values(refs), resource.Ref.Compare)), resource.Ref.IsZero)
}

// lacking returns the distinct refs that are not yet loaded.
func lacking[T any](loaded map[resource.Ref]T, refs []resource.Ref) []resource.Ref {
	return slices.DeleteFunc(distinct(refs), func(ref resource.Ref) bool {
		_, ok := loaded[ref]
		return ok
	})
}
