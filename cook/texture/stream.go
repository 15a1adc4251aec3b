package texture

import (
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/fastjpeg"
	"github.com/gibbon-engine/gibbon/internal/fastpng"
	"github.com/gibbon-engine/gibbon/internal/icc"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// A stream decodes an ordinary file a few rows at a time, so that the image is never whole in memory.
type stream interface {
	Size() (width, height int)
	Opaque() bool
	Read(rgba []byte) error
	Close()
}

func openStream(data []byte) (stream, bool) {
	if r, ok := fastpng.Open(data); ok {
		return r, true
	}
	return fastjpeg.Open(data)
}

// cookStream cooks the job's payload if it is an ordinary file. Otherwise, and on any failure, it
// reports false: the decoders of record then give the pixels or say what is wrong.
func cookStream(ctx context.Context, job *cooker.Job, settings Settings, space *icc.Space) ([]byte, bool) {
	s, ok := openStream(job.Payload)
	if !ok {
		return nil, false
	}
	defer s.Close()
	source := shape{faces: 1, layers: 1, mips: 1, opaque: s.Opaque()}
	source.width, source.height = s.Size()
	rows := rowReader[uint8]{read: s.Read}
	png, isPNG := s.(*fastpng.Reader)
	if isPNG {
		if rows.fetch = png.Fetch; png.Deep() {
			source.depth = pixel.U16
		}
	}
	p := newPlan(settings, job.Variant, source)
	switch {
	case p.needsWhole():
		return nil, false
	case p.float:
		cooked, err := assemble(ctx, job, p, floatEncoder(p.layout.Format), func(int, int) rowReader[float32] { return deepRows(png, space, p.fractions) })
		return cooked, err == nil
	case space == nil:
	case source.depth == pixel.U16:
		rows = deepRows(png, space, nearestBytes)
	default:
		convert := icc.Converter[uint8](space)
		rows.read = func(rgba []byte) error {
			err := s.Read(rgba)
			convert(rgba)
			return err
		}
	}
	cooked, err := assemble(ctx, job, p, byteEncoder(p.layout.Format, job.Quality), func(int, int) rowReader[uint8] { return rows })
	return cooked, err == nil
}

// needsWhole reports whether the result depends on every texel being opaque or not, which a stream
// tells too late: unlike bytes, floats round differently once they are weighted by alpha.
func (p *plan) needsWhole() bool { return p.float && p.filter == mip.Cutout }

// deepRows reads a file of 16 bits a channel, out of space unless that is nil, and through convert.
func deepRows[T mip.Channel](png *fastpng.Reader, space *icc.Space, convert func(dst []T, src []uint16)) rowReader[T] {
	width, _ := png.Size()
	row, toSRGB := make([]uint16, 4*width), func([]uint16) {}
	if space != nil {
		toSRGB = icc.Converter[uint16](space)
	}
	return rowReader[T]{fetch: png.Fetch, read: func(rows []T) error {
		for dst := range slices.Chunk(rows, len(row)) {
			if err := png.ReadDeep(row); err != nil {
				return err
			}
			toSRGB(row)
			convert(dst, row)
		}
		return nil
	}}
}
