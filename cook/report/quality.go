package report

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Quality is how well a texture came through the cook.
type Quality struct {
	Format resource.Format `json:"format"`
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Mips   int             `json:"mips"`
	// PSNR compares the first image of the largest mip, in decibels, with the
	// same cook left uncompressed, over the colour channels that the format keeps. It
	// is zero where nothing was lost.
	PSNR float64 `json:"psnr"`
}

// measure returns the quality of each asset that is a texture.
func measure(ctx context.Context, state *project.State, options cook.Options, assets []cook.Asset) ([]*Quality, error) {
	qualities := make([]*Quality, len(assets))
	var refs []resource.Ref
	var textures []*Quality
	for i, a := range assets {
		if project.Fits(a.Type, resource.TypeTexture) {
			qualities[i] = new(Quality)
			refs, textures = append(refs, resource.Ref{GUID: a.GUID, Variant: a.Variant}), append(textures, qualities[i])
		}
	}
	readings, err := cook.Measure(ctx, state, options, cook.Gauge{Version: "psnr 1", Read: readQuality}, refs)
	for i := 0; err == nil && i < len(readings); i++ {
		_, err = resource.Unpack(readings[i], textures[i])
	}
	return qualities, err
}

// readQuality returns the packed [Quality] of a cooked texture.
func readQuality(ctx context.Context, cooked []byte, by cooker.Cooker, job *cooker.Job) ([]byte, error) {
	t, _, err := resource.UnpackTexture(cooked)
	if err != nil {
		return nil, err
	}
	q := Quality{Format: t.Format, Width: t.Width, Height: t.Height, Mips: t.Mips}
	if side, _ := t.Format.Block(); side > 1 {
		job.Properties = job.Properties.With("compress", resource.Text("false"))
		plain, err := by.Cook(ctx, job)
		if err == nil {
			q.PSNR, err = PSNR(cooked, plain, 0, 0)
		}
		if err != nil {
			return nil, err
		}
	}
	return resource.Pack(&q)
}
