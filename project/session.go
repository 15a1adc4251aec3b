package project

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/gibbon-engine/gibbon/disk"
)

// Session is a project that this process alone may change.
type Session struct {
	*State
	lock  *flock.Flock
	local *local
	// verified holds the stamps of the files whose payloads have been found sound.
	verified *stampSet
}

// Lock waits until no other process is changing the project, completes what an
// interrupted one left, and reads the project. Close the session when done.
func (p *Project) Lock(ctx context.Context) (*Session, error) {
	lock, err := p.LockFile(ctx, p.Abs(LocalDir+"/lock"))
	if err != nil {
		return nil, err
	}
	s := &Session{lock: lock, verified: p.loadVerified()}
	if err = p.area().Recover(); err == nil {
		s.State, err = p.read(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	if p.Locked != nil {
		p.Locked(p)
	}
	return s, nil
}

// LockFile waits for an exclusive lock on a file, saying so if it has to wait.
func (p *Project) LockFile(ctx context.Context, file string) (*flock.Flock, error) {
	if err := p.Disk.MkdirAll(filepath.Dir(file)); err != nil {
		return nil, err
	}
	lock := flock.New(file, flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		p.Report(Progress{Verb: "wait", Name: "another gibbon holds " + file})
		_, err = lock.TryLockContext(ctx, 20*time.Millisecond)
	}
	return lock, err
}

// Close saves the index and lets other processes in. The State stays readable.
func (s *Session) Close() error {
	s.Keep("index", s.Index.Save())
	if s.local != nil {
		s.Keep("sources", s.local.save())
	}
	s.Keep("verified", s.verified.save(s.Index))
	return s.lock.Close()
}

// change is a transaction on the project, with the settings as it will leave them.
type change struct {
	*disk.Transaction
	settings settingsFile
}

func (s *Session) begin() *change { return &change{s.area().Begin(), s.settings} }

// commit makes a change and brings the state up to date. Entries from before it
// must not be used afterwards.
func (s *Session) commit(ctx context.Context, c *change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if string(c.settings.text) != string(s.settings.text) {
		if err := c.Write(SettingsName, c.settings.text); err != nil {
			return err
		}
	}
	changed := c.Names()
	// What was saved by other hands since it was read must not be overwritten.
	for _, name := range changed {
		if e := s.Index.At(name); e != nil && !s.Index.Current(e) {
			return changedMeanwhile(name)
		}
		if name != SettingsName {
			continue
		}
		if text, err := os.ReadFile(s.Abs(name)); err != nil || string(text) != string(s.settings.text) {
			return changedMeanwhile(name)
		}
	}
	if err := c.Commit(); err != nil || len(changed) == 0 {
		return err
	}
	s.settings = c.settings
	if s.local != nil {
		s.local.changed = append(s.local.changed, changed...)
	}
	return s.refresh(context.WithoutCancel(ctx), changed)
}
