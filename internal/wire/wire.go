// Package wire encodes the disposable files that make Gibbon fast: the index,
// the record of the last cook, cache entries and journals.
//
// Reading allocates nothing, since strings are cut from the input, and that is
// why these are not gob or JSON. A file is sealed with a checksum over a tag
// and its content, so one that is damaged or of another version reads as absent.
package wire

import (
	"encoding/binary"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Writer appends values to a buffer.
type Writer []byte

// Uint appends a number.
func (w *Writer) Uint(n uint64) { *w = binary.AppendUvarint(*w, n) }

// Int appends a count or a size.
func (w *Writer) Int(n int) { w.Uint(uint64(n)) }

// Bool appends a flag.
func (w *Writer) Bool(b bool) {
	if *w = append(*w, 0); b {
		(*w)[len(*w)-1] = 1
	}
}

// Word appends a number that is rarely small, such as a hash.
func (w *Writer) Word(n uint64) { *w = binary.LittleEndian.AppendUint64(*w, n) }

// Fixed appends bytes whose length the reader knows.
func (w *Writer) Fixed(b []byte) { *w = append(*w, b...) }

// Text appends a string.
func (w *Writer) Text(s string) {
	w.Int(len(s))
	*w = append(*w, s...)
}

// Seal returns the content with its checksum.
func (w Writer) Seal(tag string) []byte {
	w.Word(xxh3.HashSeed(w, xxh3.HashString(tag)))
	return w
}

// Reader takes values from the front of what a Writer wrote. Past the end, it
// gives zeros.
type Reader string

// Unseal returns a reader of sealed data, which must not change afterwards.
func Unseal(data []byte, tag string) (Reader, bool) {
	n := len(data) - 8
	if n < 0 || binary.LittleEndian.Uint64(data[n:]) != xxh3.HashSeed(data[:n], xxh3.HashString(tag)) {
		return "", false
	}
	return Reader(unsafe.String(unsafe.SliceData(data), n)), true
}

// Uint reads a number.
func (r *Reader) Uint() (n uint64) {
	s := *r
	for i := range len(s) {
		n |= uint64(s[i]&0x7f) << (7 * i)
		if s[i] < 0x80 {
			*r = s[i+1:]
			return n
		}
	}
	*r = ""
	return 0
}

// Int reads a count or a size.
func (r *Reader) Int() int { return int(r.Uint()) }

// Bool reads a flag.
func (r *Reader) Bool() bool { return r.Uint() != 0 }

// Word reads what Writer.Word wrote.
func (r *Reader) Word() uint64 {
	var b [8]byte
	r.Fixed(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

// Fixed fills b.
func (r *Reader) Fixed(b []byte) { *r = (*r)[copy(b, *r):] }

// Text reads a string.
func (r *Reader) Text() string {
	n := r.Uint()
	n = min(n, uint64(len(*r)))
	s := (*r)[:n]
	*r = (*r)[n:]
	return string(s)
}
