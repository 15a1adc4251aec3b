package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/gibbon-engine/gibbon/diag"
)

const (
	magic       = "glTF"
	jsonChunk   = "JSON"
	binaryChunk = "BIN\x00"
	headerSize  = 12
	chunkHeader = 8
	byteOrder   = "\xef\xbb\xbf"
)

// Sniff reports whether data starts like a GLB file or reads like glTF's JSON.
func Sniff(data []byte) bool {
	text := bytes.TrimLeft(bytes.TrimPrefix(data, []byte(byteOrder)), " \t\r\n")
	return bytes.HasPrefix(data, []byte(magic)) ||
		bytes.HasPrefix(text, []byte("{")) && bytes.Contains(text, []byte(`"asset"`)) && bytes.Contains(text, []byte(`"version"`))
}

// Parse reads and checks a .gltf or .glb file. The binary chunk, if there is
// one, shares data's memory.
func Parse(data []byte) (doc *Document, chunk []byte, err error) {
	text := data
	if bytes.HasPrefix(data, []byte(magic)) {
		if text, chunk, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	// Some exporters pad the JSON chunk with zeros in place of spaces.
	text = bytes.TrimRight(bytes.TrimPrefix(text, []byte(byteOrder)), "\x00")
	if doc, err = unmarshal(text); err != nil {
		if blanked := withoutOverridden(text); blanked != nil {
			doc, err = unmarshal(blanked)
		}
	}
	// The lists of glTF 1.0 do not parse, so the version explains more than the error.
	if err != nil && doc.Asset.Version == "" {
		var head struct {
			Asset Asset `json:"asset"`
		}
		if json.Unmarshal(text, &head) == nil {
			doc.Asset = head.Asset
		}
	}
	if needed := doc.Asset.foreignVersion(); needed != "" {
		return nil, nil, versionError(needed)
	}
	if err != nil {
		return nil, nil, jsonError(text, err)
	}
	if doc.Asset.Version == "" {
		return nil, nil, diag.Errorf("gltf.version", "this is not glTF: it has no asset.version")
	}
	if !utf8.Valid(text) {
		for line := range bytes.Lines(text) {
			if doc.BadText++; !utf8.Valid(line) {
				break
			}
		}
	}
	if err := doc.checkExtensions(); err != nil {
		return nil, nil, err
	}
	return doc, chunk, doc.check()
}

func unmarshal(text []byte) (*Document, error) {
	doc := new(Document)
	return doc, json.Unmarshal(text, doc, jsontext.AllowInvalidUTF8(true), json.WithUnmarshalers(noNulls()))
}

// foreignVersion returns the version that a file needs, if a reader of 2.0 will not do.
// Where there is a least version, that decides.
func (a Asset) foreignVersion() string {
	before2 := func(v string) bool { return strings.HasPrefix(v, "0.") || strings.HasPrefix(v, "1.") }
	switch {
	case before2(a.Version):
		return a.Version
	case a.MinVersion == "2.0" || before2(a.MinVersion):
		return ""
	case a.MinVersion != "" || strings.HasPrefix(a.Version, "2."):
		return a.MinVersion
	}
	return a.Version
}

func versionError(version string) error {
	return diag.Errorf("gltf.version", "the file needs glTF version %.20s, and only 2.0 can be read", version).Fix("export it as glTF 2.0")
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	short := func(want int) error {
		return diag.Errorf("gltf.container", "the file is cut short: it has %d bytes and needs %d", len(data), want).Fix("export or copy it again")
	}
	if len(data) < headerSize {
		return nil, nil, short(headerSize)
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, versionError(fmt.Sprint(version))
	}
	size := int(binary.LittleEndian.Uint32(data[8:]))
	if size > len(data) {
		return nil, nil, short(size)
	}
	for at := headerSize; at+chunkHeader <= size; {
		length, kind := int(binary.LittleEndian.Uint32(data[at:])), string(data[at+4:at+8])
		if length > size-at-chunkHeader {
			return nil, nil, diag.Errorf("gltf.container", "a chunk of %d bytes runs past the file's end", length).At("byte %d", at)
		}
		body := data[at+chunkHeader:][:length:length]
		switch {
		case kind == jsonChunk && at == headerSize:
			text = body
		case kind == binaryChunk && chunk == nil:
			chunk = body
		}
		at += chunkHeader + length
	}
	if text == nil {
		return nil, nil, diag.Errorf("gltf.container", "the first chunk is not JSON").At("byte %d", headerSize)
	}
	return text, chunk, nil
}

// jsonError places a fault of syntax by its line, and one of meaning by its path.
func jsonError(text []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		cause := syntax.Err
		if errors.Is(cause, io.ErrUnexpectedEOF) {
			cause = errors.New("the JSON text is cut short")
		}
		line := 1 + bytes.Count(text[:min(syntax.ByteOffset, int64(len(text)))], []byte("\n"))
		return diag.Errorf("gltf.syntax", "%w", cause).At("line %d", line)
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return diag.Errorf("gltf.syntax", "%w", err)
	}
	var place strings.Builder
	for token := range semantic.JSONPointer.Tokens() {
		if strings.Trim(token, "0123456789") == "" {
			fmt.Fprintf(&place, "[%s]", token)
		} else {
			fmt.Fprintf(&place, ".%s", token)
		}
	}
	cause := semantic.Err
	if t := semantic.GoType; t != nil && (cause == nil || t.Kind() == reflect.Array) {
		cause = errors.New("want " + describe(t))
	}
	return diag.Errorf("gltf.invalid", "%w", cause).At("%s", strings.TrimPrefix(place.String(), "."))
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Array:
		return fmt.Sprintf("a list of %d numbers", t.Len())
	case reflect.Slice:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct, reflect.Map:
		return "an object"
	}
	return "a number"
}

// pack returns the document as a GLB file whose one buffer is chunk. It fills
// in Buffers and the lists of extensions.
func (d *Document) pack(chunk []byte) ([]byte, error) {
	if len(chunk) > 0 {
		d.Buffers = []Buffer{{ByteLength: Int(len(chunk))}}
	}
	d.ExtensionsUsed = d.extensionsInUse()
	if slices.Contains(d.ExtensionsUsed, instancing) { // A reader without it would show one copy, in no instance's place.
		d.ExtensionsRequired = []string{instancing}
	}
	text, err := json.Marshal(d, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	room := headerSize + 2*(chunkHeader+3) + len(text) + len(chunk)
	if room > math.MaxUint32 {
		return nil, diag.Errorf("limit.glb", "the model takes %d bytes, and a GLB file holds less than 4 GiB", room).Fix("extract its meshes one at a time")
	}
	out := append(make([]byte, 0, room), magic+"\x02\x00\x00\x00\x00\x00\x00\x00"...)
	add := func(kind string, body []byte, pad byte) {
		padding := slices.Repeat([]byte{pad}, -len(body)&3)
		out = binary.LittleEndian.AppendUint32(out, uint32(len(body)+len(padding)))
		out = append(append(append(out, kind...), body...), padding...)
	}
	add(jsonChunk, text, ' ')
	if len(chunk) > 0 {
		add(binaryChunk, chunk, 0)
	}
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	return out, nil
}

// noNulls refuses null for a number, which would otherwise read as 0. It is how
// JavaScript writes NaN. An accessor's bounds may have it, since they are not used.
var noNulls = sync.OnceValue(func() *json.Unmarshalers {
	check := func(dec *jsontext.Decoder) error {
		if dec.PeekKind() == 'n' && !strings.HasPrefix(string(dec.StackPointer()), "/accessors/") {
			return errors.New("want a number, found null")
		}
		return errors.ErrUnsupported // Leaves the value to the usual rules.
	}
	return json.JoinUnmarshalers(
		json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *float32) error { return check(dec) }),
		json.UnmarshalFromFunc(func(dec *jsontext.Decoder, _ *float64) error { return check(dec) }))
})
