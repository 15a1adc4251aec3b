package fastjpeg

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/simd"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// decode reads a whole file, step rows at a time.
func decode(level simd.Level, data []byte, step int) (rgba []byte, ok bool) {
	r, ok := open(level, data)
	if !ok {
		return nil, false
	}
	defer r.Close()
	width, height := r.Size()
	rgba = make([]byte, 4*width*height)
	for rows := range slices.Chunk(rgba, 4*width*step) {
		if r.Read(rows) != nil {
			return nil, false
		}
	}
	return rgba, true
}

// agree fails unless every path declines data or gives what the decoder of record does, and
// reports which it was.
func agree(t *testing.T, data []byte) (accepted bool) {
	t.Helper()
	var want *imagefile.Picture
	for i, level := range simd.Levels() {
		got, ok := decode(level, data, 1+len(data)%11)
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
		if !bytes.Equal(got, want.Images[0].U8) {
			t.Fatalf("%v gives other pixels than the decoder of record for %d×%d", level, want.Width, want.Height)
		}
	}
	return accepted
}

// writer makes files of random coefficients under random codes, which no real encoder would.
type writer struct {
	*rand.Rand
	file    []byte
	pending uint64
	count   int
	codes   [2][256]struct{ bits, length int }
}

func (w *writer) segment(marker uint8, body ...byte) {
	w.file = append(binary.BigEndian.AppendUint16(append(w.file, 0xff, marker), uint16(2+len(body))), body...)
}

func (w *writer) put(bits, length int) {
	w.pending, w.count = w.pending<<length|uint64(bits)&(1<<length-1), w.count+length
	for ; w.count >= 8; w.count -= 8 {
		if w.file = append(w.file, uint8(w.pending>>(w.count-8))); w.file[len(w.file)-1] == 0xff {
			w.file = append(w.file, 0)
		}
	}
}

func (w *writer) marker(marker uint8) {
	w.put(-1, -w.count&7)
	w.file = append(w.file, 0xff, marker)
}

func (w *writer) code(class int, symbols []byte) {
	w.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	counts, next, length := make([]byte, 16), 0, 1
	for i, symbol := range symbols {
		// A code grows at random, and whenever those left would not fit.
		for length < 16 && (1<<length-next <= 1+(len(symbols)-i)>>(16-length) || w.IntN(len(symbols)) < 6) {
			length, next = length+1, 2*next
		}
		w.codes[class][symbol].bits, w.codes[class][symbol].length = next, length
		counts[length-1]++
		next++
	}
	w.segment(markerDHT, slices.Concat([]byte{uint8(class << 4)}, counts, symbols)...)
}

func (w *writer) symbol(class, symbol int) {
	w.put(w.codes[class][symbol].bits, w.codes[class][symbol].length)
	w.put(w.Int(), symbol&15)
}

func (w *writer) block(maxSize int) {
	w.symbol(0, w.IntN(maxSize+1))
	for k, gap := 1, 1+w.IntN(20); k < 64; k++ {
		run := w.IntN(gap)
		if k += run; k > 63 || w.IntN(40) == 0 {
			w.symbol(1, 0)
			return
		}
		if run > 15 {
			w.symbol(1, 0xf0)
		}
		w.symbol(1, run&15<<4|(1+w.IntN(maxSize)))
	}
}

func randomFile(r *rand.Rand) []byte {
	w := &writer{Rand: r, file: []byte{0xff, 0xd8}}
	width, height, count := 5+r.IntN(1<<r.IntN(9)), 1+r.IntN(70), 3
	sampling := []uint8{0x11, 0x21, 0x22}[r.IntN(3)]
	h, v := int(sampling>>4), int(sampling&15)
	if r.IntN(4) == 0 {
		count, h, v = 1, 1, 1
	}
	// Large coefficients overflow the transform, which must then go wrong in the same way.
	maxSize, maxStep := []int{2, 4, maxValueBits}[r.IntN(3)], []int{2, 12, 256}[r.IntN(3)]
	for table := range 2 {
		body := []byte{uint8(table)}
		for range 64 {
			body = append(body, uint8(r.IntN(maxStep)))
		}
		w.segment(markerDQT, body...)
	}
	w.segment(markerSOF0, []byte{8, 0, uint8(height), uint8(width >> 8), uint8(width), uint8(count), 1, sampling, 0, 2, 0x11, 1, 3, 0x11, 1}[:6+3*count]...)
	dc, ac := []byte{0}, []byte{0, 0xf0}
	for size := uint8(1); size <= maxValueBits; size++ {
		dc = append(dc, size)
		for run := range uint8(16) {
			ac = append(ac, run<<4|size)
		}
	}
	w.code(0, dc)
	w.code(1, ac)
	interval := r.IntN(2) * r.IntN(9)
	w.segment(markerDRI, 0, uint8(interval))
	w.segment(markerSOS, append([]byte{uint8(count), 1, 0, 2, 0, 3, 0}[:1+2*count], 0, 63, 0)...)
	for unit := range divUp(width, 8*h) * divUp(height, 8*v) {
		if interval > 0 && unit > 0 && unit%interval == 0 {
			w.marker(markerRST0 + uint8((unit/interval-1)%8))
		}
		for range h*v + count - 1 {
			w.block(maxSize)
		}
	}
	w.marker(markerEOI)
	return w.file
}

func TestRandomFilesEqualTheDecoderOfRecord(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		if !agree(t, randomFile(r)) {
			t.Fatalf("file %d was declined", i)
		}
	}
}

func TestCorpusEqualsTheDecoderOfRecord(t *testing.T) {
	accepted, all := 0, 0
	for _, dir := range []string{"images", "gltf/models/MonoblocChair", "textures"} {
		err := filepath.WalkDir(testenv.Corpus(t, dir), func(path string, _ os.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".jpg") && !strings.HasSuffix(path, ".jpeg") {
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

func TestDamageIsDeclinedOrAgrees(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for files := 0; files < 4; {
		good := randomFile(r)
		if len(good) > 1200 {
			continue
		}
		files++
		for i := range good {
			if agree(t, good[:i]) {
				t.Fatalf("accepted the first %d of %d bytes", i, len(good))
			}
			agree(t, slices.Delete(bytes.Clone(good), i, i+1))
			flipped := bytes.Clone(good)
			flipped[i] ^= 1 << r.IntN(8)
			agree(t, flipped)
		}
	}
}

func FuzzFile(f *testing.F) {
	for r, files := rand.New(rand.NewPCG(5, 6)), 0; files < 24; {
		if data := randomFile(r); len(data) < 2000 {
			f.Add(data)
			files++
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { agree(t, data) })
}

func BenchmarkDecode(b *testing.B) {
	data, err := os.ReadFile(testenv.Corpus(b, "textures", "dutch_ship_medium_hull_diff_1k.jpg"))
	if err != nil {
		b.Fatal(err)
	}
	for _, level := range simd.Levels() {
		b.Run(level.String(), func(b *testing.B) {
			strip := make([]byte, 4*1024*64)
			for b.Loop() {
				r, _ := open(level, data)
				for range 1024 / 64 {
					if err := r.Read(strip); err != nil {
						b.Fatal(err)
					}
				}
				r.Close()
			}
		})
	}
}
