package anim

import (
	"github.com/gibbon-engine/gibbon/internal/keys"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/stage"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// A rig is the properties that an animator's clips move, and blends their samples.
type rig struct {
	channels []channel
	index    map[target]int32
	touched  []int32 // the channels that were added to since the last apply
	sample   []float32
}

type target struct {
	node world.Node
	kind keys.Kind
}

// A channel is one property of one node.
type channel struct {
	target
	// rest is what a transform had when a clip came to move it, and last what
	// the rig left there. Morph weights have their rest in the mesh.
	rest, last [4]float32
	ownWeights []float32
	held       bool // rest is known

	sum     []float32
	weight  float32
	touched bool
}

// bind finds the channel of each of a clip's curves.
func (r *rig) bind(n world.Node, k *known) {
	clip := k.Get()
	k.channels, k.version, k.revision = k.channels[:0], k.Version(), n.Revision()
	if r.index == nil {
		r.index = map[target]int32{}
	}
	bound := 0
	for i := range clip.curves {
		t := target{n.Lookup(clip.nodes[i]), clip.curves[i].Kind}
		if !t.node.Alive() {
			k.channels = append(k.channels, -1)
			continue
		}
		at, ok := r.index[t]
		if !ok {
			at, r.channels = int32(len(r.channels)), append(r.channels, channel{target: t})
			r.index[t] = at
		}
		c, width := &r.channels[at], clip.curves[i].Width()
		c.sum = append(c.sum, make([]float32, max(width-len(c.sum), 0))...)
		r.sample = append(r.sample, make([]float32, max(width-len(r.sample), 0))...)
		k.channels, bound = append(k.channels, at), bound+1
	}
	if bound == 0 && len(clip.curves) > 0 {
		n.Owner().Log().Warn("the clip moves no node of the animator's scene; put the animator on the node that places the model", "node", n.String(), "clip", clip.Name)
	}
}

// add blends in a clip's pose at a time.
func (r *rig) add(n world.Node, k *known, time, weight float32) {
	if k.version != k.Version() || k.revision != n.Revision() {
		r.bind(n, k)
	}
	curves := k.Get().curves
	for i, at := range k.channels {
		if at < 0 {
			continue
		}
		c, sample := &r.channels[at], r.sample[:curves[i].Width()]
		if !c.touched {
			c.touched, c.weight, r.touched = true, 0, append(r.touched, at)
			clear(c.sum)
		}
		curves[i].Sample(time, sample)
		c.add(sample, weight)
	}
}

func (c *channel) add(value []float32, weight float32) {
	c.weight += weight
	if c.kind == keys.Rotation {
		*(*space.Quat)(c.sum) = space.Quat(c.sum).Blend(1, space.Quat(value), weight)
		return
	}
	for i := range min(len(value), len(c.sum)) {
		c.sum[i] += value[i] * weight
	}
}

// apply writes the blended values to the nodes.
func (r *rig) apply() {
	for _, at := range r.touched {
		c := &r.channels[at]
		if c.touched = false; c.kind == keys.Weights {
			c.applyWeights()
		} else {
			c.applyTransform()
		}
	}
	r.touched = r.touched[:0]
}

// of returns the part of a pose that the channel moves.
func (c *channel) of(p *space.Pose) []float32 {
	switch c.kind {
	case keys.Rotation:
		return p.Rotation[:]
	case keys.Scale:
		return p.Scale[:]
	}
	return p.Translation[:]
}

func (c *channel) applyTransform() {
	pose := c.node.Pose()
	value := c.of(&pose)
	if !c.held {
		copy(c.rest[:], value)
	}
	if c.held = c.weight > 0; c.weight < 1 {
		c.add(c.rest[:], 1-c.weight)
	}
	if copy(value, c.sum); c.kind == keys.Rotation {
		pose.Rotation = pose.Rotation.Unit()
	}
	// A pose that holds still must not count as moving: that would redraw shadows.
	if copy(c.last[:], value); pose != c.node.Pose() {
		c.node.SetPose(pose)
	}
}

func (c *channel) applyWeights() {
	m := world.Get[stage.Mesh](c.node)
	if m == nil {
		return
	}
	if !c.held {
		c.ownWeights, m.Weights = m.Weights, nil
	}
	if c.held = c.weight > 0; !c.held {
		m.Weights = c.ownWeights
		return
	}
	rest := c.ownWeights
	if rest == nil {
		rest = m.RestWeights()
	}
	c.add(rest, max(1-c.weight, 0))
	m.Weights = append(m.Weights[:0], c.sum...)
}

// restore puts back what clips have moved, unless something else has moved it since.
func (r *rig) restore() {
	for i := range r.channels {
		c := &r.channels[i]
		pose, now := c.node.Pose(), [4]float32{}
		if copy(now[:], c.of(&pose)); c.held && (c.kind == keys.Weights || now == c.last) {
			clear(c.sum)
			c.weight, r.touched = 0, append(r.touched, int32(i))
		}
	}
	r.apply()
}
