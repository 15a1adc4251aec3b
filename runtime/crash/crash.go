// Package crash leaves a report on this machine when the process dies of a panic
// on any goroutine, a fatal error, or a fault in a driver. It sends nothing anywhere.
//
// A dying process can do nothing, so the report is written ahead: it always holds
// what is running and the end of the log, and Go's runtime appends the stack. An
// orderly end removes it.
//
// A process has one report at a time. Its methods may be called concurrently, and
// on a nil *Report, which does nothing.
package crash

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// Kept is how many reports a folder keeps.
	Kept = 20
	// Tail is the least number of bytes that a report keeps of the log's end.
	Tail = 16 << 10

	prefix = "crash-"
	logTop = "\nThe end of the log follows, and then the stack. There is no stack if the game still runs,\n" +
		"was killed, or failed on a thread of a driver's own.\n\n"
)

// A Report is the file that a crash would leave.
type Report struct {
	name string

	mu         sync.Mutex
	file       *os.File
	facts, log []byte
}

// Start begins a report in a folder, and removes the oldest there.
func Start(dir string) (*Report, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	prune(dir)
	now := time.Now()
	file, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf("%s%s-%d.txt", prefix, now.UTC().Format("20060102-150405"), os.Getpid())),
		os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	r := &Report{name: file.Name(), file: file}
	if err := debug.SetCrashOutput(file, debug.CrashOptions{}); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	r.facts = fmt.Appendf(nil, "started: %s\nsystem: %s/%s, %d cores\n", now.Format(time.RFC3339), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	program := filepath.Base(os.Args[0])
	if info, ok := debug.ReadBuildInfo(); ok {
		program = fmt.Sprintf("%s (%s %s, %s)", program, info.Path, info.Main.Version, info.GoVersion)
	}
	r.Note("program", program)
	return r, nil
}

func prune(dir string) {
	entries, _ := os.ReadDir(dir) // oldest first; an old report that stays does no harm
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return !strings.HasPrefix(e.Name(), prefix) || filepath.Ext(e.Name()) != ".txt"
	})
	for _, e := range entries[:max(len(entries)-Kept+1, 0)] {
		_ = os.Remove(filepath.Join(dir, e.Name()))
	}
}

// Name returns the report's path.
func (r *Report) Name() string {
	if r == nil {
		return ""
	}
	return r.name
}

// Note adds a fact to the top of the report, where no amount of log displaces it.
func (r *Report) Note(name, value string) {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.facts = fmt.Appendf(r.facts, "%s: %s\n", name, value)
		r.rewrite()
	}
}

// Write adds to the log. It never fails: a game goes on without its report.
func (r *Report) Write(p []byte) (int, error) {
	if r == nil {
		return len(p), nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.log = append(r.log, p...); len(r.log) <= 2*Tail {
		_, _ = r.file.Write(p)
		return len(p), nil
	}
	cut := len(r.log) - Tail
	if line := bytes.LastIndexByte(r.log[:cut], '\n') + 1; cut-line < Tail/2 {
		cut = line
	}
	r.log = slices.Delete(r.log, 0, cut)
	r.rewrite()
	return len(p), nil
}

func (r *Report) rewrite() {
	// By its name, since Windows cannot truncate a file that is open for appending.
	if os.Truncate(r.name, 0) == nil {
		_, _ = r.file.Write(slices.Concat(r.facts, []byte(logTop), r.log))
	}
}

// Close removes the report. Do not defer it: a panic runs deferred calls too.
func (r *Report) Close() error {
	if r == nil {
		return nil
	}
	return errors.Join(debug.SetCrashOutput(nil, debug.CrashOptions{}), r.file.Close(), os.Remove(r.name))
}
