// Package texture cooks images: it decodes them, makes their mips and encodes those for the GPU.
//
// How an image is used decides its format and its filter; see [Settings]. The bytes depend on the
// image, the settings and the quality alone, never on the CPU or on the number of workers. Any
// number of cooks may run at once.
//
// The variant says what alpha means. As opacity, it weights colour in the mips, and
// colour is bled into clear texels. With a cutoff, each mip also keeps the share of
// texels that pass it, so alpha there is meant for that test only. Mips that a DDS
// or KTX2 file supplies are encoded again, but neither filtered nor bled. Floats
// are clamped to ±65504, and NaN becomes 0. Colour in RGBA16 is linear, because
// GPUs decode sRGB only from bytes.
//
// A sky is stored as BC6H with a scale, so that a sun of up to 2²⁴ is not clipped,
// beside its convolutions at eight roughnesses, the last of which is the
// irradiance.
package texture

import (
	"context"
	"errors"
	"fmt"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// Version rises whenever the same image and settings cook to other bytes. A cooker that calls
// [Encode] lists [Codec] to follow it.
const Version = 4

// Codec names this package and its version, for [cooker.Cooker.Codecs].
func Codec() string { return fmt.Sprint("texture ", Version) }

// Cooker returns the cooker of textures.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:        resource.TypeTexture,
		Version:     Version,
		Codecs:      []string{"std", "golang.org/x/image", fmt.Sprint("imagefile ", imagefile.Version), "basis " + addon.Version("basis")},
		UsesQuality: true,
		Memory:      memory,
		Effort:      effort,
		Cook:        cook,
	}
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	var properties resource.Texture
	if err := resource.Decode(job.Properties, &properties); err != nil {
		return nil, err
	}
	settings := settingsOf(&properties)
	space := spaceOf(job, &properties)
	if job.Variant.Usage() == resource.UsageSky {
		picture, err := decodeIn(ctx, job, space)
		if err != nil {
			return nil, err
		}
		return encodeSky(ctx, job, picture, settings)
	}
	if cooked, ok := cookStream(ctx, job, settings, space); ok {
		return cooked, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	picture, err := decodeIn(ctx, job, space)
	if err != nil {
		return nil, err
	}
	return encodePicture(ctx, job, picture, settings)
}

// Encode returns an image as a cooked texture, which [resource.UnpackTexture] reads. Of job it uses
// the variant, the quality, the workers and the buffers; the zero Job will do. It does not change
// the image.
func Encode(ctx context.Context, job *cooker.Job, image *pixel.Image, settings Settings) ([]byte, error) {
	info := imagefile.Info{Width: image.Width, Height: image.Height, Faces: 1, Layers: 1, Mips: 1, Bits: 8 << image.Depth}
	if err := info.Check(); err != nil {
		return nil, err
	}
	return encodePicture(ctx, job, &imagefile.Picture{Info: info, Images: []*pixel.Image{image}}, settings)
}

func encodePicture(ctx context.Context, job *cooker.Job, picture *imagefile.Picture, settings Settings) ([]byte, error) {
	p := newPlan(settings, job.Variant, shapeOf(picture))
	if p.dropsAlpha {
		job.Notes = append(job.Notes, diag.Warningf("texture.alpha", "BC6H has no alpha, so this image is cooked as opaque").
			Fix("set compress=auto to keep its alpha"))
	}
	if p.float {
		return assemble(ctx, job, p, floatEncoder(p.layout.Format), func(level, index int) rowReader[float32] {
			return p.floatRows(picture.Image(level, index/p.faces, index%p.faces))
		})
	}
	return assemble(ctx, job, p, byteEncoder(p.layout.Format, job.Quality), func(level, index int) rowReader[uint8] {
		return byteRows(picture.Image(level, index/p.faces, index%p.faces))
	})
}

// A rowReader yields the rows of an image from the top.
type rowReader[T mip.Channel] struct {
	// read fills rows with the next whole rows.
	read func(rows []T) error
	// fetch, where set, does the first part of the work for the rows before end. It may run beside a
	// read of rows that it has fetched.
	fetch func(end int) error
}

// An encoder writes whole block rows of an image to dst.
type encoder[T mip.Channel] func(dst []byte, rgba []T, width, height int)

// assemble runs a chain for each image that the source supplies, and returns the cooked texture.
// Images are numbered by layer and then face.
func assemble[T mip.Channel](ctx context.Context, job *cooker.Job, p *plan, encode encoder[T], open func(level, index int) rowReader[T]) ([]byte, error) {
	head, err := resource.Pack(&p.layout)
	if err != nil {
		return nil, err
	}
	cooked := job.Buffer(len(head) + int(p.layout.BodySize()))
	body := cooked[copy(cooked, head):]
	var scratch []T
	for top, end := range p.chains {
		if n := p.ringChannels(top, end); n > len(scratch) {
			scratch = mip.Channels[T](job.Buffer(n * mip.Size[T]()))
		}
		for index := range p.faces * p.layers {
			c := chain[T]{plan: p, job: job, encode: encode, source: open(top, index)}
			err := c.run(ctx, top, end, scratch, func(level int) []byte {
				if level < p.first {
					return nil
				}
				size := p.layout.ImageBytes(level - p.first)
				return body[p.layout.Mip(level-p.first).Offset+int64(index)*size:][:size]
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return cooked, nil
}

// errAbandoned stops the tasks of a chain once one of them has panicked.
var errAbandoned = errors.New("the texture's cook was abandoned")
