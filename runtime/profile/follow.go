package profile

import "time"

// A Span is a scope of the frame thread that has ended. Start counts from the profiler's making.
type Span struct {
	Name          string
	Start, Length time.Duration
	// Call is set for a script's function.
	Call bool
}

// Follow appends the frame thread's scopes that have ended since a mark, each after
// those inside it, and returns the mark for the next call. The first mark is zero.
func (p *Profiler) Follow(spans []Span, mark int) ([]Span, int) {
	if p == nil {
		return spans, 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := max(mark, p.count-Capacity); i < p.count; i++ {
		if r := &p.ring[i%Capacity]; r.track == frameTrack || r.track == callTrack {
			spans = append(spans, Span{r.name, r.start, time.Duration(r.amount), r.track == callTrack})
		}
	}
	return spans, p.count
}
