package main

import (
	"encoding/binary"
	"math"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
)

const rate = 16000

// A tape is a mono sound. What runs past its end comes round to its start, so that it loops without a seam.
type tape []float64

func blank(seconds float64) tape { return make(tape, int(seconds*rate)) }

// add mixes in a voice, which is given its own time, and fades it in and out.
func (t tape) add(start, seconds, volume float64, voice func(at float64) float64) tape {
	for i := range int(seconds * rate) {
		at := float64(i) / rate
		left := 1 - at/seconds
		t[(int(start*rate)+i)%len(t)] += volume * voice(at) * min(1, at/0.004) * (left * left)
	}
	return t
}

func sine(turns float64) float64 { return math.Sin(2 * math.Pi * turns) }

// bell is a music box's note, in semitones from the A of 440 Hz.
func bell(note int) func(float64) float64 {
	hertz := 440 * math.Exp2(float64(note)/12)
	return func(at float64) float64 {
		return sine(hertz*at) + 0.3*sine(2*hertz*at)*math.Exp(-6*at) + 0.15*sine(4*hertz*at)*math.Exp(-18*at)
	}
}

// slide starts at one pitch and changes by so many hertz a second.
func slide(hertz, change float64) func(float64) float64 {
	return func(at float64) float64 { return sine(hertz*at + change*at*at/2) }
}

// hiss is noise, which is duller as smoothing nears 1.
func hiss(smoothing float64) func(float64) float64 {
	level := 0.0
	return func(at float64) float64 {
		level += (2*craft.Random(int(at*rate), 3, 3) - 1 - level) * (1 - smoothing)
		return level
	}
}

func (t tape) wav() ([]byte, error) {
	samples := make([]int16, len(t))
	for i, s := range t {
		samples[i] = int16(32767 * math.Tanh(s))
	}
	size := uint32(2 * len(t))
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file = append(file, "WAVEfmt "...)
	for _, word := range [...]uint32{16, 1 | 1<<16, rate, 2 * rate, 2 | 16<<16} { // PCM, mono, 16 bits
		file = binary.LittleEndian.AppendUint32(file, word)
	}
	return binary.Append(binary.LittleEndian.AppendUint32(append(file, "data"...), size), binary.LittleEndian, samples)
}

// theme is a waltz of eight bars over the surf.
func theme() tape {
	const beat, rest = 0.5, 99
	t := blank(24 * beat)
	for i, note := range [...]int{7, rest, 10, 15, 14, 10, 12, rest, 7, 3, 5, 7, 8, rest, 12, 10, 7, 3, 5, rest, 7, 2, rest, rest} {
		if note != rest {
			t.add(float64(i)*beat, 1.6, 0.13, bell(note)).add(float64(i)*beat+0.375, 1.2, 0.03, bell(note))
		}
	}
	for bar, chord := range [...][3]int{{-21, -5, -2}, {-17, -5, -2}, {-24, -5, 0}, {-21, -5, -2}, {-16, -4, 0}, {-21, -5, -2}, {-19, -4, 0}, {-14, -7, -2}} {
		for i, note := range chord {
			t.add(float64(3*bar+i)*beat, 1.5, [...]float64{0.15, 0.06, 0.06}[i], bell(note))
		}
	}
	for _, start := range [...]float64{0, 4, 8} {
		surf := hiss(0.9)
		t.add(start, 6, 0.2, func(at float64) float64 { return surf(at) * craft.Ramp(0, 2.5, at) })
	}
	return t
}

func sounds(files *craft.Files) {
	fanfare, clicks := blank(2.2), blank(0.3)
	for i, note := range [...]int{-9, -2, 3, 7, 10, 15} {
		fanfare.add(0.11*float64(i), 1.6, 0.22, bell(note))
	}
	for i := range 3 {
		clicks.add(0.1*float64(i), 0.025, 0.3, slide(1500+300*float64(i), -9000))
	}
	for name, t := range map[string]tape{
		"theme":   theme(),
		"fanfare": fanfare,
		"scuttle": clicks,
		"ember":   blank(0.6).add(0, 0.3, 0.3, bell(15)).add(0.07, 0.5, 0.3, bell(22)),
		"jump":    blank(0.18).add(0, 0.18, 0.3, slide(280, 2200)),
		"step":    blank(0.07).add(0, 0.07, 0.35, hiss(0.75)).add(0, 0.05, 0.2, slide(130, -600)),
		"pinch":   blank(0.35).add(0, 0.35, 0.5, slide(420, -900)).add(0, 0.08, 0.5, hiss(0.2)),
		"splash":  blank(0.7).add(0, 0.7, 0.8, hiss(0.6)).add(0, 0.2, 0.3, slide(160, 1500)),
	} {
		data, err := t.wav()
		files.Put("sounds/"+name+".wav", data, err)
	}
}
