package project

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

func keysOf(items []importer.Item) []resource.Key {
	keys := make([]resource.Key, len(items))
	for i, item := range items {
		keys[i] = keyOf(item)
	}
	return keys
}

// seedsOf returns ever more of a key.
func seedsOf(k resource.Key) []string {
	withContent := k.Name + "\x00" + k.Content
	return []string{k.Name, withContent, withContent + "\x00" + k.Stable + "\x00" + k.Traits}
}

// seeds returns, for each key, the least that tells it from the others.
func seeds(keys []resource.Key) []string {
	names, contents := map[string]int{}, map[string]int{}
	for _, k := range keys {
		names[k.Name]++
		contents[k.Content+k.Name]++
	}
	seeds := make([]string, len(keys))
	for i, k := range keys {
		switch {
		case names[k.Name] == 1:
			seeds[i] = k.Name
		case contents[k.Content+k.Name] == 1:
			seeds[i] = seedsOf(k)[1]
		default:
			seeds[i] = seedsOf(k)[2]
		}
	}
	return seeds
}

// firstGUID returns the guid that a new import tries first.
func (s *State) firstGUID(dest, typ, seed string) resource.GUID {
	return s.settings.ID.Derive(dest, typ, seed)
}

// newGUID returns g, or else the first guid derived from it that is not taken.
func (h *host) newGUID(g resource.GUID) resource.GUID {
	if h.dry {
		for h.keys[g] != (resource.Key{}) {
			g = g.Derive()
		}
		return g
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for h.guids[g] || h.Index.Get(g) != nil || h.referred()[g] {
		g = g.Derive()
	}
	h.guids[g] = true
	return g
}

// folder returns where a compound source's new resources go: beside its main one.
func (h *host) folder() string {
	if h.job.old != nil {
		return h.job.old.main().Folder()
	}
	return h.job.dest
}

// Identify implements importer.Host.
func (h *host) Identify(typ string, items []importer.Item) []resource.GUID {
	old := slices.DeleteFunc(slices.Clone(h.old), func(p *previous) bool { return p.Type != typ })
	// Things that cannot be told apart are paired in order, so give them the order in which their guids were derived.
	derived := map[resource.GUID]bool{}
	for _, p := range old {
		derived[p.GUID.Derive()] = true
	}
	slices.SortStableFunc(old, func(a, b *previous) int {
		return cmp.Or(compareBool(a.Origin.Orphan, b.Origin.Orphan), compareBool(derived[a.GUID], derived[b.GUID]))
	})
	before := make([]resource.Key, len(old))
	traits := map[string]string{}
	for _, p := range h.old {
		for _, part := range p.Origin.Parts {
			digest, rest, _ := strings.Cut(part, " ")
			traits[digest] = rest
		}
	}
	for i, p := range old {
		before[i] = p.Origin.Key
		before[i].Traits = traits[p.Origin.Part]
	}
	source := h.job.source
	if h.job.old != nil {
		source = h.job.old.Source
	}
	for _, r := range h.removals[source] {
		if r.Type == typ && !h.options.Replace {
			before = append(before, r.Key)
		}
	}
	keys := keysOf(items)
	was, doubts := match(before, keys)
	// A source's one scene is still its scene, however much has changed.
	if typ == resource.TypeScene && len(old) == 1 && len(keys) == 1 {
		was[0], doubts = 0, nil
	}
	h.doubt(typ, before, keys, doubts)
	guids, last := make([]resource.GUID, len(keys)), map[string]resource.GUID{}
	for i, seed := range seeds(keys) {
		if was[i] >= 0 && was[i] < len(old) {
			guids[i] = old[was[i]].GUID
			h.matched[guids[i]] = old[was[i]]
		} else {
			guids[i] = h.newGUID(cmp.Or(last[seed], h.firstGUID(h.folder(), typ, seed)))
			last[seed] = guids[i]
			h.unwanted[guids[i]] = was[i] >= 0
		}
		h.keys[guids[i]] = keys[i]
	}
	return guids
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func (h *host) doubt(what string, old, now []resource.Key, doubts []doubt) {
	for _, d := range doubts {
		h.job.notes = append(h.job.notes, diag.Warningf("import.doubt", "the %s %s is taken to be what was %s, although %s",
			what, quoted(now[d.now].Name), quoted(old[d.old].Name), d.reason).
			Fix("if that is wrong, give each a gibbon_id among its custom properties"))
	}
}

// IdentifyNodes implements importer.Host.
func (h *host) IdentifyNodes(items []importer.Item) []resource.NodeID {
	known := map[resource.NodeID]resource.Key{}
	taken := map[resource.NodeID]bool{}
	derived := map[resource.NodeID]bool{}
	next := func(id resource.NodeID) resource.NodeID { return resource.GUID{}.Derive(string(id)).NodeID() }
	for _, p := range h.old {
		for id, key := range p.Origin.Nodes {
			if !p.Origin.Orphan || !taken[id] {
				known[id], taken[id], derived[next(id)] = key, true, true
			}
		}
	}
	old := slices.SortedFunc(maps.Keys(known), func(a, b resource.NodeID) int {
		return cmp.Or(compareBool(derived[a], derived[b]), cmp.Compare(a, b))
	})
	before := make([]resource.Key, len(old))
	for i, id := range old {
		before[i] = known[id]
	}
	keys := keysOf(items)
	was, doubts := match(before, keys)
	h.doubt("node", before, keys, doubts)
	ids := make([]resource.NodeID, len(keys))
	h.nodes = make(map[resource.NodeID]resource.Key, len(keys))
	last := map[string]resource.NodeID{}
	for i, seed := range seeds(keys) {
		if was[i] >= 0 {
			ids[i] = old[was[i]]
		} else {
			// An object that is deleted and later restored gets its id again, and with it its overrides.
			id := cmp.Or(last[seed], resource.GUID{}.Derive("node", seed).NodeID())
			for taken[id] {
				id = next(id)
			}
			ids[i], taken[id], last[seed] = id, true, id
		}
		h.nodes[ids[i]] = keys[i]
	}
	return ids
}

// nodeKeys returns the keys of the nodes that an asset holds.
func (h *host) nodeKeys(a importer.Asset) map[resource.NodeID]resource.Key {
	keys := map[resource.NodeID]resource.Key{}
	for _, m := range a.Properties.Get("nodes").Members {
		if key, ok := h.nodes[resource.NodeID(m.Name)]; ok {
			keys[resource.NodeID(m.Name)] = key
		}
	}
	return keys
}

// place returns each asset's path. It also identifies the one asset of a source
// that is not compound.
func (h *host) place(assets []importer.Asset, compound bool) ([]string, error) {
	if len(assets) == 0 {
		return nil, diag.Errorf("source.empty", "it holds nothing to import")
	}
	if !compound {
		a := &assets[0]
		if i := slices.IndexFunc(h.old, func(p *previous) bool { return p.Type == a.Type }); i >= 0 {
			a.GUID, h.matched[h.old[i].GUID] = h.old[i].GUID, h.old[i]
			return []string{h.old[i].entry.Path}, nil
		}
		name, err := h.claim(h.job.dest, a.Type, h.job.source.Path)
		a.GUID = h.newGUID(h.firstGUID(name, a.Type, ""))
		return []string{name}, err
	}
	// Things of one name all take a suffix, so that the order in the file decides nothing.
	count := map[string]int{}
	for _, a := range assets {
		count[a.Type+fold(safeName(a.Name))]++
	}
	paths := make([]string, len(assets))
	for i, a := range assets {
		if p := h.matched[a.GUID]; p != nil {
			paths[i] = p.entry.Path
			continue
		}
		name := safeName(cmp.Or(a.Name, a.Type))
		if count[a.Type+fold(safeName(a.Name))] > 1 {
			name = suffixed(name, a.GUID.String())
		}
		var err error
		if paths[i], err = h.claim(path.Join(h.folder(), name), a.Type, a.GUID.String()); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// claim returns a free path for a new resource. It will not go round a file that
// cannot be read, which may well be this very resource.
func (h *host) claim(dest, typ, key string) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for ; ; dest = suffixed(dest, key) {
		name, free := h.names.claim(resource.FileName(dest, typ))
		if free {
			return name, nil
		}
		if e := h.Index.At(name); e != nil && e.GUID.IsZero() {
			d := e.Problem()
			return "", d.Fix("%s", strings.TrimPrefix(strings.TrimSuffix(d.Remedy, ", or import its source again")+", or delete it to import it afresh, which loses the references to it", ", or "))
		}
	}
}

// wanted returns the assets to write: those not removed on purpose, and what they need.
func (h *host) wanted(assets []importer.Asset, edges [][]resource.Edge) map[resource.GUID]bool {
	at := map[resource.GUID]int{}
	wanted := map[resource.GUID]bool{}
	var queue []int
	for i, a := range assets {
		if at[a.GUID] = i; !h.unwanted[a.GUID] {
			wanted[a.GUID], queue = true, append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, edge := range edges[queue[0]] {
			if i, ok := at[edge.GUID]; ok && !wanted[edge.GUID] {
				wanted[edge.GUID], queue = true, append(queue, i)
				h.job.notes = append(h.job.notes, diag.Notef("import.restored", "the removed %s %s is back, because %s needs it",
					assets[i].Type, quoted(assets[i].Name), quoted(assets[queue[0]].Name)))
			}
		}
	}
	return wanted
}
