package resource

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
)

// The stock resource types.
const (
	TypeScene     = "scene"
	TypeMesh      = "mesh"
	TypeSkin      = "skin"
	TypeMaterial  = "material"
	TypeTexture   = "texture"
	TypeAnimation = "animation"
	TypeFont      = "font"
	TypeIcon      = "icon"
	TypeAudio     = "audio"
	TypeInputMap  = "inputmap"
)

// Registry names the Go types of resources, nodes and components. A type that
// it does not know is kept as it is, and its references are still followed.
// Register types before sharing a Registry; reading is safe from any goroutine.
type Registry struct {
	types map[string]reflect.Type
	// components holds every node type as a component, and nodes as a [Typed].
	components, nodes map[string]reflect.Type
	// languages holds the type of text asset that each member such as "$shader" names.
	languages map[string]string
	declared  func(GUID) *Declaration
	// exported is set by OfferMethods.
	exported func(reflect.Type) []reflect.Method
}

// NewRegistry returns a registry of the stock types.
func NewRegistry() *Registry {
	r := &Registry{types: map[string]reflect.Type{}, components: map[string]reflect.Type{}, nodes: map[string]reflect.Type{}}
	r.languages = map[string]string{}
	RegisterLanguage(r, TypeShader)
	RegisterLanguage(r, TypeScript)
	Register[Scene](r, TypeScene)
	Register[Mesh](r, TypeMesh)
	Register[Skin](r, TypeSkin)
	Register[Material](r, TypeMaterial)
	Register[Texture](r, TypeTexture)
	Register[Animation](r, TypeAnimation)
	Register[Font](r, TypeFont)
	Register[Icon](r, TypeIcon)
	Register[Audio](r, TypeAudio)
	Register[InputMap](r, TypeInputMap)
	RegisterNode[MeshNode](r, NodeMesh)
	RegisterNode[CameraNode](r, NodeCamera)
	RegisterNode[LightNode](r, NodeLight)
	RegisterNode[ScriptUse](r, NodeScript)
	RegisterNode[Animator](r, NodeAnimator)
	RegisterNode[Tweens](r, NodeTweens)
	RegisterNode[Spline](r, NodeSpline)
	RegisterNode[Follower](r, NodeFollower)
	RegisterNode[InputNode](r, NodeInput)
	RegisterNode[FlyCamera](r, NodeFlyCamera)
	RegisterNode[SkyNode](r, NodeSky)
	registerWidgets(r)
	registerIndirect(r)
	registerSound(r)
	registerNavigation(r)
	registerPhysics(r)
	return r
}

// Register makes the struct T the properties of resources of a type.
func Register[T any](r *Registry, name string) { r.types[name] = reflect.TypeFor[T]() }

// RegisterNode makes the struct T a component and, unless it has a property of the
// same name as one of [Node]'s, a node type too.
func RegisterNode[T any](r *Registry, name string) {
	t := reflect.TypeFor[T]()
	r.components[name], r.nodes[name] = t, reflect.TypeFor[Typed[T]]()
}

// Component returns the Go type of a component, or nil.
func (r *Registry) Component(name string) reflect.Type { return r.components[name] }

// Components returns the names of the components, sorted.
func (r *Registry) Components() []string { return slices.Sorted(maps.Keys(r.components)) }

// NodeType returns the Go type of the properties of a node of a type: a [Typed],
// or [Node] for a type that is not known.
func (r *Registry) NodeType(name string) reflect.Type {
	if t := r.nodes[name]; t != nil && len(layoutOf(t).byName) == len(layoutOf(t).fields) {
		return t
	}
	return nodeType
}

// Types returns the names of the resource types, sorted.
func (r *Registry) Types() []string { return slices.Sorted(maps.Keys(r.types)) }

// NodeTypes returns the names of the node types, sorted.
func (r *Registry) NodeTypes() []string {
	return slices.DeleteFunc(r.Components(), func(name string) bool { return r.NodeType(name) == nodeType })
}

// Signature changes when the set of types or a tag of theirs does, and with it
// what Bind would find.
func (r *Registry) Signature() Hash {
	var text []byte
	seen := map[reflect.Type]bool{}
	var describe func(t reflect.Type)
	describe = func(t reflect.Type) {
		text = append(text, t.String()...)
		switch k := t.Kind(); {
		case seen[t]:
		case k == reflect.Struct:
			seen[t] = true
			for f := range t.Fields() {
				if tag := f.Tag.Get("gibbon"); (f.IsExported() || f.Anonymous) && tag != "-" && tag != ",service" {
					text = append(append(text, f.Name...), f.Tag...)
					describe(f.Type)
				}
			}
		case k == reflect.Pointer, k == reflect.Slice, k == reflect.Array, k == reflect.Map:
			seen[t] = true
			describe(t.Elem())
		}
	}
	for _, types := range []map[string]reflect.Type{r.types, r.components} {
		for _, name := range slices.Sorted(maps.Keys(types)) {
			text = append(text, name...)
			describe(types[name])
		}
	}
	for _, name := range r.Components() { // Scripts are compiled against their methods.
		for _, m := range r.Methods(r.components[name]) {
			text = append(append(text, m.Name...), m.Type.String()...)
		}
	}
	return HashOf(fmt.Append(text, r.languages))
}

// FieldAt returns the field at path in a resource type's properties, where
// properties says what type each node has. Below a field that holds free-form
// data, and in an unknown type, every path is a field of type [Value].
func (r *Registry) FieldAt(typ string, properties Value, path []string) (Field, bool) {
	f := Field{Type: r.types[typ]}
	for _, name := range path {
		var ok bool
		if f, ok = r.child(f, properties, name); !ok {
			return Field{}, false
		}
		if i, err := strconv.Atoi(name); properties.Kind == List && err == nil && i >= 0 && i < len(properties.Members) {
			properties = properties.Members[i].Value
		} else {
			properties = properties.Get(name)
		}
	}
	return f, true
}

// Fields returns the fields of a resource type, or none for an unknown one.
func (r *Registry) Fields(typ string) []Field {
	if t := r.types[typ]; t != nil {
		return Fields(t)
	}
	return nil
}

// FieldNames returns the names of the editable fields of a resource type.
func (r *Registry) FieldNames(typ string) (names []string) {
	for _, f := range r.Fields(typ) {
		if !f.ReadOnly {
			names = append(names, f.Name)
		}
	}
	return names
}

var (
	nodesType      = reflect.TypeFor[Nodes]()
	componentsType = reflect.TypeFor[Components]()
	nodeType       = reflect.TypeFor[Node]()
)

// child returns the field called name below parent, whose value is v.
func (r *Registry) child(parent Field, v Value, name string) (Field, bool) {
	t := indirect(parent.Type)
	f := Field{Name: name, Type: valueType, Asset: parent.Asset, ReadOnly: parent.ReadOnly}
	if name == parametersKey {
		if edge, ok := r.named(v); ok {
			if d := r.Declaration(edge.Type, edge.Name); d != nil && d.Kind != "" {
				return Field{Name: name, Type: parametersType(d.Parameters)}, true
			}
		}
	}
	switch {
	case t == nil || t == valueType:
	case t == nodesType:
		f.Type = r.NodeType(v.Get(name, "type").Text)
	case t == componentsType:
		if known := r.components[name]; known != nil {
			f.Type = known
		}
	case t.Kind() == reflect.Struct:
		field := layoutOf(t).byName[name]
		if field == nil {
			// A plain node may be an override, whose type is the placed scene's to say.
			return f, t == nodeType
		}
		return *field, true
	case t.Kind() == reflect.Map, t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		f.Type = t.Elem()
	default:
		return f, false
	}
	return f, true
}
