package editor

import (
	"context"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/workspace"
)

// gameLog takes a game's lines, from any goroutine, to the console. A flood of them is one change of it.
type gameLog struct {
	post func(func())
	log  *workspace.Log
	// wanted ends with the game, after which the reading that it cancels is no news.
	wanted context.Context

	mu      sync.Mutex
	waiting []diag.Diagnostic
}

// Write takes one whole message, which starts with its level.
func (l *gameLog) Write(message []byte) (int, error) {
	level, text, _ := strings.Cut(strings.TrimSpace(string(message)), ": ")
	d := diag.Notef("game", "%s", text)
	if severity, ok := map[string]diag.Severity{"error": diag.Error, "warn": diag.Warning}[level]; ok {
		d.Severity = severity
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == workspace.MaxLines || l.wanted.Err() != nil && strings.Contains(text, context.Canceled.Error()) {
		return len(message), nil
	}
	if l.waiting = append(l.waiting, d); len(l.waiting) == 1 {
		l.post(func() {
			l.mu.Lock()
			lines := l.waiting
			l.waiting = nil
			l.mu.Unlock()
			l.log.Add(lines...)
		})
	}
	return len(message), nil
}
