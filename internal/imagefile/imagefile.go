// Package imagefile reads image files of every supported format into
// [pixel.Image]s. The content decides the format; no name is involved.
//
// Sizes are checked against the limits in package raster, and against what the
// file's bytes could possibly hold, before anything is allocated. Errors are
// diagnostics that name no file. The same file gives the same pixels on every
// machine. No function changes or keeps its input, and all may be called
// concurrently.
//
// Channels of more than 8 bits stay 16-bit, and floats stay floats. Alpha is
// straight, so premultiplied colour is divided by it. CMYK is converted without a
// profile. Of an animation, or of several pages, parts or layers, the first is read
// (in EXR, Blender's combined pass), and a 3D texture's slices become layers.
package imagefile

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile/bmp"
	"github.com/gibbon-engine/gibbon/internal/imagefile/dds"
	"github.com/gibbon-engine/gibbon/internal/imagefile/exr"
	"github.com/gibbon-engine/gibbon/internal/imagefile/jpeg"
	"github.com/gibbon-engine/gibbon/internal/imagefile/ktx2"
	"github.com/gibbon-engine/gibbon/internal/imagefile/png"
	"github.com/gibbon-engine/gibbon/internal/imagefile/radiance"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/tga"
	"github.com/gibbon-engine/gibbon/internal/imagefile/tiff"
	"github.com/gibbon-engine/gibbon/internal/imagefile/webp"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Version rises whenever a file decodes to other pixels than before. It belongs
// in the key of any action that decodes.
const Version = 3

// Info is what a file's header says. Its size is the one shown, after orientation.
type Info = raster.Info

// Picture is a decoded file: upright, top row first, with straight alpha.
type Picture struct {
	Info
	// Images holds each mip in turn from the largest, a mip each layer, and a
	// layer each face. Most files have one.
	Images []*pixel.Image
}

// Image returns one face of one layer of a mip.
func (p *Picture) Image(mip, layer, face int) *pixel.Image {
	return p.Images[(mip*p.Layers+layer)*p.Faces+face]
}

// IgnoreEXIF turns a picture back that Decode turned upright by its EXIF block. The
// order of rows that other formats state is part of how they are stored, and stands.
func (p *Picture) IgnoreEXIF() {
	if p.Container != "jpeg" && p.Container != "png" && p.Container != "webp" {
		return
	}
	back := p.Orientation
	if back == 6 || back == 8 { // The quarter turns undo each other, and the rest themselves.
		back = 6 + 8 - back
	}
	m := raster.Orient(p.Images[0], back)
	p.Images[0], p.Width, p.Height, p.Orientation = m, m.Width, m.Height, 1
}

// A format is one container's reader. It works in the stored orientation.
type format struct {
	container string
	sniff     func(data []byte) bool
	probe     func(data []byte) (Info, error)
	decode    func(data []byte) ([]*pixel.Image, error)
	check     func(data []byte) (Info, error)
}

func find(data []byte) (format, error) {
	for _, f := range [...]format{
		{"png", png.Sniff, png.Probe, png.Decode, png.Check},
		{"jpeg", jpeg.Sniff, jpeg.Probe, jpeg.Decode, jpeg.Check},
		{"dds", dds.Sniff, dds.Probe, dds.Decode, dds.Check},
		{"ktx2", ktx2.Sniff, ktx2.Probe, ktx2.Decode, ktx2.Check},
		{"webp", webp.Sniff, webp.Probe, webp.Decode, webp.Check},
		{"exr", exr.Sniff, exr.Probe, exr.Decode, exr.Check},
		{"hdr", radiance.Sniff, radiance.Probe, radiance.Decode, radiance.Check},
		{"tiff", tiff.Sniff, tiff.Probe, tiff.Decode, tiff.Check},
		{"bmp", bmp.Sniff, bmp.Probe, bmp.Decode, bmp.Check},
		{"tga", tga.Sniff, tga.Probe, tga.Decode, tga.Check}, // last, since it has no signature
	} {
		if f.sniff(data) {
			return f, nil
		}
	}
	return format{}, unknown(data)
}

// shown turns what a format's reader says into what this package says.
func (f format) shown(info Info, err error) (Info, error) {
	if err != nil {
		return Info{}, err
	}
	info.Container = f.container
	if info.Orientation >= 5 {
		info.Width, info.Height = info.Height, info.Width
	}
	return info, nil
}

// Sniff returns the format whose signature data, a whole file, bears.
func Sniff(data []byte) (container string, ok bool) {
	f, err := find(data)
	return f.container, err == nil
}

// Probe describes a file from its headers, and refuses one past the limits.
func Probe(data []byte) (Info, error) {
	f, err := find(data)
	if err != nil {
		return Info{}, err
	}
	return f.shown(f.probe(data))
}

// Check is Probe that also makes sure that the file is whole. PNG and JPEG are
// checked by their structure, so Decode may still find fault with them. Any other
// file that passes will decode.
func Check(data []byte) (Info, error) {
	f, err := find(data)
	if err != nil {
		return Info{}, err
	}
	return f.shown(f.check(data))
}

// Profile returns a file's ICC profile, or nil. [Decode] does not apply it.
func Profile(data []byte) []byte {
	switch {
	case png.Sniff(data):
		return png.Profile(data)
	case jpeg.Sniff(data):
		return jpeg.Profile(data)
	case webp.Sniff(data):
		return webp.Profile(data)
	case tiff.Sniff(data):
		return tiff.Profile(data)
	}
	return nil
}

// Decode returns every image of a file.
func Decode(data []byte) (*Picture, error) {
	f, err := find(data)
	if err != nil {
		return nil, err
	}
	info, err := f.shown(f.probe(data))
	if err != nil {
		return nil, err
	}
	images, err := f.decode(data)
	if err != nil {
		return nil, err
	}
	for i, m := range images {
		images[i] = raster.Orient(m, info.Orientation)
	}
	return &Picture{info, images}, nil
}

// unknown returns the error for data in no supported format, naming the format
// where it is one that artists use.
func unknown(data []byte) error {
	for _, known := range [...]struct {
		at              int
		signature, name string
	}{
		{0, "GIF8", "GIF"},
		{0, "8BPS", "Photoshop's PSD"},
		{0, "gimp xcf", "GIMP's XCF"},
		{0, "\xabKTX 11", "KTX version 1"},
		{0, "sB\x13\x00", "the .basis container"},
		{0, "qoif", "QOI"},
		{0, "\xff\x0a", "JPEG XL"},
		{4, "JXL ", "JPEG XL"},
		{4, "jP  ", "JPEG 2000"},
		{4, "ftypavi", "AVIF"},
		{4, "ftyphei", "HEIC"},
		{0, "II+\x00", "BigTIFF"},
		{0, "MM\x00+", "BigTIFF"},
	} {
		if end := known.at + len(known.signature); end <= len(data) && string(data[known.at:end]) == known.signature {
			return raster.Unsupported("%s", known.name)
		}
	}
	if len(data) == 0 {
		return raster.Damaged("the file is empty")
	}
	return diag.Errorf("image.format", "the content is not PNG, JPEG, WebP, TGA, BMP, TIFF, Radiance HDR, EXR, DDS or KTX2").
		Fix("export the image again in one of these formats")
}
