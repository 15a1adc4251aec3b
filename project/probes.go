package project

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Baked returns a scene's probes if they were baked from it as it is now, or else nil.
func (s *State) Baked(lit *LitScene) *resource.Probes {
	probes := new(resource.Probes)
	if _, err := properties(s, lit.Indirect.Probes.GUID, resource.TypeProbes, probes); err != nil || probes.Scene != lit.Hash {
		return nil
	}
	return probes
}

// LitScenes returns the scenes that have bounce light, each before those that place
// it. One that cannot be read is left out, and reported as that by a check.
func (s *State) LitScenes() (entries []*vfs.Entry) {
	c, g, placed := s.scenes(), s.Graph(), map[*vfs.Entry]int{}
	for i := range s.Index.Entries {
		if e := &s.Index.Entries[i]; e.Type == resource.TypeScene && e.Edited() { // No importer turns bounce light on.
			if lit, _ := c.lit(e); lit != nil {
				entries, placed[e] = append(entries, e), len(g.placed.Reach(NodeOf(e)).Nodes)
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b *vfs.Entry) int { return cmp.Compare(placed[a], placed[b]) })
	return entries
}

// StaleProbes reports each of some scenes whose probes were baked from something
// else. It reads only the scenes that lead to probes.
func (s *State) StaleProbes(scenes []*vfs.Entry) []diag.Diagnostic {
	return s.scenes().staleProbes(scenes)
}

func (c *scenes) staleProbes(scenes []*vfs.Entry) (problems []diag.Diagnostic) {
	s := c.state
	var baked []*vfs.Entry
	for i := range s.Index.Entries {
		if e := &s.Index.Entries[i]; e.Type == resource.TypeProbes {
			baked = append(baked, e)
		}
	}
	if baked == nil {
		return nil
	}
	users := s.Graph().Users().Reach(nodesOf(baked)...)
	for _, e := range scenes {
		if !users.Has(NodeOf(e)) {
			continue
		}
		lit, _ := c.lit(e) // What cannot be read, or is missing, is reported as that.
		if lit == nil {
			continue
		}
		if probes := s.Index.Get(lit.Indirect.Probes.GUID); slices.Contains(baked, probes) && s.Baked(lit) == nil {
			problems = append(problems, diag.Errorf("probes.stale", "its geometry, materials, lights or sky are not those that %s was baked from", probes.Path).
				In(e.Path).At("nodes.%s", lit.Node).Fix("run `gibbon bake`"))
		}
	}
	return problems
}

// SaveProbes stores what was baked from a scene, and has the scene use it. The
// scene's earlier probes are replaced, unless another resource refers to them too.
// It fails if the scene's light has changed since lit was made.
func (s *Session) SaveProbes(ctx context.Context, lit *LitScene, field *resource.ProbeField, tracer int) (*Changes, error) {
	changes, c := new(Changes), s.begin()
	defer c.Abort()
	scene, err := s.need(lit.Entry.GUID, resource.TypeScene)
	if err != nil {
		return changes.finish(err)
	}
	now, err := s.LitScene(scene)
	if err == nil && (now == nil || now.Hash != lit.Hash) {
		err = diag.Errorf("project.changed", "the scene changed while it was being baked").In(scene.Path).Fix("bake again")
	}
	payload, packErr := resource.Pack(field)
	if err := cmp.Or(err, packErr); err != nil {
		return changes.finish(err)
	}
	h := &resource.Header{GUID: resource.NewGUID(), Type: resource.TypeProbes, Properties: mustEncode(&resource.Probes{Scene: lit.Hash, Count: field.Len(), Tracer: tracer})}
	h.SetPayload(payload)
	var info Info
	if own := s.ownProbes(now); own != nil {
		info, h.GUID, err = InfoOf(own), own.GUID, s.Writable(own.Path)
		changes.Updated = []Info{info}
	} else {
		info = Info{GUID: h.GUID, Type: h.Type, Path: s.probesPath(scene)}
		info.Name = resource.Stem(info.Path, h.Type)
		changes.Added, changes.Updated = []Info{info}, []Info{InfoOf(scene)}
		err = cmp.Or(s.Writable(scene.Path), s.useProbes(c, now, h.GUID))
	}
	text, marshalErr := h.Marshal()
	if err = cmp.Or(err, marshalErr); err == nil {
		err = c.Write(info.Path, text, payload)
	}
	if err == nil {
		err = s.commit(ctx, c)
	}
	if err != nil {
		changes = new(Changes)
	}
	return changes.finish(err)
}

// ownProbes returns a scene's probes, if it alone refers to them.
func (s *State) ownProbes(lit *LitScene) *vfs.Entry {
	e := s.Index.Get(lit.Indirect.Probes.GUID)
	if e == nil || e.Type != resource.TypeProbes {
		return nil
	}
	if users := s.Graph().Users().Edges(NodeOf(e)); len(users) != 1 || users[0] != NodeOf(lit.Entry) {
		return nil
	}
	return e
}

// probesPath returns a free name beside a scene.
func (s *State) probesPath(scene *vfs.Entry) string {
	stem, names := path.Join(scene.Folder(), resource.Stem(scene.Path, scene.Type)), s.namespace()
	file, free := names.claim(resource.FileName(stem, resource.TypeProbes))
	for n := 2; !free; n++ {
		file, free = names.claim(resource.FileName(stem+"-"+strconv.Itoa(n), resource.TypeProbes))
	}
	return file
}

func (s *Session) useProbes(c *change, lit *LitScene, probes resource.GUID) error {
	keys := []string{"nodes", string(lit.Node)}
	if lit.listed {
		keys = append(keys, "components", resource.NodeIndirect)
	}
	return s.rewrite(c, lit.Entry, lit.Entry.Path, func(h *resource.Header) (err error) {
		h.Properties, err = Revised(h, append(keys, "probes"), mustEncode(&resource.Ref{GUID: probes}))
		return err
	})
}
