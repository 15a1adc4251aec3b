package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/wire"
)

func (a Area) journal() string { return a.abs(path.Join(a.Stage, journalName)) }

func (a Area) encode(steps []step) []byte {
	var w wire.Writer
	for _, s := range steps {
		for _, text := range []string{s.from, s.to, s.fromWas, s.toWas} {
			w.Text(text)
		}
	}
	return w.Seal(journalTag)
}

// pending returns the steps of an interrupted commit that are still to be made.
func (a Area) pending() (steps []step, found bool) {
	data, err := os.ReadFile(a.journal())
	if err != nil {
		return nil, false
	}
	for r, _ := wire.Unseal(data, journalTag); r != ""; {
		s := step{r.Text(), r.Text(), r.Text(), r.Text()}
		local := filepath.IsLocal(s.from) && (s.to == "" || filepath.IsLocal(s.to))
		if now := a.look(s.from); local && (now == s.fromWas || now != "" && s.fromWas == staged) && (s.to == "" || a.look(s.to) == s.toWas) {
			steps = append(steps, s)
		}
	}
	return steps, true
}

// Interrupted reports whether a commit is under way or awaits Recover.
func (a Area) Interrupted() bool { return a.look(path.Join(a.Stage, journalName)) != "" }

// Resolve returns a function that says where to read a name so as to see an
// interrupted commit as complete. It suits readers that may not write.
func (a Area) Resolve() func(name string) string {
	steps, _ := a.pending()
	return func(name string) string {
		if i := slices.IndexFunc(steps, func(s step) bool { return s.to == name }); i >= 0 {
			name = steps[i].from
		}
		return a.abs(name)
	}
}

// Recover completes an interrupted commit, and drops what an interrupted
// transaction staged. Call it before Begin.
func (a Area) Recover() error {
	if steps, found := a.pending(); found {
		err := a.apply(steps)
		if err == nil {
			err = a.Disk.Remove(a.journal())
		}
		if err != nil {
			return unfinished(err)
		}
	}
	entries, err := os.ReadDir(a.abs(a.Stage))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, e := range entries {
		if err := a.Disk.Remove(a.abs(path.Join(a.Stage, e.Name()))); err != nil {
			return err
		}
	}
	return cmp.Or(err, a.Disk.Remove(a.abs(a.Stage)))
}
