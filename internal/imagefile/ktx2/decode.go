package ktx2

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Decode returns the images as stored, by mip, layer and face.
func Decode(data []byte) ([]*pixel.Image, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	var images []*pixel.Image
	if f.info.Transcoded {
		images, err = f.transcode(data)
	} else {
		images, err = f.unpack()
	}
	for _, m := range images {
		for _, pattern := range f.swizzles {
			raster.Swizzle(m, pattern)
		}
		if f.premultiplied {
			raster.Unpremultiply(m)
		}
	}
	return images, err
}

func (f *file) transcode([]byte) ([]*pixel.Image, error) {
	return nil, raster.Unsupported("Basis Universal")
}

func (f *file) unpack() (images []*pixel.Image, err error) {
	for mip := range f.mips {
		texels, err := f.texels(mip)
		if err != nil {
			return nil, err
		}
		width, height := f.info.MipSize(mip)
		for range f.info.Layers * f.info.Faces {
			m, err := f.format.Decode(texels, width, height)
			if err != nil {
				return nil, err
			}
			images, texels = append(images, m), texels[f.format.Bytes(width, height):]
		}
	}
	return images, nil
}

// texels returns a mip with its supercompression undone.
func (f *file) texels(mip int) (texels []byte, err error) {
	stored := f.mips[mip]
	var r io.Reader
	switch f.scheme {
	case schemeZstd:
		const largestWindow = 128 << 20 // that of the highest level
		var z *zstd.Decoder
		z, err = zstd.NewReader(bytes.NewReader(stored),
			zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(largestWindow))
		if err == nil {
			defer z.Close()
		}
		r = z
	case schemeZlib:
		r, err = zlib.NewReader(bytes.NewReader(stored))
	default:
		return stored, nil
	}
	if err == nil {
		texels, err = raster.Expand(r, f.mipBytes(mip), len(stored))
	}
	if err != nil {
		return nil, raster.Damaged("the supercompressed texels are unreadable: %w", err).At("mip %d", mip)
	}
	return texels, nil
}
