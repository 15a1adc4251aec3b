package fastpng

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/flate"

	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// decode reads a whole file, step rows at a time.
func decode(level simd.Level, data []byte, step int) (rgba []byte, opaque, ok bool) {
	r, ok := open(level, data)
	if !ok {
		return nil, false, false
	}
	defer r.Close()
	width, height := r.Size()
	if width*height > 1<<23 {
		return nil, false, false
	}
	rgba = make([]byte, 4*width*height)
	// For some steps a part is fetched ahead, and Read does the rest for itself.
	if step%2 == 0 && r.Fetch(step*step) != nil {
		return nil, false, false
	}
	for rows := range slices.Chunk(rgba, 4*width*step) {
		if r.Read(rows) != nil {
			return nil, false, false
		}
	}
	return rgba, r.Opaque(), true
}

// decodeDeep reads a whole file that decode accepts, or nothing of one of 8 bits.
func decodeDeep(t *testing.T, level simd.Level, data []byte) []uint16 {
	r, _ := open(level, data)
	defer r.Close()
	if !r.Deep() {
		return nil
	}
	rgba := make([]uint16, 4*r.width*r.height)
	if err := r.ReadDeep(rgba); err != nil {
		t.Fatal(err)
	}
	return rgba
}

// agree fails unless every path declines data or gives what the decoder of record does, and
// reports which it was.
func agree(t *testing.T, data []byte) (accepted bool) {
	t.Helper()
	var want *imagefile.Picture
	for i, level := range simd.Levels() {
		got, opaque, ok := decode(level, data, 1+len(data)%11)
		if i > 0 && ok != accepted {
			t.Fatalf("%v accepts: %v, but the portable path: %v", level, ok, accepted)
		}
		if accepted = ok; !ok {
			continue
		}
		if want == nil {
			var err error
			if want, err = imagefile.Decode(data); err != nil {
				t.Fatalf("accepted a file that the decoder of record refuses: %v", err)
			}
		}
		m := want.Images[0]
		nearest := m.U8
		for _, v := range m.U16 {
			nearest = append(nearest, uint8(math.Round(float64(v)/257)))
		}
		if !bytes.Equal(got, nearest) || !slices.Equal(decodeDeep(t, level, data), m.U16) {
			t.Fatalf("%v gives other pixels than the decoder of record for %d×%d", level, want.Width, want.Height)
		}
		for at := 3; opaque && at < len(got); at += 4 {
			if got[at] != 255 {
				t.Fatalf("called opaque, but pixel %d has alpha %d", at/4, got[at])
			}
		}
	}
	return accepted
}

func chunk(kind string, body []byte) []byte {
	c := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), kind...), body...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

// wrap returns the file that holds a zlib stream, in chunks of at most size bytes.
func wrap(width, height int, colour uint8, before, stream []byte, size int) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	file := slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", append(header, 8<<(colour/deep), colour%deep, 0, 0, 0)), before)
	for part := range slices.Chunk(stream, size) {
		file = append(file, chunk("IDAT", part)...)
	}
	return append(file, chunk("IEND", nil)...)
}

func deflate(data []byte) []byte {
	var b bytes.Buffer
	w, _ := zlib.NewWriterLevel(&b, zlib.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return b.Bytes()
}

func noise(r *rand.Rand, n, spread int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = uint8(r.IntN(spread) - spread/2)
	}
	return data
}

// deep, added to a colour type, makes it one of 16 bits.
const deep = 8

var pixelSizes = map[uint8]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4, deep: 2, deep + 2: 6, deep + 4: 4, deep + 6: 8}

// filtered returns random rows under random filters.
func filtered(r *rand.Rand, width, height int, colour uint8) []byte {
	stride := 1 + width*pixelSizes[colour]
	// Small differences make the ties on which Paeth's order of preference shows.
	rows := noise(r, stride*height, []int{3, 9, 256}[r.IntN(3)])
	for y := range height {
		rows[y*stride] = uint8(min(r.IntN(7), filterPaeth))
	}
	return rows
}

func randomFile(r *rand.Rand) []byte {
	width, height, colour := 1+r.IntN(1<<r.IntN(9)), 1+r.IntN(50), []uint8{0, 2, 3, 4, 6, deep, deep + 2, deep + 4, deep + 6}[r.IntN(9)]
	var before []byte
	if colour == 3 {
		before = chunk("PLTE", noise(r, 3+3*r.IntN(256), 256))
		if r.IntN(2) == 0 {
			before = append(before, chunk("tRNS", noise(r, r.IntN(257), 256))...)
		}
	}
	return wrap(width, height, colour, before, deflate(filtered(r, width, height, colour)), 1+r.IntN(3000))
}

func TestRandomFilesEqualTheDecoderOfRecord(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		if !agree(t, randomFile(r)) {
			t.Fatalf("file %d was declined", i)
		}
	}
}

func TestCorpusEqualsTheDecoderOfRecord(t *testing.T) {
	accepted, all := 0, 0
	for _, dir := range []string{"images", "kit/models", "textures"} {
		err := filepath.WalkDir(testenv.Corpus(t, dir), func(path string, _ os.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".png") {
				return err
			}
			data, err := os.ReadFile(path)
			if all++; agree(t, data) {
				accepted++
			} else if dir != "images" {
				t.Errorf("%s was declined", path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d of %d files took the fast path", accepted, all)
}

func TestDamageIsDeclined(t *testing.T) {
	rows := filtered(rand.New(rand.NewPCG(3, 4)), 9, 20, 2)
	stream := deflate(rows)
	good := wrap(9, 20, 2, nil, stream, 100)
	if !agree(t, good) {
		t.Fatal("the whole file was declined")
	}
	badFilter, badSum := bytes.Clone(rows), bytes.Clone(stream)
	badFilter[28*19] = 5
	badSum[len(badSum)-1]++
	damaged := [][]byte{
		wrap(9, 21, 2, nil, stream, 100), wrap(9, 19, 2, nil, stream, 100), wrap(9, 20, 2, nil, badSum, 100),
		wrap(9, 20, 2, nil, deflate(badFilter), 100), wrap(9, 20, 2, nil, append(bytes.Clone(stream), 0), 100),
	}
	for i := range good {
		flipped := bytes.Clone(good)
		flipped[i] ^= 0x10
		damaged = append(damaged, good[:i], flipped)
	}
	for i := range stream {
		damaged = append(damaged, wrap(9, 20, 2, nil, stream[:i], 100))
	}
	for i, data := range damaged {
		if agree(t, data) {
			t.Errorf("damaged file %d was accepted", i)
		}
	}
}

func TestAdlerEqualsTheStandardLibrary(t *testing.T) {
	for _, data := range [][]byte{bytes.Repeat([]byte{255}, 3*adlerRun+77), noise(rand.New(rand.NewPCG(5, 6)), adlerRun+1000, 256)} {
		for _, level := range simd.Levels() {
			s := adler{a: 1}
			s.add(level, data[:301])
			s.add(level, data[301:])
			if want := adler32.Checksum(data); s.sum() != want {
				t.Errorf("%v: %#x, want %#x", level, s.sum(), want)
			}
		}
	}
}

// FuzzFile alters chunks, and mends their checksums so that the change is reached.
func FuzzFile(f *testing.F) {
	for r := rand.New(rand.NewPCG(7, 8)); r.IntN(40) != 0; {
		f.Add(randomFile(r))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = bytes.Clone(data)
		for rest := data[min(8, len(data)):]; len(rest) >= 12 && int(binary.BigEndian.Uint32(rest)) <= len(rest)-12; {
			rest = rest[copy(rest, chunk(string(rest[4:8]), rest[8:][:binary.BigEndian.Uint32(rest)])):]
		}
		agree(t, data)
	})
}

// FuzzStream alters the deflate stream, and fits the header and the checksum to what it holds.
func FuzzStream(f *testing.F) {
	r := rand.New(rand.NewPCG(9, 10))
	for _, n := range []int{8, 100, 1000} {
		stream := deflate(bytes.Map(func(c rune) rune { return c & 3 }, noise(r, n, 4)))
		f.Add(stream[2:len(stream)-4], uint8(n))
	}
	f.Fuzz(func(t *testing.T, deflated []byte, choice uint8) {
		source := bytes.NewBuffer(deflated)
		rows, _ := io.ReadAll(io.LimitReader(flate.NewReader(source), 1<<16))
		height := 1 + int(choice%20)
		for len(rows)%height != 0 {
			height--
		}
		stream := slices.Concat([]byte{0x78, 1}, deflated[:len(deflated)-source.Len()])
		agree(t, wrap(len(rows)/height-1, height, 0, nil, binary.BigEndian.AppendUint32(stream, adler32.Checksum(rows)), 1+int(choice)))
	})
}

func BenchmarkDecode(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Corpus(b, "textures"), "*.png"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		for _, level := range simd.Levels() {
			b.Run(filepath.Base(path)+"/"+level.String(), func(b *testing.B) {
				strip := make([]byte, 4*2048*32)
				for b.Loop() {
					r, _ := open(level, data)
					for range 2048 / 32 {
						if err := r.Read(strip); err != nil {
							b.Fatal(err)
						}
					}
					r.Close()
				}
			})
		}
	}
}
