package player

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/sdl"
	"github.com/gibbon-engine/gibbon/render"
)

const (
	radiansPerPoint = 0.006 // of dragging
	zoomPerNotch    = 0.9   // of the wheel
	hiddenWait      = 100 * time.Millisecond
)

func (g *game) playInWindow(ctx context.Context) (err error) {
	video, err := sdl.Open()
	if err != nil {
		return diag.Errorf("player.display", "%w", err).Fix("without a window, use --capture FILE.png")
	}
	defer video.Close()
	window, err := video.NewWindow("Gibbon", g.Size.Width, g.Size.Height)
	if err != nil {
		// SDL also fails here for want of Vulkan, which the probe explains better.
		if _, missing := render.Probe(); missing != nil {
			err = missing
		}
		return graphicsFault(err)
	}
	defer window.Close()
	renderer, err := render.New(window)
	if err != nil {
		return graphicsFault(err)
	}
	defer func() { err = errors.Join(err, graphicsFault(renderer.Close())) }()
	if g.view.Window, err = renderer.NewWindow(window); err != nil {
		return graphicsFault(err)
	}
	defer func() { err = errors.Join(err, graphicsFault(g.view.Window.Destroy())) }()
	return g.play(ctx, renderer, (&viewer{game: g, video: video, window: window}).run)
}

// A viewer plays a game in a window, where the mouse moves the camera.
type viewer struct {
	*game
	video  *sdl.Video
	window *sdl.Window
	moved  bool // by the user, so a new size no longer frames the scene again
}

func (v *viewer) run(ctx context.Context) error {
	var wait time.Duration
	for drawn := 0; (v.Frames == 0 || drawn < v.Frames) && ctx.Err() == nil && v.handleEvents(wait); {
		var size Size
		if size.Width, size.Height = v.window.PixelSize(); size.Width == 0 || size.Height == 0 {
			wait = hiddenWait
			continue
		}
		if err := v.view.Viewport.Resize(size.Width, size.Height); err != nil {
			return graphicsFault(err)
		}
		if size != v.Size && !v.moved {
			v.camera = v.scene.Camera(size.aspect())
		}
		if err := v.frame(); err != nil {
			return err
		}
		v.Size, wait, drawn = size, 0, drawn+1
	}
	return nil
}

// handleEvents acts on all pending events, and reports whether to go on.
func (v *viewer) handleEvents(wait time.Duration) bool {
	for e, ok := v.video.NextEvent(wait); ok; e, ok = v.video.NextEvent(0) {
		switch {
		case e.Kind == sdl.Quit, e.Kind == sdl.KeyDown && e.Key == sdl.KeyEscape:
			return false
		case e.Kind == sdl.MouseMotion && e.Buttons != 0:
			v.camera.Turn(float64(-e.DX*radiansPerPoint), float64(e.DY*radiansPerPoint))
			v.moved = true
		case e.Kind == sdl.MouseWheel:
			v.camera.Zoom(float32(math.Pow(zoomPerNotch, float64(e.DY))))
			v.moved = true
		}
	}
	return true
}
