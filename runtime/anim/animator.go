package anim

import (
	"math"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Animator is the component that plays clips. It heeds the calls "play", whose
// text names the clip, and "stop". What no playing clip moves is left alone; what
// only some of them move blends with the value that it had before any did.
// What it is asked before its Init, as by a parent's, it does afterward.
type Animator struct {
	resource.Animator

	node   world.Node
	known  []*known
	layers []layer
	// current is the clip that is fading in or playing; the others give way to it.
	current *known
	fade    float32 // the seconds that this fade takes in all
	// wanted is a name that Play was given while clips were loading, and sought a
	// time that Seek was given for a clip that has yet to begin.
	wanted   string
	sought   float64
	choosing bool         // for a preview
	start    resource.Ref // the Clip that was last heeded
	rig      rig
	// listed are the scene's own clips, as of this revision of it.
	listed   []resource.Ref
	revision uint64
}

// known is a clip that an animator holds.
type known struct {
	asset.Handle[Clip]
	// channels has the rig's channel for each curve, or -1, as of these versions.
	channels          []int32
	version, revision uint64
}

// A layer is a clip that is playing.
type layer struct {
	clip   *known
	time   float64
	weight float32
	ended  bool
}

// Init implements [world.Initer].
func (a *Animator) Init(n world.Node) {
	if a.node = n; a.wanted != "" {
		a.start = a.Clip
	}
	a.knowScene()
	a.Changed(n)
}

// Changed implements [world.Changer].
func (a *Animator) Changed(world.Node) {
	for _, ref := range a.Clips {
		a.know(ref)
	}
	if a.Clip != a.start {
		fade := a.Fade
		if len(a.layers) == 0 {
			fade = 0
		}
		a.start = a.Clip
		a.play(a.know(a.Clip), fade)
	}
}

// Stop implements [world.Stopper]. To stop playing, see [Animator.Halt].
func (a *Animator) Stop(world.Node) {
	a.rig.restore()
	for _, k := range a.known {
		k.Release()
	}
}

// Receive implements [world.Receiver].
func (a *Animator) Receive(_ world.Node, s world.Signal) {
	switch s.Call {
	case "play":
		// The name may be that of a tween on the same node.
		if t := world.Get[Tweens](a.node); t == nil || t.named(s.Text) == nil {
			a.Play(s.Text)
		}
	case "stop":
		a.Halt()
	}
}

// knowScene loads the clips of the node's scene, and lets go of the idle ones that a reload took from it.
func (a *Animator) knowScene() {
	before := a.listed
	a.listed, a.revision = a.node.Animations(), a.node.Revision()
	a.known = slices.DeleteFunc(a.known, func(k *known) bool {
		keep := !slices.Contains(before, k.Ref()) || slices.Contains(a.listed, k.Ref()) || slices.Contains(a.Clips, k.Ref()) ||
			slices.ContainsFunc(a.layers, func(l layer) bool { return l.clip == k })
		if !keep {
			k.Release()
		}
		return !keep
	})
	for _, ref := range a.listed {
		a.know(ref)
	}
}

func (a *Animator) know(ref resource.Ref) *known {
	if ref.IsZero() {
		return nil
	}
	i := slices.IndexFunc(a.known, func(k *known) bool { return k.Ref() == ref })
	if i < 0 {
		i, a.known = len(a.known), append(a.known, &known{Handle: asset.Load(a.node.Owner().Assets(), Clips, ref, asset.Normal)})
	}
	return a.known[i]
}

// Names returns the names of the clips that it knows and that have loaded, sorted.
func (a *Animator) Names() (names []string) {
	for _, k := range a.known {
		if k.State() == asset.Ready {
			names = append(names, k.Get().Name)
		}
	}
	slices.Sort(names)
	return names
}

// Play fades to the clip with a name, unless that is playing. A name that it does not know is logged.
func (a *Animator) Play(name string) {
	if name != a.wanted {
		a.sought = 0
	}
	if a.revision != a.node.Revision() {
		a.knowScene()
	}
	loading := !a.node.Alive()
	for _, k := range a.known {
		if c := k.Get(); c != nil && c.Name == name {
			a.play(k, a.Fade)
			return
		}
		loading = loading || k.State() == asset.Loading
	}
	if a.wanted = name; !loading {
		a.wanted, a.sought = "", 0
		a.node.Owner().Log().Warn("the animator has no such clip", "node", a.node.String(), "clip", name, "clips", a.Names())
	}
}

// PlayClip fades to any clip over some seconds. A zero reference fades to none.
func (a *Animator) PlayClip(clip resource.Ref, fade float32) {
	if a.wanted, a.sought = "", 0; a.node.Alive() {
		a.play(a.know(clip), fade)
	} else {
		a.Clip = clip
	}
}

// Halt fades out all clips.
func (a *Animator) Halt() { a.PlayClip(resource.Ref{}, a.Fade) }

func (a *Animator) play(k *known, fade float32) {
	if a.wanted, a.choosing = "", false; k != a.current {
		a.current, a.fade = k, fade
	}
	if l := a.layer(); l != nil && l.ended {
		l.time, l.ended = 0, false
	} else if l == nil && k != nil {
		a.layers = append(a.layers, layer{clip: k})
	}
	if l := a.layer(); l != nil && a.sought != 0 {
		l.time = a.sought
	}
	a.sought = 0
}

// layer returns the current clip's layer, or nil.
func (a *Animator) layer() *layer {
	for i := range a.layers {
		if a.layers[i].clip == a.current {
			return &a.layers[i]
		}
	}
	return nil
}

// Playing returns the name of the current clip, or nothing if there is none or it has ended.
func (a *Animator) Playing() string {
	if l := a.layer(); l != nil && !l.ended && l.clip.Get() != nil {
		return l.clip.Get().Name
	}
	return ""
}

// Time returns the seconds into the current clip.
func (a *Animator) Time() float32 {
	if l := a.layer(); l != nil {
		return float32(l.time)
	}
	return 0
}

// Duration returns the length of the current clip in seconds, once it has loaded.
func (a *Animator) Duration() float32 {
	if a.current != nil && a.current.Get() != nil {
		return a.current.Get().Duration
	}
	return 0
}

// Seek goes to a time of the current clip, and poses the nodes at once.
func (a *Animator) Seek(time float32) {
	if l := a.layer(); a.wanted != "" || !a.node.Alive() {
		a.sought = float64(time)
	} else if l != nil {
		l.time, l.ended = float64(time), false
	}
	a.Advance(0)
}

// LateUpdate implements [world.LateUpdater].
func (a *Animator) LateUpdate(_ world.Node, dt float32) { a.Advance(dt) }

// Advance plays for dt seconds and poses the nodes. A world that is updated does so itself.
func (a *Animator) Advance(dt float32) {
	if a.revision != a.node.Revision() {
		a.knowScene()
	}
	if a.choosing {
		a.choose()
	} else if a.wanted != "" {
		a.Play(a.wanted)
	}
	if len(a.layers) == 0 {
		return
	}
	a.shiftWeights(dt)
	var signal world.Signal
	for i := range a.layers {
		l := &a.layers[i]
		clip := l.clip.Get()
		if clip == nil {
			continue
		}
		if name := l.advance(clip, float64(dt*a.Speed)); l.clip == a.current {
			signal = world.Signal{Name: name, Text: clip.Name}
		}
		a.rig.add(a.node, l.clip, float32(l.time), l.weight)
	}
	a.rig.apply()
	// A layer goes only after a frame at no weight, which puts back what it alone moved.
	a.layers = slices.DeleteFunc(a.layers, func(l layer) bool { return l.weight == 0 && l.clip != a.current })
	if signal.Name != "" {
		a.node.Emit(signal)
	}
}

// shiftWeights raises the current clip's weight evenly. The others keep their shares of the rest.
func (a *Animator) shiftWeights(dt float32) {
	if a.current != nil && a.current.Get() == nil {
		return
	}
	have := float32(1) // Without a current clip, it is the resting values that gain.
	for _, l := range a.layers {
		have -= l.weight
	}
	current := a.layer()
	if current != nil {
		have = current.weight
	}
	want, kept := float32(1), float32(0)
	if have+dt/a.fade < 1 { // Not for a fade of no time, where the quotient is infinite or no number.
		want = have + dt/a.fade
		kept = (1 - want) / (1 - have)
	}
	for i := range a.layers {
		a.layers[i].weight *= kept
	}
	if current != nil {
		current.weight = want
	}
}

// advance moves the layer's time, and returns the signal that this calls for.
func (l *layer) advance(clip *Clip, step float64) string {
	end := float64(clip.Duration)
	if l.ended || step == 0 {
		return ""
	}
	if l.time == 0 && step < 0 {
		l.time = end
	}
	switch l.time += step; {
	case l.time > 0 && l.time < end:
		return ""
	case !clip.Loop:
		l.time, l.ended = min(max(l.time, 0), end), true
		return Finished
	case end > 0:
		l.time -= end * math.Floor(l.time/end)
		return Looped
	}
	return ""
}

// Preview has a loaded model play a clip: the one with a name or, given none, the
// one that seems its idle or else the first by name. Without a name, a scene that
// has no clips or has an animator at its root is left alone.
func Preview(root world.Node, name string) {
	a := world.Get[Animator](root)
	if !root.Alive() || name == "" && (a != nil || len(root.Animations()) == 0) {
		return
	}
	if a == nil {
		a = world.Add(root, Animator{Animator: resource.Animator{Speed: 1}})
	}
	a.wanted, a.choosing = name, name == ""
}

// choose plays the clip for a preview, once all have loaded.
func (a *Animator) choose() {
	if slices.ContainsFunc(a.known, func(k *known) bool { return k.State() == asset.Loading }) {
		return
	}
	names := a.Names()
	idle := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), "idle") })
	if a.choosing = false; len(names) > 0 {
		a.Play(names[max(idle, 0)])
	}
}
