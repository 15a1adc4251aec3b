package player

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/crash"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// maxSide is the largest image that desktop graphics devices must or do support.
const maxSide = 16384

// Options says what to play and where the pictures go. The zero Options plays
// the start scene in a window.
type Options struct {
	// Scene is a guid or a resource's path; empty is the start scene.
	Scene string
	// Animation is the clip that the scene plays. Empty lets a bare model choose one.
	Animation string
	// Frames is how many frames to play. Zero is until the window is closed or,
	// without a window, one.
	Frames int
	// Capture is a PNG file for the last frame. It means that there is no window.
	Capture string
	Size    Size
	// Fullscreen makes the window cover its display.
	Fullscreen bool
	// NoRender loads and plays the scene without Vulkan or a display.
	NoRender bool
	// Show is a debug view to draw in place of the picture.
	Show render.Debug
	// Memory is how much meshes and textures may take on the GPU. Zero is the library's default.
	Memory resource.Size
	// Trace is a file for the times of the CPU's scopes and the GPU's passes.
	Trace string
	// Audio is a WAV file that gets all that is heard, in the game's time and in place of a device.
	Audio string
	// Record is a file for all input and the length of each frame. Replay is such a
	// file, which then stands for the user and the clock, and ends the run.
	Record, Replay string

	// Game is what the game adds in Go.
	Game Game
	// Log gets what goes wrong while playing. Nil is standard error.
	Log io.Writer
	// Assets, if set, is given the library before anything is loaded.
	Assets func(*asset.Library)
	// Tool, if set, runs after the game's Setup, to add what is no part of the game.
	Tool func(*Session)
	// Crash, if set, gets the log too, and the name of the graphics device.
	Crash *crash.Report

	types func() *world.Types
}

// AddFlags defines the player's flags, which set o.
func (o *Options) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Scene, "scene", o.Scene, "play the scene with this `GUID or PATH`, not the start scene")
	flags.StringVar(&o.Animation, "animation", o.Animation, "play the scene's clip called `NAME`")
	flags.IntVar(&o.Frames, "frames", o.Frames, "stop after `N` frames")
	flags.StringVar(&o.Capture, "capture", o.Capture, "write the last frame to `FILE.png`, with no window")
	flags.Var(&o.Size, "size", "the picture's or the window's size as `WxH` (default "+Size{}.orDefault().String()+")")
	flags.BoolVar(&o.Fullscreen, "fullscreen", o.Fullscreen, "cover the display")
	flags.BoolVar(&o.NoRender, "no-render", o.NoRender, "load and play without Vulkan or a display")
	flags.Var(&o.Show, "show", "draw the debug `VIEW`: "+render.DebugNames)
	flags.TextVar(&o.Memory, "memory", cmp.Or(o.Memory, asset.DefaultBudget), "keep meshes and textures within `SIZE` of graphics memory")
	flags.StringVar(&o.Trace, "trace", o.Trace, "write CPU and GPU times to `FILE.json`, for Perfetto")
	flags.StringVar(&o.Audio, "audio", o.Audio, "write what is heard to `FILE.wav`, not to a device")
	flags.StringVar(&o.Record, "record", o.Record, "write all input to `FILE.jsonl`")
	flags.StringVar(&o.Replay, "replay", o.Replay, "play the input that --record wrote to `FILE`, and stop at its end")
}

// Validate reports options that make no sense, which is wrong usage.
func (o *Options) Validate() error {
	switch {
	case o.Frames < 0:
		return errors.New("--frames cannot be negative")
	case o.Memory < 0:
		return errors.New("--memory cannot be negative")
	case o.Record != "" && o.Replay != "":
		return errors.New("--record and --replay cannot be used together")
	case o.NoRender && o.Capture != "":
		return errors.New("--capture needs a picture, and --no-render draws none")
	}
	// A flag that was taken for a switch must not overwrite the scene or the bundle that follows it.
	for _, out := range []struct{ flag, file, ending string }{
		{"capture", o.Capture, ".png"}, {"audio", o.Audio, ".wav"}, {"trace", o.Trace, ".json"}, {"record", o.Record, ".jsonl"},
	} {
		if out.file != "" && !strings.EqualFold(filepath.Ext(out.file), out.ending) {
			return fmt.Errorf("--%s names a file to write, which must end in %s", out.flag, out.ending)
		}
	}
	return nil
}

// A Size is a width and a height in pixels, written as 1280x720. The zero Size
// stands for that one.
type Size struct{ Width, Height int }

func (s Size) orDefault() Size {
	if s == (Size{}) {
		return Size{1280, 720}
	}
	return s
}

func (s Size) valid() bool { return min(s.Width, s.Height) >= 1 && max(s.Width, s.Height) <= maxSide }

func (s Size) aspect() float32 { return float32(s.Width) / float32(s.Height) }

func (s Size) String() string {
	if s == (Size{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.Width, s.Height)
}

// Type implements pflag.Value.
func (*Size) Type() string { return "WxH" }

// Set implements pflag.Value.
func (s *Size) Set(text string) error {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, wErr := strconv.Atoi(w)
	height, hErr := strconv.Atoi(h)
	if wErr != nil || hErr != nil || !(Size{width, height}).valid() {
		return fmt.Errorf("want a size such as 1280x720, with sides from 1 to %d", maxSide)
	}
	*s = Size{width, height}
	return nil
}
