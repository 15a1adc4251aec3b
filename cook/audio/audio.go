// Package audio cooks sounds to a [resource.CookedAudio].
//
// A lossless sound becomes PCM, or FLAC if it streams. Vorbis and MP3 keep their
// packets either way: their decoders give samples that differ between CPUs,
// which cooked bytes must not, so a short one is decoded when it is loaded.
// Any number of jobs may run at once.
package audio

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/resource"
)

// streamSeconds is the length above which a sound streams unless told otherwise.
const streamSeconds = 10

// Cooker returns the cooker of sounds.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeAudio,
		Version: 1,
		Codecs:  []string{"github.com/mewkiz/flac"},
		Memory:  memory,
		Effort:  cooker.PerByte(10),
		Cook:    cook,
	}
}

func streams(a *resource.Audio) bool {
	return a.Stream == "true" || a.Stream == "auto" && a.Frames > streamSeconds*int64(a.Rate)
}

// memory counts the payload, its packets as re-encoded or joined, and the result.
func memory(properties resource.Value, payloadSize int64) int64 {
	total := 3*payloadSize + 1<<20
	if a := new(resource.Audio); resource.Decode(properties, a) == nil && a.Container == "flac" && !streams(a) {
		total += 2 * 3 * a.Frames * int64(a.Channels)
	}
	return total
}

func cook(ctx context.Context, job *cooker.Job) ([]byte, error) {
	a := new(resource.Audio)
	if err := resource.Decode(job.Properties, a); err != nil {
		return nil, err
	}
	sound, err := audiofile.Parse(job.Payload)
	if err != nil {
		return nil, err
	}
	a.Frames, a.Rate = sound.Frames, sound.Rate
	sound.Notes = nil // Import has shown these.
	sound.Stream, sound.Loop = streams(a), a.Loop
	sound.LoopStart, sound.LoopEnd = a.LoopRange()
	if sound.LoopStart >= sound.LoopEnd || sound.LoopEnd > sound.Frames {
		return nil, diag.Errorf("audio.loop", "the loop from %d to %d does not lie within the sound's %d frames",
			sound.LoopStart, sound.LoopEnd, sound.Frames).Fix("set loopStart and loopEnd")
	}
	if sound.Stream {
		err = sound.Compress(ctx, job.Parallel)
	} else {
		err = sound.Decode(ctx)
	}
	if err != nil {
		return nil, err
	}
	job.Notes = append(job.Notes, sound.Notes...)
	return sound.Pack(job.Buffer)
}
