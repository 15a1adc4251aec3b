package reference_test

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/render"
)

// finer is how many samples a side stand for Cycles' box filter over a pixel.
const finer = 4

// The error is the mean absolute difference over the mean of Cycles' picture, in
// linear radiance. Pixels that show only the sky, which are easy, are left out.
func TestDirectAndSkyLightMatchCycles(t *testing.T) {
	r := newRenderer(t)
	dir := fixture.Must(filepath.Abs(cmp.Or(os.Getenv("GIBBON_CYCLES"), "testdata")))
	for _, name := range []string{"sun", "lamps", "room-point", "room-spot", "sky"} {
		t.Run(name, func(t *testing.T) {
			want := fixture.Must(imagefile.Decode(fixture.Read(t, filepath.Join(dir, name+".exr")))).Image(0, 0, 0)
			g := newGame(t, r)
			model, panorama := filepath.Join(dir, name+".glb"), filepath.Join(dir, "sky.hdr")
			g.bring(model, panorama)
			if g.set(mainScene, "nodes.model.scene="+model); name == "sky" {
				g.set(mainScene, "nodes.sky.type=sky", "nodes.sky.texture="+panorama, "nodes.root.rotation=0.1 0.7 0.5 0.5") // All turn together.
			}
			g.play()
			viewport := g.draw(finer*want.Width, finer*want.Height, func(s *render.Snapshot, v *render.View) {
				plain(s, v)
				s.Sky = render.Sky{}
			})
			fixture.Check(t, g.assets.Faults())
			fine := fixture.Must(viewport.CaptureRadiance())
			depths := fixture.Must(g.draw(want.Width, want.Height, func(s *render.Snapshot, v *render.View) {
				plain(s, v)
				v.Debug = render.DebugDepth
			}).Capture())

			var objects, backdrop difference
			sheet := image.NewRGBA(image.Rect(0, 0, 3*want.Width, want.Height))
			for i := range want.Width * want.Height {
				x, y := i%want.Width, i/want.Width
				var got, theirs, off [3]float64
				for c := range got {
					for s := range finer * finer {
						got[c] += float64(fine[(finer*y+s/finer)*finer*want.Width+finer*x+s%finer][c]) / (finer * finer)
					}
					theirs[c] = float64(want.F32[4*i+c])
					off[c] = 0.2 + 4*(got[c]-theirs[c])
				}
				if depths.RGBAAt(x, y).R != 0 {
					objects.add(got, theirs)
				} else {
					backdrop.add(got, theirs)
				}
				for panel, c := range [][3]float64{got, theirs, off} {
					sheet.Set(panel*want.Width+x, y, display(c))
				}
			}
			keep(t, "cycles-"+name, sheet)
			t.Logf("mean error %.2f%%, bias %+.2f%%, over %d pixels", 100*objects.absolute/objects.sum, 100*objects.signed/objects.sum, objects.count)
			if !(objects.absolute/objects.sum < 0.03) || objects.count < want.Width*want.Height/4 {
				t.Error("that is not under 3%, over a quarter of the picture")
			}
			if name == "sky" {
				if t.Logf("backdrop %.2f%%", 100*backdrop.absolute/backdrop.sum); !(backdrop.absolute/backdrop.sum < 0.03) {
					t.Error("that is not under 3%")
				}
			}
		})
	}
}

type difference struct {
	absolute, signed, sum float64
	count                 int
}

func (d *difference) add(got, want [3]float64) {
	for c := range got {
		d.absolute, d.signed, d.sum = d.absolute+math.Abs(got[c]-want[c]), d.signed+got[c]-want[c], d.sum+want[c]
	}
	d.count++
}

func display(c [3]float64) color.RGBA {
	encode := func(x float64) uint8 { return uint8(255 * math.Pow(min(max(x, 0), 1), 1/2.2)) }
	return color.RGBA{encode(c[0]), encode(c[1]), encode(c[2]), 255}
}
