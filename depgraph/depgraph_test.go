package depgraph_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gibbon-engine/gibbon/depgraph"
)

func Example() {
	const level, rock, granite, unused depgraph.Node = 0, 1, 2, 3
	var g depgraph.Graph
	g.Add(rock)
	g.Add(granite)
	g.Add()
	g.Add(granite)
	shipped := g.Reach(level)
	fmt.Println(shipped.Chain(granite), shipped.Has(unused), g.Reverse().Edges(granite))
	// Output: [0 1 2] false [1 3]
}

// The answers are checked against Floyd and Warshall's table of distances.
func TestAgainstAllPairsDistances(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const far = 100
		n := rapid.IntRange(1, 9).Draw(t, "nodes")
		var g depgraph.Graph
		distance := make([][]int, n)
		for from := range n {
			edges := rapid.SliceOfN(rapid.Map(rapid.IntRange(0, n-1), func(i int) depgraph.Node { return depgraph.Node(i) }), 0, 2).Draw(t, "edges")
			g.Add(edges...)
			distance[from] = slices.Repeat([]int{far}, n)
			for _, to := range edges {
				distance[from][to] = 1
			}
		}
		looped := false
		for via := range n {
			for a := range n {
				for b := range n {
					distance[a][b] = min(distance[a][b], distance[a][via]+distance[via][b])
				}
				looped = looped || distance[a][a] < far
			}
		}
		follows := func(chain []depgraph.Node) {
			for i := 1; i < len(chain); i++ {
				if !slices.Contains(g.Edges(chain[i-1]), chain[i]) {
					t.Fatalf("%v is not a chain", chain)
				}
			}
		}
		reach, reverse := g.Reach(0), g.Reverse()
		for to := depgraph.Node(1); int(to) < n; to++ {
			chain, want := reach.Chain(to), distance[0][to]
			if follows(chain); reach.Has(to) != (want < far) || chain != nil && len(chain) != want+1 || reverse.Reach(to).Has(0) != (want < far) {
				t.Fatalf("to %d at distance %d: %v", to, want, chain)
			}
		}
		seen := map[depgraph.Node]bool{}
		for _, cycle := range g.Cycles() {
			follows(cycle)
			for _, node := range cycle[1:] {
				if seen[node] || cycle[0] != cycle[len(cycle)-1] {
					t.Fatalf("bad cycles %v", g.Cycles())
				}
				seen[node] = true
			}
		}
		if looped != (len(seen) > 0) {
			t.Fatalf("cycles %v, want some: %v", g.Cycles(), looped)
		}
	})
}

func TestAMillionLinksNeedNoStack(t *testing.T) {
	const n = 1_000_000
	var g depgraph.Graph
	for i := range depgraph.Node(n) {
		g.Add((i + 1) % n)
	}
	if chain, cycles := g.Reach(0).Chain(n-1), g.Cycles(); len(chain) != n || len(cycles) != 1 || len(cycles[0]) != n+1 {
		t.Errorf("a chain of %d and %d cycles", len(chain), len(cycles))
	}
}
