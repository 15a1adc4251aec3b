package scriptapi

import (
	"cmp"
	_ "embed"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
)

//go:embed engine.as
var engine string

// API is the classes that a registry's types give scripts.
type API struct {
	Classes []*Class
	named   map[string]*Class
	// resources names the class of each resource type.
	resources map[string]string
}

// Class is a component, a resource type, or a view of a struct within one.
type Class struct {
	Name string
	// Base is Node, Resource, or nothing for a view.
	Base string
	// Registered is the name of the component or the resource type, and Go its stored form.
	Registered string
	Go         reflect.Type
	// OfResource is set for a resource type and for its views, which scripts only read.
	OfResource bool
	Properties []Property
	Methods    []Method
}

// Property is a stored field.
type Property struct {
	// Path leads from the registered struct to the field, through any views.
	Path []resource.Field
	// Type is as scripts spell it.
	Type string
	View bool
	// In the view of a slice of structs, Count marks its length and Indexed each field of its elements.
	Count, Indexed bool
}

// Getter returns the name by which bytecode imports its getter.
func (p *Property) Getter() string { return "get_" + p.Field().Name + "(" + p.index("uint") + ")" }

// Setter returns the name by which bytecode imports its setter.
func (p *Property) Setter() string {
	return "set_" + p.Field().Name + "(" + p.index("uint,") + p.Type + ")"
}

func (p *Property) index(spelt string) string {
	if p.Indexed {
		return spelt
	}
	return ""
}

// Field returns the last of the path.
func (p *Property) Field() *resource.Field { return &p.Path[len(p.Path)-1] }

// Method is a Go method, with its types as scripts spell them.
type Method struct {
	Name, Result string
	Params       []string
}

// maxViews is how deep structs within structs are followed.
const maxViews = 3

// Reflect describes a registry's types.
func Reflect(registry *resource.Registry) *API {
	api := &API{named: map[string]*Class{}, resources: map[string]string{}}
	for _, name := range registry.Types() {
		c := api.add(&Class{Base: Resource, Registered: name, Go: registry.Type(name), OfResource: true})
		api.resources[name] = c.Name
	}
	for _, name := range registry.Components() {
		if name != resource.NodeScript {
			api.add(&Class{Base: Node, Registered: name, Go: registry.Component(name)})
		}
	}
	for _, c := range slices.Clone(api.Classes) {
		// The stock resources are cooked into other layouts.
		if c.Go.Kind() == reflect.Struct && (!c.OfResource || c.Go.PkgPath() != reflect.TypeFor[resource.Ref]().PkgPath()) {
			api.addProperties(c, c.Go, nil)
		}
		if !c.OfResource {
			api.addMethods(c, registry.Methods(c.Go))
		}
	}
	return api
}

// Class returns the class of a name, or nil.
func (api *API) Class(name string) *Class { return api.named[name] }

func isWord(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' }

func pascal(name string) (id string) {
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !isWord(r) }) {
		id += strings.ToUpper(word[:1]) + word[1:]
	}
	if id == "" || id[0] <= '9' {
		return "Type" + id
	}
	return id
}

// declared returns the name that a line of declarations gives to a type or a namespace, or nothing.
func declared(line string) string {
	for _, keyword := range []string{"class ", "struct ", "namespace ", "funcdef void "} {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(line, "final "), keyword); ok {
			return strings.FieldsFunc(rest, func(r rune) bool { return !isWord(r) })[0]
		}
	}
	return ""
}

// add names a class after its registered name, with the capitals of its Go name.
// One whose name is taken gets its base's after it, as MeshNode does.
func (api *API) add(c *Class) *Class {
	if len(api.named) == 0 {
		for line := range strings.Lines(engine + "\nclass Vec2\nclass Vec3\nclass Vec4\nclass Color\nclass Quat\nclass Event\nclass T") {
			if name := declared(line); name != "" {
				api.named[name] = nil
			}
		}
		delete(api.named, "Scene") // Both a namespace and a class.
	}
	if c.Name == "" {
		c.Name = pascal(c.Registered)
		if own := strings.TrimSuffix(c.Go.Name(), Node); strings.EqualFold(own, c.Name) {
			c.Name = pascal(own)
		}
	}
	for _, taken := api.named[c.Name]; taken; _, taken = api.named[c.Name] {
		c.Name += cmp.Or(c.Base, "Part")
	}
	api.Classes, api.named[c.Name] = append(api.Classes, c), c
	return c
}

func (api *API) addProperties(c *Class, t reflect.Type, path []resource.Field) {
	indexed := t.Kind() == reflect.Slice
	if indexed {
		t = t.Elem()
		c.Properties = append(c.Properties, Property{Path: append(slices.Clip(path), resource.Field{Name: "count"}), Type: "uint", Count: true})
	}
	for _, f := range resource.Fields(t) {
		p := Property{Path: append(slices.Clip(path), f), Type: api.TypeOf(f.Type, &f), Indexed: indexed}
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case strings.ContainsFunc(f.Name, func(r rune) bool { return !isWord(r) && r != '_' }) || f.Name[0] <= '9':
			continue
		case slices.ContainsFunc(c.Properties, func(other Property) bool { return other.Field().Name == f.Name }):
			continue
		case p.Type == "" && !indexed && viewable(inner) && len(path) < maxViews:
			view := api.add(&Class{Name: c.Name + pascal(f.Name), Registered: c.Registered, Go: c.Go, OfResource: c.OfResource})
			api.addProperties(view, inner, p.Path)
			p.Type, p.View = view.Name+"@", true
		case p.Type == "":
			continue
		}
		c.Properties = append(c.Properties, p)
	}
}

// viewable reports whether t is a struct with fields of its own, or a slice of them.
func viewable(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[resource.Value]()
}

// IsNode reports whether t is world.Node, which the toolchain does not link.
func IsNode(t reflect.Type) bool {
	return t.Name() == Node && strings.HasSuffix(t.PkgPath(), "gibbon/runtime/world")
}

// TypeOf returns how scripts spell a Go type in a field, or nothing if they cannot reach it.
func (api *API) TypeOf(t reflect.Type, f *resource.Field) string {
	switch k := t.Kind(); {
	case k == reflect.Pointer:
		return api.TypeOf(t.Elem(), f)
	case t == reflect.TypeFor[resource.Ref]():
		return cmp.Or(api.resources[f.Asset], Resource) + "@"
	case t == reflect.TypeFor[resource.NodeRef]() || IsNode(t):
		return Node + "@"
	case k == reflect.String || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case k == reflect.Array && t.Elem().Kind() == reflect.Float32 && t.Len() >= 2 && t.Len() <= 4:
		if f.Color && t.Len() > 2 {
			return "Color"
		} else if t.Name() == "Quat" {
			return "Quat"
		}
		return fmt.Sprint("Vec", t.Len())
	case k == reflect.Slice && t.Elem().Kind() != reflect.Slice && t.Elem().Kind() != reflect.Pointer:
		if elem := api.TypeOf(t.Elem(), f); elem != "" {
			return "array<" + elem + ">"
		}
	}
	return map[reflect.Kind]string{
		reflect.Bool: "bool", reflect.Int: "int", reflect.Int8: "int8", reflect.Int16: "int16", reflect.Int32: "int", reflect.Int64: "int64",
		reflect.Uint: "uint", reflect.Uint8: "uint8", reflect.Uint16: "uint16", reflect.Uint32: "uint", reflect.Uint64: "uint64",
		reflect.Float32: "float", reflect.Float64: "double",
	}[t.Kind()]
}

// maxParams keeps a method's arguments within the frame that a native function sees.
const maxParams = 6

func (api *API) addMethods(c *Class, offered []reflect.Method) {
	hooks := []string{"Init", "Start", "FixedUpdate", "Update", "LateUpdate", "Changed", "Receive", "Stop", "Validate"}
	for _, m := range offered {
		method := Method{Name: m.Name, Result: "void"}
		for _, t := range slices.Collect(m.Type.Ins())[1:] {
			method.Params = append(method.Params, api.TypeOf(t, &resource.Field{}))
		}
		results := slices.Collect(m.Type.Outs())
		if n := len(results); n > 0 && results[n-1] == reflect.TypeFor[error]() {
			results = results[:n-1]
		}
		if len(results) > 0 {
			method.Result = api.TypeOf(results[0], &resource.Field{})
		}
		if len(results) <= 1 && method.Result != "" && !slices.Contains(method.Params, "") && len(method.Params) <= maxParams &&
			!m.Type.IsVariadic() && !slices.Contains(hooks, m.Name) {
			c.Methods = append(c.Methods, method)
		}
	}
}

// Writable reports whether scripts may set a property of c.
func (c *Class) Writable(p *Property) bool {
	return !c.OfResource && !p.View && !slices.ContainsFunc(p.Path, func(f resource.Field) bool { return f.ReadOnly })
}

// Declarations returns all that scripts can use, in the form that the compiler reads.
func (api *API) Declarations() string {
	var b strings.Builder
	b.WriteString(Library() + engine)
	// An array is a copy, which is const so that nobody changes it in vain.
	in := func(t string) string {
		if strings.HasPrefix(t, "array<") {
			return "const " + t + " &in"
		}
		return t
	}
	for _, c := range api.Classes {
		switch c.Base {
		case "":
			fmt.Fprintf(&b, "\nfinal class %s\n{\n", c.Name)
		case Resource:
			fmt.Fprintf(&b, "\n[%s=%q] final class %s : %s\n{\n", ResourceType, c.Registered, c.Name, c.Base)
		default:
			fmt.Fprintf(&b, "\nclass %s : %s\n{\n", c.Name, c.Base)
		}
		for i := range c.Properties {
			p, prefix := &c.Properties[i], ""
			if p.View {
				prefix = "[view] "
			} else if in(p.Type) != p.Type {
				prefix = "const "
			}
			if fmt.Fprintf(&b, "    %s%s %s const property;\n", prefix, p.Type, p.Getter()); c.Writable(p) {
				fmt.Fprintf(&b, "    void set_%s(%s%s value) property;\n", p.Field().Name, p.index("uint, "), in(p.Type))
			}
		}
		for _, m := range c.Methods {
			params := slices.Clone(m.Params)
			for i := range params {
				params[i] = in(params[i])
			}
			fmt.Fprintf(&b, "    %s %s(%s);\n", m.Result, m.Name, strings.Join(params, ", "))
		}
		if c.Base == Node && c.Registered == resource.NodeMesh {
			b.WriteString("    void SetMaterial(Material@ material);\n")
		}
		b.WriteString("}\n")
	}
	return b.String()
}
