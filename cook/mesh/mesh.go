// Package mesh cooks meshes. It welds each primitive, makes the normals and
// tangents that it lacks, orders it for the GPU, adds levels of detail, and stores
// its attributes in fewer bits where that does not show.
//
// Every attribute and every triangle of the source is kept. The cooker keeps no
// state, and may run many jobs at once.
//
// Levels of detail are lists of indices into the same vertices. Borders, seams and
// hard edges only slide along themselves, and vertices where primitives meet stay,
// so any two levels fit together. Holes and loose pieces stay, so leaves get few
// levels. A level's error is measured at each removed vertex, with a margin, and is
// not a proven bound.
package mesh

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/mesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// Cooker returns the cooker of meshes.
func Cooker() cooker.Cooker {
	return cooker.Cooker{Type: resource.TypeMesh, Version: 2, Memory: memory, Effort: cooker.PerByte(60), Cook: cook}
}

// memory allows for the worst case, which the header cannot rule out: a mesh
// without normals, where every corner becomes a vertex.
func memory(properties resource.Value, payloadSize int64) int64 {
	const (
		perCorner = 150 // Indices, generated attributes, and the scratch of the largest step.
		copies    = 3   // Of a vertex: before and after ordering, and in the result.
		perMorph  = 24  // Generated normals and tangents.
	)
	var m resource.Mesh
	if resource.Decode(properties, &m) != nil || m.Vertices <= 0 {
		return 1<<16 + 32*payloadSize
	}
	triangles := min(max(int64(m.Triangles), 0), payloadSize/12)
	vertices := min(int64(m.Vertices), payloadSize/12+1)
	perVertex := (payloadSize-12*triangles)/vertices + perMorph*int64(len(m.Weights))
	return 1<<16 + int64(len(m.Materials))<<14 + payloadSize + max(3*triangles, vertices)*(perCorner+copies*perVertex)
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	var properties resource.Mesh
	if err := resource.Decode(job.Properties, &properties); err != nil {
		return nil, err
	}
	var geometry resource.Geometry
	if _, err := resource.Unpack(job.Payload, &geometry); err != nil {
		return nil, err
	}
	if job.Variant.Usage() == resource.UsageCollision {
		return cookCollision(&geometry)
	}
	parts := make([]*part, len(geometry.Primitives))
	each := func(do func(i int) error) error {
		errs := make([]error, len(parts))
		job.Parallel(len(parts), func(i int) {
			if ctx.Err() == nil {
				errs[i] = do(i)
			}
		})
		return cmp.Or(ctx.Err(), cmp.Or(errs...))
	}

	err := each(func(i int) error {
		parts[i] = newPart(&geometry.Primitives[i])
		if err := check(parts[i], i); err != nil {
			return err
		}
		return parts[i].prepare(ctx)
	})
	if err != nil {
		return nil, err
	}
	box := bounds(parts)
	format := format{quantize: properties.Quantize}
	if format.positions, err = positionGrid(ctx, parts, box, properties.Quantize); err != nil {
		return nil, err
	}
	if properties.LODs > 0 {
		if err := lockShared(ctx, parts); err != nil {
			return nil, err
		}
	}

	cooked := resource.CookedMesh{
		Bounds:     resource.Bounds{Min: [3]float32(box.Min[:]), Max: [3]float32(box.Max[:])},
		Primitives: make([]resource.CookedPrimitive, len(parts)),
		Variants:   make(map[string][]resource.Ref, len(properties.Variants)),
		Weights:    properties.Weights,
		Extras:     properties.Extras,
	}
	for name, materials := range properties.Variants {
		cooked.Variants[name] = resized(materials, len(parts))
	}
	materials := resized(properties.Materials, len(parts))
	err = each(func(i int) error {
		p, out := parts[i], &cooked.Primitives[i]
		var levels []resource.LOD
		err := together(job, len(p.indices)/3,
			func() (err error) {
				levels, err = p.levels(ctx, job, properties.LODs)
				return err
			},
			func() (err error) {
				*out, err = p.encode(ctx, format)
				return err
			})
		out.Material, out.LODs, parts[i] = materials[i], levels, nil
		return err
	})
	if err != nil {
		return nil, err
	}
	return resource.Pack(&cooked)
}

// together takes steps over some triangles, at once if those are worth another worker.
func together(job *cooker.Job, triangles int, steps ...func() error) error {
	const worthwhile = 2048
	errs := make([]error, len(steps))
	do := func(i int) { errs[i] = steps[i]() }
	if triangles >= worthwhile {
		job.Parallel(len(steps), do)
	} else {
		for i := range steps {
			do(i)
		}
	}
	return cmp.Or(errs...)
}

// check returns what is wrong with a primitive, or nil.
func check(p *part, index int) error {
	if cause := p.fault(); cause != "" {
		return diag.Errorf("mesh.value", "%s", cause).At("primitives.%d", index).Fix("repair the mesh in the program that made it, and export it again")
	}
	return nil
}

// resized gives an edited list of materials one entry for each primitive.
func resized(materials []resource.Ref, primitives int) []resource.Ref {
	sized := make([]resource.Ref, primitives)
	copy(sized, materials)
	return sized
}

func bounds(parts []*part) mesh.Box {
	var box mesh.Box
	if i := slices.IndexFunc(parts, func(p *part) bool { return p.vertices > 0 }); i >= 0 {
		box = parts[i].box
	}
	for _, p := range parts {
		if p.vertices > 0 {
			box = box.Union(p.box)
		}
	}
	return box
}
