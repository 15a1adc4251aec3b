package workspace

import (
	"context"

	"github.com/gibbon-engine/gibbon/bake"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Bake is `gibbon bake`, of the scenes as they are saved. It traces on a device of its own.
func (w *Workspace) Bake(done Done) {
	w.operate("Baking light", func(ctx context.Context, p *project.Project) (*project.Changes, error) {
		return bake.Run(ctx, p, bake.Options{Cook: w.Cook})
	}, func(c *project.Changes, err error) {
		baked := len(c.Added)
		for _, info := range c.Updated {
			if info.Type == resource.TypeProbes {
				baked++
			}
		}
		if err == nil {
			w.Log.Say("Baked %s", Count(baked, "scene"))
		}
		done(c, err)
	})
}
