package editor

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/studio"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/vfs"
)

// frameTime is how soon the next picture of something that moves is asked for.
const frameTime = time.Second / 60

// modelViewer orbits a scene, a mesh or a material, and plays animations.
type modelViewer struct {
	*preview
	studio *studio.Studio
	// view is the picture, and timeline the bar below it for a scene with clips.
	body, controls, timeline *ui.Widget
	view                     *ui.Image
	lod, clip                *ui.Dropdown
	play                     *ui.Button
	scrub                    *ui.Slider
	time                     *ui.Label

	// levels holds the triangles of each level of detail, and about the rest of what is known.
	levels      []int64
	about       string
	clips       []resource.Ref
	playingClip resource.Ref
	// stale is set while the picture is to be drawn again.
	active, stale, playing, panning bool
	lastFrame                       time.Duration
	next                            *ui.Timer
	// told holds the faults that the console has had.
	told string
}

func newModelViewer(p *preview) *modelViewer {
	v := &modelViewer{preview: p, time: small("", ui.Mono(), ui.Shrink(0))}
	v.view = ui.NewImage(nil, ui.Grow(1), ui.Stretch(), ui.Name("viewport"), ui.Focusable(), ui.Shortcut("F", v.reframe), ui.OnDoubleClick(v.reframe),
		dragging(v.orbit), ui.On(ui.PointerDown, func(e *ui.Event) { v.panning = e.Button != input.ButtonLeft || e.Mods&input.Shift != 0 }),
		ui.On(ui.Resized, func(*ui.Event) { v.redraw() }), ui.On(ui.Wheel, func(e *ui.Event) {
			e.Accept()
			v.studio.Camera.Zoom(float32(math.Pow(0.88, float64(e.Delta.Y))))
			v.redraw()
		}))
	v.lod = ui.NewDropdown(nil, 0, func(i int) {
		v.studio.LOD = i
		v.describe()
		v.redraw()
	}, ui.Width(110), ui.Name("lod"), ui.Tip("Level of detail"))
	v.controls = ui.Row(v.lod, ui.NewIconButton(glyphFrame, "Show all of it (F). Drag to orbit, with Shift to pan.", v.reframe))
	v.clip = ui.NewDropdown(nil, 0, v.choose, ui.Width(170), ui.Name("clip"))
	v.play = ui.NewIconButton(ui.IconPlay, "Play or pause", func() {
		if v.clip.Selected() == 0 {
			v.clip.SetSelected(1)
			v.choose(1)
		} else {
			v.setPlaying(!v.playing)
		}
	}, ui.Name("play"))
	v.scrub = ui.NewSlider(0, 0, 1, func(x float64, _ bool) {
		if v.setPlaying(false); v.studio.Animator != nil {
			v.studio.Animator.Seek(float32(x) * v.studio.Animator.Duration())
		}
	}, ui.Grow(1), ui.Name("scrub"))
	v.timeline = toolbar(ui.Gap(10), ui.Pad(0, 12, 0, 8), v.play, v.clip, v.scrub, v.time, ui.Hidden())
	v.body = ui.Column(v.view, v.timeline)
	return v
}

func (v *modelViewer) widgets() (body, controls *ui.Widget) { return v.body, v.controls }

// modelFacts is what is read of a model apart from loading it.
type modelFacts struct {
	subject studio.Subject
	studio.Facts
}

func (v *modelViewer) show(item *listing.Item, _ bool) {
	l, catalog := v.ws.Listing, v.ws.Catalog
	load(v.preview, func(ctx context.Context) (f modelFacts, err error) {
		if f.subject = studio.SubjectOf(l, item); f.subject.Ref.IsZero() {
			return f, diag.Errorf("preview.unused", "no scene uses this %s, so there is nothing to show it on", item.Type)
		}
		f.Facts, err = studio.Measure(ctx, vfs.Until(ctx, catalog), f.subject)
		return f, err
	}, func(f modelFacts) {
		if v.studio == nil {
			var err error
			if v.studio, err = studio.New(context.Background(), v.app.Renderer, v.ws.Catalog, v.app.Wake); err != nil {
				v.fail(err)
				return
			}
		}
		if !v.active {
			v.studio.Show(f.subject)
			v.studio.LOD, v.active = 0, true
			v.setPlaying(!f.subject.Clip.IsZero() && !v.passive)
			v.playingClip = f.subject.Clip
		}
		v.take(f, item.Type)
	})
}

func (v *modelViewer) take(f modelFacts, typ string) {
	v.levels, v.about = f.Triangles, ""
	if f.Nodes > 0 {
		v.about = " · " + workspace.Count(f.Nodes, "node")
	} else if typ == resource.TypeMesh {
		v.about = " · " + workspace.Digits(f.Vertices) + " vertices"
	}
	options := []string{"Auto LOD"}
	for i := range v.levels {
		options = append(options, fmt.Sprint("LOD ", i))
	}
	v.lod.SetOptions(options)
	v.studio.LOD = min(v.studio.LOD, len(v.levels))
	v.lod.SetSelected(v.studio.LOD)
	v.lod.SetVisible(len(v.levels) > 1)
	v.clips, options = f.Clips, []string{"Rest pose"}
	for i, ref := range v.clips {
		options = append(options, ref.String())
		if item := v.ws.Listing.Get(ref.GUID); item != nil {
			options[i+1] = item.Name
		}
	}
	v.clip.SetOptions(options)
	v.clip.SetSelected(slices.Index(v.clips, v.playingClip) + 1)
	v.timeline.SetVisible(len(v.clips) > 0)
	v.describe()
	v.redraw()
}

func (v *modelViewer) describe() {
	if v.facts.SetText(""); len(v.levels) == 0 {
		return
	}
	text := workspace.Count(int(v.levels[max(v.studio.LOD-1, 0)]), "triangle") + v.about
	if box := v.studio.Bounds(); !box.Empty() && v.studio.Ready() {
		size := box.Size()
		text += fmt.Sprintf(" · %s × %s × %s m", rounded(float64(size[0]), 3), rounded(float64(size[1]), 3), rounded(float64(size[2]), 3))
	}
	v.facts.SetText(text)
}

func (v *modelViewer) clear() {
	if v.active {
		v.studio.Show(studio.Subject{})
	}
	v.active, v.levels = false, nil
	v.setPlaying(false)
	v.view.SetSource(nil)
	v.lod.SetVisible(false)
}

func (v *modelViewer) recooked(changed []resource.GUID) {
	if v.studio != nil {
		v.studio.Reload(v.ws.Catalog, changed)
	}
}

func (v *modelViewer) choose(i int) {
	if v.playingClip = (resource.Ref{}); i > 0 {
		v.playingClip = v.clips[i-1]
	}
	if a := v.studio.Animator; a != nil {
		a.PlayClip(v.playingClip, 0)
		a.Advance(0)
	}
	v.setPlaying(i > 0)
}

func (v *modelViewer) setPlaying(on bool) {
	v.playing, v.lastFrame = on, v.ui.Now()
	v.play.SetIcon(map[bool]ui.Glyph{false: ui.IconPlay, true: ui.IconPause}[on])
	v.redraw()
}

func (v *modelViewer) orbit(e *ui.Event) {
	if height := v.view.Rect().H; v.panning {
		v.studio.Pan(e.Delta.X/height, -e.Delta.Y/height)
	} else {
		v.studio.Camera.Turn(-0.008*float64(e.Delta.X), 0.008*float64(e.Delta.Y))
	}
	v.redraw()
}

func (v *modelViewer) reframe() {
	if v.active {
		v.studio.Frame()
		v.redraw()
	}
}

// redraw has the model drawn at the next turn of the loop, and makes sure that there is one.
func (v *modelViewer) redraw() {
	v.stale = true
	v.app.Wake()
}

// frame runs at each turn of the loop, and draws only if something has changed.
func (v *modelViewer) frame() {
	if v.studio == nil {
		return
	}
	arrived := v.studio.Update()
	if v.stale = v.stale || arrived; !v.active || !v.view.Shown() {
		return
	}
	done, loading := v.studio.Loading()
	// A capture has no frame to keep going, and so waits for the driver as it draws.
	compiling := !v.passive && !v.app.Renderer.Prepare()
	ready := v.studio.Ready() && !compiling
	if !loading {
		done = -1
	}
	v.progress.SetValue(float64(done))
	width, height := v.view.PixelSize()
	if v.stale = v.stale || v.playing; v.stale && ready && width > 0 && height > 0 {
		first := !v.studio.Framed()
		v.advance()
		err := v.draw(width, height)
		if v.stale = err == nil && !v.passive && v.studio.Improving(); err != nil {
			v.fail(err)
		}
		v.view.SetSource(canvas.Viewport(v.studio.Viewport))
		v.view.Redraw()
		if arrived || first {
			v.describe()
			v.tell()
		}
		v.again() // The renderer may now want finer mips, which the next update asks for.
	} else if compiling || loading && !ready {
		v.again()
	}
	v.progress.SetVisible(!ready || v.studio.Viewport.Incomplete())
}

// draw makes a capture wait for the finished picture.
func (v *modelViewer) draw(width, height int) error {
	if v.passive {
		return v.studio.Finish(context.Background(), width, height)
	}
	return v.studio.Draw(width, height)
}

func (v *modelViewer) again() {
	v.next.Stop()
	v.next = v.ui.After(frameTime, func() {})
}

func (v *modelViewer) advance() {
	a := v.studio.Animator
	if a == nil {
		return
	}
	if v.playing {
		a.Advance(float32(min(v.ui.Now()-v.lastFrame, time.Second/4).Seconds()))
		v.lastFrame = v.ui.Now()
		if _, loading := v.studio.Loading(); !loading && a.Playing() == "" && a.Time() >= a.Duration() {
			a.Seek(0) // A clip that does not loop is shown again and again all the same.
		}
	}
	v.scrub.SetEnabled(a.Duration() > 0)
	v.scrub.SetValue(float64(a.Time() / max(a.Duration(), 1e-6)))
	v.time.SetText(clock(float64(a.Time())) + " / " + clock(float64(a.Duration())))
}

// tell gives the console what failed to load, once.
func (v *modelViewer) tell() {
	if err := v.studio.Faults(); err != nil && err.Error() != v.told {
		v.told = err.Error()
		v.log.Fail(err)
	}
}

func (v *modelViewer) busy() bool {
	if !v.active || !v.view.Shown() {
		return false
	}
	_, loading := v.studio.Loading()
	return loading || v.stale && !v.playing
}

func (v *modelViewer) close() {
	if v.next.Stop(); v.studio != nil {
		v.view.SetSource(nil)
		v.studio.Close()
		v.studio = nil
	}
}
