// Package image imports image files as textures.
//
// The payload is the file as it came: import checks it, and the cook decodes it.
// The content decides the format, not the extension. All functions may be
// called concurrently.
package image

import (
	"context"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/resource"
)

// Importer returns the importer of image files.
func Importer() importer.Importer {
	return importer.Importer{
		Name:    "image",
		Version: 1,
		Extensions: []string{
			".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".tga", ".bmp", ".tif", ".tiff", ".hdr", ".exr", ".dds", ".ktx2",
		},
		Sniff: func(data []byte) bool {
			_, ok := imagefile.Sniff(data)
			return ok
		},
		Import: func(_ context.Context, source importer.Source) (importer.Result, error) {
			texture, notes, err := Texture(source.Name, source.Data)
			if err != nil {
				return importer.Result{}, err
			}
			return importer.Single(source, resource.TypeTexture, texture, source.Data, notes...)
		},
	}
}

// Texture checks an image file and returns the properties of the texture whose
// payload it is, with notes on what will be left out. The name, without folder
// or extension, only suggests a usage.
func Texture(name string, data []byte) (*resource.Texture, []diag.Diagnostic, error) {
	info, err := imagefile.Check(data)
	if err != nil {
		return nil, nil, err
	}
	var notes []diag.Diagnostic
	if info.Note != "" {
		notes = append(notes, diag.Notef("image.partial", "%s", info.Note))
	}
	return &resource.Texture{
		Container: info.Container,
		Width:     info.Width,
		Height:    info.Height,
		Faces:     info.Faces,
		Layers:    info.Layers,
		Bits:      info.Bits,
		Hint:      hint(name, info),
		Compress:  "auto",
		Mips:      "auto",
		Filter:    "linear",
	}, notes, nil
}
