package meshopt

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// stream is one that meshoptimizer encoded, with what it decodes it to.
type stream struct {
	Mode          Mode
	Filter        Filter
	Count, Stride int
	Packed, Want  []byte
}

func (s stream) decode(src []byte) ([]byte, error) {
	return Decode(src, s.Count, s.Stride, s.Mode, s.Filter)
}

func streams(tb testing.TB) (all []stream) {
	tb.Helper()
	node, library := testenv.Program(tb, "node"), testenv.Tool(tb, "npm", "node_modules", "meshoptimizer")
	text, err := exec.CommandContext(tb.Context(), node, "testdata/streams.mjs", library).Output()
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

// withinOne is the tolerance that the specification gives the filters that round.
func withinOne(got, want []byte, stride int) bool {
	for i := 0; i < len(want); i += stride {
		a, b := load(got[i:i+stride]), load(want[i:i+stride])
		for c := range a {
			if mask := int32(1)<<(2*stride) - 1; (a[c]-b[c]+1)&mask > 2 {
				return false
			}
		}
	}
	return true
}

func TestAgreesWithMeshoptimizer(t *testing.T) {
	all, channelModes := streams(t), map[byte]bool{}
	for i, s := range all {
		got, err := s.decode(s.Packed)
		rounds := s.Filter != None && s.Filter != Exponential
		if err != nil || !bytes.Equal(got, s.Want) && (!rounds || !withinOne(got, s.Want, s.Stride)) {
			t.Errorf("stream %d, %s %s of %d × %d: differs, error %v", i, s.Mode, s.Filter, s.Count, s.Stride, err)
		}
		if s.Packed[0] == 0xa1 {
			channelModes[s.Packed[len(s.Packed)-1]&15] = true
		}
	}
	if len(channelModes) != 3 {
		t.Errorf("the streams have only the channel modes %v", channelModes)
	}
	t.Logf("%d streams", len(all))
}

func TestDamageGivesAnErrorOrTheDeclaredSize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range streams(t) {
		for range 20 {
			cut := s.Packed[:random.IntN(len(s.Packed))]
			flipped := slices.Clone(s.Packed)
			flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
			for _, src := range [][]byte{cut, flipped} {
				if out, err := s.decode(src); err == nil && len(out) != len(s.Want) {
					t.Fatalf("%s gave %d bytes for %d", s.Mode, len(out), len(s.Want))
				}
			}
		}
		if _, err := s.decode(s.Packed[:len(s.Packed)/2]); err == nil {
			t.Errorf("half a stream of %s was accepted", s.Mode)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		stream
		header byte
		want   string
	}{
		{stream{Mode: Attributes, Count: 1 << 48, Stride: 256}, 0xa0, "cut short"},
		{stream{Mode: Triangles, Count: 3 << 46, Stride: 4}, 0xe1, "cut short"},
		{stream{Mode: Indices, Count: 1 << 48, Stride: 2}, 0xd1, "cut short"},
		{stream{Mode: Indices, Count: 1, Stride: 2}, 0xd1, "goes on"},
		{stream{Mode: Attributes, Count: 1, Stride: 4}, 0xa2, "no known version"},
		{stream{Mode: Attributes, Count: 1, Stride: 6}, 0xa0, "cannot hold"},
		{stream{Mode: Attributes, Filter: Quaternion, Count: 1, Stride: 4}, 0xa0, "cannot hold"},
		{stream{Mode: Triangles, Count: 4, Stride: 4}, 0xe1, "cannot hold"},
		{stream{Mode: "STRIPS", Count: 3, Stride: 4}, 0xe1, "STRIPS"},
		{stream{Mode: Attributes, Filter: "BLUR", Count: 1, Stride: 4}, 0xa0, "BLUR"},
	} {
		if _, err := c.decode(append([]byte{c.header}, make([]byte, 400)...)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.stream, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	modes, filters := []Mode{Attributes, Triangles, Indices}, []Filter{None, Octahedral, Quaternion, Exponential, Color}
	f.Add(append([]byte{0xa0, 0, 0, 0, 0}, make([]byte, 32)...), uint16(16), uint8(3), uint8(0), uint8(1))
	f.Add(append([]byte{0xa1, 0xfa, 0xaa, 7, 9}, make([]byte, 24)...), uint16(1), uint8(7), uint8(0), uint8(4))
	f.Add(append([]byte{0xe1, 0xf0, 0x10, 0xff, 0xff, 2, 4, 6}, make([]byte, 16)...), uint16(9), uint8(1), uint8(1), uint8(0))
	f.Add([]byte{0xd1, 4, 0x85, 1, 0, 0, 0, 0}, uint16(2), uint8(3), uint8(2), uint8(0))
	f.Fuzz(func(t *testing.T, src []byte, count uint16, stride, mode, filter uint8) {
		size := int(stride) + 1
		out, err := Decode(src, int(count), size, modes[int(mode)%len(modes)], filters[int(filter)%len(filters)])
		if err == nil && len(out) != int(count)*size {
			t.Fatalf("got %d bytes for %d × %d", len(out), count, size)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	all := streams(b)
	for _, mode := range []Mode{Attributes, Triangles, Indices} {
		b.Run(string(mode), func(b *testing.B) {
			for b.Loop() {
				size := 0
				for _, s := range all {
					if s.Mode == mode {
						out, _ := s.decode(s.Packed)
						size += len(out)
					}
				}
				b.SetBytes(int64(size))
			}
		})
	}
}
