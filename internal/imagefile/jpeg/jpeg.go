// Package jpeg checks JPEG files without decoding them, and decodes them with
// image/jpeg. Chroma is upsampled and converted as libjpeg does by default, so
// that a texture looks as it did in the artist's tools.
//
// All functions may be called concurrently.
package jpeg

import (
	"bytes"
	"errors"
	"image"
	stdjpeg "image/jpeg"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Sniff reports whether data starts as a JPEG file does.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte{0xff, markerSOI, 0xff}) }

// Probe reads the segments before the first scan.
func Probe(data []byte) (raster.Info, error) {
	w := walker{data: data}
	err := w.walk(false)
	return w.info, err
}

// Check walks every segment and scan to the end of the image. JPEG has no
// checksum, so altered bytes that leave the markers whole are found, if at all,
// by Decode.
func Check(data []byte) (raster.Info, error) {
	w := walker{data: data}
	err := w.walk(true)
	if err == nil {
		_, err = stdjpeg.DecodeConfig(bytes.NewReader(data))
		err = explain(err)
	}
	return w.info, err
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	if _, err := Check(data); err != nil {
		return nil, err
	}
	m, err := stdjpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, explain(err)
	}
	if planes, ok := m.(*image.YCbCr); ok {
		return raster.One(fromYCbCr(planes), nil)
	}
	return raster.One(raster.FromImage(m))
}

func explain(err error) error {
	if feature, ok := errors.AsType[stdjpeg.UnsupportedError](err); ok {
		return raster.Unsupported("this JPEG file's %s", string(feature))
	}
	if err != nil {
		return raster.Damaged("%w", err)
	}
	return nil
}
