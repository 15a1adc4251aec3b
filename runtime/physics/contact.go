package physics

import (
	"github.com/gibbon-engine/gibbon/internal/jolt"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// The signals. Both nodes emit each, with the other as its Node, which may be gone by the
// time they part. The Number of Touched is the speed at which they met.
const (
	Touched = "touched"
	Parted  = "parted"
	Entered = "entered"
	Exited  = "exited"
)

// A pair is two bodies that touch. Jolt tells of each of their parts, and forgets those
// that sleep; a pair lasts as long as the touch does.
type pair struct {
	a, b *body
	// parts counts the contacts that Jolt has, as of the sum of the bodies' epochs.
	parts int
	epoch uint32
	// feltAt is the last step in which a character reported it.
	feltAt uint64
	speed  float32
	// sensed is set where one is a trigger.
	sensed, announced bool
}

type pairs struct {
	list  []pair
	index map[[2]*body]int
	// news is what is about to be emitted.
	news []news
}

type news struct {
	a, b  world.Node
	name  string
	speed float32
}

func (p *pair) refresh() {
	if epoch := p.a.epoch + p.b.epoch; epoch != p.epoch {
		p.parts, p.epoch = 0, epoch
	}
}

// touch counts a contact of the simulation, or one that a character felt in this step.
func (s *System) touch(c jolt.Contact, felt bool) {
	a, b := s.find(c.A), s.find(c.B)
	if a == nil || b == nil {
		return
	}
	speed := abs(a.linear.Sub(b.linear).Dot(c.Normal))
	if a.node.Index() > b.node.Index() {
		a, b = b, a
	}
	i, known := s.pairs.index[[2]*body{a, b}]
	if !known {
		if s.pairs.index == nil {
			s.pairs.index = map[[2]*body]int{}
		}
		i = len(s.pairs.list)
		s.pairs.index[[2]*body{a, b}], s.pairs.list = i, append(s.pairs.list, pair{a: a, b: b, speed: speed, sensed: a.kind == Sensor || b.kind == Sensor})
	}
	p := &s.pairs.list[i]
	switch p.refresh(); {
	case felt:
		p.feltAt = s.steps
	case c.Began:
		p.parts++
	default:
		p.parts--
	}
}

// announce emits what has begun and ended in a step. Listeners may change anything.
func (s *System) announce() {
	ps := &s.pairs
	ps.news = ps.news[:0]
	for i := 0; i < len(ps.list); {
		p := &ps.list[i]
		p.refresh()
		begins, ends := Touched, Parted
		if p.sensed {
			begins, ends = Entered, Exited
		}
		asleep := p.a.made() && p.b.made() && p.a.awakeAt != s.steps && p.b.awakeAt != s.steps
		if !p.announced {
			p.announced, ps.news = true, append(ps.news, news{p.a.node, p.b.node, begins, p.speed})
		}
		if p.parts > 0 || p.feltAt == s.steps || asleep {
			i++
			continue
		}
		ps.news = append(ps.news, news{p.a.node, p.b.node, ends, 0})
		last := ps.list[len(ps.list)-1]
		ps.index[[2]*body{last.a, last.b}] = i
		delete(ps.index, [2]*body{p.a, p.b})
		*p, ps.list = last, ps.list[:len(ps.list)-1]
	}
	for _, n := range ps.news {
		n.a.Emit(world.Signal{Name: n.name, Node: n.b, Number: float64(n.speed)})
		n.b.Emit(world.Signal{Name: n.name, Node: n.a, Number: float64(n.speed)})
	}
}
