package cook

import (
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Draft cooks the resource e as it would be with the header h, which is not
// saved. It leaves the cache alone, since a drag makes many drafts that are never
// seen again. Of the options it heeds the quality and the cookers.
func Draft(ctx context.Context, p *project.Project, options Options, e *vfs.Entry, h *resource.Header, variant resource.Variant) ([]byte, error) {
	_, properties, _, err := vfs.ContentOf(h, e.Registry())
	if err != nil {
		return nil, diag.In(e.Path, "resource.field", err)
	}
	job := &cooker.Job{Properties: properties, Variant: variantOf(e, variant), Quality: options.Quality, Spread: work.NewPool(p.Workers).Each}
	if h.Payload != nil {
		if _, job.Payload, err = p.Resource(e); err != nil {
			return nil, err
		}
	}
	cookers, chosen := options.Cookers, documentCooker()
	if cookers == nil {
		cookers = StockCookers()
	}
	if i := slices.IndexFunc(cookers, func(c cooker.Cooker) bool { return c.Type == e.Type }); i >= 0 {
		chosen = cookers[i]
	}
	data, err := chosen.Cook(ctx, job)
	if err != nil && ctx.Err() == nil {
		err = cookFault(e, err)
	}
	return data, err
}
