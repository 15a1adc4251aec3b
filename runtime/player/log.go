package player

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
)

// lines is a log for people: "warn: the message (key=value, key=value)".
type lines struct {
	mu    *sync.Mutex
	w     io.Writer
	attrs []string
	group string
}

func newLog(w io.Writer) *slog.Logger { return slog.New(lines{mu: new(sync.Mutex), w: w}) }

func (lines) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (l lines) WithGroup(name string) slog.Handler {
	l.group += name + "."
	return l
}

func (l lines) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, a := range attrs {
		l.add(a)
	}
	return l
}

func (l *lines) add(a slog.Attr) bool {
	l.attrs = append(slices.Clip(l.attrs), l.group+a.Key+"="+a.Value.Resolve().String())
	return true
}

func (l lines) Handle(_ context.Context, r slog.Record) error {
	line := strings.ToLower(r.Level.String()) + ": " + r.Message
	if r.Attrs(l.add); l.attrs != nil {
		line += " (" + strings.Join(l.attrs, ", ") + ")"
	}
	var text strings.Builder
	for part := range strings.SplitSeq(line, "\n") { // a script's stack has several
		text.WriteString(diag.Printable(part) + "\n")
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := io.WriteString(l.w, text.String())
	return err
}
