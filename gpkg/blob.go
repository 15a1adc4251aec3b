package gpkg

import (
	"errors"
	"sort"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

// Codec is the module whose version shapes the bytes of a [Blob].
const Codec = "github.com/klauspost/compress"

// ChunkSize is the most payload that one chunk holds, and so the most that a
// read decodes beyond what it asks for, at either end.
const ChunkSize = 128 << 10

const chunkRecordSize = 24

// storage is how a chunk is stored.
type storage uint8

const (
	storedRaw    storage = iota
	storedZstd           // one zstd frame
	storedInBase         // the offset of the same bytes in the base's payload for this entry
)

// Blob is a payload as a bundle stores it: a table of chunks and then their
// bytes. It holds no absolute offset, so it moves between bundles and caches as it is.
type Blob struct {
	Digest Digest
	// Size is that of the payload.
	Size   int64
	Chunks int
	Data   []byte
}

// The chunks' own checksums make zstd's needless.
var (
	encoderOnce sync.Once
	theEncoder  *zstd.Encoder
	decoder     = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true)) // The options are valid.
		return d
	})
	scratch = sync.Pool{New: func() any { return new([ChunkSize + ChunkSize/8]byte) }}
)

// encoder is a function, and no sync.OnceValue, so that a program that only reads does not link it.
func encoder() *zstd.Encoder {
	encoderOnce.Do(func() {
		theEncoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false), // The options are valid.
			zstd.WithWindowSize(ChunkSize), zstd.WithLowerEncoderMem(true))
	})
	return theEncoder
}

// piece is a chunk on its way into a blob.
type piece struct {
	size    int
	storage storage
	data    []byte
}

// pays reports whether compression saves enough, a sixteenth, to be worth
// decoding at every load.
func pays(raw, compressed int) bool { return compressed < raw-raw/16 }

// compress stores raw, using room, of the same size, for a compressed form.
func compress(raw, room []byte) piece {
	const smallest, samples, sampleSize = 64, 8, 512
	p := piece{len(raw), storedRaw, raw}
	if len(raw) < smallest {
		return p
	}
	buf := scratch.Get().(*[ChunkSize + ChunkSize/8]byte)
	defer scratch.Put(buf)
	if len(raw) > ChunkSize/2 {
		// Dense texture blocks hardly shrink. A sample finds that out for a thirtieth of the cost.
		sample := buf[:0]
		for i := range samples {
			sample = append(sample, raw[i*len(raw)/samples:][:sampleSize]...)
		}
		if len(encoder().EncodeAll(sample, buf[len(sample):len(sample)])) > len(sample)-len(sample)/32 {
			return p
		}
	}
	if z := encoder().EncodeAll(raw, buf[:0]); pays(len(raw), len(z)) {
		p.storage, p.data = storedZstd, room[:copy(room, z)]
	}
	return p
}

// Compressor makes blobs. The zero Compressor works on the caller's goroutine.
type Compressor struct {
	// Spread, where set, calls do for each i below n, on as many workers as it likes.
	Spread func(n int, do func(i int))
	// Alloc, where set, gives the memory for a blob.
	Alloc func(size int) []byte
}

// Compress returns the blob for a payload.
func (c Compressor) Compress(payload []byte) Blob {
	pieces := make([]piece, (len(payload)+ChunkSize-1)/ChunkSize)
	table := len(pieces) * chunkRecordSize
	var data []byte
	if c.Alloc != nil {
		data = c.Alloc(table + len(payload))
	} else {
		data = make([]byte, table+len(payload))
	}
	do := func(i int) {
		start, end := i*ChunkSize, min((i+1)*ChunkSize, len(payload))
		pieces[i] = compress(payload[start:end], data[table+start:table+end])
	}
	if c.Spread != nil {
		c.Spread(len(pieces), do)
	} else {
		for i := range pieces {
			do(i)
		}
	}
	return assemble(payload, pieces, data)
}

// assemble lays pieces out in data. A piece may already lie there, at or after its place.
func assemble(payload []byte, pieces []piece, data []byte) Blob {
	table := len(pieces) * chunkRecordSize
	var c chunk
	for i, p := range pieces {
		stored := data[table+int(c.storedEnd):][:len(p.data)]
		copy(stored, p.data)
		c = chunk{start: c.end, end: c.end + uint64(p.size), storedEnd: c.storedEnd + uint64(len(stored)), storage: p.storage}
		le.AppendUint64(le.AppendUint64(le.AppendUint64(data[i*chunkRecordSize:][:0], c.end), c.storedEnd|uint64(c.storage)<<56), c.sum(stored))
	}
	return Blob{Digest: DigestOf(payload), Size: int64(len(payload)), Chunks: len(pieces), Data: data[:table+int(c.storedEnd)]}
}

// chunk is a range of the payload, and where its stored bytes end.
type chunk struct {
	start, end, storedEnd uint64
	storage               storage
}

func (c chunk) sum(stored []byte) uint64 {
	var b [17]byte
	le.PutUint64(b[:], c.start)
	le.PutUint64(b[8:], c.end)
	b[16] = byte(c.storage)
	return xxh3.Hash(stored) ^ xxh3.Hash(b[:])
}

var errChunk = errors.New("a chunk does not match its checksum")

// chunk returns chunk i and its stored bytes, verified.
func (b *Blob) chunk(i int) (chunk, []byte, error) {
	const low56 = 1<<56 - 1
	entry := b.Data[i*chunkRecordSize:][:chunkRecordSize]
	c := chunk{end: le.Uint64(entry), storedEnd: le.Uint64(entry[8:]) & low56, storage: storage(entry[15])}
	var from uint64
	if i > 0 {
		before := b.Data[(i-1)*chunkRecordSize:]
		c.start, from = le.Uint64(before), le.Uint64(before[8:])&low56
	}
	body := b.Data[b.Chunks*chunkRecordSize:]
	if from > c.storedEnd || c.storedEnd > uint64(len(body)) || c.start >= c.end || c.end-c.start > ChunkSize || c.end > uint64(b.Size) {
		return c, nil, errChunk
	}
	stored := body[from:c.storedEnd]
	if c.sum(stored) != le.Uint64(entry[16:]) {
		return c, nil, errChunk
	}
	return c, stored, nil
}

// sound reports whether the blob's sizes fit together, which bounds what reading it allocates.
func (b *Blob) sound() bool {
	return b.Chunks >= 0 && b.Chunks <= len(b.Data)/chunkRecordSize && b.Size >= 0 && b.Size <= int64(b.Chunks)*ChunkSize
}

// Table returns the blob's table of chunks, whose checksums cover the rest.
func (b *Blob) Table() []byte {
	return b.Data[:min(max(b.Chunks, 0), len(b.Data)/chunkRecordSize)*chunkRecordSize]
}

// Check verifies every chunk's checksum without decoding any. A blob that needs
// a base does not pass, since it cannot be moved.
func (b *Blob) Check() error {
	if !b.sound() {
		return errChunk
	}
	var c chunk
	for i := range b.Chunks {
		var err error
		if c, _, err = b.chunk(i); err != nil || c.storage > storedZstd {
			return errChunk
		}
	}
	if c.end != uint64(b.Size) || b.Chunks*chunkRecordSize+int(c.storedEnd) != len(b.Data) {
		return errChunk
	}
	return nil
}

// Payload decodes a blob that needs no base.
func (b *Blob) Payload() ([]byte, error) {
	if !b.sound() {
		return nil, errChunk
	}
	payload := make([]byte, b.Size)
	return payload, b.read(payload, 0, func([]byte, int64) error { return ErrWrongBase })
}

// read fills p from offset, which must lie within the payload.
func (b *Blob) read(p []byte, offset uint64, fromBase func(p []byte, offset int64) error) error {
	i := 0
	if offset > 0 {
		i = sort.Search(b.Chunks, func(i int) bool { return le.Uint64(b.Data[i*chunkRecordSize:]) > offset })
	}
	for ; len(p) > 0; i++ {
		if i >= b.Chunks {
			return errChunk
		}
		c, stored, err := b.chunk(i)
		if err != nil || offset < c.start || offset >= c.end {
			return errChunk
		}
		skip, size := int(offset-c.start), int(c.end-c.start)
		n := min(len(p), size-skip)
		switch {
		case c.storage == storedRaw && len(stored) == size:
			copy(p, stored[skip:])
		case c.storage == storedZstd:
			err = inflate(p[:n:n], stored, skip, size)
		case c.storage == storedInBase && len(stored) == 8:
			err = fromBase(p[:n], int64(le.Uint64(stored))+int64(skip))
		default:
			err = errChunk
		}
		if err != nil {
			return err
		}
		p, offset = p[n:], offset+uint64(n)
	}
	return nil
}

// inflate fills p from skip bytes into a frame of the given size.
func inflate(p, frame []byte, skip, size int) error {
	into := p
	if len(p) < size {
		buf := scratch.Get().(*[ChunkSize + ChunkSize/8]byte)
		defer scratch.Put(buf)
		into = buf[:size:size]
	}
	raw, err := decoder().DecodeAll(frame, into[:0])
	if err != nil || len(raw) != size {
		return errChunk
	}
	if &raw[skip] != &p[0] {
		copy(p, raw[skip:])
	}
	return nil
}
