package texture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/icc"
	"github.com/gibbon-engine/gibbon/internal/mip"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// withAlpha is saved with its alpha even where that hides nothing.
type withAlpha struct{ *image.NRGBA64 }

func (withAlpha) Opaque() bool { return false }

func deepImage(t *testing.T, m *pixel.Image) *image.NRGBA64 {
	pix, err := binary.Append(nil, binary.BigEndian, deepen(m, pixel.U16).U16)
	fixture.Check(t, err)
	return &image.NRGBA64{Pix: pix, Stride: 8 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
}

func TestADeepFileStreamsToTheBytesOfItsWholePicture(t *testing.T) {
	profile, err := os.ReadFile("/usr/share/color/icc/colord/AdobeRGB1998.icc")
	if err != nil {
		testenv.Missing(t, "colord-data")
	}
	wide, err := icc.Parse(profile)
	fixture.Check(t, err)
	opaque := mottled(301, 277)
	mip.MakeOpaque(opaque.U8)
	for name, m := range map[string]image.Image{"RGBA": deepImage(t, mottled(301, 277)), "RGB": deepImage(t, opaque), "opaque RGBA": withAlpha{deepImage(t, opaque)}} {
		file := fixture.Encode(m, png.BestSpeed)
		for _, use := range []string{"color", "color.opaque", "color.mask128", "normal", "data", "ui"} {
			for _, c := range []struct {
				Settings
				space *icc.Space
			}{{}, {space: wide}, {Settings: Settings{Compress: "false"}}, {Settings{Compress: "false"}, wide}} {
				job := fileJob(t, file, use)
				job.Spread = workers(2)
				picture, err := decodeIn(t.Context(), job, c.space)
				fixture.Check(t, err)
				want, err := encodePicture(t.Context(), job, picture, c.Settings)
				fixture.Check(t, err)
				streams := name == "RGB" || c.Compress == "" || use == "color.opaque" || use == "normal" || use == "data"
				if got, ok := cookStream(t.Context(), job, c.Settings, c.space); ok != streams || ok && !bytes.Equal(got, want) {
					t.Errorf("%s as %s with compress=%q and a profile %v: other bytes; it streams: %v", name, use, c.Compress, c.space != nil, ok)
				}
			}
		}
	}
}
