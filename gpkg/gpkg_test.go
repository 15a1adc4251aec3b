package gpkg_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func nameOf(path string) gpkg.Name {
	return gpkg.Name{Ref: resource.Ref{GUID: resource.GUID{}.Derive(path)}, Type: "data", Path: path}
}

func noise(seed, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(data)
	return data
}

// assets holds payloads by path.
type assets map[string][]byte

func (a assets) write(info gpkg.Info, more func(*gpkg.Writer)) []byte {
	var buf bytes.Buffer
	w := gpkg.NewWriter(&buf, info)
	var err error
	for _, path := range slices.Sorted(maps.Keys(a)) {
		err = errors.Join(err, w.Add(nameOf(path), gpkg.Compressor{}.Compress(a[path])))
	}
	if more != nil {
		more(w)
	}
	if _, closing := w.Close(); err != nil || closing != nil {
		panic(errors.Join(err, closing))
	}
	return buf.Bytes()
}

func load(tb testing.TB, data []byte) *gpkg.Bundle {
	tb.Helper()
	b, err := gpkg.Load("test.gpkg", data)
	fixture.Check(tb, err)
	return b
}

func read(e gpkg.Entry, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return e.Read()
}

func Example() {
	var file bytes.Buffer
	w := gpkg.NewWriter(&file, gpkg.Info{DataVersion: resource.DataVersion})
	name := gpkg.Name{Ref: resource.Ref{GUID: resource.NewGUID()}, Type: "dialogue", Path: "content/hello.dialogue.gres"}
	_ = w.Add(name, gpkg.Compressor{}.Compress([]byte("hello")))
	_, _ = w.Close()

	bundle, _ := gpkg.Load("game.gpkg", file.Bytes())
	entry, _ := bundle.Find(name.Ref)
	payload, _ := entry.Read()
	fmt.Println(entry.Path, string(payload))
	// Output: content/hello.dialogue.gres hello
}

func TestAnyRangeReadsAlone(t *testing.T) {
	payload := slices.Concat(noise(1, gpkg.ChunkSize+5), bytes.Repeat([]byte("squeeze"), 60_000), noise(2, 999))
	e, err := load(t, assets{"a": payload}.write(gpkg.Info{}, nil)).FindPath("a")
	fixture.Check(t, err)
	if stored := len(e.Blob().Data); stored > len(payload)/2 || stored < gpkg.ChunkSize {
		t.Errorf("%d bytes are stored as %d", len(payload), stored)
	}
	rapid.Check(t, func(t *rapid.T) {
		offset, p := rapid.IntRange(0, len(payload)).Draw(t, "offset"), make([]byte, rapid.IntRange(0, 3*gpkg.ChunkSize).Draw(t, "size"))
		n, err := e.ReadAt(p, int64(offset))
		if want := payload[offset:min(offset+len(p), len(payload))]; !bytes.Equal(p[:n], want) || (err != nil) != (n < len(p)) {
			t.Fatalf("read %d of %d: %v", n, len(want), err)
		}
	})
}

func TestSearchesFindJustWhatIsThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Guids that crowd together defeat interpolation, which must cost only time.
		refs := rapid.Custom(func(t *rapid.T) (r resource.Ref) {
			r.GUID[rapid.SampledFrom([]int{0, 7, 15}).Draw(t, "byte")], r.Variant = rapid.Byte().Draw(t, "value"), resource.Variant(rapid.IntRange(0, 2).Draw(t, "variant"))
			return r
		})
		there := rapid.SliceOfDistinct(refs, rapid.ID).Draw(t, "there")
		b, err := gpkg.Load("", assets{}.write(gpkg.Info{}, func(w *gpkg.Writer) {
			for _, r := range there {
				_ = w.Add(gpkg.Name{Ref: r, Type: "data", Path: r.String()}, gpkg.Compressor{}.Compress([]byte(r.String())))
			}
		}))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range append(rapid.SliceOf(refs).Draw(t, "others"), there...) {
			byRef, err1 := read(b.Find(r))
			byPath, err2 := read(b.FindPath(r.String()))
			if slices.Contains(there, r) && (string(byRef) != r.String() || string(byPath) != r.String()) ||
				!slices.Contains(there, r) && (!errors.Is(err1, fs.ErrNotExist) || !errors.Is(err2, fs.ErrNotExist)) {
				t.Fatalf("%v: %q %v, %q %v", r, byRef, err1, byPath, err2)
			}
		}
	})
}

func TestEqualPayloadsAreStoredOnce(t *testing.T) {
	data := assets{"a": noise(1, 10_000), "b": noise(1, 10_000)}.write(gpkg.Info{}, nil)
	if got, err := read(load(t, data).FindPath("b")); len(data) > 11_000 || !bytes.Equal(got, noise(1, 10_000)) {
		t.Errorf("%d bytes, %v", len(data), err)
	}
}

func TestTheWriterRefusesAnIndexThatCouldNotBeSearched(t *testing.T) {
	samePath := nameOf("b")
	samePath.Path = "a"
	for _, second := range []gpkg.Name{nameOf("a"), samePath, nameOf("../a"), nameOf("/a")} {
		w := gpkg.NewWriter(io.Discard, gpkg.Info{})
		err := errors.Join(w.Add(nameOf("a"), gpkg.Blob{}), w.Add(second, gpkg.Blob{}))
		if _, closing := w.Close(); err == nil && closing == nil {
			t.Errorf("%v was accepted", second)
		}
	}
}

var small = assets{"a/raw": noise(1, 100), "a/zstd": bytes.Repeat([]byte("abc"), 200), "b": {}, "c": []byte("c"), "d": noise(2, 40)}

// readable counts the assets that a damaged bundle still serves, and fails on
// wrong data or an error that is not ErrDamaged.
func readable(t *testing.T, b *gpkg.Bundle, what string) (sound int) {
	t.Helper()
	for path, want := range small {
		byRef, err1 := read(b.Find(nameOf(path).Ref))
		byPath, err2 := read(b.FindPath(path))
		for _, try := range []struct {
			got []byte
			err error
		}{{byRef, err1}, {byPath, err2}} {
			if try.err == nil && !bytes.Equal(try.got, want) || try.err != nil && (!errors.Is(try.err, gpkg.ErrDamaged) || !strings.Contains(try.err.Error(), "test.gpkg")) {
				t.Fatalf("%s: %s gave %q, %v", what, path, try.got, try.err)
			}
		}
		if err1 == nil && err2 == nil {
			sound++
		}
	}
	if _, err := b.Find(nameOf("absent").Ref); err == nil {
		t.Fatalf("%s: found what is not there", what)
	}
	return sound
}

func TestEveryTruncationAndFlipIsCaught(t *testing.T) {
	whole := small.write(gpkg.Info{}, nil)
	for size := range whole {
		if _, err := gpkg.Load("test.gpkg", whole[:size]); !errors.Is(err, gpkg.ErrDamaged) {
			t.Fatalf("cut to %d: %v", size, err)
		}
	}
	for at := range whole {
		for _, mask := range []byte{1, 2, 4, 8, 16, 32, 64, 128, 255} {
			data := bytes.Clone(whole)
			data[at] ^= mask
			what := fmt.Sprintf("byte %d ^ %d", at, mask)
			b, err := gpkg.Load("test.gpkg", data)
			if err != nil {
				if inside := at >= 16 && at < len(whole)-136; inside || !errors.Is(err, gpkg.ErrDamaged) {
					t.Fatalf("%s: %v", what, err)
				}
				continue
			}
			if sound := readable(t, b, what); sound < len(small)-1 {
				t.Fatalf("%s: only %d entries can be read", what, sound)
			}
			if !errors.Is(b.Verify(), gpkg.ErrDamaged) || b.Check() == nil {
				t.Fatalf("%s: it verifies", what)
			}
		}
	}
	t.Logf("%d truncations and %d flips", len(whole), 9*len(whole))
}

func TestALaterFormatIsNotTakenForDamage(t *testing.T) {
	if _, err := gpkg.Load("b", []byte("GPKG\r\n\x1a\n\x02\x00\x00\x00\x00\x00\x00\x00 and anything")); !errors.Is(err, gpkg.ErrVersion) {
		t.Errorf("a bundle gives %v", err)
	}
	file := filepath.Join(t.TempDir(), gpkg.ManifestName)
	if err := os.WriteFile(file, []byte(`{"manifest": 2, "bundles": "of another form"}`), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := gpkg.ReadManifest(file); !errors.Is(err, gpkg.ErrVersion) {
		t.Errorf("a manifest gives %v", err)
	}
}

func TestAPatchFollowsTheEdit(t *testing.T) {
	old := noise(1, 2<<20)
	edits := map[string][]byte{
		"one byte":     slices.Concat(old[:1<<20], []byte{^old[1<<20]}, old[1<<20+1:]),
		"an insertion": slices.Concat(old[:1000], []byte("more"), old[1000:]),
		"a deletion":   slices.Concat(old[:70_000], old[90_001:]),
	}
	for what, now := range edits {
		base := load(t, assets{"big": old, "gone": {1}, "same": {2}}.write(gpkg.Info{}, nil))
		data := assets{"new": {3}}.write(gpkg.Info{Base: base.ID()}, func(w *gpkg.Writer) {
			fixture.Check(t, w.Add(nameOf("big"), gpkg.Delta(now, old)))
			w.Remove(nameOf("gone").Ref)
		})
		if len(data) > 24<<10 {
			t.Errorf("%s gave a patch of %d bytes", what, len(data))
		}
		patch := load(t, data)
		if _, err := read(patch.FindPath("big")); !errors.Is(err, gpkg.ErrWrongBase) || patch.Verify() != nil {
			t.Errorf("without its base: %v, %v", err, patch.Verify())
		}
		if err := patch.SetBase(load(t, small.write(gpkg.Info{}, nil))); !errors.Is(err, gpkg.ErrWrongBase) {
			t.Errorf("a wrong base gave %v", err)
		}
		fixture.Check(t, errors.Join(patch.SetBase(base), patch.Verify()))
		got := assets{}
		for e, err := range patch.Entries("") {
			got[e.Path], err = read(e, err)
			fixture.Check(t, err)
		}
		if _, err := patch.FindPath("gone"); !maps.EqualFunc(got, assets{"big": now, "new": {3}, "same": {2}}, bytes.Equal) || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: the patch serves %v", what, slices.Collect(maps.Keys(got)))
		}
	}
}

// sparse seeks over large writes, whose content the test never reads.
type sparse struct{ *os.File }

func (s sparse) Write(p []byte) (int, error) {
	if len(p) < 1<<20 {
		return s.File.Write(p)
	}
	_, err := s.Seek(int64(len(p)), io.SeekCurrent)
	return len(p), err
}

func TestOffsetsPast4GiB(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "large.gpkg"))
	fixture.Check(t, err)
	w := gpkg.NewWriter(sparse{f}, gpkg.Info{})
	fixture.Check(t, w.Add(nameOf("first"), gpkg.Compressor{}.Compress([]byte("first"))))
	filler := make([]byte, 256<<20)
	for i := range 17 {
		fixture.Check(t, w.Add(nameOf(fmt.Sprint("filler", i)), gpkg.Blob{Digest: gpkg.Digest{byte(i)}, Data: filler}))
	}
	fixture.Check(t, w.Add(nameOf("last"), gpkg.Compressor{}.Compress([]byte("last"))))
	_, err = w.Close()
	fixture.Check(t, errors.Join(err, f.Close()))
	b, err := gpkg.Open(f.Name())
	fixture.Check(t, err)
	defer b.Close()
	for _, path := range []string{"first", "last"} {
		if got, err := read(b.Find(nameOf(path).Ref)); string(got) != path || b.Size() < 4<<30 {
			t.Errorf("%s in %d bytes: %q, %v", path, b.Size(), got, err)
		}
	}
}

func FuzzBundle(f *testing.F) {
	f.Add(small.write(gpkg.Info{}, nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := gpkg.Load("test.gpkg", data)
		if err != nil {
			return
		}
		sound := b.Verify() == nil
		for e, err := range b.Entries("") {
			if _, err := read(e, err); err != nil && sound {
				t.Fatalf("it verifies, and %s gives %v", e.Path, err)
			}
		}
	})
}
