package player

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"os"
	"time"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui/screen"
	"github.com/gibbon-engine/gibbon/runtime/window"
	"github.com/gibbon-engine/gibbon/runtime/world"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A Host is what a tool lends to a game that it plays in a part of its own window.
type Host struct {
	Renderer *render.Renderer
	// Windows, where set, gives the game the clipboard and the sound device.
	Windows *window.System
}

// A Guest is a session whose frames a tool takes, and whose picture it shows.
type Guest struct {
	*Session
	// release lets go of the scene that is read ahead. It is nil once the nodes are made.
	release func()
	// drawn holds the renderer's numbers for the last pictures, among those of the host's own.
	drawn [8]uint64
}

// Invite begins to load a scene, and waits for nothing. Of the options it heeds Game,
// Log, Assets, Tool, Memory and Show. A renderer has one guest at a time.
func Invite(host Host, catalog vfs.Catalog, scene resource.GUID, o Options) (*Guest, error) {
	o = Options{Game: o.Game, Log: o.Log, Assets: o.Assets, Tool: o.Tool, Memory: o.Memory, Show: o.Show, types: o.Game.Types}
	g := &Guest{Session: &Session{options: o, catalog: catalog, scene: scene, size: o.Size.orDefault(), Renderer: host.Renderer, Windows: host.Windows}}
	g.Log, g.passes = newLog(cmp.Or[io.Writer](o.Log, os.Stderr)), new(render.FrameTimes)
	err := g.openViewport()
	if err == nil {
		err = g.makeWorld(g.Log)
	}
	if err != nil {
		return nil, errors.Join(err, g.close())
	}
	g.release = g.World.Preload(resource.Ref{GUID: scene}, asset.High)
	g.Renderer.Device().Timed = g.heedTimes
	return g, nil
}

// Load goes on loading for a while, and reports whether the game can start.
func (g *Guest) Load(while time.Duration) (loaded bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), while)
	defer cancel()
	if g.World.Wait(ctx) != nil {
		return false, nil
	}
	if g.release == nil {
		return true, nil
	}
	err = g.place(context.Background()) // The scene has been read.
	g.release()
	g.release = nil
	return false, err
}

// Resize sets the size of the picture in pixels, and the pixels for each point.
func (g *Guest) Resize(size Size, scale float32) {
	if size.valid() {
		g.size, g.Actions.Scale = size, scale
	}
}

// Step returns the length of the game's fixed step.
func (g *Guest) Step() time.Duration { return g.options.Game.step() }

// Play plays a frame, and draws it if it is seen. Positions are in the picture's pixels.
func (g *Guest) Play(f input.Frame, seen bool) error {
	defer g.Profiler.Begin("frame").End()
	if err := g.advance(f); err != nil || !seen {
		return err
	}
	return g.Draw()
}

// Draw draws the game as it stands into [Guest.Viewport].
func (g *Guest) Draw() error {
	err := g.draw()
	g.drawn[g.frames%len(g.drawn)] = g.Renderer.FrameNumber() - 1
	return err
}

func (g *Guest) heedTimes(times render.FrameTimes) {
	for _, number := range g.drawn {
		if number == times.Frame {
			times.Passes = append(g.passes.Passes[:0], times.Passes...)
			*g.passes = times
		}
	}
}

// Viewport holds the picture, until Close.
func (g *Guest) Viewport() *render.Viewport { return g.viewer.view.Viewport }

// Hush stops the sound where it is, or lets it go on, for while the host takes no frames.
func (g *Guest) Hush(on bool) {
	if g.sound.speaker != nil {
		g.sound.speaker.Hold(on)
	}
}

// TextCaret returns the caret's pixels, if one of the game's widgets takes text.
func (g *Guest) TextCaret() (image.Rectangle, bool) {
	return world.Service[*screen.Screen](g.World).Surface.TextCaret()
}

// Over reports whether the game has quit or failed.
func (g *Guest) Over() bool { return g.over() }

// Close ends the game, and returns why it failed if it did.
func (g *Guest) Close() error {
	if g.Renderer.Device().Timed = nil; g.release != nil {
		g.release()
	}
	return g.close()
}
