package report

import (
	"context"
	"math"
	"slices"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/half"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// Quality is how well a texture came through the cook.
type Quality struct {
	Format resource.Format `json:"format"`
	Width  int             `json:"width"`
	Height int             `json:"height"`
	Mips   int             `json:"mips"`
	// PSNR compares the first image of the largest mip, in decibels, with the
	// same cook left uncompressed, over the colour channels that the format keeps. It
	// is zero where nothing was lost.
	PSNR float64 `json:"psnr"`
}

// measure returns the quality of each asset that is a texture. Measuring is a
// cook action like any other, so it is cached.
func measure(ctx context.Context, state *project.State, options cook.Options, assets []cook.Asset) ([]*Quality, error) {
	if options.Cookers == nil {
		options.Cookers = cook.StockCookers()
	}
	options.Cookers = slices.Clone(options.Cookers)
	for i, c := range options.Cookers {
		options.Cookers[i] = measurer(c)
	}
	mount, err := cook.Mount(ctx, state, options)
	if err != nil {
		return nil, err
	}
	qualities := make([]*Quality, len(assets))
	for i, a := range assets {
		if !project.Fits(a.Type, resource.TypeTexture) {
			continue
		}
		found, err := mount.Find(resource.Ref{GUID: a.GUID, Variant: a.Variant})
		var data []byte
		if err == nil {
			data, err = found.Read()
		}
		if qualities[i] = new(Quality); err == nil {
			_, err = resource.Unpack(data, qualities[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return qualities, nil
}

// measurer turns a cooker of textures into one whose result is their [Quality].
func measurer(c cooker.Cooker) cooker.Cooker {
	inner := c.Cook
	c.Codecs = append(slices.Clone(c.Codecs), "psnr 1")
	c.Cook = func(ctx context.Context, job *cooker.Job) ([]byte, error) {
		top := func() (*resource.CookedTexture, []byte, error) {
			data, err := inner(ctx, job)
			if err != nil {
				return nil, nil, err
			}
			t, body, err := resource.UnpackTexture(data)
			if err != nil {
				return nil, nil, err
			}
			return t, body[t.Mip(0).Offset:][:t.ImageBytes(0)], nil
		}
		t, blocks, err := top()
		if err != nil {
			return nil, err
		}
		q := Quality{Format: t.Format, Width: t.Width, Height: t.Height, Mips: t.Mips}
		if side, _ := t.Format.Block(); side > 1 {
			job.Properties = job.Properties.With("compress", resource.Text("false"))
			plain, texels, err := top()
			if err != nil {
				return nil, err
			}
			q.PSNR = psnr(t, blocks, plain.Format, texels)
		}
		return resource.Pack(&q)
	}
	return c
}

// psnr compares blocks with texels, a row of blocks at a time. High dynamic
// range is first brought between 0 and 1 as x/(1+x).
func psnr(t *resource.CookedTexture, blocks []byte, format resource.Format, texels []byte) float64 {
	want := func(i int) float64 {
		if format == resource.FormatRGBA8 {
			return float64(texels[i]) / 255
		}
		bits := uint16(texels[2*i]) | uint16(texels[2*i+1])<<8
		if format == resource.FormatRGBA16 {
			return float64(bits) / 65535
		}
		x := max(float64(half.ToFloat32(bits)), 0)
		return x / (1 + x)
	}
	bytes, floats := make([]byte, 16*t.Width), make([]float32, 16*t.Width)
	decode, channels := bc.DecodeBC7, 3
	switch t.Format {
	case resource.FormatBC4:
		decode, channels = bc.DecodeBC4, 1
	case resource.FormatBC5:
		decode, channels = bc.DecodeBC5, 2
	}
	rowSize := len(blocks) / ((t.Height + 3) / 4)
	var sum float64
	for y := 0; y < t.Height; y += 4 {
		rows := min(4, t.Height-y)
		got := func(i int) float64 { return float64(bytes[i]) / 255 }
		if t.Format == resource.FormatBC6H {
			bc.DecodeBC6H(floats, blocks[y/4*rowSize:], t.Width, rows)
			got = func(i int) float64 { return float64(floats[i] / (1 + floats[i])) }
		} else {
			decode(bytes, blocks[y/4*rowSize:], t.Width, rows)
		}
		for i := range 4 * t.Width * rows {
			if i%4 < channels {
				d := got(i) - want(4*t.Width*y+i)
				sum += d * d
			}
		}
	}
	if !(sum > 0) {
		return 0
	}
	return math.Round(-1000*math.Log10(sum/float64(channels*t.Width*t.Height))) / 100
}
