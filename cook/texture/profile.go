package texture

import (
	"cmp"
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/icc"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// inMaterial reports whether a job's image is laid on a model. Modelling programs heed neither its
// profile nor its EXIF orientation, so the colours and the UVs were chosen without them.
func inMaterial(job *cooker.Job) bool {
	asked := job.Variant.Usage()
	return asked != "" && asked != resource.UsageUI && asked != resource.UsageSky
}

// spaceOf returns the colour space that a job's image must be converted from, or nil.
func spaceOf(job *cooker.Job, t *resource.Texture) *icc.Space {
	asked := job.Variant.Usage()
	usage := cmp.Or(t.Usage, asked, t.Hint, resource.UsageColor)
	color := asked == resource.UsageSky || usage == resource.UsageColor || usage == resource.UsageUI
	if !color || t.Profile == "ignore" || inMaterial(job) && t.Profile != "convert" {
		return nil
	}
	space, _ := icc.Parse(imagefile.Profile(job.Payload)) // The import has named one that cannot be used.
	return space
}

// decodeIn returns a job's picture, converted from space unless that is nil. Floats are linear light whatever the profile.
func decodeIn(ctx context.Context, job *cooker.Job, space *icc.Space) (*imagefile.Picture, error) {
	picture, err := decode(ctx, job.Payload)
	if err == nil && inMaterial(job) {
		picture.IgnoreEXIF()
	}
	if err != nil || space == nil {
		return picture, err
	}
	switch m := picture.Images[0]; m.Depth { // Formats with profiles hold one.
	case pixel.U8:
		convertAll(ctx, job, m.U8, icc.Converter[uint8](space))
	case pixel.U16:
		convertAll(ctx, job, m.U16, icc.Converter[uint16](space))
	case pixel.F32:
	}
	return picture, ctx.Err()
}

func convertAll[T uint8 | uint16](ctx context.Context, job *cooker.Job, rgba []T, convert func([]T)) {
	const piece = 4 << 16
	job.Parallel((len(rgba)+piece-1)/piece, func(i int) {
		if ctx.Err() == nil {
			convert(rgba[i*piece : min((i+1)*piece, len(rgba))])
		}
	})
}
