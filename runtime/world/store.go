package world

import (
	"iter"
	"math/bits"
	"reflect"

	"github.com/gibbon-engine/gibbon/resource"
)

// A page holds 64 components side by side. Components never move, so pointers to
// them hold until they are removed; a gap is the first place to be filled again.
type page struct {
	// A bit for each component: it exists, has had Init, has had Start, is to be removed.
	used, ready, started, leaving uint64
	nodes                         [pageSize]int32
	// values points to each of them.
	values [pageSize]any
}

const pageSize = 64

// A Store holds a world's components of one type.
type Store[T any] store

// store is a [Store] of any type. As little as can be is generic, since a player
// would hold a copy of that for each type of component.
type store struct {
	w      *World
	name   string
	goType reflect.Type
	pages  []*page // nil where empty
	gap    int     // no page before this one has room
	places []int32 // by slot: one more than the component's index
	count  int

	runs     [phases]bool
	services []reflect.StructField
	// deep lists the properties that a plain copy would share.
	deep []resource.Field
}

func newStore(w *World, name string, t reflect.Type) *store {
	s, sample := &store{w: w, name: name, goType: t}, reflect.Zero(reflect.PointerTo(t)).Interface()
	_, s.runs[Fixed] = sample.(FixedUpdater)
	_, s.runs[Frame] = sample.(Updater)
	_, s.runs[Late] = sample.(LateUpdater)
	if _, ok := sample.(PauseIgnorer); ok {
		w.unpausing = append(w.unpausing, s)
	}
	if t.Kind() == reflect.Struct {
		s.services = resource.Services(t)
		for _, f := range resource.Fields(t) {
			if shares(f.Type) {
				s.deep = append(s.deep, f)
			}
		}
	}
	return s
}

func (w *World) addStore(name string, t reflect.Type) *store {
	s := newStore(w, name, t)
	w.stores, w.byType[t] = append(w.stores, s), s
	return s
}

func (w *World) storeOf(t reflect.Type) *store {
	if s := w.byType[t]; s != nil {
		return s
	}
	return w.addStore(t.String(), t)
}

// Of returns a world's components of type T. T needs no registration if no scene names it.
func Of[T any](w *World) *Store[T] { return (*Store[T])(w.storeOf(reflect.TypeFor[T]())) }

// Len returns the number of components.
func (s *Store[T]) Len() int { return s.count }

// find returns the page of a node's component and the position in it, or nil.
func (s *store) find(n Node) (*page, int) {
	if int(n.slot) >= len(s.places) || s.places[n.slot] == 0 || n.w != s.w || !n.Alive() {
		return nil, 0
	}
	i := uint32(s.places[n.slot] - 1)
	return s.pages[i/pageSize], int(i % pageSize)
}

// Get returns a node's component, or nil.
func (s *Store[T]) Get(n Node) *T {
	if p, i := (*store)(s).find(n); p != nil {
		return p.values[i].(*T)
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
			if i := bits.TrailingZeros64(rest); !yield(s.w.node(p.nodes[i]), p.values[i].(*T)) {
				return
			}
		}
	}
}

// set gives a living node a copy of what value points to, in the place of one that it has.
func (s *store) set(n Node, value reflect.Value) reflect.Value {
	p, i := s.find(n)
	if p != nil {
		s.stop(n, p, i)
	} else {
		p, i = s.occupy(n)
	}
	component := reflect.ValueOf(p.values[i]).Elem()
	component.Set(value.Elem())
	for _, f := range s.services {
		if service, ok := s.w.services[f.Type]; ok {
			field := component.FieldByIndex(f.Index)
			reflect.NewAt(f.Type, field.Addr().UnsafePointer()).Elem().Set(service) // It may be unexported.
		}
	}
	return component
}

func (s *store) occupy(n Node) (*page, int) {
	for s.gap < len(s.pages) && s.pages[s.gap] != nil && ^s.pages[s.gap].used == 0 {
		s.gap++
	}
	if s.gap == len(s.pages) {
		s.pages = append(s.pages, nil)
	}
	if s.pages[s.gap] == nil {
		s.pages[s.gap] = new(page)
		values := reflect.MakeSlice(reflect.SliceOf(s.goType), pageSize, pageSize)
		for i := range pageSize {
			s.pages[s.gap].values[i] = values.Index(i).Addr().Interface()
		}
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

func (s *store) stop(n Node, p *page, i int) {
	for p.ready&(1<<i) != 0 { // Stop may have added another.
		p.ready, p.started = p.ready&^(1<<i), p.started&^(1<<i)
		if c, ok := p.values[i].(Stopper); ok {
			c.Stop(n)
		}
	}
	p.leaving &^= 1 << i
}

// put is set for a copy that shares no memory.
func (s *store) put(n Node, prototype reflect.Value) {
	component := s.set(n, prototype)
	for i := range s.deep {
		unshare(component.FieldByIndex(s.deep[i].Index))
	}
}

func (s *store) initialize(n Node) {
	if p, i := s.find(n); p != nil && p.ready&(1<<i) == 0 {
		p.ready |= 1 << i
		if c, ok := p.values[i].(Initer); ok {
			c.Init(n)
		}
	}
}

func (s *store) start(n Node) {
	if p, i := s.find(n); p != nil && p.ready&^p.started&(1<<i) != 0 {
		p.started |= 1 << i
		if c, ok := p.values[i].(Starter); ok {
			c.Start(n)
		}
	}
}

func (s *store) run(phase Phase, dt float32) {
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
			switch n, c := s.w.node(p.nodes[i]), p.values[i]; phase {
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

func (s *store) has(n Node) bool {
	p, _ := s.find(n)
	return p != nil
}

func (s *store) pointer(n Node) reflect.Value {
	if p, i := s.find(n); p != nil {
		return reflect.ValueOf(p.values[i])
	}
	return reflect.Value{}
}

// readied returns a node's component if it has had Init.
func (s *store) readied(n Node) any {
	if p, i := s.find(n); p != nil && p.ready&(1<<i) != 0 {
		return p.values[i]
	}
	return nil
}

func (s *store) changed(n Node) {
	if c, ok := s.readied(n).(Changer); ok {
		c.Changed(n)
	}
}

func (s *store) receive(n Node, signal Signal) bool {
	receiver, ok := s.readied(n).(Receiver)
	if ok {
		receiver.Receive(n, signal)
	}
	return ok
}

func (s *store) dismiss(n Node) {
	if p, i := s.find(n); p != nil {
		p.leaving |= 1 << i
		s.w.leaving = append(s.w.leaving, attachment{n, s})
	}
}

// leave removes a component that was dismissed.
func (s *store) leave(n Node) {
	if p, i := s.find(n); p != nil && p.leaving&(1<<i) != 0 {
		s.remove(n)
	}
}

// remove reports whether there was a component.
func (s *store) remove(n Node) bool {
	p, i := s.find(n)
	if p == nil {
		return false
	}
	s.stop(n, p, i)
	reflect.ValueOf(p.values[i]).Elem().SetZero()
	index := int(s.places[n.slot]-1) / pageSize
	p.used, s.places[n.slot], s.gap = p.used&^(1<<i), 0, min(s.gap, index)
	if s.count--; p.used == 0 && index > 0 {
		s.pages[index] = nil
	}
	return true
}
