package resource

// Animation is the properties of an animation. The payload is a packed [Clip].
type Animation struct {
	// Duration is the time of the last key, in seconds.
	Duration float32 `gibbon:",fixed"`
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

// CookedAnimation is the layout of a cooked animation.
type CookedAnimation struct {
	Duration float32
	Loop     bool
	Clip
	Extras Value
}
