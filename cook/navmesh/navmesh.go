// Package navmesh cooks navmeshes: it gathers what stands still in a level, and has
// internal/navmesh bake that.
package navmesh

import (
	"context"
	"errors"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/navmesh"
	"github.com/gibbon-engine/gibbon/resource"
)

// Cooker returns the cooker of navmeshes.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type: resource.TypeNavMesh, Version: 1, Reads: []string{resource.TypeScene, resource.TypeMesh}, Cook: cook,
		// No header says how often each mesh is placed, or how much ground there is.
		Memory: func(_ resource.Value, payloadSize int64) int64 { return 32<<20 + 4*payloadSize },
		Effort: func(payloadSize int64, _ cooker.Quality, _ func() resource.Value) time.Duration {
			return 100*time.Millisecond + 10*time.Duration(payloadSize)
		},
	}
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	var p resource.NavMesh
	if err := resource.Decode(job.Properties, &p); err != nil {
		return nil, err
	}
	if p.Cell == 0 {
		p.Cell = p.Radius / 4
	}
	shapes, err := gather(ctx, job, &p)
	if err != nil {
		return nil, err
	}
	mesh, err := navmesh.Bake(ctx, shapes, navmesh.Options{
		Radius: float64(p.Radius), Height: float64(p.Height), Slope: float64(p.Slope), Step: float64(p.Step),
		Cell: float64(p.Cell), Detail: float64(p.Detail), Island: float64(p.Island), Parallel: job.Parallel, Recall: job.Recall,
	})
	if errors.Is(err, navmesh.ErrLimit) {
		return nil, tooLarge(err)
	} else if err != nil {
		return nil, err
	}
	switch empty := diag.Warningf("navmesh.empty", "the level has no ground that the agent can stand on"); {
	case p.Level.IsZero():
		job.Notes = append(job.Notes, diag.Warningf("navmesh.empty", "it names no level").At("level").Fix("run `gibbon set NAVMESH level=SCENE`"))
	case len(shapes) == 0:
		job.Notes = append(job.Notes, empty.Fix("give it meshes or colliders that stand still, and that `from` includes"))
	case len(mesh.Indices) == 0:
		job.Notes = append(job.Notes, empty.Fix("see that its floors face up, and that the radius, height and island suit its scale"))
	}
	return resource.Pack(&resource.CookedNavMesh{
		Radius: p.Radius, Height: p.Height, Step: p.Step, Cell: p.Cell, Positions: mesh.Positions, Indices: mesh.Indices, Across: mesh.Across,
	})
}

func tooLarge(err error) error {
	return diag.Errorf("limit.navmesh", "%w", err).Fix("give far scenery a navsurface that is ignored, raise the cell, or divide the level")
}
