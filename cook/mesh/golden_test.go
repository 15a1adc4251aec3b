package mesh

import (
	"math/rand/v2"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestOutputIsPinnedToVersion(t *testing.T) {
	flat, lines := rich(24, 12), rich(4, 4)
	flat.Normals, lines.Topology = nil, resource.Lines
	top, bottom := meshtest.Torus(48, 24), meshtest.Torus(48, 24)
	top.Indices, bottom.Indices = top.Indices[:3000], bottom.Indices[3000:]
	outputs := map[string][]byte{}
	pin := func(name string, m resource.Mesh, primitives ...resource.Primitive) {
		outputs[name] = append(outputs[name], fixture.Must(Cooker().Cook(t.Context(), fixture.Must(meshtest.Job(m, primitives...))))...)
	}
	pin("smooth", defaults(), meshtest.Torus(80, 40))
	pin("every attribute", defaults(), rich(32, 16))
	pin("several blocks", defaults(), meshtest.Torus(600, 300))
	pin("flat", defaults(), flat)
	pin("several primitives", defaults(), top, bottom, lines)
	pin("lossless", lossless(), rich(8, 8))
	r := rand.New(rand.NewPCG(4, 5))
	for range 60 {
		pin("tangled", defaults(), tangle(r))
	}
	cookertest.Pin(t, Cooker().Version, outputs)
}
