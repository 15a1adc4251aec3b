package editor

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/editor/internal/editortest"
	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/internal/fixture"
)

func TestASoundPlaysFromWhereItIsClickedUntilAnotherAssetIsPicked(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "step.wav"))
	fixture.Check(t, err)
	defer file.Close()
	w, err := audiofile.NewWriter(file, 48000, 1)
	fixture.Check(t, err)
	fixture.Check(t, w.Write(slices.Concat(slices.Repeat([]float32{0.25}, 48000), slices.Repeat([]float32{0.5}, 9*48000))))
	s := sit(t, editortest.Project(t, map[string][]byte{"source/step.wav": fixture.Read(t, file.Name())}).Root, t.TempDir())
	a := s.session.preview.sounds.audition
	a.deaf = true
	hears := func(when string, want float32) {
		t.Helper()
		samples := make([]float32, 4000)
		if a.mixer.Read(samples); samples[3999] != want {
			t.Errorf("%s it is %v, want %v", when, samples[3999], want)
		}
	}
	s.pick("content/step.audio.gres")
	hears("at first", 0)
	s.click("play")
	hears("after play", 0.25)
	s.click("waveform")
	hears("in the middle", 0.5)
	s.pick("content/main.scene.gres")
	hears("with a scene picked", 0)
}
