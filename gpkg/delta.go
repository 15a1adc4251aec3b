package gpkg

import (
	"bytes"

	"github.com/restic/chunker"
)

// Where a payload is cut for matching against its base. The polynomial is any
// irreducible one; changing these changes only how small patches are.
const (
	cutPolynomial = chunker.Pol(0x3DA3358B4DC173)
	smallestCut   = 512
	averageBits   = 11
)

// cuts yields data in pieces that end where the content says, so that an
// insertion moves only the cuts beside it.
func cuts(data []byte, yield func(offset int, piece []byte)) {
	c := chunker.NewWithBoundaries(bytes.NewReader(data), cutPolynomial, smallestCut, ChunkSize)
	c.SetAverageBits(averageBits)
	buf := make([]byte, ChunkSize)
	// A bytes.Reader ends with io.EOF and no other error.
	for cut, err := c.Next(buf); err == nil; cut, err = c.Next(buf) {
		yield(int(cut.Start), data[cut.Start:][:cut.Length])
	}
}

// Delta returns the blob for a patch's entry, given the payload that the base
// has for the same entry. What both have is stored as a reference to the base.
func Delta(payload, base []byte) Blob {
	if len(payload) < 2*smallestCut { // Not worth setting up a chunker for.
		return Compressor{}.Compress(payload)
	}
	var known map[Digest]int
	type run struct{ start, end, from int } // from is -1 for new bytes.
	var runs []run
	add := func(start int, data []byte, from int) {
		if n := len(runs) - 1; n >= 0 && (from < 0 && runs[n].from < 0 || runs[n].from >= 0 && from == runs[n].from+start-runs[n].start) {
			runs[n].end += len(data)
		} else {
			runs = append(runs, run{start, start + len(data), from})
		}
	}
	cuts(payload, func(offset int, data []byte) {
		// Most edits move nothing, and then the match lies where the last one leads.
		from := offset
		if n := len(runs) - 1; n >= 0 && runs[n].from >= 0 {
			from = runs[n].from + offset - runs[n].start
		}
		if !bytes.HasPrefix(base[min(from, len(base)):], data) {
			if known == nil {
				known = map[Digest]int{}
				cuts(base, func(offset int, data []byte) { known[DigestOf(data)] = offset })
			}
			var ok bool
			if from, ok = known[DigestOf(data)]; !ok {
				from = -1
			}
		}
		add(offset, data, from)
	})
	var pieces []piece
	size := 0
	for _, r := range runs {
		for start := r.start; start < r.end; start += ChunkSize {
			raw := payload[start:min(start+ChunkSize, r.end)]
			p := piece{len(raw), storedInBase, le.AppendUint64(nil, uint64(r.from+start-r.start))}
			if r.from < 0 {
				p = compress(raw, make([]byte, len(raw)))
			}
			pieces, size = append(pieces, p), size+chunkRecordSize+len(p.data)
		}
	}
	return assemble(payload, pieces, make([]byte, size))
}

// Patch returns what a patch must hold to give this entry another payload: the
// smaller of that payload's own blob and its delta.
func (e *Entry) Patch(payload []byte, whole Blob) (Blob, error) {
	before, err := e.Read()
	if err != nil {
		return whole, err
	}
	if delta := Delta(payload, before); len(delta.Data) < len(whole.Data) {
		return delta, nil
	}
	return whole, nil
}

// needsBase reports whether any chunk refers to a base.
func (b *Blob) needsBase() bool {
	for i := range b.Chunks {
		if storage(b.Data[i*chunkRecordSize+15]) == storedInBase {
			return true
		}
	}
	return false
}
