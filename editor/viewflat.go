package editor

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/picture"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/text"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
	"github.com/gibbon-engine/gibbon/vfs"
)

// fontViewer shows people's own text at several sizes, from the font's distance fields, or its atlas.
type fontViewer struct {
	*preview
	body, controls, lines *ui.Widget
	scroll                *ui.Scroll
	atlas                 *ui.Image
	field                 *ui.TextField
	font                  *text.Font
	width                 float32
}

func newFontViewer(p *preview) *fontViewer {
	v := &fontViewer{preview: p, lines: ui.Column(ui.Pad(16, 20), ui.Gap(12)), atlas: ui.NewImage(nil, ui.Grow(1), ui.Margin(12), ui.Hidden())}
	v.field = ui.NewTextField("", ui.Width(280), ui.Shrink(1), ui.Name("sample"))
	v.field.SetPlaceholder("Type your own text")
	v.field.OnChange = func(string) { v.set() }
	var toggle *ui.Button
	toggle = ui.NewButton("Atlas", func() {
		on := !v.atlas.Visible()
		toggle.SetActive(on)
		v.atlas.SetVisible(on)
		v.scroll.SetVisible(!on)
	}, ui.Flat(), ui.WithIcon(ui.IconGrid))
	v.controls, v.scroll = ui.Row(v.field, toggle), ui.NewScroll(ui.Grow(1), v.lines)
	v.body = ui.Column(ui.Background(stageInk), v.scroll, v.atlas, ui.On(ui.Resized, func(*ui.Event) {
		if v.body.Rect().W != v.width {
			v.set()
		}
	}))
	return v
}

func (v *fontViewer) widgets() (body, controls *ui.Widget) { return v.body, v.controls }

func (v *fontViewer) show(item *listing.Item, _ bool) {
	type loaded struct {
		font  *text.Font
		atlas canvas.Source
		size  int64
	}
	catalog := v.ws.Catalog
	v.font = nil
	load(v.preview, func(ctx context.Context) (l loaded, err error) {
		a, err := vfs.Load(vfs.Until(ctx, catalog), item.Ref)
		if err != nil {
			return l, err
		}
		data, err := a.Read()
		if l.size = a.Size; err == nil {
			l.font, err = text.Load(data)
		}
		if err != nil {
			return l, a.Fault(err)
		}
		layout, texels := l.font.Atlas()
		l.atlas = canvas.NewPixels(&image.NRGBA{Pix: texels, Stride: 4 * layout.Width, Rect: image.Rect(0, 0, layout.Width, layout.Height)})
		return l, nil
	}, func(l loaded) {
		layout, _ := l.font.Atlas()
		v.font = l.font
		v.atlas.SetSource(l.atlas)
		v.facts.SetText(fmt.Sprintf("%s · atlas %d × %d · %s", workspace.Count(layout.Sprites, "glyph"), layout.Width, layout.Height, resource.Size(l.size)))
		v.lines.Clear()
		v.set()
	})
}

// set draws the text again, as wide as the panel is.
func (v *fontViewer) set() {
	if v.font == nil || v.body.Surface() == nil {
		return
	}
	v.body.Surface().Layout()
	v.width = v.body.Rect().W
	font, sample, scale, width := v.font, v.field.Text(), v.body.Surface().Scale(), max(v.width-90, 100)
	sizes := []float32{12, 16, 20, 28, 40, 64}
	load(v.preview, func(context.Context) (lines []canvas.Source, err error) {
		if sample == "" {
			sample, _ = picture.Sample(font)
		}
		for _, size := range sizes {
			m, err := picture.Text(font, sample, size*scale, width*scale, color.NRGBA{0xe4, 0xe6, 0xeb, 0xff})
			if err != nil {
				return nil, err
			}
			lines = append(lines, canvas.NewPixels(m))
		}
		return lines, nil
	}, func(lines []canvas.Source) {
		v.lines.Clear()
		for i, line := range lines {
			w, h := line.Size()
			v.lines.Add(ui.Row(ui.Gap(12), ui.AlignItems(flex.Start),
				small(fmt.Sprint(sizes[i]), ui.Size(24, sizes[i]*1.25), ui.Shrink(0), ui.TextColor(ui.Faint), ui.TextAlign(flex.End)),
				ui.NewImage(line, ui.Size(float32(w)/scale, float32(h)/scale), ui.Stretch())))
		}
	})
}

// soundViewer shows a sound's waveform, a lane for each channel, and its loop.
type soundViewer struct {
	*preview
	body, controls *ui.Widget
	wave           *picture.Waveform
	audition       *audition
}

func newSoundViewer(p *preview) *soundViewer {
	v := &soundViewer{preview: p, audition: newAudition(p.ui, func(err error) { p.log.Fail(err) })}
	v.controls = ui.Row(v.audition.button)
	v.body = ui.Column(ui.Background(stageInk), ui.OnPaint(v.paint), ui.Name("waveform"), ui.On(ui.Click, func(e *ui.Event) {
		if area, clip := v.area(), v.audition.clip; clip != nil && area.W > 0 {
			v.audition.play(float64(min(max((e.Local.X-area.X)/area.W, 0), 1)) * clip.Duration())
			v.body.Redraw()
		}
	}))
	return v
}

// area returns where in the body the waveform is.
func (v *soundViewer) area() ui.Rect {
	return ui.Rect{X: 20, Y: 16, W: v.body.Rect().W - 40, H: v.body.Rect().H - 52}
}

func (v *soundViewer) widgets() (body, controls *ui.Widget) { return v.body, v.controls }

func (v *soundViewer) show(item *listing.Item, _ bool) {
	catalog := v.ws.Catalog
	var clip *mix.Clip
	load(v.preview, func(ctx context.Context) (*picture.Waveform, error) {
		a, err := vfs.Load(vfs.Until(ctx, catalog), item.Ref)
		if err == nil {
			clip, err = mix.Load(ctx, a)
		}
		if err != nil {
			return nil, err
		}
		return picture.ReadWaveform(ctx, a, 4096)
	}, func(w *picture.Waveform) {
		v.wave = w
		v.audition.use(clip)
		peak := "silent"
		if w.Peak > 0 {
			peak = fmt.Sprintf("peak %.1f dB", 20*math.Log10(float64(w.Peak)))
		}
		v.facts.SetText(fmt.Sprintf("%s · %s · %g kHz · %s · %s · %s", clock(float64(w.Frames)/float64(w.Rate)), workspace.Count(w.Channels, "channel"),
			float64(w.Rate)/1000, strings.Replace(strings.ToUpper(string(w.Codec)), "VORBIS", "Vorbis", 1), peak, map[bool]string{true: "streamed", false: "held in memory"}[w.Stream]))
		v.body.Redraw()
	})
}

func (v *soundViewer) paint(p *ui.Painter) {
	w := v.wave
	area := v.area()
	if w == nil || area.W < 8 || area.H < 8 {
		return
	}
	_, ink := lookOf(resource.TypeAudio)
	grid, seconds := ui.Hex(0xffffff).Fade(0.07), float64(w.Frames)/float64(w.Rate)
	step := roundStep(seconds * 90 / float64(area.W))
	for i := 0.0; i*step <= seconds; i++ {
		x := area.X + area.W*float32(i*step/seconds)
		p.Rect(ui.Rect{X: x, Y: area.Y, W: 1, H: area.H + 6}, grid)
		p.Text(fmt.Sprintf("%.4g s", i*step), ui.Point{X: x + 4, Y: area.Y + area.H + 4}, 11, ui.Hex(0x6b7180))
	}
	if w.Loop {
		loop := ui.Rect{X: area.X + area.W*float32(w.LoopStart)/float32(w.Frames), Y: area.Y, W: area.W * float32(w.LoopEnd-w.LoopStart) / float32(w.Frames), H: area.H}
		p.Rect(loop, ink.Fade(0.12))
		p.Text("Loop", ui.Point{X: loop.X + 6, Y: loop.Y + 4}, 11, ink)
	}
	lane, columns := area.H/float32(w.Channels), int(area.W)
	for c := range w.Channels {
		middle := area.Y + lane*(float32(c)+0.5)
		p.Rect(ui.Rect{X: area.X, Y: middle, W: area.W, H: 1}, grid)
		for x := range columns {
			s, reach := w.Column(c, x, columns), 0.46*lane/max(w.Peak, 1)
			p.Rect(ui.Rect{X: area.X + float32(x), Y: middle - s.High*reach, W: 1.01, H: max((s.High-s.Low)*reach, 1)}, ink)
		}
	}
	if at, playing := v.audition.position(); playing {
		p.Rect(ui.Rect{X: area.X + area.W*float32(min(at/seconds, 1)), Y: area.Y, W: 2, H: area.H}, ui.Hex(0xffffff))
		p.Again(time.Second / 30)
	}
}

// roundStep returns the first of 1, 2 and 5 times a power of ten that is at least x.
func roundStep(x float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, k := range []float64{1, 2, 5} {
		if k*unit >= x {
			return k * unit
		}
	}
	return 10 * unit
}

// textViewer shows a script or a shader, and any other asset as its properties.
type textViewer struct {
	*preview
	controls *ui.Widget
	list     *ui.List
	lines    []string
}

func newTextViewer(p *preview) *textViewer {
	v := &textViewer{preview: p, controls: ui.Row()}
	v.list = ui.NewList(20, func() (ui.Element, func(int)) {
		number, line := ui.NewLabel("", ui.Width(44), ui.Shrink(0), ui.TextColor(ui.Faint), ui.TextAlign(flex.End)), ui.NewLabel("", ui.Grow(1))
		return ui.Row(ui.Gap(16), number, line), func(i int) {
			number.SetText(fmt.Sprint(i + 1))
			line.SetText(clipped(strings.ReplaceAll(v.lines[i], "\t", "    "), 400))
		}
	}, ui.Mono(), ui.TextSize(12.5), ui.Background(ui.Field))
	return v
}

func (v *textViewer) widgets() (body, controls *ui.Widget) { return v.list.Widget, v.controls }

func (v *textViewer) show(item *listing.Item, fresh bool) {
	w, catalog := v.ws, v.ws.Catalog
	isText := item.Entry != nil && item.Entry.Text()
	load(v.preview, func(ctx context.Context) ([]string, error) {
		if isText {
			source, err := vfs.ReadText(w.Project.Abs(item.Path))
			return strings.Split(strings.TrimSuffix(source, "\n"), "\n"), err
		}
		layout, err := listing.Layout(vfs.Until(ctx, catalog), item.Ref)
		return strings.Split(strings.TrimSpace(string(layout.AppendCanonical(nil))), "\n"), err
	}, func(lines []string) {
		v.lines = lines
		v.facts.SetText(workspace.Count(len(lines), "line"))
		if v.list.SetCount(len(lines)); fresh {
			v.list.Select()
			v.list.ScrollTo(0)
		}
		if isText {
			v.compile(item)
		}
	})
}

// compile says whether a shader compiles, or a script with all the others. The console gets the errors.
func (v *textViewer) compile(item *listing.Item) {
	catalog, ref := v.ws.Catalog, item.Ref
	if module := v.ws.Listing.Get(resource.ModuleGUID(item.Type)); module != nil {
		ref = module.Ref
	} else if !item.Entry.Cooks() {
		return
	}
	load(v.preview, func(ctx context.Context) ([]diag.Diagnostic, error) {
		_, err := vfs.Load(vfs.Until(ctx, catalog), ref)
		return diag.List(err, "failed"), nil
	}, func(faults []diag.Diagnostic) {
		outcome := "compiles"
		if v.log.Add(faults...); len(faults) > 0 {
			outcome = "does not compile: see the console"
		}
		v.facts.SetText(v.facts.Text() + " · " + outcome)
	})
}
