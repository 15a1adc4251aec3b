package world

import (
	"iter"
	"math/bits"
	"reflect"

	"github.com/gibbon-engine/gibbon/resource"
)

// A page holds 64 components side by side. Components never move, so pointers to
// them hold until they are removed; a gap is the first place to be filled again.
type page[T any] struct {
	// A bit for each component: it exists, has had Init, has had Start, is to be removed.
	used, ready, started, leaving uint64
	nodes                         [pageSize]int32
	values                        [pageSize]T
}

const pageSize = 64

// A Store holds a world's components of one type.
type Store[T any] struct {
	w      *World
	name   string
	pages  []*page[T] // nil where empty
	gap    int        // no page before this one has room
	places []int32    // by slot: one more than the component's index
	count  int

	runs     [phases]bool
	services []reflect.StructField
	// deep lists the properties that a plain copy would share.
	deep []resource.Field
}

// store is a [Store] of any type.
type store interface {
	goType() reflect.Type
	// put gives a node a copy of what prototype points to.
	put(n Node, prototype reflect.Value)
	initialize(n Node)
	start(n Node)
	run(phase Phase, dt float32)
	has(n Node) bool
	pointer(n Node) reflect.Value
	changed(n Node)
	receive(n Node, s Signal) bool
	dismiss(n Node)
	// leave removes a component that was dismissed, and remove any; that reports whether there was one.
	leave(n Node)
	remove(n Node) bool
}

func newStore[T any](w *World, name string) *Store[T] {
	s := &Store[T]{w: w, name: name}
	_, s.runs[Fixed] = any((*T)(nil)).(FixedUpdater)
	_, s.runs[Frame] = any((*T)(nil)).(Updater)
	_, s.runs[Late] = any((*T)(nil)).(LateUpdater)
	if _, ok := any((*T)(nil)).(PauseIgnorer); ok {
		w.unpausing = append(w.unpausing, s)
	}
	if t := s.goType(); t.Kind() == reflect.Struct {
		s.services = resource.Services(t)
		for _, f := range resource.Fields(t) {
			if shares(f.Type) {
				s.deep = append(s.deep, f)
			}
		}
	}
	return s
}

func (w *World) addStore(s store) {
	w.stores, w.byType[s.goType()] = append(w.stores, s), s
}

// Of returns a world's components of type T. T needs no registration if no scene names it.
func Of[T any](w *World) *Store[T] {
	s, ok := w.byType[reflect.TypeFor[T]()].(*Store[T])
	if !ok {
		s = newStore[T](w, reflect.TypeFor[T]().String())
		w.addStore(s)
	}
	return s
}

func (s *Store[T]) goType() reflect.Type { return reflect.TypeFor[T]() }

// Len returns the number of components.
func (s *Store[T]) Len() int { return s.count }

// find returns the page of a node's component and the position in it, or nil.
func (s *Store[T]) find(n Node) (*page[T], int) {
	if int(n.slot) >= len(s.places) || s.places[n.slot] == 0 || n.w != s.w || !n.Alive() {
		return nil, 0
	}
	i := uint32(s.places[n.slot] - 1)
	return s.pages[i/pageSize], int(i % pageSize)
}

// Get returns a node's component, or nil.
func (s *Store[T]) Get(n Node) *T {
	if p, i := s.find(n); p != nil {
		return &p.values[i]
	}
	return nil
}

// All yields the components that have had Init, in the order of their memory.
func (s *Store[T]) All() iter.Seq2[Node, *T] {
	return func(yield func(Node, *T) bool) { s.each(yield) }
}

// each is apart so that its callers inline, without which a loop over them allocates.
func (s *Store[T]) each(yield func(Node, *T) bool) {
	for _, p := range s.pages {
		if p == nil {
			continue
		}
		for rest := p.ready; rest != 0; rest &= (rest - 1) & p.ready {
			if i := bits.TrailingZeros64(rest); !yield(s.w.node(p.nodes[i]), &p.values[i]) {
				return
			}
		}
	}
}

// set gives a living node the component, in the place of one that it has.
func (s *Store[T]) set(n Node, value *T) *T {
	p, i := s.find(n)
	if p != nil {
		s.stop(n, p, i)
	} else {
		p, i = s.occupy(n)
	}
	p.values[i] = *value
	for _, f := range s.services {
		if service, ok := s.w.services[f.Type]; ok {
			field := reflect.ValueOf(&p.values[i]).Elem().FieldByIndex(f.Index)
			reflect.NewAt(f.Type, field.Addr().UnsafePointer()).Elem().Set(service) // It may be unexported.
		}
	}
	return &p.values[i]
}

func (s *Store[T]) occupy(n Node) (*page[T], int) {
	for s.gap < len(s.pages) && s.pages[s.gap] != nil && ^s.pages[s.gap].used == 0 {
		s.gap++
	}
	if s.gap == len(s.pages) {
		s.pages = append(s.pages, nil)
	}
	if s.pages[s.gap] == nil {
		s.pages[s.gap] = new(page[T])
	}
	if int(n.slot) >= len(s.places) {
		s.places = append(s.places, make([]int32, int(n.slot)+1-len(s.places))...)
	}
	p := s.pages[s.gap]
	i := bits.TrailingZeros64(^p.used)
	p.used, p.nodes[i], s.places[n.slot] = p.used|1<<i, n.slot, int32(s.gap*pageSize+i+1)
	s.count++
	return p, i
}

func (s *Store[T]) stop(n Node, p *page[T], i int) {
	for p.ready&(1<<i) != 0 { // Stop may have added another.
		p.ready, p.started = p.ready&^(1<<i), p.started&^(1<<i)
		if c, ok := any(&p.values[i]).(Stopper); ok {
			c.Stop(n)
		}
	}
	p.leaving &^= 1 << i
}

func (s *Store[T]) put(n Node, prototype reflect.Value) {
	value, _ := reflect.TypeAssert[*T](prototype)
	component := reflect.ValueOf(s.set(n, value)).Elem()
	for i := range s.deep {
		unshare(component.FieldByIndex(s.deep[i].Index))
	}
}

func (s *Store[T]) initialize(n Node) {
	if p, i := s.find(n); p != nil && p.ready&(1<<i) == 0 {
		p.ready |= 1 << i
		if c, ok := any(&p.values[i]).(Initer); ok {
			c.Init(n)
		}
	}
}

func (s *Store[T]) start(n Node) {
	if p, i := s.find(n); p != nil && p.ready&^p.started&(1<<i) != 0 {
		p.started |= 1 << i
		if c, ok := any(&p.values[i]).(Starter); ok {
			c.Start(n)
		}
	}
}

func (s *Store[T]) run(phase Phase, dt float32) {
	if !s.runs[phase] || s.count == 0 {
		return
	}
	defer s.w.profiler.Begin(s.name).End()
	for _, p := range s.pages {
		if p == nil {
			continue
		}
		for rest := p.started; rest != 0; rest &= (rest - 1) & p.started {
			i := bits.TrailingZeros64(rest)
			if s.w.paused && phase != Fixed && s.w.node(p.nodes[i]).Paused() {
				continue
			}
			switch n, c := s.w.node(p.nodes[i]), any(&p.values[i]); phase {
			case Fixed:
				c.(FixedUpdater).FixedUpdate(n, dt)
			case Frame:
				c.(Updater).Update(n, dt)
			default:
				c.(LateUpdater).LateUpdate(n, dt)
			}
		}
	}
}

func (s *Store[T]) has(n Node) bool { return s.Get(n) != nil }

func (s *Store[T]) pointer(n Node) reflect.Value {
	if c := s.Get(n); c != nil {
		return reflect.ValueOf(c)
	}
	return reflect.Value{}
}

// readied returns a node's component if it has had Init.
func (s *Store[T]) readied(n Node) *T {
	if p, i := s.find(n); p != nil && p.ready&(1<<i) != 0 {
		return &p.values[i]
	}
	return nil
}

func (s *Store[T]) changed(n Node) {
	if c := s.readied(n); c != nil {
		if c, ok := any(c).(Changer); ok {
			c.Changed(n)
		}
	}
}

func (s *Store[T]) receive(n Node, signal Signal) bool {
	c := s.readied(n)
	receiver, ok := any(c).(Receiver)
	if ok = ok && c != nil; ok {
		receiver.Receive(n, signal)
	}
	return ok
}

func (s *Store[T]) dismiss(n Node) {
	if p, i := s.find(n); p != nil {
		p.leaving |= 1 << i
		s.w.leaving = append(s.w.leaving, attachment{n, s})
	}
}

func (s *Store[T]) leave(n Node) {
	if p, i := s.find(n); p != nil && p.leaving&(1<<i) != 0 {
		s.remove(n)
	}
}

func (s *Store[T]) remove(n Node) bool {
	p, i := s.find(n)
	if p == nil {
		return false
	}
	s.stop(n, p, i)
	var zero T
	index := int(s.places[n.slot]-1) / pageSize
	p.used, p.values[i], s.places[n.slot], s.gap = p.used&^(1<<i), zero, 0, min(s.gap, index)
	if s.count--; p.used == 0 && index > 0 {
		s.pages[index] = nil
	}
	return true
}
