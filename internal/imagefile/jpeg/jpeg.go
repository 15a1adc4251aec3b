// Package jpeg checks JPEG files without decoding them, and decodes them with
// image/jpeg. Chroma is upsampled and converted as libjpeg does by default, so
// that a texture looks as it did in the artist's tools.
//
// A slower decoder of our own takes the files that image/jpeg refuses or gets
// wrong: unusual sampling, and restart markers in a subsampled progressive file.
//
// All functions may be called concurrently.
package jpeg

import (
	"bytes"
	"errors"
	"image"
	stdjpeg "image/jpeg"
	"slices"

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

// Profile returns the file's ICC profile, or nil.
func Profile(data []byte) (profile []byte) {
	w := walker{data: data}
	_ = w.walk(false) // Decoding reports a fault.
	slices.SortStableFunc(w.profile, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	for _, segment := range w.profile {
		profile = append(profile, segment[2:]...)
	}
	return profile
}

// Check walks every segment and scan to the end of the image. JPEG has no
// checksum, so altered bytes that leave the markers whole are found, if at all,
// by Decode.
func Check(data []byte) (raster.Info, error) {
	w := walker{data: data}
	_, err := w.check()
	return w.info, err
}

// check walks the whole file, and reports whether image/jpeg decodes it rightly.
func (w *walker) check() (regular bool, err error) {
	if err := w.walk(true); err != nil {
		return false, err
	}
	if w.miscounted || w.maxH*w.maxV > 1 && (len(w.components) == 4 || !w.hasLuma()) {
		return false, nil
	}
	_, err = stdjpeg.DecodeConfig(bytes.NewReader(w.data))
	if _, ratio := errors.AsType[stdjpeg.UnsupportedError](err); ratio { // The walk has refused all else that it lacks.
		return false, nil
	}
	return true, explain(err)
}

// hasLuma reports whether the first three components are YCbCr.
func (w *walker) hasLuma() bool {
	switch c := w.components; {
	case len(c) == 3 && w.jfif:
		return true
	case len(c) == 1, w.adobe && w.transform == 0:
		return false
	default:
		return c[0].id != 'R' || c[1].id != 'G' || c[2].id != 'B'
	}
}

// Decode returns the image as stored.
func Decode(data []byte) ([]*pixel.Image, error) {
	w := walker{data: data}
	if regular, err := w.check(); err != nil {
		return nil, err
	} else if !regular {
		return raster.One(decodeIrregular(data))
	}
	// image/jpeg passes over codes that are left when the image is full, which is how most damage
	// to a sequential file shows. In a progressive one it trips the later scans.
	if !w.progressive {
		if _, err := coefficients(data); err != nil {
			return nil, err
		}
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
