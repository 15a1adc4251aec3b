package script

import (
	"context"
	"reflect"
	"slices"

	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/script/vm"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A resourceHost is the engine's side of a resource's object. Only one whose
// properties scripts read is loaded; any other is just its reference.
type resourceHost struct {
	ref    resource.Ref
	object *vm.Object
	// typ is its type, once it is loaded.
	typ     string
	handle  asset.Handle[document]
	version uint64
	// value points at its Go struct, if it has one.
	value reflect.Value
}

func (*resourceHost) Gone() bool { return false }

// A document is a resource that is cooked as its properties.
type document struct {
	typ        string
	properties resource.Value
}

var documents = &asset.Kind[document]{Read: func(j *asset.Job) (*document, error) {
	properties, err := asset.Unpack[resource.Value](j.Asset)
	return &document{j.Type, *properties}, err
}}

// refOf returns what the object of a resource refers to, or nothing for nil.
func refOf(o *vm.Object) resource.Ref {
	if o == nil {
		return resource.Ref{}
	}
	return o.Host.(*resourceHost).ref
}

// locate returns the resource at a path: where a literal led when it was cooked, or what is mounted there.
func (s *System) locate(m *vm.Machine, path string) resource.Ref {
	if link, ok := s.links[path]; ok {
		return resource.Ref{GUID: link.GUID}
	}
	m.Spend(10 * engineSteps)
	found, err := s.world.Assets().Catalog().FindPath(path)
	if err != nil {
		m.Fail("%.300s is not among the cooked resources; a path that is not a literal must be one of the roots in gibbon.json", path)
	}
	return resource.Ref{GUID: found.Ref.GUID}
}

// resourceOf returns the one object of a resource, as a class, and may Fail.
func (s *System) resourceOf(ref resource.Ref, class *vm.Type) *vm.Object {
	if ref.IsZero() {
		return nil
	}
	m, o := s.machine, s.resources[ref.GUID]
	if o == nil {
		o = m.New(m.EngineClass(scriptapi.Resource))
		o.Host, s.resources[ref.GUID] = &resourceHost{ref: resource.Ref{GUID: ref.GUID}, object: o}, o
	}
	switch {
	case o.Type.Is(class):
	case class.Engine && o.Type.Engine:
		if o.Type.Base == nil {
			o.Become(class)
		}
	case o.Type.Engine:
		h := o.Host.(*resourceHost)
		d := s.read(h)
		if t := m.Type(d.typ); t != nil && t.Is(class) {
			s.construct(h, t)
			break
		}
		fallthrough
	default:
		m.Fail("the resource %s is a %s, and not a %s", ref.GUID, o.Host.(*resourceHost).typ, class.Name)
	}
	return o
}

// read waits for a resource's properties, and may Fail.
func (s *System) read(h *resourceHost) *document {
	if h.handle.State() == asset.Empty {
		h.handle, s.data = asset.Load(s.world.Assets(), documents, h.ref, asset.High), append(s.data, h)
	}
	if err := h.handle.Wait(context.Background()); err != nil {
		s.machine.Fail("%v", err)
	}
	h.version, h.typ = h.handle.Version(), h.handle.Get().typ
	return h.handle.Get()
}

// construct makes a resource's object an instance of a script's class, and may Fail.
func (s *System) construct(h *resourceHost, t *vm.Type) {
	s.machine.Reset(h.object, t)
	s.machine.Initialize(h.object)
	s.apply(world.Node{}, h.object, h.handle.Get().properties, nil)
}

// refresh brings a resource up to a reload of its file.
func (s *System) refresh(h *resourceHost) {
	if h.handle.Version() == h.version || h.handle.Get() == nil {
		return
	}
	if h.version, h.value = h.handle.Version(), (reflect.Value{}); h.object.Type.Engine {
		return
	}
	if err := s.machine.Protect(func() { s.construct(h, h.object.Type) }); err != nil {
		s.report(world.Node{}, "a "+h.typ+" cannot be reloaded", err)
	}
}

// resourceValue returns the Go struct of a resource, and may Fail.
func (s *System) resourceValue(m *vm.Machine, class *scriptapi.Class, o *vm.Object) reflect.Value {
	h := o.Host.(*resourceHost)
	if !h.value.IsValid() {
		value, err := resource.DecodeAs(s.read(h).properties, class.Go)
		if err != nil {
			m.Fail("%v", err)
		}
		h.value = value
	}
	if h.typ != class.Registered {
		m.Fail("the resource %s is a %s, and not a %s", h.ref.GUID, h.typ, class.Registered)
	}
	return h.value.Elem()
}

func (s *System) forget(guid resource.GUID) {
	h := s.resources[guid].Host.(*resourceHost)
	h.handle.Release()
	s.data = slices.DeleteFunc(slices.Clone(s.data), func(other *resourceHost) bool { return other == h })
	delete(s.resources, guid)
}
