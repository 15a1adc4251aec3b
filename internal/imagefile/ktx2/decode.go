package ktx2

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"

	"github.com/klauspost/compress/zstd"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/basis"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/imagefile/texel"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Check undoes the supercompression, and decodes the formats whose blocks can be illegal.
func Check(data []byte) (raster.Info, error) {
	f, err := parse(data)
	if err == nil && (f.info.Transcoded || f.format.Codec == texel.ASTC) {
		_, err = Decode(data)
		return f.info, err
	}
	for mip := 0; mip < len(f.mips) && err == nil; mip++ {
		_, err = f.texels(mip)
	}
	return f.info, err
}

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

func (f *file) transcode(data []byte) (images []*pixel.Image, err error) {
	ctx := context.Background()
	source, err := basis.Open(ctx, basicOnly(data), f.info.Bytes())
	if missing, ok := errors.AsType[*addon.MissingError](err); ok {
		return nil, diag.Errorf("addon.missing", "Basis Universal textures need the add-on %s, which is not installed", missing.Name).Fix("%s", missing.Remedy)
	} else if errors.Is(err, basis.ErrDamaged) {
		return nil, raster.Damaged("%w", err)
	} else if err != nil {
		return nil, diag.Errorf("addon.damaged", "%w", err)
	}
	defer source.Close(ctx)
	for mip := range f.info.Mips {
		width, height := f.info.MipSize(mip)
		for n := range f.info.Layers * f.info.Faces {
			m := pixel.New(width, height, pixel.U8)
			if err := source.Decode(ctx, m.U8, mip, n/f.info.Faces, n%f.info.Faces); err != nil {
				return nil, raster.Damaged("%w", err).At("mip %d", mip)
			}
			images = append(images, m)
		}
	}
	return images, nil
}

// basicOnly returns a parsed file with only its first descriptor block, since the transcoder refuses others.
func basicOnly(data []byte) []byte {
	const offsetAt, lengthAt, blockAt = 48, 52, 10 // of the descriptor in the header, and of the block's size in it
	order := binary.LittleEndian
	at := order.Uint32(data[offsetAt:])
	if size := 4 + uint32(order.Uint16(data[at:][blockAt:])); size < order.Uint32(data[lengthAt:]) {
		data = bytes.Clone(data)
		order.PutUint32(data[lengthAt:], size)
		order.PutUint32(data[at:], size)
	}
	return data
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
	switch texels = f.mips[mip]; f.scheme {
	case schemeZstd:
		texels, err = unzstd(texels, f.mipBytes(mip))
	case schemeZlib:
		texels, err = new(raster.Inflater).Inflate(nil, texels, f.mipBytes(mip))
	}
	if err != nil {
		return nil, raster.Damaged("the supercompressed texels are unreadable: %w", err).At("mip %d", mip)
	}
	return texels, nil
}

func unzstd(stored []byte, size int) ([]byte, error) {
	const largestWindow = 128 << 20 // that of the highest level
	r, err := zstd.NewReader(bytes.NewReader(stored),
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(largestWindow))
	if err != nil {
		return nil, err
	}
	defer r.Close()
	texels, err := raster.Expand(nil, r, size, len(stored))
	if err != nil {
		return nil, err
	}
	return texels, raster.Drained(r)
}
