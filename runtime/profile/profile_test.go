package profile

import (
	"bytes"
	"encoding/json"
	"sync"
	"testing"
	"time"
)

type traced struct {
	Name, Ph string
	TS, Dur  float64
	Tid      int
	Args     struct {
		Name  string
		Value *int64
	}
}

func read(t *testing.T, p *Profiler) []traced {
	t.Helper()
	var file bytes.Buffer
	var trace struct{ TraceEvents []traced }
	if err := p.WriteTrace(&file); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(file.Bytes(), &trace); err != nil {
		t.Fatal(err)
	}
	return trace.TraceEvents
}

// A viewer drops a slice that starts inside another of its row and ends after it.
func TestSlicesOfARowNest(t *testing.T) {
	p := New()
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 50 {
				a, b := p.Work("a"), p.Work("b")
				a.End()
				b.End()
			}
		})
	}
	frame := p.Begin("frame")
	p.Begin("\"inner\"\xff").End()
	p.GPU("first", time.Now(), time.Millisecond)
	p.GPU("second", time.Now(), time.Millisecond)
	p.Count("bytes", 0)
	frame.End()
	workers.Wait()

	rows, open, seen := map[int]string{}, map[int][]float64{}, map[string]int{}
	for _, e := range read(t, p) {
		switch e.Ph {
		case "M":
			rows[e.Tid] = e.Args.Name
		case "C":
			seen[e.Name] = int(*e.Args.Value) + 1
		case "X":
			ends := open[e.Tid]
			for len(ends) > 0 && ends[len(ends)-1] <= e.TS {
				ends = ends[:len(ends)-1]
			}
			if len(ends) > 0 && (rows[e.Tid] != "Frame" || e.TS+e.Dur > ends[len(ends)-1]+1e-6) {
				t.Fatalf("%+v overlaps a slice of %s", e, rows[e.Tid])
			}
			open[e.Tid] = append(ends, e.TS+e.Dur)
			seen[e.Name+" in "+rows[e.Tid][:3]]++
		}
	}
	for name, want := range map[string]int{"a in Wor": 200, "b in Wor": 200, "frame in Fra": 1, "\"inner\"\ufffd in Fra": 1, "second in GPU": 1, "bytes": 1} {
		if seen[name] != want {
			t.Errorf("%d of %s, want %d: %v", seen[name], name, want, seen)
		}
	}
}

func TestRecordingAllocatesNothingAndKeepsTheLatest(t *testing.T) {
	p := New()
	for _, p := range []*Profiler{nil, p} {
		if n := testing.AllocsPerRun(1, func() {
			for range Capacity {
				p.Begin("old").End()
			}
			p.Count("new", 1)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	}
	if records := p.records(); len(records) != Capacity || records[1].name != "new" {
		t.Errorf("%d records", len(records))
	}
}

func BenchmarkScope(b *testing.B) {
	p := New()
	for b.Loop() {
		p.Begin("scope").End()
	}
}
