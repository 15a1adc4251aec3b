// Package gpkg reads and writes bundles of cooked assets, their patches, and
// the manifest that lists the bundles of a build. docs/formats.md specifies the bytes.
//
// A bundle is mapped and its index is searched in place, so opening one takes
// the same time for any number of entries. Nothing is trusted before its own
// checksum has been verified: every read gives the bytes that were written, or
// an error that wraps [ErrDamaged].
//
// A [Bundle] is safe to read from many goroutines. A [Writer] is for one.
package gpkg

import (
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/resource"
)

// FormatVersion is the version of the container that this package writes.
const FormatVersion = 1

// Extension ends the name of a bundle.
const Extension = ".gpkg"

// The errors that this package's diagnostics wrap.
var (
	ErrDamaged   = errors.New("the bundle is damaged")
	ErrVersion   = errors.New("the bundle is of another version")
	ErrWrongBase = errors.New("the patch does not have its base")
)

const (
	magic       = "GPKG\r\n\x1a\n"
	headerSize  = 16
	trailerSize = 136
	// factsSize is the part of the trailer that the id covers. The id, a checksum and the magic follow.
	factsSize  = 88
	sumOffset  = factsSize + len(ID{})
	recordSize = 88
	rankSize   = 4

	flagRemoved = 1 // Of a record.
	flagAll     = 1 // Of the trailer.
)

var le = binary.LittleEndian

// ID identifies a bundle. It is the SHA-256 of the index, which holds a hash of
// every payload, so it covers the content without a second pass over it.
type ID = resource.Hash

// Digest is the XXH3-128 of a payload.
type Digest [16]byte

// DigestOf returns the digest of a payload.
func DigestOf(payload []byte) Digest { return xxh3.Hash128(payload).Bytes() }

// Info is what a bundle says of itself.
type Info struct {
	// DataVersion is the resource.DataVersion of its payloads.
	DataVersion uint32
	// Start is the scene that plays first, or zero.
	Start resource.GUID
	// Base is the bundle that this one patches, or zero.
	Base ID
	// Label gives bundles of one build different ids even where they hold the
	// same, as two empty ones do, so that a patch names just one of them.
	Label   [8]byte
	Options Options
}

// Options are those of the cook that made a bundle, which a patch to it takes over.
type Options struct {
	// Quality is 0 for the default, 1 for fast and 2 for best.
	Quality uint8
	// All is set where every resource was a root.
	All bool
}

// Name is how an entry is found.
type Name struct {
	Ref  resource.Ref
	Type string
	// Path is as resource.VariantPath gives it.
	Path string
}

// record is one entry of the index, without its strings.
type record struct {
	ref                  resource.Ref
	chunks               uint32
	offset, stored, size uint64
	digest               Digest
	nameOffset           uint64
	pathSize             uint16
	typeSize, flags      uint8
	// rank is the entry's place in the order of paths.
	rank uint32
}

func (r *record) append(dst []byte, position int, names []byte) []byte {
	start := len(dst)
	dst = le.AppendUint32(append(dst, r.ref.GUID[:]...), uint32(r.ref.Variant))
	dst = le.AppendUint64(le.AppendUint64(le.AppendUint64(le.AppendUint32(dst, r.chunks), r.offset), r.stored), r.size)
	dst = le.AppendUint16(le.AppendUint64(append(dst, r.digest[:]...), r.nameOffset), r.pathSize)
	dst = le.AppendUint32(append(dst, r.typeSize, r.flags), r.rank)
	return le.AppendUint64(dst, recordSum(dst[start:], position, names))
}

func parseRef(b []byte) resource.Ref {
	return resource.Ref{GUID: resource.GUID(b[:16]), Variant: resource.Variant(le.Uint32(b[16:]))}
}

func parseRecord(b []byte) record {
	return record{
		ref: parseRef(b), chunks: le.Uint32(b[20:]),
		offset: le.Uint64(b[24:]), stored: le.Uint64(b[32:]), size: le.Uint64(b[40:]),
		digest: Digest(b[48:64]), nameOffset: le.Uint64(b[64:]), pathSize: le.Uint16(b[72:]),
		typeSize: b[74], flags: b[75], rank: le.Uint32(b[76:]),
	}
}

// recordSum covers a record, its place in the index and its strings.
func recordSum(b []byte, position int, names []byte) uint64 {
	return xxh3.HashSeed(b[:recordSize-8], uint64(position)) ^ xxh3.Hash(names)
}

// trailer ends the file and says where the index is.
type trailer struct {
	count, indexOffset, namesSize uint64
	info                          Info
	id                            ID
}

// appendFacts appends the part of the trailer that the id covers.
func (t *trailer) appendFacts(dst []byte) []byte {
	dst = le.AppendUint64(le.AppendUint64(le.AppendUint64(dst, t.count), t.indexOffset), t.namesSize)
	var flags uint8
	if t.info.Options.All {
		flags |= flagAll
	}
	dst = append(le.AppendUint16(le.AppendUint32(dst, t.info.DataVersion), FormatVersion), t.info.Options.Quality, flags)
	return append(append(append(dst, t.info.Start[:]...), t.info.Base[:]...), t.info.Label[:]...)
}

func parseTrailer(b []byte) trailer {
	return trailer{
		count: le.Uint64(b), indexOffset: le.Uint64(b[8:]), namesSize: le.Uint64(b[16:]),
		info: Info{
			DataVersion: le.Uint32(b[24:]), Options: Options{Quality: b[30], All: b[31]&flagAll != 0},
			Start: resource.GUID(b[32:48]), Base: ID(b[48:80]), Label: [8]byte(b[80:]),
		},
		id: ID(b[factsSize:sumOffset]),
	}
}

func fileHeader() []byte { return le.AppendUint64([]byte(magic), FormatVersion) }
