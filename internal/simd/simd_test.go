package simd

import (
	"bytes"
	"strings"
	"testing"
)

func TestTheEnvironmentCapsTheLevelAndNeverRaisesIt(t *testing.T) {
	for value, want := range map[string]Level{"": AVX512, "portable": Portable, "avx2": AVX2, "avx512": AVX512} {
		if got, err := Capped(value); got != min(want, Supported()) || err != nil {
			t.Errorf("%q gives %v, %v on a CPU with %v", value, got, err, Supported())
		}
	}
}

func TestAnUnknownCapIsIgnoredAndNamed(t *testing.T) {
	got, err := Capped("neon")
	if got != Supported() || err == nil || !strings.Contains(err.Error(), `GIBBON_SIMD="neon"`) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLevelsRunFromPortableToSupported(t *testing.T) {
	if levels := Levels(); levels[0] != Portable || levels[len(levels)-1] != Supported() {
		t.Errorf("got %v on a CPU with %v", levels, Supported())
	}
}

func TestBytesAreLittleEndian(t *testing.T) {
	if got := Bytes([]uint16{0x0201, 0x0403}); !bytes.Equal(got, []byte{1, 2, 3, 4}) {
		t.Errorf("got %v", got)
	}
}
