package gpkg

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/resource"
)

// Writer writes a bundle in one pass. Payloads lie in the order in which they
// are added, and the same calls always give the same bytes.
type Writer struct {
	out     *bufio.Writer
	info    Info
	offset  uint64
	names   uint64
	entries []written
	stored  map[Digest]int
}

type written struct {
	record
	typ, path string
}

// NewWriter starts a bundle.
func NewWriter(w io.Writer, info Info) *Writer {
	out := bufio.NewWriterSize(w, 256<<10)
	_, _ = out.Write(fileHeader()) // A bufio.Writer keeps its error for Close.
	return &Writer{out: out, info: info, offset: headerSize, stored: map[Digest]int{}}
}

// Add appends an entry. A payload that the bundle has already is not stored again.
func (w *Writer) Add(name Name, blob Blob) error {
	if !fs.ValidPath(name.Path) || name.Path == "." || len(name.Path) > math.MaxUint16 || !resource.ValidType(name.Type) {
		return fmt.Errorf("a bundle cannot hold a %q at the path %q", name.Type, name.Path)
	}
	r := record{chunks: uint32(blob.Chunks), offset: w.offset, stored: uint64(len(blob.Data)), size: uint64(blob.Size), digest: blob.Digest}
	var err error
	if i, ok := w.stored[blob.Digest]; ok {
		r = w.entries[i].record
	} else {
		// What a delta means depends on its entry, so it is never shared.
		if !blob.needsBase() {
			w.stored[blob.Digest] = len(w.entries)
		}
		if len(blob.Data) >= w.out.Size() {
			_ = w.out.Flush() // None of it then passes through the buffer. The error is kept.
		}
		_, err = w.out.Write(blob.Data)
		w.offset += r.stored
	}
	r.ref = name.Ref
	w.entries = append(w.entries, written{r, name.Type, name.Path})
	w.names += uint64(len(name.Type) + len(name.Path))
	return err
}

// Remove records in a patch that its base's entry is gone.
func (w *Writer) Remove(ref resource.Ref) {
	w.entries = append(w.entries, written{record: record{ref: ref, offset: headerSize, flags: flagRemoved}})
}

// Size returns the size that the bundle would have if it were closed now.
func (w *Writer) Size() int64 {
	return int64(w.offset+w.names) + int64(len(w.entries))*(recordSize+rankSize) + trailerSize
}

// SizeWith returns the size that it would have with one more entry.
func (w *Writer) SizeWith(name Name, blob Blob) int64 {
	size := w.Size() + recordSize + rankSize + int64(len(name.Type)+len(name.Path))
	if _, ok := w.stored[blob.Digest]; !ok {
		size += int64(len(blob.Data))
	}
	return size
}

// Close writes the index, having read it back, and returns the bundle's id. It
// does not close the underlying writer.
func (w *Writer) Close() (ID, error) {
	n := len(w.entries)
	byRef, byPath := make([]*written, n), make([]uint32, n)
	for i := range w.entries {
		byRef[i], byPath[i] = &w.entries[i], uint32(i)
	}
	slices.SortFunc(byRef, func(a, b *written) int { return a.ref.Compare(b.ref) })
	slices.SortFunc(byPath, func(a, b uint32) int {
		if c := strings.Compare(byRef[a].path, byRef[b].path); c != 0 {
			return c
		}
		return int(a) - int(b)
	})
	// The names lie in the order of paths, so that the last steps of a search share cache lines.
	names, ranks := make([]byte, 0, w.names), make([]byte, 0, n*rankSize)
	for rank, i := range byPath {
		e := byRef[i]
		e.rank, e.nameOffset, e.pathSize, e.typeSize = uint32(rank), uint64(len(names)), uint16(len(e.path)), uint8(len(e.typ))
		names, ranks = append(append(names, e.path...), e.typ...), le.AppendUint32(ranks, i)
	}
	index := make([]byte, 0, w.Size()-int64(w.offset))
	for i, e := range byRef {
		index = e.append(index, i, names[e.nameOffset:][:len(e.path)+len(e.typ)])
	}
	t := trailer{count: uint64(n), indexOffset: w.offset, namesSize: uint64(len(names)), info: w.info}
	index = append(append(index, ranks...), names...)
	end := len(index)
	index = t.appendFacts(index)
	t.id = sha256.Sum256(index)
	index = append(index, t.id[:]...)
	index = append(le.AppendUint64(index, xxh3.Hash(index[end:])), magic...)

	written := &Bundle{name: "the new bundle", trailer: parseTrailer(index[end:])}
	written.setIndex(index[:end])
	if err := written.checkOrder(); err != nil {
		return ID{}, err
	}
	if _, err := w.out.Write(index); err != nil {
		return ID{}, err
	}
	return t.id, w.out.Flush()
}
