package mix_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset/assettest"
	"github.com/gibbon-engine/gibbon/runtime/audio/mix"
	"github.com/gibbon-engine/gibbon/vfs"
)

var plain = mix.Settings{Left: 1, Right: 1, Pitch: 1}

func assetOf(tb testing.TB, a resource.CookedAudio, samples []float32) vfs.Asset {
	b := assettest.New(tb)
	b.Sound("a", a, samples)
	found, err := vfs.Load(b.Mount(), assettest.Ref("a"))
	fixture.Check(tb, err)
	return found
}

func load(tb testing.TB, a vfs.Asset) *mix.Clip {
	c, err := mix.Load(tb.Context(), a)
	fixture.Check(tb, err)
	return c
}

func clipOf(tb testing.TB, a resource.CookedAudio, samples []float32) *mix.Clip {
	return load(tb, assetOf(tb, a, samples))
}

func sine(hertz float64, rate, frames int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return samples
}

// level is a clip in which any jump of the output is a click.
func level(tb testing.TB, x float32, frames int) *mix.Clip {
	return clipOf(tb, resource.CookedAudio{}, slices.Repeat([]float32{x}, frames))
}

func newMixer(tb testing.TB) *mix.Mixer {
	m := mix.New(mix.Options{Wait: true, Fault: func(err error) { tb.Error(err) }})
	tb.Cleanup(m.Close)
	return m
}

func read(m *mix.Mixer, frames int) (left, right []float32) {
	samples := make([]float32, 2*frames)
	m.Read(samples)
	for pair := range slices.Chunk(samples, 2) {
		left, right = append(left, pair[0]), append(right, pair[1])
	}
	return left, right
}

// settled returns the frame that comes once all ramps are over.
func settled(m *mix.Mixer) [2]float32 {
	left, right := read(m, 2000)
	return [2]float32{left[1999], right[1999]}
}

// differs returns the greatest difference, in decibels below the tests' sines.
func differs(got, want []float32) float64 {
	var worst float64
	for i := range want {
		worst = max(worst, math.Abs(float64(got[i]-want[i])))
	}
	return 20 * math.Log10(worst/0.5)
}

func TestASoundAtTheMixersRateComesOutExactly(t *testing.T) {
	want := sine(480, mix.Rate, 10_001)
	for _, stream := range []bool{false, true} {
		m := newMixer(t)
		v := m.Play(clipOf(t, resource.CookedAudio{Stream: stream}, want), mix.Cue{}, plain)
		var got []float32
		for len(got) < 12_000 {
			left, _ := read(m, 1+len(got)%777)
			got = append(got, left...)
		}
		if got = got[mix.Latency:]; !slices.Equal(got[:len(want)], want) || slices.Max(got[len(want):]) != 0 || !v.Ended() || m.Voices() != 0 {
			t.Errorf("stream %v: it differs by %.1f dB, and ended is %v", stream, differs(got, want), v.Ended())
		}
	}
}

func TestResamplingGivesTheTrueSineAndNoAlias(t *testing.T) {
	for _, c := range []struct {
		rate         int
		pitch        float32
		hertz, below float64
	}{
		{44100, 1, 1000, -70}, {44100, 1, 15000, -55}, {22050, 1, 5000, -60}, {8000, 1, 1000, -60}, {96000, 1, 10000, -85},
		{48000, 1.0625, 1000, -85}, {48000, 0.125, 2000, -70}, {48000, 8, 500, -70}, {44100, 1.5, 3000, -85},
		{96000, 1, 30000, -75}, {48000, 4, 9000, -75}, // These would alias.
	} {
		m, heard := newMixer(t), c.hertz*float64(c.pitch)
		// One second is whole periods, so the seam of the loop is among what is compared.
		m.Play(clipOf(t, resource.CookedAudio{Rate: c.rate}, sine(c.hertz, c.rate, c.rate)), mix.Cue{Loop: true}, mix.Settings{Left: 1, Pitch: c.pitch})
		want := sine(heard, mix.Rate, 52_000)
		if heard > mix.Rate/2 {
			clear(want)
		}
		got, _ := read(m, mix.Latency+len(want))
		worst := differs(got[mix.Latency+1000:], want[1000:])
		if t.Logf("%+v: %.1f dB", c, worst); worst > c.below {
			t.Error("that is too much")
		}
	}
}

func TestNothingClicks(t *testing.T) {
	m, c := newMixer(t), level(t, 0.5, 9000)
	var all []float32
	hear := func(what string, want float32) {
		t.Helper()
		left, _ := read(m, 2000)
		if all = append(all, left...); left[1999] != want {
			t.Errorf("after %s it is %v, want %v", what, left[1999], want)
		}
	}
	s := plain
	s.Bus = m.Bus("a/b")
	v := m.Play(c, mix.Cue{Loop: true}, s)
	hear("the start", 0.5)
	m.Bus("a").SetVolume(0.5)
	m.Bus("").SetVolume(0.5)
	m.Bus("other").SetVolume(0)
	hear("turning down its buses", 0.125)
	s.Left = 4
	v.Set(s)
	hear("turning it up", 0.5)
	s.Held = true
	v.Set(s)
	hear("holding", 0)
	s.Held = false
	v.Set(s)
	hear("going on", 0.5)
	v.Stop(0)
	hear("the stop", 0)
	m.Play(c, mix.Cue{From: 6000.0 / mix.Rate}, s)
	hear("a start in the middle", 0.5)
	hear("an end that is cut off", 0)
	for i := 1; i < len(all); i++ {
		if jump := math.Abs(float64(all[i] - all[i-1])); jump > 0.5/120 {
			t.Fatalf("it jumps by %v at frame %d", jump, i)
		}
	}
}

func TestFadesTakeTheirTimeAndHoldingKeepsThePlace(t *testing.T) {
	m := newMixer(t)
	v := m.Play(level(t, 0.5, 100), mix.Cue{Loop: true, Fade: 0.5}, plain)
	in, _ := read(m, mix.Rate)
	v.Stop(0.25)
	out, _ := read(m, mix.Rate)
	if got := []float32{in[mix.Latency+12000], in[30000], out[mix.Latency+6000], out[13000]}; differs(got, []float32{0.25, 0.5, 0.25, 0}) > -60 || !v.Ended() {
		t.Errorf("halfway in, in, halfway out and out are %v", got)
	}
	ramp := make([]float32, 1<<14)
	for i := range ramp {
		ramp[i] = float32(i) / (1 << 14)
	}
	v = m.Play(clipOf(t, resource.CookedAudio{}, ramp), mix.Cue{}, plain)
	settled(m)
	v.Set(mix.Settings{Left: 1, Pitch: 1, Held: true})
	read(m, mix.Rate)
	v.Set(plain)
	if got, want := settled(m)[0], ramp[2000+400+1999-mix.Latency]; got != want { // It faded out for 400 frames.
		t.Errorf("it goes on at %v, want %v", got, want)
	}
}

func TestTheLimiterKeepsAnySumWithinFullScaleWithoutClipping(t *testing.T) {
	m, tone := newMixer(t), sine(480, mix.Rate, 4800)
	m.Play(clipOf(t, resource.CookedAudio{}, tone), mix.Cue{Loop: true}, plain)
	loud := m.Play(clipOf(t, resource.CookedAudio{}, tone), mix.Cue{Loop: true}, mix.Settings{Left: 15, Pitch: 1})
	left, right := read(m, 4800+mix.Latency)
	for i := range tone {
		tone[i] *= 2
	}
	if d := differs(left[mix.Latency:], tone); d > -100 || math.Abs(float64(slices.Max(right))-0.5/8) > 1e-6 {
		t.Errorf("a sine at eight times full scale is bent by %.1f dB, and the other side peaks at %v", d, slices.Max(right))
	}
	loud.Stop(0)
	read(m, mix.Rate)
	if left, _ = read(m, 4800); slices.Max(left) != 0.5 {
		t.Errorf("it recovers to %v", slices.Max(left))
	}

	nan, rng := float32(math.NaN()), rand.New(rand.NewPCG(1, 2))
	odd := []float32{nan, float32(math.Inf(1)), -1, 0, 1e30, 0.3, 1, 2}
	pick := func() float32 { return odd[rng.IntN(len(odd))] }
	for i := range 300 {
		a := resource.CookedAudio{Rate: []int{1, 8000, 48000, 768000}[i%4], Channels: 1 + i%3, Stream: i%5 == 0}
		samples := make([]float32, a.Channels*(1+rng.IntN(300)))
		for i := range samples {
			samples[i] = pick()
		}
		cue := mix.Cue{From: float64(pick()), Fade: float64(pick()), Loop: i%7 == 0}
		v := m.Play(clipOf(t, a, samples), cue, mix.Settings{Left: pick(), Right: pick(), Pitch: pick()})
		left, right := read(m, 400)
		if v.Stop(0); !(slices.Max(left) <= 1 && slices.Min(right) >= -1) {
			t.Fatalf("%+v, %+v: it reaches %v and %v", a, cue, slices.Max(left), slices.Min(right))
		}
	}
}

func TestOnlyTheLoudestAreMixed(t *testing.T) {
	m, c := newMixer(t), level(t, 1.0/1024, 1000)
	for i := range mix.MaxVoices {
		s := plain
		if i%(mix.MaxVoices/mix.MaxHeard) == 3 {
			s.Left = 2
		}
		m.Play(c, mix.Cue{Loop: true}, s)
	}
	if extra := m.Play(c, mix.Cue{}, plain); !extra.Ended() || settled(m) != [2]float32{2.0 * mix.MaxHeard / 1024, mix.MaxHeard / 1024.0} {
		t.Errorf("it is %v, and one too many has ended: %v", settled(m), extra.Ended())
	}
	samples := make([]float32, 800)
	if n := testing.AllocsPerRun(3, func() { m.Read(samples) }); n != 0 {
		t.Errorf("a read allocates %v times", n)
	}
}

func TestChannelsGoToTheirSides(t *testing.T) {
	const down = math.Sqrt2 / 2
	for _, c := range []struct {
		frame []float32
		mono  bool
		want  []float32
	}{
		{[]float32{0.1, 0.3}, false, []float32{0.1, 0.3}},
		{[]float32{0.1, 0.3}, true, []float32{0.2, 0.2}},
		{[]float32{0.1, 0.2, 0.3, 0.9, 0.05, 0.15}, false, []float32{0.1 + 0.35*down, 0.2 + 0.45*down}},
		{[]float32{0, 0, 0, 0, 0, 0, 0.1, 0.2}, false, []float32{0.1 * down, 0.2 * down}},
	} {
		m, s := newMixer(t), plain
		s.Mono = c.mono
		m.Play(clipOf(t, resource.CookedAudio{Channels: len(c.frame), Stream: len(c.frame) == 8}, c.frame), mix.Cue{Loop: true}, s)
		if got := settled(m); differs(got[:], c.want) > -100 {
			t.Errorf("%v gives %v, want %v", c.frame, got, c.want)
		}
	}
}

// The encoders and the decoders of the expected samples are sox's, LAME and mpg123.
func TestLoopsOfEachCodecAreWhatAnotherDecoderGivesWithNoGap(t *testing.T) {
	dir := t.TempDir()
	run := func(line string) []byte {
		words := strings.Fields(line)
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, words[0]), words[1:]...)
		cmd.Dir = dir
		out, err := cmd.Output()
		fixture.Check(t, err)
		return out
	}
	run("sox -R -n -r 48000 -b 16 -c 2 a.wav synth 30011s sine 200-3000 sine 900-100 vol 0.5")
	run("sox a.wav a.flac")
	run("sox a.wav a.ogg")
	run("lame --quiet a.wav a.mp3")
	for name, c := range map[string]struct {
		decode string
		below  float64
	}{
		"a.wav": {"sox a.wav -t f32 -", math.Inf(-1)}, "a.flac": {"sox a.flac -t f32 -", math.Inf(-1)},
		"a.ogg": {"sox a.ogg -t f32 -", -85}, "a.mp3": {"mpg123 -q -e f32 -s a.mp3", -70},
	} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		fixture.Check(t, err)
		decoded := run(c.decode)
		whole := make([]float32, len(decoded)/4)
		copy(resource.Array[float32](whole).Bytes(), decoded)
		for i, loop := range [][2]int{{0, 30011}, {7001, 23456}, {0, 30011}, {7001, 23456}} {
			sound, err := audiofile.Parse(data)
			fixture.Check(t, err)
			sound.Stream, sound.LoopStart, sound.LoopEnd = i >= 2, int64(loop[0]), int64(loop[1])
			cooked, err := sound.Pack(func(size int) []byte { return make([]byte, size) })
			fixture.Check(t, err)
			m := newMixer(t)
			m.Play(load(t, vfs.Asset{ReaderAt: bytes.NewReader(cooked), Size: int64(len(cooked))}), mix.Cue{Loop: true}, plain)
			want := slices.Concat(whole[:2*loop[0]], slices.Repeat(whole[2*loop[0]:2*loop[1]], 4))
			got := make([]float32, 2*mix.Latency+len(want))
			m.Read(got)
			worst := differs(got[4*mix.Latency:], want[2*mix.Latency:]) // The first block may be ramped.
			if t.Logf("%s, stream %v, loop %v: %.1f dB", name, sound.Stream, loop, worst); worst > c.below {
				t.Error("that is too much")
			}
		}
	}
}

// A slowDisk stalls, or fails, on what lies past an offset.
type slowDisk struct {
	io.ReaderAt
	past            int64
	stalled, resume chan struct{}
	err             error
	once            atomic.Bool
}

func (d *slowDisk) ReadAt(p []byte, at int64) (int, error) {
	if at > d.past && !d.once.Swap(true) {
		close(d.stalled)
		if <-d.resume; d.err != nil {
			return 0, d.err
		}
	}
	return d.ReaderAt.ReadAt(p, at)
}

func TestALateStreamFadesAndGoesOnAndABrokenOneEnds(t *testing.T) {
	for _, broken := range []error{nil, errors.New("the disk is gone")} {
		a := assetOf(t, resource.CookedAudio{Stream: true}, slices.Repeat([]float32{0.5}, 20_000))
		disk := &slowDisk{ReaderAt: a.ReaderAt, past: 45_000, stalled: make(chan struct{}), resume: make(chan struct{}), err: broken}
		a.ReaderAt = disk
		var fault error
		m := mix.New(mix.Options{Fault: func(err error) { fault = err }})
		v := m.Play(load(t, a), mix.Cue{}, plain)
		<-disk.stalled
		all, _ := read(m, 30_000)
		if all[5000] != 0.5 || all[29_999] != 0 || v.Ended() {
			t.Errorf("while the disk stalls it goes from %v to %v, and has ended: %v", all[5000], all[29_999], v.Ended())
		}
		for close(disk.resume); !v.Ended(); {
			more, _ := read(m, 400)
			if slices.Max(more) > 0 || all[len(all)-1] > 0 {
				all = append(all, more...)
			}
		}
		m.Close()
		var sum float32
		for i := 1; i < len(all); i++ {
			if sum += 2 * all[i]; math.Abs(float64(all[i]-all[i-1])) > 0.5/60 {
				t.Fatalf("it jumps from %v to %v at frame %d", all[i-1], all[i], i)
			}
		}
		if broken == nil && (fault != nil || sum < 19_000) || broken != nil && !strings.Contains(fmt.Sprint(fault), "test.gpkg") {
			t.Errorf("with the error %v, %v frames were heard and the fault is %v", broken, sum, fault)
		}
	}
}

// One operation is a second of sound.
func BenchmarkVoices(b *testing.B) {
	for _, c := range []struct {
		rate  int
		pitch float32
	}{{48000, 1}, {44100, 1}, {48000, 1.2}} {
		b.Run(fmt.Sprint(c), func(b *testing.B) {
			m, clip, out := newMixer(b), clipOf(b, resource.CookedAudio{Rate: c.rate}, sine(440, c.rate, c.rate)), make([]float32, 2*mix.Rate)
			for range 32 {
				m.Play(clip, mix.Cue{Loop: true}, mix.Settings{Left: 0.01, Right: 0.02, Pitch: c.pitch})
			}
			for b.Loop() {
				m.Read(out)
			}
		})
	}
}
