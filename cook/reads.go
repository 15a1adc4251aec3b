package cook

import (
	"slices"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// reads returns the other resources that cooking e reads, in order of guid, and the
// guids that it would read if they were there. See [cooker.Cooker.Reads].
func (k *kitchen) reads(index *vfs.Index, e *vfs.Entry) (entries []*vfs.Entry, missing []resource.GUID) {
	r := k.recipes[e.Type]
	if r == nil || r.Reads == nil {
		return nil, nil
	}
	seen, all := map[resource.GUID]bool{e.GUID: true}, []*vfs.Entry{e}
	for i := 0; i < len(all); i++ { // The list grows meanwhile.
		for edge := range all[i].Edges {
			if seen[edge.GUID] || edge.Type == resource.TypeScene && !edge.Placed && i > 0 {
				continue
			}
			// A reference in an override has no type of its own.
			switch to := index.Get(edge.GUID); {
			case to == nil:
				seen[edge.GUID], missing = true, append(missing, edge.GUID)
			case slices.Contains(r.Reads, to.Type) && (to.Type != resource.TypeScene || edge.Type == to.Type):
				seen[edge.GUID], all = true, append(all, to)
			}
		}
	}
	slices.SortFunc(all[1:], func(a, b *vfs.Entry) int { return a.GUID.Compare(b.GUID) })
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
	for _, e := range a.reads {
		c = including(c, e.GUID, e.Type, e.Content())
	}
	return c
}

// load reads resources whole, as they were when a key was made from them.
func (k *kitchen) load(entries []*vfs.Entry, alloc func(size int) []byte) (inputs []cooker.Input, err error) {
	for _, e := range entries {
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
		entries, missing := m.reads(m.state.Index, e)
		if !e.Broken() && !among(e.GUID) && (slices.ContainsFunc(missing, among) || slices.ContainsFunc(entries, func(e *vfs.Entry) bool { return among(e.GUID) })) {
			readers = append(readers, e.GUID)
		}
	}
	return readers
}

func holds(sorted []resource.GUID, guid resource.GUID) bool {
	_, found := slices.BinarySearchFunc(sorted, guid, resource.GUID.Compare)
	return found
}
