package resource

import (
	"errors"
	"strings"
)

// The components that move nodes.
const (
	NodeAnimator = "animator"
	NodeTweens   = "tweens"
)

// Animator plays clips on the scene that its node comes from. On a scene's root
// it knows that scene's animations by name.
type Animator struct {
	// Clip plays from the start.
	Clip Ref `gibbon:",asset=animation"`
	// Clips are more that it knows by name.
	Clips []Ref `gibbon:",asset=animation"`
	// Speed multiplies time. Zero holds the pose, and less plays backward.
	Speed float32 `gibbon:",default=1,snap=0.05"`
	// Fade is how many seconds one clip takes to give way to the next.
	Fade float32 `gibbon:",default=0.2,range=0 60,snap=0.05"`
}

// Tweens holds a node's tweens.
type Tweens struct{ List []Tween }

// Tween changes a property of a node over time, from the value that it has when
// the tween begins. Start from Default[Tween]().
type Tween struct {
	// Name makes the tween wait to be played by that name. One without plays from the start.
	Name string
	// Property is translation, rotation or scale, or a component's name, a dot and
	// one of its properties that holds numbers, as in "light.color".
	Property string `gibbon:",default=translation"`
	// To is the final value. For a rotation it is angles about X, Y and Z.
	To []float32
	// Relative adds To to the first value. A rotation can then make full turns.
	Relative bool
	// Duration and Delay are in seconds.
	Duration float32 `gibbon:",default=1,range=0 1e9"`
	Delay    float32 `gibbon:",range=0 1e9"`
	Ease     string  `gibbon:",default=smooth,oneof=linear smooth in out back bounce"`
	Repeat   string  `gibbon:",default=once,oneof=once loop pingpong"`
}

// Validate checks what can be known without the node.
func (t *Tween) Validate() error {
	switch own := t.Property == "translation" || t.Property == "rotation" || t.Property == "scale"; {
	case own && len(t.To) != 3:
		return within("to", errors.New("want 3 numbers"))
	case !own && !strings.Contains(t.Property, "."):
		return within("property", errors.New(`want translation, rotation, scale, or one of a component such as "light.intensity"`))
	case len(t.To) == 0 || len(t.To) > 4:
		return within("to", errors.New("want 1 to 4 numbers"))
	}
	return nil
}
