// Package audio imports WAV, Ogg Vorbis, FLAC and MP3 files.
//
// The payload is the file as it came. Import checks all of it, and takes the
// exact length and the loop points from it. It is safe for concurrent use.
package audio

import (
	"context"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/resource"
)

// Importer returns the importer of sounds.
func Importer() importer.Importer {
	return importer.Importer{
		Name:       "audio",
		Version:    1,
		Extensions: []string{".wav", ".wave", ".ogg", ".oga", ".flac", ".mp3"},
		Sniff:      audiofile.Sniff,
		Import:     importSound,
	}
}

func importSound(ctx context.Context, source importer.Source) (importer.Result, error) {
	sound, err := audiofile.Parse(source.Data)
	if err != nil {
		return importer.Result{}, err
	}
	if err := sound.Verify(ctx); err != nil {
		return importer.Result{}, err
	}
	a := resource.Default[resource.Audio]()
	a.Container, a.Rate, a.Channels, a.Frames = sound.Container, sound.Rate, sound.Channels, sound.Frames
	a.Loop, a.LoopStart = sound.Loop, sound.LoopStart
	if sound.LoopEnd < sound.Frames {
		a.LoopEnd = sound.LoopEnd
	}
	return importer.Single(source, resource.TypeAudio, &a, source.Data, sound.Notes...)
}
