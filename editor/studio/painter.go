package studio

import (
	"context"
	"errors"
	"image"
	"image/color"

	"github.com/gibbon-engine/gibbon/editor/picture"
	"github.com/gibbon-engine/gibbon/editor/thumbnail"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/vfs"
)

// iconSide leaves a margin round an icon.
const iconSide = thumbnail.Side * 2 / 3

// Painter draws thumbnails. It has a device of its own, opened when the first model
// needs it, so that the editor's frames never wait for one. The zero Painter is ready.
type Painter struct {
	// Pipelines, where set, is a folder that keeps compiled pipelines from run to run.
	Pipelines string

	renderer *render.Renderer
	failure  error
}

// Paints reports whether a type has thumbnails.
func Paints(typ string) bool {
	switch typ {
	case resource.TypeScene, resource.TypeMesh, resource.TypeMaterial, resource.TypeAnimation, resource.TypeTexture, resource.TypeIcon, resource.TypeFont, resource.TypeAudio:
		return true
	}
	return false
}

// Paint is a [thumbnail.Painter].
func (p *Painter) Paint(ctx context.Context, r thumbnail.Request) (*image.NRGBA, error) {
	if r.Catalog = vfs.Until(ctx, r.Catalog); Shows(r.Item.Type) {
		return p.model(ctx, r)
	}
	a, err := vfs.Load(r.Catalog, r.Listing.Uses(r.Item)[0])
	if err != nil {
		return nil, err
	}
	if r.Item.Type == resource.TypeIcon && r.Item.Entry != nil {
		m, err := picture.Drawing(ctx, r.Listing.State.Project, r.Item.Entry, iconSide)
		if err != nil {
			return nil, err
		}
		return picture.Mounted(m, thumbnail.Side), nil
	}
	switch r.Item.Type {
	case resource.TypeFont:
		return letters(a)
	case resource.TypeAudio:
		w, err := picture.ReadWaveform(ctx, a, thumbnail.Side)
		if err != nil {
			return nil, err
		}
		return picture.Mounted(w.Thumbnail(thumbnail.Side, color.NRGBA{0xa6, 0x8a, 0xf0, 0xff}), thumbnail.Side), nil
	}
	t, err := picture.OpenTexture(a)
	if err != nil {
		return nil, err
	}
	side := thumbnail.Side
	if r.Item.Type == resource.TypeIcon {
		side = iconSide
	}
	m, err := t.Thumbnail(side)
	if err != nil {
		return nil, err
	}
	if r.Item.Type == resource.TypeTexture {
		return picture.OnChequer(m), nil
	}
	return picture.Mounted(m, thumbnail.Side), nil
}

func letters(a vfs.Asset) (*image.NRGBA, error) {
	data, err := a.Read()
	if err != nil {
		return nil, err
	}
	font, err := text.Load(data)
	if err != nil {
		return nil, err
	}
	_, sample := picture.Sample(font)
	m, err := picture.Text(font, sample, thumbnail.Side*0.46, 0, color.NRGBA{0xe4, 0xe6, 0xeb, 0xff})
	if err != nil {
		return nil, err
	}
	return picture.Mounted(picture.Reduce(m, thumbnail.Side), thumbnail.Side), nil
}

func (p *Painter) model(ctx context.Context, r thumbnail.Request) (*image.NRGBA, error) {
	if p.renderer == nil && p.failure == nil {
		if p.renderer, p.failure = render.New(nil); p.failure == nil && p.Pipelines != "" {
			_ = p.renderer.UsePipelineCache(p.Pipelines) // Without it, the first thumbnail is only slower.
		}
	}
	if p.failure != nil {
		return nil, p.failure
	}
	s, err := New(ctx, p.renderer, r.Catalog, nil)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	s.Show(SubjectOf(r.Listing, r.Item))
	if err := errors.Join(s.Finish(ctx, thumbnail.Side, thumbnail.Side), s.Faults()); err != nil || s.Bounds().Empty() {
		return nil, err
	}
	m, err := s.Viewport.Capture()
	if err != nil {
		return nil, err
	}
	return &image.NRGBA{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect}, nil // It is opaque.
}

// Close releases the device.
func (p *Painter) Close() error {
	if p.renderer == nil {
		return nil
	}
	return p.renderer.Close()
}
