package debug

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/profile"
)

// calls adds up the time of scripts' functions, each without the functions that it calls.
type calls struct {
	*table
	byName map[string]*tally
	// open holds the calls that have ended, and whose caller has not.
	open []profile.Span
}

type tally struct {
	own   time.Duration
	count int
}

// take counts the calls among a frame's spans, and returns the other spans.
func (c *calls) take(spans []profile.Span) []profile.Span {
	c.open = c.open[:0]
	c.frames++
	return slices.DeleteFunc(spans, func(s profile.Span) bool {
		if !s.Call {
			return false
		}
		own := s.Length
		for n := len(c.open) - 1; n >= 0 && c.open[n].Start >= s.Start; n-- {
			own, c.open = own-c.open[n].Length, c.open[:n]
		}
		t := c.byName[s.Name]
		if t == nil {
			t = new(tally)
			c.byName[s.Name] = t
		}
		c.open, t.own, t.count, c.total = append(c.open, s), t.own+own, t.count+1, c.total+own
		return true
	})
}

// show lists the functions, the dearest first, and counts afresh.
func (c *calls) show() {
	if c.frames == 0 {
		return
	}
	c.root.SetVisible(len(c.byName) > 0)
	frames := time.Duration(c.frames)
	c.rows = append(c.rows[:0], row{mean: c.total / frames})
	for name, t := range c.byName {
		if t.count > c.frames {
			name = fmt.Sprintf("%s ×%d", name, (t.count+c.frames/2)/c.frames)
		}
		c.rows = append(c.rows, row{name: name, mean: t.own / frames})
	}
	clear(c.byName)
	slices.SortFunc(c.rows[1:], func(a, b row) int {
		return cmp.Or(cmp.Compare(b.mean/least, a.mean/least), cmp.Compare(a.name, b.name))
	})
	c.total = 0
	c.present()
}
