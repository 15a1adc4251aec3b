package flex

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// MarshalJSON writes a length as Yoga's JavaScript takes it.
func (l Length) MarshalJSON() ([]byte, error) {
	switch l.unit {
	case units:
		return json.Marshal(l.value)
	case percent:
		return json.Marshal(fmt.Sprint(l.value, "%"))
	}
	return []byte("null"), nil
}

// A tree is a test case. Words above zero makes a leaf of text.
type tree struct {
	Style    Style
	Words    int
	Children []*tree

	node     *Node
	measures int
}

func (t *tree) Measure(width, _ float32) (w, h float32) {
	t.measures++
	across := t.Words
	if known(width) {
		across = max(1, min(t.Words, int((width+0.01)/13)))
	}
	return float32(13 * across), float32(11 * ((t.Words + across - 1) / across))
}

// build makes new nodes, and returns the trees in depth-first order.
func (t *tree) build() []*tree {
	t.node = &Node{Style: t.Style}
	if t.Words > 0 {
		t.node.Content = t
	}
	all := []*tree{t}
	for i, child := range t.Children {
		all = append(all, child.build()...)
		t.node.Insert(i, child.node)
	}
	return all
}

type generator struct{ *rand.Rand }

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g generator) number(percent, lo, hi int) float32 {
	if !g.chance(percent) {
		return 0
	}
	return float32(lo + g.IntN(hi-lo+1))
}

func (g generator) length(percent, lo, hi int) Length {
	switch {
	case !g.chance(percent):
		return Length{}
	case g.chance(20):
		return Percent(g.number(100, 10, 90))
	}
	return Units(g.number(100, lo, hi))
}

func (g generator) style() (s Style) {
	s.Direction, s.Wrap = Direction(g.IntN(4)), Wrapping(g.number(20, 1, 2))
	s.Justify, s.AlignContent = Align(g.number(50, 1, 7)), Align(g.number(50, 1, 7))
	s.AlignItems, s.AlignSelf = Align(g.number(40, 1, 4)), Align(g.number(20, 1, 4))
	s.Absolute = g.chance(8)
	s.Grow, s.Shrink, s.Aspect = g.number(35, 1, 3), g.number(35, 1, 3), g.number(5, 1, 4)/2
	for axis := range 2 {
		s.Size[axis], s.Min[axis], s.Max[axis] = g.length(45, 10, 200), g.length(10, 10, 60), g.length(10, 61, 200)
		s.Gap[axis] = g.number(25, 1, 12)
	}
	for side := range 4 {
		s.Padding[side] = g.number(25, 1, 10)
		if s.AutoMargin[side] = !s.Absolute && g.chance(3); !s.AutoMargin[side] {
			s.Margin[side] = g.number(20, -3, 12)
		}
		if s.Absolute {
			s.Inset[side] = g.length(40, 0, 30)
		}
	}
	return s
}

func (g generator) tree(depth int) *tree {
	t := &tree{Style: g.style()}
	if depth == 0 || g.chance(20) {
		t.Words, t.Style.Hidden = int(g.number(40, 1, 12)), g.chance(4)
		if t.Words > 0 {
			t.Style.Min[X] = Length{} // Yoga's cache would keep the height that it had when narrower.
		}
		return t
	}
	for range 1 + g.IntN(4) {
		child := g.tree(depth - 1)
		if t.Style.Size[t.Style.Direction.Axis()].unit == units {
			child.Style.Basis = g.length(25, 0, 100)
		}
		t.Children = append(t.Children, child)
	}
	for _, child := range t.Children {
		child.Style.avoidYogasFaults(&t.Style)
	}
	return t
}

// avoidYogasFaults keeps percentages in limits and bases only where the parent's
// size is known from the start. Elsewhere Yoga's result depends on its cache, which
// ignores the parent's size. It also bounds wrapped columns by the parent's height.
func (s *Style) avoidYogasFaults(parent *Style) {
	for axis := range 2 {
		fixed := parent.Size[axis].unit == units && parent.Grow == 0 && parent.Shrink == 0 && parent.Aspect == 0 &&
			parent.Min[axis] == Length{} && parent.Max[axis] == Length{}
		for _, l := range []*Length{&s.Min[axis], &s.Max[axis]} {
			if l.unit == percent && (!fixed || s.Wrap != NoWrap) {
				*l = Length{}
			}
		}
		if !fixed && axis == parent.Direction.Axis() && s.Basis.unit == percent {
			s.Basis.unit = units
		}
	}
}

func generate(seed int) *tree {
	g := generator{rand.New(rand.NewPCG(uint64(seed), 7))}
	t := g.tree(1 + seed%3)
	t.Style.Absolute, t.Style.Hidden, t.Style.Inset = false, false, [4]Length{}
	for axis := range 2 {
		if g.chance(80) {
			t.Style.Size[axis] = Units(g.number(100, 200, 800))
		}
	}
	return t
}

func (n *Node) box() [4]float32 {
	return [4]float32{n.Position[X], n.Position[Y], n.Size[X], n.Size[Y]}
}

func TestLayoutAgreesWithYoga(t *testing.T) {
	trees := make([]*tree, 1000)
	for i := range trees {
		trees[i] = generate(i)
	}
	input, err := json.Marshal(trees)
	if err != nil {
		t.Fatal(err)
	}
	yoga := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "testdata/yoga.mjs", testenv.Tool(t, "npm", "node_modules", "yoga-layout"))
	yoga.Stdin, yoga.Stderr = bytes.NewReader(input), t.Output()
	output, err := yoga.Output()
	if err != nil {
		t.Fatal(err)
	}
	var want [][][4]float32
	if err := json.Unmarshal(output, &want); err != nil {
		t.Fatal(err)
	}
	boxes := 0
trees:
	for seed, root := range trees {
		all := root.build()
		root.node.Layout(Unbounded(), Unbounded())
		for i, part := range all {
			boxes++
			for k, got := range part.node.box() {
				if !part.Style.Hidden && !(math.Abs(float64(got-want[seed][i][k])) < 0.01) {
					t.Errorf("tree %d, node %d of %d: got %v, Yoga gives %v", seed, i, len(all), part.node.box(), want[seed][i])
					continue trees
				}
			}
		}
	}
	t.Logf("%d trees and %d boxes were compared", len(trees), boxes)
}

func TestChangingATreeGivesWhatAFreshOneDoes(t *testing.T) {
	for seed := range 300 {
		root, g := generate(seed), generator{rand.New(rand.NewPCG(uint64(seed), 8))}
		all := root.build()
		for range 5 {
			root.node.Layout(Unbounded(), Unbounded())
			changed := all[g.IntN(len(all))]
			changed.Style = g.style()
			changed.node.Style = changed.Style
			changed.node.Changed()
		}
		root.node.Layout(Unbounded(), Unbounded())
		var got [][4]float32
		for _, part := range all {
			got = append(got, part.node.box())
		}
		root.build()
		root.node.Layout(Unbounded(), Unbounded())
		for i, part := range all {
			if want := part.node.box(); !part.Style.Hidden && got[i] != want {
				t.Fatalf("tree %d, node %d: got %v after changes, and %v afresh", seed, i, got[i], want)
			}
		}
	}
}

// table returns 1,000 rows of ten cells of text.
func table() (root *tree, all []*tree) {
	root = new(tree)
	for range 1000 {
		row := &tree{Style: Style{Direction: Row}}
		for i := range 10 {
			row.Children = append(row.Children, &tree{Words: 1 + i, Style: Style{Grow: 1}})
		}
		root.Children = append(root.Children, row)
	}
	all = root.build()
	root.node.Layout(1000, Unbounded())
	return root, all
}

func TestAChangeMeasuresOnlyWhatItTouches(t *testing.T) {
	root, all := table()
	for _, part := range all {
		part.measures = 0
	}
	changed := root.Children[500].Children[3]
	if n := testing.AllocsPerRun(3, func() { changed.node.Changed(); root.node.Layout(1000, Unbounded()) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
	for i, part := range all {
		if (part.measures > 0) != (part == changed) {
			t.Fatalf("node %d was measured %d times", i, part.measures)
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	root, all := table()
	for name, changed := range map[string][]*tree{"all": all, "one": all[5000:5001]} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, part := range changed {
					part.node.Changed()
				}
				root.node.Layout(1000, Unbounded())
			}
		})
	}
}
