package gpkg

import (
	"errors"
	"os"

	"github.com/gibbon-engine/gibbon/internal/pages"
)

// Outgoing is a bundle whose entries are being copied, in order, into the one that
// replaces it. It gives the memory that caches it back as the copy goes on, so the
// new file takes the very same pages, which is about twice as quick as taking fresh
// ones and pushes nothing else out of the system's cache. It is for one goroutine.
type Outgoing struct {
	*Bundle
	file *os.File
	// start and end enclose bytes that have all been copied, and are still cached.
	start, end uint64
}

// OpenOutgoing is [Open] for a bundle that is about to be replaced.
func OpenOutgoing(name string) (*Outgoing, error) {
	b, err := Open(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return &Outgoing{Bundle: b, file: file}, nil
}

// Copied says that one of its entries will not be needed again. It can still be read.
func (o *Outgoing) Copied(e *Entry) {
	// The system caches files in pieces of up to 2 MiB, and frees only whole ones.
	const piece, stride = 2 << 20, 8 << 20
	switch {
	case e.offset < o.end: // It shares an earlier one's payload, or has moved.
		e.Done()
		return
	case e.offset > o.end:
		o.release(o.end)
		o.start = e.offset
	}
	if o.end = e.offset + uint64(len(e.blob.Data)); o.end-o.start >= stride {
		o.release(o.end &^ (piece - 1))
	}
}

func (o *Outgoing) release(to uint64) {
	if to-o.start >= ChunkSize {
		pages.Drop(o.data[o.start:to])
		pages.Evict(o.file, int64(o.start), int64(to-o.start))
	}
	o.start = to
}

// Close closes the bundle.
func (o *Outgoing) Close() error { return errors.Join(o.Bundle.Close(), o.file.Close()) }
