package graph

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var newImage = State{Image: true}

func compile(t *testing.T, g *Graph) []Step {
	t.Helper()
	steps, err := g.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func order(g *Graph, steps []Step) string {
	var names []string
	for _, s := range steps[:len(steps)-1] {
		names = append(names, g.passes[s.Pass].name)
	}
	return strings.Join(names, " ")
}

func declareFrame(g *Graph, hdrState, outState State) {
	g.Reset()
	hdr, out := g.Import("hdr", hdrState), g.Import("out", outState)
	vertices := g.Import("vertices", State{Changed: CopyDestination})
	p := g.AddPass("forward")
	p.Read(vertices, VertexRead)
	hdr = p.Overwrite(hdr, ColorTarget)
	p = g.AddPass("tonemap")
	p.Read(hdr, ComputeRead)
	g.Output(p.Overwrite(out, ComputeWrite), CopySource)
}

func TestBarriersOfAFrameAndTheNext(t *testing.T) {
	var g Graph
	declareFrame(&g, newImage, newImage)
	want := []Step{
		{0, []Barrier{{2, CopyDestination, VertexRead, Undefined, Undefined}, {0, 0, ColorTarget, Undefined, Attachment}}},
		{1, []Barrier{{0, ColorTarget, ComputeRead, Attachment, ReadOnly}, {1, 0, ComputeWrite, Undefined, General}}},
		{NoPass, []Barrier{{1, ComputeWrite, CopySource, General, CopyFrom}}},
	}
	if got := compile(t, &g); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	declareFrame(&g, g.Final(0), g.Final(1))
	if got, want := compile(t, &g)[0].Barriers[1], (Barrier{0, ComputeRead, ColorTarget, Undefined, Attachment}); got != want {
		t.Errorf("the next frame's first write has %v, want %v", got, want)
	}
}

func TestRepeatedReadNeedsNoBarrier(t *testing.T) {
	s := State{Changed: ComputeWrite}
	for i, use := range []struct {
		usage Usage
		want  bool
	}{{IndirectRead, true}, {IndirectRead, false}, {VertexRead, true}, {IndirectRead | VertexRead, false}} {
		if _, got := s.Use(use.usage, false); got != use.want {
			t.Errorf("read %d: barrier %v, want %v", i, got, use.want)
		}
	}
}

func TestUnusedPassesAreDropped(t *testing.T) {
	var g Graph
	a, b := g.Import("a", newImage), g.Import("b", newImage)
	a = g.AddPass("overwritten").Overwrite(a, ColorTarget)
	a = g.AddPass("clear").Overwrite(a, ColorTarget)
	a = g.AddPass("draw").Modify(a, ColorTarget)
	p := g.AddPass("debug")
	p.Read(a, ComputeRead)
	p.Overwrite(b, ComputeWrite)
	g.Output(a, 0)
	if got := order(&g, compile(t, &g)); got != "clear draw" {
		t.Errorf("ran %q", got)
	}
}

func TestReaderOfAnOldVersionRunsBeforeItsReplacer(t *testing.T) {
	var g Graph
	color, copied := g.Import("color", newImage), g.Import("copy", newImage)
	opaque := g.AddPass("opaque").Overwrite(color, ColorTarget)
	g.Output(g.AddPass("blend").Modify(opaque, ColorTarget), 0)
	p := g.AddPass("copy")
	p.Read(opaque, CopySource)
	g.Output(p.Overwrite(copied, CopyDestination), 0)
	if got := order(&g, compile(t, &g)); got != "opaque copy blend" {
		t.Errorf("ran %q", got)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, declare := range map[string]func(g *Graph, a, b Handle){
		"pass second writes a version of a that was already replaced": func(g *Graph, a, _ Handle) {
			g.AddPass("first").Overwrite(a, ColorTarget)
			g.AddPass("second").Overwrite(a, ColorTarget)
		},
		"blur needs the contents of a": func(g *Graph, a, _ Handle) {
			g.Output(g.AddPass("blur").Modify(a, ComputeWrite), 0)
		},
		"pass p reads a with a usage that is not a read": func(g *Graph, a, _ Handle) {
			g.AddPass("p").Read(a, ColorTarget)
		},
		"pass p writes a with a usage that is not a write": func(g *Graph, a, _ Handle) {
			g.AddPass("p").Modify(a, ComputeRead)
		},
		"pass p replaces the output a": func(g *Graph, a, _ Handle) {
			g.Output(a, 0)
			g.Output(g.AddPass("p").Overwrite(a, ColorTarget), 0)
		},
		"passes p and q each have to run before the other": func(g *Graph, a, b Handle) {
			p, q := g.AddPass("p"), g.AddPass("q")
			p.Read(a, ComputeRead)
			q.Read(b, ComputeRead)
			g.Output(p.Overwrite(b, ComputeWrite), 0)
			g.Output(q.Overwrite(a, ComputeWrite), 0)
		},
	} {
		var g Graph
		declare(&g, g.Import("a", newImage), g.Import("b", newImage))
		if _, err := g.Compile(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestRandomFramesHaveNoHazard plays compiled frames on a model of memory: each
// pass must find the version that it declared, in its layout, and behind a
// barrier from every earlier use that conflicts with it.
func TestRandomFramesHaveNoHazard(t *testing.T) {
	reads := []Usage{VertexRead, FragmentRead, ComputeRead, CopySource}
	writes := []Usage{ColorTarget, ComputeWrite, CopyDestination}
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var g Graph
		current := make([]Handle, 4)
		for i := range current {
			current[i] = g.Import("r", State{Image: i < 2, Layout: []Layout{General, General, Undefined, Undefined}[i]})
		}
		memory := slices.Clone(current)
		// The passes are added first and filled in shuffled order, so the order of AddPass is no help.
		passes := make([]Pass, 8)
		for i := range passes {
			passes[i] = g.AddPass("p")
		}
		for _, i := range rng.Perm(len(passes)) {
			for _, r := range rng.Perm(len(current))[:1+rng.IntN(3)] {
				switch rng.IntN(4) {
				case 0:
					current[r] = passes[i].Modify(current[r], writes[rng.IntN(len(writes))])
				case 1:
					current[r] = passes[i].Overwrite(current[r], writes[rng.IntN(len(writes))])
				default:
					passes[i].Read(current[r], reads[rng.IntN(len(reads))])
				}
			}
		}
		g.Output(current[0], 0)
		g.Output(current[2], 0)

		layout := []Layout{General, General, Undefined, Undefined}
		var unflushed, unfinished, visible [4]Usage
		steps := compile(t, &g)
		for _, step := range steps[:len(steps)-1] {
			for _, b := range step.Barriers {
				r := b.Resource
				if b.OldLayout != layout[r] && b.OldLayout != Undefined {
					t.Fatalf("seed %d: barrier %v on layout %v", seed, b, layout[r])
				}
				if b.NewLayout != layout[r] || b.To.Writes() != 0 {
					if (unflushed[r]|unfinished[r])&^b.From != 0 {
						t.Fatalf("seed %d: barrier %v misses an earlier use", seed, b)
					}
					unflushed[r], unfinished[r], visible[r] = b.To, 0, 0
				}
				if unflushed[r]&^b.From == 0 || visible[r] == 0 {
					visible[r] |= b.To
				}
				layout[r] = b.NewLayout
			}
			for _, a := range g.passes[step.Pass].accesses {
				v := g.versions[a.handle]
				r := v.resource
				stale := memory[r] != a.handle && !a.discard
				racing := unflushed[r] != 0 && a.usage&^visible[r] != 0 || a.usage.Writes() != 0 && unfinished[r] != 0
				if stale || racing || r < 2 && layout[r] != a.usage.layout() {
					t.Fatalf("seed %d, pass %d, resource %d: stale %v, racing %v, layout %v", seed, step.Pass, r, stale, racing, layout[r])
				}
				if a.usage.Writes() != 0 {
					memory[r], unflushed[r], visible[r] = v.next, a.usage, 0
				} else {
					unfinished[r] |= a.usage
				}
			}
		}
		if memory[0] != current[0] || memory[2] != current[2] {
			t.Fatalf("seed %d: the outputs hold other versions", seed)
		}
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	var g Graph
	if n := testing.AllocsPerRun(10, func() {
		declareFrame(&g, newImage, newImage)
		compile(t, &g)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
