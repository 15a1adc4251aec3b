package player

import (
	"bytes"
	"context"
	"image/png"
	"path/filepath"

	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A viewer is how a session is seen.
type viewer struct {
	view     render.View
	snapshot render.Snapshot
	timed    uint64 // the last frame whose passes the profiler has

	// orbit is the camera of a world that has none, and of a model once the user has steered.
	orbit   stage.Orbit
	steered bool
	framed  Size // that the orbit was made for
	// model is what onlyAModel found when the world had so many nodes.
	model bool
	nodes int

	lighting stage.Lighting
	lights   int    // in the world when it was lit
	stale    bool   // the scene has loaded or reloaded since
	source   string // of the bounce light, as it was last told
}

func (s *Session) openRenderer(r *render.Renderer, err error) error {
	if err != nil {
		return graphicsFault(err)
	}
	s.Renderer = r
	s.atEnd(func() error { return graphicsFault(r.Close()) })
	s.options.Crash.Note("device", r.Device().Adapter.Name)
	if home, err := addon.Home(); err == nil {
		_ = r.UsePipelineCache(filepath.Join(home, "pipelines")) // without it, starting is only slower
	}
	return s.openViewport()
}

func (s *Session) openViewport() (err error) {
	view := &s.viewer.view
	view.Debug = s.options.Show
	if view.Viewport, err = s.Renderer.NewViewport(s.size.Width, s.size.Height); err != nil {
		return graphicsFault(err)
	}
	s.atEnd(func() error { view.Viewport.Destroy(); return nil })
	return nil
}

// Camera returns the camera of the last picture.
func (s *Session) Camera() render.Camera { return s.viewer.view.Camera }

// aim chooses the camera and the light. Both are chosen anew once a scene that has
// reloaded has all its assets.
func (s *Session) aim() {
	v, eye := &s.viewer, s.Stage.Eye()
	rebuilt := v.stale && (v.lighting.Exposure == 0 || s.Assets.Progress().Idle())
	if v.steered && eye.Alive() && !s.onlyAModel() {
		v.steered = false
	}
	switch {
	case v.steered:
		v.view.Camera = v.orbit.Camera
	case eye.Alive():
		v.view.Camera = world.Get[stage.Camera](eye).View(eye)
	case rebuilt || v.framed != s.size:
		v.orbit, v.framed = s.Stage.Frame(s.size.aspect()), s.size
		fallthrough
	default:
		v.view.Camera = v.orbit.Camera
	}
	if lights := world.Of[stage.Light](s.World).Len(); rebuilt || (lights == 0) != (v.lights == 0) {
		v.lighting, v.stale, v.lights = s.Stage.Lighting(v.view.Camera.Transform), v.stale && !rebuilt, lights
	}
	v.view.Camera.Exposure *= v.lighting.Exposure
}

// snap takes a snapshot of the world and the systems.
func (s *Session) snap() error {
	v := &s.viewer
	if s.Renderer != nil {
		if err := v.view.Viewport.Resize(s.size.Width, s.size.Height); err != nil {
			return graphicsFault(err)
		}
		s.aim()
	}
	shot := &v.snapshot
	*shot = render.Snapshot{
		Lights: append(shot.Lights[:0], v.lighting.Lights...), Sky: v.lighting.Sky,
		Views: append(shot.Views[:0], v.view), Overlays: shot.Overlays[:0], NoWait: s.Windows != nil && s.frames > 1,
	}
	s.Stage.AppendTo(shot)
	s.tellBounce()
	for _, system := range s.systems {
		if system.Draw != nil {
			if err := system.Draw(shot); err != nil {
				return err
			}
		}
	}
	return nil
}

// tellBounce says where a world's bounce light comes from, each time that changes.
func (s *Session) tellBounce() {
	if s.Renderer == nil || !s.Stage.Bounces() {
		return
	}
	v := &s.viewer
	if source := s.Renderer.Source(v.snapshot.Indirect).String(); source != v.source {
		v.source = source
		s.Log.Info("the scene is lit by "+source, "ray tracing", s.Renderer.CanTrace())
	}
}

// draw takes a snapshot and, given a renderer, draws it.
func (s *Session) draw() error {
	defer s.Profiler.Begin("draw").End()
	if err := s.snap(); err != nil || s.Renderer == nil {
		return err
	}
	defer s.Profiler.Begin("render").End()
	defer s.timePasses()
	return graphicsFault(s.Renderer.Render(&s.viewer.snapshot))
}

// Passes returns the times of the game's latest picture that the GPU is known to have finished.
func (s *Session) Passes() render.FrameTimes {
	if s.passes != nil {
		return *s.passes
	}
	return s.Renderer.Times()
}

// timePasses gives the profiler the newest frame that the GPU has finished, once.
func (s *Session) timePasses() {
	if s.Profiler == nil {
		return
	}
	if times := s.Passes(); times.Frame != s.viewer.timed {
		s.viewer.timed = times.Frame
		for _, pass := range times.Passes {
			s.Profiler.GPU(pass.Name, times.Submitted.Add(pass.Start), pass.Duration)
		}
		s.Profiler.Count("asset bytes", s.Renderer.AssetBytes())
	}
}

// capture draws the present frame with all its detail, and writes it.
func (s *Session) capture(ctx context.Context) error {
	defer s.Profiler.Begin("capture").End()
	s.viewer.view.Still = true
	if err := s.snap(); err != nil {
		return err
	}
	if err := s.Assets.Settle(ctx, &s.viewer.snapshot); err != nil {
		return err
	}
	if err := s.draw(); err != nil {
		return err
	}
	picture, err := s.viewer.view.Viewport.Capture()
	if s.timePasses(); err != nil {
		return graphicsFault(err)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	return disk.Replace(disk.OS{}, s.options.Capture, file.Bytes())
}
