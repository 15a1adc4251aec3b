package graph

import "fmt"

// A Step is a pass to run, with the barriers that come before it.
type Step struct {
	Pass     int // the order of its AddPass, from zero, or NoPass
	Barriers []Barrier
}

// NoPass is the Pass of the last step, whose barriers make the outputs ready.
const NoPass = none

// Compile returns the steps of the frame. They are valid until the next Compile.
func (g *Graph) Compile() ([]Step, error) {
	if g.err != nil {
		return nil, g.err
	}
	g.cull()
	for _, out := range g.outputs {
		if p := g.replacer(out.handle); p != none {
			return nil, fmt.Errorf("pass %s replaces the output %s", g.passes[p].name, g.name(out.handle))
		}
	}
	g.link()
	g.steps, g.barriers = g.steps[:0], g.barriers[:0]
	for i := range g.passes {
		if err := g.place(i); err != nil {
			return nil, err
		}
	}
	g.steps = append(g.steps, Step{Pass: NoPass})
	if err := g.addBarriers(); err != nil {
		return nil, err
	}
	return g.steps, nil
}

// cull marks the passes that the outputs need as waiting, and the rest as culled.
func (g *Graph) cull() {
	for i := range g.passes {
		g.passes[i].mark, g.passes[i].after = culled, g.passes[i].after[:0]
	}
	for _, out := range g.outputs {
		g.keep(out.handle)
	}
}

func (g *Graph) keep(h Handle) {
	w := g.versions[h].writer
	if w == none || g.passes[w].mark != culled {
		return
	}
	g.passes[w].mark = waiting
	for _, a := range g.passes[w].accesses {
		if !a.discard {
			g.keep(a.handle)
		}
	}
}

// link records the edges between the passes that run.
func (g *Graph) link() {
	for i := range g.passes {
		p := &g.passes[i]
		if p.mark == culled {
			continue
		}
		for _, a := range p.accesses {
			v := g.versions[a.handle]
			if v.writer != none && g.passes[v.writer].mark != culled {
				p.after = append(p.after, v.writer)
			}
			last := a.handle // the last version of the resource that p touches
			if v.replacer == i {
				last = v.next
			}
			if later := g.replacer(last); later != none {
				g.passes[later].after = append(g.passes[later].after, i)
			}
		}
	}
}

// replacer returns the first pass that runs and destroys h, or none.
func (g *Graph) replacer(h Handle) int {
	for v := g.versions[h]; v.replacer != none; v = g.versions[v.next] {
		if g.passes[v.replacer].mark != culled {
			return v.replacer
		}
	}
	return none
}

// place appends pass i to the steps, after all that must come before it.
func (g *Graph) place(i int) error {
	p := &g.passes[i]
	if p.mark != waiting {
		return nil
	}
	p.mark = visiting
	for _, before := range p.after {
		if g.passes[before].mark == visiting {
			return fmt.Errorf("passes %s and %s each have to run before the other", g.passes[before].name, p.name)
		}
		if err := g.place(before); err != nil {
			return err
		}
	}
	p.mark = placed
	g.steps = append(g.steps, Step{Pass: i})
	return nil
}

func (g *Graph) addBarriers() error {
	for i := range g.resources {
		g.resources[i].final = g.resources[i].initial
	}
	for i := range g.steps {
		step, first := &g.steps[i], len(g.barriers)
		user, accesses := "the output", g.outputs
		if step.Pass != NoPass {
			user, accesses = g.passes[step.Pass].name, g.passes[step.Pass].accesses
		}
		for _, a := range accesses {
			index := g.versions[a.handle].resource
			state := &g.resources[index].final
			if state.Image && state.Layout == Undefined && !a.discard {
				return fmt.Errorf("%s needs the contents of %s, which has none", user, g.name(a.handle))
			}
			if a.usage == 0 {
				continue
			}
			if b, needed := state.Use(a.usage, a.discard); needed {
				b.Resource = index
				g.barriers = append(g.barriers, b)
			}
		}
		step.Barriers = g.barriers[first:len(g.barriers):len(g.barriers)]
	}
	return nil
}
