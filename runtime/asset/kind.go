package asset

import (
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
type slot[T any] struct {
	entry
	kind  *Kind[T]
	value *T
}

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

type typedDraft[T any] struct {
	slot  *slot[T]
	value *T
}

func (s *slot[T]) read(j *Job) (draft, error) {
	value, err := s.kind.Read(j)
	return typedDraft[T]{s, value}, err
}

func (s *slot[T]) current() draft { return typedDraft[T]{s, s.value} }

func (s *slot[T]) forget() { s.value = nil }

func (s *slot[T]) resident() int64 {
	if s.kind.stream == nil || s.value == nil {
		return 0
	}
	return s.kind.stream(s.value).bytes()
}

func (s *slot[T]) outcome() string {
	if s.kind.Placeholder == nil {
		return "it is left out"
	}
	return "a placeholder stands in"
}

func (s *slot[T]) placeholder() draft {
	if s.kind.Placeholder == nil {
		return typedDraft[T]{s, nil}
	}
	return typedDraft[T]{s, s.kind.Placeholder(s.library)}
}

func (d typedDraft[T]) upload() error {
	if l := d.slot.library; d.slot.kind.Upload != nil && l.Renderer() != nil {
		return d.slot.kind.Upload(l, d.value)
	}
	return nil
}

func (d typedDraft[T]) link() error {
	if d.slot.kind.Link == nil {
		return nil
	}
	return d.slot.kind.Link(d.slot.library, d.value)
}

func (d typedDraft[T]) destroy() {
	if d.value != nil && d.slot.kind.Destroy != nil {
		d.slot.kind.Destroy(d.value)
	}
}

func (d typedDraft[T]) publish() { d.slot.value = d.value }
