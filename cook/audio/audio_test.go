package audio_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/cook/audio"
	"github.com/gibbon-engine/gibbon/cook/cooker/cookertest"
	"github.com/gibbon-engine/gibbon/extract"
	importaudio "github.com/gibbon-engine/gibbon/importer/audio"
	"github.com/gibbon-engine/gibbon/internal/audiofile"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

func stream(mode string) func(*resource.Audio) { return func(a *resource.Audio) { a.Stream = mode } }

// cook returns the cooked file and the codes of its notes.
func cook(t *testing.T, path string, edit func(*resource.Audio)) ([]byte, string) {
	t.Helper()
	job, err := cookertest.Job(t.Context(), importaudio.Importer(), fixture.Must(os.ReadFile(path)), edit)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	job.Spread = cookertest.Backward
	cooked, err := audio.Cooker().Cook(t.Context(), job)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	if estimate := audio.Cooker().Memory(job.Properties, int64(len(job.Payload))); estimate < int64(len(job.Payload)+len(cooked)) {
		t.Errorf("%s: the memory estimate %d is below the payload and the result", path, estimate)
	}
	return cooked, cookertest.Codes(job.Notes)
}

func open(cooked []byte) *audiofile.Reader {
	return fixture.Must(audiofile.Open(bytes.NewReader(cooked), int64(len(cooked))))
}

func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, program), args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, &stderr)
	}
	return out
}

// reference decodes a file with sox or mpg123, to 32-bit integers.
func reference(t *testing.T, path string) resource.Array[uint32] {
	t.Helper()
	var raw []byte
	if strings.HasSuffix(path, ".mp3") {
		raw = run(t, "mpg123", "-q", "-s", "-e", "s32", path)
	} else {
		raw = run(t, "sox", "-D", path, "-t", "s32", "-")
	}
	samples := make(resource.Array[uint32], len(raw)/4)
	copy(samples.Bytes(), raw)
	return samples
}

// compare returns the largest difference, in steps of 16 bits.
func compare(t *testing.T, name string, got []float32, want []uint32) (worst float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d samples, want %d", name, len(got), len(want))
	}
	for i, x := range got {
		worst = max(worst, 32768*math.Abs(float64(max(min(x, 1), -1)-float32(int32(want[i]))/(1<<31))))
	}
	return worst
}

// tolerance is in steps of 16 bits. sox rounds Vorbis to 16 bits, and the MP3
// library scales by 32767 and truncates.
func tolerance(path string) float64 {
	return map[string]float64{".ogg": 1, ".mp3": 2.1}[filepath.Ext(path)]
}

// checkSeeks checks that reading from anywhere gives what reading from the start does.
func checkSeeks(t *testing.T, name string, r *audiofile.Reader, all []float32) {
	t.Helper()
	a := r.Layout()
	r.Loop = false
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 10 {
		at := []int64{a.Frames, a.Frames - 1, 0, random.Int64N(a.Frames)}[min(i, 3)]
		r.SetPosition(at)
		got := make([]float32, 1500*a.Channels)
		n, err := r.Read(got)
		want := all[at*int64(a.Channels):]
		want = want[:min(len(want), len(got))]
		if !slices.Equal(got[:n*a.Channels], want) || errors.Is(err, io.EOF) != (len(want) < len(got)) {
			t.Fatalf("%s: reading at %d gives other samples (%d frames, %v)", name, at, n, err)
		}
	}
}

func corpus(t *testing.T) (paths []string) {
	for _, dir := range []string{"audio", "kit/sounds"} {
		fixture.Must(0, filepath.WalkDir(testenv.Corpus(t, dir), func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				paths = append(paths, path)
			}
			return err
		}))
	}
	return paths
}

// checkFile compares a file, cooked both ways, with another decoder's samples.
func checkFile(t *testing.T, path string) (samples int, worst float64) {
	t.Helper()
	want := reference(t, path)
	for _, mode := range []string{"false", "true"} {
		cooked, notes := cook(t, path, stream(mode))
		name, allowed := filepath.Base(path)+" stream="+mode, tolerance(path)
		if strings.Contains(notes, "audio.rounded") {
			allowed = 1.0 / 256
		}
		r := open(cooked)
		all := fixture.Must(r.ReadAll(t.Context()))
		if worst = compare(t, name, all, want); worst > allowed {
			t.Errorf("%s: a sample is %.2f steps off", name, worst)
		}
		checkSeeks(t, name, r, all)
	}
	return len(want), worst
}

func TestCorpusMatchesOtherDecoders(t *testing.T) {
	files, total, worst := map[string]int{}, 0, map[string]float64{}
	for _, path := range corpus(t) {
		n, off := checkFile(t, path)
		ext := filepath.Ext(path)
		files[ext], total, worst[ext] = files[ext]+1, total+n, max(worst[ext], off)

		cooked, _ := cook(t, path, nil)
		wav := filepath.Join(t.TempDir(), "out.wav")
		fixture.Must(0, os.WriteFile(wav, fixture.Must(extract.WAV(cooked)), 0o644))
		got := reference(t, wav)
		if tolerance(path) == 0 && !slices.Equal(got, reference(t, path)) || compare(t, path, fixture.Must(open(cooked).ReadAll(t.Context())), got) > 1 {
			t.Errorf("%s: sox reads other samples from the extracted file", path)
		}
	}
	t.Logf("files %v, %d samples; largest difference in 16-bit steps %.3v", files, total, worst)
	if len(files) != 4 {
		t.Errorf("the corpus has the formats %v", files)
	}
}

// synthesize has sox write a sound in which each channel has its own pitch.
func synthesize(t *testing.T, name, format string, channels int, length string) string {
	path := filepath.Join(t.TempDir(), name)
	args := append([]string{"-R", "-D", "-c", fmt.Sprint(channels), "-n"}, strings.Fields(format)...)
	args = append(args, path, "synth", length)
	for c := range channels {
		args = append(args, "square", fmt.Sprintf("%d+%d", 110+40*c, 700+90*c))
	}
	run(t, "sox", append(args, "gain", "-9")...)
	return path
}

func TestFormatsAsEncodersWriteThem(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, c := range []struct {
		name, format string
		channels     int
	}{
		{"u8.wav", "-b 8 -r 11025", 1},
		{"s24.wav", "-b 24", 2},
		{"s24-plain.wav", "-b 24 -t wavpcm", 1},
		{"s32.wav", "-b 32 -e signed", 2},
		{"f32.wav", "-b 32 -e float", 2},
		{"f64.wav", "-b 64 -e float", 1},
		{"surround.wav", "-b 16", 6},
		{"8.flac", "-b 8", 1},
		{"24000.flac", "-b 16 -r 24000", 2},
		{"176400.flac", "-b 24 -r 176400", 1},
		{"surround.flac", "-b 24", 8},
		{"low.ogg", "-C -1 -r 8000", 1},
		{"high.ogg", "-C 10", 2},
		{"quad.ogg", "", 4},
	} {
		checkFile(t, synthesize(t, c.name, c.format, c.channels, "0.777"))
	}
	if logged.Len() > 0 {
		t.Errorf("a library logs %.100q", &logged)
	}
}

func TestVorbisSurroundTakesTheOrderOfWAV(t *testing.T) {
	path := synthesize(t, "surround.ogg", "", 6, "0.3")
	cooked, _ := cook(t, path, nil)
	// Vorbis has left, centre, right, the rear pair and then the subwoofer.
	ordered := filepath.Join(t.TempDir(), "ordered.wav")
	run(t, "sox", "-D", path, ordered, "remix", "1", "3", "2", "6", "4", "5")
	if off := compare(t, path, fixture.Must(open(cooked).ReadAll(t.Context())), reference(t, ordered)); off > 1 {
		t.Errorf("a sample is %.0f steps off", off)
	}
}

func TestMP3HasTheLengthOfItsSource(t *testing.T) {
	for _, c := range []struct {
		rate, channels int
		options        string
	}{
		{44100, 2, "-b 128 --add-id3v2 --tt Title"},
		{44100, 2, "-V 9 --resample 44.1 -p"},
		{48000, 1, "-b 320"},
		{32000, 1, "-V 2"},
		{24000, 2, "-V 5"},
		{22050, 1, "-b 64"},
		{22050, 2, "-b 80"},
		{22050, 2, "-b 144"},
		{16000, 1, "-b 48"},
	} {
		source := synthesize(t, "source.wav", fmt.Sprint("-b 16 -r ", c.rate), c.channels, "1.01")
		path := filepath.Join(t.TempDir(), fmt.Sprint(c.rate, c.options, ".mp3"))
		run(t, "lame", append(strings.Fields(c.options), "--quiet", source, path)...)
		if n, _ := checkFile(t, path); n != len(reference(t, source)) {
			t.Errorf("%s has %d samples, and its source %d", path, n, len(reference(t, source)))
		}
		if _, notes := cook(t, path, nil); notes != "" {
			t.Errorf("%s has the notes %s", path, notes)
		}
	}
}

func TestMP3WithoutATagSaysSo(t *testing.T) {
	// At this rate and size, frames are shorter than the reservoir and have no room for the tag.
	source, path := synthesize(t, "source.wav", "-b 16 -r 22050", 1, "1.5"), filepath.Join(t.TempDir(), "bare.mp3")
	run(t, "lame", "--quiet", "-b", "32", "-t", source, path)
	checkFile(t, path)
	if _, notes := cook(t, path, nil); notes != "audio.gap" {
		t.Errorf("the notes are %q", notes)
	}
}

func TestLoopsAreGapless(t *testing.T) {
	// A whole number of cycles, so that the right loop is one unbroken wave.
	const frames, period, level = 30000, 100, 0.5
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	run(t, "sox", "-D", "-r", "44100", "-n", "-b", "16", in("a.wav"), "synth", fmt.Sprint(frames, "s"), "sine", "441", "vol", fmt.Sprint(level))
	run(t, "sox", in("a.wav"), in("a.flac"))
	run(t, "sox", in("a.wav"), "-C", "8", in("a.ogg"))
	run(t, "lame", "--quiet", "-b", "256", in("a.wav"), in("a.mp3"))
	for _, name := range []string{"a.wav", "a.flac", "a.ogg", "a.mp3"} {
		for _, loop := range [][2]int64{{0, 0}, {200 * period, 290 * period}, {7, 7 + period}} {
			cooked, _ := cook(t, in(name), func(a *resource.Audio) {
				a.Stream, a.Loop, a.LoopStart, a.LoopEnd = "true", true, loop[0], loop[1]
			})
			r := open(cooked)
			once, got := fixture.Must(r.ReadAll(t.Context())), make([]float32, frames+20*period)
			for piece := range slices.Chunk(got, 333) {
				if n, err := r.Read(piece); n != len(piece) || err != nil {
					t.Fatalf("%s: read %d, %v", name, n, err)
				}
			}
			at := int64(0)
			for i, x := range got {
				if want := level * math.Sin(2*math.Pi*float64(i)/period); x != once[at] || math.Abs(float64(x)-want) > 0.02 {
					t.Fatalf("%s %v: frame %d is %v; the sound has %v and the wave %v", name, loop, i, x, once[at], want)
				}
				if at++; at == r.Layout().LoopEnd {
					at = loop[0]
				}
			}
		}
	}
}

func TestLoopPointsComeFromTheFile(t *testing.T) {
	for _, c := range []struct {
		name, format string
		start, end   int64
		notes        string
	}{
		{"a.ogg", "--comment LOOPSTART=100 --add-comment LOOPLENGTH=2000", 100, 2100, ""},
		{"b.ogg", "--comment loop_start=300", 300, 4800, ""},
		{"c.flac", "--comment LOOPEND=900 --add-comment LOOPSTART=5", 5, 900, ""},
		{"d.ogg", "--comment LOOPSTART=100 --add-comment LOOPLENGTH=90000", 0, 4800, "audio.loop"},
	} {
		cooked, notes := cook(t, synthesize(t, c.name, c.format, 1, "0.1"), nil)
		// The extracted file carries them in a smpl chunk.
		wav := filepath.Join(t.TempDir(), "out.wav")
		fixture.Must(0, os.WriteFile(wav, fixture.Must(extract.WAV(cooked)), 0o644))
		again, _ := cook(t, wav, nil)
		for _, a := range []resource.CookedAudio{open(cooked).Layout(), open(again).Layout()} {
			if !a.Loop || a.LoopStart != c.start || a.LoopEnd != c.end || notes != c.notes {
				t.Errorf("%s: %+v with the notes %q", c.name, a, notes)
			}
		}
	}
}

// countingReader records how much is read.
type countingReader struct {
	io.ReaderAt
	bytes int
}

func (c *countingReader) ReadAt(p []byte, at int64) (int, error) {
	c.bytes += len(p)
	return c.ReaderAt.ReadAt(p, at)
}

func TestLongSoundsStayCompressedAndStream(t *testing.T) {
	long := filepath.Join(t.TempDir(), "long.wav")
	run(t, "sox", "-D", testenv.Corpus(t, "audio/ogg/sorohanro_-_solo-trumpet-06.hq.ogg"), long, "repeat", "1")
	cooked, _ := cook(t, long, nil)
	source := &countingReader{ReaderAt: bytes.NewReader(cooked)}
	r := fixture.Must(audiofile.Open(source, int64(len(cooked))))
	raw := len(fixture.Must(os.ReadFile(long)))
	t.Logf("%d bytes of WAV cook to %d", raw, len(cooked))
	if a := r.Layout(); a.Codec != resource.CodecFLAC || !a.Stream || len(cooked) > raw/2 {
		t.Errorf("%+v in %d bytes", a, len(cooked))
	}
	r.SetPosition(300000)
	fixture.Must(r.Read(make([]float32, 1024)))
	if source.bytes > 40<<10 {
		t.Errorf("opening and one seek read %d bytes", source.bytes)
	}
	if compare(t, long, fixture.Must(r.ReadAll(t.Context())), reference(t, long)) != 0 {
		t.Error("the samples have changed")
	}
	for name, want := range map[string]resource.Codec{"wav/jab.wav": "pcm", "flac/59996.flac": "pcm", "mp3/footsteps.mp3": "mp3"} {
		cooked, _ := cook(t, testenv.Corpus(t, "audio", name), nil)
		if a := open(cooked).Layout(); a.Codec != want || a.Stream {
			t.Errorf("%s: %+v", name, a)
		}
	}
}

func TestBadLoopAndCancellationFailTheCook(t *testing.T) {
	file := fixture.Must(os.ReadFile(testenv.Corpus(t, "audio/wav/jab.wav")))
	job := fixture.Must(cookertest.Job(t.Context(), importaudio.Importer(), file, func(a *resource.Audio) { a.LoopEnd = a.Frames + 1 }))
	if _, err := audio.Cooker().Cook(t.Context(), job); err == nil || !strings.Contains(err.Error(), "loop") {
		t.Errorf("a loop past the end gives %v", err)
	}
	job = fixture.Must(cookertest.Job(t.Context(), importaudio.Importer(), file, stream("true")))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := audio.Cooker().Cook(ctx, job); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled cook gives %v", err)
	}
}

func TestOutputIsPinnedToVersion(t *testing.T) {
	outputs := map[string][]byte{}
	for _, path := range corpus(t) {
		for _, mode := range []string{"auto", "true"} {
			outputs[filepath.Base(path)+" stream="+mode], _ = cook(t, path, stream(mode))
		}
	}
	cookertest.Pin(t, audio.Cooker().Version, outputs)
}
