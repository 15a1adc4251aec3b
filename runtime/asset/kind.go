package asset

import (
	"reflect"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// A Kind says how assets of one resource type become values of T. Any package
// may define one. Kinds with the same Type and T count as the same kind.
type Kind[T any] struct {
	// Type is the resource type that the asset must have. Empty accepts any.
	Type string
	// Read makes the value, on a worker. It may call [Need] and [Job.Open]. The
	// value may be dropped without Destroy until Upload has been called.
	Read func(*Job) (*T, error)

	// The rest are optional, and run on the frame thread.

	// Upload gives the value to the renderer, if the library has one, as soon as it is read.
	Upload func(*Library, *T) error
	// Link runs once all that the value needs has loaded or failed, and again
	// whenever one of those has a new version.
	Link func(*Library, *T) error
	// Destroy frees what Upload, Link or Placeholder made, even where they failed.
	Destroy func(*T)
	// Placeholder returns what stands for an asset that failed. Without it that is nil.
	Placeholder func(*Library) *T

	// stream is set in the kinds whose finer levels are left to streaming.
	stream func(*T) *stream
}

// A Job is one reading of one asset. It is good only during [Kind.Read].
type Job struct {
	vfs.Asset
	// Draws is set where the library has a renderer.
	Draws bool

	catalog vfs.Catalog
	needs   []func(*Library, Priority) *entry
	opened  []resource.GUID
	bytes   int64
	key     key
	// earlier is the bytes that the version being replaced holds on the GPU.
	earlier int64
}

// ReadAt implements io.ReaderAt. What is read counts against [Options.Upload].
func (j *Job) ReadAt(p []byte, offset int64) (int, error) {
	j.bytes += int64(len(p))
	return j.Asset.ReadAt(p, offset)
}

// Read returns all of the asset.
func (j *Job) Read() ([]byte, error) {
	j.bytes += j.Size
	return j.Asset.Read()
}

// Open finds another asset, of a type, that goes into the value. When that one
// changes, this one is read again.
func (j *Job) Open(ref resource.Ref, typ string) (vfs.Asset, error) {
	j.opened = append(j.opened, ref.GUID)
	return find(j.catalog, ref, typ)
}

// Need makes the job's asset hold another, and wait for it. The handle is filled
// in before [Kind.Link] runs, and the library releases it.
func Need[T any](j *Job, kind *Kind[T], ref resource.Ref) *Handle[T] {
	h := new(Handle[T])
	if !ref.IsZero() {
		j.needs = append(j.needs, func(l *Library, priority Priority) *entry {
			*h = Handle[T]{acquire(l, kind, ref, priority, j.Path), new(true)}
			return &h.slot.entry
		})
	}
	return h
}

func find(c vfs.Catalog, ref resource.Ref, typ string) (vfs.Asset, error) {
	a, err := vfs.Load(c, ref)
	if err == nil && typ != "" && a.Type != typ && (a.Type != resource.TypeIcon || typ != resource.TypeTexture) {
		err = a.Fault(diag.Errorf("asset.type", "it is of type %s, where a %s is needed", a.Type, typ))
	}
	return a, err
}

// Unpack reads an asset whose layout is the tagged struct T. Errors name its file.
func Unpack[T any](a vfs.Asset) (*T, error) {
	x := new(T)
	data, err := a.Read()
	if err == nil {
		_, err = resource.Unpack(data, x)
	}
	return x, a.Fault(err)
}

// Data returns the kind of a resource type that is cooked as the tagged struct
// T. Its placeholder has T's defaults.
func Data[T any](typ string) *Kind[T] {
	return &Kind[T]{
		Type:        typ,
		Read:        func(j *Job) (*T, error) { return Unpack[T](j.Asset) },
		Placeholder: func(*Library) *T { return new(resource.Default[T]()) },
	}
}

// A slot is an entry with its typed value.
type slot struct {
	entry
	kind hooks
	// value is a *T, or nil.
	value any
}

// hooks is a [Kind] of any type, so that a program holds the code of slots only once.
type hooks struct {
	read         func(*Job) (any, error)
	upload, link func(*Library, any) error
	destroy      func(any)
	placeholder  func(*Library) any
	stream       func(any) *stream
}

func hooksOf[T any](k *Kind[T]) (h hooks) {
	h.read = func(j *Job) (any, error) { return k.Read(j) }
	if k.Upload != nil {
		h.upload = func(l *Library, v any) error { return k.Upload(l, v.(*T)) }
	}
	if k.Link != nil {
		h.link = func(l *Library, v any) error { return k.Link(l, v.(*T)) }
	}
	if k.Destroy != nil {
		h.destroy = func(v any) { k.Destroy(v.(*T)) }
	}
	if k.Placeholder != nil {
		h.placeholder = func(l *Library) any { return k.Placeholder(l) }
	}
	if k.stream != nil {
		h.stream = func(v any) *stream { return k.stream(v.(*T)) }
	}
	return h
}

// absent reports whether a value is nil, or a nil pointer.
func absent(value any) bool { return value == nil || reflect.ValueOf(value).IsNil() }

// content is what an entry asks of its slot, whatever the type.
type content interface {
	read(*Job) (draft, error)
	// current returns the value in use.
	current() draft
	placeholder() draft
	// outcome says what follows from a failed load.
	outcome() string
	// resident returns the bytes that the value in use holds as a stream.
	resident() int64
	// forget drops the value, so that a handle which outlives it keeps no memory.
	forget()
}

// A draft is a value of a slot, in use or on its way.
type draft interface {
	upload() error
	link() error
	destroy()
	// publish makes it the one that handles give.
	publish()
}

type slotDraft struct {
	slot  *slot
	value any
}

func (s *slot) read(j *Job) (draft, error) {
	value, err := s.kind.read(j)
	return slotDraft{s, value}, err
}

func (s *slot) current() draft { return slotDraft{s, s.value} }

func (s *slot) forget() { s.value = nil }

func (s *slot) resident() int64 {
	if s.kind.stream == nil || absent(s.value) {
		return 0
	}
	return s.kind.stream(s.value).bytes()
}

func (s *slot) outcome() string {
	if s.kind.placeholder == nil {
		return "it is left out"
	}
	return "a placeholder stands in"
}

func (s *slot) placeholder() draft {
	if s.kind.placeholder == nil {
		return slotDraft{s, nil}
	}
	return slotDraft{s, s.kind.placeholder(s.library)}
}

func (d slotDraft) upload() error {
	if l := d.slot.library; d.slot.kind.upload != nil && l.Renderer() != nil {
		return d.slot.kind.upload(l, d.value)
	}
	return nil
}

func (d slotDraft) link() error {
	if d.slot.kind.link == nil {
		return nil
	}
	return d.slot.kind.link(d.slot.library, d.value)
}

func (d slotDraft) destroy() {
	if !absent(d.value) && d.slot.kind.destroy != nil {
		d.slot.kind.destroy(d.value)
	}
}

func (d slotDraft) publish() { d.slot.value = d.value }
