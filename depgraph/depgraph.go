// Package depgraph answers questions about a directed graph: what is reached,
// by which shortest chain, from where, and whether it loops. It knows no file.
//
// Nodes are the numbers from zero. Every answer depends only on the edges and
// their order, takes time linear in the graph, and uses no recursion. A Graph
// that is no longer being built is safe to use from many goroutines.
package depgraph

import "slices"

// Node is a position in a graph.
type Node int32

// None is no node.
const None Node = -1

// Graph holds each node's outgoing edges. The zero Graph is empty.
type Graph struct {
	ends    []int
	targets []Node
}

// Add appends a node with edges to targets, which may be added later.
func (g *Graph) Add(targets ...Node) Node {
	g.targets = append(g.targets, targets...)
	g.ends = append(g.ends, len(g.targets))
	return Node(len(g.ends) - 1)
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.ends) }

// Edges returns the nodes that n needs. The caller must not change them.
func (g *Graph) Edges(n Node) []Node {
	if n == 0 {
		return g.targets[:g.ends[0]]
	}
	return g.targets[g.ends[n-1]:g.ends[n]]
}

// Reverse returns the graph with every edge turned round.
func (g *Graph) Reverse() *Graph {
	r := &Graph{ends: make([]int, g.Len()), targets: make([]Node, len(g.targets))}
	for _, to := range g.targets {
		r.ends[to]++
	}
	start := 0
	for n, count := range r.ends {
		r.ends[n], start = start, start+count
	}
	for from := range Node(g.Len()) {
		for _, to := range g.Edges(from) {
			r.targets[r.ends[to]] = from
			r.ends[to]++
		}
	}
	return r
}

// Reach is the part of a graph that some roots lead to.
type Reach struct {
	// Nodes holds the roots, and then the rest by their distance from a root.
	Nodes []Node
	// via holds the node before each on its shortest chain, itself for a root, or None.
	via []Node
}

// Reach searches breadth first from roots.
func (g *Graph) Reach(roots ...Node) *Reach {
	r := &Reach{via: slices.Repeat([]Node{None}, g.Len())}
	visit := func(n, from Node) {
		if r.via[n] == None {
			r.via[n], r.Nodes = from, append(r.Nodes, n)
		}
	}
	for _, root := range roots {
		visit(root, root)
	}
	for done := 0; done != len(r.Nodes); done++ { // Nodes is the queue, and grows meanwhile.
		for _, to := range g.Edges(r.Nodes[done]) {
			visit(to, r.Nodes[done])
		}
	}
	return r
}

// Has reports whether n is reached.
func (r *Reach) Has(n Node) bool { return r.via[n] != None }

// Via returns the node before n on its shortest chain, or None for a root and
// for a node that is not reached.
func (r *Reach) Via(n Node) Node {
	if r.via[n] == n {
		return None
	}
	return r.via[n]
}

// Chain returns a shortest chain from a root to n, or nil if there is none.
func (r *Reach) Chain(n Node) []Node {
	if !r.Has(n) {
		return nil
	}
	var chain []Node
	for ; n != None; n = r.Via(n) {
		chain = append(chain, n)
	}
	slices.Reverse(chain)
	return chain
}

// Cycles returns loops that have no node in common, each as a chain that ends
// where it began. There is at least one if the graph has any.
func (g *Graph) Cycles() [][]Node {
	const unseen, finished = 0, -1
	type frame struct {
		node Node
		next int
		// looped is the deepest place on the stack, up to this frame, that is in a reported loop.
		looped int
	}
	var cycles [][]Node
	depth := make([]int, g.Len()) // A node's place on the stack, from 1, while it is there.
	var stack []frame
	for start := range Node(g.Len()) {
		if depth[start] == unseen {
			stack, depth[start] = append(stack, frame{node: start}), 1
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			edges := g.Edges(top.node)
			if top.next == len(edges) {
				depth[top.node], stack = finished, stack[:len(stack)-1]
				continue
			}
			to := edges[top.next]
			top.next++
			if depth[to] == unseen {
				stack = append(stack, frame{node: to, looped: top.looped})
				depth[to] = len(stack)
			} else if depth[to] > top.looped {
				var cycle []Node
				for i := depth[to] - 1; i < len(stack); i++ {
					cycle, stack[i].looped = append(cycle, stack[i].node), i+1
				}
				cycles = append(cycles, append(cycle, to))
			}
		}
	}
	return cycles
}
