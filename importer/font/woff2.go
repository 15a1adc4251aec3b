package font

import (
	"bytes"
	"io"
	"math/bits"
	"slices"

	"github.com/andybalholm/brotli"
	woff "github.com/tdewolff/font"

	"github.com/gibbon-engine/gibbon/internal/fontfile"
)

// woff2Table is an entry of a WOFF2 file's directory.
type woff2Table struct {
	// name is the entry's flags and, for a table without a number, its tag.
	name []byte
	// tag is set for the tables that matter here.
	tag              string
	original, stored int64
	transformed      bool
	data             []byte
}

// prepareWOFF2 checks the sizes in a WOFF2 file and repacks it as the library
// needs. That writes outlines larger than they were, so short offsets to them
// would wrap around; and it refuses a signature or a missing flag that do no harm.
func prepareWOFF2(file []byte) ([]byte, error) {
	tables, err := readWOFF2(file)
	if err != nil {
		return nil, err
	}
	tables = slices.DeleteFunc(tables, func(t woff2Table) bool { return t.tag == "DSIG" })
	var glyphs int64
	if i := slices.IndexFunc(tables, func(t woff2Table) bool { return t.tag == "glyf" && t.transformed && t.stored >= 8 }); i >= 0 {
		glyphs = int64(be.Uint16(tables[i].data[4:]))
		be.PutUint16(tables[i].data[6:], 1)
	}
	out := slices.Clone(file[:woff2Header])
	var stream bytes.Buffer
	w := brotli.NewWriterLevel(&stream, brotli.BestSpeed)
	for _, t := range tables {
		switch {
		case t.tag == "loca" && glyphs > 0:
			t.original = 4 * (glyphs + 1)
		case t.tag == "head" && t.stored >= 52:
			const flags, converted, longOffsets = 16, 1 << 3, 51
			t.data[flags] |= converted
			if glyphs > 0 {
				t.data[longOffsets] = 1
			}
		}
		out = appendBase128(append(out, t.name...), t.original)
		if t.transformed {
			out = appendBase128(out, t.stored)
		}
		if _, err := w.Write(t.data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	out = append(out, stream.Bytes()...)
	be.PutUint32(out[8:], uint32(len(out)))
	be.PutUint16(out[12:], uint16(len(tables)))
	be.PutUint32(out[20:], uint32(stream.Len()))
	clear(out[28:woff2Header]) // There is no metadata now.
	return out, nil
}

// readWOFF2 returns the tables, decompressed but still transformed.
func readWOFF2(file []byte) ([]woff2Table, error) {
	const named = 63
	rest := file[woff2Header:]
	length := func() (n int64) {
		for i := 0; i < 5 && len(rest) > 0; i++ {
			b := rest[0]
			if n, rest = n<<7|int64(b&0x7f), rest[1:]; b < 0x80 {
				break
			}
		}
		return n
	}
	var tables []woff2Table
	var total int64
	for range be.Uint16(file[12:]) {
		if len(rest) < 6 {
			return nil, fontfile.Truncated("its list of tables")
		}
		t := woff2Table{name: rest[:1]}
		switch rest[0] & named {
		case 1:
			t.tag = "head"
		case 10:
			t.tag = "glyf"
		case 11:
			t.tag = "loca"
		case named:
			t.name, t.tag = rest[:5], string(rest[1:5])
		}
		// Version 0 is a transform for these two, and none for the others.
		t.transformed = (t.tag == "glyf" || t.tag == "loca") == (rest[0]>>6 == 0)
		rest = rest[len(t.name):]
		t.original = length()
		if t.stored = t.original; t.transformed {
			t.stored = length()
		}
		if total += t.stored; max(total, t.original) > int64(woff.MaxMemory) {
			return nil, tooLarge()
		}
		tables = append(tables, t)
	}
	var all bytes.Buffer
	if err := inflate(&all, brotli.NewReader(io.LimitReader(bytes.NewReader(rest), int64(be.Uint32(file[20:])))), total); err != nil {
		return nil, err
	}
	for i := range tables {
		tables[i].data = all.Next(int(tables[i].stored))
	}
	return tables, nil
}

func appendBase128(out []byte, n int64) []byte {
	for shift := (bits.Len64(uint64(n|1)) - 1) / 7 * 7; shift > 0; shift -= 7 {
		out = append(out, byte(n>>shift)|0x80)
	}
	return append(out, byte(n&0x7f))
}
