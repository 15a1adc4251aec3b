package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/project"
)

// console is standard error: diagnostics, and the progress of long work, as a
// line that is redrawn on a terminal and as plain lines elsewhere. It has no
// one to tell if it cannot write.
type console struct {
	mu sync.Mutex
	w  *bufio.Writer
	// width is the terminal's, or zero for anything else.
	width int
	last  time.Time
	drawn bool
}

func newConsole(w io.Writer) *console {
	c := &console{w: bufio.NewWriterSize(w, 64<<10), last: time.Now()}
	if f, ok := w.(*os.File); ok && takesEscapes(f) {
		c.width, _, _ = term.GetSize(int(f.Fd())) // It fails for what is no terminal.
	}
	return c
}

func (c *console) progress(p project.Progress) {
	c.mu.Lock()
	defer c.mu.Unlock()
	every := 2 * time.Second
	if c.width > 0 {
		every = 100 * time.Millisecond
	}
	if time.Since(c.last) < every && p.Total > 0 {
		return
	}
	text := diag.Printable(fmt.Sprintf("%s %d/%d  %s", p.Verb, p.Done, p.Total, p.Name))
	if p.Total == 0 {
		text = diag.Printable(p.Verb + ": " + p.Name)
	}
	if c.last = time.Now(); c.width > 0 {
		_, _ = fmt.Fprintf(c.w, "\r%.*s\x1b[K", c.width-1, text)
		c.drawn = true
	} else {
		_, _ = fmt.Fprintln(c.w, text)
	}
	_ = c.w.Flush()
}

// clear takes the progress line away.
func (c *console) clear() { c.report(nil) }

func (c *console) report(list []diag.Diagnostic) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawn {
		_, _ = c.w.WriteString("\r\x1b[K")
		c.drawn = false
	}
	for _, d := range list {
		_, _ = c.w.WriteString(d.Report())
		_ = c.w.WriteByte('\n')
	}
	_ = c.w.Flush()
}

// Write passes on another program's output.
func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, _ = c.w.Write(p) // Flush reports it.
	return len(p), c.w.Flush()
}
