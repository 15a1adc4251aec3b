package project

import (
	"context"
	"slices"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/vfs"
)

// stampSet remembers which files' payloads matched their headers. The index
// trusts a header's hash, so without this check a cached result would hide
// damage that a clean cook reports.
type stampSet struct {
	load  func() map[uint64]bool
	mu    sync.Mutex
	grown bool
}

const verifiedTag = "gibbon verified 1"

func (p *Project) loadVerified() *stampSet {
	return &stampSet{load: sync.OnceValue(func() map[uint64]bool {
		r, _ := wire.Unseal(p.Load("verified"), verifiedTag)
		stamps := make(map[uint64]bool, len(r)/8)
		for r != "" {
			stamps[r.Word()] = true
		}
		return stamps
	})}
}

func (v *stampSet) save(index *vfs.Index) []byte {
	if !v.grown {
		return nil
	}
	var w wire.Writer
	for i := range index.Entries {
		if stamp := index.Entries[i].Stamp(); v.load()[stamp] {
			w.Word(stamp)
		}
	}
	return w.Seal(verifiedTag)
}

// MarkVerified records that e's payload has just been read and found sound. It
// may be called from many goroutines.
func (s *Session) MarkVerified(e *vfs.Entry) {
	if v := s.verified; e.Stamp() != 0 {
		stamps := v.load()
		v.mu.Lock()
		defer v.mu.Unlock()
		stamps[e.Stamp()], v.grown = true, true
	}
}

// Verify checks the payloads of those entries that have changed since they were last checked.
func (s *Session) Verify(ctx context.Context, entries []*vfs.Entry) []diag.Diagnostic {
	stamps := s.verified.load()
	var due []*vfs.Entry
	for _, e := range entries {
		if !stamps[e.Stamp()] && !e.Broken() && !e.Text() && e.Content().Payload.Size > 0 {
			due = append(due, e)
		}
	}
	problems := make([][]diag.Diagnostic, len(due))
	s.eachFile(ctx, len(due), func(i int) string { return s.Abs(due[i].Path) }, func(i int) {
		f, err := s.OpenFile(due[i].Path)
		if err == nil {
			err = f.verify()
			f.Close()
		}
		if problems[i] = diag.List(err, "io"); err == nil {
			s.MarkVerified(due[i])
		}
	})
	return slices.Concat(problems...)
}
