// Package profile records where frames spend their time, on the CPU and the GPU,
// and writes one trace that Perfetto opens.
//
//	defer p.Begin("physics").End()
//
// A nil *Profiler records nothing, so callers never check. Recording allocates
// nothing, and any goroutine may do it. Only the latest records are kept.
package profile

import (
	"slices"
	"sync"
	"time"
)

// Capacity is how many records a profiler keeps.
const Capacity = 1 << 19

// A track is a row of the trace.
type track uint8

const (
	frameTrack track = iota
	gpuTrack
	workTrack // spread over as many rows as overlap
	counterTrack
	callTrack // shown on the frame's
)

type record struct {
	name   string
	start  time.Duration
	amount int64 // nanoseconds, or a counter's value
	track  track
}

// A Profiler collects scopes and counters.
type Profiler struct {
	epoch time.Time

	mu    sync.Mutex
	ring  []record
	count int
}

// New returns a profiler whose time starts now.
func New() *Profiler { return &Profiler{epoch: time.Now(), ring: make([]record, Capacity)} }

// A Scope is a stretch of time that has begun.
type Scope struct {
	profiler *Profiler
	name     string
	start    time.Duration
	track    track
}

// Begin starts a scope of the frame thread. Such scopes must nest.
func (p *Profiler) Begin(name string) Scope { return p.begin(name, frameTrack) }

// Call is Begin for a call of a script's function.
func (p *Profiler) Call(name string) Scope { return p.begin(name, callTrack) }

// Work starts a scope in the background, which may overlap any other.
func (p *Profiler) Work(name string) Scope { return p.begin(name, workTrack) }

func (p *Profiler) begin(name string, t track) Scope {
	if p == nil {
		return Scope{}
	}
	return Scope{p, name, time.Since(p.epoch), t}
}

// End records the scope.
func (s Scope) End() {
	if p := s.profiler; p != nil {
		p.add(record{s.name, s.start, int64(time.Since(p.epoch) - s.start), s.track})
	}
}

// GPU records a pass of the GPU.
func (p *Profiler) GPU(name string, start time.Time, length time.Duration) {
	if p != nil {
		p.add(record{name, start.Sub(p.epoch), int64(length), gpuTrack})
	}
}

// Count records the present value of a counter, such as the bytes in use.
func (p *Profiler) Count(name string, value int64) {
	if p != nil {
		p.add(record{name, time.Since(p.epoch), value, counterTrack})
	}
}

func (p *Profiler) add(r record) {
	p.mu.Lock()
	p.ring[p.count%Capacity] = r
	p.count++
	p.mu.Unlock()
}

func (p *Profiler) records() []record {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.ring[:min(p.count, Capacity)])
}
