package gpu

import (
	"time"
	"unsafe"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// maxLaps is how many passes of a frame are timed.
const maxLaps = 1023

// Times is how long the GPU took over the passes of one frame.
type Times struct {
	Frame     uint64 // its number, or zero if no frame has been timed
	Submitted time.Time
	Passes    []PassTime
}

// A PassTime is one pass, with the wait at its barriers. Each starts where the one
// before it ends, and the first at zero.
type PassTime struct {
	Name            string
	Start, Duration time.Duration
}

// Total returns the time of the whole frame.
func (t Times) Total() time.Duration {
	if len(t.Passes) == 0 {
		return 0
	}
	last := t.Passes[len(t.Passes)-1]
	return last.Start + last.Duration
}

// Times returns the latest graph that the GPU is known to have finished. Its
// passes are valid until the next frame begins. A device without a clock has none.
func (d *Device) Times() Times { return d.times }

// A clock is a frame's timestamps: its start, and the end of each pass.
type clock struct {
	queries vk.QueryPool
	laps    []string
	ticks   [maxLaps + 1]uint64
	number  uint64
	sent    time.Time
}

func (f *Frame) createClock() error {
	if f.device.Adapter.clockBits == 0 {
		return nil
	}
	return f.vk.CreateQueryPool(f.device.handle, &vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypeTimestamp, QueryCount: maxLaps + 1,
	}, nil, &f.queries)
}

func (f *Frame) startClock() {
	if f.queries != 0 {
		// A new pool needs all its queries reset, and a used one only those written.
		used := uint32(len(f.laps)) + 1
		if f.number == 0 {
			used = maxLaps + 1
		}
		f.vk.CmdResetQueryPool(f.commands, f.queries, 0, used)
		f.vk.CmdWriteTimestamp2(f.commands, vk.PipelineStage2AllCommands, f.queries, 0)
	}
	f.laps = f.laps[:0]
}

// lap gives a name to the work since the last lap.
func (f *Frame) lap(name string) {
	if f.queries != 0 && len(f.laps) < maxLaps {
		f.laps = append(f.laps, name)
		f.vk.CmdWriteTimestamp2(f.commands, vk.PipelineStage2AllCommands, f.queries, uint32(len(f.laps)))
	}
}

func (f *Frame) readClock() error {
	if len(f.laps) == 0 {
		return nil
	}
	d, n := f.device, len(f.laps)+1
	if _, err := f.vk.GetQueryPoolResults(d.handle, f.queries, 0, uint32(n), uintptr(8*n), unsafe.Pointer(&f.ticks), 8, vk.QueryResult64|vk.QueryResultWait); err != nil {
		return err
	}
	d.times = Times{f.number, f.sent, d.times.Passes[:0]}
	var start time.Duration
	for i, name := range f.laps {
		// The clock wraps at its number of bits, and two stamps may come out of order.
		unused := 64 - d.Adapter.clockBits
		ticks := int64((f.ticks[i+1]-f.ticks[0])<<unused) >> unused
		end := max(start, time.Duration(float64(ticks)*float64(d.Adapter.limits.TimestampPeriod)))
		d.times.Passes = append(d.times.Passes, PassTime{name, start, end - start})
		start = end
	}
	if d.Timed != nil {
		d.Timed(d.times)
	}
	return nil
}
