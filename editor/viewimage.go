package editor

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/picture"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

// largestPicture is the most texels along a side that the preview holds.
const largestPicture = 4096

// imageViewer shows a texture or an icon by mip and channel, with its source beside it.
type imageViewer struct {
	*preview
	body, controls, sourcePane *ui.Widget
	sourceNote, cookedNote     *ui.Label
	variant, mip, face         *ui.Dropdown
	channels                   []*ui.Button
	compare                    *ui.Button

	choice    workspace.ImageChoice
	channel   canvas.Channel
	comparing bool
	shown     shownImage
	// zoom is one where the picture fits, and pan moves its middle, in parts of its size.
	zoom float32
	pan  ui.Point
}

type shownImage struct {
	*workspace.Image
	source, cooked canvas.Source
	// dark says which of the two need a light ground.
	dark [2]bool
}

func newImageViewer(p *preview) *imageViewer {
	v := &imageViewer{preview: p, sourceNote: ui.NewLabel(""), cookedNote: ui.NewLabel("", ui.Name("cooked-note")), comparing: true}
	choosing := func(into *int, name, tip string, width float32) *ui.Dropdown {
		return ui.NewDropdown(nil, 0, func(i int) {
			*into = i
			v.show(v.current(), false)
		}, ui.Width(width), ui.Name(name), ui.Tip(tip), ui.Hidden())
	}
	v.variant = choosing(&v.choice.Use, "variant", "The image is cooked once for each way in which it is used", 130)
	v.face, v.mip = choosing(&v.choice.Face, "face", "Face or layer", 90), choosing(&v.choice.Mip, "mip", "Mip", 160)
	channels := ui.Row(ui.Gap(1))
	for i, name := range []string{"RGBA", "RGB", "R", "G", "B", "A"} {
		v.channels = append(v.channels, ui.NewButton(name, func() { v.setChannel(canvas.Channel(i)) }, ui.Flat(), ui.Pad(0, 8), ui.Name("channel:"+name), ui.TextSize(12)))
		channels.Add(v.channels[i])
	}
	v.setChannel(0)
	v.compare = ui.NewIconButton(glyphSplit, "Show the source beside it", func() {
		v.comparing = !v.comparing
		v.show(v.current(), false)
	}, ui.Name("compare"))
	v.controls = ui.Row(v.variant, v.face, v.mip, channels, v.compare, ui.NewIconButton(glyphFrame, "Fit. Scroll to zoom, drag to pan.", v.fit))
	v.sourcePane = v.newPane(&v.shown.source, &v.shown.dark[0], v.sourceNote)
	v.body = ui.Row(ui.AlignItems(flex.Stretch), ui.Gap(1), ui.Background(ui.Line), v.sourcePane, v.newPane(&v.shown.cooked, &v.shown.dark[1], v.cookedNote))
	return v
}

func (v *imageViewer) widgets() (body, controls *ui.Widget) { return v.body, v.controls }

func (v *imageViewer) setChannel(c canvas.Channel) {
	v.channel = c
	for i, b := range v.channels {
		b.SetActive(canvas.Channel(i) == c)
	}
}

func (v *imageViewer) fit() {
	v.zoom, v.pan = 1, ui.Point{}
	v.body.Redraw()
}

// place returns where the picture lies in a pane. Both panes zoom and pan together.
func (v *imageViewer) place(pane ui.Rect) ui.Rect {
	width, height := float32(v.shown.Layout.Width), float32(v.shown.Layout.Height)
	k := v.zoom * min(max(pane.W-32, 1)/width, max(pane.H-64, 1)/height, 16)
	return ui.Rect{X: pane.W/2 + (v.pan.X-0.5)*width*k, Y: pane.H/2 - 14 + (v.pan.Y-0.5)*height*k, W: width * k, H: height * k}
}

func (v *imageViewer) newPane(source *canvas.Source, dark *bool, note *ui.Label) *ui.Widget {
	return ui.Column(ui.Grow(1), ui.Clip(), ui.Background(stageInk), ui.Justify(flex.End), ui.Pad(10), caption(note), ui.OnDoubleClick(v.fit),
		ui.OnPaint(func(p *ui.Painter) {
			if *source == nil {
				return
			}
			r := v.place(p.Bounds())
			width, _ := (*source).Size()
			if *dark {
				p.Rect(r, ui.Hex(0xc4c9d4))
			}
			p.ImageView(*source, r, canvas.View{Channel: v.channel, Checker: !*dark, Nearest: r.W*p.Scale() >= 2*float32(width)})
		}),
		dragging(func(e *ui.Event) {
			r := v.place(e.Current.Rect())
			v.pan = ui.Point{X: min(max(v.pan.X+e.Delta.X/r.W, -0.5), 0.5), Y: min(max(v.pan.Y+e.Delta.Y/r.H, -0.5), 0.5)}
			v.body.Redraw()
		}),
		ui.On(ui.Wheel, func(e *ui.Event) {
			e.Accept()
			// The texel under the pointer stays there.
			was := v.place(e.Current.Rect())
			v.zoom = min(max(v.zoom*float32(math.Pow(1.25, float64(e.Delta.Y))), 0.1), 1000)
			now := v.place(e.Current.Rect())
			v.pan = v.pan.Add(ui.Point{X: (e.Local.X-now.X)/now.W - (e.Local.X-was.X)/was.W, Y: (e.Local.Y-now.Y)/now.H - (e.Local.Y-was.Y)/was.H})
			v.body.Redraw()
		}))
}

func (v *imageViewer) show(item *listing.Item, fresh bool) {
	if fresh {
		v.choice = workspace.ImageChoice{}
		v.fit()
	}
	v.choice.WithSource = v.comparing
	read := v.ws.ImageReader(item, v.choice)
	load(v.preview, func(ctx context.Context) (s shownImage, err error) {
		if s.Image, err = read(ctx); err != nil {
			return s, err
		}
		pixels := func(m *image.NRGBA) canvas.Source { return canvas.NewPixels(picture.Reduce(m, largestPicture)) }
		isIcon := item.Type == resource.TypeIcon
		if s.Layout.DistanceRange > 0 {
			s.Cooked = picture.Fill(s.Cooked, s.Layout.DistanceRange, 1024)
		}
		if s.cooked, s.dark[1] = pixels(s.Cooked), isIcon && picture.IsDark(s.Cooked); s.Source != nil {
			s.source, s.dark[0] = pixels(s.Source), isIcon && picture.IsDark(s.Source)
		}
		s.Cooked, s.Source = nil, nil
		return s, nil
	}, v.take)
}

func (v *imageViewer) take(s shownImage) {
	v.shown, v.choice = s, s.ImageChoice
	t := &s.Layout
	offer := func(d *ui.Dropdown, count, selected int, name func(int) string) {
		options := make([]string, count)
		for i := range options {
			options[i] = name(i)
		}
		d.SetOptions(options)
		d.SetSelected(selected)
		d.SetVisible(count > 1)
	}
	offer(v.variant, len(s.Uses), s.Use, func(i int) string { return s.Uses[i].Variant.String() })
	offer(v.face, t.Faces*t.Layers, s.Face, func(i int) string {
		if t.Faces == 6 && t.Layers == 1 {
			return []string{"+X", "−X", "+Y", "−Y", "+Z", "−Z"}[i]
		}
		return fmt.Sprint("Layer ", i)
	})
	offer(v.mip, t.Mips, s.Mip, func(i int) string {
		width, height := t.MipSize(i)
		return fmt.Sprintf("Mip %d · %d × %d", i, width, height)
	})
	v.compare.SetVisible(s.SourceSize > 0)
	v.compare.SetActive(v.comparing)
	v.sourcePane.SetVisible(s.source != nil)
	v.sourceNote.SetText(fmt.Sprintf("Source · %s · %s", strings.ToUpper(s.Container), resource.Size(s.SourceSize)))
	notes := []string{"Cooked", strings.ToUpper(string(t.Format)), resource.Size(t.BodySize()).String()}
	switch {
	case t.DistanceRange > 0:
		notes = slices.Insert(notes, 1, "distance field")
	case s.PSNR > 0:
		notes = append(notes, fmt.Sprintf("PSNR %.1f dB", s.PSNR))
	case s.Measured && s.Container != "svg":
		notes = append(notes, "lossless")
	}
	v.cookedNote.SetText(strings.Join(notes, " · "))
	space := map[bool]string{true: "sRGB", false: "linear"}[t.SRGB]
	v.facts.SetText(fmt.Sprintf("%d × %d · %s · %s", t.Width, t.Height, workspace.Count(t.Mips, "mip"), space))
	v.body.Redraw()
}
