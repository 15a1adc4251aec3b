// Package svg imports SVG drawings as icons.
//
// The payload is the SVG text, which the cook draws. Import reads all of it, so
// that what cannot be drawn is named at once. It may be called concurrently.
package svg

import (
	"context"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/svg"
	"github.com/gibbon-engine/gibbon/resource"
)

// maxUnits is the largest side of a drawing. Below it, one that is too large
// for a texture can still be cooked at a smaller width.
const maxUnits = 500_000

// Importer returns the importer of SVG files.
func Importer() importer.Importer {
	return importer.Importer{
		Name:       "svg",
		Version:    1,
		Extensions: []string{".svg", ".svgz"},
		Sniff:      svg.Sniff,
		Text:       true,
		Import:     importIcon,
	}
}

func importIcon(ctx context.Context, source importer.Source) (importer.Result, error) {
	text, err := svg.Text(source.Data)
	if err != nil {
		return importer.Result{}, err
	}
	d, err := svg.Parse(ctx, text)
	if err != nil {
		return importer.Result{}, err
	}
	if max(d.Width, d.Height) > maxUnits {
		return importer.Result{}, diag.Errorf(svg.CodeLimit, "the drawing is %.6g×%.6g pixels, and the limit is %d a side", d.Width, d.Height, maxUnits).
			Fix("give its <svg> element a smaller width and height")
	}
	icon := resource.Default[resource.Icon]()
	icon.DrawingWidth, icon.DrawingHeight, icon.ImagePixels = d.Width, d.Height, d.ImagePixels
	notes := d.Warnings
	if width, height := icon.Size(); max(width, height) > svg.MaxSide {
		notes = append(notes, diag.Warningf(svg.CodeLimit, "at %d×%d pixels the drawing is too large to cook at its own size", width, height).
			Fix("choose a smaller one with width=N"))
	}
	return importer.Single(source, resource.TypeIcon, &icon, text, notes...)
}
