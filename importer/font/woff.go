package font

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/andybalholm/brotli"
	woff "github.com/tdewolff/font"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/fontfile"
)

// The sizes of the headers.
const (
	woffHeader  = 44
	woff2Header = 48
)

var be = binary.BigEndian

// unpack returns the font in a WOFF or WOFF2 file, and other data as it is.
func unpack(container string, data []byte) (font []byte, err error) {
	if container != "woff" && container != "woff2" {
		return data, nil
	}
	defer fontfile.Guard(&err)
	declared := int64(be.Uint32(data[8:]))
	switch {
	case len(data) < woff2Header || declared > int64(len(data)):
		return nil, fontfile.Truncated(fmt.Sprintf("the %d bytes that its header declares", declared))
	case string(data[4:8]) == "ttcf":
		return nil, diag.Errorf("font.unsupported", "the file packs a collection of fonts").Fix("import the .ttc file, or one face")
	case be.Uint32(data[16:]) > woff.MaxMemory:
		return nil, tooLarge()
	}
	check, parse := checkWOFF, woff.ParseWOFF
	if container == "woff2" {
		check, parse = checkWOFF2, woff.ParseWOFF2
	}
	if err := check(data); err != nil {
		return nil, err
	}
	// The library writes to the tables that are stored uncompressed.
	if font, err = parse(slices.Clone(data[:declared])); err != nil {
		return nil, fontfile.Damaged("the %s file cannot be unpacked: %w", container, err)
	}
	return font, nil
}

func tooLarge() error {
	return diag.Errorf("font.limit", "the font unpacks to more than the limit of %d MiB", woff.MaxMemory>>20).Fix("import the .ttf or .otf file")
}

// checkInflates checks that a stream gives the size that it declares, which the
// library would find out only after inflating all of it into memory.
func checkInflates(r io.Reader, size int64) error {
	n, err := io.Copy(io.Discard, io.LimitReader(r, size+1))
	if err != nil {
		return fontfile.Damaged("the compressed data is not valid: %w", err)
	}
	if n != size {
		return fontfile.Damaged("the compressed data does not have its declared size of %d bytes", size)
	}
	return nil
}

func checkWOFF(data []byte) error {
	const entrySize = 20
	n := int(be.Uint16(data[12:]))
	if woffHeader+n*entrySize > len(data) {
		return fontfile.Truncated("its list of tables")
	}
	var total int64
	for entry := range slices.Chunk(data[woffHeader:][:n*entrySize], entrySize) {
		offset, stored, size := int64(be.Uint32(entry[4:])), int64(be.Uint32(entry[8:])), int64(be.Uint32(entry[12:]))
		if total += size; total > int64(woff.MaxMemory) {
			return tooLarge()
		}
		if stored >= size {
			continue
		}
		r, err := zlib.NewReader(io.NewSectionReader(bytes.NewReader(data), offset, stored))
		if err != nil {
			return fontfile.Damaged("the compressed data is not valid: %w", err).At("table %s", entry[:4])
		}
		if err := checkInflates(r, size); err != nil {
			return err
		}
	}
	return nil
}

func checkWOFF2(data []byte) error {
	// The numbers of the known tables that are transformed unless they say otherwise, and of all others.
	const glyf, loca, named = 10, 11, 63
	r := bytes.NewReader(data[woff2Header:])
	length := func() (n int64) {
		for range 5 {
			b, _ := r.ReadByte()
			if n = n<<7 | int64(b&0x7f); b < 0x80 {
				break
			}
		}
		return n
	}
	var total int64
	for range be.Uint16(data[12:]) {
		flags, err := r.ReadByte()
		if err != nil {
			return fontfile.Truncated("its list of tables")
		}
		outlines := flags&63 == glyf || flags&63 == loca
		if flags&63 == named {
			var tag [4]byte
			_, _ = r.Read(tag[:])
			outlines = string(tag[:]) == "glyf" || string(tag[:]) == "loca"
		}
		original := length()
		stored := original
		if outlines == (flags>>6 == 0) {
			stored = length()
		}
		if total += stored; max(total, original) > int64(woff.MaxMemory) {
			return tooLarge()
		}
	}
	return checkInflates(brotli.NewReader(io.LimitReader(r, int64(be.Uint32(data[20:])))), total)
}
