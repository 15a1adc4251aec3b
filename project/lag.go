package project

// An import replaces resources, so it must not run on a source that is older than they
// are. A record lists the source's earlier versions and the parts that those gave. What
// it does not list may be newer, and is replaced only if the source is named.

import (
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// How many of a source's past versions, and of its past parts, are known to be past.
const maxEarlier, maxReplaced = 64, 256

// lag returns the error of a source that lags, where that shows without importing it.
func (b *batch) lag(j *job, k known, hashes hashes) error {
	h, err := b.Header(k.main())
	if err != nil || h.Origin == nil {
		return nil //nolint:nilerr // The import reports it, or mends it.
	}
	now := resource.Record{Files: map[string]resource.Hash{}}
	now.Hash, _ = hashes.of(k.Path)
	for file := range k.origin.Files {
		now.Files[file], _ = hashes.of(path.Join(path.Dir(k.Path), file))
	}
	_, err = b.history(j, &h.Origin.Record, digestOf(&now))
	return err
}

// history returns the digests that the source has had before this one. It
// refuses a source that is one of them because its resources have moved on
// without it, as when a teammate commits an import and not the file.
func (b *batch) history(j *job, before *resource.Record, digest string) ([]string, error) {
	last := digestOf(before)
	if last == digest || before.Hash.IsZero() {
		return before.Earlier, nil
	}
	wentBack := b.local.seen()[j.old.Path] == last
	if slices.Contains(before.Earlier, digest) && !wentBack && !j.forced {
		return nil, diag.Errorf("source.lags", "it is an older version than the one that %s was imported from", j.old.main().Path).
			Fix("get the newer source, or go back to this one with `gibbon import %s`", typedWord(j.name()))
	}
	earlier := slices.DeleteFunc(slices.Concat([]string{last}, before.Earlier), func(d string) bool { return d == digest })
	return earlier[:min(len(earlier), maxEarlier)], nil
}

// supersede returns the parts that are past once these headers are stored. It refuses
// to replace a resource from an import that the record does not know.
func (h *host) supersede(before *resource.Record, headers []*resource.Header) (replaced []string, err error) {
	current, recorded := map[string]bool{}, map[string]bool{}
	for _, header := range headers {
		current[header.Origin.Part] = true
	}
	past := slices.Concat(before.Parts, before.Replaced)
	if before.Merged() {
		past = nil
	}
	for _, part := range past {
		digest, _, _ := strings.Cut(part, " ")
		if !current[digest] && !recorded[digest] && len(replaced) < maxReplaced {
			replaced = append(replaced, digest)
		}
		recorded[digest] = true
	}
	for _, p := range h.old {
		switch part := p.Origin.Part; {
		case h.job.forced || p.Origin.Orphan || part == "" || current[part] || recorded[part]:
		case before.Hash.IsZero():
			return nil, diag.Errorf("source.lags", "the record of its last import is lost, and it may be older than %s, which it would replace", p.entry.Path).
				Fix("restore the missing resource from version control, or take this version with `gibbon import %s`", typedWord(h.job.name()))
		default:
			return nil, diag.Errorf("source.lags", "it would replace %s, which came from another version of it that may be newer", p.entry.Path).
				Fix("get the source that has that work, or take this version with `gibbon import %s`", typedWord(h.job.name()))
		}
	}
	return replaced, nil
}

// stray returns a resource that is from another import than the record's, or nil.
func (k known) stray() *vfs.Entry {
	for _, e := range k.entries {
		if _, listed := slices.BinarySearch(k.origin.Parts, e.Part()); !listed && !e.Orphan() && e.Part() != "" {
			return e
		}
	}
	return nil
}

// mixtures reports the models whose resources come from different imports, and
// whose sources are not at hand to put that right.
func (b *batch) mixtures() (problems []diag.Diagnostic) {
	const remedy = "import the source, or restore all its resources from one commit"
	for _, source := range b.sources().list {
		k := known{source, source.main().Import()}
		if j := b.jobs[composed(k.Source)]; k.origin.Hash.IsZero() || j != nil && j.file != "" {
			continue
		}
		if e := k.stray(); e != nil && len(k.origin.Parts) == 0 {
			problems = append(problems, diag.Warningf("source.mixed", "it is a merge of two imports of %s, whose resources may not fit", k.Path).In(k.main().Path).Fix(remedy))
		} else if e != nil {
			problems = append(problems, diag.Warningf("source.mixed", "it came from another version of %s than %s did, so the two may not fit", k.Path, k.main().Path).
				In(e.Path).Fix(remedy))
		}
	}
	return problems
}
