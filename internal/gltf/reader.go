package gltf

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/meshopt"
)

// Compressed returns the view's compressed form, or nil.
func (v *BufferView) Compressed() *Meshopt { return cmp.Or(v.Extensions.KHR, v.Extensions.EXT) }

// stored returns where the view's bytes really are.
func (v *BufferView) stored() Range {
	if m := v.Compressed(); m != nil {
		return m.Range
	}
	return v.Range
}

// Embedded reports whether uri holds its own data.
func Embedded(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// Path returns the file that a uri names. Exporters often leave names
// unescaped, so a percent sign that starts no escape stands for itself.
func Path(uri string) string {
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}

// Data returns the content of an embedded uri.
func Data(uri string) ([]byte, error) {
	head, text, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, errors.New("the data URI has no comma")
	}
	if text = Path(text); !strings.HasSuffix(strings.ToLower(head), ";base64") {
		return []byte(text), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, fmt.Errorf("the data URI is damaged: %w", err)
	}
	return data, nil
}

// Place puts err at a place in the document, unless it is at one already.
func Place(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	list := diag.List(err, "gltf.invalid")
	for i, d := range list {
		if d.Place == "" && d.File == "" {
			list[i] = d.At(format, args...)
		}
	}
	return diag.Failures(list)
}

// Reader gives the data of a checked document's views and accessors. It
// allocates what compressed views and accessors without a view declare, so
// its user must have bounded those.
type Reader struct {
	doc     *Document
	buffers [][]byte
	views   map[Index][]byte // Those that were decompressed.
	dense   map[Index][]byte // Accessors that are sparse or have no view.

	// Read is the number of bytes that came from other files.
	Read int
}

// NewReader loads the buffers that hold the document's views. It calls read
// once for each file.
func NewReader(doc *Document, chunk []byte, read func(path string) ([]byte, error)) (*Reader, error) {
	r := &Reader{doc: doc, buffers: make([][]byte, len(doc.Buffers)), views: map[Index][]byte{}, dense: map[Index][]byte{}}
	files := map[string][]byte{}
	load := func(i int) (data []byte, err error) {
		b := doc.Buffers[i]
		switch {
		case b.URI == "" && i == 0 && chunk != nil:
			data = chunk
		case b.URI == "":
			err = errors.New("it has no uri, and is not a GLB file's binary chunk")
		case Embedded(b.URI):
			data, err = Data(b.URI)
		default:
			name := Path(b.URI)
			// Two spellings of one file must not count as twice the data.
			key := path.Clean(strings.ReplaceAll(name, `\`, "/"))
			if data = files[key]; data == nil {
				data, err = read(name)
				files[key], r.Read = data, r.Read+len(data)
			}
		}
		if err == nil && len(data) < int(b.ByteLength) {
			err = diag.Errorf("gltf.buffer", "the buffer %.80q is cut short: it has %d bytes of %d", fileOf(b.URI), len(data), b.ByteLength).
				Fix("export or copy it again")
		}
		return data, Place(err, "buffers[%d]", i)
	}
	for v := range doc.BufferViews {
		if i := doc.BufferViews[v].stored().Buffer.Int(); r.buffers[i] == nil {
			var err error
			if r.buffers[i], err = load(i); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

func fileOf(uri string) string {
	if uri == "" || Embedded(uri) {
		return "(embedded)"
	}
	return Path(uri)
}

// View returns a view's bytes, decompressed.
func (r *Reader) View(x Index) ([]byte, error) {
	v := &r.doc.BufferViews[x.Int()]
	at := v.stored()
	data := r.buffers[at.Buffer.Int()][at.ByteOffset:][:at.ByteLength:at.ByteLength]
	m := v.Compressed()
	if m == nil {
		return data, nil
	}
	if r.views[x] == nil {
		out, err := meshopt.Decode(data, int(m.Count), int(m.ByteStride), meshopt.Mode(m.Mode), meshopt.Filter(m.Filter))
		if err != nil {
			return nil, diag.Errorf("gltf.meshopt", "%w", err).At("bufferViews[%d]", x.Int())
		}
		r.views[x] = out[:v.ByteLength]
	}
	return r.views[x], nil
}

// Elements returns an accessor's data.
func (r *Reader) Elements(x Index) (Elements, error) {
	a := &r.doc.Accessors[x.Int()]
	size := a.Size()
	dense := Elements{a, int(a.Count), size, r.dense[x]}
	if dense.Data != nil || a.Count == 0 {
		return dense, nil
	}
	var stored Elements
	if a.BufferView.Set() {
		view, err := r.View(a.BufferView)
		if err != nil {
			return Elements{}, err
		}
		stored = Elements{a, int(a.Count), cmp.Or(int(r.doc.BufferViews[a.BufferView.Int()].ByteStride), size), view[a.ByteOffset:]}
		if a.Sparse == nil {
			return stored, nil
		}
	}
	dense.Data = make([]byte, dense.Len*size)
	for i := range stored.Len {
		copy(dense.Data[i*size:][:size], stored.Data[i*stored.Stride:])
	}
	if a.Sparse != nil && a.Sparse.Count > 0 {
		if err := r.applySparse(dense); err != nil {
			return Elements{}, Place(err, "accessors[%d]", x.Int())
		}
	}
	r.dense[x] = dense.Data
	return dense, nil
}

func (r *Reader) applySparse(e Elements) error {
	s := e.Sparse
	indices, err := r.View(s.Indices.BufferView)
	if err != nil {
		return err
	}
	values, err := r.View(s.Values.BufferView)
	if err != nil {
		return err
	}
	positions := make([]uint32, s.Count)
	widenRun(positions, indices[s.Indices.ByteOffset:], s.Indices.ComponentType)
	for i, p := range positions {
		if int(p) >= e.Len {
			return fmt.Errorf("sparse index %d is past its %d elements", p, e.Len)
		}
		copy(e.Data[int(p)*e.Stride:][:e.Stride], values[int(s.Values.ByteOffset)+i*e.Stride:])
	}
	return nil
}

// Floats returns an accessor's components, which must all be finite.
func (r *Reader) Floats(x Index) ([]float32, error) {
	e, err := r.Elements(x)
	if err != nil {
		return nil, err
	}
	values, finite := e.Floats()
	if !finite {
		return nil, NotFinite(x)
	}
	return values, nil
}

// NotFinite is the error for an accessor that holds a NaN or an infinity.
func NotFinite(x Index) error {
	return diag.Errorf("gltf.invalid", "it holds a NaN or an infinity").At("accessors[%d]", x.Int()).Fix("repair the model and export it again")
}
