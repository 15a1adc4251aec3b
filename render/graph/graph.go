// Package graph orders the passes of a frame, and derives their barriers and
// image layouts, from what each pass reads and writes.
//
// A [Handle] names one version of a resource, and a write returns the next
// version. So a pass runs after the writers of the versions that it uses, and
// before whichever pass replaces a version that it reads. Passes that no output
// depends on are dropped. [Graph.Compile] is a pure function of the
// declarations, and the package knows nothing of Vulkan.
//
// A Graph serves one goroutine. After [Graph.Reset] it reuses its memory, so a
// frame like the last one allocates nothing.
package graph

import (
	"errors"
	"fmt"
	"slices"
)

// A Handle is one version of a resource, valid until its graph is reset.
type Handle int32

const none = -1

type resource struct {
	name           string
	initial, final State
}

type version struct {
	resource int
	writer   int    // the pass that makes it; none for the imported contents
	replacer int    // the pass that makes the next version, or none
	next     Handle // that version
}

type access struct {
	handle  Handle // the version that the pass finds
	usage   Usage
	discard bool
}

type mark uint8

const (
	culled mark = iota
	waiting
	visiting
	placed
)

type pass struct {
	name     string
	accesses []access
	after    []int // passes that must come first, if they run at all
	mark     mark
}

// A Graph holds the declarations of one frame. The zero Graph is empty.
type Graph struct {
	resources []resource
	versions  []version
	passes    []pass
	outputs   []access
	err       error

	steps    []Step
	barriers []Barrier
}

// Reset forgets all declarations.
func (g *Graph) Reset() {
	g.resources, g.versions, g.passes, g.outputs, g.err = g.resources[:0], g.versions[:0], g.passes[:0], g.outputs[:0], nil
}

// Import adds a resource in the state that earlier work left it in, and returns
// its first version.
func (g *Graph) Import(name string, s State) Handle {
	g.resources = append(g.resources, resource{name: name, initial: s})
	return g.newVersion(len(g.resources)-1, none)
}

func (g *Graph) newVersion(resource, writer int) Handle {
	g.versions = append(g.versions, version{resource: resource, writer: writer, replacer: none})
	return Handle(len(g.versions) - 1)
}

// A Pass declares the accesses of one pass.
type Pass struct {
	graph *Graph
	index int
}

// AddPass adds a pass. Where nothing else decides, passes run in this order.
func (g *Graph) AddPass(name string) Pass {
	n := len(g.passes)
	g.passes = slices.Grow(g.passes, 1)[:n+1]
	p := &g.passes[n]
	// With room for any usual pass, since another may have this place in the next frame.
	const usual = 64
	p.name, p.accesses, p.after = name, slices.Grow(p.accesses[:0], usual), slices.Grow(p.after[:0], usual)
	return Pass{g, n}
}

// Read declares that the pass reads h.
func (p Pass) Read(h Handle, u Usage) {
	if u == 0 || u.Writes() != 0 {
		p.fail(h, "reads %s with a usage that is not a read")
	}
	p.add(access{h, u, false})
}

// Modify declares that the pass changes h, building on its contents, and
// returns the new version.
func (p Pass) Modify(h Handle, u Usage) Handle { return p.write(access{h, u, false}) }

// Overwrite declares that the pass replaces all of h, and returns the new
// version. It does not keep the writer of h from being dropped.
func (p Pass) Overwrite(h Handle, u Usage) Handle { return p.write(access{h, u, true}) }

func (p Pass) write(a access) Handle {
	v := &p.graph.versions[a.handle]
	switch {
	case a.usage.Writes() == 0:
		p.fail(a.handle, "writes %s with a usage that is not a write")
	case v.replacer != none:
		p.fail(a.handle, "writes a version of %s that was already replaced")
	}
	v.replacer, v.next = p.index, Handle(len(p.graph.versions))
	p.add(a)
	return p.graph.newVersion(v.resource, p.index)
}

// add merges the accesses of a pass to one version, which share one barrier.
func (p Pass) add(a access) {
	list := &p.graph.passes[p.index].accesses
	for i := range *list {
		if old := &(*list)[i]; old.handle == a.handle {
			old.usage |= a.usage
			old.discard = old.discard && a.discard
			return
		}
	}
	*list = append(*list, a)
}

func (p Pass) fail(h Handle, format string) {
	g := p.graph
	g.err = errors.Join(g.err, fmt.Errorf("pass %s "+format, g.passes[p.index].name, g.name(h)))
}

func (g *Graph) name(h Handle) string { return g.resources[g.versions[h].resource].name }

// Output declares that h is wanted after the frame. Unless u is zero, the
// resource is left ready for that usage.
func (g *Graph) Output(h Handle, u Usage) {
	g.outputs = append(g.outputs, access{handle: h, usage: u})
}

// Final returns the state in which the compiled frame leaves a resource, given
// by the order of its Import.
func (g *Graph) Final(resource int) State { return g.resources[resource].final }
