package asset

import (
	"context"
	"reflect"

	"github.com/gibbon-engine/gibbon/resource"
)

// Priority orders loads: the higher goes first, and equals go in the order asked.
// What an asset needs has its priority.
type Priority int

// The usual priorities. Any other number will do too.
const (
	Low    Priority = -100
	Normal Priority = 0
	High   Priority = 100
)

// State says how far an asset has come.
type State uint8

// The states.
const (
	// Empty is the state of the zero handle and of one that was released.
	Empty State = iota
	Loading
	// Ready means that the asset is loaded, and that all it needs is Ready or Failed.
	Ready
	Failed
)

func (s State) String() string { return [...]string{"empty", "loading", "ready", "failed"}[s] }

// A Handle keeps an asset loaded. Its copies are the same hold; [Handle.Clone]
// makes another. The zero Handle is Empty, and all its methods may be called.
type Handle[T any] struct {
	slot *slot
	held *bool
}

// Load begins to load an asset, or takes one more hold on it. A zero ref gives
// the zero Handle.
func Load[T any](l *Library, kind *Kind[T], ref resource.Ref, priority Priority) Handle[T] {
	if ref.IsZero() {
		return Handle[T]{}
	}
	return Handle[T]{acquire(l, kind, ref, priority, ""), new(true)}
}

func acquire[T any](l *Library, kind *Kind[T], ref resource.Ref, priority Priority, user string) *slot {
	k := key{ref, kind.Type, reflect.TypeFor[T](), kind.stream != nil}
	if e := l.entries[k]; e != nil {
		e.refs++
		l.raise(e, priority)
		return e.content.(*slot)
	}
	s := &slot{kind: hooksOf(kind)}
	s.entry = entry{library: l, key: k, content: s, refs: 1, priority: priority, state: Loading, user: user}
	l.entries[k] = &s.entry
	l.start(&s.entry)
	return s
}

func (h Handle[T]) empty() bool { return h.slot == nil || !*h.held || h.slot.gone }

// Get returns the asset: nil while it loads, and its kind's placeholder if it
// failed. The pointer, and what it points to, may change with [Handle.Version].
func (h Handle[T]) Get() *T {
	if h.empty() {
		return nil
	}
	value, _ := h.slot.value.(*T)
	return value
}

// Ref returns what was asked for.
func (h Handle[T]) Ref() resource.Ref {
	if h.slot == nil {
		return resource.Ref{}
	}
	return h.slot.key.ref
}

// State says whether the asset is loaded. It stays Ready while it reloads.
func (h Handle[T]) State() State {
	if h.empty() {
		return Empty
	}
	return h.slot.state
}

// Err returns why the asset is Failed, naming its file, or nil.
func (h Handle[T]) Err() error {
	if h.State() != Failed {
		return nil
	}
	return h.slot.err
}

// Version is zero while the asset loads. It grows when the asset arrives, when
// it is reloaded, and when something that it needs is.
func (h Handle[T]) Version() uint64 {
	if h.empty() {
		return 0
	}
	return h.slot.version
}

// Wait updates the library until this asset is no longer loading, and returns
// its error or ctx's.
func (h Handle[T]) Wait(ctx context.Context) error {
	if h.State() == Loading {
		l := h.slot.library
		if err := l.wait(ctx, func() bool { return h.State() != Loading && (!l.options.Repeatable || l.progress.Idle()) }); err != nil {
			return err
		}
	}
	return h.Err()
}

// Clone returns another hold on the asset, to be released on its own.
func (h Handle[T]) Clone() Handle[T] {
	if h.empty() {
		return Handle[T]{}
	}
	h.slot.refs++
	return Handle[T]{h.slot, new(true)}
}

// Release lets go; a second call does nothing. If nobody holds the asset at the
// next Update, that unloads it or cancels its loading.
func (h Handle[T]) Release() {
	if !h.empty() {
		*h.held = false
		h.slot.library.release(&h.slot.entry)
	}
}
