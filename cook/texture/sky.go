package texture

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/panorama"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/resource"
)

// brightest is the most that a texel of a sky counts as. The sun is about 1e6 in a
// photograph where white is 1; far more is a fault, and would take the darks' precision.
const brightest = 1 << 24

// encodeSky returns a panorama as a [resource.CookedSky]. It may change the picture.
func encodeSky(ctx context.Context, job *cooker.Job, picture *imagefile.Picture, settings Settings) ([]byte, error) {
	if picture.Faces*picture.Layers != 1 {
		return nil, diag.Errorf("sky.shape", "a sky is one equirectangular image, and this is a cube map or an array").
			Fix("export it as a panorama, twice as wide as it is high")
	}
	if w, h := picture.Width, picture.Height; w < 2*h-h/8 || w > 2*h+h/8 {
		job.Notes = append(job.Notes, diag.Warningf("sky.shape", "a panorama is twice as wide as it is high, and this is %d×%d, so it is stretched", w, h).
			Fix("save it as a latitude-longitude panorama"))
	}
	image, scale := skyRadiance(picture.Image(0, 0, 0))
	flat := *job
	flat.Variant = resource.TextureVariant(resource.UsageColor, resource.AlphaOpaque, 0)
	backdrop, err := Encode(ctx, &flat, image, Settings{Compress: settings.Compress, MaxSize: settings.MaxSize})
	if err != nil {
		return nil, err
	}
	layout, body, err := resource.UnpackTexture(backdrop)
	if err != nil {
		return nil, err
	}
	layout.Usage = resource.UsageSky
	head, err := resource.Pack(&resource.CookedSky{CookedTexture: *layout, Scale: scale})
	if err != nil {
		return nil, err
	}
	light := resource.SkyLight()
	cooked := job.Buffer(len(head) + len(body) + int(light.BodySize()))
	copy(cooked[copy(cooked, head):], body)
	prefilter(ctx, job, image, cooked[len(head)+len(body):], light.Width)
	return cooked, ctx.Err()
}

// skyRadiance returns an image as opaque linear light that halves can hold, and
// the power of two that it was divided by for that.
func skyRadiance(m *pixel.Image) (*pixel.Image, float32) {
	out := m
	if m.Depth != pixel.F32 {
		out = pixel.New(m.Width, m.Height, pixel.F32)
		light := linearLight()
		for i, v := range m.U8 {
			out.F32[i] = light[257*int(v)]
		}
		for i, v := range m.U16 {
			out.F32[i] = light[v]
		}
	}
	scale := float32(1)
	for i, v := range out.F32 {
		for out.F32[i] = clamp(v, 0, brightest); i%4 != 3 && out.F32[i] > half.Max*scale; {
			scale *= 2
		}
	}
	for i := 0; i < len(out.F32); i += 4 {
		texel := out.F32[i : i+4]
		texel[0], texel[1], texel[2], texel[3] = texel[0]/scale, texel[1]/scale, texel[2]/scale, 1
	}
	return out, scale
}

// prefilter writes [resource.SkyLevels] into an image of half floats.
func prefilter(ctx context.Context, job *cooker.Job, image *pixel.Image, texels []byte, width int) {
	spread := func(n int, do func(int)) {
		job.Parallel(n, func(i int) {
			if ctx.Err() == nil {
				do(i)
			}
		})
	}
	clear(texels)
	grid, left := panorama.Gather(image.F32, image.Width, image.Height, resource.SkyLevels[0], spread), 0
	for i, steps := range resource.SkyLevels {
		for grid.Steps > steps {
			grid = grid.Halve()
		}
		grid.Convolve(float64(i+1)/float64(len(resource.SkyLevels)), spread, func(y int, row [][3]float32) {
			out := texels[8*(y*width+left):][:0]
			for x := range steps + 1 {
				for _, v := range row[x%steps] {
					out = binary.LittleEndian.AppendUint16(out, half.FromFloat32(min(v, half.Max)))
				}
				out = binary.LittleEndian.AppendUint16(out, half.FromFloat32(1))
			}
		})
		left += steps + 1
	}
}

// What prefiltering takes, for a panorama of any size.
const (
	skyMemory = 16 << 20
	skyEffort = 200 * time.Millisecond
)
