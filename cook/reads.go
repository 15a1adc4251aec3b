package cook

import (
	"iter"
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A read is a resource that a cooker is given: the project's or, in a mod, the game's.
type read struct {
	guid resource.GUID
	typ  string
	// One of these is set.
	entry *vfs.Entry
	lent  *lent
}

func readOf(e *vfs.Entry) read { return read{guid: e.GUID, typ: e.Type, entry: e} }

func (r read) content() vfs.Content {
	if r.lent != nil {
		return r.lent.content
	}
	return r.entry.Content()
}

func (r read) edges() iter.Seq[resource.Edge] {
	if r.lent != nil {
		return slices.Values(r.lent.edges)
	}
	return r.entry.Edges
}

// reads returns the other resources that cooking e reads, in order of guid, and the
// guids that it would read if they were there. See [cooker.Cooker.Reads].
func (k *kitchen) reads(index *vfs.Index, e *vfs.Entry) (reads []read, missing []resource.GUID) {
	r := k.recipes[e.Type]
	if r == nil || r.Reads == nil {
		return nil, nil
	}
	seen, all := map[resource.GUID]bool{e.GUID: true}, []read{readOf(e)}
	for i := 0; i < len(all); i++ { // The list grows meanwhile.
		for edge := range all[i].edges() {
			if seen[edge.GUID] || edge.Type == resource.TypeScene && !edge.Placed && i > 0 {
				continue
			}
			// A reference in an override has no type of its own.
			wanted := func(typ string) bool {
				return slices.Contains(r.Reads, typ) && (typ != resource.TypeScene || edge.Type == typ)
			}
			if to := index.Get(edge.GUID); to != nil {
				if wanted(to.Type) {
					seen[edge.GUID], all = true, append(all, readOf(to))
				}
			} else if lent, ok := k.readOfGame(edge.GUID, wanted); ok {
				seen[edge.GUID], all = true, append(all, lent)
			} else {
				missing = append(missing, edge.GUID)
			}
		}
	}
	slices.SortFunc(all[1:], func(a, b read) int { return a.guid.Compare(b.guid) })
	return all[1:], missing
}

// including returns a content whose payload also stands for another resource.
func including(c vfs.Content, guid resource.GUID, typ string, other vfs.Content) vfs.Content {
	var w wire.Writer
	for _, part := range [][]byte{c.Payload.Hash[:], guid[:], other.Properties[:], other.Payload.Hash[:]} {
		w.Fixed(part)
	}
	w.Text(typ)
	c.Payload.Hash, c.Payload.Size = resource.HashOf(w), c.Payload.Size+other.Payload.Size
	return c
}

// content returns the hashes and the size of all that an action reads.
func (a *action) content() vfs.Content {
	c := a.entry.Content()
	for _, r := range a.reads {
		c = including(c, r.guid, r.typ, r.content())
	}
	return c
}

// load reads resources whole, as they were when a key was made from them.
func (k *kitchen) load(reads []read, alloc func(size int) []byte) (inputs []cooker.Input, err error) {
	for _, r := range reads {
		if r.lent != nil {
			if r.lent.err != nil {
				return nil, r.lent.err
			}
			inputs = append(inputs, r.lent.Input)
			continue
		}
		e := r.entry
		if e.Broken() {
			return nil, e.Problem()
		}
		f, err := k.open(e)
		if err != nil {
			return nil, err
		}
		payload := alloc(f.PayloadSize())
		err = f.ReadPayload(payload)
		if f.Close(); err != nil {
			return nil, err
		}
		inputs = append(inputs, cooker.Input{GUID: e.GUID, Type: e.Type, Properties: f.properties, Payload: payload})
	}
	return inputs, nil
}

// readers returns the resources whose cooking reads one of some guids, which are sorted.
func (m *onDemand) readers(guids []resource.GUID) (readers []resource.GUID) {
	among := func(guid resource.GUID) bool { return holds(guids, guid) }
	for i := 0; i < len(m.state.Index.Entries) && len(guids) > 0; i++ {
		e := &m.state.Index.Entries[i]
		reads, missing := m.reads(m.state.Index, e)
		if !e.Broken() && !among(e.GUID) && (slices.ContainsFunc(missing, among) || slices.ContainsFunc(reads, func(r read) bool { return among(r.guid) })) {
			readers = append(readers, e.GUID)
		}
	}
	return readers
}

func holds(sorted []resource.GUID, guid resource.GUID) bool {
	_, found := slices.BinarySearchFunc(sorted, guid, resource.GUID.Compare)
	return found
}
