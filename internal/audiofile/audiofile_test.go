package audiofile

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/resource"
)

// tones returns a short file of each format, by extension.
func tones(tb testing.TB) map[string][]byte {
	files := map[string][]byte{}
	for ext, name := range map[string]string{"wav": "22050_samples", "ogg": "22050_samples", "flac": "22050_samples_ffmpeg", "mp3": "x_padded_samples"} {
		files[ext] = fixture.Must(os.ReadFile(testenv.Corpus(tb, "audio/tone/valid_44100hz_"+name+"."+ext)))
	}
	return files
}

func pack(s *Sound) []byte {
	return fixture.Must(s.Pack(func(size int) []byte { return make([]byte, size) }))
}

func samples(tb testing.TB, s *Sound) []float32 {
	return fixture.Must(fixture.Must(s.reader(math.MaxInt)).ReadAll(tb.Context()))
}

func code(err error) diag.Code {
	d, _ := errors.AsType[diag.Diagnostic](err)
	return d.Code
}

func chunk(id string, body ...byte) []byte {
	return append(le.AppendUint32([]byte(id), uint32(len(body))), body...)
}

func format(tag, channels, bits int) []byte {
	frame := channels * ((bits + 7) / 8)
	return chunk("fmt ", resource.Array[uint32]{uint32(tag | channels<<16), 8000, uint32(8000 * frame), uint32(frame | bits<<16)}.Bytes()...)
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...)...)
}

func patched(data []byte, at int, value uint32) []byte {
	data = slices.Clone(data)
	le.PutUint32(data[at:], value)
	return data
}

func TestWAVAsPeopleSaveIt(t *testing.T) {
	f, data := format(1, 1, 8), chunk("data", 128, 192, 0)
	clean, pad := riff(f, data), []byte{0}
	ds64 := chunk("ds64", resource.Array[uint32]{0, 0, 3, 0, 3, 0, 0}.Bytes()...)
	for name, file := range map[string][]byte{
		"no final pad":      clean,
		"odd chunks":        riff(chunk("JUNK", 1, 2, 3), pad, f, chunk("bext", 9), []byte{7}, data, pad, chunk("LIST", 1, 2)),
		"a forgotten pad":   riff(f, chunk("JUNK", 1), data, chunk("LIST", 1, 2)),
		"data first":        riff(data, pad, f),
		"sizes of all ones": patched(patched(clean, 4, math.MaxUint32), 40, math.MaxUint32),
		"sox's sizes":       patched(patched(clean, 4, 0x7ffff024), 40, 0x7ffff000),
		"sizes of zero":     patched(patched(clean, 4, 0), 40, 0),
		"only a header":     patched(patched(clean, 4, 36), 40, 0),
		"a size 8 too high": patched(clean, 4, uint32(len(clean))),
		"junk after it":     append(riff(f, data, pad), "TAG and whatever follows"...),
		"an ID3 tag first":  append([]byte("ID3\x03\x00\x00\x00\x00\x00\x01x"), clean...),
		"RF64":              append([]byte("RF64\xff\xff\xff\xff"), riff(ds64, f, patched(data, 4, math.MaxUint32), pad, chunk("LIST"))[8:]...),
	} {
		s, err := Parse(file)
		if err != nil || !slices.Equal(samples(t, s), []float32{0, 0.5, -1}) {
			t.Errorf("%s: %+v, %v", name, s, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	ogg, data := tones(t)["ogg"], chunk("data", 0, 0, 0xc0, 0x7f)
	for want, file := range map[string][]byte{
		"compressed (WAV format 0x11)": riff(format(0x11, 1, 4), data),
		"0 channels":                   riff(format(1, 0, 16), data),
		"have 16 bits":                 riff(format(3, 1, 16), data),
		"not a finite number":          riff(format(3, 1, 32), data),
		`no "fmt "`:                    riff(data),
		"no samples":                   riff(format(1, 1, 16), chunk("data"), chunk("LIST")),
		"chains several":               slices.Concat(ogg, ogg),
		"MPEG 2.5":                     append([]byte{0xff, 0xe3, 0x18, 0xc4}, make([]byte, 68)...),
		"not a WAV":                    []byte("RIFF\x04\x00\x00\x00WEBP"),
	} {
		if _, err := Parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFLACFramesOfAnotherRateAreRefused(t *testing.T) {
	file := tones(t)["flac"]
	file[18]++ // The high byte of the rate in STREAMINFO.
	if _, err := Parse(file); code(err) != "audio.damaged" {
		t.Errorf("got %v, and the sound would play at the wrong speed", err)
	}
}

func TestFLACFramesThatCountSamplesWithoutSayingSo(t *testing.T) {
	file := tones(t)["flac"]
	want := samples(t, fixture.Must(Parse(file)))
	at := bytes.Index(file[42:], []byte{0xff, 0xf8}) + 42
	old, sample := slices.Clone(file[:at]), 0
	for at < len(file) {
		h, _ := readFLACHeader(file[at:])
		size, _ := flacFrameSize(file[at:], h)
		// The number is written as UTF-8 is, and each of the tone's takes one byte.
		f := slices.Concat(file[at:at+4], []byte(string(rune(sample))), file[at+5:at+h.size-1])
		f = append(append(f, byte(crc8().update(0, f)>>24)), file[at+h.size:at+size-2]...)
		old = append(old, be.AppendUint16(f, uint16(crc16().update(0, f)>>16))...)
		at, sample = at+size, sample+int(h.frames)
	}
	if s, err := Parse(old); err != nil || !slices.Equal(samples(t, s), want) {
		t.Errorf("the samples differ, or: %v", err)
	}
}

func TestTagsAroundTheSoundChangeNothing(t *testing.T) {
	v1 := append([]byte("TAG\xff\xfb\x90\x00"), make([]byte, 121)...)
	v2 := []byte("ID3\x04\x00\x10\x00\x00\x00\x04\xff\xfb\x90\x003DI\x04\x00\x10\x00\x00\x00\x04")
	for ext, file := range tones(t) {
		s, err := Parse(slices.Concat(v2, file, v1))
		if err != nil || s.Container != ext || !bytes.Equal(pack(s), pack(fixture.Must(Parse(file)))) || s.Notes != nil {
			t.Errorf("%s: %v", ext, err)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for ext, file := range tones(t) {
		for size := 12; size < len(file); size += 1 + len(file)/8000*6 {
			if _, err := Parse(file[:size:size]); code(err) != "audio.truncated" && code(err) != "audio.damaged" {
				t.Fatalf("%s cut to %d of %d bytes gives %v", ext, size, len(file), err)
			}
		}
	}
}

func TestDamageToCompressedSoundIsReported(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files := tones(t)
	for _, ext := range []string{"ogg", "flac", "mp3"} {
		for range 200 {
			bad := slices.Clone(files[ext])
			at := len(bad)/2 + random.IntN(len(bad)/2)
			bad[at] ^= 1 << random.IntN(8)
			// MP3 has only the encoder's checksum, which honest edits break too.
			if s, err := Parse(bad); code(err) == "" && (ext != "mp3" || len(s.Notes) == 0 || s.checksummed) {
				t.Fatalf("%s: damage at %d gives %v", ext, at, err)
			}
		}
	}
}

func TestHugeCodebooksAreRefusedWithoutAllocating(t *testing.T) {
	s := fixture.Must(Parse(tones(t)["ogg"]))
	setup := slices.Clone(s.packets[1])
	copy(setup[11:], "\xff\xff\xff\xff\xff")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := newVorbisDecoder(s.packets[0], setup, s.Channels)
	runtime.ReadMemStats(&after)
	if err == nil || after.TotalAlloc-before.TotalAlloc > 1<<16 {
		t.Errorf("%v after %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
}

func serially(n int, do func(i int)) {
	for i := range n {
		do(i)
	}
}

func TestCompressionIsLossless(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 120 {
		size, channels, frames := 1+i%3, 1+i%4, []int{1, 2, 5, flacBlock, flacBlock + 1, 1 + random.IntN(9000)}[random.IntN(6)]
		wave := make([]float32, frames*channels)
		kind := random.IntN(5)
		for j := range wave {
			wave[j] = [5]float32{2*random.Float32() - 1, float32(j/channels%2*2 - 1), 0.25, float32(math.Sin(float64(j) / 50)), float32(j/999%2) / 2}[kind]
		}
		pcm := appendSamples(nil, wave, size)
		s := fixture.Must(Parse(riff(format(1, channels, 8*size), chunk("data", pcm...))))
		fixture.Must(0, s.Compress(t.Context(), serially))
		if s.Codec != resource.CodecFLAC || s.Decode(t.Context()) != nil || !bytes.Equal(s.pcm, pcm) {
			t.Fatalf("%d frames of kind %d, with %d channels of %d bytes, change", frames, kind, channels, size)
		}
	}
}

func TestWideSamplesAreRoundedOrKeptWithAWord(t *testing.T) {
	for x, want := range map[float32]diag.Code{0.5: "", 0.1: "audio.rounded", 1.5: "audio.raw"} {
		s := fixture.Must(Parse(riff(format(3, 1, 32), chunk("data", resource.Array[float32]{0, x}.Bytes()...))))
		fixture.Must(0, s.Compress(t.Context(), serially))
		if code(errors.Join(append(s.Notes, diag.Diagnostic{})[0])) != want || math.Abs(float64(samples(t, s)[1]-x)) > 1.0/(1<<24) {
			t.Errorf("%v gives %v with %v", x, samples(t, s), s.Notes)
		}
	}
}

// play reads a cooked sound here and there, and fails on an end that comes early.
func play(t *testing.T, cooked []byte) error {
	r, err := Open(bytes.NewReader(cooked), int64(len(cooked)))
	if err != nil {
		return err
	}
	a, buffer := r.Layout(), make([]float32, 2048)
	for _, at := range []int64{a.Frames / 2, 0, a.Frames - 1} {
		r.SetPosition(at)
		if _, err = r.Read(buffer); errors.Is(err, io.EOF) && r.Position() != a.Frames {
			t.Fatalf("the end comes at %d of %d frames", r.Position(), a.Frames)
		} else if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

func TestTruncatedCookedSoundsFail(t *testing.T) {
	for ext, file := range tones(t) {
		cooked := pack(fixture.Must(Parse(file)))
		for size := 0; size < len(cooked)-400; size += 1 + size/8 {
			if play(t, cooked[:size:size]) == nil {
				t.Fatalf("%s plays with %d of %d bytes", ext, size, len(cooked))
			}
		}
	}
}

// fixOggChecksums lets the fuzzer's changes through to the packets.
func fixOggChecksums(data []byte) {
	for has(data, "OggS") && len(data) >= 27 && len(data) >= 27+int(data[26]) {
		size := 27 + int(data[26])
		for _, n := range data[27:size] {
			size += int(n)
		}
		if size > len(data) {
			return
		}
		le.PutUint32(data[22:], 0)
		le.PutUint32(data[22:], crc32().update(0, data[:size]))
		data = data[size:]
	}
}

func FuzzParse(f *testing.F) {
	files := tones(f)
	small := fixture.Must(Parse(riff(format(1, 2, 16), chunk("data", files["wav"][44:244]...), chunk("smpl", patched(make([]byte, 60), 28, 1)...))))
	f.Add(fixture.Must(fixture.Must(small.reader(0)).WAV(f.Context())))
	for _, ext := range []string{"ogg", "flac", "mp3"} {
		f.Add(files[ext])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = slices.Clone(data)
		fixOggChecksums(data)
		s, err := Parse(data)
		if err != nil {
			if code(err) == "" {
				t.Fatalf("the error has no code: %v", err)
			}
			return
		}
		err = errors.Join(s.Compress(t.Context(), serially), play(t, pack(s)))
		if err != nil && s.Container == "wav" {
			t.Fatal(err)
		}
	})
}

func FuzzOpen(f *testing.F) {
	for ext, file := range tones(f) {
		if ext != "wav" {
			f.Add(pack(fixture.Must(Parse(file))))
		}
	}
	f.Add(pack(fixture.Must(Parse(riff(format(1, 1, 24), chunk("data", 1, 2, 3))))))
	f.Fuzz(func(t *testing.T, cooked []byte) { _ = play(t, cooked) })
}

func TestIntensityStereoIsRefused(t *testing.T) {
	const header = 0xfffb9040 | mp3Intensity // joint stereo at 128 kbit/s and 44,100 Hz, in frames of 417 bytes
	for h, want := range map[mp3Header]diag.Code{header: "audio.unsupported", header &^ mp3Intensity: ""} {
		frame := append(be.AppendUint32(nil, uint32(h)), make([]byte, 413)...)
		if _, err := Parse(slices.Repeat(frame, 4)); code(err) != want {
			t.Errorf("%x: %v", h, err)
		}
	}
}
