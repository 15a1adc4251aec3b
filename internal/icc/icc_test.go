package icc_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/icc"
)

// numbers returns a tag: a head, and then numbers in fixed point.
func numbers(head string, values ...float64) []byte {
	data := []byte(head)
	for _, v := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(v*65536)))
	}
	return data
}

func profile(space string, signatures []string, tags ...[]byte) []byte {
	data := make([]byte, 128)
	copy(data[16:], space+"XYZ ")
	data = binary.BigEndian.AppendUint32(data, uint32(len(tags)))
	at := len(data) + 12*len(tags)
	for i, tag := range tags {
		data = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(append(data, signatures[i]...), uint32(at)), uint32(len(tag)))
		at += len(tag)
	}
	return append(data, slices.Concat(tags...)...)
}

func displayP3() []byte {
	const xyz = "XYZ \x00\x00\x00\x00"
	curve := numbers("para\x00\x00\x00\x00\x00\x03\x00\x00", 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
	return profile("RGB ", []string{"rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC"},
		numbers(xyz, 0.51512, 0.24120, -0.00105), numbers(xyz, 0.29198, 0.69225, 0.04189), numbers(xyz, 0.15710, 0.06657, 0.78407), curve, curve, curve)
}

func TestDisplayP3GivesBackSRGBsPrimaries(t *testing.T) {
	space, err := icc.Parse(displayP3())
	if err != nil {
		t.Fatal(err)
	}
	// sRGB's red is color(display-p3 0.9175 0.2003 0.1386) in CSS.
	deep, want := []uint16{60128, 13127, 9083, 7, 0xffff, 0xffff, 0xffff, 0, 0x8000, 0x8000, 0x8000, 0}, []int{0xffff, 0, 0, 7, 0xffff, 0xffff, 0xffff, 0, 0x8000, 0x8000, 0x8000, 0}
	icc.Converter[uint16](space)(deep)
	for i, v := range deep {
		if off := int(v) - want[i]; max(off, -off) > 128 { // Half a step of eight bits.
			t.Fatalf("got %v, want %v", deep, want)
		}
	}
}

func TestLinearGreyIsEncoded(t *testing.T) {
	space, err := icc.Parse(profile("GRAY", []string{"kTRC"}, []byte("curv\x00\x00\x00\x00\x00\x00\x00\x00")))
	if err != nil {
		t.Fatal(err)
	}
	got := []uint8{128, 128, 128, 128}
	if icc.Converter[uint8](space)(got); !slices.Equal(got, []uint8{188, 188, 188, 128}) {
		t.Errorf("got %v", got)
	}
	if _, err := icc.Parse(profile("CMYK", nil)); !errors.Is(err, icc.ErrUnsupported) {
		t.Errorf("a printer's profile gives %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(displayP3())
	f.Add(profile("GRAY", []string{"kTRC", "desc"}, []byte("curv\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\xff\xff"), []byte("desc\x00\x00\x00\x00\x00\x00\x00\x02a\x00")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if space, _ := icc.Parse(data); space != nil {
			got := []uint8{0, 0, 0, 9, 255, 1, 77, 9}
			if icc.Converter[uint8](space)(got); !slices.Equal(got[:4], []uint8{0, 0, 0, 9}) {
				t.Errorf("black in %q becomes %v", icc.Name(data), got[:4])
			}
		}
	})
}
