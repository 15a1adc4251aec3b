package render

import (
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/render/gpu"
)

func (s *stage) awaitPipelines() {
	for _, pending := range s.computes {
		_, err := pending.Wait()
		s.check(err)
	}
}

func TestNoWaitTracesOnceThePipelinesAreReady(t *testing.T) {
	s := newStage(t)
	s.add(s.quad, unlit(0.5, 0.5, 0.5, 1), nil, at(0, 0, 0))
	s.draw()
	s.NoWait, s.Indirect = true, Indirect{Live: true, Spacing: 4, Reflections: 1}
	name := s.formOf(probeShader)
	s.computes[name] = new(gpu.Pending) // which never ends
	s.draw().want("the square", 0, 0, 0.5)
	v := s.Views[0].Viewport
	if delete(s.computes, name); !v.Incomplete() || v.lit != nil {
		t.Error("a frame whose pipelines are compiling does not say that it lacks its probes")
	}
	s.PrepareIndirect(s.Indirect)
	s.awaitPipelines()
	prepared := len(s.computes)
	s.Lights = []Light{{Kind: Point, Intensity: one, Range: 1}}
	if s.draw(); v.Incomplete() || v.lit == nil || v.reflections.scene == nil {
		t.Error("a frame whose pipelines are ready does not trace")
	}
	if len(s.computes) != prepared {
		t.Errorf("it waited for %d pipelines that were not prepared", len(s.computes)-prepared)
	}
}

func TestNoWaitSpreadsNewStructuresOverFrames(t *testing.T) {
	s := newStage(t)
	s.Indirect.Reflections, s.tracer.budget = 1, 4 // two squares
	add := func() (meshes []*Mesh) {
		for range 5 {
			meshes = append(meshes, s.mesh(quad()))
			s.add(meshes[len(meshes)-1], matte(1, 1, 1), nil, at(0, 0, 0))
		}
		return meshes
	}
	want := func(meshes []*Mesh, missing int) {
		t.Helper()
		s.draw()
		left := slices.DeleteFunc(slices.Clone(meshes), func(m *Mesh) bool { return m.primitives[0].structure.Structure != nil })
		if incomplete := s.Views[0].Viewport.Incomplete(); len(left) != missing || incomplete != (missing > 0) {
			t.Errorf("%d meshes have no structure, want %d; the picture is incomplete: %v", len(left), missing, incomplete)
		}
	}
	want(add(), 0)
	s.awaitPipelines()
	s.NoWait = true
	meshes := add()
	for _, missing := range []int{3, 1, 0} {
		want(meshes, missing)
	}
}
