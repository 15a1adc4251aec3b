package graph

// A Usage is a set of ways in which the GPU touches a resource. Each member
// stands for a pipeline stage, an access and, for images, a layout. Shaders
// that trace rays count as compute shaders.
type Usage uint32

// The usages that write.
const (
	ColorTarget Usage = 1 << iota
	DepthTarget
	ComputeWrite
	CopyDestination
	BuildWrite // of an acceleration structure, or its scratch memory; it may read other structures

	writing = ColorTarget | DepthTarget | ComputeWrite | CopyDestination | BuildWrite
)

// The usages that only read.
const (
	IndirectRead Usage = BuildWrite << (iota + 1)
	IndexRead
	VertexRead   // by a vertex shader
	FragmentRead // by a fragment shader
	ComputeRead
	CopySource
	HostRead
	Present
	BuildRead // of what an acceleration structure is built from
	TraceRead // of the structure, by rays
)

// Writes returns the members of u that write.
func (u Usage) Writes() Usage { return u & writing }

// A Layout is the arrangement of an image in memory. Buffers stay Undefined.
type Layout uint8

// The layouts.
const (
	Undefined Layout = iota
	Attachment
	ReadOnly
	General
	CopyFrom
	CopyTo
	Presentable
)

// layout returns the one layout that allows all of u.
func (u Usage) layout() Layout {
	switch {
	case u&^(ColorTarget|DepthTarget) == 0:
		return Attachment
	case u&^(VertexRead|FragmentRead|ComputeRead) == 0:
		return ReadOnly
	case u == CopySource:
		return CopyFrom
	case u == CopyDestination:
		return CopyTo
	case u == Present:
		return Presentable
	}
	return General
}

// A State is what the next use of a resource must wait for. The zero State is a
// buffer that nothing has touched.
type State struct {
	Image  bool
	Layout Layout
	// Changed is the last use that changed the memory: a write, or a read for
	// which the layout was changed.
	Changed Usage
	// Seen holds the reads since then. The change is visible to them.
	Seen Usage
}

// A Barrier makes the usages To wait for the usages From.
type Barrier struct {
	Resource             int // the order of its Import, from zero
	From, To             Usage
	OldLayout, NewLayout Layout
}

// Use advances s past a use and returns the barrier that must come before that
// use, if one is needed. With discard, the present contents are not wanted.
func (s *State) Use(u Usage, discard bool) (b Barrier, needed bool) {
	b = Barrier{To: u, OldLayout: s.Layout}
	if s.Image {
		b.NewLayout = u.layout()
	}
	moves := b.NewLayout != s.Layout
	if u.Writes() == 0 && !moves {
		b.From = s.Changed
		needed = s.Changed != 0 && u&^s.Seen != 0
		s.Seen |= u
		return b, needed
	}
	b.From = s.Changed | s.Seen
	if discard {
		b.OldLayout = Undefined
	}
	s.Layout, s.Changed, s.Seen = b.NewLayout, u, 0
	if u.Writes() == 0 {
		s.Seen = u
	}
	return b, moves || b.From != 0
}
