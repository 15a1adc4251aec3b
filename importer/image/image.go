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
	"github.com/gibbon-engine/gibbon/internal/fastjpeg"
	"github.com/gibbon-engine/gibbon/internal/fastpng"
	"github.com/gibbon-engine/gibbon/internal/icc"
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
			return importer.Single(source, resource.TypeTexture, texture, source.Data, append(notes, profileNotes(texture, source.Data)...)...)
		},
	}
}

// profileNotes says what becomes of a colour profile other than sRGB.
func profileNotes(t *resource.Texture, data []byte) []diag.Diagnostic {
	if t.Hint != "" && t.Hint != resource.UsageColor || t.Bits == 32 {
		return nil
	}
	profile := imagefile.Profile(data)
	switch space, err := icc.Parse(profile); {
	case err != nil:
		return []diag.Diagnostic{diag.Warningf("image.profile", "its colour profile %.80q cannot be applied, so its colours may be off", icc.Name(profile)).
			Fix("convert it to sRGB in an image editor")}
	case space != nil:
		return []diag.Diagnostic{diag.Notef("image.profile", "it is converted from %.80q to sRGB, except in materials, which ignore profiles as glTF does", icc.Name(profile)).
			Fix("set profile=convert or profile=ignore to treat all uses alike")}
	}
	return nil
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
	t := resource.Default[resource.Texture]()
	t.Container, t.Width, t.Height, t.Faces, t.Layers, t.Bits = info.Container, info.Width, info.Height, info.Faces, info.Layers, info.Bits
	t.Hint = hint(name, info)
	// For a small image the cook's estimate of its memory hardly matters.
	const small = 512 * 512
	if t.Width*t.Height <= small {
		return &t, notes, nil
	}
	if r, ok := fastpng.Open(data); ok {
		t.Streams, t.Opaque = true, r.Opaque()
		r.Close()
	} else if r, ok := fastjpeg.Open(data); ok {
		t.Streams, t.Opaque = true, true
		r.Close()
	}
	return &t, notes, nil
}
