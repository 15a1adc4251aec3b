package workspace

import (
	"cmp"
	"context"
	"image"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/report"
	"github.com/gibbon-engine/gibbon/editor/document"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/picture"
	"github.com/gibbon-engine/gibbon/extract"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// drawingSide is the size at which an icon's SVG is drawn as its source.
const drawingSide = 1024

// ImageChoice is which part of a texture or an icon to look at.
type ImageChoice struct {
	// Use is a position in Image.Uses, and Face counts faces and layers.
	Use, Mip, Face int
	// WithSource asks for the source's pixels too.
	WithSource bool
}

// Image is one picture of a cooked texture or icon, and how it compares with its source.
type Image struct {
	// ImageChoice is what was asked for, brought within what there is.
	ImageChoice
	Uses   []resource.Ref
	Layout resource.CookedTexture
	Cooked *image.NRGBA

	// The rest is known only in a project. Source is nil unless asked for.
	Source     *image.NRGBA
	Container  string
	SourceSize int64
	// PSNR is the cook report's, for this mip, where Measured is set. It is zero if nothing was lost.
	PSNR     float64
	Measured bool
}

// ImageReader returns a function, for a task, that reads an item as it is now being edited.
func (w *Workspace) ImageReader(item *listing.Item, choice ImageChoice) func(context.Context) (*Image, error) {
	l, catalog, draft := w.Listing, w.Catalog, w.drafts[item.Ref.GUID]
	return func(ctx context.Context) (*Image, error) {
		m := &Image{ImageChoice: choice, Uses: l.Uses(item)}
		m.Use = min(m.Use, len(m.Uses)-1)
		a, err := vfs.Load(vfs.Until(ctx, catalog), m.Uses[m.Use])
		if err != nil {
			return nil, err
		}
		t, err := picture.OpenTexture(a)
		if err != nil {
			return nil, err
		}
		m.Layout, m.Mip, m.Face = t.CookedTexture, min(m.Mip, t.Mips-1), min(m.Face, t.Faces*t.Layers-1)
		if m.Cooked, err = t.Image(m.Mip, m.Face); err != nil || item.Entry == nil {
			return m, err
		}
		return m, w.compare(ctx, m, a, item, draft)
	}
}

func (w *Workspace) compare(ctx context.Context, m *Image, a vfs.Asset, item *listing.Item, draft *document.Draft) error {
	h, payload, err := w.Project.Resource(item.Entry)
	if err != nil {
		return err
	}
	if draft != nil {
		*h = *draft.Header()
	}
	m.Container, m.SourceSize = cmp.Or(h.Effective().Get("container").Text, "svg"), int64(len(payload))
	if m.WithSource && item.Type == resource.TypeIcon {
		m.Source, err = picture.Drawing(ctx, w.Project, item.Entry, drawingSide)
	} else if m.WithSource {
		m.Source, err = extract.SourcePixels(payload, m.Layout.Usage, m.Face)
	}
	if err != nil {
		return err
	}
	if side, _ := m.Layout.Format.Block(); side == 1 {
		m.Measured = true
		return nil
	}
	h.Properties = h.Properties.With("compress", resource.Text("false"))
	plain, err := cook.Draft(ctx, w.Project, w.Cook, item.Entry, h, a.Ref.Variant)
	if err != nil {
		return err
	}
	cooked, err := a.Read()
	if err != nil {
		return err
	}
	// A source that came compressed may keep its own blocks and mips, and then has nothing to compare with.
	m.PSNR, err = report.PSNR(cooked, plain, m.Mip, m.Face)
	m.Measured = err == nil
	return nil
}
