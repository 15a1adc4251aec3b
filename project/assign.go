package project

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// An assigner makes an [Assignment] to a header. Paths are relative to dir.
type assigner struct {
	*State
	loaded *scenes
	dir    string
	header *resource.Header
	// made gathers the names of the new nodes.
	made map[string]bool
}

// assignAll makes assignments in any order that works, so that a node's type
// may follow its properties, and a parent its child.
func (s assigner) assignAll(list []Assignment) error {
	for len(list) > 0 {
		var waiting []Assignment
		var first error
		for _, a := range list {
			before := s.header.Properties
			if err := s.assign(a); err != nil {
				s.header.Properties, waiting, first = before, append(waiting, a), cmp.Or(first, err)
			} else if slices.ContainsFunc(waiting, func(w Assignment) bool { return w.Key == a.Key }) {
				waiting = append(waiting, a) // The later must still win.
			}
		}
		if len(waiting) == len(list) {
			return first
		}
		list = waiting
	}
	return nil
}

func (s assigner) assign(a Assignment) error {
	h := s.header
	keys, typed := strings.Split(a.Key, "."), h.Effective()
	if h.Type == resource.TypeScene && len(keys) > 1 && keys[0] == "nodes" {
		node, rest, err := s.findNode(keys[1:])
		if err != nil {
			return err
		}
		keys = slices.Concat([]string{"nodes", string(node.ID)}, rest)
		// A deleted node leaves its id, since git can bring back lines that were taken out.
		if own := h.Imported.Get(keys...).IsZero() && node.ID != resource.RootID && !strings.Contains(keys[1], "/"); own && len(rest) == 0 && a.Value == "" {
			h.Properties = h.Properties.With("nodes", erased(h, node.ID))
			keys, a.Value = append(keys, "removed"), "true"
		} else if nodes := h.Properties.Get("nodes"); len(rest) == 0 && a.Value == "" && !nodes.Get(keys[1]).IsZero() { // So do edits that are taken back.
			h.Properties = pruned(resource.Mergeable(h.Properties.With("nodes", nodes.With(keys[1], resource.CloseNode(node.ID, resource.Value{})))))
			return nil
		}
		if len(rest) > 1 && rest[0] == "components" && node.Properties.Get(rest[:2]...).IsZero() {
			switch known := s.Registry.Components(); {
			case len(rest) > 2 && rest[1] == node.Properties.Get("type").Text:
				keys = slices.Delete(keys, 2, 4) // A node's type is a component whose properties stand beside its own.
			case a.Value != "" && !slices.Contains(known, rest[1]):
				return diag.Errorf("set.key", "there is no component %q", rest[1]).Fix("%s", oneOf(rest[1], known))
			}
		}
		typed = resource.Value{}.With("nodes", resource.Value{}.With(string(node.ID), node.Properties))
	}
	f, ok := s.Registry.FieldAt(h.Type, typed, keys)
	if list, known := s.Registry.FieldAt(h.Type, typed, keys[:len(keys)-1]); known && list.Type != nil && list.Type.Kind() == reflect.Array && typed.Get(keys[:len(keys)-1]...).IsZero() {
		// One number of a vector that is not stored starts from the default.
		whole := list.Default.String()
		if list.Default.IsZero() {
			whole = strings.Repeat("0 ", list.Type.Len())
		}
		typed, _ = edit(typed, typed, keys[:len(keys)-1], list.Parse(whole)) // An error is the next edit's too.
	}
	// Only an override may hold fields that its type, as far as this scene says, lacks.
	if len(keys) > 2 && keys[0] == "nodes" && f.Type == reflect.TypeFor[resource.Value]() && typed.Get("nodes", keys[1], "type").IsZero() {
		ok = isNodeField(keys[2])
	}
	if !ok && a.Value == "" && !h.Properties.Get(keys...).IsZero() { // A slip in the file can be taken out.
		ok = true
	}
	switch {
	case !ok:
		return diag.Errorf("set.key", "there is nothing called %q to set", a.Key).Fix("%s", s.remedy(typed, keys))
	case f.ReadOnly:
		return diag.Errorf("set.key", "%q is a fact about it and cannot be set", a.Key).
			Fix("use one of %s", strings.Join(s.Registry.FieldNames(h.Type), ", "))
	}
	v, err := s.parse(f, a.Value)
	if known := s.Registry.NodeTypes(); len(keys) == 3 && keys[0] == "nodes" && keys[2] == "type" && a.Value != "" && !slices.Contains(known, a.Value) {
		return diag.Errorf("set.key", "there is no node type %q", a.Value).Fix("%s", oneOf(a.Value, known))
	}
	if err == nil {
		h.Properties, err = edit(h.Properties, typed, keys, v)
	}
	if h.Type == resource.TypeScene {
		h.Properties = pruned(resource.Mergeable(h.Properties))
	} else if h.Type == resource.TypeMesh && a == (Assignment{Key: materialsKey}) { // That takes back all such edits.
		h.Properties = pruned(h.Properties.With(displacedKey, resource.Value{}))
	}
	return err
}

// erased returns a scene's own nodes with nothing left but the ids of one, of those that
// people added below it, and of their overrides. All but the first are marked as removed.
func erased(h *resource.Header, top resource.NodeID) resource.Value {
	ownerOf := func(id string) string {
		owner, _, _ := strings.Cut(id, "/")
		return owner
	}
	children, imported := map[string][]string{}, map[string]bool{}
	for _, m := range h.Effective().Get("nodes").Members {
		parent := ownerOf(m.Value.Get("parent").Text)
		children[parent] = append(children[parent], m.Name)
	}
	for _, m := range h.Imported.Get("nodes").Members {
		imported[m.Name] = true
	}
	below := map[string]bool{}
	for due := []string{string(top)}; len(due) > 0; due = due[1:] {
		if !below[due[0]] {
			below[due[0]], due = true, append(due, children[due[0]]...)
		}
	}
	nodes := h.Properties.Get("nodes")
	nodes.Members = slices.Clone(nodes.Members)
	removed := resource.Value{}.With("removed", resource.Value{Kind: resource.Bool, Text: "true"})
	for i, m := range nodes.Members {
		v := removed
		switch owner := ownerOf(m.Name); {
		case !below[owner], imported[owner] && (owner != m.Name || m.Value.Get("parent").IsZero()):
			continue
		case imported[owner]: // It was moved there, and can only be taken out.
			v = m.Value.Merge(removed)
		case owner != m.Name || owner == string(top):
			v = resource.Value{}
		}
		nodes.Members[i].Value = resource.CloseNode(resource.NodeID(m.Name), v)
	}
	return nodes
}

// remedy says what could stand in place of the first of keys that names nothing.
func (s assigner) remedy(typed resource.Value, keys []string) string {
	typ := s.header.Type
	if typ == resource.TypeScene && len(keys) > 2 && keys[0] == "nodes" {
		if node := typed.Get("nodes", keys[1], "type").Text; !slices.Contains(editable(s.Registry.NodeType(node)), keys[2]) {
			return nodeRemedy(s.Registry, node, keys[2])
		}
	} else if typ == resource.TypeScene && len(keys) > 1 && !slices.Contains(s.Registry.FieldNames(typ), keys[0]) {
		return "a node's keys begin with nodes, as in nodes." + strings.Join(keys, ".")
	}
	for n := len(keys) - 1; ; n-- {
		parent, ok := s.Registry.FieldAt(typ, typed, keys[:n])
		if names := editable(parent.Type); ok && names != nil {
			return oneOf(keys[n], names)
		} else if ok {
			return "there is nothing to set below " + parent.Name
		}
	}
}

// isNodeField reports whether every node has a property.
func isNodeField(name string) bool {
	return slices.ContainsFunc(resource.Fields(reflect.TypeFor[resource.Node]()), func(f resource.Field) bool { return f.Name == name })
}

// parse reads the value for a field.
func (s assigner) parse(f resource.Field, text string) (resource.Value, error) {
	if text == "" || text == "null" || strings.HasPrefix(text, "{") {
		if text == "" {
			return resource.Value{}, nil
		}
		return resource.ParseValue([]byte(text))
	}
	switch f.Type {
	case reflect.TypeFor[resource.Ref](), reflect.TypeFor[*resource.Slot]():
		e, err := s.Resolve(s.dir, text)
		if err != nil {
			return resource.Value{}, err
		}
		v, _ := resource.Encode(&resource.Ref{GUID: e.GUID}) // A guid always encodes.
		if f.Type.Kind() == reflect.Pointer {
			v, f.Asset = resource.Value{}.With("texture", v), resource.TypeTexture
		}
		if !Fits(e.Type, f.Asset) {
			return v, diag.Errorf("ref.type", "%s is of the type %s, and %q needs the type %s", e.Path, e.Type, f.Name, f.Asset)
		}
		return v, nil
	case reflect.TypeFor[[]resource.Ref]():
		if !strings.HasPrefix(text, "[") {
			return s.parseRefs(f, text)
		}
	case reflect.TypeFor[resource.ShaderUse](), reflect.TypeFor[*resource.ShaderUse](), reflect.TypeFor[[]resource.ShaderUse]():
		if !strings.HasPrefix(text, "[") {
			return s.parseShaders(s.dir, f, text)
		}
	case reflect.TypeFor[resource.ScriptUse]():
		return resource.Encode(&resource.ScriptUse{Class: text})
	case reflect.TypeFor[resource.Value](): // Such as a script's field, whose type only its class knows.
		if resource.IsFile(text) || s.resolveSource(s.dir, text) != nil || s.ModelIn(clean(text)) != nil {
			return s.parse(resource.Field{Type: reflect.TypeFor[resource.Ref]()}, text)
		} else if name, ok := strings.CutPrefix(text, "node:"); ok && s.header.Type == resource.TypeScene {
			return s.parse(resource.Field{Type: reflect.TypeFor[resource.NodeRef]()}, name)
		}
	case reflect.TypeFor[resource.NodeID](), reflect.TypeFor[resource.NodeRef]():
		if s.header.Type == resource.TypeScene {
			node, _, err := s.findNode([]string{strings.TrimPrefix(text, "node:")}) // As for a script's field.
			if f.Type.Kind() == reflect.Struct {
				v, _ := resource.Encode(&resource.NodeRef{ID: node.ID}) // A string always encodes.
				return v, err
			}
			return resource.Text(string(node.ID)), err
		}
	}
	return parseSpelled(f, text), checkRadians(f, text)
}

// parseRefs reads a list of references, or one whose path has spaces or commas.
func (s assigner) parseRefs(f resource.Field, text string) (resource.Value, error) {
	list, refs := resource.Value{Kind: resource.List}, []string{text}
	if _, err := s.Resolve(s.dir, text); err != nil {
		refs = items(text)
	}
	f.Type = f.Type.Elem()
	for _, ref := range refs {
		v, err := s.parse(f, ref)
		if err != nil {
			return v, err
		}
		list.Members = append(list.Members, resource.Member{Value: v})
	}
	return list, nil
}

// edit returns edits with the value at a path set to v, or unset where v is
// absent. A list is edited whole, starting from what is in effect.
func edit(edits, effective resource.Value, keys []string, v resource.Value) (resource.Value, error) {
	if len(keys) == 0 {
		if v.Kind == resource.Object && v.Get("$ref").IsZero() {
			return edits.Merge(v), nil
		}
		return v, nil
	}
	at, err := strconv.Atoi(keys[0])
	if effective.Kind != resource.List && (err != nil || len(keys[0]) > 4 || !effective.IsZero()) {
		inner, err := edit(edits.Get(keys[0]), effective.Get(keys[0]), keys[1:], v)
		return pruned(edits.With(keys[0], inner)), err
	}
	if err != nil || at < 0 || at > len(effective.Members) {
		return edits, diag.Errorf("set.key", "%q is not a position in a list of %d", keys[0], len(effective.Members))
	}
	list := resource.Value{Kind: resource.List, Members: slices.Clone(effective.Members)}
	if at == len(list.Members) {
		list.Members = append(list.Members, resource.Member{})
	}
	item := &list.Members[at].Value
	*item, err = edit(*item, *item, keys[1:], v)
	return list, err
}

// findNode returns the node that the first of keys names, by id or by name, and
// the keys that are left. A name may have dots in it. A name that no node has,
// with more keys after it, makes a new node.
func (s assigner) findNode(keys []string) (resource.Placed, []string, error) {
	h := s.header
	nodes, err := s.loaded.expand(h)
	if err != nil {
		return resource.Placed{}, nil, err
	}
	own := h.Effective().Get("nodes")
	for n := len(keys); n > 0; n-- {
		name := strings.Join(keys[:n], ".")
		if i := slices.IndexFunc(nodes, func(p resource.Placed) bool { return string(p.ID) == name }); i >= 0 {
			return nodes[i], keys[n:], nil
		}
		if stored := own.Get(name); !stored.IsZero() { // Removed, or an orphan.
			return resource.Placed{ID: resource.NodeID(name), Properties: stored}, keys[n:], nil
		}
		switch found := named(nodes, name); len(found) {
		case 0:
		case 1:
			return found[0], keys[n:], nil
		default:
			return resource.Placed{}, nil, diag.Errorf("set.node", "%d nodes are called %q", len(found), name).
				Fix("put a parent's name and a slash before it, or use an id, such as %s", found[0].ID)
		}
	}
	// With more dots, it may be a misspelt name that has one.
	if len(keys) < 2 || len(keys) > 2 && !isNodeField(keys[1]) || strings.Contains(keys[0], "/") {
		d := diag.Errorf("set.node", "no node has the id or name %q", keys[0])
		if like := likeliest(path.Base(keys[0]), namesOf(nodes)); like != "" && like != path.Base(keys[0]) {
			return resource.Placed{}, nil, d.Fix("did you mean %s?", path.Join(path.Dir(keys[0]), like))
		}
		return resource.Placed{}, nil, d.Fix("`gibbon inspect` lists a scene's nodes")
	}
	node := resource.Placed{ID: resource.NewNodeID(), Properties: resource.Value{}.With("name", resource.Text(keys[0]))}
	if len(nodes) > 1 { // Its parent is not known yet. It goes last under any.
		last := 0
		for _, other := range nodes {
			order, _ := strconv.Atoi(other.Properties.Get("order").Text) // Without one, it is 0.
			last = max(last, order)
		}
		node.Properties = node.Properties.With("order", resource.Value{Kind: resource.Number, Text: strconv.Itoa(last + 1)})
	}
	h.Properties = h.Properties.With("nodes", h.Properties.Get("nodes").With(string(node.ID), node.Properties))
	s.made[keys[0]] = true
	return node, keys[1:], nil
}

func nameOf(node resource.Placed) string { return norm.NFC.String(node.Properties.Get("name").Text) }

func namesOf(nodes []resource.Placed) (names []string) {
	for _, node := range nodes {
		names = append(names, nameOf(node))
	}
	return names
}

// named returns the nodes called name. In "Car/Wheel", Car is any ancestor.
func named(nodes []resource.Placed, name string) (found []resource.Placed) {
	name = norm.NFC.String(name)
	parts := strings.Split(name, "/")
	for _, node := range nodes {
		rest := parts
		for at := node; len(rest) > 0; at = nodes[at.Parent] {
			if nameOf(at) == rest[len(rest)-1] {
				rest = rest[:len(rest)-1]
			}
			if at.Parent < 0 || len(rest) == len(parts) {
				break
			}
		}
		if len(rest) == 0 || nameOf(node) == name {
			found = append(found, node)
		}
	}
	return found
}
