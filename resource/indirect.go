package resource

// The resource type and the components of indirect light.
const (
	TypeProbes       = "probes"
	NodeIndirect     = "indirect"
	NodeProbeSurface = "probesurface"
)

func registerIndirect(r *Registry) {
	Register[Probes](r, TypeProbes)
	RegisterNode[IndirectNode](r, NodeIndirect)
	RegisterNode[ProbeSurface](r, NodeProbeSurface)
}

// IndirectNode turns on bounce light and reflections. They are traced where the
// device can trace; elsewhere the light comes from Probes or, without those, from the sky.
type IndirectNode struct {
	// Live set to false uses Probes on every device.
	Live bool `gibbon:",default=true"`
	// Spacing is the distance between the nearest probes, in metres.
	Spacing float32 `gibbon:",default=1,range=0.001 1000,snap=0.05"`
	// Reflections is the roughness up to which surfaces trace their reflections. Zero traces none.
	Reflections float32 `gibbon:",default=0.6,range=0 1,snap=0.05"`

	// Probes is what `gibbon bake` made of the scene.
	Probes Ref `gibbon:",asset=probes,group=Baking"`
	// Size is that of a box around the node, along the world's axes, to which
	// a bake is confined. Zero is all that stands still.
	Size [3]float32 `gibbon:",range=0 1e6"`
}

// ProbeSurface says how a node, and all below it, is baked into probes.
type ProbeSurface struct {
	// Bake is "ignore" to leave it out, and "still" to count it even if it seems to move.
	Bake string `gibbon:",default=ignore,oneof=ignore still"`
}

// Probes is the properties of baked light. The payload is a packed [ProbeField],
// which is also what it is cooked as.
type Probes struct {
	// Scene is the hash of all that shaped the light.
	Scene Hash `gibbon:",readonly"`
	// Count is the number of probes.
	Count int `gibbon:",readonly"`
	// Tracer is the version of what traced them. A later one bakes again, and does not call them stale.
	Tracer int `gibbon:",readonly"`
}
