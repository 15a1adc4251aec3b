package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/resource"
)

// orderStep leaves room between siblings, so that most moves change one node.
const orderStep = 10

// Add makes a node with some properties the last child of another, and selects it.
// Where a sibling has the name, it gets a number.
func (s *Scene) Add(parent *Node, name string, properties resource.Value) (*Node, error) {
	return s.add("Add "+name, parent, name, properties, nil)
}

// Place adds a node that shows a mesh, or plays a sound, at a point of the scene's space.
func (s *Scene) Place(parent *Node, name, typ string, guid resource.GUID, at space.Vec) (*Node, error) {
	var properties resource.Value
	switch typ {
	case resource.TypeMesh:
		properties = properties.With(keyType, resource.Text(resource.NodeMesh)).With("mesh", Ref(guid))
	case resource.TypeAudio:
		properties = properties.With(keyType, resource.Text(resource.NodeSound)).With("clip", Ref(guid))
	default:
		return nil, diag.Errorf("resource.type", "a %s cannot be placed in a scene", typ).In(s.Document.Path)
	}
	return s.add("Place "+name, parent, name, properties, &at)
}

// Placeable reports whether [Scene.Place] or [Scene.Instantiate] takes the assets of a type.
func Placeable(typ string) bool {
	return typ == resource.TypeScene || typ == resource.TypeMesh || typ == resource.TypeAudio
}

// Instantiate adds a node that places another scene at a point of this one's space.
func (s *Scene) Instantiate(parent *Node, name string, prefab *Prefab, at space.Vec) (*Node, error) {
	if prefab.Err != nil {
		return nil, diag.In(s.Document.Path, "failed", prefab.Err)
	}
	s.Supply(prefab)
	return s.add("Place "+name, parent, name, resource.Value{}.With(keyScene, Ref(prefab.GUID)), &at)
}

func (s *Scene) add(label string, parent *Node, name string, properties resource.Value, at *space.Vec) (*Node, error) {
	e := s.begin(parent)
	if e.err != nil {
		return nil, e.commit(label)
	}
	id := e.freshID()
	v := resource.Value{}.With(keyName, resource.Text(namesBelow(parent).free(name))).Merge(properties)
	prefab := s.prefabs[placedBy(v)]
	if at != nil {
		local := parent.World().Inverse().Point(*at)
		if local != (space.Vec{}) || prefab != nil && !prefab.nodes[0].Properties.Get(keyTranslation).IsZero() {
			v = v.With(keyTranslation, e.numbers(local[:], 1e-6))
		}
	}
	e.check(id, v)
	e.written[id] = seated(v, parent.ID, e.makeRoom(parent.Children(), len(parent.Children()), 1)[0])
	if err := e.commit(label); err != nil {
		return nil, err
	}
	s.Select(s.Node(id))
	return s.Node(id), nil
}

// seated returns a new node's properties with its parent and its order.
func seated(v resource.Value, parent resource.NodeID, order int) resource.Value {
	if v = v.With(keyParent, resource.Value{}); parent != resource.RootID {
		v = v.With(keyParent, resource.Text(string(parent)))
	}
	// An instance would otherwise have the order of its scene's root.
	if v = v.With(keyOrder, resource.Value{}); order != 0 || !placedBy(v).IsZero() {
		v = v.With(keyOrder, form.NumberValue(float64(order)))
	}
	return v
}

func (e *edit) freshID() resource.NodeID {
	for {
		if id := e.NewID(); e.nodes[id] == nil && e.written[id].IsZero() {
			return id
		}
	}
}

// names is the names that are taken among siblings.
type names struct {
	siblings []*Node
	// last holds, by a name without its number, the highest number that it has. The bare name is the first.
	last map[string]int
}

func namesBelow(parent *Node) *names { return &names{parent.Children(), map[string]int{}} }

// free takes a name, with the next number if a sibling has it.
func (t *names) free(name string) string {
	stem := name
	if i := strings.LastIndexByte(name, ' '); i > 0 && name[i+1:] != "" && strings.Trim(name[i+1:], "0123456789") == "" {
		stem = name[:i]
	}
	last, taken := t.last[stem]
	for i := 0; t.last[stem] == 0 && i < len(t.siblings); i++ {
		if rest, ok := strings.CutPrefix(t.siblings[i].Name, stem); ok && (rest == "" || rest[0] == ' ') {
			number, _ := strconv.Atoi(strings.TrimPrefix(rest, " ")) // Without one it is the first.
			last, taken = max(last, number, 1), taken || t.siblings[i].Name == name
		}
	}
	if !taken {
		return name
	}
	t.last[stem] = last + 1
	return stem + " " + strconv.Itoa(last+1)
}

// makeRoom returns the orders for so many nodes at a position among siblings. Where they
// do not fit between the neighbours, the siblings on the side that has fewer give way.
func (e *edit) makeRoom(siblings []*Node, at, count int) []int {
	first, step := 0, orderStep
	switch {
	case len(siblings) == 0:
	case at == len(siblings):
		first = siblings[at-1].order + step
	case at == 0:
		first = siblings[0].order - count*step
	case siblings[at].order-siblings[at-1].order > count:
		step = (siblings[at].order - siblings[at-1].order) / (count + 1)
		first = siblings[at-1].order + step
	case at > len(siblings)/2:
		first = siblings[at-1].order + step
		for next := first + count*step; at < len(siblings) && siblings[at].order <= next-step; at, next = at+1, next+step {
			e.set(siblings[at], keyOrder, form.NumberValue(float64(next)))
		}
	default:
		first = siblings[at].order - count*step
		for next := first - step; at > 0 && siblings[at-1].order >= next+step; at, next = at-1, next-step {
			e.set(siblings[at-1], keyOrder, form.NumberValue(float64(next)))
		}
	}
	orders := make([]int, count)
	for i := range orders {
		orders[i] = first + i*step
	}
	return orders
}

// CanMove returns why [Scene.Move] would refuse, or nil.
func CanMove(nodes []*Node, parent *Node) error {
	for _, n := range Tops(nodes) {
		switch {
		case n.Holds(parent):
			return diag.Errorf("scene.parent", "%s cannot be put below itself", n.Title())
		case n.Owner != nil && n.Parent != parent:
			return diag.Errorf("scene.parent", "%s is part of a placed scene, which decides its parent", n.Title()).Fix("open that scene, or make it local")
		}
	}
	return nil
}

// Move makes nodes the children of a parent, before one of its children or, for nil, last. They stay where they are in the world.
func (s *Scene) Move(nodes []*Node, parent, before *Node) error {
	e := s.begin(append([]*Node{parent}, nodes...)...)
	if e.refuse(CanMove(nodes, parent)); e.err != nil {
		return e.commit("")
	}
	nodes = Tops(nodes)
	moving := map[*Node]bool{}
	for _, n := range nodes {
		moving[n] = true
	}
	var siblings []*Node
	at := -1
	for _, n := range parent.Children() {
		if n == before {
			at = len(siblings)
		}
		if !moving[n] {
			siblings = append(siblings, n)
		}
	}
	if at < 0 {
		at = len(siblings)
	}
	if slices.Equal(parent.Children(), slices.Concat(siblings[:at], nodes, siblings[at:])) {
		return nil
	}
	label := "Reorder"
	for i, order := range e.makeRoom(siblings, at, len(nodes)) {
		n := nodes[i]
		if e.set(n, keyOrder, form.NumberValue(float64(order))); n.Parent != parent {
			e.set(n, keyParent, resource.Text(string(parent.ID)))
			e.keepWorld(n, parent)
			label = "Reparent"
		}
	}
	return e.commit(label)
}

// Delete takes out nodes and all below them. One that is imported or placed is marked as removed.
func (s *Scene) Delete(nodes []*Node) error {
	e := s.begin(nodes...)
	for _, n := range Tops(nodes) {
		if n.Parent == nil {
			e.refuse(diag.Errorf("scene.root", "a scene's root cannot be deleted"))
			break
		}
		e.erase(n)
		if n.given() {
			e.set(n, keyRemoved, form.BoolValue(true))
		}
	}
	return e.commit("Delete")
}

// erase takes out what people added at and below a node.
func (e *edit) erase(top *Node) {
	for n := range top.all() {
		switch {
		case !n.given():
			e.written[n.ID] = resource.Value{}
			for _, m := range n.members {
				e.written[m.ID] = resource.Value{}
			}
		case n.Owner == nil && n != top && !cmp.Or(n.Parent.Owner, n.Parent).given(): // It would be left an orphan.
			e.set(n, keyParent, resource.Text(string(resource.RootID)))
			e.set(n, keyRemoved, form.BoolValue(true))
		}
	}
}
