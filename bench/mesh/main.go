//go:build linux

// Command mesh times the steps of the mesh cook beside meshoptimizer's, and prints
// Markdown tables. It needs g++ and Debian's libmeshoptimizer-dev.
//
//	go run ./bench/mesh CORPUS_DIR
//
// Each model stands for its largest primitive. Times are CPU time, the garbage
// collector's included, and the best of nine runs.
package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	cookmesh "github.com/gibbon-engine/gibbon/cook/mesh"
	"github.com/gibbon-engine/gibbon/cook/mesh/meshtest"
	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench/mesh CORPUS_DIR")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "bench/mesh:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, corpus string) error {
	dir, err := os.MkdirTemp("", "gibbon-bench-mesh")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{ctx: ctx, dir: dir}
	b.compile()
	for _, file := range []string{"DenseGrid/01_vertex_count_32bit.gltf", "Mannequiny/mannequiny.glb", "CatStatue/cat.glb", "ChessBoard/chess-board.glb"} {
		b.measure(filepath.Dir(file), b.largest(filepath.Join(corpus, "gltf", "models", file)))
	}
	b.measure("Generated torus", meshtest.Torus(320, 160))
	if b.err != nil {
		return b.err
	}
	table.Note("CPU milliseconds on one thread, and in brackets the ratio to meshoptimizer's time: lower is better. " +
		"The target is at most 1.5 for welding, ordering and simplifying.")
	printAll(b.times, "Mesh", "Triangles", "Weld", "Cache order (FIFO variant)", "Simplify to 25%", "The same, keeping attributes", "Tangents", "Whole cook", "Met")
	table.Note("Gibbon / meshoptimizer. Distances are measured to the full surface, in thousandths of its size. The target is ACMR within 3%%.")
	printAll(b.quality, "Mesh", "ACMR, cache of 16", "ACMR, batches of 32", "Triangles left", "Farthest", "Mean", "Met")
	return nil
}

func printAll(rows []string, heads ...string) {
	table.Start(heads...)
	for _, row := range rows {
		table.Line(row)
	}
}

// bench gathers the tables' rows. After an error, which it keeps, it runs nothing more.
type bench struct {
	ctx            context.Context
	dir            string
	times, quality []string
	err            error
}

func (b *bench) try(do func() error) {
	if b.err == nil {
		b.err = do()
	}
}

// time returns the best CPU time of do, in milliseconds.
func (b *bench) time(do func() error) (ms float64) {
	b.try(func() error {
		best, err := timing.Best(9, timing.Func(do))
		if err == nil {
			ms = 1000 * best[0].CPU.Seconds()
		}
		return err
	})
	return ms
}

func (b *bench) largest(path string) (largest resource.Primitive) {
	b.try(func() error {
		assets, err := meshtest.Import(b.ctx, path, resource.TypeMesh)
		for _, a := range assets {
			var g resource.Geometry
			if _, err := resource.Unpack(a.Payload, &g); err != nil {
				return err
			}
			largest = slices.MaxFunc(append(g.Primitives, largest), func(p, q resource.Primitive) int { return len(p.Indices) - len(q.Indices) })
		}
		return err
	})
	return largest
}

// cook returns the time of the whole cook, with the default settings.
func (b *bench) cook(p resource.Primitive) float64 {
	job, err := meshtest.Job(resource.Default[resource.Mesh](), p)
	b.try(func() error { return err })
	return b.time(func() error {
		_, err := cookmesh.Cooker().Cook(b.ctx, job)
		return err
	})
}

// welded returns the positions, normals and texture coordinates that both sides
// start from, and the same for each corner. What is missing is made up.
func (b *bench) welded(p resource.Primitive) (indices []uint32, vertices, corners [3]mesh.Attribute) {
	n := len(p.Positions) / 3
	vertices = [3]mesh.Attribute{{Values: p.Positions, Width: 3}, {Values: p.Normals, Width: 3}, {Width: 2}}
	if len(p.Normals) == 0 {
		vertices[1].Values = make([]float32, 3*n)
	}
	for v := range n {
		if len(p.UVs) > 0 {
			vertices[2].Values = p.UVs[0]
			break
		}
		vertices[2].Values = append(vertices[2].Values, p.Positions[3*v], p.Positions[3*v+1]+p.Positions[3*v+2])
	}
	b.try(func() error {
		first, err := mesh.Weld(b.ctx, n, vertices[:]...)
		if err == nil {
			indices, err = mesh.Remap(b.ctx, p.Indices, first)
		}
		return err
	})
	b.try(func() (err error) {
		vertices[1].Values, err = mesh.UnitNormals(b.ctx, indices, p.Positions, vertices[1].Values)
		return err
	})
	var order []uint32
	b.try(func() (err error) {
		order, err = mesh.OrderVertices(b.ctx, indices, n)
		return err
	})
	for i := range vertices {
		b.try(func() (err error) {
			if vertices[i].Values, err = vertices[i].Gather(b.ctx, nil, order); err != nil {
				return err
			}
			corners[i].Width = vertices[i].Width
			corners[i].Values, err = vertices[i].Gather(b.ctx, nil, indices)
			return err
		})
	}
	return indices, vertices, corners
}

func (b *bench) simplify(s mesh.Surface) (indices []uint32, ms float64) {
	ms = b.time(func() error {
		simplifier, err := mesh.NewSimplifier(b.ctx, &s, work.NewPool(1).Each)
		if err == nil {
			err = simplifier.Reduce(b.ctx, len(s.Indices)/12, math.MaxFloat32)
		}
		if err == nil {
			indices, err = simplifier.Indices(b.ctx)
		}
		return err
	})
	return indices, ms
}

func (b *bench) measure(name string, p resource.Primitive) {
	indices, vertices, corners := b.welded(p)
	positions, normals, uvs := vertices[0].Values, vertices[1].Values, vertices[2].Values
	b.share(indices, vertices)

	weld := b.time(func() error {
		_, err := mesh.Weld(b.ctx, len(indices), corners[:]...)
		return err
	})
	peerWeld, _ := b.peer("weld")

	var ordered []uint32
	order := b.time(func() (err error) {
		ordered, err = mesh.OrderTriangles(b.ctx, indices, len(positions)/3)
		return err
	})
	peerOrder, peerOrdered := b.peer("order")
	peerFIFO, _ := b.peer("fifo")
	acmr, peerACMR := b.acmr(ordered), b.acmr(peerOrdered)

	simple, simplify := b.simplify(mesh.Surface{Indices: indices, Positions: positions})
	_, keeping := b.simplify(mesh.Surface{Indices: indices, Positions: positions, Normals: normals, UVs: vertices[2:]})
	peerSimplify, peerSimple := b.peer("simplify")

	tangents := b.time(func() error {
		_, _, err := mesh.Tangents(b.ctx, indices, positions, normals, uvs)
		return err
	})
	whole := b.cook(p)
	if b.err != nil {
		return
	}
	b.times = append(b.times, fmt.Sprintf("%s | %d | %.2f (%.2f) | %.2f (%.2f; %.2f) | %.1f (%.2f) | %.1f (%.2f) | %.1f | %.1f | %s", name, len(indices)/3,
		weld, weld/peerWeld, order, order/peerOrder, order/peerFIFO, simplify, simplify/peerSimplify, keeping, keeping/peerSimplify, tangents, whole,
		table.Met(max(weld/peerWeld, order/peerOrder, simplify/peerSimplify) <= 1.5)))

	unit := float64(vertices[0].Box().Extent()) / 1000
	far, mean := meshtest.Distance(positions, indices, simple)
	peerFar, peerMean := meshtest.Distance(positions, indices, peerSimple)
	b.quality = append(b.quality, fmt.Sprintf("%s | %.3f / %.3f | %.3f / %.3f | %d / %d | %.3f / %.3f | %.4f / %.4f | %s", name,
		acmr[0], peerACMR[0], acmr[1], peerACMR[1], len(simple)/3, len(peerSimple)/3, far/unit, peerFar/unit, mean/unit, peerMean/unit,
		table.Met(max(acmr[0]/peerACMR[0], acmr[1]/peerACMR[1]) <= 1.03)))
}
