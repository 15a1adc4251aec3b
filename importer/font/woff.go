package font

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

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
	prepare, parse := prepareWOFF, woff.ParseWOFF
	if container == "woff2" {
		prepare, parse = prepareWOFF2, woff.ParseWOFF2
	}
	if data, err = prepare(data[:max(declared, woff2Header)]); err != nil {
		return nil, err
	}
	if font, err = parse(data); err != nil {
		return nil, fontfile.Damaged("the %s file cannot be unpacked: %w", container, err)
	}
	return font, nil
}

func tooLarge() error {
	return diag.Errorf("font.limit", "the font unpacks to more than the limit of %d MiB", woff.MaxMemory>>20).Fix("import the .ttf or .otf file")
}

// inflate copies a stream that must give the size that it declares. The library
// would find that out only after inflating all of it into memory.
func inflate(w io.Writer, r io.Reader, size int64) error {
	n, err := io.Copy(w, io.LimitReader(r, size+1))
	if err != nil {
		return fontfile.Damaged("the compressed data is not valid: %w", err)
	}
	if n != size {
		return fontfile.Damaged("the compressed data does not have its declared size of %d bytes", size)
	}
	return nil
}

// prepareWOFF checks the sizes in a WOFF file, and returns a copy for the library to write to.
func prepareWOFF(data []byte) ([]byte, error) {
	const entrySize = 20
	n := int(be.Uint16(data[12:]))
	if woffHeader+n*entrySize > len(data) {
		return nil, fontfile.Truncated("its list of tables")
	}
	var total int64
	for entry := range slices.Chunk(data[woffHeader:][:n*entrySize], entrySize) {
		offset, stored, size := int64(be.Uint32(entry[4:])), int64(be.Uint32(entry[8:])), int64(be.Uint32(entry[12:]))
		if total += size; total > int64(woff.MaxMemory) {
			return nil, tooLarge()
		}
		if stored >= size {
			continue
		}
		r, err := zlib.NewReader(io.NewSectionReader(bytes.NewReader(data), offset, stored))
		if err != nil {
			return nil, fontfile.Damaged("the compressed data is not valid: %w", err).At("table %s", entry[:4])
		}
		if err := inflate(io.Discard, r, size); err != nil {
			return nil, err
		}
	}
	return slices.Clone(data), nil
}
