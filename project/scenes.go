package project

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/work"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// scenes loads scenes by guid, each once.
type scenes struct {
	state  *State
	loaded map[resource.GUID]*resource.Scene
}

func (s *State) scenes() *scenes { return &scenes{s, map[resource.GUID]*resource.Scene{}} }

// manyNodes is the size from which a scene is worth a look at the graph, to read what it places side by side.
const manyNodes = 64

func (c *scenes) load(g resource.GUID) (*resource.Scene, error) {
	if scene := c.loaded[g]; scene != nil {
		return scene, nil
	}
	e, err := c.state.need(g, resource.TypeScene)
	if err != nil {
		return nil, err
	}
	scene, err := c.read(e)
	if err == nil {
		c.add(g, scene)
	}
	return scene, err
}

func (c *scenes) read(e *vfs.Entry) (*resource.Scene, error) {
	h, err := c.state.Header(e)
	if err != nil {
		return nil, err
	}
	scene := new(resource.Scene)
	return scene, diag.In(e.Path, "resource.field", resource.Decode(h.Effective(), scene))
}

// add keeps a scene and, if it is large, reads ahead those that it places.
func (c *scenes) add(g resource.GUID, scene *resource.Scene) {
	c.loaded[g] = scene
	e := c.state.Index.Get(g)
	if e == nil || len(scene.Nodes) < manyNodes {
		return
	}
	graph := c.state.Graph()
	due := slices.DeleteFunc(graph.Entries(graph.placed.Edges(NodeOf(e))), func(e *vfs.Entry) bool {
		return e.Type != resource.TypeScene || c.loaded[e.GUID] != nil
	})
	read := make([]*resource.Scene, len(due))
	work.NewPool(c.state.Workers).Each(len(due), func(i int) {
		if scene, err := c.read(due[i]); err == nil { // What fails does so again when it is needed.
			read[i] = scene
		}
	})
	for i, scene := range read {
		if scene != nil && c.loaded[due[i].GUID] == nil {
			c.add(due[i].GUID, scene)
		}
	}
}

// need returns the resource with a guid and a type, or the fault of what refers to it.
func (s *State) need(g resource.GUID, typ string) (*vfs.Entry, error) {
	e := s.Index.Get(g)
	if e != nil && e.Type == typ {
		return e, nil
	}
	faults := s.Graph().Faults
	if i := slices.IndexFunc(faults, func(f Fault) bool { return f.Edge.GUID == g }); i >= 0 {
		return nil, faults[i].Diagnostic()
	}
	return nil, diag.Errorf("ref.dangling", "there is no %s with the guid %s", typ, g)
}

// expand returns the nodes of a scene, as its header has it and not its file.
func (c *scenes) expand(h *resource.Header) ([]resource.Placed, error) {
	if err := c.adopt(h); err != nil {
		return nil, err
	}
	nodes, _, err := resource.Expand(h.GUID, c.load)
	return nodes, c.explain(h, err)
}

// check returns the error that expand would.
func (c *scenes) check(h *resource.Header) error {
	if err := c.adopt(h); err != nil {
		return err
	}
	return c.explain(h, resource.CheckPlacing(h.GUID, c.load))
}

func (c *scenes) adopt(h *resource.Header) error {
	scene := new(resource.Scene)
	err := resource.Decode(h.Effective(), scene)
	if err == nil {
		c.add(h.GUID, scene)
	}
	return err
}

// explain prefers a loop that the graph knows, by its paths, to a failure to expand.
func (c *scenes) explain(h *resource.Header, err error) error {
	s := c.state
	if e := s.Index.Get(h.GUID); err != nil && e != nil {
		reach := s.Graph().From(e)
		for _, loop := range s.Graph().Loops() {
			if reach.Has(NodeOf(loop[0])) {
				return loop.Diagnostic()
			}
		}
	}
	return err
}

// orphanedNodes reports the overrides, references and added nodes, in changed scenes and in
// those that place them, which name a node that is gone, and the slips of the hand in them.
func (c *scenes) orphanedNodes(changed []*vfs.Entry) (problems []diag.Diagnostic) {
	if len(changed) == 0 {
		return nil
	}
	s, g := c.state, c.state.Graph()
	for _, e := range g.Entries(g.Users().Reach(nodesOf(changed)...).Nodes) {
		if e.Type != resource.TypeScene || !e.Edited() {
			continue
		}
		nodes, orphans, _ := resource.Expand(e.GUID, c.load) // What cannot be expanded is reported as that.
		problems = append(problems, slices.Concat(c.lostReferences(e, nodes), c.misspeltNodes(e, nodes))...)
		for _, o := range orphans {
			if o.Scene != e.GUID {
				continue
			}
			d := diag.Warningf("scene.orphan", "its parent %s is gone, so it hangs from the nearest node that is left", o.Missing).Fix("restore that node, or give this another parent")
			if o.Node == o.Missing {
				d = diag.Warningf("scene.orphan", "the node that this overrides is gone; the override is kept, and has no effect").
					Fix("restore the node, or delete the override: `gibbon set SCENE nodes.%s=`", o.Node)
			} else if found := named(nodes, string(o.Missing)); len(found) == 1 {
				d = d.Fix("a file names a parent by its id, which for %s is %s", o.Missing, found[0].ID)
			}
			problems = append(problems, d.In(e.Path).At("nodes.%s", o.Node))
		}
		if e.Source().Path != "" {
			problems = append(problems, s.orphanedEdits(e)...)
		}
		problems = append(problems, c.belowDeleted(e)...)
	}
	return problems
}

// belowDeleted reports the nodes whose parent was deleted without them, as on another branch.
func (c *scenes) belowDeleted(e *vfs.Entry) (problems []diag.Diagnostic) {
	scene := c.loaded[e.GUID]
	if scene == nil {
		return nil
	}
	for id, node := range scene.Nodes {
		owner, _, _ := strings.Cut(node.Get("parent").Text, "/")
		parent := scene.Nodes[resource.NodeID(owner)]
		if !resource.Removed(parent) || len(resource.OpenNode(parent).Members) > 1 || resource.Removed(node) {
			continue
		}
		if h, err := c.state.Header(e); err == nil && h.Imported.Get("nodes", owner).IsZero() {
			problems = append(problems, diag.Warningf("scene.orphan", "the parent of %s was deleted, so it is kept but left out", cmp.Or(node.Get("name").Text, "this node")).
				In(e.Path).At("nodes.%s", id).Fix("give it another parent, or delete it"))
		}
	}
	return diag.Sorted(problems)
}

// lostReferences reports the references in a scene's file to nodes that it no longer has.
func (c *scenes) lostReferences(e *vfs.Entry, nodes []resource.Placed) (problems []diag.Diagnostic) {
	present := sync.OnceValue(func() map[resource.NodeID]bool {
		ids := make(map[resource.NodeID]bool, len(nodes))
		for _, n := range nodes {
			ids[n.ID] = true
		}
		return ids
	})
	for _, n := range nodes {
		c.loaded[e.GUID].Nodes[n.ID].RemapNodes(func(id resource.NodeID) resource.NodeID {
			if !present()[resource.Resolve("", id)] {
				problems = append(problems, diag.Warningf("scene.orphan", "%s refers to the node %s, which is gone", cmp.Or(n.Properties.Get("name").Text, "it"), id).
					In(e.Path).At("nodes.%s", n.ID).Fix("restore that node, or change the reference"))
			}
			return id
		})
	}
	return problems
}

// orphanedEdits reports the edits of an imported scene to nodes that its source has lost.
func (s *State) orphanedEdits(e *vfs.Entry) (problems []diag.Diagnostic) {
	h, err := s.Header(e)
	if err != nil || h.Origin == nil {
		return nil
	}
	for _, m := range h.Properties.Get("nodes").Members {
		id := resource.NodeID(m.Name)
		if _, imported := h.Origin.Nodes[id]; !imported && id != resource.RootID && !strings.Contains(m.Name, "/") && m.Value.Get("name").IsZero() {
			problems = append(problems, diag.Warningf("scene.orphan", "%s no longer has the node that was edited here; the edit is kept", h.Origin.Source).
				In(e.Path).At("nodes.%s", id).Fix("restore the node, or delete this entry"))
		}
	}
	return problems
}

// CheckScenes checks what scenes set on the nodes that they place against those nodes'
// types, which a scene's own file does not say, and reports what the changed ones leave orphans.
func (s *State) CheckScenes(scenes, changed []*vfs.Entry) []diag.Diagnostic {
	c := s.scenes()
	return append(c.checkOverrides(scenes), c.orphanedNodes(changed)...)
}

func (c *scenes) checkOverrides(entries []*vfs.Entry) (problems []diag.Diagnostic) {
	s := c.state
	for _, e := range entries {
		if e.Type != resource.TypeScene || !e.Edited() || len(s.Graph().placed.Edges(NodeOf(e))) == 0 {
			continue
		}
		nodes, _, err := resource.Expand(e.GUID, c.load)
		for _, d := range diag.List(err, "") {
			if d.Code == "limit.nodes" { // The rest are reported as faults of the graph.
				problems = append(problems, d.In(e.Path))
			}
		}
		touched := resource.Value{Kind: resource.Object}
		for _, n := range nodes {
			if own, ok := c.loaded[e.GUID].Nodes[n.ID]; ok && (strings.Contains(string(n.ID), "/") || !own.Get("scene").IsZero()) {
				touched.Members = append(touched.Members, resource.Member{Name: string(n.ID), Value: n.Properties.With("parent", resource.Value{})})
			}
		}
		_, edges, err := s.Registry.Bind(e.Type, resource.Value{}.With("nodes", touched))
		problems = append(problems, diag.List(diag.In(e.Path, "", err), "")...)
		for _, edge := range edges {
			if to := s.Index.Get(edge.GUID); to != nil && !Fits(to.Type, edge.Type) {
				problems = append(problems, Fault{From: e, Edge: edge, To: to}.Diagnostic())
			}
		}
	}
	return problems
}

// withoutSpentNodes returns a scene's own properties without the entries whose edits
// were all taken back, and whose nodes the next import no longer gives.
func withoutSpentNodes(h *resource.Header, next resource.Value) resource.Value {
	nodes := h.Properties.Get("nodes")
	kept := slices.DeleteFunc(slices.Clone(nodes.Members), func(m resource.Member) bool {
		return len(resource.OpenNode(m.Value).Members) == 0 && !h.Imported.Get("nodes", m.Name).IsZero() && next.Get("nodes", m.Name).IsZero()
	})
	if len(kept) == len(nodes.Members) {
		return h.Properties
	}
	nodes.Members = kept
	return h.Properties.With("nodes", nodes)
}
