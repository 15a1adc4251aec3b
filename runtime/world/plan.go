package world

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A plan is a scene with all that it places, decoded on a worker so that making
// its nodes is only copying. It never changes, and all copies of the scene share it.
type plan struct {
	nodes []storedNode // depth first
	index map[resource.NodeID]int32
	// warnings are about what the scene asks for and does not get.
	warnings []diag.Diagnostic
	// partial is set where a placed scene could not be read, and stands empty.
	partial bool
}

type storedNode struct {
	ID, Scope  resource.NodeID
	Parent     int32
	Name, Type string
	Pose       space.Pose
	Matrix     *space.Transform
	Hidden     bool
	Signals    []resource.Connection
	Extras     resource.Value
	Animations []resource.Ref
	parts      []part
}

// A part is a stored component.
type part struct {
	typ   *Type
	value reflect.Value
}

func (s *storedNode) part(t *Type) reflect.Value {
	for _, p := range s.parts {
		if p.typ == t {
			return p.value
		}
	}
	return reflect.Value{}
}

// A planner reads one plan.
type planner struct {
	*plan
	types   *Types
	job     *asset.Job
	scenes  map[resource.GUID]sceneFile
	unknown map[string]bool
}

type sceneFile struct {
	*resource.Scene
	asset vfs.Asset
}

func (t *Types) readPlan(j *asset.Job) (*plan, error) {
	p := planner{plan: new(plan), types: t, job: j, scenes: map[resource.GUID]sceneFile{}, unknown: map[string]bool{}}
	placed, _, err := resource.Expand(j.Ref.GUID, p.load) // The cook has reported the orphans.
	if err != nil {
		return nil, err
	}
	p.nodes, p.index = make([]storedNode, len(placed)), make(map[resource.NodeID]int32, len(placed))
	var faults []diag.Diagnostic
	for i := range placed {
		n := &placed[i]
		p.nodes[i] = storedNode{ID: n.ID, Scope: n.Scope, Parent: int32(n.Parent), Animations: n.Animations}
		p.index[n.ID] = int32(i)
		if err := p.decode(n.ID, n.Properties, &p.nodes[i]); err != nil {
			faults = append(faults, p.blame(n.ID, err)...)
		}
	}
	for i := range p.nodes {
		for _, c := range p.nodes[i].Signals {
			if _, ok := p.index[resource.Resolve(p.nodes[i].Scope, c.To.ID)]; !ok && c.To.ID != "" {
				p.warn(p.nodes[i].ID, "its signal %q is connected to the node %s, which is not there", c.Signal, c.To.ID)
			}
		}
	}
	return p.plan, diag.Failures(diag.Sorted(faults))
}

func (p *planner) load(g resource.GUID) (*resource.Scene, error) {
	file, ref := sceneFile{asset: p.job.Asset}, resource.Ref{GUID: g}
	var err error
	if g != p.job.Ref.GUID {
		file.asset, err = p.job.Open(ref, resource.TypeScene)
	}
	if err == nil {
		file.Scene, err = asset.Unpack[resource.Scene](file.asset)
	}
	if err != nil && g != p.job.Ref.GUID {
		asset.Need(p.job, asset.Scenes, ref) // It fails again there, and the library reports it.
		file.Scene, p.partial, err = new(resource.Scene), true, nil
	}
	p.scenes[g] = file
	return file.Scene, err
}

func (p *planner) warn(id resource.NodeID, format string, args ...any) {
	p.warnings = append(p.warnings, diag.Warningf("scene.ignored", format, args...).In(p.job.Path).At("nodes.%s", id))
}

// decode fills in a node from its properties. An error's place is the field.
func (p *planner) decode(id resource.NodeID, properties resource.Value, s *storedNode) error {
	var n resource.Node
	if err := resource.Decode(properties, &n); err != nil {
		return err
	}
	s.Name, s.Type, s.Hidden, s.Extras = n.Name, n.Type, n.Hidden, n.Extras
	s.Pose = space.Pose{Translation: n.Translation, Rotation: space.Quat(n.Rotation).Unit(), Scale: n.Scale}
	if n.Matrix != nil {
		s.Matrix = new(space.FromMatrix(*n.Matrix))
	}
	if len(n.Signals) > 0 {
		for _, name := range slices.Sorted(maps.Keys(n.Signals)) {
			c := n.Signals[name]
			c.Signal = cmp.Or(c.Signal, name)
			s.Signals = append(s.Signals, c)
		}
	}
	add := func(name string, v resource.Value) error {
		t := p.types.byName[name]
		if t == nil {
			if p.job != nil && !p.unknown[name] { // An assembly has no job, and is not warned.
				p.unknown[name] = true
				p.warn(id, "this player has no node type or component %q, and passes over it", name)
			}
			return nil
		}
		if s.part(t).IsValid() {
			return fmt.Errorf("the node's type is %s already", name)
		}
		value, err := t.decode(v)
		s.parts = append(s.parts, part{t, value})
		return err
	}
	if n.Type != "" {
		if p.types.byName[n.Type] != nil && p.types.registry.NodeType(n.Type) == reflect.TypeFor[resource.Node]() {
			return below("type", fmt.Errorf("%s can only be one of a node's components", n.Type))
		}
		if err := add(n.Type, properties); err != nil {
			return err
		}
	}
	for _, m := range properties.Get("components").Members {
		if m.Value.Kind == resource.Null { // An override has taken it out.
			continue
		}
		if err := add(m.Name, m.Value); err != nil {
			return below("components."+m.Name, err)
		}
	}
	return nil
}

// below puts a path before the place of an error.
func below(path string, err error) diag.Diagnostic {
	d := diag.List(err, "resource.field")[0]
	return d.At("%s", strings.TrimSuffix(path+"."+d.Place, "."))
}

// blame names the file in which a node's bad field stands: the outermost that sets it.
func (p *planner) blame(id resource.NodeID, err error) []diag.Diagnostic {
	field := strings.Split(diag.List(err, "")[0].Place, ".")
	for file := p.scenes[p.job.Ref.GUID]; ; {
		first, rest, nested := strings.Cut(string(id), "/")
		var inner resource.Ref
		_ = resource.Decode(file.Nodes[resource.NodeID(first)].Get("scene"), &inner) // A bad one places nothing.
		if sets(file.Nodes[id], field) || p.scenes[inner.GUID].Scene == nil {
			return diag.List(file.asset.Fault(below("nodes."+string(id), err)), "")
		}
		if file, id = p.scenes[inner.GUID], resource.NodeID(rest); !nested {
			id = resource.RootID
		}
	}
}

// sets reports whether v gives the field at a path, or the list that holds it.
func sets(v resource.Value, path []string) bool {
	for ; len(path) > 0 && v.Kind == resource.Object; path = path[1:] {
		v = v.Get(path[0])
	}
	return !v.IsZero()
}
