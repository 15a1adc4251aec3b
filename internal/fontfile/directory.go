// Package fontfile opens TrueType and OpenType fonts for the importer, the
// cooker and the runtime alike, and draws their glyphs as distance fields.
//
// go-text/typesetting parses the tables. This package checks sizes before the
// library allocates by them, reports the damage that it would pass over, and
// turns its panics into errors. It also assembles TrueType outlines itself,
// because the library's arithmetic for variations and scaled components differs
// in the last bit between CPUs, and atlases must not.
//
// A [Face] is safe for concurrent use; a [Painter] is for one goroutine.
package fontfile

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
)

// The limits on a file.
const (
	MaxSize  = 1 << 29
	maxFaces = 256
	// maxTables is far above the 60 or so that are defined.
	maxTables = 256
)

var be = binary.BigEndian

// Tables is one font of a file. It shares the file's memory.
type Tables struct {
	flavor uint32
	data   map[string][]byte
	sums   map[string]uint32
}

// Container returns the format that data's first bytes name: ttf, otf, ttc, woff,
// woff2, or "" for none.
func Container(data []byte) string {
	if len(data) < 16 {
		return ""
	}
	// TrueType's signatures are weak, so a table count and a first tag must follow.
	tables := be.Uint16(data[4:])
	plausible := tables > 0 && tables <= maxTables && !slices.ContainsFunc(data[12:16], func(c byte) bool { return c < ' ' || c > '~' })
	switch magic := string(data[:4]); {
	case magic == "ttcf":
		return "ttc"
	case magic == "wOFF":
		return "woff"
	case magic == "wOF2":
		return "woff2"
	case plausible && magic == "OTTO":
		return "otf"
	case plausible && (magic == "\x00\x01\x00\x00" || magic == "true"):
		return "ttf"
	}
	return ""
}

// Split returns the fonts of a TrueType or OpenType file or collection.
func Split(data []byte) ([]Tables, error) {
	if len(data) > MaxSize {
		return nil, diag.Errorf("font.limit", "the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	offsets := []byte{0, 0, 0, 0}
	switch Container(data) {
	case "ttf", "otf":
	case "ttc":
		n := int64(be.Uint32(data[8:]))
		if n == 0 || n > maxFaces {
			return nil, diag.Errorf("font.limit", "the collection has %d faces; the limits are 1 and %d", n, maxFaces)
		}
		if 12+4*n > int64(len(data)) {
			return nil, Truncated("its list of faces")
		}
		offsets = data[12:][:4*n]
	default:
		return nil, diag.Errorf("font.format", "this is not a TrueType, OpenType, WOFF or WOFF2 font")
	}
	fonts := make([]Tables, len(offsets)/4)
	for i := range fonts {
		if err := fonts[i].read(data, int64(be.Uint32(offsets[4*i:]))); err != nil {
			return nil, err
		}
	}
	return fonts, nil
}

func (t *Tables) read(data []byte, at int64) error {
	if at+12 > int64(len(data)) || at+12+16*int64(be.Uint16(data[at+4:])) > int64(len(data)) {
		return Truncated("its list of tables")
	}
	n := int(be.Uint16(data[at+4:]))
	if n > maxTables {
		return Damaged("the font claims %d tables", n)
	}
	*t = Tables{be.Uint32(data[at:]), make(map[string][]byte, n), make(map[string]uint32, n)}
	total := int64(0)
	for entry := range slices.Chunk(data[at+12:][:16*n], 16) {
		tag, offset, size := string(entry[:4]), int64(be.Uint32(entry[8:])), int64(be.Uint32(entry[12:]))
		if offset+size > int64(len(data)) {
			return Truncated(fmt.Sprintf("its %q table, which lacks %d bytes", tag, offset+size-int64(len(data))))
		}
		if total += size; total > 2*int64(len(data)) {
			return Damaged("the tables overlap")
		}
		if size > 0 {
			t.data[tag], t.sums[tag] = data[offset:offset+size:offset+size], be.Uint32(entry[4:])
		}
	}
	return nil
}

// Has reports whether the font has any of the tables.
func (t Tables) Has(tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return t.data[tag] != nil })
}

// Altered returns the tags of the tables in use that fail their checksums.
func (t Tables) Altered() (tags []string) {
	for _, tag := range slices.Sorted(maps.Keys(t.data)) {
		// Tools disagree on the checksum of head, which holds that of the file.
		if tag != "head" && inUse(tag) && checksum(t.data[tag]) != t.sums[tag] {
			tags = append(tags, tag)
		}
	}
	return tags
}

func checksum(table []byte) (sum uint32) {
	for ; len(table) >= 4; table = table[4:] {
		sum += be.Uint32(table)
	}
	var last [4]byte
	copy(last[:], table)
	return sum + be.Uint32(last[:])
}

// inUse reports whether a table serves shaping, outlines or metrics, or holds the
// font's name and licence. Hinting, bitmaps and colours do not.
func inUse(tag string) bool {
	switch tag {
	case "head", "maxp", "cmap", "name", "OS/2", "post", "hhea", "hmtx", "vhea", "vmtx", "VORG",
		"glyf", "loca", "CFF ", "CFF2", "fvar", "avar", "gvar", "HVAR", "VVAR", "MVAR",
		"GDEF", "GSUB", "GPOS", "kern", "morx", "kerx", "ankr", "trak", "feat", "ltag":
		return true
	}
	return false
}

// lean returns a font file of the tables in use, without glyph names.
func (t Tables) lean() []byte {
	kept := maps.Clone(t.data)
	maps.DeleteFunc(kept, func(tag string, _ []byte) bool { return !inUse(tag) })
	if post := kept["post"]; len(post) >= 32 {
		kept["post"] = append([]byte{0, 3, 0, 0}, post[4:32]...)
	}
	tags := slices.Sorted(maps.Keys(kept))
	n, size := len(tags), 0
	for _, table := range kept {
		size += len(table) + 3
	}
	out := be.AppendUint32(make([]byte, 0, 12+16*n+size), t.flavor)
	log := bits.Len(uint(n|1)) - 1
	for _, x := range [4]int{n, 16 << log, log, 16*n - 16<<log} {
		out = be.AppendUint16(out, uint16(x))
	}
	body := out[:12+16*n]
	for _, tag := range tags {
		table := kept[tag]
		out = be.AppendUint32(be.AppendUint32(be.AppendUint32(append(out, tag...), checksum(table)), uint32(len(body))), uint32(len(table)))
		body = append(body, table...)
		body = body[:(len(body)+3)&^3]
	}
	return body
}

const remedy = "export or download the font again"

// Truncated returns the error for a font that ends inside the named part.
func Truncated(inside string) diag.Diagnostic {
	return diag.Errorf("font.truncated", "the file ends inside %s", inside).Fix(remedy)
}

// Damaged returns the error for a font that is not valid.
func Damaged(format string, args ...any) diag.Diagnostic {
	return diag.Errorf("font.damaged", format, args...).Fix(remedy)
}

// Guard turns a font library's panic on damaged data into an error. Defer it
// around calls into one.
func Guard(err *error) {
	if p := recover(); p != nil {
		*err = Damaged("the font cannot be read: %v", p)
	}
}
