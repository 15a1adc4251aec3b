// Package anim moves nodes over time: by clips, which an [Animator] samples and
// cross-fades, and by tweens. Both run in the world's late phase, so that what a
// component asks for in its Update shows in the same frame. Playing allocates nothing.
package anim

import (
	"path"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/keys"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

// Register adds the components of this package.
func Register(types *world.Types) {
	world.Register[Animator](types, resource.NodeAnimator)
	world.Register[Tweens](types, resource.NodeTweens)
}

// Finished is the signal of a clip or a tween that has played to its end, and
// Looped that of a clip that begins again. Their text is its name.
const (
	Finished = "finished"
	Looped   = "looped"
)

// A Clip is a loaded animation.
type Clip struct {
	// Name is its file's, without folder and extensions.
	Name     string
	Duration float32
	Loop     bool

	nodes  []resource.NodeID
	curves []keys.Curve
}

// Clips loads animations. The placeholder moves nothing.
var Clips = &asset.Kind[Clip]{
	Type: resource.TypeAnimation,
	Read: func(j *asset.Job) (*Clip, error) {
		cooked, err := asset.Unpack[resource.CookedAnimation](j.Asset)
		if err != nil {
			return nil, err
		}
		c := &Clip{Name: path.Base(j.Path), Duration: cooked.Duration, Loop: cooked.Loop}
		for range 2 { // .animation.gres
			c.Name = strings.TrimSuffix(c.Name, path.Ext(c.Name))
		}
		for _, t := range cooked.Tracks {
			c.nodes = append(c.nodes, t.Node)
			c.curves = append(c.curves, keys.Curve{Kind: keys.Kind(t.Property), Interpolation: keys.Interpolation(t.Interpolation), Times: t.Times, Values: t.Values})
		}
		return c, nil
	},
	Placeholder: func(*asset.Library) *Clip { return new(Clip) },
}
