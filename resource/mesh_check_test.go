package resource

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

// refusals checks that valid's value unpacks, and that each change to it is refused with its message.
func refusals[T any](t *testing.T, valid func() T, changes map[string]func(*T)) {
	t.Helper()
	repack := func(x T) error {
		data, err := Pack(&x)
		if err == nil {
			_, err = Unpack(data, new(T))
		}
		return err
	}
	if err := repack(valid()); err != nil {
		t.Fatal(err)
	}
	for want, change := range changes {
		x := valid()
		change(&x)
		if err := repack(x); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPrimitivesThatWouldIndexOutOfRangeAreRefused(t *testing.T) {
	short := Array[float32]{1}
	refusals(t, func() Primitive {
		return Primitive{Topology: Triangles, Indices: []uint32{0, 1, 2}, Positions: make([]float32, 9)}
	}, map[string]func(*Primitive){
		"index 1 is 3":                  func(p *Primitive) { p.Indices[1] = 3 },
		"whole number of lines":         func(p *Primitive) { p.Topology = Lines },
		"positions have length 10":      func(p *Primitive) { p.Positions = append(p.Positions, 0) },
		"normals have length 1":         func(p *Primitive) { p.Normals = short },
		"tangents have length 1":        func(p *Primitive) { p.Tangents = short },
		"coordinates have length 0":     func(p *Primitive) { p.UVs = []Array[float32]{nil} },
		"colours have length 1":         func(p *Primitive) { p.Colors = []Array[float32]{short} },
		"0 sets of joints and 1":        func(p *Primitive) { p.Weights = []Array[float32]{make([]float32, 12)} },
		"morph target have length 1":    func(p *Primitive) { p.Targets = []Target{{Tangents: short}} },
		`"_A" has no components`:        func(p *Primitive) { p.Custom = []Attribute{{Name: "_A"}} },
		"no set -1 of texture":          func(p *Primitive) { p.TangentUV = -1 },
		`values of "_B" have length 1,`: func(p *Primitive) { p.Custom = []Attribute{{"_B", 2, short}} },
	})
	refusals(t, func() CookedPrimitive {
		p := Default[CookedPrimitive]()
		p.Vertices, p.LODs = 3, []LOD{{Indices16: []uint16{0, 1, 2}}, {Indices32: []uint32{0, 1, 2}}}
		p.Positions.Data, p.Normals.Encoding, p.Normals.Data = make([]byte, 36), Oct16, make([]byte, 12)
		return p
	}, map[string]func(*CookedPrimitive){
		"index 0 is 3":             func(p *CookedPrimitive) { p.LODs[0].Indices16[0] = 3 },
		"index 2 is 70000":         func(p *CookedPrimitive) { p.LODs[1].Indices32[2] = 70000 },
		"indices of two sizes":     func(p *CookedPrimitive) { p.LODs[1].Indices16 = p.LODs[0].Indices16 },
		"no level of detail":       func(p *CookedPrimitive) { p.LODs = nil },
		"-1 vertices":              func(p *CookedPrimitive) { p.Vertices = -1 },
		"positions have length 36": func(p *CookedPrimitive) { p.Positions.Encoding = Unorm16 },
		"normals have length 0":    func(p *CookedPrimitive) { p.Normals.Data = nil },
		`cannot be stored as "oct`: func(p *CookedPrimitive) { p.UVs = []Stream{p.Normals} },
	})
}

func TestTracksThatCannotBeSampledAreRefused(t *testing.T) {
	refusals(t, func() Track {
		return Track{Node: "0123456789ab", Property: "weights", Interpolation: "linear", Times: []float32{1, 1}, Values: make([]float32, 4)}
	}, map[string]func(*Track){
		"no keys":                     func(t *Track) { t.Times = nil },
		"2 linear keys of rotation":   func(t *Track) { t.Property = "rotation" },
		"2 cubic keys of weights":     func(t *Track) { t.Interpolation = "cubic" },
		"key 1, 0.5, is not finite o": func(t *Track) { t.Times[1] = 0.5 },
		"key 1 has the value NaN":     func(t *Track) { t.Values[2] = float32(math.NaN()) },
	})
}

func TestStreamsDecode(t *testing.T) {
	offset, scale := [4]float32{1, 2, 3, 4}, [4]float32{2, 2, 2, 2}
	for encoding, c := range map[Encoding]struct {
		data       []byte
		components int
		want       []float32
	}{
		Float32: {Array[float32]{5, -1}.Bytes(), 2, []float32{11, 0}},
		Unorm16: {Array[uint16]{0, 65535, 0, 9}.Bytes(), 3, []float32{1, 4, 3}},
		Unorm8:  {[]byte{255, 0, 0, 255}, 4, []float32{3, 2, 3, 6}},
		Oct16:   {Array[int16]{0, 0, 32767, 32767, 0, -32768}.Bytes(), 4, []float32{0, 0, 1, 1, 0, 0, -1, -1, 0, -1, 0, 1}},
	} {
		if got := (Stream{encoding, offset, scale, c.data}).Floats(c.components); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", encoding, got, c.want)
		}
	}
}
