package player

import (
	"math"
	"os"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/audio"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/runtime/audio/speaker"
)

// A soundtrack takes what a session mixes to a device. Without one it takes as much
// as the game's time says, and writes that to a file or drops it.
type soundtrack struct {
	session *Session
	mixer   *mix.Mixer
	speaker *speaker.Speaker
	file    *audiofile.Writer
	owed    float64 // frames
	samples []float32

	once  sync.Once
	fault error // of the first stream that had one
}

func addSound(s *Session) error {
	t := &soundtrack{session: s}
	s.sound = t
	live := s.Windows != nil && s.options.Audio == ""
	if name := s.options.Audio; name != "" {
		file, err := os.Create(name)
		if err != nil {
			return diag.In(name, "io", err)
		}
		s.atEnd(file.Close)
		if t.file, err = audiofile.NewWriter(file, mix.Rate, 2); err != nil {
			return diag.In(name, "io", err)
		}
	}
	t.mixer = mix.New(mix.Options{Wait: !live, Fault: func(err error) {
		s.Log.Error(err.Error())
		t.once.Do(func() { t.fault = err })
	}})
	o := audio.Options{Camera: func() space.Transform {
		if eye := s.Stage.Eye(); eye.Alive() {
			return eye.World()
		} else if s.Renderer != nil && s.frames > 1 {
			return s.Camera().Transform
		}
		return space.Identity()
	}}
	if live {
		o.Needed = t.open
	}
	system := audio.New(s.World, t.mixer, o)
	s.Add(System{
		Name:   "audio",
		Update: func(dt float32) { system.Update(dt); t.advance(dt) },
		Close:  func() { t.close(); system.Close() },
	})
	return nil
}

func (t *soundtrack) open() {
	var err error
	if t.speaker, err = speaker.Open(t.mixer); err != nil {
		t.session.Log.Warn("playing without sound: " + err.Error())
	}
}

func (t *soundtrack) advance(dt float32) {
	if t.speaker != nil {
		return
	}
	t.owed += float64(dt) * mix.Rate
	frames := int(math.Round(t.owed))
	t.owed -= float64(frames)
	t.samples = append(t.samples[:0], make([]float32, 2*frames)...)
	if t.mixer.Read(t.samples); t.file != nil {
		if err := t.file.Write(t.samples); err != nil {
			t.session.Fail(diag.In(t.session.options.Audio, "io", err))
		}
	}
}

func (t *soundtrack) close() {
	if t.speaker != nil {
		t.speaker.Close()
	}
	if t.mixer.Close(); t.fault != nil && t.session.Windows == nil {
		t.session.Fail(t.fault)
	}
}
