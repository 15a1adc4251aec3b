package resource

import (
	"errors"
	"fmt"
	"math"
)

// Animation is the properties of an animation. The payload is a packed [Clip].
type Animation struct {
	// Duration is the time of the last key, in seconds.
	Duration float32 `gibbon:",readonly"`
	Loop     bool    `gibbon:",default=true"`
	// Tolerance is how far the cook may move a value by dropping keys: in metres,
	// radians, or units of scale and weight. Zero keeps every key.
	Tolerance float32 `gibbon:",default=0.0001,range=0 1"`
	Extras    Value
}

// Clip is the keys of an animation.
type Clip struct{ Tracks []Track }

// Track animates one property of one node, as a glTF channel with its sampler does.
type Track struct {
	Node          NodeID
	Property      string `gibbon:",default=translation,oneof=translation rotation scale weights"`
	Interpolation string `gibbon:",default=linear,oneof=step linear cubic"`
	// Times are in seconds and do not decrease.
	Times Array[float32]
	// Values holds each key's components in turn. With cubic interpolation a key
	// is an in-tangent, a value and an out-tangent.
	Values Array[float32]
}

// Components returns how many numbers make one value of the property.
func (t *Track) Components() int {
	switch t.Property {
	case "rotation":
		return 4
	case "weights":
		return len(t.Values) / max(len(t.Times)*t.valuesPerKey(), 1)
	default:
		return 3
	}
}

func (t *Track) valuesPerKey() int {
	if t.Interpolation == "cubic" {
		return 3
	}
	return 1
}

// Validate checks that there are keys, in order, each with its finite values.
func (t *Track) Validate() error {
	if len(t.Times) == 0 {
		return errors.New("the track has no keys")
	}
	if n := t.Components(); n == 0 || len(t.Values) != len(t.Times)*t.valuesPerKey()*n {
		return fmt.Errorf("%d numbers do not make %d %s keys of %s", len(t.Values), len(t.Times), t.Interpolation, t.Property)
	}
	finite := func(x float32) bool { return x >= -math.MaxFloat32 && x <= math.MaxFloat32 }
	for i, time := range t.Times {
		if !finite(time) || i > 0 && time < t.Times[i-1] {
			return fmt.Errorf("the time of key %d, %v, is not finite or not in order", i, time)
		}
	}
	for i, value := range t.Values {
		if !finite(value) {
			return fmt.Errorf("key %d has the value %v", i/(len(t.Values)/len(t.Times)), value)
		}
	}
	return nil
}

// CookedAnimation is the layout of a cooked animation.
type CookedAnimation struct {
	Duration float32
	Loop     bool
	Clip
	Extras Value
}
