package asset

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

const keptOutcome = "the last good version stays"

type reload struct {
	catalog vfs.Catalog
	changed []resource.GUID
}

// Reload makes the next Update switch to another catalog, unless that is nil,
// and read again the assets that changed and those that had failed. Each keeps
// its value until the new one is whole. Reload may be called from any goroutine.
// The old catalog must stay open, since unchanged assets still stream from it.
func (l *Library) Reload(catalog vfs.Catalog, changed ...resource.GUID) {
	l.queue.mu.Lock()
	l.queue.reloads = append(l.queue.reloads, reload{catalog, slices.Clone(changed)})
	l.queue.mu.Unlock()
	l.queue.notify()
}

func (l *Library) applyReloads() {
	l.queue.mu.Lock()
	reloads := l.queue.reloads
	l.queue.reloads = nil
	l.queue.mu.Unlock()
	if len(reloads) == 0 {
		return
	}
	changed := map[resource.GUID]bool{}
	for _, r := range reloads {
		if r.catalog != nil {
			l.catalog = r.catalog
		}
		for _, guid := range r.changed {
			changed[guid] = true
		}
	}
	for _, e := range l.entries {
		// What a worker is reading may come from files that are gone, and what it opens is not known yet.
		reading := e.attempt != nil && !e.attempt.uploaded
		opened := e.opened
		if e.attempt != nil && !reading {
			opened = e.attempt.job.opened
		}
		if reading && len(changed) > 0 || e.err != nil || changed[e.key.ref.GUID] || slices.ContainsFunc(opened, func(g resource.GUID) bool { return changed[g] }) {
			l.start(e)
		}
	}
}

// relink brings each asset up to the versions of those that it needs.
func (l *Library) relink() {
	for l.stale {
		l.stale = false
		for _, e := range l.entries {
			if !slices.ContainsFunc(e.needs, func(need *entry) bool { return need.version > e.version }) {
				continue
			}
			if err := e.content.current().link(); err != nil {
				// The value still refers to what is about to be destroyed.
				e.err = l.Fault(e.key.ref, err)
				l.report(e.key, e.err, e.content.outcome())
				l.replace(e, e.content.placeholder(), Failed)
				l.release(e.needs...)
				e.needs = nil
			}
			l.version++
			e.version, l.stale = l.version, true
		}
	}
}

// reportVanished reports the assets that a reload did not find, once all else
// has reloaded. Most were removed along with their last use, which is no fault.
func (l *Library) reportVanished() {
	if !l.progress.Idle() {
		return
	}
	for _, e := range l.vanished {
		if !e.gone && e.err != nil {
			l.report(e.key, e.err, keptOutcome)
		}
	}
	l.vanished = nil
}
