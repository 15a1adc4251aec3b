// Package icon cooks SVG drawings to textures: to a picture, or to a distance
// field where the drawing has one colour.
//
// The bytes depend on the drawing and its properties alone, never on the CPU or
// on the number of workers. Any number of cooks may run at once.
package icon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/texture"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/msdf"
	"github.com/gibbon-engine/gibbon/internal/outline"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/svg"
	"github.com/gibbon-engine/gibbon/resource"
)

// Version rises whenever the same drawing and properties cook to other bytes.
const Version = 3

// Cooker returns the cooker of icons.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeIcon,
		Version: Version,
		Codecs: []string{
			"std", "golang.org/x/image", "github.com/tdewolff/parse/v2", texture.Codec(), fmt.Sprint("imagefile ", imagefile.Version),
		},
		UsesQuality: true,
		Memory:      memory,
		Effort:      effort,
		Cook:        cook,
	}
}

func memory(properties resource.Value, payloadSize int64) int64 {
	var icon resource.Icon
	if resource.Decode(properties, &icon) != nil {
		return payloadSize // The cook stops at the same error.
	}
	width, height, err := size(&icon)
	if err != nil {
		return payloadSize
	}
	// The picture, its chain of mips and the result.
	total := payloadSize + 15*int64(width)*int64(height) + svg.Memory(width, height, payloadSize, max(icon.ImagePixels, 0))
	if icon.MSDF {
		total += msdf.Memory(width, height)
	}
	return total
}

// effort follows the benchmarks' row for icons: most of a millisecond at 128 pixels square.
func effort(payloadSize int64, quality cooker.Quality, properties func() resource.Value) time.Duration {
	var icon resource.Icon
	if resource.Decode(properties(), &icon) != nil {
		return 0
	}
	width, height, _ := size(&icon) // The cook stops at the same error.
	pixels := int64(width) * int64(height)
	if icon.MSDF {
		pixels *= 4
	}
	return time.Duration(50*payloadSize) + texture.Effort(pixels+max(icon.ImagePixels, 0), quality)
}

func size(icon *resource.Icon) (width, height int, err error) {
	limit := svg.MaxSide
	if icon.MSDF {
		limit = msdf.MaxSide
	}
	if width, height = icon.Size(); max(width, height) > limit {
		err = diag.Errorf(svg.CodeLimit, "the texture would be %d×%d, and the limit is %d a side", width, height, limit).
			Fix("choose a smaller size with width=N")
	}
	return width, height, err
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	var icon resource.Icon
	if err := resource.Decode(job.Properties, &icon); err != nil {
		return nil, err
	}
	width, height, err := size(&icon)
	if err != nil {
		return nil, err
	}
	d, err := svg.Parse(ctx, job.Payload)
	if err != nil {
		return nil, err
	}
	if len(d.Losses) > 0 && !icon.Partial {
		return nil, incomplete(d.Losses)
	}
	// They were shown at import, but a build should not look clean with parts missing.
	job.Notes = append(job.Notes, d.Warnings...)
	picture := &pixel.Image{Width: width, Height: height, U8: job.Buffer(4 * width * height)}
	if icon.MSDF {
		return cookField(ctx, job, d, &icon, picture)
	}
	if err := d.Render(ctx, picture, job.Parallel); err != nil {
		return nil, err
	}
	return texture.Encode(ctx, job, picture, texture.Settings{Usage: icon.Usage, Hint: resource.UsageUI, Compress: icon.Compress, Mips: icon.Mips})
}

// incomplete is the error of a drawing that would ship with parts missing.
func incomplete(losses []diag.Diagnostic) error {
	errs := make([]error, len(losses))
	for i, d := range losses {
		d.Severity = diag.Error
		errs[i] = d.Fix("%s, or set partial=true to ship the drawing as it comes out", cmp.Or(d.Remedy, "correct them"))
	}
	return errors.Join(errs...)
}

func cookField(ctx context.Context, job *cooker.Job, d *svg.Drawing, icon *resource.Icon, picture *pixel.Image) ([]byte, error) {
	regions, err := d.Silhouette(ctx, picture.Width, picture.Height)
	if err != nil {
		return nil, err
	}
	shapes := make([]msdf.Shape, len(regions))
	for i := range regions {
		shapes[i] = msdf.Shape{Path: &regions[i].Path, Matrix: outline.Identity(), Rule: regions[i].Rule}
	}
	field := &image.NRGBA{Pix: picture.U8, Stride: 4 * picture.Width, Rect: image.Rect(0, 0, picture.Width, picture.Height)}
	if err := new(msdf.Generator).Generate(field, float64(icon.DistanceRange), shapes...); err != nil {
		return nil, diag.Errorf(svg.CodeLimit, "%w", err).Fix("simplify the drawing, or set msdf=false")
	}
	if usage := job.Variant.Usage(); usage != "" && usage != resource.UsageUI {
		job.Notes = append(job.Notes, diag.Warningf("icon.msdf", "a material uses this icon as %s, and sees distances instead of a picture", usage).
			Fix("set msdf=false, or give the material a copy of the icon"))
	}
	// All four channels are distances, whatever the referring slot makes of alpha.
	plain := *job
	plain.Variant = 0
	settings := texture.Settings{Usage: resource.UsageData, Compress: "false", Mips: "false", DistanceRange: icon.DistanceRange}
	if icon.Mips == "true" {
		settings.Mips = icon.Mips
	}
	return texture.Encode(ctx, &plain, picture, settings)
}
