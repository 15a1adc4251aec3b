// Package tiff reads the first image of a TIFF file: grey, palette, RGB or CMYK,
// with or without alpha, in integers of up to 16 bits or floats, in strips or
// tiles, interleaved or planar. All functions may be called concurrently.
//
// golang.org/x/image/tiff supplies LZW only. Its reader refuses floats and the
// alpha channel as Photoshop saves it, and misreads planar files.
package tiff

import (
	"encoding/binary"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/imagefile/exif"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// The tags, from the TIFF 6.0 specification.
const (
	tagWidth        exif.Tag = 256
	tagHeight       exif.Tag = 257
	tagBits         exif.Tag = 258
	tagCompression  exif.Tag = 259
	tagPhotometric  exif.Tag = 262
	tagFillOrder    exif.Tag = 266
	tagStripOffsets exif.Tag = 273
	tagSamples      exif.Tag = 277
	tagStripRows    exif.Tag = 278
	tagStripSizes   exif.Tag = 279
	tagPlanar       exif.Tag = 284
	tagPredictor    exif.Tag = 317
	tagColourMap    exif.Tag = 320
	tagTileWidth    exif.Tag = 322
	tagTileHeight   exif.Tag = 323
	tagTileOffsets  exif.Tag = 324
	tagTileSizes    exif.Tag = 325
	tagExtraSamples exif.Tag = 338
	tagSampleFormat exif.Tag = 339
	tagProfile      exif.Tag = 34675
)

// The values of the tags that they are named after.
const (
	compressionNone       = 1
	compressionLZW        = 5
	compressionDeflate    = 8
	compressionPackBits   = 32773
	compressionOldDeflate = 32946

	photometricWhiteIsZero = 0
	photometricBlackIsZero = 1
	photometricRGB         = 2
	photometricPalette     = 3
	photometricCMYK        = 5

	predictorNone       = 1
	predictorDifference = 2
	predictorFloat      = 3

	extraPremultiplied = 1

	sampleFormatUnsigned = 1
	sampleFormatFloat    = 3
)

const maxSamples = 64

// Sniff reports whether data starts as a TIFF file does.
func Sniff(data []byte) bool {
	return len(data) >= 4 && (string(data[:4]) == "II*\x00" || string(data[:4]) == "MM\x00*")
}

// Probe reads the first directory, and checks that each strip or tile lies in the file.
func Probe(data []byte) (raster.Info, error) {
	f, err := parse(data)
	return f.info, err
}

// Profile returns the file's ICC profile, or nil.
func Profile(data []byte) []byte {
	d, _ := exif.Parse(data) // Decoding reports a fault.
	return d.Values(tagProfile).Bytes
}

type file struct {
	info                                raster.Info
	order                               binary.ByteOrder
	photometric, compression, predictor int
	bits, samples, colours              int
	float, premultiplied                bool
	colourMap                           exif.Values

	// A block is a strip or a tile of one plane.
	blockWidth, blockHeight int
	across, down, planes    int
	offsets, sizes          exif.Values
}

func parse(data []byte) (f file, err error) {
	d, err := exif.Parse(data)
	if err != nil {
		return f, err
	}
	if err := f.readFormat(d); err != nil {
		return f, err
	}
	f.info = raster.Flat(d.Value(tagWidth, 0), d.Value(tagHeight, 0), max(f.bits, 8))
	f.info.Orientation = d.Orientation()
	if f.float {
		f.info.Bits = 32
	}
	if f.samples > f.colours+1 {
		f.info.Note = "only the first of the extra channels is used, as alpha"
	} else if d.More {
		f.info.Note = "only the first of the file's images is used"
	}
	if err := f.info.Check(); err != nil {
		return f, err
	}
	return f, f.readBlocks(d, len(data))
}

func (f *file) readFormat(d exif.Directory) error {
	f.order, f.bits, f.samples = d.Order, d.Value(tagBits, 1), d.Value(tagSamples, 1)
	f.photometric, f.compression = d.Value(tagPhotometric, photometricBlackIsZero), d.Value(tagCompression, compressionNone)
	f.premultiplied, f.colourMap = d.Value(tagExtraSamples, 0) == extraPremultiplied, d.Values(tagColourMap)
	f.predictor = predictorNone
	switch f.compression {
	case compressionLZW, compressionDeflate, compressionOldDeflate:
		f.predictor = d.Value(tagPredictor, predictorNone)
	case compressionNone, compressionPackBits:
	case 2, 3, 4:
		return raster.Unsupported("TIFF with fax compression")
	case 6, 7:
		return raster.Unsupported("TIFF with JPEG compression")
	default:
		return raster.Unsupported("TIFF compression %d", f.compression)
	}
	format := d.Value(tagSampleFormat, sampleFormatUnsigned)
	f.float = format == sampleFormatFloat
	if depths := map[int][]int{sampleFormatUnsigned: {1, 2, 4, 8, 16}, sampleFormatFloat: {16, 32}}; !slices.Contains(depths[format], f.bits) {
		return raster.Unsupported("TIFF with %d-bit samples of format %d", f.bits, format)
	}
	switch p := f.photometric; {
	case p == photometricBlackIsZero, p == photometricWhiteIsZero && !f.float:
		f.colours = 1
	case p == photometricPalette && f.bits <= 8 && f.colourMap.Len() == 3<<f.bits:
		f.colours = 1
	case p == photometricRGB:
		f.colours = 3
	case p == photometricCMYK && !f.float && f.samples == 4:
		f.colours = 4
	default:
		return raster.Unsupported("TIFF with photometric interpretation %d and %d samples of %d bits", p, f.samples, f.bits)
	}
	all := d.Values(tagBits)
	for i := range all.Len() {
		if all.At(i) != f.bits {
			return raster.Unsupported("TIFF with channels of different depths")
		}
	}
	switch {
	case f.samples < f.colours || f.samples > maxSamples:
		return raster.Damaged("a pixel of %d colours cannot have %d samples", f.colours, f.samples)
	case d.Value(tagFillOrder, 1) != 1:
		return raster.Unsupported("TIFF with reversed bits")
	case f.predictor != predictorNone && f.predictor != predictorDifference && (f.predictor != predictorFloat || !f.float):
		return raster.Unsupported("TIFF predictor %d", f.predictor)
	}
	return nil
}

func (f *file) readBlocks(d exif.Directory, fileSize int) error {
	f.blockWidth, f.blockHeight = f.info.Width, min(d.Value(tagStripRows, f.info.Height), f.info.Height)
	f.offsets, f.sizes = d.Values(tagStripOffsets), d.Values(tagStripSizes)
	smallest := 1
	if tiles := d.Values(tagTileOffsets); tiles.Len() > 0 {
		smallest = 8
		f.blockWidth, f.blockHeight = d.Value(tagTileWidth, 0), d.Value(tagTileHeight, 0)
		f.offsets, f.sizes = tiles, d.Values(tagTileSizes)
	}
	if min(f.blockWidth, f.blockHeight) < smallest || max(f.blockWidth, f.blockHeight) > pixel.MaxSide {
		return raster.Damaged("a strip or tile cannot be %d×%d", f.blockWidth, f.blockHeight)
	}
	f.across, f.down, f.planes = (f.info.Width-1)/f.blockWidth+1, (f.info.Height-1)/f.blockHeight+1, 1
	if d.Value(tagPlanar, 1) == 2 {
		f.planes = f.samples
	}
	count := f.across * f.down * f.planes
	if min(f.offsets.Len(), f.sizes.Len()) < count {
		return raster.Damaged("the directory lists %d of %d strips or tiles", min(f.offsets.Len(), f.sizes.Len()), count)
	}
	for i := range count {
		if f.offsets.At(i)+f.sizes.At(i) > fileSize {
			return raster.Short("its pixels").At("strip or tile %d", i)
		}
	}
	inflation := raster.MaxInflation
	switch f.compression {
	case compressionNone:
		inflation = 1
	case compressionPackBits:
		inflation = 64
	case compressionLZW:
		inflation = 4096 * 8 / 12 // the longest string in the longest code
	}
	return f.info.Holds(fileSize, int64(f.rowBytes()*f.across*f.planes*f.info.Height/inflation))
}

// rowBytes returns the size of a row of a block.
func (f *file) rowBytes() int { return (f.blockWidth*f.samples/f.planes*f.bits + 7) / 8 }
