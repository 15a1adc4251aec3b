package imagefile_test

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/imagefile/raster"
	"github.com/gibbon-engine/gibbon/internal/pixel"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func filesUnder(tb testing.TB, dirs ...string) (paths []string) {
	tb.Helper()
	for _, dir := range dirs {
		if err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				paths = append(paths, path)
			}
			return err
		}); err != nil {
			tb.Fatal(err)
		}
	}
	return paths
}

// oracle runs testdata/oracle.py, and returns the folder that it filled.
func oracle(tb testing.TB, verb string, paths ...string) string {
	tb.Helper()
	if testenv.Python(tb, "import png, numpy, PIL, importlib.util as u; assert u.find_spec('OpenImageIO')").Run() != nil {
		testenv.Missing(tb, "python3-png, python3-pil or python3-openimageio")
	}
	testenv.Program(tb, "astcenc")
	testenv.Program(tb, "cjpeg")
	testenv.UseAddOns(tb)
	transcoder, err := addon.Find("basis", "basis_transcoder.js")
	if err != nil {
		testenv.Missing(tb, "the basis add-on")
	}
	dir := tb.TempDir()
	cmd := testenv.Python(tb, string(read(tb, "testdata/oracle.py")), append([]string{verb, dir}, paths...)...)
	cmd.Env = append(os.Environ(), "BASIS="+filepath.Dir(transcoder))
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
	return dir
}

var encodedOnce map[string][]byte

// encoded returns, by name, the files that the oracle's encoders write.
func encoded(tb testing.TB) map[string][]byte {
	tb.Helper()
	if encodedOnce == nil {
		files := map[string][]byte{}
		for _, path := range filesUnder(tb, oracle(tb, "encode")) {
			files[filepath.Base(path)] = read(tb, path)
		}
		encodedOnce = files
	}
	return encodedOnce
}

func channel(m *pixel.Image, i int) float64 {
	switch m.Depth {
	case pixel.U8:
		return float64(m.U8[i])
	case pixel.U16:
		return float64(m.U16[i])
	}
	return float64(m.F32[i])
}

// distance returns the largest difference between m and an image of the oracle's.
// Between floats above 1 it is relative.
func distance(m *pixel.Image, want []byte) (worst float64) {
	if int(binary.LittleEndian.Uint32(want)) != m.Width || len(want) != 8+16*m.Width*m.Height {
		return math.Inf(1)
	}
	for i := range 4 * m.Width * m.Height {
		a, b := channel(m, i), float64(math.Float32frombits(binary.LittleEndian.Uint32(want[8+4*i:])))
		if a == b || math.IsNaN(a) && math.IsNaN(b) {
			continue
		}
		d := math.Abs(a - b)
		if m.Depth == pixel.F32 {
			d /= max(math.Abs(b), 1)
		}
		if worst = max(worst, d); math.IsNaN(d) {
			return math.Inf(1)
		}
	}
	return worst
}

// tolerance is zero except where a format leaves the arithmetic to the decoder.
func tolerance(path string, info imagefile.Info) float64 {
	name := filepath.Base(path)
	switch {
	case info.Container == "jpeg":
		return 3 // the inverse cosine transform, times the colour matrix
	case strings.HasPrefix(name, "dwa"), name == "layers.exr":
		return 0.005 // one step of a half before the logarithmic curve
	case strings.Contains(name, "astc"), strings.Contains(name, "bc1"), strings.HasPrefix(name, "dxt"),
		strings.HasPrefix(name, "bc4"), strings.Contains(name, "565"), strings.HasPrefix(name, "bc5"):
		return 1 // rounded here, truncated there
	}
	return 0
}

func compareWithOracle(t *testing.T, paths []string) {
	t.Helper()
	dir := oracle(t, "decode", paths...)
	type tally struct{ files, matched, identical, images int }
	tallies := map[string]tally{}
	for n, path := range paths {
		data := read(t, path)
		p, err := imagefile.Decode(data)
		if err != nil {
			t.Errorf("%s: %v", filepath.Base(path), err)
			continue
		}
		if info, err := imagefile.Check(data); err != nil || info != p.Info || p.Width != p.Images[0].Width || p.Depth() != p.Images[0].Depth {
			t.Errorf("%s: Check gives %+v, %v, and Decode %+v", filepath.Base(path), info, err, p.Info)
		}
		if _, err := os.Stat(fmt.Sprintf("%s/%d.%d", dir, n, len(p.Images))); err == nil {
			t.Errorf("%s has more than %d images", filepath.Base(path), len(p.Images))
		}
		worst := 0.0
		for i, m := range p.Images {
			if p.Normal {
				raster.Swizzle(m, "rg01") // Blue is not in the file.
			}
			worst = max(worst, distance(m, read(t, fmt.Sprintf("%s/%d.%d", dir, n, i))))
		}
		c := tallies[p.Container]
		c.files, c.images = c.files+1, c.images+len(p.Images)
		if worst == 0 {
			c.identical++
		}
		if worst <= tolerance(path, p.Info) {
			c.matched++
		} else {
			t.Errorf("%s differs by %g", filepath.Base(path), worst)
		}
		tallies[p.Container] = c
	}
	for _, container := range slices.Sorted(maps.Keys(tallies)) {
		c := tallies[container]
		t.Logf("%s: %d of %d files match an independent decoder, %d of them exactly (%d images)", container, c.matched, c.files, c.identical, c.images)
	}
}

func TestCorpusMatchesIndependentDecoders(t *testing.T) {
	compareWithOracle(t, filesUnder(t, testenv.Corpus(t, "images"), testenv.Corpus(t, "env")))
}

func TestFilesOfOtherEncodersMatchTheirDecoders(t *testing.T) {
	dir := t.TempDir()
	for name, data := range encoded(t) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	compareWithOracle(t, filesUnder(t, dir))
}
