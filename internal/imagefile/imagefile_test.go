package imagefile_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func corpusFile(tb testing.TB, name string) []byte {
	return read(tb, testenv.Corpus(tb, "images", name))
}

func zstdOf(tb testing.TB, data []byte) []byte {
	w, err := zstd.NewWriter(nil)
	if err != nil {
		tb.Fatal(err)
	}
	return w.EncodeAll(data, nil)
}

// values prints the texels of all images, in order.
func values(p *imagefile.Picture) string {
	var all []string
	for _, m := range p.Images {
		for i := range 4 * m.Width * m.Height {
			all = append(all, fmt.Sprint(channel(m, i)))
		}
	}
	return fmt.Sprintf("%d×%d: %s", p.Width, p.Height, strings.Join(all, " "))
}

type example struct {
	name string
	data []byte
	want string
}

func examples(tb testing.TB) []example {
	two := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	const twoDecoded = "2×1: 1 2 3 4 5 6 7 8"
	volume := ddsHead(1, 1, 0, 0x20000, "none", 8, [4]uint32{0xff}, 0x200000)
	return []example{
		{"PNG with a misplaced tRNS", pngFile(1, 1, []byte{0, 1, 2, 3, 4}, pngChunk("tRNS", []byte{0, 0})), "1×1: 1 2 3 4"},
		{"PNG whose key has more bits than its pixels", pngOf(2, 1, 1, 0, []byte{0, 0x40}, pngChunk("tRNS", []byte{0, 255})), "2×1: 0 0 0 255 255 255 255 0"},
		{"PNG with more colours than its depth reaches", pngOf(2, 1, 1, 3, []byte{0, 0x40}, pngChunk("PLTE", []byte{1, 2, 3, 4, 5, 6, 7, 8, 9})), "2×1: 1 2 3 255 4 5 6 255"},
		{"PNG with bytes after its end", append(pngFile(1, 1, []byte{0, 1, 2, 3, 0}), "tail"...), "1×1: 1 2 3 0"},
		{"TGA with undeclared alpha", tgaFile(2, 1, 1, 32, 0, "\x03\x02\x01\x80"), "1×1: 1 2 3 128"},
		{"TGA with an unused fourth byte", tgaFile(2, 1, 1, 32, 0, "\x03\x02\x01\x00"), "1×1: 1 2 3 255"},
		{"TGA that is clear on purpose", tgaFile(2, 1, 1, 32, 8, "\x03\x02\x01\x00"), "1×1: 1 2 3 0"},
		{"TGA of 16 bits, right to left", tgaFile(2, 2, 1, 16, 0x10, "\x00\x7c\x1f\x00"), "2×1: 0 0 255 255 255 0 0 255"},
		{"TGA with a run across rows", tgaFile(11, 1, 3, 8, 0, "\x81\x07\x00\x09"), "1×3: 9 9 9 255 7 7 7 255 7 7 7 255"},
		{"BMP with a skip", bmpFile(2, 1, 8, 1, "\x00\x00\x00\x00\x03\x02\x01\x00", "\x00\x02\x01\x00\x01\x01\x00\x01"), "2×1: 0 0 0 255 1 2 3 255"},
		{"BMP with alpha fields", bmpFile(1, 1, 16, 6, string(little(0xf00, 0xf0, 0xf, 0xf000)), "\x23\x81"), "1×1: 17 34 51 136"},
		{"BMP of OS/2", little("BM", 0, 0, 26, 12, [4]uint16{1, 1, 1, 24}, "\x03\x02\x01\x00"), "1×1: 1 2 3 255"},
		{"TIFF with Photoshop's alpha channel", tiffFile(2, 1, 1, 4, 0, two), twoDecoded},
		{"TIFF with premultiplied alpha", tiffFile(1, 1, 1, 4, 1, []byte{51, 10, 0, 51}), "1×1: 255 50 0 51"},
		{"HDR with CRLF", []byte("#?RGBE\r\n\r\n-Y 1 +X 1\r\n\x80\x40\x20\x81"), "1×1: 1 0.5 0.25 1"},
		{"HDR with old runs", hdrFile("-Y 1 +X 3", "\x80\x00\x00\x82\x01\x01\x01\x02"), "3×1: 2 0 0 1 2 0 0 1 2 0 0 1"},
		{"HDR in columns from the bottom", hdrFile("+X 1 +Y 2", "\x80\x00\x00\x81\x80\x00\x00\x82"), "1×2: 2 0 0 1 1 0 0 1"},
		{"EXR that overscans", exrFile(image.Pt(2, 1), image.Pt(1, 2), 0, 1, []byte{0, 0x3c, 0, 0x40}), "1×2: 1 1 1 1 0 0 0 0"},
		{"DDS with luminance and alpha", little(ddsHead(1, 1, 0, 0x20001, "none", 16, [4]uint32{0xff, 0, 0, 0xff00}, 0), "\x07\x09"), "1×1: 7 7 7 9"},
		{"DDS with a Direct3D 9 number", little(ddsHead(1, 1, 0, 4, "\x24\x00\x00\x00", 0, [4]uint32{}, 0), [4]uint16{1, 2, 3, 65535}), "1×1: 1 2 3 65535"},
		{
			"DDS with an old cube", little(ddsHead(1, 1, 0, 4, "\x72\x00\x00\x00", 0, [4]uint32{}, 0xfe00), [6]float32{1, 2, 3, 4, 5, 6}),
			"1×1: 1 1 1 1 2 2 2 1 3 3 3 1 4 4 4 1 5 5 5 1 6 6 6 1",
		},
		{"DDS volume", little(volume[:24], 2, volume[28:], "\x01\x02"), "1×1: 1 1 1 255 2 2 2 255"},
		{"DDS with layers of mips", ddsFile(2, 1, 2, 61, 2, []byte{1, 1, 3, 2, 2, 4}), "2×1: 1 1 1 255 1 1 1 255 2 2 2 255 2 2 2 255 3 3 3 255 4 4 4 255"},
		{"DDS with signed channels", ddsFile(2, 1, 1, 51, 1, []byte{0x80, 0x81, 0, 0x7f}), "2×1: 0 0 0 255 128 255 0 255"},
		{"DDS with ten bits", ddsFile(1, 1, 1, 24, 1, little(uint32(1023|512<<10|1<<30))), "1×1: 65535 32800 0 21845"},
		{"DDS with small floats", ddsFile(1, 1, 1, 26, 1, little(uint32(15<<6|16<<17|14<<27))), "1×1: 1 2 0.5 1"},
		{"DDS with a shared exponent", ddsFile(1, 1, 1, 67, 1, little(uint32(256|128<<9|17<<27))), "1×1: 2 1 0 1"},
		{"DDS with a flat BC5 normal", ddsFile(1, 1, 1, 83, 1, little(int64(0x8080), int64(0x8080))), "1×1: 128 128 255 255"},
		{"KTX2 with zlib", ktx2File{format: 43, width: 2, height: 1, scheme: 3, stored: deflated(two), uncompressed: 8}.bytes(), twoDecoded},
		{"KTX2 with zstd", ktx2File{format: 43, width: 2, height: 1, scheme: 2, stored: zstdOf(tb, two), uncompressed: 8}.bytes(), twoDecoded},
		{"KTX2 of one dimension", ktx2File{format: 43, width: 2, stored: two}.bytes(), twoDecoded},
		{"KTX2 bottom row first", ktx2File{format: 43, width: 1, height: 2, key: "KTXorientation\x00ru\x00", stored: two}.bytes(), "1×2: 5 6 7 8 1 2 3 4"},
		{"KTX2 with a swizzle", ktx2File{format: 43, width: 2, height: 1, key: "KTXswizzle\x00ar01\x00", stored: two}.bytes(), "2×1: 4 1 0 255 8 5 0 255"},
		{"KTX2 that swizzles what it lacks", ktx2File{format: 9, width: 1, height: 1, key: "KTXswizzle\x00grba\x00", stored: []byte{7}}.bytes(), "1×1: 0 7 0 255"},
		{"KTX2 premultiplied", ktx2File{format: 43, width: 1, height: 1, flags: 1, stored: []byte{51, 10, 0, 51}}.bytes(), "1×1: 255 50 0 51"},
	}
}

func TestRareVariantsDecodeAsSpecified(t *testing.T) {
	for _, e := range examples(t) {
		if p, err := imagefile.Decode(e.data); err != nil {
			t.Errorf("%s: %v", e.name, err)
		} else if got := values(p); got != e.want {
			t.Errorf("%s: got %s, want %s", e.name, got, e.want)
		}
	}
}

// wantRefusal checks that err is a diagnostic with a remedy that mentions text.
func wantRefusal(t *testing.T, name string, err error, text string) {
	t.Helper()
	if d, ok := errors.AsType[diag.Diagnostic](err); !ok || d.Remedy == "" || !strings.Contains(d.Report(), text) {
		t.Errorf("%s: got %v, want a diagnostic with a remedy that mentions %q", name, err, text)
	}
}

func TestWhatCannotBeReadIsRefusedByName(t *testing.T) {
	png := pngFile(1, 1, make([]byte, 5))
	hdrBlock := little(uint16(0xfffc), bytes.Repeat([]byte{0xff}, 6), [8]byte{})
	for _, e := range []example{
		{"empty", nil, "empty"},
		{"text", []byte("this is not an image, whatever its name says"), "not PNG, JPEG"},
		{"GIF", []byte("GIF89a"), "GIF"},
		{"PSD", []byte("8BPS\x00\x01"), "PSD"},
		{"PNG through a text filter", bytes.ReplaceAll(png, []byte("\r\n"), []byte("\n")), "line ends"},
		{"arithmetic JPEG", jpegFile(16, 16, 0xc9), "arithmetic"},
		{"lossless JPEG", jpegFile(16, 16, 0xc3), "lossless"},
		{"JPEG in TIFF", tiffFile(1, 1, 7, 3, 0, nil), "JPEG compression"},
		{"XYZE", []byte("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n1234"), "xyze"},
		{"deep EXR", little("v/1\x01", 0x802), "deep"},
		{"ETC2", ktx2File{format: 147, width: 4, height: 4}.bytes(), "ETC2"},
		{"HDR ASTC", ktx2File{format: 157, width: 4, height: 4, stored: hdrBlock}.bytes(), "high dynamic range"},
		{"YUV DDS", ddsHead(4, 4, 1, 4, "YUY2", 0, [4]uint32{}, 0), "YUY2"},
		{"part of a cube", ddsHead(4, 4, 1, 4, "DXT1", 0, [4]uint32{}, 0x600), "six faces"},
	} {
		_, err := imagefile.Check(e.data)
		wantRefusal(t, e.name, err, e.want)
	}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestSmallFilesThatDeclareHugeSizesAreRefusedWithoutAllocating(t *testing.T) {
	for _, side := range []int{16000, 30000, 65535, 1<<31 - 1} {
		square, texels := image.Pt(side, side), int64(side)*int64(side)
		short := min(side, 16383)
		canvas := little(0, little(side - 1)[:3], little(side - 1)[:3])
		dot := webpChunk("VP8L", "\x2f", 0, "\x88\x88\x08")
		for name, data := range map[string][]byte{
			"PNG":              pngFile(side, side, make([]byte, 1000)),
			"JPEG":             jpegFile(side, side, 0xc0),
			"progressive JPEG": jpegFile(side, side, 0xc2),
			"TGA":              tgaFile(2, side, side, 32, 8, "abcd"),
			"TGA of runs":      tgaFile(10, side, side, 32, 8, "\xffabcd"),
			"BMP":              bmpFile(side, side, 24, 0, "", "abcd"),
			"BMP of runs":      bmpFile(side, side, 8, 1, "abcd", "\x00\x01"),
			"TIFF":             tiffFile(side, side, 1, 3, 0, []byte("abc")),
			"deflated TIFF":    tiffFile(side, side, 8, 3, 0, deflated(make([]byte, 1000))),
			"LZW TIFF":         tiffFile(side, side, 5, 3, 0, []byte("abc")),
			"lossless WebP":    webpFile(webpChunk("VP8L", "\x2f", (short-1)|(short-1)<<14, "\x88\x88\x08")),
			"lossy WebP":       webpFile(webpChunk("VP8 ", "\x10\x02\x00\x9d\x01\x2a", uint16(short), uint16(short), [32]byte{})),
			"WebP canvas":      webpFile(webpChunk("VP8X", canvas), webpChunk("ANMF", [16]byte{}, dot)),
			"HDR":              hdrFile(fmt.Sprintf("-Y %d +X %d", side, side), "\x02\x02\x75\x30"),
			"EXR":              exrFile(square, square, 3, 1, deflated(make([]byte, 1000))),
			"EXR with a table": exrFile(square, square, 9, 128, make([]byte, 4000)),
			"EXR window":       exrFile(image.Pt(1, 1), square, 0, 1, []byte{0, 0}),
			"DDS":              ddsFile(side, side, 1, 98, 1, make([]byte, 16)),
			"DDS layers":       ddsFile(4, 4, 1, 98, side, make([]byte, 16)),
			"DDS mips":         ddsFile(4, 4, side, 98, 1, make([]byte, 16)),
			"KTX2":             ktx2File{format: 43, width: side, height: side, stored: []byte("abcd")}.bytes(),
			"KTX2 layers":      ktx2File{format: 43, width: 1, height: 1, layers: side, stored: []byte("abcd")}.bytes(),
			"zstd KTX2":        ktx2File{format: 43, width: side, height: side, scheme: 2, stored: zstdOf(t, make([]byte, 1e6)), uncompressed: 4 * texels}.bytes(),
			"padded zstd KTX2": ktx2File{format: 9, width: side, height: side, scheme: 2, stored: make([]byte, 30000), uncompressed: texels}.bytes(),
			"zlib KTX2":        ktx2File{format: 43, width: side, height: side, scheme: 3, stored: deflated(make([]byte, 1e5)), uncompressed: 4 * texels}.bytes(),
			"ETC1S":            ktx2File{model: 163, width: side, height: side, scheme: 1, stored: []byte("abcd")}.bytes(),
			"UASTC":            ktx2File{model: 166, width: side, height: side, scheme: 2, stored: []byte("abcd"), uncompressed: texels}.bytes(),
		} {
			name = fmt.Sprint(name, " of ", side)
			if _, ok := imagefile.Sniff(data); !ok {
				t.Errorf("%s is not recognised", name)
			}
			if n := allocated(func() {
				_, err := imagefile.Check(data)
				wantRefusal(t, name, err, "[image.")
				_, err = imagefile.Decode(data)
				wantRefusal(t, name, err, "[image.")
			}); n > 4<<20 {
				t.Errorf("%s took %d MiB", name, n>>20)
			}
		}
	}
}

func TestAFlatImageAtItsBestCompressionIsAccepted(t *testing.T) {
	const side = 2048
	for _, data := range [][]byte{
		pngFile(side, side, make([]byte, side*(1+4*side))),
		tiffFile(side, side, 8, 3, 0, deflated(make([]byte, 3*side*side))),
		ktx2File{format: 43, width: side, height: side, scheme: 2, stored: zstdOf(t, make([]byte, 4*side*side)), uncompressed: 4 * side * side}.bytes(),
	} {
		if info, err := imagefile.Check(data); err != nil || info.Width != side {
			t.Errorf("got %+v, %v", info, err)
		}
	}
}

func TestCheckingPNGAndJPEGDecodesNothing(t *testing.T) {
	for _, path := range filesUnder(t, testenv.Corpus(t, "textures")) {
		data := read(t, path)
		if n := allocated(func() {
			if _, err := imagefile.Check(data); err != nil {
				t.Error(err)
			}
		}); n > 64<<10 {
			t.Errorf("%s took %d bytes", path, n)
		}
	}
}

func TestFilesCutShortFailTheCheck(t *testing.T) {
	testenv.UseAddOns(t)
	for _, name := range []string{
		"tga/200x32_l.png", "jpeg/hopper_16bit_qtables.jpg", "jpeg/test.jpg", "webp/lossy_alpha.webp", "webp/2-color.webp", "bmp/pal1.bmp",
		"hdr/overexposed gradient.hdr", "exr/overexposed gradient - data window equals display window.exr",
		"dds/DXGI_FORMAT_BC7_UNORM_SRGB.dds", "ktx2/2d_bc1.ktx2", "ktx2/2d_etc1s.ktx2",
	} {
		data := corpusFile(t, name)
		for n := range data {
			if _, err := imagefile.Check(data[:n:n]); err == nil {
				t.Fatalf("%s passes with %d of %d bytes", name, n, len(data))
			}
		}
	}
}

func TestAnyFlippedBitInAPNGFailsTheCheck(t *testing.T) {
	data := corpusFile(t, "tga/200x32_l.png")
	for bit := range 8 * len(data) {
		damaged := slices.Clone(data)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, err := imagefile.Check(damaged); err == nil {
			t.Fatalf("bit %d goes unnoticed", bit)
		}
	}
}

func TestAJPEGWithCodesLeftOverIsRefusedAndJunkIsNot(t *testing.T) {
	whole := corpusFile(t, "jpeg/flower.jpg")
	end := bytes.LastIndex(whole, []byte{0xff, 0xd9})
	clean, err := imagefile.Decode(whole)
	if err != nil {
		t.Fatal(err)
	}
	for _, extra := range []string{strings.Repeat("\x00", 100) + "\xff\xd0", "12345678", "\x81\x9c\x13", strings.Repeat("what a camera's buffer held", 9)} {
		if p, err := imagefile.Decode(slices.Concat(whole[:end], []byte(extra), whole[end:])); err != nil || values(p) != values(clean) {
			t.Errorf("with %q before its end, it is another picture, or gives %v", extra, err)
		}
	}
	// Where a stretch comes twice, the image is full before the data ends.
	_, err = imagefile.Decode(slices.Concat(whole[:end-100], whole[end-200:]))
	wantRefusal(t, "a repeated stretch", err, "do not fit")
}

func TestOnlyBasisNeedsTheAddOn(t *testing.T) {
	t.Setenv("GIBBON_HOME", t.TempDir())
	if _, err := imagefile.Decode(corpusFile(t, "ktx2/2d_bc7.ktx2")); err != nil {
		t.Error(err)
	}
	data := corpusFile(t, "ktx2/2d_etc1s.ktx2")
	if info, err := imagefile.Probe(data); err != nil || !info.Transcoded {
		t.Errorf("got %+v, %v", info, err)
	}
	_, err := imagefile.Check(data)
	wantRefusal(t, "ETC1S", err, "gibbon setup basis")
}

func TestBasisDecodesConcurrently(t *testing.T) {
	testenv.UseAddOns(t)
	data := corpusFile(t, "ktx2/2d_uastc.ktx2")
	var group sync.WaitGroup
	results := make([]string, 4)
	for i := range results {
		group.Go(func() {
			if p, err := imagefile.Decode(data); err != nil {
				t.Error(err)
			} else {
				results[i] = values(p)
			}
		})
	}
	if group.Wait(); len(slices.Compact(results)) != 1 {
		t.Error("the results differ")
	}
}

func TestBasisKeepsTheOrderOfLayersAndFaces(t *testing.T) {
	testenv.UseAddOns(t)
	source := corpusFile(t, "ktx2/rg_reference_uastc.ktx2")
	file := ktx2File{model: 166, width: 48, height: 4, key: "KTXwriter\x00test\x00", stored: source[len(source)-12*16:]}
	row, err := imagefile.Decode(file.bytes())
	if err != nil {
		t.Fatal(err)
	}
	file.width, file.layers, file.faces = 4, 2, 6
	cubes, err := imagefile.Decode(file.bytes())
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for n := range 12 {
		got := cubes.Image(0, n/6, n%6).U8[:16]
		if !bytes.Equal(got, row.Images[0].U8[16*n:][:16]) || seen[string(got)] {
			t.Errorf("layer %d, face %d is not block %d, or repeats another", n/6, n%6, n)
		}
		seen[string(got)] = true
	}
}

func TestAFurtherDescriptorBlockIsNotTakenForSamples(t *testing.T) {
	testenv.UseAddOns(t)
	plain := corpusFile(t, "ktx2/rg_reference_uastc.ktx2")
	at, size := binary.LittleEndian.Uint32(plain[48:]), binary.LittleEndian.Uint32(plain[52:])
	plain[at+28+3] = 5  // The one sample is RRRG.
	clear(plain[56:64]) // The keys make room for a vendor's block of 32 bytes.
	longer := bytes.Clone(plain)
	copy(longer[52:], little(size+32))
	copy(longer[at:], little(size+32))
	copy(longer[at+size:], little(0xffff, uint16(0), uint16(32), [24]byte{}))
	want, err := imagefile.Decode(plain)
	got, err2 := imagefile.Decode(longer)
	if err := errors.Join(err, err2); err != nil || !bytes.Equal(got.Images[0].U8, want.Images[0].U8) {
		t.Errorf("the pixels differ, or: %v", err)
	}
}

func TestKTX2InAnotherColourSpaceSaysSo(t *testing.T) {
	const primaries = 104 + 13
	for space, noted := range map[string]bool{"\x01\x02": false, "\x00\x01": false, "\x00\x00": false, "\x04\x02": true, "\x01\x0f": true} {
		data := ktx2File{format: 37, width: 1, height: 1, stored: []byte("abcd")}.bytes()
		copy(data[primaries:], space)
		if info, err := imagefile.Check(data); err != nil || strings.Contains(info.Note, "not converted") != noted {
			t.Errorf("%q: the note is %q, and the error %v", space, info.Note, err)
		}
	}
}

func TestPixelsChangeOnlyWithTheVersion(t *testing.T) {
	testenv.UseAddOns(t)
	sum := sha256.New()
	for _, path := range filesUnder(t, testenv.Corpus(t, "images")) {
		p, err := imagefile.Decode(read(t, path))
		if err != nil {
			t.Fatalf("%s: %v", filepath.Base(path), err)
		}
		for _, m := range p.Images {
			sum.Write(little(m.Width, m.U8, m.U16, m.F32))
		}
	}
	if got, want := fmt.Sprintf("%d %.8x", imagefile.Version, sum.Sum(nil)), "3 134d1b3d45bef135"; got != want {
		t.Errorf("the version and the digest are %q, not %q: if the change is meant, raise Version", got, want)
	}
}

func BenchmarkCorpus(b *testing.B) {
	testenv.UseAddOns(b)
	for _, name := range []string{
		"textures", "env", "images/exr", "images/webp", "images/tga", "images/bmp", "images/dds", "images/ktx2",
	} {
		var files [][]byte
		for _, path := range filesUnder(b, testenv.Corpus(b, name)) {
			files = append(files, read(b, path))
		}
		for verb, run := range map[string]func([]byte) error{
			"Check":  func(data []byte) error { _, err := imagefile.Check(data); return err },
			"Decode": func(data []byte) error { _, err := imagefile.Decode(data); return err },
		} {
			b.Run(verb+"/"+filepath.Base(name), func(b *testing.B) {
				pixels := 0
				for b.Loop() {
					for _, data := range files {
						info, err := imagefile.Probe(data)
						if err := errors.Join(err, run(data)); err != nil {
							b.Fatal(err)
						}
						pixels += info.Width * info.Height
					}
				}
				b.ReportMetric(float64(pixels)/1e6/b.Elapsed().Seconds(), "Mpix/s")
			})
		}
	}
}
