package document

import (
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/resource"
)

// A scene may have any number of nodes, so an edit must cost what it changes and not
// what the scene holds. A document's properties are therefore a sheet, as it was read
// or set whole, under a patch of the nodes that differ from it. The two are put
// together only for those who ask for the header.

const nodesKey = "nodes"

// sheet is whole properties, and their nodes by id.
type sheet struct {
	value resource.Value
	nodes func() map[string]resource.Value
}

// patch holds nodes by a hash of their ids, so that its next version shares all
// buckets but those that change. An absent value takes a node of the sheet out.
type patch [256][]resource.Member

func bucketOf(id string) uint8 { return uint8(crc32.ChecksumIEEE([]byte(id))) }

// state is a document's properties at one time. It never changes.
type state struct {
	*sheet
	patch *patch
}

func stateOf(v resource.Value) state {
	return state{&sheet{v, sync.OnceValue(func() map[string]resource.Value {
		members := v.Get(nodesKey).Members
		nodes := make(map[string]resource.Value, len(members))
		for _, m := range members {
			nodes[m.Name] = m.Value
		}
		return nodes
	})}, new(patch)}
}

func position(bucket []resource.Member, id string) (int, bool) {
	return slices.BinarySearchFunc(bucket, id, func(m resource.Member, id string) int { return strings.Compare(m.Name, id) })
}

func (s state) node(id string) resource.Value {
	bucket := s.patch[bucketOf(id)]
	if i, ok := position(bucket, id); ok {
		return bucket[i].Value
	}
	return s.nodes()[id]
}

// with returns s with some nodes replaced.
func (s state) with(nodes []resource.Member) state {
	next := *s.patch
	var own [len(next)]bool
	for _, m := range nodes {
		if m.Value.IsZero() && m.Name == string(resource.RootID) && !s.nodes()[m.Name].IsZero() { // It stays, to end the list.
			m.Value = resource.CloseNode(resource.RootID, m.Value)
		}
		b := bucketOf(m.Name)
		if !own[b] {
			next[b], own[b] = slices.Clone(next[b]), true
		}
		i, patched := position(next[b], m.Name)
		switch differs := !m.Value.Equal(s.nodes()[m.Name]); {
		case patched && differs:
			next[b][i] = m
		case patched:
			next[b] = slices.Delete(next[b], i, i+1)
		case differs:
			next[b] = slices.Insert(next[b], i, m)
		}
	}
	return state{s.sheet, &next}
}

// differences yields the id of each node in which two states of one sheet differ.
func (s state) differences(t state, yield func(id string) bool) {
	for b, mine := range s.patch {
		theirs := t.patch[b]
		if len(mine) == len(theirs) && (len(mine) == 0 || &mine[0] == &theirs[0]) {
			continue
		}
		for _, m := range mine {
			if i, both := position(theirs, m.Name); (!both || !m.Value.Equal(theirs[i].Value)) && !yield(m.Name) {
				return
			}
		}
		for _, m := range theirs {
			if _, both := position(mine, m.Name); !both && !yield(m.Name) {
				return
			}
		}
	}
}

func (s state) equal(t state) bool {
	if s.sheet != t.sheet {
		rest := func(s state) resource.Value { return s.value.With(nodesKey, resource.Value{}) }
		return rest(s).Equal(rest(t)) && s.whole().Equal(t.whole())
	}
	same := true
	s.differences(t, func(string) bool {
		same = false
		return false
	})
	return same
}

// whole puts the sheet and the patch together. A node of the sheet stays where it
// is, and a new one goes where [resource.Mergeable] would put it.
func (s state) whole() resource.Value {
	var fresh []resource.Member
	replaced := map[string]resource.Value{}
	for _, bucket := range s.patch {
		for _, m := range bucket {
			if replaced[m.Name] = m.Value; s.nodes()[m.Name].IsZero() && m.Name != string(resource.RootID) {
				fresh = append(fresh, m)
			}
		}
	}
	if len(replaced) == 0 {
		return s.value
	}
	slices.SortFunc(fresh, func(a, b resource.Member) int { return strings.Compare(a.Name, b.Name) })
	const root = string(resource.RootID)
	stored := s.value.Get(nodesKey).Members
	nodes := resource.Value{Kind: resource.Object, Members: make([]resource.Member, 0, len(stored)+len(fresh)+1)}
	for _, m := range stored {
		for ; len(fresh) > 0 && (fresh[0].Name < m.Name || m.Name == root); fresh = fresh[1:] {
			nodes.Members = append(nodes.Members, fresh[0])
		}
		if v, ok := replaced[m.Name]; ok {
			m.Value = v
		}
		if !m.Value.IsZero() {
			nodes.Members = append(nodes.Members, m)
		}
	}
	if nodes.Members = append(nodes.Members, fresh...); s.nodes()[root].IsZero() {
		nodes.Members = append(nodes.Members, resource.Member{Name: root, Value: resource.CloseNode(resource.RootID, replaced[root])})
	}
	return s.value.With(nodesKey, nodes)
}

// Draft is a document at one time. It never changes, so it may go to another goroutine.
type Draft struct {
	// file is the header without its properties.
	file   *resource.Header
	state  state
	header func() *resource.Header
}

func newDraft(file *resource.Header, s state) *Draft {
	return &Draft{file, s, sync.OnceValue(func() *resource.Header {
		h := *file
		h.Properties = s.whole()
		return &h
	})}
}

// Header returns the header as it would be saved. For a scene whose nodes were
// edited, the first call takes time in proportion to all of them.
func (d *Draft) Header() *resource.Header { return d.header() }

// Imported returns the properties that lie below those that people wrote.
func (d *Draft) Imported() resource.Value { return d.file.Imported.Merge(d.file.Settings) }

// Node returns what people wrote of a scene's node, or an absent value.
func (d *Draft) Node(id resource.NodeID) resource.Value { return d.state.node(string(id)) }

// Since returns the nodes in which d differs from an earlier draft, which may be nil.
// It returns false where anything else may differ too.
func (d *Draft) Since(earlier *Draft) (ids []resource.NodeID, only bool) {
	if earlier == nil || earlier.file != d.file || earlier.state.sheet != d.state.sheet {
		return nil, false
	}
	d.state.differences(earlier.state, func(id string) bool {
		ids = append(ids, resource.NodeID(id))
		return true
	})
	return ids, true
}
