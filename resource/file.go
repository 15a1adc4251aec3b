package resource

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// FormatVersion is the version of the .gres container that this package writes.
const FormatVersion = 1

// Extension ends the name of every resource file: NAME.TYPE.gres.
const Extension = ".gres"

// MaxHeaderSize is the most text that a header may have.
const MaxHeaderSize = 1 << 30

// Header is the readable part of a .gres file: all of it, unless it has a payload.
type Header struct {
	Version int `gibbon:"gres"`
	GUID    GUID
	Type    string
	// Cooked is set in a loose cooked asset, whose payload is what a bundle would hold.
	Cooked *Cooked
	// Origin is set in an imported resource.
	Origin  *Origin
	Payload *Payload
	// Imported holds the properties that the importer wrote. Re-import replaces them.
	Imported Value
	// Settings holds the import settings that apply to it, which win over Imported.
	Settings Value
	// Properties holds what people wrote, which wins over both.
	Properties Value

	// stored is the header as it was read, with its order and unknown fields.
	stored Value
	// loose is its text, where that may have comments.
	loose []byte
}

// Payload describes the bytes that follow a header.
type Payload struct {
	Size int64
	Hash Hash
}

// Cooked says which cooked form of a resource a loose file holds.
type Cooked struct {
	Variant     Variant
	DataVersion int
	// Start marks the scene that plays first.
	Start bool
}

// Origin is where an imported resource came from.
type Origin struct {
	// Source is a path in the project or, where Outside is set, a name.
	Source  string
	Outside bool
	// Main marks the resource that stands for its source.
	Main bool
	// Orphan marks a resource that its source no longer holds, and that was
	// kept because it is edited or in use.
	Orphan bool
	// Key is what identifies it inside the source. Name is what it is called,
	// where the key has no name or another.
	Key  Key
	Name string

	Importer string
	Version  int
	// Rules holds what the project's import rules said of the source, and Given
	// the settings from the command line, which win over them.
	Rules Value
	Given Value
	// Part is a digest of what was imported, where the source gave several resources.
	Part string
	Record
	// Nodes holds the keys of a scene's nodes.
	Nodes map[NodeID]Key
}

// Record is what an import read and gave. One of a source's resources holds it,
// the main one if that is there, so that the others change only when they must.
type Record struct {
	// Hash is that of the source, and Files holds those of the other files read,
	// by their paths relative to it.
	Hash  Hash
	Files map[string]Hash
	// Images holds the texture for each image file that the source names.
	Images map[string]GUID
	// Parts holds, sorted, each resource's Part and then its key's traits. Those
	// tell of what uses it, so they change when it does not.
	Parts []string
	// Seal is a digest of Hash and Parts. Git merges the lines of two records into one
	// that no import wrote, and this tells it.
	Seal string
	// Earlier holds the digests that the source had before, newest first.
	Earlier []string
	// Replaced holds the Parts that earlier imports gave and this one does not, newest first.
	Replaced []string
}

// NewSeal returns the Seal for r's hash and parts. A source of one resource needs none.
func (r *Record) NewSeal() string {
	if len(r.Parts) == 0 {
		return ""
	}
	return HashOf(fmt.Appendf(nil, "%x\n%s", r.Hash[:], strings.Join(r.Parts, "\n"))).Short()
}

// Merged reports whether r has a seal that does not fit, so that its lists cannot be believed.
func (r *Record) Merged() bool { return r.Seal != "" && r.Seal != r.NewSeal() }

// Key is what a thing in a source is recognised by at the next import.
type Key struct {
	Name    string
	Stable  string
	Content string
	// Traits holds short hashes, separated by spaces.
	Traits string
}

// Effective returns the imported properties with the settings and the edits laid over them.
func (h *Header) Effective() Value { return h.Imported.Merge(h.Settings).Merge(h.Properties) }

// SetPayload records the size and hash of payload, which may be empty.
func (h *Header) SetPayload(payload []byte) {
	h.Payload = nil
	if len(payload) > 0 {
		h.Payload = &Payload{int64(len(payload)), HashOf(payload)}
	}
}

// Marshal returns the bytes of the file up to its payload. For a header read
// from canonical text and not changed, they are the bytes that were read.
func (h *Header) Marshal() ([]byte, error) {
	h.Version = FormatVersion
	v, err := Encode(h)
	if err != nil {
		return nil, err
	}
	if !h.stored.IsZero() {
		if v, err = h.overStored(v); err != nil {
			return nil, err
		}
	}
	text := v.AppendCanonical(make([]byte, 0, 1024))
	if h.loose != nil {
		if text, err = withComments(text, h.loose); err != nil {
			return nil, err
		}
	}
	if h.Payload != nil {
		text = append(text, 0)
	}
	return text, nil
}

// overStored returns the stored header with only the changed fields replaced.
func (h *Header) overStored(now Value) (Value, error) {
	var old Header
	if err := Decode(h.stored, &old); err != nil {
		return Value{}, err
	}
	before, err := Encode(&old)
	v := h.stored
	// What a later version noted of an import stays true for as long as that import stands.
	same := func(name string) bool { return now.Get(name).Equal(before.Get(name)) }
	if h.Origin != nil && !same("origin") && same("imported") && same("payload") {
		now = now.With("origin", withUnknown[Origin](now.Get("origin"), v.Get("origin")))
	}
	for _, f := range Fields(reflect.TypeFor[Header]()) {
		if !same(f.Name) {
			v = v.With(f.Name, now.Get(f.Name))
		}
	}
	return v, err
}

// withUnknown returns now with the members of old that T has no field for.
func withUnknown[T any](now, old Value) Value {
	fields := Fields(reflect.TypeFor[T]())
	for _, m := range old.Members {
		if !slices.ContainsFunc(fields, func(f Field) bool { return f.Name == m.Name }) {
			now = now.With(m.Name, m.Value)
		}
	}
	return now
}

// ReadHeader reads the header of a file of the given size, and returns it with
// the payload's offset. It stops reading at the block that holds the header's end.
// Where only the file's size is wrong, the header comes back along with the error.
func ReadHeader(r io.ReaderAt, size int64) (*Header, int64, error) {
	var text []byte
	for end := -1; end < 0 && int64(len(text)) < size; {
		if len(text) >= MaxHeaderSize {
			return nil, 0, diag.Errorf("limit.header", "the header is longer than %d bytes", MaxHeaderSize)
		}
		start := len(text)
		more := int(min(int64(max(start, 2048)), size-int64(start)))
		text = slices.Grow(text, more)[:start+more]
		if n, err := r.ReadAt(text[start:], int64(start)); n < more {
			return nil, 0, err
		}
		if err := EncodingFault(text); err != nil { // Its first NUL would end the header.
			return nil, 0, err
		}
		if end = bytes.IndexByte(text[start:], 0); end >= 0 {
			text = text[:start+end]
		}
	}
	h, err := parseHeader(text)
	if err != nil {
		return nil, 0, err
	}
	want := int64(len(text))
	offset := want
	if h.Payload != nil {
		offset++
		want = offset + h.Payload.Size
	}
	if want != size || offset > size {
		return h, 0, damaged("its header says that it has %d bytes, and it has %d", want, size)
	}
	return h, offset, nil
}

// Parse reads a whole file, and checks its payload against the header's hash.
func Parse(file []byte) (*Header, []byte, error) {
	h, offset, err := ReadHeader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, nil, err
	}
	return h, file[offset:], h.Check(HashOf(file[offset:]))
}

// Check reports whether the payload with this hash is the one that h describes.
func (h *Header) Check(payload Hash) error {
	if h.Payload != nil && payload != h.Payload.Hash {
		return damaged("its payload does not match the hash in its header")
	}
	return nil
}

func damaged(format string, args ...any) error {
	return diag.Errorf("resource.damaged", "the resource is damaged: "+format, args...).Fix(restore)
}

const restore = "restore it from version control, or import its source again"

func parseHeader(text []byte) (*Header, error) {
	v, loose, err := parseText(text)
	if err != nil {
		if d, ok := errors.AsType[diag.Diagnostic](err); ok && d.Remedy == "" {
			return nil, d.Fix("correct it, or " + restore)
		}
		return nil, err
	}
	var version int
	if err := Decode(v.Get("gres"), &version); err != nil || version < 1 {
		return nil, diag.Errorf("resource.format", `this is not a resource: it does not begin with "gres": %d`, FormatVersion)
	}
	if version > FormatVersion {
		return nil, diag.Errorf("resource.version", "the resource has format %d, and this Gibbon reads up to %d", version, FormatVersion).
			Fix("update Gibbon")
	}
	h := new(Header)
	if err := Decode(v, h); err != nil {
		return nil, err
	}
	if h.stored = v; loose {
		h.loose = text
	}
	if h.GUID.IsZero() || !ValidType(h.Type) {
		return nil, diag.Errorf("resource.format", `a resource needs a "guid", and a "type" of letters, digits, '-' and '_'`)
	}
	return h, nil
}

// ValidType reports whether typ can name a resource type.
func ValidType(typ string) bool {
	return typ != "" && len(typ) < 256 && !strings.ContainsFunc(typ, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && r != '-' && r != '_'
	})
}

// IsFile reports whether name is that of a resource file, in any case.
func IsFile(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

// FileName returns NAME.TYPE.gres.
func FileName(name, typ string) string { return name + "." + typ + Extension }

// Stem returns the NAME of a path that ends in NAME.TYPE.gres.
func Stem(file, typ string) string {
	base := path.Base(file)
	return strings.TrimSuffix(base[:len(base)-len(path.Ext(base))], "."+typ)
}

// VariantPath returns the path of one cooked variant of the resource at file:
// "a.texture.gres" gives "a.texture@normal.gres", and itself for the default.
func VariantPath(file string, v Variant) string {
	if v == 0 {
		return file
	}
	ext := path.Ext(file)
	return fmt.Sprintf("%s@%s%s", file[:len(file)-len(ext)], v, ext)
}

// HeaderText returns the text that a file begins with, whether or not it is sound.
func HeaderText(file []byte) []byte {
	text, _, _ := bytes.Cut(file, []byte{0})
	return text
}
