package document

import (
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// MaxSteps is how many steps can be undone.
const MaxSteps = 1000

// Store holds the open documents and their history.
type Store struct {
	// Changed, where set, hears of documents whose values or standing have changed.
	Changed func(documents []*Document)
	// Allow, where set, may refuse an edit of a document.
	Allow func(*Document) error

	registry   *resource.Registry
	documents  map[resource.GUID]*Document
	undo, redo []step
	// gesture is set between BeginGesture and EndGesture, and joining once its step is there.
	gesture, joining bool
}

// step is one thing that a person did.
type step struct {
	label   string
	changes []change
}

type change struct {
	document      *Document
	before, after state
}

// NewStore returns a store that checks edits against the types of a registry.
func NewStore(registry *resource.Registry) *Store {
	return &Store{registry: registry, documents: map[resource.GUID]*Document{}}
}

// Get returns an open document, or nil.
func (s *Store) Get(guid resource.GUID) *Document { return s.documents[guid] }

// Open returns the document of a file: the one that is open already, if there is one.
func (s *Store) Open(f File) *Document {
	d := s.documents[f.Header.GUID]
	if d == nil {
		d = &Document{Path: f.Path, disk: f.Header.Properties, stamp: f.stamp}
		d.startFrom(d.disk)
		d.draft = newDraft(bare(*f.Header), d.saved)
		s.documents[d.GUID()] = d
	}
	return d
}

// Trim closes the documents that are clean, not held, in no step of the history and not among keep.
func (s *Store) Trim(keep []*Document) {
	wanted := map[*Document]bool{}
	for _, d := range keep {
		wanted[d] = true
	}
	for _, st := range slices.Concat(s.undo, s.redo) {
		for _, c := range st.changes {
			wanted[c.document] = true
		}
	}
	maps.DeleteFunc(s.documents, func(guid resource.GUID, d *Document) bool {
		return !wanted[d] && !d.dirty && !d.saving && d.holds == 0 && !guid.IsZero()
	})
}

// Dirty returns the documents with unsaved changes, by path.
func (s *Store) Dirty() (dirty []*Document) {
	for _, d := range s.documents {
		if d.dirty {
			dirty = append(dirty, d)
		}
	}
	slices.SortFunc(dirty, func(a, b *Document) int { return strings.Compare(a.Path, b.Path) })
	return dirty
}

// Set gives the value at a path in each document what value returns for its position, as one
// step. An absent value takes the edit back. If any document refuses, none changes.
func (s *Store) Set(label string, documents []*Document, keys []string, value func(i int) resource.Value) error {
	var changes []change
	for i, d := range documents {
		after, err := d.revised(s.registry, keys, value(i))
		if err == nil && s.Allow != nil {
			err = s.Allow(d)
		}
		if err != nil {
			return err
		}
		changes = append(changes, change{d, d.draft.state, stateOf(after)})
	}
	s.do(label, changes)
	return nil
}

// SetNodes replaces what people wrote of some of a scene's nodes, each named by its id,
// as one step. An absent value takes one out. Its cost does not depend on the other
// nodes, and it checks nothing: package compose does.
func (s *Store) SetNodes(label string, d *Document, nodes []resource.Member) error {
	if s.Allow != nil {
		if err := s.Allow(d); err != nil {
			return err
		}
	}
	s.do(label, []change{{d, d.draft.state, d.draft.state.with(nodes)}})
	return nil
}

// BeginGesture makes the edits until EndGesture one step, as those of a drag are.
func (s *Store) BeginGesture() { s.gesture, s.joining = true, false }

// EndGesture ends a gesture. One that ended where it began leaves no step.
func (s *Store) EndGesture() {
	if s.joining && !slices.ContainsFunc(s.undo[len(s.undo)-1].changes, change.differs) {
		s.undo = s.undo[:len(s.undo)-1]
	}
	s.gesture, s.joining = false, false
}

// CancelGesture ends a gesture and takes its edits back, leaving nothing to redo.
func (s *Store) CancelGesture() {
	joined := s.joining
	if s.gesture, s.joining = false, false; joined {
		st := s.undo[len(s.undo)-1]
		s.undo = s.undo[:len(s.undo)-1]
		s.apply(st.changes, false)
	}
}

func (c change) differs() bool { return !c.before.equal(c.after) }

func (s *Store) do(label string, changes []change) {
	if changes = slices.DeleteFunc(changes, func(c change) bool { return !c.differs() }); len(changes) == 0 {
		return
	}
	if !s.joining {
		s.undo = append(s.undo[max(len(s.undo)-MaxSteps+1, 0):], step{label: label})
	}
	last := &s.undo[len(s.undo)-1]
	at := make(map[*Document]int, len(last.changes))
	for i, c := range last.changes {
		at[c.document] = i
	}
	for _, c := range changes {
		if i, ok := at[c.document]; ok {
			last.changes[i].after = c.after
		} else {
			last.changes = append(last.changes, c)
		}
	}
	s.redo, s.joining = nil, s.gesture
	s.apply(changes, true)
}

func (s *Store) apply(changes []change, forward bool) {
	documents := make([]*Document, len(changes))
	for i, c := range changes {
		if documents[i] = c.document; forward {
			c.document.set(c.after)
		} else {
			c.document.set(c.before)
		}
	}
	s.notify(documents)
}

func (s *Store) notify(documents []*Document) {
	if s.Changed != nil && len(documents) > 0 {
		s.Changed(documents)
	}
}

// Next returns the labels of the steps that Undo and Redo would take, empty where there is none.
func (s *Store) Next() (undo, redo string) {
	if len(s.undo) > 0 {
		undo = s.undo[len(s.undo)-1].label
	}
	if len(s.redo) > 0 {
		redo = s.redo[len(s.redo)-1].label
	}
	return undo, redo
}

// Undo takes the last step back, and returns the documents that it changed.
func (s *Store) Undo() []*Document { return s.move(&s.undo, &s.redo, false) }

// Redo takes the last undone step again, and returns the documents that it changed.
func (s *Store) Redo() []*Document { return s.move(&s.redo, &s.undo, true) }

func (s *Store) move(from, to *[]step, forward bool) (documents []*Document) {
	if s.EndGesture(); len(*from) == 0 {
		return nil
	}
	st := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, st)
	s.apply(st.changes, forward)
	for _, c := range st.changes {
		documents = append(documents, c.document)
	}
	return documents
}

// Discard gives documents what their files hold. That can be undone. Where a file
// was changed outside, undoing lays the changes over what it now holds, as Merge does.
func (s *Store) Discard(documents ...*Document) {
	var changes []change
	for _, d := range documents {
		mine := d.draft.state
		if d.Conflict() {
			mine = s.rebased(d)
		}
		changes = append(changes, change{d, mine, d.saved})
	}
	s.do("Discard changes", changes)
	s.notify(documents)
}

// Forget drops the unsaved changes and the history of a document whose file was
// deleted on purpose. Undo would otherwise make changes that can never be saved.
func (s *Store) Forget(d *Document) {
	s.rebase(d, d.disk)
	s.notify([]*Document{d})
}

// Merge ends a conflict by laying the unsaved changes over what the file now
// holds, as one step. Nothing is written until the document is saved.
func (s *Store) Merge(d *Document) {
	merged := s.rebased(d)
	s.do("Merge changes", []change{{d, d.saved, merged}})
	s.notify([]*Document{d})
}

// rebased starts a document afresh from its file, and returns that with the changes that it had.
func (s *Store) rebased(d *Document) state {
	base, mine := d.base, d.Header().Properties
	s.rebase(d, d.disk)
	return d.merged(base, mine, d.saved)
}

// rebase starts a document afresh. It leaves the history, since undoing an old
// step would silently take back what others have written since.
func (s *Store) rebase(d *Document, properties resource.Value) {
	s.EndGesture()
	d.startFrom(properties)
	d.set(d.saved)
	for _, steps := range []*[]step{&s.undo, &s.redo} {
		for i := range *steps {
			(*steps)[i].changes = slices.DeleteFunc((*steps)[i].changes, func(c change) bool { return c.document == d })
		}
		*steps = slices.DeleteFunc(*steps, func(st step) bool { return len(st.changes) == 0 })
	}
}

// Refresh follows the files of the open documents. A clean document takes what its
// file now holds. A dirty one takes what was imported, and keeps its changes.
func (s *Store) Refresh(state *project.State) {
	var changed []*Document
	s.registry = state.Registry // It knows what the project's shaders declare.
	for guid, d := range s.documents {
		e := state.Index.Get(guid)
		if d.saving || e != nil && e.Stamp() != 0 && e.Stamp() == d.stamp && e.Path == d.Path && !d.missing {
			continue
		}
		f, err := Read(state, guid)
		if err != nil {
			if !d.missing {
				d.missing, changed = true, append(changed, d)
			}
			continue
		}
		same := !d.missing && d.Path == f.Path && d.disk.Equal(f.Header.Properties) && sameImport(d.draft.file, f.Header)
		if d.stamp = f.stamp; same {
			continue
		}
		d.Path, d.draft, d.disk, d.missing = f.Path, newDraft(bare(*f.Header), d.draft.state), f.Header.Properties, false
		if !d.base.Equal(d.disk) && (!d.dirty || d.Header().Properties.Equal(d.disk)) {
			s.rebase(d, d.disk)
		}
		changed = append(changed, d)
	}
	s.notify(changed)
}

func sameImport(a, b *resource.Header) bool {
	return a.Imported.Equal(b.Imported) && a.Settings.Equal(b.Settings) && (a.Payload == nil) == (b.Payload == nil) && (a.Payload == nil || *a.Payload == *b.Payload)
}

// BeginSave returns the revisions that save documents, for project.Session.Save.
// Editing may go on meanwhile. EndSave must follow.
func (s *Store) BeginSave(documents []*Document) []project.Revision {
	revisions := make([]project.Revision, len(documents))
	for i, d := range documents {
		d.saving, d.written, revisions[i] = true, d.draft.state, d.revision()
	}
	return revisions
}

func (d *Document) revision() project.Revision {
	return project.Revision{GUID: d.GUID(), Was: d.base, Now: d.Header().Properties}
}

// EndSave takes the outcome of each revision. One that failed stays unsaved.
func (s *Store) EndSave(revisions []project.Revision, errs []error) {
	var documents []*Document
	for i, r := range revisions {
		d := s.documents[r.GUID]
		if d.saving = false; errs[i] == nil {
			d.base, d.disk, d.saved = r.Now, r.Now, d.written
			d.set(d.draft.state)
		}
		documents = append(documents, d)
	}
	s.notify(documents)
}
