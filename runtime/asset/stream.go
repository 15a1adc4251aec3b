package asset

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/render"
)

const (
	// baseBytes is how much of an asset's coarsest levels is loaded with it and never
	// dropped. It is a 128×128 BC7 texture with its mips.
	baseBytes = 32 << 10
	// recentFrames is for how long an asset that is no longer drawn still counts as wanted.
	recentFrames = 30
	// listenCount is how many assets an Update asks what is wanted of them.
	listenCount = 1024
	// fetchBytes and fetchCount bound the refinements under way, so that they follow the camera.
	fetchBytes = 32 << 20
	fetchCount = 64
	// streamPriority puts finer levels after all loads of the usual priorities.
	streamPriority = Low - 1
)

// A resident is a texture or a mesh in a renderer. Its levels, mips or LODs,
// count from the finest, and it holds those from its top on.
type resident interface {
	// Top counts the levels that are still being copied, for as long as Streaming says so.
	Top() int
	Streaming() bool
	Shrink(top int) error
	Wanted() (level int, frame uint64)
	Forget()
}

// A stream is the part of an asset that comes and goes with what is drawn.
type stream struct {
	resident
	key   key
	fault func(error) error
	// sizes has the bytes that it takes with each level as its top, down to its base.
	sizes []int64
	// fetch reads, on a worker, what takes it from the top held to a finer one.
	fetch func(held, top int) (refine func() error, bytes int64, err error)

	library *Library
	index   int // in library.streams
	// finest is the finest level that can be had. It grows where one has failed.
	finest int
	// held is the level that the library counts against the budget: its top, or that of the fetch under way.
	held         int
	want, target int
	seen         uint64
	fetching     *task
	copying      bool // whether it was Streaming when last asked
}

// trim returns sizes up to the base, and the level to load at first: the base,
// or as much as an earlier version of the asset held.
func trim(sizes []int64, fixed, earlier int64) (kept []int64, first int) {
	within := func(limit int64) int {
		i := 0
		for i < len(sizes)-1 && sizes[i] > limit {
			i++
		}
		return i
	}
	return sizes[:within(fixed+baseBytes)+1], within(max(fixed+baseBytes, earlier))
}

func (s *stream) base() int { return len(s.sizes) - 1 }

// bytes returns what a stream takes now, and zero for nil.
func (s *stream) bytes() int64 {
	if s == nil || s.library == nil {
		return 0
	}
	return s.sizes[s.held]
}

// streamer is the library's share of the streams.
type streamer struct {
	streams  []*stream
	resident int64 // the bytes of all at their held levels
	copies   int   // of streams that the renderer is copying
	fetches  int
	fetched  int64 // the bytes that those will add
	// frame is the renderer's when last seen. unheard streams, from cursor on, have not been asked since.
	frame           uint64
	unheard, cursor int
	unplanned       bool // a want, or what is held, has changed since the last plan
	changes         uint64
	chosen          []*stream // the memory of choose
}

// Residency is what meshes and textures take on the GPU, in bytes of cooked data.
type Residency struct {
	Bytes, Budget int64
	// Fetching counts the assets whose finer levels are on their way. Frames must be drawn for them to arrive.
	Fetching int
	// Changes grows whenever a level comes or goes, and so the picture may differ.
	Changes uint64
}

// Residency says how streaming stands.
func (l *Library) Residency() Residency {
	return Residency{l.resident, l.options.Budget, l.fetches + l.copies, l.changes}
}

// track begins to count and to stream what has just been uploaded.
func (l *Library) track(s *stream, r resident) {
	s.resident, s.library, s.index = r, l, len(l.streams)
	s.held, s.want, l.unplanned = min(r.Top(), s.base()), s.base(), true
	l.streams, l.resident = append(l.streams, s), l.resident+s.bytes()
}

// untrack ends a stream, which may be nil or never have been tracked.
func (s *stream) untrack() {
	if s == nil || s.library == nil {
		return
	}
	l := s.library
	s.abandon()
	last := l.streams[len(l.streams)-1]
	l.streams[s.index], last.index = last, s.index
	l.streams = slices.Delete(l.streams, len(l.streams)-1, len(l.streams))
	l.resident, l.unplanned, s.library = l.resident-s.bytes(), true, nil
}

func (s *stream) hold(level int) {
	s.library.resident += s.sizes[level] - s.sizes[s.held]
	s.held, s.library.unplanned = level, true
}

// abandon forgets the fetch under way.
func (s *stream) abandon() {
	if l := s.library; s.fetching != nil {
		l.queue.remove(s.fetching)
		top := min(s.Top(), s.base())
		l.fetches, l.fetched, s.fetching = l.fetches-1, l.fetched-(s.sizes[s.held]-s.sizes[top]), nil
		s.hold(top)
	}
}

// stream moves the assets towards what the renderer has lately wanted.
func (l *Library) stream() {
	if r := l.Renderer(); r != nil {
		l.follow(r.FrameNumber())
	}
}

// follow asks the next streams what is wanted of them, and plans if that or anything else has changed.
func (l *Library) follow(frame uint64) {
	if frame != l.frame {
		l.frame, l.unheard = frame, len(l.streams)
	}
	n := min(l.unheard, len(l.streams), listenCount)
	for range n {
		l.cursor = (l.cursor + 1) % len(l.streams)
		l.streams[l.cursor].listen(frame - min(frame, recentFrames))
	}
	if l.unheard = min(l.unheard, len(l.streams)) - n; l.unheard > 0 {
		l.queue.notify()
	}
	if l.unplanned || l.copies > 0 {
		l.aim()
		l.move()
		l.unplanned = false
	}
}

// listen takes the stream's want from the frames after since.
func (s *stream) listen(since uint64) {
	was := s.want
	if s.want, s.seen = s.Wanted(); s.seen <= since {
		s.want = s.base()
	}
	s.library.unplanned = s.library.unplanned || s.want != was
}

// aim sets the targets: the wants, all coarsened alike until they fit the
// budget, and then one level less so for the smallest that there is room for.
// They depend on nothing but the wants.
func (l *Library) aim() {
	var total int64
	bias := 0
	for ; ; bias++ {
		coarsest := true
		total = 0
		for _, s := range l.streams {
			s.target = min(max(s.want+bias, s.finest), s.base())
			total, coarsest = total+s.sizes[s.target], coarsest && s.target == s.base()
		}
		if total <= l.options.Budget || coarsest {
			break
		}
	}
	if bias == 0 {
		return
	}
	step := func(s *stream) int64 { return s.sizes[s.target-1] - s.sizes[s.target] }
	for _, s := range l.choose(
		func(s *stream) bool { return s.target > max(s.want+bias-1, s.finest) },
		func(a, b *stream) int { return cmp.Compare(step(a), step(b)) },
	) {
		if total += step(s); total > l.options.Budget {
			break
		}
		s.target--
	}
}

// choose returns some streams in an order, which is good until the next call.
func (l *Library) choose(keep func(*stream) bool, order func(a, b *stream) int) []*stream {
	clear(l.chosen)
	l.chosen = l.chosen[:0]
	for _, s := range l.streams {
		if keep(s) {
			l.chosen = append(l.chosen, s)
		}
	}
	slices.SortFunc(l.chosen, func(a, b *stream) int { return cmp.Or(order(a, b), a.key.ref.Compare(b.key.ref)) })
	return l.chosen
}

// move fetches towards the targets, the blurriest first. What is finer than its
// target stays until its room is needed, and then the longest unseen goes first.
func (l *Library) move() {
	need, copying := l.resident, int64(0)
	l.copies = 0
	for _, s := range l.streams {
		need += max(s.sizes[s.target]-s.sizes[s.held], 0)
		if s.Streaming() {
			l.copies, copying = l.copies+1, copying+s.bytes()
		} else if s.copying {
			l.changes++
		}
		s.copying = s.Streaming()
	}
	if need > l.options.Budget {
		for _, s := range l.choose(func(s *stream) bool { return s.held < s.target }, func(a, b *stream) int { return cmp.Compare(a.seen, b.seen) }) {
			before := s.bytes()
			s.drop()
			if need -= before - s.bytes(); need <= l.options.Budget {
				break
			}
		}
	}
	busy := func() bool { return l.fetches >= fetchCount || l.fetched+copying >= fetchBytes }
	if busy() {
		return
	}
	for _, s := range l.choose(
		func(s *stream) bool { return s.held > s.target && s.fetching == nil && !s.copying },
		func(a, b *stream) int { return cmp.Compare(b.held-b.target, a.held-a.target) },
	) {
		if s.begin(); busy() {
			return
		}
	}
}

// drop shrinks a stream to its target.
func (s *stream) drop() {
	if s.abandon(); s.held >= s.target {
		return
	}
	// Shrinking fails only for want of memory, and is tried again.
	if s.Shrink(s.target) == nil {
		s.hold(min(s.Top(), s.base()))
		s.library.changes++
	}
}

// begin fetches a stream's target, whose room counts as taken from now on.
func (s *stream) begin() {
	l, t, held, top := s.library, new(task), s.held, s.target
	var refine func() error
	var err error
	t.run = func() { refine, t.bytes, err = s.fetch(held, top) }
	t.finish = func() {
		if s.fetching != t {
			return
		}
		if s.abandon(); err == nil {
			err = refine()
		}
		if s.hold(min(s.Top(), s.base())); s.held > top {
			s.finest = top + 1 // It is damaged, or more than the device takes.
		}
		if l.changes++; err != nil {
			l.report(s.key, s.fault(err), "a coarser level stays")
		}
	}
	l.fetches, l.fetched, s.fetching = l.fetches+1, l.fetched+s.sizes[top]-s.sizes[held], t
	s.hold(top)
	l.queue.add(t, streamPriority)
}

// Settle finishes all loading, and all streaming for a snapshot that is about to be
// drawn, so that the picture depends on no timing and on no earlier frame's wants.
// Where everything fits the budget, it is loaded whole.
func (l *Library) Settle(ctx context.Context, snapshot *render.Snapshot) error {
	r := l.Renderer()
	if err := l.Wait(ctx); err != nil || r == nil {
		return err
	}
	var whole int64
	for _, s := range l.streams {
		whole, s.want = whole+s.sizes[0], 0
	}
	if whole > l.options.Budget {
		if err := l.survey(snapshot); err != nil {
			return err
		}
	}
	for {
		l.aim()
		for _, s := range l.streams {
			if s.held < s.target {
				s.drop()
			}
		}
		if l.move(); l.fetches+l.copies == 0 {
			return nil
		}
		if err := l.wait(ctx, func() bool { return l.fetches == 0 }); err != nil {
			return err
		}
		if err := r.Finish(); err != nil {
			return err
		}
	}
}

// survey takes the wants from one snapshot alone.
func (l *Library) survey(snapshot *render.Snapshot) error {
	r := l.Renderer()
	if err := r.Finish(); err != nil {
		return err
	}
	for _, s := range l.streams {
		s.Forget()
	}
	err := r.Survey(snapshot)
	for _, s := range l.streams {
		s.listen(0)
	}
	return err
}
