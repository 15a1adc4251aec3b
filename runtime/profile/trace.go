package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/internal/rarely"
)

// An event is one of the Trace Event Format, whose times are microseconds.
type event struct {
	Name     string  `json:"name"`
	Phase    string  `json:"ph"`
	Time     float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	Args     args    `json:"args,omitzero"`
}

type args struct {
	Name  string `json:"name,omitzero"`
	Value *int64 `json:"value,omitzero"`
}

// WriteTrace writes what has been recorded, as JSON in the Trace Event Format.
func (p *Profiler) WriteTrace(w io.Writer) error {
	records := p.records()
	rarely.Sort(records, func(a, b record) int { // outer scopes first
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.amount, a.amount))
	})
	events := []event{{Name: "process_name", Phase: "M", Process: 1, Args: args{Name: "Gibbon"}}}
	row := func(thread int, name string) {
		events = append(events, event{Name: "thread_name", Phase: "M", Process: 1, Thread: thread, Args: args{Name: name}})
	}
	row(1+int(frameTrack), "Frame")
	row(1+int(gpuTrack), "GPU")
	var busy []time.Duration // until when, for each row of workers
	var gpuBusy time.Duration
	for i := range records {
		r := &records[i]
		e := event{Name: r.name, Phase: "X", Duration: float64(r.amount) / 1e3, Process: 1, Thread: 1 + int(r.track)}
		switch r.track {
		case callTrack:
			e.Thread = 1 + int(frameTrack)
		case counterTrack:
			e.Phase, e.Duration, e.Thread, e.Args.Value = "C", 0, 1, &r.amount
		case gpuTrack: // a viewer drops a pass that starts inside another and ends after it
			r.start = max(r.start, gpuBusy)
			gpuBusy = r.start + time.Duration(r.amount) + 1
		case workTrack:
			free := slices.IndexFunc(busy, func(until time.Duration) bool { return until < r.start })
			if free < 0 {
				free, busy = len(busy), append(busy, 0)
				row(e.Thread+free, fmt.Sprint("Worker ", free+1))
			}
			busy[free], e.Thread = r.start+time.Duration(r.amount), e.Thread+free
		}
		e.Time = float64(r.start) / 1e3
		events = append(events, e)
	}
	return json.NewEncoder(w).Encode(struct {
		Events []event `json:"traceEvents"`
	}{events})
}

// IsTrace reports whether data starts as what [Profiler.WriteTrace] writes does.
func IsTrace(data []byte) bool { return bytes.HasPrefix(data, []byte(`{"traceEvents":`)) }
