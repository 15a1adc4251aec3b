package texture

import (
	"context"
	"runtime"
	"sync"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/mip"
)

// A chain turns the rows of one image into its encoded mips.
//
// Each level is cut into strips of whole block rows. A strip's task encodes it and filters it into
// the next level; a fetch task and then a read task decode the next strip of the first. Levels are
// rings of a few strips, so texels stay in cache and decoding overlaps everything else. A task's result depends
// on its texels alone, so the order in which tasks run changes no byte.
//
// Bleeding and coverage need the whole chain first. For those the rings are as large as the
// levels, and the strips that they will change wait for finish.
type chain[T mip.Channel] struct {
	*plan
	job    *cooker.Job
	encode encoder[T]
	stages []stage[T]
	source rowReader[T]

	mu                sync.Mutex
	changed           sync.Cond
	reading, fetching bool
	fetched           int // strips of the first level
	err               error
}

// stage is one level of a chain.
type stage[T mip.Channel] struct {
	mip.Level[T]
	out       []byte // where the level is encoded, or nil if it is dropped
	stripRows int
	strips    []strip

	filled   int // rows that hold their texels
	started  int // strips whose task has begun
	finished int // strips whose task has ended, as have all before them
}

type strip struct {
	done    bool
	waits   bool // for finish to encode it
	visible int  // texels that reach the cutoff
}

// stripTexels is the size of a strip. It fits the second-level cache, and is long enough for the
// block encoders to fill their lanes.
const stripTexels = 1 << 16

func stripRows(width int) int { return max(stripTexels/width&^3, 4) }

// ringRows returns how many rows of a level are held at once. A task reads two strips and the one
// above writes a third; the rest keep every worker busy.
func (p *plan) ringRows(level int) int {
	width, height := p.size(level)
	if p.resident() {
		return height
	}
	workers := runtime.GOMAXPROCS(0)
	return min((3+(2*workers)>>level)*stripRows(width), height)
}

// ringChannels returns the room that a chain needs for the levels from top up to end.
func (p *plan) ringChannels(top, end int) (channels int) {
	for level := top; level < end; level++ {
		width, _ := p.size(level)
		channels += 4 * width * p.ringRows(level)
	}
	return channels
}

// run cooks the levels from top up to end of one face of one layer. It keeps them in scratch, and
// encodes each to where out says.
func (c *chain[T]) run(ctx context.Context, top, end int, scratch []T, out func(level int) []byte) error {
	c.changed.L = &c.mu
	c.stages = make([]stage[T], end-top)
	tasks := 0
	for i := range c.stages {
		s := &c.stages[i]
		s.Width, s.Height = c.size(top + i)
		n := 4 * s.Width * c.ringRows(top+i)
		s.Pix, scratch = scratch[:n:n], scratch[n:]
		s.out, s.stripRows = out(top+i), stripRows(s.Width)
		s.strips = make([]strip, (s.Height+s.stripRows-1)/s.stripRows)
		tasks += len(s.strips)
	}
	first := len(c.stages[0].strips)
	if c.source.fetch == nil {
		c.fetched = first
	}
	c.each(tasks+2*first-c.fetched, func(int) { c.step(ctx) })
	if c.err == nil && c.resident() {
		c.finish(ctx)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return c.err
}

// each is Job.Parallel, except that an image of one strip is not worth waking another worker.
func (c *chain[T]) each(n int, do func(i int)) {
	if n > 1 && len(c.stages[0].strips) > 1 {
		c.job.Parallel(n, do)
		return
	}
	for i := range n {
		do(i)
	}
}

// step runs one task, whichever is most urgent. While tasks remain, one of them is always ready or
// running, so a step never waits for a step that has not begun.
func (c *chain[T]) step(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.changed.Broadcast()
	for c.err == nil {
		if c.err = ctx.Err(); c.err != nil || c.tryFetch() || c.tryRead() {
			return
		}
		for level := len(c.stages) - 1; level >= 0; level-- {
			if c.tryStrip(level) {
				return
			}
		}
		c.changed.Wait()
	}
}

// unlocked runs a task's work. If that panics, the steps that wait for it give up.
func (c *chain[T]) unlocked(work func() error) {
	c.mu.Unlock()
	err := errAbandoned
	defer func() {
		c.mu.Lock()
		if c.err == nil {
			c.err = err
		}
	}()
	err = work()
}

// fetchAhead is how many strips may be fetched and not yet read.
const fetchAhead = 4

// tryFetch fetches a strip if it can. Fetching cannot be divided, so it goes before all else.
func (c *chain[T]) tryFetch() bool {
	s := &c.stages[0]
	if c.fetching || c.fetched == len(s.strips) || c.fetched >= s.filled/s.stripRows+fetchAhead {
		return false
	}
	c.fetching = true
	_, end := s.span(c.fetched)
	c.unlocked(func() error { return c.source.fetch(end) })
	c.fetching = false
	c.fetched++
	return true
}

// tryRead reads a strip if it can. Nor can reading be divided, so it goes next.
func (c *chain[T]) tryRead() bool {
	s := &c.stages[0]
	rows := min(s.stripRows, s.Height-s.filled)
	if c.reading || rows == 0 || s.filled == c.fetched*s.stripRows || !s.hasRoom(s.filled+rows) {
		return false
	}
	c.reading = true
	pix := s.Rows(s.filled, rows)
	c.unlocked(func() error {
		err := c.source.read(pix)
		if c.fillAlpha {
			mip.MakeOpaque(pix)
		}
		return err
	})
	c.reading = false
	s.filled += rows
	return true
}

// tryStrip runs the task of a level's next strip, if its rows are there and the next level has room.
func (c *chain[T]) tryStrip(level int) bool {
	s, next := &c.stages[level], c.below(level)
	index := s.started
	from, to := s.span(index)
	// Along an odd height, the filter reads one row past the strip.
	if index == len(s.strips) || s.filled < min(to+s.Height%2, s.Height) || next != nil && !next.hasRoom(next.halve(to)) {
		return false
	}
	s.started++
	c.unlocked(func() error {
		if next != nil {
			mip.Reduce(next.Level, s.Level, from/2, next.halve(to), c.filter)
		}
		pix, strip := s.Rows(from, to-from), &s.strips[index]
		if c.cutoff > 0 && level == 0 {
			strip.visible = mip.Count(pix, c.cutoff)
		}
		strip.waits = c.cutoff > 0 && level > 0 || c.bleed && mip.Count(pix, 1) < len(pix)/4
		if !strip.waits {
			c.encodeRows(s, from, to)
		}
		return nil
	})
	s.strips[index].done = true
	for ; s.finished < len(s.strips) && s.strips[s.finished].done; s.finished++ {
		if _, to := s.span(s.finished); next != nil {
			next.filled = next.halve(to)
		}
	}
	return true
}

// below returns the next smaller level, or nil.
func (c *chain[T]) below(level int) *stage[T] {
	if level+1 == len(c.stages) {
		return nil
	}
	return &c.stages[level+1]
}

// span returns the rows of a strip.
func (s *stage[T]) span(strip int) (from, to int) {
	return strip * s.stripRows, min((strip+1)*s.stripRows, s.Height)
}

// halve returns how many rows of s come from so many rows of the level above.
func (s *stage[T]) halve(rows int) int { return min((rows+1)/2, s.Height) }

// hasRoom reports whether the rows before end can be written without overwriting any still needed.
func (s *stage[T]) hasRoom(end int) bool {
	return end <= s.finished*s.stripRows+len(s.Pix)/(4*s.Width)
}

func (c *chain[T]) encodeRows(s *stage[T], from, to int) {
	if s.out == nil {
		return
	}
	side, size := c.layout.Format.Block()
	c.encode(s.out[from/side*((s.Width+side-1)/side)*size:], s.Rows(from, to-from), s.Width, to-from)
}

// finish bleeds colour up from the smallest level, restores coverage and encodes the strips that waited.
func (c *chain[T]) finish(ctx context.Context) {
	// waiting calls do for every step-th strip from first on, if it waits.
	waiting := func(s *stage[T], first, step int, do func(from, to int)) {
		c.each((len(s.strips)-first+step-1)/step, func(i int) {
			if i = first + i*step; s.strips[i].waits && ctx.Err() == nil {
				do(s.span(i))
			}
		})
	}
	top, visible := &c.stages[0], 0
	for _, strip := range top.strips {
		visible += strip.visible
	}
	var smaller mip.Level[T]
	for level := len(c.stages) - 1; level >= 0 && c.stages[level].out != nil; level-- {
		s := &c.stages[level]
		for parity := 0; parity < 2 && c.bleed; parity++ { // Strips that touch may not be bled at once.
			waiting(s, parity, 2, func(from, to int) { mip.Bleed(s.Level, smaller, from, to) })
		}
		if c.cutoff > 0 && s != top {
			coverage := float64(visible) / float64(top.Width*top.Height)
			mip.KeepCoverage(s.Level, c.cutoff, coverage, func(pass func(from, to int)) { waiting(s, 0, 1, pass) })
		}
		waiting(s, 0, 1, func(from, to int) { c.encodeRows(s, from, to) })
		smaller = s.Level
	}
}
