// Package font imports TrueType and OpenType fonts and collections, and their
// WOFF and WOFF2 forms.
//
// The payload is a TrueType or OpenType file: the source itself, or what it
// unpacks to. Import describes every face and reads every outline of the first.
// It is safe for concurrent use.
package font

import (
	"context"
	"fmt"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
	"github.com/gibbon-engine/gibbon/resource"
)

// Importer returns the importer of fonts.
func Importer() importer.Importer {
	return importer.Importer{
		Name:       "font",
		Version:    1,
		Extensions: []string{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"},
		Sniff:      func(data []byte) bool { return fontfile.Container(data) != "" },
		Import:     importFont,
	}
}

func importFont(ctx context.Context, source importer.Source) (importer.Result, error) {
	properties := resource.Default[resource.Font]()
	properties.Container = fontfile.Container(source.Data)
	payload, err := unpack(properties.Container, source.Data)
	if err != nil {
		return importer.Result{}, err
	}
	fonts, err := fontfile.Split(payload)
	if err != nil {
		return importer.Result{}, err
	}
	var notes []diag.Diagnostic
	for i, tables := range fonts {
		face, err := tables.Describe()
		if err != nil {
			return importer.Result{}, err
		}
		properties.Faces = append(properties.Faces, face)
		// Many sound fonts have stale checksums, so a failed one only calls for a closer look.
		altered := tables.Altered()
		if i > 0 && altered == nil {
			continue
		}
		more, err := check(ctx, tables, &properties)
		if err != nil {
			return importer.Result{}, err
		}
		notes = append(notes, more...)
		if altered != nil {
			notes = append(notes, diag.Warningf("font.checksum", "%s fails the checksum of %s, so it was edited or damaged after it was made",
				face.Name(), strings.Join(altered, ", ")).Fix("look at its glyphs, or download it again"))
		}
	}
	if len(fonts) > 1 {
		notes = append(notes, diag.Notef("font.faces", "the file has %d faces: %s", len(fonts), properties.FaceList()).
			Fix("set face=N to cook another than the first"))
	}
	if axes := properties.Faces[0].Axes; len(axes) > 0 {
		var list []string
		for _, a := range axes {
			list = append(list, fmt.Sprintf("%s %v to %v (default %v)", a.Tag, a.Min, a.Max, a.Default))
		}
		notes = append(notes, diag.Notef("font.axes", "the font is variable: %s", strings.Join(list, ", ")).
			Fix("set axes.%s=N to cook another than the default", axes[0].Tag))
	}
	return importer.Single(source, resource.TypeFont, &properties, payload, notes...)
}

// check opens a face and reads each of its outlines.
func check(ctx context.Context, tables fontfile.Tables, properties *resource.Font) ([]diag.Diagnostic, error) {
	face, err := tables.Open()
	if err != nil {
		return nil, err
	}
	painter := face.NewPainter(properties.Size, float64(properties.DistanceRange))
	for glyph := range face.Glyphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if _, err := painter.Load(uint16(glyph)); err != nil {
			return nil, err
		}
	}
	return face.Notes, nil
}
