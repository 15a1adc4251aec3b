package texture

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/fastjpeg"
	"github.com/gibbon-engine/gibbon/internal/fastpng"
	"github.com/gibbon-engine/gibbon/internal/icc"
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
	p := newPlan(settings, job.Variant, source)
	rows := rowReader[uint8]{read: s.Read}
	if space != nil {
		convert := icc.Converter[uint8](space)
		rows.read = func(rgba []byte) error {
			err := s.Read(rgba)
			convert(rgba)
			return err
		}
	}
	if png, ok := s.(*fastpng.Reader); ok {
		rows.fetch = png.Fetch
	}
	cooked, err := assemble(ctx, job, p, byteEncoder(p.layout.Format, job.Quality), func(int, int) rowReader[uint8] { return rows })
	return cooked, err == nil
}
