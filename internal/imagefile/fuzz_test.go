package imagefile_test

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// seeds returns small valid files by container: ours, other encoders', and the corpus's.
func seeds(tb testing.TB) map[string][][]byte {
	all := map[string][][]byte{}
	add := func(data []byte) {
		if info, err := imagefile.Probe(data); err == nil && len(data) < 24<<10 && info.Bytes() < 256<<10 {
			all[info.Container] = append(all[info.Container], data)
		}
	}
	for _, e := range examples(tb) {
		add(e.data)
	}
	for _, path := range filesUnder(tb, testenv.Corpus(tb, "images")) {
		add(read(tb, path))
	}
	files := encoded(tb)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		add(files[name])
	}
	testenv.UseAddOns(tb)
	return all
}

// holds checks what must be true of any bytes at all.
func holds(t *testing.T, data []byte) {
	isDiagnostic := func(err error) bool { _, ok := errors.AsType[diag.Diagnostic](err); return ok }
	info, err := imagefile.Probe(data)
	if err != nil && !isDiagnostic(err) {
		t.Fatalf("%v is not a diagnostic", err)
	}
	if err != nil || info.Bytes() > 4<<20 {
		return
	}
	before := slices.Clone(data)
	p, err := imagefile.Decode(data)
	if !slices.Equal(data, before) {
		t.Fatal("the input has changed")
	}
	checked, refusal := imagefile.Check(data)
	if structural := info.Container == "png" || info.Container == "jpeg"; !structural && (refusal == nil) != (err == nil) {
		t.Fatalf("Check gives %v, and Decode %v", refusal, err)
	}
	if refusal == nil && checked != info {
		t.Fatalf("Check gives %+v, and Probe %+v", checked, info)
	}
	if err != nil {
		if !isDiagnostic(err) {
			t.Fatalf("%v is not a diagnostic", err)
		}
		return
	}
	if p.Info != info || len(p.Images) != info.Mips*info.Layers*info.Faces {
		t.Fatalf("%d images and %+v, after %+v", len(p.Images), p.Info, info)
	}
	for i, m := range p.Images {
		width, height := info.MipSize(i / (info.Layers * info.Faces))
		if m.Width != width || m.Height != height || m.Depth != info.Depth() || len(m.U8)+len(m.U16)+len(m.F32) != 4*width*height {
			t.Fatalf("image %d is %d×%d of depth %d, in %+v", i, m.Width, m.Height, m.Depth, info)
		}
	}
}

func TestDamagedFilesGiveADiagnosticOrWholeImages(t *testing.T) {
	rounds := 400
	if testenv.Sweeping() {
		rounds = 20_000
	}
	for container, files := range seeds(t) {
		t.Run(container, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			for range rounds {
				data := slices.Clone(files[r.IntN(len(files))])
				for range 1 + r.IntN(3) {
					// Headers lie at the start, and in TIFF at the end.
					at := r.IntN(min(len(data), 16<<r.IntN(12)))
					if container == "tiff" && r.IntN(2) == 0 {
						at = len(data) - 1 - at
					}
					data[at] = [...]byte{0, 1, 0x7f, 0x80, 0xff, data[at] + 1, data[at] - 1, byte(r.Uint32())}[r.IntN(8)]
				}
				holds(t, data)
			}
		})
	}
}

func fuzz(f *testing.F, container string) {
	if flag.Lookup("test.fuzzworker").Value.String() != "true" { // Workers are sent the seeds.
		for _, data := range seeds(f)[container] {
			f.Add(data)
		}
	}
	// Compiling the add-on here keeps it out of the time allowed for one input.
	if testenv.UseAddOns(f); container == "ktx2" {
		if _, err := imagefile.Check(corpusFile(f, "ktx2/2d_etc1s.ktx2")); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(holds)
}

func FuzzPNG(f *testing.F)  { fuzz(f, "png") }
func FuzzJPEG(f *testing.F) { fuzz(f, "jpeg") }
func FuzzWebP(f *testing.F) { fuzz(f, "webp") }
func FuzzTGA(f *testing.F)  { fuzz(f, "tga") }
func FuzzBMP(f *testing.F)  { fuzz(f, "bmp") }
func FuzzTIFF(f *testing.F) { fuzz(f, "tiff") }
func FuzzHDR(f *testing.F)  { fuzz(f, "hdr") }
func FuzzEXR(f *testing.F)  { fuzz(f, "exr") }
func FuzzDDS(f *testing.F)  { fuzz(f, "dds") }
func FuzzKTX2(f *testing.F) { fuzz(f, "ktx2") }
