package editor

import (
	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/scenery"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// viewfinder fills the Game panel while nothing plays, with the open scene as its own camera sees it.
type viewfinder struct {
	*play
	picture  *ui.Image
	viewport *render.Viewport
	// outdated is set while it is to be drawn again, and version is the scenery's when it last was.
	outdated bool
	version  uint64
	again    *ui.Timer
}

func newViewfinder(p *play) *viewfinder {
	f := &viewfinder{play: p}
	f.picture = ui.NewImage(nil, ui.Stretch(), ui.Hidden(), ui.Name("viewfinder"), ui.On(ui.Resized, func(*ui.Event) { f.outdated = true }))
	p.screen.Add(f.picture)
	p.composer.changed.Listen(func(compose.Change) { f.outdated = true })
	p.composer.opened.Listen(func(*composer) { f.close() })
	return f
}

func (f *viewfinder) close() {
	f.again.Stop()
	f.picture.SetSource(nil)
	if f.outdated = true; f.viewport != nil {
		f.viewport.Destroy()
		f.viewport = nil
	}
}

// frame runs at each turn of the loop, and draws only if something has changed.
func (f *viewfinder) frame() {
	var camera render.Camera
	seen, from := false, f.composer.scenery
	if f.game == nil && from != nil && f.root.Shown() {
		camera, seen = from.Eye()
	}
	f.notice.SetVisible(f.game == nil && !seen)
	if f.picture.SetVisible(seen); !seen || !f.outdated && f.version == from.Version() {
		return
	}
	f.again.Stop()
	f.again = f.ui.After(frameTime, func() {})
	width, height := f.picture.PixelSize()
	if width <= 0 || height <= 0 || !f.passive && !f.app.Renderer.Prepare() {
		return
	}
	var err error
	if f.viewport == nil {
		f.viewport, err = f.app.Renderer.NewViewport(width, height)
	} else {
		err = f.viewport.Resize(width, height)
	}
	if err == nil {
		err = from.Draw(f.passive, scenery.View{Viewport: f.viewport, Camera: camera})
		f.picture.SetSource(canvas.Viewport(f.viewport))
		f.picture.Redraw()
	}
	f.log.Fail(err)
	f.outdated, f.version = err == nil && !f.passive && f.viewport.Settling(), from.Version()
}
